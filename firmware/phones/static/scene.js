// Helpers that both pages use to read a Scene, as frames.py encodes it.

export function seatsOf(scene) {
  return Array.from({ length: scene.seats }, (_, index) => ({
    index,
    seat: scene[`seat${index}`],
    well: scene[`well${index}`],
  }));
}

// When every seat has its own well, the grid only repeats one of them.
export const allHaveWells = (seats) => seats.length > 0 && seats.every(({ well }) => well);

export const menuOf = (scene) => scene.panels.find((panel) => panel.menu);

// A game is being played or replayed, so wells matter more than words.
export function showsGame(scene) {
  if (menuOf(scene)) return false;
  return scene.playing || scene.pad_hints.length > 0 || !scene.panels.length;
}

export const isLobby = (seats) => seats.some(({ seat }) => seat.row !== null);

// A game has ended, and the first panel says how.
export function isResult(scene, seats) {
  return seats.length > 0 && !showsGame(scene) && !scene.panels[0].menu && !scene.actions.length;
}

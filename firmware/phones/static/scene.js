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

// A menu or a result is up, so words matter more than wells.
export const isReading = (scene) => !scene.playing && scene.panels.length > 0;

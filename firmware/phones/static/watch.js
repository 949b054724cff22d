// The page for a television: every well, the winner, the queue, the rankings and the invitation.

import { Well } from "./cells.js";
import { byId, onChange, refitting, setText, shrinkToFit } from "./dom.js";
import { Door } from "./door.js";
import { invitation } from "./invite.js";
import { Link } from "./link.js";
import { Notice } from "./notice.js";
import { allHaveWells, isLobby, isResult, seatsOf, showsGame } from "./scene.js";
import { Sound } from "./sound.js";
import { Turn, banner, consoles, panels, pictures } from "./views.js";

const FEWEST_ROWS = 3;

// Nobody scrolls a television. Rows that do not fit are left out: those furthest from the cursor, or from the
// top, of the longest panel. Then whole panels go, the last first.
function trim(parent) {
  const boxes = [...parent.children];
  const lists = boxes.map((box) => [...box.querySelectorAll("li")]);
  for (const part of [...boxes, ...lists.flat()]) part.hidden = false;
  while (parent.scrollHeight > parent.clientHeight + 1 && boxes.length) {
    const [rows] = lists.slice(0, boxes.length).sort((one, other) => other.length - one.length);
    const cursor = rows.findIndex((row) => row.classList.contains("selected"));
    if (rows.length <= FEWEST_ROWS) boxes.pop().hidden = true;
    else (cursor > rows.length / 2 ? rows.shift() : rows.pop()).hidden = true;
  }
}

const grid = new Well();
byId("grid").append(grid.root);
const showConsoles = consoles(byId("consoles"));
const showPanels = panels(byId("panels"));
const showBoards = panels(byId("boards"));
const showQueue = panels(byId("queue"));
const showPictures = pictures(byId("pictures"));
const showBanner = banner(byId("banner"));
const showInvite = invitation(byId("invite"));
const turn = new Turn(byId("turn"));
const notice = new Notice(byId("notice"));
const sound = new Sound(byId("mute"));
const fit = refitting(() => {
  shrinkToFit(byId("headline"));
  for (const id of ["panels", "queue", "boards"]) trim(byId(id));
});
const showLayout = onChange((layout) => (byId("arena").dataset.layout = layout));

function layoutOf(scene, seats) {
  if (showsGame(scene)) return "game";
  if (isLobby(seats)) return "lobby";
  return isResult(scene, seats) ? "result" : "reading";
}

function queuePanels({ queue_names: names }) {
  const rows = names.map((name, at) => ({ label: `${at + 1}. ${name}`, value: "" }));
  return names.length ? [{ title: `${names.length} waiting to play`, rows, note: "" }] : [];
}

function draw(scene) {
  const seats = seatsOf(scene);
  const layout = layoutOf(scene, seats);
  const wellsOnly = layout === "game" && allHaveWells(seats);
  byId("grid").hidden = wellsOnly;
  byId("stage").classList.toggle("wells-only", wellsOnly);
  byId("stage").classList.toggle("pictured", scene.pictures.length > 0);
  byId("stage").classList.toggle("alone", seats.length === 1 && layout === "game");
  if (!wellsOnly) grid.show(scene.grid);
  showConsoles(layout === "game" || layout === "lobby" ? seats : []);
  setText(byId("headline").firstChild, layout === "result" ? scene.panels[0].title : "");
  turn.show(layout === "game" ? seats : [], scene.screen);
  showBanner(layout === "result" ? [] : scene.banner);
  showPictures(scene.pictures);
  showInvite(scene.invite);
  notice.showNews(scene.toast);
  const changes = [
    showLayout(layout),
    showPanels(scene.panels),
    showQueue(queuePanels(scene)),
    showBoards(scene.boards),
  ];
  if (changes.includes(true)) fit();
}

const link = new Link({
  draw,
  heard: (frame) => sound.play(frame.cues || []),
  online: (online) => document.body.classList.toggle("online", online),
  health: (health) => notice.showHealth(health),
  refused: (reason) => door.open(reason),
}, true);

const door = new Door(link);

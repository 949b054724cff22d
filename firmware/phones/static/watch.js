// The page for a television: every well, the tally and the rankings.

import { Well, bytesOf } from "./cells.js";
import { byId, element, fill } from "./dom.js";
import { Door } from "./door.js";
import { Link } from "./link.js";
import { Notice } from "./notice.js";
import { allHaveWells, isReading, seatsOf } from "./scene.js";
import { Sound } from "./sound.js";
import { consoles, onChange, panels, pictures } from "./views.js";

const QUIET_ZONE = 4;

const grid = new Well();
byId("grid").append(grid.root);
const showConsoles = consoles(byId("consoles"));
const showPanels = panels(byId("panels"));
const showBoards = panels(byId("boards"));
const showPictures = pictures(byId("pictures"));
const notice = new Notice(byId("notice"));
const sound = new Sound(byId("mute"));

const showInvite = onChange((invite) => {
  const figure = byId("invite");
  figure.hidden = !invite;
  if (!invite) return;
  const canvas = figure.querySelector("canvas");
  const side = invite.code.width;
  canvas.width = canvas.height = side + 2 * QUIET_ZONE;
  const pen = canvas.getContext("2d");
  bytesOf(invite.code).forEach((dark, at) => {
    if (dark) pen.fillRect(QUIET_ZONE + (at % side), QUIET_ZONE + Math.floor(at / side), 1, 1);
  });
  const { host, search } = new URL(invite.address);
  const lines = [element("h3", "", "Scan to play"), element("span", "", host), element("b", "", search.slice(1))];
  fill(figure.querySelector("figcaption"), lines);
});

const link = new Link({
  draw(scene) {
    const seats = seatsOf(scene);
    const wellsOnly = allHaveWells(seats);
    byId("grid").hidden = wellsOnly;
    byId("stage").classList.toggle("wells-only", wellsOnly);
    byId("stage").classList.toggle("reading", isReading(scene));
    byId("stage").classList.toggle("pictured", scene.pictures.length > 0);
    if (!wellsOnly) grid.show(scene.grid);
    showConsoles(seats);
    showPanels(scene.panels);
    showBoards(scene.boards);
    showPictures(scene.pictures);
    showInvite(scene.invite);
    notice.showNews(scene.queue.length ? `${scene.queue.length} waiting to play` : "");
  },
  heard: (frame) => sound.play(frame.cues || []),
  online: (online) => document.body.classList.toggle("online", online),
  health: (health) => notice.showHealth(health),
  refused: (reason) => door.open(reason),
}, true);

const door = new Door(link);

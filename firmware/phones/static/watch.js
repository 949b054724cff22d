// The page for a television: every well, the tally and the rankings.

import { Well } from "./cells.js";
import { byId } from "./dom.js";
import { Door } from "./door.js";
import { invitation } from "./invite.js";
import { Link } from "./link.js";
import { Notice } from "./notice.js";
import { allHaveWells, seatsOf, showsGame } from "./scene.js";
import { Sound } from "./sound.js";
import { consoles, panels, pictures } from "./views.js";

const grid = new Well();
byId("grid").append(grid.root);
const showConsoles = consoles(byId("consoles"));
const showPanels = panels(byId("panels"));
const showBoards = panels(byId("boards"));
const showPictures = pictures(byId("pictures"));
const notice = new Notice(byId("notice"));
const sound = new Sound(byId("mute"));

const showInvite = invitation(byId("invite"));

const link = new Link({
  draw(scene) {
    const seats = seatsOf(scene);
    const wellsOnly = allHaveWells(seats);
    byId("grid").hidden = wellsOnly;
    byId("stage").classList.toggle("wells-only", wellsOnly);
    byId("stage").classList.toggle("reading", !showsGame(scene));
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

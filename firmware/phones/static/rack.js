// The page that makes a phone a rack.

import { byId, setText } from "./dom.js";
import { Door } from "./door.js";
import { Link } from "./link.js";
import { Notice } from "./notice.js";
import { Pad } from "./pad.js";
import { allHaveWells, isReading, seatsOf } from "./scene.js";
import { Sound } from "./sound.js";
import { Console, consoles, onChange, panels, pictures } from "./views.js";

const SMALL_CUES = ["move", "turn", "lock"];

const own = new Console();
byId("console").append(own.root);
const showRivals = consoles(byId("rivals"));
const showPanels = panels(byId("panels"));
const showPictures = pictures(byId("pictures"));
const sound = new Sound(byId("mute"));
const notice = new Notice(byId("notice"));
const pad = new Pad(byId("rack"), (action, key) => link.send(action, key));
const showHints = onChange((hints) => pad.label(hints));
let ownWell = null; // the name of that part of a frame, while this phone has a well of its own

function news(scene, me, mine) {
  const place = scene.queue.indexOf(me.id) + 1;
  if (place) return `Watching. You are number ${place} in the queue.`;
  return scene.playing && !mine ? "Watching. Press any button to play next." : "";
}

const link = new Link({
  draw(scene, me) {
    const seats = seatsOf(scene);
    const mine = seats.find(({ seat }) => seat.rack === me.id);
    const { classList } = byId("rack");
    ownWell = mine?.well ? `well${mine.index}` : null;
    classList.toggle("reading", isReading(scene));
    classList.toggle("seated", Boolean(mine));
    classList.toggle("rivalled", seats.length > 1);
    classList.toggle("gallery", !mine && allHaveWells(seats));
    classList.toggle("pictured", scene.pictures.length > 0);
    own.show(mine ? mine.seat : null, mine?.well || scene.grid);
    showRivals(seats.filter((each) => each !== mine));
    showPanels(scene.panels);
    showPictures(scene.pictures);
    showHints(scene.hints);
    setText(byId("name"), me.name);
    notice.showNews(news(scene, me, mine));
  },
  heard(frame) {
    // Cues belong to the whole table. If this phone's well did not change, a move or a lock was another player's.
    const still = ownWell !== null && !(ownWell in frame);
    sound.play((frame.cues || []).filter((cue) => !(still && SMALL_CUES.includes(cue))));
  },
  online(online) {
    document.body.classList.toggle("online", online);
    pad.enable(online);
  },
  health: (health) => notice.showHealth(health),
  refused: (reason) => door.open(reason),
}, false);

const door = new Door(link);
byId("name").addEventListener("click", () => door.open());

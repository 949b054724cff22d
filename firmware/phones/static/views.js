// The parts of a Scene that both pages show: consoles, panels and pictures.

import { Well, sprite } from "./cells.js";
import { element, fill, resize, setText } from "./dom.js";

// Calls `show` only with a value that is not the one before. A part that has not changed is the same object.
export function onChange(show) {
  let last;
  return (value) => {
    if (value === last) return;
    last = value;
    show(value);
  };
}

// A labelled box that redraws when its list changes, and hides while that is empty.
function bay(name, draw) {
  const inside = element("div", "inside");
  const root = element("section", `bay ${name}`, element("h3", "", name), inside);
  const redraw = onChange((json) => {
    const items = JSON.parse(json);
    root.classList.toggle("empty", !items.length);
    fill(inside, items.map(draw));
  });
  return { root, show: (items) => redraw(JSON.stringify(items)) };
}

function figure(name) {
  const value = element("b", "");
  const root = element("div", `figure ${name}`, element("h3", "", name), value);
  return { root, show: (number) => setText(value, number.toLocaleString("en")) };
}

const slot = (piece) => element("div", "slot", sprite(piece));
const token = (each) => element("div", "token", sprite(each.icon), element("span", "", each.name));

// One seat: its name, well, hold, next, tokens, garbage, numbers and status.
export class Console {
  constructor() {
    this.name = element("h2", "name");
    this.status = element("p", "status");
    this.well = new Well();
    this.hold = bay("hold", slot);
    this.next = bay("next", slot);
    this.tokens = bay("tokens", token);
    this.figures = ["score", "lines", "level", "garbage"].map((name) => [name, figure(name)]);
    const figures = element("div", "figures", ...this.figures.map(([, each]) => each.root));
    const side = element("div", "side", this.hold.root, this.tokens.root, figures);
    this.root = element("article", "console", this.name, side, this.well.root, this.next.root, this.status);
    this.showSeat = onChange((seat) => this.drawSeat(seat));
  }

  // Either may be null: a seat that plays on the grid has no well, and a spectator has no seat.
  show(seat, surface) {
    this.root.classList.toggle("no-seat", !seat);
    this.root.classList.toggle("no-well", !surface);
    this.showSeat(seat);
    if (surface) this.well.show(surface, seat ? seat.garbage : 0);
  }

  drawSeat(seat) {
    if (!seat) {
      this.root.style.removeProperty("--seat");
      return;
    }
    this.root.style.setProperty("--seat", `rgb(${seat.colour})`);
    this.root.classList.toggle("threatened", seat.garbage > 0);
    setText(this.name, seat.name);
    setText(this.status, seat.status);
    this.hold.show(seat.hold ? [seat.hold] : []);
    this.next.show(seat.next);
    this.tokens.show(seat.tokens);
    for (const [name, each] of this.figures) each.show(seat[name]);
  }
}

export function consoles(parent) {
  const views = [];
  return (seats) => {
    resize(views, seats.length, parent, () => new Console());
    for (const [index, { seat, well }] of seats.entries()) views[index].show(seat, well);
  };
}

function row({ label, value, selected }) {
  return element("li", selected ? "selected" : "", element("span", "", label), element("b", "", value));
}

function panel({ title, rows, note }) {
  const parts = [element("h2", "", title), element("ul", "", ...rows.map(row)), element("p", "", note)];
  return element("section", "panel", ...parts);
}

export function panels(parent) {
  const rewind = onChange(() => (parent.scrollTop = 0));
  return onChange((all) => {
    fill(parent, all.map(panel));
    rewind(all.map(({ title }) => title).join());
    const selected = parent.querySelector(".selected");
    if (selected) selected.scrollIntoView({ block: "nearest" });
  });
}

export function pictures(parent) {
  const views = [];
  const make = () => {
    const [image, caption] = [element("img", ""), element("figcaption", "")];
    return { image, caption, root: element("figure", "picture", image, caption) };
  };
  return onChange((all) => {
    resize(views, all.length, parent, make);
    all.forEach(({ label, png }, index) => {
      views[index].image.src = `data:image/png;base64,${png}`;
      views[index].image.alt = label;
      setText(views[index].caption, label);
    });
  });
}

// The buttons: fingers and keyboard keys in, presses and releases out.

import { element, icon, onChange, setText } from "./dom.js";

const KEYS = {
  left: { label: "left", codes: ["ArrowLeft"], icon: "M15 4l-8 8 8 8" },
  right: { label: "right", codes: ["ArrowRight"], icon: "M9 4l8 8-8 8" },
  up: { label: "up", codes: ["ArrowUp"], icon: "M4 16l8-8 8 8" },
  soft: { label: "down", codes: ["ArrowDown"], icon: "M4 8l8 8 8-8" },
  hard: { label: "drop", codes: ["Space"], icon: "M6 3l6 6 6-6M6 10l6 6 6-6M4 21h16" },
  cw: { label: "turn", codes: ["KeyX"], icon: "M19.5 14A8 8 0 1 1 18 7l2 2M20 3v6h-6" },
  ccw: { label: "turn back", codes: ["KeyZ"], icon: "M4.5 14A8 8 0 1 0 6 7L4 9M4 3v6h6" },
  hold: { label: "hold", codes: ["KeyC", "ShiftLeft"], icon: "M4 8h15l-4-4M20 16H5l4 4" },
  power: { label: "power", codes: ["KeyV"], icon: "M13 2L5 14h6l-1 8 9-12h-7z" },
  start: { label: "start", codes: ["Enter", "KeyP"], icon: "M4 5l9 7-9 7zM17 5v14M21 5v14" },
  back: { label: "back", codes: ["Escape", "Backspace"], icon: "M9 4L4 9l5 5M4 9h10a5 5 0 0 1 0 11h-4" },
};

// A thumb may roll between these without lifting. It never rolls into a hard drop.
const ROLLING = ["left", "right", "soft"];

function keyAt(target) {
  const button = target?.closest("[data-key]");
  return button ? button.dataset.key : null;
}

export class Pad {
  constructor(root, send) {
    this.send = send;
    this.enabled = false;
    this.holders = new Map(); // each finger or keyboard key that is down, and the key it holds
    this.buttons = new Map();
    for (const button of root.querySelectorAll("[data-key]")) {
      const { label, icon: outline } = KEYS[button.dataset.key];
      button.append(icon(outline), element("span", "", label));
      button.title = label;
      button.tabIndex = -1;
      this.buttons.set(button.dataset.key, button);
    }
    this.show = onChange((hints) => this.label(hints));
    this.listenToFingers(root);
    this.listenToKeyboard();
    addEventListener("blur", () => this.releaseAll());
  }

  listenToFingers(root) {
    root.addEventListener("pointerdown", (event) => this.hold(event.pointerId, keyAt(event.target)));
    root.addEventListener("pointermove", (event) => {
      if (!ROLLING.includes(this.holders.get(event.pointerId))) return;
      const key = keyAt(document.elementFromPoint(event.clientX, event.clientY));
      if (ROLLING.includes(key)) this.hold(event.pointerId, key);
    });
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, (event) => this.hold(event.pointerId, null));
    }
    // Safari zooms on a double tap or a pinch whatever the style sheet says, and a long press opens a menu.
    const prevent = (event) => event.preventDefault();
    for (const button of this.buttons.values()) button.addEventListener("touchstart", prevent, { passive: false });
    for (const name of ["contextmenu", "gesturestart", "dblclick"]) root.addEventListener(name, prevent);
  }

  listenToKeyboard() {
    addEventListener("keydown", (event) => {
      const key = Object.keys(KEYS).find((each) => KEYS[each].codes.includes(event.code));
      if (!key || !this.enabled || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target.closest("form")) return;
      event.preventDefault();
      if (!event.repeat) this.hold(event.code, key);
    });
    addEventListener("keyup", (event) => this.hold(event.code, null));
  }

  // `holder` now holds `key`, or nothing. A key is down for as long as anything holds it.
  hold(holder, key) {
    const before = new Set(this.holders.values());
    if (key && this.enabled) this.holders.set(holder, key);
    else this.holders.delete(holder);
    const after = new Set(this.holders.values());
    for (const each of before) if (!after.has(each)) this.change(each, false);
    for (const each of after) if (!before.has(each)) this.change(each, true);
  }

  change(key, down) {
    this.send(down ? "press" : "release", key);
    // If a touch changes the page at once, Chromium holds the table's answer back until after the next frame.
    setTimeout(() => this.buttons.get(key).classList.toggle("down", down));
  }

  tap(key) {
    this.hold("tap", key);
    this.hold("tap", null);
  }

  releaseAll() {
    for (const holder of [...this.holders.keys()]) this.hold(holder, null);
  }

  enable(enabled) {
    this.enabled = enabled;
    this.releaseAll();
  }

  // Each button says what it does just now, and one that does nothing is hidden. With no hints the pad is put
  // away, and only Back stays.
  label(hints) {
    const does = (key) => hints?.find((each) => !each.chord && each.keys.includes(key))?.does;
    const named = !hints || Object.keys(KEYS).some(does);
    for (const [key, button] of this.buttons) {
      let caption = named ? does(key) : KEYS[key].label;
      if (key === "back") caption = !hints ? "back" : caption !== does("start") && caption;
      setText(button.lastChild, caption || "");
      button.classList.toggle("idle", !caption);
    }
  }
}

// What the table offers to this phone alone: a file to save, a way to send some, or a sentence.

import { byId, element, fill, recall } from "./dom.js";

const RETRY_MS = 1000;
const MOST_FILES = 50; // at a time; the table limits how fast one phone may ask

export class Offer {
  constructor() {
    this.link = element("a", "offered");
    this.picker = Object.assign(element("input"), { type: "file", multiple: true });
    this.label = element("span");
    this.chooser = element("label", "offered", this.label, this.picker);
    this.lines = element("ul");
    this.lines.setAttribute("aria-live", "polite");
    this.root = element("div", "", this.lines, this.link, this.chooser);
    this.root.id = "offer";
    this.root.hidden = true;
    byId("actions").before(this.root);
    this.picker.addEventListener("change", () => this.sendAll());
  }

  // `me` is new after each reconnection. Choosing a file puts the page away, so that must clear nothing.
  show(scene, me) {
    if (scene.screen === this.screen && me === this.me) return;
    if (scene.screen !== this.screen) {
      this.root.hidden = true;
      fill(this.lines, []);
    }
    this.screen = scene.screen;
    this.me = me;
    if (scene.actions.length && !scene.playing) this.ask(scene.screen);
  }

  async ask(screen) {
    if (screen !== this.screen) return;
    try {
      const answer = await fetch("/offer", { headers: { Authorization: `Bearer ${recall("secret")}` } });
      const offer = answer.status === 204 ? null : await answer.json();
      if (screen === this.screen) this.present(offer);
    } catch {
      setTimeout(() => this.ask(screen), RETRY_MS);
    }
  }

  present(offer) {
    this.root.hidden = !offer;
    if (!offer) return;
    this.offer = offer;
    this.link.hidden = !offer.download;
    this.chooser.hidden = !offer.upload;
    this.label.textContent = offer.label || "";
    if (offer.download) {
      Object.assign(this.link, { href: offer.download, download: offer.name, textContent: `Save ${offer.name}` });
    }
    if (offer.say) fill(this.lines, [element("li", "good", offer.say)]);
  }

  async sendAll() {
    const { offer } = this;
    const files = [...this.picker.files];
    this.picker.value = ""; // so that a file can be chosen again once it is mended
    if (files.length > MOST_FILES) {
      fill(this.lines, [element("li", "bad", `Choose up to ${MOST_FILES} files at a time.`)]);
      return;
    }
    fill(this.lines, []);
    for (const file of files) {
      const line = element("li", "", `Sending ${file.name}`);
      this.lines.append(line);
      const [taken, words] = await send(file, offer);
      Object.assign(line, { className: taken ? "good" : "bad", textContent: words });
      if (!taken) this.lines.insertBefore(line, this.lines.querySelector(".good"));
    }
  }
}

async function send(file, offer) {
  if (file.size > offer.most_bytes) {
    return [false, `${file.name}: the file is too big; the limit is ${offer.most_bytes / 1024} kB`];
  }
  try {
    const answer = await fetch(`${offer.upload}?name=${encodeURIComponent(file.name)}`, { method: "PUT", body: file });
    return [answer.ok, await answer.text()];
  } catch {
    return [false, `${file.name}: it did not reach the table. Send it again.`];
  }
}

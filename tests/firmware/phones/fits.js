// Runs before a page's own scripts. It stands in for the socket, and finds what does not fit.

window.requestAnimationFrame = (draw) => draw();
window.WebSocket = class {
  constructor() {
    window.socket = this;
  }
  send() {}
  close() {}
};
window.setInterval = () => {};

const hear = (json) => socket.onmessage({ data: new TextEncoder().encode(json) });
const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
const isShown = (node) => node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";
const nameOf = (node) => `${node.closest("[id]")?.id} "${node.textContent.slice(0, 30)}"`;
const overlap = (a, b, slack) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;

window.showFrame = (json, id) => {
  hear(JSON.stringify({ welcome: id && { id, name: "Wilhelmina M" } }));
  hear(json);
};

// Returns the part of `box` that is in view, or null if something that no finger can scroll cuts it.
function inView(node, box, rules) {
  let { left, right, top, bottom } = box;
  for (let parent = node; parent; parent = parent.parentElement) {
    const style = getComputedStyle(parent);
    const page = parent === document.documentElement;
    if (!page && style.overflowX === "visible" && parent.tagName !== "BUTTON") continue;
    const edge = page ? new DOMRect(0, 0, innerWidth, innerHeight) : parent.getBoundingClientRect();
    if (left < edge.left - 1 || right > edge.right + 1) return null;
    if (rules.scrolls && style.overflowY === "auto" && edge.height >= Math.min(38, box.bottom - box.top)) {
      [top, bottom] = [top, bottom].map((y) => Math.max(edge.top, Math.min(edge.bottom, y)));
    } else if (top < edge.top - 1 || bottom > edge.bottom + 1) return null;
  }
  return { left, right, top, bottom };
}

function* textFaults(rules) {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const placed = all(".well, .sprite, img, #invite canvas, #mute, #show-invite").map((node) => [node, node.getBoundingClientRect()]);
  while (walker.nextNode()) {
    const node = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !isShown(node)) continue;
    const size = Number.parseFloat(getComputedStyle(node).fontSize);
    if (size < rules.text) yield `tiny text: ${nameOf(node)}`;
    range.selectNode(walker.currentNode);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const box = inView(node, { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size }, rules);
      if (!box) yield `clipped text: ${nameOf(node)}`;
      if (!box || node.closest("#notice, #rivals .status, #rack:not(.gallery) #rivals .console:not(.no-well) .name")) continue; // these lie over a well on purpose
      const under = placed.find(([other, place]) => other !== node && overlap(box, place, 2));
      if (under) yield `${nameOf(node)} overlaps ${nameOf(under[0])}`;
      placed.push([node, box]);
    }
  }
}

function* buttonFaults(rules) {
  for (const button of all("button")) {
    const whole = button.getBoundingClientRect();
    const box = inView(button, whole, rules);
    const narrowest = button.closest("#letters") ? 28 : rules.button;
    if (whole.width < narrowest || whole.height < rules.button) yield `small button: ${nameOf(button)}`;
    if (!box) yield `clipped button: ${nameOf(button)}`;
    if (!box || box.bottom - box.top < whole.height - 1) continue;
    for (const [across, down] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]]) {
      const top = document.elementFromPoint(whole.x + across * whole.width, whole.y + down * whole.height);
      if (!button.contains(top)) yield `${nameOf(button)} is covered by ${nameOf(top)}`;
    }
  }
  const captions = all("[data-key]").map((button) => button.textContent);
  if (captions.filter((caption) => caption === "pause").length > 1) yield "two buttons are called Pause";
}

function* wellFaults(rules) {
  const boxes = all(".well, .bay, img").map((node) => [node, node.getBoundingClientRect()]);
  for (const [at, [node, box]] of boxes.entries()) {
    if (!inView(node, box, {})) yield `clipped: ${node.className}`;
    const under = boxes.slice(0, at).find(([, place]) => overlap(box, place, 2));
    if (under) yield `${node.className} overlaps ${under[0].className}`;
    const least = node.closest("#rivals") ? 56 : rules.well;
    if (node.matches(".well") && Math.min(box.height, 2 * box.width) < least) yield `small well: ${nameOf(node)}`;
  }
}

// A television may shorten a menu, and nothing else on its stage.
function* leftOut() {
  for (const node of document.querySelectorAll("#panels > [hidden], #panels > :not(.menu) [hidden]")) {
    yield `left out: ${nameOf(node)}`;
  }
}

function places() {
  const steady = all(".well, [data-key], #menu li, #panels > :first-child h2, #invite canvas, .panel.menu");
  return steady.map((node) => node.getBoundingClientRect()).map(({ x, y, width, height }) => [x, y, width, height]).join(";");
}

// `window.stops` lists each screen's name and frames.
window.findFaults = (id, rules) => {
  const faults = new Set();
  for (const [name, frames] of window.stops) {
    const seen = new Set();
    for (const json of frames) {
      showFrame(json, id);
      for (const check of [textFaults, buttonFaults, wellFaults, leftOut]) {
        for (const fault of check(rules)) faults.add(`${name}: ${fault}`);
      }
      seen.add(places());
    }
    if (seen.size > 1) faults.add(`${name}: the layout jumps`);
  }
  return [...faults];
};

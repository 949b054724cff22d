// Draws a Surface: coloured cells, each with the pattern of its texture.

import { LIFT, MARKING_SIDE, MARKINGS, SMALLEST_PATTERN, TEXTURE } from "./constants.js";
import { element } from "./dom.js";

const PATHS = new Map(Object.entries(MARKINGS).map(([code, path]) => [Number(code), new Path2D(path)]));
const MAX_PIXEL_RATIO = 2;

// How much of its colour fills a cell behind a marking, and inside the ghost's outline.
const MARKED_BODY = 0.55;
const GHOST_BODY = 0.2;

function shade(colour, strength, white = 0) {
  const peak = Math.max(...colour);
  return `rgb(${colour.map((part) => Math.round((part + (peak - part) * white) * strength))})`;
}

export function bytesOf(array) {
  const text = atob(array.bytes);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

function drawCell(pen, colour, code, size, dotted) {
  pen.clearRect(0, 0, 12, 12);
  if (code === TEXTURE.NONE) {
    if (Math.max(...colour) > 0) {
      pen.fillStyle = shade(colour, 1);
      pen.fillRect(0, 0, 12, 12);
    }
    if (dotted) {
      pen.fillStyle = "rgba(150, 120, 255, 0.22)";
      pen.fillRect(5.5, 5.5, 1, 1);
    }
    return;
  }
  const lift = LIFT[Math.max(...colour)];
  const ghost = code === TEXTURE.GHOST;
  const small = size < SMALLEST_PATTERN;
  const marking = small ? null : PATHS.get(code);
  pen.fillStyle = shade(colour, lift * (ghost ? GHOST_BODY : marking ? MARKED_BODY : 1));
  pen.fillRect(0.5, 0.5, 11, 11);
  if (small && !ghost) return;
  if (marking) {
    pen.save();
    pen.beginPath();
    pen.rect(1, 1, 10, 10);
    pen.clip();
    pen.scale(12 / MARKING_SIDE, 12 / MARKING_SIDE);
    pen.fillStyle = shade(colour, lift, 0.25);
    pen.fill(marking);
    pen.restore();
  }
  pen.strokeStyle = shade(colour, lift, 0.15);
  pen.lineWidth = 1;
  pen.strokeRect(1, 1, 10, 10);
}

// Paints the cells that differ from `before`, at `size` pixels each.
function paint(canvas, width, bytes, before, size, dotted) {
  const pen = canvas.getContext("2d");
  pen.lineCap = pen.lineJoin = "round";
  const cells = new Uint32Array(bytes.buffer);
  const old = before && new Uint32Array(before.buffer);
  cells.forEach((cell, at) => {
    if (old && old[at] === cell) return;
    const [red, green, blue, code] = bytes.subarray(4 * at, 4 * at + 4);
    pen.setTransform(size / 12, 0, 0, size / 12, (at % width) * size, Math.floor(at / width) * size);
    drawCell(pen, [red, green, blue], code, size, dotted);
  });
}

// A piece or an icon. The style sheet sizes it from --columns and --rows.
export function sprite(surface) {
  const size = 24;
  const { width, height } = surface.cells;
  const canvas = element("canvas", "sprite");
  canvas.width = width * size;
  canvas.height = height * size;
  canvas.style.setProperty("--columns", width);
  canvas.style.setProperty("--rows", height);
  paint(canvas, width, bytesOf(surface.cells), null, size, false);
  return canvas;
}

// A well or the grid, as large as its box allows in whole pixels, with a meter of the garbage that waits.
export class Well {
  constructor() {
    this.canvas = element("canvas", "cells");
    this.meter = element("div", "meter");
    this.frame = element("div", "frame", this.canvas, this.meter);
    this.root = element("div", "well", this.frame);
    this.surface = this.drawn = null;
    this.box = { width: 0, height: 0 };
    new ResizeObserver(([entry]) => {
      this.box = entry.contentRect;
      this.draw();
    }).observe(this.root);
  }

  show(surface, garbage = 0) {
    this.meter.style.height = `${Math.min(100, (100 * garbage) / surface.cells.height)}%`;
    if (surface === this.surface) return;
    this.surface = surface;
    this.draw();
  }

  draw() {
    if (!this.surface) return;
    const { width, height } = this.surface.cells;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const size = Math.max(1, Math.floor(ratio * Math.min(this.box.width / width, this.box.height / height)));
    const layout = [width, height, size, ratio].join();
    if (layout !== this.layout) {
      this.layout = layout;
      this.drawn = null;
      this.canvas.width = width * size;
      this.canvas.height = height * size;
      this.frame.style.width = `${(width * size) / ratio}px`;
      this.frame.style.height = `${(height * size) / ratio}px`;
    }
    const bytes = bytesOf(this.surface.cells);
    paint(this.canvas, width, bytes, this.drawn, size, true);
    this.drawn = bytes;
  }
}

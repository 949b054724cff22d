// The QR code, the address and the join code.

import { bytesOf } from "./cells.js";
import { element, fill, onChange } from "./dom.js";

const QUIET_ZONE = 4;

export function invitation(figure) {
  return onChange((invite) => {
    figure.hidden = !invite;
    if (!invite) return;
    const canvas = element("canvas", "");
    const side = invite.code.width;
    canvas.width = canvas.height = side + 2 * QUIET_ZONE;
    const pen = canvas.getContext("2d");
    bytesOf(invite.code).forEach((dark, at) => {
      if (dark) pen.fillRect(QUIET_ZONE + (at % side), QUIET_ZONE + Math.floor(at / side), 1, 1);
    });
    const { host, search } = new URL(invite.address);
    const [heading, place, code] = invite.caption ?? ["Scan to play", host, search.slice(1)];
    const lines = [element("h3", "", heading), element("span", "", place), element("b", "", code)];
    fill(figure, [canvas, element("figcaption", "", ...lines)]);
  });
}

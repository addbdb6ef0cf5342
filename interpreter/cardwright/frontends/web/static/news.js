// The log: the latest lines above the question, and all of them at the side of a wide screen.

import { byId, fill, make } from "./dom.js";

/** @import { Line } from "./types.js" */

const [LATEST_LINES, SIDE_LINES] = [6, 400];
const [latest, side] = [byId("latest"), byId("news")];

// An enlarged card above the log takes some of its room.
new ResizeObserver(() => side.scrollTo(0, side.scrollHeight)).observe(side);

/** Each seat's last move. @type {Map<number, string>} */
export const sayings = new Map();

/** @param {Line[]} lines */
export function tell(lines) {
  for (const { seat, said } of lines) if (said !== undefined) sayings.set(seat, said);
  const isAtEnd = side.scrollTop + side.clientHeight >= side.scrollHeight - 40;
  side.append(...logItems(lines));
  while (side.children.length > SIDE_LINES) side.firstElementChild?.remove();
  if (isAtEnd) side.scrollTop = side.scrollHeight;
  const told = lines.filter((line) => line.kind !== "turn");
  latest.append(...told.map((line) => make("p", {}, line.text)));
  while (latest.children.length > LATEST_LINES) latest.firstElementChild?.remove();
}

/** @param {Line[]} lines */
export function retell(lines) {
  fill(side);
  fill(latest);
  tell(lines.slice(-SIDE_LINES, -LATEST_LINES));
  sayings.clear();
  tell(lines.slice(-LATEST_LINES));
}

/** @param {Line[]} lines */
export function logItems(lines) {
  return lines.map((line) => make("li", { class: `of-${line.kind}` }, line.text));
}

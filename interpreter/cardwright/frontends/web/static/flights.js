// Cards travelling between zones. The table on the way is a guess, which the next true one replaces.

import { anchorOf, cardElements, elementOf } from "./board.js";
import { cardElement } from "./cards.js";

/** @import { Card, Flight, Table, Zone } from "./types.js" */

const MOST_IN_THE_AIR = 24;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Moves the cards in `table`, and shows them going.
 * @param {Flight[]} flights
 * @param {Table} table
 * @param {Table} goal The next true table, which says where in a zone a card will lie.
 * @param {() => void} redraw
 * @param {number} duration
 */
export function fly(flights, table, goal, redraw, duration) {
  const zoneOf = (/** @type {Table} */ within, /** @type {number} */ id) =>
    within.zones.find((zone) => zone.id === id);
  const journeys = flights.flatMap((flight) =>
    flight.cards.map((card) => {
      const left = takeFrom(zoneOf(table, flight.from.zone), card);
      const start = boxOf((left && elementOf(left)) || anchorOf(flight.from));
      const [target, settled] = [table, goal].map((each) => zoneOf(each, flight.to.zone));
      const arrived = putIn(target, settled, card, flight);
      return { card, start, arrived, to: flight.to };
    }),
  );
  glide(redraw, duration);
  if (calm.matches) return;
  const shown = journeys.slice(-MOST_IN_THE_AIR);
  const ends = shown.map(({ arrived, to }) => boxOf(elementOf(arrived) ?? anchorOf(to)));
  shown.forEach(({ card, start, arrived }, place) => {
    const delay = (place / shown.length) * duration * 0.5;
    const timing = { duration: duration - delay, delay, easing: "cubic-bezier(.3,0,.2,1)" };
    const [end, landed] = [ends[place], elementOf(arrived)];
    const width = Math.max(start.width, end.width) || 60;
    const ghost = cardElement(card);
    ghost.classList.add("ghost");
    ghost.setAttribute("aria-hidden", "true");
    ghost.style.width = `${width}px`;
    document.body.append(ghost);
    const frames = [start, end].map((box) => ({
      translate: `calc(${box.x}px - 50%) calc(${box.y}px - 50%)`,
      scale: box.width / width || 0.6,
    }));
    const journey = ghost.animate(frames, { ...timing, fill: "both" });
    journey.onfinish = journey.oncancel = () => ghost.remove();
    landed?.animate({ opacity: [0, 0] }, { duration });
  });
}

/** Cards that stay on the table slide to their new places. @param {() => void} redraw @param {number} duration */
export function glide(redraw, duration) {
  const before = new Map(cardElements().map((element) => [element, boxOf(element)]));
  redraw();
  if (calm.matches) return;
  const shifts = cardElements().map((element) => {
    const [old, now] = [before.get(element), boxOf(element)];
    return { element, x: old ? old.x - now.x : 0, y: old ? old.y - now.y : 0 };
  });
  for (const { element, x, y } of shifts) {
    if (Math.abs(x) + Math.abs(y) > 2) {
      const frames = { transform: [`translate(${x}px, ${y}px)`, "none"] };
      element.animate(frames, { duration: duration * 0.7, easing: "ease-out" });
    }
  }
}

/** @param {number} zone @param {number} duration */
export function riffle(zone, duration) {
  const cards = document.querySelector(`[data-zone="${zone}"] .lines`);
  if (!calm.matches)
    cards?.animate({ rotate: ["0deg", "-6deg", "5deg", "-3deg", "0deg"] }, duration);
}

/** Its centre, and its width if it is a card. @param {Element} element */
function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const isCard = element.matches(".card");
  return { x: x + width / 2, y: y + height / 2, width: isCard ? Math.min(width, height) : 0 };
}

/** @param {Zone | undefined} zone @param {Card} card */
function takeFrom(zone, card) {
  if (!zone) return undefined;
  const places = [card.face, undefined].map((face) =>
    zone.cards.findIndex((each) => each.face === face),
  );
  return zone.cards.splice(places.find((place) => place >= 0) ?? 0, 1).at(0);
}

/** @param {Zone | undefined} zone @param {Zone | undefined} goal @param {Card} card @param {Flight} flight */
function putIn(zone, goal, card, flight) {
  const placeIn = (/** @type {Card} */ each) =>
    goal?.cards.findIndex((other) => other.face === each.face) ?? -1;
  const place = placeIn(card);
  const passing = flight.isSeen ? { row: zone?.cards.at(-1)?.row, ...card } : {};
  /** @type {Card} */
  const arrived = { ...(goal?.cards[place] ?? passing) };
  if (zone?.cards.some((each) => each.by)) arrived.by = flight.from.owner;
  const later = zone?.cards.findIndex((each) => place >= 0 && !each.on && placeIn(each) > place);
  if (zone?.isPile) zone.cards.unshift(arrived);
  else zone?.cards.splice(later === undefined || later < 0 ? zone.cards.length : later, 0, arrived);
  return arrived;
}

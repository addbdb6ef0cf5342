// Showing on the table what can be picked, and what has been. A card that is buried, or too tightly
// packed to hit, is offered in a tray instead.

import { shownZone } from "./board.js";
import { cardElement } from "./cards.js";
import { byId, fill, grouped, make } from "./dom.js";

/** @import { Thing } from "./types.js" */
/** One of the elements that have a spot. @typedef {{spot: string, nth: number}} Pick */
/** @typedef {{spot: string, thing: Thing, copies: number}} Wanted */

/** In pixels: the least of a card that must show, for a finger to hit it. */
const LEAST_SHOWING = 17;

const [felt, tray] = [byId("felt"), byId("tray")];
/** @type {Map<string | undefined, HTMLElement[]>} */
let bySpot = new Map();

/** @param {string} spot */
export function isDrawn(spot) {
  return Boolean(spot) && felt.querySelector(`[data-spot="${CSS.escape(spot)}"]`) !== null;
}

/** @param {HTMLElement} element @returns {Pick | undefined} */
export function pickAt(element) {
  const { spot } = element.dataset;
  const nth = bySpot.get(spot)?.indexOf(element) ?? -1;
  return spot && nth >= 0 ? { spot, nth } : undefined;
}

export function clearMarks() {
  mark([], new Set(), []);
}

/** @param {Wanted[]} wanted All that is picked, or can be. @param {Set<string>} marked @param {Pick[]} picks */
export function mark(wanted, marked, picks) {
  const focused = document.activeElement;
  const focusedPick = focused instanceof HTMLElement && tray.contains(focused) && pickAt(focused);
  fill(tray);
  for (const element of felt.querySelectorAll(".pickable, .picked")) setMark(element, "");
  const drawn = /** @type {NodeListOf<HTMLElement>} */ (felt.querySelectorAll("[data-spot]"));
  bySpot = grouped(drawn, (element) => element.dataset.spot);
  fillTray(wanted.filter(({ spot }) => marked.has(spot) || picks.some((x) => x.spot === spot)));
  for (const spot of marked) {
    for (const element of bySpot.get(spot) ?? []) setMark(element, "pickable");
  }
  for (const { spot, nth } of picks) {
    const element = bySpot.get(spot)?.[nth];
    if (element) setMark(element, "picked");
  }
  if (focusedPick) bySpot.get(focusedPick.spot)?.[focusedPick.nth]?.focus();
}

/** If one card of a zone needs the tray, all that are on offer there go with it.
 * @param {Wanted[]} wanted */
function fillTray(wanted) {
  const cards = wanted.flatMap(({ thing, ...rest }) =>
    thing.kind === "card" ? [{ thing, ...rest }] : [],
  );
  for (const offered of grouped(cards, ({ thing }) => thing.zone).values()) {
    const isInReach = offered.every(
      ({ spot, copies }) => (bySpot.get(spot) ?? []).filter(canBeHit).length >= copies,
    );
    for (const { spot, thing, copies } of isInReach ? [] : offered) {
      const card =
        (thing.place > 0 && shownZone(thing.zone)?.cards[thing.place - 1]) || thing.cards[0];
      const elements = Array.from({ length: copies }, () => cardElement(card));
      for (const element of elements) {
        element.dataset.spot = spot;
        if (thing.place) element.setAttribute("aria-label", thing.name);
        const caption = thing.place > 0 && make("span", { class: "by" }, `#${thing.place}`);
        tray.append(make("div", { class: "slot" }, element, caption));
      }
      bySpot.set(spot, elements);
    }
  }
}

/** @param {HTMLElement} card */
function canBeHit(card) {
  if (card.closest(".column")) return true;
  const slot = /** @type {HTMLElement} */ (card.parentElement);
  const host = card.nextElementSibling;
  const isTucked = host instanceof HTMLElement && host.matches(".card");
  return (isTucked ? host.offsetTop - card.offsetTop : slot.offsetWidth) >= LEAST_SHOWING;
}

/** @param {Element} element @param {"" | "pickable" | "picked"} state */
function setMark(element, state) {
  element.classList.toggle("pickable", state === "pickable");
  element.classList.toggle("picked", state === "picked");
  const control = element.matches(".card") ? element : element.querySelector("button");
  if (state) control?.setAttribute("aria-pressed", String(state === "picked"));
  else control?.removeAttribute("aria-pressed");
  if (!element.matches(".zone")) control?.setAttribute("tabindex", state ? "0" : "-1");
}

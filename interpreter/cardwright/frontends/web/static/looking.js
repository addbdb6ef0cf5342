// Looking closely: one card enlarged, all the cards of a zone, and moving about by the arrow keys.

import { cardElement, cardOf, faceOf } from "./cards.js";
import { byId, fill, make } from "./dom.js";
import { openSheet } from "./sheets.js";

/** @import { Card, Zone } from "./types.js" */

const LONG_PRESS_MILLISECONDS = 450;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const felt = byId("felt");
/** @type {Element | undefined} */
let previewed;

/** Gives the element for remarks on the card. @param {Card} card */
export function enlarge(card) {
  const remarks = make("div", { role: "status" });
  const shown = cardElement({ ...card, isSideways: false, isFaceDown: false }, true);
  const changes = (card.changes ?? []).map((text) => make("li", {}, text));
  const title = faceOf(card)?.title ?? "A face-down card";
  openSheet(
    title,
    make(
      "div",
      { class: "enlarged" },
      remarks,
      shown,
      make("ul", { class: "changes" }, ...changes),
    ),
  );
  return remarks;
}

/** @param {Zone} zone */
export function browse(zone) {
  const known = zone.cards.filter((card) => card.face || card.notes);
  const unseen = zone.cards.length - known.length;
  const cards = known.map((card) => {
    const element = cardElement({ ...card, isSideways: false }, true);
    element.tabIndex = 0;
    element.addEventListener("click", () => enlarge(card));
    return element;
  });
  const remarks = [
    !zone.cards.length && "It is empty.",
    zone.isPile && known.length > 1 && "From the top down.",
    unseen > 0 && `${unseen} ${unseen === 1 ? "card is" : "cards are"} hidden from you.`,
  ];
  const remark = make("p", {}, remarks.filter(Boolean).join(" "));
  openSheet(zone.title, remark, make("div", { class: "gallery" }, ...cards));
}

/** The card at the side keeps up with the one on the table, and goes when that does. */
export function refreshPreview() {
  const card = previewed?.isConnected && { ...cardOf(previewed), isSideways: false };
  fill(byId("preview"), card && cardElement(card, true));
}

/** A long press, the other mouse button and the Z key all enlarge a card. */
export function listenForLooks() {
  const cardAt = (/** @type {Event} */ { target }) =>
    target instanceof Element ? target.closest(".card") : null;
  const look = (/** @type {Event} */ event) => {
    const card = cardAt(event);
    if (!card) return;
    event.preventDefault();
    enlarge(cardOf(card));
  };
  let press = 0;
  felt.addEventListener("contextmenu", look);
  felt.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") press = setTimeout(look, LONG_PRESS_MILLISECONDS, event);
  });
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => clearTimeout(press));
  for (const type of ["pointerover", "focusin"]) {
    felt.addEventListener(type, (event) => {
      const element = cardAt(event);
      if (element && cardOf(element).face && byId("side").offsetWidth) {
        previewed = element;
        refreshPreview();
      }
    });
  }
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, select, dialog, aside");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "z") look(event);
    if (event.key in ARROWS) {
      event.preventDefault();
      nextControl(...ARROWS[event.key])?.focus();
    }
  });
}

/** The nearest card or button in that direction. @param {number} across @param {number} down */
function nextControl(across, down) {
  const here = document.activeElement;
  const query = "#felt .card, #felt .zone-title, #felt [aria-pressed], #actions button";
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(query)]);
  if (!(here instanceof HTMLElement) || !all.includes(here)) {
    return all.find((element) => element.matches("[aria-pressed], #actions button")) ?? all[0];
  }
  const start = here.getBoundingClientRect();
  const distances = all.map((element) => {
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x - start.x, box.y - start.y];
    const [onward, aside] = [x * across + y * down, Math.abs(x * down + y * across)];
    const isOnward = onward > (down ? start.height / 8 : 2);
    return isOnward ? onward + aside * (down ? 0.5 : 4) : Number.POSITIVE_INFINITY;
  });
  const least = Math.min(...distances);
  return Number.isFinite(least) ? all[distances.indexOf(least)] : undefined;
}

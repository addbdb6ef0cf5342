// A card as an element, and the faces that this page has been sent.

import { addStylesheet, drawing, fill, make } from "./dom.js";

/** @import { Art, Card, Face } from "./types.js" */

/** From these widths in pixels, a card is drawn in full. */
const READABLE_WIDTH = { plain: 100, framed: 138 };

/** @type {Map<string, Face>} */
const faces = new Map();
/** @type {Map<string, SVGElement>} */
const parsed = new Map();
/** @type {WeakMap<Element, Card>} */
const shown = new WeakMap();
/** @type {Art} */
export let art = { back: "", stylesheet: "", rules: "" };

/** @param {{art?: Art, faces?: Record<string, Face>}} message */
export function learnFaces(message) {
  if (message.art) {
    art = message.art;
    parsed.clear();
    addStylesheet(art.stylesheet);
    const [, , width, height] = (drawing(art.back).getAttribute("viewBox") ?? "").split(" ");
    document.body.style.setProperty("--tall", String(Number(height) / Number(width)));
  }
  for (const [key, face] of Object.entries(message.faces ?? {})) faces.set(key, face);
}

/** @param {Card} card */
export function faceOf(card) {
  return faces.get(card.face ?? "");
}

/** @param {Element} element */
export function cardOf(element) {
  return shown.get(element) ?? {};
}

/**
 * Cards that look alike are alike to the player, so a card is known by where it lies and how it
 * looks. Moves find their cards by this.
 * @param {number} zone
 * @param {Card[]} stack The card, and then those that are attached to it.
 * @param {number} place Of an unseen card in a pile.
 */
export function spotOfCard(zone, stack, place) {
  const known = stack[0].face ? stack : [];
  const looks = known.map((card) => [card.face, card.notes, card.on, card.isSideways]);
  return `card ${zone} ${place} ${JSON.stringify(looks)}`;
}

/** @param {Card} card */
export function inWords(card) {
  const parts = [
    faceOf(card)?.spoken ?? "a face-down card",
    card.on && `attached to ${card.on}`,
    card.isSideways && "turned sideways",
    card.face && card.isFaceDown && "face down",
    ...(card.notes ?? []),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {Card} card @param {boolean} [isLarge] */
export function cardElement(card, isLarge = false) {
  const element = make("button", { type: "button", class: "card", tabindex: -1 });
  showCard(element, card, isLarge);
  return element;
}

/** Its drawing is left alone unless that has changed.
 * @param {HTMLElement} element @param {Card} card @param {boolean} isLarge */
export function showCard(element, card, isLarge) {
  const face = faceOf(card);
  const markup = face ? (isLarge ? face.large : face.small) : art.back;
  const key = `${art.stylesheet} ${card.face} ${isLarge}`;
  if (!parsed.has(key)) parsed.set(key, drawing(markup));
  if (element.dataset.drawing !== key) fill(element, parsed.get(key)?.cloneNode(true));
  element.dataset.drawing = key;
  element.querySelector(".notes")?.remove();
  if (card.notes) {
    const notes = card.notes.map((note) => make("span", {}, note));
    element.append(make("span", { class: "notes" }, ...notes));
  }
  element.classList.toggle("large", isLarge);
  element.classList.toggle("sideways", Boolean(card.isSideways));
  element.classList.toggle("face-down", Boolean(card.face && card.isFaceDown));
  element.setAttribute("aria-label", inWords(card));
  shown.set(element, card);
}

/** Gives each card the drawing that suits its size. @param {HTMLElement[]} elements */
export function suitToSize(elements) {
  const widths = elements.map((element) => element.offsetWidth);
  elements.forEach((element, place) => {
    const face = faceOf(cardOf(element));
    const least = READABLE_WIDTH[face?.isPlain ? "plain" : "framed"];
    const isLarge = Boolean(face) && widths[place] >= least;
    if (isLarge !== element.classList.contains("large")) {
      showCard(element, cardOf(element), isLarge);
    }
  });
}

// One zone as elements: a heap, a row, a fan or a column.

import { cardElement, faceOf, showCard, spotOfCard } from "./cards.js";
import { grouped, make } from "./dom.js";

/** @import { Card, Zone } from "./types.js" */
/** A card with those that are attached to it. @typedef {{zone: Zone, cards: Card[]}} Stack */

/** Past so many cards a row is closed up, and a fan takes a second line. */
const LONGEST_ROW = { plain: 7, framed: 14, owned: 7, gathered: 5 };
const LONGEST_FAN = { narrow: { plain: 14, framed: 8 }, wide: { plain: 27, framed: 15 } };
const THICKEST_HEAP = 4;

export const narrowScreen = matchMedia("(max-width: 699px), (max-height: 480px)");

/** Draws the zones of one table. It takes its cards from the table before, where it can. */
export class ZoneDrawer {
  /** @param {HTMLElement[]} spare @param {Record<number, string>} names */
  constructor(spare, names) {
    this.spare = grouped(spare, (element) => element.dataset.reuse);
    this.names = names;
    /** @type {Map<Card, HTMLElement>} */
    this.elements = new Map();
  }

  /** @param {Zone} zone @param {Zone | undefined} beneath */
  zone(zone, beneath) {
    const stacks = [...(beneath ? stacksOf(beneath) : []), ...stacksOf(zone)];
    const count = zone.cards.length + (beneath?.cards.length ?? 0);
    const shape = shapeOf(zone);
    const whose = zone.owner ? ` of ${this.names[zone.owner]}` : "";
    const label = `${zone.title}${whose}, ${count} ${count === 1 ? "card" : "cards"}`;
    const title = make(
      "button",
      { type: "button", class: "zone-title", "aria-label": label },
      make("span", {}, zone.place && !zone.owner ? zone.place.replace(/^\d/, "#$&") : zone.title),
      count > 0 && make("b", {}, String(count)),
    );
    const element = make(
      "section",
      { class: `zone ${shape}`, "data-zone": zone.id, "data-spot": `zone ${zone.id}` },
      title,
      make("div", { class: "lines" }, ...this.#lines(zone, shape, stacks)),
    );
    if (beneath) element.dataset.beneath = String(beneath.id);
    element.classList.toggle("held", zone.isHand && zone.cards.length <= LONGEST_ROW.owned);
    element.classList.toggle("plain", zone.cards.every(isPlain));
    element.classList.toggle(
      "unseen",
      zone.cards.some((card) => !card.face && !card.notes),
    );
    element.style.setProperty("--spread", String(zone.spread));
    element.style.setProperty("--thickness", String(Math.min(count >> 1, THICKEST_HEAP)));
    return element;
  }

  /** @param {Zone} zone @param {string} shape @param {Stack[]} stacks */
  #lines(zone, shape, stacks) {
    if (!stacks.length) return [make("div", { class: "line" }, make("div", { class: "vacant" }))];
    if (shape === "heap") return [this.#line(stacks.slice(-1))];
    if (shape === "rows") {
      const rows = grouped(stacks, (stack) => stack.cards[0].row ?? "");
      return Array.from(rows, ([label, row]) => this.#line(row, label));
    }
    const spread = stacks.slice(-zone.spread);
    if (shape !== "fan") return [this.#line(spread)];
    const longest = LONGEST_FAN[narrowScreen.matches ? "narrow" : "wide"];
    const known = zone.cards.filter((card) => card.face).length;
    const most = zone.cards.every(isPlain) ? longest.plain : longest.framed;
    const lines = Math.ceil(Math.min(known, spread.length) / most) || 1;
    const length = Math.ceil(spread.length / lines);
    return Array.from({ length: lines }, (_, line) =>
      this.#line(spread.slice(line * length, (line + 1) * length)),
    );
  }

  /** @param {Stack[]} stacks @param {string} [label] */
  #line(stacks, label = "") {
    const slots = stacks.map((stack) => this.#slot(stack));
    return make("div", { class: "line", "data-label": label || false }, ...slots);
  }

  /** @param {Stack} stack */
  #slot({ zone, cards }) {
    const [host, ...attached] = cards;
    const place = zone.isPile && !host.face ? zone.cards.indexOf(host) + 1 : 0;
    const caption = zone.isNumbered ? `#${zone.cards.indexOf(host) + 1}` : this.names[host.by ?? 0];
    const slot = make(
      "div",
      { class: "slot" },
      ...attached.map((card) => this.#card(zone, card, spotOfCard(zone.id, [card], 0))).reverse(),
      this.#card(zone, host, spotOfCard(zone.id, cards, place)),
      caption && make("span", { class: "by" }, caption),
    );
    slot.classList.toggle("turned", Boolean(host.isSideways));
    slot.classList.toggle("covered", !host.face);
    return slot;
  }

  /** @param {Zone} zone @param {Card} card @param {string} spot */
  #card(zone, card, spot) {
    const reuse = `${zone.id} ${card.face}`;
    const element = this.spare.get(reuse)?.shift() ?? cardElement(card);
    showCard(element, card, element.classList.contains("large"));
    Object.assign(element.dataset, { reuse, spot });
    this.elements.set(card, element);
    return element;
  }
}

/** @param {Zone} zone */
export function shapeOf(zone) {
  if (zone.shape) return zone.shape === "count" ? "heap" : zone.shape;
  if (zone.isPile) return "heap";
  if (zone.isHand) return "fan";
  const isUnseen = !zone.cards.some((card) => card.face);
  if (isUnseen && zone.cards.length > (zone.owner ? 2 : 0)) return "heap";
  const isHeap = zone.cards.length === 1 || zone.cards.length > LONGEST_ROW.gathered;
  if (zone.gathers && isHeap && !zone.cards.every(isPlain)) return "heap";
  const kind = zone.cards.every(isPlain) ? "plain" : zone.owner ? "owned" : "framed";
  if (zone.cards.filter((card) => !card.on).length <= LONGEST_ROW[kind]) return "row";
  return kind === "framed" ? "heap" : "fan";
}

/** @param {Card} card */
function isPlain(card) {
  return faceOf(card)?.isPlain ?? true;
}

/** A pile goes from the bottom up, unless its places have numbers. @param {Zone} zone */
function stacksOf(zone) {
  /** @type {Stack[]} */
  const stacks = [];
  for (const card of zone.cards) {
    const last = stacks.at(-1);
    if (card.on && last) last.cards.push(card);
    else stacks.push({ zone, cards: [card] });
  }
  return zone.isPile && !zone.isNumbered ? stacks.reverse() : stacks;
}

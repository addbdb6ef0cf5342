// The whole table as elements: the others round it, the shared zones, and your own side.

import { suitToSize } from "./cards.js";
import { byId, fill, grouped, make } from "./dom.js";
import { sayings } from "./news.js";
import { narrowScreen, shapeOf, ZoneDrawer } from "./zones.js";

/** @import { Card, Chair, Fact, Place, Table, View, Zone } from "./types.js" */

/** The widths in pixels that the cards in the middle may have. They get the largest that fits. */
const WIDTHS = [40, 44, 48, 53, 58, 64, 70, 77, 85, 94, 103, 113, 124, 140, 160];
/** The widest that they get, as shares of the window. */
const WIDEST = { across: 0.24, down: 0.155 };
/** Rather than go below this, a tall table scrolls. */
const LEGIBLE = { narrow: 48, wide: 64 };

const [felt, board, near] = [byId("felt"), byId("board"), byId("near")];
/** A shared zone keeps its place once it has had cards, so that the table does not jump about. */
const used = new Set();
/** @type {Map<Card, HTMLElement>} */
let elements = new Map();
/** @type {Zone[]} */
let zones = [];
let size = WIDTHS.length - 1;
let crowd = "";

/**
 * @param {Table} table
 * @param {View} view
 * @param {boolean} [isPassing] It is a moment on the way to another table.
 */
export function drawBoard(table, view, isPassing = false) {
  const focused = document.activeElement;
  const names = Object.fromEntries(view.chairs.map((chair) => [chair.seat, chair.name]));
  const drawer = new ZoneDrawer([...elements.values()], names);
  const covered = new Set(table.zones.map((zone) => zone.over));
  const owned = grouped(
    table.zones.filter((zone) => !covered.has(zone.id)),
    (zone) => zone.owner,
  );
  const draw = (/** @type {Zone} */ zone) =>
    drawer.zone(
      zone,
      table.zones.find((each) => each.id === zone.over),
    );
  const held = (/** @type {number} */ seat) =>
    (owned.get(seat) ?? []).filter(
      (zone) => zone.cards.length || (zone.isPile && used.has(zone.id)),
    );
  const panel = (/** @type {Chair} */ chair) =>
    make(
      "section",
      { class: "seat", "data-spot": `seat ${chair.seat}`, "data-seat": chair.seat },
      plate(chair, table, view, isPassing),
      chair.seat !== view.seat && holdings(held(chair.seat)),
    );
  const holdings = (/** @type {Zone[]} */ kept) =>
    make("div", { class: "holdings" }, ...kept.map(draw));

  for (const zone of table.zones) if (zone.cards.length) used.add(zone.id);
  const others = [...view.chairs.slice(view.seat), ...view.chairs.slice(0, view.seat)]
    .filter((chair) => chair.seat !== view.seat)
    .map(panel);
  const own = view.chairs[view.seat - 1];
  const hasSides = others.length >= 3 && others.length <= 5 && !narrowScreen.matches;
  fill(
    board,
    hasSides && make("div", { class: "left" }, others.shift()),
    hasSides && make("div", { class: "right" }, others.pop()),
    others.length > 0 && make("div", { class: "others" }, ...others),
    middle(owned.get(0) ?? [], table, draw),
    own && make("div", { class: "own" }, holdings(held(view.seat).filter((zone) => !zone.isHand))),
  );
  const hands = (owned.get(view.seat) ?? []).filter((zone) => zone.isHand);
  fill(near, own && panel(own), own && holdings(hands.filter((zone) => zone.cards.length)));
  // A phone cannot spare the room of an empty hand, but it waits for a still moment to take it.
  const isWanted = hands.some((zone) => zone.cards.length || !narrowScreen.matches);
  if (isWanted || !isPassing) near.classList.toggle("in-use", isWanted);
  board.classList.toggle("with-sides", hasSides);
  board.classList.toggle("fielded", isFoughtOnFields(table));
  board.classList.toggle("handless", !hands.length);
  [elements, zones] = [drawer.elements, table.zones];
  fit(isPassing);
  if (focused instanceof HTMLElement && felt.contains(focused)) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {Card} card */
export function elementOf(card) {
  return elements.get(card);
}

/** @param {number} id */
export function shownZone(id) {
  return zones.find((zone) => zone.id === id);
}

export function cardElements() {
  return [...elements.values()];
}

/** Where cards come from or go to, though the zone itself may be out of sight. @param {Place} place */
export function anchorOf({ zone, owner }) {
  return (
    felt.querySelector(`[data-zone="${zone}"] .lines, [data-beneath="${zone}"] .lines`) ??
    felt.querySelector(`[data-seat="${owner}"] .plate`) ??
    felt.querySelector(".middle") ??
    board
  );
}

/** Whether the cards that matter lie before each player, and hardly any in the middle.
 * @param {Table} table */
function isFoughtOnFields({ zones }) {
  const shared = zones.filter((zone) => !zone.owner);
  const fields = zones.filter((zone) => zone.owner && !zone.isHand && !zone.isPile);
  return shared.length <= 1 && fields.length > 0;
}

/** @param {Zone[]} shared @param {Table} table @param {(zone: Zone) => HTMLElement} draw */
function middle(shared, table, draw) {
  /** @type {HTMLElement[]} */
  const heaps = [];
  /** @type {HTMLElement[]} */
  const spreads = [];
  for (const row of grouped(shared, (zone) => zone.name).values()) {
    const [first] = row;
    const keepsItsPlace = first.shape || (used.has(first.id) && first.isPile);
    if (row.length === 1 && !first.cards.length && !keepsItsPlace) continue;
    const shape = shapeOf(first);
    const drawn = row.map(draw);
    const name = first.title.slice(0, -first.place.length - 1);
    const element =
      row.length > 1
        ? make("div", { class: `set of-${shape}`, "data-label": name }, ...drawn)
        : drawn[0];
    (shape === "heap" || first.spread ? heaps : spreads).push(element);
  }
  return make(
    "div",
    { class: "middle" },
    facts([...sharedScore(table), ...table.facts], 0),
    heaps.length > 0 && make("div", { class: "heaps" }, ...heaps),
    ...spreads,
  );
}

/** @param {Chair} chair @param {Table} table @param {View} view @param {boolean} isPassing */
function plate(chair, table, view, isPassing) {
  const { seat } = chair;
  const isAsked = !isPassing && view.asked.includes(seat);
  const hasWon = table.winners?.includes(seat);
  const score = table.isShared ? undefined : table.scores[seat];
  const tags = [
    seat === view.seat && "you",
    chair.player !== "person" && chair.player,
    chair.isFree && "empty",
    chair.isAway && "away",
  ].filter(Boolean);
  const said = (!view.isPast && !table.winners && sayings.get(seat)) || "";
  const state = hasWon ? "★ Winner" : isAsked ? "▸ To decide" : said;
  const name = make(
    "button",
    { type: "button", class: "name", tabindex: -1 },
    make("span", { class: `token hue-${seat % 8}`, "aria-hidden": "true" }, initialOf(chair)),
    make(
      "span",
      { class: "who" },
      make("span", {}, make("b", {}, chair.name), make("small", {}, ` ${tags.join(", ")}`)),
      make("span", { class: "state", title: state }, state),
    ),
    score !== undefined &&
      make("span", { class: "score" }, make("small", {}, "score "), String(score)),
  );
  const element = make("div", { class: "plate" }, name, facts(table.facts, seat));
  element.classList.toggle("asked", isAsked || Boolean(hasWon));
  return element;
}

/** @param {Chair} chair */
export function initialOf(chair) {
  const isNamed = chair.player === "person" && !chair.isFree;
  return isNamed ? Array.from(chair.name)[0].toUpperCase() : String(chair.seat);
}

/** @param {Table} table @returns {Fact[]} */
function sharedScore({ isShared, scores }) {
  const [score] = Object.values(scores);
  return isShared && score !== undefined ? [{ owner: 0, label: "Score", text: String(score) }] : [];
}

/** @param {Fact[]} all @param {number} owner */
function facts(all, owner) {
  const items = all
    .filter((fact) => fact.owner === owner)
    .map((fact) => make("li", {}, fact.label, fact.text && make("b", {}, ` ${fact.text}`)));
  return items.length > 0 && make("ul", { class: "facts" }, ...items);
}

new ResizeObserver(() => requestAnimationFrame(fitAgain)).observe(board);

/** For when the room has changed, as it does with the height of the bar. */
export function fitAgain() {
  if (zones.length) fit(true);
}

/** Cards shrink as soon as they must, and grow only when there is room to spare. A table that is
 * crowded even with small cards does without what it can.
 * @param {boolean} isPassing */
function fit(isPassing) {
  const screen = narrowScreen.matches ? "narrow" : "wide";
  const fits = (/** @type {number} */ tried) => {
    const widest = Math.min(innerWidth * WIDEST.across, innerHeight * WIDEST.down);
    if (tried > 0 && WIDTHS[tried] > widest) return false;
    board.style.setProperty("--card", `${WIDTHS[tried]}px`);
    const wide = [board, ...board.querySelectorAll(".of-column")];
    if (wide.some((each) => each.scrollWidth > each.clientWidth)) return false;
    return WIDTHS[tried] <= LEGIBLE[screen] || board.scrollHeight <= board.clientHeight;
  };
  const settle = (/** @type {boolean} */ mayGrow) => {
    // Lines wrap differently at each size, so a larger one may fit where a smaller does not.
    while (mayGrow) {
      const larger = [size + 4, size + 2].find((tried) => tried < WIDTHS.length && fits(tried));
      if (!larger) break;
      size = larger;
    }
    while (!fits(size) && size > 0) size -= 1;
  };
  const now = String([
    elements.size,
    board.querySelectorAll(".zone").length,
    innerWidth,
    innerHeight,
  ]);
  const hasChanged = !isPassing && now !== crowd;
  const marks = document.body.classList;
  if (hasChanged) {
    crowd = now;
    marks.remove("crowded");
  }
  settle(hasChanged);
  if (board.scrollHeight > board.clientHeight && !marks.contains("crowded")) {
    marks.add("crowded");
    settle(true);
  }
  suitToSize(cardElements());
}

// The sheet on which the host sets a table up: seats, variants, options and decks.

import { capital, field, fill, form, make, select } from "./dom.js";
import { recall, remember } from "./memory.js";
import { PLAYERS } from "./players.js";
import { notify, openSheet } from "./sheets.js";

/** @import { Ask } from "./types.js" */
/**
 * @typedef {{name: string, title: string, text: string, fewest: number, most: number}} Game
 * @typedef {{name: string, text: string, value: string, isNumber: boolean, choices: string[]}} Option
 * @typedef {object} Described
 * @property {number} players
 * @property {number} fewest
 * @property {number} most
 * @property {{name: string, text: string}[]} variants
 * @property {Option[]} options
 * @property {string[]} deckLists Those that a seat can pick from.
 * @property {string[]} decks The one that each seat has.
 */

/** @type {[number, string][]} */
const CLOCKS = [
  [2, "2 seconds"],
  [4, "4 seconds"],
  [8, "8 seconds"],
  [0, "No clock"],
];
const OWN_LIST = "A list of my own…";
const CLOCK_REMARK =
  "Among people, each reaction takes this long whatever the cards, so that nothing is given away.";

/** @param {Ask} ask @param {Game} game */
export async function setUp(ask, game) {
  let order = {
    game: game.name,
    /** @type {string[]} */ variants: [],
    /** @type {Record<string, string>} */ options: {},
    /** @type {Record<string, string>} */ decks: {},
  };
  /** @type {Described} */
  let described = await ask("describe", order);
  /** Who has each seat: `you`, or one of the players. */
  const sitters = ["you"];
  /** @type {Map<number, HTMLTextAreaElement>} */
  const ownLists = new Map();
  const name = make("input", { maxlength: 24, autocomplete: "nickname", value: recall("name") });
  const practice = make("input", { type: "checkbox" });
  const clock = select(CLOCKS, 4);
  const [seats, rules] = [make("div", { class: "stack" }), make("div", { class: "stack" })];

  /** If the rules refuse a change, all is shown as it was. @param {Partial<typeof order>} change */
  async function revise(change, players = described.players) {
    const changed = { ...order, ...change };
    const decks = Object.entries(changed.decks).filter(([seat]) => Number(seat) <= players);
    changed.decks = Object.fromEntries(decks);
    try {
      described = await ask("describe", { ...changed, players });
      order = changed;
      notify("");
    } finally {
      draw();
    }
  }

  function draw() {
    const { fewest, most, players } = described;
    const focused = document.activeElement?.getAttribute("name");
    while (sitters.length < players) sitters.push("normal");
    const counts = Array.from({ length: most - fewest + 1 }, (_, more) => fewest + more);
    const count = select(
      counts.map((each) => [each, String(each)]),
      players,
    );
    fill(
      seats,
      fewest < most &&
        field(
          "Players",
          watched(count, "players", () => revise({}, Number(count.value))),
        ),
      ...sitters.slice(0, players).map(seatField),
    );
    fill(rules, ...described.variants.map(variantField), ...described.options.map(optionField));
    const controls = [
      ...seats.querySelectorAll("select"),
      ...rules.querySelectorAll("input, select"),
    ];
    const again = controls.find((control) => control.getAttribute("name") === focused);
    if (again instanceof HTMLElement) again.focus();
  }

  /** @param {string} sitter @param {number} place */
  function seatField(sitter, place) {
    const seat = place + 1;
    const who = select([["you", "You"], ...PLAYERS], sitter);
    watched(who, `seat ${seat}`, () => {
      if (who.value === "you" && sitters.includes("you"))
        sitters[sitters.indexOf("you")] = sitters[place];
      sitters[place] = who.value;
      draw();
    });
    const hasDeck = place < described.decks.length;
    return make("div", { class: "stack" }, field(`Seat ${seat}`, who), hasDeck && deckField(seat));
  }

  /** A list of one's own is kept when the rules refuse it, so that it can be mended.
   * @param {number} seat */
  function deckField(seat) {
    const bring = (/** @type {string} */ deck) =>
      revise({ decks: { ...order.decks, [seat]: deck } });
    const own = ownLists.get(seat);
    const lists = select(
      [...described.deckLists, OWN_LIST].map((each) => [each, each]),
      own ? OWN_LIST : described.decks[seat - 1],
    );
    watched(lists, `deck ${seat}`, () => {
      ownLists.delete(seat);
      if (lists.value !== OWN_LIST) return bring(lists.value);
      const text = make("textarea", { rows: 6, "aria-label": `List of seat ${seat}` });
      text.placeholder = "One card a line, after how many there are of it";
      ownLists.set(
        seat,
        watched(text, `list ${seat}`, () => bring(asDeck(text))),
      );
      return draw();
    });
    return make("div", { class: "stack" }, field(`Deck of seat ${seat}`, lists), own);
  }

  /** @param {{name: string, text: string}} variant */
  function variantField(variant) {
    const box = make("input", { type: "checkbox", checked: order.variants.includes(variant.name) });
    const others = order.variants.filter((each) => each !== variant.name);
    watched(box, `variant ${variant.name}`, () =>
      revise({ variants: box.checked ? [...others, variant.name] : others }),
    );
    return field(spaced(variant.name), box, variant.text);
  }

  /** @param {Option} option */
  function optionField(option) {
    const { choices, value } = option;
    const control = choices.length
      ? select(
          choices.map((each) => [each, each]),
          value,
        )
      : make("input", { type: option.isNumber ? "number" : "text", value });
    watched(control, `option ${option.name}`, () =>
      revise({ options: { ...order.options, [option.name]: control.value } }),
    );
    return field(spaced(option.name), control, option.text);
  }

  async function open() {
    // A change that is still on its way must be part of the order.
    await ask("tables");
    const seated = sitters.slice(0, described.players);
    const written = Array.from(ownLists)
      .filter(([seat]) => seat <= seated.length)
      .map(([seat, text]) => [seat, asDeck(text)]);
    const { table } = await ask("open", {
      ...order,
      decks: { ...order.decks, ...Object.fromEntries(written) },
      seats: seated.map((sitter) => (sitter === "you" ? "person" : sitter)),
      seat: seated.indexOf("you") + 1,
      name: name.value.trim() || "Host",
      practice: practice.checked,
      reactionSeconds: Number(clock.value),
    });
    remember("name", name.value.trim());
    location.href = `table#${table}`;
  }

  draw();
  name.placeholder = "Host";
  const more = make(
    "details",
    {},
    make("summary", {}, "Variants and options"),
    make(
      "div",
      { class: "stack" },
      rules,
      field("Time for a reaction", clock, CLOCK_REMARK),
      field("Practice", practice, "You can give yourself cards, see every hand, and ask why."),
    ),
  );
  const start = make("button", { class: "primary" }, "Open the table");
  openSheet(
    game.title,
    form(open, make("p", {}, game.text), field("Your name", name), seats, more, start),
  );
}

/** A list's text goes after a title, on the first line. @param {HTMLTextAreaElement} text */
function asDeck(text) {
  return `the list\n${text.value}`;
}

/**
 * @template {HTMLElement} Control
 * @param {Control} control
 * @param {string} name
 * @param {() => unknown} onChange
 */
function watched(control, name, onChange) {
  control.setAttribute("name", name);
  control.addEventListener("change", onChange);
  return control;
}

/** @param {string} name */
function spaced(name) {
  return capital(name.replaceAll("_", " "));
}

// The sheets that serve a playtest: notes, downloads, and the tools of a practice table.

import { button, field, form, make, select } from "./dom.js";
import { closeSheet, notify, openSheet } from "./sheets.js";

/** @import { Ask } from "./types.js" */

/** @param {Ask} ask @param {"save" | "scenario"} what @param {number} [step] */
export async function download(ask, what, step) {
  const { name, text } = await ask(what, { step });
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Ask} ask @param {number} [step] */
export function leaveNote(ask, step) {
  const text = make("textarea", { rows: 5, maxlength: 1000, required: true });
  const send = async () => {
    await ask("note", { text: text.value, step });
    closeSheet();
    notify("The host has your note.");
  };
  const label = field(
    "What did you notice?",
    text,
    "It is kept with this move, for the host alone.",
  );
  openSheet("Leave a note", form(send, label, make("button", { class: "primary" }, "Send")));
}

/** @param {Ask} ask @param {(step: number) => unknown} showStep */
export async function readNotes(ask, showStep) {
  /** @type {{notes: {author: string, text: string, turn: number, step?: number}[]}} */
  const { notes } = await ask("notes");
  const items = notes.map(({ author, text, turn, step }) =>
    make(
      "li",
      {},
      make("b", {}, author, make("small", {}, turn ? ` in turn ${turn}` : " at the start")),
      make("p", {}, text),
      step === undefined
        ? make("small", {}, "That move was taken back.")
        : button("Show that moment", () => showStep(step)),
    ),
  );
  const list = make("ul", { class: "remarks" }, ...items);
  openSheet("Notes", items.length ? list : "Nobody has left a note yet.");
}

/** @param {Ask} ask */
export async function give(ask) {
  /** @type {{cards: string[], zones: string[]}} */
  const { cards, zones } = await ask("lists");
  const card = select(cards.map((name) => [name, name]));
  const zone = select([["", "Your hand"], ...zones.map(twice)]);
  const send = async () => {
    const { text } = await ask("give", { card: card.value, zone: zone.value });
    closeSheet();
    notify(text);
  };
  const confirm = make("button", { class: "primary" }, "Give");
  openSheet("Give a card", form(send, field("Card", card), field("To", zone), confirm));
}

/** @param {Ask} ask */
export async function why(ask) {
  /** @type {{steps: {title: string, lines: {place: string, text: string}[]}[]}} */
  const { steps } = await ask("why");
  const parts = steps.flatMap(({ title, lines }) => [
    make("h3", {}, title),
    make(
      "ol",
      { class: "trace" },
      ...lines.map(({ place, text }) =>
        make("li", {}, make("small", {}, place), make("code", {}, text)),
      ),
    ),
  ]);
  openSheet("The lines that ran", ...parts);
}

/** @param {string} text @returns {[string, string]} */
function twice(text) {
  return [text, text];
}

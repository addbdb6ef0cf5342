// What the buttons along the top lead to.

import { art } from "./cards.js";
import { download, give, leaveNote, readNotes, why } from "./designer.js";
import { button, field, make, select } from "./dom.js";
import { recall, remember } from "./memory.js";
import { logItems } from "./news.js";
import { PACES } from "./playback.js";
import { closeSheet, openSheet } from "./sheets.js";

/** @import { Review } from "./review.js" */
/** @import { Ask, View } from "./types.js" */

const CONTROLS =
  "To enlarge a card, hold it, right-click it or press Z. A zone's name shows all its cards. " +
  "Arrow keys move about, Enter picks, and Escape puts back or skips.";

export function showRules() {
  const frame = { src: art.rules, title: "The rules", sandbox: "allow-same-origin" };
  openSheet("Rules", make("iframe", frame));
}

/** @param {Ask} ask @param {boolean} [inFull] */
export async function showLog(ask, inFull = false) {
  const { lines } = await ask("log", { inFull });
  const other = button(inFull ? "Leave out the details" : "Show every detail", () =>
    showLog(ask, !inFull),
  );
  openSheet("Log", make("ol", { class: "news" }, ...logItems(lines)), other);
  other.scrollIntoView();
}

/** @param {Ask} ask @param {View} view */
export async function undo(ask, { ticket, chairs }) {
  const { bar } = await ask("undo", { ticket });
  if (!bar) return;
  const isAlone = chairs.filter((chair) => chair.player === "person").length === 1;
  const insist = () => ask("undo", { ticket, insists: true }).then(closeSheet);
  const outcome = isAlone ? "Going back would give you an edge." : "So everyone must agree.";
  openSheet(
    "Take back your move?",
    make("p", {}, `Since that move, ${bar}. ${outcome}`),
    button(isAlone ? "Take it back anyway" : "Ask the others", insist, "primary"),
  );
}

/** @param {Ask} ask @param {View} view @param {Review} review @param {() => void} showSeats */
export function showMenu(ask, view, review, showSeats) {
  const pace = select(
    Object.keys(PACES).map((name) => [name, name]),
    recall("pace") || "Normal",
  );
  pace.addEventListener("change", () => remember("pace", pace.value));
  const { isHost, table } = view;
  const mayLookBack = Boolean(table) && (isHost || Boolean(table?.winners));
  const items = (/** @type {(HTMLElement | false)[]} */ ...all) =>
    make("div", { class: "menu" }, ...all);
  const forPractice = isHost && view.isPractice;
  openSheet(
    view.title,
    items(
      button("Seats and invitation", showSeats),
      (isHost || view.seat > 0) && button("Leave a note", () => leaveNote(ask)),
      mayLookBack && button("Step through the game", () => review.stepThrough(view)),
      mayLookBack && button("Download the save", () => download(ask, "save")),
    ),
    isHost && make("h3", {}, "For the designer"),
    isHost &&
      items(
        button("Read the notes", () => readNotes(ask, (step) => review.stepThrough(view, step))),
        button("Download as a scenario", () => download(ask, "scenario")),
        forPractice && button("Give a card", () => give(ask)),
        forPractice && button("Peek at every card", () => review.peek(view)),
        forPractice && button("Why did that happen?", () => why(ask)),
        make("a", { class: "button", href: "./" }, "All tables"),
      ),
    field("Pace of play", pace),
    make("small", {}, CONTROLS),
  );
}

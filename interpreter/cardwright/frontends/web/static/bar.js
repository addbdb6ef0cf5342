// The fixed bar that says what is wanted now, and its buttons.

import { button, byId, fill, make, select } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Move } from "./types.js" */

/** Moves with one verb get whole buttons up to this many, and then short ones up to that. */
const [WHOLE_BUTTONS, SHORT_BUTTONS] = [3, 16];

const [bar, prompt, detail, actions] = ["bar", "prompt", "detail", "actions"].map(byId);

/**
 * @param {"yours" | "waiting" | "playing" | "over" | "fault" | "looking"} mood
 * @param {string} words
 * @param {Child} remark
 * @param {Child[]} controls
 */
export function setBar(mood, words, remark = "", ...controls) {
  const focused = document.activeElement;
  const hadFocus = actions.contains(focused);
  bar.dataset.mood = mood;
  // A screen reader would read the same question out again.
  if (prompt.textContent !== words) fill(prompt, words);
  fill(detail, remark);
  fill(actions, ...controls);
  if (hadFocus && focused instanceof HTMLElement && focused.isConnected) focused.focus();
}

/**
 * The controls for moves that can be made now, and that share a verb.
 * @param {Move[]} moves
 * @param {(move: Move) => string} captionOf
 * @param {(move: Move) => unknown} onChoose
 * @returns {HTMLElement[]}
 */
export function moveControls(moves, captionOf, onChoose) {
  const captions = moves.map(captionOf);
  const buttonFor = (/** @type {Move} */ move, /** @type {string} */ label) => {
    const element = button(label, () => onChoose(move), "primary");
    element.dataset.move = move.text;
    element.title = move.description;
    return element;
  };
  if (moves.length <= WHOLE_BUTTONS) return moves.map((move, at) => buttonFor(move, captions[at]));

  const lead = sharedLead(captions);
  const rests = captions.map((caption) => caption.slice(lead.length).trim());
  if (moves.length <= SHORT_BUTTONS) {
    const buttons = moves.map((move, at) => buttonFor(move, rests[at]));
    const group = { class: "values", role: "group", "aria-label": lead };
    return [make("div", group, make("span", {}, lead), ...buttons)];
  }
  const list = select(rests.map((rest, at) => [at, rest]));
  list.setAttribute("aria-label", lead);
  for (const [at, move] of moves.entries()) list.options[at].dataset.move = move.text;
  const confirm = button("", () => onChoose(moves[list.selectedIndex]), "primary");
  const slider = make("input", { type: "range", max: moves.length - 1, "aria-label": lead });
  const follow = () => {
    fill(confirm, captions[list.selectedIndex]);
    confirm.dataset.move = moves[list.selectedIndex].text;
    slider.value = list.value;
    slider.setAttribute("aria-valuetext", rests[list.selectedIndex]);
  };
  list.addEventListener("change", follow);
  slider.addEventListener("input", () => {
    list.value = slider.value;
    follow();
  });
  follow();
  const areNumbers = rests.every((rest) => /^-?\d+$/.test(rest));
  return [make("div", { class: "values" }, areNumbers && slider, list, confirm)];
}

/** The words that all start with, short of the whole of any. @param {string[]} captions */
function sharedLead(captions) {
  const all = captions.map((caption) => caption.split(" "));
  const end = all[0].findIndex((word, at) =>
    all.some((words) => words[at] !== word || at === words.length - 1),
  );
  return all[0].slice(0, end).join(" ");
}

// Looking at another table than the live one: an earlier step, or the referee's in practice.

import { setBar } from "./bar.js";
import { drawBoard } from "./board.js";
import { download, leaveNote } from "./designer.js";
import { button, make } from "./dom.js";
import { closeSheet } from "./sheets.js";

/** @import { Ask, Line, View } from "./types.js" */

/** Between two requests, so that a dragged slider stays within the server's limit. */
const LEAST_MILLISECONDS = 50;

export class Review {
  isOpen = false;
  /** The step to show next. While a slider is dragged, only the latest is asked for. */
  #wanted = 0;
  #isFetching = false;

  /** @param {Ask} ask @param {() => void} onOpen @param {() => void} onClose */
  constructor(ask, onOpen, onClose) {
    this.ask = ask;
    this.onOpen = onOpen;
    this.leave = button("Back to the game", () => {
      this.isOpen = false;
      onClose();
    });
  }

  /** @param {View} view */
  async peek(view) {
    const { table } = await this.ask("peek");
    this.#open();
    drawBoard(table, view);
    setBar("looking", "Every card is showing.", "", this.leave);
  }

  /** @param {View} view @param {number} [first] The last step, unless it is given. */
  async stepThrough(view, first) {
    const slider = make("input", { type: "range", "aria-label": "Step" });
    const goTo = async (/** @type {number} */ step) => {
      this.#wanted = Math.min(Math.max(step, 0), Number(slider.max));
      if (this.#isFetching) return;
      this.#isFetching = true;
      const asked = this.#wanted;
      const rest = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
      const [shown] = await Promise.all([this.ask("review", { step: asked }), rest]).finally(() => {
        this.#isFetching = false;
      });
      if (this.isOpen) show(shown);
      if (this.#wanted !== asked) await goTo(this.#wanted);
    };
    const controls = make(
      "div",
      { class: "values" },
      button("◀ Back", () => goTo(this.#wanted - 1)),
      slider,
      button("On ▶", () => goTo(this.#wanted + 1), "primary"),
    );
    const extras = [
      view.isHost && button("Scenario", () => download(this.ask, "scenario", this.#wanted)),
      Boolean(view.table?.winners && (view.seat || view.isHost)) &&
        button("Note", () => leaveNote(this.ask, this.#wanted)),
    ];
    /** @param {{table: any, lines: Line[], step: number, last: number}} shown */
    const show = ({ table, lines, step, last }) => {
      slider.max = String(last);
      slider.value = String(this.#wanted);
      drawBoard(table, { ...view, asked: [], isPast: true });
      const told = lines.filter((line) => line.kind !== "turn").map((line) => line.text);
      setBar(
        "looking",
        `Step ${step} of ${last}`,
        told.join(" · "),
        controls,
        ...extras,
        this.leave,
      );
    };
    slider.addEventListener("input", () => goTo(slider.valueAsNumber));
    const opening = await this.ask("review", { step: first });
    this.#wanted = opening.step;
    this.#open();
    show(opening);
  }

  #open() {
    this.isOpen = true;
    closeSheet();
    this.onOpen();
  }
}

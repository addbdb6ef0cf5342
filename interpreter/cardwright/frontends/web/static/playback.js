// Following the game: updates are played one event after another, at a pace that can be skipped.

import { drawBoard } from "./board.js";
import { byId, fill } from "./dom.js";
import { fly, glide, riffle } from "./flights.js";
import { recall } from "./memory.js";
import { retell, sayings, tell } from "./news.js";

/** @import { Beat, Flight, Table, Update, View } from "./types.js" */

/** In milliseconds, at the usual pace. */
const [FLIGHT, LOOK, PAUSE, LETTER] = [430, 450, 1100, 22];
/** @type {Record<string, number>} */
export const PACES = { Slow: 1.7, Normal: 1, Fast: 0.5, Instant: 0 };

const banner = byId("banner");

export class Playback {
  /** @type {Update[]} */
  #waiting = [];
  /** @type {Table | undefined} */
  #table;
  #isSkipping = false;
  #wake = () => {};
  isPlaying = false;

  /** @param {() => void} onStart @param {(view: View) => void} onSettled */
  constructor(onStart, onSettled) {
    this.onStart = onStart;
    this.onSettled = onSettled;
  }

  /** @param {Update} update @param {boolean} isUnwatched Its news goes into the log alone. */
  add(update, isUnwatched) {
    if (isUnwatched && update.beats) tell(update.beats.splice(0).flatMap((beat) => beat.lines));
    this.#waiting.push(update);
    // A reaction's clock is running, or what is being played has been taken back.
    if (this.isPlaying && (update.view.seconds || update.story)) this.skip();
    if (!this.isPlaying) this.#run();
  }

  skip() {
    this.#isSkipping = true;
    this.#wake();
    for (const animation of document.getAnimations()) {
      if (!(animation instanceof CSSAnimation)) animation.finish();
    }
  }

  /** It hurries when it falls behind. */
  get #pace() {
    if (this.#isSkipping || document.hidden) return 0;
    const haste = this.#waiting[0]?.view.seconds
      ? 3
      : 1 + Math.max(this.#waiting.length - 3, 0) / 2;
    return (PACES[recall("pace")] ?? 1) / haste;
  }

  async #run() {
    [this.isPlaying, this.#isSkipping] = [true, false];
    while (true) {
      const { view, beats, story } = this.#waiting[0];
      if (story) retell(story);
      if (beats?.length && view.table) {
        this.onStart();
        for (const [place, beat] of beats.entries()) {
          const goal = beats.slice(place).find((each) => each.pause)?.pause?.table ?? view.table;
          await this.#play(beat, view, goal);
        }
      }
      this.#table = view.table;
      this.#waiting.shift();
      const pace = beats?.length ? this.#pace : 0;
      if (!this.#waiting.length) {
        this.isPlaying = false;
        const settle = () => this.onSettled(view);
        return pace ? glide(settle, FLIGHT * pace) : settle();
      }
      if (pace && view.table) drawBoard(view.table, view, true);
    }
  }

  /** @param {Beat} beat @param {View} view @param {Table} goal */
  async #play({ lines, flights, pause }, view, goal) {
    tell(lines);
    if (flights.some((flight) => "shuffled" in flight)) sayings.clear();
    if (this.#pace && this.#table) {
      const table = structuredClone(this.#table);
      const redraw = () => drawBoard(table, view, true);
      this.#table = table;
      redraw();
      for (const wave of wavesOf(flights)) {
        const duration = (FLIGHT * this.#pace) / Math.max(1, flights.length / 8);
        if (!duration) break;
        if (typeof wave === "number") riffle(wave, duration);
        else fly(wave, table, goal, redraw, duration);
        await this.#wait(duration);
      }
      const isOwn = lines.every((line) => line.kind === "turn" || line.seat === view.seat);
      if (!isOwn && !pause) await this.#wait(LOOK * this.#pace);
    }
    if (pause) {
      this.#table = pause.table;
      if (!this.#pace) return;
      glide(() => drawBoard(pause.table, view, true), FLIGHT * this.#pace);
      fill(banner, pause.text);
      banner.hidden = !pause.text;
      await this.#wait((PAUSE + LETTER * pause.text.length) * this.#pace);
      banner.hidden = true;
    }
  }

  /** @param {number} milliseconds @returns {Promise<void>} */
  #wait(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }
}

/** Cards that are dealt from one zone, or gathered in one, travel together. A number stands for
 * the shuffle of that zone. @param {Beat["flights"]} flights */
function wavesOf(flights) {
  /** @type {(Flight[] | number)[]} */
  const waves = [];
  for (const flight of flights) {
    const last = waves.at(-1);
    if ("shuffled" in flight) {
      waves.push(flight.shuffled);
    } else if (Array.isArray(last) && goTogether(last, flight)) {
      last.push(flight);
    } else {
      waves.push([flight]);
    }
  }
  return waves;
}

/** @param {Flight[]} wave @param {Flight} flight */
function goTogether(wave, { from, to }) {
  return (
    wave.every((other) => other.from.zone === from.zone) ||
    wave.every((other) => other.to.zone === to.zone)
  );
}

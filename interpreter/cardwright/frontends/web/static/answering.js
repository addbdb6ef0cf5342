// One question being answered: the picks so far, and the buttons that confirm them or put them back.
//
// A long selection is asked card by card. Its steps are a draft, which the server looks over and
// nobody else hears of. The whole answer is sent at the end.

import { moveControls, setBar } from "./bar.js";
import { cardOf, faceOf } from "./cards.js";
import { Choice, isCard } from "./choice.js";
import { button, byId, listing, make } from "./dom.js";
import { isDrawn, mark, pickAt } from "./marks.js";
import { notify } from "./sheets.js";

/** @import { Pick, Wanted } from "./marks.js" */
/** @import { Ask, Move, Question, Thing, View } from "./types.js" */
/** @typedef {{text: string, caption: string, picks: Pick[]}} Step */

/** What a player calls each kind of spot. @type {Record<string, string>} */
const KINDS = { card: "card", seat: "player", zone: "place" };

export class Answering {
  /** @type {Pick[]} */
  #picks = [];
  /** @type {Step[]} */
  #steps = [];
  /** Whether the steps are a whole answer, which waits to be confirmed. */
  #isWhole = false;
  #isActive = true;
  /** What the bar was last drawn for. */
  #stage = "";
  #suggested = "";
  /** Whether the picks are still as a hint left them. */
  #isHinted = false;
  /** The things of every question so far. @type {Map<string, Thing>} */
  #things = new Map();
  /** Clicks are dealt with in order, though some wait for the server. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Question} question @param {View} view @param {Ask} ask */
  constructor(question, view, ask) {
    this.view = view;
    this.ask = ask;
    this.choice = this.#choiceFor(question);
    this.clock = make("span", { class: "clock", "aria-hidden": "true" });
    const lasting = { duration: (view.seconds ?? 0) * 1000, fill: /** @type {const} */ ("both") };
    this.clock.animate({ scale: ["1 1", "0 1"] }, lasting);
  }

  stop() {
    this.#isActive = false;
  }

  show() {
    if (!this.#isActive) return;
    const { choice } = this;
    const spots = this.#spots;
    const pickable = this.#pickable();
    const openings = choice.openings();
    // At first only the cards in hand and what moves start with are marked, though any will do.
    const isPlain = (/** @type {string} */ spot) =>
      spots.length > 0 ||
      openings.has(spot) ||
      byId("near").querySelector(`.card[data-spot="${CSS.escape(spot)}"]`);
    const made = this.#steps.flatMap((step) => step.picks);
    const picks = [...made, ...this.#picks];
    /** @type {Wanted[]} */
    const wanted = Array.from(this.#things, ([spot, thing]) => {
      const more = this.#isWhole ? 0 : choice.mostOf(spot);
      return { spot, thing, copies: made.filter((pick) => pick.spot === spot).length + more };
    });
    mark(wanted, new Set([...pickable].filter(isPlain)), picks);
    // A list that is open, or a slider that has been set, must outlast a redrawing of the table.
    const stage = JSON.stringify([picks, this.#steps, this.#isHinted, this.view.seconds]);
    if (stage === this.#stage) return;
    this.#stage = stage;
    const prompt = this.#isWhole ? "Is this your choice?" : choice.question.prompt;
    const isBegun = picks.length > 0 || this.#steps.length > 0;
    setBar(
      "yours",
      prompt,
      this.#advice(),
      ...this.#controls(),
      isBegun && button("Put back", () => this.putBack(), "aside"),
      Boolean(this.view.seconds) && button("Wait", () => this.ask("hold")),
      Boolean(this.view.seconds) && this.clock,
    );
    byId("bar").dataset.ticket = this.view.ticket;
    const suggested = `#actions [data-move="${CSS.escape(this.#suggested)}"]`;
    document.querySelector(suggested)?.classList.add("suggested");
  }

  /** Says whether the click was a pick. @param {Element} target @param {boolean} isDouble */
  point(target, isDouble) {
    const pickable = this.#pickable();
    const made = [...this.#steps.flatMap((step) => step.picks), ...this.#picks];
    const around = [".card", ".zone", ".seat"].flatMap((kind) => {
      const element = target.closest(kind);
      return (element instanceof HTMLElement && pickAt(element)) || [];
    });
    for (const pick of around) {
      const earlier = made.find((each) => each.spot === pick.spot && each.nth === pick.nth);
      if (earlier)
        return this.#inTurn(() => (isDouble ? this.#confirmSole() : this.#unpick(earlier)));
      if (pickable.has(pick.spot)) return this.#inTurn(() => this.#pick(pick));
    }
    // Something else of the same sort takes the place of the last pick, or else of them all.
    for (const kept of this.choice.question.isPicking ? [] : [this.#picks.slice(0, -1), []]) {
      const instead = this.choice.pickable(kept.map((pick) => pick.spot));
      const pick = around.find(({ spot }) => instead.has(spot));
      if (pick && (!kept.length || sortOf(pick) === sortOf(this.#picks.at(-1)))) {
        if (!kept.length && !this.#picks.some((each) => sortOf(each) === sortOf(pick))) continue;
        this.#picks = kept;
        return this.#inTurn(() => this.#pick(pick));
      }
    }
    return false;
  }

  /** A click on the stock stands for a move that is called just "draw". Says whether there is one. */
  draw() {
    const move = this.choice.question.moves.find((each) => each.text === "draw");
    return move && !this.#picks.length ? this.#inTurn(() => this.#choose(move)) : false;
  }

  putBack() {
    this.#inTurn(async () => {
      this.#picks = [];
      if (this.#steps.length) await this.#draft([]);
    });
  }

  /** What the rules have against a card. @param {Element} element @returns {Promise<Node[]>} */
  async reasonsAgainst(element) {
    const card = cardOf(element).name ?? faceOf(cardOf(element))?.name;
    if (!card || element.matches(".pickable, .picked")) return [];
    if (this.#steps.length) return [make("p", { class: "problem" }, "It cannot join these picks.")];
    const held = Array.from(byId("near").querySelectorAll(".card"), cardOf);
    const partners = held.map((each) => faceOf(each)?.name ?? "");
    const fields = this.#picks.length
      ? { attempts: this.choice.attempts(this.#spots, card) }
      : { card, partners };
    const reasons = await this.#reasons(fields);
    return reasons.map((reason) => make("p", { class: "problem" }, reason));
  }

  /** Picks what a bot would pick, and leaves the last word to the player. */
  async hint() {
    /** @type {{moves: string[]}} */
    const { moves } = await this.ask("hint");
    this.#inTurn(async () => {
      await this.#draft([]);
      for (const text of moves) {
        const { choice } = this;
        const move = choice.question.moves.find((each) => each.text === text);
        if (!move) break;
        const earlier = this.#steps.flatMap((step) => step.picks.map((pick) => pick.spot));
        this.#picks = (choice.needs.get(move) ?? []).map((spot) => {
          const nth = earlier.filter((each) => each === spot).length;
          earlier.push(spot);
          return { spot, nth };
        });
        this.#suggested = text;
        if (move.goesOn || (choice.question.isPicking && move.phrases.length))
          await this.#step(move);
      }
      this.#isHinted = true;
    });
  }

  get #spots() {
    return this.#picks.map((pick) => pick.spot);
  }

  #pickable() {
    return this.#isWhole ? new Set() : this.choice.pickable(this.#spots);
  }

  /** @param {Question} question */
  #choiceFor(question) {
    const choice = new Choice(question, isDrawn);
    choice.spots.forEach((spot, at) => {
      if (spot) this.#things.set(spot, question.things[at]);
    });
    return choice;
  }

  /** @param {() => unknown} work */
  #inTurn(work) {
    const done = this.#queue.then(() => {
      this.#isHinted = false;
      return this.#isActive && work();
    });
    const queue = done.catch(() => {});
    this.#queue = queue;
    byId("bar").ariaBusy = "true";
    // The page tells the player of a refusal that nothing catches.
    done.finally(() => {
      this.show();
      if (this.#queue === queue) byId("bar").ariaBusy = null;
    });
    return true;
  }

  /** @param {Pick} pick */
  async #pick(pick) {
    if (!this.#pickable().has(pick.spot)) return;
    if (this.view.seconds) this.ask("hold");
    this.#picks.push(pick);
    if (this.choice.question.isPicking) {
      const steps = this.choice.offers(this.#spots).flatMap((offer) => offer.moves);
      if (steps.length === 1) await this.#step(steps[0]);
    }
  }

  /** @param {Pick} pick */
  async #unpick(pick) {
    const place = this.#steps.findIndex((step) => step.picks.includes(pick));
    this.#picks = place < 0 ? this.#picks.filter((each) => each !== pick) : [];
    if (place < 0) return;
    const rest = this.#steps.filter((_, at) => at !== place);
    // The later picks may be no good without it.
    await this.#draft(rest).catch(() => this.#draft(this.#steps.slice(0, place)));
  }

  /** @param {Move} move */
  async #step(move) {
    const step = { text: move.text, caption: this.choice.caption(move), picks: this.#picks };
    this.#picks = [];
    await this.#draft([...this.#steps, step]);
  }

  /** @param {Step[]} steps */
  async #draft(steps) {
    const { question } = await this.ask("draft", { moves: steps.map((step) => step.text) });
    [this.#steps, this.#isWhole] = [steps, !question];
    if (question) this.choice = this.#choiceFor(question);
  }

  /** @param {Move} move */
  async #choose(move) {
    if (!move.goesOn && !this.choice.question.isPicking) return this.#send(move.text);
    await this.#step(move);
    if (this.#isWhole) await this.#send();
  }

  async #confirmSole() {
    const moves = this.choice.offers(this.#spots).flatMap((offer) => offer.moves);
    if (this.#picks.length && moves.length === 1) await this.#choose(moves[0]);
  }

  /** @param {string[]} last */
  async #send(...last) {
    const moves = [...this.#steps.map((step) => step.text), ...last];
    await this.ask("move", { moves, ticket: this.view.ticket, seat: this.view.seat });
  }

  /** @param {object} fields @returns {Promise<string[]>} */
  async #reasons(fields) {
    /** @type {{reasons: {text: string, line: string, attempt: string}[]}} */
    const { reasons } = await this.ask("why not", fields);
    return reasons.map(({ text, line, attempt }) =>
      [attempt && `${attempt}?`, text, line && `(Line ${line})`].filter(Boolean).join(" "),
    );
  }

  #summary() {
    const [first, ...rest] = this.#steps.map((step) => step.caption);
    const names = rest.map((caption) => caption.slice(caption.indexOf(" ") + 1));
    return first.endsWith("…")
      ? first.replace(/…$/, names.join(", "))
      : [first, ...names].join(", ");
  }

  #controls() {
    if (this.#isWhole) {
      const confirm = button(this.#summary(), () => this.#inTurn(() => this.#send()), "primary");
      confirm.id = "confirm";
      return [confirm];
    }
    const { choice } = this;
    const spots = this.#spots;
    return choice.offers(spots).flatMap(({ moves, begun }) => {
      if (!begun) {
        const choose = (/** @type {Move} */ move) => this.#inTurn(() => this.#choose(move));
        return moveControls(moves, (move) => choice.caption(move), choose);
      }
      const explain = async () => {
        const [reason] = await this.#reasons({ attempts: choice.attempts(spots) });
        notify(reason ?? "Pick the rest among the marked ones.");
      };
      return spots.length ? [button(choice.caption(begun, spots), explain, "unfinished")] : [];
    });
  }

  /** The text of the card that was last picked, or else what there is to do. */
  #advice() {
    const { choice, view } = this;
    if (this.#isHinted) {
      const move = choice.question.moves.find((each) => each.text === this.#suggested);
      const isShown = this.#picks.length > 0 || this.#isWhole || !move;
      return isShown
        ? "This is what a bot would choose."
        : `A bot would choose: ${choice.caption(move)}`;
    }
    if (view.isReaction && choice.question.moves.length === 1) {
      return "You have nothing to react with. Everyone is asked, so that this stays secret.";
    }
    const texts = this.#spots.map((spot) => {
      const thing = this.#things.get(spot);
      return thing?.kind === "card" ? faceOf(thing.cards[0])?.text : "";
    });
    const offers = choice.offers(this.#spots);
    const described =
      offers.length === 1 ? (offers[0].begun ?? offers[0].moves[0]).description : "";
    if (this.#isWhole) return "";
    if (this.#picks.length) return texts.filter(Boolean).at(-1) ?? described;
    const verbs = offers.filter((offer) => offer.begun).map((offer) => offer.verb);
    if (!verbs.length || choice.question.isPicking) return described;
    const kinds = new Set(Array.from(choice.openings(), (spot) => KINDS[spot.split(" ")[0]]));
    const what = listing([...kinds].filter(Boolean), "disjunction");
    return `Pick a marked ${what} to ${listing(verbs, "disjunction")}.`;
  }
}

/** Cards of one zone are of one sort, and so are all zones, and all seats. @param {Pick} [pick] */
function sortOf(pick) {
  return pick?.spot.split(" ", isCard(pick.spot) ? 2 : 1).join(" ");
}

// Putting a move together from the things that a player points at, in any order.
//
// A **spot** names something to point at: a zone, a seat, or the cards that look alike in one zone.
// Each pick leaves the moves that have all the spots picked so far.

import { spotOfCard } from "./cards.js";
import { capital, grouped } from "./dom.js";

/** @import { Move, Question, Thing } from "./types.js" */
/**
 * The moves with one verb that can be made now. If there are none, `begun` is how far they got.
 * @typedef {{verb: string, moves: Move[], begun?: Move}} Offer
 */

/** Up to so many moves that pick only zones or seats also get a button each. */
const FEW_MOVES = 4;

export class Choice {
  /** @param {Question} question @param {(spot: string) => boolean} isDrawn */
  constructor(question, isDrawn) {
    this.question = question;
    /** For each thing. A value has no spot, nor has a zone that is not on the table. */
    this.spots = question.things.map((thing) => {
      const spot = spotOf(thing);
      return thing.kind === "card" || isDrawn(spot) ? spot : "";
    });
    this.needs = new Map(
      question.moves.map((move) => {
        const spots = move.phrases.flatMap((phrase) => phrase.things.map((at) => this.spots[at]));
        return [move, spots.filter(Boolean)];
      }),
    );
  }

  /** The moves that are left, each with the spots that it still lacks. @param {string[]} picks */
  candidates(picks) {
    /** @type {Map<Move, string[]>} */
    const found = new Map();
    for (const [move, needs] of this.needs) {
      const lacking = [...needs];
      const hasAll = picks.every((pick) => {
        const at = lacking.indexOf(pick);
        return at >= 0 && lacking.splice(at, 1);
      });
      if (hasAll) found.set(move, lacking);
    }
    return found;
  }

  /** @param {string[]} picks */
  pickable(picks) {
    return new Set([...this.candidates(picks).values()].flat());
  }

  /** The spots that moves start with. */
  openings() {
    return new Set(this.question.moves.flatMap((move) => this.#opening(move)));
  }

  /** @param {Move} move */
  #opening(move) {
    const phrases = move.phrases.map(({ things }) => things.map((at) => this.spots[at]));
    return phrases.find((spots) => spots.some(Boolean)) ?? [];
  }

  /** How often one move may pick that spot. @param {string} spot */
  mostOf(spot) {
    let most = 0;
    for (const needs of this.needs.values()) {
      most = Math.max(most, needs.filter((each) => each === spot).length);
    }
    return most;
  }

  /** @param {string[]} picks @returns {Offer[]} */
  offers(picks) {
    const candidates = this.candidates(picks);
    const lacks = (/** @type {Move} */ move) => candidates.get(move) ?? [];
    // Whoever picks their own creature means to use it, and not to aim a spell at it.
    const all = [...candidates.keys()];
    const begun = all.filter((move) => this.#opening(move).some((spot) => picks.includes(spot)));
    const byVerb = grouped(begun.length ? begun : all, (move) => move.verb);
    return Array.from(byVerb, ([verb, moves]) => {
      const whole = moves.filter((move) => !lacks(move).length);
      // Of moves that differ only in their order, the player means the one that they followed.
      const asPicked = whole.filter((move) => String(this.needs.get(move)) === String(picks));
      if (whole.length) return { verb, moves: asPicked.length ? asPicked : whole };
      const isForced = moves.length === 1 && (picks.length > 0 || candidates.size === 1);
      const isFew = moves.length <= FEW_MOVES && !moves.flatMap(lacks).some(isCard);
      if (isFew || (isForced && !this.question.isPicking)) return { verb, moves };
      return { verb, moves: [], begun: moves[0] };
    });
  }

  /** A move as a button says it. With `picks`, all that is not among them is left open.
   * @param {Move} move @param {string[]} [picks] */
  caption(move, picks) {
    const unused = [...(picks ?? [])];
    const isSettled = (/** @type {number} */ at) => {
      const place = unused.indexOf(this.spots[at]);
      return !picks || (place >= 0 && unused.splice(place, 1));
    };
    const phrases = move.phrases.map(({ word, things }) => {
      const names = things.filter(isSettled).map((at) => this.question.things[at].name);
      if (names.length < things.length) names.push("…");
      return `${word} ${names.join(", ") || "nothing"}`.trim();
    });
    return capital([move.verb, ...phrases, move.goesOn ? "…" : ""].join(" ").trim());
  }

  /** Moves to try on the rules, to hear their reason: the picks as they are, or with one more card.
   * @param {string[]} picks @param {string} [card] */
  attempts(picks, card = "") {
    const models = grouped(this.candidates(picks).keys(), (move) => move.verb);
    return Array.from(models.values(), ([move]) => {
      const unused = [...picks];
      const labels = move.phrases.map(({ things }) =>
        things.flatMap((at) => {
          const place = unused.indexOf(this.spots[at]);
          return place < 0 ? [] : unused.splice(place, 1) && [this.question.things[at].label];
        }),
      );
      const open = labels.findIndex((each) => !each.length);
      const selection = move.phrases.findIndex((phrase) => phrase.isSelection);
      if (card) labels[open >= 0 ? open : selection]?.push(card);
      const phrases = move.phrases.map(({ word }, at) => `${word} ${labels[at].join(", ")}`);
      return [move.verb, ...phrases].join(" ");
    });
  }
}

/** @param {string} spot */
export function isCard(spot) {
  return spot.startsWith("card ");
}

/** @param {Thing} thing */
function spotOf(thing) {
  switch (thing.kind) {
    case "card":
      return spotOfCard(thing.zone, thing.cards, thing.place);
    case "zone":
      return `zone ${thing.zone}`;
    case "seat":
      return `seat ${thing.seat}`;
    case "value":
      return "";
  }
}

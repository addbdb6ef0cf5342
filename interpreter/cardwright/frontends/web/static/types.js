// What the server sends. The modules in Python whose names end in `_view` make these.

/**
 * @typedef {object} Face
 * @property {string} name
 * @property {string} title
 * @property {string} spoken All that is on it, for a screen reader.
 * @property {string} text
 * @property {boolean} isPlain A playing card, which can be read by its corner alone.
 * @property {string} small An SVG drawing.
 * @property {string} large
 *
 * @typedef {object} Card
 * @property {string} [face] The key of its face. An unseen card has none.
 * @property {string} [name] Its own, if it has become a copy of another.
 * @property {string[]} [notes]
 * @property {string[]} [changes] Why it is not as printed.
 * @property {string} [on] The name of the card that it is attached to, which it follows.
 * @property {boolean} [isSideways]
 * @property {boolean} [isFaceDown] It lies face down, though this viewer may know it.
 * @property {number} [by] The seat that played it.
 * @property {string} [row]
 *
 * @typedef {object} Zone
 * @property {number} id
 * @property {string} name
 * @property {string} title
 * @property {string} place Which of a row of zones it is. Its title ends in this.
 * @property {number} owner
 * @property {boolean} isPile Its cards go from the top down.
 * @property {boolean} isHand
 * @property {boolean} gathers It is shared and starts empty, as discards do.
 * @property {boolean} isStock This viewer draws from it.
 * @property {boolean} isNumbered Its cards are spoken of by their places.
 * @property {string | null} shape
 * @property {number} spread
 * @property {number} over
 * @property {Card[]} cards
 *
 * @typedef {{owner: number, label: string, text: string}} Fact
 *
 * @typedef {object} Table
 * @property {number} turn
 * @property {Zone[]} zones
 * @property {Fact[]} facts
 * @property {Record<number, number>} scores
 * @property {boolean} lowestWins
 * @property {boolean} isShared All win or lose together.
 * @property {number[] | null} winners
 *
 * @typedef {{label: string, name: string} & (
 *   {kind: "card", zone: number, cards: Card[], place: number} | {kind: "zone", zone: number} |
 *   {kind: "seat", seat: number} | {kind: "value"})} Thing
 *
 * @typedef {object} Move
 * @property {string} text
 * @property {string} verb
 * @property {{word: string, isSelection: boolean, things: number[]}[]} phrases
 * @property {boolean} goesOn The rest of it is asked card by card.
 * @property {string} description
 *
 * @typedef {{prompt: string, isPicking: boolean, things: Thing[], moves: Move[]}} Question
 * @typedef {{seat: number, name: string, player: string, isFree: boolean, isAway: boolean}} Chair
 *
 * @typedef {object} View
 * @property {string} title
 * @property {number} seat 0 for an onlooker.
 * @property {boolean} isHost
 * @property {boolean} isPractice
 * @property {Chair[]} chairs
 * @property {string} ticket
 * @property {number[]} asked
 * @property {string} fault
 * @property {{seat: number, agreed: number[]} | null} proposal
 * @property {number[]} wantRematch
 * @property {string} rematch
 * @property {Table} [table] There is none until every seat is taken.
 * @property {Question} [question]
 * @property {boolean} [isReaction]
 * @property {boolean} [hasChosen]
 * @property {boolean} [isPast] Set by the page, for a table of an earlier step.
 * @property {number} [seconds] The time that there is for a reaction.
 *
 * @typedef {{kind: string, seat: number, text: string, said?: string}} Line
 * @typedef {{zone: number, owner: number}} Place
 * @typedef {{from: Place, to: Place, cards: Card[], isSeen: boolean}} Flight
 *
 * @typedef {object} Beat
 * @property {Line[]} lines
 * @property {(Flight | {shuffled: number})[]} flights
 * @property {{text: string, table: Table}} [pause]
 *
 * @typedef {{back: string, stylesheet: string, rules: string}} Art
 *
 * @typedef {object} Update
 * @property {View} view
 * @property {Beat[]} [beats]
 * @property {Line[]} [story] The log so far, for a page that starts afresh.
 * @property {Art} [art]
 *
 * @typedef {(request: string, fields?: object) => Promise<any>} Ask
 */

export {};

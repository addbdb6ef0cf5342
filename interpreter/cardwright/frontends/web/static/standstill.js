// What the bar says while this page has nothing to decide.

import { setBar } from "./bar.js";
import { download } from "./designer.js";
import { button, listing, make } from "./dom.js";

/** @import { Review } from "./review.js" */
/** @import { Ask, Table, View } from "./types.js" */

/** @param {View} view @param {Ask} ask @param {Review} review @param {() => void} showSeats */
export function showStandstill(view, ask, review, showSeats) {
  const { table, proposal } = view;
  const free = view.chairs.filter((chair) => chair.isFree).length;
  if (!table) {
    const words = `Waiting for ${free} more ${free === 1 ? "player" : "players"}.`;
    setBar("waiting", view.seat ? words : "Take a seat.", "Play begins when every seat is taken.");
  } else if (view.fault) {
    setBar(
      "fault",
      "The game has stopped.",
      view.isHost ? make("pre", {}, view.fault) : view.fault,
      view.isHost && button("Go back to the last decision", () => ask("go on"), "primary"),
      view.isHost && button("Download as a scenario", () => download(ask, "scenario")),
      ...(view.isHost || view.rematch ? rematchButtons(view, ask) : []),
    );
  } else if (proposal) {
    showProposal(view, proposal, ask);
  } else if (table.winners) {
    const wishes = view.wantRematch.map((seat) => nameOf(view, seat));
    setBar(
      "over",
      outcome(view, table),
      wishes.length ? `${listing(wishes)} would like a rematch.` : standings(view, table),
      ...rematchButtons(view, ask),
      button("Step through", () => review.stepThrough(view, 0)),
      button("Download", () => download(ask, "save")),
    );
  } else {
    const awaited = view.asked.filter((seat) => seat !== view.seat);
    const isStuck = awaited.some(
      (seat) => view.chairs[seat - 1].isAway || view.chairs[seat - 1].isFree,
    );
    const names = listing(awaited.map((seat) => nameOf(view, seat)));
    const words = view.isReaction ? `${names} may react…` : `Waiting for ${names}…`;
    const hasChosen = view.hasChosen ? "Your choice is made." : "";
    setBar(
      "waiting",
      names ? words : "One moment…",
      view.seat ? hasChosen : "You are looking on.",
      !view.seat && free > 0 && button("Take a seat", showSeats, "primary"),
      view.isHost && isStuck && button("Give the seat to another", showSeats),
    );
  }
}

/** @param {View} view @param {Table} table */
export function outcome(view, table) {
  const winners = table.winners ?? [];
  if (view.chairs.length === 1 && view.seat) return winners.length ? "You win!" : "You lose.";
  if (table.isShared) return winners.length ? "You all win!" : "You all lose.";
  if (!winners.length) return "Nobody wins.";
  if (winners.length === view.chairs.length) return "It is a draw.";
  const others = winners.filter((seat) => seat !== view.seat).map((seat) => nameOf(view, seat));
  if (winners.includes(view.seat)) return `${listing(["You", ...others])} win!`;
  return `${listing(others)} ${others.length > 1 ? "win" : "wins"}.`;
}

/** @param {string} table */
export function goToTable(table) {
  location.hash = table;
}

/** @param {View} view @param {Table} table */
function standings(view, { scores, lowestWins, isShared }) {
  if (isShared) return `Your score is ${scores[1]}.`;
  const ranked = Object.entries(scores).sort(([, one], [, other]) =>
    lowestWins ? one - other : other - one,
  );
  return ranked.map(([seat, score]) => `${nameOf(view, Number(seat))} ${score}`).join(" · ");
}

/** @param {View} view @param {Ask} ask */
function rematchButtons(view, ask) {
  if (view.rematch) return [button("Go to the rematch", () => goToTable(view.rematch), "primary")];
  if (view.isHost) {
    return [button("Rematch", async () => goToTable((await ask("rematch")).table), "primary")];
  }
  const mayWish = view.seat > 0 && !view.wantRematch.includes(view.seat);
  return mayWish ? [button("Ask for a rematch", () => ask("wish"), "primary")] : [];
}

/** @param {View} view @param {{seat: number, agreed: number[]}} proposal @param {Ask} ask */
function showProposal(view, { seat, agreed }, ask) {
  const reply = (/** @type {boolean} */ agrees) => () => ask("consent", { to: seat, agrees });
  const isAsked = view.seat > 0 && !agreed.includes(view.seat);
  const who = seat === view.seat ? "You" : nameOf(view, seat);
  setBar(
    isAsked ? "yours" : "waiting",
    `${who} would like to take back a move.`,
    "Everyone must agree. All that has happened since goes back too.",
    isAsked && button("Agree", reply(true), "primary"),
    view.seat > 0 && button(seat === view.seat ? "Never mind" : "Refuse", reply(false)),
  );
}

/** @param {View} view @param {number} seat */
function nameOf(view, seat) {
  return view.chairs[seat - 1].name;
}

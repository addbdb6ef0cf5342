// The page of one table. It ties the line to the server, the playback and the player's clicks.

import { Answering } from "./answering.js";
import { setBar } from "./bar.js";
import { drawBoard, fitAgain, shownZone } from "./board.js";
import { cardOf, learnFaces } from "./cards.js";
import { button, byId, fill, make } from "./dom.js";
import { browse, enlarge, listenForLooks, refreshPreview } from "./looking.js";
import { clearMarks } from "./marks.js";
import { showLog, showMenu, showRules, undo } from "./menus.js";
import { Playback } from "./playback.js";
import { Review } from "./review.js";
import { Seating } from "./seating.js";
import { closeSheet, openSheet } from "./sheets.js";
import { connect } from "./socket.js";
import { goToTable, outcome, showStandstill } from "./standstill.js";

/** @import { View } from "./types.js" */

const [board, banner] = [byId("board"), byId("banner")];
/** What is being shown, which lags behind the server while events are played. @type {View} */
let view;
/** @type {Answering | undefined} */
let answering;
let question = "";

const ask = connect("socket/table", { table: location.hash.slice(1) }, (message) => {
  learnFaces(message);
  if (message.type !== "update") return;
  playback.add(message, review.isOpen);
});
const seating = new Seating(ask);
const review = new Review(ask, putQuestionAway, draw);
const playback = new Playback(() => {
  putQuestionAway();
  setBar(
    "playing",
    "",
    "",
    button("Skip", () => playback.skip(), "quiet"),
  );
}, settle);

function putQuestionAway() {
  answering?.stop();
  [answering, question, banner.hidden] = [undefined, "", true];
  clearMarks();
}

/** @param {View} latest */
function settle(latest) {
  const hasWished = view && !view.rematch && latest.wantRematch.includes(latest.seat);
  if (latest.rematch && hasWished) goToTable(latest.rematch);
  view = latest;
  seating.show(view);
  draw();
}

function draw() {
  if (!view || review.isOpen || playback.isPlaying) return;
  const { table } = view;
  const isAsked = view.question && !view.proposal;
  document.title = `${isAsked ? "▸ Your move: " : ""}${view.title}`;
  fill(byId("title"), view.title);
  fill(byId("turn"), subtitle());
  byId("hint").toggleAttribute("disabled", !isAsked);
  byId("undo").toggleAttribute("disabled", !view.seat || !table);
  if (table) {
    drawBoard(table, view);
  } else if (!board.contains(seating.element)) {
    fill(board, make("div", { class: "waiting-room" }, seating.element));
    seating.invite();
  }
  // A question that stays the same keeps its picks, whoever comes or goes meanwhile.
  const asked = isAsked ? JSON.stringify([view.ticket, view.question]) : "";
  if (asked !== question) putQuestionAway();
  question = asked;
  banner.hidden = !table?.winners;
  banner.classList.toggle("outcome", !banner.hidden);
  if (table?.winners) fill(banner, outcome(view, table));
  if (view.question && isAsked) {
    answering ??= new Answering(view.question, view, ask);
    answering.view = view;
    answering.show();
  } else {
    showStandstill(view, ask, review, showSeats);
  }
  if (table) fitAgain();
  refreshPreview();
}

function subtitle() {
  const { table } = view;
  const parts = [
    view.isPractice && "Practice",
    table?.winners ? "Game over" : table?.turn && `Turn ${table.turn}`,
    table?.lowestWins && "Lowest wins",
  ];
  return parts.filter(Boolean).join(" · ");
}

function showSeats() {
  if (!view.table) return closeSheet();
  openSheet("Seats", seating.element);
  seating.invite();
}

/** @param {MouseEvent} event */
async function onClick(event) {
  const { target } = event;
  if (!(target instanceof Element) || byId("sheet").hasAttribute("open")) return;
  if (playback.isPlaying) return playback.skip();
  banner.hidden = true;
  const isDouble =
    event.detail === 2 && /** @type {PointerEvent} */ (event).pointerType === "mouse";
  if (answering?.point(target, isDouble)) return;
  const card = target.closest(".card");
  const zone = shownZone(Number(target.closest(".zone")?.getAttribute("data-zone")));
  if (zone?.isStock && target.closest(".lines") && answering?.draw()) return;
  const isHeap = target.closest(".heap") && zone && zone.cards.length > 1;
  if (card && cardOf(card).face && !isHeap) {
    const remarks = enlarge(cardOf(card));
    fill(remarks, ...((await answering?.reasonsAgainst(card)) ?? []));
  } else if (zone && (card || target.closest(".zone-title"))) {
    browse(zone);
  }
}

byId("felt").addEventListener("click", onClick);
byId("rules").addEventListener("click", showRules);
byId("log").addEventListener("click", () => showLog(ask));
byId("latest").addEventListener("click", () => showLog(ask));
byId("hint").addEventListener("click", () => answering?.hint());
byId("undo").addEventListener("click", () => undo(ask, view));
byId("more").addEventListener("click", () => view && showMenu(ask, view, review, showSeats));
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || byId("sheet").hasAttribute("open")) return;
  if (playback.isPlaying) playback.skip();
  else answering?.putBack();
});
addEventListener("resize", draw);
addEventListener("hashchange", () => location.reload());
listenForLooks();

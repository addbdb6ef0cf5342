// The host's page: the tables that there are, and the games that can be started.

import { addStylesheet, button, byId, drawing, fill, listing, make } from "./dom.js";
import { remember } from "./memory.js";
import { setUp } from "./set_up.js";
import { closeSheet, openSheet } from "./sheets.js";
import { connect } from "./socket.js";

/** @import { Game } from "./set_up.js" */
/** @typedef {{id: string, opened: number, title: string, names: string[], state: string, notes: number}} Listed */

// The host's token must not stay in the address, where it could be seen or sent on by mistake.
if (location.hash) {
  remember("host", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.reload());

const ask = connect("socket/lobby", {}, (message) => {
  if (message.type !== "welcome") return;
  listTables();
  if (byId("games").children.length) return;
  fill(byId("games"), ...message.games.map(tile));
  if (message.games.length === 1 && !message.hasTables) setUp(ask, message.games[0]);
});

/** A cover means loading a game, so covers are asked for one by one, as they come into sight.
 * @type {Promise<unknown>} */
let covers = Promise.resolve();
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    covers = covers.then(() => drawCover(target)).catch(() => {});
  }
});

/** @param {Element} cover */
async function drawCover(cover) {
  const { cards, stylesheet } = await ask("cover", { game: cover.getAttribute("data-game") });
  addStylesheet(stylesheet);
  fill(cover, ...cards.map(drawing));
}

/** @param {Game} game */
function tile(game) {
  const { fewest, most } = game;
  const players = fewest < most ? `${fewest} to ${most} players` : `${most} players`;
  const cover = make("span", { class: "cover", "data-game": game.name });
  watcher.observe(cover);
  const element = button("", () => setUp(ask, game), "game");
  element.append(
    cover,
    make("b", {}, game.title),
    make("small", {}, most === 1 ? "Solo" : players),
    make("span", { class: "blurb" }, game.text),
  );
  return make("li", {}, element);
}

async function listTables() {
  /** @type {{tables: Listed[]}} */
  const { tables } = await ask("tables");
  byId("your-tables").hidden = !tables.length;
  fill(byId("tables"), ...tables.map(row));
}

/** @param {Listed} table */
function row({ id, opened, title, names, state, notes }) {
  const when = new Date(opened * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [
    listing(names),
    state,
    notes && `${notes} ${notes === 1 ? "note" : "notes"}`,
    when,
  ];
  const remove = async () => {
    await ask("remove", { table: id });
    closeSheet();
    await listTables();
  };
  const askFirst = () =>
    openSheet(
      `Remove this table of ${title}?`,
      make("p", {}, "Its game and its notes go for good, and its link stops working."),
      button("Remove it", remove, "primary"),
    );
  const link = make(
    "a",
    { href: `table#${id}` },
    make("b", {}, title),
    make("small", {}, facts.filter(Boolean).join(" · ")),
  );
  return make("li", {}, link, button("Remove", askFirst, "quiet"));
}

// The line to the server. It comes back by itself, and gives each request its reply.

import { byId, make } from "./dom.js";
import { credentials } from "./memory.js";
import { endPage, notify, openSheet } from "./sheets.js";

/** @import { Ask } from "./types.js" */

/** A line that has been silent for so long after a request is taken for dead. */
const PATIENCE_MILLISECONDS = 30_000;
const LONGEST_WAIT_MILLISECONDS = 3000;
const LOST = "The connection is lost. Try again when it is back.";

/** The server's reason against a request. Unless a caller catches it, the player is told. */
export class Refusal extends Error {}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) {
    event.preventDefault();
    notify(event.reason.message);
  }
});

/**
 * @param {string} path
 * @param {object} greeting
 * @param {(message: any) => void} onMessage It gets every message, replies too, in order.
 * @returns {Ask}
 */
export function connect(path, greeting, onMessage) {
  /** @type {Map<number, (reply: any) => void>} */
  const waiting = new Map();
  const offline = byId("offline");
  let [lastId, failures, hasEnded] = [0, 0, false];
  let socket = open();

  function open() {
    const opened = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    opened.onopen = () =>
      opened.send(JSON.stringify({ do: "hello", ...credentials(), ...greeting }));
    opened.onmessage = (event) => receive(JSON.parse(event.data));
    opened.onclose = startAgain;
    return opened;
  }

  /** @param {any} message */
  function receive(message) {
    [failures, offline.hidden] = [0, true];
    if (message.type === "ended") {
      hasEnded = true;
      endPage(message.reason);
    } else if (message.type === "notice") {
      if (message.details)
        openSheet(message.text, make("pre", { class: "mistakes" }, message.details));
      else notify(message.text);
    } else {
      onMessage(message);
      waiting.get(message.id)?.(message);
    }
  }

  function startAgain() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (hasEnded) return;
    for (const settle of waiting.values()) settle({ error: LOST });
    offline.hidden = false;
    const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT_MILLISECONDS);
    setTimeout(() => {
      socket = open();
    }, wait);
  }

  return (request, fields = {}) =>
    new Promise((resolve, reject) => {
      if (socket.readyState !== WebSocket.OPEN) return reject(new Refusal(LOST));
      const id = ++lastId;
      const timer = setTimeout(startAgain, PATIENCE_MILLISECONDS);
      waiting.set(id, (reply) => {
        clearTimeout(timer);
        waiting.delete(id);
        if (reply.error) reject(new Refusal(reply.error));
        else resolve(reply);
      });
      socket.send(JSON.stringify({ ...fields, do: request, id }));
    });
}

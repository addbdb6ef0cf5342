// What is laid over a page: the one dialog, passing notices, and the last word.

import { byId, fill, make } from "./dom.js";

/** @import { Child } from "./dom.js" */

const NOTICE_MILLISECONDS = 6000;
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
let noticeTimer = 0;

byId("sheet-close").addEventListener("click", closeSheet);
sheet.addEventListener("pointerdown", (event) => event.target === sheet && closeSheet());

/** @param {string} title @param {Child[]} content */
export function openSheet(title, ...content) {
  fill(byId("sheet-title"), title);
  fill(byId("sheet-notice"));
  fill(byId("sheet-body"), ...content);
  if (!sheet.open) sheet.showModal();
  sheet.querySelector("textarea")?.focus();
}

export function closeSheet() {
  sheet.close();
}

/** An open dialog would cover a notice, so it shows the notice itself. @param {string} text */
export function notify(text) {
  clearTimeout(noticeTimer);
  if (sheet.querySelector(".mistakes")) closeSheet();
  fill(byId("notice"), !sheet.open && text);
  fill(byId("sheet-notice"), sheet.open && text);
  byId("sheet-notice").classList.toggle("quoting", text.includes("\n"));
  noticeTimer = setTimeout(() => fill(byId("notice")), NOTICE_MILLISECONDS);
}

/** @param {string} reason */
export function endPage(reason) {
  fill(document.body, make("p", { class: "ending", role: "alert" }, reason));
}

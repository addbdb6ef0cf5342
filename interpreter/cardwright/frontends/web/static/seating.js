// Who sits where, and the invitation. It fills the table until play begins, and is then a sheet.

import { initialOf } from "./board.js";
import { button, drawing, field, fill, make, select } from "./dom.js";
import { recall, remember } from "./memory.js";
import { PLAYERS } from "./players.js";
import { closeSheet, notify } from "./sheets.js";

/** @import { Ask, Chair, View } from "./types.js" */

const UNREACHABLE =
  "Only this computer can follow this link. To let others in, start the server with " +
  "--host 0.0.0.0, or with --url behind a tunnel.";

export class Seating {
  #name = make("input", { maxlength: 24, autocomplete: "nickname", value: recall("name") });
  #nameField = field("Your name", this.#name);
  #chairs = make("ol", { class: "chairs" });
  #invitation = make("div", { class: "invitation" });
  element = make(
    "div",
    { class: "seating" },
    make("div", { class: "stack" }, this.#nameField, this.#chairs),
    this.#invitation,
  );

  /** @param {Ask} ask */
  constructor(ask) {
    this.ask = ask;
    this.#name.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#chairs.querySelector("button")?.click();
    });
  }

  /** @param {View} view */
  show(view) {
    const maySit = !view.seat || !view.table || view.isPractice;
    this.#nameField.hidden = !maySit || !view.chairs.some((chair) => chair.isFree);
    fill(this.#chairs, ...view.chairs.map((chair) => this.#chair(chair, view, maySit)));
  }

  async invite() {
    if (this.#invitation.children.length) return;
    const { link, code, reach } = await this.ask("invitation");
    const address = make("input", { readonly: true, value: link, "aria-label": "Invitation" });
    const copy = async () => {
      address.select();
      // A page on a home network has no HTTPS, and so no clipboard but the old one.
      if (navigator.clipboard) await navigator.clipboard.writeText(link);
      else document.execCommand("copy");
      notify("The link is copied.");
    };
    fill(
      this.#invitation,
      make("h3", {}, "Invite others"),
      drawing(code),
      make("div", { class: "inline" }, address, button("Copy", copy)),
      make("small", {}, reach === "loopback" ? UNREACHABLE : "Anyone with it can sit or look on."),
    );
  }

  /** @param {Chair} chair @param {View} view @param {boolean} maySit */
  #chair(chair, view, maySit) {
    const { seat } = chair;
    const sit = async () => {
      await this.ask("sit", { seat, name: this.#name.value });
      remember("name", this.#name.value);
      closeSheet();
    };
    const isBot = chair.player !== "person";
    const remark = seat === view.seat ? "you" : chair.isAway ? "away" : isBot ? chair.player : "";
    return make(
      "li",
      {},
      make("span", { class: `token hue-${seat % 8}`, "aria-hidden": "true" }, initialOf(chair)),
      make("b", {}, chair.isFree ? "Free seat" : chair.name, make("small", {}, ` ${remark}`)),
      chair.isFree && maySit && button("Sit here", sit, "primary"),
      view.isHost && this.#reseating(chair),
    );
  }

  /** @param {Chair} chair */
  #reseating({ seat, player, isFree }) {
    const isTaken = player === "person" && !isFree;
    const others = PLAYERS.filter(([each]) => isTaken || each !== player);
    const list = select([["", "Give to…"], ...others]);
    list.setAttribute("aria-label", `Give seat ${seat} to`);
    list.addEventListener("change", () => this.ask("reseat", { seat, player: list.value }));
    return list;
  }
}

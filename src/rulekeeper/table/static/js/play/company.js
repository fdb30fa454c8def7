// Who is at the table, and their chat.

/** @import {SeatLine, View} from "../types.js" */
/** @import {Seat} from "./seat.js" */
import { newId } from "../api.js";
import { attempt, fill, h, select } from "../dom.js";
import { countdown } from "./prompt.js";

export class Company {
  #seats = h("ul", { class: "company" });
  #messages = h("div", { class: "messages", role: "log", "aria-label": "Chat" });
  #note = h("p", { class: "soft small" });
  #input = h("input", { maxLength: 500, placeholder: "Say something", "aria-label": "Message" });
  #to = select(
    [
      ["", "To all"],
      ["side", "My side"],
    ],
    "",
    () => {},
    { "aria-label": "Who hears it" },
  );
  #form = h("form", { class: "say" }, this.#to, this.#input, h("button", {}, "Send"));
  element = h("div", { class: "chat" }, this.#seats, this.#messages, this.#note, this.#form);
  #said = "";
  #wasTalking = false;

  /** @param {Seat} seat */
  constructor(seat) {
    // A closed pane cannot be scrolled, so it is done again when it opens.
    new ResizeObserver(() => this.#showLatest()).observe(this.#messages);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const message = { id: newId(), text: this.#input.value, private: Boolean(this.#to.value) };
      if (!message.text.trim()) return;
      // Emptied at once, so that a second Enter sends nothing and further typing is kept.
      this.#input.value = "";
      attempt(() =>
        seat.call("POST", "say", message).catch((error) => {
          this.#input.value = `${message.text} ${this.#input.value}`.trim();
          throw error;
        }),
      );
    };
  }

  /**
   * @param {View} view
   * @returns {"talk" | "message" | ""} What is new.
   */
  show(view) {
    const seated = view.seats.filter((seat) => seat.roles.length || seat.present);
    fill(
      this.#seats,
      seated.map((seat) => seatLine(seat, view.seat)),
    );
    const isTalking = view.hushed && view.talk_seconds > 0;
    const opened = isTalking && !this.#wasTalking;
    this.#wasTalking = isTalking;
    if (opened) this.#to.value = "side";
    fill(this.#note, view.hushed && HUSHED);
    if (isTalking) {
      const clock = countdown(view.talk_seconds);
      clock.addEventListener("lapse", () => clock.isConnected && fill(this.#note, HUSHED));
      fill(this.#note, "The talk is open: ", clock);
    }
    const [said, before] = [JSON.stringify(view.chat), this.#said];
    this.#said = said;
    if (said !== before) {
      fill(this.#messages, view.chat.map(message));
      this.#showLatest();
    }
    return opened ? "talk" : before && said !== before ? "message" : "";
  }

  #showLatest() {
    this.#messages.scrollTop = this.#messages.scrollHeight;
  }
}

const HUSHED =
  "Table talk: your comrades hear you only during a talk. Open one from the sheet “At any time”.";

/**
 * @param {SeatLine} seat
 * @param {string} mine
 */
function seatLine({ id, name, bot, roles, present, asked, referee }, mine) {
  const state = bot ? "bot" : present ? "here" : "away";
  const notes = [id === mine && "you", state, referee && "outranks the referee", ...roles];
  return h(
    "li",
    { class: state },
    h("b", {}, name),
    asked && h("span", { class: "tag house" }, "to decide"),
    h("small", {}, notes.filter(Boolean).join(" · ")),
  );
}

/** @param {[string, string, boolean]} message */
function message([name, text, isPrivate]) {
  if (!name) return h("p", { class: "soft" }, text);
  return h("p", {}, h("b", {}, `${name}${isPrivate ? " (to the side)" : ""}: `), text);
}

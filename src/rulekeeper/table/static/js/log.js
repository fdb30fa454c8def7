// The log: plain sentences that open to their dice and terms.

/** @import {LogLine} from "./types.js" */
import { die } from "./board/dice.js";
import { h } from "./dom.js";
import { reasonList } from "./rules.js";

const MOST_LINES = 600;

export class Log {
  element = h("div", { class: "log", role: "log", "aria-label": "What has happened" });
  #isAtEnd = true;
  #followedTo = 0;

  constructor() {
    const list = this.element;
    list.onscroll = () => {
      // A pane that shrinks moves the end away too, so only scrolling up lets go of it.
      const isNear = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
      this.#isAtEnd = isNear || (this.#isAtEnd && list.scrollTop >= this.#followedTo);
    };
    new ResizeObserver(() => this.#follow()).observe(list);
  }

  /**
   * @param {LogLine[]} lines
   * @param {boolean} anew
   */
  add(lines, anew) {
    if (anew) this.element.replaceChildren();
    this.element.append(...lines.filter((line) => line.text).map(entry));
    while (this.element.children.length > MOST_LINES) this.element.firstChild?.remove();
    this.#isAtEnd ||= anew;
    if (lines.length) this.#follow();
  }

  #follow() {
    if (!this.#isAtEnd) return;
    this.element.scrollTop = this.element.scrollHeight;
    this.#followedTo = this.element.scrollTop;
  }
}

/** @param {LogLine} line */
function entry({ kind, text, dice, reasons, why, only }) {
  if (kind === "turn") return h("h3", {}, text);
  const words = [only && h("span", { class: "tag" }, "Secret"), only && " ", text];
  if (!dice.length && !reasons.length && !why) return h("p", { "data-kind": kind }, words);
  return h(
    "details",
    { "data-kind": kind },
    h("summary", {}, words),
    dice.length > 0 && h("div", { class: "dice" }, dice.map(die)),
    reasonList(reasons),
    why && h("p", { class: "why" }, h("b", {}, "Why the bot did it: "), why),
  );
}

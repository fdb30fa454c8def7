// The log: plain sentences that open to their dice and terms.

/** @import {LogLine} from "./types.js" */
import { die } from "./board/dice.js";
import { h } from "./dom.js";
import { reasonList } from "./rules.js";

const MOST_LINES = 600;
const MOST_NEWS = 4;
const SEEN_ON_THE_BOARD = 'h3, [data-kind="move"], [data-kind="roll"]';
const BLOWS = ["attack", "spell"];
const RESULTS = ["damage", "unhurt", "down", "fall", "fate", "sacrifice"];
const OF_A_BLOW = [...RESULTS, "roll", "reroll", "guard", "cleave", "critical", "deflect", "save"];

export class Log {
  element = h("div", { class: "log", role: "log", "aria-label": "What has happened" });
  /** What has just happened, for a screen on which the log is out of view. */
  latest = "";
  #isAtEnd = true;
  #followedTo = 0;
  /** @type {LogLine[]} The lines of the blow that was told last, while more may follow. */
  #blow = [];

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
    if (anew) this.#blow = [];
    const told = lines.filter((each) => each.text).map((line) => this.#tell(line));
    const news = told.filter((each) => each.isConnected && !each.matches(SEEN_ON_THE_BOARD));
    if (told.length || anew)
      this.latest = anew ? "" : news.slice(-MOST_NEWS).map(heading).join(" ");
    while (this.element.children.length > MOST_LINES) this.element.firstChild?.remove();
    this.#isAtEnd ||= anew;
    if (lines.length) this.#follow();
  }

  /** @param {LogLine} line */
  #tell(line) {
    const last = this.element.lastElementChild;
    if (!this.#blow.length || !OF_A_BLOW.includes(line.kind) || line.only) {
      this.#blow = BLOWS.includes(line.kind) ? [line] : [];
      return this.element.appendChild(entry(line));
    }
    this.#blow.push(line);
    const whole = blow(this.#blow);
    whole.open = last instanceof HTMLDetailsElement && last.open;
    last?.replaceWith(whole);
    return whole;
  }

  #follow() {
    if (!this.#isAtEnd) return;
    this.element.scrollTop = this.element.scrollHeight;
    this.#followedTo = this.element.scrollTop;
  }
}

/**
 * A blow and what came of it in one line, which opens to each of its rolls.
 * @param {LogLine[]} lines
 */
function blow([first, ...rest]) {
  const results = rest.filter((line) => RESULTS.includes(line.kind));
  const told = (results.length ? results : rest.slice(-1)).map((line) =>
    h("span", { "data-kind": line.kind }, ` ${line.text}`),
  );
  const steps = rest.map((line) => h("div", {}, h("p", {}, line.text), working(line)));
  const summary = h("summary", {}, first.text, told);
  return h("details", { "data-kind": first.kind }, summary, working(first), steps);
}

/** @param {Element} told */
function heading(told) {
  return (told.querySelector("summary") ?? told).textContent;
}

/** @param {LogLine} line */
function working({ dice, reasons, why }) {
  return [
    dice.length > 0 && h("div", { class: "dice" }, dice.map(die)),
    reasonList(reasons),
    why && h("p", { class: "why" }, h("b", {}, "Why the bot did it: "), why),
  ];
}

/** @param {LogLine} line */
function entry(line) {
  const { kind, text, dice, reasons, why, only } = line;
  if (kind === "turn") return h("h3", {}, text);
  const words = [only && h("span", { class: "tag" }, "Secret"), only && " ", text];
  if (!dice.length && !reasons.length && !why) return h("p", { "data-kind": kind }, words);
  return h("details", { "data-kind": kind }, h("summary", {}, words), working(line));
}

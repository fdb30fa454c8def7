// The replay's review of a finished game: chances over time, luck, and the costliest decisions.

/** @import {Advice, Point} from "../types.js" */
/** @import {Board} from "../board/board.js" */
import { attempt, button, fill, h, s } from "../dom.js";

/**
 * @typedef {Advice & {entry: number, frame: number, turn: string, question: string, made: string,
 *   chance_made: number, chance_better: number}} Slip
 * @typedef {object} Found
 * @property {string} side Its title.
 * @property {number[]} chances One for each frame.
 * @property {{side: string, gain: number, better_than: number}[]} luck
 * @property {Slip[]} slips
 * @typedef {object} Replay
 * @property {() => Promise<Found>} ask
 * @property {(frame: number) => Promise<unknown>} go
 * @property {((slip: Slip) => unknown) | null} branch Only the host may.
 */

const [WIDTH, HEIGHT] = [300, 90];
/** @type {(share: number) => string} */
const points = (share) => `${Math.abs(Math.round(100 * share))} in 100`;

/** @param {Found["luck"][number]} luck */
function luckInWords({ side, gain, better_than }) {
  if (!gain) return `${side}: the dice made no difference.`;
  const share = Math.min(99, Math.round(100 * Math.max(better_than, 1 - better_than)));
  const words = `${side}: dice ${gain < 0 ? "unluckier" : "luckier"} than in ${share}% of games.`;
  if (Math.abs(gain) < 0.005) return words;
  const worth = gain < 0 ? `took ${points(gain)} from` : `added ${points(gain)} to`;
  return `${words} They ${worth} the chance to win.`;
}

/** @param {Slip} slip */
function costInWords({ chance_made, chance_better }) {
  const digits = chance_better - chance_made < 0.01 ? 1 : 0;
  const [made, better] = [chance_made, chance_better].map((each) => (100 * each).toFixed(digits));
  return `In trial games, that raised the estimated chance from ${made}% to ${better}%.`;
}

export class Review {
  element = h("div", { class: "review" });
  /** Says what the mark on the board means, where the review is too far below it. */
  caption = h("p", { class: "latest", hidden: true });
  #body = this.element.appendChild(h("div", { class: "stack tight" }));
  #now = s("line", { y1: 0, y2: HEIGHT, stroke: "#f3ead7" });
  #chance = h("p", { class: "soft" });
  /** @type {Found | undefined} */
  #found;
  #asked = "";
  #isWanted = false;
  #frame = 0;
  /** The entry of the decision last asked for, since a frame can have several. */
  #picked = 0;
  #board;
  #replay;

  /**
   * @param {Board} board
   * @param {Replay} replay
   */
  constructor(board, replay) {
    this.#board = board;
    this.#replay = replay;
  }

  /**
   * @param {number} frame
   * @param {string} about The side and the view. A review is of one of each.
   */
  follow(frame, about) {
    this.#frame = frame;
    if (about !== this.#asked) {
      [this.#asked, this.#found] = [about, undefined];
      const words = "Once the game is over: the chances, the luck and the costliest decisions.";
      const begin = button("Review this game", () => this.load(), { class: "primary" });
      fill(this.#body, h("p", { class: "soft" }, words), begin);
      if (this.#isWanted) attempt(() => this.load());
    }
    const found = this.#found;
    const here = found?.slips.filter((each) => each.frame === frame) ?? [];
    const slip = here.find((each) => each.entry === this.#picked) ?? here.at(0);
    fill(this.#board.marks, slip && this.#board.marksFor(slip));
    // The frame's own ring may be on whoever acted before.
    if (slip) fill(this.#board.selection);
    this.caption.hidden = !slip;
    fill(this.caption, slip && `Played: ${slip.made}. Better: ${slip.choice.label}.`);
    if (!found) return;
    const x = String((WIDTH * frame) / Math.max(1, found.chances.length - 1));
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, x);
    const chance = Math.round(100 * (found.chances[frame] ?? 0));
    this.#chance.textContent = `${found.side}: an estimated ${chance}% to win at this step.`;
  }

  async load() {
    const [asked, before] = [this.#asked, [...this.#body.childNodes]];
    fill(this.#body, h("p", { class: "soft", role: "status" }, "Trying other moves…"));
    this.#isWanted = true;
    try {
      const found = await this.#replay.ask();
      if (asked === this.#asked) this.#show(found);
    } finally {
      if (asked === this.#asked && !this.#found) {
        this.#isWanted = false;
        fill(this.#body, before);
      }
    }
  }

  /** @param {Found} found */
  #show(found) {
    this.#found = found;
    const none = "Trial games found no decision that the Hard bot would clearly have bettered.";
    fill(
      this.#body,
      h("h3", {}, "The chance to win"),
      this.#chart(found),
      this.#chance,
      h("h3", {}, "Luck"),
      found.luck.map((luck) => h("p", {}, luckInWords(luck))),
      h("h3", {}, "The costliest decisions"),
      found.slips.length ? found.slips.map((slip) => this.#told(slip)) : h("p", {}, none),
    );
    this.follow(this.#frame, this.#asked);
  }

  /** @param {Found} found */
  #chart({ chances, slips }) {
    const last = Math.max(1, chances.length - 1);
    /** @type {(frame: number) => Point} */
    const at = (frame) => [(WIDTH * frame) / last, HEIGHT * (1 - chances[frame])];
    const line = chances.map((_, frame) => at(frame)).join(" ");
    const chart = s(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The chance to win" },
      s("rect", { width: WIDTH, height: HEIGHT, fill: "#0b0a09" }),
      s("line", { x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2, stroke: "#6b5e4c" }),
      s("text", { x: 4, y: HEIGHT / 2 - 3, fill: "#b9ab92", "font-size": 12 }, "50%"),
      s("polyline", { points: line, fill: "none", stroke: "#e3bd68", "stroke-width": 2 }),
      ...slips.map(({ frame }) =>
        s("circle", { cx: at(frame)[0], cy: at(frame)[1], r: 4, fill: "#ff8a78" }),
      ),
      this.#now,
    );
    /** @param {MouseEvent} event */
    const jump = ({ clientX }) => {
      const { left, width } = chart.getBoundingClientRect();
      return this.#replay.go(Math.round((last * (clientX - left)) / width));
    };
    return h("div", { onclick: jump }, chart);
  }

  /** @param {Slip} slip */
  #told(slip) {
    const { entry, frame, turn, question, made, choice } = slip;
    const { go, branch } = this.#replay;
    const look = async () => {
      this.#picked = entry;
      await go(frame);
      this.#board.stage.scrollIntoView({ block: "nearest" });
    };
    return h(
      "article",
      { class: "stack tight" },
      h("p", { class: "soft" }, `${turn} ${question}`),
      h("b", {}, `Played: ${made}`),
      h("p", {}, `Better: ${choice.label}. ${choice.detail}`),
      h("p", { class: "soft" }, costInWords(slip)),
      h(
        "div",
        { class: "row" },
        button("Show", look),
        branch && button("Play on from there", () => branch(slip)),
      ),
    );
  }
}

// "How sure?": the fields that ask it, and the interval that closes on the answer.

/** @typedef {{estimate: number, low: number, high: number, is_rate: boolean}} Interval */
import { h } from "../dom.js";
import { labelled, picker } from "../forms.js";

const precision = picker(
  [
    ["10", "Roughly: ±10 wins in 100"],
    ["5", "Fairly: ±5 wins in 100"],
    ["3", "Closely: ±3 wins in 100"],
    ["1", "Very: ±1 win in 100 (slow)"],
    ["", "Play a set number of games"],
  ],
  "precision",
);
const games = h("input", {
  type: "number",
  name: "games",
  value: 200,
  min: 1,
  max: 100000,
  required: true,
});
const gamesField = labelled("Games of each version", games);
const opinions = picker(
  [
    ["", "None"],
    ["bold careful", "Bold and careful bots (slower)"],
    ["bold careful planner", "Those and the planner (very slow)"],
  ],
  "opinions",
);
const follow = () => {
  gamesField.hidden = Boolean(precision.value);
};
precision.value = "5";
precision.onchange = follow;
follow();

/** They outlive a change of scenario. */
export const sureness = {
  fields: [labelled("How sure?", precision), gamesField, labelled("Second opinion", opinions)],
  read: () => ({
    ...(precision.value ? { precision: Number(precision.value) } : { games: games.valueAsNumber }),
    opinions: opinions.value.split(" ").filter(Boolean),
  }),
};

/**
 * The interval so far, on a scale of 100 points around an even game or no effect.
 * @param {Interval} interval
 * @param {string} words
 * @param {number} aim
 */
export function closing({ estimate, low, high, is_rate }, words, aim) {
  /** @type {(share: number) => number} */
  const across = (share) => 100 * Math.max(0, Math.min(1, share + (is_rate ? 0 : 0.5)));
  /** @type {(kind: string, from: number, to: number) => HTMLElement} */
  const bar = (kind, from, to) => {
    const element = h("span", { class: kind });
    Object.assign(element.style, { left: `${across(from)}%`, right: `${100 - across(to)}%` });
    return element;
  };
  const marks = [bar("interval", low, high), bar("aim", estimate - aim, estimate + aim)];
  const about =
    "The bar is wide enough to trust whenever you stop. The outline is the answer's width at the end.";
  return h(
    "div",
    { class: "stack tight" },
    h("p", {}, words),
    h("div", { class: "closing", "aria-hidden": "true" }, h("span", { class: "middle" }), marks),
    h("small", { class: "soft" }, about),
  );
}

// Odds, sums, choices and previews as HTML.

/** @import {Chart, Choice, Preview, Sum} from "./types.js" */
import { button, h, picture } from "./dom.js";
import { reasonList } from "./rules.js";

/**
 * Never rounds a chance to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance < 1e-9 || chance > 1 - 1e-9) return `${Math.round(chance * 100)}%`;
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** @param {Chart} chart */
export function chart({ title, bars }) {
  const rows = bars.flatMap(({ label, chance, tone }) => {
    const bar = h("i", { class: tone });
    bar.style.width = `${chance * 100}%`;
    const figure = h("b", { title: String(chance) }, percent(chance));
    return [h("span", {}, label), h("span", { class: "track" }, bar), figure];
  });
  const caption = h("figcaption", {}, title);
  return h("figure", { class: "chart" }, caption, h("div", { class: "bars" }, rows));
}

/** @param {Sum} sum */
function sum({ title, terms }) {
  return h("div", { class: "sum" }, h("h4", {}, title), reasonList(terms));
}

/**
 * @param {Choice} choice
 * @param {(choice: Choice) => unknown} choose
 * @param {number} [digit] The key that takes it.
 */
export function choiceButton(choice, choose, digit = 0) {
  const { label, detail, tone, key, fields } = choice;
  return button(
    [
      h("span", {}, fields.length ? `${label}…` : label),
      key && h("kbd", { "aria-hidden": true }, key.toUpperCase()),
      digit > 0 && h("kbd", { class: "digit", "aria-hidden": true }, String(digit)),
      detail && h("small", {}, detail),
    ],
    () => choose(choice),
    { class: `choice ${tone}` },
  );
}

/** @param {Choice} choice */
const isRich = (choice) => choice.charts.length + choice.sums.length > 0;

/**
 * Those that the keys 1 to 9 take, in the order that they are shown.
 * @param {Choice[]} choices
 */
export function numbered(choices) {
  const shown = [...choices.filter(isRich), ...choices.filter((choice) => !isRich(choice))];
  return shown.filter((choice) => !choice.key).slice(0, 9);
}

/**
 * Plain choices make a row of buttons; those with odds stand side by side.
 * @param {Choice[]} choices
 * @param {(choice: Choice) => unknown} choose
 */
export function choiceList(choices, choose) {
  const digits = numbered(choices);
  const pressed = (/** @type {Choice} */ choice) =>
    choiceButton(choice, choose, digits.indexOf(choice) + 1);
  const plain = choices.filter((choice) => !isRich(choice)).map(pressed);
  const rich = choices.filter(isRich).map((choice) => {
    const parts = [...choice.charts.map(chart), ...choice.sums.map(sum)];
    return h("div", { class: "option" }, pressed(choice), parts);
  });
  return [
    rich.length > 0 && h("div", { class: "options" }, rich),
    plain.length > 0 && h("div", { class: "choices" }, plain),
  ];
}

/**
 * @param {Preview} preview
 * @param {(choice: Choice) => unknown} choose
 */
export function previewParts(preview, choose) {
  const choices = choiceList(preview.choices, choose);
  return [
    preview.objections.length > 0 &&
      h("div", { class: "refusal" }, reasonList(preview.objections, "✕")),
    ...preview.warnings.map((text) => h("p", { class: "warning" }, text)),
    ...choices,
    ...preview.charts.map(chart),
    picture(preview.picture, "figure"),
    ...preview.sums.map(sum),
    ...preview.lines.map((text) => h("p", {}, text)),
  ];
}

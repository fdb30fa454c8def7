// A chapter's ways on, made with menus. What the menus cannot say stays as text.

import { h, onceButton, select } from "../dom.js";
import { labelled } from "../forms.js";

/** @typedef {{if?: string, to?: string, end?: string, say?: string, set?: Record<string, string>}} Way */

/**
 * What the controls of a campaign's editor need.
 * @typedef {object} Context
 * @property {[string, string][]} chapters Each one's id and title.
 * @property {string[]} variables
 * @property {(edit: () => unknown) => void} change An edit after which all is drawn again.
 * @property {(edit: () => unknown) => void} type An edit that leaves the controls as they are.
 */

/** @type {[string, string][]} */
const RESULTS = [
  ["", "However it ends"],
  ["won", "If it is won"],
  ["lost", "If it is lost"],
  ["drawn", "If it is drawn"],
  ["not won", "If it is not won"],
];
/** @type {[string, string][]} */
const FACTS = [
  ["survivors", "the survivors"],
  ["tries", "tries at this chapter"],
  ["games", "games so far"],
  ["might", "the survivors' might"],
];
/** @type {[string, string][]} */
const TESTS = [
  [">=", "at least"],
  [">", "more than"],
  ["==", "exactly"],
  ["!=", "not"],
  ["<", "less than"],
  ["<=", "at most"],
];
/** @type {[string, string][]} */
const CHANGES = [
  ["+", "goes up by"],
  ["-", "goes down by"],
  ["=", "becomes"],
];
const CLAUSE = /^(survivors|tries|games|might|count\('[^']+'\)) (>=|>|==|!=|<|<=) (-?\d+)$/;

/** Ways whose condition the GM has chosen to write. */
const written = new WeakSet();

/**
 * @param {"input" | "textarea"} tag
 * @param {string | undefined} value
 * @param {(value: string) => unknown} take
 * @param {Record<string, unknown>} [properties]
 */
export function textBox(tag, value, take, properties = {}) {
  const box = h(tag, { ...properties, value: value ?? "" });
  box.oninput = () => take(box.value);
  return box;
}

/**
 * It takes only whole numbers, and shows the last of them when it is left.
 * @param {number} value
 * @param {(value: number) => unknown} take
 * @param {Record<string, unknown>} properties
 */
export function numberBox(value, take, properties) {
  const box = h("input", { type: "number", required: true, ...properties, value });
  let kept = value;
  box.oninput = () => {
    if (!box.validity.valid) return;
    kept = box.valueAsNumber;
    take(kept);
  };
  box.onblur = () => {
    box.valueAsNumber = kept;
  };
  return box;
}

/**
 * @param {unknown[]} list
 * @param {number} index
 * @param {string} what
 * @param {Context} context
 */
export function placeButtons(list, index, what, { change }) {
  const move = (/** @type {number} */ by) => () =>
    change(() => list.splice(index + by, 0, ...list.splice(index, 1)));
  const isLast = index === list.length - 1;
  return h(
    "div",
    { class: "row" },
    onceButton("↑", move(-1), { "aria-label": `Move ${what} up`, disabled: !index }),
    onceButton("↓", move(1), { "aria-label": `Move ${what} down`, disabled: isLast }),
    onceButton("Remove", () => change(() => list.splice(index, 1)), {
      "aria-label": `Remove ${what}`,
    }),
  );
}

/**
 * @param {[string, string][]} options
 * @param {string} value One that is no longer offered is still shown.
 * @param {string} label
 * @param {(value: string) => unknown} take
 */
export function menu(options, value, label, take) {
  /** @type {[string, string][]} */
  const gone = options.some(([id]) => id === value) ? [] : [[value, `${value} (missing)`]];
  return select([...options, ...gone], value, take, { "aria-label": label });
}

/** @param {string} text */
function parsed(text) {
  const parts = text.trim() ? text.trim().split(" and ") : [];
  const result = RESULTS.some(([id]) => id === parts[0]) ? String(parts.shift()) : "";
  const found = parts.map((part) => CLAUSE.exec(part)?.slice(1) ?? []);
  return found.every((clause) => clause.length) ? { result, clauses: found } : null;
}

/**
 * @param {Way} way
 * @param {Context} context
 */
function condition(way, { variables, change, type }) {
  const parts = parsed(String(way.if ?? ""));
  if (!parts || written.has(way)) {
    const take = (/** @type {string} */ text) => type(() => Object.assign(way, { if: text }));
    return [labelled("If, in the language of own rules", textBox("input", way.if, take))];
  }
  const { clauses } = parts;
  /** @type {(edit: () => unknown) => () => void} */
  const then = (edit) => () => {
    edit();
    way.if = [parts.result, ...clauses.map((each) => each.join(" "))].filter(Boolean).join(" and ");
  };
  /** @type {[string, string][]} */
  const counts = variables.map((name) => [`count('${name}')`, name]);
  const subjects = [...counts, ...FACTS];
  const rows = clauses.map((clause, index) => {
    const put = (/** @type {number} */ at) => (/** @type {unknown} */ value) =>
      type(then(() => clause.splice(at, 1, String(value))));
    const remove = () => change(then(() => clauses.splice(index, 1)));
    return h(
      "div",
      { class: "row" },
      "and",
      menu(subjects, clause[0], "What is counted", put(0)),
      menu(TESTS, clause[1], "Comparison", put(1)),
      numberBox(Number(clause[2]), put(2), { "aria-label": "Number" }),
      onceButton("×", remove, { class: "quiet", "aria-label": "Remove this condition" }),
    );
  });
  const add = () => change(then(() => clauses.push([subjects[0][0], ">=", "1"])));
  const pick = (/** @type {string} */ result) => type(then(() => Object.assign(parts, { result })));
  return [
    h("div", { class: "row" }, menu(RESULTS, parts.result, "How the game ends", pick)),
    ...rows,
    h(
      "div",
      { class: "row" },
      onceButton("Add a condition", add, { class: "quiet" }),
      onceButton("Write it as text", () => change(() => written.add(way)), { class: "quiet" }),
    ),
  ];
}

/**
 * @param {Record<string, string>} values
 * @param {string} name
 * @param {Context} context
 */
function changeRow(values, name, { variables, change, type }) {
  const [text, count] = [String(values[name]), `count('${name}') `];
  const found = /^([+-]) (\d+)$/.exec(text.startsWith(count) ? text.slice(count.length) : "");
  const parts = found ? found.slice(1) : /^-?\d+$/.test(text) ? ["=", text] : null;
  const put = (/** @type {string} */ amount) => Object.assign(values, { [name]: amount });
  const part = (/** @type {number} */ at) => (/** @type {unknown} */ value) =>
    type(() => {
      parts?.splice(at, 1, String(value));
      put(parts?.[0] === "=" ? parts[1] : `${count}${parts?.join(" ")}`);
    });
  const rename = (/** @type {string} */ other) =>
    change(() => {
      values[other] = String(values[name]).replace(count, `count('${other}') `);
      delete values[name];
    });
  /** @type {[string, string][]} */
  const free = [name, ...variables.filter((each) => !(each in values))].map((id) => [id, id]);
  return h(
    "div",
    { class: "row" },
    menu(free, name, "Variable", rename),
    parts
      ? [
          menu(CHANGES, parts[0], "Change", part(0)),
          numberBox(Number(parts[1]), part(1), { "aria-label": "Amount" }),
        ]
      : [
          "becomes",
          textBox("input", text, (to) => type(() => put(to)), { "aria-label": "Amount" }),
        ],
    onceButton("×", () => change(() => delete values[name]), {
      class: "quiet",
      "aria-label": `Leave ${name} as it is`,
    }),
  );
}

/**
 * @param {Way[]} ways
 * @param {number} index
 * @param {Context} context
 */
export function wayPanel(ways, index, context) {
  const way = ways[index];
  const { chapters, variables, change, type } = context;
  const values = way.set ?? {};
  const unset = variables.find((name) => !(name in values));
  const addChange = () =>
    change(() => Object.assign(way, { set: { ...values, [`${unset}`]: `count('${unset}') + 1` } }));
  /** @type {[string, string][]} */
  const places = chapters.map(([id, title]) => [id, `Go to ${title}`]);
  places.push([" won", "The campaign is won"], [" lost", "The campaign is lost"]);
  places.push([" drawn", "The campaign is drawn"], ["", "Leave it to the ways below"]);
  const lead = (/** @type {string} */ place) =>
    type(() => {
      way.end = place.startsWith(" ") ? place.trim() : undefined;
      way.to = way.end || !place ? undefined : place;
    });
  const say = (/** @type {string} */ text) => type(() => Object.assign(way, { say: text }));
  return h(
    "section",
    { class: "way stack tight" },
    h(
      "div",
      { class: "row spread" },
      h("h4", {}, `Way ${index + 1}`),
      placeButtons(ways, index, `way ${index + 1}`, context),
    ),
    condition(way, context),
    labelled("The players are told", textBox("textarea", way.say, say, { rows: 2 })),
    Object.keys(values).map((name) => changeRow(values, name, context)),
    unset && h("div", {}, onceButton("Change a variable", addChange, { class: "quiet" })),
    labelled("Then", menu(places, way.to ?? (way.end ? ` ${way.end}` : ""), "Then", lead)),
  );
}

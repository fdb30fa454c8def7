// The form that sets up a study.

/** @import {Card, Catalog} from "../types.js" */
/** @import {Welcome} from "../shell.js" */
import { host } from "../api.js";
import { button, capitalized, fill, h, select } from "../dom.js";
import { openRulebook } from "../rules.js";
import { Switches } from "../start/switches.js";

/** @type {[string, string][]} */
const QUESTIONS = [
  ["rule", "What does this rule do?"],
  ["rank", "Which rules matter most?"],
  ["vary", "What if a number were different?"],
  ["scenarios", "How do two scenarios differ?"],
  ["simulate", "Is this scenario balanced?"],
];
/** It outlives a change of scenario. */
const games = h("input", { type: "number", name: "games", value: 200, min: 1, max: 100000 });

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);
/** @type {(options: [string, string][], name: string) => HTMLSelectElement} */
const picker = (options, name) => select(options, options[0]?.[0] ?? "", () => {}, { name });

/**
 * @param {Welcome} welcome
 * @param {(id: string) => unknown} begun
 */
export async function questionForm(welcome, begun) {
  /** @type {Catalog[]} */
  const catalogs = await Promise.all(welcome.games.map((game) => host("GET", `/catalog/${game}`)));
  const all = catalogs.flatMap((catalog) =>
    catalog.cards.filter((card) => !card.error).map((card) => ({ catalog, card })),
  );
  const wanted = new URLSearchParams(location.search).get("scenario");
  const first = all.find(({ card }) => card.id === wanted) ?? all.find(({ card }) => !card.lesson);
  const rest = h("div", { class: "stack" });
  const question = picker(QUESTIONS, "question");
  const show = async (/** @type {string} */ id) => {
    const { catalog, card } = all.find((each) => each.card.id === id) ?? all[0];
    fill(rest, await details(catalog, card, welcome.bots, question, begun));
  };
  const scenario = select(
    all.map(({ card }) => [card.id, `${capitalized(card.game)}: ${card.title}`]),
    first?.card.id ?? "",
    show,
    { name: "scenario" },
  );
  await show(scenario.value);
  const top = [field("Scenario", scenario), field("Question", question)];
  return h("section", { class: "panel stack question" }, h("div", { class: "fields" }, top), rest);
}

/**
 * The fields that depend on the scenario.
 * @param {Catalog} catalog
 * @param {Card} card
 * @param {string[]} botNames
 * @param {HTMLSelectElement} question
 * @param {(id: string) => unknown} begun
 */
async function details(catalog, card, botNames, question, begun) {
  const { rules } = await openRulebook(card.game);
  const switches = new Switches(card.game, rules, card.switches, card.settings);
  /** @type {[string, string][]} */
  const named = switches.rules.map((each) => [each.id, each.title]);
  const rule = picker(named, "rule");
  const alongside = picker([["", "No rule: just the number"], ...named], "alongside");
  const other = picker(
    catalog.cards.map((each) => [each.id, each.title]),
    "other",
  );
  const number = numberPicker(switches);
  const seed = h("input", { type: "number", value: 0, min: 0 });
  const sides = Object.entries(catalog.sides);
  const side = picker(sides, "side");
  const bots = sides.map(([id]) =>
    picker(
      botNames.map((bot) => [bot, capitalized(bot)]),
      id,
    ),
  );

  /** @type {Record<string, HTMLElement[]>} */
  const asked = {
    rule: [field("Rule", rule)],
    vary: [...number.fields, field("Measure the effect of", alongside)],
    scenarios: [field("Against", other)],
  };
  const particular = h("div", { class: "fields" });
  const follow = () =>
    fill(particular, asked[question.value], field("Games of each version", games));
  question.onchange = follow;
  follow();

  async function begin() {
    const { id } = await host("POST", "/studies", {
      ...switches.read(),
      ...number.read(),
      question: question.value,
      scenario: card.id,
      other: other.value,
      rule: (question.value === "vary" ? alongside : rule).value,
      games: games.valueAsNumber,
      seed: seed.valueAsNumber,
      side: side.value,
      bots: Object.fromEntries(bots.map((bot) => [bot.name, bot.value])),
    });
    await begun(id);
  }

  const players = sides.map(([, title], index) => field(`Bot for ${title}`, bots[index]));
  const more = [...players, field("Report the wins of", side), field("Seed", seed)];
  return [
    particular,
    h(
      "details",
      {},
      h("summary", {}, "Switches, their numbers, and the bots"),
      h("div", { class: "stack" }, h("div", { class: "fields" }, more), switches.element),
    ),
    button("Run the study", begin, { class: "primary large" }),
  ];
}

/**
 * The usual value, and some that are far enough from it to make a difference.
 * @param {{default: number, low: number, high: number, step: number}} setting
 */
function valuesToTry({ default: usual, low, high, step }) {
  const stride = step * Math.max(1, Math.round(Math.abs(usual) / 4 / step));
  const near = [-1, 1, -2, 2, -3, 3].map((by) => Number((usual + by * stride).toFixed(4)));
  const others = near.filter((value) => value >= low && value <= high).slice(0, 3);
  return [usual, ...others].sort((a, b) => a - b);
}

/**
 * Which number to vary, and over what values.
 * @param {Switches} switches
 */
function numberPicker(switches) {
  const settings = switches.rules.flatMap((rule) =>
    (rule.settings ?? []).map((setting) => ({
      ...setting,
      label: `${rule.title}: ${setting.title}`,
    })),
  );
  /** @type {[string, string][]} */
  const listed = settings.map(({ id, label }) => [id, label]);
  const which = picker([...listed, ["", "A value of the scenario…"]], "setting");
  const key = h("input", { name: "key", placeholder: "figures.ana.speed" });
  const values = h("input", { name: "values", placeholder: "1, 2, 4 or 1..5" });
  const keyField = field("Its key in the scenario's file", key);
  const follow = () => {
    const found = settings.find(({ id }) => id === which.value);
    keyField.hidden = Boolean(found);
    if (!found) return;
    values.value = valuesToTry(found).join(", ");
  };
  which.onchange = follow;
  follow();
  return {
    fields: [field("Number", which), keyField, field("Values to try", values)],
    read: () => ({ key: which.value || key.value, values: values.value }),
  };
}

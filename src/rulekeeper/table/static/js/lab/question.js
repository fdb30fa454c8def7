// The form that sets up a study.

/** @import {Card, Catalog, Rule, Setting} from "../types.js" */
/** @import {Welcome} from "../shell.js" */
import { host } from "../api.js";
import { botOptions } from "../bots.js";
import { attempt, button, errorNotice, fill, h, select } from "../dom.js";
import { labelled, picker } from "../forms.js";
import { Switches } from "../start/switches.js";
import { capitalized } from "../words.js";
import { numberPicker } from "./numbers.js";
import { packPicker } from "./packs.js";
import { sureness } from "./sureness.js";

/**
 * What a scenario lets a study switch and measure.
 * @typedef {object} Choices
 * @property {Rule[]} switches
 * @property {string[]} on
 * @property {Record<string, number>} settings
 * @property {{id: string, title: string, kind: string, carried: boolean}[]} others
 * @property {Setting[]} numbers
 * @property {[string, string, number][]} cards The name, id and cost of each that can be priced.
 * @typedef {{scenario: string, pack_files: Record<string, string>}} Subject
 */

/** @type {[string, string][]} */
const QUESTIONS = [
  ["rule", "What does this rule do?"],
  ["rank", "Which rules matter most?"],
  ["vary", "What if a number were different?"],
  ["scenarios", "How do two scenarios differ?"],
  ["simulate", "Is this scenario balanced?"],
  ["balance", "What value of a number evens it?"],
  ["pairs", "Which rules work on each other?"],
  ["price", "What is this card worth?"],
];
/** @type {Record<string, string>} */
const KINDS = {
  ability: "ability",
  status: "status",
  scenario: "scenario rule",
  bundled: "ability",
};
const REMEMBERED = ["scenario", "question", "rule"];
const FIRST_SCENARIO = "the-broken-span";
const CARDS_FROM = "the-crossroads";
const MOST_PAIRED = 8;
const ASKED = new URLSearchParams(location.search);

/**
 * @param {Welcome} welcome
 * @param {(id: string) => unknown} begun
 */
export async function questionForm(welcome, begun) {
  /** @type {Catalog[]} */
  const catalogs = await Promise.all(welcome.games.map((game) => host("GET", `/catalog/${game}`)));
  for (const { cards, campaigns } of catalogs) {
    cards.push(...campaigns.map((card) => ({ ...card, title: `${card.title} (campaign)` })));
  }
  const all = catalogs.flatMap((catalog) =>
    catalog.cards.filter((card) => !card.error).map((card) => ({ catalog, card })),
  );
  const wanted = all.find(({ card }) => card.id === ASKED.get("scenario"));
  const rest = h("div", { class: "stack" });
  const question = picker(QUESTIONS, "question");
  if (QUESTIONS.some(([id]) => id === ASKED.get("question"))) {
    question.value = ASKED.get("question") ?? "";
  }
  let latest = 0;
  const show = async () => {
    const turn = ++latest;
    const { catalog, card } = all.find((each) => each.card.id === scenario.value) ?? all[0];
    const subject = { scenario: card.id, pack_files: packs.read() };
    // Until it is replaced, the form is about another scenario.
    rest.inert = true;
    const parts = await details(catalog, card, subject, welcome.bots, question, begun).catch(
      (error) => errorNotice(error),
    );
    if (turn === latest) fill(rest, parts).inert = false;
  };
  const packs = packPicker(show);
  const scenario = select(
    all.map(({ card }) => [card.id, `${capitalized(card.game)}: ${card.title}`]),
    wanted?.card.id ?? FIRST_SCENARIO,
    show,
    { name: "scenario" },
  );
  // Only skirmish cards have a price.
  question.addEventListener("change", () => {
    const game = all.find(({ card }) => card.id === scenario.value)?.card.game;
    if (question.value !== "price" || game === "skirmish") return;
    scenario.value = CARDS_FROM;
    scenario.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await show();
  const top = [labelled("Scenario", scenario), labelled("Question", question)];
  return h(
    "section",
    { class: "panel stack question", onchange: remember },
    h("div", { class: "fields" }, top),
    packs.element,
    rest,
  );
}

/**
 * In the address, so that a reload asks the same.
 * @param {Event} event
 */
function remember({ target }) {
  if (!(target instanceof HTMLSelectElement && REMEMBERED.includes(target.name))) return;
  ASKED.set(target.name, target.value);
  history.replaceState(null, "", `?${ASKED}`);
}

/**
 * @param {string} game
 * @param {Subject} subject
 */
async function choicesIn(game, subject) {
  /** @type {Choices} */
  const { switches, on, settings, ...rest } = await host("POST", "/studies/choices", subject);
  return { switches: new Switches(game, switches, on, settings, subject.scenario), ...rest };
}

/**
 * The second scenario of a comparison, which has switches of its own.
 * @param {Catalog} catalog
 * @param {Subject} first
 */
function otherPicker(catalog, first) {
  const cards = catalog.cards.filter((card) => !card.error);
  const place = h("div", {});
  const summary = h("summary", {}, "Switches of the second scenario");
  const load = async () => {
    const scenario = choice.value;
    const { switches } = await choicesIn(catalog.id, { ...first, scenario });
    if (scenario === choice.value) fill(place, switches.element);
    return switches;
  };
  /** @type {Promise<Switches> | null} */
  let loading = null;
  const reload = () => {
    loading = load();
    return loading;
  };
  const choice = select(
    cards.map((card) => [card.id, card.title]),
    (cards.find((card) => card.id !== first.scenario) ?? cards[0]).id,
    reload,
    { name: "other" },
  );
  const switches = h("details", { class: "second" }, summary, place);
  switches.ontoggle = () => attempt(() => loading ?? reload());
  const read = async () => ({ other: choice.value, other_switches: (await loading)?.read() });
  return { field: labelled("Against", choice), switches, read };
}

/** @param {[string, string][]} switches */
function pairPicker(switches) {
  const boxes = switches.map(([value]) => h("input", { type: "checkbox", name: "pairs", value }));
  const labels = switches.map(([, title], index) => h("label", {}, boxes[index], ` ${title}`));
  const about = `Tick from 2 to ${MOST_PAIRED} rules. Each two of them are tried together.`;
  const read = () => {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    if (ticked.length < 2 || ticked.length > MOST_PAIRED) throw new Error(about);
    return ticked;
  };
  return { element: h("fieldset", { class: "paired" }, h("legend", {}, about), labels), read };
}

/**
 * The fields that depend on the scenario.
 * @param {Catalog} catalog
 * @param {Card} card
 * @param {Subject} subject
 * @param {string[]} botNames
 * @param {HTMLSelectElement} question
 * @param {(id: string) => unknown} begun
 */
async function details(catalog, card, subject, botNames, question, begun) {
  const { switches, others, numbers, cards } = await choicesIn(card.game, subject);
  /** @type {(isOwn: boolean) => [string, string][]} */
  const switchesThatAreOwn = (isOwn) =>
    switches.rules.filter((r) => (r.kind === "own") === isOwn).map((r) => [r.id, r.title]);
  /** @type {(isOwn: boolean) => [string, string][]} */
  const othersThatAreOwn = (isOwn) =>
    others
      .filter(({ kind }) => (kind !== "bundled") === isOwn)
      .map(({ id, title, kind }) => [id, `${title} (${KINDS[kind]})`]);
  const named = [true, false].flatMap((isOwn) => [
    ...switchesThatAreOwn(isOwn),
    ...othersThatAreOwn(isOwn),
  ]);
  const pairs = pairPicker([true, false].flatMap(switchesThatAreOwn));
  const priced = picker(
    cards.map(([name, id, cost]) => [id, `${name} (${cost} points)`]),
    "card",
  );
  const noCards = h("p", { class: "notice" }, "Only skirmish cards have a price. Pick a skirmish.");
  const rule = picker(named, "rule");
  if (named.some(([id]) => id === ASKED.get("rule"))) rule.value = ASKED.get("rule") ?? "";
  const alongside = picker([["", "No rule: just the number"], ...named], "alongside");
  const other = otherPicker(catalog, subject);
  const number = numberPicker(switches, numbers);
  const seed = h("input", { type: "number", value: 0, min: 0 });
  const sides = Object.entries(catalog.sides);
  const side = picker(sides, "side");
  const bots = sides.map(([name]) =>
    select([...botOptions(botNames), ["random", "Random moves"]], "tactician", () => {}, { name }),
  );

  const carriers = picker([["", "Those who have it"], ...sides], "carriers");
  const carriersField = labelled("Who has it", carriers);
  const measured = () => ({ rule: rule.value, vary: alongside.value })[question.value] ?? "";
  const offerCarriers = () => {
    const own = others.find(
      (each) => each.id === measured() && ["ability", "status"].includes(each.kind),
    );
    carriersField.hidden = !own;
    carriers.options[0].disabled = Boolean(own && !own.carried);
    carriers.selectedIndex = carriers.options[0].disabled ? 1 : 0;
  };
  rule.onchange = offerCarriers;
  alongside.onchange = offerCarriers;

  /** @type {Record<string, HTMLElement[]>} */
  const asked = {
    rule: [labelled("Rule", rule), carriersField],
    vary: [
      ...number.which,
      number.values,
      labelled("Measure the effect of", alongside),
      carriersField,
    ],
    balance: [...number.which, ...number.range],
    price: [cards.length ? labelled("Card", priced) : noCards],
    scenarios: [other.field],
  };
  const particular = h("div", { class: "fields" });
  const follow = () => {
    fill(particular, asked[question.value], sureness.fields);
    pairs.element.hidden = question.value !== "pairs";
    other.switches.hidden = question.value !== "scenarios";
    offerCarriers();
  };
  question.onchange = follow;
  follow();

  async function begin() {
    const shown = [...particular.querySelectorAll("input")].filter((input) => input.offsetParent);
    if (!shown.every((input) => input.reportValidity())) return;
    const isPairs = question.value === "pairs";
    const { id } = await host("POST", "/studies", {
      ...subject,
      ...switches.read(),
      ...number.read(question.value === "balance"),
      ...sureness.read(),
      ...(question.value === "scenarios" && (await other.read())),
      question: isPairs ? "rank" : question.value,
      pairs: isPairs ? pairs.read() : [],
      card: priced.value,
      rule: measured(),
      carriers: carriers.value ? [carriers.value] : [],
      seed: seed.valueAsNumber || 0,
      side: side.value,
      bots: Object.fromEntries(bots.map((bot) => [bot.name, bot.value])),
    });
    await begun(id);
  }

  const players = sides.map(([, title], index) => labelled(`Bot for ${title}`, bots[index]));
  const more = [...players, labelled("Report the wins of", side), labelled("Seed", seed)];
  return [
    pairs.element,
    particular,
    h(
      "details",
      {},
      h("summary", {}, "Switches, their numbers, and the bots"),
      h("div", { class: "stack" }, h("div", { class: "fields" }, more), switches.element),
    ),
    other.switches,
    button("Run the study", begin, { class: "primary large" }),
  ];
}

// The parts of a campaign's editor: its heading, its variables and its chapters.

/** @import {Card} from "../types.js" */
/** @import {Context, Way} from "./ways.js" */
import { button, h, onceButton, picture, toast } from "../dom.js";
import { labelled } from "../forms.js";
import { freeId, idFrom } from "../words.js";
import { menu, numberBox, placeButtons, textBox, wayPanel } from "./ways.js";

/**
 * @typedef {object} Chapter
 * @property {string} id
 * @property {string} [title]
 * @property {string} [before]
 * @property {string | Record<string, any>} scenario
 * @property {number} [tries]
 * @property {Way[]} [next]
 */

/**
 * @typedef {object} Plan
 * @property {string} game
 * @property {string} [title]
 * @property {string} [summary]
 * @property {string} [side]
 * @property {number} [most_games]
 * @property {Record<string, number>} [variables]
 * @property {Chapter[]} chapters
 */

const MOST_GAMES = 500;
const USUAL_MOST_GAMES = 100;

/**
 * @param {Chapter} chapter
 * @param {Card[]} cards
 */
export function titleOf({ title, scenario, id }, cards) {
  const named = typeof scenario === "string" ? cards.find((c) => c.id === scenario) : scenario;
  return title || named?.title || id;
}

/**
 * @param {Card[]} cards
 * @returns {[string, string][]} The host's own first.
 */
function scenarioOptions(cards) {
  const own = cards.toSorted((a, b) => Number(b.own) - Number(a.own));
  return own.map((card) => [card.id, card.own ? `${card.title} (yours)` : card.title]);
}

/**
 * @param {Plan} plan
 * @param {Record<string, string>} sides
 * @param {Context} context
 */
export function headingPanel(plan, sides, { type }) {
  const put = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    type(() => Object.assign(plan, { [key]: value === "" ? undefined : value }));
  const side = plan.side ?? Object.keys(sides)[0];
  const most = plan.most_games ?? USUAL_MOST_GAMES;
  return h(
    "section",
    { class: "panel stack" },
    labelled("Title", textBox("input", plan.title, put("title"), { maxLength: 80 })),
    labelled("On its card", textBox("textarea", plan.summary, put("summary"), { rows: 3 })),
    h(
      "div",
      { class: "fields" },
      labelled("Whose story it is", menu(Object.entries(sides), side, "Side", put("side"))),
      labelled("Games at most", numberBox(most, put("most_games"), { min: 1, max: MOST_GAMES })),
    ),
  );
}

/**
 * @param {Plan} plan
 * @param {Context} context
 */
export function variablesPanel(plan, { change, type }) {
  const values = plan.variables ?? {};
  const rows = Object.entries(values).map(([name, value]) =>
    h(
      "div",
      { class: "row" },
      h("b", {}, name),
      "starts at",
      numberBox(value, (first) => type(() => Object.assign(values, { [name]: first })), {
        "aria-label": `${name} starts at`,
      }),
      onceButton("×", () => change(() => delete values[name]), {
        class: "quiet",
        "aria-label": `Remove ${name}`,
      }),
    ),
  );
  const input = h("input", { "aria-label": "A new variable's name", placeholder: "fame" });
  const form = h("form", { class: "row" }, input, h("button", {}, "Add a variable"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const name = idFrom(input.value);
    if (!name) input.focus();
    else if (Object.hasOwn(values, name)) toast(`There is a variable called ${name} already.`);
    else change(() => Object.assign(plan, { variables: { ...values, [name]: 0 } }));
  };
  const about =
    "Numbers that go on from game to game. A way on can test and change them, and so can a " +
    "scenario's own rules, as the table's counters of the same name.";
  return h(
    "section",
    { class: "panel stack tight" },
    h("h2", {}, "Variables"),
    h("p", { class: "soft small" }, about),
    rows,
    form,
  );
}

/**
 * @param {Plan} plan
 * @param {number} index
 * @param {Card[]} cards
 * @param {Context} context
 * @param {(chapter: Chapter) => unknown} edit Opens its scenario in the editor.
 */
export function chapterPanel({ chapters }, index, cards, context, edit) {
  const chapter = chapters[index];
  const { change, type } = context;
  const ways = chapter.next ?? [];
  const put = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    type(() => Object.assign(chapter, { [key]: value === "" ? undefined : value }));
  const key = typeof chapter.scenario === "string" ? chapter.scenario : "";
  const card = cards.find((each) => each.id === key);
  const options = scenarioOptions(cards);
  if (!key) options.unshift(["", "The one that came with the campaign"]);
  const pick = (/** @type {string} */ scenario) =>
    change(() => Object.assign(chapter, { scenario }));
  const addWay = () => change(() => Object.assign(chapter, { next: [...ways, { if: "won" }] }));
  const placeholder = titleOf({ ...chapter, title: "" }, cards);
  const usual =
    index + 1 < chapters.length ? "leads to the next chapter" : "ends the campaign in victory";
  return h(
    "article",
    { class: "panel stack chapter" },
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, `Chapter ${index + 1}`),
      placeButtons(chapters, index, `chapter ${index + 1}`, context),
    ),
    h("div", { class: "stack tight findings" }),
    h(
      "div",
      { class: "chapter-scenario" },
      picture(card?.picture ?? "", "map"),
      h(
        "div",
        { class: "stack tight" },
        labelled("Scenario", menu(options, key, "Scenario", pick)),
        button(card?.own ? "Edit the scenario" : "Edit a copy of it", () => edit(chapter)),
        h(
          "div",
          { class: "fields" },
          labelled("Title", textBox("input", chapter.title, put("title"), { placeholder })),
          labelled(
            "Tries",
            numberBox(chapter.tries ?? 1, put("tries"), { min: 1, max: MOST_GAMES }),
          ),
        ),
      ),
    ),
    labelled("Told before it", textBox("textarea", chapter.before, put("before"), { rows: 3 })),
    ways.map((_, number) => wayPanel(ways, number, context)),
    h(
      "p",
      { class: "soft small" },
      `${ways.length ? "If no way decides, a" : "A"} win ${usual}. Anything else is played again ` +
        "while tries and survivors last, and then loses the campaign.",
    ),
    h("div", {}, onceButton("Add a way on", addWay)),
  );
}

/**
 * @param {Plan} plan
 * @param {Card[]} cards
 * @param {Context} context
 */
export function newChapterMenu({ chapters }, cards, { change }) {
  const add = (/** @type {string} */ scenario) => {
    const stem = idFrom(cards.find((card) => card.id === scenario)?.title ?? "") || "chapter";
    const taken = chapters.map((each) => each.id);
    change(() => chapters.push({ id: freeId(stem, taken), scenario }));
  };
  return menu([["", "Add a chapter…"], ...scenarioOptions(cards)], "", "Add a chapter", add);
}

// Taking a rule to a game or to the lab: in which scenario, and who has it.

/** @import {Catalog} from "../types.js" */
/** @import {Builder} from "./builder.js" */
/** @import {Option} from "./types.js" */
import { host } from "../api.js";
import { attempt, button, dialog, errorNotice, fill, h, leaveFor, select } from "../dom.js";
import { labelled, toggle } from "../forms.js";
import { rulesIn } from "./packs.js";

/** @typedef {{id: string, name: string, side: string}} Candidate */

const EDITED = "the one in the editor";
/** @type {Option[]} */
const GAMES = [
  ["30", "30: a first look"],
  ["100", "100: finds a large change"],
  ["400", "400: finds a smaller one"],
  ["2000", "2,000: takes a long while"],
];

/**
 * @param {string} side
 * @param {string} title
 * @param {Candidate[]} figures
 * @param {boolean} isChosen
 * @returns {{element: HTMLElement, read: () => string[]}} A whole side has those who come later too.
 */
function sideList(side, title, figures, isChosen) {
  const element = h("fieldset", { class: "stack tight" });
  const boxes = () => [...element.querySelectorAll("input")];
  const all = (/** @type {boolean} */ on) => {
    for (const box of boxes()) box.checked = on;
  };
  const one = () => {
    boxes()[0].checked = boxes()
      .slice(1)
      .every((box) => box.checked);
  };
  fill(
    element,
    h("legend", {}, toggle(`${title}: all`, isChosen, all)),
    figures.map(({ name }) => toggle(name, isChosen, one)),
  );
  const read = () =>
    boxes()[0].checked
      ? [side]
      : figures.filter((_, index) => boxes()[index + 1].checked).map(({ id }) => id);
  return { element, read };
}

/**
 * @param {Builder} builder
 * @param {boolean} isLab
 */
async function launch(builder, isLab) {
  /** @type {Catalog} */
  const { cards, sides } = await host("GET", `/catalog/${builder.game}`);
  const sound = cards.filter((card) => !card.error);
  /** @type {Option[]} */
  const places = [
    ["", "The small position"],
    ...sound.map((card) => /** @type {Option} */ ([card.id, card.title])),
  ];
  if (builder.scenario) places.unshift([EDITED, "This scenario"]);
  const usual = builder.scenario
    ? EDITED
    : isLab
      ? (sound.find((card) => !card.lesson) ?? sound[0]).id
      : "";
  const where = select(places, usual, listFigures, { name: "scenario" });
  /** @type {Option[]} */
  const rules = rulesIn(builder.work.pack).map(([, id]) => [id, builder.titleOf(id) ?? id]);
  const which = select(
    rules,
    builder.scenario ? builder.work.rule : builder.mainRule,
    listFigures,
    { name: "rule" },
  );
  const last = isLab
    ? select(GAMES, "100", () => {}, { name: "games" })
    : select(Object.entries(sides), Object.keys(sides)[0], () => {}, { name: "side" });
  const figures = h("div", { class: "stack tight" });
  const faults = h("div", { "aria-live": "polite" });
  /** @type {Map<string, ReturnType<typeof sideList>[]>} By ability. */
  const lists = new Map();
  const chosen = () =>
    Object.fromEntries([...lists].map(([id, each]) => [id, each.flatMap((list) => list.read())]));
  let [latest, needsCarrier] = [0, false];

  const wish = () => ({
    rule: which.value,
    setup: which.value === builder.work.rule ? builder.tryout.setup : null,
    carriers: chosen(),
    ...(where.value === EDITED
      ? {
          document: { ...builder.scenario, picture: isLab ? undefined : builder.scenario?.picture },
        }
      : { scenario: where.value }),
  });
  const fail = (/** @type {unknown} */ error) => fill(faults, errorNotice(error));

  async function listFigures() {
    const mine = ++latest;
    const { abilities, statuses } = builder.work.pack;
    const isCarried = which.value in { ...abilities, ...statuses };
    // Such as the shield that a shield wall asks about.
    const text = JSON.stringify(
      rulesIn(builder.work.pack)
        .filter(([, id]) => id === which.value)
        .map(([table, id]) => builder.work.pack[table][id]),
    );
    const tags = Object.keys(abilities ?? {}).filter(
      (id) => id !== which.value && text.includes(`'${id}'`),
    );
    const given = where.value ? [...(isCarried ? [which.value] : []), ...tags] : [];
    const isBare = (/** @type {string} */ id) =>
      where.value !== EDITED && !{ ...abilities, ...statuses }[id].carriers;
    lists.clear();
    fill(faults);
    needsCarrier = given.includes(which.value) && isBare(which.value);
    go.disabled = given.length > 0;
    /** @type {Candidate[]} */
    const found = given.length
      ? await builder.post("candidates", wish()).catch((error) => fail(error) && [])
      : [];
    if (mine !== latest) return;
    const parts = given.flatMap((id) => {
      const each = Object.entries(sides).map(([side, title], index) =>
        sideList(
          side,
          title,
          found.filter((figure) => figure.side === side),
          !index && id === given[0] && isBare(id),
        ),
      );
      lists.set(id, each);
      return [
        h("h3", {}, `Who ${isBare(id) ? "" : "else "}has ${builder.titleOf(id)}`),
        h(
          "div",
          { class: "carriers" },
          each.map((list) => list.element),
        ),
      ];
    });
    const note = isCarried
      ? !where.value && "The figures stand as they do beside the builder."
      : "It holds for every figure.";
    fill(figures, note && h("p", { class: "soft" }, note), parts);
    go.disabled = false;
  }

  async function begin() {
    if (needsCarrier && !chosen()[which.value].length)
      throw new Error("Pick at least one figure to have it.");
    if (!isLab)
      return `/play#${(await builder.post("play", { ...wish(), side: last.value })).token}`;
    const { text } = await builder.post("scenario", wish());
    const study = {
      question: "rule",
      rule: which.value,
      document: text,
      games: Number(last.value),
    };
    return `/lab#${(await host("POST", "/studies", study)).id}`;
  }

  const go = button(
    isLab ? "Measure" : "Start the game",
    () =>
      begin()
        .then(leaveFor)
        .then(() => box.close(), fail),
    { class: "primary large" },
  );
  const about = isLab
    ? "Bots play the scenario in pairs of games with the same dice: one with the rule, and one without."
    : "A bot plays the other side.";
  const box = dialog(
    isLab ? "Measure it in the lab" : "Play it",
    h("p", { class: "soft" }, about),
    h(
      "div",
      { class: "stack tight" },
      rules.length > 1 && labelled("The rule", which),
      labelled("Where", where),
      labelled(isLab ? "Pairs of games" : "Your side", last),
    ),
    figures,
    h("div", { class: "stack tight launch" }, faults, go),
  );
  await attempt(listFigures);
}

/**
 * The two buttons. Neither leaves with a rule that is not finished.
 * @param {Builder} builder
 * @param {() => unknown} [first] It may say no, with `false`.
 */
export function launchButtons(builder, first = () => {}) {
  const open = (/** @type {boolean} */ isLab) => async () => {
    await builder.takeInFile();
    const [mistake] = (await builder.post("check")).mistakes;
    if (mistake) throw new Error(`The rule is not finished. ${mistake.text}`);
    if ((await first()) !== false) await launch(builder, isLab);
  };
  return [button("Play it", open(false)), button("Measure it", open(true), { class: "primary" })];
}

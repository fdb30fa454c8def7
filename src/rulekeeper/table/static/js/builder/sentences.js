// The four kinds of sentence in a rule: a modifier, a trigger, an action and a refusal.
// biome-ignore-all lint/suspicious/noThenProperty: it is a key of the file format.

/** @import {Child} from "../dom.js" */
/** @import {Builder} from "./builder.js" */
/** @import {Extra, Place} from "./controls.js" */
/** @import {Menus, Option, Scope} from "./types.js" */
import { conditionLines, ifButton } from "./conditions.js";
import {
  amount,
  field,
  leftovers,
  line,
  menu,
  more,
  numberIn,
  phrase,
  wordList,
} from "./controls.js";
import { effectList, oftenFirst } from "./effects.js";
import { filter, nearness } from "./filters.js";

const REACH_KEYS = ["for", "within", "in_sight", "same_place", "if"];

/** @param {Builder} builder */
const isForAll = (builder) => ["house_rules", "scenario_rules"].includes(builder.table);

/**
 * @param {Place} place
 * @param {Partial<Scope> & {hasTarget?: boolean}} [known]
 * @returns {Scope}
 */
function scopeOf(place, { facts = [], can = [], attacking = false, hasTarget = false } = {}) {
  const { me, other, them } = place.builder.menus.figures;
  const reaches =
    (place.value.for ?? "me") !== "me" || /\bthem\b/.test(JSON.stringify(place.value));
  const figures = {
    me: isForAll(place.builder) ? "that figure" : me,
    other: hasTarget ? "the target" : other,
    ...(reaches && { them }),
  };
  return { figures, facts, can, attacking };
}

/**
 * Whom a sentence is about: the carrier, or those around it.
 * @param {Place} place
 * @param {Scope} scope
 * @param {string} each
 * @returns {{parts: Child[], extras: Extra[]}}
 */
function whom(place, scope, each) {
  const value = place.value.for ?? "me";
  /** @type {Option[]} */
  const options = [
    ["me", isForAll(place.builder) ? "any figure" : "this figure"],
    ["friends", `${each} friend`],
    ["enemies", `${each} enemy`],
    ["everyone", `${each} other figure`],
  ];
  const alone = { for: undefined, within: undefined, in_sight: undefined, same_place: undefined };
  const choose = (/** @type {string} */ chosen) =>
    place.update(chosen === "me" ? alone : { for: chosen, ...(value === "me" && { within: 3 }) });
  const near = nearness(place, scope);
  return {
    parts: [menu(place.at("for"), "Who", options, { value, choose }), ...near.parts],
    extras: value === "me" ? [] : near.extras,
  };
}

/**
 * @param {Place} place
 * @returns {{part: Child, extra: Extra}}
 */
function limit(place) {
  const slot = place.at("limit");
  /** @type {Option[]} */
  const options = place.builder.menus.periods.flatMap((period) =>
    ["once", "twice", "3", "4", "5"].map(
      (times) =>
        /** @type {Option} */ ([
          `${times}-per-${period}`,
          `${times}${times.length > 1 ? "" : " times"} a ${period}`,
        ]),
    ),
  );
  return {
    part:
      place.has("limit") &&
      phrase("the limit", () => slot.set(undefined), menu(slot, "How often", options)),
    extra: !place.has("limit") && [
      "only so often, such as once a game",
      () => slot.set("once-per-game"),
    ],
  };
}

/** @param {Place} place */
function modifier(place) {
  const { numbers } = place.builder.menus;
  const [scope, number] = [scopeOf(place), numbers.find(({ id }) => id === place.value.to)];
  const reach = whom(place, scope, "each");
  const choose = (/** @type {string} */ to) => {
    const [next] = numbers.find(({ id }) => id === to)?.choices ?? [];
    const isAlike = Boolean(next) === Boolean(number?.choices.length);
    place.update({ to, add: isAlike ? place.value.add : (next ?? 1) });
  };
  /** @type {Option[]} */
  const options = numbers
    .filter(({ of }) => !of || isForAll(place.builder))
    .map(({ id, words, of }) => [id, of ? `${words} (${of}'s)` : words]);
  const added = place.at("add");
  return [
    line(
      number?.of || reach.parts,
      number?.choices.length
        ? ["adds", ...wordList(added, number.choices), "to its"]
        : ["has", amount(added, "How much", scope, { signed: true })],
      menu(place.at("to"), "To what", options, { choose }),
      leftovers(place, [...REACH_KEYS, "to", "add"]),
      ifButton(place, scope),
      more(place, reach.extras),
    ),
    conditionLines(place, scope),
  ];
}

/** @param {Place} place */
function refusal(place) {
  const scope = scopeOf(place);
  const reach = whom(place, scope, "each");
  return [
    line(
      reach.parts,
      "cannot",
      menu(place.at("what"), "What is forbidden", place.builder.menus.refusals),
      leftovers(place, [...REACH_KEYS, "what"]),
      ifButton(place, scope),
      more(place, reach.extras),
    ),
    conditionLines(place, scope),
  ];
}

/** @param {Place} place */
function trigger(place) {
  const { builder } = place;
  const moment = builder.menus.moments.find(({ id }) => id === place.value.when);
  const scope = scopeOf(place, moment);
  const [reach, often] = [whom(place, scope, "any"), limit(place)];
  const moments = builder.menus.moments.filter(
    ({ whose }) => whose !== "table" || isForAll(builder),
  );
  const isOwn = moment?.words.startsWith("{me}");
  const isReaching = (place.value.for ?? "me") !== "me";
  const me = isReaching ? "such a figure" : isForAll(builder) ? "a figure" : "this figure";
  const options = oftenFirst(moments, ({ words }) =>
    words.replace(/^\{me\} /, isOwn ? "" : `${me} `).replace("{me}", me),
  );
  const when = menu(place.at("when"), "When", options);
  const optional = place.at("optional");
  return [
    line(
      "When",
      isOwn ? [...reach.parts, when] : [when, ...(isReaching ? ["for", ...reach.parts] : [])],
      often.part,
      optional.value && phrase("the choice", () => optional.set(undefined), "if its player wishes"),
      leftovers(place, [...REACH_KEYS, "when", "then", "limit", "optional"]),
      ifButton(place, scope),
      more(place, [
        often.extra,
        !optional.value && ["only if its player wishes", () => optional.set(true)],
        ...reach.extras,
      ]),
    ),
    conditionLines(place, scope),
    line("then"),
    effectList(place.at("then"), scope),
  ];
}

/** @param {Place} place */
function action(place) {
  const { menus, rule } = place.builder;
  const scope = scopeOf(place, { hasTarget: place.has("target") });
  const often = limit(place);
  const target = place.has("target") ? filter(place.at("target"), scope, true) : undefined;
  const drop =
    (/** @type {string[]} */ ...keys) =>
    () =>
      place.update(Object.fromEntries(keys.map((key) => [key, undefined])));
  const title = field(place.at("title"), "The button's words", (text) => text || undefined, {
    placeholder: place.value.id ?? rule.title ?? "Its name",
    autocapitalize: "sentences",
  });
  return [
    line(
      "A button,",
      title,
      "used",
      menu(place.at("cost"), "What it costs", menus.costs, { value: place.value.cost ?? "action" }),
      place.has("spend") &&
        phrase(
          "the price",
          drop("spend"),
          "for",
          field(place.at("spend"), "Price", numberIn),
          menus.resources,
        ),
      often.part,
      place.has("aim") &&
        phrase(
          "the aim",
          drop("aim", "range"),
          "at",
          menu(place.at("aim"), "Aimed at", menus.aims),
          "within",
          field(place.at("range"), "Range", (text) => numberIn(text) || undefined, {
            placeholder: "any",
          }),
          menus.units,
        ),
      leftovers(place, [
        "id",
        "title",
        "cost",
        "spend",
        "limit",
        "if",
        "target",
        "then",
        "aim",
        ...(place.has("aim") ? ["range"] : []),
      ]),
      ifButton(place, scope),
      more(place, [
        !target && ["on a target", () => place.at("target").set({ side: "enemy", within: 6 })],
        often.extra,
        Boolean(menus.resources) &&
          !place.has("spend") && [`for some ${menus.resources}`, () => place.at("spend").set(1)],
        menus.aims.length > 0 &&
          !place.has("aim") && [
            "aimed at the board",
            () => place.update({ aim: menus.aims[0][0], target: undefined }),
          ],
      ]),
    ),
    target &&
      line(
        phrase("the target", drop("target"), "Its target is one"),
        target.parts,
        more(place.at("target"), target.extras),
      ),
    target?.below,
    conditionLines(place, scope, "only if"),
    line("then"),
    effectList(place.at("then"), scope),
  ];
}

/**
 * By the key that lists them.
 * @type {Record<string, {title: string, example: string, show: (place: Place) => Child[], first: (menus: Menus, others: any[]) => object}>}
 */
export const SENTENCES = {
  modifiers: {
    title: "A bonus or penalty",
    example: "+1 against the undead",
    show: modifier,
    first: ({ numbers: [{ id, choices }] }) => ({ to: id, add: choices[0] ?? 1 }),
  },
  triggers: {
    title: "When…, then…",
    example: "when it hits, it poisons",
    show: trigger,
    first: ({ moments }) => ({ when: moments[0].id, then: [] }),
  },
  actions: {
    title: "An action or a spell",
    example: "once a game, it heals a friend",
    show: action,
    first: (_, others) => {
      let number = others.length + 1;
      while (others.some((other) => other.id === `action-${number}`)) number += 1;
      return {
        ...(others.length > 0 && { id: `action-${number}` }),
        target: { side: "enemy", within: 6 },
        then: [],
      };
    },
  },
  forbids: {
    title: "Something forbidden",
    example: "it cannot attack",
    show: refusal,
    first: ({ refusals }) => ({ what: refusals[0][0] }),
  },
};

// What happens: each verb's own sentence, with a control for each of its values.
// biome-ignore-all lint/suspicious/noThenProperty: it is a key of the file format.

/** @import {Child} from "../dom.js" */
/** @import {Builder} from "./builder.js" */
/** @import {Extra, Listed} from "./controls.js" */
/** @import {Option, Scope, Value, Verb} from "./types.js" */
import { button, h } from "../dom.js";
import { spoken } from "../words.js";
import { addCondition, conditionLines } from "./conditions.js";
import {
  amount,
  asWritten,
  field,
  leftovers,
  line,
  marking,
  menu,
  more,
  numberIn,
  offer,
  Place,
  phrase,
  remover,
  word,
  wordList,
} from "./controls.js";
import { filter } from "./filters.js";

const NESTED = ["effects", "options", "rows"];
const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "2d6", "d100"];

/** @type {(words: string[]) => Option[]} */
const asOptions = (words) => words.map((each) => [each, spoken(each)]);

/**
 * @template {{often: boolean, id: string}} T
 * @param {T[]} entries
 * @param {(entry: T) => string} words
 * @returns {Listed[]}
 */
export function oftenFirst(entries, words) {
  return [true, false].map((often) => ({
    group: often ? "Often used" : "More",
    options: entries.filter((each) => each.often === often).map((each) => [each.id, words(each)]),
  }));
}

/**
 * @param {Builder} builder
 * @param {Value} value
 */
function firstValue(builder, { kind, choices, names, key, usual }) {
  /** @type {Record<string, unknown>} */
  const firsts = {
    amount: 1,
    whole: 1,
    truth: true,
    dice: "d6",
    who: "other",
    side: "me",
    moment: "turn-ends",
    effects: [],
    filter: { side: "enemy", within: 1 },
    options: [1, 2].map((number) => ({ title: `Choice ${number}`, then: [] })),
    rows: ["1-3", "4-6"].map((on) => ({ on, then: [] })),
  };
  const known =
    kind === "status"
      ? builder.ownStatuses
      : kind.startsWith("word")
        ? builder.wordsFor(names || key)
        : [];
  return (kind === "who" && usual) || (choices[0] ?? firsts[kind] ?? known[0] ?? "");
}

/**
 * @param {Builder} builder
 * @param {Verb} verb
 * @param {Scope} scope
 */
function newEffect(builder, verb, scope) {
  const keys = verb.values.map(({ key }) => key);
  const effect = Object.fromEntries(
    verb.values
      .filter(
        ({ required, key }) =>
          required ||
          key === verb.id ||
          key === "then" ||
          (key === "else" && !keys.includes("at_least")),
      )
      .map((value) => [value.key, firstValue(builder, value)]),
  );
  if (keys.includes("at_least")) Object.assign(effect, { at_least: 4 });
  // Where there is a target, most effects are meant for it.
  if (
    keys.includes("who") &&
    (scope.attacking || scope.figures.other !== builder.menus.figures.other) &&
    verb.id !== "heal"
  ) {
    effect.who = "other";
  }
  return effect;
}

/**
 * The control for one value that stands within a line.
 * @param {Place} place
 * @param {Value} value
 * @param {Scope} scope
 */
export function control(place, { key, kind, usual, choices, names }, scope) {
  const { menus } = place.builder;
  const now = { value: String(place.value === true ? "me" : (place.value ?? usual ?? "")) };
  if (kind === "words")
    return h(
      "span",
      { class: "line" },
      wordList(place, choices.length ? choices : place.builder.wordsFor(names)),
    );
  if (choices.length) {
    /** @type {Record<string, string>} */
    const words = { ...menus.figures, ...scope.figures, table: "the table" };
    const fit = choices.filter((each) => !(each in menus.figures) || each in scope.figures);
    return menu(
      place,
      spoken(key),
      fit.map((each) => [each, words[each] ?? spoken(each)]),
      now,
    );
  }
  switch (kind) {
    case "amount":
      return amount(
        place.value === undefined ? withUsual(place, usual) : place,
        "How much",
        scope,
        { dice: true },
      );
    case "whole":
      return field(place, spoken(key), numberIn);
    case "truth":
      return null;
    case "who":
      return menu(place, "Who", Object.entries(scope.figures), now);
    case "side": {
      /** @type {Option[]} */
      const theirs = Object.entries(scope.figures).map(([id, words]) => [
        id,
        `the side of ${words}`,
      ]);
      return menu(place, "Which side", [...theirs, ...asOptions(menus.sides)], now);
    }
    case "moment": {
      const moments = menus.moments.filter(({ whose }) => whose !== "table");
      return menu(
        place,
        "Until when",
        oftenFirst(moments, ({ words }) => words.replace("{me}", "it")),
      );
    }
    case "dice":
      return h(
        "span",
        { class: "amount" },
        field(place, "Dice"),
        offer("▾", `${place.name}+`, asOptions(DICE), (dice) => place.set(dice)),
      );
    case "status":
      return word(place, "status");
    case "word":
      return word(place, names || (["set", "count"].includes(key) ? "counter" : key));
    default:
      return field(place, "Words", undefined, { class: "formula", autocapitalize: "sentences" });
  }
}

/**
 * @param {Place} place
 * @param {unknown} usual
 */
function withUsual(place, usual) {
  const { builder, path, name } = place;
  return { builder, path, name, value: numberIn(String(usual ?? "")), set: place.set.bind(place) };
}

/**
 * The options to choose among, or the rows of a table to roll on.
 * @param {Place} place
 * @param {boolean} isTable
 * @param {Scope} scope
 */
function branches(place, isTable, scope) {
  const key = isTable ? "on" : "title";
  const each = place.items.map((branch) => [
    marking(
      branch.path,
      line(
        isTable ? "on" : "choice:",
        field(branch.at(key), isTable ? "Totals, such as 1-3" : "The choice's name"),
        leftovers(branch, [key, "then"]),
        remover(isTable ? "this row" : "this choice", () => branch.set(undefined)),
      ),
    ),
    effectList(branch.at("then"), scope),
  ]);
  const add = () => place.add({ [key]: "", then: [] });
  const adder = button(isTable ? "+ another row" : "+ another choice", add, { class: "offer" });
  return marking(place.path, h("div", { class: "nested" }, each.flat(), line(adder)));
}

/**
 * @param {Place} place
 * @param {Scope} scope
 * @returns {HTMLElement}
 */
function effect(place, scope) {
  const { builder } = place;
  const { verbs, readings } = builder.menus;
  const named = verbs.filter(({ id }) => place.has(id));
  const verb = named.find(({ id }) => id !== "then") ?? named[0];
  if (!verb) return line(asWritten(place));
  const values = new Map(verb.values.map((value) => [value.key, value]));
  const inner = { ...scope };
  if (verb.rolls)
    inner.facts = [...readings.roll, ...scope.facts.filter(({ code }) => code !== "roll")];
  if (verb.values.some(({ kind }) => kind === "filter"))
    inner.figures = { ...scope.figures, other: "that one" };
  /** @type {Child[]} */
  const first = [];
  /** @type {Child[]} */
  const blocks = [];
  /** @type {Extra[]} */
  const extras = [];
  let words = first;

  /** @param {string} template Its controls go on the line, and its lists of effects below it. */
  function say(template) {
    for (const piece of template.split(/(\{[^{}]+\})/)) {
      const [, key, noun] = /^\{(\w+) ?(.*)\}$/.exec(piece) ?? [];
      const value = values.get(key);
      if (!value) {
        words.push(piece.replace(" as the other figure", "").replace(/^[;,:] ?/, ""));
      } else if (NESTED.includes(value.kind)) {
        if (words !== first && words.some(Boolean)) blocks.push(line(words));
        words = [];
        const list = place.at(key);
        blocks.push(
          value.kind === "effects"
            ? effectList(list, inner)
            : branches(list, value.kind === "rows", inner),
        );
      } else if (value.kind === "filter") {
        const found = filter(place.at(key), scope);
        words.push(...found.parts);
        extras.push(...found.extras);
        blocks.push(found.below);
      } else {
        words.push(control(place.at(key), value, scope), noun && plural(noun, place.value[key]));
      }
    }
  }

  const unsaid = verb.values.filter(
    ({ key, kind }) => kind !== "truth" && !verb.words.includes(`{${key}`),
  );
  const template = verb.words + unsaid.map(({ key }) => `[ ${spoken(key)}: {${key}}]`).join("");
  const pieces = template.split(/(\[.*?\])/).map((piece) => {
    const keys = [...piece.matchAll(/\{(\w+)/g)].map((found) => found[1]);
    const isNested = keys.some((key) => NESTED.includes(values.get(key)?.kind ?? ""));
    return { text: piece.replace(/^\[|\]$/g, ""), isOptional: piece[0] === "[", keys, isNested };
  });
  const late = pieces.filter((piece) => piece.isOptional && piece.isNested);
  for (const { text, isOptional, keys, isNested } of [
    ...pieces.filter((piece) => !late.includes(piece)),
    ...late,
  ]) {
    const absent = keys.filter((key) => !place.has(key));
    if (isOptional && absent.length) {
      const label = text.replace(/\{(\w+).*?\}/g, (_, key) =>
        values.get(key)?.kind === "rows" ? "a table of results" : "…",
      );
      const added = Object.fromEntries(
        absent.map((key) => [key, firstValue(builder, /** @type {Value} */ (values.get(key)))]),
      );
      // A table takes the place of the one number to reach.
      const gone =
        keys.some((key) => values.get(key)?.kind === "rows") &&
        ![place.value.then, place.value.else].flat().some(Boolean);
      const replaced = gone
        ? { at_least: undefined, at_most: undefined, then: undefined, else: undefined }
        : {};
      extras.push([
        label.replace(/^[;,: ]+/, "").replace(/^…$/, "then …"),
        () => place.update({ ...replaced, ...added }),
      ]);
    } else if (isOptional && !isNested) {
      const outer = words;
      words = [];
      say(text);
      const drop = () => place.update(Object.fromEntries(keys.map((key) => [key, undefined])));
      outer.push(phrase(spoken(keys[0]), drop, words));
      words = outer;
    } else {
      // Such as "on a failure", which heads its own effects.
      if (isOptional && words === first) words = [];
      say(text);
    }
  }
  if (words !== first && words.some(Boolean)) blocks.push(line(words));

  const hasOwnElse = values.has("else");
  const otherwise = !hasOwnElse &&
    place.has("else") && [
      line(phrase("otherwise", () => place.at("else").set(undefined), "otherwise")),
      effectList(place.at("else"), scope),
    ];
  extras.push(
    !place.has("if") && ["only if…", () => addCondition(place, scope)],
    place.has("if") &&
      !hasOwnElse &&
      !place.has("else") && ["otherwise…", () => place.at("else").set([])],
  );
  return h(
    "div",
    { class: "effect" },
    conditionLines(place, scope),
    marking(
      place.path,
      line(
        first.some(Boolean) ? first : "all of these:",
        leftovers(place, [...values.keys(), "if", "else"]),
        h(
          "span",
          { class: "tail" },
          more(place, extras),
          remover("this effect", () => place.set(undefined)),
        ),
      ),
    ),
    blocks,
    otherwise,
  );
}

/**
 * @param {string} noun
 * @param {unknown} count
 */
function plural(noun, count) {
  if (count === 1) return noun;
  return noun.endsWith("die")
    ? noun.replace(/die$/, "dice")
    : `${noun}${/(ch|s)$/.test(noun) ? "es" : "s"}`;
}

/**
 * @param {Place} place
 * @param {Scope} scope
 * @returns {HTMLElement}
 */
export function effectList(place, scope) {
  const { builder, items } = place;
  const verbs = builder.menus.verbs.filter(({ needs }) => !needs || scope.can.includes(needs));
  const add = (/** @type {string} */ id) => {
    const verb = /** @type {Verb} */ (verbs.find((each) => each.id === id));
    place.add(newEffect(builder, verb, scope));
  };
  const label = items.length ? "+ and also" : "+ what happens";
  const adder = offer(
    label,
    `${place.name}+`,
    oftenFirst(verbs, (verb) => verb.label),
    add,
  );
  const branches = ["then", "else"].flatMap(
    (key) => new Place(builder, place.keys.slice(0, -1)).at(key).items,
  );
  adder.classList.toggle("wanted", !items.length && !branches.length);
  return h(
    "div",
    { class: "nested" },
    items.map((item) => effect(item, scope)),
    line(marking(place.path, adder)),
  );
}

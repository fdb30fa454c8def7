// The menus and fields that stand in a rule's sentences.

/** @import {Child} from "../dom.js" */
/** @import {Path} from "../workshop/types.js" */
/** @import {Builder} from "./builder.js" */
/** @import {Option, Reading, Scope} from "./types.js" */
import { attempt, h, onceButton } from "../dom.js";
import { ask } from "../forms.js";
import { idFrom, spoken } from "../words.js";
import { at, placed } from "../workshop/paths.js";

/** @typedef {Option | {group: string, options: Option[]}} Listed */
/** @typedef {[string, () => unknown] | false | undefined} Extra Its words, and what it does. */
/**
 * Where a control reads and writes. While it `isTyping`, the sentence is not drawn again.
 * @typedef {{builder: Builder, path: Path, name: string, value: any, set: (value: any, isTyping?: boolean) => void}} Slot
 */

const OTHER = "\n";

/** One value of the open rule. It is still found when the rule has been given a new name. */
export class Place {
  /**
   * @param {Builder} builder
   * @param {Path} [keys]
   */
  constructor(builder, keys = []) {
    this.builder = builder;
    this.keys = keys;
    this.name = keys.join(".");
  }

  /** @returns {Path} From the top of the pack. */
  get path() {
    return [this.builder.table, this.builder.work.rule, ...this.keys];
  }

  get value() {
    return at(this.builder.work.pack, this.path);
  }

  /** @returns {Place[]} */
  get items() {
    return [this.value ?? []].flat().map((_, index) => this.at(index));
  }

  /** @param {Path} keys */
  at(...keys) {
    return new Place(this.builder, [...this.keys, ...keys]);
  }

  /** @param {string} key */
  has(key) {
    return this.value?.[key] !== undefined;
  }

  /**
   * @param {unknown} value
   * @param {boolean} [isTyping]
   */
  set(value, isTyping = false) {
    const pack = placed(this.builder.work.pack, this.path, value);
    this.builder.change({ pack }, isTyping ? this.name : "");
  }

  /** @param {Record<string, unknown>} values Undefined removes a key. */
  update(values) {
    this.set(
      Object.entries(values).reduce(
        (table, [key, value]) => placed(table, [key], value),
        this.value,
      ),
    );
  }

  /** @param {unknown} item */
  add(item) {
    this.at(this.items.length).set(item);
  }
}

/**
 * Mistakes at that path, or under it, are shown at this element.
 * @template {HTMLElement} E
 * @param {Path} path
 * @param {E} element
 */
export function marking(path, element) {
  element.dataset.place = JSON.stringify(path);
  return element;
}

/**
 * @param {Listed[]} listed
 * @param {string} value One that is not listed is added, so that nothing is lost.
 * @param {(value: string) => unknown} choose
 * @param {Record<string, unknown>} properties
 */
function dropDown(listed, value, choose, properties) {
  const option = (/** @type {Option} */ [id, words]) => h("option", { value: id }, words);
  const options = listed.map((each) =>
    Array.isArray(each)
      ? option(each)
      : each.options.length > 0 && h("optgroup", { label: each.group }, each.options.map(option)),
  );
  const element = h("select", properties, options);
  if (![...element.options].some((each) => each.value === value)) {
    element.prepend(option([value, spoken(value) || "choose…"]));
  }
  element.value = value;
  element.onchange = () => {
    const chosen = element.value;
    // Until the choice has been taken in: it may be cancelled.
    element.value = value;
    attempt(() => choose(chosen));
  };
  return element;
}

/**
 * @param {Slot} slot
 * @param {string} label
 * @param {Listed[]} listed
 * @param {{value?: string, choose?: (value: string) => unknown}} [how]
 */
export function menu(slot, label, listed, how = {}) {
  const { value = String(slot.value ?? ""), choose = (chosen) => slot.set(chosen) } = how;
  return marking(
    slot.path,
    dropDown(listed, value, choose, { name: slot.name, "aria-label": label }),
  );
}

/**
 * A menu of things to do, which always shows its label.
 * @param {string} label
 * @param {string} name
 * @param {Listed[]} listed
 * @param {(value: string) => unknown} choose
 */
export function offer(label, name, listed, choose) {
  const properties = { class: "offer", name, "aria-label": label.replace(/^\+ /, "") };
  const element = dropDown([["", label], ...listed], "", choose, properties);
  element.onkeydown = (event) => {
    // On a closed menu, an arrow would choose the first thing at once.
    if (!/^Arrow(Up|Down)$/.test(event.key) || !element.showPicker) return;
    event.preventDefault();
    element.showPicker();
  };
  return element;
}

/**
 * @param {Slot} slot
 * @param {Extra[]} extras
 */
export function more(slot, extras) {
  const listed = extras.filter((extra) => Array.isArray(extra));
  /** @type {Option[]} */
  const options = listed.map(([words], index) => [String(index), words]);
  return (
    listed.length > 0 &&
    offer("+ more", `${slot.name}+`, options, (index) => listed[Number(index)][1]())
  );
}

/**
 * @param {string} what
 * @param {() => unknown} remove
 */
export function remover(what, remove) {
  return onceButton("×", remove, {
    class: "quiet remove",
    "aria-label": `Remove ${what}`,
    title: `Remove ${what}`,
  });
}

/**
 * Words that can be taken out of a sentence together.
 * @param {string} what
 * @param {() => unknown} remove
 * @param {(Child | Child[])[]} children
 */
export function phrase(what, remove, ...children) {
  return h("span", { class: "phrase" }, ...children, remover(what, remove));
}

/**
 * @param {Slot} slot
 * @param {string} label
 * @param {(text: string) => unknown} [read]
 * @param {Record<string, unknown>} [properties]
 */
export function field(slot, label, read = (text) => text, properties = {}) {
  const input = h("input", {
    name: slot.name,
    value: String(slot.value ?? ""),
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "off",
    ...properties,
  });
  input.oninput = () => slot.set(read(input.value.trim()), true);
  input.onchange = () => slot.set(read(input.value.trim()));
  return marking(slot.path, input);
}

/** @param {string} text What is no number is kept as it was typed, for the referee to judge. */
export function numberIn(text) {
  // People type the unit too, as in 3" or 2 squares.
  const bare = text.replace(/(?<=\d) *(["”″]|''|in|inch(es)?|squares?|zones?)$/i, "");
  const number = Number(bare.replace(",", ".").replace(/[−–] */, "-"));
  return text && Number.isFinite(number) ? number : text;
}

/** @param {Reading} reading */
const isPlainNumber = (reading) => reading.type === "number" && !reading.takes;

/**
 * A number, a roll, a setting, or something that is counted.
 * @param {Slot} slot
 * @param {string} label
 * @param {Scope} scope
 * @param {{dice?: boolean, signed?: boolean}} [how]
 */
export function amount(slot, label, scope, { dice = false, signed = false } = {}) {
  const { builder, value } = slot;
  const { readings } = builder.menus;
  /** @type {(code: string, words: string, found: Reading[]) => Option[]} */
  const of = (code, words, found) =>
    found.filter(isPlainNumber).map((each) => [code + each.code, words + each.words]);
  /** @type {Option[]} */
  const settings = Object.entries(builder.rule.settings ?? {}).map(([name, setting]) => [
    name.replaceAll("-", "_"),
    `${spoken(name)} (a setting: ${setting?.default ?? setting})`,
  ]);
  const named = [
    { group: "Settings", options: settings },
    { group: "Of the moment", options: of("", "", [...scope.facts, ...readings.table]) },
    ...Object.entries(scope.figures).map(([who, words]) => ({
      group: `Of ${words}`,
      options: of(`${who}.`, words, readings.figure),
    })),
    { group: "Of the attack", options: of("blow.", "the attack", readings.blow) },
  ];
  /** @type {Listed[]} */
  const listed = [["1", "a plain number"]];
  if (dice) listed.push(["d6", "a roll, such as d6 or 2d4"]);
  if (builder.table === "house_rules") listed.push([OTHER, "a setting that players can change…"]);
  listed.push(...named);
  const choose = (/** @type {string} */ chosen) =>
    chosen === OTHER
      ? builder.askForSetting(Number(slot.value) || 1, (name) => slot.set(name))
      : slot.set(numberIn(chosen));
  if (named.some(({ options }) => options.some(([code]) => code === value))) {
    return menu(slot, label, listed, { choose });
  }
  const shown =
    signed && typeof value === "number" && value > 0 ? `+${value}` : String(value ?? "");
  const others = offer("▾", `${slot.name}+`, listed, choose);
  others.ariaLabel = `Something else for: ${label.toLowerCase()}`;
  return h("span", { class: "amount" }, field(slot, label, numberIn, { value: shown }), others);
}

/** @type {Record<string, string>} */
const NEW_WORDS = {
  tag: "a new tag…",
  status: "a new status…",
  counter: "a new counter…",
  place: "another place…",
};

/**
 * One of the words of a kind, or a new one.
 * @param {Slot} slot
 * @param {string} kind `tag`, `status`, `place`, `counter`, `profile` and so on.
 * @param {string[]} [only]
 */
export function word(slot, kind, only) {
  const { builder } = slot;
  /** @type {Option[]} */
  const listed = (only ?? builder.wordsFor(kind)).map((id) => [
    id,
    builder.titleOf(id) ?? spoken(id),
  ]);
  if (!only) listed.push([OTHER, NEW_WORDS[kind] ?? "another…"]);
  const name = () =>
    ask(
      `Name the ${kind}`,
      [{ name: "name", label: "Its name", kind: "text", value: "" }],
      (typed) => {
        const title = String(typed.name).trim();
        if (!idFrom(title)) throw new Error("Give it a name.");
        builder.together(() => slot.set(builder.introduce(kind, title)));
      },
    );
  return menu(slot, `Which ${kind}`, listed, {
    choose: (chosen) => (chosen === OTHER ? name() : slot.set(chosen)),
  });
}

/**
 * Several words, each of which may come more than once, as dice do by their colors.
 * @param {Place} place
 * @param {string[]} choices
 */
export function wordList(place, choices) {
  const text = [place.value].flat().join(" ").toLowerCase();
  const spelled = text.replace(/\b(\d\d?) *([a-z][\w-]*)/g, (_, count, each) =>
    `${each} `.repeat(count),
  );
  const words = [...(spelled.match(/[^\s,]+/g) ?? [""])];
  /** @type {Option[]} */
  const options = choices.map((each) => [each, `1 ${spoken(each)}`]);
  const set = (/** @type {string[]} */ listed) => place.set(listed.filter(Boolean).join(" "));
  return [
    ...words.map((value, index) =>
      menu(place.at(index), "Which", words.length > 1 ? [...options, ["", "none"]] : options, {
        value,
        choose: (chosen) => set(words.with(index, chosen)),
      }),
    ),
    offer("+ another", `${place.name}+`, options, (chosen) => set([...words, chosen])),
  ];
}

/**
 * What the file has here that no menu stands for. It is kept as it is.
 * @param {Place} place
 * @param {string[]} shown
 */
export function leftovers(place, shown) {
  return Object.keys(place.value ?? {})
    .filter((key) => !shown.includes(key))
    .map((key) => asWritten(place.at(key), `${key} = `));
}

/**
 * @param {Place} place
 * @param {string} [before]
 */
export function asWritten(place, before = "") {
  const code = h(
    "code",
    { title: "Change it under “As a file”" },
    before + JSON.stringify(place.value),
  );
  return phrase("this", () => place.set(undefined), marking(place.path, code));
}

/**
 * A row of words and controls. Mistakes in it are told under it.
 * @param {(Child | Child[])[]} children
 */
export function line(...children) {
  const parts = children
    .flat()
    .map((child) =>
      typeof child === "string" && child.trim() ? h("span", {}, child.trim()) : child,
    );
  return h("div", { class: "line" }, parts);
}

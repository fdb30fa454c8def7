// "If the other figure is not undead", as menus.

/** @import {Builder} from "./builder.js" */
/** @import {Clause, Group, Part, Subject} from "./condition_text.js" */
/** @import {Place, Slot} from "./controls.js" */
/** @import {Option, Reading, Scope} from "./types.js" */
import { button, h } from "../dom.js";
import { parsed, written } from "./condition_text.js";
import { amount, field, line, marking, menu, numberIn, offer, remover, word } from "./controls.js";

const FORMULA = "formula";

/**
 * @param {Builder} builder
 * @param {Scope} scope
 * @returns {Subject[]}
 */
function subjectsIn({ menus: { readings } }, { figures, facts }) {
  return [
    ...Object.entries(figures).map(([id, words]) => ({ id, words, readings: readings.figure })),
    { id: "blow", words: "the attack", readings: readings.blow },
    { id: "", words: "just now", readings: [...facts, ...readings.table] },
  ];
}

/**
 * @param {Builder} builder
 * @param {Subject} subject
 * @param {Reading} [reading]
 * @returns {Clause}
 */
function fresh(builder, subject, reading = subject.readings[0]) {
  const { takes, among, choices, type } = reading;
  const words =
    among ??
    builder
      .wordsFor(takes)
      .filter((id) => !subject.readings.some((other) => other.among?.includes(id)));
  const first = takes === "number" ? "1" : takes && (words[0] ?? "");
  const [sign, other] = type === "text" ? ["==", choices[0] ?? ""] : [">=", "1"];
  return { subject, reading, argument: first, denied: false, sign, other };
}

/**
 * @param {Place} place The table that may get a condition.
 * @param {Scope} scope
 */
export function addCondition(place, scope) {
  const subjects = subjectsIn(place.builder, scope);
  place
    .at("if")
    .set(written(fresh(place.builder, subjects.find(({ id }) => id === "other") ?? subjects[0])));
}

/**
 * @param {Place} place
 * @param {Scope} scope
 */
export function ifButton(place, scope) {
  return (
    !place.has("if") &&
    button("+ if", () => addCondition(place, scope), { class: "offer", name: `${place.name}.if+` })
  );
}

/** @param {string} words With the place of its argument left out. */
function lead(words) {
  const [before, after = ""] = words.split("{}").map((part) => part.trim());
  if (!words.includes("{}")) return [before, ""];
  return /'s$/.test(before) ? [`${before} ${after} called…`, ""] : [`${before}…`, after];
}

/**
 * The lines of a table's `if`, one for each clause.
 * @param {Place} owner
 * @param {Scope} scope
 * @param {string} [opening]
 */
export function conditionLines(owner, scope, opening = "if") {
  if (!owner.has("if")) return null;
  const [place, { builder }] = [owner.at("if"), owner];
  const subjects = subjectsIn(builder, scope);
  const whole = parsed(String(place.value), subjects);
  const write = (isTyping = false) => place.set(written(whole) || undefined, isTyping);
  let count = 0;

  /**
   * @param {any} part
   * @param {string} key
   * @returns {Slot}
   */
  const slot = (part, key) => ({
    builder,
    path: place.path,
    name: `${place.name}.${count}.${key}`,
    get value() {
      return numberIn(part[key] ?? "");
    },
    set(value, isTyping) {
      part[key] = String(value);
      write(isTyping);
    },
  });

  /**
   * @param {Clause} clause
   * @param {(part: Part) => void} become
   */
  function question(clause, become) {
    const { subject, reading, denied } = clause;
    /** @type {Option[]} */
    const options = subject.readings.flatMap((each, index) => {
      /** @type {Option[]} */
      const both = [
        [`${index}`, lead(each.words)[0]],
        [`${index}!`, lead(each.denial)[0]],
      ];
      return both.slice(0, each.type === "truth" ? 2 : 1);
    });
    const choose = (/** @type {string} */ chosen) => {
      const picked = subject.readings[Number.parseInt(chosen, 10)];
      become({
        ...(picked === reading ? clause : fresh(builder, subject, picked)),
        denied: chosen.endsWith("!"),
      });
    };
    const value = `${subject.readings.indexOf(reading)}${denied ? "!" : ""}`;
    const [argument, other] = [slot(clause, "argument"), slot(clause, "other")];
    const signs = builder.menus.comparisons.filter(
      ([sign]) => reading.type === "number" || /[=!]=/.test(sign),
    );
    const known = reading.choices.length ? reading.choices : undefined;
    return [
      menu(slot({}, "reading"), "What is asked", options, { value, choose }),
      reading.takes === "number"
        ? amount(argument, "Distance", scope)
        : reading.takes && word(argument, reading.takes, reading.among),
      lead(reading.words)[1],
      reading.type !== "truth" && menu(slot(clause, "sign"), "How it compares", signs),
      reading.type === "number" && amount(other, "Compared with", scope),
      reading.type === "text" && word(other, reading.code, known),
    ];
  }

  /**
   * @param {Group} group
   * @param {Node | string} first What stands before its first clause.
   * @returns {HTMLElement[]}
   */
  function lines(group, first) {
    return group.parts.map((part, index) => {
      count += 1;
      const become = (/** @type {Part[]} */ ...parts) => {
        group.parts.splice(index, 1, ...parts);
        write();
      };
      /** @type {Option[]} */
      const joints = [
        ["and", "and"],
        ["or", "or"],
      ];
      const before = index ? menu(slot(group, "joint"), "And, or or", joints) : first;
      if ("joint" in part) return h("div", { class: "bracket" }, lines(part, before));
      const choose = (/** @type {string} */ id) => {
        const subject = subjects.find((each) => each.id === id);
        if (!subject) return;
        become(
          "subject" in part && part.subject.readings === subject.readings
            ? { ...part, subject }
            : fresh(builder, subject),
        );
      };
      /** @type {Option[]} */
      const whose = subjects.map(({ id, words }) => [id, words]);
      if ("formula" in part) whose.push([FORMULA, "this formula holds:"]);
      const value = "formula" in part ? FORMULA : part.subject.id;
      const add = (/** @type {string} */ joint) => {
        const added = fresh(
          builder,
          subjects.find(({ id }) => id === (value === "blow" ? "me" : "blow")) ?? subjects[0],
        );
        if (group.parts.length === 1) group.joint = joint;
        if (joint === group.joint) become(part, added);
        else become({ joint, parts: [part, added] });
      };
      return line(
        before,
        menu(slot({}, "subject"), "About whom", whose, { value, choose }),
        "formula" in part
          ? field(slot(part, "formula"), "Formula", undefined, { class: "formula" })
          : question(part, become),
        h(
          "span",
          { class: "tail" },
          offer("+ and / or", `${place.name}.${count}+`, joints, add),
          remover("this condition", () => become()),
        ),
      );
    });
  }

  return marking(place.path, h("div", { class: "condition" }, lines(whole, opening)));
}

// What the rule builder works with. own_rules/menus.py makes the menus.

/** @import {Doc, Path} from "../workshop/types.js" */

/**
 * @typedef {Record<string, Record<string, Doc>>} Pack By table, and then by id.
 * @typedef {{pack: Pack, rule: string, text: string, unread?: string}} Work `rule` is the one that
 *   is open. `unread` is typed text that could not be made into menus.
 * @typedef {{place: Path, text: string, line: number | null}} Mistake
 * @typedef {{text: string, mains: string[], texts: Record<string, string>, mistakes: Mistake[], warnings: Mistake[]}} Checked
 * @typedef {[string, string]} Option A value and its words.
 */

/**
 * Something that a condition can ask. `{}` stands for the word or number that it takes.
 * @typedef {object} Reading
 * @property {string} code
 * @property {"truth" | "number" | "text"} type
 * @property {string} words
 * @property {string} denial
 * @property {string} takes
 * @property {string[]} choices
 * @property {string[]} [among] It is worded so for just these words.
 */

/**
 * @typedef {{key: string, kind: string, required: boolean, usual: any, choices: string[], names: string}} Value
 * @typedef {{id: string, words: string, label: string, needs: string, rolls: boolean, often: boolean, values: Value[]}} Verb
 * @typedef {{id: string, words: string, whose: string, can: string[], facts: Reading[], often: boolean, attacking: boolean}} Moment
 */

/**
 * @typedef {object} Menus
 * @property {{id: string, words: string, choices: string[], of: string}[]} numbers
 * @property {Moment[]} moments
 * @property {Verb[]} verbs
 * @property {Option[]} refusals
 * @property {Option[]} costs
 * @property {Option[]} aims
 * @property {Option[]} comparisons
 * @property {Value[]} card
 * @property {string[]} periods
 * @property {Record<string, string>} figures
 * @property {string[]} sides
 * @property {string} gm
 * @property {string} units
 * @property {string} resources
 * @property {Record<"figure" | "blow" | "table" | "roll", Reading[]>} readings
 * @property {Record<string, string[]>} words
 * @property {string[]} taken
 * @property {string[]} tables
 */

/**
 * What can be said at some point of a sentence.
 * @typedef {object} Scope
 * @property {boolean} [attacking] The other figure is the one that is attacked.
 * @property {Record<string, string>} figures Those that can be named, with their words.
 * @property {Reading[]} facts
 * @property {string[]} can
 */

export {};

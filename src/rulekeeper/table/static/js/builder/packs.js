// Changes to a pack of own rules as a whole.

/** @import {Doc} from "../workshop/types.js" */
/** @import {Menus, Pack} from "./types.js" */

import { freeId, idFrom } from "../words.js";

/** @type {Record<string, {title: string, about: string}>} */
export const KINDS = {
  abilities: { title: "Ability", about: "some figures, items or places have it" },
  house_rules: { title: "House rule", about: "for every figure, with a switch" },
  statuses: { title: "Status", about: "it comes and goes, like poison" },
  scenario_rules: { title: "Scenario rule", about: "for every figure in one scenario" },
};
const PROSE = ["title", "text", "source", "readings", "name", "say", "summary", "notes"];

/**
 * @param {Doc} pack
 * @returns {[string, string][]} Each rule's table and id.
 */
export function rulesIn(pack) {
  const tables = Object.keys(pack).filter((table) => table in KINDS);
  return tables.flatMap((table) =>
    Object.keys(pack[table]).map((id) => /** @type {[string, string]} */ ([table, id])),
  );
}

/**
 * A pack or a whole scenario in which a rule has another id, wherever it is named.
 * @param {Doc} document
 * @param {Menus} menus
 * @param {string} old
 * @param {string} id
 * @returns {any}
 */
export function renamed(document, menus, old, id) {
  const values = menus.verbs.flatMap((verb) => verb.values);
  const naming = ["abilities", "statuses", "rules"];
  naming.push(...values.filter((value) => value.kind === "status").map((value) => value.key));
  /** @type {(value: any, under: string, depth: number) => any} */
  const walk = (value, under, depth) => {
    if (PROSE.includes(under) && depth !== 2) return value;
    if (Array.isArray(value)) return value.map((item) => walk(item, under, depth));
    if (typeof value === "string") {
      if (naming.includes(under)) {
        return value
          .split(",")
          .map((word) => (idFrom(word) === old ? id : word))
          .join(",");
      }
      return value
        .replaceAll(`has('${old}')`, `has('${id}')`)
        .replaceAll(`has("${old}")`, `has('${id}')`);
    }
    if (typeof value !== "object" || value === null) return value;
    const isKeyed = depth === 1 && (under in KINDS || under === "settings");
    const pairs = Object.entries(value).map(([key, inner]) => [
      isKeyed && key.split(".")[0] === old ? key.replace(old, id) : key,
      walk(inner, key, depth + 1),
    ]);
    return Object.fromEntries(pairs);
  };
  return walk(document, "", 0);
}

/**
 * Whatever the order of their keys.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}

/**
 * Adds a pack to a scenario or another pack. A different rule of the same id gets a new id.
 * @param {Doc} document
 * @param {Pack} pack
 * @param {Menus} menus
 * @returns {{document: Doc, added: Pack}}
 */
export function merged(document, pack, menus) {
  let added = pack;
  const clash = () =>
    rulesIn(added).find(([table, id]) =>
      rulesIn(document).some(
        ([there, other]) =>
          other === id && !isSame([there, document[there][id]], [table, added[table][id]]),
      ),
    );
  for (let found = clash(); found; found = clash()) {
    const taken = [...rulesIn(document), ...rulesIn(added)].map(([, id]) => id);
    added = renamed(added, menus, found[1], freeId(found[1], [...taken, ...menus.taken]));
  }
  const result = { ...document };
  for (const [table, cards] of Object.entries(added)) {
    for (const [id, card] of Object.entries(cards)) {
      const there = result[table]?.[id];
      if (there && !isSame(there, card)) {
        throw new Error(`There are two different ${table} called “${id}”. Rename one first.`);
      }
      result[table] = { ...result[table], [id]: card };
    }
  }
  return { document: result, added };
}

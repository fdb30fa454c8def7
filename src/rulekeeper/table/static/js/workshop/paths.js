// Reading and changing one value of a document, by its path.
/** @import {Path} from "./types.js" */

/**
 * @param {any} value
 * @param {Path} path
 * @returns {any}
 */
export function at(value, path) {
  return path.reduce((inner, key) => inner?.[key], value);
}

/**
 * A copy with one value changed, sharing the rest. Undefined removes it, and any table left empty.
 * @param {any} value
 * @param {Path} path
 * @param {unknown} item
 * @returns {any}
 */
export function put(value, [key, ...rest], item) {
  if (key === undefined) return item;
  let inner = put(value?.[key], rest, item);
  if (typeof key === "number") {
    return (value ?? []).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  }
  if (rest.length && !Object.keys(inner).length) inner = undefined;
  const table = { ...value, [key]: inner };
  if (inner === undefined) delete table[key];
  return table;
}

/**
 * A copy with one value changed. Undefined removes it; an empty table is a value like any other.
 * @param {any} value
 * @param {Path} path
 * @param {unknown} item
 * @returns {any}
 */
export function placed(value, [key, ...rest], item) {
  if (key === undefined) return item;
  const inner = placed(value?.[key], rest, item);
  if (typeof key === "number") {
    return [value ?? []].flat().toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  }
  const table = { ...value, [key]: inner };
  if (inner === undefined) delete table[key];
  return table;
}

// Words, ids and names.

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} id */
export function spoken(id) {
  return String(id).replace(/[-_]/g, " ");
}

/** @param {string} words */
export function idFrom(words) {
  const plain = words.toLowerCase().replace(/['’]/g, "");
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 50).replace(/-$/, "");
}

/**
 * @param {string} stem
 * @param {string[]} taken
 */
export function freeId(stem, taken) {
  let id = stem;
  for (let number = 2; taken.includes(id); number += 1) id = `${stem}-${number}`;
  return id;
}

/**
 * A list, or text with commas between its words.
 * @param {unknown} value
 */
export function commaList(value) {
  return String(value ?? "")
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
}

/** @param {number} time In milliseconds. */
export function dateAndTime(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

// Files from the user's disk, and to it.

import { attempt, button, dialog, h, wordsOf } from "./dom.js";

/**
 * A button, and the hidden input that it opens.
 * @param {string} label
 * @param {Record<string, unknown>} picker The input's properties.
 * @param {(files: File[]) => unknown} take
 * @param {Record<string, unknown>} [properties] The button's.
 */
export function fileButton(label, picker, take, properties = {}) {
  const input = h("input", { type: "file", hidden: true, ...picker });
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    if (files.length) await attempt(() => take(files));
    // Or the same file, once it is mended, could not be chosen again.
    input.value = "";
  };
  return [button(label, () => input.click(), properties), input];
}

/** @param {unknown} error Each of its lines is one mistake. */
export function mistakeList(error) {
  const lines = wordsOf(error).split("\n");
  return h(
    "ul",
    { class: "mistakes", role: "alert" },
    lines.map((line) => h("li", {}, line)),
  );
}

/**
 * If the files are refused, a dialog lists their mistakes.
 * @param {string} title
 * @param {(files: File[]) => Promise<unknown>} take
 * @returns {(files: File[]) => Promise<unknown>}
 */
export function listingMistakes(title, take) {
  return (files) => take(files).catch((error) => dialog(title, mistakeList(error)));
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {File[]} files
 * @returns {Promise<Record<string, string>>} By their names.
 */
export async function allInBase64(files) {
  const named = files.map(async (file) => [file.name, await inBase64(file)]);
  return Object.fromEntries(await Promise.all(named));
}

/** @param {File} file */
export function bitmapOf(file) {
  return createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read.`);
  });
}

/**
 * @param {string} title
 * @param {string} ending
 */
export function fileName(title, ending) {
  return `${title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}.${ending}`;
}

/**
 * @param {string} filename
 * @param {Blob | string} content
 */
export function download(filename, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

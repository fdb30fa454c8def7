// Packs of own rules and cards, added to the scenario of a study.

import { button, fill, h } from "../dom.js";
import { allInBase64, fileButton } from "../files.js";

/** @param {() => unknown} changed */
export function packPicker(changed) {
  /** @type {Record<string, string>} */
  const packs = {};
  const add = async (/** @type {File[]} */ files) => {
    Object.assign(packs, await allInBase64(files));
    await show();
  };
  const adder = fileButton(
    "Add a pack of your own rules…",
    { multiple: true, name: "packs" },
    add,
    { class: "quiet" },
  );
  const element = h("div", { class: "row" }, adder);
  const show = () => {
    const removers = Object.keys(packs).map((name) => {
      const remove = () => delete packs[name] && show();
      return button(`${name} ×`, remove, { "aria-label": `Leave out ${name}` });
    });
    fill(element, adder, removers);
    return changed();
  };
  return { element, read: () => ({ ...packs }) };
}

// A dungeon's levels: which one is on the board, and adding, naming and removing them.

/** @import {Draft} from "./draft.js" */
/** @import {Doc} from "./types.js" */
import { host } from "../api.js";
import { button, dialog, h, select, toast } from "../dom.js";
import { labelled } from "../forms.js";
import { uploadButton } from "../uploads.js";
import { put } from "./paths.js";

const STAIRS = "Put stairs Down on the level above, and they lead here.";

/** @type {(draft: Draft) => Doc[]} */
const lowerLevels = ({ whole }) => (Array.isArray(whole.levels) ? whole.levels : []);

/**
 * None, if there is only one.
 * @param {Draft} draft
 * @returns {string[]}
 */
export function levelNames(draft) {
  const names = [draft.whole.level_name, ...lowerLevels(draft).map((level) => level?.name)];
  return names.length > 1 ? names.map((name, index) => name ?? `Level ${index + 1}`) : [];
}

/** @param {Draft} draft */
export function levelControls(draft) {
  if (!draft.levelKeys.length || draft.whole.random) return null;
  const names = levelNames(draft);
  /** @type {[string, string][]} */
  const listed = names.map((name, index) => [String(index), name]);
  const show = (/** @type {string} */ index) => draft.show(Number(index));
  const path = draft.level ? ["levels", draft.level - 1, "name"] : ["level_name"];
  const name = h("input", { name: path.join("."), value: names[draft.level] ?? "" });
  name.onchange = () => draft.changeWhole(put(draft.whole, path, name.value.trim() || undefined));
  const remove = () =>
    draft.changeWhole(put(draft.whole, ["levels", draft.level - 1], undefined), draft.level - 1);
  return h(
    "div",
    { class: "stack tight" },
    names.length > 0 &&
      h(
        "div",
        { class: "fields" },
        labelled("Level shown", select(listed, String(draft.level), show, { name: "level" })),
        labelled("Its name", name),
      ),
    h(
      "div",
      { class: "row" },
      button("Add a level…", () => offerLevels(draft)),
      draft.level > 0 && button("Remove this level", remove, { class: "bad" }),
    ),
  );
}

/** @param {Draft} draft */
async function offerLevels(draft) {
  const { cards } = await host("GET", `/catalog/${draft.whole.game}`);
  if (document.querySelector("dialog[open]")) return;
  let isTaken = false;
  /** @param {string} key None, for an empty level. */
  const add = async (key) => {
    if (isTaken) return;
    isTaken = true;
    try {
      const whole = await host("POST", "/workshop/level", { document: draft.whole, key });
      box.close();
      draft.changeWhole(whole, whole.levels.length);
      toast(STAIRS);
    } finally {
      isTaken = !box.open;
    }
  };
  /** @type {Doc[]} */
  const usable = cards.filter((/** @type {Doc} */ c) => !c.error && c.id !== draft.opened.key);
  usable.sort((a, b) => Number(b.own) - Number(a.own));
  const imported = (/** @type {Doc} */ { card }) => {
    if (!card) throw new Error("That is no map or scenario.");
    return add(card.id);
  };
  const box = dialog(
    "Add a level",
    button("An empty one", () => add(""), { class: "primary" }),
    uploadButton("From a map's file…", imported),
    h("p", { class: "soft" }, "Or copy the map, monsters and treasure of one of these:"),
    h(
      "div",
      { class: "menu" },
      usable.map((card) => button(card.title, () => add(card.id))),
    ),
  );
  box.addEventListener("close", () => {
    [document.ondragover, document.ondrop] = [null, null];
  });
}

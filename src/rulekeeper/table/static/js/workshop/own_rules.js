// A scenario's own rules: adding them from the library, and opening the builder on them.

/** @import {Pack} from "../builder/types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Doc} from "./types.js" */
import { host } from "../api.js";
import { Builder } from "../builder/builder.js";
import { launchButtons } from "../builder/launch.js";
import { libraryOf, menusOf, ruleButton } from "../builder/library.js";
import { KINDS, merged, renamed, rulesIn } from "../builder/packs.js";
import { button, dialog, h, toast } from "../dom.js";
import { capitalized, commaList, spoken } from "../words.js";
import { finishTyping } from "./kept.js";
import { put } from "./paths.js";

/**
 * The scenario with these rules in place of its own. A new house rule is on, and what is gone is
 * no longer a switch.
 * @param {Doc} document
 * @param {Pack} pack
 */
function withRules(document, pack) {
  let result = document;
  for (const table of new Set([...Object.keys(KINDS), ...Object.keys(pack)])) {
    const cards = table in KINDS ? pack[table] : { ...document[table], ...pack[table] };
    result = put(result, [table], Object.keys(cards ?? {}).length ? cards : undefined);
  }
  const [before, after] = [document, pack].map((each) => Object.keys(each.house_rules ?? {}));
  const gone = before.filter((id) => !after.includes(id));
  for (const key of Object.keys(document.settings ?? {})) {
    if (gone.includes(key.split(".")[0])) result = put(result, ["settings", key], undefined);
  }
  const added = after.filter((id) => !before.includes(id));
  const on = typeof document.rules === "string" ? commaList(document.rules) : document.rules;
  if (!on || String(on) === "all" || !(gone.length + added.length)) return result;
  const kept = on.filter((/** @type {string} */ id) => id !== "none" && !gone.includes(id));
  return put(result, ["rules"], [...new Set([...kept, ...added])]);
}

/** @param {Doc} document */
function ownTables(document) {
  return Object.fromEntries(Object.entries(document).filter(([table]) => table in KINDS));
}

/**
 * @param {Draft} draft
 * @param {string} [rule] With none, a new one is begun.
 */
async function openBuilder(draft, rule) {
  if (draft.level) draft.show(0);
  const { game } = draft.document;
  const text = JSON.stringify({ game, ...ownTables(draft.document) });
  const [menus, pack] = await Promise.all([
    menusOf(game),
    host("POST", `/workshop/builder/${game}/read`, { text }),
  ]);
  if (document.querySelector("dialog.building")) return;
  const builder = new Builder(game, menus, { pack, rule: rule ?? "", text: "" }, draft.document);
  /** @type {WeakMap<Pack, Doc>} Undoing a new name must bring back the lists that had the old one. */
  const scenarios = new WeakMap([[pack, draft.document]]);
  let scenario = draft.document;
  builder.addEventListener("rename", (event) => {
    const [old, id] = /** @type {CustomEvent} */ (event).detail;
    scenario = renamed(scenario, menus, old, id);
  });
  builder.addEventListener("change", () => {
    scenario = scenarios.get(builder.work.pack) ?? withRules(scenario, builder.work.pack);
    scenarios.set(builder.work.pack, scenario);
    builder.scenario = scenario;
    draft.change(scenario);
  });
  if (!rule) builder.addRule("abilities");
  const keep = async () => {
    await builder.takeInFile();
    const { added } = await host("POST", `/workshop/library/${game}/keep`, builder.sent);
    toast(added ? "It is in your library." : "It is in your library already.");
  };
  const close = async () => {
    finishTyping();
    await builder.takeInFile();
    box.close();
  };
  const bar = h(
    "div",
    { class: "row spread builder-bar" },
    h(
      "div",
      { class: "row" },
      button("Undo", () => builder.undo()),
      button("Keep in my library", keep),
    ),
    h("div", { class: "row" }, launchButtons(builder), button("Done", close)),
  );
  const box = dialog("This scenario's own rules", bar, builder.element);
  box.classList.add("building");
  // Text that cannot be read yet would be lost with the dialog.
  box.oncancel = (event) => builder.work.unread !== undefined && event.preventDefault();
  box.onpointerdown = null;
  box
    .querySelector("header .close")
    ?.replaceWith(button("×", close, { class: "quiet close", "aria-label": "Close" }));
}

/** @param {Draft} draft */
async function addFromLibrary(draft) {
  const { game } = draft.document;
  const [{ rules, recipes }, menus] = await Promise.all([libraryOf(game), menusOf(game)]);
  /** @param {typeof rules} entries */
  const shelf = (entries) =>
    h(
      "ul",
      { class: "rules" },
      entries.map((entry) => {
        const add = () => {
          const { document } = merged(draft.document, entry.pack, menus);
          draft.change(
            withRules(
              { ...document, house_rules: draft.document.house_rules },
              ownTables(document),
            ),
          );
          box.close();
          const isCarried = ["abilities", "statuses"].includes(entry.table);
          toast(`${entry.title} is added.${isCarried ? " Open it to say who has it." : ""}`);
        };
        return h("li", {}, ruleButton(entry, add));
      }),
    );
  if (document.querySelector("dialog[open]")) return;
  const box = dialog(
    "Add a rule",
    rules.length > 0 && [h("h3", {}, "Your library"), shelf(rules)],
    h("h3", {}, "Ready-made"),
    shelf(recipes),
  );
  box.classList.add("wide");
}

/** @param {Draft} draft */
export function ownRules(draft) {
  const rows = rulesIn(draft.document).map(([table, id]) => {
    const title = draft.document[table][id]?.title ?? capitalized(spoken(id));
    return button([`${title} `, h("span", { class: "tag" }, KINDS[table].title)], () =>
      openBuilder(draft, id),
    );
  });
  return h(
    "section",
    { class: "entry stack tight", "aria-label": "Own rules" },
    h("b", {}, "Own rules"),
    rows,
    h(
      "div",
      { class: "row" },
      button("Build a rule…", () => openBuilder(draft)),
      button("Add from the library…", () => addFromLibrary(draft)),
    ),
  );
}

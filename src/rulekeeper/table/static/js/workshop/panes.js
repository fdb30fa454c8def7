// Beside the editor's board: the problems, what is selected, and the scenario as a whole.

/** @import {Canvas} from "./canvas.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Doc, Kit, Path, Problem} from "./types.js" */
import { host } from "../api.js";
import { button, dialog, fill, h, refill } from "../dom.js";
import { labelled } from "../forms.js";
import { Switches } from "../start/switches.js";
import { capitalized, freeId } from "../words.js";
import { Inspector } from "./inspector.js";
import { levelControls } from "./levels.js";
import { ownRules } from "./own_rules.js";
import { at, put } from "./paths.js";
import { photoControls } from "./photo.js";
import { keepingTyping } from "./redraw.js";
import { rosterList } from "./roster.js";
import { moved, partsOf } from "./shapes.js";

const OFTEN_SET = [
  "name",
  "profile",
  "kind",
  "height",
  "standable",
  "slope",
  "turn",
  "monsters",
  "quest",
  "notes",
  "items",
  "secret",
  "leader",
  "abilities",
];
const SCENARIO_FIRST = [
  "profiles",
  "goal",
  "goals",
  "victory",
  "points",
  "party",
  "dark",
  "last_round",
  "overlord",
  "red",
  "blue",
];

export class Panes {
  problems = h("div", { class: "stack tight problems" });
  selection = h("div", { class: "stack inspector" });
  scenario = h("div", { class: "stack inspector" });
  #rosters = h("div", { class: "stack tight" });
  #inspector;
  #draft;
  #canvas;

  /**
   * @param {Draft} draft
   * @param {Canvas} canvas
   */
  constructor(draft, canvas) {
    this.#draft = draft;
    this.#canvas = canvas;
    this.#inspector = new Inspector(draft);
  }

  showProblems() {
    const { problems = [], warnings = [], kit } = this.#draft.drawing ?? {};
    const items = problems.flatMap((problem) => {
      const { place, text } = problem;
      const thing = this.#canvas.things.find(({ path }) =>
        path.every((key, i) => key === place[i]),
      );
      const find = () => {
        if (problem.level !== undefined) return this.#draft.show(problem.level);
        this.#canvas.select(thing?.path);
        if (thing) this.#canvas.board.camera.show(thing.outlines[0].points[0]);
      };
      return [button(`! ${text}`, find, { class: "problem" }), this.#mend(problem)];
    });
    const ready = h("p", { class: "ready" }, "✓ Ready to play");
    fill(
      this.problems,
      kit?.remarks.map((text) => h("p", {}, text)),
      items.length ? items : ready,
      warnings.map(({ text }) => h("p", { class: "notice" }, text)),
    );
    refill(
      this.#rosters,
      kit?.rosters.map((roster) => rosterList(this.#draft, roster)),
    );
  }

  /**
   * A key that the format does not know has no field, so it is mended from its problem.
   * @param {Problem} problem
   */
  #mend({ place, code, suggestion: meant }) {
    const draft = this.#draft;
    const value = at(draft.document, place);
    if (code !== "unknown-key" || value === undefined) return null;
    const without = () => put(draft.document, place, undefined);
    const rename = () => draft.change(put(without(), place.with(-1, meant), value));
    return h(
      "div",
      { class: "row" },
      meant && button(`Make it “${meant}”`, rename),
      button(`Remove “${place.at(-1)}”`, () => draft.change(without())),
    );
  }

  /** Fills the forms again. The field that was being typed in keeps the keyboard. */
  showForms() {
    const kit = this.#draft.drawing?.kit;
    if (!kit) return;
    keepingTyping(() => {
      fill(this.selection, this.#selected(kit));
      fill(this.scenario, this.#whole(kit));
    });
  }

  /** @param {Kit} kit */
  #selected(kit) {
    const path = this.#canvas.selected;
    const item = path && at(this.#draft.document, path);
    if (!path || !item)
      return [h("p", { class: "soft" }, "Select something on the board to edit it.")];
    const brush = kit.brushes.find((each) => each.key.split(".")[0] === path[0]);
    const title =
      item.name ?? item.id ?? item.profile ?? item.kind ?? brush?.label ?? String(path[0]);
    const parts = partsOf(item, kit);
    return [
      h("h2", {}, capitalized(String(title).replaceAll("-", " "))),
      h(
        "div",
        { class: "row" },
        typeof path[1] === "number" && button("Duplicate", () => this.#duplicate(path, kit)),
        parts.length > 0 && button("Reshape", () => this.#takeApart(path, kit)),
        button("Delete", () => this.remove(), { class: "bad" }),
      ),
      ...(Array.isArray(item) ? [] : this.#inspector.table(path, { first: OFTEN_SET })),
    ];
  }

  remove() {
    const path = this.#canvas.selected;
    this.#canvas.select(undefined);
    if (path) this.#draft.set(path, undefined);
  }

  /**
   * @param {Path} path
   * @param {Kit} kit
   */
  #duplicate([key, index], kit) {
    /** @type {Doc[]} */
    const others = this.#draft.document[key];
    const copy = moved(others[Number(index)], [kit.unit ? kit.snap * 7 : 1, 0]);
    const taken = others.map((other) => other.id);
    if (copy.id) copy.id = freeId(copy.id.replace(/-\d+$/, ""), taken);
    this.#canvas.place([key, others.length], copy);
    this.#canvas.select([key, others.length]);
  }

  /**
   * @param {Path} path
   * @param {Kit} kit
   */
  #takeApart(path, kit) {
    const parts = partsOf(at(this.#draft.document, path), kit);
    const [key, index] = path;
    this.#draft.set([key], this.#draft.document[key].toSpliced(index, 1, ...parts));
    this.#canvas.select(path);
  }

  /** @param {Kit} kit */
  #whole(kit) {
    const draft = this.#draft;
    const words = ["title", "summary"].map((name) => {
      const input = h(name === "title" ? "input" : "textarea", {
        name,
        value: draft.document[name] ?? "",
      });
      input.onchange = () => draft.set([name], input.value.trim() || undefined);
      return labelled(capitalized(name), input);
    });
    const hidden = [
      ...kit.brushes.map((brush) => brush.key),
      ...(kit.rosters.length ? ["warbands"] : []),
      ...(draft.levelKeys.length ? ["levels", "level_name"] : []),
    ];
    return [
      ...words,
      levelControls(draft),
      button("House rules and switches…", () => this.#switches()),
      ownRules(draft),
      !draft.level && photoControls(draft, this.#canvas),
      this.#rosters,
      ...this.#inspector.table([], { first: SCENARIO_FIRST, hidden }),
    ];
  }

  async #switches() {
    const draft = this.#draft;
    const { game, settings = {} } = draft.document;
    const { all, on } = await host("POST", "/workshop/switches", {
      document: put(draft.document, ["picture"], undefined),
    });
    const switches = new Switches(game, all, on, flat(settings));
    const box = dialog(
      "Switches",
      switches.element,
      button("Done", () => box.close(), { class: "primary" }),
    );
    box.classList.add("wide");
    const before = JSON.stringify(switches.read());
    box.addEventListener("close", () => {
      const chosen = switches.read();
      if (JSON.stringify(chosen) === before) return;
      const usual = switches.rules.flatMap((rule) => rule.settings ?? []);
      const changed = Object.entries(chosen.settings).filter(
        ([id, value]) => usual.find((s) => s.id === id)?.default !== value,
      );
      const ruled = put(draft.document, ["rules"], chosen.rules);
      draft.change(
        put(ruled, ["settings"], changed.length ? Object.fromEntries(changed) : undefined),
      );
    });
  }
}

/**
 * TOML reads `darkness.penalty = 3` as a table within a table.
 * @param {Doc} settings
 * @returns {Record<string, number>}
 */
function flat(settings) {
  const pairs = Object.entries(settings).flatMap(([rule, inner]) =>
    typeof inner === "object"
      ? Object.entries(inner).map(([name, value]) => [`${rule}.${name}`, value])
      : [[rule, inner]],
  );
  return Object.fromEntries(pairs);
}

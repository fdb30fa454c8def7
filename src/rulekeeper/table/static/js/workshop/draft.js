// The scenario being edited: its undo history, its drawing, and saving it.

/** @import {Doc, Drawing, Opened, Path, Problem} from "./types.js" */
/** @import {Keeper} from "./kept.js" */
import { host } from "../api.js";
import { attempt } from "../dom.js";
import { finishTyping } from "./kept.js";
import { put } from "./paths.js";

const MOST_UNDOS = 200;

export class Draft extends EventTarget {
  /** @type {Drawing | undefined} */
  drawing;
  /** @type {Doc[]} */
  past = [];
  /** @type {Doc[]} */
  future = [];
  /** @type {Doc | undefined} */
  #drawn;
  /** @type {Doc | undefined} */
  #saved;
  /** @type {Promise<void> | undefined} */
  #drawingNow;
  /** @type {Promise<unknown>} Saves take turns, so that the second knows the first one's key. */
  #saving = Promise.resolve();
  #keeper;
  /** @type {WeakMap<Doc, number>} The level that was changed, to go from each version to the next. */
  #changedOn = new WeakMap();
  /** The level that is shown: 0 for the scenario's own map. */
  level = 0;

  /**
   * @param {Opened} opened
   * @param {boolean} isSaved
   * @param {Keeper} keeper
   */
  constructor(opened, isSaved, keeper) {
    super();
    this.#keeper = keeper;
    this.opened = opened;
    this.whole = opened.document;
    /** The scenario with the shown level's keys in place of the first level's. */
    this.document = this.whole;
    this.#saved = isSaved ? this.whole : undefined;
  }

  get isSaved() {
    return this.whole === this.#saved;
  }

  /** The keys that each level has for itself. None, in a game without levels. */
  get levelKeys() {
    const { properties = {} } = this.opened.schema.$defs?.LevelForm ?? {};
    return Object.keys(properties).filter((key) => !["id", "name", "scenario"].includes(key));
  }

  /** @param {number} level */
  show(level) {
    this.#become(this.whole, level, false);
  }

  /**
   * Goes from the whole to what is shown, and back.
   * @param {Doc} document
   */
  #swapped(document) {
    if (!this.level) return document;
    const [top, lower] = [{ ...document }, { ...document.levels[this.level - 1] }];
    for (const key of this.levelKeys) {
      [top[key], lower[key]] = [lower[key], top[key]];
      for (const table of [top, lower]) if (table[key] === undefined) delete table[key];
    }
    return { ...top, levels: document.levels.with(this.level - 1, lower) };
  }

  /**
   * With its place in what is shown, and the level that it is on.
   * @param {Problem} problem
   * @returns {Problem}
   */
  #located(problem) {
    const { place } = problem;
    const isLower = place[0] === "levels" && place.length > 1;
    const within = isLower ? place.slice(2) : place;
    if (!this.levelKeys.includes(String(within[0]))) return problem;
    const level = isLower ? Number(place[1]) + 1 : 0;
    if (level === this.level) return { ...problem, place: within };
    return { ...problem, level, place: level ? place : ["levels", this.level - 1, ...place] };
  }

  get isDrawn() {
    return this.document === this.#drawn;
  }

  /** @param {Doc} document */
  change(document) {
    if (JSON.stringify(document) === JSON.stringify(this.document)) return;
    this.changeWhole(this.#swapped(document));
  }

  /**
   * @param {Doc} whole
   * @param {number} [level] The one to show then.
   */
  changeWhole(whole, level = this.level) {
    this.#changedOn.set(this.whole, this.level);
    this.past = [...this.past.slice(-MOST_UNDOS), this.whole];
    this.future = [];
    this.#become(whole, level);
  }

  /**
   * @param {Path} path
   * @param {unknown} value
   */
  set(path, value) {
    this.change(put(this.document, path, value));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {boolean} [asCopy] */
  save(asCopy = false) {
    finishTyping();
    const saving = this.#saving.then(() => this.#save(asCopy));
    this.#saving = saving.catch(() => {});
    return saving;
  }

  /** @param {boolean} asCopy */
  async #save(asCopy) {
    const { whole: document, opened } = this;
    const wish = { key: asCopy ? "" : opened.key, text: opened.text, document };
    Object.assign(opened, await host("POST", "/workshop/save", wish));
    this.#saved = document;
    await (this.isSaved ? this.#keeper.saved(`/editor?scenario=${opened.key}`) : this.keep());
    this.dispatchEvent(new Event("change"));
    return opened;
  }

  keep() {
    const { whole: document, opened } = this;
    return this.#keeper.keep(document.title ?? "Untitled", { ...opened, document });
  }

  draw() {
    this.#drawingNow ??= this.#catchUp().finally(() => {
      this.#drawingNow = undefined;
    });
    return this.#drawingNow;
  }

  async #catchUp() {
    while (!this.isDrawn) {
      const document = this.document;
      // The editor shows the picture itself, so it need not travel with every change.
      const [whole, shown] = [this.whole, document].map((each) =>
        put(each, ["picture"], undefined),
      );
      const body = { document: whole, shown: this.level ? shown : null };
      /** @type {Drawing} */
      const drawing = await host("POST", "/workshop/draw", body);
      const [problems, warnings] = [drawing.problems, drawing.warnings].map((listed) =>
        listed.map((problem) => this.#located(problem)),
      );
      this.drawing = { ...drawing, problems, warnings };
      this.#drawn = document;
      this.dispatchEvent(new Event("drawn"));
    }
  }

  /**
   * @param {Doc[]} from
   * @param {Doc[]} to
   */
  #travel(from, to) {
    const document = from.pop();
    if (!document) return;
    const earlier = from === this.past ? document : this.whole;
    to.push(this.whole);
    this.#become(document, this.#changedOn.get(earlier) ?? this.level);
  }

  /**
   * @param {Doc} whole
   * @param {number} level
   */
  #become(whole, level, isChanged = true) {
    const before = this.level;
    this.whole = whole;
    this.level = whole.levels?.[level - 1] instanceof Object ? level : 0;
    this.document = this.#swapped(whole);
    if (isChanged) this.keep();
    if (this.level !== before) this.dispatchEvent(new Event("level"));
    this.dispatchEvent(new Event("change"));
    attempt(() => this.draw());
  }
}

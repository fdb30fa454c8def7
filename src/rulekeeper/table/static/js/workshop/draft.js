// The scenario being edited: its undo history, its drawing, and saving it.

/** @import {Doc, Drawing, Opened, Path} from "./types.js" */
import { host } from "../api.js";
import { attempt } from "../dom.js";

const MOST_UNDOS = 200;
/** Where work that was never saved outlives a closed tab. */
export const UNSAVED = "unsaved-scenario";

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
  #isDrawing = false;

  /**
   * @param {Opened} opened
   * @param {boolean} isSaved
   */
  constructor(opened, isSaved) {
    super();
    this.opened = opened;
    this.document = opened.document;
    this.#saved = isSaved ? this.document : undefined;
  }

  get isSaved() {
    return this.document === this.#saved;
  }

  get isDrawn() {
    return this.document === this.#drawn;
  }

  /** @param {Doc} document */
  change(document) {
    if (JSON.stringify(document) === JSON.stringify(this.document)) return;
    this.past = [...this.past.slice(-MOST_UNDOS), this.document];
    this.future = [];
    this.#become(document);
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

  async save() {
    const { document, opened } = this;
    const saved = await host("POST", "/workshop/save", { ...opened, schema: null, document });
    Object.assign(opened, saved);
    this.#saved = document;
    if (this.isSaved) localStorage.removeItem(UNSAVED);
    history.replaceState(null, "", `/editor?scenario=${opened.key}`);
    this.dispatchEvent(new Event("change"));
    return opened;
  }

  async draw() {
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    try {
      while (!this.isDrawn) {
        const document = this.document;
        // The editor shows the picture itself, so it need not travel with every change.
        const body = { document: put(document, ["picture"], undefined) };
        this.drawing = await host("POST", "/workshop/draw", body);
        this.#drawn = document;
        this.dispatchEvent(new Event("drawn"));
      }
    } finally {
      this.#isDrawing = false;
    }
  }

  /**
   * @param {Doc[]} from
   * @param {Doc[]} to
   */
  #travel(from, to) {
    const document = from.pop();
    if (!document) return;
    to.push(this.document);
    this.#become(document);
  }

  /** @param {Doc} document */
  #become(document) {
    this.document = document;
    try {
      localStorage.setItem(UNSAVED, JSON.stringify({ ...this.opened, document }));
    } catch {
      // A large picture does not fit. The page still warns before it is left.
    }
    this.dispatchEvent(new Event("change"));
    attempt(() => this.draw());
  }
}

// Work that is not saved yet, kept in this browser: one entry for each draft.

import { newId, Refusal } from "../api.js";
import { button, dialog, h } from "../dom.js";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {"scenario" | "rule" | "campaign"} kind
 * @property {string} title
 * @property {number} time
 * @property {any} work
 */

const DRAFTS = "drafts";
const THIS_TAB = newId();

/** @type {Promise<IDBDatabase>} Local storage would not hold a scenario's picture. */
const opening = new Promise((resolve, reject) => {
  const request = indexedDB.open("workshop", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(DRAFTS, { keyPath: "id" });
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * @param {IDBTransactionMode} mode
 * @param {(drafts: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
async function inStore(mode, use) {
  const transaction = (await opening).transaction(DRAFTS, mode);
  const request = use(transaction.objectStore(DRAFTS));
  // At once, since the page may be closing.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Kept} kept */
export function keep(kept) {
  return inStore("readwrite", (drafts) => drafts.put(kept));
}

/** @param {string} id */
export function discard(id) {
  localStorage.removeItem(`draft-${id}`);
  return inStore("readwrite", (drafts) => drafts.delete(id));
}

/** @returns {Promise<Kept[]>} The latest first. */
export async function allKept() {
  // Release 0.1.0 kept one draft, here.
  const work = JSON.parse(localStorage.getItem("unsaved-scenario") ?? "null");
  if (work) {
    const title = work.document.title ?? "Untitled";
    await keep({ id: "first", kind: "scenario", title, time: Date.now(), work });
    localStorage.removeItem("unsaved-scenario");
  }
  /** @type {Kept[]} */
  const found = await inStore("readonly", (drafts) => drafts.getAll());
  return found.sort((a, b) => b.time - a.time);
}

/** @param {Kept} kept */
export function addressOf({ kind, id }) {
  return `/${{ scenario: "editor", rule: "builder", campaign: "campaign" }[kind]}?draft=${id}`;
}

/** One page's draft. Its id is in the page's address, so a reload finds it. */
export class Keeper {
  #id = newId();
  #isAtRisk = false;
  #kind;

  /** @param {Kept["kind"]} kind */
  constructor(kind) {
    this.#kind = kind;
    addEventListener("beforeunload", (event) => {
      finishTyping();
      if (this.#isAtRisk) event.preventDefault();
    });
  }

  /** @returns {Promise<any>} The draft that the address names, if it is still there. */
  async resume() {
    const id = new URLSearchParams(location.search).get("draft");
    /** @type {Kept | undefined} */
    const found = id && (await inStore("readonly", (drafts) => drafts.get(id)));
    if (found) {
      this.#id = found.id;
      localStorage.setItem(`draft-${found.id}`, THIS_TAB);
    }
    this.#show(location.href);
    return found?.work;
  }

  /**
   * @param {string} title
   * @param {unknown} work
   */
  keep(title, work) {
    // A draft that another tab has opened is that tab's, and this one starts its own.
    if (!this.#isMine) {
      this.#id = newId();
      this.#show(location.href);
    }
    this.#isAtRisk = false;
    return keep({ id: this.#id, kind: this.#kind, title, time: Date.now(), work }).catch(() => {
      this.#isAtRisk = true;
    });
  }

  /** @param {string} address Where the saved work is found. */
  async saved(address) {
    this.#show(address);
    this.#isAtRisk = false;
    if (this.#isMine) await discard(this.#id);
  }

  get #isMine() {
    return (localStorage.getItem(`draft-${this.#id}`) ?? THIS_TAB) === THIS_TAB;
  }

  /** @param {string} page */
  #show(page) {
    const address = new URL(page, location.href);
    address.searchParams.set("draft", this.#id);
    history.replaceState(null, "", address);
  }
}

/** Takes in what is being typed, as leaving the field would. */
export function finishTyping() {
  const field = document.activeElement;
  if (field?.matches("input[name]:not([type=file], [type=checkbox]), textarea")) {
    field.dispatchEvent(new Event("change"));
  }
}

/**
 * Where another tab has saved since, offers to keep both versions. Any other error is thrown on.
 * @param {unknown} error
 * @param {() => unknown} saveCopy
 * @param {HTMLElement[]} more
 */
export function offerCopy(error, saveCopy, ...more) {
  if (!(error instanceof Refusal && error.status === 409)) throw error;
  const keepBoth = () => {
    box.close();
    return saveCopy();
  };
  document.querySelector("dialog")?.remove();
  const offer = button("Keep both: save this as a copy", keepBoth, { class: "primary" });
  const box = dialog("Not saved", h("p", {}, error.message), offer, more);
}

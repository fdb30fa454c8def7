// The rule builder: sentences of menus, the text that they make, and the file behind them.

/** @import {Doc} from "../workshop/types.js" */
/** @import {Checked, Menus, Mistake, Pack, Work} from "./types.js" */
import { host } from "../api.js";
import { button, errorNotice, fill, h, onceButton } from "../dom.js";
import { ask } from "../forms.js";
import { capitalized, freeId, idFrom, spoken } from "../words.js";
import { placed } from "../workshop/paths.js";
import { keepingTyping, whenHandsAreOff } from "../workshop/redraw.js";
import { ruleCard } from "./card.js";
import { offer } from "./controls.js";
import { KINDS, renamed, rulesIn } from "./packs.js";
import { Tryout } from "./tryout.js";

/** Long enough to finish typing a number. */
const PAUSE_MS = 200;
const MOST_UNDOS = 200;

/** It tells of each `change`, and of a `rename` with the old id and the new. */
export class Builder extends EventTarget {
  /** @type {Work[]} */
  past = [];
  /** @type {Work[]} */
  future = [];
  /** @type {Checked | undefined} */
  checked;
  isDetailed = false;
  #typingIn = "";
  #isOneStep = false;
  #timer = 0;
  #others = h("div", { class: "others" });
  #card = h("div", { class: "stack tight" });
  #text = h("div", { class: "reads-as", "aria-live": "polite" });
  #file = h("textarea", {
    name: "file",
    spellcheck: false,
    autocapitalize: "off",
    "aria-label": "The rule as a file",
  });
  #fileMistakes = h("div", { class: "stack tight", "aria-live": "polite" });
  #menus = h(
    "div",
    { class: "stack" },
    this.#others,
    h("section", { class: "panel stack" }, this.#card),
  );
  #draw = () => this.#show();

  /**
   * @param {string} game
   * @param {Menus} menus
   * @param {Work} work
   * @param {Doc} [scenario] The one that the rules are in, if any.
   */
  constructor(game, menus, work, scenario) {
    super();
    this.game = game;
    this.menus = menus;
    this.work = work;
    this.scenario = scenario;
    this.tryout = new Tryout(this);
    this.#file.value = work.unread ?? work.text;
    this.#file.oninput = () => this.change({ unread: this.#file.value }, "file");
    const file = h(
      "details",
      { class: "panel file", open: work.unread !== undefined },
      h("summary", {}, "As a file (TOML)"),
      h(
        "div",
        { class: "stack tight" },
        h("p", { class: "soft small" }, "Type or paste here, and the menus follow."),
        this.#file,
        this.#fileMistakes,
      ),
    );
    this.element = h("div", { class: "builder" }, this.#menus, this.tryout.element, file);
    this.#show();
    this.#check();
  }

  get table() {
    return rulesIn(this.work.pack).find(([, id]) => id === this.work.rule)?.[0] ?? "";
  }

  /** @returns {Doc} */
  get rule() {
    return this.work.pack[this.table]?.[this.work.rule] ?? {};
  }

  /** The rule that the pack is for: one that no other rule needs. */
  get mainRule() {
    const { mains = [] } = this.checked ?? {};
    const known = mains.filter((id) => this.titleOf(id));
    return known.includes(this.work.rule) ? this.work.rule : (known[0] ?? this.work.rule);
  }

  get ownStatuses() {
    return Object.keys(this.work.pack.statuses ?? {}).filter((id) => id !== this.work.rule);
  }

  /** What the server needs, to say anything about the rules. */
  get sent() {
    const tables = this.menus.tables.filter((table) => !(table in KINDS) && this.scenario?.[table]);
    const cards = Object.fromEntries(tables.map((table) => [table, this.scenario?.[table]]));
    return { pack: this.work.pack, rule: this.work.rule, text: this.work.text, cards };
  }

  /**
   * @param {string} route
   * @param {object} [more]
   */
  post(route, more) {
    return host("POST", `/workshop/builder/${this.game}/${route}`, { ...this.sent, ...more });
  }

  /** @param {string} id */
  titleOf(id) {
    const [table] = rulesIn(this.work.pack).find(([, other]) => other === id) ?? [];
    return table ? String(this.work.pack[table][id].title ?? capitalized(spoken(id))) : undefined;
  }

  /**
   * @param {string} kind
   * @returns {string[]} The pack's own first.
   */
  wordsFor(kind) {
    const { pack } = this.work;
    const ids = (/** @type {string} */ table) => {
      const theirs = this.scenario?.[table];
      if (Array.isArray(theirs)) return theirs.map((thing) => thing?.id).filter(Boolean);
      return Object.keys({ ...pack[table], ...theirs });
    };
    const all = (/** @type {RegExp} */ pattern) =>
      [...JSON.stringify(pack).matchAll(pattern)].map((found) => found[1]);
    /** @type {Record<string, string[]>} */
    const own = {
      status: Object.keys(pack.statuses ?? {}),
      tag: [
        ...Object.keys({ ...pack.abilities, ...pack.statuses }).filter(
          (id) => id !== this.work.rule,
        ),
        ...ids("items"),
      ],
      place: [...ids("sections"), ...ids("zones"), ...ids("kinds")],
      counter: all(/(?:"(?:set|count)":"|count\(')([\w-]+)/g),
    };
    return [...new Set([...(own[kind] ?? ids(`${kind}s`)), ...(this.menus.words[kind] ?? [])])];
  }

  /**
   * @param {Partial<Work>} parts
   * @param {string} [typingIn] What is typed in one field is undone as one step.
   */
  change(parts, typingIn = "") {
    const work = { ...this.work, ...parts };
    if (JSON.stringify(work) !== JSON.stringify(this.work)) {
      if (!this.#isOneStep && (!typingIn || typingIn !== this.#typingIn)) this.#remember();
      this.#become(work);
    }
    this.#typingIn = typingIn;
    if (!typingIn) whenHandsAreOff(this.#draw);
  }

  /** @param {() => void} changes They are undone as one step. */
  together(changes) {
    this.#remember();
    this.#isOneStep = true;
    try {
      changes();
    } finally {
      this.#isOneStep = false;
    }
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * Makes a word known. A new tag or status is a rule of its own, which does nothing yet.
   * @param {string} kind
   * @param {string} title
   */
  introduce(kind, title) {
    const table = { tag: "abilities", status: "statuses" }[kind];
    if (!table || this.wordsFor(kind).includes(idFrom(title))) return idFrom(title);
    const id = this.#freeId(title);
    this.change({ pack: placed(this.work.pack, [table, id], { title: capitalized(title) }) });
    return id;
  }

  /**
   * @param {number} value
   * @param {(name: string) => void} use
   */
  askForSetting(value, use) {
    ask(
      "A setting",
      [{ name: "name", label: "Its name", kind: "text", value: "bonus" }],
      (typed) => {
        const name = idFrom(String(typed.name));
        if (!/^[a-z][a-z0-9-]*$/.test(name))
          throw new Error("Name it with a plain word, such as bonus.");
        if (name in (this.rule.settings ?? {}))
          throw new Error("This rule has a setting of that name.");
        this.together(() => {
          this.change({
            pack: placed(this.work.pack, [this.table, this.work.rule, "settings", name], value),
          });
          use(name.replaceAll("-", "_"));
        });
      },
    );
  }

  /** @param {string} title An id that was made from the old title follows the new one. */
  retitle(title) {
    const { rule: old, pack } = this.work;
    const isMade = old.replace(/-\d+$/, "") === idFrom(this.rule.title ?? old).replace(/-\d+$/, "");
    const id = isMade && idFrom(title) ? this.#freeId(title, old) : old;
    const titled = placed(pack, [this.table, old, "title"], title || undefined);
    if (id !== old) this.dispatchEvent(new CustomEvent("rename", { detail: [old, id] }));
    this.change({ pack: renamed(titled, this.menus, old, id), rule: id });
  }

  /** @param {string} table */
  moveTo(table) {
    if (table === this.table) return;
    if (this.rule.settings && table !== "house_rules") {
      throw new Error("Only a house rule has settings. Remove them first.");
    }
    this.change({ pack: placed(this.#withoutRule(), [table, this.work.rule], this.rule) });
  }

  /** @param {string} table */
  addRule(table) {
    const title = `New ${KINDS[table].title.toLowerCase()}`;
    const rule = this.#freeId(title);
    this.change({ pack: placed(this.work.pack, [table, rule], { title }), rule });
  }

  #withoutRule() {
    const isLast = Object.keys(this.work.pack[this.table]).length === 1;
    return placed(this.work.pack, isLast ? [this.table] : [this.table, this.work.rule], undefined);
  }

  /**
   * @param {string} title
   * @param {string} [own]
   */
  #freeId(title, own) {
    const taken = [...this.menus.taken, ...rulesIn(this.work.pack).map(([, id]) => id)];
    return freeId(
      idFrom(title),
      taken.filter((id) => id !== own),
    );
  }

  #remember() {
    this.past = [...this.past.slice(-MOST_UNDOS), this.work];
    this.future = [];
  }

  /**
   * @param {Work[]} from
   * @param {Work[]} to
   */
  #travel(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#typingIn = "";
    this.#become(work);
    this.#file.value = work.unread ?? work.text;
    this.#show();
  }

  /** @param {Work} work */
  #become(work) {
    const ids = rulesIn(work.pack).map(([, id]) => id);
    this.work = ids.includes(work.rule) ? work : { ...work, rule: ids[0] ?? "" };
    this.#menus.inert = work.unread !== undefined;
    this.element.ariaBusy = "true";
    this.dispatchEvent(new Event("change"));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE_MS);
  }

  /** Makes menus of what has been typed as a file. It is refused if that cannot be done. */
  async takeInFile() {
    const text = this.work.unread;
    if (text === undefined) return;
    /** @type {Pack} */
    const pack = await this.post("read", { text });
    if (this.work.unread !== text) return;
    this.#become({ pack, text, rule: this.work.rule });
    this.#show();
  }

  async #check() {
    const { work } = this;
    try {
      if (work.unread !== undefined) return await this.takeInFile();
      /** @type {Checked} */
      const checked = await this.post("check");
      if (work !== this.work) return;
      [this.checked, work.text] = [checked, checked.text];
      if (this.#file.value !== checked.text && this.#typingIn !== "file")
        this.#file.value = checked.text;
      whenHandsAreOff(this.#tell);
      await this.tryout.run();
    } catch (error) {
      if (work !== this.work) return;
      const back = button("Go back to the last text that could be read", () => {
        this.change({ unread: undefined });
        this.#file.value = work.text;
      });
      const notice = errorNotice(error);
      if (work.unread === undefined) fill(this.#text, notice);
      else fill(this.#fileMistakes, notice, back);
    }
    if (work === this.work) this.element.ariaBusy = "false";
  }

  #show() {
    keepingTyping(() =>
      fill(
        this.#card,
        this.table
          ? ruleCard(this, this.#text)
          : [h("p", {}, "There is no rule here yet."), this.#text],
      ),
    );
    this.#tell();
  }

  /** The rule in words; or each mistake, at its menu. */
  #tell = () => {
    const { texts = {}, mistakes = [], warnings = [] } = this.checked ?? {};
    for (const old of this.#card.querySelectorAll(".mistake")) old.remove();
    for (const old of this.#card.querySelectorAll("[aria-invalid]"))
      old.removeAttribute("aria-invalid");
    const elsewhere = mistakes.filter((mistake) => !this.#showAtItsMenu(mistake));
    const notice = (/** @type {Mistake} */ { place, text }) => {
      const id = String(place[1] ?? "");
      const open =
        this.titleOf(id) &&
        id !== this.work.rule &&
        button("Open it", () => this.change({ rule: id }));
      return h(
        "p",
        { class: "notice row" },
        `${id ? `${this.titleOf(id) ?? spoken(id)}: ` : ""}${text}`,
        open,
      );
    };
    const words = texts[this.work.rule];
    const isEmpty = Object.keys(this.rule).every((key) => key === "title");
    fill(
      this.#text,
      words &&
        !isEmpty && [
          h(
            "h3",
            {},
            this.rule.text ? "It reads, in its own wording (under the details)" : "It reads",
          ),
          h("p", { class: "words" }, words),
        ],
      elsewhere.map(notice),
      // In a scenario, the editor's own warnings know more.
      !this.scenario && !isEmpty && warnings.map(notice),
    );
    fill(
      this.#fileMistakes,
      mistakes.map(({ line, text }) =>
        h("p", { class: "notice bad" }, `${line ? `Line ${line}: ` : ""}${text}`),
      ),
    );
    this.#showOthers(texts);
  };

  /** @param {Mistake} mistake */
  #showAtItsMenu({ place, text }) {
    const marked = /** @type {HTMLElement[]} */ ([...this.#card.querySelectorAll("[data-place]")]);
    for (let depth = place.length; depth > 1; depth--) {
      const element = marked.find(
        (each) => each.dataset.place === JSON.stringify(place.slice(0, depth)),
      );
      if (!element) continue;
      element.ariaInvalid = "true";
      element.closest("details")?.setAttribute("open", "");
      (element.closest(".line, .field") ?? element).after(
        h("p", { class: "mistake", role: "alert" }, text),
      );
      return true;
    }
    return false;
  }

  /** @param {Record<string, string>} texts */
  #showOthers(texts) {
    const rules = rulesIn(this.work.pack);
    const tabs = rules.map(([table, id]) =>
      button(
        [`${this.titleOf(id)} `, h("small", {}, KINDS[table].title.toLowerCase())],
        () => this.change({ rule: id }),
        {
          "aria-pressed": id === this.work.rule,
          title: texts[id],
        },
      ),
    );
    const remove = () => this.change({ pack: this.#withoutRule() });
    const isOne = rules.length === 1 && !this.scenario;
    this.#others.hidden = isOne;
    fill(
      this.#others,
      tabs,
      offer(
        "+ another rule",
        "rule+",
        Object.entries(KINDS).map(([table, { title }]) => [table, title]),
        (table) => this.addRule(table),
      ),
      this.table && onceButton("Remove this one", remove, { class: "quiet" }),
    );
  }
}

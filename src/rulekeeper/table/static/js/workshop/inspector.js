// A form for any table of a scenario, made from the file format's own schema.

/** @import {Doc, Path, Schema} from "./types.js" */
/** @import {Draft} from "./draft.js" */
import { button, h, select } from "../dom.js";
import { capitalized, commaList } from "../words.js";
import { at, put } from "./paths.js";
import { withThing } from "./rooms.js";

/** Keys that the board edits better than a form can. */
const DRAWN = ["polygon", "rects", "map", "origin"];
const GEOMETRY = ["at", "rect", "circle", "between"];
/** @type {Record<string, string>} */
const WORDS = {
  at: "At (x, y)",
  rect: "x, y, width, height",
  circle: "x, y, radius",
};

/** @param {unknown} value */
function isWords(value) {
  return [value ?? []].flat().every((word) => typeof word === "string");
}

/** @param {string} id As the referee reads it. */
function plainId(id) {
  return id.toLowerCase().replace(/[\s_-]+/g, "-");
}

export class Inspector {
  /** @type {Set<string>} The groups that are unfolded. */
  #open = new Set(["profiles"]);
  #lists = 0;
  #draft;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  /**
   * The schema of the value at a path; of a choice of several, the one that fits it.
   * @param {Path} path
   * @returns {Schema}
   */
  schemaAt(path) {
    const root = this.#draft.opened.schema;
    return path.reduce((/** @type {Schema} */ schema, key, index) => {
      const inner =
        typeof key === "number"
          ? schema.items
          : (schema.properties?.[key] ?? schema.additionalProperties);
      const value = at(this.#draft.document, path.slice(0, index + 1));
      const found = this.#resolved(inner ?? {}, value);
      // A key that the format leaves open is offered as a list of the words suggested for it.
      const isOpen = !found.type && !found.enum && this.#kit?.suggestions[key];
      return isOpen && isWords(value) ? { type: "array", items: { type: "string" } } : found;
    }, root);
  }

  get #kit() {
    return this.#draft.drawing?.kit;
  }

  /**
   * What the nearest profile gives for a key that is left out.
   * @param {Path} path
   */
  #inherited(path) {
    for (let depth = path.length; depth > 0; depth--) {
      const profile = at(this.#draft.document, path.slice(0, depth))?.profile;
      if (profile) return at(this.#kit?.profiles[profile], path.slice(depth));
    }
    // An own profile with a bundled id changes only the keys that it sets.
    const [table, ...rest] = path;
    return table === "profiles" && rest.length ? at(this.#draft.opened.bundled, rest) : undefined;
  }

  /**
   * A card stays when its last key is taken out: only Remove removes it.
   * @param {Path} path
   * @param {unknown} value
   */
  #set(path, value) {
    const [draft, kit] = [this.#draft, this.#kit];
    let document = put(draft.document, path, value);
    for (let depth = 2; depth < path.length; depth++) {
      const card = path.slice(0, depth);
      const isCard = !this.schemaAt(card.slice(0, -1)).properties;
      if (isCard && at(document, card) === undefined) document = put(document, card, {});
    }
    const thing = path.slice(0, 2);
    const isResized = kit && path.length === 3 && path[2] === "rect";
    draft.change(isResized ? withThing(draft.document, kit, thing, at(document, thing)) : document);
  }

  /** @param {Path} path */
  #label(path) {
    const [labels, key] = [this.#kit?.labels ?? {}, String(path.at(-1))];
    const dotted = path.filter((part) => typeof part === "string").join(".");
    return labels[dotted] ?? labels[key] ?? WORDS[key] ?? capitalized(key.replaceAll("_", " "));
  }

  /**
   * @param {Schema} schema
   * @param {unknown} [value]
   * @returns {Schema}
   */
  #resolved({ $ref, anyOf, ...rest }, value) {
    if ($ref) return { ...this.#draft.opened.schema.$defs[$ref.split("/").at(-1)], ...rest };
    if (!anyOf) return rest;
    /** @type {Schema[]} */
    const arms = anyOf
      .map((/** @type {Schema} */ arm) => this.#resolved(arm))
      .filter((/** @type {Schema} */ arm) => arm.type !== "null");
    const type = Array.isArray(value) ? "array" : typeof value;
    return { ...(arms.find((arm) => arm.type === type) ?? arms[0]), ...rest };
  }

  /**
   * Fields for a table: first those that are set or asked for, and the rest folded away.
   * @param {Path} path
   * @param {{first?: string[], hidden?: string[]}} [how]
   * @returns {(HTMLElement | false)[]}
   */
  table(path, { first = [], hidden = [] } = {}) {
    /** @type {Doc} */
    const value = at(this.#draft.document, path) ?? {};
    const keys = Object.keys(this.schemaAt(path).properties ?? {}).filter(
      (key) =>
        ![...DRAWN, ...hidden].includes(key) &&
        (this.schemaAt([...path, key]).type || this.schemaAt([...path, key]).enum) &&
        (key in value || !GEOMETRY.includes(key) || path.length > 2),
    );
    const isShort = keys.length <= 8;
    const table = path.filter((part) => typeof part === "string");
    const usual = (this.#kit?.first ?? []).map((dotted) => dotted.split("."));
    const here = usual.filter((parts) => String(parts.slice(0, -1)) === String(table));
    first = [...first, ...here.map((parts) => String(parts.at(-1)))];
    const given = { ...this.#inherited(path), ...value };
    const rank = (/** @type {string} */ key) => [...first, key].indexOf(key);
    const shown = keys
      .filter((key) => isShort || key in given || first.includes(key))
      .sort((a, b) => rank(a) - rank(b));
    /** @param {string[]} listed */
    const fields = (listed) =>
      h(
        "div",
        { class: "fields" },
        listed.map((key) => this.#field([...path, key])),
      );
    const rest = keys.filter((key) => !shown.includes(key));
    return [
      fields(shown),
      rest.length > 0 && this.#group("More", `${path}+`, () => [fields(rest)]),
    ];
  }

  /**
   * @param {string} title
   * @param {string} key
   * @param {() => (HTMLElement | false)[]} parts Made when it is unfolded: schemas can nest for ever.
   */
  #group(title, key, parts) {
    const body = h("div", { class: "stack tight" }, this.#open.has(key) && parts());
    const group = h(
      "details",
      { class: "group", open: this.#open.has(key) },
      h("summary", {}, title),
      body,
    );
    group.ontoggle = () => {
      if (group.open) this.#open.add(key);
      else this.#open.delete(key);
      if (group.open && !body.children.length)
        body.append(h("div", { class: "stack tight" }, parts()));
    };
    return group;
  }

  /**
   * @param {Path} path
   * @returns {HTMLElement}
   */
  #field(path) {
    const [schema, key] = [this.schemaAt(path), String(path.at(-1))];
    const title = this.#label(path);
    const value = at(this.#draft.document, path);
    const isTables =
      this.schemaAt([...path, 0]).properties &&
      !value?.every?.((/** @type {unknown} */ v) => typeof v === "string");
    if (schema.properties) return this.#group(title, String(path), () => this.table(path));
    if (schema.type === "array" && isTables && !(key in (this.#kit?.suggestions ?? {}) && !value)) {
      return this.#group(`${title} (${value?.length ?? 0})`, String(path), () => this.#list(path));
    }
    if (schema.type === "object") return this.#group(title, String(path), () => this.#cards(path));
    const input = this.#input(path, schema, value);
    input.name = path.join(".");
    const isWide = schema.type === "array" && !schema.prefixItems;
    return h(
      "label",
      { class: `field${isWide || schema.maxLength > 100 ? " whole" : ""}` },
      h("span", {}, title),
      input,
      this.#suggestions(key, schema, input),
    );
  }

  /** @param {Path} path */
  #list(path) {
    /** @type {unknown[]} */
    const items = at(this.#draft.document, path) ?? [];
    const add = button("Add one", () => this.#draft.set([...path, items.length], {}));
    return [...items.map((_, index) => this.#entry([...path, index], `Number ${index + 1}`)), add];
  }

  /** @param {Path} path A table of the user's own cards, by id. */
  #cards(path) {
    const names = Object.keys(at(this.#draft.document, path) ?? {});
    const isTable = Boolean(this.schemaAt([...path, "any"]).properties);
    const label =
      path[0] === "profiles" ? "Name a new monster or hero" : "A new one's id, such as my-own";
    const id = h("input", {
      name: `${path}+`,
      placeholder: label,
      "aria-label": `Add to ${path.join(" ")}`,
    });
    const add = button("Add", () => {
      const name = id.value.trim();
      if (!name) return id.focus();
      const taken = Object.keys(at(this.#draft.document, path) ?? {}).find(
        (other) => plainId(other) === plainId(name),
      );
      if (taken) throw new Error(`There is already one called “${taken}”. Choose another id.`);
      id.value = "";
      this.#draft.set([...path, name], isTable ? {} : "");
    });
    id.onkeydown = (event) => event.key === "Enter" && add.click();
    const entries = names.map((name) =>
      isTable ? this.#entry([...path, name], name) : this.#field([...path, name]),
    );
    return [...entries, h("div", { class: "say" }, id, add)];
  }

  /**
   * @param {Path} path
   * @param {string} title
   * @returns {HTMLElement}
   */
  #entry(path, title) {
    const remove = button("Remove", () => this.#set(path, undefined), { class: "quiet" });
    const head = h("div", { class: "row spread" }, h("b", {}, title), remove);
    const isTable = typeof at(this.#draft.document, path) === "object";
    return h(
      "div",
      { class: "entry stack tight" },
      head,
      isTable
        ? this.table(path, { first: ["text", "side", "kill", "reach", "profile", "abilities"] })
        : this.#field(path),
    );
  }

  /**
   * An empty field means that the key is left out.
   * @param {Path} path
   * @param {Schema} schema
   * @param {any} value
   */
  #input(path, schema, value) {
    const set = (/** @type {unknown} */ item) => this.#set(path, item);
    const usual = this.#inherited(path) ?? schema.default ?? "";
    if (schema.enum || schema.type === "boolean") {
      /** @type {unknown[]} */
      const values = schema.enum ?? [true, false];
      const words = (/** @type {unknown} */ v) =>
        v === true ? "Yes" : v === false ? "No" : capitalized(String(v));
      /** @type {[string, string][]} */
      const listed = values.map((each) => [String(each), words(each)]);
      const none = usual === "" ? "—" : `(${words(usual)})`;
      const choose = (/** @type {string} */ chosen) =>
        set(values.find((each) => String(each) === chosen));
      return select([["", none], ...listed], String(value ?? ""), choose);
    }
    const isList = schema.type === "array";
    const isNumber =
      schema.prefixItems ||
      ["number", "integer"].includes(this.#resolved(schema.items ?? schema).type);
    const input = h(schema.maxLength > 1000 ? "textarea" : "input", {
      value: Array.isArray(value) ? value.join(", ") : (value ?? ""),
      placeholder: Array.isArray(usual) ? usual.join(", ") : usual,
      inputMode: isNumber && !isList ? "decimal" : null,
    });
    // What is not a number is kept as it was typed, and the referee says what is wrong with it.
    const read = (/** @type {string} */ word) => {
      const number = Number(word.replace(",", ".").replace(/("|cm)$/, ""));
      return isNumber && Number.isFinite(number) ? number : word;
    };
    input.onchange = () => {
      const text = input.value.trim();
      set(text ? (isList ? commaList(text).map(read) : read(text)) : undefined);
    };
    return input;
  }

  /**
   * The scenario's own abilities or statuses, and then ours.
   * @param {string} key
   */
  #carried(key) {
    const { document, opened } = this.#draft;
    if (key !== "abilities" && key !== "statuses") return undefined;
    return [...Object.keys(document[key] ?? {}), ...(opened.carried?.[key] ?? [])];
  }

  /**
   * The words that a field can take: a drop-down for one word, and a picker that adds to a list.
   * @param {string} key
   * @param {Schema} schema
   * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input
   */
  #suggestions(key, schema, input) {
    const { document, drawing } = this.#draft;
    const ids = (/** @type {string} */ list) =>
      (document[list] ?? [])
        .map?.((/** @type {Doc} */ item) => item.id ?? item.profile)
        .filter(Boolean) ?? [];
    /** @type {string[] | undefined} */
    const words =
      this.#carried(key) ??
      this.#resolved(schema.items ?? {}).enum ??
      drawing?.kit.suggestions[key]?.flatMap((word) =>
        word.startsWith("@") ? ids(word.slice(1)) : word,
      );
    if (!words?.length || input instanceof HTMLSelectElement) return null;
    if (schema.type !== "array") {
      const id = `words-${this.#lists++}`;
      input.setAttribute("list", id);
      return h(
        "datalist",
        { id },
        words.map((value) => h("option", { value })),
      );
    }
    const append = (/** @type {string} */ word) => {
      input.value = `${input.value || input.placeholder}, ${word}`;
      input.dispatchEvent(new Event("change"));
    };
    /** @type {[string, string][]} */
    const listed = [...new Set(words)].map((word) => [word, word]);
    return select([["", "Add…"], ...listed], "", append, { "aria-label": `Add to ${key}` });
  }
}

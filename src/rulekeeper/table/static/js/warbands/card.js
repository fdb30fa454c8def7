// A model's card, and the form that makes one.

import { host } from "../api.js";
import { button, dialog, fill, h, picture, select, wordsOf } from "../dom.js";
import { capitalized } from "../words.js";

/**
 * @typedef {Record<string, any>} Keys A card as a file has it.
 * @typedef {{key: string, was?: string, card: Keys, name: string, cost: number, faction: string,
 *   alignment: string, portrait: string, kind: string, stats: [string, string][],
 *   weapons: string[], abilities: string[], text: string}} Shown `was` is set on the host's own.
 * @typedef {{id: string, title: string, text: string, spell: boolean}} Ability
 * @typedef {{abilities: Ability[], emblems: string[], kinds: string[]}} Words
 */

const PAUSE_MS = 250;

/** @param {Shown} shown */
export function modelCard({ name, cost, faction, portrait, kind, stats, ...more }) {
  const named = (/** @type {string} */ line) => {
    const end = line.indexOf(": ") + 1;
    return h("p", {}, h("b", {}, line.slice(0, end)), line.slice(end));
  };
  return h(
    "article",
    { class: "model-card" },
    h(
      "header",
      {},
      picture(portrait, "portrait"),
      h("div", {}, h("h3", {}, name), h("p", { class: "soft" }, faction || "No faction")),
      h("span", { class: "cost", title: "Points" }, String(cost)),
    ),
    h("p", { class: "soft" }, kind),
    h(
      "dl",
      {},
      stats.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    ),
    more.weapons.map((line) => h("p", {}, line)),
    more.abilities.map(named),
    more.text && h("p", { class: "soft" }, h("i", {}, more.text)),
  );
}

/**
 * Fields that write into one table of a card. An empty one leaves its key to the default.
 * @param {Keys} keys
 * @param {() => unknown} changed
 */
function fieldsOf(keys, changed) {
  /** @type {(label: string, input: HTMLElement, wide?: boolean) => HTMLElement} */
  const field = (label, input, wide) =>
    h("label", { class: `field${wide ? " wide" : ""}` }, h("span", {}, label), input);
  /** @type {(key: string, value: unknown) => void} */
  const set = (key, value) => {
    if (value === "") delete keys[key];
    else keys[key] = value;
    changed();
  };
  return {
    /** @type {(key: string, label: string, usual: number) => HTMLElement} */
    number(key, label, usual) {
      const input = h("input", { type: "number", step: "any", value: keys[key] ?? "" });
      input.placeholder = String(usual);
      input.oninput = () => set(key, input.value === "" ? "" : Number(input.value));
      return field(label, input);
    },
    /** @type {(key: string, label: string, list?: string) => HTMLElement} */
    text(key, label, list) {
      const input = h(key === "text" ? "textarea" : "input", { value: keys[key] ?? "" });
      if (list) input.setAttribute("list", list);
      input.oninput = () => set(key, input.value.trim());
      return field(label, input, true);
    },
    /** @type {(key: string, label: string, words: string[]) => HTMLElement} */
    pick(key, label, words) {
      const all = [...new Set([...words, keys[key] ?? words[0]])];
      /** @type {[string, string][]} */
      const options = all.map((word) => [word, capitalized(word.replaceAll("-", " ")) || "Usual"]);
      return field(
        label,
        select(options, keys[key] ?? words[0], (word) => set(key, word)),
      );
    },
  };
}

/**
 * @param {Keys} card
 * @param {Words} words
 * @param {() => unknown} changed
 */
function rangedFields(card, words, changed) {
  const box = h("div", { class: "stack tight" });
  const show = () => {
    const flip = () => {
      if (card.ranged) delete card.ranged;
      else card.ranged = {};
      show();
      changed();
    };
    const bow = fieldsOf(card.ranged ?? {}, changed);
    fill(
      box,
      card.ranged &&
        h(
          "div",
          { class: "fields" },
          bow.text("name", "Ranged weapon"),
          bow.number("attack", "Ranged attack", 0),
          bow.number("damage", "Ranged damage", 1),
          bow.number("range", "Range (in)", 24),
          bow.pick("kind", "Ranged kind", words.kinds),
        ),
      h("div", {}, button(card.ranged ? "No ranged attack" : "Add a ranged attack", flip)),
    );
  };
  show();
  return box;
}

/**
 * @param {Keys} card
 * @param {Words} words
 * @param {() => unknown} changed
 */
function abilityFields(card, { abilities }, changed) {
  const box = h("div", { class: "stack tight" });
  const titleOf = (/** @type {string} */ id) => abilities.find((a) => a.id === id)?.title ?? id;
  const show = () => {
    const chips = ["traits", "abilities", "spells", "statuses"].flatMap((key) =>
      (card[key] ?? []).map((/** @type {string} */ id, /** @type {number} */ index) =>
        button(`${titleOf(id)} ×`, () => edit(key, card[key].toSpliced(index, 1)), {
          "aria-label": `Take away ${titleOf(id)}`,
        }),
      ),
    );
    const held = [...(card.traits ?? []), ...(card.abilities ?? [])];
    /** @type {(key: string, prompt: string, from: Ability[]) => HTMLElement} */
    const adder = (key, prompt, from) => {
      /** @type {[string, string][]} */
      const options = from.map(({ id, title }) => [id, title]);
      options.sort((a, b) => a[1].localeCompare(b[1]));
      const add = (/** @type {string} */ id) => id && edit(key, [...(card[key] ?? []), id]);
      return select([["", prompt], ...options], "", add, { "aria-label": prompt });
    };
    const unused = abilities.filter((each) => !each.spell && !held.includes(each.id));
    const spells = abilities.filter((each) => each.spell);
    fill(
      box,
      h("div", { class: "row" }, chips),
      h(
        "div",
        { class: "row" },
        adder("abilities", "Add an ability", unused),
        adder("spells", "Add a casting of a spell", spells),
      ),
    );
  };
  /** @type {(key: string, ids: string[]) => void} */
  const edit = (key, ids) => {
    card[key] = ids;
    show();
    changed();
  };
  show();
  return box;
}

/** @param {string} id @param {string[]} words */
const suggestions = (id, words) =>
  h(
    "datalist",
    { id },
    [...new Set(words)].filter(Boolean).map((value) => h("option", { value })),
  );

/**
 * What was typed is kept in this tab until it is saved, so closing the form loses nothing.
 * @param {Shown | null} from One to edit, or to copy if it is not the host's own.
 * @param {Words} words
 * @param {Shown[]} all
 * @param {(card: Shown, isNew: boolean) => unknown} saved
 */
export function editCard(from, words, all, saved) {
  const [key, was] = from?.was ? [from.key, from.was] : ["", ""];
  const draft = `card-draft/${from?.key ?? ""}`;
  const fresh = structuredClone(from?.card ?? {});
  if (from && !key) fresh.name = `${from.name} (mine)`;
  // A rating makes a commander, and with none it must not stay one.
  if (fresh.traits?.includes("commander")) fresh.command ??= 2;
  fresh.traits = (fresh.traits ?? []).filter((/** @type {string} */ id) => id !== "commander");
  const left = JSON.parse(sessionStorage.getItem(draft) ?? "null");
  /** @type {Keys} */
  const card = left?.was === was ? left.card : fresh;
  card.melee ??= {};

  const preview = h("div", { class: "panel", "aria-live": "polite" });
  let latest = 0;
  async function look() {
    const mine = ++latest;
    const shown = await host("POST", "/warbands/profiles/try", { key, card }).then(
      modelCard,
      (error) => h("p", { class: "notice" }, wordsOf(error)),
    );
    if (mine === latest) fill(preview, shown);
  }
  let timer = 0;
  function changed() {
    sessionStorage.setItem(draft, JSON.stringify({ was, card }));
    clearTimeout(timer);
    timer = setTimeout(look, PAUSE_MS);
  }
  async function save() {
    const shown = await host("POST", "/warbands/profiles", { key, was, card });
    discard();
    await saved(shown, !key);
  }
  function discard() {
    clearTimeout(timer);
    sessionStorage.removeItem(draft);
    box.close();
  }

  const [own, melee] = [fieldsOf(card, changed), fieldsOf(card.melee, changed)];
  const form = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "fields" },
      own.text("name", "Name"),
      own.number("cost", "Cost", 1),
      own.number("level", "Level", 0),
      own.pick("alignment", "Alignment", ["neutral", "good", "evil"]),
      own.text("faction", "Faction", "factions"),
      own.text("type", "Type", "types"),
      own.pick("emblem", "Picture", ["", ...words.emblems]),
    ),
    h(
      "div",
      { class: "fields" },
      own.number("speed", "Speed (in)", 6),
      own.number("armor", "Armor", 14),
      own.number("health", "Health", 2),
      own.number("save", "Save", 0),
      own.number("base", "Base (in)", 1),
      own.number("command", "Command points", 0),
    ),
    h(
      "div",
      { class: "fields" },
      melee.text("name", "Melee weapon"),
      melee.number("attack", "Melee attack", 0),
      melee.number("damage", "Melee damage", 1),
      melee.number("attacks", "Attacks", 1),
      melee.pick("kind", "Melee kind", words.kinds),
    ),
    rangedFields(card, words, changed),
    abilityFields(card, words, changed),
    h("p", { class: "soft small" }, "Abilities that you keep in the rule builder are listed too."),
    own.text("text", "Text"),
    suggestions(
      "factions",
      all.map((each) => each.faction),
    ),
    suggestions(
      "types",
      all.map((each) => each.card.type),
    ),
  );
  const buttons = [button("Save the card", save, { class: "primary" }), button("Discard", discard)];
  const aside = h("aside", { class: "stack" }, preview, h("div", { class: "row" }, buttons));
  const title = key ? `Edit ${from?.name}` : "A card of your own";
  const box = dialog(title, h("div", { class: "card-form" }, form, aside));
  box.classList.add("wide");
  form.querySelector("input")?.focus();
  look();
}

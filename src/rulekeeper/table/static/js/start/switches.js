// The house rules as switches, each with its text and its numbers.

/** @import {Rule, Tables} from "../types.js" */
import { host, hostSecret, request } from "../api.js";
import { button, h, toast } from "../dom.js";
import { download, fileButton } from "../files.js";
import { labelled, toggle } from "../forms.js";
import { kindTag, ruleText } from "../rules.js";

export class Switches {
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  /** @type {Map<string, HTMLInputElement>} */
  #numbers = new Map();
  #list = h("ul", { class: "switches" });
  /** @type {Rule[]} */
  rules = [];

  /**
   * @param {string} game Empty on a page that is not the host's, which keeps no files.
   * @param {Rule[]} rules
   * @param {string[]} on
   * @param {Record<string, number>} settings
   * @param {string} [scenario] One that is being set up, and so can take more own rules.
   */
  constructor(game, rules, on, settings, scenario = "") {
    this.#offer(rules.filter((rule) => rule.needs));

    const allOn = () => this.set(this.rules.map((rule) => rule.id));
    this.element = h(
      "section",
      { class: "stack tight" },
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, "House rules"),
        h(
          "div",
          { class: "row" },
          button("All on", allOn, { class: "quiet" }),
          button("All off", () => this.set([]), { class: "quiet" }),
          game && this.#fileButtons(game, scenario),
        ),
      ),
      this.#list,
    );
    this.set(on, settings);
  }

  /** @returns {{rules: string[], settings: Record<string, number>, own?: Tables}} */
  read() {
    const rules = [...this.#boxes].filter(([, box]) => box.checked).map(([id]) => id);
    /** @type {Tables} */
    const own = {};
    /** @type {Record<string, number>} */
    const settings = {};
    for (const rule of this.rules) {
      if (rule.tables && !rules.includes(rule.id)) continue;
      for (const [name, table] of Object.entries(rule.tables ?? {})) {
        own[name] = { ...own[name], ...table };
      }
      for (const { id } of rule.settings ?? []) {
        const input = /** @type {HTMLInputElement} */ (this.#numbers.get(id));
        settings[id] = Number(input.value || input.placeholder);
      }
    }
    return own.house_rules ? { rules, settings, own } : { rules, settings };
  }

  /** @param {Rule[]} rules Each takes the place of its namesake. */
  #offer(rules) {
    for (const rule of rules) {
      this.rules = [...this.rules.filter((other) => other.id !== rule.id), rule];
      this.#list.querySelector(`[data-rule="${CSS.escape(rule.id)}"]`)?.remove();
      this.#list.append(this.#row(rule));
    }
  }

  /**
   * @param {string[]} on
   * @param {Record<string, number>} [settings]
   */
  set(on, settings) {
    for (const [id, box] of this.#boxes) box.checked = on.includes(id);
    for (const [id, input] of settings ? this.#numbers : []) {
      input.value = String(settings?.[id] ?? input.placeholder);
    }
  }

  /**
   * A set of switches and settings is a small file that can be passed round.
   * @param {string} game
   * @param {string} scenario
   */
  #fileButtons(game, scenario) {
    const save = async () => {
      const path = `/api/host/rule-sets/${game}/write?${new URLSearchParams({ scenario })}`;
      const file = await request(hostSecret(), "POST", path, this.read());
      download(`${game}-rules.toml`, await file.blob());
    };
    const load = async (/** @type {File[]} */ [file]) => {
      const found = await host("POST", `/rule-sets/${game}/read`, file);
      /** @type {Rule[]} */
      const own = found.own_rules;
      if (scenario) this.#offer(own);
      this.set(found.rules, found.settings);
      const left = own.filter((rule) => !this.#boxes.has(rule.id)).map((rule) => rule.title);
      const but = left.length ? `, but for its own rules: ${left.join(", ")}` : "";
      toast(`Loaded ${file.name}${but}.`);
    };
    return [
      button("Save this set", save, { class: "quiet" }),
      ...fileButton("Load a set…", { name: "rule-set" }, load, { class: "quiet" }),
    ];
  }

  /** @param {Rule} rule */
  #row(rule) {
    const flip = toggle(rule.title, false, (checked) => this.#follow(rule, checked));
    this.#boxes.set(rule.id, /** @type {HTMLInputElement} */ (flip.firstChild));
    if (rule.kind === "own") flip.append(kindTag(rule));
    const numbers = (rule.settings ?? []).map(({ id, title, low, high, step, ...rest }) => {
      const input = h("input", { type: "number", min: low, max: high, step });
      input.placeholder = String(rest.default);
      this.#numbers.set(id, input);
      return labelled(title, input);
    });
    const text = ruleText(rule.text === rule.summary ? { ...rule, text: "" } : rule);
    const more = [text, h("div", { class: "fields" }, numbers)];
    return h(
      "li",
      { "data-rule": rule.id },
      flip,
      h("details", {}, h("summary", {}, rule.summary), more),
    );
  }

  /**
   * A switch brings what it needs, and takes with it what needs it.
   * @param {Rule} rule
   * @param {boolean} checked
   */
  #follow(rule, checked) {
    for (const other of this.rules) {
      const box = /** @type {HTMLInputElement} */ (this.#boxes.get(other.id));
      const isTied = checked ? rule.needs?.includes(other.id) : other.needs?.includes(rule.id);
      if (!isTied || box.checked === checked) continue;
      box.checked = checked;
      const [needy, needed] = checked ? [rule, other] : [other, rule];
      toast(`${needy.title} needs ${needed.title}, so both are ${checked ? "on" : "off"}.`);
      this.#follow(other, checked);
    }
  }
}

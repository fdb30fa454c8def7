// The house rules as switches, each with its text and its numbers.

/** @import {Rule} from "../types.js" */
import { host, hostSecret, request } from "../api.js";
import { attempt, button, download, h, toast } from "../dom.js";
import { toggle } from "../forms.js";
import { ruleText } from "../rules.js";

export class Switches {
  /** @type {Map<string, HTMLInputElement>} */
  #boxes = new Map();
  /** @type {Map<string, HTMLInputElement>} */
  #numbers = new Map();

  /**
   * @param {string} game Empty on a page that is not the host's, which keeps no files.
   * @param {Rule[]} rules
   * @param {string[]} on
   * @param {Record<string, number>} settings
   */
  constructor(game, rules, on, settings) {
    this.rules = rules.filter((rule) => rule.needs);
    const title = this.rules.some((rule) => rule.kind === "house")
      ? "House rules"
      : "Other readings";
    const all = this.rules.map((rule) => rule.id);
    this.element = h(
      "section",
      { class: "stack tight" },
      h(
        "div",
        { class: "row spread" },
        h("h3", {}, title),
        h(
          "div",
          { class: "row" },
          button("All on", () => this.set(all), { class: "quiet" }),
          button("All off", () => this.set([]), { class: "quiet" }),
          game && this.#fileButtons(game),
        ),
      ),
      h(
        "ul",
        { class: "switches" },
        this.rules.map((rule) => this.#row(rule)),
      ),
    );
    this.set(on, settings);
  }

  /** @returns {{rules: string[], settings: Record<string, number>}} */
  read() {
    const rules = [...this.#boxes].filter(([, box]) => box.checked).map(([id]) => id);
    const numbers = [...this.#numbers].filter(([, input]) => input.value !== "");
    const settings = Object.fromEntries(numbers.map(([id, input]) => [id, input.valueAsNumber]));
    return { rules, settings };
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
   */
  #fileButtons(game) {
    const save = async () => {
      const path = `/api/host/rule-sets/${game}/write`;
      const file = await request(hostSecret(), "POST", path, this.read());
      download(`${game}-rules.toml`, await file.blob());
    };
    const input = h("input", { type: "file", hidden: true, name: "rule-set" });
    input.onchange = () =>
      attempt(async () => {
        const [file] = input.files ?? [];
        const found = await host("POST", `/rule-sets/${game}/read`, file).finally(() => {
          input.value = "";
        });
        this.set(found.rules, found.settings);
        toast(`Loaded ${file.name}.`);
      });
    const load = button("Load a set…", () => input.click(), { class: "quiet" });
    return [button("Save this set", save, { class: "quiet" }), load, input];
  }

  /** @param {Rule} rule */
  #row(rule) {
    const flip = toggle(rule.title, false, (checked) => this.#follow(rule, checked));
    this.#boxes.set(rule.id, /** @type {HTMLInputElement} */ (flip.firstChild));
    const numbers = (rule.settings ?? []).map(({ id, title, low, high, step, ...rest }) => {
      const input = h("input", { type: "number", min: low, max: high, step });
      input.placeholder = String(rest.default);
      this.#numbers.set(id, input);
      return h("label", { class: "field" }, h("span", {}, title), input);
    });
    const more = [ruleText(rule), h("div", { class: "fields" }, numbers)];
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

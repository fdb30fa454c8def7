// The small position beside the builder: the odds of an attack, an action or a moment,
// without the rule and with it.

/** @import {Builder} from "./builder.js" */
/** @import {Option} from "./types.js" */
import { percent } from "../cards.js";
import { button, fill, h, picture, select } from "../dom.js";
import { labelled, toggle } from "../forms.js";
import { spoken } from "../words.js";
import { placed } from "../workshop/paths.js";
import { keepingTyping, whenHandsAreOff } from "../workshop/redraw.js";
import { offer } from "./controls.js";

/**
 * @typedef {{label: string, kind: "chance" | "number" | "bonus" | "truth", without: number, with: number, changed: boolean}} Row
 * @typedef {{occasions: Option[], is_carried: boolean, is_optional: boolean, tags: string[], places: string[], profiles: Option[][], sides: string[]}} Choices
 * @typedef {{rows: Row[], touched: boolean, refusal: string, note?: string, picture: string, setup: any, choices: Choices}} Found
 */

const CANNOT_SHOW =
  "Only what happens to these figures is shown: not doors, rooms, treasure or who wins.";

/** @type {Option[]} */
const FRIENDS = [
  ["", "Alone"],
  ["beside-it", "Friend by it"],
  ["beside-its-enemy", "Friend by its foe"],
];

/** @param {Row} row */
function oddsRow({ label, kind, changed, ...row }) {
  /** @type {(value: number, digits?: number) => string} */
  const written = (value, digits) => {
    if (kind === "truth") return value ? "yes" : "no";
    if (kind === "chance")
      return digits ? `${Number((100 * value).toPrecision(digits))}%` : percent(value);
    return `${kind === "bonus" && value > 0 ? "+" : ""}${Number(value.toPrecision(digits ?? 3))}`;
  };
  // A small change gets the digits that show it.
  const digits = changed
    ? [undefined, 4, 5, 6].find((n) => written(row.without, n) !== written(row.with, n))
    : undefined;
  const shown = (/** @type {number} */ value) => written(value, digits);
  const arrow = changed && h("i", { "aria-hidden": true }, row.with > row.without ? "▲" : "▼");
  return h(
    "tr",
    { class: changed ? "changed" : "" },
    h("th", { scope: "row" }, label),
    h("td", { title: String(row.without) }, shown(row.without)),
    h("td", { title: String(row.with) }, arrow, shown(row.with)),
  );
}

export class Tryout {
  element = h("aside", { class: "panel stack tight tryout", "aria-label": "The odds" });
  /** @type {any} referee/tryout/setups.py has its shape. */
  setup = null;
  /** Until the user sets it up, the referee looks for a position that the rule touches. */
  #isChosen = false;
  #isOpen = false;
  #rule = "";
  #latest = 0;
  /** @type {Found | undefined} */
  #found;
  #note = "";
  #builder;

  /** @param {Builder} builder */
  constructor(builder) {
    this.#builder = builder;
    this.#show();
  }

  async run() {
    const [builder, mine] = [this.#builder, ++this.#latest];
    if (builder.work.rule !== this.#rule)
      [this.#rule, this.setup, this.#isChosen] = [builder.work.rule, null, false];
    this.#note =
      builder.checked?.mistakes.length || !builder.table
        ? "The odds show here once the rule is finished."
        : "";
    if (!this.#note) {
      /** @type {Found} */
      const found = await builder.post("tryout", { setup: this.setup, search: !this.#isChosen });
      if (mine !== this.#latest) return;
      [this.#found, this.setup] = [found, found.setup];
    }
    whenHandsAreOff(this.#show);
  }

  /** @param {any} setup */
  #choose(setup) {
    [this.setup, this.#isChosen] = [setup, true];
    return this.run();
  }

  get #isAttack() {
    return this.setup?.occasion === "attack";
  }

  /** @param {string} who */
  #called(who) {
    return this.#isAttack ? who : who === "attacker" ? "figure" : "enemy";
  }

  /** @param {Found} found */
  #verdict({ touched, refusal, note, choices }) {
    const { rule } = this.#builder;
    if (refusal) return h("p", { class: "notice" }, refusal);
    if (touched) {
      const notes = [note, choices.is_optional && "Its player is taken to use it.", CANNOT_SHOW];
      return h("p", { class: "soft small" }, notes.filter(Boolean).join(" "));
    }
    if (
      !["modifiers", "triggers", "forbids", "grants", "actions"].some((key) => rule[key]?.length)
    ) {
      return h("p", { class: "soft" }, "The rule does nothing yet.");
    }
    const verdict = this.#isAttack
      ? "The rule does not touch this attack. "
      : "These figures show no change. ";
    const advice =
      "Change the figures. Or, to see the rule in a whole game, play it or measure it.";
    const search = () => {
      this.#isChosen = false;
      return this.run();
    };
    return h(
      "div",
      { class: "notice stack tight" },
      h("p", {}, h("b", {}, verdict), note && `${note} `, CANNOT_SHOW),
      h("p", {}, advice),
      this.#isChosen && button("Look for a position that shows it", search),
    );
  }

  /**
   * @param {"attacker" | "target"} who
   * @param {Choices} choices
   */
  #fighter(who, choices) {
    const fighter = this.setup[who];
    /** @type {(key: string) => (value: unknown) => unknown} */
    const set = (key) => (value) => this.#choose(placed(this.setup, [who, key], value));
    const named = (/** @type {string} */ key) => ({
      name: `${who}.${key}`,
      "aria-label": `The ${this.#called(who)}'s ${key}`,
    });
    const profiles = choices.profiles[Number(this.setup.swapped === (who === "attacker"))];
    const title = (/** @type {string} */ tag) => this.#builder.titleOf(tag) ?? spoken(tag);
    /** @type {string[]} */
    const tags = [...new Set([...choices.tags, ...fighter.tags])];
    const flip = (/** @type {string} */ tag, /** @type {boolean} */ on) =>
      set("tags")([
        ...this.setup[who].tags.filter((/** @type {string} */ other) => other !== tag),
        ...(on ? [tag] : []),
      ]);
    /** @type {Option[]} */
    const places = choices.places.map((place) => [place, `In the ${spoken(place)}`]);
    const others = this.#builder.wordsFor("tag").filter((tag) => !tags.includes(tag));
    return h(
      "fieldset",
      { class: "stack tight" },
      h("legend", {}, `The ${this.#called(who)}`),
      select(
        [["", "Plain fighter"], ...profiles],
        fighter.profile,
        set("profile"),
        named("profile"),
      ),
      select(FRIENDS, fighter.friend, set("friend"), named("friend")),
      places.length > 0 &&
        select([["", "In the open"], ...places], fighter.place, set("place"), named("place")),
      toggle("wounded", fighter.wounded, set("wounded")),
      tags.map((tag) => toggle(title(tag), fighter.tags.includes(tag), (on) => flip(tag, on))),
      offer(
        "+ a tag",
        `${who}.tags+`,
        others.map((tag) => [tag, title(tag)]),
        (tag) => flip(tag, true),
      ),
    );
  }

  /** @param {Choices} choices */
  #controls(choices) {
    /** @type {(label: string, key: string, options: Option[], more?: (value: string) => object) => HTMLElement} */
    const picker = (label, key, options, more = () => ({})) => {
      const choose = (/** @type {string} */ value) =>
        this.#choose({
          ...this.setup,
          [key]: typeof this.setup[key] === "string" ? value : value === "true",
          ...more(value),
        });
      return labelled(label, select(options, String(this.setup[key]), choose, { name: key }));
    };
    /** @type {(no: string, yes: string) => Option[]} */
    const either = (no, yes) => [
      ["false", no],
      ["true", yes],
    ];
    const trade = () => ({
      attacker: { ...this.setup.attacker, profile: this.setup.target.profile },
      target: { ...this.setup.target, profile: this.setup.attacker.profile },
    });
    const figures = h(
      "details",
      { open: this.#isOpen },
      h("summary", {}, this.#figuresInWords()),
      h(
        "div",
        { class: "fields" },
        this.#fighter("attacker", choices),
        this.#fighter("target", choices),
        picker(
          this.#isAttack ? "The side that attacks" : "The figure's side",
          "swapped",
          either(choices.sides[0], choices.sides[1]),
          trade,
        ),
      ),
    );
    figures.ontoggle = () => {
      this.#isOpen = figures.open;
    };
    /** @type {Option[]} */
    const carriers = ["", "-friend"].flatMap((friend) =>
      ["attacker", "target"].map(
        (who) =>
          /** @type {Option} */ ([
            `${who}${friend}`,
            `The ${this.#called(who)}${friend && "'s friend"}`,
          ]),
      ),
    );
    return [
      h(
        "div",
        { class: "fields" },
        choices.occasions.length > 1 && picker("What is tried", "occasion", choices.occasions),
        choices.is_carried && picker("Who has the rule", "carrier", carriers),
        this.#isAttack
          ? picker("The attack", "ranged", either("Melee", "A shot"))
          : picker("The enemy is", "ranged", either("Beside it", "Farther off")),
      ),
      figures,
    ];
  }

  #figuresInWords() {
    const notes = ["attacker", "target"].map((who) => {
      const { profile, tags, wounded, place, friend } = this.setup[who];
      const words = [
        profile,
        ...tags,
        wounded && "wounded",
        place && `in the ${place}`,
        friend && `a friend ${friend}`,
      ].filter(Boolean);
      return words.length > 0 && `${this.#called(who)}: ${words.map(spoken).join(", ")}`;
    });
    return `Change the figures${notes.some(Boolean) ? ` (${notes.filter(Boolean).join("; ")})` : ""}`;
  }

  #show = () => {
    const found = this.#found;
    const heads = ["", "Without", "With it"].map((words) => h("th", { scope: "col" }, words));
    const table =
      found?.rows.length &&
      h(
        "table",
        { class: "odds" },
        h("thead", {}, h("tr", {}, heads)),
        h("tbody", {}, found.rows.map(oddsRow)),
      );
    const tried = found?.choices.occasions.find(([id]) => id === this.setup?.occasion)?.[1];
    const title =
      this.setup?.occasion === "numbers" ? tried : `${tried ?? "One attack"}, with exact odds`;
    keepingTyping(() =>
      fill(
        this.element,
        h("h2", {}, title),
        found && picture(found.picture, "diagram"),
        this.#note && h("p", { class: "soft" }, this.#note),
        found &&
          this.setup &&
          !this.#note && [this.#verdict(found), table || null, ...this.#controls(found.choices)],
      ),
    );
  };
}

// The rule that is open: its name, its kind, its sentences and its details.

import { h, onceButton } from "../dom.js";
import { labelled, toggle } from "../forms.js";
/** @import {Builder} from "./builder.js" */
/** @import {Option} from "./types.js" */
import { capitalized, commaList, spoken } from "../words.js";
import {
  asWritten,
  field,
  leftovers,
  line,
  marking,
  menu,
  numberIn,
  offer,
  Place,
  phrase,
  remover,
} from "./controls.js";
import { control } from "./effects.js";
import { KINDS } from "./packs.js";
import { SENTENCES } from "./sentences.js";

const DETAILS = ["text", "source", "secret", "worth", "grants", "card", "readings", "carriers"];

/** @param {Builder} builder */
function heading(builder) {
  const place = new Place(builder);
  const name = h("input", {
    name: "title",
    class: "name",
    value: builder.rule.title ?? "",
    placeholder: capitalized(spoken(builder.work.rule)),
    maxLength: 80,
    autocomplete: "off",
  });
  name.onchange = () => builder.retitle(name.value.trim());
  /** @type {Option[]} */
  const kinds = Object.entries(KINDS).map(([table, { title, about }]) => [
    table,
    `${title}: ${about}`,
  ]);
  const kind = menu(
    {
      builder,
      path: place.path,
      name: "kind",
      value: builder.table,
      set: (table) => builder.moveTo(table),
    },
    "Kind of rule",
    kinds,
  );
  return h(
    "div",
    { class: "line heading" },
    labelled("Its name", marking([...place.path, "title"], name)),
    labelled("Its kind", kind),
  );
}

/**
 * @param {Place} place
 * @param {string} key
 */
function sentence(place, key) {
  const { title, show } = SENTENCES[key];
  const list = new Place(place.builder, place.keys.slice(0, -1));
  const remove = () => (list.items.length > 1 ? place : list).set(undefined);
  let parts;
  try {
    parts = show(place);
  } catch {
    // Typed in a shape that has no menus. The referee says what is wrong with it.
    parts = [line(asWritten(place))];
  }
  const lines = marking(place.path, h("div", { class: "lines" }, parts));
  return h(
    "section",
    { class: "sentence", "aria-label": title },
    lines,
    remover("this sentence", remove),
  );
}

/** @param {Place} rule */
function settings(rule) {
  const all = rule.at("settings");
  return Object.keys(all.value ?? {}).map((name) => {
    const place = all.at(name);
    const whole = () => (typeof place.value === "object" ? place.value : { default: place.value });
    /** @type {(key: string, label: string, placeholder: string) => HTMLElement} */
    const number = (key, label, placeholder) => {
      const set = (/** @type {unknown} */ value, isTyping = false) =>
        place.set(JSON.parse(JSON.stringify({ ...whole(), [key]: value })), isTyping);
      const read = (/** @type {string} */ text) =>
        text || key === "default" ? numberIn(text) : undefined;
      return field(
        {
          builder: rule.builder,
          path: place.at(key).path,
          name: place.at(key).name,
          value: whole()[key],
          set,
        },
        label,
        read,
        { placeholder },
      );
    };
    const remove = () => (Object.keys(all.value).length > 1 ? place : all).set(undefined);
    return marking(
      place.path,
      line(
        `The setting “${spoken(name)}” is`,
        number("default", "Its usual value", ""),
        "unless players change it, from",
        number("low", "Least", "any"),
        "to",
        number("high", "Most", "any"),
        remover("this setting", remove),
      ),
    );
  });
}

/** @param {Place} rule In a scenario, it can be given here to whole sides and profiles. */
function carriers(rule) {
  const { scenario, table, menus } = rule.builder;
  if (!rule.has("carriers") && !(scenario && ["abilities", "statuses"].includes(table)))
    return null;
  const place = rule.at("carriers");
  const given = commaList(place.value);
  const figures = [scenario?.figures ?? []].flat().map((figure) => figure.id);
  const profiles = rule.builder.wordsFor("profile");
  const options = (/** @type {string[]} */ ids) =>
    [...new Set(ids)]
      .filter((id) => id && !given.includes(id))
      .map((id) => /** @type {Option} */ ([id, spoken(id)]));
  const drop = (/** @type {string} */ id) => () =>
    place.set(given.length > 1 ? given.filter((other) => other !== id) : undefined);
  const groups = [
    { group: "A whole side", options: options(menus.sides) },
    { group: "One figure", options: options(figures) },
    { group: "Every figure of a profile", options: options(profiles) },
  ];
  return marking(
    place.path,
    line(
      "Besides those that list it, give it to",
      given.map((id) => phrase(id, drop(id), spoken(id))),
      offer("+ someone", "carriers+", groups, (id) => place.set([...given, id])),
    ),
  );
}

/** @param {Place} rule */
function details(rule) {
  const { menus } = rule.builder;
  const optional = (/** @type {string} */ text) => text || undefined;
  const prose = { autocapitalize: "sentences" };
  const grants = rule.at("grants");
  const granted = commaList(grants.value);
  const card = rule.at("card");
  const scope = { figures: menus.figures, facts: [], can: [] };
  return [
    labelled(
      "Your own wording, in place of ours",
      field(rule.at("text"), "Your own wording", optional, prose),
    ),
    labelled(
      "Where it comes from",
      field(rule.at("source"), "Where it comes from", optional, prose),
    ),
    labelled(
      "What it is worth to its carrier, as a hint to the bots (from -100 to 100)",
      field(rule.at("worth"), "Its worth", (text) => optional(text) && numberIn(text)),
    ),
    (menus.gm || rule.has("secret")) &&
      line(
        marking(
          rule.at("secret").path,
          toggle(
            "Secret: the heroes learn of it only when it acts",
            Boolean(rule.value.secret),
            (on) => rule.at("secret").set(on || undefined),
          ),
        ),
      ),
    (menus.words.grant.length > 0 || granted.length > 0) &&
      marking(
        grants.path,
        line(
          "Its carrier counts as having",
          granted.map((id) =>
            phrase(id, () => grants.set(granted.filter((other) => other !== id)), spoken(id)),
          ),
          offer(
            "+ a trait or skill",
            "grants+",
            menus.words.grant.map((id) => [id, spoken(id)]),
            (id) => grants.set([...new Set([...granted, id])]),
          ),
        ),
      ),
    menus.card.length > 0 &&
      marking(
        card.path,
        line(
          "On its card:",
          menus.card
            .filter(({ key }) => card.has(key))
            .map((value) =>
              phrase(
                value.key,
                () => card.at(value.key).set(undefined),
                spoken(value.key),
                control(card.at(value.key), value, scope),
              ),
            ),
          offer(
            "+ more",
            "card+",
            menus.card.filter(({ key }) => !card.has(key)).map(({ key }) => [key, spoken(key)]),
            (key) => {
              const value = menus.card.find((each) => each.key === key);
              card
                .at(key)
                .set(value?.choices[0] ?? { whole: 1, truth: true }[value?.kind ?? ""] ?? "");
            },
          ),
        ),
      ),
    rule.has("readings") && line(asWritten(rule.at("readings"), "readings = ")),
  ];
}

/**
 * @param {Builder} builder
 * @param {HTMLElement} text The rule in words, which stands under its sentences.
 */
export function ruleCard(builder, text) {
  const rule = new Place(builder);
  const sentences = Object.keys(SENTENCES).flatMap((key) =>
    rule.at(key).items.map((place) => sentence(place, key)),
  );
  const adders = Object.entries(SENTENCES).map(([key, { title, example, first }]) => {
    const list = rule.at(key);
    const add = () => list.add(first(builder.menus, [list.value ?? []].flat()));
    return onceButton(
      [h("b", {}, `+ ${title}`), !sentences.length && h("small", {}, `Such as: ${example}`)],
      add,
      { name: `${key}+` },
    );
  });
  const extra = leftovers(rule, ["title", "settings", ...DETAILS, ...Object.keys(SENTENCES)]);
  const folded = h(
    "details",
    { open: builder.isDetailed },
    h("summary", {}, "Wording, source and other details"),
    h("div", { class: "stack tight" }, details(rule)),
  );
  folded.ontoggle = () => {
    builder.isDetailed = folded.open;
  };
  return [
    marking(rule.path, heading(builder)),
    ...sentences,
    ...settings(rule),
    extra.length > 0 && line(extra),
    text,
    !sentences.length && h("p", {}, "What does it do? Pick the nearest; you can add more."),
    h("div", { class: `adders${sentences.length ? "" : " first"}` }, adders),
    carriers(rule),
    folded,
  ];
}

// The referee alone: pick a situation, give the measurements, read the ruling.

/** @import {Field} from "./types.js" */
import { call } from "./api.js";
import { attempt, button, byId, errorNotice, fill, h } from "./dom.js";
import { control } from "./forms.js";
import { openRulebook } from "./rules.js";
import { ruling } from "./ruling.js";
import { Switches } from "./start/switches.js";
import { capitalized } from "./words.js";

/** @typedef {{id: string, title: string, fields: Field[]}} Situation */
/** @typedef {{id: string, on: string[], situations: Situation[]}} Game */

/** Long enough to finish typing a number. */
const PAUSE_MS = 250;
const page = byId("page");
/** @type {Promise<Game[]>} */
const games = call("", "GET", "/api/situations");

/** @param {Game} game The table's house rules stay as they were set. */
async function switchesFor({ id, on }) {
  const { rules } = await openRulebook(id);
  const usual = { rules: on, settings: {} };
  const kept = JSON.parse(localStorage.getItem(`referee-${id}`) ?? "null") ?? usual;
  return new Switches("", rules, kept.rules, kept.settings);
}

/** @param {Switches} switches */
function switchesInWords(switches) {
  const { rules, settings } = switches.read();
  const changed = switches.rules
    .flatMap((rule) => rule.settings ?? [])
    .filter((each) => each.id in settings && settings[each.id] !== each.default);
  const notes = changed.map((each) => `; ${each.title}: ${settings[each.id]}`);
  return `The switches at your table: ${rules.length} of ${switches.rules.length} on${notes.join("")}`;
}

/**
 * @param {Game} game
 * @param {Situation} situation
 */
async function measuring(game, { id, title, fields }) {
  const switches = await switchesFor(game);
  const measured = `referee-${game.id}-${id}`;
  const typed = JSON.parse(sessionStorage.getItem(measured) ?? "{}");
  const controls = fields.map((field) =>
    control({ ...field, value: typed[field.name] ?? field.value }),
  );
  const summary = h("summary");
  const verdict = h("div", { class: "panel sticky", "aria-live": "polite" });
  const answer = h("section", { class: "panel stack tight" });
  let [timer, latest] = [0, 0];

  async function ask() {
    const mine = ++latest;
    const inputs = controls.map((each) => /** @type {HTMLInputElement} */ (each.element.lastChild));
    const values = Object.fromEntries(fields.map(({ name }, index) => [name, inputs[index].value]));
    sessionStorage.setItem(measured, JSON.stringify(values));
    summary.textContent = switchesInWords(switches);
    const empty = fields.find(({ name }) => values[name] === "");
    const parts = empty
      ? [h("p", { class: "notice" }, `Fill in “${empty.label}” with a number.`)]
      : await call("", "POST", `/api/situations/${game.id}/${id}`, {
          ...switches.read(),
          values,
        }).then(ruling, (error) => [errorNotice(error)]);
    if (mine !== latest) return;
    fill(verdict, parts[0]);
    fill(answer, parts.slice(1)).hidden = parts.length < 2;
  }

  const askSoon = () => {
    clearTimeout(timer);
    // After a switch has brought along those that it needs.
    setTimeout(() => localStorage.setItem(`referee-${game.id}`, JSON.stringify(switches.read())));
    timer = setTimeout(ask, PAUSE_MS);
  };
  const form = h(
    "section",
    { class: "stack", oninput: askSoon },
    h(
      "div",
      { class: "fields" },
      controls.map((each) => each.element),
    ),
    h("details", { onclick: askSoon }, summary, switches.element),
  );
  const back = h("a", { href: "#", class: "button" }, "Another");
  fill(
    page,
    h("div", { class: "row spread lead" }, h("h2", {}, title), back),
    verdict,
    h("div", { class: "referee" }, form, answer),
  );
  await ask();
}

async function show() {
  const [gameId, situationId] = location.hash.slice(1).split("/");
  const game = (await games).find((each) => each.id === gameId);
  const situation = game?.situations.find((each) => each.id === situationId);
  if (game && situation) return measuring(game, situation);
  const shelves = (await games).map(({ id, situations }) =>
    h(
      "section",
      { class: "stack tight", "data-game": id },
      h("h2", {}, capitalized(id)),
      situations.map((each) => button(each.title, () => location.assign(`#${id}/${each.id}`))),
    ),
  );
  const about = h(
    "p",
    { class: "soft" },
    "Pick what you are arguing about, and give your measurements.",
  );
  fill(page, h("div", { class: "narrow stack" }, h("h1", {}, "Ask the referee"), about, shelves));
}

addEventListener("hashchange", () => attempt(show));
attempt(show);

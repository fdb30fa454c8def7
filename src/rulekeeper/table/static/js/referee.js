// The referee alone: pick a situation, give the measurements, read the ruling.

/** @import {Field} from "./types.js" */
import { call } from "./api.js";
import { attempt, button, byId, capitalized, fill, h, wordsOf } from "./dom.js";
import { control } from "./forms.js";
import { openRulebook } from "./rules.js";
import { ruling } from "./ruling.js";
import { Switches } from "./start/switches.js";

/** @typedef {{id: string, title: string, fields: Field[]}} Situation */
/** @typedef {{id: string, all_on: boolean, situations: Situation[]}} Game */

/** Long enough to finish typing a number. */
const PAUSE_MS = 250;
const page = byId("page");
/** @type {Promise<Game[]>} */
const games = call("", "GET", "/api/situations");
/** @type {Map<string, Switches>} The table's house rules stay as they were set. */
const switchesOf = new Map();

/** @param {Game} game */
async function switchesFor({ id, all_on }) {
  const { rules } = await openRulebook(id);
  const on = all_on ? rules.map((rule) => rule.id) : [];
  const switches = switchesOf.get(id) ?? new Switches("", rules, on, {});
  switchesOf.set(id, switches);
  return switches;
}

/**
 * @param {Game} game
 * @param {Situation} situation
 */
async function measuring(game, { id, title, fields }) {
  const switches = await switchesFor(game);
  const controls = fields.map(control);
  const verdict = h("div", { class: "panel sticky", "aria-live": "polite" });
  const answer = h("section", { class: "panel stack tight" });
  let [timer, latest] = [0, 0];

  async function ask() {
    const mine = ++latest;
    const read = await Promise.all(controls.map((each) => each.read()));
    const values = Object.fromEntries(fields.map(({ name }, index) => [name, read[index]]));
    const parts = await call("", "POST", `/api/situations/${game.id}/${id}`, {
      ...switches.read(),
      values,
    }).then(ruling, (error) => [h("p", { class: "notice bad" }, wordsOf(error))]);
    if (mine !== latest) return;
    fill(verdict, parts[0]);
    fill(answer, parts.slice(1)).hidden = parts.length < 2;
  }

  const askSoon = () => {
    clearTimeout(timer);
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
    h(
      "details",
      { onclick: askSoon },
      h("summary", {}, "The switches at your table"),
      switches.element,
    ),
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

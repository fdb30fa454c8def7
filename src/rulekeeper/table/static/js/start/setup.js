// Who plays, and under which rules. The defaults make a game of it in one more click.

/** @import {Card, Catalog} from "../types.js" */
/** @import {Welcome} from "../shell.js" */
import { host } from "../api.js";
import { button, capitalized, dialog, h, picture, select } from "../dom.js";
import { control, toggle } from "../forms.js";
import { openRulebook } from "../rules.js";
import { Switches } from "./switches.js";

/** @typedef {{floor: number, doors: number, secret_doors: number, warnings: string[]}} Report */

/**
 * @param {Catalog} catalog
 * @param {Card} card
 * @param {Welcome} welcome
 * @param {Report | null} [report] For a map that was just imported.
 */
export async function setUp(catalog, card, welcome, report) {
  const switches = new Switches(
    card.game,
    (await openRulebook(card.game)).rules,
    card.switches,
    card.settings,
  );
  /** @type {Record<string, string>} */
  const players = {};
  const options = card.options.map((field) => ({ field, ...control(field) }));
  let realDice = false;

  async function begin() {
    /** @type {Record<string, unknown>} */
    const chosen = {};
    for (const { field, read } of options) {
      const value = await read();
      if (value !== undefined && value !== field.value) chosen[field.name] = value;
    }
    const hasFriends = Object.values(players).some((player) => player.startsWith("friend"));
    const gm = players[catalog.gm] ?? "";
    const seed = new URLSearchParams(location.search).get("seed");
    const { token } = await host("POST", "/games", {
      ...switches.read(),
      scenario: card.id,
      players,
      options: chosen,
      referee: welcome.bots.includes(gm) ? "" : gm,
      real_dice: realDice,
      seed: seed === null ? null : Number(seed),
    });
    location.assign(`/play${hasFriends ? "?invite" : ""}#${token}`);
  }

  function printSheet() {
    const asked = { scenario: card.id, switches: JSON.stringify(switches.read()) };
    open(`/sheet?${new URLSearchParams(asked)}`);
  }

  const play = button("Play", begin, { class: "primary large" });
  const box = dialog(
    card.title,
    h(
      "div",
      { class: "setup" },
      h("div", { class: "stack" }, picture(card.picture, "map"), h("p", {}, card.summary)),
      h(
        "div",
        { class: "stack" },
        Object.keys(catalog.sides).map((side, index) => {
          players[side] = index ? "tactician" : "me";
          return sidePicker(catalog, card, side, welcome, players);
        }),
        options.map((option) => option.element),
        toggle("Roll real dice and type the faces", false, (checked) => {
          realDice = checked;
        }),
        play,
        button("A sheet to print for the table", printSheet, { class: "quiet" }),
      ),
    ),
    report && importReport(report),
    switches.element,
  );
  box.classList.add("wide");
  play.focus({ preventScroll: true });
}

/**
 * @param {Catalog} catalog
 * @param {Card} card
 * @param {string} side
 * @param {Welcome} welcome
 * @param {Record<string, string>} players By side or role; changed in place.
 */
function sidePicker(catalog, card, side, { bots, friends }, players) {
  /** @type {[string, string][]} */
  const choices = [["me", "Me"]];
  for (const bot of bots) choices.push([bot, `Bot: ${capitalized(bot)}`]);
  for (const id of friends) choices.push([id, `${capitalized(id.replace("-", " "))}, by link`]);
  /**
   * @param {string} id
   * @param {string} title
   * @param {[string, string][]} listed
   */
  const picker = (id, title, listed) => {
    const choose = (/** @type {string} */ player) => {
      if (player) players[id] = player;
      else delete players[id];
    };
    const input = select(listed, players[id] ?? "", choose, { "data-player": id });
    return h("label", { class: "field" }, h("span", {}, title), input);
  };
  const roles = card.roles.filter((role) => role.side === side);
  const each = roles.map((role) => picker(role.id, role.title, [["", "As above"], ...choices]));
  return h(
    "div",
    { class: "stack tight" },
    picker(side, catalog.sides[side], choices),
    roles.length > 1 &&
      h("details", {}, h("summary", {}, "Share them out"), h("div", { class: "fields" }, each)),
  );
}

/** @param {Report} report */
function importReport({ floor, doors, secret_doors, warnings }) {
  const secret = secret_doors ? ` (${secret_doors} secret)` : "";
  const ways = `${doors} ${doors === 1 ? "door" : "doors"}${secret}`;
  return h(
    "section",
    { class: "notice" },
    h("b", {}, `Imported ${floor} floor squares and ${ways}.`),
    h(
      "ul",
      {},
      warnings.map((warning) => h("li", {}, warning)),
    ),
  );
}

// Who plays, and under which rules. The defaults make a game of it in one more click.

/** @import {Card, Catalog, Rule} from "../types.js" */
/** @import {Welcome} from "../shell.js" */
import { host } from "../api.js";
import { botOptions } from "../bots.js";
import { attempt, button, dialog, fill, h, leaveFor, picture, select } from "../dom.js";
import { control, labelled, toggle } from "../forms.js";
import { openRulebook } from "../rules.js";
import { capitalized } from "../words.js";
import { Switches } from "./switches.js";

/** @typedef {{floor: number, doors: number, secret_doors: number, warnings: string[],
 *   stocked?: string[]}} Report */

/**
 * @param {Catalog} catalog
 * @param {Card} card
 * @param {Welcome} welcome
 * @param {Report | null} [report] For a map that was just imported.
 */
export async function setUp(catalog, card, welcome, report) {
  const [{ rules }, library] = await Promise.all([
    openRulebook(card.game),
    host("GET", `/rule-sets/${card.game}/library`),
  ]);
  const known = new Set([...rules, ...card.own_rules].map((rule) => rule.id));
  const more = library.filter((/** @type {Rule} */ rule) => !known.has(rule.id));
  const offered = [...rules, ...card.own_rules, ...more];
  const switches = new Switches(card.game, offered, card.switches, card.settings, card.id);
  /** @type {Record<string, string>} */
  const players = {};
  const options = card.options.map((field) => ({ field, ...control(field) }));
  let realDice = false;

  const sides = h("div", { class: "stack" });
  for (const [index, side] of Object.keys(catalog.sides).entries()) {
    players[side] = index ? "tactician" : "me";
  }
  let latest = 0;

  /** @param {Card["roles"]} roles */
  function showSides(roles) {
    const known = new Set([...Object.keys(catalog.sides), ...roles.map((role) => role.id)]);
    for (const id of Object.keys(players)) if (!known.has(id)) delete players[id];
    const wasOpen = [...sides.querySelectorAll("details")].map((each) => each.open);
    fill(
      sides,
      Object.keys(catalog.sides).map((side) => sidePicker(catalog, roles, side, welcome, players)),
    );
    for (const [i, each] of sides.querySelectorAll("details").entries()) each.open = wasOpen[i];
  }

  /** Another party has other heroes to share out. */
  async function followOptions() {
    const mine = ++latest;
    const roles = await host("POST", "/roles", { scenario: card.id, ...(await chosenOptions()) });
    if (mine === latest) showSides(roles);
  }

  async function chosenOptions() {
    /** @type {Record<string, Record<string, unknown>>} */
    const chosen = { options: {}, files: {} };
    for (const { field, read } of options) {
      const value = await read();
      const kind = field.kind === "file" ? "files" : "options";
      if (value !== undefined && value !== field.value) chosen[kind][field.name] = value;
    }
    return chosen;
  }

  async function begin() {
    const gm = players[catalog.gm] ?? "";
    const seed = new URLSearchParams(location.search).get("seed");
    const { token } = await host("POST", "/games", {
      ...switches.read(),
      scenario: card.id,
      players,
      ...(await chosenOptions()),
      referee: welcome.bots.includes(gm) ? "" : gm,
      real_dice: realDice,
      seed: seed === null ? null : Number(seed),
    });
    const hasFriends = Object.values(players).some((player) => player.startsWith("friend"));
    await leaveFor(`/play${hasFriends ? "?invite" : ""}#${token}`);
  }

  function printSheet() {
    const asked = { scenario: card.id, switches: JSON.stringify(switches.read()) };
    open(`/sheet?${new URLSearchParams(asked)}`);
  }

  showSides(card.roles);
  for (const { element } of options) element.onchange = () => attempt(followOptions);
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
        sides,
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
    h("a", { href: `/builder?game=${card.game}` }, "Build a house rule of your own"),
  );
  box.classList.add("wide");
  play.focus({ preventScroll: true });
}

/**
 * @param {Catalog} catalog
 * @param {Card["roles"]} everyone
 * @param {string} side
 * @param {Welcome} welcome
 * @param {Record<string, string>} players By side or role; changed in place.
 */
function sidePicker(catalog, everyone, side, { bots, friends }, players) {
  /** @type {[string, string][]} */
  const choices = [["me", "Me"], ...botOptions(bots)];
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
    return labelled(title, input);
  };
  const roles = everyone.filter((role) => role.side === side);
  const each = roles.map((role) =>
    picker(role.id, titleOf(role, roles), [["", "As above"], ...choices]),
  );
  return h(
    "div",
    { class: "stack tight" },
    picker(side, catalog.sides[side], choices),
    roles.length > 1 &&
      h("details", {}, h("summary", {}, "Share them out"), h("div", { class: "fields" }, each)),
  );
}

/**
 * Heroes who are yet to be made are all called alike.
 * @param {{title: string}} role
 * @param {{title: string}[]} roles
 */
function titleOf(role, roles) {
  const alike = roles.filter((other) => other.title === role.title);
  return alike.length > 1 ? `${role.title} (${alike.indexOf(role) + 1})` : role.title;
}

/** @param {Report} report */
function importReport({ floor, doors, secret_doors, warnings, stocked = [] }) {
  const secret = secret_doors ? ` (${secret_doors} secret)` : "";
  const ways = `${doors} ${doors === 1 ? "door" : "doors"}${secret}`;
  const count = warnings.length === 1 ? "a warning" : `${warnings.length} warnings`;
  const lines = [...warnings, ...stocked].map((line) => h("li", {}, line));
  return h(
    "details",
    { class: "notice" },
    h(
      "summary",
      {},
      `Imported${warnings.length ? `, with ${count}` : ""}. Show the details (for the GM)`,
    ),
    h("b", {}, `Imported ${floor} floor squares and ${ways}.`),
    h("ul", {}, lines),
  );
}

// Whose decision it is, and what can be done.

/** @import {Die, Field, Proposal, Question, View} from "../types.js" */
/** @import {Aim} from "./aim.js" */
/** @import {Seat} from "./seat.js" */
import { die } from "../board/dice.js";
import { choiceList } from "../cards.js";
import { button, h, select } from "../dom.js";
import { ask } from "../forms.js";
import { showEnding } from "./ending.js";

/** @type {Record<string, string>} */
const MODES = {
  ruler: "Ruler: drag between two points, or pick one and then the other.",
  ping: "Pick a spot, and the others will see it marked.",
  override: "Overriding the referee: pick a figure or a spot. Every change is logged.",
};

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {Aim} aim
 */
export function promptParts(seat, view, aim) {
  const { scene, question, ending } = view;
  const isBots = view.seats.some((each) => each.id === view.seat && each.bot);
  const notices = [
    view.closed && h("p", { class: "notice" }, view.closed),
    isBots && !ending && h("p", { class: "notice" }, "A bot is playing this seat for now."),
    view.fault && fault(seat, view),
    view.proposal && proposal(seat, view.proposal),
    view.paused && paused(seat, view),
  ];
  if (aim.mode) {
    const held = scene.pieces.find((piece) => piece.id === view.focus.selected);
    const isHolding = aim.mode === "override" && held;
    const words = isHolding
      ? `Overriding the referee: pick a spot for ${held.name}, or another figure.`
      : MODES[aim.mode];
    const done = button("Done", () => aim.toggle(aim.mode), { class: "primary" });
    return [...notices, h("div", { class: "asking" }, h("p", {}, words), done)];
  }
  if (ending) {
    const again = button("Show the result", () => showEnding(view), { class: "primary" });
    return [...notices, h("div", { class: "asking" }, h("p", {}, ending.text), again)];
  }
  if (!question) return notices;
  return [
    ...notices,
    scene.coach && h("p", { class: "coach" }, scene.coach),
    asking(view, question),
    scene.dice.length > 0 && h("div", { class: "dice" }, scene.dice.map(die)),
    question.dice?.length ? realDice(seat, question.dice, question.text) : null,
    scene.tools.length > 1 && tools(seat, view),
    ...choiceList(scene.choices, (choice) => seat.choose(choice)),
    question.orders?.length ? standingOrder(seat, question) : null,
  ];
}

/**
 * @param {View} view
 * @param {Question} question
 */
function asking({ scene, seats, seconds_left }, { who, yours, text, dice }) {
  const waited = seats.filter((seat) => seat.asked);
  const names = waited.map((s) => (s.bot ? "the bot" : s.present ? s.name : `${s.name} (away)`));
  const waiting = `Waiting for ${[...new Set(names)].join(", ") || who}…`;
  return h(
    "div",
    { class: `asking${yours ? " yours" : ""}`, role: "status" },
    h("b", { class: "who" }, yours ? `Your decision: ${who}` : who),
    h("p", {}, yours ? (!dice && scene.prompt) || text : waiting),
    seconds_left !== null && countdown(seconds_left),
  );
}

/** @param {number} seconds */
export function countdown(seconds) {
  const ends = performance.now() + seconds * 1000;
  const clock = h("b", { class: "clock", "aria-hidden": true }, `${Math.ceil(seconds)} s`);
  const timer = setInterval(() => {
    const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
    clock.textContent = `${left} s`;
    if (left && clock.isConnected) return;
    clearInterval(timer);
    clock.dispatchEvent(new Event("lapse"));
  }, 250);
  return clock;
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function tools(seat, { scene }) {
  const held = scene.tools.find((tool) => tool.id === seat.focus.tool) ?? scene.tools[0];
  const buttons = scene.tools.map(({ id, label, detail }) =>
    button(label, () => seat.look({ tool: id }), { "aria-pressed": id === held.id, title: detail }),
  );
  return h("div", { class: "tools", role: "group", "aria-label": "Point to" }, buttons);
}

/**
 * @param {Seat} seat
 * @param {Question} question
 */
function standingOrder(seat, { topic, orders = [] }) {
  const give = (/** @type {string} */ order) => seat.call("POST", "order", { topic, order });
  return select([["", "Ask me each time"], ...orders], "", give, {
    class: "standing-order",
    "aria-label": `Standing order: ${topic}`,
  });
}

/**
 * @param {Die[]} dice
 * @param {number[]} [faces]
 * @returns {Field[]}
 */
export function dieFields(dice, faces = []) {
  return dice.map((die, index) => ({
    name: String(index),
    label: dice.length > 1 ? `Die ${index + 1}: ${die.name}` : die.name,
    kind: "number",
    value: faces[index] ?? "",
    low: Math.min(...die.faces),
    high: Math.max(...die.faces),
  }));
}

/**
 * @param {Seat} seat
 * @param {Die[]} dice
 * @param {string} why
 */
function realDice(seat, dice, why) {
  const counts = Map.groupBy(dice, (die) => die.name);
  const hand = [...counts].map(([name, alike]) => `${alike.length} × ${name}`).join(" and ");
  const type = () =>
    ask(
      `Roll ${hand}`,
      dieFields(dice),
      (faces) => seat.command("roll", { faces: Object.values(faces) }),
      why,
    );
  return h(
    "div",
    { class: "choices" },
    button(`Type the faces of ${hand}…`, type, { class: "primary" }),
    button("Roll them for me", () => seat.command("roll")),
  );
}

/**
 * @param {Seat} seat
 * @param {Proposal} proposal
 */
function proposal(seat, { text, yours, answers: [yes, no], goes }) {
  const answer = (/** @type {boolean} */ agree) => () => seat.command("consent", { agree });
  const lines = goes.map((line) => h("li", {}, line));
  return h(
    "div",
    { class: "notice row", role: "alert" },
    h("span", {}, text),
    yours && button(yes, answer(true), { class: "primary" }),
    button(no, answer(false)),
    yours && lines.length > 0 && h("ul", { class: "goes", "aria-label": "What will go" }, lines),
  );
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function paused(seat, view) {
  const playOn = button("Play on", () => seat.call("POST", "play-on"), { class: "primary" });
  const words = h("span", {}, "This game was imported, and waits until everyone is ready.");
  return h("div", { class: "notice row" }, words, (view.plays || view.seat === "me") && playOn);
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function fault(seat, view) {
  const retry = button("Try again", () => seat.call("POST", "pace", { pace: view.pace }));
  return h("div", { class: "notice bad row", role: "alert" }, h("span", {}, view.fault), retry);
}

// The buttons above the board, and the menu of things that are needed less often.

/** @import {View} from "../types.js" */
/** @import {Aim} from "./aim.js" */
/** @import {Seat} from "./seat.js" */
import { hostSecret, request } from "../api.js";
import { button, dialog, h, select } from "../dom.js";
import { download, fileName } from "../files.js";
import { ask } from "../forms.js";
import { citation } from "../rules.js";
import { showSeats } from "../seats.js";
import { storyLink } from "./ending.js";
import { showKeys } from "./keys.js";
import { askForPicture } from "./pictures.js";
import { dieFields } from "./prompt.js";

/** @type {[string, string][]} */
const PACES = [
  ["2", "Bots: slow"],
  ["1", "Bots: steady"],
  ["0.35", "Bots: fast"],
  ["0", "Bots: instant"],
];

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {Aim} aim
 * @param {() => unknown} showHint
 */
export function topButtons(seat, view, aim, showHint) {
  const undo = { disabled: !view.can_undo, title: "Take back your last action (U)" };
  const hint = { disabled: !view.question?.yours, title: "What would the bot do? (H)" };
  return [
    pacePicker(seat, view, "wide-only"),
    view.plays && button("Undo", () => seat.command("undo"), undo),
    view.can_redo && button("Redo", () => seat.command("redo"), { title: "Put it back" }),
    view.plays && button("Hint", showHint, hint),
    button("Menu", () => showMenu(seat, /** @type {View} */ (seat.view), aim)),
  ];
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {string} className
 */
function pacePicker(seat, view, className) {
  if (!view.seats.some((each) => each.bot) || !(view.plays || view.seat === "me")) return null;
  const set = (/** @type {string} */ pace) => seat.call("POST", "pace", { pace: Number(pace) });
  return select(PACES, String(view.pace), set, { class: className, "aria-label": "Speed of bots" });
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {Aim} aim
 */
function showMenu(seat, view, aim) {
  /**
   * @param {string} label
   * @param {() => unknown} action
   */
  const item = (label, action) =>
    button(label, () => {
      box.close();
      return action();
    });
  const consent = view.needs_consent ? " (needs consent)" : "";
  const orders = Object.keys(view.orders).map((topic) =>
    item(`Ask me again about: ${topic}`, () => seat.call("POST", "order", { topic })),
  );
  const box = dialog(
    "Menu",
    h(
      "div",
      { class: "menu" },
      pacePicker(seat, view, ""),
      hostSecret() && item("Seats and links", () => showSeats(view.id)),
      view.seat !== "spectators" && item("Change my name", () => rename(seat, view)),
      view.plays && item("Give a figure a picture", () => askForPicture(seat, view)),
      orders,
      view.plays &&
        !view.ending &&
        item(`Override the board${consent}`, () => aim.toggle("override")),
      view.last_roll && item(`Change the last roll${consent}`, () => changeRoll(seat, view)),
      storyLink(view),
      h("a", { href: `/replay${location.hash}`, class: "button" }, "Replay the game so far"),
      item("Save what I have seen", () => exportSeen(seat, view)),
      h(
        "a",
        { href: `/rules?table${location.hash}`, target: "_blank", class: "button" },
        "All the rules",
      ),
      item("A sheet to print for the table", () => open(`/sheet${location.hash}`)),
      item("Keyboard", showKeys),
    ),
    h("h3", {}, "Switches that are on"),
    h("div", { class: "row" }, view.switches.length ? view.switches.map(citation) : "None."),
  );
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function rename(seat, view) {
  const value = view.seats.find((each) => each.id === view.seat)?.name ?? "";
  ask("Your name", [{ name: "name", label: "Name", kind: "text", value }], (named) =>
    seat.call("POST", "name", named),
  );
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function changeRoll(seat, { last_roll, stamp }) {
  if (!last_roll) return;
  const change = (/** @type {object} */ faces) =>
    seat.command("change-roll", { stamp, faces: Object.values(faces) });
  const note = `${last_roll.text} All that followed it is taken back.`;
  ask("Change the last roll", dieFields(last_roll.dice, last_roll.faces), change, note);
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
async function exportSeen(seat, view) {
  const response = await request(seat.token, "GET", "/api/seat/export");
  download(fileName(view.title, "jsonl"), await response.blob());
}

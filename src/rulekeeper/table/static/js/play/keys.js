// Playing by keyboard.

import { ARROWS } from "../board/gestures.js";
/** @import {Board} from "../board/board.js" */
/** @import {Aim} from "./aim.js" */
/** @import {Previews} from "./previews.js" */
/** @import {Seat} from "./seat.js" */
import { numbered } from "../cards.js";
import { attempt, dialog, h } from "../dom.js";

const HELP = [
  ["Arrows", "Point at the board; with Shift, finely"],
  ["N", "Point at the next figure; with Shift, the one before"],
  ["T", "Take the next tool, such as a bow or a spell"],
  ["Enter", "Select, or do what the card shows"],
  ["1 to 9", "Take that choice on the card, or in the prompt"],
  ["Esc", "Never mind"],
  ["+, − and F", "Zoom in, zoom out, and fit the board"],
  ["W, or Shift-click", "Add a waypoint, on a board with no grid"],
  ["R", "Ruler, on a board with no grid"],
  ["P, or Alt-click", "Point something out to the others"],
  ["U and H", "Undo, and get a hint"],
];

export function showKeys() {
  const rows = HELP.flatMap(([keys, words]) => [h("dt", {}, keys), h("dd", {}, words)]);
  dialog("Keyboard", h("dl", { class: "keys" }, rows));
}

/**
 * @param {Seat} seat
 * @param {Board} board
 * @param {Aim} aim
 * @param {Previews} previews
 * @param {() => unknown} hint
 */
export function followKeys(seat, board, aim, previews, hint) {
  /**
   * @param {[number, number]} at
   * @param {string} [figure] Another may be drawn on the same spot.
   */
  function pointAt(at, figure) {
    board.element.focus({ preventScroll: true });
    board.camera.show(at);
    aim.point(figure ? { ...board.spot(at), figure } : board.spot(at), true);
  }

  /**
   * @param {[number, number]} way
   * @param {boolean} isFine
   */
  function nudge([dx, dy], isFine) {
    if (!board.scene) return;
    const { box, step, squares, selected } = board.scene;
    const from = aim.spot?.at ?? board.pieces.get(selected)?.piece.at;
    const [x, y] = from ?? [box[0] + box[2] / 2, box[1] + box[3] / 2];
    const by = isFine && !squares ? step / 5 : step;
    pointAt([x + dx * by, y + dy * by]);
  }

  /** @param {number} way */
  function nextFigure(way) {
    const figures = board.figures.sort((a, b) => a.id.localeCompare(b.id));
    const index = figures.findIndex((figure) => figure.id === aim.spot?.figure);
    const next = figures.at((index + way) % figures.length);
    if (next) pointAt(next.at, next.id);
  }

  /** @param {number} way */
  function nextTool(way) {
    const tools = board.scene?.tools ?? [];
    const held = Math.max(
      0,
      tools.findIndex((tool) => tool.id === seat.focus.tool),
    );
    const next = tools.at((held + way) % tools.length);
    if (next) seat.look({ tool: next.id });
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => unknown) | undefined}
   */
  function meaning({ key, shiftKey, target }) {
    const { spot } = aim;
    const offered = seat.view?.scene.choices ?? [];
    const listed = previews.shown?.preview.choices.length
      ? previews.shown.preview.choices
      : offered;
    const choice = offered.find((each) => each.key === key) ?? numbered(listed)[Number(key) - 1];
    if (choice) return () => previews.choose(choice);
    if (key in ARROWS) return () => nudge(ARROWS[key], shiftKey);
    if (key === "Enter" || key === " ") {
      return spot && target === board.element ? () => aim.act(spot, false) : undefined;
    }
    return {
      escape: () => aim.cancel(),
      n: () => nextFigure(shiftKey ? -1 : 1),
      t: () => nextTool(shiftKey ? -1 : 1),
      "+": () => board.camera.zoom(1.3),
      "=": () => board.camera.zoom(1.3),
      "-": () => board.camera.zoom(1 / 1.3),
      f: () => board.camera.showAll(),
      w: () => spot && aim.addWaypoint(spot),
      r: () => board.scene?.ruler && aim.toggle("ruler"),
      p: () => spot && aim.ping(spot),
      u: () => seat.command("undo"),
      h: hint,
      "?": showKeys,
    }[key.toLowerCase()];
  }

  document.onkeydown = (event) => {
    const field =
      event.target instanceof Element && event.target.closest("input, select, textarea");
    // A list needs only the keys that move in it and pick from it.
    const isTyping = field && (field.tagName !== "SELECT" || /^(Arrow|Enter$| $)/.test(event.key));
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = !document.querySelector("dialog[open]") && meaning(event);
    if (!action) return;
    event.preventDefault();
    document.body.classList.add("keyed");
    attempt(action);
  };
  document.onpointerdown = () => document.body.classList.remove("keyed");
}

// What each brush makes of a gesture.

import { freeId } from "../words.js";
/** @import {Point} from "../types.js" */
/** @import {Brush, Doc, Path} from "./types.js" */
import { at, put } from "./paths.js";
import { apart, rectBetween, tidy } from "./shapes.js";

export const [ROCK, FLOOR] = ["#", "."];
/** @type {(point: Point) => Point} */
const square = ([x, y]) => [Math.floor(x), Math.floor(y)];
/** @type {(point: Point) => Point} */
const corner = ([x, y]) => [Math.round(x) + 0, Math.round(y) + 0];

/** @type {(from: Point, to: Point) => number[]} Every square that a drag spans. */
function squaresBetween(from, to) {
  const [x, y, w, h] = rectBetween(square(from), square(to));
  return [x, y, w + 1, h + 1];
}

/**
 * What a drag or a click stands for, as a file would write it.
 * @param {Brush} brush
 * @param {Point} from
 * @param {Point} to
 * @param {string} shape For a brush that draws any: rect or circle.
 * @param {boolean} onSquares
 * @returns {any} Undefined if it is too small to be anything.
 */
export function stroke(brush, from, to, shape, onSquares) {
  if (brush.gesture === "paint" || brush.gesture === "rect")
    return { rect: squaresBetween(from, to) };
  if (brush.gesture === "square") return square(to);
  if (brush.gesture === "point") return { at: onSquares ? square(to) : to };
  if (brush.gesture === "door") return { between: across(to) };
  if (brush.gesture === "wall") return wall(from, to);
  if (shape === "circle")
    return apart(from, to) ? { circle: [...from, tidy(apart(from, to))] } : undefined;
  const rect = rectBetween(from, to);
  return rect[2] && rect[3] ? { rect } : undefined;
}

/**
 * The two squares on either side of the nearest edge.
 * @param {Point} point
 */
function across([x, y]) {
  const [[cx, cy], [sx, sy]] = [corner([x, y]), square([x, y])];
  return Math.abs(x - cx) < Math.abs(y - cy)
    ? [
        [cx - 1, sy],
        [cx, sy],
      ]
    : [
        [sx, cy - 1],
        [sx, cy],
      ];
}

/**
 * A straight wall from corner to corner; a click gives the nearest edge.
 * @param {Point} from
 * @param {Point} to
 */
function wall(from, to) {
  const [[x1, y1], [x2, y2]] = [corner(from), corner(to)];
  if (x1 === x2 && y1 === y2) {
    const [[ax], [bx, by]] = across(to);
    return ax < bx ? [bx, by, bx, by + 1] : [bx, by, bx + 1, by];
  }
  const [x, y, w, h] = rectBetween([x1, y1], [x2, y2]);
  return w >= h ? [x, y1, x + w, y1] : [x1, y, x1, y + h];
}

/** @param {string} map Read as the referee reads it: an indent that all rows share is no rock. */
function rowsOf(map) {
  const rows = map.trim() ? map.replace(/^\n+|\n\s*$/g, "").split("\n") : [];
  const indent = Math.min(...rows.filter((row) => row.trim()).map((row) => row.search(/\S/)));
  return rows.map((row) => row.slice(indent));
}

/**
 * @param {Doc} document
 * @returns {(square: number[]) => string}
 */
export function letterAt({ map = [], origin: [ox, oy] = [0, 0] }) {
  const rows = Array.isArray(map) ? map : rowsOf(map);
  return ([x, y]) => rows[y - oy]?.[x - ox]?.trim() || ROCK;
}

/**
 * Sets a rectangle of the map's squares. The map grows to hold it, in any direction.
 * @param {Doc} document
 * @param {number[]} rect
 * @param {(old: string, square: Point) => string} paint
 */
export function painted(document, [x, y, w, h], paint) {
  const { map = [], origin: [ox, oy] = [0, 0] } = document;
  /** @type {string[]} */
  const rows = Array.isArray(map) ? map : rowsOf(map);
  const old = [ox, oy, ox + Math.max(0, ...rows.map((row) => row.length)), oy + rows.length];
  const grown = rows.length ? old : [Math.min(0, x), Math.min(0, y), x, y];
  const [left, top] = [Math.min(grown[0], x), Math.min(grown[1], y)];
  const [right, bottom] = [Math.max(grown[2], x + w), Math.max(grown[3], y + h)];
  const lines = Array.from({ length: bottom - top }, (_, row) =>
    Array.from({ length: right - left }, (_, column) => {
      const [sx, sy] = [left + column, top + row];
      const isPainted = sx >= x && sx < x + w && sy >= y && sy < y + h;
      const letter = rows[sy - oy]?.[sx - ox] ?? ROCK;
      return isPainted ? paint(letter.trim() || ROCK, [sx, sy]) : letter;
    }).join(""),
  );
  const placed = put(document, ["origin"], left || top ? [left, top] : undefined);
  return put(placed, ["map"], Array.isArray(document.map) ? lines : `${lines.join("\n")}\n`);
}

/**
 * @param {Doc} document
 * @param {Brush} brush
 * @param {Doc} variant
 * @param {any} drawn What `stroke` gave, or a polygon.
 * @returns {{document: Doc, path?: Path}}
 */
export function added(document, brush, variant, drawn) {
  if (brush.gesture === "paint")
    return { document: painted(document, drawn.rect, () => brush.item) };
  const path = brush.key.split(".");
  if (path.length > 1) {
    const { rect: _rect, circle: _circle, polygon: _polygon, ...kept } = at(document, path) ?? {};
    return { document: put(document, path, { ...kept, ...drawn }), path };
  }
  /** @type {Doc[]} */
  const others = document[brush.key] ?? [];
  const taken = [document, document.levels]
    .flat()
    .flatMap((level) => level?.[brush.key] ?? [])
    .map((other) => other.id);
  const named = brush.named && { id: freeId(variant.profile ?? brush.named, taken) };
  const item = Array.isArray(drawn) ? drawn : { ...named, ...brush.item, ...variant, ...drawn };
  const place = [brush.key, others.length];
  const floor = (/** @type {string} */ old) => (old === ROCK ? FLOOR : old);
  const ground = brush.gesture === "rect" ? painted(document, drawn.rect, floor) : document;
  return { document: put(ground, place, item), path: place };
}

// A room of squares takes its floor with it when it is moved or resized.

/** @import {Point} from "../types.js" */
/** @import {Doc, Kit, Path} from "./types.js" */
import { FLOOR, letterAt, painted, ROCK } from "./brushes.js";
import { at, put } from "./paths.js";
import { moved, thingsIn } from "./shapes.js";

/** @type {(room: any) => number[][]} None, for what is no rectangle of squares. */
const rectsOf = (room) =>
  (room?.rects ?? [room?.rect]).filter(
    (/** @type {any} */ rect) =>
      rect?.length === 4 &&
      rect.every((/** @type {number} */ n) => Number.isInteger(n) && Math.abs(n) <= 500),
  );
/** @type {(rects: number[][], point: number[], edge?: number) => boolean} */
const covers = (rects, [px, py], edge = 0) =>
  rects.some(([x, y, w, h]) => px >= x && py >= y && px < x + w + edge && py < y + h + edge);

/**
 * The document with one thing changed or added. A room that moves takes along all that is in it.
 * @param {Doc} document
 * @param {Kit} kit
 * @param {Path} path
 * @param {any} item
 */
export function withThing(document, kit, path, item) {
  let result = put(document, path, item);
  const isRoom = kit.brushes.some(({ gesture, key }) => gesture === "rect" && key === path[0]);
  const [from, to] = [at(document, path), item].map((room) => (isRoom ? rectsOf(room) : []));
  if (!to.length || String(from) === String(to)) return result;
  /** @type {Point} */
  const by = from.length ? [to[0][0] - from[0][0], to[0][1] - from[0][1]] : [0, 0];
  const isMoved = String(moved({ rects: from }, by).rects) === String(to);
  const others = document[path[0]]
    .filter((/** @type {Doc} */ _, /** @type {number} */ i) => i !== path[1])
    .flatMap(rectsOf);
  const was = letterAt(document);
  for (const rect of from) {
    result = painted(result, rect, (old, square) =>
      covers([...others, ...to], square) ? old : ROCK,
    );
  }
  for (const rect of to) {
    result = painted(result, rect, (old, [x, y]) => {
      if (isMoved) return was([x - by[0], y - by[1]]);
      return old === ROCK && !covers(from, [x, y]) ? FLOOR : old;
    });
  }
  for (const thing of isMoved ? thingsIn(document, kit) : []) {
    const points = thing.outlines.flatMap((outline) => outline.points);
    if (thing.path[0] !== path[0] && points.every((point) => covers(from, point, 0.01))) {
      result = put(result, thing.path, moved(thing.item, by));
    }
  }
  return result;
}

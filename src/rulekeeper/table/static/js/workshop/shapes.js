// The geometry of the things in a scenario, whatever keys they keep it in.

/** @import {Point} from "../types.js" */
/** @import {Doc, Kit, Path} from "./types.js" */
import { at } from "./paths.js";

/**
 * @typedef {{points: Point[], radius: number}} Outline A polygon; or a dot or line, with a radius.
 * @typedef {{path: Path, item: any, outlines: Outline[]}} Thing
 * @typedef {{at: Point, drag: (to: Point) => any, isAdded?: boolean, turns?: boolean}} Handle
 */

const TURN_STEP = 5;
/** @param {number} value */
export const tidy = (value) => Math.round(value * 1000) / 1000 + 0;
/** @type {(point: number[], by: number[]) => Point} */
const plus = ([x, y], [dx, dy]) => [tidy(x + dx), tidy(y + dy)];
/** @type {(a: number[], b: number[]) => number} */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(rect: number[]) => Point[]} */
const corners = ([x, y, w, h]) => [
  [x, y],
  [x + w, y],
  [x + w, y + h],
  [x, y + h],
];

/** @type {(a: number[], b: number[]) => number[]} */
export function rectBetween([x1, y1], [x2, y2]) {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)].map(tidy);
}

/** @type {(point: number[], degrees: number) => Point} */
function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [tidy(x * cos - y * sin), tidy(x * sin + y * cos)];
}

/**
 * The parts of a piece of terrain that was placed whole, each with its own outline.
 * @param {Doc} item
 * @param {Kit} kit
 * @returns {Doc[]}
 */
export function partsOf(item, kit) {
  const turn = item.turn ?? 0;
  const place = (/** @type {number[]} */ point) => plus(turned(point, turn), item.at);
  return (item.at ? (kit.stock[item.kind] ?? []) : []).map(
    ({ polygon, circle, facing, ...rest }) => ({
      ...rest,
      ...(polygon ? { polygon: polygon.map(place) } : { circle: [...place(circle), circle[2]] }),
      ...(facing && { facing: item.facing ?? turned(facing, turn) }),
    }),
  );
}

/** @param {Point[]} points */
function middle(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [(Math.min(...xs) + Math.max(...xs)) / 2, (Math.min(...ys) + Math.max(...ys)) / 2];
}

/**
 * @param {any} item
 * @param {Kit} kit
 * @returns {Outline[]}
 */
export function outlinesOf(item, kit) {
  const half = kit.unit ? 0 : 0.5;
  /** @type {(point: number[], radius?: number) => Outline} */
  const dot = (point, radius = half || kit.snap * 2.5) => ({
    points: [plus(point, [half, half])],
    radius,
  });
  if (Array.isArray(item)) {
    const ends = [plus(item, [0, 0]), plus(item.slice(2), [0, 0])];
    return [item.length > 2 ? { points: ends, radius: 0.15 } : dot(item)];
  }
  if (item.between) return [dot(middle(item.between), 0.3)];
  if (item.circle) return [{ points: [plus(item.circle, [0, 0])], radius: item.circle[2] }];
  const parts = partsOf(item, kit);
  if (parts.length) return parts.flatMap((part) => outlinesOf(part, kit));
  if (item.at) return [dot(item.at, item.base && item.base / 2)];
  /** @type {Point[][]} */
  const shapes = item.polygon ? [item.polygon] : (item.rects ?? [item.rect]).map(corners);
  return shapes.map((points) => {
    const [x, y] = middle(points);
    const spun = points.map((point) => plus(turned(plus(point, [-x, -y]), item.turn ?? 0), [x, y]));
    return { points: spun, radius: 0 };
  });
}

/**
 * Everything that stands somewhere. What is too broken to place is left to the list of problems.
 * @param {Doc} document
 * @param {Kit} kit
 * @returns {Thing[]}
 */
export function thingsIn(document, kit) {
  const keys = new Set(kit.brushes.filter((b) => b.gesture !== "paint").map((b) => b.key));
  const paths = [...keys].flatMap((key) => {
    const listed = document[key];
    return Array.isArray(listed) ? listed.map((_, index) => [key, index]) : [key.split(".")];
  });
  return paths.flatMap((path) => {
    const item = at(document, path);
    try {
      const outlines = outlinesOf(item, kit);
      const isSound = outlines.every(({ points }) => points.flat().every(Number.isFinite));
      return isSound ? [{ path, item, outlines }] : [];
    } catch {
      return [];
    }
  });
}

/** @type {(outline: Outline, point: Point, slack: number) => boolean} */
function holds({ points, radius }, [x, y], slack) {
  let isInside = false;
  for (const [index, [x1, y1]] of points.entries()) {
    const [x2, y2] = points[(index + 1) % points.length];
    const along =
      ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / (apart([x1, y1], [x2, y2]) ** 2 || 1);
    const part = Math.min(1, Math.max(0, along));
    if (apart([x, y], [x1 + part * (x2 - x1), y1 + part * (y2 - y1)]) <= radius + slack)
      return true;
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1)) isInside = !isInside;
  }
  return isInside;
}

/**
 * The smallest thing at a point, so that a figure is picked before the room it stands in.
 * @param {Thing[]} things
 * @param {Point} point
 * @param {number} slack
 */
export function thingAt(things, point, slack) {
  const size = (/** @type {Thing} */ { outlines }) => {
    const points = outlines.flatMap((outline) => outline.points);
    const [w, h] = [0, 1].map(
      (i) => Math.max(...points.map((p) => p[i])) - Math.min(...points.map((p) => p[i])),
    );
    return (w + 2 * outlines[0].radius) * (h + 2 * outlines[0].radius);
  };
  // A hut is picked by its floor too, though only its walls have outlines.
  const here = things.filter(({ item, outlines }) => {
    const within =
      item.kind && item.at
        ? [
            {
              points: [item.at],
              radius: Math.min(...outlines.map((o) => apart(middle(o.points), item.at))),
            },
          ]
        : [];
    return [...outlines, ...within].some((outline) => holds(outline, point, slack));
  });
  return here.sort((a, b) => size(a) - size(b)).at(0);
}

/**
 * @param {any} item
 * @param {Point} by
 * @returns {any}
 */
export function moved(item, by) {
  const shift = (/** @type {number[]} */ values) => [...plus(values, by), ...values.slice(2)];
  if (Array.isArray(item)) return item.map((value, index) => tidy(value + by[index % 2]));
  const result = { ...item };
  for (const key of ["at", "rect", "circle", "mark"]) if (item[key]) result[key] = shift(item[key]);
  for (const key of ["polygon", "rects", "between"])
    if (item[key]) result[key] = item[key].map(shift);
  return result;
}

/**
 * The points by which a thing is reshaped or turned. Dragging an edge's middle adds a corner.
 * @param {Thing} thing
 * @param {Kit} kit
 * @returns {Handle[]}
 */
export function handlesOf({ item, outlines }, kit) {
  const points = outlines.flatMap((outline) => outline.points);
  /** @type {Handle[]} */
  const handles = [];
  if (item.kind in kit.stock && !item.circle) {
    const center = item.at ?? middle(points);
    const arm = Math.max(...points.map((point) => apart(point, center)), outlines[0].radius) + 0.6;
    const drag = (/** @type {Point} */ [x, y]) => {
      const degrees = (Math.atan2(y - center[1], x - center[0]) * 180) / Math.PI + 90;
      return { ...item, turn: (Math.round(degrees / TURN_STEP) * TURN_STEP + 360) % 360 };
    };
    handles.push({ at: plus(center, turned([0, -arm], item.turn ?? 0)), drag, turns: true });
  }
  if (item.circle) {
    const [x, y, radius] = item.circle;
    const drag = (/** @type {Point} */ to) => ({
      ...item,
      circle: [x, y, tidy(apart(to, [x, y]))],
    });
    handles.push({ at: [x + radius, y], drag });
  } else if (item.rect && !item.turn) {
    points.forEach((point, index) => {
      const drag = (/** @type {Point} */ to) => ({
        ...item,
        rect: rectBetween(to, points[(index + 2) % 4]),
      });
      handles.push({ at: point, drag });
    });
  } else if (item.polygon || item.rect) {
    const { rect: _rect, turn, ...rest } = item;
    const facing = turn && kit.stock[item.kind]?.find((part) => part.facing)?.facing;
    const plain = facing ? { facing: turned(facing, turn), ...rest } : rest;
    points.forEach((point, index) => {
      const edge = plus(middle([point, points[(index + 1) % points.length]]), [0, 0]);
      const add = (/** @type {Point} */ to) => ({
        ...plain,
        polygon: points.toSpliced(index + 1, 0, to),
      });
      handles.push({ at: point, drag: (to) => ({ ...plain, polygon: points.with(index, to) }) });
      handles.push({ at: edge, drag: add, isAdded: true });
    });
  }
  return handles;
}

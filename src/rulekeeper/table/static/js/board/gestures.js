// Mouse, pen and fingers on the board: pan, zoom, point, tap and drag.

/** @import {Spot} from "../types.js" */
/** @import {Board} from "./board.js" */

/**
 * @typedef {object} Hands
 * @property {(spot: Spot | null) => void} [hover]
 * @property {(spot: Spot, event: PointerEvent) => void} [tap]
 * @property {(spot: Spot) => boolean} [grab] Whether a drag from here is not a pan.
 * @property {(spot: Spot) => void} [drag]
 * @property {(spot: Spot, event: PointerEvent) => void} [drop]
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How many pixels a tap may wander. */
const SLOP = 7;

/**
 * @param {Board} board
 * @param {Hands} hands
 * @returns {() => boolean} Gives up a tap or a drag that is under way, and says if there was one.
 */
export function followGestures(board, hands) {
  const { element, camera } = board;
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** @type {{event: PointerEvent, spot: Spot} | undefined} */
  let start;
  /** @type {"tap" | "pan" | "drag" | "given up"} */
  let gesture = "tap";

  const spotOf = (/** @type {PointerEvent} */ event) =>
    board.spot(camera.toBoard(event), {
      // A drag is previewed as it goes, so it can end right beside a figure.
      isFinger: event.pointerType === "touch" && event.type === "pointerdown",
      target: event.target,
    });

  element.onpointerdown = (event) => {
    if (event.button === 2) return;
    down.set(event.pointerId, event);
    start = { event, spot: spotOf(event) };
    gesture = down.size > 1 || event.button === 1 ? "pan" : "tap";
    element.setPointerCapture(event.pointerId);
  };

  element.onpointermove = (event) => {
    const last = down.get(event.pointerId);
    if (!last || !start) return hands.hover?.(spotOf(event));
    if (gesture === "given up") return;
    if (gesture === "tap") {
      if (apart(event, start.event) < SLOP) return;
      gesture = hands.grab?.(start.spot) ? "drag" : "pan";
    }
    down.set(event.pointerId, event);
    if (gesture === "drag") return hands.drag?.(spotOf(event));
    const other = [...down.values()].find((each) => each !== event);
    if (other) camera.zoom(apart(event, other) / (apart(last, other) || 1), camera.toBoard(other));
    else camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
  };

  element.onpointerup = (event) => {
    if (!down.delete(event.pointerId) || !start) return;
    if (gesture === "tap") hands.tap?.(start.spot, event);
    if (gesture === "drag") hands.drop?.(spotOf(event), event);
  };
  element.onpointercancel = (event) => down.delete(event.pointerId);
  element.onpointerleave = (event) => event.pointerType === "mouse" && hands.hover?.(null);

  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), camera.toBoard(event));
  };
  element.addEventListener("wheel", zoom, { passive: false });

  return () => {
    if (!down.size || gesture === "pan" || gesture === "given up") return false;
    gesture = "given up";
    return true;
  };
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function apart(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

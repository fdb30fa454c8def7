// What pointing at the board means: select, preview, act, measure or ping.

/** @import {Point, Spot} from "../types.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Pointing, Previews} from "./previews.js" */
/** @import {Seat} from "./seat.js" */
import { ring, words } from "../board/board.js";
import { FINGER } from "../board/camera.js";
import { followGestures } from "../board/gestures.js";
import { attempt, button, fill, s } from "../dom.js";

/** @typedef {"" | "ruler" | "ping" | "override"} Mode */

export class Aim extends EventTarget {
  /** @type {Mode} */
  mode = "";
  /** @type {Spot | null} */
  spot = null;
  /** @type {Point[]} */
  #waypoints = [];
  /** @type {Point[]} The ruler's ends. */
  #ruler = [];
  #isKeyboard = false;
  /** The figure that is being dragged. */
  #dragged = "";
  #giveUp;
  #seat;
  #board;
  #previews;

  /**
   * @param {Seat} seat
   * @param {Board} board
   * @param {Previews} previews
   */
  constructor(seat, board, previews) {
    super();
    this.#seat = seat;
    this.#board = board;
    this.#previews = previews;
    this.#giveUp = followGestures(board, {
      hover: (spot) => this.point(spot),
      drag: (spot) => this.point(spot),
      grab: (spot) => this.#grab(spot),
      tap: (spot, event) => attempt(() => this.#tap(spot, event)),
      drop: (spot, event) => attempt(() => this.#drop(spot, event)),
    });
    board.element.oncontextmenu = (event) => {
      event.preventDefault();
      this.cancel();
    };
  }

  /** @param {Mode} mode Choosing it again leaves it. */
  toggle(mode) {
    this.mode = this.mode === mode ? "" : mode;
    this.reset();
    this.dispatchEvent(new Event("mode"));
  }

  /** Backs out of one thing at a time. */
  cancel() {
    if (this.#giveUp() || this.#previews.isPinned || this.#waypoints.length) this.reset();
    else if (this.mode) this.toggle(this.mode);
    else if (this.#isKeyboard && this.spot) this.point(null);
    else this.#seat.look(this.#seat.focus.tool ? { tool: "" } : { selected: "" });
  }

  /** The game has moved on, so nothing that was begun before may be finished. */
  startAfresh() {
    this.#giveUp();
    this.reset();
  }

  /** What is pointed at stays, so that a piece can be turned where it lies. */
  retool() {
    const pinned = this.#previews.isPinned && this.#previews.shown?.pointing;
    this.reset();
    if (pinned && Number.isFinite(pinned.at[0])) attempt(() => this.#show(pinned));
  }

  /** @param {Spot} spot */
  async #show(spot) {
    const pointing = this.#pointing(spot);
    this.#previews.pin(pointing, await this.#previews.fetch(pointing));
  }

  reset() {
    [this.#waypoints, this.#ruler] = [[], []];
    this.#previews.clear();
    if (!this.#isKeyboard) this.spot = null;
    this.point(this.spot && this.#board.spot(this.spot.at), this.#isKeyboard);
  }

  /**
   * @param {Spot | null} spot
   * @param {boolean} [isKeyboard]
   */
  point(spot, isKeyboard = false) {
    [this.spot, this.#isKeyboard] = [spot, isKeyboard];
    if (isKeyboard) this.#previews.isPinned = false;
    this.#mark();
    if (spot && !this.mode) this.#previews.follow(this.#pointing(spot));
    else if (!this.#previews.isPinned) this.#previews.clear();
  }

  /** @param {string} figure */
  select(figure) {
    this.#seat.look({ selected: figure, tool: "" });
    this.dispatchEvent(new Event("input"));
    this.reset();
  }

  /** @param {Spot} spot */
  addWaypoint(spot) {
    if (!this.#board.scene?.waypoints) return;
    this.#waypoints = [...this.#waypoints, spot.at];
    this.#previews.clear();
    this.#mark();
  }

  /** @param {Spot} spot */
  ping(spot) {
    return this.#seat.call("POST", "ping", { ...spot, view: this.#seat.focus.view });
  }

  /**
   * A click, a tap or Enter. A finger cannot hover, so its first tap only shows what would happen.
   * @param {Spot} spot
   * @param {boolean} isFinger
   */
  act(spot, isFinger) {
    return this.#seat.busyWith(this.#act(spot, isFinger));
  }

  /**
   * @param {Spot} spot
   * @param {boolean} isFinger
   */
  async #act(spot, isFinger) {
    if (this.mode === "ping") return this.ping(spot).then(() => this.toggle("ping"));
    if (this.mode === "ruler") return this.#measure(spot.at);
    if (!this.mode && this.#canSelect(spot.figure)) return this.select(spot.figure);
    const previews = this.#previews;
    const pinned = previews.isPinned ? previews.shown : undefined;
    const isAgain = pinned && this.#isSame(pinned.pointing, spot, isFinger);
    const pointing = isAgain ? pinned.pointing : this.#pointing(spot);
    const preview = await previews.fetch(pointing);
    const choices = preview?.choices ?? [];
    // After a card with buttons, a click elsewhere is as likely to mean "never mind".
    const isSure = isAgain || !(isFinger || pinned?.preview.choices.length);
    if (choices.length === 1 && isSure && !this.mode) return previews.choose(choices[0]);
    if (choices.length || isFinger || this.mode) {
      const extras = this.#extras(spot, choices.length > 0);
      previews.pin(pointing, preview, [...extras, isFinger && this.#groundInstead(spot)]);
    } else {
      previews.clear();
      this.point(spot, this.#isKeyboard);
    }
  }

  /**
   * @param {Spot} spot
   * @param {boolean} isLegal
   */
  #extras(spot, isLegal) {
    const canBend = Boolean(this.#board.scene?.waypoints) && isLegal && !spot.figure && !this.mode;
    const canLift = this.mode === "override" && Boolean(spot.figure);
    return [
      canBend && button("Make it a waypoint", () => this.addWaypoint(spot)),
      canLift && button("Pick up, to put elsewhere", () => this.select(spot.figure)),
    ];
  }

  /** @param {Spot} spot A tap beside a figure is taken for the figure, which may not be meant. */
  #groundInstead(spot) {
    if (!this.#isBeside(spot) || !this.#seat.view?.question?.yours) return false;
    return button("The ground here instead", () => this.act({ ...spot, figure: "" }, true));
  }

  /**
   * @param {Spot} spot
   * @param {PointerEvent} event
   */
  #tap(spot, event) {
    if (event.altKey) return this.ping(spot);
    if (event.shiftKey) return this.addWaypoint(spot);
    return this.act(spot, event.pointerType === "touch");
  }

  /** @param {Spot} spot */
  #grab(spot) {
    if (this.mode === "ruler") {
      this.#ruler = [spot.at];
      return true;
    }
    if (this.mode || !this.#board.pieces.get(spot.figure)?.piece.selectable) return false;
    // With a tool in hand a friend is a target, but nobody drags a target.
    if (spot.figure !== this.#selected) this.select(spot.figure);
    this.#dragged = spot.figure;
    this.#previews.clear();
    return true;
  }

  /**
   * @param {Spot} spot
   * @param {PointerEvent} event
   */
  #drop(spot, event) {
    if (this.mode === "ruler") return this.#measure(spot.at);
    const isOnFriend = this.#board.pieces.get(spot.figure)?.piece.selectable;
    const { left, right, top, bottom } = this.#board.element.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOff = x < left || x > right || y < top || y > bottom;
    if (isOnFriend || isOff || this.#dragged !== this.#selected) return this.reset();
    return this.#tap(spot, event);
  }

  get #selected() {
    return this.#seat.focus.selected || this.#board.scene?.selected;
  }

  /** @param {Point} at */
  #measure(at) {
    this.#ruler = this.#ruler.length === 1 ? [this.#ruler[0], at] : [at];
    this.#mark();
  }

  /** @param {string} figure With a tool in hand, a friend is a target instead. */
  #canSelect(figure) {
    const scene = this.#board.scene;
    const tool = this.#seat.focus.tool;
    const isAiming = tool && scene?.tools.slice(1).some((each) => each.id === tool);
    const isSelectable = this.#board.pieces.get(figure)?.piece.selectable;
    return Boolean(isSelectable) && figure !== scene?.selected && !isAiming;
  }

  /**
   * @param {Spot} a
   * @param {Spot} b
   * @param {boolean} isFinger
   */
  #isSame(a, b, isFinger) {
    const pixels = Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]) * this.#board.camera.scale;
    // A second tap beside a figure, and far from the first, may be meant for the ground.
    const most = !b.figure ? 12 : isFinger && this.#isBeside(b) ? FINGER / 2 : Infinity;
    return a.figure === b.figure && pixels < most;
  }

  /** @param {Spot} spot Whether it was taken for a figure although it is off that figure's base. */
  #isBeside({ at, figure }) {
    return Boolean(figure) && !this.#board.spot(at).figure;
  }

  /**
   * @param {Spot} spot
   * @returns {Pointing}
   */
  #pointing(spot) {
    return { ...spot, waypoints: this.#waypoints, overriding: this.mode === "override" };
  }

  #mark() {
    const { scene, camera, marks } = this.#board;
    if (!scene) return;
    const at = this.spot?.at;
    const hasCursor = at && (this.#isKeyboard || scene.squares);
    const [from, to = at] = this.#ruler;
    fill(
      marks,
      hasCursor && cursor(at, scene.squares ? 1 : scene.step),
      this.#waypoints.map((point) => s("g", { class: "waypoint" }, ring(point, 5 / camera.scale))),
      from && to && tape(from, to, scene.ruler, camera.scale),
    );
  }
}

/**
 * @param {Point} at
 * @param {number} size
 */
function cursor([x, y], size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: size / 8 };
  return s("rect", { ...box, class: "cursor", "vector-effect": "non-scaling-stroke" });
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} unit
 * @param {number} scale
 */
function tape(from, to, unit, scale) {
  const [[x1, y1], [x2, y2]] = [from, to];
  const length = `${Math.hypot(x2 - x1, y2 - y1).toFixed(1)}${unit.length > 1 ? " " : ""}${unit}`;
  return s(
    "g",
    { class: "tape" },
    s("line", { x1, y1, x2, y2, "vector-effect": "non-scaling-stroke" }),
    ring(from, 4 / scale),
    ring(to, 4 / scale),
    words(length, [(x1 + x2) / 2, (y1 + y2) / 2 - 14 / scale], 18 / scale),
  );
}

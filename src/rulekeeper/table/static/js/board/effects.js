// Shows what has just happened: moves slide, blows lunge, dice fall. None of it holds up play.

/** @import {LogLine, Piece, Point} from "../types.js" */
/** @import {Board, Pieces} from "./board.js" */
import { fill, h, s } from "../dom.js";
import { ring, translation, words } from "./board.js";
import { isStill } from "./camera.js";
import { die } from "./dice.js";

// These match the pause that the server leaves between a bot's actions.
const SLIDE_MS = 420;
const DICE_MS = 700;
const MOST_MS = 3000;

export class Effects {
  #tray = h("div", { class: "tray", "aria-hidden": true, hidden: true });
  /** @type {number[]} */
  #timers = [];
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.stage.append(this.#tray);
  }

  /**
   * @param {LogLine[]} lines
   * @param {Pieces} before
   * @param {number} pace
   */
  play(lines, before, pace) {
    if (!lines.length || isStill()) return;
    const length = (/** @type {LogLine} */ line) =>
      line.dice.length ? DICE_MS : line.kind === "move" ? SLIDE_MS : 0;
    const total = lines.reduce((sum, line) => sum + length(line), 0);
    const speed = Math.max(pace, 0.3) * Math.min(1, MOST_MS / total);
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#tray.hidden = true;
    let delay = 0;
    /** @type {Map<string, Keyframe[]>} */
    const routes = new Map();
    for (const line of lines) {
      const [begins, ends] = [delay, delay + length(line) * speed];
      if (line.kind === "move") this.#route(routes, line, before, begins, ends);
      if (line.kind === "attack") this.#later(begins, () => this.#strike(line, before));
      if (line.dice.length) this.#later(begins, () => this.#roll(line));
      if (line.kind === "damage" || line.kind === "heal") {
        this.#later((begins + ends) / 2, () => this.#float(line, before));
      }
      delay = ends;
    }
    for (const [id, frames] of routes) this.#slide(id, frames);
    for (const [id, { node, piece }] of before) {
      if (piece.name && !this.#board.pieces.has(id)) this.#fade(node, delay);
    }
    this.#later(delay + 1400, () => {
      this.#tray.hidden = true;
    });
  }

  /**
   * @param {Point} at
   * @param {string} name
   */
  ping(at, name) {
    const size = this.#size;
    const mark = s("g", { class: "ping" }, ring(at, size), ring(at, size * 0.4));
    mark.append(words(name, [at[0], at[1] - size * 1.3], size * 0.5));
    this.#board.camera.show(at);
    this.#fade(mark, 2500);
  }

  /** About a figure's width, but readable at any zoom. */
  get #size() {
    return Math.max(this.#board.scene?.step ?? 1, 34 / this.#board.camera.scale);
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #later(delay, action) {
    this.#timers.push(setTimeout(action, delay));
  }

  /**
   * @param {string} id
   * @param {Pieces} before
   */
  #find(id, before) {
    return this.#board.pieces.get(id) ?? before.get(id);
  }

  /**
   * Adds a move to its figure's keyframes, whose offsets are in milliseconds for now.
   * @param {Map<string, Keyframe[]>} routes
   * @param {LogLine} line
   * @param {Pieces} before
   * @param {number} begins
   * @param {number} ends
   */
  #route(routes, line, before, begins, ends) {
    const from = before.get(line.figure)?.piece.at;
    if (!from || !line.path.length) return;
    // A path gives a large figure's corner square, and the piece is drawn about its middle.
    const { radius } = /** @type {{piece: Piece}} */ (before.get(line.figure)).piece;
    const frames = routes.get(line.figure) ?? [{ transform: translation(from), offset: 0 }];
    const shift = this.#board.scene?.squares && from[0] % 1 === 0 && radius > 0.5;
    frames.push({ ...frames.at(-1), offset: begins });
    line.path.forEach(([x, y], index) => {
      const offset = begins + ((ends - begins) * (index + 1)) / line.path.length;
      const transform = translation(shift ? [Math.ceil(x), Math.ceil(y)] : [x, y]);
      frames.push({ transform, offset });
    });
    routes.set(line.figure, frames);
  }

  /**
   * @param {string} id
   * @param {Keyframe[]} frames
   */
  #slide(id, frames) {
    const duration = frames.at(-1)?.offset || 1;
    const timed = frames.map((f) => ({ ...f, offset: Math.min(1, (f.offset ?? 0) / duration) }));
    const { pieces, scene, selection } = this.#board;
    pieces.get(id)?.node.animate(timed, { duration });
    pieces.get(id)?.plate.animate(timed, { duration });
    if (id === scene?.selected) selection.firstElementChild?.animate(timed, { duration });
  }

  /**
   * @param {LogLine} line
   * @param {Pieces} before
   */
  #strike(line, before) {
    const [striker, target] = [this.#find(line.figure, before), this.#find(line.target, before)];
    if (!striker || !target) return;
    const [[x1, y1], [x2, y2]] = [striker.piece.at, target.piece.at];
    const part = (striker.piece.radius * 0.7) / (Math.hypot(x2 - x1, y2 - y1) || 1);
    const lunge = translation([(x2 - x1) * part, (y2 - y1) * part]);
    striker.node.children[0].animate({ transform: ["none", lunge, "none"] }, 260);
    const streak = s("line", { x1, y1, x2, y2, "vector-effect": "non-scaling-stroke" });
    const mark = ring(target.piece.at, target.piece.radius * 1.15);
    this.#fade(s("g", { class: "strike" }, streak, mark), 450);
  }

  /** @param {LogLine} line */
  #roll(line) {
    const dice = line.dice.slice(0, 16).map(die);
    fill(this.#tray, h("div", { class: "dice" }, dice), h("p", {}, line.text)).hidden = false;
    for (const each of dice) {
      each.animate({ transform: ["rotate(-200deg) scale(0.3)", "none"] }, { duration: 220 });
    }
  }

  /**
   * @param {LogLine} line
   * @param {Pieces} before
   */
  #float(line, before) {
    const at = this.#find(line.figure, before)?.piece.at;
    if (!at || !line.amount) return;
    const text = `${line.kind === "heal" ? "+" : "−"}${Math.abs(line.amount)}`;
    const number = s("g", {}, words(text, at, this.#size * 0.75, line.kind));
    number.animate({ transform: ["none", translation([0, -this.#size])] }, 1100);
    this.#fade(number, 700);
  }

  /**
   * @param {SVGElement} node
   * @param {number} delay
   */
  #fade(node, delay) {
    node.removeAttribute("data-figure");
    this.#board.effects.append(node);
    node.animate({ opacity: [1, 0] }, { delay, duration: 350 }).onfinish = () => node.remove();
  }
}

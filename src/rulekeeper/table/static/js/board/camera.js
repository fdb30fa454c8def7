// Which part of the board is on the screen. Panning only slides pictures that the browser has
// already drawn, and zooming stretches them until it comes to rest.

/** @import {Box, Point, Scene} from "../types.js" */

const GLIDE_MS = 320;
/** The pixels across anything that a finger is to tap. */
export const FINGER = 44;
/** Pixels across one figure. Squares get no smaller, and the view follows the play instead. */
const SMALLEST_SQUARE = matchMedia("(pointer: coarse)").matches ? FINGER : 36;
const LARGEST_FIT = 84;
const LARGEST = 220;
const WORTH_ZOOMING = 1.15;
const NEARLY = 0.8;
/** The pixels that the buttons over the board's lower edge take. */
const CONTROLS = 56;
const SLACK = 1e-6;
const REST_MS = 150;
/** Stretched or shrunk by more than this, the pictures are drawn again without waiting. */
const MOST_STRETCH = 2;

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Scene} scene Its sheets begin with the viewer's own side. The editor's may have none. */
function firstFigure({ sheets = [], pieces }) {
  const [id] = sheets.flatMap((sheet) => (typeof sheet !== "string" && sheet.figure) || []);
  return pieces.find((piece) => piece.id === id);
}

/**
 * Where a view begins along one axis: centered on a point, as far as the board's edge allows.
 * @param {number} center
 * @param {number} span The view's.
 * @param {number} start The board's.
 * @param {number} length The board's.
 */
function centered(center, span, start, length) {
  if (length <= span) return start - (span - length) / 2;
  return Math.min(Math.max(center - span / 2, start), start + length - span);
}

/** Tells of each "move", and of a "scale" when the board has been drawn at a new one. */
export class Camera extends EventTarget {
  x = 0;
  y = 0;
  /** Pixels to a unit of the board. */
  scale = 0;
  /** Once the player has panned or zoomed, the view is no longer fitted for them. */
  isHeld = false;
  /** @type {Box} */
  #box = [0, 0, 1, 1];
  #step = 1;
  /** The fewest pixels to a unit at which the board is fitted. */
  #least = 0;
  #isSquares = false;
  #frame = 0;
  #goal = { x: 0, y: 0, scale: 0 };
  /** @type {Point | undefined} */
  #interest;
  /** @type {Box | undefined} All of it is to be in view, until there is other news. */
  #visited;
  /** The view for which the pictures were last drawn. */
  #drawn = { x: 0, y: 0, scale: 0 };
  #resting = 0;
  #element;

  /** @param {HTMLElement} element It holds the pictures: each a block with an SVG in it. */
  constructor(element) {
    super();
    this.#element = element;
    new ResizeObserver(() => {
      if (this.scale && !this.isHeld) this.#fit(false);
    }).observe(element);
  }

  get #pictures() {
    return /** @type {HTMLElement[]} */ ([...this.#element.children]);
  }

  /** The fewest pixels to a unit at which the board is still shown whole. */
  get #leastWhole() {
    if (this.#isSquares) return this.#least;
    // A board that is wide enough does not jump closer whenever a tall prompt takes its height.
    const isWide = this.#size[0] / this.#box[2] >= this.#least * NEARLY;
    return this.#least * NEARLY ** (isWide ? 2 : 1);
  }

  get #size() {
    const { width, height } = this.#element.getBoundingClientRect();
    return [width || 1, height || 1];
  }

  /**
   * @param {Scene} scene
   * @param {Point} [interest] What should be in view, if it is news.
   */
  frame(scene, interest) {
    [this.#box, this.#step] = [scene.box, scene.step];
    this.#least = (scene.squares ? SMALLEST_SQUARE : (scene.least_step ?? 0)) / scene.step;
    this.#isSquares = scene.squares;
    if (interest) this.#visited = undefined;
    this.#interest = interest ?? this.#interest ?? firstFigure(scene)?.at;
    if (!this.isHeld) this.#fit(false);
    else if (interest) this.show(interest);
    this.dispatchEvent(new Event("move"));
  }

  showAll() {
    this.#visited = undefined;
    this.#fit(true);
    this.isHeld = this.#goal.scale < this.#leastWhole;
  }

  /** @param {boolean} whole */
  #fit(whole) {
    const [width, height] = this.#size;
    const [x, y, w, h] = this.#box;
    const fitting = Math.min(width / w, height / h, LARGEST_FIT / this.#step);
    const scale = whole || fitting >= this.#leastWhole ? fitting : this.#least;
    if (this.#visited && scale > fitting) return this.#cover(this.#visited, scale);
    const old = this.#goal;
    const isInView =
      old.x <= x + SLACK &&
      old.y <= y + SLACK &&
      old.x + width / old.scale >= x + w - SLACK &&
      old.y + height / old.scale >= y + h - SLACK;
    // The prompt grows and shrinks with every question, and the board should not breathe with it.
    if (!whole && isInView && old.scale <= scale && old.scale * WORTH_ZOOMING > scale) return;
    /** Centers what fits, and otherwise keeps the old center as far as the board's edge allows. */
    const along = (/** @type {number[]} */ [start, length, pixels, from, interest]) => {
      const span = pixels / scale;
      const center = old.scale ? from + pixels / old.scale / 2 : interest;
      const near = Math.abs(interest - center) < span * 0.3 ? center : interest;
      return centered(near, span, start, length);
    };
    const tall = h * scale > height + 1 ? h + CONTROLS / scale : h;
    const [ix, iy] = this.#interest ?? [x + w / 2, y + h / 2];
    this.#glide(along([x, w, width, old.x, ix]), along([y, tall, height, old.y, iy]), scale);
  }

  /** @param {Point} point It stays in view until there is other news. */
  visit(point) {
    [this.#interest, this.#visited] = [point, undefined];
    if (this.isHeld) this.show(point);
    else this.#fit(false);
  }

  /** @param {Point[]} points As `visit`, from further off if need be. */
  visitAll(points) {
    if (!points.length) return;
    const [[x, w], [y, h]] = [0, 1].map((axis) => {
      const along = points.map((point) => point[axis]);
      const least = Math.min(...along) - this.#step;
      return [least, Math.max(...along) + this.#step - least];
    });
    [this.#interest, this.#visited] = [points.at(-1), [x, y, w, h]];
    if (this.isHeld) this.#cover([x, y, w, h], this.#goal.scale);
    else this.#fit(false);
  }

  /**
   * Shows a box clear of the buttons. Unless it is well in view already, it is centered as far as
   * the board's edge allows.
   * @param {Box} box
   * @param {number} largest The most pixels to a unit.
   */
  #cover([x, y, w, h], largest) {
    const [width, height] = this.#size;
    const clear = Math.max(height - CONTROLS, height / 2);
    const scale = Math.min(largest, width / w, clear / h);
    const along = (/** @type {number[]} */ [start, length, span, from, edge, whole]) => {
      const spare = span - length;
      if (from <= start - spare / 6 && from >= start - (spare * 5) / 6) return from;
      return centered(start + length / 2, span, edge, whole);
    };
    const [bx, by, bw, bh] = this.#box;
    const left = along([x, w, width / scale, this.#goal.x, bx, bw]);
    this.#glide(left, along([y, h, clear / scale, this.#goal.y, by, bh]), scale);
  }

  /** @param {Point} point */
  show([px, py]) {
    const { x, y, scale } = this.#goal;
    const [w, h] = this.#size.map((pixels) => pixels / scale);
    const margin = Math.min(this.#step, w / 4, h / 4);
    if (px > x + margin && px < x + w - margin && py > y + margin && py < y + h - margin) return;
    this.#glide(px - w / 2, py - h / 2, scale);
  }

  /**
   * @param {number} dx In pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#hold(this.x - dx / this.scale, this.y - dy / this.scale, this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The point of the board that stays put; by default the middle.
   */
  zoom(factor, about) {
    const [width, height] = this.#size;
    const least = Math.min(width / this.#box[2], height / this.#box[3], this.scale * 2) / 2;
    const scale = Math.min(Math.max(this.scale * factor, least), LARGEST / this.#step);
    const [ax, ay] = about ?? [this.x + width / this.scale / 2, this.y + height / this.scale / 2];
    const kept = this.scale / scale;
    this.#hold(ax - (ax - this.x) * kept, ay - (ay - this.y) * kept, scale);
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  toBoard({ clientX, clientY }) {
    const { left, top } = this.#element.getBoundingClientRect();
    return [this.x + (clientX - left) / this.scale, this.y + (clientY - top) / this.scale];
  }

  /**
   * Some of the board always stays in view.
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #hold(x, y, scale) {
    const [w, h] = this.#size.map((pixels) => pixels / scale);
    const [bx, by, bw, bh] = this.#box;
    cancelAnimationFrame(this.#frame);
    this.isHeld = true;
    this.#goal = {
      x: Math.min(Math.max(x, bx - w * 0.8), bx + bw - w * 0.2),
      y: Math.min(Math.max(y, by - h * 0.8), by + bh - h * 0.2),
      scale,
    };
    Object.assign(this, this.#goal);
    this.#slide();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #glide(x, y, scale) {
    const goal = this.#goal;
    if (x === goal.x && y === goal.y && scale === goal.scale) return;
    const from = { x: this.x, y: this.y, scale: this.scale };
    const began = from.scale && !isStill() ? performance.now() : -GLIDE_MS;
    this.#goal = { x, y, scale };
    cancelAnimationFrame(this.#frame);
    const tick = () => {
      const part = 1 - (1 - Math.min(1, (performance.now() - began) / GLIDE_MS)) ** 3;
      this.x = from.x + (x - from.x) * part;
      this.y = from.y + (y - from.y) * part;
      this.scale = from.scale + (scale - from.scale) * part;
      this.#slide();
      if (part < 1) this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }

  #slide() {
    const stretch = this.scale / this.#drawn.scale;
    clearTimeout(this.#resting);
    if (Math.max(stretch, 1 / stretch) > MOST_STRETCH) return this.#draw();
    if (stretch !== 1) this.#resting = setTimeout(() => this.#draw(), REST_MS);
    // Between the screen's pixels, a picture would blur.
    const [dx, dy] = [this.#drawn.x - this.x, this.#drawn.y - this.y].map(
      (units) => Math.round(units * this.scale * devicePixelRatio) / devicePixelRatio,
    );
    for (const { style } of this.#pictures) {
      style.transform = `translate(${dx}px, ${dy}px) scale(${stretch})`;
    }
    this.dispatchEvent(new Event("move"));
  }

  #draw() {
    const { x, y, scale } = this;
    this.#drawn = { x, y, scale };
    // Each picture is one pixel across, and overflows.
    for (const picture of this.#pictures) {
      picture.firstElementChild?.setAttribute("viewBox", `${x} ${y} ${1 / scale} ${1 / scale}`);
    }
    this.#slide();
    this.dispatchEvent(new Event("scale"));
  }
}

// Draws a scene: layers of ground, pieces in order, and marks over them.

/** @import {Piece, Point, Scene, Spot} from "../types.js" */
import { button, fill, h, s } from "../dom.js";
import { Camera } from "./camera.js";

/** A fingertip needs this many pixels around a figure's center, however small it is drawn. */
const TOUCH_RADIUS = 14;

/** @param {Point} at */
export const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Board {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Map<string, {node: SVGGElement, piece: Piece}>} */
  pieces = new Map();
  #layers = s("g");
  #pieces = s("g");
  #ring = s("g", { class: "selection" });
  overlay = s("g", { class: "overlay" });
  marks = s("g");
  effects = s("g");
  svg = s(
    "svg",
    {
      class: "board",
      tabindex: 0,
      role: "application",
      preserveAspectRatio: "xMinYMin slice",
      "aria-label": "The board. Arrow keys point, N goes to the next figure, and Enter acts.",
    },
    this.#layers,
    this.#pieces,
    this.#ring,
    this.overlay,
    this.marks,
    this.effects,
  );
  camera = new Camera(this.svg);
  controls = h("div", { class: "board-controls" });

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    const zoom = h(
      "div",
      { class: "zoom" },
      button("+", () => this.camera.zoom(1.3), { "aria-label": "Zoom in" }),
      button("−", () => this.camera.zoom(1 / 1.3), { "aria-label": "Zoom out" }),
      button("Fit", () => this.camera.showAll(), { title: "Show the whole board (F)" }),
    );
    stage.append(this.svg, this.controls, zoom);
  }

  /**
   * @param {Scene} scene
   * @returns {Map<string, {node: SVGGElement, piece: Piece}>} The pieces as they were.
   */
  show(scene) {
    const before = this.pieces;
    this.scene = scene;
    this.stage.style.background = scene.backdrop;
    for (const extra of [...this.#layers.children].slice(scene.layers.length)) extra.remove();
    scene.layers.forEach((markup, index) => {
      const layer = this.#layers.children[index] ?? this.#layers.appendChild(s("g"));
      if (markup !== null) layer.innerHTML = markup;
    });
    this.pieces = new Map(
      scene.pieces.map((piece) => [piece.id, { node: drawn(piece, before.get(piece.id)), piece }]),
    );
    for (const [id, { node }] of before) if (!this.pieces.has(id)) node.remove();
    [...this.pieces.values()].forEach(({ node }, index) => {
      const there = this.#pieces.children[index];
      if (there !== node) this.#pieces.insertBefore(node, there ?? null);
    });
    const selected = this.pieces.get(scene.selected)?.piece;
    fill(this.#ring, scene.rings && selected && ring(selected.at, selected.radius * 1.16));
    return before;
  }

  get figures() {
    return this.scene?.pieces.filter((piece) => piece.name) ?? [];
  }

  /**
   * What is at a point of the board.
   * @param {Point} point
   * @param {{isFinger?: boolean, target?: EventTarget | null}} [how]
   * @returns {Spot}
   */
  spot([x, y], { isFinger = false, target = null } = {}) {
    const squares = this.scene?.squares;
    /** @type {Point} */
    const at = squares ? [Math.floor(x) + 0.5, Math.floor(y) + 0.5] : [x, y];
    const least = isFinger && !squares ? TOUCH_RADIUS / this.camera.scale : 0;
    const away = (/** @type {Piece} */ piece) =>
      Math.hypot(piece.at[0] - at[0], piece.at[1] - at[1]);
    // A tall figure is pointed at by any part of its picture, not only by its base.
    const drawnThere =
      !squares && target instanceof Element ? target.closest("[data-figure]") : null;
    const [nearest] = this.figures
      .reverse()
      .filter((piece) => away(piece) <= Math.max(piece.radius, least))
      .sort((a, b) => away(a) - away(b));
    return {
      at,
      figure: drawnThere?.getAttribute("data-figure") || nearest?.id || "",
    };
  }
}

/**
 * @param {Piece} piece
 * @param {{node: SVGGElement} | undefined} old
 */
function drawn(piece, old) {
  const node = old?.node ?? s("g", {}, s("g"));
  if (piece.art !== null) node.children[0].innerHTML = piece.art;
  node.style.transform = translation(piece.at);
  node.classList.toggle("selectable", piece.selectable);
  if (piece.name) {
    node.dataset.figure = piece.id;
    node.setAttribute("role", "img");
    node.setAttribute("aria-label", piece.name);
  }
  return node;
}

/**
 * @param {Point} at
 * @param {number} radius
 */
export function ring([cx, cy], radius) {
  return s("circle", { cx, cy, r: radius, "vector-effect": "non-scaling-stroke" });
}

/**
 * Words on the board, at a size in its units.
 * @param {string} text
 * @param {Point} at
 * @param {number} size
 * @param {string} [className]
 */
export function words(text, [x, y], size, className = "") {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return s("g", { transform }, s("text", { class: `words ${className}` }, text));
}

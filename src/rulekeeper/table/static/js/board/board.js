// Draws a scene: layers of ground, pieces in order, and marks over them.

/** @import {Advice, LogLine, Piece, Point, Scene, Spot} from "../types.js" */
import { arrange, button, fill, h, s } from "../dom.js";
import { Camera, FINGER } from "./camera.js";

/** @typedef {{node: SVGGElement, plate: SVGGElement, piece: Piece}} Drawn */
/** @typedef {Map<string, Drawn>} Pieces */

/** @param {Point} at */
export const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Board {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Pieces} */
  pieces = new Map();
  #layers = s("g");
  #pieces = s("g");
  #plates = s("g", { "aria-hidden": "true" });
  selection = s("g", { class: "selection" });
  overlay = s("g", { class: "overlay" });
  marks = s("g");
  effects = s("g");
  ground = s("svg", {}, this.#layers);
  top = s(
    "svg",
    {},
    this.#pieces,
    this.selection,
    this.overlay,
    this.#plates,
    this.marks,
    this.effects,
  );
  element = h(
    "div",
    {
      class: "board",
      tabIndex: 0,
      role: "application",
      "aria-label": "The board. Arrow keys point, N goes to the next figure, and Enter acts.",
    },
    // Kept apart, the ground is not drawn again for a figure that moves or a preview.
    h("div", {}, this.ground),
    h("div", {}, this.top),
  );
  camera = new Camera(this.element);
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
    stage.append(this.element, this.controls, zoom);
  }

  /**
   * @param {Scene} scene
   * @returns {Pieces} The pieces as they were.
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
      scene.pieces.map((piece) => [piece.id, drawn(piece, before.get(piece.id))]),
    );
    const all = [...this.pieces.values()];
    arrange(
      this.#pieces,
      all.map(({ node }) => node),
    );
    arrange(
      this.#plates,
      all.flatMap(({ plate, piece }) => (piece.plate ? plate : [])),
    );
    const selected = this.pieces.get(scene.selected)?.piece;
    const around = scene.rings && selected && s("g", {}, ring([0, 0], selected.radius * 1.16));
    if (around) around.style.transform = translation(selected.at);
    fill(this.selection, around);
    return before;
  }

  get figures() {
    return this.scene?.pieces.filter((piece) => piece.name) ?? [];
  }

  /** @param {string} figure Brings it into view. */
  visit(figure) {
    const piece = this.pieces.get(figure)?.piece;
    if (piece) this.camera.visit(piece.at);
  }

  /**
   * Where the last of these things happened: for a blow, between its two figures.
   * @param {LogLine[]} lines
   * @returns {Point | undefined}
   */
  placeOf(lines) {
    const line = lines.findLast(({ kind, figure }) => kind !== "roll" && this.pieces.has(figure));
    const [from, to] = [line?.figure, line?.target].map(
      (id) => this.pieces.get(id ?? "")?.piece.at,
    );
    return from && to ? [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2] : from;
  }

  /**
   * Marks a move that is advised, and brings all of it into view.
   * @param {Advice} advice
   */
  marksFor({ figure, target, path, pieces }) {
    const [actor, aimed] = [figure, target].map((id) => this.pieces.get(id)?.piece);
    const points = /** @type {Point[]} */ ([actor?.at, ...path, aimed?.at].filter(Boolean));
    const end = points.at(-1);
    const ringed = pieces.flatMap((id) => this.pieces.get(id)?.piece ?? []);
    this.camera.visitAll([...points, ...ringed.map((piece) => piece.at)]);
    const size = (aimed?.radius ?? actor?.radius ?? (this.scene?.step ?? 1) / 2) * 1.15;
    const way = s("polyline", { points: points.join(" "), "vector-effect": "non-scaling-stroke" });
    const rings = ringed.map((piece) => ring(piece.at, piece.radius * 1.15));
    return s("g", { class: "hint" }, way, end && ring(end, size), ...rings);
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
    const away = (/** @type {Piece} */ piece) =>
      Math.hypot(piece.at[0] - at[0], piece.at[1] - at[1]);
    // A tall figure is pointed at by any part of its picture, or by its plate.
    const part =
      !squares && target instanceof Element ? target.closest("[data-figure], [data-plate]") : null;
    const drawnThere = part instanceof SVGElement && (part.dataset.figure ?? part.dataset.plate);
    const [nearest] = this.figures
      .reverse()
      .filter((piece) => away(piece) <= piece.radius)
      .sort((a, b) => away(a) - away(b));
    const figure = drawnThere || nearest?.id || (isFinger && !squares && this.#underFinger(at));
    return { at, figure: figure || "" };
  }

  /**
   * However small they are drawn, a figure and its plate each take taps over a finger's width.
   * @param {Point} at
   */
  #underFinger([x, y]) {
    const { camera } = this;
    const middles = [...this.pieces.values()]
      .filter(({ piece }) => piece.name)
      .flatMap(({ piece: { id, at }, plate }) => {
        // What comes before it is the line that ties it to its figure.
        const box = plate.lastElementChild?.getBoundingClientRect();
        if (!box) return [{ id, at }];
        const middle = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
        return [at, camera.toBoard(middle)].map((each) => ({ id, at: each }));
      });
    const [nearest] = middles
      .map(({ id, at }) => ({ id, away: Math.hypot(at[0] - x, at[1] - y) * camera.scale }))
      .sort((a, b) => a.away - b.away);
    return nearest?.away <= FINGER / 2 ? nearest.id : "";
  }
}

/**
 * @param {Piece} piece
 * @param {Drawn | undefined} old
 * @returns {Drawn}
 */
function drawn(piece, old) {
  const { node, plate } = old ?? { node: s("g", {}, s("g")), plate: s("g") };
  if (piece.art !== null) node.children[0].innerHTML = piece.art;
  if (piece.plate !== old?.piece.plate) plate.innerHTML = piece.plate ?? "";
  for (const part of [node, plate]) {
    part.style.transform = translation(piece.at);
    part.classList.toggle("selectable", piece.selectable);
  }
  if (piece.name) {
    node.dataset.figure = plate.dataset.plate = piece.id;
    node.setAttribute("role", "img");
    node.setAttribute("aria-label", [piece.name, ...(piece.state ?? [])].join(", "));
  }
  return { node, plate, piece };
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

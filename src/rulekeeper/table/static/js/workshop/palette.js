// The tools under the editor's board.

/** @import {Brush, Kit} from "./types.js" */
/** @import {Canvas} from "./canvas.js" */
import { button, h, refill, select } from "../dom.js";

/** @type {Record<string, string>} */
const HOW = {
  paint: "Click a square, or drag over many.",
  wall: "Click an edge, or drag from corner to corner.",
  door: "Click the edge between two squares.",
  square: "Click a square.",
  point: "Click to place one.",
  rect: "Drag over its squares.",
  shape: "Drag to draw it.",
  polygon: "Click each corner, then the first again.",
  select: "Click something to edit it; drag it, or its handles. Drag the background to pan.",
};
/** @type {[string, string][]} */
const SHAPES = [
  ["rect", "Rectangle"],
  ["circle", "Circle"],
  ["polygon", "Polygon"],
];

export class Palette {
  #label = "Select";
  /** @type {Map<string, string>} Each brush remembers its sort. */
  #sorts = new Map();
  /** @type {Kit | undefined} */
  #kit;
  /** @type {Record<string, {hint: string, begin: () => void}>} Tools that add nothing. */
  extras = {};
  #element;
  #canvas;

  /**
   * @param {HTMLElement} element
   * @param {Canvas} canvas
   */
  constructor(element, canvas) {
    this.#element = element;
    this.#canvas = canvas;
  }

  /** @param {Kit} kit */
  stock(kit) {
    const isNew = JSON.stringify(kit.brushes) !== JSON.stringify(this.#kit?.brushes);
    this.#kit = kit;
    if (isNew) this.pick(this.#label);
  }

  /** @param {string} label */
  pick(label) {
    const brushes = this.#kit?.brushes ?? [];
    const brush = brushes.find((each) => each.label === label);
    const canvas = this.#canvas;
    const sort =
      brush?.variants.find(([words]) => words === this.#sorts.get(label)) ?? brush?.variants[0];
    this.#label = label;
    [canvas.brush, canvas.variant, canvas.picker] = [brush, sort?.[1] ?? {}, undefined];
    canvas.select(brush ? undefined : canvas.selected);
    this.extras[label]?.begin();
    const labels = ["Select", ...brushes.map((each) => each.label), ...Object.keys(this.extras)];
    const tools = labels.map((each) =>
      button(each, () => this.pick(each), { "aria-pressed": each === label }),
    );
    const isPolygon = brush?.gesture === "shape" && canvas.shape === "polygon";
    const how =
      this.extras[label]?.hint ?? HOW[isPolygon ? "polygon" : (brush?.gesture ?? "select")];
    refill(
      this.#element,
      h("div", { class: "tools", role: "group", "aria-label": "Tool" }, tools),
      h(
        "div",
        { class: "row how" },
        brush && this.#options(brush, sort?.[0] ?? ""),
        h("p", { class: "soft" }, `${how} ${brush?.hint ?? ""}`),
      ),
    );
  }

  /**
   * @param {Brush} brush
   * @param {string} sort
   */
  #options({ label, variants, gesture }, sort) {
    const setSort = (/** @type {string} */ words) => {
      this.#sorts.set(label, words);
      this.pick(label);
    };
    const setShape = (/** @type {string} */ shape) => {
      this.#canvas.shape = shape;
      this.pick(label);
    };
    /** @type {[string, string][]} */
    const sorts = variants.map(([words]) => [words, words]);
    return [
      sorts.length > 0 && select(sorts, sort, setSort, { "aria-label": "Sort" }),
      gesture === "shape" &&
        select(SHAPES, this.#canvas.shape, setShape, { "aria-label": "Shape" }),
    ];
  }
}

// A photo of the real table, or a map's picture, laid under the board to scale.

/** @import {Point} from "../types.js" */
/** @import {Canvas} from "./canvas.js" */
/** @import {Draft} from "./draft.js" */
import { attempt, button, h, toast } from "../dom.js";
import { bitmapOf, fileButton } from "../files.js";
import { ask, labelled } from "../forms.js";
import { apart, tidy } from "./shapes.js";
import { goClockwise, straightened } from "./straighten.js";

const LONGEST_SIDE = 2400;
/** @type {Record<string, number>} */
const USUAL_WIDTH = { crawl: 24, saga: 80, skirmish: 36 };

/**
 * @param {Draft} draft
 * @param {Canvas} canvas
 */
export function photoControls(draft, canvas) {
  const has = Boolean(draft.document.picture);
  return h(
    "div",
    { class: "row" },
    fileButton(
      has ? "Another picture…" : "Put a picture underneath…",
      { accept: "image/*", name: "picture" },
      ([file]) => lay(draft, file),
    ),
    has && button("Straighten it", () => straighten(draft, canvas)),
    has && button("Set its scale", () => setScale(draft, canvas)),
    has && button("Line it up", () => lineUp(draft, canvas)),
    has && button("Remove it", () => draft.set(["picture"], undefined)),
    has && strengthSlider(canvas),
  );
}

/** @param {Canvas} canvas */
function strengthSlider({ photo }) {
  const value = photo.getAttribute("opacity");
  const slider = h("input", { type: "range", min: 0, max: 1, step: 0.05, value });
  slider.oninput = () => photo.setAttribute("opacity", slider.value);
  return labelled("How strongly it shows here", slider);
}

/**
 * @param {Draft} draft
 * @param {File} file
 */
async function lay(draft, file) {
  const bitmap = await bitmapOf(file);
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const sheet = h("canvas", { width: bitmap.width * shrink, height: bitmap.height * shrink });
  sheet.getContext("2d")?.drawImage(bitmap, 0, 0, sheet.width, sheet.height);
  const width = draft.document.table?.[0] ?? USUAL_WIDTH[draft.document.game];
  const rect = [0, 0, width, tidy((width * sheet.height) / sheet.width)];
  // A JPEG would make a clear ground black.
  const type = file.type === "image/jpeg" ? file.type : "image/webp";
  draft.set(["picture"], { image: sheet.toDataURL(type, 0.85), rect });
  toast("Now straighten it, if it was taken at an angle; or else set its scale.");
}

/**
 * @param {Canvas} canvas
 * @param {string[]} prompts One for each point.
 * @param {(...points: Point[]) => unknown} done
 * @param {Point[]} [picked]
 */
function pick(canvas, prompts, done, picked = []) {
  toast(prompts[picked.length]);
  canvas.picker = (point) => {
    canvas.picker = undefined;
    if (picked.length + 1 < prompts.length) pick(canvas, prompts, done, [...picked, point]);
    else attempt(() => done(...picked, point));
  };
}

/**
 * @param {Draft} draft
 * @param {Canvas} canvas
 */
function straighten(draft, canvas) {
  const prompts = ["far left", "far right", "near right", "near left"].map(
    (corner, n) => `Corner ${n + 1} of 4: click the table's ${corner} corner on the photo.`,
  );
  pick(canvas, prompts, (...corners) => {
    if (!goClockwise(corners)) {
      throw new Error("Those four do not go round the table. Press Straighten it, and try again.");
    }
    const unit = draft.drawing?.kit.unit || "squares";
    const [a, b, c] = corners;
    const usual = draft.document.table ?? [apart(a, b), apart(b, c)].map(Math.round);
    /** @type {import("../types.js").Field[]} */
    const fields = ["From left to right", "From far to near"].map((words, n) => ({
      name: String(n),
      label: `${words} (${unit})`,
      kind: "number",
      value: usual[n],
      low: 0.1,
    }));
    ask("The table's real size", fields, (size) =>
      layStraight(draft, corners, Number(size[0]), Number(size[1])),
    );
  });
}

/**
 * @param {Draft} draft
 * @param {Point[]} corners On the board.
 * @param {number} across
 * @param {number} down
 */
async function layStraight(draft, corners, across, down) {
  const { image, rect } = draft.document.picture;
  const photo = h("img", { src: image });
  await photo.decode();
  const [width, height] = [photo.naturalWidth, photo.naturalHeight];
  const sheet = h("canvas", { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
  pen.drawImage(photo, 0, 0);
  const pixels = pen.getImageData(0, 0, width, height);
  /** @type {Point[]} */
  const inPixels = corners.map(([x, y]) => [
    ((x - rect[0]) * width) / rect[2],
    ((y - rect[1]) * height) / rect[3],
  ]);
  const scale = Math.min(LONGEST_SIDE, Math.max(width, height)) / Math.max(across, down);
  [sheet.width, sheet.height] = [across, down].map((side) => Math.ceil(side * scale));
  pen.putImageData(straightened(pixels, inPixels, sheet.width, sheet.height), 0, 0);
  draft.set(["picture"], {
    image: sheet.toDataURL("image/webp", 0.85),
    rect: [0, 0, across, down],
  });
}

/**
 * @param {Draft} draft
 * @param {Canvas} canvas
 */
function setScale(draft, canvas) {
  pick(canvas, ["Click one end of a length that you know.", "Now the other end."], (a, b) => {
    if (!apart(a, b)) return;
    const label = `Its real length (${draft.drawing?.kit.unit || "squares"})`;
    const value = Math.round(apart(a, b) * 10) / 10;
    ask("Scale", [{ name: "length", label, kind: "number", value, low: 0.01 }], ({ length }) => {
      const [x, y, w, h] = draft.document.picture.rect;
      const by = Number(length) / apart(a, b);
      const rect = [a[0] + (x - a[0]) * by, a[1] + (y - a[1]) * by, w * by, h * by];
      draft.set(["picture", "rect"], rect.map(tidy));
    });
  });
}

/**
 * @param {Draft} draft
 * @param {Canvas} canvas
 */
function lineUp(draft, canvas) {
  pick(canvas, ["Click a spot on the picture.", "Now click where it belongs."], (from, to) => {
    const [x, y, w, h] = draft.document.picture.rect;
    draft.set(["picture", "rect"], [x + to[0] - from[0], y + to[1] - from[1], w, h].map(tidy));
  });
}

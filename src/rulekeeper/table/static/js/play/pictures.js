// A player's own pictures on the figures.

/** @import {View} from "../types.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Seat} from "./seat.js" */
import { button, dialog, h, s, select } from "../dom.js";
import { bitmapOf, fileButton } from "../files.js";
import { labelled } from "../forms.js";

/** Enough for a figure, and little enough for a phone to send at once. */
const SIDE_PIXELS = 256;

/**
 * @param {Board} board
 * @param {Record<string, string>} pictures Each figure's key.
 */
export function showPictures(board, pictures) {
  for (const [id, { node, piece }] of board.pieces) {
    const [art, old] = /** @type {SVGGraphicsElement[]} */ ([...node.children]);
    const href = Object.hasOwn(pictures, id) && `/figure-pictures/${pictures[id]}`;
    if (href && old?.getAttribute("href") === href && piece.art === null) continue;
    old?.remove();
    if (!href) continue;
    // It covers a token's emblem, or a standing figure's body: never its rim, base or health.
    const top = art.getBBox().y;
    const isStanding = top < -2 * piece.radius;
    const radius = isStanding ? Math.min(-top * 0.45, piece.radius * 1.5) : piece.radius * 0.66;
    const y = isStanding ? top : -radius;
    const size = { x: -radius, y, width: 2 * radius, height: 2 * radius };
    node.append(s("image", { href, class: "own-picture", ...size }));
  }
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
export function askForPicture(seat, { scene, pictures }) {
  /** @type {[string, string][]} */
  const figures = scene.pieces
    .filter((piece) => piece.is_figure)
    .map((piece) => [piece.id, piece.name]);
  const send = async (/** @type {Blob} */ picture) => {
    await seat.call("POST", `figure-picture?figure=${encodeURIComponent(which.value)}`, picture);
    box.close();
  };
  const remove = button("Take its picture away", () => send(new Blob()));
  const offerRemoval = () => {
    remove.hidden = !Object.hasOwn(pictures, which.value);
  };
  const which = select(figures, scene.selected || figures[0]?.[0], offerRemoval);
  const give = async (/** @type {File[]} */ [file]) => send(await shrunk(file));
  const box = dialog(
    "A picture for a figure",
    h("p", { class: "soft" }, "Its middle is shown on the figure, to everyone at this table."),
    labelled("Figure", which),
    h(
      "div",
      { class: "row" },
      fileButton("Choose a picture…", { accept: "image/*", name: "figure" }, give, {
        class: "primary",
      }),
      remove,
    ),
  );
  offerRemoval();
}

/**
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function shrunk(file) {
  const bitmap = await bitmapOf(file);
  const sheet = new OffscreenCanvas(SIDE_PIXELS, SIDE_PIXELS);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (sheet.getContext("2d"));
  const side = Math.min(bitmap.width, bitmap.height);
  const [x, y] = [(bitmap.width - side) / 2, (bitmap.height - side) / 2];
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, SIDE_PIXELS, SIDE_PIXELS);
  pen.drawImage(bitmap, x, y, side, side, 0, 0, SIDE_PIXELS, SIDE_PIXELS);
  return sheet.convertToBlob({ type: "image/jpeg", quality: 0.8 });
}

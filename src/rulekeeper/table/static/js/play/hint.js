// A hint: drawn on the board, with a button that plays it.

/** @import {Board} from "../board/board.js" */
/** @import {Previews} from "./previews.js" */
/** @import {Seat} from "./seat.js" */

/**
 * @param {Seat} seat
 * @param {Board} board
 * @param {Previews} previews
 */
export async function showHint(seat, board, previews) {
  const found = await seat.call("GET", `hint?view=${encodeURIComponent(seat.focus.view)}`);
  if (found.stamp !== seat.drawn) return;
  const name = board.pieces.get(found.figure)?.piece.name;
  previews.pinHint(name ? `A hint for ${name}` : "A hint", found.choice, board.marksFor(found));
}

// A button at each edge of the board beyond which there are figures. It goes to the nearest.

/** @import {Point} from "../types.js" */
/** @import {Board} from "./board.js" */
import { button } from "../dom.js";

const ARROWS = { left: "←", right: "→", above: "↑", below: "↓" };

/** @param {Board} board */
export function markEdges(board) {
  const { camera, element } = board;
  /** @type {Partial<Record<string, {at: Point, away: number, edge: string}[]>>} */
  let beyond = {};
  const buttons = Object.keys(ARROWS).map((edge) => {
    const go = () => {
      const [nearest] = beyond[edge]?.sort((a, b) => a.away - b.away) ?? [];
      if (nearest) camera.visit(nearest.at);
    };
    return button("", go, { class: `edge ${edge}`, hidden: true });
  });

  function update() {
    const [width, height] = [element.clientWidth, element.clientHeight];
    const figures = board.figures
      .filter((piece) => piece.is_figure)
      .map(({ at }) => {
        const [x, y] = [(at[0] - camera.x) * camera.scale, (at[1] - camera.y) * camera.scale];
        const past = Object.entries({ left: -x, right: x - width, above: -y, below: y - height });
        const [[edge, away]] = past.sort((a, b) => b[1] - a[1]);
        return { at, away, edge };
      });
    beyond = Object.groupBy(
      figures.filter(({ away }) => away > 0),
      ({ edge }) => edge,
    );
    for (const [index, [edge, arrow]] of Object.entries(ARROWS).entries()) {
      const [each, count] = [buttons[index], beyond[edge]?.length ?? 0];
      if (each.textContent === `${count} ${arrow}`) continue;
      Object.assign(each, { hidden: !count, textContent: `${count} ${arrow}` });
      each.ariaLabel = each.title = `Out of view (${edge}): ${count}. Go to the nearest figure`;
    }
  }

  board.stage.append(...buttons);
  camera.addEventListener("move", update);
}

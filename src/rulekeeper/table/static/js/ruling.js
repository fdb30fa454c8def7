// One ruling, with its picture, odds and reasons.

/** @import {Chart, Reason} from "./types.js" */
import { chart } from "./cards.js";
import { h, picture } from "./dom.js";
import { reasonList } from "./rules.js";

/** @param {{yes: boolean, says: string, reasons: Reason[], charts: Chart[], picture: string}} found */
export function ruling(found) {
  return [
    h(
      "p",
      { class: `verdict-line ${found.yes ? "good" : "bad"}` },
      `${found.yes ? "✓" : "✕"} ${found.says}`,
    ),
    picture(found.picture, "diagram"),
    ...found.charts.map(chart),
    reasonList(found.reasons),
  ];
}

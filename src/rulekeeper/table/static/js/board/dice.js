// A die with its face up.

/** @import {Face} from "../types.js" */
import { s } from "../dom.js";

/** @type {Record<string, [outline: string, facets: string]>} */
const SHAPES = {
  d4: ["M0-22 23 18H-23Z", ""],
  d8: ["M0-22 19-11V11L0 22-19 11V-11Z", "M0-22 19 11H-19Z"],
  d12: [
    "M0-22 13-18 21-7V7L13 18 0 22-13 18-21 7V-7L-13-18Z",
    "M0-16 15-5 9 13H-9L-15-5ZM0-16V-22M15-5 21-7M9 13 13 18M-9 13-13 18M-15-5-21-7",
  ],
  d20: ["M0-23 20-11V11L0 23-20 11V-11Z", "M0-17 17 11H-17ZM-20-11 0-17 20-11M-17 11 0 23 17 11"],
};
const CUBE = "M-12-19H12Q19-19 19-12V12Q19 19 12 19H-12Q-19 19-19 12V-12Q-19-19-12-19Z";
/** @type {Record<string, string>} */
const COLORS = { yellow: "#f5da55", orange: "#f59a3c", red: "#ee6352" };

/** @param {Face} face */
export function die({ die: name, value }) {
  const [outline, facets] = SHAPES[name] ?? [CUBE, ""];
  const color = COLORS[name];
  return s(
    "svg",
    { class: "die", viewBox: "-24 -24 48 48", role: "img", "aria-label": `${name}: ${value}` },
    s("path", { d: outline, fill: color ?? "#f4ead2", stroke: "#17130f", "stroke-width": 2 }),
    s("path", { d: facets, fill: "none", stroke: "#b9a987" }),
    s("text", { y: name === "d4" ? 11 : 7, "font-size": value > 9 ? 18 : 21 }, String(value)),
    color && s("text", { x: 12, y: 16, "font-size": 10 }, name[0].toUpperCase()),
  );
}

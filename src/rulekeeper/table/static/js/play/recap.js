// What the other side has done since the player last acted, in a line.

/** @import {LogLine} from "../types.js" */

const OUTCOMES = ["fall", "down", "spell"];
const MOST_TOLD = 4;

export class Recap {
  /** @type {LogLine[]} */
  #lines = [];
  #nameOf;

  /** @param {(figure: string) => string | undefined} nameOf */
  constructor(nameOf) {
    this.#nameOf = nameOf;
  }

  /**
   * @param {LogLine[]} lines
   * @param {boolean} anew
   */
  add(lines, anew) {
    if (anew) this.#lines = [];
    let isTheirs = this.#lines.length > 0;
    for (const line of lines) {
      // A blow of theirs goes on through the player's own guard or Fate.
      if (line.kind === "move" || line.kind === "attack") isTheirs = Boolean(line.theirs);
      else if (line.theirs && line.kind === "spell") isTheirs = true;
      // A GM may go many turns without a move of his own, and wants no account of them all.
      if (line.kind === "turn") {
        this.#lines.splice(0, this.#lines.findLastIndex((old) => old.kind === "turn") + 1);
      }
      if (isTheirs) this.#lines.push(line);
      else this.#lines = [];
    }
  }

  /** @param {boolean} isPending The last blow has yet to land. */
  told(isPending) {
    const count = (/** @type {string} */ kind) => {
      const number = this.#lines.filter((line) => line.kind === kind).length;
      return number ? `${number} ${kind}${number > 1 ? "s" : ""}` : "";
    };
    const done = [count("move"), count("attack")].filter(Boolean).join(" and ");
    const outcomes = this.#lines.filter((line) => OUTCOMES.includes(line.kind) && line.text);
    const blows = this.#lines.filter((line) => line.kind === "damage");
    const hurt = [...Map.groupBy(blows, (line) => line.figure)].flatMap(([figure, lines]) => {
      const name = this.#nameOf(figure);
      const total = lines.reduce((sum, line) => sum + Math.abs(line.amount), 0);
      return name && !outcomes.some((line) => line.figure === figure && line.kind === "fall")
        ? `${name} took ${total} damage.`
        : [];
    });
    const all = [...outcomes.map((line) => line.text), ...hurt];
    const rest = all.length > MOST_TOLD ? "The log has the rest." : "";
    const harm =
      all.slice(0, MOST_TOLD).join(" ") || (!isPending && count("attack") && "Nobody was hurt.");
    return [done && `The other side made ${done}.`, harm, rest].filter(Boolean).join(" ");
  }
}

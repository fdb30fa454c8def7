// The cards beside the board.

/** @import {Choice, Scene, Sheet, Track} from "./types.js" */
import { choiceList } from "./cards.js";
import { button, h, picture, refill } from "./dom.js";

const MOST_PIPS = 14;

export class Sheets {
  element = h("div", { class: "sheets" });
  /** @type {Map<string, boolean>} Sheets that the player has opened or shut. */
  #opened = new Map();
  #shown = "";
  #selected = "";
  #pick;
  #choose;

  /**
   * @param {(figure: string) => void} pick
   * @param {(choice: Choice) => unknown} choose
   */
  constructor(pick, choose) {
    this.#pick = pick;
    this.#choose = choose;
  }

  /** @param {Scene} scene */
  show(scene) {
    const key = JSON.stringify([scene.sheets, scene.selected, [...this.#opened]]);
    if (key === this.#shown) return;
    if (scene.selected !== this.#selected) this.#opened.clear();
    [this.#shown, this.#selected] = [key, scene.selected];
    refill(
      this.element,
      scene.sheets.map((sheet) => this.#sheet(sheet, scene)),
    );
  }

  /**
   * @param {Sheet} sheet
   * @param {Scene} scene
   */
  #sheet(sheet, scene) {
    const isSelected = Boolean(sheet.figure) && sheet.figure === scene.selected;
    const isOpen = this.#opened.get(sheet.id) ?? (sheet.open || isSelected);
    const flip = () => {
      this.#opened.set(sheet.id, !isOpen);
      this.show(scene);
      if (sheet.figure && !isOpen) this.#pick(sheet.figure);
    };
    const names = h("span", {}, h("b", {}, sheet.title), h("small", {}, sheet.subtitle));
    const stats = sheet.stats.map(([name, value]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value)),
    );
    return h(
      "article",
      { class: `sheet${isSelected ? " selected" : ""}${sheet.faded ? " faded" : ""}` },
      button([picture(sheet.portrait, "portrait"), names], flip, {
        class: "sheet-head",
        "aria-expanded": isOpen,
      }),
      sheet.tracks.length > 0 && h("div", { class: "tracks" }, sheet.tracks.map(track)),
      picture(sheet.picture, "figure"),
      isOpen && stats.length > 0 && h("dl", { class: "stats" }, stats),
      isOpen && sheet.lines.map((line) => h("p", {}, line)),
      isOpen && choiceList(sheet.choices, this.#choose),
    );
  }
}

/** @param {Track} track */
function track({ label, filled, size, tone, shape }) {
  const pips =
    size > MOST_PIPS || !size
      ? [h("b", {}, size ? `${filled} / ${size}` : String(filled))]
      : Array.from({ length: size }, (_, i) => h("i", { class: i < filled ? "on" : "" }));
  return h(
    "span",
    { class: `pips ${tone} ${shape}`, role: "img", "aria-label": `${label}: ${filled} of ${size}` },
    h("small", {}, label),
    pips,
  );
}

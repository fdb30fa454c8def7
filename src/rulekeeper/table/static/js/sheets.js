// The cards beside the board.

/** @import {Choice, Scene, Sheet, Track} from "./types.js" */
import { choiceList } from "./cards.js";
import { arrange, button, h, keepingFocus, picture } from "./dom.js";

const MOST_PIPS = 14;

export class Sheets {
  element = h("div", { class: "sheets" });
  /** @type {Map<string, boolean>} Sheets that the player has opened or shut. */
  #opened = new Map();
  /** @type {Map<string, {sheet: Sheet, key: string, node: HTMLElement}>} */
  #shown = new Map();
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
  show({ sheets, selected }) {
    if (selected !== this.#selected) this.#opened.clear();
    this.#selected = selected;
    this.#draw(
      sheets.flatMap((each) =>
        typeof each === "string" ? (this.#shown.get(each)?.sheet ?? []) : each,
      ),
    );
  }

  /**
   * While the card would cover a figure's sheet, each shrinks to its name and health. If that is
   * not enough, they are packed side by side or, for a finger, can be scrolled clear of it.
   * @param {HTMLElement} card
   */
  keepClearOf(card) {
    const pane = this.element;
    const isCovered = (/** @type {Element} */ part) => {
      const { top, bottom } = part.getBoundingClientRect();
      return top < pane.getBoundingClientRect().bottom && bottom > card.getBoundingClientRect().top;
    };
    let scrolled = 0;
    new ResizeObserver(() => {
      pane.parentElement?.style.setProperty("--covered", `${card.offsetHeight}px`);
      if (pane.classList.contains("shrunk")) {
        pane.classList.remove("shrunk", "packed");
        pane.scrollTop = scrolled;
      }
      scrolled = pane.scrollTop;
      const parts = [...pane.querySelectorAll(".of-figure > :is(.sheet-head, .tracks)")];
      for (const step of ["shrunk", "packed"]) {
        if (!card.hidden && parts.some(isCovered)) pane.classList.add(step);
      }
    }).observe(card);
  }

  /**
   * Draws only the sheets that have changed: there may be hundreds.
   * @param {Sheet[]} sheets
   */
  #draw(sheets) {
    const before = this.#shown;
    this.#shown = new Map();
    for (const sheet of sheets) {
      const isSelected = Boolean(sheet.figure) && sheet.figure === this.#selected;
      const isOpen = this.#opened.get(sheet.id) ?? sheet.open;
      const [old, key] = [
        before.get(sheet.id),
        JSON.stringify([sheet, isSelected, isOpen, this.#opened.has(sheet.id)]),
      ];
      const node = old?.key === key ? old.node : this.#sheet(sheet, isSelected, isOpen);
      this.#shown.set(sheet.id, { sheet, key, node });
    }
    const nodes = [...this.#shown.values()].map(({ node }) => node);
    keepingFocus(this.element, () => arrange(this.element, nodes));
  }

  /**
   * @param {Sheet} sheet
   * @param {boolean} isSelected
   * @param {boolean} isOpen
   */
  #sheet(sheet, isSelected, isOpen) {
    const flip = () => {
      this.#opened.set(sheet.id, !isOpen);
      this.#draw([...this.#shown.values()].map((each) => each.sheet));
      if (sheet.figure && !isOpen) this.#pick(sheet.figure);
    };
    // The selected figure's lines wait for a click, so that the whole party stays in view.
    const isBrief = isOpen || (isSelected && !this.#opened.has(sheet.id));
    const names = h("span", {}, h("b", {}, sheet.title), h("small", {}, sheet.subtitle));
    const stats = sheet.stats.map(([name, value]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value)),
    );
    const kinds = [sheet.figure && "of-figure", isSelected && "selected", sheet.faded && "faded"];
    return h(
      "article",
      { class: ["sheet", ...kinds].filter(Boolean).join(" ") },
      button([picture(sheet.portrait, "portrait"), names], flip, {
        class: "sheet-head",
        "aria-expanded": isOpen,
      }),
      sheet.tracks.length > 0 && h("div", { class: "tracks" }, sheet.tracks.map(track)),
      picture(sheet.picture, "figure"),
      isBrief && stats.length > 0 && h("dl", { class: "stats" }, stats),
      isOpen && sheet.lines.map((line) => h("p", {}, line)),
      isBrief && choiceList(sheet.choices, this.#choose),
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

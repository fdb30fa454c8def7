// What would happen at the pointer: one line there, and the full working beside the board.

/** @import {Choice, Point, Preview, Spot} from "../types.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Seat} from "./seat.js" */
import { percent, previewParts } from "../cards.js";
import { button, fill, h, toast, wordsOf } from "../dom.js";

/** @typedef {Spot & {waypoints: Point[], overriding: boolean}} Pointing */

/** The least time between previews while the pointer moves. */
const BREATH_MS = 35;
/** The pixels that the line keeps from what is pointed at, and from the board's edge. */
const CLEARANCE = 8;

export class Previews {
  /** A pinned card stays put, so that its buttons can be reached. */
  isPinned = false;
  /** @type {{pointing: Pointing, preview: Preview} | undefined} */
  shown;
  /** @type {Pointing | undefined} */
  #wanted;
  #isFetching = false;
  #last = { key: "", answer: Promise.resolve(/** @type {Preview | null} */ (null)) };
  #line = h("p", { class: "at-pointer", role: "status", hidden: true });
  #seat;
  #board;
  #card;

  /**
   * @param {Seat} seat
   * @param {Board} board
   * @param {HTMLElement} card
   */
  constructor(seat, board, card) {
    this.#seat = seat;
    this.#board = board;
    this.#card = card;
    board.stage.append(this.#line);
  }

  /**
   * @param {Pointing} pointing
   * @returns {Promise<Preview | null>} Null also if the game has moved on meanwhile.
   */
  async fetch(pointing) {
    const seat = this.#seat;
    const selected = seat.focus.selected || seat.view?.scene.selected;
    const body = { ...seat.focus, selected, ...pointing };
    const stamp = seat.view?.stamp;
    const key = JSON.stringify([stamp, body]);
    if (key !== this.#last.key) {
      const answer = seat.call("POST", "preview", body).then(
        (found) => (found.stamp === stamp ? found.preview : null),
        (error) => {
          this.#last.key = "";
          if (error.status && error.status !== 429) toast(wordsOf(error));
          return null;
        },
      );
      this.#last = { key, answer };
    }
    const preview = await this.#last.answer;
    return seat.view?.stamp === stamp ? preview : null;
  }

  /**
   * Follows the pointer, with one request under way at a time.
   * @param {Pointing} pointing
   */
  async follow(pointing) {
    if (this.isPinned) return;
    this.#wanted = pointing;
    if (this.#isFetching) return;
    this.#isFetching = true;
    for (let asked; this.#wanted && asked !== this.#wanted; ) {
      asked = this.#wanted;
      const breath = new Promise((resume) => setTimeout(resume, BREATH_MS));
      const preview = await this.fetch(asked);
      if (this.#wanted && !this.isPinned) this.#draw(asked, preview, []);
      await breath;
    }
    this.#isFetching = false;
  }

  /**
   * @param {Pointing} pointing
   * @param {Preview | null} preview
   * @param {(HTMLElement | false)[]} [extras] Buttons of the client's own.
   */
  pin(pointing, preview, extras = []) {
    this.#wanted = undefined;
    this.isPinned = Boolean(preview);
    this.#draw(pointing, preview, extras);
  }

  /**
   * @param {string} title
   * @param {Choice} choice
   * @param {SVGElement} marks
   */
  pinHint(title, choice, marks) {
    const lines = ["Knowing what you know, the bot would do this."];
    const parts = { objections: [], sums: [], charts: [], warnings: [], overlay: "", picture: "" };
    /** @type {Pointing} No click on the board is taken for a second one at this spot. */
    const nowhere = { at: [Infinity, Infinity], figure: "", waypoints: [], overriding: false };
    this.pin(nowhere, { ...parts, title, choices: [choice], lines });
    this.#line.hidden = true;
    fill(this.#board.overlay, marks);
    this.#card.querySelector(/** @type {"button"} */ ("button.choice"))?.focus();
  }

  clear() {
    this.#wanted = this.shown = undefined;
    this.isPinned = false;
    this.#card.hidden = this.#line.hidden = true;
    fill(this.#board.overlay);
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.clear();
    return this.#seat.choose(choice);
  }

  /**
   * @param {Pointing} pointing
   * @param {Preview | null} preview
   * @param {(HTMLElement | false)[]} extras
   */
  #draw(pointing, preview, extras) {
    const card = this.#card;
    this.shown = preview ? { pointing, preview } : undefined;
    this.#board.overlay.innerHTML = preview?.overlay ?? "";
    card.hidden = this.#line.hidden = !preview;
    if (!preview) return;
    const count = preview.choices.length;
    const close = button("×", () => this.clear(), { class: "quiet close", "aria-label": "Close" });
    const cue =
      count > 1 || preview.choices[0]?.fields.length ? "Click to choose" : "Click to do it";
    card.classList.toggle("pinned", this.isPinned);
    card.inert = !this.isPinned;
    fill(
      card,
      h("header", {}, h("h3", {}, preview.title), this.isPinned && close),
      previewParts(preview, (choice) => this.choose(choice)),
      extras.some(Boolean) && h("div", { class: "choices" }, extras),
      !this.isPinned && count > 0 && h("p", { class: "cue" }, cue),
    );
    this.#line.textContent = inALine(preview);
    this.#line.classList.toggle("refused", preview.objections.length > 0);
    this.#placeLine(pointing);
  }

  /**
   * Above or below what is pointed at: on the side away from the selected figure, if there is room.
   * @param {Spot} spot
   */
  #placeLine({ at, figure }) {
    const { scene, pieces, camera, element } = this.#board;
    const { offsetWidth: width, offsetHeight: height, style } = this.#line;
    const step = scene?.step ?? 1;
    /** From top to bottom, in pixels. A figure may stand much taller than its base. */
    const span = (/** @type {string} */ id) => {
      const { node, piece } = pieces.get(id) ?? {};
      const art = /** @type {SVGGElement | undefined} */ (node?.children[0])?.getBBox();
      const top = (piece?.at ?? at)[1] + (art?.y ?? -step / 2) - camera.y;
      return [top, top + (art?.height ?? step)].map((units) => units * camera.scale);
    };
    const [pointed, actor] = [span(figure), span(scene?.selected || figure)];
    const isLevel = actor[0] < pointed[1] && pointed[0] < actor[1];
    const ends = isLevel ? [...pointed, ...actor] : pointed;
    const [above, below] = [Math.min(...ends) - CLEARANCE - height, Math.max(...ends) + CLEARANCE];
    const isActorAbove = !isLevel && actor[0] < pointed[0];
    const isBelow = above < 0 || (isActorAbove && below + height < element.clientHeight);
    const px = (at[0] - camera.x) * camera.scale;
    const most = element.clientWidth - width - CLEARANCE;
    style.left = `${Math.max(CLEARANCE, Math.min(px - width / 2, most))}px`;
    style.top = `${isBelow ? below : above}px`;
  }
}

/**
 * What it does, the roll needed, the main chance and any warning; or why it cannot be done.
 * @param {Preview} preview
 */
function inALine({ title, objections, choices, charts, warnings }) {
  if (objections.length) return objections[0].text;
  const bars = [...charts, ...(choices[0]?.charts ?? [])][0]?.bars ?? [];
  const bar = bars.find((each) => each.tone === "good") ?? bars[0];
  const which = !charts.length && choices.length > 1 ? `${choices[0].label}: ` : "";
  const chance = bar && `${which}${bar.label} ${percent(bar.chance)}`;
  const { label = "", detail = "" } = choices.length === 1 ? choices[0] : {};
  const does = !chance && [label, detail].filter(Boolean).join(": ");
  return [title, does, choices[0]?.needs, chance, warnings[0] && `⚠ ${warnings[0]}`]
    .filter(Boolean)
    .join(" · ");
}

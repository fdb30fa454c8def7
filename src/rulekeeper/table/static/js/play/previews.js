// The card that says what would happen at the pointer.

/** @import {Choice, Point, Preview, Spot} from "../types.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Seat} from "./seat.js" */
import { previewParts } from "../cards.js";
import { button, fill, h, toast, wordsOf } from "../dom.js";

/** @typedef {Spot & {waypoints: Point[], overriding: boolean}} Pointing */

/** The least time between previews while the pointer moves. */
const BREATH_MS = 35;
/** The pixels that the card keeps from what it must not hide. */
const CLEARANCE = 20;

export class Previews {
  /** A pinned card stays put, so that its buttons can be reached. */
  isPinned = false;
  /** @type {{pointing: Pointing, preview: Preview} | undefined} */
  shown;
  /** @type {Pointing | undefined} */
  #wanted;
  #isFetching = false;
  #last = { key: "", answer: Promise.resolve(/** @type {Preview | null} */ (null)) };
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

  clear() {
    this.#wanted = this.shown = undefined;
    this.isPinned = false;
    this.#card.hidden = true;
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
    const wasAt = this.shown?.pointing.at;
    this.shown = preview ? { pointing, preview } : undefined;
    this.#board.overlay.innerHTML = preview?.overlay ?? "";
    card.hidden = !preview;
    if (!preview) return;
    const count = preview.choices.length;
    const rich = preview.choices.filter((choice) => choice.charts.length).length;
    const close = button("×", () => this.clear(), { class: "quiet close", "aria-label": "Close" });
    const cue =
      count > 1 || preview.choices[0]?.fields.length ? "Click to choose" : "Click to do it";
    // The card keeps its side until the pointer comes near, so that it does not flit about.
    const across = this.#board.camera.across(pointing.at);
    const isRight = across < (wasAt && card.classList.contains("right") ? 0.58 : 0.42);
    card.className = `preview${this.isPinned ? " pinned" : ""}${isRight ? " right" : ""}`;
    card.dataset.columns = String(Math.min(rich, 3));
    card.inert = !this.isPinned;
    fill(
      card,
      h("header", {}, h("h3", {}, preview.title), this.isPinned && close),
      previewParts(preview, (choice) => this.choose(choice)),
      extras.some(Boolean) && h("div", { class: "choices" }, extras),
      !this.isPinned && count > 0 && h("p", { class: "cue" }, cue),
    );
    this.#uncover(pointing.at);
  }

  /**
   * Moves the card to a corner where it hides neither the pointer nor the selected figure, if any.
   * @param {Point} at
   */
  #uncover(at) {
    const { scene, pieces, camera, element } = this.#board;
    const selected = pieces.get(scene?.selected ?? "")?.piece.at;
    if (!selected) return;
    const board = element.getBoundingClientRect();
    const hides = (/** @type {Point} */ [x, y]) => {
      const { left, right, top, bottom } = this.#card.getBoundingClientRect();
      const px = board.left + (x - camera.x) * camera.scale;
      const py = board.top + (y - camera.y) * camera.scale;
      return Math.max(left - px, px - right, top - py, py - bottom) < CLEARANCE;
    };
    // Four turns bring it back to where it began.
    for (const flip of ["low", "right", "low", "right"]) {
      if (!hides(selected) && !hides(at)) return;
      this.#card.classList.toggle(flip);
    }
  }
}

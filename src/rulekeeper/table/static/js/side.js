// The panes beside the board. On a wide screen the first is always open, above the others.

import { isStill } from "./board/camera.js";
import { button, fill, h } from "./dom.js";

export class Side {
  /** @type {Map<string, {tab: HTMLElement, pane: HTMLElement}>} */
  #panes = new Map();

  /**
   * @param {HTMLElement} element
   * @param {Record<string, HTMLElement>} panes By title.
   */
  constructor(element, panes) {
    for (const [title, pane] of Object.entries(panes)) {
      pane.classList.add("pane");
      const show = () => {
        this.open(title);
        // On a phone the pane may lie wholly below the screen.
        element.scrollIntoView({ block: "nearest", behavior: isStill() ? "auto" : "smooth" });
      };
      this.#panes.set(title, { tab: button(title, show), pane });
    }
    const [first, ...rest] = Object.values(panes);
    const tabs = [...this.#panes.values()].map(({ tab }) => tab);
    fill(element, first, h("nav", { class: "tabs", "aria-label": "Panes" }, tabs), rest);
    this.open(Object.keys(panes)[matchMedia("(max-width: 820px)").matches ? 0 : 1]);
  }

  /** @param {string} title */
  open(title) {
    for (const [name, { tab, pane }] of this.#panes) {
      tab.setAttribute("aria-pressed", String(name === title));
      pane.classList.toggle("open", name === title);
    }
    this.#panes.get(title)?.tab.classList.remove("unread");
  }

  /** @param {string} title */
  flag(title) {
    const found = this.#panes.get(title);
    found?.tab.classList.toggle("unread", !found.pane.classList.contains("open"));
  }
}

// The end screen.

/** @import {View} from "../types.js" */
import { hostSecret } from "../api.js";
import { button, dialog, download, h } from "../dom.js";

/** @param {View} view */
export function showEnding({ ending, sides, scene }) {
  if (!ending || document.querySelector("dialog.ending")) return;
  const isWon = sides.includes(ending.winner ?? "");
  const verdict = sides.length !== 1 ? "The game is over" : isWon ? "Victory" : "Defeat";
  const box = dialog(
    ending.winner ? verdict : "A draw",
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("p", { class: "verdict" }, ending.text),
    h("p", { class: "soft" }, scene.status),
    h(
      "div",
      { class: "row" },
      hostSecret() && h("a", { href: "/", class: "button primary" }, "New game"),
      scene.downloads.map((file) => button(file.label, () => download(file.filename, file.text))),
      h("a", { href: `/replay${location.hash}`, class: "button" }, "Watch the replay"),
      button("Look at the board", () => box.close()),
    ),
  );
  box.classList.add("ending");
}

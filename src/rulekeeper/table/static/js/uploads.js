// Bringing a file to the host's pages, by button or by dropping it anywhere.

import { host } from "./api.js";
import { button, dialog, h, toast, wordsOf } from "./dom.js";

/**
 * @param {string} label
 * @param {(result: any) => unknown} taken
 */
export function uploadButton(label, taken) {
  /** @param {File | undefined} file */
  async function send(file) {
    if (!file) return;
    toast(`Reading ${file.name}…`);
    try {
      const result = await host("POST", `/uploads?name=${encodeURIComponent(file.name)}`, file);
      document.querySelector(".toast")?.remove();
      await taken(result);
    } catch (error) {
      document.querySelector(".toast")?.remove();
      const lines = wordsOf(error).split("\n");
      const listed = lines.map((line) => h("li", {}, line));
      dialog(`${file.name} cannot be used`, h("ul", { class: "mistakes" }, listed));
    }
  }

  const input = h("input", { type: "file", hidden: true, id: "upload" });
  input.onchange = async () => {
    await send(input.files?.[0]);
    input.value = "";
  };
  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    send(event.dataTransfer?.files[0]);
  };
  return h(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * Goes to an imported game, after saying what is wrong with it, if anything.
 * @param {{game: {token: string}, notice: string}} result
 */
export function openImportedGame({ game, notice }) {
  const open = () => location.assign(`/play#${game.token}`);
  if (!notice) return open();
  dialog("Imported", h("p", {}, notice), button("Open it", open, { class: "primary" }));
}

// The saved games page.

import { host, hostSecret, recordName, request } from "./api.js";
import { button, capitalized, dialog, download, fill, h, refill } from "./dom.js";
import { ask } from "./forms.js";
import { showSeats } from "./seats.js";
import { hostPage } from "./shell.js";
import { openImportedGame, uploadButton } from "./uploads.js";

/** @typedef {{id: string, title: string, game: string, status: string, updated: number}} Saved */

const list = h("div", { class: "stack" });

async function draw() {
  /** @type {Saved[]} */
  const games = await host("GET", "/games");
  const none = h("p", { class: "soft" }, "No games yet. Each one is saved here as you play it.");
  refill(list, games.length ? games.map(row) : none);
}

/** @param {Saved} game */
function row(game) {
  const path = `/games/${game.id}`;
  const open = async (/** @type {string} */ page) =>
    location.assign(`/${page}#${(await host("GET", path)).token}`);
  const rename = () =>
    ask("Rename", [{ name: "title", label: "Name", kind: "text", value: game.title }], (wish) =>
      host("PATCH", path, wish).then(draw),
    );
  const when = new Date(game.updated * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const about = `${capitalized(game.game)} · ${when} · ${game.status || "In play"}`;
  return h(
    "article",
    { class: "panel row spread" },
    h("div", {}, h("h2", {}, game.title), h("p", { class: "soft" }, about)),
    h(
      "div",
      { class: "row" },
      button(game.status ? "Open" : "Resume", () => open("play"), { class: "primary" }),
      button("Replay", () => open("replay")),
      button("Seats", () => showSeats(game.id)),
      button("Rename", rename),
      button("Export", () => exportGame(game)),
      button("Delete", () => confirmDelete(game), { class: "bad" }),
    ),
  );
}

/** @param {Saved} game */
function exportGame(game) {
  const save = async () => {
    const response = await request(hostSecret(), "GET", `/api/host/games/${game.id}/export`);
    download(recordName(game.title), await response.blob());
    box.close();
  };
  const box = dialog(
    `Export ${game.title}`,
    h("p", {}, "The file holds the whole game, so that another Rulekeeper can play on from it."),
    h(
      "p",
      {},
      "That includes its secrets and the dice to come: do not open it if you are playing.",
    ),
    button("Save the file", save, { class: "primary" }),
  );
}

/** @param {Saved} game */
function confirmDelete(game) {
  const remove = async () => {
    await host("DELETE", `/games/${game.id}`);
    box.close();
    await draw();
  };
  const box = dialog(
    `Delete ${game.title}?`,
    h("p", {}, "The game and its links go for good."),
    button("Delete it", remove, { class: "bad" }),
  );
}

hostPage(async (page) => {
  const upload = uploadButton("Import a game…", (result) =>
    result.game ? openImportedGame(result) : location.assign("/"),
  );
  fill(page, h("div", { class: "row spread lead" }, h("h1", {}, "Saved games"), upload), list);
  await draw();
});

// The saved games page.

import { host, hostSecret, request } from "./api.js";
import { attempt, button, dialog, fill, h, leaveFor, refill, toast } from "./dom.js";
import { download, fileName } from "./files.js";
import { ask, askFirst } from "./forms.js";
import { showSeats } from "./seats.js";
import { hostPage } from "./shell.js";
import { openImportedGame, uploadButton } from "./uploads.js";
import { capitalized, dateAndTime } from "./words.js";

/** @typedef {{id: string, title: string, game: string, status: string, updated: number,
 *   chapter: string}} Saved */
/** @typedef {{days: number, items: {kind: string, id: string, title: string}[]}} Bin */

const list = h("div", { class: "stack" });

async function draw() {
  /** @type {[Saved[], Bin]} */
  const [games, bin] = await Promise.all([host("GET", "/games"), host("GET", "/bin")]);
  const none = h("p", { class: "soft" }, "No games yet. Each one is saved here as you play it.");
  refill(list, games.length ? games.map(row) : none, bin.items.length > 0 && binned(bin));
}

/** @param {Bin} bin */
function binned({ days, items }) {
  const rows = items.map(({ kind, id, title }) =>
    h(
      "div",
      { class: "row spread" },
      h(
        "span",
        {},
        title,
        h("small", {}, kind === "games" ? " a game" : " a scenario or a campaign"),
      ),
      button("Restore", () => host("POST", `/bin/${kind}/${id}`).finally(draw)),
    ),
  );
  const empty = () =>
    askFirst("Empty the bin?", "All that is in it goes for good.", "Empty it", () =>
      host("DELETE", "/bin").then(draw),
    );
  return h(
    "section",
    { class: "panel stack tight bin" },
    h("div", { class: "row spread" }, h("h2", {}, "The bin"), button("Empty the bin", empty)),
    h("p", { class: "soft" }, `Kept for ${days} days, or until the disk is full.`),
    rows,
  );
}

/** @param {Saved} game */
function row(game) {
  const path = `/games/${game.id}`;
  const open = async (/** @type {string} */ page) =>
    leaveFor(`/${page}#${(await host("GET", path)).token}`);
  const rename = () =>
    ask("Rename", [{ name: "title", label: "Name", kind: "text", value: game.title }], (wish) =>
      host("PATCH", path, wish).then(draw),
    );
  const when = dateAndTime(game.updated * 1000);
  const kind = capitalized(game.game) + (game.chapter && " campaign");
  const about = `${kind} · ${when} · ${game.status || game.chapter || "In play"}`;
  return h(
    "article",
    { class: "panel row spread" },
    h("div", {}, h("h2", {}, game.title), h("p", { class: "soft" }, about)),
    h(
      "div",
      { class: "row" },
      button(game.status ? "Open" : "Resume", () => open("play"), { class: "primary" }),
      game.chapter ? button("Story", () => open("story")) : button("Replay", () => open("replay")),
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
    const file = await response.blob();
    download(fileName(game.title, file.type === "application/zip" ? "campaign" : "jsonl"), file);
    box.close();
  };
  const box = dialog(
    `Export ${game.title}`,
    h(
      "p",
      {},
      `The file holds ${game.chapter ? "every game of the campaign" : "the whole game"} with its seats, so that another Rulekeeper can play on from it.`,
    ),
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
  const undo = () => host("POST", `/bin/games/${game.id}`).finally(draw);
  const remove = async () => {
    await host("DELETE", `/games/${game.id}`);
    await draw();
    // After the dialog has closed, or the toast would go with it.
    setTimeout(() => toast(`Deleted ${game.title}.`, { label: "Undo", action: undo }));
  };
  const words = "Its links stop working. It stays in the bin for a while, unless the disk is full.";
  askFirst(`Delete ${game.title}?`, words, "Delete it", remove);
}

hostPage(async (page) => {
  const upload = uploadButton("Import a game…", (result) =>
    result.game ? openImportedGame(result) : location.assign("/"),
  );
  fill(page, h("div", { class: "row spread lead" }, h("h1", {}, "Saved games"), upload), list);
  // Another tab may have deleted or begun a game meanwhile.
  document.onvisibilitychange = () => document.hidden || attempt(draw);
  await draw();
});

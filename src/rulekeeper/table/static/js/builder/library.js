// The library of own rules, and the rules to start from.

/** @import {Menus, Pack} from "./types.js" */
import { host } from "../api.js";
import { button, dialog, fill, h, onceButton, toast } from "../dom.js";
import { download, fileButton, listingMistakes } from "../files.js";
import { toggle } from "../forms.js";
import { capitalized, idFrom } from "../words.js";
import { KINDS, merged } from "./packs.js";

/** @typedef {{key: string, rule: string, table: string, title: string, words: string, pack: Pack, text: string}} Entry */

/**
 * @param {string} game
 * @returns {Promise<{rules: Entry[], recipes: Entry[]}>}
 */
export function libraryOf(game) {
  return host("GET", `/workshop/library/${game}`);
}

/**
 * @param {string} game
 * @returns {Promise<Menus>}
 */
export function menusOf(game) {
  return host("GET", `/workshop/builder/${game}/menus`);
}

/**
 * @param {Pick<Entry, "title" | "table" | "words">} entry
 * @param {(event: MouseEvent) => unknown} open
 */
export function ruleButton({ title, table, words }, open) {
  const kind = table && h("span", { class: "tag" }, KINDS[table].title);
  return button([h("h3", {}, `${title} `, kind), h("p", {}, words || "Not finished yet.")], open, {
    class: "rule",
  });
}

/**
 * @param {string} game
 * @param {Entry} entry
 */
function keptRule(game, entry) {
  const row = h("li");
  const path = `/workshop/library/entries/${entry.key}`;
  /** @type {() => HTMLElement} */
  const show = () =>
    fill(
      row,
      ruleButton(entry, () => location.assign(`/builder?game=${game}&rule=${entry.key}`)),
      button("×", () => host("DELETE", path).then(gone), {
        class: "quiet close forget",
        "aria-label": `Delete ${entry.title}`,
      }),
    );
  const gone = () =>
    fill(
      row,
      h(
        "div",
        { class: "panel row" },
        `${entry.title} is deleted.`,
        onceButton("Undo", () => host("POST", `${path}/restore`).then(show)),
      ),
    );
  return show();
}

/** @param {string} game */
async function share(game) {
  const [{ rules }, menus] = await Promise.all([libraryOf(game), menusOf(game)]);
  const chosen = new Set(rules.filter((entry) => entry.words));
  const save = async () => {
    const [first, ...rest] = rules.filter((entry) => chosen.has(entry));
    if (!first) throw new Error("Pick at least one rule.");
    const pack = rest.reduce((all, entry) => merged(all, entry.pack, menus).document, first.pack);
    const { text } = await host("POST", `/workshop/builder/${game}/check`, {
      pack,
      text: first.text,
    });
    download(`${rest.length ? `${game}-own-rules` : idFrom(first.title)}.toml`, text);
    box.close();
  };
  const box = dialog(
    "Share as one file",
    h(
      "p",
      { class: "soft" },
      "A friend imports it on this page. It holds no code, so it is safe to open.",
    ),
    rules.map((entry) =>
      toggle(entry.title + (entry.words ? "" : " (not finished)"), chosen.has(entry), (on) =>
        chosen[on ? "add" : "delete"](entry),
      ),
    ),
    button("Download", save, { class: "primary" }),
  );
}

/**
 * @param {string} game
 * @param {(game: string) => Promise<unknown>} show
 */
function importButton(game, show) {
  /** @param {File[]} files */
  async function bring([file]) {
    const path = `/workshop/library/${game}/import?name=${encodeURIComponent(file.name)}`;
    const found = await host("POST", path, file);
    await show(found.game);
    const known = found.known ? `; ${found.known} there already` : "";
    toast(`${found.added} added to the ${found.game}'s library${known}.`);
  }
  return fileButton(
    "Import a file…",
    { name: "pack" },
    listingMistakes("Nothing was imported", bring),
  );
}

/**
 * @param {HTMLElement} page
 * @param {string[]} games
 * @param {string} game
 */
export async function showLibrary(page, games, game) {
  const { rules, recipes } = await libraryOf(game);
  history.replaceState(null, "", `/builder?game=${game}`);
  localStorage.setItem("builder-game", game);
  const start = (/** @type {string} */ recipe) => () =>
    location.assign(`/builder?game=${game}&start=${recipe}`);
  const pills = games.map((each) =>
    h(
      "a",
      { href: `/builder?game=${each}`, "aria-current": each === game ? "page" : null },
      capitalized(each),
    ),
  );
  /** @type {(title: string, ...parts: (HTMLElement | HTMLElement[] | false)[]) => HTMLElement} */
  const shelf = (title, ...parts) =>
    h("section", { class: "shelf stack tight", "aria-label": title }, h("h2", {}, title), ...parts);
  fill(
    page,
    h(
      "section",
      { class: "stack tight lead" },
      h("h1", {}, "Your own rules"),
      h(
        "p",
        { class: "soft" },
        "Build an ability, a spell or a house rule from menus. See its odds at once, play it, and measure it.",
      ),
      h("nav", { class: "pills", "aria-label": "Game" }, pills),
      h(
        "div",
        { class: "row" },
        button(`New ${game} rule`, start("nothing"), { class: "primary" }),
        importButton(game, (shown) => showLibrary(page, games, shown)),
        rules.length > 0 && button("Share as one file…", () => share(game)),
      ),
    ),
    rules.length > 0 &&
      shelf(
        "Your library",
        h(
          "ul",
          { class: "rules" },
          rules.map((entry) => keptRule(game, entry)),
        ),
      ),
    shelf(
      "Start from one of these",
      h(
        "ul",
        { class: "rules" },
        recipes.map((entry) => h("li", {}, ruleButton(entry, start(entry.rule)))),
      ),
    ),
  );
}

// The builder's page: the library, or one rule that is being built.

/** @import {Work} from "./types.js" */
import { host } from "../api.js";
import { attempt, button, fill, h, toast } from "../dom.js";
import { download } from "../files.js";
import { hostPage } from "../shell.js";
import { freeId, idFrom } from "../words.js";
import { finishTyping, Keeper, offerCopy } from "../workshop/kept.js";
import { Builder } from "./builder.js";
import { launchButtons } from "./launch.js";
import { libraryOf, menusOf, showLibrary } from "./library.js";
import { renamed } from "./packs.js";

/** @typedef {{game: string, key: string, was: string, work: Work}} Opened `was` is its saved text. */

/**
 * @param {URLSearchParams} asked
 * @returns {Promise<Opened>}
 */
async function opened(asked) {
  const [game, key, start] = ["game", "rule", "start"].map((name) => asked.get(name) ?? "");
  if (key) {
    const { pack, rule, text, ...entry } = await host("GET", `/workshop/library/entries/${key}`);
    return { game: entry.game, key, was: text, work: { pack, rule, text } };
  }
  if (!start) throw new Error("That draft has been saved or discarded. Look in the workshop.");
  const recipe = (await libraryOf(game)).recipes.find(({ rule }) => rule === start);
  /** @type {Pick<Work, "pack" | "rule">} */
  const { pack, rule } = recipe ?? { pack: { abilities: { "my-rule": {} } }, rule: "my-rule" };
  if (recipe) pack[recipe.table][rule].title ??= recipe.title;
  return { game, key: "", was: "", work: { pack, rule, text: "" } };
}

/**
 * @param {HTMLElement} page
 * @param {URLSearchParams} asked
 */
async function build(page, asked) {
  const keeper = new Keeper("rule");
  /** @type {Opened | undefined} */
  const unsaved = await keeper.resume();
  const { game, work, ...entry } = unsaved ?? (await opened(asked));
  const menus = await menusOf(game);
  if (!unsaved && !entry.key) {
    // Two house rules of one id could not both be switches.
    const rule = freeId(work.rule, menus.taken);
    Object.assign(work, { rule, pack: renamed(work.pack, menus, work.rule, rule) });
  }
  const builder = new Builder(game, menus, work);
  const content = () => JSON.stringify([builder.work.pack, builder.work.unread]);
  let kept = unsaved ? "" : content();
  let hasDraft = Boolean(unsaved);
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve();
  const title = () => builder.titleOf(builder.mainRule) ?? "A rule";

  function showState() {
    hasDraft ||= content() !== kept;
    if (hasDraft) keeper.keep(title(), { game, ...entry, work: builder.work });
    status.textContent = hasDraft ? "Not saved yet" : entry.key ? "In your library" : "";
    [undo.disabled, redo.disabled] = [!builder.past.length, !builder.future.length];
  }

  async function write() {
    await builder.takeInFile();
    const sent = content();
    Object.assign(
      entry,
      await host("POST", `/workshop/library/${game}`, { ...builder.sent, ...entry }),
    );
    [kept, hasDraft] = [sent, false];
    await keeper.saved(`/builder?game=${game}&rule=${entry.key}`);
    showState();
    return true;
  }

  async function saveCopy() {
    entry.key = "";
    builder.change({ rule: builder.mainRule });
    builder.retitle(`${title().slice(0, 60)} (second version)`);
    if (await save()) toast("Both versions are in your library.");
  }

  /** @returns {Promise<boolean>} */
  function save() {
    finishTyping();
    const turn = saving.then(write).catch((error) => {
      offerCopy(error, saveCopy);
      return false;
    });
    saving = turn.catch(() => {});
    return turn;
  }

  const saveFile = async () => {
    finishTyping();
    await builder.takeInFile();
    download(`${idFrom(title())}.toml`, (await builder.post("check")).text);
  };
  const status = h("span", { class: "soft small", id: "status" });
  const [undo, redo] = [button("Undo", () => builder.undo()), button("Redo", () => builder.redo())];
  builder.addEventListener("change", showState);
  document.onkeydown = (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    const key = event.key.toLowerCase();
    const history = { z: event.shiftKey ? redo : undo, y: redo }[key];
    const action = key === "s" ? save : !isTyping && history && (() => history.click());
    if (!(event.ctrlKey || event.metaKey) || !action || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    attempt(action);
  };
  fill(
    page,
    h(
      "div",
      { class: "row spread builder-bar" },
      h(
        "div",
        { class: "row" },
        h("a", { href: `/builder?game=${game}` }, `‹ Your ${game} rules`),
        status,
      ),
      h(
        "div",
        { class: "row" },
        undo,
        redo,
        button("Download", saveFile, { class: "roomy" }),
        button("Save", save),
        launchButtons(builder, save),
      ),
    ),
    builder.element,
  );
  showState();
}

hostPage((page, { games }) => {
  const asked = new URLSearchParams(location.search);
  if (["draft", "rule", "start"].some((name) => asked.has(name))) return build(page, asked);
  return showLibrary(
    page,
    games,
    asked.get("game") ?? localStorage.getItem("builder-game") ?? games[0],
  );
});

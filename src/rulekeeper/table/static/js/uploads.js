// Bringing files to the host's pages, by button or by dropping them anywhere.

/** @import {Catalog} from "./types.js" */
import { host } from "./api.js";
import { button, dialog, fill, h, picture, select, toast } from "./dom.js";
import { allInBase64, fileButton, mistakeList } from "./files.js";
import { labelled } from "./forms.js";
import { capitalized } from "./words.js";

/** @typedef {{name: string, label: string, value: string, options: [string, string][]}} MapChoice */
/** @typedef {{choices: MapChoice[], warnings: string[]}} MapReport */
/** @typedef {{name: string, sketch: string, secret: boolean, report: MapReport}} MapPreview */

/**
 * @param {string} label
 * @param {(result: any) => unknown} taken
 */
export function uploadButton(label, taken) {
  /** @param {File[]} files */
  async function send(files) {
    if (!files.length) return;
    const names = files.map((file) => file.name).join(", ");
    toast(`Reading ${names}…`);
    try {
      const result = await sendFiles(files, {}, true);
      document.querySelector(".toast")?.remove();
      if (result.sketch) askAboutMap(files, result, taken);
      else if (result.packs) await askForScenario(files, result.games, taken);
      else await afterWarnings(result, taken);
    } catch (error) {
      document.querySelector(".toast")?.remove();
      dialog(`${names} cannot be used`, mistakeList(error));
    }
  }

  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    send([...(event.dataTransfer?.files ?? [])]);
  };
  return h("span", {}, fileButton(label, { multiple: true, id: "upload" }, send));
}

/**
 * @param {File[]} files
 * @param {Record<string, string>} wishes
 * @param {boolean} ask A map that leaves something to choose is only shown.
 */
function sendFiles(files, wishes, ask) {
  if (files.length > 1) return sendAll(files, { wishes, ask });
  const query = { name: files[0].name, wishes: JSON.stringify(wishes), ask: String(ask) };
  return host("POST", `/uploads?${new URLSearchParams(query)}`, files[0]);
}

/**
 * @param {File[]} files
 * @param {object} more `into` is the scenario to copy, if none is among them.
 */
async function sendAll(files, more) {
  return host("POST", "/bundles", { files: await allInBase64(files), ...more });
}

/**
 * A scenario that reads may still hold something that can have no effect.
 * @param {{warnings?: string[]}} result
 * @param {(result: any) => unknown} taken
 */
function afterWarnings(result, taken) {
  if (!result.warnings?.length) return taken(result);
  const goOn = () => {
    box.close();
    return taken(result);
  };
  const box = dialog(
    "Added, with warnings",
    notes(result.warnings),
    button("Go on", goOn, { class: "primary" }),
  );
  return undefined;
}

/** @param {string[]} lines */
function notes(lines) {
  return h(
    "ul",
    { class: "mistakes soft" },
    lines.map((line) => h("li", {}, line)),
  );
}

/**
 * Shows what was guessed about a map, and draws it again at each correction. A dungeon's plan
 * stays covered until it is asked for, since whoever brings it may mean to play a hero.
 * @param {File[]} files
 * @param {MapPreview} first
 * @param {(result: any) => unknown} taken
 */
function askAboutMap(files, first, taken) {
  /** @type {Record<string, string>} */
  const wishes = {};
  const plan = h("div", { class: "stack", "aria-live": "polite" });
  const fields = h("div", { class: "fields" });
  let latest = 0;
  let isUncovered = false;
  let offered = "";

  /** @param {MapPreview} preview */
  function show(preview) {
    const { sketch, secret, report } = preview;
    const uncover = () => {
      isUncovered = true;
      show(preview);
    };
    const isCovered = secret && !isUncovered;
    const art = isCovered
      ? button("Show the plan (for the GM)", uncover)
      : picture(sketch, "sketch");
    fill(plan, art, notes(report.warnings));
    // One choice may bring others, as a group does its layers, or change what is guessed for them.
    const now = JSON.stringify(
      report.choices.map(({ name, value }) => [name, name in wishes || value]),
    );
    if (now === offered) return;
    offered = now;
    const focused = document.activeElement?.getAttribute("name");
    fill(fields, report.choices.map(choiceField));
    for (const input of fields.querySelectorAll("select"))
      if (input.name === focused) input.focus();
  }

  /** @param {MapChoice} choice */
  function choiceField({ name, label, value, options }) {
    const input = select(options, value, (/** @type {string} */ chosen) => {
      wishes[name] = chosen;
      return resend(true);
    });
    input.name = name;
    return labelled(capitalized(label), input);
  }

  /** @param {boolean} ask */
  async function resend(ask) {
    const mine = ++latest;
    const result = await sendFiles(files, wishes, ask).catch((error) => ({ error }));
    if (mine !== latest) return;
    if (result.error) fill(plan, h("div", { class: "notice bad" }, mistakeList(result.error)));
    else if (ask) show(result);
    else if (box.open) {
      box.close();
      await taken(result);
    }
  }

  const accept = button("Import", () => resend(false), { class: "primary" });
  const choices = h("div", { class: "stack" }, fields, accept);
  const box = dialog(`Import ${first.name}`, h("div", { class: "setup" }, plan, choices));
  box.classList.add("wide");
  show(first);
  accept.focus({ preventScroll: true });
}

/**
 * Packs and figure lists are no game by themselves, so they go into a copy of a scenario.
 * @param {File[]} files
 * @param {string[]} games Those that the packs say they are for.
 * @param {(result: any) => unknown} taken
 */
async function askForScenario(files, games, taken) {
  /** @type {string[]} */
  const ids = games.length ? games : (await host("GET", "")).games;
  /** @type {Catalog[]} */
  const catalogs = await Promise.all(ids.map((game) => host("GET", `/catalog/${game}`)));
  const groups = catalogs.map(({ title, cards }) =>
    h(
      "optgroup",
      { label: title },
      cards.map(
        (card) => !(card.error || card.lesson) && h("option", { value: card.id }, card.title),
      ),
    ),
  );
  const scenario = h("select", {}, groups);
  const faults = h("div");

  async function add() {
    const result = await sendAll(files, { into: scenario.value }).catch((error) => ({ error }));
    if (result.error)
      return fill(faults, h("div", { class: "notice bad" }, mistakeList(result.error)));
    box.close();
    return afterWarnings(result, taken);
  }

  const box = dialog(
    `Add ${files.map((file) => file.name).join(", ")}`,
    h(
      "div",
      { class: "stack" },
      h("p", { class: "soft" }, "You get a copy of the scenario with these cards in it."),
      labelled("Scenario", scenario),
      faults,
      button("Add", add, { class: "primary" }),
    ),
  );
}

/**
 * Goes to an imported game, after saying what is wrong with it, if anything.
 * @param {{game: {token: string}, notice: string}} result
 */
export function openImportedGame({ game, notice }) {
  const open = () => location.assign(`/play?invite#${game.token}`);
  if (!notice) return open();
  dialog("Imported", h("p", {}, notice), button("Open it", open, { class: "primary" }));
}

// The editor's page.

import { host } from "../api.js";
import { ARROWS } from "../board/gestures.js";
import { attempt, button, byId, dialog, errorNotice, h, leaveFor, refill, toast } from "../dom.js";
import { download } from "../files.js";
import { Side } from "../side.js";
import { beginAsking } from "./asking.js";
import { Canvas } from "./canvas.js";
import { Draft } from "./draft.js";
import { addressOf, allKept, Keeper, offerCopy } from "./kept.js";
import { levelNames } from "./levels.js";
import { Palette } from "./palette.js";
import { Panes } from "./panes.js";
import { whenHandsAreOff } from "./redraw.js";

async function openDraft() {
  const asked = new URLSearchParams(location.search);
  const [game, key] = [asked.get("new"), asked.get("scenario")];
  const keeper = new Keeper("scenario");
  const unsaved = await keeper.resume();
  if (unsaved) return new Draft(unsaved, false, keeper);
  if (!game && !key) throw new Error("There is nothing to edit. Pick a scenario in the workshop.");
  const opened = await host("GET", game ? `/workshop/new/${game}` : `/workshop/scenarios/${key}`);
  return new Draft(opened, true, keeper);
}

/** @param {Draft} draft */
async function offerUnsavedChanges({ opened, isSaved }) {
  const isOfIt = (await allKept()).filter(
    ({ kind, work }) => kind === "scenario" && work.key === opened.key,
  );
  if (!opened.key || !isSaved || !isOfIt.length) return;
  const box = dialog(
    "There are changes that you have not saved",
    h("a", { href: addressOf(isOfIt[0]), class: "button primary" }, "Carry on with them"),
    button("Open it as it was saved", () => box.close()),
    h(
      "p",
      { class: "soft" },
      "Either way, the workshop lists them until you save or discard them.",
    ),
  );
}

/**
 * Never saves over what another tab has saved.
 * @param {Draft} draft
 */
async function saved(draft) {
  try {
    return await draft.save();
  } catch (error) {
    const saveCopy = async () => {
      draft.set(["title"], `${(draft.document.title ?? "Untitled").slice(0, 60)} (second version)`);
      await draft.save(true);
      toast("Both versions are on the start page.");
    };
    const href = `/editor?scenario=${draft.opened.key}`;
    offerCopy(
      error,
      saveCopy,
      h("a", { href, target: "_blank", class: "button" }, "Look at the other version"),
    );
    return undefined;
  }
}

/** @param {Draft} draft */
async function save(draft) {
  if (await saved(draft)) toast("Saved. It is on the start page.");
}

/**
 * Saves a scenario, and takes it somewhere if it is fit to play.
 * @param {Draft} draft
 * @param {(key: string) => string | Promise<string>} addressFor
 */
function leaving(draft, addressFor) {
  return async () => {
    const opened = await saved(draft);
    if (!opened) return;
    await draft.draw();
    const [problem] = draft.drawing?.problems ?? [];
    if (problem) throw new Error(`Saved, but it cannot be played yet. ${problem.text}`);
    await leaveFor(await addressFor(opened.key));
  };
}

/** @param {Draft} draft */
function topButtons(draft) {
  const play = leaving(draft, async (scenario) => {
    const { token } = await host("POST", "/games", { scenario });
    return `/play#${token}`;
  });
  const go = (/** @type {string} */ page) => leaving(draft, (key) => `${page}?scenario=${key}`);
  const saveFile = async () => {
    const opened = await saved(draft);
    if (opened) download(`${opened.key}.toml`, opened.text);
  };
  const more = () =>
    dialog(
      "This scenario",
      h(
        "div",
        { class: "menu" },
        button("Download it as a file", saveFile),
        button("Send it to the lab", go("/lab")),
        button("Choose who plays, then play", go("/")),
        button("Print a sheet for the table", go("/sheet")),
      ),
    );
  return [
    button("Undo", () => draft.undo()),
    button("Redo", () => draft.redo()),
    button("Save", () => save(draft)),
    button("Play", play, { class: "primary" }),
    button("Lab", go("/lab"), { class: "wide-only" }),
    button("More", more),
  ];
}

/**
 * @param {Draft} draft
 * @param {Canvas} canvas
 * @param {Panes} panes
 * @param {Palette} palette
 */
function followKeys(draft, canvas, panes, palette) {
  document.onkeydown = (event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    const { key, shiftKey } = event;
    const isSave = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "s";
    if ((isTyping && !isSave) || document.querySelector("dialog[open]")) return;
    /** @type {Record<string, () => unknown>} */
    const meanings =
      event.ctrlKey || event.metaKey
        ? {
            z: () => (shiftKey ? draft.redo() : draft.undo()),
            y: () => draft.redo(),
            s: () => save(draft),
          }
        : {
            delete: () => panes.remove(),
            backspace: () => panes.remove(),
            escape: () => palette.pick("Select"),
          };
    const action = key in ARROWS ? () => canvas.nudge(ARROWS[key]) : meanings[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    attempt(action);
  };
}

async function main() {
  const draft = await openDraft();
  const canvas = new Canvas(byId("stage"), draft);
  const palette = new Palette(byId("prompt"), canvas);
  const panes = new Panes(draft, canvas);
  const side = new Side(byId("side"), {
    Problems: panes.problems,
    Scenario: panes.scenario,
    Selected: panes.selection,
  });

  palette.extras["Ask the referee"] = {
    hint: "Click a figure, and then another figure or a spot.",
    begin: () => beginAsking(draft, canvas),
  };

  const [undo, redo, ...others] = topButtons(draft);
  refill(byId("actions"), undo, redo, others);
  const showForms = () => panes.showForms();
  const showProblems = () => {
    panes.showProblems();
    document.body.ariaBusy = String(!draft.isDrawn);
  };

  function showState() {
    byId("title").textContent = draft.document.title ?? "Untitled";
    const kept = draft.opened.key ? "Saved" : "New";
    const count = draft.drawing?.problems.length;
    const problems = count ? ` · ${count} ${count > 1 ? "problems" : "problem"}` : "";
    const level = levelNames(draft)[draft.level];
    const state = (draft.isSaved ? kept : "Not saved yet") + problems;
    byId("status").textContent = level ? `${level} · ${state}` : state;
    if (!draft.isDrawn) document.body.ariaBusy = "true";
    [undo.disabled, redo.disabled] = [!draft.past.length, !draft.future.length];
    canvas.mark();
  }

  draft.addEventListener("change", () => {
    showState();
    whenHandsAreOff(showForms);
  });
  draft.addEventListener("drawn", () => {
    if (draft.drawing) palette.stock(draft.drawing.kit);
    canvas.show();
    whenHandsAreOff(showProblems);
    showState();
  });
  canvas.addEventListener("select", () => {
    panes.showForms();
    side.open(canvas.selected ? "Selected" : "Scenario");
  });
  followKeys(draft, canvas, panes, palette);
  await draft.draw();
  await offerUnsavedChanges(draft);
}

main().catch((error) => refill(byId("prompt"), errorNotice(error)));

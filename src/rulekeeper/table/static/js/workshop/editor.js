// The editor's page.

/** @import {Opened} from "./types.js" */
import { host } from "../api.js";
import { attempt, button, byId, dialog, download, h, refill, toast, wordsOf } from "../dom.js";
import { Side } from "../side.js";
import { beginAsking } from "./asking.js";
import { Canvas } from "./canvas.js";
import { Draft, UNSAVED } from "./draft.js";
import { Palette } from "./palette.js";
import { Panes } from "./panes.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

async function openDraft() {
  const asked = new URLSearchParams(location.search);
  const [game, key] = [asked.get("new"), asked.get("scenario")];
  if (game) return new Draft(await host("GET", `/workshop/new/${game}`), true);
  if (key) return new Draft(await host("GET", `/workshop/scenarios/${key}`), true);
  /** @type {Opened | null} */
  const unsaved = JSON.parse(localStorage.getItem(UNSAVED) ?? "null");
  if (!unsaved) throw new Error("There is nothing to edit. Pick a scenario in the workshop.");
  return new Draft(unsaved, false);
}

/**
 * Saves a scenario that is fit to play, and gives its key.
 * @param {Draft} draft
 */
async function ready(draft) {
  const { key } = await draft.save();
  await draft.draw();
  const [problem] = draft.drawing?.problems ?? [];
  if (problem) throw new Error(`Saved, but it cannot be played yet. ${problem.text}`);
  return key;
}

/** @param {Draft} draft */
function topButtons(draft) {
  const save = () => draft.save().then(() => toast("Saved. It is on the start page."));
  const play = async () => {
    const { token } = await host("POST", "/games", { scenario: await ready(draft) });
    location.assign(`/play#${token}`);
  };
  const go = (/** @type {string} */ page) => async () =>
    location.assign(`${page}?scenario=${await ready(draft)}`);
  const saveFile = async () => {
    const { key, text } = await draft.save();
    download(`${key}.toml`, text);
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
    button("Undo", () => draft.undo(), { disabled: !draft.past.length }),
    button("Redo", () => draft.redo(), { disabled: !draft.future.length }),
    button("Save", save),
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
    if (isTyping || document.querySelector("dialog[open]")) return;
    const { key, shiftKey } = event;
    /** @type {Record<string, () => unknown>} */
    const meanings =
      event.ctrlKey || event.metaKey
        ? {
            z: () => (shiftKey ? draft.redo() : draft.undo()),
            y: () => draft.redo(),
            s: () => draft.save(),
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

  function showState() {
    byId("title").textContent = draft.document.title ?? "Untitled";
    const kept = draft.opened.key ? "Saved" : "New";
    const count = draft.drawing?.problems.length;
    const problems = count ? ` · ${count} ${count > 1 ? "problems" : "problem"}` : "";
    byId("status").textContent = (draft.isSaved ? kept : "Not saved yet") + problems;
    document.body.ariaBusy = String(!draft.isDrawn);
    refill(byId("actions"), topButtons(draft));
    canvas.mark();
  }

  draft.addEventListener("change", () => {
    showState();
    // After the keyboard has moved on to the next field, so that it can be put back there.
    setTimeout(() => panes.showForms());
  });
  draft.addEventListener("drawn", () => {
    if (draft.drawing) palette.stock(draft.drawing.kit);
    canvas.show();
    panes.showProblems();
    showState();
  });
  canvas.addEventListener("select", () => {
    panes.showForms();
    side.open(canvas.selected ? "Selected" : "Scenario");
  });
  addEventListener("beforeunload", (event) => draft.isSaved || event.preventDefault());
  followKeys(draft, canvas, panes, palette);
  await draft.draw();
}

main().catch((error) => refill(byId("prompt"), h("p", { class: "notice bad" }, wordsOf(error))));

// Asking the referee in the editor: a figure and another, or a figure and a spot.

/** @import {Point} from "../types.js" */
/** @import {Canvas} from "./canvas.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Doc} from "./types.js" */
import { host } from "../api.js";
import { attempt, button, dialog, fill, h, toast, wordsOf } from "../dom.js";
import { openRulebook } from "../rules.js";
import { ruling } from "../ruling.js";
import { put } from "./paths.js";
import { tidy } from "./shapes.js";

/**
 * @param {Draft} draft
 * @param {Canvas} canvas
 */
export function beginAsking(draft, canvas) {
  const figureAt = (/** @type {Point} */ point) => {
    const { figure } = canvas.board.spot(point);
    return draft.drawing?.kit.props.some((start) => figure.startsWith(start)) ? "" : figure;
  };
  canvas.picker = (first, thing) => {
    const figure = figureAt(first);
    if (!figure) return toast("First click the figure that would act.");
    canvas.select(thing?.path[0] === "figures" ? thing.path : undefined);
    toast("Now click another figure, or a spot.");
    canvas.picker = (second) => {
      beginAsking(draft, canvas);
      const target = figureAt(second);
      const to = second.map(draft.drawing?.kit.unit ? tidy : Math.floor);
      attempt(() => showRulings(draft, target ? { figure, target } : { figure, to }));
    };
  };
}

/**
 * Puts every question that fits, and opens on the first that the referee allows.
 * @param {Draft} draft
 * @param {Doc} about
 */
async function showRulings(draft, about) {
  const position = put(draft.document, ["picture"], undefined);
  const kit = draft.drawing?.kit;
  const questions = (about.target ? kit?.about_figures : kit?.about_spots) ?? [];
  await openRulebook(position.game);
  const answers = await Promise.all(
    questions.map(([, question]) =>
      host("POST", "/workshop/ask", {
        document: position,
        question: { ...question, ...about },
      }).catch(wordsOf),
    ),
  );
  const body = h("div", { class: "stack tight" });
  const open = (/** @type {number} */ index) => {
    const tabs = questions.map(([label], i) =>
      button(label, () => open(i), { "aria-pressed": i === index }),
    );
    const answer = answers[index];
    const parts =
      typeof answer === "string" ? h("p", { class: "notice bad" }, answer) : ruling(answer);
    fill(body, h("div", { class: "tools" }, tabs), parts);
  };
  open(
    Math.max(
      0,
      answers.findIndex((answer) => answer.yes),
    ),
  );
  document.querySelector(".toast")?.remove();
  dialog("The referee says", body);
}

// The page on which a GM builds a campaign: its drafts, its mistakes, saving and playing.

/** @import {Catalog} from "../types.js" */
/** @import {Chapter, Plan} from "./chapters.js" */
/** @import {Context} from "./ways.js" */
import { host } from "../api.js";
import { attempt, button, fill, h, leaveFor, toast, wordsOf } from "../dom.js";
import { download, fileName } from "../files.js";
import { hostPage } from "../shell.js";
import { Keeper } from "../workshop/kept.js";
import { chapterPanel, headingPanel, newChapterMenu, titleOf, variablesPanel } from "./chapters.js";

/** @typedef {{chapter: number | null, text: string}} Finding */
/** @typedef {{problems: Finding[], warnings: Finding[]}} Review */

const REVIEW_MS = 400;
const MOST_UNDOS = 100;
const CONTROLS = "button, select, input, textarea";

const keeper = new Keeper("campaign");
const body = h("div", { class: "campaign" });
const verdict = h("div", { class: "stack tight", role: "status" });
const state = h("span", { class: "soft small" });
const undoButton = button("Undo", undo, { disabled: true });

/** @type {{key: string, text: string, document: Plan}} */
let work;
/** @type {Catalog} */
let catalog;
/** @type {Plan[]} */
const undos = [];
/** @type {Element | null} What is typed into one control is undone as one. */
let typingIn = null;
let reviewTimer = 0;
let edits = 0;

/** @type {Context} */
const context = {
  get chapters() {
    /** @type {(chapter: Chapter, index: number) => [string, string]} */
    const named = (each, index) => [each.id, `${index + 1}. ${titleOf(each, catalog.cards)}`];
    return work.document.chapters.map(named);
  },
  get variables() {
    return Object.keys(work.document.variables ?? {});
  },
  change(edit) {
    typingIn = null;
    context.type(edit);
    draw();
  },
  type(edit) {
    if (!typingIn || typingIn !== document.activeElement) {
      undos.push(structuredClone(work.document));
      undos.splice(0, undos.length - MOST_UNDOS);
    }
    typingIn = document.activeElement;
    edit();
    edited();
  },
};

function undo() {
  work.document = undos.pop() ?? work.document;
  typingIn = null;
  edited();
  draw();
}

function edited() {
  edits += 1;
  undoButton.disabled = !undos.length;
  state.textContent = "Not saved yet";
  keeper.keep(work.document.title ?? "Untitled", work);
  clearTimeout(reviewTimer);
  reviewTimer = setTimeout(review, REVIEW_MS);
}

function draw() {
  const plan = work.document;
  const focused = [...body.querySelectorAll(CONTROLS)].indexOf(document.activeElement ?? body);
  const top = scrollY;
  fill(
    body,
    h(
      "div",
      { class: "stack" },
      headingPanel(plan, catalog.sides, context),
      variablesPanel(plan, context),
    ),
    h(
      "div",
      { class: "stack" },
      verdict,
      plan.chapters.map((_, n) => chapterPanel(plan, n, catalog.cards, context, editScenario)),
      newChapterMenu(plan, catalog.cards, context),
    ),
  );
  scrollTo(0, top);
  const heir = /** @type {HTMLElement | undefined} */ (body.querySelectorAll(CONTROLS)[focused]);
  // A field would bring up a phone's keyboard.
  if (heir?.matches("button, select")) heir.focus({ preventScroll: true });
}

/** @returns {Promise<boolean>} Whether it can be played. */
async function review() {
  clearTimeout(reviewTimer);
  const asked = edits;
  /** @type {Review} */
  const found = await host("POST", "/campaigns/review", { document: work.document }).catch(
    (error) => ({ problems: [{ chapter: null, text: wordsOf(error) }], warnings: [] }),
  );
  if (asked === edits) showReview(found);
  return !found.problems.length;
}

/** @param {Review} found */
function showReview({ problems, warnings }) {
  const notices = (/** @type {number | null} */ chapter) =>
    [...problems, ...warnings]
      .filter((each) => each.chapter === chapter)
      .map((each) =>
        h("p", { class: `notice${problems.includes(each) ? " bad" : ""}` }, each.text),
      );
  for (const [n, box] of body.querySelectorAll(".findings").entries()) fill(box, notices(n));
  const faulty = new Set(problems.flatMap(({ chapter }) => (chapter === null ? [] : chapter + 1)));
  fill(
    verdict,
    notices(null),
    faulty.size > 0 &&
      h("p", { class: "notice bad" }, `There is a mistake in chapter ${[...faulty].join(", ")}.`),
    !problems.length && h("p", { class: "soft" }, "It has no mistakes, and can be played."),
  );
}

async function save() {
  const asked = edits;
  Object.assign(work, await host("POST", "/campaigns/save", work));
  if (asked !== edits) return edited();
  await keeper.saved(`/campaign?campaign=${work.key}`);
  state.textContent = "Saved";
}

async function saveOrOfferCopy() {
  try {
    await save();
    return true;
  } catch (error) {
    const action = () => {
      Object.assign(work, { key: "", text: "" });
      return save();
    };
    toast(wordsOf(error), { label: "Save as a new campaign", action });
    return false;
  }
}

async function isSound() {
  if (await review()) return true;
  toast("First mend its mistakes.");
  body.querySelector(".findings .bad, .bad")?.scrollIntoView({ block: "center" });
  return false;
}

async function play() {
  if ((await saveOrOfferCopy()) && (await isSound())) await leaveFor(`/?scenario=${work.key}`);
}

async function exportFile() {
  if (!(await isSound())) return;
  const { text } = await host("POST", "/campaigns/export", { document: work.document });
  download(fileName(work.document.title ?? "campaign", "toml"), text);
}

/** @param {Chapter} chapter A scenario that is not the host's own becomes so first. */
async function editScenario(chapter) {
  const { scenario } = chapter;
  if (!catalog.cards.some((card) => card.own && card.id === scenario)) {
    const opened =
      typeof scenario === "string"
        ? await host("GET", `/workshop/scenarios/${scenario}`)
        : { document: { game: work.document.game, title: chapter.title, ...scenario } };
    const { key } = await host("POST", "/workshop/save", { document: opened.document });
    catalog = await host("GET", `/catalog/${work.document.game}`);
    context.change(() => Object.assign(chapter, { scenario: key }));
  }
  if (await saveOrOfferCopy()) await leaveFor(`/editor?scenario=${chapter.scenario}`);
}

/** Its scenarios may have been edited on another page. */
async function refresh() {
  const cards = JSON.stringify(catalog.cards);
  catalog = await host("GET", `/catalog/${work.document.game}`);
  if (cards !== JSON.stringify(catalog.cards)) draw();
  await review();
}

hostPage(async (page) => {
  const asked = new URLSearchParams(location.search);
  const path = asked.get("campaign") ?? `new/${asked.get("new") ?? "crawl"}`;
  const draft = await keeper.resume();
  work = draft ?? (await host("GET", `/campaigns/${path}`));
  catalog = await host("GET", `/catalog/${work.document.game}`);
  state.textContent = work.key && !draft ? "Saved" : "Not saved yet";
  fill(
    page,
    h("h1", { class: "lead" }, `A campaign: ${catalog.title}`),
    h(
      "div",
      { class: "panel row sticky" },
      button("Play", play, { class: "primary" }),
      button("Save", saveOrOfferCopy),
      button("Export", exportFile),
      undoButton,
      state,
    ),
    body,
  );
  draw();
  document.onvisibilitychange = () => document.hidden || attempt(refresh);
  await review();
});

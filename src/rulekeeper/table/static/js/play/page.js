// The table: puts the board, the prompt and the panes together, and keeps them up to date.

/** @import {View} from "../types.js" */
import { Board } from "../board/board.js";
import { markEdges } from "../board/edges.js";
import { Effects } from "../board/effects.js";
import { attempt, button, byId, h, refill, select, toast } from "../dom.js";
import { Log } from "../log.js";
import { openTableRules } from "../rules.js";
import { showSeats } from "../seats.js";
import { Sheets } from "../sheets.js";
import { ShopView } from "../shop.js";
import { Side } from "../side.js";
import { Aim } from "./aim.js";
import { Company } from "./company.js";
import { followCampaign, showEnding } from "./ending.js";
import { showHint } from "./hint.js";
import { followKeys } from "./keys.js";
import { topButtons } from "./menu.js";
import { showPictures } from "./pictures.js";
import { Previews } from "./previews.js";
import { promptParts } from "./prompt.js";
import { Recap } from "./recap.js";
import { ignoreRepeats } from "./repeats.js";
import { Seat } from "./seat.js";

const seat = new Seat(location.hash.slice(1));
const board = new Board(byId("stage"));
const effects = new Effects(board);
const previews = new Previews(seat, board, byId("preview"));
const aim = new Aim(seat, board, previews);
const log = new Log();
const recap = new Recap((figure) => board.pieces.get(figure)?.piece.name);
const spend = ignoreRepeats();
const hint = () => seat.busyWith(showHint(seat, board, previews));
const company = new Company(seat);
const sheets = new Sheets(pick, (choice) => seat.choose(choice));
const shop = new ShopView((choice) => seat.choose(choice));
board.stage.after(shop.element);
const side = new Side(byId("side"), {
  Figures: sheets.element,
  Log: log.element,
  Table: company.element,
});
const trouble = h("p", { class: "notice bad trouble", role: "alert", hidden: true });
const patience = h(
  "p",
  { class: "notice patience", role: "status", hidden: true },
  "Still working. The first game after installing can take a minute to get ready.",
);
board.stage.append(trouble, patience);
const PATIENCE_MS = 2500;
/** The longest that a bot pauses at the normal pace, so that it can be followed. */
const BOT_PAUSE_MS = 3000;
let patienceTimer = 0;
let awaited = "";

/** @type {View | undefined} */
let shown;
/** @type {Map<HTMLElement, string>} What each part of the page was last drawn from. */
const drawnFrom = new Map();
/** Views are drawn in order, and the first waits for the rules that it cites. */
let drawing = Promise.resolve();

/** @param {string} figure */
function pick(figure) {
  board.visit(figure);
  if (board.pieces.get(figure)?.piece.selectable) aim.select(figure);
}

/** @param {View} view */
async function show(view) {
  await followCampaign(view, shown);
  if (String(shown?.own_rules) !== String(view.own_rules)) await openTableRules(seat.token);
  const last = shown;
  const { scene } = view;
  const hasMoved = view.stamp !== last?.stamp;
  const news = view.anew && last?.side === view.side ? [] : last ? view.log.slice(-40) : [];
  shown = view;
  seat.drawn = view.stamp;
  const before = board.show(scene);
  showPictures(board, view.pictures);
  const isNews = hasMoved || scene.selected !== last?.scene.selected;
  const happening = !view.question?.yours && board.placeOf(news);
  board.camera.frame(
    scene,
    isNews ? happening || board.pieces.get(scene.selected)?.piece.at : undefined,
  );
  if (!view.anew) effects.play(news, before, view.pace);
  if (hasMoved && !board.pieces.get(seat.focus.selected)?.piece.selectable) {
    seat.look({ selected: "" });
  }
  if (hasMoved) aim.startAfresh();
  else if (view.focus.tool !== last?.focus.tool) aim.retool();
  recap.add(view.log, view.anew);
  log.add(view.log, view.anew);
  const notes = view.log.filter((line) => line.kind === "table");
  const hasNews = view.anew ? view.log.at(-1) === notes.at(-1) && hasMoved : true;
  if (last?.side === view.side && notes.length && hasNews) toast(notes[notes.length - 1].text);
  sheets.show(scene);
  showCompany(view);
  showControls(view);
  if (view.ending && !last?.ending) {
    setTimeout(() => shown && showEnding(shown), last ? 1800 * view.pace : 0);
  }
  if (!last && location.search === "?invite") {
    history.replaceState(null, "", `/play${location.hash}`);
    await showSeats(view.id, true);
  }
}

/** @param {View} view */
function showCompany(view) {
  const news = company.show(view);
  if (news === "talk") side.open("Table");
  if (news === "message") side.flag("Table");
  for (const { name, at, figure, view: from } of view.pings) {
    const isSameView = (from || view.scene.views[0]?.id) === viewId(view);
    const point = isSameView ? at : board.pieces.get(figure)?.piece.at;
    if (point) effects.ping(point, name);
    else toast(`${name} is pointing at something in another view of the board.`);
  }
}

/** @param {View} view */
function viewId(view) {
  return seat.focus.view || view.scene.views[0]?.id;
}

/**
 * Draws a part again only when its data has changed, so that an open list stays open.
 * @param {HTMLElement} element
 * @param {unknown[]} data
 * @param {() => import("../dom.js").Child[]} parts
 */
function redraw(element, data, parts) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) !== key) refill(element, parts());
  drawnFrom.set(element, key);
}

/** @param {View} view */
function showControls(view) {
  const { scene, question, seats } = view;
  document.title = `${question?.yours ? "▶ " : ""}${view.title} · Rulekeeper`;
  byId("title").textContent = view.title;
  byId("status").textContent = scene.status;
  // An override is given by pointing at the board.
  shop.show(aim.mode ? { ...scene, shop: null } : scene);
  const hasBots = seats.some((each) => each.bot);
  const hasCompany = seats.some((each) => each.present && each.id !== view.seat);
  const top = [view.can_undo, view.can_redo, view.plays, view.pace, question?.yours, hasBots];
  redraw(byId("actions"), top, () => topButtons(seat, view, aim, hint));
  const asked = [question, view.ending, view.closed, view.fault, view.proposal, view.seconds_left];
  const offered = [scene.prompt, scene.dice, scene.coach, scene.choices, scene.tools, view.focus];
  // Only a question in the midst of an action has a topic, for its standing orders.
  const told = question?.yours && recap.told(Boolean(question.topic));
  redraw(byId("prompt"), [asked, offered, seats, aim.mode, view.paused, told, log.latest], () => [
    told ? h("p", { class: "recap" }, told) : log.latest && h("p", { class: "latest" }, log.latest),
    ...promptParts(seat, view, aim),
  ]);
  redraw(board.controls, [scene.views, scene.ruler, viewId(view), hasCompany, aim.mode], () => [
    scene.views.length > 1 &&
      select(
        scene.views.map(({ id, label }) => [id, label]),
        viewId(view),
        (id) => {
          board.camera.isHeld = false;
          seat.look({ view: id });
          aim.reset();
          board.element.focus({ preventScroll: true });
        },
        { "aria-label": "View" },
      ),
    scene.ruler && modeButton("Ruler", "ruler"),
    hasCompany && modeButton("Point out", "ping"),
  ]);
}

/**
 * @param {string} label
 * @param {import("./aim.js").Mode} mode
 */
function modeButton(label, mode) {
  return button(label, () => aim.toggle(mode), { "aria-pressed": aim.mode === mode });
}

function showStatus() {
  trouble.hidden = !seat.trouble;
  trouble.textContent = seat.trouble;
  if (seat.isShutOut) {
    for (const id of ["actions", "prompt", "preview"]) byId(id).replaceChildren();
    for (const part of [byId("side"), board.element, board.controls, shop.element])
      part.inert = true;
  }
  const isBusy = !seat.isShutOut && (!seat.isSettled || shown !== seat.view);
  document.body.ariaBusy = String(isBusy);
  if (seat.trouble) explainWait("");
  else if (isBusy) explainWait("the table");
  else if (shown?.seats.some((each) => each.asked && each.bot) && !shown.paused && !shown.fault) {
    explainWait(`a bot at ${shown.stamp}`, BOT_PAUSE_MS * shown.pace);
  } else explainWait("");
}

/**
 * @param {string} what Is waited for, if anything. The clock starts again when it changes.
 * @param {number} [usual] The milliseconds that it may take with nothing amiss.
 */
function explainWait(what, usual = 0) {
  if (what === awaited) return;
  awaited = what;
  clearTimeout(patienceTimer);
  patience.hidden = true;
  if (what) patienceTimer = setTimeout(() => (patience.hidden = false), PATIENCE_MS + usual);
}

seat.addEventListener("view", () => {
  const view = /** @type {View} */ (seat.view);
  drawing = drawing.then(() => attempt(() => show(view))).then(showStatus);
});
seat.addEventListener("status", showStatus);
for (const source of [seat, aim]) source.addEventListener("input", spend);
aim.addEventListener("mode", () => shown && showControls(shown));
addEventListener("hashchange", () => location.reload());
markEdges(board);
sheets.keepClearOf(byId("preview"));
followKeys(seat, board, aim, previews, hint);
seat.connect();
showStatus();

// The replay viewer: steps and scrubs through a game, and branches a new one from any point.

/** @import {LogLine, Scene} from "../types.js" */
import { call, host, hostSecret } from "../api.js";
import { Board } from "../board/board.js";
import { markEdges } from "../board/edges.js";
import { Effects } from "../board/effects.js";
import { followGestures } from "../board/gestures.js";
import { attempt, button, byId, fill, h, leaveFor, refill, select } from "../dom.js";
import { Log } from "../log.js";
import { openTableRules } from "../rules.js";
import { Sheets } from "../sheets.js";
import { Side } from "../side.js";
import { Review } from "./review.js";

/**
 * @typedef {object} Frame
 * @property {string} id
 * @property {string} title
 * @property {string} chapter Empty outside a campaign.
 * @property {number} number
 * @property {string} game
 * @property {string} side
 * @property {[string, string][]} sides
 * @property {number} frame
 * @property {number} frames
 * @property {[number, string][]} turns
 * @property {Scene} scene
 * @property {LogLine[]} log
 * @property {number} fresh How many of the log's last lines are this frame's.
 */

const STEP_MS = 800;
const token = location.hash.slice(1);
const board = new Board(byId("stage"));
const effects = new Effects(board);
const log = new Log();
const sheets = new Sheets(
  (figure) => board.visit(figure),
  () => {},
);
const review = new Review(board, {
  ask: () => call(token, "GET", `/api/seat/review?${queryOf(wanted)}`),
  go: (frame) => {
    playOn(false);
    return go({ frame });
  },
  branch: hostSecret() ? ({ frame, entry }) => branch(frame, entry) : null,
});
const slider = h("input", { type: "range", min: 0, value: 0, "aria-label": "Moment of the game" });
const place = h("span", { class: "soft", role: "status" });
const turns = h("span");
const playButton = button("Play", () => playOn(!timer), { class: "primary" });
const wanted = {
  frame: Number(new URLSearchParams(location.search).get("frame")),
  game: new URLSearchParams(location.search).get("game") ?? "0",
  side: "",
  view: "",
};
/** @type {Frame | undefined} */
let shown;
let isFetching = false;
let timer = 0;

/** @param {Partial<typeof wanted>} change */
async function go(change) {
  Object.assign(wanted, change);
  wanted.frame = Math.max(0, Math.min(wanted.frame, (shown?.frames ?? Infinity) - 1));
  if (isFetching) return;
  isFetching = true;
  try {
    for (let query = ""; query !== queryOf(wanted); ) {
      query = queryOf(wanted);
      const breath = new Promise((resume) => setTimeout(resume, 40));
      await show(await call(token, "GET", `/api/seat/history?${query}`));
      await breath;
    }
  } finally {
    isFetching = false;
  }
}

/** @param {typeof wanted} look */
function queryOf({ frame, game, side, view }) {
  return String(new URLSearchParams({ frame: String(frame), game, side, view }));
}

/** @param {Frame} frame */
async function show(frame) {
  if (!shown && frame.chapter) {
    // The table may go on to its next game while this one is watched.
    wanted.game = String(frame.number);
    byId("actions").prepend(h("a", { href: `/story#${token}`, class: "button" }, "Story"));
  }
  if (shown?.side !== frame.side) await openTableRules(token, frame.side, wanted.game);
  const { scene } = frame;
  const before = board.show(scene);
  const news = frame.log.slice(frame.log.length - frame.fresh);
  board.camera.frame(scene, board.placeOf(news));
  if (shown?.frame === frame.frame - 1) effects.play(news, before, 1);
  if (shown?.side !== frame.side) showPickers(frame);
  shown = frame;
  log.add(frame.log, true);
  sheets.show(scene);
  review.follow(frame.frame, `${frame.side} ${wanted.view}`);
  byId("title").textContent = `Replay: ${frame.chapter || frame.title}`;
  byId("status").textContent = scene.status;
  slider.max = String(frame.frames - 1);
  slider.value = String(wanted.frame);
  place.textContent = `Step ${frame.frame + 1} of ${frame.frames}`;
  if (frame.frame === frame.frames - 1) playOn(false);
}

/** @param {Frame} frame */
function showPickers(frame) {
  /** @type {[string, string][]} */
  const listed = frame.turns.map(([at, title]) => [String(at), title]);
  /** @type {[string, string][]} */
  const eyes = frame.sides.map(([id, title]) => [id, `Seen by: ${title}`]);
  /** @type {[string, string][]} */
  const views = frame.scene.views.map(({ id, label }) => [id, label]);
  const jump = (/** @type {string} */ at) => go({ frame: Number(at) });
  fill(turns, select([["", "Go to a turn"], ...listed], "", jump, { "aria-label": "Turn" }));
  refill(
    board.controls,
    eyes.length > 1 && select(eyes, frame.side, (id) => go({ side: id }), { "aria-label": "Side" }),
    views.length > 1 &&
      select(views, wanted.view || views[0][0], (view) => go({ view }), { "aria-label": "View" }),
  );
}

/** @param {boolean} isOn */
function playOn(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => step(1), STEP_MS) : 0;
  playButton.textContent = isOn ? "Pause" : "Play";
}

/** @param {number} by */
function step(by) {
  attempt(() => go({ frame: wanted.frame + by }));
}

/**
 * @param {number} [frame]
 * @param {number} [decision] The entry of one that is to be made again.
 */
async function branch(frame = shown?.frame, decision) {
  const from = { side: shown?.side, frame, decision, game: shown?.number };
  const { token: mine } = await host("POST", `/games/${shown?.id}/branch`, from);
  await leaveFor(`/play?invite#${mine}`);
}

const side = new Side(byId("side"), {
  Figures: sheets.element,
  Log: log.element,
  Review: review.element,
});
followGestures(board, {});
markEdges(board);
fill(byId("actions"), h("a", { href: `/play#${token}`, class: "button" }, "Back to the table"));
fill(
  byId("prompt"),
  review.caption,
  slider,
  h(
    "div",
    { class: "row" },
    button("Back", () => step(-1)),
    playButton,
    button("Next", () => step(1)),
    turns,
    place,
    hostSecret() && button("Branch a new game from here", () => branch()),
  ),
);
slider.oninput = () => attempt(() => go({ frame: slider.valueAsNumber }));
document.onkeydown = ({ key, target }) => {
  if (target instanceof Element && target.matches("input, select")) return;
  if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
};
attempt(async () => {
  await go({});
  if (!new URLSearchParams(location.search).has("review")) return;
  side.open("Review");
  await review.load();
});

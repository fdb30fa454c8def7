// A campaign's story so far, for any of its seats.

import { call } from "../api.js";
import { byId, errorNotice, fill, h } from "../dom.js";
import { capitalized } from "../words.js";
import { paragraphs, rosterList, VERDICTS } from "./telling.js";

/**
 * @typedef {object} Played
 * @property {string} title
 * @property {string} before
 * @property {string} result
 * @property {string} ending
 * @property {string[]} said
 * @property {boolean} replay
 */

/**
 * @typedef {object} Story
 * @property {string} title
 * @property {string} summary
 * @property {Played[]} games
 * @property {{title: string, before: string, begun: boolean} | null} now
 * @property {string | null} result
 * @property {string[]} roster
 * @property {[string, number][]} variables
 */

const token = location.hash.slice(1);

/**
 * @param {number} number
 * @param {string} title
 * @param {string} state
 */
function heading(number, title, state) {
  const mark = h("span", { class: `result ${state.toLowerCase()}` }, capitalized(state));
  return h("div", { class: "row spread" }, h("h2", {}, `${number}. ${title}`), mark);
}

/** @param {Story} story */
function gameList({ games, now, result }) {
  /** What was told before a chapter is not told again for another try at it. */
  const opening = (/** @type {string} */ text, /** @type {number} */ index) =>
    paragraphs(text === games[index - 1]?.before ? [] : [text]);
  const played = games.map((game, index) =>
    h(
      "article",
      { class: "panel stack" },
      heading(index + 1, game.title, game.result),
      opening(game.before, index),
      h("p", { class: "soft" }, game.ending),
      paragraphs(game.said),
      game.replay && h("a", { href: `/replay?game=${index + 1}#${token}` }, "Watch the replay"),
    ),
  );
  const last = now
    ? [
        heading(games.length + 1, now.title, now.begun ? "Playing" : "Next"),
        ...(now.begun ? opening(now.before, games.length) : []),
      ]
    : h("h2", {}, VERDICTS[result ?? ""]);
  return h("div", { class: "stack" }, played, h("article", { class: "panel stack" }, last));
}

/** @param {Story} story */
function carried({ roster, variables }) {
  const rows = variables.map(([name, value]) =>
    h(
      "div",
      { class: "row spread" },
      h("dt", {}, capitalized(name.replaceAll("-", " "))),
      h("dd", {}, String(value)),
    ),
  );
  return h(
    "aside",
    { class: "stack" },
    roster.length > 0 &&
      h(
        "section",
        { class: "panel stack tight" },
        h("h2", {}, "The roster"),
        h("p", { class: "small soft" }, "As the last game ended."),
        rosterList(roster),
      ),
    rows.length > 0 &&
      h("section", { class: "panel stack tight" }, h("h2", {}, "Variables"), h("dl", {}, rows)),
  );
}

async function draw() {
  try {
    /** @type {Story} */
    const story = await call(token, "GET", "/api/seat/story");
    document.title = `${story.title} · Rulekeeper`;
    fill(
      byId("page"),
      h(
        "section",
        { class: "row spread lead" },
        h("div", {}, h("h1", {}, story.title), h("p", { class: "soft" }, story.summary)),
        h("a", { href: `/play#${token}`, class: "button primary" }, "To the table"),
      ),
      h("div", { class: "story" }, gameList(story), carried(story)),
    );
  } catch (error) {
    fill(byId("page"), errorNotice(error));
  }
}

addEventListener("hashchange", () => location.reload());
document.onvisibilitychange = () => document.hidden || draw();
draw();

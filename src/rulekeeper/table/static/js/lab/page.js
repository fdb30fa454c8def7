// The Lab: ask what a rule does, follow the studies, and read their reports.

import { host, hostSecret, request } from "../api.js";
import { button, fill, h, refill, wordsOf } from "../dom.js";
import { download } from "../files.js";
import { hostPage } from "../shell.js";
import { questionForm } from "./question.js";
import { closing } from "./sureness.js";

/**
 * @typedef {object} Study
 * @property {string} id
 * @property {string} title
 * @property {"running" | "stopped" | "done" | "outdated" | "damaged"} state
 * @property {string} [says]
 * @property {string} [played_by] Said only of a finished study that another version played.
 * @property {number} [done]
 * @property {number} [total]
 * @property {"game" | "campaign"} [unit]
 * @property {number} [seconds_left]
 * @property {number} [precision] If it has one, `total` is a forecast.
 * @property {string} [so_far]
 * @property {import("./sureness.js").Interval} [interval]
 */

const POLL_MS = 1000;
/** Served with the report's own files, since a saved report carries it too. */
const VIEWER = "/lab-static/watch.js";
const list = h("section", { class: "stack" });
const home = h("div", { class: "stack narrow" });
const reading = h("div", { class: "stack" });
const trouble = h("p", { class: "notice bad", role: "status", hidden: true });
/** What the list and the open study last showed, so that they are redrawn only on a change. */
const shown = { list: "", study: "" };
let timer = 0;
let latest = 0;

/** Polls for as long as a study runs or the server does not answer. */
async function draw() {
  clearTimeout(timer);
  const turn = ++latest;
  let again = true;
  try {
    /** @type {Study[]} */
    const studies = await host("GET", "/studies");
    if (turn !== latest) return;
    if (JSON.stringify(studies) !== shown.list) {
      refill(list, studies.length > 0 && h("h2", {}, "Your studies"), studies.map(row));
    }
    shown.list = JSON.stringify(studies);
    await showOpened(studies, turn);
    again = studies.some((study) => study.state === "running");
    trouble.hidden = true;
  } catch (error) {
    fill(trouble, `${wordsOf(error)} Trying again…`).hidden = false;
  }
  if (again && turn === latest) timer = setTimeout(draw, POLL_MS);
}

/** @param {string} id */
function open(id) {
  location.hash = id;
}

/** @param {Study} study */
function row(study) {
  const { id, title, state, says, played_by, done, total, unit, seconds_left, precision } = study;
  const steer = (/** @type {string} */ verb) => () =>
    host("POST", `/studies/${id}/${verb}`).finally(draw);
  const afresh = async () => open((await host("POST", `/studies/${id}/afresh`)).id);
  const remove = async () => {
    if (!confirm(`Delete “${title}”?`)) return;
    await host("DELETE", `/studies/${id}`);
    open("");
    await draw();
  };
  const left = seconds_left ? `, about ${duration(seconds_left)} left` : "";
  const running = done === total ? "; writing the report" : left;
  const doing = state === "running" ? running : "; stopped";
  const played = `${done} of ${precision && done !== total ? "about " : ""}${total} ${unit}s${doing}`;
  const idle = state === "running" ? "Starting…" : "Stopped before its first game";
  return h(
    "article",
    { class: "panel stack tight" },
    h("h3", {}, title),
    says && h("p", { class: state === "done" ? "soft" : "notice bad" }, says),
    played_by && h("p", { class: "notice" }, played_by),
    total ? h("progress", { value: done, max: total, "aria-label": "Games played" }) : null,
    total ? h("p", { class: "soft" }, done ? played : idle) : null,
    study.interval && closing(study.interval, study.so_far ?? "", precision ?? 0),
    h(
      "div",
      { class: "row" },
      state === "done" && h("a", { href: `#${id}`, class: "button primary" }, "Read the report"),
      state === "running" && button("Stop", steer("stop")),
      state === "stopped" && button("Carry on", steer("resume"), { class: "primary" }),
      (state === "outdated" || played_by) &&
        button("Start it afresh", afresh, { title: "As a new study. This one is kept." }),
      button("Delete", remove, { class: "bad" }),
    ),
  );
}

/** @param {number} seconds */
function duration(seconds) {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/**
 * The study that the address names: its progress, and then its report.
 * @param {Study[]} studies
 * @param {number} turn
 */
async function showOpened(studies, turn) {
  const id = location.hash.slice(1);
  const study = studies.find((each) => each.id === id);
  const showing = JSON.stringify(study ?? id);
  if (showing === shown.study) return;
  const back = h("a", { href: "#", class: "button" }, "Back to the lab");
  const gone = h("p", { class: "notice bad" }, "There is no such study.");
  const parts =
    study?.state === "done"
      ? await report(study, back)
      : [h("p", {}, back), study ? row(study) : gone];
  if (turn !== latest) return;
  if (study?.state === "done" || home.hidden !== Boolean(id)) scrollTo(0, 0);
  shown.study = showing;
  home.hidden = Boolean(id);
  reading.classList.toggle("narrow", study?.state !== "done");
  refill(reading, id && parts);
}

/**
 * @param {Study} study
 * @param {HTMLElement} back
 */
async function report({ id, played_by }, back) {
  const file = (/** @type {string} */ name) =>
    request(hostSecret(), "GET", `/api/host/studies/${id}/${name}`);
  const save = (/** @type {string} */ name) => async () =>
    download(name, await (await file(name)).blob());
  const page = await (await file("report.html")).text();
  const innerHTML = page.slice(page.indexOf("<main"), page.lastIndexOf("</main>"));
  const body = h("div", { innerHTML });
  const played = (/** @type {string} */ flags) =>
    host("GET", `/studies/${id}/game?${new URLSearchParams({ flags })}`);
  (await import(VIEWER)).offerGames(body, played);
  return [
    h(
      "div",
      { class: "row report-tools" },
      back,
      button("Save the report", save("report.html")),
      button("CSV", save("results.csv")),
      button("JSON", save("results.json")),
    ),
    played_by && h("p", { class: "notice" }, played_by),
    body,
  ];
}

/**
 * A double-click's second half would fall on whatever the first has put in its place.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const isMeant = event.target instanceof Element && event.target.closest(".watching, input");
  if (event.detail < 2 || isMeant) return;
  event.preventDefault();
  event.stopPropagation();
}

hostPage(async (page, welcome) => {
  const about =
    "Bots play the same dice with and without a change, and the lab tells you what it did.";
  const form = await questionForm(welcome, open);
  fill(home, h("h1", {}, "The lab"), h("p", { class: "soft" }, about), form, list);
  home.hidden = Boolean(location.hash);
  fill(page, trouble, home, reading);
  page.addEventListener("click", ignoreSecondClick, { capture: true });
  addEventListener("hashchange", draw);
  // Another tab may have begun or deleted a study.
  addEventListener("focus", draw);
  await draw();
});

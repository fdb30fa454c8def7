// The Lab: ask what a rule does, follow the studies, and read their reports.

import { host, hostSecret, request } from "../api.js";
import { attempt, button, download, fill, h, refill } from "../dom.js";
import { hostPage } from "../shell.js";
import { questionForm } from "./question.js";

/**
 * @typedef {object} Study
 * @property {string} id
 * @property {string} title
 * @property {"running" | "stopped" | "done" | "damaged"} state
 * @property {string} [says]
 * @property {number} [done]
 * @property {number} [total]
 * @property {number} [seconds_left]
 */

const POLL_MS = 1000;
/** Served with the report's own files, since a saved report carries it too. */
const VIEWER = "/lab-static/watch.js";
const list = h("section", { class: "stack" });
const home = h("div", { class: "stack narrow" });
const reading = h("div", { class: "stack" });
/** The study to open as soon as it is done. */
let awaited = "";
let listed = "";
let timer = 0;

async function draw() {
  clearTimeout(timer);
  /** @type {Study[]} */
  const studies = await host("GET", "/studies");
  if (JSON.stringify(studies) !== listed) {
    refill(list, studies.length > 0 && h("h2", {}, "Your studies"), studies.map(row));
  }
  listed = JSON.stringify(studies);
  if (studies.some((study) => study.state === "running")) {
    timer = setTimeout(() => attempt(draw), POLL_MS);
  }
  if (studies.some((study) => study.id === awaited && study.state === "done")) {
    [location.hash, awaited] = [awaited, ""];
  }
}

/** @param {Study} study */
function row({ id, title, state, says, done, total, seconds_left }) {
  const steer = (/** @type {string} */ verb) => () =>
    host("POST", `/studies/${id}/${verb}`).then(draw);
  const remove = () => confirm(`Delete “${title}”?`) && host("DELETE", `/studies/${id}`).then(draw);
  const left = seconds_left ? `, about ${duration(seconds_left)} left` : "";
  const doing = state === "running" && done === total ? "; writing the report" : left;
  return h(
    "article",
    { class: "panel stack tight" },
    h("h3", {}, title),
    says && h("p", { class: state === "done" ? "soft" : "notice bad" }, says),
    total ? h("progress", { value: done, max: total, "aria-label": "Games played" }) : null,
    total ? h("p", { class: "soft" }, `${done} of ${total} games${doing}`) : null,
    h(
      "div",
      { class: "row" },
      state === "done" && h("a", { href: `#${id}`, class: "button primary" }, "Read the report"),
      state === "running" && button("Stop", steer("stop")),
      state === "stopped" && button("Carry on", steer("resume"), { class: "primary" }),
      button("Delete", remove, { class: "bad" }),
    ),
  );
}

/** @param {number} seconds */
function duration(seconds) {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

async function showReport() {
  const id = location.hash.slice(1);
  fill(reading);
  home.hidden = false;
  if (!id) return;
  const file = (/** @type {string} */ name) =>
    request(hostSecret(), "GET", `/api/host/studies/${id}/${name}`);
  const save = (/** @type {string} */ name) => async () =>
    download(name, await (await file(name)).blob());
  const page = await (await file("report.html")).text();
  const innerHTML = page.slice(page.indexOf("<main"), page.lastIndexOf("</main>"));
  home.hidden = true;
  fill(
    reading,
    h(
      "div",
      { class: "row report-tools" },
      h("a", { href: "#", class: "button" }, "Back to the lab"),
      button("Save the report", save("report.html")),
      button("CSV", save("results.csv")),
      button("JSON", save("results.json")),
    ),
    h("div", { innerHTML }),
  );
  (await import(VIEWER)).watchPairs(reading);
  scrollTo(0, 0);
}

hostPage(async (page, welcome) => {
  const form = await questionForm(welcome, async (id) => {
    awaited = id;
    await draw();
    list.scrollIntoView({ block: "start" });
  });
  const about =
    "Bots play the same dice with and without a change, and the lab tells you what it did.";
  fill(home, h("h1", {}, "The lab"), h("p", { class: "soft" }, about), form, list);
  fill(page, home, reading);
  addEventListener("hashchange", () => attempt(showReport));
  await draw();
  await attempt(showReport);
});

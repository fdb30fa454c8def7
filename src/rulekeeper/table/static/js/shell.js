// The frame of every page but the table.

/** @import {Child} from "./dom.js" */
import { host, Refusal } from "./api.js";
import { button, byId, errorNotice, fill, h } from "./dom.js";

/** @typedef {{games: string[], bots: string[], friends: string[], url: string | null,
 *   notice: string}} Welcome */

const PAGES = [
  ["/", "Play"],
  ["/games", "Saved"],
  ["/workshop", "Workshop"],
  ["/lab", "Lab"],
  ["/referee", "Referee"],
  ["/rules", "Rules"],
];

export function masthead() {
  const logo = h("img", { src: "/static/icon.svg", alt: "" });
  const links = PAGES.map(([href, words]) =>
    h("a", { href, "aria-current": href === location.pathname ? "page" : null }, words),
  );
  const brand = h("a", { href: "/", class: "brand" }, logo, "Rulekeeper");
  document.body.prepend(h("header", { class: "masthead" }, brand, h("nav", {}, links)));
}

/**
 * Shows a page that is the host's alone, or says how to get in.
 * @param {(page: HTMLElement, welcome: Welcome) => unknown} show
 */
export async function hostPage(show) {
  masthead();
  const page = byId("page");
  addEventListener("hashchange", () => location.hash.startsWith("#host=") && location.reload());
  try {
    /** @type {Welcome} */
    const welcome = await host("GET", "");
    if (welcome.notice) page.before(damageNotice(welcome.notice));
    await show(page, welcome);
  } catch (error) {
    const isShutOut = error instanceof Refusal && error.status === 401;
    fill(page, isShutOut ? locked() : errorNotice(error));
  }
}

/**
 * The top of a page: what it is for, and its main buttons.
 * @param {string} title
 * @param {string} words
 * @param {(Child | Child[])[]} buttons
 */
export function lead(title, words, ...buttons) {
  const heading = h("div", {}, h("h1", {}, title), h("p", { class: "soft" }, words));
  return h(
    "section",
    { class: "row spread lead" },
    heading,
    h("div", { class: "row" }, ...buttons),
  );
}

/** @param {string} words */
function damageNotice(words) {
  const read = button("I have read this", () =>
    host("DELETE", "/notice").then(() => note.remove()),
  );
  const note = h(
    "div",
    { class: "notice bad row damage", role: "alert" },
    h("span", {}, words),
    read,
  );
  return note;
}

function locked() {
  const input = h("input", { "aria-label": "The host's link", placeholder: "http://…/#host=…" });
  const enter = () => {
    localStorage.setItem("host", input.value.trim().replace(/.*#host=/, ""));
    location.reload();
  };
  input.onkeydown = (event) => event.key === "Enter" && enter();
  return h(
    "section",
    { class: "narrow stack" },
    h("h1", {}, "This page is the host's"),
    h("p", {}, "Joining a friend's game? Open the link that they sent you."),
    h("p", {}, "Hosting? Open the link that Rulekeeper printed when it started, or paste it here."),
    h("div", { class: "row" }, input, button("Come in", enter, { class: "primary" })),
  );
}

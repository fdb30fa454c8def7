// The workshop: start a scenario, or open one to edit.

/** @import {Catalog} from "../types.js" */
import { host } from "../api.js";
import { attempt, button, capitalized, dialog, fill, h, picture } from "../dom.js";
import { ONLY_HERE } from "../seats.js";
import { hostPage } from "../shell.js";
import { UNSAVED } from "./draft.js";

function fileButton() {
  const input = h("input", { type: "file", hidden: true, name: "scenario" });
  input.onchange = () =>
    attempt(async () => {
      const [file] = input.files ?? [];
      const opened = await host(
        "POST",
        `/workshop/open?name=${encodeURIComponent(file.name)}`,
        file,
      );
      const { key } = await host("POST", "/workshop/save", opened);
      location.assign(`/editor?scenario=${key}`);
    });
  return [button("Open a scenario's file…", () => input.click()), input];
}

async function showRefereeLink() {
  const { link, qr, reachable } = await host("GET", "/referee");
  dialog(
    "The referee on a phone",
    h("p", {}, "Scan this at a real table. It opens the referee, and nothing else."),
    !reachable && h("p", { class: "notice" }, ONLY_HERE),
    h("div", { class: "row" }, h("img", { src: qr, alt: "QR code" }), h("a", { href: link }, link)),
  );
}

/** @param {Catalog} catalog */
function shelf({ id, title, cards }) {
  /** @type {(query: string, art: HTMLElement | null, name: string, note: string) => HTMLElement} */
  const card = (query, art, name, note) => {
    const words = h("div", { class: "words" }, h("h3", {}, name), h("p", {}, note));
    const open = () => location.assign(`/editor?${query}`);
    return h("li", {}, button([art, words], open, { class: "scenario" }));
  };
  const own = cards.toSorted((a, b) => Number(b.own) - Number(a.own));
  return h(
    "section",
    { class: "shelf" },
    h("h2", {}, title),
    h(
      "ul",
      { class: "scenarios" },
      card(
        `new=${id}`,
        h("div", { class: "map blank" }, "+"),
        `New ${capitalized(id)} scenario`,
        "Start from nothing.",
      ),
      own.map((each) =>
        card(
          `scenario=${each.id}`,
          picture(each.picture, "map"),
          each.title,
          each.own ? "Yours: edit it." : "Edit a copy.",
        ),
      ),
    ),
  );
}

hostPage(async (page, welcome) => {
  const unsaved = JSON.parse(localStorage.getItem(UNSAVED) ?? "null");
  const carryOn = h(
    "a",
    { href: "/editor", class: "button primary" },
    `Carry on with ${unsaved?.document.title}`,
  );
  fill(
    page,
    h(
      "section",
      { class: "row spread lead" },
      h(
        "div",
        {},
        h("h1", {}, "The workshop"),
        h("p", { class: "soft" }, "Build your own table, or change one of ours."),
      ),
      h(
        "div",
        { class: "row" },
        unsaved && carryOn,
        fileButton(),
        button("The referee on a phone", showRefereeLink),
      ),
    ),
  );
  for (const game of welcome.games) page.append(shelf(await host("GET", `/catalog/${game}`)));
});

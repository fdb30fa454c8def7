// The workshop: start a scenario, or open one to edit.

/** @import {Card, Catalog} from "../types.js" */
/** @import {Kept} from "./kept.js" */
import { host, newId } from "../api.js";
import { button, capitalized, dialog, fill, h, picture, wordsOf } from "../dom.js";
import { ONLY_HERE } from "../seats.js";
import { hostPage, lead } from "../shell.js";
import { addressOf, allKept, discard, keep } from "./kept.js";

/**
 * @param {File} file
 * @returns {Promise<[string, string]>} Its name, and its content in base 64.
 */
function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve([file.name, String(reader.result).split("base64,")[1] ?? ""]);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** @param {File[]} chosen A scenario, with any packs and picture that it names. */
async function openFiles(chosen) {
  const files = Object.fromEntries(await Promise.all(chosen.map(encoded)));
  const work = await host("POST", "/workshop/open", { files });
  const title = work.document.title ?? "Untitled";
  /** @type {Kept} */
  const kept = { id: newId(), kind: "scenario", title, time: Date.now(), work };
  await keep(kept);
  location.assign(addressOf(kept));
}

function fileButton() {
  const input = h("input", { type: "file", multiple: true, hidden: true, name: "scenario" });
  input.onchange = async () => {
    await openFiles([...(input.files ?? [])]).catch((error) => {
      const lines = wordsOf(error)
        .split("\n")
        .map((line) => h("li", {}, line));
      dialog("That cannot be opened", h("ul", { class: "mistakes", role: "alert" }, lines));
    });
    input.value = "";
  };
  return [button("Open a scenario's files…", () => input.click()), input];
}

/** @param {Kept} kept */
function draftRow(kept) {
  const row = h("li", { class: "row" });
  const when = new Date(kept.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  /** @type {() => HTMLElement} */
  const show = () =>
    fill(
      row,
      h("a", { href: addressOf(kept), class: "button primary" }, `Carry on with ${kept.title}`),
      h("span", { class: "soft small" }, `A ${kept.kind}, ${when}`),
      button("Discard", () => discard(kept.id).then(gone), { class: "quiet" }),
    );
  const gone = () =>
    fill(
      row,
      h("span", { class: "soft" }, `${kept.title} is discarded.`),
      button("Undo", (event) => event.detail < 2 && keep(kept).then(show)),
    );
  return show();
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

/** @param {Catalog & {campaigns?: Card[]}} catalog */
function shelf({ id, title, cards, campaigns = [] }) {
  /** @type {(path: string, art: HTMLElement | null, name: string, note: string) => HTMLElement} */
  const card = (path, art, name, note) => {
    const words = h("div", { class: "words" }, h("h3", {}, name), h("p", {}, note));
    const open = () => location.assign(path);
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
        `/editor?new=${id}`,
        h("div", { class: "map blank" }, "+"),
        `New ${capitalized(id)} scenario`,
        "Start from nothing.",
      ),
      card(
        `/campaign?new=${id}`,
        h("div", { class: "map blank" }, "+"),
        `New ${capitalized(id)} campaign`,
        "Join scenarios into a story.",
      ),
      campaigns.map((each) =>
        card(
          `/campaign?campaign=${each.id}`,
          picture(each.picture, "map"),
          each.title,
          each.own ? "Your campaign: edit it." : "A campaign: edit a copy.",
        ),
      ),
      own.map((each) =>
        card(
          `/editor?scenario=${each.id}`,
          picture(each.picture, "map"),
          each.title,
          each.own ? "Yours: edit it." : "Edit a copy.",
        ),
      ),
    ),
  );
}

hostPage(async (page, welcome) => {
  const drafts = (await allKept()).map(draftRow);
  fill(
    page,
    lead(
      "The workshop",
      "Build your own rules and tables, or change ours.",
      fileButton(),
      button("The referee on a phone", showRefereeLink),
    ),
    h(
      "section",
      { class: "shelf panel row spread" },
      h(
        "div",
        {},
        h("h2", {}, "Your own rules"),
        h(
          "p",
          { class: "soft" },
          "Build an ability, a spell or a house rule from menus, see its odds, and measure it.",
        ),
      ),
      h("a", { href: "/builder", class: "button primary" }, "Build a rule"),
    ),
    h(
      "section",
      { class: "shelf panel row spread" },
      h(
        "div",
        {},
        h("h2", {}, "Your warbands"),
        h(
          "p",
          { class: "soft" },
          "Pick skirmish cards to a point total, make your own, and print them.",
        ),
      ),
      h("a", { href: "/warbands", class: "button primary" }, "Build a warband"),
    ),
    drafts.length > 0 &&
      h(
        "section",
        { class: "shelf stack tight" },
        h("h2", {}, "Not saved yet"),
        h("ul", { class: "stack tight plain" }, drafts),
      ),
  );
  for (const game of welcome.games) page.append(shelf(await host("GET", `/catalog/${game}`)));
});

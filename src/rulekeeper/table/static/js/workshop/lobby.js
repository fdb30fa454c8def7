// The workshop: start a scenario, or open one to edit.

/** @import {Catalog} from "../types.js" */
/** @import {Kept} from "./kept.js" */
import { host, newId } from "../api.js";
import { button, dialog, fill, h, onceButton, picture } from "../dom.js";
import { allInBase64, fileButton, listingMistakes } from "../files.js";
import { ONLY_HERE } from "../seats.js";
import { hostPage, lead } from "../shell.js";
import { capitalized, dateAndTime } from "../words.js";
import { addressOf, allKept, discard, keep } from "./kept.js";

/** @param {File[]} chosen A scenario, with any packs and picture that it names. */
async function openFiles(chosen) {
  const work = await host("POST", "/workshop/open", { files: await allInBase64(chosen) });
  const title = work.document.title ?? "Untitled";
  /** @type {Kept} */
  const kept = { id: newId(), kind: "scenario", title, time: Date.now(), work };
  await keep(kept);
  location.assign(addressOf(kept));
}

/** @param {Kept} kept */
function draftRow(kept) {
  const row = h("li", { class: "row" });

  /** @type {() => HTMLElement} */
  const show = () =>
    fill(
      row,
      h("a", { href: addressOf(kept), class: "button primary" }, `Carry on with ${kept.title}`),
      h("span", { class: "soft small" }, `A ${kept.kind}, ${dateAndTime(kept.time)}`),
      button("Discard", () => discard(kept.id).then(gone), { class: "quiet" }),
    );
  const gone = () =>
    fill(
      row,
      h("span", { class: "soft" }, `${kept.title} is discarded.`),
      onceButton("Undo", () => keep(kept).then(show)),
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

/** @param {Catalog} catalog */
function shelf({ id, title, cards, campaigns }) {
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

/** @type {(title: string, about: string, href: string, label: string) => HTMLElement} */
function builderPanel(title, about, href, label) {
  const words = h("div", {}, h("h2", {}, title), h("p", { class: "soft" }, about));
  const link = h("a", { href, class: "button primary" }, label);
  return h("section", { class: "shelf panel row spread" }, words, link);
}

hostPage(async (page, welcome) => {
  const drafts = (await allKept()).map(draftRow);
  fill(
    page,
    lead(
      "The workshop",
      "Build your own rules and tables, or change ours.",
      fileButton(
        "Open a scenario's files…",
        { multiple: true, name: "scenario" },
        listingMistakes("That cannot be opened", openFiles),
      ),
      button("The referee on a phone", showRefereeLink),
    ),
    builderPanel(
      "Your own rules",
      "Build an ability, a spell or a house rule from menus, see its odds, and measure it.",
      "/builder",
      "Build a rule",
    ),
    builderPanel(
      "Your warbands",
      "Pick skirmish cards to a point total, make your own, and print them.",
      "/warbands",
      "Build a warband",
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

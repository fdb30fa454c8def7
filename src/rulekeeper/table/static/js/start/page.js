// The start page: a card for each scenario.

/** @import {Card, Catalog} from "../types.js" */
/** @import {Welcome} from "../shell.js" */
import { host } from "../api.js";
import { button, fill, h, leaveFor, picture, toast, wordsOf } from "../dom.js";
import { hostPage, lead } from "../shell.js";
import { openImportedGame, uploadButton } from "../uploads.js";
import { setUp } from "./setup.js";

/** @type {Map<string, HTMLElement>} */
const shelves = new Map();

/**
 * @param {string} game
 * @param {Welcome} welcome
 */
async function stock(game, welcome) {
  /** @type {Catalog} */
  const catalog = await host("GET", `/catalog/${game}`);
  const forget = async (/** @type {Card} */ card) => {
    await host("DELETE", `/scenarios/${card.id}`);
    await stock(game, welcome);
    const action = () => host("POST", `/bin/scenarios/${card.id}`).then(() => stock(game, welcome));
    toast(`Removed ${card.title}. It is in the bin, under Saved.`, { label: "Undo", action });
  };
  const lessons = catalog.cards.filter((card) => card.lesson);
  const others = catalog.cards.filter((card) => !card.lesson);
  const cards = [...lessons, ...catalog.campaigns, ...others].map((card) =>
    h(
      "li",
      {},
      cardButton(card, catalog.campaigns.includes(card), () => setUp(catalog, card, welcome)),
      card.own &&
        button("×", () => forget(card), { class: "forget", "aria-label": `Remove ${card.title}` }),
    ),
  );
  fill(
    /** @type {HTMLElement} */ (shelves.get(game)),
    h("h2", {}, catalog.title),
    h("p", { class: "soft" }, catalog.summary),
    h("ul", { class: "scenarios" }, cards),
  );
  return catalog;
}

/**
 * @param {Card} card
 * @param {boolean} isCampaign
 * @param {() => unknown} choose
 */
function cardButton(card, isCampaign, choose) {
  const words = [h("h3", {}, card.title), h("p", {}, card.error ?? card.summary)];
  const kind = card.lesson ? "Five-minute lesson" : card.own && "Yours";
  const ribbon = isCampaign ? (card.own ? "Your campaign" : "Campaign") : kind;
  return button(
    [
      picture(card.picture, "map"),
      ribbon && h("span", { class: "ribbon" }, ribbon),
      h("div", { class: "words" }, words),
    ],
    choose,
    { class: "scenario", "data-scenario": card.id, disabled: Boolean(card.error) },
  );
}

async function resumeButton() {
  /** @type {{id: string, title: string, status: string}[]} */
  const games = await host("GET", "/games");
  const latest = games.find((game) => !game.status);
  const resume = async () => leaveFor(`/play#${(await host("GET", `/games/${latest?.id}`)).token}`);
  return latest && button(`Resume ${latest.title}`, resume, { class: "primary" });
}

hostPage(async (page, welcome) => {
  const upload = uploadButton("Open a map or scenario…", async (result) => {
    if (result.game) return openImportedGame(result);
    await setUp(await stock(result.card.game, welcome), result.card, welcome, result.report);
  });
  for (const game of welcome.games) {
    shelves.set(game, h("section", { class: "shelf" }, h("p", { class: "soft" }, "Unpacking…")));
  }
  fill(
    page,
    lead(
      "Choose a game",
      "Or drop a map from another tool anywhere on this page.",
      await resumeButton(),
      upload,
    ),
    [...shelves.values()],
  );
  for (const [game, shelf] of shelves) {
    await stock(game, welcome).catch((error) =>
      fill(shelf, h("p", { class: "notice bad" }, `${game}: ${wordsOf(error)}`)),
    );
    const wanted = CSS.escape(new URLSearchParams(location.search).get("scenario") ?? "");
    /** @type {HTMLElement | null} */ (shelf.querySelector(`[data-scenario="${wanted}"]`))?.click();
  }
  await host("POST", "/warm-up");
});

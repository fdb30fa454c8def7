// The end screen, and what is told between the games of a campaign.

/** @import {Campaign, Chapter, View} from "../types.js" */
import { call, hostSecret, newId } from "../api.js";
import { paragraphs, rosterList, VERDICTS } from "../campaign/telling.js";
import { button, dialog, h } from "../dom.js";
import { download } from "../files.js";

/** @type {View | undefined} */
let latest;

/** @param {View} view */
export function showEnding(view) {
  const { ending, sides, scene, campaign } = view;
  if (!ending || document.querySelector("dialog.ending")) return;
  const after = campaign?.after;
  const isWon = sides.includes(ending.winner ?? "");
  const verdict = sides.length !== 1 ? "The game is over" : isWon ? "Victory" : "Defeat";
  const box = dialog(
    ending.winner ? verdict : "A draw",
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("p", { class: "verdict" }, ending.text),
    after ? paragraphs(after.said) : h("p", { class: "soft" }, scene.status),
    after?.result && h("p", { class: "verdict" }, VERDICTS[after.result]),
    after && rosterList(after.roster),
    after?.next && wayOn(view, after.next),
    h(
      "div",
      { class: "row" },
      hostSecret() && !after?.next && h("a", { href: "/", class: "button primary" }, "New game"),
      storyLink(view),
      scene.downloads.map((file) => button(file.label, () => download(file.filename, file.text))),
      h("a", { href: `/replay${location.hash}`, class: "button" }, "Watch the replay"),
      h("a", { href: `/replay?review${location.hash}`, class: "button" }, "Review the game"),
      button("Look at the board", () => box.close()),
    ),
  );
  box.classList.add("ending");
}

/**
 * @param {View} view
 * @param {Chapter} next
 */
function wayOn(view, { title, again }) {
  if (view.closed || !(view.plays || view.seat === "me")) {
    return h("p", { class: "soft" }, `Next: ${title}.`);
  }
  const goOn = () =>
    call(location.hash.slice(1), "POST", "/api/seat/go-on", {
      id: newId(),
      stamp: (latest ?? view).stamp,
      game: view.campaign?.game,
    });
  const hasCompany = view.seats.some((s) => s.id !== view.seat && s.roles.length && !s.bot);
  const note = hasCompany
    ? "That takes the whole table on. Or stop here: the same links work another night."
    : "Or stop here, and resume it another night.";
  return h(
    "div",
    { class: "stack tight" },
    button(`${again ? "Try again" : "Go on"}: ${title}`, goOn, { class: "primary large" }),
    h("p", { class: "soft small" }, note),
  );
}

/** @param {View} view */
export function storyLink(view) {
  const href = `/story${location.hash}`;
  return view.campaign && h("a", { href, class: "button" }, "The story so far");
}

/**
 * Comes before each view is drawn. Another game has another board, so the page is loaded anew.
 * @param {View} view
 * @param {View | undefined} last
 */
export async function followCampaign(view, last) {
  latest = view;
  const isOutdated = !view.ending || view.ending.text !== last?.ending?.text;
  if (isOutdated) document.querySelector("dialog.ending")?.remove();
  if (!view.campaign) return;
  if (!last) tellOpening(view, view.campaign);
  else if (last.campaign?.game !== view.campaign.game) await new Promise(() => location.reload());
}

/**
 * Once in each browser, for each seat and game.
 * @param {View} view
 * @param {Campaign} campaign
 */
function tellOpening(view, { game, title, before, said }) {
  const key = `told-${view.id}-${view.seat}`;
  if (view.ending || localStorage.getItem(key) === String(game)) return;
  if (game === 1 && !before) return;
  const begin = button("To the table", () => box.close(), { class: "primary" });
  const box = dialog(
    title,
    h("p", { class: "soft" }, `${view.title}, game ${game}`),
    said.length > 0 && h("div", { class: "stack soft" }, paragraphs(said)),
    paragraphs([before]),
    h("div", { class: "row" }, begin, storyLink(view)),
  );
  box.classList.add("opening");
  box.addEventListener("close", () => localStorage.setItem(key, String(game)));
  begin.focus({ preventScroll: true });
}

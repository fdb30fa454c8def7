// The rule reference page.

import { attempt, byId, capitalized, fill, h } from "./dom.js";
import { kindTag, openRulebook, ruleText } from "./rules.js";
import { masthead } from "./shell.js";

const GAMES = ["crawl", "saga", "skirmish"];

async function show() {
  const game = GAMES.find((name) => location.hash === `#${name}`) ?? GAMES[0];
  const book = await openRulebook(game);
  const entries = book.rules.map((rule) =>
    h("article", { class: "panel" }, h("h2", {}, `${rule.title} `, kindTag(rule)), ruleText(rule)),
  );
  const search = h("input", { type: "search", placeholder: "Find a rule", "aria-label": "Find" });
  search.oninput = () => {
    for (const entry of entries) {
      entry.hidden = !entry.textContent?.toLowerCase().includes(search.value.toLowerCase());
    }
  };
  const tabs = GAMES.map((name) =>
    h("a", { href: `#${name}`, "aria-current": name === game ? "page" : null }, capitalized(name)),
  );
  fill(
    byId("page"),
    h(
      "div",
      { class: "narrow stack" },
      h("div", { class: "row spread" }, h("nav", { class: "pills" }, tabs), search),
      h("h1", {}, book.title),
      h("p", { class: "soft" }, book.credit),
      entries,
    ),
  );
}

masthead();
addEventListener("hashchange", () => attempt(show));
attempt(show);

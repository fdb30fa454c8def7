// The rule reference page.

import { attempt, byId, capitalized, fill, h, select } from "./dom.js";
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
  const kinds = new Map(book.rules.map((rule) => [rule.kind, rule.label]));
  const none = h("p", { class: "soft", hidden: true }, "No rule has those words.");
  const narrow = () => {
    const words = search.value.toLowerCase().trim();
    for (const [index, entry] of entries.entries()) {
      const isOfKind = !kind.value || book.rules[index].kind === kind.value;
      entry.hidden = !(isOfKind && entry.textContent?.toLowerCase().includes(words));
    }
    none.hidden = entries.some((entry) => !entry.hidden);
  };
  const kind = select([["", "Every kind"], ...kinds], "", narrow, { "aria-label": "Kind of rule" });
  search.oninput = narrow;
  const tabs = GAMES.map((name) =>
    h("a", { href: `#${name}`, "aria-current": name === game ? "page" : null }, capitalized(name)),
  );
  fill(
    byId("page"),
    h(
      "div",
      { class: "narrow stack" },
      h("nav", { class: "pills" }, tabs),
      h("h1", {}, book.title),
      h("p", { class: "soft" }, book.credit),
      h("div", { class: "row" }, search, kind),
      entries,
      none,
    ),
  );
}

masthead();
addEventListener("hashchange", () => attempt(show));
attempt(show);

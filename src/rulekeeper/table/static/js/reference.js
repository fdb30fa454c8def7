// The rule reference page.

import { attempt, byId, fill, h, select } from "./dom.js";
import { kindTag, openRulebook, openTableRules, ruleText } from "./rules.js";
import { masthead } from "./shell.js";
import { capitalized } from "./words.js";

const GAMES = ["crawl", "saga", "skirmish"];

async function show() {
  const game = GAMES.find((name) => location.hash === `#${name}`) ?? GAMES[0];
  const isOfTable = location.search === "?table";
  const book = await (isOfTable ? openTableRules(location.hash.slice(1)) : openRulebook(game));
  const entries = book.rules.map((rule) => {
    const isOff = book.on && rule.needs && !book.on.includes(rule.id);
    const off = isOff && h("span", { class: "tag" }, "Off at this table");
    const title = h("h2", {}, `${rule.title} `, kindTag(rule), " ", off);
    return h("article", { class: "panel" }, title, ruleText(rule));
  });
  const search = h("input", { type: "search", placeholder: "Find a rule", "aria-label": "Find" });
  const kinds = new Map(book.rules.map((rule) => [rule.kind, rule.label]));
  const note = h("p", { class: "soft", role: "status" });
  const narrow = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const scores = entries.map((entry, index) => {
      const text = entry.textContent?.toLowerCase() ?? "";
      const isOfKind = !kind.value || book.rules[index].kind === kind.value;
      return isOfKind ? words.filter((word) => text.includes(word)).length : -1;
    });
    const best = Math.max(...scores, Math.min(1, words.length));
    for (const [index, entry] of entries.entries()) entry.hidden = scores[index] < best;
    const isAny = scores.includes(best);
    const some = best < words.length ? "No rule has all of those words. These have some." : "";
    note.textContent = isAny ? some : "No rule has those words.";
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
      !isOfTable && h("nav", { class: "pills" }, tabs),
      h("h1", {}, isOfTable ? `The rules of ${book.table}` : book.title),
      h("p", { class: "soft" }, book.credit),
      h("div", { class: "row" }, search, kind),
      note,
      entries,
    ),
  );
}

masthead();
addEventListener("hashchange", () => attempt(show));
attempt(show);

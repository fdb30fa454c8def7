// A warband, built model by model against its points.

/** @import {Draft} from "./draft.js" */
/** @import {Roster} from "./types.js" */
import { button, h, select } from "../dom.js";
import { put } from "./paths.js";

/**
 * @param {Draft} draft
 * @param {Roster} roster
 */
export function rosterList(draft, { title, models, choices, name, named_at }) {
  const keep = (/** @type {string[]} */ listed) =>
    draft.change(put(put(draft.document, ["warbands", name, "models"], listed), named_at, name));
  const words = new Map(choices);
  const rows = [...Map.groupBy(models, (model) => model)].map(([model, alike]) => {
    const named = words.get(model) ?? model;
    const fewer = () => keep(models.toSpliced(models.lastIndexOf(model), 1));
    return h(
      "li",
      {},
      h("span", {}, `${alike.length} × ${named}`),
      button("−", fewer, { "aria-label": `One fewer: ${named}` }),
      button("+", () => keep([...models, model]), { "aria-label": `One more: ${named}` }),
    );
  });
  return h(
    "section",
    { class: "entry roster stack tight", "aria-label": title },
    h("b", {}, title),
    rows.length
      ? h("ul", {}, rows)
      : h("p", { class: "soft" }, "List models to deploy in play, or place them on the board."),
    select([["", "Add a model…"], ...choices], "", (model) => keep([...models, model]), {
      "aria-label": `Add to ${title}`,
    }),
  );
}

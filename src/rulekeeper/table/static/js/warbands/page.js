// The warband builder: cards on one side, and the warband that they make on the other.

/** @import {Catalog} from "../types.js" */
/** @import {Welcome} from "../shell.js" */
/** @import {Saved} from "./band.js" */
/** @import {Shown, Words} from "./card.js" */
import { host } from "../api.js";
import {
  attempt,
  button,
  byId,
  dialog,
  fill,
  h,
  onceButton,
  picture,
  refill,
  select,
  toast,
} from "../dom.js";
import { download, fileButton, listingMistakes } from "../files.js";
import { labelled } from "../forms.js";
import { hostPage, lead } from "../shell.js";
import { setUp } from "../start/setup.js";
import { Band } from "./band.js";
import { editCard, modelCard } from "./card.js";

const MOST_MODELS = 200;

/** @type {{cards: Shown[], bands: Saved[], ready: {title: string, models: string[]}[], words: Words}} */
let box;
/** @type {Band} */
let band;
const filter = { faction: "", words: "" };
const parts = {
  picker: h("div", { class: "row" }),
  heading: h("div", { class: "fields" }),
  roster: h("div", { class: "stack" }),
  tally: h("p", { class: "tally panel" }),
  factions: h("span"),
  cards: h("ul", { class: "model-cards" }),
};

const cardOf = (/** @type {string} */ key) => box.cards.find((card) => card.key === key);
const costOf = (/** @type {string[]} */ keys) =>
  keys.reduce((sum, key) => sum + (cardOf(key)?.cost ?? 0), 0);

/** @param {string | null} key The warband to open; if there is no such one, the first. */
async function load(key) {
  box = await host("GET", "/warbands");
  open(box.bands.find((each) => each.key === key) ?? box.bands[0] ?? {});
  showFactions();
  showCards();
}

/** @param {Partial<Saved>} saved */
function open(saved) {
  const opened = new Band(saved, () => {
    const { key } = opened.now;
    if (key && !opened.failure) {
      const place = box.bands.findIndex((each) => each.key === key);
      box.bands[place < 0 ? box.bands.length : place] = { ...opened.now };
    }
    if (band === opened) showBand();
  });
  band = opened;
  const name = h("input", { value: band.now.title, maxLength: 80 });
  name.oninput = () => opened.change({ title: name.value.trim() || "My warband" });
  const points = h("input", { type: "number", min: 0, max: 100_000, value: band.now.points });
  points.oninput = () =>
    points.value && points.checkValidity() && opened.change({ points: Number(points.value) });
  fill(parts.heading, labelled("Its name", name), labelled("Points", points));
  showBand();
}

/** @param {string} key */
function add(key) {
  if (band.now.models.length >= MOST_MODELS) toast(`The limit is ${MOST_MODELS} models.`);
  else band.change({ models: [...band.now.models, key] });
}

function showPicker() {
  /** @type {[string, string][]} */
  const mine = box.bands.map(({ key, title }) => [key, title]);
  const choose = (/** @type {string} */ key) => open(box.bands.find((b) => b.key === key) ?? {});
  /** @type {[string, string][]} */
  const ready = box.ready.map((b, i) => [String(i), `${b.title} (${costOf(b.models)} points)`]);
  const start = (/** @type {string} */ index) => {
    const like = box.ready[Number(index)];
    open(like ? { ...like, points: Math.ceil(costOf(like.models) / 50) * 50 } : {});
    if (like) band.change({});
  };
  if (!band.now.key) mine.push(["", band.now.title]);
  refill(
    parts.picker,
    box.bands.length > 0 && select(mine, band.now.key, choose, { "aria-label": "Your warbands" }),
    select([["", "New warband…"], ["blank", "From nothing"], ...ready], "", start, {
      "aria-label": "New warband",
    }),
  );
}

function showBand() {
  const { key, models, points, faults, faction } = band.now;
  history.replaceState(null, "", key ? `?band=${encodeURIComponent(key)}` : location.pathname);
  document.body.setAttribute("aria-busy", String(band.isSaving));
  const rows = [...Map.groupBy(models, (model) => model)].map(([model, alike]) => {
    const name = cardOf(model)?.name ?? model;
    const fewer = () => band.change({ models: models.toSpliced(models.lastIndexOf(model), 1) });
    return h(
      "li",
      { class: "row" },
      h("span", {}, `${alike.length} × ${name}`),
      h("b", {}, String(costOf(alike))),
      button("−", () => void fewer(), { "aria-label": `One fewer ${name}` }),
      button("+", () => add(model), { "aria-label": `One more ${name}` }),
    );
  });
  const total = `${costOf(models)} of ${points} points`;
  const verdict = faults.length
    ? faults.map((fault) => h("p", { class: "notice" }, fault))
    : h("p", { class: "legal" }, `It is legal.${faction && ` Its faction is ${faction}.`}`);
  const isEmpty = !models.length;
  refill(
    parts.roster,
    h("div", {}, h("h2", {}, total), h("progress", { value: costOf(models), max: points || 1 })),
    band.failure &&
      h(
        "p",
        { class: "notice bad row", role: "alert" },
        `Not saved: ${band.failure}`,
        button("Try again", () => band.change({})),
      ),
    h("div", { class: "stack tight", role: "status" }, verdict),
    h("ul", { class: "stack tight" }, rows),
    h(
      "div",
      { class: "row" },
      button("Take it to a table…", chooseTable, { class: "primary", disabled: isEmpty }),
      button("Print the cards", () => print(), { disabled: isEmpty }),
      button("Download", saveFile, { disabled: isEmpty }),
      onceButton("Delete", deleteBand, { class: "quiet", disabled: !key }),
    ),
  );
  fill(parts.tally, `${total}. ${faults[0] ?? "It is legal."}`);
  fill(byId("printed"), models.flatMap((model) => cardOf(model) ?? []).map(modelCard));
  showPicker();
}

function showFactions() {
  const names = [...new Set(box.cards.map((card) => card.faction))].filter(Boolean).sort();
  /** @type {[string, string][]} */
  const options = [["", "All cards"], ["/own", "Your own cards"], ...names.map(paired)];
  if (!options.some(([value]) => value === filter.faction)) filter.faction = "";
  const choose = (/** @type {string} */ faction) => {
    filter.faction = faction;
    showCards();
  };
  fill(parts.factions, select(options, filter.faction, choose, { "aria-label": "Show" }));
}

/** @type {(word: string) => [string, string]} */
const paired = (word) => [word, word];

function showCards() {
  const fits = (/** @type {Shown} */ card) =>
    (filter.faction === "/own" ? card.was : ["", card.faction].includes(filter.faction)) &&
    [card.name, card.kind, ...card.weapons, ...card.abilities]
      .join(" ")
      .toLowerCase()
      .includes(filter.words);
  const items = box.cards.filter(fits).map((card) => {
    const verb = card.was ? "Edit" : "Copy";
    return h(
      "li",
      { class: "panel", "data-card": card.key },
      modelCard(card),
      h(
        "div",
        { class: "row" },
        button("Add", () => add(card.key), { class: "primary", "aria-label": `Add ${card.name}` }),
        button(verb, () => makeCard(card), { "aria-label": `${verb} ${card.name}` }),
        card.was &&
          button("Delete", () => deleteCard(card), {
            class: "quiet",
            "aria-label": `Delete ${card.name}`,
          }),
      ),
    );
  });
  fill(parts.cards, items.length ? items : h("li", { class: "soft" }, "No card matches."));
}

/** Reads everything again, and keeps a warband that has yet to be saved. */
async function reload() {
  const before = await band.saved();
  await load(before.key);
  if (!before.key) open(before);
}

/** @param {Shown | null} from */
function makeCard(from) {
  editCard(from, box.words, box.cards, async (card, isNew) => {
    if (isNew) filter.faction = "";
    await reload();
    if (isNew) toast(`${card.name} is saved.`, { label: "Add it", action: () => add(card.key) });
  });
}

/**
 * @param {string} path
 * @param {string} name
 * @param {() => Promise<unknown>} showAgain
 */
function offerUndo(path, name, showAgain) {
  const action = () => host("POST", `${path}/restore`).then(showAgain);
  toast(`${name} is deleted.`, { label: "Undo", action });
}

/** @param {Shown} card */
async function deleteCard({ key, name }) {
  const path = `/warbands/profiles/${encodeURIComponent(key)}`;
  await band.saved();
  await host("DELETE", path);
  await reload();
  offerUndo(path, name, reload);
}

async function deleteBand() {
  const { key, title } = await band.saved();
  const path = `/warbands/warbands/${encodeURIComponent(key)}`;
  await host("DELETE", path);
  await load(null);
  offerUndo(path, title, () => load(key));
}

async function saveFile() {
  const { key } = await band.saved();
  const { name, text } = await host("GET", `/warbands/warbands/${encodeURIComponent(key)}/file`);
  download(name, text);
}

/** @type {Welcome} */
let welcome;

async function chooseTable() {
  const { key, faults, points } = await band.saved();
  if (faults.length) throw new Error(`It is not legal yet. ${faults[0]}`);
  /** @type {Catalog} */
  const catalog = await host("GET", "/catalog/skirmish");
  const option = `saved/${key}`;
  const tables = catalog.cards.filter((card) => !card.error && !card.lesson);
  const items = tables.map((card) => {
    const go = async () => {
      list.close();
      await setUp(catalog, card, welcome);
      const inputs = [...document.querySelectorAll("dialog select")];
      const input = inputs.find((each) => each.querySelector(`[value="${CSS.escape(option)}"]`));
      if (input instanceof HTMLSelectElement) input.value = option;
    };
    const words = h("div", { class: "words" }, h("h3", {}, card.title), h("p", {}, card.summary));
    const about = { class: "scenario", "data-scenario": card.id };
    return h("li", {}, button([picture(card.picture, "map"), words], go, about));
  });
  const list = dialog(
    "Which table?",
    h("p", { class: "soft" }, `Yours is for ${points} points. You pick the enemy's next.`),
    h("ul", { class: "scenarios" }, items),
  );
  list.classList.add("wide");
}

/** @param {File[]} files */
async function openList([file]) {
  const path = `/warbands/import?name=${encodeURIComponent(file.name)}`;
  const { cards, bands } = await host("POST", path, file);
  await (bands.length ? load(bands[0]) : reload());
  toast(`${file.name}: ${cards} new ${cards === 1 ? "card" : "cards"}.`);
}

hostPage(async (page, given) => {
  welcome = given;
  await load(new URLSearchParams(location.search).get("band"));
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  search.oninput = () =>
    attempt(() => {
      filter.words = search.value.trim().toLowerCase();
      showCards();
    });
  addEventListener("beforeunload", (event) => {
    if (band.isSaving || band.failure) event.preventDefault();
  });
  fill(
    page,
    lead(
      "Warbands",
      "Pick cards to a point total. Every change is saved.",
      button("Make a card", () => makeCard(null)),
      fileButton(
        "Open a CSV list or a warband…",
        { name: "list" },
        listingMistakes("That cannot be opened", openList),
      ),
    ),
    h(
      "div",
      { class: "muster" },
      h("section", { class: "band panel stack" }, parts.picker, parts.heading, parts.roster),
      h(
        "section",
        { class: "stack" },
        parts.tally,
        h("div", { class: "row" }, parts.factions, search),
        parts.cards,
      ),
    ),
  );
});

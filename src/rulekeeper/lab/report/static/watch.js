// The report's viewer for a game, or a pair of games. It imports nothing: a report carries it inside.

/**
 * @typedef {object} Frame
 * @property {number[]} box
 * @property {string} status
 * @property {number[]} layers Places in the list of art.
 * @property {[number, number, number][]} pieces Art, x and y.
 * @property {string[]} log
 * @typedef {{title: string, ending: string, frames: Frame[]}} Game
 * @typedef {{title: string, flags: string, first: string, games: Game[]}} Pair
 * @typedef {{about: string, art: string[], pairs: Pair[]}} Found
 */

const STEP_MS = 900;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A saved report carries a few games. The Lab page can have any other played again.
 * @param {Element} report
 * @param {(flags: string) => Promise<Found>} [played]
 */
export function offerGames(report, played) {
  const section = report.querySelector(".pairs");
  /** @type {Found} */
  const carried = { about: "", art: [], pairs: [] };
  Object.assign(carried, JSON.parse(section?.querySelector("script")?.textContent ?? "{}"));
  /** @param {Pair} pair */
  const offer = (pair) =>
    make(
      "button",
      { onclick: () => watch(opened(report), pair, carried.art) },
      `Watch ${pair.title}`,
    );
  const buttons = carried.pairs.map(offer);
  section?.append(make("p", {}, carried.about), make("div", { className: "controls" }, ...buttons));
  if (report.querySelector(".one-game")) buttons[0].click();

  /** @param {string} flags */
  async function open(flags) {
    const stage = opened(report);
    const pair = carried.pairs.find((each) => each.flags === flags);
    if (pair) return watch(stage, pair, carried.art);
    if (!played) {
      const how =
        "This file carries only a few games. To see this one, name the study's folder in:";
      return stage.append(make("p", {}, how), make("code", {}, `rulekeeper watch FOLDER ${flags}`));
    }
    stage.append(make("p", { role: "status" }, "Playing that game again…"));
    await played(flags).then(
      ({ pairs, art }) => watch(stage, pairs[0], art),
      (error) => stage.replaceChildren(make("p", { role: "alert" }, error.message)),
    );
  }
  for (const figure of report.querySelectorAll("[data-game]")) {
    figure.addEventListener("click", () => open(figure.getAttribute("data-game") ?? ""));
  }
}

/**
 * An empty stage over the report, which keeps the reader's place.
 * @param {Element} report
 */
function opened(report) {
  const stage = make("div", { className: "watching" });
  const dialog = make("dialog", { ariaLabel: "A game", onclose: () => dialog.remove() });
  const close = make("button", { className: "close", onclick: () => dialog.close() }, "Close");
  dialog.append(close, stage);
  report.querySelector(".report")?.append(dialog);
  dialog.showModal();
  return stage;
}

/**
 * @param {HTMLElement} stage
 * @param {Pair} pair
 * @param {string[]} art
 */
function watch(stage, { title, first, games }, art) {
  const last = Math.max(...games.map((game) => game.frames.length)) - 1;
  const slider = make("input", { type: "range", max: String(last), value: "0", ariaLabel: "Step" });
  const twins = make("div", { className: "twins" });
  let timer = 0;
  const step = (/** @type {number} */ by) => {
    slider.valueAsNumber += by;
    twins.replaceChildren(...games.map((game) => shown(game, slider.valueAsNumber, art, first)));
    if (timer && (slider.valueAsNumber === last || !twins.isConnected)) playOrPause();
  };
  const playOrPause = () => {
    clearInterval(timer);
    timer = timer ? 0 : setInterval(() => step(1), STEP_MS);
    play.textContent = timer ? "Pause" : "Play";
  };
  const play = make("button", { onclick: playOrPause }, "Play");
  const back = make("button", { onclick: () => step(-1) }, "Back");
  const next = make("button", { onclick: () => step(1) }, "Next");
  slider.oninput = () => step(0);
  const controls = make("div", { className: "controls" }, back, play, next, slider);
  stage.replaceChildren(make("h2", {}, title), controls, twins);
  step(0);
}

/**
 * @param {Game} game
 * @param {number} step
 * @param {string[]} art Drawn by Rulekeeper, with every word in it escaped.
 * @param {string} first The words under the first frame.
 */
function shown({ title, ending, frames }, step, art, first) {
  const { box, layers, pieces, status, log } = frames[Math.min(step, frames.length - 1)];
  const ground = layers.map((layer) => art[layer]).join("");
  const placed = pieces.map(([i, x, y]) => `<g transform="translate(${x} ${y})">${art[i]}</g>`);
  const innerHTML = `<svg viewBox="${box.join(" ")}">${ground}${placed.join("")}</svg>`;
  const lines = step ? log : [first];
  return make(
    "figure",
    {},
    make("figcaption", {}, make("b", {}, `${title}. `), `In the end: ${ending}`),
    make("div", { innerHTML }),
    make("p", { className: "aside" }, status),
    make("ul", {}, ...lines.map((line) => make("li", {}, line))),
  );
}

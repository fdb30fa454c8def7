// The report's viewer for a game, or a pair of games. It imports nothing: a report carries it inside.

/**
 * @typedef {object} Frame
 * @property {number[]} box
 * @property {string} status
 * @property {number[]} layers Places in the list of art.
 * @property {[number, number, number][]} pieces Art, x and y.
 * @property {string[]} log
 * @typedef {{title: string, ending: string, frames: Frame[]}} Game
 * @typedef {{title: string, games: Game[]}} Pair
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

/** @param {Element} report */
export function watchPairs(report) {
  const section = report.querySelector(".pairs");
  if (!section) return;
  /** @type {{about?: string, art: string[], pairs: Pair[]}} */
  const { about = "", art, pairs } = JSON.parse(section.querySelector("script")?.textContent ?? "");
  const stage = make("div", { className: "watching" });
  const buttons = pairs.map((pair) =>
    make("button", { onclick: () => watch(stage, pair, art) }, `Watch ${pair.title}`),
  );
  section.append(make("p", {}, about), make("div", { className: "controls" }, ...buttons), stage);
}

/**
 * @param {HTMLElement} stage
 * @param {Pair} pair
 * @param {string[]} art
 */
function watch(stage, { games }, art) {
  const last = Math.max(...games.map((game) => game.frames.length)) - 1;
  const slider = make("input", { type: "range", max: String(last), value: "0", ariaLabel: "Step" });
  const twins = make("div", { className: "twins" });
  const first = games.length > 1 ? "So far the two games are alike." : "The game begins.";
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
  stage.replaceChildren(make("div", { className: "controls" }, back, play, next, slider), twins);
  step(0);
  stage.scrollIntoView({ block: "start" });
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

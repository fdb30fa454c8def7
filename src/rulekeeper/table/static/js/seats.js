// The host's view of a game's seats: links, bots, and who outranks the referee.

import { host } from "./api.js";
import { button, capitalized, dialog, h, refill, select, toast } from "./dom.js";
import { toggle } from "./forms.js";

/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {string} name
 * @property {string} bot
 * @property {string[]} roles
 * @property {string} link
 * @property {string} qr
 */

/** @param {string} game */
export async function showSeats(game) {
  const body = h("div", { class: "stack" });
  /** @type {{bots: string[]}} */
  const { bots } = await host("GET", "");

  /**
   * @param {string} path
   * @param {object} wish
   */
  async function change(path, wish) {
    await host("PATCH", `/games/${game}${path}`, wish);
    await draw();
  }

  async function draw() {
    /** @type {{seats: Seat[], referee: string, real_dice: boolean, reachable: boolean}} */
    const found = await host("GET", `/games/${game}`);
    const people = found.seats.filter((seat) => seat.id !== "spectators" && !seat.bot);
    /** @type {[string, string][]} */
    const referees = people.map((seat) => [seat.id, seat.name]);
    refill(
      body,
      !found.reachable && h("p", { class: "notice" }, ONLY_HERE),
      found.seats
        .toSorted(friendsFirst)
        .map((seat) => seatCard(seat, bots, (wish) => change(`/seats/${seat.id}`, wish))),
      h(
        "label",
        { class: "field" },
        h("span", {}, "Who may override the referee without consent"),
        select([["", "Nobody"], ...referees], found.referee, (referee) => change("", { referee })),
      ),
      toggle("Roll real dice and type the faces", found.real_dice, (real_dice) =>
        change("", { real_dice }),
      ),
    );
  }

  await draw();
  dialog("Seats and links", body);
}

/** @type {(a: Seat, b: Seat) => number} */
function friendsFirst(a, b) {
  const rank = (/** @type {Seat} */ seat) => ["spectators", "me"].indexOf(seat.id);
  return rank(a) - rank(b);
}

const OWN_LINK = "Your own seat, for another device of yours. Do not send it.";
export const ONLY_HERE =
  "These links work only on this computer. To let friends in, start Rulekeeper with: " +
  "rulekeeper serve --host 0.0.0.0";

/**
 * @param {Seat} seat
 * @param {string[]} bots
 * @param {(wish: object) => Promise<void>} change
 */
function seatCard(seat, bots, change) {
  const link = h("input", { value: seat.link, readOnly: true, "aria-label": `${seat.name}: link` });
  link.onfocus = () => link.select();
  const copy = async () => {
    link.select();
    // The clipboard is closed to pages on plain HTTP.
    if (navigator.clipboard) await navigator.clipboard.writeText(seat.link);
    else document.execCommand("copy");
    toast(`Copied the link for ${seat.name}.`);
  };
  const revoke = async () => {
    await change({ new_link: true });
    toast(`The old link for ${seat.name} no longer works.`);
  };
  /** @type {[string, string][]} */
  const players = bots.map((bot) => [bot, `Bot: ${capitalized(bot)}`]);
  if (seat.bot && !bots.includes(seat.bot)) players.push([seat.bot, `Not installed: ${seat.bot}`]);
  const player = select([["", "A person"], ...players], seat.bot, (bot) => change({ bot }), {
    "aria-label": `${seat.name}: played by`,
  });
  return h(
    "section",
    { class: "panel seat", "data-seat": seat.id },
    h(
      "div",
      { class: "stack tight" },
      h("h3", {}, seat.name, h("small", {}, ` ${seat.roles.join(", ") || "watching"}`)),
      seat.id === "me" && !seat.bot && h("p", { class: "soft small" }, OWN_LINK),
      !seat.bot && link,
      h(
        "div",
        { class: "row" },
        !seat.bot && button("Copy link", copy),
        !seat.bot && seat.id !== "me" && button("Revoke", revoke, { title: "Make a new link" }),
        seat.roles.length > 0 && player,
      ),
    ),
    !seat.bot && h("img", { src: seat.qr, alt: `QR code of the link for ${seat.name}` }),
  );
}

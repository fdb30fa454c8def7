// The host's view of a game's seats: links, bots, and who outranks the referee.

import { host } from "./api.js";
import { botOptions } from "./bots.js";
import { button, dialog, h, refill, select, toast } from "./dom.js";
import { askFirst, labelled, toggle } from "./forms.js";

/**
 * @typedef {object} Seat
 * @property {string} id
 * @property {string} name
 * @property {string} bot
 * @property {string[]} roles
 * @property {string} link
 * @property {string} qr
 */

/**
 * @typedef {object} Seating
 * @property {Seat[]} seats
 * @property {{id: string, title: string, seat: string}[]} roles
 * @property {string[]} friends Those who have no seat yet.
 * @property {string} referee
 * @property {boolean} real_dice
 * @property {boolean} reachable
 * @property {string} address
 * @property {string[]} addresses
 */

/**
 * @param {string} game
 * @param {boolean} [onlyWithFriends] Somebody who plays alone has no link to send.
 */
export async function showSeats(game, onlyWithFriends = false) {
  const body = h("div", { class: "stack" });
  /** @type {{bots: string[]}} */
  const { bots } = await host("GET", "");

  /**
   * @param {string} path
   * @param {object} wish
   */
  async function change(path, wish) {
    await host("PATCH", `/games/${game}${path}`, wish).finally(draw);
  }

  async function draw() {
    const query = new URLSearchParams({ address: localStorage.getItem("address") ?? "" });
    /** @type {Seating} */
    const found = await host("GET", `/games/${game}?${query}`);
    const people = found.seats.filter((seat) => seat.id !== "spectators" && !seat.bot);
    /** @type {[string, string][]} */
    const referees = people.map((seat) => [seat.id, seat.name]);
    refill(
      body,
      !found.reachable && h("p", { class: "notice" }, ONLY_HERE),
      found.addresses.length > 1 && addressPicker(found, draw),
      found.seats
        .toSorted(friendsFirst)
        .map((seat) => seatCard(seat, bots, (wish) => change(`/seats/${seat.id}`, wish))),
      found.roles.length > 0 && rolePickers(found, bots, (players) => change("", { players })),
      labelled(
        "Who may override the referee without consent",
        select([["", "Nobody"], ...referees], found.referee, (referee) => change("", { referee })),
      ),
      toggle("Roll real dice and type the faces", found.real_dice, (real_dice) =>
        change("", { real_dice }),
      ),
    );
    return people.some((seat) => seat.id !== "me" && seat.roles.length);
  }

  if ((await draw()) || !onlyWithFriends) dialog("Seats and links", body);
}

/**
 * @param {Seating} seating
 * @param {() => unknown} draw
 */
function addressPicker({ address, addresses }, draw) {
  const choose = (/** @type {string} */ chosen) => {
    localStorage.setItem("address", chosen);
    return draw();
  };
  /** @type {[string, string][]} */
  const listed = addresses.map((each) => [each, each]);
  const words = "This computer's address. If friends cannot reach it, try another";
  return labelled(words, select(listed, address, choose));
}

/**
 * @param {Seating} seating
 * @param {string[]} bots
 * @param {(players: Record<string, string>) => unknown} move
 */
function rolePickers({ seats, roles, friends }, bots, move) {
  const pickers = roles.map((role) => {
    const held = seats.find((seat) => seat.id === role.seat);
    const people = seats.filter((seat) => seat.id !== "spectators" && !seat.bot);
    /** @type {[string, string][]} */
    const players = people.map(({ id, name }) => [id, name]);
    if (friends.length) players.push([friends[0], "A new friend, by link"]);
    players.push(...botOptions(bots, held?.bot));
    const choose = (/** @type {string} */ player) => move({ [role.id]: player });
    const input = select(players, held?.bot || role.seat, choose, { "data-role": role.id });
    return labelled(role.title, input);
  });
  return h(
    "section",
    { class: "stack tight" },
    h("h3", {}, "Who plays whom"),
    h("div", { class: "fields" }, pickers),
  );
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
  const revoke = () =>
    askFirst(
      `Revoke the link for ${seat.name}?`,
      "It stops working at once. The new link is a clean seat, with no name and no earlier chat.",
      "Revoke it",
      () => change({ new_link: true }),
    );
  const players = botOptions(bots, seat.bot);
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

// The bots that can be given a seat, in plain words.

/** @type {Record<string, string>} */
const STRENGTHS = {
  beginner: "Easy bot (Beginner): makes mistakes",
  tactician: "Normal bot (Tactician): plays well",
  planner: "Hard bot (Planner): thinks ahead",
};

/**
 * The three strengths, and then the user's own bots.
 * @param {string[]} installed
 * @param {string} [seated] It is listed even if it would not be offered.
 * @returns {[string, string][]}
 */
export function botOptions(installed, seated = "") {
  const offered = [...Object.keys(STRENGTHS), ...installed.filter((bot) => bot !== "random")];
  return [...new Set([...offered, seated].filter(Boolean))].map((bot) => [
    bot,
    STRENGTHS[bot] ?? `${installed.includes(bot) ? "Bot" : "Not installed"}: ${bot}`,
  ]);
}

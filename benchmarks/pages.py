"""How the page keeps up in Chromium, at the usual size and at ten times it."""

import json
from importlib import import_module
from statistics import median
from typing import Any

from benchmarks.hosting import Seat, browsing, hosted, seconds, shown, upload
from benchmarks.timing import Table
from rulekeeper.games import GAMES, load_game
from tests.browser.player import Player

SIZES = (1, 10)
MOVES = 15
PANNED_FRAMES = 60

# The command is the one that a click sends. The page is busy from a view's arrival until it has
# placed it, and two frames later it is on the screen.
_MOVE = """async ([token, command]) => {
  const began = performance.now();
  const placed = new Promise((resume) => {
    const check = () => document.body.ariaBusy === "false" && resume();
    new MutationObserver(check).observe(document.body, { attributeFilter: ["aria-busy"] });
  });
  const { call } = await import("/static/js/api.js");
  await Promise.all([call(token, "POST", "/api/seat/play", command), placed]);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return (performance.now() - began) / 1000;
}"""

# With the button held down, the pointer swings from side to side, a little at each frame.
_PAN = """async ([clientX, clientY, frames]) => {
  const began = performance.now();
  for (let frame = 1; frame <= frames; frame++) {
    const where = { pointerId: 1, clientX: clientX + 150 * Math.sin(frame / 8), clientY };
    document.querySelector(".board").dispatchEvent(new PointerEvent("pointermove", where));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - began);
}"""


def measure() -> Table:
    with hosted() as server, browsing() as browser:
        rows = [_row(server, browser, game, times) for game in GAMES for times in SIZES]
    heads = ("The page", "Opens in", "A move, sent to drawn", "Panning", "Panning the whole board")
    return Table(heads, rows)


def seat_at(server: Any, game: str, times: int) -> str:
    """One person plays both sides, so that no bot thinks meanwhile."""
    document = import_module(f"benchmarks.large.{game}").document(times)
    scenario = upload(server, "large.json", json.dumps(document).encode())["card"]["id"]
    players = dict.fromkeys(load_game(game).sides, "me")
    return str(server.new_game(scenario, seed=1, players=players)[1]["me"])


def _row(server: Any, browser: Any, game: str, times: int) -> list[str]:
    token, player = seat_at(server, game, times), Player(browser, server)
    opening = seconds(lambda: player.sit(token))
    move = median(_move(player) for _ in range(MOVES))
    close = _frames_a_second(player)
    whole = _frames_a_second(player.press("Fit", within=".zoom"))
    player.context.close()
    rates = [f"{rate:.0f} frames/s" for rate in (close, whole)]
    return [f"{game}, {times}x", shown(opening), shown(move), *rates]


def _move(player: Any) -> float:
    command = Seat(player.server, player.token).hinted()
    return float(player.page.evaluate(_MOVE, [player.token, command]))


def _frames_a_second(player: Any) -> float:
    player.page.mouse.move(500, 300)
    player.page.mouse.down(button="middle")
    rate = player.page.evaluate(_PAN, [500, 300, PANNED_FRAMES])
    player.page.mouse.up(button="middle")
    return float(rate)

"""What a player waits for, by the wall clock: previews, the help and the start page."""

import math
import random
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.bot_games import full_size
from benchmarks.hosting import Seat, browsing, hosted, seconds, shown, within
from benchmarks.timing import Table
from rulekeeper.games import GAMES, load_game
from tests.command import rulekeeper

DECISIONS = 120
"""Of each scenario, from its start."""
FIGURES_TRIED = 3
TRIES = 9


def measure() -> Table:
    with hosted() as server:
        rows = [row for game in GAMES for row in _preview_rows(server, game)]
        helps = [seconds(lambda: rulekeeper("--help", check=True)) for _ in range(TRIES)]
        rows.append(_row("`rulekeeper --help`", helps))
        rows.append(_row("the start page in Chromium, warm", _start_pages(server)))
    return Table(("Wait", "Tries", "Median", "95% within"), rows)


def _row(work: str, times: Sequence[float]) -> list[str]:
    return [work, f"{len(times):,}", shown(median(times)), shown(within(0.95, times))]


def _preview_rows(server: Any, game: str) -> Iterator[list[str]]:
    # The first game in a process loads its code, so a lesson goes first and is not counted.
    list(_previews(server, game, f"{game}-lesson", 20))
    found = [p for each in full_size(game) for p in _previews(server, game, each.id, DECISIONS)]
    yield _row(f"{game}, a preview with odds", [took for took, odds in found if odds])
    yield _row(f"{game}, any other preview", [took for took, odds in found if not odds])


def _previews(server: Any, game: str, scenario: str, most: int) -> Iterator[tuple[float, bool]]:
    """One person plays both sides by the hints, and looks around before each decision.

    Gives each preview's time, and whether it had odds. None is asked for twice.
    """
    players = dict.fromkeys(load_game(game).sides, "me")
    seat = Seat(server, server.new_game(scenario, seed=1, players=players)[1]["me"])
    chance = random.Random(scenario)
    for _ in range(most):
        view = seat.get("view")
        if view["ending"]:
            return
        for pointing in _pointings(view["scene"], chance):
            if preview := seat.post("preview", **pointing)["preview"]:
                parts = [preview, *preview["choices"]]
                yield seat.took, any(part.get("charts") for part in parts)
        seat.take_hint()


def _pointings(scene: Any, chance: random.Random) -> Iterator[dict[str, Any]]:
    """From the selected figure: at the nearest that cannot be selected, and at a spot nearby."""
    own = next((piece for piece in scene["pieces"] if piece["id"] == scene["selected"]), None)
    if own is None:
        return
    others = [p for p in scene["pieces"] if p["name"] and not p["selectable"] and p is not own]
    for other in sorted(others, key=lambda p: math.dist(p["at"], own["at"]))[:FIGURES_TRIED]:
        yield {"selected": own["id"], "at": other["at"], "figure": other["id"]}
    spot = [along + chance.randint(-5, 5) * scene["step"] for along in own["at"]]
    yield {"selected": own["id"], "at": spot}


def _start_pages(server: Any) -> list[float]:
    """Until the last game's cards show, each time with an empty browser cache."""

    def load(browser: Any) -> float:
        with browser.new_context() as context:
            page = context.new_page()
            last = page.locator(f'[data-scenario="{GAMES[-1]}-lesson"]')
            return seconds(lambda: (page.goto(server.link), last.wait_for()))

    with browsing() as browser:
        return [load(browser) for _ in range(TRIES + 1)][1:]

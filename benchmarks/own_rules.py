"""What own rules cost: whole games with none, and with three abilities on every figure.

Set RELEASE_SRC to the `src` folder of release 0.1.0 to time that too; its scenarios are then the
ones that are played. Each figure comes from a fresh process, after a game that is not timed, and
those of a row run at once on one core. Rules change how long a game lasts, so the comparison goes
by steps (decisions and rolls), and games are shown beside them.
"""

import json
import os
import subprocess
import sys
import time
import tomllib
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import rulekeeper
from benchmarks.timing import Table, on_one_core
from rulekeeper.bots import play_out
from rulekeeper.engine.match import Match
from rulekeeper.games import load_game

SECONDS = float(os.environ.get("BENCH_SECONDS", "10"))
SCENARIOS = {"crawl": "the-broken-span", "saga": "drowned-lantern", "skirmish": "the-crossroads"}
WORDS = {
    "crawl": ("to-hit", "toughness", "me.wounds < me.max_wounds"),
    "saga": ("attack", "defense", "me.life < me.max_life"),
    "skirmish": ("attack", "armor", "me.health < me.max_health"),
}


class Rate(NamedTuple):
    steps: float
    games: float

    def __str__(self) -> str:
        return f"{self.games:,.2f} games, {self.steps:,.0f} steps"


def three_abilities(game: str) -> dict[str, Any]:
    attack, defense, is_hurt = WORDS[game]
    abilities: dict[str, dict[str, Any]] = {
        "keen": {"modifiers": [{"to": attack, "add": 1}]},
        "wary": {"modifiers": [{"to": defense, "add": 1, "if": "not blow.ranged"}]},
        "thirsty": {"triggers": [{"when": "hits", "if": is_hurt, "then": [{"heal": 1}]}]},
    }
    sides = list(load_game(game).sides)
    return {name: rule | {"carriers": sides} for name, rule in abilities.items()}


def _play(document: dict[str, Any], bot: str) -> Rate:
    scenario = rulekeeper.load(document)._checked  # The reader has moved since 0.1.0.
    bots = dict.fromkeys(scenario.game.sides, bot)
    play_out(Match(scenario, "warm-up"), bots)
    games, steps, began = 0, 0, time.process_time()
    while (took := time.process_time() - began) < SECONDS:
        play_out(match := Match(scenario, games), bots)
        games, steps = games + 1, steps + len(match.entries) - 1
    return Rate(steps / took, games / took)


def _rate(source: Path, document: dict[str, Any], bot: str) -> Rate:
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.own_rules"],
        input=json.dumps([document, bot, str(source)]),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"PYTHONPATH": str(source)},
    )
    return Rate(*json.loads(run.stdout))


def _slower(rate: Rate, than: Rate) -> str:
    return f"{than.steps / rate.steps - 1:+.0%}"


def measure() -> Table:
    today = Path(rulekeeper.__file__).resolve().parents[1]
    release = Path(given).resolve() if (given := os.environ.get("RELEASE_SRC")) else None
    rows = []
    for game, name in SCENARIOS.items():
        path = (release or today) / f"rulekeeper/games/{game}/content/scenarios/{name}.toml"
        plain = tomllib.loads(path.read_text(encoding="utf-8"))
        laden = plain | {"abilities": plain.get("abilities", {}) | three_abilities(game)}
        arms = [(today, plain), (today, laden), *([(release, plain)] if release else [])]
        for bot in ("tactician", "random"):
            none, three, *old = on_one_core([partial(_rate, *arm, bot) for arm in arms])
            before = [str(old[0]), _slower(none, old[0])] if old else []
            cost = _slower(three, none)
            rows.append([f"{game}: {name}", bot, str(none), *before, str(three), cost])
    earlier = ["0.1.0", "A step's time, against 0.1.0"] if release else []
    heads = ["Scenario", "Bots", "No own rules, a second", *earlier, "Three abilities"]
    return Table([*heads, "A step's time, against none"], rows)


if __name__ == "__main__":
    scenario_given, bot_given, wanted = json.load(sys.stdin)
    if not Path(rulekeeper.__file__).resolve().is_relative_to(wanted):
        sys.exit(f"rulekeeper was not imported from {wanted}")
    print(json.dumps(_play(scenario_given, bot_given)))

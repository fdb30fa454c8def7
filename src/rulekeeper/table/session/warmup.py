"""Bots play a few moves of each lesson unseen, so that a person's first move does not wait.

The first ever takes seconds, while the skirmish's kernels are compiled. Later ones load them.
"""

import threading
from functools import cache

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import bundled, load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.games import GAMES

_STEPS = 30


@cache
def warm_up() -> None:
    """Once in a process. The thread does not hold up Ctrl-C."""
    threading.Thread(target=_play_lessons, name="warm-up", daemon=True).start()


def _play_lessons() -> None:
    for game in GAMES:
        for key, source in bundled(game).items():
            if source.data.get("lesson"):
                match = Match(load_scenario(key), 0)
                play_out(match, {next(iter(match.game.sides)): "planner"}, _STEPS)

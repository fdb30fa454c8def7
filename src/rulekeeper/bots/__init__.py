"""Bots. Each sees only its own side's view, and answers with one of the engine's offers.

Private: may change in any release.
"""

import random
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from rulekeeper.bots.at_random import at_random
from rulekeeper.bots.planner import planner
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Roll, State

Bot: TypeAlias = Callable[[Game[Any], State[Any], str, random.Random], Advice]

MOST_STEPS = 50_000
"""A game that takes more decisions and rolls than this has stalled."""


def tactician(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    return game.advise(view, role)[0]


BOTS: dict[str, Bot] = {"tactician": tactician, "planner": planner, "random": at_random}


def play_out(match: Match, bots: Mapping[str, str], most_steps: int = MOST_STEPS) -> None:
    """Lets bots, named side by side, play to the end or to the step limit."""
    chances = {side: random.Random(f"{match.seed}/{side}") for side in match.game.sides}
    while match.state.agenda and len(match.entries) <= most_steps:
        if isinstance(match.state.waiting, Roll):
            match.roll()
            continue
        role = match.asked()[0]
        bot = BOTS[bots.get(role.side, "tactician")]
        advice = bot(match.game, match.view(role.side), role.id, chances[role.side])
        match.apply(Decision(role.id, advice.action))

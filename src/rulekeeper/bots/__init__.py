"""Bots. Each sees only its own side's view, and answers with one of the engine's offers."""

import gc
import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

from rulekeeper.bots.at_random import at_random
from rulekeeper.bots.beginner import beginner
from rulekeeper.bots.styles import bold, careful
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import State

Bot: TypeAlias = Callable[[Game[Any], State[Any], str, random.Random], Advice]

MOST_STEPS = 50_000
"""A game that takes more decisions and rolls than this has stalled."""
_ALLOCATIONS_A_SEARCH = 1_000_000
"""More objects than the memos hold when they are full."""


def tactician(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    return game.advise(view, role)[0]


def planner(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    return game.plan(view, role, chance)


BOTS: dict[str, Bot] = {"tactician": tactician, "planner": planner, "random": at_random}
"""A user's own bots are added here."""
STYLES: dict[str, Bot] = {"beginner": beginner, "bold": bold, "careful": careful}
"""A user's own bot may have the same name, and then outranks it."""


def every_bot() -> Mapping[str, Bot]:
    return STYLES | BOTS


def collect_seldom() -> None:
    """States hold no cycles, and Python's usual search for them takes a fifth of a game's time."""
    if usual := gc.get_threshold()[0]:
        gc.set_threshold(max(usual, _ALLOCATIONS_A_SEARCH))


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For a process that is not ours. The search that was put off is made at the end."""
    usual = gc.get_threshold()
    collect_seldom()
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@seldom_collecting()
def play_out(match: Match, bots: Mapping[str, str], most_steps: int = MOST_STEPS) -> None:
    """Lets bots, named side by side, play to the end or to the step limit."""
    game, sides = match.game, dict[str, str]()
    players = {side: every_bot()[bots.get(side, "tactician")] for side in game.sides}
    chances = {side: random.Random(f"{match.seed}/{side}") for side in game.sides}
    while (state := match.entries[-1].state).agenda and len(match.entries) <= most_steps:
        step: Any = state.agenda[-1]
        if step.waits_for == "dice":
            match.roll()
            continue
        role = step.roles(state.world)[0]
        if role not in sides:
            sides = {each.id: each.side for each in game.roles(state.world)}
        side = sides[role]
        advice = players[side](game, game.known_to(state, side), role, chances[side])
        match.apply(Decision(role, advice.action))

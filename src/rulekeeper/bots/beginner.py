"""The beginner. It sees the tactician's choices, and makes a new player's mistakes among them."""

import random
from typing import Any

from rulekeeper.bots.styles import boldest_first
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.steps import Ask, Menu, State

_SLACK = 0.75
"""The share of the best answer's score that it will give up."""
_FORGETS, _OVERLOOKS = 0.5, 0.4


def beginner(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    """Saves what it should spend, rushes at the biggest foe, and overlooks its best move."""
    step, advice = view.waiting, game.advise(view, role)
    assert isinstance(step, Ask)
    if step.topic and not isinstance(step, Menu) and chance.random() < _FORGETS:
        usual = step.default(view.world, role)
        if usual != advice[0].action:
            return Advice(usual, 0, "It did not think to do more.")
    liked = boldest_first(game, view, role, chance, _SLACK)
    if len(liked) > 1 and chance.random() < _OVERLOOKS:
        liked.remove(advice[0])
    return liked[0]

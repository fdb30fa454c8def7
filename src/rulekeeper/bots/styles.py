"""Bold and careful bots. Of the answers that the tactician rates alike, each has its own taste."""

import random
from typing import Any, NamedTuple

from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.referee import Decision, objections, settle, take
from rulekeeper.engine.steps import Roll, State
from rulekeeper.own_rules.vocabulary import VOCABULARIES

_CANDIDATES = 6
_SLACK = 0.3
"""The share of the best answer's score that a style will give up."""


class _Daring(NamedTuple):
    """In order of weight."""

    rolls: bool
    """It leads to dice, at once or by what it is for."""
    foe: float
    """The life that its target has left."""
    closeness: float
    """Of the figure that acts, to the nearest enemy."""


def bold(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    """Rolls dice where it can, takes on the strongest, and closes in."""
    return boldest_first(game, view, role, chance, _SLACK)[0]


def boldest_first(
    game: Game[Any], view: State[Any], role: str, chance: random.Random, slack: float
) -> list[Advice]:
    close = _close_to_best(game, view, role, chance, slack)
    return [advice for advice, _ in sorted(close, key=lambda pair: pair[1], reverse=True)]


def careful(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    """Leaves less to the dice, finishes off the weakest, and keeps its distance."""
    close = _close_to_best(game, view, role, chance, _SLACK)
    return min(close, key=lambda pair: pair[1])[0]


def _close_to_best(
    game: Game[Any], view: State[Any], role: str, chance: random.Random, slack: float
) -> list[tuple[Advice, _Daring]]:
    best, *others = game.advise(view, role)[:_CANDIDATES]
    # Where the best gains nothing, a taste could only keep the game from going on.
    close = [each for each in others if 0 < (1 - slack) * best.score <= each.score]
    if not close:
        return [(best, _Daring(False, 0, 0))]
    state = game.imagine(view, chance)
    legal = [each for each in close if not objections(state, Decision(role, each.action))]
    return [(each, _daring(game, state, role, each)) for each in (best, *legal)]


def _daring(game: Game[Any], state: State[Any], role: str, advice: Advice) -> _Daring:
    words = VOCABULARIES[game.id]
    after = settle(take(state, Decision(role, advice.action)), within_action=True)[0]
    actor = _named(game, after, advice.action, "figure")
    target = _named(game, state, advice.then or advice.action, "target")
    enemies = [f for f in words.in_play(after.world) if actor and f.side != actor.side]
    return _Daring(
        isinstance(after.waiting, Roll) or advice.then is not None,
        _life(game, target) if target else 0,
        -min((words.distance(after.world, actor, enemy) for enemy in enemies), default=0),
    )


def _named(game: Game[Any], state: State[Any], action: object, field: str) -> Any:
    words, name = VOCABULARIES[game.id], getattr(action, field, None)
    figure = words.figure(state.world, name) if name and isinstance(name, str) else None
    return figure if figure and words.is_in_play(state.world, figure) else None


def _life(game: Game[Any], figure: Any) -> float:
    """Wounds, life or health: the number of a figure that has a `max_` beside it."""
    numbers = VOCABULARIES[game.id].figure_attributes
    return float(next(numbers[n].read(figure) for n in numbers if f"max_{n}" in numbers))

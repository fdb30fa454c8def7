"""The tactician.

Private: may change in any release.
"""

from collections.abc import Sequence
from typing import Any

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, Ask, State
from rulekeeper.games.saga.attacks import Attack
from rulekeeper.games.saga.figures import HEROES
from rulekeeper.games.saga.movement import Move
from rulekeeper.games.saga.overlord_turn import Activate
from rulekeeper.games.saga.spells import zones_away
from rulekeeper.games.saga.world import World


def advise(view: State[World], role: str) -> Sequence[Advice]:
    assert isinstance(view.waiting, Ask)
    offers = view.waiting.offers(view.world, role)
    advice = [Advice(offer, *_score(view.world, offer)) for offer in offers]
    return sorted(advice, key=lambda each: -each.score)


def _score(world: World, action: Action[Any]) -> tuple[float, str]:
    if isinstance(action, Attack):
        return 10 + min(action.gems, 2), "An enemy is within reach."
    if isinstance(action, Activate) and not world.face_down(action.tile):
        return 1, "It is the cheapest tile with figures."
    if isinstance(action, Move):
        figure = world[action.figure]
        here, there = (
            min(
                (zones_away(world.board, z).get(e.zone, 99) for e in world.enemies(figure)),
                default=0,
            )
            for z in (figure.zone, world.board.zone_at(action.to))
        )
        return here - there - 0.5, "It closes on the enemy."
    return 0, "Nothing better offers."


def worth(world: World, side: str) -> float:
    ours = sum(figure.life for figure in world.figures if figure.side == HEROES)
    theirs = sum(figure.life for figure in world.figures) - ours
    lead = (ours - theirs) / max(1, ours + theirs)
    return lead if side == HEROES else -lead

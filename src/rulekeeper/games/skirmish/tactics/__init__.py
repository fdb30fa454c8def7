"""The tactician. It weighs everything in points of models, by exact odds and by position."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rulekeeper.engine.estimates import LazyAdvice
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Ask, State
from rulekeeper.games.skirmish.model.world import World
from rulekeeper.games.skirmish.movement.rout import OfferRally
from rulekeeper.games.skirmish.space.cache import is_an_opening
from rulekeeper.games.skirmish.tactics import choices, plans
from rulekeeper.games.skirmish.turns.deployment import Deployment
from rulekeeper.games.skirmish.turns.menu import Act
from rulekeeper.games.skirmish.turns.sequence import PickModel, WhoStarts
from rulekeeper.games.skirmish.turns.terrain_setup import Placement
from rulekeeper.memo import memo

__all__ = ["advise"]


def advise(view: State[World], role: str) -> Sequence[Advice]:
    return LazyAdvice(_opening(view, role) if is_an_opening(view.world) else _ranked(view, role))


def _opening(view: State[World], role: str) -> Iterator[Advice]:
    yield _best(view, role)
    yield from islice(_ranked(view, role), 1, None)


@memo(1024)
def _best(view: State[World], role: str) -> Advice:
    return next(iter(_ranked(view, role)))


def _ranked(view: State[World], role: str) -> Iterable[Advice]:
    question, world = view.waiting, view.world
    assert isinstance(question, Ask)
    if isinstance(question, Act):
        return plans.Plans(view, world.figure(question.figure))
    if isinstance(question, PickModel):
        return choices.which_model(world, role)
    advice: Iterable[Advice]
    if isinstance(question, WhoStarts):
        advice = choices.who_starts(world)
    elif isinstance(question, OfferRally):
        advice = choices.whether_to_rally()
    elif isinstance(question, Deployment):
        advice = choices.how_to_deploy(role)
    elif isinstance(question, Placement):
        advice = choices.which_piece(world, question, role)
    else:
        advice = choices.by_odds(view, role, question.offers(world, role))
    return sorted(advice, key=lambda one: -one.score)

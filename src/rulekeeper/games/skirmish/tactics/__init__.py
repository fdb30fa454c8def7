"""The tactician. It weighs everything in points of models, by exact odds and by position."""

from collections.abc import Sequence

from rulekeeper.engine.estimates import LazyAdvice
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Ask, State
from rulekeeper.games.skirmish.model.world import World
from rulekeeper.games.skirmish.movement.rout import OfferRally
from rulekeeper.games.skirmish.tactics import choices, plans
from rulekeeper.games.skirmish.tactics.standing import worth
from rulekeeper.games.skirmish.turns.deployment import Deployment
from rulekeeper.games.skirmish.turns.menu import Act
from rulekeeper.games.skirmish.turns.sequence import PickModel, WhoStarts
from rulekeeper.games.skirmish.turns.terrain_setup import Placement

__all__ = ["advise", "worth"]


def advise(view: State[World], role: str) -> Sequence[Advice]:
    question, world = view.waiting, view.world
    assert isinstance(question, Ask)
    if isinstance(question, Act):
        return LazyAdvice(plans.next_actions(view, world.figure(question.figure)))
    if isinstance(question, PickModel):
        return LazyAdvice(choices.which_model(world, role))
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

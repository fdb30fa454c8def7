"""The tactician.

Private: may change in any release.
"""

from collections.abc import Sequence

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Ask, State
from rulekeeper.games.skirmish.attacks import Attack
from rulekeeper.games.skirmish.charges import Charge
from rulekeeper.games.skirmish.moves import Move
from rulekeeper.games.skirmish.world import World

_LIKING = {Charge: (3, "It can charge."), Attack: (2, "It can attack."), Move: (1, "It closes in.")}


def advise(view: State[World], role: str) -> Sequence[Advice]:
    assert isinstance(view.waiting, Ask)
    offers = view.waiting.offers(view.world, role)
    advice = [Advice(offer, *_LIKING.get(type(offer), (0, "It will do."))) for offer in offers]
    return sorted(advice, key=lambda one: -one.score)


def worth(world: World, side: str) -> float:
    standing = [f for f in world.figures if f.standing]
    lead = sum(f.model.cost if f.side == side else -f.model.cost for f in standing)
    return lead / max(1, sum(f.model.cost for f in world.figures))

"""The best things for one figure to do."""

from collections.abc import Iterator

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import State
from rulekeeper.games.saga.acting import deeds
from rulekeeper.games.saga.allies import Rally
from rulekeeper.games.saga.attacks import Attack
from rulekeeper.games.saga.figures import Figure
from rulekeeper.games.saga.manipulation import Drop, Hand, Open, PickUp
from rulekeeper.games.saga.movement import Leap, Travel
from rulekeeper.games.saga.spells import Cast
from rulekeeper.games.saga.tactics.fights import attack_advice, cast_advice
from rulekeeper.games.saga.tactics.gear import gear_advice
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import by_its_odds
from rulekeeper.games.saga.tactics.travel import travel_advice
from rulekeeper.games.saga.world import World

_KEPT = 64
_recent: dict[tuple[int, str], tuple[World, list[Advice]]] = {}


def figure_advice(view: State[World], role: str, figure: Figure) -> list[Advice]:
    """Best first. While the turn is only being handed about, the answer stays the same."""
    world, key = view.world, (id(view.world.figures), figure.id)
    known = _recent.get(key)
    if known is None or _basis(known[0]) != _basis(world):
        if len(_recent) > _KEPT:
            _recent.clear()
        advice = sorted(_advice(view, role, figure), key=lambda each: -each.score)
        known = _recent[key] = world, advice
    return known[1]


def _basis(world: World) -> tuple[object, ...]:
    return world.rules, world.turn, world.overlord, world.chests, world.loose, world.held


def _advice(view: State[World], role: str, figure: Figure) -> Iterator[Advice]:
    world = view.world
    offers = deeds(world, figure)
    if not offers:
        return
    prospects = Prospects(world, figure)
    yield from attack_advice(prospects, [deed for deed in offers if isinstance(deed, Attack)])
    yield from travel_advice(
        prospects, [deed for deed in offers if isinstance(deed, Travel | Leap)]
    )
    for deed in offers:
        if isinstance(deed, Cast):
            yield cast_advice(prospects, deed)
        elif isinstance(deed, Open | PickUp | Drop | Hand):
            yield from filter(None, [gear_advice(prospects, deed)])
        elif isinstance(deed, Rally):
            gain = Prospects(world, world[deed.ally]).activation()
            yield Advice(
                deed, gain - prospects.prices(1), f"{world.name(deed.ally)} has work to do."
            )
        elif not isinstance(deed, Attack | Travel | Leap):
            yield by_its_odds(view, role, deed)

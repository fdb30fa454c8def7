"""The Overlord's turn."""

from collections.abc import Callable, Iterator
from functools import partial

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Choose
from rulekeeper.games.saga.combat.captives import captives_in
from rulekeeper.games.saga.model.figures import OVERLORD
from rulekeeper.games.saga.model.scenario import TileEvent
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.figures import deed_ideas, powers_worth
from rulekeeper.games.saga.tactics.goals import errand
from rulekeeper.games.saga.tactics.ideas import Idea, best_first
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import likely_lead
from rulekeeper.games.saga.tactics.travel import travel_ideas
from rulekeeper.games.saga.tactics.values import GOAL, likely_loss, rounds_left, stakes
from rulekeeper.games.saga.turns.event_tile import (
    NO_MORE,
    ChoosingEvent,
    Reinforce,
    Reinforcing,
    after_event,
    due_events,
)
from rulekeeper.games.saga.turns.menu import EndTurn
from rulekeeper.games.saga.turns.overlord_turn import (
    Activate,
    ChoosingTile,
    Dredge,
    EndActivation,
    tile_cost,
)

_MOVE_FIRST = 100
"""Added to a good move, since the first attack ends the free movement of all."""
_FLOW = 0.12
"""What it is worth that a living tile comes a place nearer."""


def tile_ideas(appraisal: Appraisal, question: ChoosingTile) -> Iterator[Advice | Idea]:
    yield Advice(EndTurn(), 0, "The gems are better kept for guarding.")
    world = appraisal.world
    prices = appraisal.prices(None).up_to(min(len(world.river), world.overlord.reserve))
    in_play = [not world.face_down(tile) for tile in world.river]
    for offer in question.others(world, OVERLORD):
        if isinstance(offer, Activate):
            cost = tile_cost(world, offer.tile)
            behind = sum(in_play[cost:])
            flow = _FLOW * behind * (rounds_left(world) > 1) - prices[cost]
            yield _activating(appraisal, offer, flow)
        elif isinstance(offer, Dredge):
            yield Advice(
                offer, _dredging_value(world, offer.tile), "The dead tile clogs the River."
            )


def _activating(appraisal: Appraisal, offer: Activate, flow: float) -> Advice | Idea:
    world, why = appraisal.world, "It does most for its cost."
    if offer.tile == EVENT_TILE:
        values = [_event_value(appraisal, event) for event in due_events(world).values()]
        return Advice(offer, max(values, default=0) + flow, why)
    if not (tile := [Prospects(appraisal, f) for f in world.on_tile(offer.tile) if f.zone]):
        return Advice(offer, flow, "It clears the way.")
    powers = [powers_worth(appraisal, each.figure) for each in tile]

    def worth(estimate: Callable[[Prospects], float]) -> float:
        return sum(map(max, map(estimate, tile), powers)) + flow

    return Idea(
        lambda: [Advice(offer, worth(Prospects.activation), why)], worth(Prospects.best_activation)
    )


def _dredging_value(world: World, tile: str) -> float:
    """Gems beyond two turns' recovery are seldom missed."""
    returns = any(event.reinforce for event in world.plot.events) and any(
        figure.profile.reinforcement for figure in world.on_tile(tile)
    )
    behind = sum(not world.face_down(other) for other in world.river[tile_cost(world, tile) :])
    plenty = world.overlord.fatigue >= 2 and world.overlord.total - 2 >= world.plot.recovery + 3
    return (
        0.25 * min(behind, 2) * min(rounds_left(world) - 1, 4)
        - (0.9 if plenty else 3)
        - 2 * returns
    )


def _event_value(appraisal: Appraisal, event: TileEvent) -> float:
    world = appraisal.world
    value, points = 0.45 * min(event.recover, world.overlord.fatigue), event.reinforce
    for figure in Reinforcing(points, event.zones).recruits(world):
        if figure.profile.reinforcement <= points:
            points -= figure.profile.reinforcement
            value += sum(stakes(world.plot, figure)) * min(0.7, 0.25 * (rounds_left(world) - 0.5))
    for figure in (f for zone in event.zones if event.attack for f in world.within(zone)):
        value += likely_loss(appraisal.target(figure), event.attack) * (
            -1 if figure.side == OVERLORD else 1
        )
    if event.attack and captives_in(world, event.zones):
        return -GOAL
    if event.volley:
        shooters = (f for f in world.living if f.side == OVERLORD and f.profile.ranged_dice)
        value += sum(Prospects(appraisal, f).threat(f.at, f.zone) for f in shooters)
    for track in (track for track in world.plot.tracks if track.id == event.advance):
        value += GOAL / 2 / track.length
    if event.brings:
        value += _newcomer_value(world, event)
    if after_event.is_used(world):
        value += sum(likely_lead(world, OVERLORD, step) for step in after_event(world, event.name))
    return value


def _newcomer_value(world: World, event: TileEvent) -> float:
    """A figure is replaced once it is badly hurt, or enemies are upon it."""
    if not event.replaces:
        return 2.5
    old = world[event.replaces]
    is_beset = any(figure.side != OVERLORD for figure in world.within(old.zone))
    return 8 * (1 - old.life / old.profile.life) + 2.5 * is_beset + 0.4 * world.turn.round


def event_advice(appraisal: Appraisal, question: ChoosingEvent) -> Iterator[Advice]:
    world = appraisal.world
    for option in question.options(world):
        value = (
            _event_value(appraisal, world.plot.events[int(option.id)]) if option.id.isdigit() else 0
        )
        yield Advice(Choose(option.id), value, "That event does most now.")


def reinforcement_advice(world: World, question: Reinforcing) -> Iterator[Advice]:
    yield Advice(NO_MORE, 0, "Nobody else can come.")
    for offer in question.offers(world, OVERLORD):
        if isinstance(offer, Reinforce):
            there = world.moving(world[offer.figure], offer.to)
            figure = there[offer.figure]
            value = sum(stakes(world.plot, figure)) / figure.profile.reinforcement
            nearness = 1 / (2 + errand(there, figure).distance(offer.to))
            yield Advice(offer, value + nearness, "It arrives nearest to the fight.")


def command_ideas(appraisal: Appraisal) -> Iterator[Advice | Idea]:
    """The figures move in their order; when all have, the best of their attacks and spells."""
    yield Advice(EndActivation(), 0, "Nothing more is worth doing.")
    world = appraisal.world
    tile = [Prospects(appraisal, f) for f in world.on_tile(world.turn.tile) if f.zone]
    moved = [place for place, each in enumerate(tile) if each.figure.walked]
    for prospects in tile[max(moved, default=0) :]:
        if not (ideas := travel_ideas(prospects)):
            continue
        if best := next(moves := best_first(ideas, above=0), None):
            yield best._replace(score=best.score + _MOVE_FIRST)
            yield Idea(
                partial(map, lambda m: m._replace(score=m.score + _MOVE_FIRST), moves), _MOVE_FIRST
            )
            return
    for prospects in tile:
        yield from deed_ideas(prospects)

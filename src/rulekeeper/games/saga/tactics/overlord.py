"""The Overlord's turn."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Choose
from rulekeeper.games.saga.combat.captives import captives_in
from rulekeeper.games.saga.model.figures import OVERLORD, Figure
from rulekeeper.games.saga.model.scenario import TileEvent
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.figures import deed_ideas, powers_worth
from rulekeeper.games.saga.tactics.goals import errand
from rulekeeper.games.saga.tactics.ideas import Idea, Ideas, best_first
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import likely_lead
from rulekeeper.games.saga.tactics.travel import travel_ideas
from rulekeeper.games.saga.tactics.values import GOAL, likely_loss, rounds_left, stakes
from rulekeeper.games.saga.turns.event_tile import (
    NO_MORE,
    ChoosingEvent,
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
_BEST_BUY = "It does most for its cost."
_ENDING = Advice(EndActivation(), 0, "Nothing more is worth doing.")


def tile_ideas(appraisal: Appraisal, question: ChoosingTile) -> Iterator[Advice | Idea]:
    yield Advice(EndTurn(), 0, "The gems are better kept for guarding.")
    world = appraisal.world
    prices = appraisal.prices(None).up_to(min(len(world.river), world.overlord.reserve))
    dead, has_time = world.dead_tiles(), rounds_left(world) > 1
    in_play = [tile not in dead for tile in world.river]
    for offer in question.others(world, OVERLORD):
        if isinstance(offer, Activate):
            cost = tile_cost(world, offer.tile)
            flow = _FLOW * sum(in_play[cost:]) * has_time - prices[cost]
            yield _activating(appraisal, offer, flow)
        elif isinstance(offer, Dredge):
            value = _dredging_value(world, offer.tile, sum(in_play[tile_cost(world, offer.tile) :]))
            yield Advice(offer, value, "The dead tile clogs the River.")


def _activating(appraisal: Appraisal, offer: Activate, flow: float) -> Advice | Idea:
    world = appraisal.world
    if offer.tile == EVENT_TILE:
        values = [_event_value(appraisal, event) for event in due_events(world).values()]
        return Advice(offer, max(values, default=0) + flow, _BEST_BUY)
    if not (tile := _of_a_tile(appraisal, offer.tile)):
        return Advice(offer, flow, "It clears the way.")
    powers = [powers_worth(each) for each in tile]
    most = sum(map(max, [each.best_activation() for each in tile], powers))
    return Idea(most + flow, _activated, (offer, tile, powers, flow))


def _activated(
    offer: Activate, tile: Sequence[Prospects], powers: Sequence[float], flow: float
) -> list[Advice]:
    worth = sum(map(max, [each.activation() for each in tile], powers))
    return [Advice(offer, worth + flow, _BEST_BUY)]


def _of_a_tile(appraisal: Appraisal, tile: str) -> list[Prospects]:
    return [Prospects(appraisal, f) for f in appraisal.world.figures if f.tile == tile and f.zone]


def _dredging_value(world: World, tile: str, behind: int) -> float:
    """Gems beyond two turns' recovery are seldom missed."""
    returns = world.plot.reinforces and any(f.profile.reinforcement for f in world.on_tile(tile))
    plenty = world.overlord.fatigue >= 2 and world.overlord.total - 2 >= world.plot.recovery + 3
    return (
        0.25 * min(behind, 2) * min(rounds_left(world) - 1, 4)
        - (0.9 if plenty else 3)
        - 2 * returns
    )


def _event_value(appraisal: Appraisal, event: TileEvent) -> float:
    world = appraisal.world
    value, points = 0.45 * min(event.recover, world.overlord.fatigue), event.reinforce
    for figure in Reinforcing(points, event.zones).recruits(world) if points else ():
        if figure.profile.reinforcement <= points:
            points -= figure.profile.reinforcement
            value += sum(stakes(world.plot, figure)) * min(0.7, 0.25 * (rounds_left(world) - 0.5))
    for zone in event.zones if event.attack else ():
        for figure in world.within(zone):
            loss = likely_loss(appraisal.target(figure), event.attack)
            value += -loss if figure.side == OVERLORD else loss
    if event.attack and captives_in(world, event.zones):
        return -GOAL
    if event.volley:
        shooters = (f for f in world.living if f.side == OVERLORD and f.profile.ranged_dice)
        value += sum(Prospects(appraisal, f).threat(f.at, f.zone) for f in shooters)
    for track in world.plot.tracks:
        if track.id == event.advance:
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


def reinforcement_ideas(world: World, question: Reinforcing) -> Iterator[Advice | Idea]:
    yield Advice(NO_MORE, 0, "Nobody else can come.")
    for figure in question.first_recruits(world):
        value = sum(stakes(world.plot, figure)) / figure.profile.reinforcement
        yield Idea(value + 1 / 2, _arriving, (world, question, figure, value))


def _arriving(world: World, question: Reinforcing, figure: Figure, value: float) -> Ideas:
    for offer in question.arrivals(world, figure):
        there = world.moving(figure, offer.to)
        nearness = 1 / (2 + errand(there, there[figure.id]).away)
        yield Advice(offer, value + nearness, "It arrives nearest to the fight.")


def command_ideas(appraisal: Appraisal) -> Ideas:
    """The figures move in their order; when all have, the best of their attacks and spells."""
    tile = _of_a_tile(appraisal, appraisal.world.turn.tile)
    last_moved = 0
    for place, prospects in enumerate(tile):
        if prospects.figure.walked:
            last_moved = place
    for prospects in tile[last_moved:]:
        ideas = travel_ideas(prospects)
        if ideas and (best := next(moves := best_first(ideas, above=0), None)):
            return _ENDING, _moving_first(best), Idea(_MOVE_FIRST, map, (_moving_first, moves))
    found: list[Advice | Idea] = [_ENDING]
    for prospects in tile:
        found += deed_ideas(prospects)
    return found


def _moving_first(move: Advice) -> Advice:
    return Advice(move.action, move.score + _MOVE_FIRST, move.why)

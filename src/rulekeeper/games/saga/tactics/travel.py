"""Moves, jumps and leaps, by where they lead."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from rulekeeper.engine.game import Advice
from rulekeeper.games.saga.combat.pool_odds import total_odds
from rulekeeper.games.saga.model.dice import Dice, pooled
from rulekeeper.games.saga.model.figures import CAUTIOUS
from rulekeeper.games.saga.movement.move import (
    Leap,
    Move,
    Travel,
    allowance,
    gems_for,
    jumps,
    leaps,
    moves,
)
from rulekeeper.games.saga.movement.route_options import leap_chance
from rulekeeper.games.saga.space.hindrance import company_on_leaving
from rulekeeper.games.saga.space.routes import route_finder
from rulekeeper.games.saga.space.terrain import Span
from rulekeeper.games.saga.tactics.distances import FAILED_LEAP, POINTS_PER_WOUND, Place
from rulekeeper.games.saga.tactics.ideas import SECOND_BEST, Idea, Ideas
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.values import is_quarry
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Point, clear_of
from rulekeeper.memo import memo

_DEAR, _SHUNNED = 1.0, 10.0
_EFFORT = 0.02
"""For each point, so that nobody moves for nothing."""
_LAST_RESORT = 1e-6
_A_TURN_LATE = 4.0
"""Taken off the worth of reaching an exit by which it cannot leave this turn."""


def travel_ideas(prospects: Prospects) -> list[Idea]:
    """No way is sought where gems would buy too little."""
    world, figure = prospects.world, prospects.figure
    if not figure.ready or figure.stance == CAUTIOUS:
        return []
    if figure.free_points or prospects.minds_places or is_quarry(world, figure):
        is_free = True
    elif figure.profile.kind != "hero":
        has_begun = figure.walked or figure.attacked or figure.halted
        is_free = not has_begun or bool(world.plot.goals_of[figure.side] and prospects.errand.wins)
    elif not figure.gems.reserve:
        return []
    else:
        task, price = prospects.errand, prospects.prices.of(1, "move")
        is_free = task.wins or task.urgency > price
        if not is_free and price < _DEAR and prospects.best_threat() > price:
            # With its free movement gone, it loses nothing by doing all else first.
            return [Idea(_LAST_RESORT, _ways, (prospects,))]
    return [Idea(math.inf, _ways, (prospects,))] if is_free else []


def _ways(prospects: Prospects) -> Ideas:
    """Routes are slow to find, so places are first weighed as if the board were empty."""
    world, figure = prospects.world, prospects.figure
    if not (budget := allowance(world, figure)):
        return ()
    if prospects.minds_places:
        offers: list[Travel | Leap] = [*moves(world, figure), *_to_the_brink(prospects)]
        offers += (*jumps(world, figure), *leaps(world, figure))
        return [_weighed(prospects, *each) for each in _tolls(prospects, offers).items()]
    here = prospects.standing(figure.at)[0]
    if here >= prospects.best_threat() and not prospects.errand.wins:
        return ()
    held, free = prospects.held, figure.free_points
    hindrance = held.hindrance
    # By its cost in points, the standing that a place needs to be worth the going.
    prices = (0.0,) * free + prospects.prices.up_to(budget - free, "move")
    needs = [here + cost * _EFFORT + price for cost, price in enumerate(prices)]
    found = [] if held.blocks else _elsewhere(prospects, needs, hindrance)
    if hindrance < budget and prospects.means and prospects.means[-1].kind != "melee":
        most = prospects.at_best(figure.at, figure.zone) - needs[1 + hindrance]
        found.append(Idea(most, _look_over, (prospects,)))
    return found


def _elsewhere(prospects: Prospects, needs: Sequence[float], hindrance: int) -> list[Idea]:
    chart, start, budget, found = prospects.chart, prospects.figure.at, len(needs) - 1, []
    for place in chart.walks(start, budget - hindrance):
        most = prospects.at_best(place.spot, place.zone) - needs[place.cost + hindrance]
        if most > -SECOND_BEST:
            found.append(Idea(most, _look_from, (prospects, place, needs)))
    for place in chart.drops(start):
        if place.cost <= budget:
            least = needs[place.cost] + _least_harm(prospects, place.fall)
            if (most := prospects.at_best(place.spot, place.zone) - least) > -SECOND_BEST:
                found.append(Idea(most, _look_down, (prospects, place, least)))
    return found


def _look_over(prospects: Prospects) -> list[Advice]:
    return [_weighed(prospects, move) for move in _to_the_brink(prospects)]


def _least_harm(prospects: Prospects, fall: float) -> float:
    target = prospects.appraisal.target(prospects.figure)
    wound = min(target.each, prospects.errand.urgency * POINTS_PER_WOUND)
    return wound * min(fall, target.life / 2)


def _look_down(prospects: Prospects, place: Place, needs: float) -> Iterator[Idea]:
    yield Idea(prospects.standing(place.spot)[0] - needs, _drop_to, (prospects, place))


def _drop_to(prospects: Prospects, place: Place) -> Iterator[Advice]:
    world, figure, room_at = prospects.world, prospects.figure, prospects.chart.room_at
    offers: list[Travel | Leap] = [*jumps(world, figure, place.room.floor), *leaps(world, figure)]
    for deed in offers:
        if (room := room_at(deed.to)) and room.floor == place.room.floor:
            yield _weighed(prospects, deed)


def _look_from(prospects: Prospects, place: Place, needs: Sequence[float]) -> list[Idea]:
    is_empty = place.zone not in prospects.world.crowds
    if not (spot := place.spot if is_empty else prospects.terrain.free_spot(place.room)):
        return []
    there, least = prospects.standing(spot)[0], place.cost + prospects.held.hindrance
    most = bisect_left(needs, there + SECOND_BEST) - 1
    return [Idea(there - needs[least], _walk_to, (prospects, place, least, most))]


def _walk_to(prospects: Prospects, place: Place, least: int, most: int) -> Iterator[Advice]:
    """Enemies may hinder it on the way, or have cut the room in two."""
    walk = route_finder(prospects.world, prospects.figure)
    rooms = walk.terrain.rooms_in(place.zone)
    for room in [place.room] if place.room in rooms else rooms:
        if room.floor != place.room.floor:
            continue
        if spot := walk.spot_within(room, least) or (most > least and walk.spot_within(room, most)):
            yield _weighed(prospects, Move(prospects.figure.id, spot))


def _weighed(prospects: Prospects, deed: Travel | Leap, toll: float = 0) -> Advice:
    world, here = prospects.world, prospects.standing(prospects.figure.at)[0]
    there, why = prospects.standing(deed.to)
    if isinstance(deed, Leap):
        span = deed.span(world)
        cost, chance = span.cost, leap_chance(world, span)
        gain = chance * (there - here - _harm(prospects, [span.landing]))
        gain -= (1 - chance) * _failure(prospects, span)
        why = f"{why} The leap succeeds {chance:.0%} of the time."
    else:
        route = deed.route(world)
        cost, gain = route.cost, there - here - _harm(prospects, route.falls)
    if prospects.errand.leaves and _stops_at_exit(prospects, deed.to, cost):
        gain -= _A_TURN_LATE
    price = prospects.prices.of(gems_for(prospects.figure, cost), "move")
    return Advice(deed, gain + toll - price - cost * _EFFORT, why)


def _stops_at_exit(prospects: Prospects, to: Point, cost: int) -> bool:
    """Whether a way of this cost ends at an exit, with too few points left to leave."""
    world, figure = prospects.world, prospects.figure
    if (zone := world.board.zone_at(to)) not in world.board.exits:
        return False
    company = company_on_leaving(world, figure, zone, to)
    return bool(company.blocks) or cost + company.hindrance >= allowance(world, figure)


def _tolls(prospects: Prospects, offers: Sequence[Travel | Leap]) -> dict[Travel | Leap, float]:
    """What own rules do on each way. Harm is shunned while a safe way leads on, and else borne."""
    figure, task = prospects.figure, prospects.errand
    tolls = {deed: _entering(prospects, deed) for deed in offers}
    progress = {deed: task.away - task.distance(deed.to) for deed in offers}
    has_safe_way = any(tolls[deed] >= 0 < progress[deed] for deed in offers)
    deadly = -prospects.appraisal.target(figure).each * figure.life
    for deed, toll in tolls.items():
        if toll < 0 and has_safe_way:
            tolls[deed] = toll - _SHUNNED
        elif deadly < toll < 0 < progress[deed] and (task.wins or task.after):
            tolls[deed] = max(toll, -progress[deed] * task.urgency / 2)
    return tolls


def _entering(prospects: Prospects, deed: Travel | Leap) -> float:
    """A gain counts only on a turn's first move, so that nobody walks in and out for it."""
    world, figure = prospects.world, prospects.figure
    legs = () if isinstance(deed, Leap) else deed.route(world).legs
    zones = (world.board.zones[stride.to.zone].id for _, stride in legs)
    _, *entered = (zone for zone, _ in groupby([figure.zone, *zones, world.board.zone_at(deed.to)]))
    worths = [prospects.place(zone).entering for zone in entered]
    is_first = not figure.walked and not figure.exertion("move")
    return sum(min(0, worth) for worth in worths) or max([0, *worths]) * is_first


def _harm(prospects: Prospects, falls: Sequence[Dice | None]) -> float:
    """A figure in no hurry weighs a wound as the detour that its atlas would make for it."""
    if not falls or not (pool := pooled(filter(None, falls))):
        return 0
    target, odds = (
        prospects.appraisal.target(prospects.figure),
        total_odds(prospects.world.plot, pool),
    )
    scale = min(1, prospects.errand.urgency * POINTS_PER_WOUND / target.each)
    deadly = {amount: chance for amount, chance in odds.items() if amount >= target.life}
    return scale * target.loss(odds) + (1 - scale) * target.loss(deadly)


def _failure(prospects: Prospects, span: Span) -> float:
    if span.fatal:
        return prospects.appraisal.target(prospects.figure).loss_by(prospects.figure.life)
    return _harm(prospects, [span.fall]) / 2 + FAILED_LEAP / 3 * prospects.errand.urgency


def _to_the_brink(prospects: Prospects) -> Iterator[Move]:
    """A shooter may see more from the edge of its own area, where no offer leads."""
    world, figure = prospects.world, prospects.figure
    room = prospects.chart.room_at(figure.at)
    enemies = [
        world.enemies(figure)[aim.enemy].at for aim in prospects.aims if aim.means.kind != "melee"
    ]
    if not (room and enemies):
        return
    bases = prospects.terrain.bases(world.board.index[figure.zone])
    for spot in _spots_toward(room, min(enemies, key=partial(math.dist, figure.at))):
        if clear_of(spot, room.radius, bases):
            move = Move(figure.id, spot)
            is_better = prospects.standing(spot)[0] > prospects.standing(figure.at)[0]
            if is_better and not move.objections(world) and move.counts_as_acting(world):
                yield move
            return


@memo(4096)
def _spots_toward(room: Room, aim: Point) -> list[Point]:
    return sorted(room.spots, key=partial(math.dist, aim))[:3]

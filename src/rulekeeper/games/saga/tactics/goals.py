"""Where the scenario's goals send each figure."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rulekeeper.engine.data import Data, replace
from rulekeeper.games.saga.model.figures import HEROES, Figure
from rulekeeper.games.saga.model.scenario import Goal
from rulekeeper.games.saga.model.world import Chest, World
from rulekeeper.games.saga.tactics.distances import FAR, Distances, atlas
from rulekeeper.games.saga.tactics.values import is_quarry, rounds_left
from rulekeeper.games.saga.turns.victory import escapees, runners, still_to_carry_off
from rulekeeper.geometry.solids.shapes import Point

_STROLL, _HURRY, _FASTEST = 0.3, 0.9, 2.0
"""What a point of progress is worth: with time in hand, more for being short of it, and at most."""
_WINNING, _ON_THE_WAY = 8.0, 0.3
"""Arriving, and what a fight counts for to one who carries a goal and must not be drawn in."""
_TAKEN = 4
"""How much farther a chest seems when a comrade is nearer to it."""


_Field = Callable[[Point], float]


class GoalTask(Data, gc=False):
    distance: Callable[[Point], float]
    """In movement points, to the next thing to be done."""
    why: str
    after: float = 0
    """The points of travel and work that remain from there."""
    urgency: float = _STROLL
    wins: bool = False
    """Arriving is all that is left to do."""
    leaves: bool = False
    """And then leaving the board."""
    fights: bool = False
    """What remains is a fight."""
    away: float = 0
    """The `distance` from where the figure stands."""

    def worth(self, distance: float, threat: float) -> float:
        """Of a place so far from it, from which the figure could do so much harm."""
        if self.wins:
            return threat * _ON_THE_WAY - distance * self.urgency + _WINNING * (not distance)
        return threat - distance * self.urgency


_IDLE = GoalTask(lambda _: 0, "")


def errand(world: World, figure: Figure) -> GoalTask:
    chart, best, away, way = atlas(world, figure), None, 0.0, math.inf
    for goal in world.plot.goals_of[figure.side]:
        for idea in _for_goal(world, figure, chart, goal):
            distance = idea.distance(figure.at)
            if distance < FAR and distance + idea.after < way:
                best, away, way = idea, distance, distance + idea.after
    if best is None:
        return _hunt(world, figure, chart)
    if figure.side != HEROES and not best.wins:
        return replace(best, away=away)
    hurry = way / (rounds_left(world) * max(1, figure.pace))
    return replace(best, urgency=min(_FASTEST, _STROLL + _HURRY * hurry), away=away)


def _hunt(world: World, figure: Figure, chart: Distances) -> GoalTask:
    """With no goal of its own it goes for the enemy, unless the enemy has to come for it."""
    waits = figure.side == HEROES == world.plot.winner_at_end and figure.is_hero
    if waits or is_quarry(world, figure):
        return _IDLE
    prey: Sequence[Figure] = world.heroes if figure.side != HEROES else ()
    if (prizes := world.plot.prizes) and (bearers := world.bearers(prizes)):
        prey = [f for f in bearers if f.side != figure.side] or prey
    if not (prey := prey or world.enemies(figure)):
        return _IDLE
    touch = chart.to_nearest(*[enemy.at for enemy in prey])
    if (away := touch(figure.at)) >= FAR:
        touch = chart.to_zones(*[enemy.zone for enemy in world.enemies(figure)])
        away = touch(figure.at)
    return GoalTask(touch, "It closes on the enemy.", away=away)


def _for_goal(world: World, figure: Figure, chart: Distances, goal: Goal) -> Iterator[GoalTask]:
    """The goal's conditions are taken in order: kill, open, fetch, leave, arrive, hold."""
    quarry = [f for name in goal.kill if (f := world.find(name)) and f.zone] if goal.kill else ()
    if len(goal.kill) - len(quarry) < goal.kill_count:
        work = sum([other.life for other in quarry]) / 2
        yield GoalTask(
            chart.to_nearest(*[q.at for q in quarry]), "It goes for the quarry.", work, fights=True
        )
        return
    shut = [c for c in world.chests if c.id in goal.open and not c.open] if goal.open else ()
    holders = [f for f in world.figures if f.items and f.item(goal.carry)] if goal.carry else ()
    holder = holders[0] if holders else None

    def home(start: Point) -> float:
        return min(chart.to_zones(*goal.reach)(start), FAR / 2) if goal.reach else 0

    if figure.is_hero and shut:
        yield from _for_chests(world, figure, chart, shut, home)
    elif figure.is_hero and goal.carry and holder is None:
        yield from _to_fetch(world, figure, chart, goal.carry, home)
    elif figure.is_hero and (goal.carry_off or goal.escape):
        yield from _to_leave(world, figure, chart, goal)
    elif holder and holder.side != figure.side:
        yield GoalTask(chart.to_nearest(holder.at), "It goes for the prize.", home(holder.at) + 3)
    elif shut or (goal.carry and holder is None):
        return
    elif _runs(world, figure, goal) and (not holder or holder.id == figure.id or goal.count != 1):
        yield GoalTask(chart.to_zones(*goal.reach), "It makes for the goal.", wins=True)
    elif goal.hold:
        yield GoalTask(chart.to_zones(goal.hold), "It goes to hold the zone.", 2 * goal.rounds)


def _runs(world: World, figure: Figure, goal: Goal) -> bool:
    return bool(goal.reach) and figure.id in [runner.id for runner in runners(world, goal)]


def _for_chests(
    world: World, figure: Figure, chart: Distances, chests: Sequence[Chest], home: _Field
) -> Iterator[GoalTask]:
    for chest in chests:
        after = home(chest.at) + 2 * len(chests) + _TAKEN * _is_taken(world, figure, chest.at)
        yield GoalTask(chart.to_nearest(chest.at), f"It makes for {chest.name}.", after)


def _to_fetch(
    world: World, figure: Figure, chart: Distances, item: str, home: _Field
) -> Iterator[GoalTask]:
    """An item that no hero holds."""
    lying = [loose for loose in world.loose if loose.item.id == item]
    hidden = [each for each in world.hidden if each.item.id == item]
    holders = [enemy for enemy in world.enemies(figure) if enemy.item(item)]
    for loose in lying:
        if loose.item.weight <= figure.profile.max_load:
            taken = _TAKEN * (len(world.plot.prizes) > 1 and _is_taken(world, figure, loose.at))
            why = "It goes to fetch the prize."
            yield GoalTask(chart.to_nearest(loose.at), why, home(loose.at) + 1 + taken)
    for zone in (world.board.zone(zone) for each in hidden for zone in each.zones):
        after = home(zone.mark) + 2 + _TAKEN * _is_taken(world, figure, zone.mark)
        yield GoalTask(chart.to_zones(zone.id), f"It goes to search {zone.name}.", after)
    for holder in holders:
        yield GoalTask(chart.to_nearest(holder.at), "It goes for the prize.", home(holder.at) + 3)
    if not (lying or hidden or holders):
        yield from _for_chests(world, figure, chart, [c for c in world.chests if not c.open], home)


def _to_leave(world: World, figure: Figure, chart: Distances, goal: Goal) -> Iterator[GoalTask]:
    """A bearer leaves, unless nobody else is free to fetch what is still missing."""
    exits, wanted = chart.to_zones(*world.board.exits), still_to_carry_off(world, goal)
    missing = wanted - Counter(item.id for hero in world.heroes for item in hero.items)
    free = [hero for hero in world.heroes if not any(item.id in wanted for item in hero.items)]
    bears = all(hero.id != figure.id for hero in free)
    if missing and not (bears and free):
        for item in missing:
            yield from _to_fetch(world, figure, chart, item, lambda at: min(exits(at), FAR / 2))
    elif bears or escapees(world) + len(world.heroes) - len(free) < goal.escape:
        yield GoalTask(exits, "It makes for the board's edge.", wins=True, leaves=True)


def _is_taken(world: World, figure: Figure, at: Point) -> bool:
    own = atlas(world, figure).to_touch(figure.at, at)
    for hero in world.heroes if own else ():
        if hero is not figure and atlas(world, hero).to_touch(hero.at, at) < own:
            return True
    return False


def is_wanted(world: World, chest: Chest) -> bool:
    """Whether a goal may turn on opening it."""
    prizes: set[str] = set()
    for goal in world.plot.goals_of[HEROES]:
        if chest.id in goal.open:
            return True
        prizes.update(goal.prizes)
    if prizes:
        prizes -= {item.id for figure in world.figures for item in figure.items}
        prizes -= {loose.item.id for loose in world.loose} | {h.item.id for h in world.hidden}
    return bool(prizes)

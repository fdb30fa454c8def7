"""Clauses (j), (k) and (l): who can get at whom."""

from collections.abc import Iterable

from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.combat.modifiers import (
    Blow,
    attack_modifiers,
    contact_objections,
    on_one_level,
)
from rulekeeper.games.saga.house.terrain_3d.rule import Measures, measures, rule
from rulekeeper.games.saga.house.terrain_3d.steps import step
from rulekeeper.games.saga.model.board import Board, apart
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.space.hindrance import out_of_touch
from rulekeeper.games.saga.space.terrain import Gait
from rulekeeper.geometry.solids.footing import Footing
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import OVERLAP, Point
from rulekeeper.memo import memo

_ON_FOOT = Gait(climb=False, leap=False)


@rule.adds(attack_modifiers)
def melee_is_unchanged(world: World, blow: Blow) -> Iterable[Reason]:
    if not blow.hand_to_hand:
        return ()
    level_at = world.board.layout.level_at
    high, low = level_at(world[blow.figure].at), level_at(world[blow.target].at)
    if high == low or not (rise := apart(high, low)):
        return ()
    return (rule.says(f"(j) A difference of {abs(rise):g} in height does not change melee."),)


@rule.adds(contact_objections)
def no_melee_past_a_climb(world: World, figure: Figure, at: Point, base: float) -> Iterable[Reason]:
    if _in_touch(world.board, world.rules, figure.profile.base, figure.at, at, base):
        return ()
    text = f"(k) For {figure.name} to come into contact would take a climb, jump or leap."
    return (rule.says(text),)


@rule.replaces(on_one_level)
def left_to_clause_k(world: World, attacker: Figure, target: Figure) -> bool:
    return True


@rule.adds(out_of_touch)
def cannot_attack(world: World, enemy: Figure, figure: Figure, at: Point) -> Iterable[Reason]:
    if _in_touch(world.board, world.rules, enemy.profile.base, enemy.at, at, figure.profile.base):
        return ()
    return (rule.says(f"(l) {enemy.name} could not attack {figure.name}, and does not hinder."),)


@memo(100_000)
def _in_touch(
    board: Board, rules: Rules, own_base: float, start: Point, at: Point, base: float
) -> bool:
    footing, sizes = board.footing(own_base), measures(rules)
    floor, zone = footing.floor_at(start), board.layout.zone_at(at)
    room = None if floor is None else footing.room_near(floor, start)
    if room is None or zone is None:
        return False
    walkable = _walkable(board, footing, sizes, room, zone)
    return not walkable.isdisjoint(_rooms_beside(board, footing, sizes, at, base))


@memo(10_000)
def _walkable(
    board: Board, footing: Footing, sizes: Measures, start: Room, zone: int
) -> frozenset[Room]:
    """Where a base gets to on foot, figures aside, within its own zone and this one."""
    found = [start]
    for room in found:
        for floor in (room.floor, *footing.neighbors(room.floor)):
            if footing.floors[floor].zone in (start.zone, zone):
                passage = footing.passage(room.floor, floor)
                ends = [end for end in footing.rooms(floor) if end not in found]
                if not passage.ladders:
                    ends = [end for end in ends if passage.joins(room.region, end.region)]
                strides = [step(board, footing, sizes, _ON_FOOT, room, end) for end in ends]
                found += (stride.to for stride in strides if stride and not stride.barred)
    return frozenset(found)


@memo(20_000)
def _rooms_beside(
    board: Board, footing: Footing, sizes: Measures, at: Point, base: float
) -> list[Room]:
    """The rooms from which a base is in contact with something, or as near as it can come."""
    layout, area = board.layout, board.layout.area_at(at)
    assert area is not None
    if (floor := footing.floor_of.get(area)) is not None:
        rooms = footing.rooms(floor)
        reach = footing.radius + base / 2 + OVERLAP
        touching = [room for room in rooms if room.distance(at) <= reach]
        return touching or [room for room in rooms if _is_open(board, sizes, room, at)]
    # Its base does not fit in that area, so it strikes from the areas around.
    laddered = {a for joins in layout.ladder_joins for pair in joins if area in pair for a in pair}
    return [
        room
        for other in footing.around(area)
        for room in footing.rooms(footing.floor_of[other])
        if other in laddered or _is_open(board, sizes, room, at)
    ]


def _is_open(board: Board, sizes: Measures, room: Room, at: Point) -> bool:
    """Whether no face that would be a climb lies on the shortest line from a room to a point."""
    tops = [stretch.top for stretch in board.layout.section(room.nearest(at), at)]
    return all(abs(apart(top, room.level)) < sizes.climb for top in tops)

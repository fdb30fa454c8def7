"""Clause (b): the steps from one area to the next."""

from collections.abc import Sequence

from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.board import Board
from rulekeeper.games.saga.house.terrain_3d.faces import Faces, summed
from rulekeeper.games.saga.house.terrain_3d.rule import Measures, rule
from rulekeeper.games.saga.reference import MOVEMENT
from rulekeeper.games.saga.terrain import Gait, Stride
from rulekeeper.geometry.solids.passage import Passage
from rulekeeper.geometry.solids.rooms import Room

_SHIFT = rule.term(1, "(a) A move that stays in one area.")
_CHANGE = rule.term(1, "(b) A change of area within the zone.")


def strides_through(
    board: Board, sizes: Measures, gait: Gait, passage: Passage, room: Room, ends: Sequence[Room]
) -> list[Stride]:
    """The cheapest step from a room to each of the rooms at the other end of a passage."""
    faces, strides = Faces(passage, board.solids, sizes, gait), []
    for end in ends:
        way = () if end is room else passage.cheapest(room, end, lambda c: faces.toll(c).weight)
        if way is not None:
            toll = summed(map(faces.toll, way))
            terms = (_step(board, room, end), *toll.terms)
            crossed = tuple(sorted({hurdle for crossing in way for hurdle in crossing.hurdles}))
            strides.append(
                Stride(end, 1 + toll.cost, terms, toll.manner, toll.barred, toll.falls, crossed)
            )
    return strides


def _step(board: Board, room: Room, end: Room) -> Reason:
    if room.zone != end.zone:
        return MOVEMENT.term(1, f"The border into {board.zones[end.zone].name}.")
    return _SHIFT if room.floor == end.floor else _CHANGE

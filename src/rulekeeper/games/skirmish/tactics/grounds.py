"""The terrain as the kernels take it, and what standing on each piece is worth to a model."""

from collections.abc import Iterator
from itertools import chain
from typing import get_args

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import round_ends, round_starts, turn_ends, turn_starts
from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import Activation, Figure, PlaceToHold, World
from rulekeeper.games.skirmish.space.clearance import clearance
from rulekeeper.games.skirmish.space.contact import Contact, steps_of
from rulekeeper.games.skirmish.space.terrain import Board, Feature, board_of
from rulekeeper.games.skirmish.tactics.blows import peril
from rulekeeper.games.skirmish.tactics.lineup import Fighter
from rulekeeper.games.skirmish.tactics.own_goals import gained_by, has_own_goals
from rulekeeper.games.skirmish.tactics.spots import TOUCHED, Scenery
from rulekeeper.games.skirmish.tactics.standing import worth_against
from rulekeeper.games.skirmish.turns.menu import offered_actions
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.regions import Region, Zone, Zones, table
from rulekeeper.geometry.plane.tracks import Point, length_of, outward, point_on, polar
from rulekeeper.memo import memo

_VANTAGE_SPACING = 2.5
_HIGH_GROUND = 0.15
_DEAREST_PLACE = 12
"""More would have models walk into anything, and never leave to fight."""
_OFF_THE_TABLE = (-50.0, -50.0)


@memo(64)
def _stood_on(board: Board) -> list[Feature]:
    """The features on which it may matter that a model stands."""
    if has_own_goals(board.rules):
        return board.features
    return [f for f in board.features if f.lent or f.part.elevation or f.part.exposed]


@memo(64)
def scenery_of(board: Board, radius: float, hold: PlaceToHold | None) -> Scenery:
    going, places = clearance(board, radius), [region_of(hold.outline)] if hold else []
    stood_on = [*(feature.region for feature in _stood_on(board)), *places]
    vantages = [*_vantages(board, radius), *(p for place in places for p in around(place, -0.4))]
    zones = going.map.laid_out, going.no_stopping, board.screen_zones, board.cover_zones
    moves, stops, screens, cover, grounds = (
        (each.edges, each.rows) for each in (*zones, Zones.of(list(map(Zone, stood_on))))
    )
    return moves, stops, screens, board.screens, cover, grounds, table(vantages, 2)


def _vantages(board: Board, radius: float) -> Iterator[Point]:
    """Spots on heights and blessed floors, and up against cover and walls."""
    for feature in board.features:
        part = feature.part
        is_goal = has_own_goals(board.rules)
        if part.elevation or part.abilities or _boons(feature) or is_goal:
            yield from around(feature.region, -0.4)
        if part.cover or part.sight == "blocked" or (is_goal and part.impassable):
            yield from around(feature.region, radius)


@memo(1024)
def around(region: Region, offset: float) -> list[Point]:
    """Evenly spaced points at some distance outside an outline."""
    points, passed = [], 0.0
    for edge in region.edges:
        length = length_of(edge)
        while passed < length:
            share = passed / length if edge[6] else max(0.1, min(0.9, passed / length))
            points.append(polar(point_on(edge, share), offset, outward(edge, share)))
            passed += _VANTAGE_SPACING
        passed -= length
    return points


@memo(256)
def _boons(feature: Feature) -> list[str]:
    """The rules that it lends for a fight, and not for a moment of contact."""
    listed = feature.part.abilities
    return [rule.id for rule in feature.lent if rule.id in listed or rule.modifiers or rule.grants]


@memo(64)
def has_boons(board: Board) -> bool:
    return any(map(_boons, board.features))


@memo(512)
def grounds_for(board: Board, fighter: Fighter, foe: Figure | None) -> Floats:
    """A row for each zone that is stood on. Abilities are weighed in a fight with that foe."""
    rows = []
    for feature in _stood_on(board):
        touched = stood_on = 0.0
        if feature.lent:
            touched = sum([_boon(fighter, foe, name) for name in _boons(feature)])
            touched -= _awaiting(board, fighter, feature, "touches")
            stood_on -= _awaiting(board, fighter, feature, "starts-on")
        part, falls = feature.part, 1.15 if "is-knocked-down" in feature.moments else 1
        height, exposure = _HIGH_GROUND * part.elevation, 1.25 if part.exposed else 1
        rows.append((touched, stood_on, height, falls, exposure, 0))
    return table([*rows, (0, 0, 0, 1, 1, 1)] if fighter.alone.victory.hold else rows, 6)


@memo(4096)
def _boon(fighter: Fighter, foe: Figure | None, name: str) -> float:
    return worth_against(fighter.alone, fighter.figure, foe, name)


def prizes(world: World, fighter: Fighter) -> dict[Feature, float]:
    """What a turn on each piece brings a model toward a scenario's own win, if anything."""
    return _prizes(board_of(world), fighter, world.counts) if has_own_goals(world.rules) else {}


@memo(1024)
def _prizes(
    board: Board, fighter: Fighter, counts: tuple[tuple[str, int], ...]
) -> dict[Feature, float]:
    alone = replace(fighter.alone, terrain=board.terrain, counts=counts, turn=fighter.figure.side)
    elsewhere, by_kind = _a_turn_at(alone, _OFF_THE_TABLE, None), {}
    for feature in board.features:
        if (key := (feature.kind.id, feature.part.id)) not in by_kind:
            found = _a_turn_at(alone, around(feature.region, 0)[0], feature) - elsewhere
            by_kind[key] = max(-_DEAREST_PLACE, min(_DEAREST_PLACE, found))
    return {f: prize for f in board.features if (prize := by_kind[f.kind.id, f.part.id])}


def _a_turn_at(alone: World, at: Point, feature: Feature | None) -> float:
    there = alone.figures[0].moved(at)
    world, side = replace(alone, figures=(there,), activation=Activation(there.id)), there.side
    met = [steps_of(world, there, each, feature) for each in get_args(Contact) if feature]
    turn = *turn_starts(world, there), *turn_ends(world, there), *round_ends(world)
    done = (gained_by(world, side, offer) for offer in offered_actions(world, there))
    return gained_by(world, side, *chain(*met), *round_starts(world), *turn) + max([0, *done])


def with_prizes(board: Board, grounds: Floats, found: dict[Feature, float]) -> Floats:
    if found:
        grounds = grounds.copy()
        grounds[: len(board.features), TOUCHED] += [found.get(f, 0) for f in board.features]
    return grounds


def _awaiting(board: Board, fighter: Fighter, feature: Feature, contact: Contact) -> float:
    """What a piece costs a model at its next activation."""
    if contact not in feature.moments:
        return 0.0
    alone = replace(fighter.alone, terrain=board.terrain)
    there = alone.figures[0].moved(around(feature.region, 0)[0])
    steps = steps_of(alone.with_figure(there), there, contact, feature)
    lost, caught = peril(alone, alone.figures[0], steps)
    return lost + 0.6 * caught

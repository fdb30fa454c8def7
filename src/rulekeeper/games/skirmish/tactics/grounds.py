"""The terrain as the kernels take it, and what standing on each piece is worth to a model."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import Figure, PlaceToHold, World
from rulekeeper.games.skirmish.space.clearance import clearance
from rulekeeper.games.skirmish.space.contact import Contact, steps_of
from rulekeeper.games.skirmish.space.terrain import Board, Feature
from rulekeeper.games.skirmish.tactics.blows import peril
from rulekeeper.games.skirmish.tactics.lineup import Fighter
from rulekeeper.games.skirmish.tactics.spots import Scenery
from rulekeeper.games.skirmish.tactics.standing import worth_against
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.regions import Region, Zone, Zones, table
from rulekeeper.geometry.plane.tracks import Point, length_of, outward, point_on, polar
from rulekeeper.memo import memo

_VANTAGE_SPACING = 2.5
_HIGH_GROUND = 0.15


def _matters(feature: Feature) -> bool:
    return bool(feature.lent or feature.part.elevation or feature.part.exposed)


@memo(64)
def scenery_of(board: Board, radius: float, hold: PlaceToHold | None) -> Scenery:
    going, places = clearance(board, radius), [region_of(hold.outline)] if hold else []
    covers = Zones.of([Zone(f.region) for f in board.features if f.part.cover or f.part.hinders])
    stood_on = [*(feature.region for feature in filter(_matters, board.features)), *places]
    vantages = [*_vantages(board, radius), *(p for place in places for p in around(place, -0.4))]
    zones = going.map.laid_out, going.no_stopping, board.screen_zones
    moves, stops, screens, cover, grounds = (
        (each.edges, each.rows) for each in (*zones, covers, Zones.of(list(map(Zone, stood_on))))
    )
    return moves, stops, screens, board.screens, cover, grounds, table(vantages, 2)


def _vantages(board: Board, radius: float) -> Iterator[Point]:
    """Spots on heights and blessed floors, and up against cover and walls."""
    for feature in board.features:
        part = feature.part
        if part.elevation or part.abilities or _boons(feature):
            yield from around(feature.region, -0.4)
        elif part.cover or part.sight == "blocked":
            yield from around(feature.region, radius)


def around(region: Region, offset: float) -> Iterator[Point]:
    """Evenly spaced points at some distance outside an outline."""
    passed = 0.0
    for edge in region.edges:
        length = length_of(edge)
        while passed < length:
            share = passed / length if edge[6] else max(0.1, min(0.9, passed / length))
            yield polar(point_on(edge, share), offset, outward(edge, share))
            passed += _VANTAGE_SPACING
        passed -= length


def _boons(feature: Feature) -> list[str]:
    """The rules that it lends for a fight, and not for a moment of contact."""
    listed = feature.part.abilities
    return [rule.id for rule in feature.lent if rule.id in listed or rule.modifiers or rule.grants]


@memo(4096)
def grounds_for(board: Board, fighter: Fighter, foe: Figure | None) -> Floats:
    """A row for each zone that is stood on. Abilities are weighed in a fight with that foe."""
    rows, alone = [], replace(fighter.alone, terrain=board.terrain)
    for feature in filter(_matters, board.features):
        touched = sum(worth_against(alone, fighter.figure, foe, name) for name in _boons(feature))
        rows.append(
            (
                touched - _awaiting(alone, feature, "touches"),
                -_awaiting(alone, feature, "starts-on"),
                _HIGH_GROUND * feature.part.elevation,
                1.15 if "is-knocked-down" in feature.moments else 1,
                1.25 if feature.part.exposed else 1,
                0,
            )
        )
    return table([*rows, (0, 0, 0, 1, 1, 1)] if alone.victory.hold else rows, 6)


def _awaiting(alone: World, feature: Feature, contact: Contact) -> float:
    """What a piece costs a model at its next activation."""
    if contact not in feature.moments:
        return 0.0
    there = alone.figures[0].moved(next(around(feature.region, 0)))
    steps = steps_of(alone.with_figure(there), there, contact, feature)
    lost, caught = peril(alone, alone.figures[0], steps)
    return lost + 0.6 * caught

"""The other levels that the party knows, and the stairs by which it would get back to each."""

from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.levels import on_level
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics.distances import foothold, way_to
from rulekeeper.geometry.squares import Square, union


class Elsewhere(NamedTuple):
    world: World
    """With that level on the table. The party is in it for its keys, and stands nowhere."""
    floor: int
    """Where the party can get to on it."""
    stairs: int
    """The stairs of the level at hand that it would take first."""


def elsewhere(world: World, leader: Figure) -> list[Elsewhere]:
    """Those that the fewest stairs lead to come first."""
    levels = {level.name: level for level in world.levels if level.visited}
    if not levels:
        return []
    party = tuple(figure for figure in world.figures if figure.in_party)
    found = [Elsewhere(world, _floor(world, leader, foothold(world, leader)), 0)]
    for here in found:
        grid = here.world.board.grid
        for stairs in here.world.board.stairs:
            if not grid.bit(stairs.at) & here.floor or _is_among(found, stairs.to, stairs.lands):
                continue
            if stairs.to == world.level:
                there = world
            elif level := levels.get(stairs.to):
                arrived = (replace(figure, at=stairs.lands) for figure in party)
                there = on_level(world, replace(level, figures=(*level.figures, *arrived)))
            else:
                continue
            flight = (
                s.at
                for s in here.world.board.stairs
                if (s.to, s.lands) == (stairs.to, stairs.lands)
            )
            floor = _floor(there, leader, there.board.grid.bit(stairs.lands))
            if floor:
                found.append(Elsewhere(there, floor, here.stairs or grid.mask(flight)))
    return found[1:]


def _floor(world: World, leader: Figure, start: int) -> int:
    return union(way_to(world, leader, start).layers)


def _is_among(found: list[Elsewhere], level: str, square: Square) -> bool:
    return any(e.world.level == level and e.floor & e.world.board.grid.bit(square) for e in found)

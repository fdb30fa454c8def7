"""Whom each enemy is likely to strike in its next turn, and what gets past those who Defend."""

from collections.abc import Sequence
from typing import NamedTuple

from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import adjacent, bodies, body, zone
from rulekeeper.games.crawl.space.routes import ground_lanes
from rulekeeper.games.crawl.tactics.fighters import exchange, fighter, gain
from rulekeeper.geometry.squares import union

_TO_BREAK_AWAY, _TO_CLOSE = 0.2, 0.6
"""How readily it moves for a target, beside striking one at hand: if engaged, and if not."""


class Reply(NamedTuple):
    enemy: Figure
    draws: dict[str, float]
    """By id, how strongly each figure draws its attack."""

    def chance(self, target: Figure) -> float:
        return self.draws[target.id] and self.draws[target.id] / sum(self.draws.values())


def reply_of(world: World, enemy: Figure, targets: Sequence[Figure]) -> Reply:
    grid, taken = world.board.grid, bodies(world, (t for t in targets if t.standing))
    room = grid.clear & ~(grid.blocks_touching(taken) if enemy.large else taken)
    lanes = ground_lanes(world.rules, world.board, enemy.large)
    spots = union(grid.flood(grid.bit(enemy.at), lanes, enemy.speed, room=room))
    farthest = max(1, fighter(world.rules, enemy).strike_range)
    in_reach = grid.widened(grid.blocks_from(spots) if enemy.large else spots, farthest)
    at_hand = grid.widened(body(world, enemy), farthest) if farthest > 1 else zone(world, enemy)
    readiness, draws = _TO_BREAK_AWAY if zone(world, enemy) & taken else _TO_CLOSE, {}
    for target in targets:
        squares = body(world, target)
        ease = 1 if at_hand & squares else readiness if in_reach & squares else 0
        draws[target.id] = ease * gain(world, enemy, target) ** 2
    return Reply(enemy, draws)


def deflects(world: World, guard: Figure, striker: Figure) -> float:
    return exchange(fighter(world.rules, guard), fighter(world.rules, striker)).hits


def gets_through(world: World, striker: Figure, ward: Figure) -> float:
    """The chance that nobody deflects a blow."""
    chance, up = 1.0, world.acting and world.acting.figure
    for guard in world.figures:
        is_on_guard = guard.defending == ward.id and guard.standing and guard.id != up
        if is_on_guard and (guard.id == ward.id or adjacent(world, guard, ward)):
            chance *= 1 - deflects(world, guard, striker)
    return chance

"""What terrain does to a model, as a trial battle takes it: read from the odds of its steps."""

from collections.abc import Iterable
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.odds import Odds, TooMuchWorkError, odds
from rulekeeper.engine.steps import Step
from rulekeeper.games.skirmish.model.world import Activation, Figure, World
from rulekeeper.games.skirmish.space.contact import Contact, steps_of
from rulekeeper.games.skirmish.space.path_cost import Trip
from rulekeeper.games.skirmish.space.terrain import Board, Feature
from rulekeeper.games.skirmish.tactics.grounds import around
from rulekeeper.games.skirmish.tactics.lineup import Fighter, fighter_of
from rulekeeper.games.skirmish.tactics.planning.grid import hazards_on
from rulekeeper.memo import memo

_ENTERING: tuple[Contact, ...] = ("enters", "touches", "steps-onto")
_STARTING: tuple[Contact, ...] = ("starts-on", "touches")
_WELL_INSIDE = 0.3


class Harm(NamedTuple):
    """A row of `hazards`."""

    hurts: float = 0.0
    damage: float = 0.0
    catches: float = 0.0


def harm_to(victim: Figure, found: Odds[World]) -> Harm:
    """A rout counts as being hurt, with no damage."""

    def damage(after: World) -> int:
        left = after.figure(victim.id)
        return max(0, victim.health - (min(-1, left.health) if left.lost else left.health))

    hurts = found.chance(lambda after: damage(after) > 0 or after.figure(victim.id).routing)
    catches = found.chance(lambda after: after.activation_of(victim).stuck)
    return Harm(hurts, round(found.mean(damage) / (hurts or 1)), catches)


@memo(4096)
def _harm(alone: World, steps: tuple[Step[World], ...]) -> Harm:
    (victim,) = alone.figures
    try:
        acting = replace(alone, activation=Activation(victim.id))
        return harm_to(victim, odds(acting, *steps, assume=ROUGHLY))
    except TooMuchWorkError:
        return Harm()


@memo(1024)
def harms_on(board: Board, fighter: Fighter) -> list[tuple[Harm, Harm, Harm]]:
    """For each hazard: on entering from behind, on entering from the front, on starting there."""

    def harm(feature: Feature, contacts: Iterable[Contact], from_front: bool) -> Harm:
        there = fighter.figure.moved(around(feature.region, 0)[0])
        world = replace(fighter.alone, terrain=board.terrain, figures=(there,))
        steps = (s for each in contacts for s in steps_of(world, there, each, feature, from_front))
        return _harm(fighter.alone, tuple(steps))

    return [
        (harm(each, _ENTERING, False), harm(each, _ENTERING, True), harm(each, _STARTING, False))
        for each in hazards_on(board)
    ]


def harm_along(world: World, figure: Figure, trip: Trip) -> tuple[float, ...]:
    """All that a real path's terrain does, as one `Harm`; and where it may stop the model."""
    safe = free = 1.0
    damage, where, done = 0.0, trip.end, world.activation_of(figure)
    fighter = fighter_of(world, figure)
    alone = replace(fighter.alone, figures=(replace(fighter.unhurt, id=figure.id),))
    for hazard in reversed(trip.hazards):
        source = hazard.source
        if isinstance(source, Feature) and source.patch not in done.touched:
            harm = _harm(alone, hazard.steps)
            safe, free = safe * (1 - harm.hurts), free * (1 - harm.catches)
            damage = max(damage, harm.damage)
            where = trip.point_at(hazard.at + _WELL_INSIDE) if any(harm) else where
    return 1 - safe, damage, 1 - free, *where

"""The models wherever they stand, with what each could do to each other."""

from collections.abc import Mapping
from functools import partial
from struct import Struct
from typing import NamedTuple

import msgspec
import numpy as np

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.skirmish.combat.modifiers import Blow, blow_objections
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.world import (
    Figure,
    Victory,
    World,
    melee_attacks,
    range_of,
    speed_of,
)
from rulekeeper.games.skirmish.space.cache import Lookup, position_of
from rulekeeper.games.skirmish.space.sight import sight_range
from rulekeeper.games.skirmish.tactics.blows import Throw, gains, harm, throw_of, unnamed
from rulekeeper.games.skirmish.tactics.values import OPEN_GROUND
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.memo import memo

THEIR_MELEE, THEIR_SHOT, OUR_BLOW, OUR_SHOT, IS_STEADY, SPEED, RANGE = range(7)
"""A duel's row. In points, their melee is all their attacks, and our blow is a single one. The
rest is of the enemy: a steady model stands, and is not routing."""
_DUEL = Struct("7d")
_SPOT = OPEN_GROUND.center


class Setting:
    """All of a world that a fight in the open turns on. Equal ones are as a rule one object."""

    def __init__(
        self, rules: Rules, marks: tuple[Data, ...], victory: Victory, underground: bool
    ) -> None:
        self.rules, self.terrain = rules, replace(OPEN_GROUND, underground=underground)
        self.empty = World(rules, OPEN_GROUND, victory=victory, marks=marks, round=1)


class Fighter:
    """A model wherever it stands, alone on open ground. Equal ones are as a rule one object."""

    def __init__(self, setting: Setting, figure: Figure) -> None:
        self.setting = setting
        self.figure, self.alone = figure, replace(setting.empty, figures=(figure,))
        self.unhurt = replace(figure, health=figure.model.health, shaken=False, routing=False)
        self.speed = speed_of(self.alone, figure)
        eyes = sight_range(replace(self.alone, terrain=setting.terrain), figure)
        self.eyes, self.range = eyes, min(range_of(self.alone, figure), eyes)

    def meets(self, figure: Figure) -> "Fighter":
        """Another model of the same world."""
        return _fighters_in(self.setting)[figure]

    def against(self, enemy: Figure) -> "Gains":
        return rough_gains(self, _fighters_in(self.setting)[enemy])

    def duels(self, world: World) -> Floats:
        """A row for each model on the table, in the order of its bases."""
        models = position_of(world).on_table
        fighters = map(_fighters_in(self.setting).__getitem__, models)
        rows = b"".join(map(_duels_of(self).__getitem__, fighters))
        return np.ndarray((len(models), 7), float, rows)


_setting = memo(64)(Setting)
_fighter = memo(4096)(Fighter)


@memo(16)
def _fighters_in(setting: Setting) -> Lookup[Figure, Fighter]:
    return Lookup(1024, lambda figure: _fighter(setting, unnamed(setting.rules, figure)))


def fighters_of(world: World) -> Mapping[Figure, Fighter]:
    setting = _setting(world.rules, world.marks, world.victory, world.terrain.underground)
    return _fighters_in(setting)


def fighter_of(world: World, figure: Figure) -> Fighter:
    return fighters_of(world)[figure]


class Strokes(NamedTuple):
    """One model's attacks on another in the open: each a throw and its damage, if it has it."""

    melee: tuple[Throw, int] | None
    shot: tuple[Throw, int] | None
    attacks: int


def face_to_face(
    alone: World, attacker: Figure, target: Figure, carries: float, charging: bool = False
) -> tuple[World, Blow]:
    """For an attack that carries so far: one that carries at all is a ranged one."""
    gap, ranged = min(3, carries), carries > 0
    at = _SPOT[0] - attacker.radius - target.radius - gap, _SPOT[1]
    blow = Blow(attacker.moved(at), target, ranged, charging)
    return replace(alone, figures=blow[:2]), blow


@memo(20_000)
def open_gains(attacker: Fighter, target: Fighter, ranged: bool, charging: bool) -> list[float]:
    """As `gains`, plain and urged on, with all that answers the blow but in the open."""
    carries = max(TOUCH, range_of(attacker.alone, attacker.figure)) * ranged
    table, blow = face_to_face(attacker.alone, attacker.figure, target.figure, carries, charging)
    return gains(table, blow, also_urged=True)


@memo(8192)
def _strokes(rules: Rules, marks: tuple[Data, ...], attacker: Figure, target: Figure) -> Strokes:
    found: list[tuple[Throw, int] | None] = [None, None]
    alone = World(rules, OPEN_GROUND, (attacker,), marks=marks, round=1)
    for ranged, is_armed in enumerate((attacker.model.melee.attacks, attacker.model.ranged)):
        table, blow = face_to_face(
            alone, attacker, target, ranged * max(TOUCH, range_of(alone, attacker))
        )
        if is_armed and not blow_objections.first(table, blow):
            found[ranged] = throw_of(table, blow)
    return Strokes(found[0], found[1], melee_attacks(alone, attacker))


def strokes(attacker: Fighter, target: Fighter) -> Strokes:
    return _strokes(target.alone.rules, target.alone.marks, attacker.unhurt, target.unhurt)


class Gains(msgspec.Struct, frozen=True, gc=False):
    """What one model can expect to take off another, in points, wherever they meet."""

    blow: float
    melee: float
    """With all its attacks."""
    shot: float


@memo(50_000)
def rough_gains(attacker: Fighter, target: Fighter) -> Gains:
    *ways, attacks = strokes(attacker, target)
    blow, shot = (harm(target.alone, target.figure, w[1], w[0]) if w else 0.0 for w in ways)
    return Gains(blow, attacks * blow, shot)


@memo(512)
def _duels_of(own: Fighter) -> Lookup[Fighter, bytes]:
    return Lookup(512, partial(_duel, own))


def _duel(own: Fighter, other: Fighter) -> bytes:
    if own.figure.side == other.figure.side:
        return bytes(_DUEL.size)
    ours, theirs = rough_gains(own, other), rough_gains(other, own)
    is_steady = other.figure.standing and not other.figure.routing
    return _DUEL.pack(
        theirs.melee, theirs.shot, ours.blow, ours.shot, is_steady, other.speed, other.range
    )

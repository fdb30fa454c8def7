"""The models as rows of numbers for the kernels, with what each could do to each other."""

from functools import partial
from itertools import repeat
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
from rulekeeper.games.skirmish.space.cache import per_position, position_of
from rulekeeper.games.skirmish.space.sight import sight_range
from rulekeeper.games.skirmish.tactics.blows import Throw, gains, harm, throw_of, unnamed
from rulekeeper.games.skirmish.tactics.values import OPEN_GROUND
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.memo import memo

X, Y, RADIUS, IS_RED, STANDS, IS_STEADY, SPEED, RANGE = range(8)
"""A model's row. A steady model stands, and is not routing."""
THEIR_MELEE, THEIR_SHOT, OUR_BLOW, OUR_SHOT = range(4)
"""A duel's row, in points: their melee is all their attacks, and our blow is a single one."""
_MODEL, _DUEL = Struct("8d"), Struct("4d")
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
        self.figure, self.alone = figure, replace(setting.empty, figures=(figure,))
        self.unhurt = replace(figure, health=figure.model.health, shaken=False, routing=False)
        self.speed = speed_of(self.alone, figure)
        eyes = sight_range(replace(self.alone, terrain=setting.terrain), figure)
        self.eyes, self.range = eyes, min(range_of(self.alone, figure), eyes)


_setting = memo(64)(Setting)
_fighter = memo(4096)(Fighter)


@memo(4096)
def _laid_out(setting: Setting, figure: Figure) -> tuple[Fighter, bytes]:
    fighter, stands = _fighter(setting, unnamed(setting.rules, figure)), figure.standing
    state = figure.side == "red", stands, stands and not figure.routing
    return fighter, _MODEL.pack(*figure.at, figure.radius, *state, fighter.speed, fighter.range)


def fighter_of(world: World, figure: Figure) -> Fighter:
    return _laid_out(_setting_of(world), figure)[0]


def _setting_of(world: World) -> Setting:
    return _setting(world.rules, world.marks, world.victory, world.terrain.underground)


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


class Gains(NamedTuple):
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


@memo(50_000)
def _duel(own: Fighter, other: Fighter) -> bytes:
    if own.figure.side == other.figure.side:
        return bytes(_DUEL.size)
    ours, theirs = rough_gains(own, other), rough_gains(other, own)
    return _DUEL.pack(theirs.melee, theirs.shot, ours.blow, ours.shot)


class Lineup(msgspec.Struct, frozen=True):
    """The models on the table, all in one order."""

    figures: list[Figure]
    fighters: tuple[Fighter, ...]
    rows: Floats

    def duels(self, own: Fighter) -> Floats:
        rows = b"".join(map(_duel, repeat(own), self.fighters))
        return np.ndarray((len(self.fighters), 4), float, rows)


def lineup_of(world: World) -> Lineup:
    return _lineup(world, world.victory)


@per_position
def _lineup(world: World, victory: Victory) -> Lineup:
    figures = position_of(world).on_table
    laid_out = map(partial(_laid_out, _setting_of(world)), figures)
    fighters, rows = zip(*laid_out, strict=True) if figures else ((), ())
    return Lineup(figures, fighters, np.ndarray((len(rows), 8), float, b"".join(rows)))

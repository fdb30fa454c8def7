"""How far one roll beat its mean, for whoever rolled it.

Each measure has a mean of exactly 0 over the roll's faces. That is all that a study's fairness
rests on: the nearer a measure comes to the harm that the roll does, the sooner the study ends.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.steps import Roll
from rulekeeper.memo import memo

Faces: TypeAlias = tuple[int, ...]
Surprise: TypeAlias = tuple[str, str, float]
"""Who rolled, against whom, and by how much. A sure miss that hit would count for 1."""
_A_WOUND, _A_POINT_OF_COST, _OF_THE_SEQUENCE = 0.5, 0.2, 0.25
"""The last is for a roll such as initiative, from its lowest face to its highest."""
_SWINGS = {"fumble": -0.5, "miss": 0, "hit": 1, "critical": 1.5}


def of_any_roll(roll: Roll[Any], world: Any, faces: Faces) -> Surprise:
    """By passing, for one plain die that can pass; or else by its faces."""
    dice = roll.dice(world)
    about = None if roll.flow else roll.about(world)
    roller = about.figure if about else getattr(roll, "figure", "")
    other = about.other if about else getattr(roll, "target", "")
    if about and len(dice) == 1 and 0 not in dice[0].faces:
        return roller, other, _passing(roll, world, faces)
    size = sum([_scores(die.faces)[face] for die, face in zip(dice, faces, strict=True)])
    return roller, other, size * (_OF_THE_SEQUENCE if roll.flow else 1)


def _passing(roll: Roll[Any], world: Any, faces: Faces) -> float:
    throws = roll.throws(world)
    if not throws or any(len(each) > 1 for each, _ in throws):  # These run on into rerolls.
        throws = _each_alike(roll.dice(world)[0].faces)
    return roll.passes(world, faces) - sum([p for each, p in throws if roll.passes(world, each)])


@memo(16)
def _each_alike(faces: Faces) -> list[tuple[Faces, float]]:
    return [((face,), 1 / len(faces)) for face in faces]


@memo(64)
def _scores(faces: Faces) -> dict[int, float]:
    """Over a span of 1."""
    mean, span = sum(faces) / len(faces), max(faces) - min(faces) or 1
    return {face: (face - mean) / span for face in faces}


@memo(64)
def _swings(roll: Any) -> list[float]:
    """Of a crawl's roll to hit or to deflect, for each face from 1."""
    scores = [_SWINGS[roll.result(face)] for face in range(1, 13)]
    return [score - sum(scores) / 12 for score in scores]


def _of_a_swing(roll: Any, world: Any, faces: Faces) -> Surprise:
    other = roll.blow.target if roll.figure == roll.blow.attacker else roll.blow.attacker
    return roll.figure, other, _swings(replace(roll, figure="", blow=None))[faces[0] - 1]


def _of_a_test(roll: Any, world: Any, faces: Faces) -> Surprise:
    needs = roll.needs(world)
    return roll.figure, "", (faces[0] <= needs) - min(12, max(0, needs)) / 12


@memo(2048)
def _harms(dice: tuple[Faces, ...], stopped: int, most: int) -> Sequence[float]:
    """For each total of the dice: the part above `stopped`, up to `most`, less its mean."""
    chances = np.ones(1)
    for faces in dice:
        chances = np.convolve(chances, np.bincount(faces) / len(faces))
    harms = (np.arange(len(chances)) - stopped).clip(0, most)
    return list((_A_WOUND * (harms - chances @ harms)).tolist())


@memo(1024)
def _wounds(count: int, toughness: int, most: int) -> Sequence[float]:
    return _harms((tuple(int(face >= toughness) for face in range(1, 13)),) * count, 0, most)


def _of_damage(roll: Any, world: Any, faces: Faces) -> Surprise:
    """Wounds past the last that a figure has count for nothing."""
    target, toughness = world.figure(roll.target), min(roll.toughness, 12)
    harms = _wounds(len(faces), toughness, max(1, target.wounds + target.hero - roll.wounds))
    return roll.figure, roll.target, harms[len([face for face in faces if face >= toughness])]


def _of_successes(dice: Sequence[Die], faces: Faces, stopped: int, most: int) -> float:
    return _harms(tuple([die.faces for die in dice]), stopped, max(1, most))[sum(faces)]


def _of_an_attack(roll: Any, world: Any, faces: Faces) -> Surprise:
    """Only the successes that pass a saga's armor, and that its target has the life for."""
    target, kept = world[roll.purpose.blow.target], sum([face.value for face in roll.kept])
    stopped = target.armor - roll.purpose.modifier - kept
    return roll.figure, target.id, _of_successes(roll.dice(world), faces, stopped, target.life)


def _of_a_defense(roll: Any, world: Any, faces: Faces) -> Surprise:
    blow, kept = roll.purpose.blow, sum([face.value for face in roll.kept])
    threat = roll.purpose.enough(world) - kept
    most = min(threat, world[blow.target].life)
    return roll.figure, blow.figure, _of_successes(roll.dice(world), faces, threat - most, most)


def _of_a_blow(roll: Any, world: Any, faces: Faces) -> Surprise:
    """A skirmish's hit counts for the part of its target's cost that it destroys."""
    target = world.figure(roll.target)
    worth = _A_POINT_OF_COST * (target.model.cost + 1) * min(1, roll.damage / max(1, target.health))
    return roll.figure, roll.target, worth * _passing(roll, world, faces)


OF_BLOWS: dict[str, Callable[[Any, Any, Faces], Surprise]] = {
    "crawl.to-hit": _of_a_swing,
    "crawl.deflect": _of_a_swing,
    "crawl.check": _of_a_test,
    "crawl.run-test": _of_a_test,
    "crawl.damage": _of_damage,
    "saga.attack": _of_an_attack,
    "saga.defense": _of_a_defense,
    "skirmish.to-hit": _of_a_blow,
}
"""By the kind of roll, which begins its stream's name. These are most of a game's luck."""

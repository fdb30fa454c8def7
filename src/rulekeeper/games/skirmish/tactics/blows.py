"""What a blow or a hazard can be expected to cost, from its odds on a table cut down to it.

Each memo is given all that its answer can turn on: the rules, and the one or two models.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from msgspec import Struct

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.hooks import (
    after_blow,
    attack_steps,
)
from rulekeeper.engine.moments import after_roll, before_roll
from rulekeeper.engine.odds import Assume, TooMuchWorkError, odds
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.skirmish.combat.attacks import ToHit, to_hit
from rulekeeper.games.skirmish.combat.modifiers import URGED, Attempt, Blow
from rulekeeper.games.skirmish.combat.rolls import succeeds
from rulekeeper.games.skirmish.model.terrain import Terrain
from rulekeeper.games.skirmish.model.world import (
    SIDES,
    Activation,
    Figure,
    Model,
    Weapon,
    World,
)
from rulekeeper.games.skirmish.movement.charge import on_charge
from rulekeeper.games.skirmish.rulebook import ATTACK
from rulekeeper.games.skirmish.space.contact import Contact
from rulekeeper.games.skirmish.space.terrain import footing
from rulekeeper.games.skirmish.tactics.values import OPEN_GROUND, share_left, stake
from rulekeeper.memo import memo
from rulekeeper.own_rules.binding import has_python
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.moments import ATTACKERS

Shares = tuple[float, ...]
"""Of each model on the cut-down table: how much of its worth it can expect to lose."""
_ROUGHLY: Assume[World] = Assume(budget=5000)
_OUTSIDE_A_BLOW = frozenset(
    (*get_args(Contact), "moves", "turn-starts", "turn-ends", "round-starts", "round-ends")
)
_NOT_THE_TARGETS = _OUTSIDE_A_BLOW | {"kills"}
_THE_ATTACKERS = ATTACKERS | {"charges", "knocks-down", "before-confirm-roll", "after-confirm-roll"}
_OF_ANOTHER = re.compile(r"\b(other|each|enemies|push|move)\b")
_ANYONE = Model(0, 0, 0, 1, 0, Weapon(0, 0), None, "neutral", 1, (), 0)
_SPOT = OPEN_GROUND.center
_SURE = ATTACK.says("A natural 20 needs no confirming.")


class Throw(Struct, frozen=True, gc=False):
    """An attack's roll, less its words."""

    needs: int
    critical_from: int = 20
    to_confirm: int = 0
    sure_critical: bool = False


class Land(Do[World]):
    """An attack whose dice are given. Only the tactician runs it, so it has no tag."""

    roll: ToHit
    result: Literal["dice", "miss", "hit", "critical"]

    def run(self, play: Play[World]) -> None:
        roll, world = self.roll, play.world
        if roll.figure and not world.figure(roll.figure).standing:
            return
        if self.result == "dice":
            play.then(roll)
        elif self.result == "miss":
            play.then(*after_blow(world, roll.figure, roll.target, roll.attempt, hit=False))
        else:
            roll.land(play, self.result == "critical")


def _lost(before: World, steps: tuple[Step[World], ...]) -> tuple[Shares, float]:
    """And the chance that the acting model is caught."""
    try:
        found = odds(before, *steps, assume=_ROUGHLY).outcomes
    except TooMuchWorkError:
        return (0.0,) * len(before.figures), 0.0
    shares = tuple(
        round(
            share_left(before, figure)
            - sum(p * share_left(w, w.figures[n]) for (w, _), p in found.items()),
            9,
        )
        for n, figure in enumerate(before.figures)
    )
    return shares, sum(p for (w, _), p in found.items() if w.activation and w.activation.stuck)


def _lost_by(table: World, landing: Land) -> Shares:
    """The last model is the target. If there are two, the first strikes."""
    if len(table.figures) == 1:
        return (0.0,) if landing.result == "miss" else _lost(table, (landing,))[0]
    (attacker, target), attempt = table.figures, landing.roll.attempt
    first = on_charge(table, Blow(attacker, target, charging=True)) if attempt.charging else ()
    ahead = attack_steps(table, attacker, target, attempt, landing)
    return _lost(table, (*first, *(ahead or (landing,))))[0]


_lost_by_dice = memo(20_000)(_lost_by)


@memo(1024)
def _chances(throw: Throw) -> tuple[float, float, float]:
    """Of a miss, an ordinary hit and a critical hit."""
    hits = [face for face in range(1, 21) if succeeds(face, 0, throw.needs)]
    confirms = sum(succeeds(face, throw.to_confirm, throw.needs) for face in range(1, 21)) / 20
    threats = sum(face >= throw.critical_from for face in hits) / 20
    critical = threats * (1 if throw.sure_critical else confirms)
    return 1 - len(hits) / 20, len(hits) / 20 - critical, critical


def _expected(table: World, attempt: Attempt, damage: int, *throws: Throw) -> list[Sequence[float]]:
    """What follows each result is worked out once for all rolls, unless a rule reads the dice."""
    attacker = table.figures[0].id if len(table.figures) > 1 else ""
    roll = ToHit(attacker, table.figures[-1].id, "", 0, 0, damage, attempt=attempt)
    if before_roll.is_used(table) or after_roll.is_used(table):
        return [_lost_by_dice(table, Land(_thrown(roll, throw), "dice")) for throw in throws]
    results = _results(table, roll)
    return [
        [miss * a + hit * b + critical * c for a, b, c in results]
        for miss, hit, critical in map(_chances, throws)
    ]


def _thrown(roll: ToHit, throw: Throw) -> ToHit:
    roll = replace(roll, armor=throw.needs, sure_critical=_SURE if throw.sure_critical else None)
    return replace(roll, critical_from=throw.critical_from, to_confirm=throw.to_confirm)


@memo(20_000)
def _results(table: World, roll: ToHit) -> list[tuple[float, ...]]:
    """For each model: its share of a miss, an ordinary hit and a critical hit."""
    found = (_lost_by(table, Land(roll, result)) for result in ("miss", "hit", "critical"))
    return list(zip(*found, strict=True))


@memo(50_000)
def _share_lost(
    rules: Rules,
    terrain: Terrain,
    marks: tuple[Data, ...],
    target: Figure,
    damage: int,
    throw: Throw,
) -> float:
    return _expected(World(rules, terrain, (target,), marks=marks), Attempt(), damage, throw)[0][0]


def _has_a_say(world: World, figure: Figure, idle: frozenset[str]) -> bool:
    """Whether the terrain that a model touches acts at any moment but these."""
    under = footing(world, figure)
    return bool(under.lent) and any(not feature.moments <= idle for feature in under.touching)


@memo(64)
def _has_python(rules: Rules) -> bool:
    return has_python(rules)


@memo(64)
def _reads_ids(rules: Rules) -> bool:
    """Whether some rule may tell apart two models of one side with the same card."""
    by_name = (not {*rule.carriers} <= {*SIDES} or ".id" in repr(rule) for rule in rules.own)
    return any(by_name) or _has_python(rules)


def unnamed(rules: Rules, figure: Figure) -> Figure:
    """A model on open ground, less what no rule reads in a fight, so that more are alike."""
    return _unnamed(rules, replace(figure, at=_SPOT))


@memo(4096)
def _unnamed(rules: Rules, figure: Figure) -> Figure:
    if _reads_ids(rules):
        return figure
    spent = tuple(f"{r.id}/" for r in book_of(rules).rules.values() if not r.triggers)
    counts = tuple(count for count in figure.counts if not count[0].startswith(spent))
    return replace(figure, id=figure.side, name="", counts=counts)


@memo(4096)
def _in_the_open(rules: Rules, figure: Figure) -> Figure:
    """Where no rule can tell them apart, models that take damage alike are weighed as one."""
    if figure.abilities or figure.statuses or rules.own or _has_python(rules):
        return _unnamed(rules, figure)
    card = figure.model
    traits = tuple(trait for trait in card.traits if trait in book_of(rules).rules)
    model = replace(_ANYONE, health=card.health, save=card.save, traits=traits)
    return replace(figure, id="", name="", side="red", model=model)


def harms(world: World, target: Figure, damage: int, throws: Iterable[Throw]) -> list[float]:
    """The points that each of some attack rolls can be expected to take off a model."""
    rules, worth = world.rules, stake(world, target)
    can_fall = 2 * damage >= target.health or target.abilities or rules.own
    if can_fall and _has_a_say(world, target, _NOT_THE_TARGETS):
        terrain, alone = world.terrain, target
    else:
        terrain, alone = OPEN_GROUND, _in_the_open(rules, replace(target, at=_SPOT))
    return [_share_lost(rules, terrain, world.marks, alone, damage, one) * worth for one in throws]


def harm(world: World, target: Figure, damage: int, throw: Throw) -> float:
    return harms(world, target, damage, (throw,))[0]


@memo(64)
def _answering(rules: Rules) -> tuple[frozenset[str], ...]:
    """The ids of the rules that may act in a blow: as the attacker's, as the target's, and as the
    target's with a look at the attacker. A rule that is everyone's goes by the empty id."""
    attacking, struck, answering = set(), set(), set()
    for rule in book_of(rules).rules.values():
        name = "" if rule.kind in ("house", "scenario") else rule.id
        for trigger in (each for each in rule.triggers if each.when not in _OUTSIDE_A_BLOW):
            if trigger.when in _THE_ATTACKERS or trigger.reach:
                attacking.add(name)
            if trigger.when not in _THE_ATTACKERS or trigger.reach:
                struck.add(name)
                if rules.own or _has_python(rules) or _OF_ANOTHER.search(repr(trigger)):
                    answering.add(name)
    return frozenset(attacking), frozenset(struck), frozenset(answering)


def _throw(roll: ToHit, bonus: int = 0) -> Throw:
    needs = roll.armor - roll.bonus - bonus
    return Throw(needs, roll.critical_from, roll.to_confirm, bool(roll.sure_critical))


def throw_of(world: World, blow: Blow) -> tuple[Throw, int]:
    """And its damage."""
    return _throw(roll := to_hit(world, blow)), roll.damage


def gains(world: World, blow: Blow, also_urged: bool = False) -> list[float]:
    """What a blow can be expected to win with all its modifiers, and what if urged on."""
    roll, (attacker, target) = to_hit(world, blow), blow[:2]
    throws = [_throw(roll), _throw(roll, URGED)] if also_urged else [_throw(roll)]
    attacking, struck, answering = _answering(world.rules)
    carried = book_of(world.rules).carried
    is_anyone = not attacking or attacking.isdisjoint(("", *carried(world, attacker)))
    of_target = ("", *carried(world, target)) if struck else ()
    if is_anyone and struck.isdisjoint(of_target):
        return harms(world, target, roll.damage, throws)
    if is_anyone and answering.isdisjoint(of_target):
        # No rule asks who strikes, so all attackers share one answer.
        attacker = Figure("?", "", attacker.side, _ANYONE, attacker.at, 1)
    terrain = world.terrain
    if not (
        _has_a_say(world, attacker, _OUTSIDE_A_BLOW) or _has_a_say(world, target, _OUTSIDE_A_BLOW)
    ):
        apart = attacker.radius + target.radius + blow.across_a_gap * (3 if blow.ranged else 0.5)
        terrain, (x, y) = OPEN_GROUND, _SPOT
        attacker = unnamed(world.rules, attacker).moved((x - apart, y))
        target = unnamed(world.rules, target)
    pair = World(world.rules, terrain, (attacker, target), marks=world.marks, round=1)
    traded = _expected(pair, roll.attempt, roll.damage, *throws)
    ours, theirs = stake(world, blow.attacker), stake(world, blow.target)
    return [won * theirs - lost * ours for lost, won in traded]


def gain(world: World, blow: Blow) -> float:
    return gains(world, blow)[0]


def peril(world: World, figure: Figure, steps: Iterable[Step[World]]) -> tuple[float, float]:
    """The points that some terrain's steps would cost a model, and its chance of being caught."""
    alone = figure.moved(_SPOT)
    share, caught = _peril(world.rules, world.marks, alone, tuple(steps))
    return share * stake(world, figure), caught


@memo(4096)
def _peril(
    rules: Rules, marks: tuple[Data, ...], figure: Figure, steps: tuple[Step[World], ...]
) -> tuple[float, float]:
    alone = World(rules, OPEN_GROUND, (figure,), marks=marks, activation=Activation(figure.id))
    shares, caught = _lost(alone, steps)
    return shares[0], caught

"""What an attack does, from the engine's odds for a bout in an empty ring.

Each bout is set up from its cache key alone, so no result depends on the games played before.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from rulekeeper.engine.data import astuple, picker, replace
from rulekeeper.engine.odds import chances, odds
from rulekeeper.engine.own import Status
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import whole_total
from rulekeeper.engine.steps import Step
from rulekeeper.games.crawl.abilities.needs import from_now_on, with_needs
from rulekeeper.games.crawl.combat.melee import all_blows, attack_refusals
from rulekeeper.games.crawl.combat.modifiers import (
    CRITICAL,
    FUMBLE,
    HIT,
    Blow,
    attack_terms,
    dice_terms,
    needs_terms,
    strike_line,
)
from rulekeeper.games.crawl.combat.ranged import Shot, missile_dice, shot_terms
from rulekeeper.games.crawl.combat.resolve import Hit, ToHit
from rulekeeper.games.crawl.model.board import Board, Section
from rulekeeper.games.crawl.model.equipment import SLOTS, Attempt, Boost, in_hand, stat
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, HEROES, MONSTERS, Figure, Item
from rulekeeper.games.crawl.model.world import Explored, World
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

Spread: TypeAlias = tuple[float, ...]
"""The chances of dealing 0, 1, 2... Wounds. The last stands for any more, too."""

MOST = 10
FATE_WOUNDS = 1.5
"""The Wounds that a Fate point is likely to cancel."""
_SHORT_OF_A_KILL = 0.7
"""Wounds count for less than their share of a kill, since the wounded strike as hard as ever."""
_FINISHING_OFF = 0.3
_LONGEST_STRIKE = 3
_NO_WOUNDS = (1.0,) + (0.0,) * MOST
_RING = Board((Section(((0, 0, 8, 2),)),))
_BASE_GAME = from_now_on(Rules("crawl"))
BLOW = Blow("striker", "struck")


class Prospect(NamedTuple):
    """What an attack is likely to do to its target."""

    share: float
    """The part of the target's value that it loses, on average."""
    fells: float
    """The chance that it goes down."""


class Bout(NamedTuple):
    wounds: Spread
    hits: float
    """The chance that the first blow hits."""
    fumbles: float
    modifier: int = 0
    """What the terms of a blow add up to where neither place nor company has a part."""


_BEARS_ON_A_BLOW = (
    *("side", "hero", "profile", "race", "profession", "college", *CHARACTERISTICS, "max_wounds"),
    *("max_fate", "traits", *SLOTS, "armor", "items", "spells", "light", "swayed", "marks"),
    *("abilities", "statuses"),
)
_values_of = picker(Figure, *_BEARS_ON_A_BLOW)


def build(figure: Figure) -> Figure:
    """A figure with only what bears on a blow, so that figures alike share their odds."""
    return _build(_values_of(astuple(figure)), min(1, figure.wounds))


@memo(4096)
def _build(values: tuple[Any, ...], wounds: int) -> Figure:
    figure = Figure("", "", wounds=wounds, **dict(zip(_BEARS_ON_A_BLOW, values, strict=True)))
    at_work = (i for i in figure.items if i.worn or (i.kind == "gear" and i.abilities))
    bare = replace(
        figure,
        items=tuple(at_work),
        statuses=tuple(Status(status.id) for status in figure.statuses),
        marks=tuple(mark for mark in figure.marks if isinstance(mark, Boost)),
    )
    return _shared(bare)


@memo(4096)
def _shared(bare: Figure) -> Figure:
    """One object for each build lets the memos compare keys by identity."""
    return bare


@memo(1024)
def at_ease(built: Figure) -> Figure:
    """A build without what passes with the fight."""
    return _shared(replace(built.with_trait("berserk", False), marks=(), statuses=(), wounds=1))


def ring_of(rules: Rules, striker: Figure, struck: Figure, gap: int = 1) -> World:
    figures = (
        replace(striker, id=BLOW.attacker, at=(0, 0)),
        replace(struck, id=BLOW.target, at=(gap + striker.large, 0)),
    )
    return with_needs(World(rules, _RING, figures, combat=True, explored=Explored((0,))))


def _dummy(toughness: int, traits: tuple[str, ...] = ()) -> Figure:
    return Figure("", "", MONSTERS, toughness=toughness, wounds=MOST, traits=traits)


def _wounds_dealt(ring: World, step: Step[World]) -> Spread:
    spread = odds(ring, step).spread(lambda world: MOST - world.figure(BLOW.target).wounds)
    return tuple(spread.get(wounds, 0.0) for wounds in range(MOST + 1))


def touches_of(figure: Figure) -> tuple[Status, ...]:
    """Its statuses of the base game that take the place of damage dice."""
    rules = book_of(_BASE_GAME).rules
    return tuple(
        status
        for status in figure.statuses
        if status.id in rules
        and any(each.when == "would-roll-damage" for each in rules[status.id].triggers)
    )


@memo(1024)
def hit_wounds(
    dice: int, toughness: int, touches: tuple[Status, ...] = (), traits: tuple[str, ...] = ()
) -> Spread:
    striker = Figure("", "", HEROES, weapon=Item("", "", least_dice=dice), statuses=touches)
    return _wounds_dealt(ring_of(_BASE_GAME, striker, _dummy(toughness, traits)), Hit(BLOW, False))


@memo(1024)
def _shot_wounds(needs: int, dice: int, toughness: int) -> Spread:
    ring = ring_of(_BASE_GAME, Figure("", "", HEROES), _dummy(toughness))
    bow = Item("", "", "bow", missile_dice=dice)
    return _wounds_dealt(ring, Shot(BLOW.attacker, BLOW.target, bow, needs))


@memo(4096)
def _both(first: Spread, second: Spread) -> Spread:
    both = [0.0] * (MOST + 1)
    for some, p in enumerate(first):
        for more, q in enumerate(second) if p else ():
            both[min(MOST, some + more)] += p * q
    return tuple(both)


def _mixed(parts: Iterable[tuple[float, Spread]]) -> Spread:
    return tuple(map(sum, zip(*([p * q for q in spread] for p, spread in parts), strict=True)))


@memo(4096)
def _blow(needs: int, wide: bool, hit: Spread) -> Bout:
    """One blow, with the first free attack of a critical."""
    roll, results = ToHit("", needs, wide, BLOW), dict.fromkeys((CRITICAL, HIT, FUMBLE), 0.0)
    for faces, p in chances(roll, World(_BASE_GAME, _RING)):
        results[roll.result(faces[0])] = p
    hits = results[CRITICAL] + results[HIT]
    free = _mixed([(hits, hit), (1 - hits, _NO_WOUNDS)])
    parts = [(results[HIT], hit), (results[CRITICAL], _both(hit, free)), (1 - hits, _NO_WOUNDS)]
    return Bout(_mixed(parts), hits, results[FUMBLE])


@memo(8192)
def bout(rules: Rules, striker: Figure, struck: Figure, change: int = 0) -> Bout:
    """A whole attack action between two builds, with a change to what each blow needs."""
    ring = ring_of(rules, striker, struck)
    striker, struck = ring.figures
    if attack_refusals(ring, striker, struck, Attempt(striker.weapon)):
        return Bout(_NO_WOUNDS, 0, 0)
    touches = touches_of(striker)
    traits = tuple(t for t in struck.traits if touches and t != "large")
    each = []
    for hand in all_blows(ring, striker):
        weapon = in_hand(ring, striker, hand)
        needs = whole_total(needs_terms(ring, striker, struck, Attempt(weapon)))
        dice = whole_total(dice_terms(ring, striker, struck, Attempt(weapon)))
        toughness = stat(ring, struck, "toughness", striker, Attempt(weapon))
        hit = hit_wounds(dice, min(toughness, 12), touches, traits)
        each.append(_blow(needs + change, weapon.two_handed, hit))
    wounds = each[0].wounds
    for later in each[1:]:
        wounds = _both(wounds, later.wounds)
    modifier = whole_total(attack_terms(ring, striker, struck, Attempt(striker.weapon)))
    return Bout(wounds, each[0].hits, sum(blow.fumbles for blow in each), modifier)


@memo(4096)
def volley(rules: Rules, shooter: Figure, weapon: Item, struck: Figure, gap: int) -> Spread:
    """A shot between two builds."""
    ring = ring_of(rules, shooter, struck, gap)
    shooter, struck = ring.figures
    if attack_refusals(ring, shooter, struck, Attempt(weapon, ranged=True)):
        return _NO_WOUNDS
    return shot_between(ring, shooter, weapon, struck)


def shot_between(world: World, shooter: Figure, weapon: Item, target: Figure) -> Spread:
    return _shot_wounds(
        whole_total(shot_terms(world, shooter, target, weapon)),
        whole_total(missile_dice(world, shooter, target, weapon)),
        stat(world, target, "toughness", shooter, Attempt(weapon, ranged=True)),
    )


@memo(1024)
def strike_range(rules: Rules, striker: Figure) -> int:
    """How many squares off a build can strike."""
    for gap in range(_LONGEST_STRIKE, 1, -1):
        ring = ring_of(rules, striker, _dummy(1), gap)
        if strike_line(ring, ring.figures[0], striker.weapon, ring.figures[1]):
            return gap
    return 1


@memo(16384)
def prospect(spread: Spread, wounds: int, fate: int) -> Prospect:
    """For a target with so many Wounds and Fate points."""
    if wounds <= 0:
        return Prospect(0 if fate else _FINISHING_OFF * (1 - spread[0]), 0)
    fells, scratches = sum(spread[wounds:]), sum(n * p for n, p in enumerate(spread[:wounds]))
    if fate:
        lost = scratches + fells * FATE_WOUNDS
        return Prospect(_SHORT_OF_A_KILL * lost / (wounds + fate * FATE_WOUNDS), 0)
    return Prospect(fells + _SHORT_OF_A_KILL * scratches / wounds, fells)

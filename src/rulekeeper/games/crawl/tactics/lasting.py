"""What a status, a boost or an ability is worth: what it changes in a round, times the rounds."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.odds import TooMuchWorkError, odds
from rulekeeper.engine.own import OwnRule, Status
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Step
from rulekeeper.games.crawl.abilities.words import WEAPON_WORDS
from rulekeeper.games.crawl.combat.modifiers import Blow
from rulekeeper.games.crawl.combat.resolve import Strike
from rulekeeper.games.crawl.model.equipment import Boost
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import Steps, World
from rulekeeper.games.crawl.space.occupancy import near
from rulekeeper.games.crawl.tactics.attack_odds import BLOW, FATE_WOUNDS, ring_of, touches_of
from rulekeeper.games.crawl.tactics.fighters import (
    YARDSTICKS,
    Fighter,
    exchange,
    fighter,
    shot_gain,
)
from rulekeeper.games.crawl.tactics.own_effects import is_used_up, number
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.steps import Scope, triggers_at

_A_FIGHT, _LATER_FIGHTS = 3, 2
"""In rounds: what is likely to be left of this fight, and what those to come add for the party."""
_NOT_YET_IN_REACH = 0.6
_MOST_FOES = 3
_A_WOUND_DEALT, _A_WOUND_LOST = 0.3, 0.7
"""The second is a share of the figure's value, spread over all that it can lose."""
_FULL, _HURT = 9, 6
_EACH_ROUND = ("turn-starts", "turn-ends", "round-starts", "round-ends", "gm-phase-starts")
_IN_A_BLOW = WEAPON_WORDS | {"is-attacked", "is-hit", "is-missed", "would-be-wounded", "is-wounded"}
_FOR_THE_FIGHT = ("combat-ends", "game-ends", "")
_IN_THE_ODDS = ("to-hit", "damage-dice", "blows", "ws", "bs", "strength", "toughness")
_A_POINT, _A_POINT_FOR_MANY = 0.02, 0.1
"""Of a number that a bout does not show; and of one that it does, given to others."""
_A_REFUSAL = {"moving": -0.2, "casting": -0.3}

Foes: TypeAlias = tuple[tuple[Fighter, bool], ...]
"""Each with whether it is at hand."""


def foes_of(world: World, figure: Figure) -> Foes:
    """The nearest few, or else a common enemy."""
    (x, y), rules = figure.at, world.rules
    found = [f for f in world.figures if f.side != figure.side and f.wounds > 0 and not f.stance]
    found.sort(key=lambda foe: max(abs(foe.at[0] - x), abs(foe.at[1] - y)))
    foes = [(fighter(rules, foe), near(foe, figure, 1)) for foe in found[:_MOST_FOES]]
    return tuple(foes) or ((fighter(rules, YARDSTICKS[figure.side]), False),)


@memo(8192)
def _against(me: Fighter, foe: Fighter) -> tuple[float, float]:
    """What it gains by its turn, and the share of its value that it loses by the foe's."""
    deals, bow = exchange(me, foe).gain, me.build.ranged
    if me.build.hero and "fearsome" in foe.build.traits:
        deals *= min(12, me.stat("bravery")) / 12
    if bow and bow.kind == "bow":
        deals = (deals + shot_gain(me, bow, foe)) / 2
    return deals, exchange(foe, me).gain / me.value


def _by_the_odds(plain: Fighter, changed: Fighter, foes: Foes) -> float:
    deals = changed_deals = saved = 0.0
    for foe, is_close in foes:
        before, after = _against(plain, foe), _against(changed, foe)
        weight = 1 if is_close else _NOT_YET_IN_REACH
        deals, changed_deals = max(deals, weight * before[0]), max(changed_deals, weight * after[0])
        saved += (before[1] - after[1]) * (1 if is_close else _NOT_YET_IN_REACH / _MOST_FOES)
    return changed_deals - deals + saved * plain.value


class _Toll(NamedTuple):
    dealt: float = 0
    lost: float = 0
    skipped: float = 0
    """The chance that it loses its turn."""


@memo(1024)
def _toll(rules: Rules, figure: Figure, steps: Steps) -> _Toll:
    """In Wounds, by the real steps, in a ring with a common enemy."""
    me, foe = (
        replace(f, wounds=_HURT, max_wounds=_FULL) for f in (figure, YARDSTICKS[figure.side])
    )
    try:
        found = odds(
            replace(ring_of(rules, me, foe), queue=(BLOW.attacker,)), *steps, assume=ROUGHLY
        )
    except TooMuchWorkError:
        return _Toll()
    return _Toll(
        found.mean(lambda world: _lost(world.figure(BLOW.target))),
        found.mean(lambda world: _lost(world.figure(BLOW.attacker))),
        found.chance(lambda world: not world.queue),
    )


def _lost(figure: Figure) -> float:
    return _HURT - max(0, figure.wounds) - FATE_WOUNDS * figure.fate


def _worth_of_toll(me: Fighter, build: Figure, *steps: Step[World]) -> float:
    toll = _toll(me.rules, build, steps)
    lasts = max(me.wounds, build.max_wounds / 2) + FATE_WOUNDS * me.fate
    lost = min(1, _A_WOUND_LOST * toll.lost / lasts) * me.value
    return _A_WOUND_DEALT * (toll.dealt - toll.skipped * me.punch) - lost


def _by_real_blows(plain: Fighter, changed: Fighter) -> float:
    """One each way. It is slower than a bout, but shows what triggers do."""
    return sum(
        _worth_of_toll(plain, changed.build, strike) - _worth_of_toll(plain, plain.build, strike)
        for strike in (Strike(BLOW), Strike(Blow(BLOW.target, BLOW.attacker)))
    )


def _beside_the_odds(me: Fighter, rule: OwnRule) -> float:
    found = 0.0
    for each in rule.modifiers:
        points, counts = number(each.add), each.to in _IN_THE_ODDS
        if each.reach:
            points *= {"friend": 1, "enemy": -1, "any": 0}[each.reach.side]
            found += points * (_A_POINT_FOR_MANY if counts else _A_POINT)
        elif not counts:
            found += points * _A_POINT
    for refusal in rule.refusals:
        if not refusal.reach and (me.spells or refusal.what != "casting"):
            found += _A_REFUSAL.get(refusal.what, 0)
    return found


@memo(4096)
def _with(me: Fighter, change: Status | Boost) -> Fighter:
    if isinstance(change, Boost):
        return me.but(marks=me.build.marked(change).marks)
    return me.but(statuses=tuple(dict.fromkeys((*me.build.statuses, change))))


@memo(4096)
def _without(me: Fighter, change: Status | Boost) -> Fighter:
    marks, statuses = me.build.marks, me.build.statuses
    return me.but(
        marks=tuple(each for each in marks if each != change),
        statuses=tuple(each for each in statuses if each != change),
    )


@memo(4096)
def round_worth(me: Fighter, change: Status | Boost, foes: Foes) -> float:
    """To one who lacks it. Any ability can stand as a status."""
    changed = _with(me, change)
    if changed.build == me.build:
        return 0
    if isinstance(change, Boost):
        points = change.amount * (change.characteristic not in _IN_THE_ODDS)
        return _by_the_odds(me, changed, foes) + _A_POINT * points
    if (rule := book_of(me.rules).rules.get(change.id)) is None:
        return 0
    is_a_touch = change in touches_of(changed.build)
    if is_a_touch and touches_of(me.build):
        return 0
    if is_a_touch or _IN_A_BLOW.isdisjoint(trigger.when for trigger in rule.triggers):
        found = _by_the_odds(me, changed, foes)
    else:
        found = _by_real_blows(me, changed)
    scope = Scope(rule.id, BLOW.attacker, "", BLOW.attacker)
    if unasked := [step for word in _EACH_ROUND for step in triggers_at(rule, word, scope)]:
        found += _worth_of_toll(me, changed.build, *unasked)
    return found + _beside_the_odds(me, rule)


def worth_of(me: Fighter, change: Status | Boost, foes: Foes) -> float:
    """For as long as it lasts, to one who lacks it. An author's hint stands in its place."""
    if isinstance(change, Boost):
        return _A_FIGHT * round_worth(me, change, foes)
    rule, bare = book_of(me.rules).rules.get(change.id), Status(change.id)
    if rule is None or bare in me.build.statuses:
        return 0
    if rule.worth is not None:
        return rule.worth
    rounds = _A_FIGHT + _LATER_FIGHTS * (me.build.in_party and change.until != "combat-ends")
    if change.until not in _FOR_THE_FIGHT or is_used_up(rule):
        rounds = 1
    return min(rounds, change.turns or rounds) * round_worth(me, bare, foes)


def worth_to(world: World, figure: Figure, changes: Iterable[Status | Boost]) -> float:
    me, foes = fighter(world.rules, figure), foes_of(world, figure)
    return sum(worth_of(me, change, foes) for change in changes)


def worth_held(world: World, figure: Figure) -> float:
    """Of the statuses and boosts that a figure has."""
    me, foes = fighter(world.rules, figure), foes_of(world, figure)
    boosts = sum(worth_of(_without(me, b), b, foes) for b in figure.marks if isinstance(b, Boost))
    return boosts + sum(worth_of(_without(me, Status(s.id)), s, foes) for s in figure.statuses)

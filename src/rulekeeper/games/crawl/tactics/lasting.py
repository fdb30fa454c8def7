"""What a status, a boost or an ability is worth: what it changes in a round, times the rounds."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.odds import TooMuchWorkError, odds
from rulekeeper.engine.own import OwnRule, Status
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Step
from rulekeeper.games.crawl.combat.modifiers import Blow
from rulekeeper.games.crawl.combat.resolve import Strike
from rulekeeper.games.crawl.model.equipment import Boost
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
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


class _Round(NamedTuple):
    dealt: float
    lost: float
    skipped: float
    """The chance that it loses its turn."""


@memo(1024)
def _a_round(rules: Rules, figure: Figure, rule: OwnRule | None) -> _Round:
    """By the real steps: a blow each way with a common enemy, and what a rule does unasked."""
    me, foe = (
        replace(f, wounds=_HURT, max_wounds=_FULL) for f in (figure, YARDSTICKS[figure.side])
    )
    ring = replace(ring_of(rules, me, foe), queue=(BLOW.attacker,))
    runs: list[list[Step[World]]] = [[Strike(BLOW)], [Strike(Blow(BLOW.target, BLOW.attacker))]]
    if rule:
        scope = Scope(rule.id, BLOW.attacker, "", BLOW.attacker)
        runs.append([step for word in _EACH_ROUND for step in triggers_at(rule, word, scope)])
    dealt = lost = skipped = 0.0
    for steps in runs:
        try:
            found = odds(ring, *steps, assume=ROUGHLY)
        except TooMuchWorkError:
            continue
        dealt += found.mean(lambda world: _lost(world.figure(BLOW.target)))
        lost += found.mean(lambda world: _lost(world.figure(BLOW.attacker)))
        skipped += found.chance(lambda world: not world.queue)
    return _Round(dealt, lost, min(1, skipped))


def _lost(figure: Figure) -> float:
    return _HURT - max(0, figure.wounds) - FATE_WOUNDS * figure.fate


def _by_its_triggers(plain: Fighter, changed: Fighter, rule: OwnRule) -> float:
    before, after = (
        _a_round(plain.rules, plain.build, None),
        _a_round(plain.rules, changed.build, rule),
    )
    lasts = max(plain.wounds, plain.build.max_wounds / 2) + FATE_WOUNDS * plain.fate
    lost = min(1, _A_WOUND_LOST * (after.lost - before.lost) / lasts) * plain.value
    return _A_WOUND_DEALT * (after.dealt * (1 - after.skipped) - before.dealt) - lost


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
    is_in_a_bout = not rule.triggers or change in touches_of(changed.build)
    if is_in_a_bout and touches_of(me.build) and change in touches_of(changed.build):
        return 0
    found = _by_the_odds(me, changed, foes) if is_in_a_bout else _by_its_triggers(me, changed, rule)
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

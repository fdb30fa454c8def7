"""A scenario's own ways to win, read from its rules: how far along they are, and what helps."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.odds import TooMuchWorkError, odds
from rulekeeper.engine.own import Effect, OwnAction, OwnRule, Trigger
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Step
from rulekeeper.games.skirmish.abilities.vocabulary import WON
from rulekeeper.games.skirmish.model.world import SIDES, World, other
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of, effects_in, effects_of
from rulekeeper.own_rules.expressions import parsed

A_WIN = 50
"""In points of models."""
_USUAL = 5
"""Taken for the count that wins, where that is no plain number."""


class Counter(NamedTuple):
    """One on which a win turns."""

    name: str
    is_the_tables: bool
    side: str
    """Whom it helps as it rises; empty for the side of the model that has it."""
    enough: float
    """Below 0 where it does that side harm."""


def _ends(effects: Iterable[Effect]) -> Iterator[Effect]:
    return (effect for effect in effects if effect.verb in ("win", "lose"))


@memo(64)
def has_own_goals(rules: Rules) -> bool:
    return any(any(_ends(effects_of(rule))) for rule in book_of(rules).rules.values())


@memo(64)
def _counters(rules: Rules) -> list[Counter]:
    found: dict[tuple[str, bool, str, bool], Counter] = {}
    for rule in book_of(rules).rules.values():
        parts: Sequence[Trigger | OwnAction] = (*rule.triggers, *rule.actions)
        for part in parts:
            for end, tests in _tests(part.then, [(part.condition, 1)]):
                side, wins = end.get(end.verb), 1 if end.verb == "win" else -1
                if side not in SIDES:
                    side = rule.carriers[0] if rule.carriers in [(s,) for s in SIDES] else ""
                for text, holds in (test for test in tests if test[0]):
                    for one in _compared(rules, rule, parsed(text), holds * wins, side):
                        found[*one[:3], one.enough > 0] = one
    return list(found.values())


def _tests(
    effects: Iterable[Effect], tests: list[tuple[str, int]]
) -> Iterator[tuple[Effect, list[tuple[str, int]]]]:
    """Each win or loss, with the conditions that must hold (1) or fail (-1) for it."""
    for effect in effects:
        within = effects_in([replace(effect, otherwise=())])
        yield from ((end, [*tests, (effect.condition, 1)]) for end in _ends(within))
        yield from _tests(effect.otherwise, [*tests, (effect.condition, -1)])


def _compared(rules: Rules, rule: OwnRule, tree: ast.AST, way: int, side: str) -> Iterator[Counter]:
    if not isinstance(tree, ast.Compare):
        way = -way if isinstance(tree, ast.UnaryOp) else way
        for child in ast.iter_child_nodes(tree):
            yield from _compared(rules, rule, child, way, side)
        return
    is_less, is_equal = (isinstance(tree.ops[0], each) for each in (ast.Lt | ast.LtE, ast.Eq))
    is_more = isinstance(tree.ops[0], ast.Gt | ast.GtE)
    one, two = tree.left, tree.comparators[0]
    for counted, bar, is_low in ((one, two, is_less), (two, one, is_more)):
        count = _number(rules, rule, bar)
        enough = (-way if is_low or (is_equal and count <= 0) else way) * (abs(count) or _USUAL)
        for call in ast.walk(counted):
            if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("count"):
                is_the_tables = isinstance(call.func, ast.Name)
                if side or not is_the_tables:
                    yield Counter(str(ast.literal_eval(call.args[0])), is_the_tables, side, enough)


def _number(rules: Rules, rule: OwnRule, tree: ast.expr) -> float:
    if isinstance(tree, ast.Constant) and isinstance(tree.value, int | float):
        return tree.value
    named = (s.name for s in rule.settings if s.name.replace("-", "_") == ast.unparse(tree))
    return next((book_of(rules).setting(rule, name) for name in named), _USUAL)


def progress(world: World, side: str) -> float:
    """By how much a side is the nearer to such a win: 1 when it has won, -1 when it has lost."""
    if not has_own_goals(world.rules):
        return 0.0
    if won := world.count(WON + side) - world.count(WON + other(side)):
        return won
    ahead = 0.0
    for name, is_the_tables, whose, enough in _counters(world.rules):
        for each in [whose] if whose else SIDES:
            holders = [world] if is_the_tables else [f for f in world.on_table() if f.side == each]
            count = max((holder.count(name) for holder in holders), default=0)
            ahead += (0.8 if each == side else -0.8) * max(-1, min(1, count / enough))
    return max(-0.9, min(0.9, ahead))


def gained_by(world: World, side: str, *steps: Step[World]) -> float:
    """What some steps can be expected to bring a side toward such a win, in points."""
    try:
        after = odds(world, *steps, assume=ROUGHLY).mean(lambda later: progress(later, side))
    except TooMuchWorkError:
        return 0.0
    return round(A_WIN * (after - progress(world, side)), 2)

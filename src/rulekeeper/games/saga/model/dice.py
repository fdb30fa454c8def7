"""Pools of colored dice, and the words for them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rulekeeper.engine.rules import Rule
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import listed
from rulekeeper.memo import memo

YELLOW, ORANGE, RED = COLORS = ("yellow", "orange", "red")

Pool: TypeAlias = tuple[str, ...]
"""A color for each die. One that gives a free reroll ends in `*`."""


class Dice(NamedTuple):
    """Some dice of a roll, with the rule that gave them."""

    pool: Pool
    reason: Reason


@memo(4096)
def given(rule: Rule, pool: Pool, why: str) -> Dice:
    return Dice(pool, rule.says(f"{why}: {worded(pool)}."))


def pooled(dice: Iterable[Dice]) -> Pool:
    pool: Pool = ()
    for some in dice:
        pool += some.pool
    return pool


def color(die: str) -> str:
    return die.rstrip("*")


@memo(1024)
def colors(pool: Pool) -> tuple[str, ...]:
    return tuple(map(color, pool))


def counted(pool: Pool) -> dict[str, int]:
    return dict(Counter(colors(pool)))


@memo(1024)
def worded(pool: Pool) -> str:
    """Such as `2 red and 1 orange*`."""
    return listed(f"{pool.count(die)} {die}" for die in dict.fromkeys(pool)) or "no dice"

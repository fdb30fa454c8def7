"""What is summed for each version, pair of versions and rule, with games that show it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from rulekeeper.lab.counting.intervals import Measure, Sums
from rulekeeper.lab.playing.outcomes import Outcome
from rulekeeper.lab.playing.uses import Use
from rulekeeper.lab.study import Contrast

_SELDOM = 0.05


class Example(NamedTuple):
    """A game to watch, in one version or side by side in two."""

    number: int
    arms: tuple[int, ...]
    rule: str = ""
    """It is shown from where this first comes up."""

    @classmethod
    def of(cls, *games: Outcome) -> "Example":
        return cls(games[0].number, tuple(game.arm for game in games))


Doer: TypeAlias = tuple[str, str, str]
"""`figure` or `action`, then its side and its name."""


@dataclass
class ArmTally:
    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    draws: int = 0
    timed_out: int = 0
    stalled: int = 0
    steps: int = 0
    turns: int = 0
    casualties: Counter[str] = field(default_factory=Counter)
    falls: Counter[tuple[float, ...]] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    lead_changes: Sums = field(default_factory=Sums)
    decided: Sums = field(default_factory=Sums)
    damage: Counter[Doer] = field(default_factory=Counter)
    kills: Counter[Doer] = field(default_factory=Counter)
    _firsts: dict[Hashable, dict[float, Example]] = field(default_factory=dict)
    """For each thing that is measured, the first game with each value."""

    def add(self, outcome: Outcome) -> None:
        is_drawn = not (outcome.winner or outcome.stalled)
        self.games += 1
        self.wins.update(filter(None, [outcome.winner]))
        self.draws += is_drawn
        self.timed_out += outcome.timed_out
        self.stalled += outcome.stalled
        self.steps += outcome.steps
        self.turns += outcome.turns
        self.lengths[outcome.turns] += 1
        self.casualties.update(outcome.casualties)
        self.falls.update([tuple([round(2 * value) / 2 for value in at]) for at in outcome.falls])
        ends = {"draws": is_drawn, "timed_out": outcome.timed_out, "stalled": outcome.stalled}
        values: dict[Hashable, float] = {end: 1 for end, is_so in ends.items() if is_so}
        values |= {("wins", outcome.winner): 1, "turns": outcome.turns}
        values |= {("fallen", side): count for side, count in outcome.casualties.items()}
        if lead := outcome.lead:
            self.lead_changes.add(lead.changes)
            values["lead_changes"] = lead.changes
            if lead.decided is not None:
                self.decided.add(lead.decided)
                values["decided"] = round(lead.decided, 1)
        for side, figure, action, damage, kills in outcome.work:
            for doer in ("figure", side, figure), ("action", side, action):
                self.damage[doer] += damage
                self.kills[doer] += kills
                values[doer] = values.get(doer, 0) + damage
        example = Example.of(outcome)
        for what, value in values.items():
            self._firsts.setdefault(what, {}).setdefault(value, example)

    def example(self, what: Hashable, near: float = 1) -> Example | None:
        """The first game in which that came nearest to a value."""
        firsts = self._firsts.get(what)
        return firsts[min(firsts, key=lambda value: abs(value - near))] if firsts else None

    def usual_turns(self) -> list[int]:
        """Four games in five take from the first of these to the second."""
        ends, seen = list[int](), 0
        for turns, games in sorted(self.lengths.items()):
            seen += games
            ends += [turns for share in (0.1, 0.9)[len(ends) :] if seen >= share * self.games]
        return ends

    def doers(self, by: str) -> list[Doer]:
        """Those that do the most harm first."""
        return [doer for doer, _ in self.damage.most_common() if doer[0] == by]


class Difference(IntEnum):
    """How a pair's games differ, the best to watch first."""

    WINNERS = 0
    ONE_DRAWN = 1
    STORIES = 2
    NOTHING = 3


def _difference(off: Outcome, on: Outcome) -> Difference:
    if off.winner != on.winner:
        return Difference.WINNERS if off.winner and on.winner else Difference.ONE_DRAWN
    return Difference.NOTHING if off.story == on.story else Difference.STORIES


def effect_of(contrast: Contrast, results: Mapping[int, float]) -> float:
    effect = results[contrast.on] - results[contrast.off]
    return effect - (results[contrast.less[1]] - results[contrast.less[0]] if contrast.less else 0)


@dataclass
class PairTally:
    effect: Measure
    changed: int = 0
    """Pairs in which anything at all went differently."""
    turns: Sums = field(default_factory=Sums)
    casualties: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))
    firsts: dict[tuple[Difference, int], Example] = field(default_factory=dict)
    """By how its games differ, and which way that moves the win rate."""

    def add(self, off: Outcome, on: Outcome, side: str, sides: Mapping[str, str]) -> None:
        way = (on.winner == side) - (off.winner == side)
        self.firsts.setdefault((_difference(off, on), way), Example.of(off, on))
        self.turns.add(on.turns - off.turns)
        for each in sides:
            self.casualties[each].add(on.casualties.get(each, 0) - off.casualties.get(each, 0))

    @property
    def pairs(self) -> int:
        return self.effect.counted.count

    @property
    def best(self) -> tuple[Difference, Example]:
        """The pair to watch. If it can, it goes the way that the effect does."""
        kind = min(self.firsts, key=lambda key: (key[0], -key[1] * self.effect.counted.total))
        return kind[0], self.firsts[kind]


@dataclass
class UseTally:
    offered: float = 0
    chosen: int = 0
    fired: int = 0
    games_offered: float = 0
    games_chosen: int = 0
    examples: dict[str, Example] = field(default_factory=dict)
    """The first game in which it was `offered`, `chosen` and `fired`."""

    @property
    def use(self) -> Use:
        return Use(round(self.offered), self.chosen, self.fired)

    @property
    def is_ignored(self) -> bool:
        return self.games_chosen < _SELDOM * self.games_offered


class UsesTally:
    """Offers that were passed over are counted in a sample of the games, and scaled to all."""

    def __init__(self) -> None:
        self._rules = defaultdict[str, UseTally](UseTally)
        self._passed_over, self._games_passed_over = Counter[str](), Counter[str]()
        self.games = self.sampled = 0

    def add(self, game: Outcome) -> None:
        self.games += 1
        for rule, use in game.uses.items():
            tally = self._rules[rule]
            tally.offered += use.offered
            tally.chosen += use.chosen
            tally.fired += use.fired
            tally.games_offered += use.offered > 0
            tally.games_chosen += use.chosen > 0
            for count, times in zip(use._fields, use):  # noqa: B905
                if times and count not in tally.examples:
                    tally.examples[count] = Example(game.number, (game.arm,), rule)
        self.sampled += game.passed_over is not None
        for rule, times in (game.passed_over or {}).items():
            self._passed_over[rule] += times
            self._games_passed_over[rule] += not game.uses.get(rule, Use()).offered
            self._rules[rule].examples.setdefault(
                "offered", Example(game.number, (game.arm,), rule)
            )

    def by_rule(self) -> dict[str, UseTally]:
        scale = self.games / max(self.sampled, 1)
        return {
            rule: replace(
                tally,
                offered=tally.offered + scale * self._passed_over[rule],
                games_offered=tally.games_offered + scale * self._games_passed_over[rule],
            )
            for rule, tally in self._rules.items()
        }

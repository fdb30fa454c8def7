"""What is summed for each version, pair of versions and rule, with games that show it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from rulekeeper.lab.counting.intervals import Measure, Sums
from rulekeeper.lab.playing.games import Outcome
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


class Doer(NamedTuple):
    by: str
    """`figure` or `action`."""
    side: str
    name: str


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
        self.falls.update(tuple(round(2 * value) / 2 for value in at) for at in outcome.falls)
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
        for work in outcome.work:
            for doer in (
                Doer("figure", work.side, work.figure),
                Doer("action", work.side, work.action),
            ):
                self.damage[doer] += work.damage
                self.kills[doer] += work.kills
                values[doer] = values.get(doer, 0) + work.damage
        for what, value in values.items():
            self._firsts.setdefault(what, {}).setdefault(value, Example.of(outcome))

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
        return [doer for doer, _ in self.damage.most_common() if doer.by == by]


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
    use: Use = Use()  # noqa: RUF009
    games_offered: int = 0
    games_chosen: int = 0
    examples: dict[str, Example] = field(default_factory=dict)
    """The first game in which it was `offered`, `chosen` and `fired`."""

    def add(self, use: Use, game: Example) -> None:
        self.use = self.use.plus(use)
        self.games_offered += use.offered > 0
        self.games_chosen += use.chosen > 0
        for count, times in zip(use._fields, use, strict=True):
            if times:
                self.examples.setdefault(count, game)

    @property
    def is_ignored(self) -> bool:
        return self.games_chosen < _SELDOM * self.games_offered

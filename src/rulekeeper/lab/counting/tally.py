"""Running totals of a study. Games count in the order of their seeds, however they come in."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from rulekeeper.games import load_game
from rulekeeper.lab.counting.intervals import (
    GAMES_A_LOOK,
    Interval,
    Measure,
    Sums,
    fewest_games,
    final,
    is_look,
    unbounded,
)
from rulekeeper.lab.counting.search import Search
from rulekeeper.lab.counting.worth_of_luck import LuckWorth
from rulekeeper.lab.playing.games import Outcome
from rulekeeper.lab.playing.uses import UseTally
from rulekeeper.lab.study import Contrast, Study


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
    examples: dict[str, int] = field(default_factory=dict)
    """The number of the first game that each side won, and of the first that none did."""
    lengths: Counter[int] = field(default_factory=Counter)
    lead_changes: Sums = field(default_factory=Sums)
    decided: Sums = field(default_factory=Sums)
    damage: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    kills: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """Both by side, figure and action."""
    closest: tuple[int, int] = (0, 0)
    """The most changes of lead in a game, and the first game with so many."""

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.examples.setdefault(outcome.winner or "", outcome.number)
        self.wins.update(filter(None, [outcome.winner]))
        self.draws += not (outcome.winner or outcome.stalled)
        self.timed_out += outcome.timed_out
        self.stalled += outcome.stalled
        self.steps += outcome.steps
        self.turns += outcome.turns
        self.lengths[outcome.turns] += 1
        self.casualties.update(outcome.casualties)
        self.falls.update(tuple(round(2 * value) / 2 for value in at) for at in outcome.falls)
        if lead := outcome.lead:
            self.lead_changes.add(lead.changes)
            if lead.changes > self.closest[0]:
                self.closest = lead.changes, outcome.number
            if lead.decided is not None:
                self.decided.add(lead.decided)
        for work in outcome.work:
            self.damage[work[:3]] += work.damage
            self.kills[work[:3]] += work.kills

    def usual_turns(self) -> list[int]:
        """Four games in five take from the first of these to the second."""
        ends, seen = list[int](), 0
        for turns, games in sorted(self.lengths.items()):
            seen += games
            ends += [turns for share in (0.1, 0.9)[len(ends) :] if seen >= share * self.games]
        return ends

    def work(self, by: str) -> list[dict[str, Any]]:
        """For each `figure` or each `action`: the harm that it does in a game, the most first."""
        damage, kills = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for key, amount in self.damage.items():
            whose = key[0], key[1 if by == "figure" else 2]
            damage[whose] += amount
            kills[whose] += self.kills[key]
        return [
            {"side": key[0], by: key[1], "damage": amount / self.games}
            | {"kills": kills[key] / self.games}
            for key, amount in damage.most_common()
        ]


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


def _effect(contrast: Contrast, results: Mapping[int, float]) -> float:
    effect = results[contrast.on] - results[contrast.off]
    return effect - (results[contrast.less[1]] - results[contrast.less[0]] if contrast.less else 0)


@dataclass
class PairTally:
    effect: Measure
    changed: int = 0
    """Pairs in which anything at all went differently."""
    example: tuple[Difference, int] | None = None
    """The pair to watch: how its games differ, and its number."""
    turns: Sums = field(default_factory=Sums)
    casualties: defaultdict[str, Sums] = field(default_factory=lambda: defaultdict(Sums))

    @property
    def pairs(self) -> int:
        return self.effect.counted.count


class Tally:
    def __init__(self, study: Study) -> None:
        self.study, plan = study, study.plan
        stops = bool(study.precision)
        self.sides = load_game(study.game).sides
        self.arms = [ArmTally() for _ in plan.arms]
        self.contrasts = [
            PairTally(Measure(2 if each.less else 1, len(plan.contrasts), stops=stops))
            for each in plan.contrasts
        ]
        self.rate = Measure.rate()
        self.answers = [each.effect for each in self.contrasts] or [self.rate]
        self.uses = defaultdict[str, UseTally](UseTally)
        self.opinions = {bot: Tally(study.played_by(bot)) for bot in study.opinions}
        self.search = Search(plan.values, plan.target, study.search) if study.search else None
        self.games = 0
        """Of each version, a search's aside."""
        self.is_sharp = False
        self.seeds = 0
        """Those below it are counted in every arm. The few games above it wait in `_open`."""
        self._open: dict[int, dict[int, Outcome]] = {}
        self._counted = 0
        self._trend, self._luck = Measure(most=2, stops=stops), LuckWorth()
        self._gaps = {bot: [Sums() for _ in self.answers] for bot in study.opinions}

    @property
    def done(self) -> int:
        return self._counted + sum(map(len, self._open.values()))

    @property
    def total(self) -> int:
        """For a study that plays to a precision, this is a forecast until it is finished."""
        if self.is_finished:
            return self.done
        games = self.study.games
        if precision := self.study.precision:
            # Before the games say more, it goes by a spread that is usual.
            spread = self.games * self.margin**2 if self.games >= GAMES_A_LOOK * 2 else 1
            needed = max(spread / precision**2, fewest_games(precision), self.games + 1)
            games = min(games, GAMES_A_LOOK * math.ceil(needed / GAMES_A_LOOK))
        return max(self.study.games_in_all(games), self.done + 1)

    @property
    def is_finished(self) -> bool:
        return self.is_sharp or self.games == self.study.games

    @property
    def margin(self) -> float:
        """Of the widest interval that would be reported now."""
        return max(self.answer(index).margin for index in range(len(self.answers)))

    def arms_at(self, number: int) -> list[int]:
        """Those that play a seed. None do past the end, nor while a search has yet to say which."""
        searched = self.search.games if self.search else 0
        if self.is_finished or number >= searched + self.study.games:
            return []
        arms = list(range(len(self.arms)))
        if self.search:
            arms = [] if (arm := self.search.arm_for(number)) is None else [arm]
        players = range(1 + len(self.opinions) * (number >= searched))
        return [arm + each * len(self.arms) for each in players for arm in arms]

    def has(self, arm: int, number: int) -> bool:
        return number < self.seeds or arm in self._open.get(number, ())

    def add(self, outcome: Outcome) -> None:
        if self.is_finished or self.has(outcome.arm, outcome.number):
            return
        self._open.setdefault(outcome.number, {})[outcome.arm] = outcome
        while (arms := self.arms_at(self.seeds)) and all(self.has(a, self.seeds) for a in arms):
            games = self._open.pop(self.seeds)
            self._add_seed({arm: games[arm] for arm in arms})
            self._counted += len(arms)
            self.seeds += 1
        if self.is_finished:
            self._open.clear()

    def _add_seed(self, games: Mapping[int, Outcome]) -> None:
        if self.search:
            arm = min(games)
            self.search.add(arm, games[arm].winner == self.study.side)
            if self.seeds < self.search.games:
                return
        size = len(self.arms)
        for place, tally in enumerate([self, *self.opinions.values()]):
            tally._count({arm % size: game for arm, game in games.items() if arm // size == place})
        for bot, other in self.opinions.items():
            for gap, ours, theirs in zip(self._gaps[bot], self.answers, other.answers, strict=True):
                gap.add(theirs.latest - ours.latest)
        precision = self.study.precision
        if precision and (is_look(self.games, precision) or self.is_finished):
            self.is_sharp = self.margin <= precision

    def _count(self, games: Mapping[int, Outcome]) -> None:
        self.games += 1
        won = {arm: game.winner == self.study.side for arm, game in games.items()}
        adjusted = {arm: won[arm] - self._luck.of(game.luck) for arm, game in games.items()}
        for arm, game in games.items():
            self.arms[arm].add(game)
            self._luck.learn(game.luck, won[arm])
            for rule, use in game.uses.items():
                self.uses[rule].add(use)
        contrasts = self.study.plan.contrasts
        for contrast, tally in zip(contrasts, self.contrasts, strict=True):
            off, on = games[contrast.off], games[contrast.on]
            tally.effect.add(_effect(contrast, won), _effect(contrast, adjusted))
            compared = [(contrast.off, contrast.on), *filter(None, [contrast.less])]
            tally.changed += any(games[a].story != games[b].story for a, b in compared)
            example = (_difference(off, on), off.number)
            tally.example = min(example, tally.example or example)
            tally.turns.add(on.turns - off.turns)
            for side in self.sides:
                tally.casualties[side].add(on.casualties.get(side, 0) - off.casualties.get(side, 0))
        if contrasts:
            first, last = contrasts[0], contrasts[-1]
            self._trend.add(
                *(_effect(last, each) - _effect(first, each) for each in (won, adjusted))
            )
        else:
            self.rate.add(*won.values(), *adjusted.values())

    def answer(self, index: int = 0, *, is_final: bool = True) -> Interval:
        """A contrast's effect or, in a study that has none, the win rate."""
        without_luck = bool(self.study.precision)
        return self.answers[index].interval(without_luck=without_luck, is_final=is_final)

    def gap(self, bot: str, index: int) -> Interval:
        """How far other bots' answer is from the study's own, on the same dice."""
        among = len(self.opinions) * len(self.answers)
        return final(self._gaps[bot][index], among, 2 * self.answers[index].most)

    def trend(self) -> Interval | None:
        """How much a rule's effect grows from the first value to the last."""
        if self.study.plan.kind == "vary" and self.study.plan.contrasts[0].rule:
            return self._trend.interval(without_luck=bool(self.study.precision))
        return None

    @property
    def main_arm(self) -> int:
        """The version that a study is about: the value found, or the one with the change."""
        if self.search:
            return self.search.found or 0
        plan = self.study.plan
        return plan.contrasts[-1].on if plan.contrasts and plan.kind != "rank" else 0

    def ranked(self) -> list[int]:
        """The contrasts in the order to report them."""
        plan, places = self.study.plan, list(range(len(self.contrasts)))
        if plan.kind == "rank":
            places.sort(key=lambda i: (-abs(self.answer(i).estimate), -self.contrasts[i].changed))
            places.sort(key=lambda i: plan.contrasts[i].less is not None)
        return places

    def arm_json(self, index: int) -> dict[str, Any]:
        arm = self.arms[index]
        found = {
            "label": self.study.plan.arms[index].label,
            "rules": self.study.plan.arms[index].scenario["rules"],
            "games": arm.games,
            "wins": {side: arm.wins[side] for side in self.sides},
            "draws": arm.draws,
            "timed_out": arm.timed_out,
            "stalled": arm.stalled,
            "steps": arm.steps,
            "mean_turns": arm.turns / max(arm.games, 1),
            "mean_casualties": {s: arm.casualties[s] / max(arm.games, 1) for s in self.sides},
        }
        if not self.study.has_details:
            return found
        return found | {
            "usual_turns": arm.usual_turns(),
            "mean_lead_changes": arm.lead_changes.mean,
            "mean_decided": arm.decided.mean if arm.decided.count else None,
            "work": {"figures": arm.work("figure"), "actions": arm.work("action")},
        }

    def answer_json(self, index: int = 0) -> dict[str, Any]:
        found: dict[str, Any] = {"side": self.study.side} | self.answer(index)._asdict()
        if self.study.has_details:
            for key, without_luck in (("counted", False), ("without_luck", True)):
                found[key] = self.answers[index].interval(without_luck=without_luck)._asdict()
        return found

    def contrast_json(self, index: int) -> dict[str, Any]:
        contrast, tally = self.study.plan.contrasts[index], self.contrasts[index]
        found: dict[str, Any] = {
            "label": contrast.label,
            "off": self.arm_json(contrast.off),
            "on": self.arm_json(contrast.on),
            "difference": self.answer_json(index),
        }
        if contrast.rule:
            found |= {"rule": contrast.rule, "exercised": tally.changed / max(tally.pairs, 1)}
        if contrast.less:
            return found | {"with": contrast.partner}
        fallen = {side: unbounded(tally.casualties[side])._asdict() for side in self.sides}
        return found | {"turns": unbounded(tally.turns)._asdict(), "casualties": fallen}

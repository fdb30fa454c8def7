"""Running totals of a study. Games count in the order of their seeds, however they come in."""

import math
from collections.abc import Mapping

from rulekeeper.games import load_game
from rulekeeper.lab.counting.intervals import (
    GAMES_A_LOOK,
    Interval,
    Measure,
    Sums,
    fewest_games,
    final,
    is_look,
)
from rulekeeper.lab.counting.search import Search
from rulekeeper.lab.counting.totals import (
    ArmTally,
    Example,
    PairTally,
    UsesTally,
    UseTally,
    effect_of,
)
from rulekeeper.lab.counting.worth_of_luck import WorthOfLuck
from rulekeeper.lab.playing.outcomes import Outcome
from rulekeeper.lab.study import Study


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
        self.use_counts = UsesTally()
        self.opinions = {bot: Tally(study.played_by(bot)) for bot in study.opinions}
        self.search = Search(plan.values, plan.target, study.search) if study.search else None
        self.tried: dict[int, Example] = {}
        """The first game at each value that a search has played."""
        self.games = 0
        """Of each version, a search's aside."""
        self.is_sharp = False
        self.seeds = 0
        """Those below it are counted in every arm. The few games above it wait in `_open`."""
        self._open: dict[int, dict[int, Outcome]] = {}
        self._counted = 0
        self._trend, self._luck = Measure(most=2, stops=stops), WorthOfLuck()
        self._gaps = {bot: [Sums() for _ in self.answers] for bot in study.opinions}

    @property
    def uses(self) -> dict[str, UseTally]:
        return self.use_counts.by_rule()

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
            self.tried.setdefault(arm, Example.of(games[arm]))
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
            self.use_counts.add(game)
        self._luck.learn((game.luck, won[arm]) for arm, game in games.items())
        contrasts = self.study.plan.contrasts
        for contrast, tally in zip(contrasts, self.contrasts, strict=True):
            tally.add(games[contrast.off], games[contrast.on], self.study.side, self.sides)
            tally.effect.add(effect_of(contrast, won), effect_of(contrast, adjusted))
            compared = [(contrast.off, contrast.on), *filter(None, [contrast.less])]
            tally.changed += any(games[a].story != games[b].story for a, b in compared)
        if contrasts:
            first, last = contrasts[0], contrasts[-1]
            self._trend.add(
                *(effect_of(last, each) - effect_of(first, each) for each in (won, adjusted))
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

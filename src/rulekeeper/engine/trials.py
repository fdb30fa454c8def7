"""Trial games: a few answers are tried by playing on from each."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean, stdev
from typing import Any, TypeAlias

from rulekeeper.engine.dice import SeededDice
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.referee import Decision, Input, Rolled, objections, settle, take
from rulekeeper.engine.steps import Ask, Roll, State

NODES = 1500
"""The decisions that one search may play. Counting them, not seconds, makes results repeat."""
CANDIDATES = 6
_LONGEST_TRIAL = 60
_WIN = 0.3
"""What the end of the game adds to a side's standing."""
_FIRST_ROUNDS = 4
_HOPELESS, _SURE = 1.5, 0.7
"""By how many standard errors a rival must trail to be dropped, and lead to be chosen."""

Gains: TypeAlias = dict[int, list[float]]
"""For each rival's place, how much better than the tactician's choice it did in each round."""


def best_by_trials(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    candidates = _varied(game.advise(view, role))
    search = Trials(game, view, role, chance.random(), partial(_standing, game))
    gains: Gains = {place: [] for place in range(1, len(candidates))}
    rounds = 0
    while gains and search.nodes < NODES:
        # Every candidate meets the same secrets and dice, so luck cancels out.
        usual = search.trial(candidates[0], rounds)
        for place, gained in gains.items():
            gained.append(search.trial(candidates[place], rounds) - usual)
        rounds += 1
        if rounds >= _FIRST_ROUNDS:
            gains = _still_running(gains, 1 - search.nodes / NODES)
    best = max(gains, key=lambda place: _bound(gains[place], -_SURE), default=0)
    if not best or _bound(gains[best], -_SURE) <= 0:
        return candidates[0]
    advice = candidates[best]
    return advice._replace(why=f"{advice.why} It came out best in {rounds} trial games.")


def _standing(game: Game[Any], state: State[Any], side: str) -> float:
    worth = game.worth(state.world, side)
    if state.ending and state.ending.winner:
        return worth + (_WIN if state.ending.winner == side else -_WIN)
    return worth


def _varied(ranked: Sequence[Advice]) -> list[Advice]:
    """Answers of one kind and one score are much alike: blows at two goblins. One will do."""
    firsts: dict[tuple[type, float], Advice] = {}
    for advice in ranked:
        firsts.setdefault((type(advice.action), round(advice.score, 2)), advice)
    return list(firsts.values())[:CANDIDATES]


def _still_running(gains: Gains, budget_left: float) -> Gains:
    """Drops the hopeless, and narrows the field to one rival as the budget runs out."""
    hopeful = [place for place in gains if _bound(gains[place], _HOPELESS) > 0]
    hopeful.sort(key=lambda place: -fmean(gains[place]))
    return {place: gains[place] for place in hopeful[: max(1, int(CANDIDATES * budget_left))]}


def _bound(gains: list[float], errors: float) -> float:
    if len(gains) < 2:
        return errors
    return float(fmean(gains) + errors * stdev(gains) / len(gains) ** 0.5)


class Trials:
    """Short games from one decision. Those of one number meet the same secrets and dice."""

    def __init__(
        self,
        game: Game[Any],
        view: State[Any],
        role: str,
        seed: float,
        value: Callable[[State[Any], str], float],
    ) -> None:
        self._game, self._view, self._role, self._seed = game, view, role, seed
        self._value = value
        self._side = self._side_of(view, role)
        self._answers: dict[State[Any], tuple[str, Decision]] = {}
        self.nodes = 0

    def _side_of(self, state: State[Any], role: str) -> str:
        return next(r.side for r in self._game.roles(state.world) if r.id == role)

    def trial(self, advice: Advice, number: int) -> float:
        """Plays on until a turn ends in which the enemy has had its reply."""
        seed = f"{self._seed}/{number}"
        state, cup = self._game.imagine(self._view, random.Random(seed)), SeededDice(seed)
        given: Input = Decision(self._role, advice.action)
        sequel = advice.then and Decision(self._role, advice.then)
        replied, last = False, self.nodes + _LONGEST_TRIAL
        self.nodes += 1
        while not objections(state, given):
            state, events = settle(take(state, given))
            step = state.waiting
            if step is None or self.nodes >= last:
                break
            if replied and any(event.kind == "turn" for event in events):
                break
            if isinstance(step, Roll):
                stream = step.stream(state.world)
                given = Rolled(cup.roll(stream, step.dice(state.world)))
                cup.used(stream)
            elif sequel and not replied and not objections(state, sequel):
                given, sequel = sequel, None
            else:
                side, given = self._answer(state)
                replied = replied or (side != self._side and step.flow)
        return self._value(state, self._side)

    def _answer(self, state: State[Any]) -> tuple[str, Decision]:
        """Trials run alike until the dice part them, so most early answers are known."""
        self.nodes += 1
        if state not in self._answers:
            assert isinstance(state.waiting, Ask)
            role = state.waiting.roles(state.world)[0]
            side = self._side_of(state, role)
            advice = self._game.advise(self._game.known_to(state, side), role)[0]
            self._answers[state] = side, Decision(role, advice.action)
        return self._answers[state]

"""The planner: tries the tactician's best few answers by playing on from each."""

import random
from statistics import fmean, stdev
from typing import Any

from rulekeeper.engine.dice import Cup
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.referee import Decision, Input, Rolled, objections, settle, take
from rulekeeper.engine.steps import Ask, Roll, State

NODES = 1200
"""The decisions that one search may play. Counting them, not seconds, makes results repeat."""
CANDIDATES = 4
HORIZON = 3
"""A trial ends when this many new turns have begun, so that the enemy's reply is in it."""
_LONGEST_TRIAL = 60
_SURE = 1.0
"""By how many standard errors a rival must beat the tactician's own choice."""


def planner(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    candidates = list(game.advise(view, role)[:CANDIDATES])
    search = _Search(game, view, role, chance.random())
    gains: dict[int, list[float]] = {place: [] for place in range(1, len(candidates))}
    rounds = 0
    while gains and search.nodes < NODES:
        # Every candidate meets the same secrets and dice, so luck cancels out.
        usual = search.trial(candidates[0], rounds)
        for place, gained in gains.items():
            gained.append(search.trial(candidates[place], rounds) - usual)
        rounds += 1
        if rounds >= 4:
            gains = {place: gained for place, gained in gains.items() if _bound(gained, 1) > 0}
    best = max(gains, key=lambda place: _bound(gains[place], -_SURE), default=0)
    if not best or _bound(gains[best], -_SURE) <= 0:
        return candidates[0]
    advice = candidates[best]
    return advice._replace(why=f"{advice.why} It came out best in {rounds} trial games.")


def _bound(gains: list[float], errors: float) -> float:
    if len(gains) < 2:
        return errors
    return float(fmean(gains) + errors * stdev(gains) / len(gains) ** 0.5)


class _Search:
    def __init__(self, game: Game[Any], view: State[Any], role: str, seed: float) -> None:
        self._game, self._view, self._role, self._seed = game, view, role, seed
        self._side = self._side_of(view, role)
        self._answers: dict[State[Any], Decision] = {}
        self.nodes = 0

    def _side_of(self, state: State[Any], role: str) -> str:
        return next(r.side for r in self._game.roles(state.world) if r.id == role)

    def trial(self, advice: Advice, number: int) -> float:
        seed = f"{self._seed}/{number}"
        state, cup = self._game.imagine(self._view, random.Random(seed)), Cup(seed)
        given: Input = Decision(self._role, advice.action)
        turns, last = 0, self.nodes + _LONGEST_TRIAL
        self.nodes += 1
        while not objections(state, given):
            state, events = settle(take(state, given))
            turns += sum(event.kind == "turn" for event in events)
            step = state.waiting
            if step is None or turns >= HORIZON or self.nodes >= last:
                break
            if isinstance(step, Roll):
                stream = step.stream(state.world)
                given = Rolled(cup.roll(stream, step.dice(state.world)))
                cup.used(stream)
            else:
                given = self._answer(state)
        worth = self._game.worth(state.world, self._side)
        if state.ending and state.ending.winner:
            return worth + (1 if state.ending.winner == self._side else -1)
        return worth

    def _answer(self, state: State[Any]) -> Decision:
        """Trials run alike until the dice part them, so most early answers are known."""
        self.nodes += 1
        if state not in self._answers:
            assert isinstance(state.waiting, Ask)
            role = state.waiting.roles(state.world)[0]
            view = self._game.known_to(state, self._side_of(state, role))
            self._answers[state] = Decision(role, self._game.advise(view, role)[0].action)
        return self._answers[state]

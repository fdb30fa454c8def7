"""Trial games: an answer is valued by having the tacticians play on from it."""

import random
from collections.abc import Callable
from typing import Any

from rulekeeper.engine.dice import SeededDice
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.referee import Decision, Input, Rolled, objections, settle, take
from rulekeeper.engine.steps import Ask, Roll, State

_LONGEST_TRIAL = 60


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

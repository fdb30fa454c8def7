"""What the tacticians share: the value of an untaught action, and the form of their advice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from rulekeeper.engine.game import Advice
from rulekeeper.engine.odds import Assume, TooMuchWorkError, odds_after
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.rules import W
from rulekeeper.engine.steps import Ask, State

ROUGHLY: Assume[Any] = Assume(budget=2000, negligible=0.002)


def likely_gain(
    view: State[W], decision: Decision, worth: Callable[[W], float], assume: Assume[W] = ROUGHLY
) -> float:
    """The mean change of `worth`. Past the budget nothing is known, so nothing is gained."""
    before = worth(view.world)
    try:
        return odds_after(view, decision, assume).mean(lambda world: worth(world) - before)
    except TooMuchWorkError:
        return 0


class LazyAdvice(Sequence[Advice]):
    """Advice, best first, that is worked out only as far as it is read. Most read just the best."""

    def __init__(self, advice: Iterable[Advice]) -> None:
        self._rest = iter(advice)
        self._found: list[Advice] = []

    def __len__(self) -> int:
        self._found += self._rest
        return len(self._found)

    def __getitem__(self, index: Any) -> Any:
        if index == 0 and not self._found and (best := next(self._rest, None)):
            self._found.append(best)
            return best
        if isinstance(index, int) and index >= 0:
            self._found += islice(self._rest, max(0, index + 1 - len(self._found)))
        else:
            self._found += self._rest
        return self._found[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


def legal_advice(view: State[W], role: str, advice: Sequence[Advice]) -> Sequence[Advice]:
    """An own rule may forbid what a tactician takes for granted, so its advice is checked."""
    return LazyAdvice(_legal(view, role, advice)) if view.world.rules.own else advice


def _legal(view: State[W], role: str, advice: Sequence[Advice]) -> Iterator[Advice]:
    is_any = False
    for each in advice:
        if not objections(view, Decision(role, each.action)):
            is_any = True
            yield each
    if not is_any:
        assert isinstance(view.waiting, Ask)
        why = "The rules forbid all else that is worth doing."
        yield Advice(view.waiting.default(view.world, role), 0, why)

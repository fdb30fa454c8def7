"""Explanations: the reasons behind a ruling, and the events of a game."""

from collections.abc import Iterable

from rulekeeper.engine.data import Data


class Reason(Data, tag="engine.reason", gc=False):
    """One rule's say in a ruling: an objection, a remark or, with a value, a term of a sum."""

    rule: str
    text: str
    value: float | None = None


def total(terms: Iterable[Reason]) -> float:
    found: float = 0
    for term in terms:  # A loop is twice as quick as `sum` over so few.
        found += term.value or 0
    return found


def whole_total(terms: Iterable[Reason]) -> int:
    return round(total(terms)) if terms else 0


class Face(Data, tag="engine.face", gc=False):
    """A die as it fell."""

    die: str
    value: int


class Event(Data, tag="engine.event", gc=False):
    """Something that happened, as one sentence of the log.

    The table acts on these kinds: `turn` (a heading, and a snapshot in the record), `move`
    (`figure` slides along `path`), `attack` (`figure` strikes at `target`), `damage` and `heal`
    (`amount` on `figure`), `fall` (`figure` is taken out; `path` holds where) and `reveal`
    (someone learned a secret). Games add their own. An event with no text stays out of the log.
    """

    kind: str
    text: str
    reasons: tuple[Reason, ...] = ()
    dice: tuple[Face, ...] = ()
    figure: str = ""
    target: str = ""
    amount: float = 0
    path: tuple[tuple[float, ...], ...] = ()
    only: str = ""
    """The one side that may know of it; by default everyone may."""

    def known_to(self, side: str) -> bool:
        return self.only in ("", side)


class IllegalError(Exception):
    """The referee says no."""

    def __init__(self, objections: Iterable[Reason]) -> None:
        self.objections = tuple(objections)
        super().__init__(self.objections)

    def __str__(self) -> str:
        return " ".join(objection.text for objection in self.objections)

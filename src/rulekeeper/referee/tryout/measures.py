"""What is told of the figures in the small position, after whatever is tried there."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulekeeper.engine.odds import Odds
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.small_position import SmallPosition

_TOLD_OTHERWISE = ("standing", "on_table", "alive", "down")


class Measure(NamedTuple):
    label: str
    kind: str = "chance"
    """Or `number`, `bonus` (with its sign) or `truth`."""
    is_main: bool = False
    """It is shown even if the rule does not change it."""


def aftermath(
    small: SmallPosition, world: Any, after: Odds[Any], name: str, with_fate: bool
) -> Iterator[tuple[Measure, float]]:
    """What a figure loses or gains. `with_fate`: also whether it is taken out or knocked down."""
    book = book_of(world.rules)
    vocabulary = book.vocabulary
    was = vocabulary.figure(world, name)
    left, gone = [], 0.0
    for (end, _), p in after.outcomes.items():
        figure = vocabulary.figure(end, name)
        if figure and vocabulary.is_in_play(end, figure):
            left.append((figure, p))
        else:
            gone += p

    def mean(measure: Any) -> float:
        return math.fsum(measure(figure) * p for figure, p in left)

    life = getattr(was, small.life)
    lost = gone * life + mean(lambda f: max(0, life - max(0, getattr(f, small.life))))
    yield Measure(f"{was.name}: average {small.harm}", "number", not with_fate), lost
    healed = mean(lambda f: max(0, getattr(f, small.life) - life))
    yield Measure(f"{was.name}: average healing", "number"), healed
    if with_fate:
        yield Measure(f"{was.name} is taken out"), gone
    had = {status.id for status in was.statuses}
    for status in sorted({s.id for figure, _ in left for s in figure.statuses} | had):
        label = f"{was.name} {'loses' if status in had else 'gains'} {book.rules[status].title}"
        yield (
            Measure(label),
            mean(lambda f, id=status: any(s.id == id for s in f.statuses) != (id in had)),
        )
    # Names with a slash count the uses of what has a limit.
    for count in sorted({n for figure, _ in left for n, _ in figure.counts if "/" not in n}):
        grown = mean(lambda f, n=count: f.count(n) - was.count(n))
        yield Measure(f"{was.name}: average change in its {count} count", "bonus"), grown
    yield Measure(f"{was.name} is moved"), mean(lambda f: f.at != was.at)
    for key, attribute in vocabulary.figure_attributes.items():
        if key == small.life or (key in _TOLD_OTHERWISE and not (with_fate and key == "down")):
            continue
        read, old = attribute.read, attribute.read(was)
        if attribute.type == "truth":
            label = f"{was.name} is {'no longer ' * bool(old)}{attribute.words}"
            yield Measure(label), mean(lambda f, read=read, old=old: read(f) != old)
        elif attribute.type == "number":
            label = f"{was.name}: average change in {attribute.words}"
            yield Measure(label, "bonus"), mean(lambda f, read=read, old=old: read(f) - old)


def newcomers(world: Any, after: Odds[Any]) -> tuple[Measure, float]:
    known = {figure.id for figure in world.figures}
    joined = after.mean(lambda end: sum(figure.id not in known for figure in end.figures))
    return Measure("Figures that join, on average", "number"), joined

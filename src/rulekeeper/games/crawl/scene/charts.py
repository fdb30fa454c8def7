"""Exact odds as bar charts. They assume that nobody spends Fate."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.odds import Assume, Odds, odds, odds_after
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import State, Step
from rulekeeper.games.crawl.combat.damage import wounds_text
from rulekeeper.games.crawl.combat.odds import without_fate
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.routes import in_pit
from rulekeeper.geometry.squares import Square
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.parts import Bar, Chart, Tone
from rulekeeper.scene.presenter import status_changes, within_budget

_UNLIKELY = 1e-12
_MOST_WOUND_BARS = 4
_FOR_A_CARD: Assume[World] = Assume(budget=20_000, negligible=1e-9)
"""Chains of free attacks are followed far past the tenth of a percent that a card shows."""


def _bars(*bars: Bar) -> list[Bar]:
    return [bar for bar in bars if bar.chance > _UNLIKELY]


def _lost(world: World, figure: Figure) -> int:
    return figure.wounds - world.figure(figure.id).wounds


def _target_bars(outcomes: Odds[World], figure: Figure) -> list[Bar]:
    """How a figure comes out of it, from the worst for it to the best."""

    def result(world: World) -> tuple[int, str, Tone]:
        lost = _lost(world, figure)
        if not world.find(figure.id):
            return 0, "Killed", "good"
        if lost > 0 and not world.stands(figure.id):
            return 1, "Knocked out", "good"
        if lost >= _MOST_WOUND_BARS:
            return 2, f"Loses {_MOST_WOUND_BARS} or more", "warn"
        if lost > 0:
            return 2 + _MOST_WOUND_BARS - lost, f"Loses {wounds_text(lost)}", "warn"
        return 2 + _MOST_WOUND_BARS, "Unhurt", "plain"

    spread = sorted(outcomes.spread(result).items())
    return _bars(*(Bar(words, min(1.0, chance), tone) for (_, words, tone), chance in spread))


def _harm_bars(outcomes: Odds[World], figure: Figure, is_friend: bool) -> list[Bar]:
    hurt = outcomes.chance(lambda world: _lost(world, figure) > 0)
    felled = outcomes.chance(lambda world: _lost(world, figure) > 0 and not world.stands(figure.id))
    swayed = outcomes.chance(lambda world: world.figure(figure.id).side != figure.side)
    bars = [Bar(f"{figure.name} falls", felled, "bad" if is_friend else "good")]
    if hurt - felled > _UNLIKELY:
        bars.append(Bar(f"{figure.name} is hurt", hurt - felled, "bad" if is_friend else "warn"))
    return _bars(*bars, Bar(f"{figure.name} changes sides", swayed, "magic"))


def _changes(before: Figure, after: Figure, world: World) -> Iterator[str]:
    """What else than harm has come to a figure."""
    rules = book_of(world.rules).rules
    for does, name in status_changes(before, after):
        if name in rules:
            yield f"{before.name} {does} {rules[name].title}"
    if after.wounds > before.wounds:
        yield f"{before.name} regains {wounds_text(after.wounds - before.wounds)}"
    if after.at != before.at:
        yield f"{before.name} is moved"


def _other_effects(world: World, outcomes: Odds[World]) -> Chart:
    before, chances = {figure.id: figure for figure in world.figures}, dict[str, float]()
    for after, chance in outcomes.spread(lambda after: after.figures).items():
        for figure in after:
            if (old := before.get(figure.id)) and old != figure:
                for words in _changes(old, figure, world):
                    chances[words] = chances.get(words, 0) + chance
    return Chart(
        "Other effects", _bars(*(Bar(w, min(1.0, p), "magic") for w, p in chances.items()))
    )


def _harm(world: World, outcomes: Odds[World], actor: str, target: str) -> list[Chart]:
    side, aimed = world.figure(actor).side, world.find(target)
    before = set(world.figures)
    touched = {f.id for after, _ in outcomes.outcomes for f in before.difference(after.figures)}
    others = [f for f in world.figures if f.id in touched and f.id != target]
    enemies = [bar for f in others if f.side != side for bar in _harm_bars(outcomes, f, False)]
    friends = [bar for f in others if f.side == side for bar in _harm_bars(outcomes, f, True)]
    found = [Chart(aimed.name, _target_bars(outcomes, aimed))] if aimed else []
    found += [Chart("Other enemies" if aimed else "Enemies", enemies), Chart("The risk", friends)]
    return [chart for chart in (*found, _other_effects(world, outcomes)) if chart.bars]


@memo(128)
def harm_charts(world: World, step: Step[World], actor: str, target: str = "") -> Sequence[Chart]:
    """What a whole action does to its target, to other enemies, and to the actor's own side."""
    world = without_fate(world)
    return within_budget(lambda: _harm(world, odds(world, step, assume=_FOR_A_CARD), actor, target))


@memo(128)
def answer_charts(view: State[World], answer: Decision, actor: str, target: str) -> Sequence[Chart]:
    """The same for the rest of an action, after an answer in the middle of it."""
    return within_budget(
        lambda: _harm(view.world, odds_after(view, answer, _FOR_A_CARD), actor, target)
    )


def blast_charts(world: World, actor: str, rolls: Sequence[tuple[Step[World], str]]) -> list[Chart]:
    """Rolls that each concern one figure. Taken together, their outcomes would multiply."""
    world = without_fate(world)
    return list(within_budget(lambda: _blast(world, world.figure(actor).side, rolls)))


def _blast(world: World, side: str, rolls: Sequence[tuple[Step[World], str]]) -> list[Chart]:
    bars: dict[bool, list[Bar]] = {False: [], True: []}
    for step, name in rolls:
        figure = world.figure(name)
        bars[figure.side == side] += _harm_bars(odds(world, step), figure, figure.side == side)
    return [Chart("The risk" if own else "Enemies", found) for own, found in bars.items() if found]


def arrival_chart(world: World, step: Step[World], figure: Figure, to: Square, title: str) -> Chart:
    """Where a figure ends up that sets out for a square."""

    def result(after: World) -> tuple[int, str, Tone]:
        there = after.find(figure.id)
        if there is None:
            return 4, "Falls and dies", "bad"
        if there.at == to:
            return 0, "Gets there", "good"
        if there.at == figure.at:
            return 1, "Stays put", "warn"
        if in_pit(after, there):
            return 3, "Falls into the pit", "bad"
        return 2, "Falls short", "warn"

    spread = sorted(odds(world, step).spread(result).items())
    return Chart(title, [Bar(words, min(1.0, p), tone) for (_, words, tone), p in spread])


def at_least(lengths: dict[int, float], squares: int) -> float:
    return min(1.0, sum(chance for length, chance in lengths.items() if length >= squares))


def run_chart(lengths: dict[int, float], needed: int) -> Chart:
    reached, stumble = at_least(lengths, needed), lengths.get(0, 0)
    bars = _bars(
        Bar("Gets there", reached, "good"),
        Bar("Runs less far", 1 - reached - stumble, "warn"),
        Bar("Stumbles", stumble, "bad"),
    )
    return Chart(f"The run: {needed} more needed", bars)

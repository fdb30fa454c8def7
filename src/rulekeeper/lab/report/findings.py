"""What a study found, in plain sentences."""

from rulekeeper.engine.words import listed, several
from rulekeeper.lab.counting import trust
from rulekeeper.lab.counting.intervals import Interval
from rulekeeper.lab.counting.tally import Tally

CAUTION = (
    "Bots are not people: this shows what the change does between these bots in this scenario, "
    "not how it feels, nor what a cleverer player would make of it."
)


def points(share: float) -> str:
    return f"{100 * share:+.1f}" if share else "0"


def span(interval: Interval) -> str:
    return f"{points(interval.low)} to {points(interval.high)}"


def verdict(tally: Tally, index: int) -> str:
    if not tally.contrasts[index].changed:
        return "not exercised" if tally.study.plan.contrasts[index].rule else "identical games"
    interval = tally.answer(index)
    if not interval.is_clear:
        return "unclear"
    if tally.study.plan.contrasts[index].less:
        return "more together" if interval.estimate > 0 else "less together"
    return "helps" if interval.estimate > 0 else "hurts"


def figures(tally: Tally, interval: Interval) -> str:
    """An answer with its interval: an effect in points, or a win rate."""
    if tally.contrasts:
        return f"{points(interval.estimate)} points (95%: {span(interval)})"
    return f"{interval.estimate:.1%} (95%: {interval.low:.1%} to {interval.high:.1%})"


def headline(tally: Tally) -> str:
    """Whatever bears on trusting the answer comes before it."""
    answer, agreement = _answer(tally), trust.agreement(tally)
    others = [
        f"{bot} bots {figures(other, other.answer())}"
        for bot, other in tally.opinions.items()
        if len(tally.answers) == 1
    ]
    said = [trust.warning(tally), agreement and f"{agreement}.", answer, _shortfall(tally)]
    said.append(f"Second opinion: {listed(others)}." if others else "")
    return " ".join(filter(None, said))


def _played(tally: Tally) -> str:
    """Of each version."""
    if tally.contrasts:
        return f"{several(tally.games, 'pair')} of {tally.study.unit}s"
    return several(tally.games, tally.study.unit)


def _shortfall(tally: Tally) -> str:
    if not tally.study.precision or tally.is_sharp:
        return ""
    limit, near = several(tally.games, tally.study.unit), 100 * tally.study.precision
    return f"It stopped at its limit of {limit}, before it could be sure to within {near:g} points."


def _answer(tally: Tally) -> str:
    plan = tally.study.plan
    if plan.kind == "simulate":
        arm = tally.arms[0]
        wins = [f"{title} won {arm.wins[side]}" for side, title in tally.sides.items()]
        drawn = "1 was" if arm.draws == 1 else f"{arm.draws} were"
        said = f"Of {_played(tally)}, {' and '.join(wins)}; {drawn} drawn."
        rate = f"{subject(tally)} is {figures(tally, tally.answer())}"
        return f"{said} With the dice's luck taken out, {rate}." if tally.study.precision else said
    if tally.search:
        return _price(tally) if plan.kind == "price" else _balance(tally)
    if len(plan.contrasts) == 1:
        return _one_contrast(tally)
    trend = tally.trend()
    if trend and any(contrast.changed for contrast in tally.contrasts):
        return _trend(tally, trend)
    return _many_contrasts(tally)


def subject(tally: Tally) -> str:
    return f"the win rate of {tally.sides[tally.study.side].replace('The ', 'the ')}"


def is_on_target(tally: Tally) -> bool:
    return tally.answer().low <= tally.study.plan.target <= tally.answer().high


def _balance(tally: Tally) -> str:
    plan = tally.study.plan
    found = f"{plan.arms[tally.main_arm].label}, where {subject(tally)} is"
    found += f" {figures(tally, tally.answer())}."
    if is_on_target(tally):
        aim = "even" if plan.target == 0.5 else f"{plan.target:.0%}"
        return f"The {tally.study.unit} is nearest to {aim} at {found}"
    tried = f"from {plan.values[0]:g} to {plan.values[-1]:g}"
    return f"No value {tried} was found to give {plan.target:.0%}. The nearest is {found}"


def price_of(tally: Tally) -> Interval:
    assert tally.search
    values = tally.study.plan.values
    return Interval(*(round(max(0, min(at, values[-1])), 1) for at in tally.search.crossing()))


def _price(tally: Tally) -> str:
    plan, price = tally.study.plan, price_of(tally)
    most, cost = round(plan.values[-1], 1), f"It is listed at {plan.cost}"
    if price.high >= most:
        return (
            f"{plan.key} is worth at least {price.low:g} points, and this trade can measure no "
            f"more than {most:g}. {cost}: list it higher, so that fewer copies are traded."
        )
    way = "too low" if plan.cost < price.low else "too high" if plan.cost > price.high else ""
    judged = f"is {way}" if way else "these games bear out"
    return (
        f"{plan.key} is worth about {price.estimate:g} points of common troops "
        f"(95%: {price.low:g} to {price.high:g}). {cost}, which {judged}."
    )


def _one_contrast(tally: Tally) -> str:
    contrast, pairs, interval = tally.study.plan.contrasts[0], tally.contrasts[0], tally.answer(0)
    games = f"{tally.study.unit}s"
    if not pairs.changed and contrast.rule:
        return (
            f"{contrast.label} was not exercised: it changed nothing that happened in any of "
            f"{_played(tally)}, so this study cannot say what it does."
        )
    if not pairs.changed:
        return f"The two scenarios played exactly alike in all {_played(tally)}."
    arms = (tally.arms[place] for place in (contrast.off, contrast.on))
    off, on = (arm.wins[tally.study.side] / arm.games for arm in arms)
    effect = f"{points(interval.estimate)} points"
    effect += " with the dice's luck taken out" * bool(tally.study.precision)
    change = f"from {off:.1%} to {on:.1%} ({effect}; 95%: {span(interval)})"
    changed = f"It changed what happened in {pairs.changed} of {_played(tally)}."
    if interval.is_clear:
        way = "raises" if interval.estimate > 0 else "lowers"
        return f"{contrast.label} {way} {subject(tally)} {change}. {changed}"
    return (
        f"{contrast.label} makes no difference that these {games} can tell from chance: "
        f"{subject(tally)} goes {change}. {changed}"
    )


def _many_contrasts(tally: Tally) -> str:
    plan = tally.study.plan

    def clear(places: list[int]) -> list[str]:
        return [
            f"{plan.contrasts[i].label} ({points(tally.answer(i).estimate)} points)"
            for i in places
            if tally.answer(i).is_clear
        ]

    alone = [i for i in tally.ranked() if not plan.contrasts[i].less]
    pairs = [i for i in tally.ranked() if plan.contrasts[i].less]
    idle = [plan.contrasts[i].label for i in sorted(alone) if verdict(tally, i) == "not exercised"]
    what = "switches" if plan.kind == "rank" else f"values, against {plan.arms[0].label},"
    said = f"{len(clear(alone)) or 'None'} of {len(alone)} {what} clearly moved {subject(tally)}"
    said += f": {', '.join(clear(alone))}." if clear(alone) else f" in {_played(tally)} each."
    if pairs:
        found = f": {', '.join(clear(pairs))}" if clear(pairs) else ""
        count = f"{len(clear(pairs)) or 'None'} of {len(pairs)}"
        said = f"{count} pairs of switches clearly work on each other{found}. {said}"
    return f"{said} Not exercised: {', '.join(idle)}." if idle else said


def _trend(tally: Tally, trend: Interval) -> str:
    first, *_, last = tally.study.plan.contrasts
    effects = [points(tally.answer(i).estimate) for i in (0, -1)]
    ending = "so it depends on that value" if trend.is_clear else "which chance could explain"
    return (
        f"The rule moves {subject(tally)} by {effects[0]} points with {first.label} and by "
        f"{effects[1]} with {last.label}: a change of {points(trend.estimate)} "
        f"(95%: {span(trend)}), {ending}."
    )

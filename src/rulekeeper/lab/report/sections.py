"""The report's tables."""

from collections.abc import Hashable, Iterable, Sequence

from rulekeeper.engine.words import capital, titled
from rulekeeper.lab.counting import trust
from rulekeeper.lab.counting.intervals import Sums, unbounded
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.counting.totals import ArmTally, Doer, Example
from rulekeeper.lab.report import findings
from rulekeeper.lab.report.links import linked
from rulekeeper.scene.svg import Svg, join, tag

_MOST_WORKERS = 6
"""Figures or actions of each side."""
_OPEN_USES = 12
_ENDS = {"draws": "Draws", "timed_out": "Out of turns", "stalled": "Stalled"}


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Svg:
    body = (tag("tr", tag("th", name), *(tag("td", c) for c in cells)) for name, *cells in rows)
    whole = tag("table", tag("tr", *(tag("th", head) for head in heads)), *body)
    return tag("div", whole, class_="wide")


def _section(title: str, body: Svg, aside: str) -> Svg:
    return join([tag("h2", title), body, tag("p", aside, class_="aside")])


def played_arms(tally: Tally) -> list[int]:
    return [index for index, arm in enumerate(tally.arms) if arm.games]


def luck_in_words(tally: Tally) -> str:
    if not tally.study.has_details or len(tally.answers) > 1:
        return ""
    counted, adjusted = (tally.answers[0].interval(without_luck=each) for each in (False, True))
    if counted == adjusted:
        return ""
    what = "effect" if tally.contrasts else "win rate"
    return (
        f"By the plain counts the {what} is {findings.figures(tally, counted)}. With the dice's "
        f"luck taken out of each result it is {findings.figures(tally, adjusted)}."
    )


def _example(tally: Tally, index: int) -> Example | None:
    """Of an answer: a pair that bears it out, or a game that the study's side won."""
    if tally.contrasts:
        return tally.contrasts[index].best[1]
    arm = tally.arms[tally.main_arm]
    return arm.example(("wins", tally.study.side)) or arm.example("turns")


def luck(tally: Tally) -> Svg:
    if words := luck_in_words(tally):
        return tag("p", words)
    if not tally.study.has_details or len(tally.answers) == 1:
        return Svg()
    rows = [
        [tally.study.plan.contrasts[i].label]
        + [
            linked(findings.figures(tally, answer.interval(without_luck=w)), _example(tally, i))
            for w in (False, True)
        ]
        for i in tally.ranked()
        for answer in [tally.answers[i]]
        if tally.contrasts[i].changed
    ]
    summary = tag("summary", "By the plain counts, and with the dice's luck taken out")
    return tag("details", summary, _table(["Change", "Plain counts", "Without luck"], rows))


def opinions(tally: Tally) -> Svg:
    if not tally.opinions:
        return Svg()

    def cell(whose: Tally, index: int, *, differs: bool = False) -> Svg:
        said = findings.figures(whose, whose.answer(index)) + ": differs" * differs
        return linked(said, _example(whose, index))

    labels = [each.label for each in tally.study.plan.contrasts] or ["Win rate"]
    rows = [
        [labels[i], cell(tally, i)]
        + [
            cell(other, i, differs=tally.gap(bot, i).is_clear)
            for bot, other in tally.opinions.items()
        ]
        for i in tally.ranked() or [0]
    ]
    return _section(
        "Second opinion",
        _table(["", "This study's bots", *map(capital, tally.opinions)], rows),
        "Each style plays both sides, on the same dice. Of the moves that the tactician rates "
        "nearly alike, bold bots take the one that attacks, closes in and takes on the strongest; "
        "careful bots do the opposite.",
    )


def counts(tally: Tally) -> Svg:
    """A way of ending that never came has no column."""
    arms = [(tally.study.plan.arms[i].label, tally.arms[i]) for i in played_arms(tally)]
    ends = [end for end in _ENDS if any(getattr(arm, end) for _, arm in arms)]
    titles = tally.sides.values()
    heads = ["Version", *(f"{title}: wins" for title in titles), *(_ENDS[end] for end in ends)]
    heads += ["Turns", *(f"{title}: fallen" for title in titles)]
    rows = [
        [label]
        + [linked(f"{arm.wins[s] / arm.games:.1%}", arm.example(("wins", s))) for s in tally.sides]
        + [linked(str(getattr(arm, end)), arm.example(end)) for end in ends]
        + [_mean(arm, "turns", arm.turns)]
        + [_mean(arm, ("fallen", side), arm.casualties[side]) for side in tally.sides]
        for label, arm in arms
    ]
    return join([tag("h2", f"The {tally.study.unit}s"), _table(heads, rows)])


def _mean(arm: ArmTally, what: Hashable, total: float) -> Svg:
    return linked(f"{total / arm.games:.1f}", arm.example(what, total / arm.games))


def _change(sums: Sums, example: Example) -> Svg:
    return linked("{:+z.1f} ({:+z.1f} to {:+z.1f})".format(*unbounded(sums)), example)


def course(tally: Tally) -> Svg:
    if not tally.study.has_details:
        return Svg()
    rows = [
        [
            tally.study.plan.arms[index].label,
            join(
                [
                    linked(str(fewest), arm.example("turns", fewest)),
                    " to ",
                    linked(str(most), arm.example("turns", most)),
                ]
            ),
            _mean(arm, "lead_changes", arm.lead_changes.total),
            linked(
                f"{decided:.0%} through" if arm.decided.count else "—",
                arm.example("decided", decided),
            ),
        ]
        for index in played_arms(tally)
        for arm in [tally.arms[index]]
        for (fewest, most), decided in [(arm.usual_turns(), arm.decided.mean)]
    ]
    parts = [_table(["Version", "Usual turns", "Changes of lead", "Decided"], rows)]
    changes = [
        [contrast.label, _change(pairs.turns, pairs.best[1])]
        + [_change(pairs.casualties[side], pairs.best[1]) for side in tally.sides]
        for index in tally.ranked()
        for contrast, pairs in [(tally.study.plan.contrasts[index], tally.contrasts[index])]
        if pairs.changed and not contrast.less
    ]
    if changes:
        fallen = [f"{title}: fallen" for title in tally.sides.values()]
        parts.append(_table(["Change, with 95% confidence", "Turns", *fallen], changes))
    return _section(
        f"How the {tally.study.unit}s go",
        join(parts),
        "Four in five take the usual turns. A side leads when its estimated chance to win is "
        "clearly the greater as a turn begins. A game is decided when its winner takes the lead "
        "for good.",
    )


def work(tally: Tally) -> Svg:
    arm = tally.arms[tally.main_arm]
    if not arm.damage:
        return Svg()

    def row(doer: Doer) -> list[str]:
        game = arm.example(doer, arm.damage[doer] / arm.games)
        harm = (linked(f"{sums[doer] / arm.games:.1f}", game) for sums in (arm.damage, arm.kills))
        by, side, name = doer
        return [capital(name) if by == "figure" else titled(name), tally.sides[side], *harm]

    def best(by: str) -> Svg:
        sides = ([doer for doer in arm.doers(by) if doer[1] == side] for side in tally.sides)
        rows = [row(doer) for doers in sides for doer in doers[:_MOST_WORKERS]]
        return _table([capital(by), "Side", "Damage", "Kills"], rows)

    version = f" of “{tally.study.plan.arms[tally.main_arm].label}”" * (len(tally.arms) > 1)
    return _section(
        "Who does the work",
        tag("div", best("figure"), best("action"), class_="twins"),
        f"Harm done to the enemy in one {tally.study.unit}{version}, on average. Figures of one "
        "name are counted together.",
    )


def uses(tally: Tally) -> Svg:
    if not tally.study.has_details or not (found := trust.uses_of(tally)):
        return Svg()
    titles, heads = tally.study.subjects, ["Rule", "Offered", "Chosen", "Fired"]
    rows = [
        [titles.get(rule, titled(rule)) + " (ignored)" * each.is_ignored]
        + [linked(str(n), each.examples.get(count)) for count, n in each.use._asdict().items()]
        for rule, each in found.items()
    ]
    some, every = tally.use_counts.sampled, tally.use_counts.games
    sample = f"{some} of the {every} {tally.study.unit}s"
    sampled = f" Offers that were passed over are estimated from {sample}."
    sampled *= 0 < some < every
    parts = [_table(heads, rows[:_OPEN_USES])]
    if rest := rows[_OPEN_USES:]:
        parts.append(tag("details", tag("summary", f"{len(rest)} more"), _table(heads, rest)))
    return _section(
        "What the bots used",
        join(parts),
        "In all versions together. A rule is offered at each decision at which a bot could choose "
        "it, and fires each time that it is set off or changes a sum. One that only changes what "
        "is allowed may matter without firing." + sampled,
    )

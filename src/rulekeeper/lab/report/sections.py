"""The report's sections on trust, and on all but who wins."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.words import capital, titled
from rulekeeper.lab.counting import trust
from rulekeeper.lab.counting.intervals import Interval, unbounded
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.report import findings
from rulekeeper.scene.svg import Svg, join, tag

_MOST_WORKERS = 6
"""Figures or actions of each side."""
_OPEN_USES = 12


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Svg:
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


def luck(tally: Tally) -> Svg:
    if words := luck_in_words(tally):
        return tag("p", words)
    if not tally.study.has_details or len(tally.answers) == 1:
        return Svg()
    rows = [
        [tally.study.plan.contrasts[i].label]
        + [
            findings.figures(tally, tally.answers[i].interval(without_luck=w))
            for w in (False, True)
        ]
        for i in tally.ranked()
        if tally.contrasts[i].changed
    ]
    summary = tag("summary", "By the plain counts, and with the dice's luck taken out")
    return tag("details", summary, table(["Change", "Plain counts", "Without luck"], rows))


def opinions(tally: Tally) -> Svg:
    if not tally.opinions:
        return Svg()
    labels = [each.label for each in tally.study.plan.contrasts] or ["Win rate"]
    rows = [
        [labels[i], findings.figures(tally, tally.answer(i))]
        + [
            findings.figures(other, other.answer(i)) + ": differs" * tally.gap(bot, i).is_clear
            for bot, other in tally.opinions.items()
        ]
        for i in tally.ranked() or [0]
    ]
    return _section(
        "Second opinion",
        table(["", "This study's bots", *map(capital, tally.opinions)], rows),
        "Each style plays both sides, on the same dice. Of the moves that the tactician rates "
        "nearly alike, bold bots take the one that attacks, closes in and takes on the strongest; "
        "careful bots do the opposite.",
    )


def _change(interval: Interval) -> str:
    return f"{interval.estimate:+.1f} ({interval.low:+.1f} to {interval.high:+.1f})"


def course(tally: Tally) -> Svg:
    if not tally.study.has_details:
        return Svg()
    rows = [
        [
            tally.study.plan.arms[index].label,
            "{} to {}".format(*arm.usual_turns()),
            f"{arm.lead_changes.mean:.1f}",
            f"{arm.decided.mean:.0%} through" if arm.decided.count else "—",
        ]
        for index in played_arms(tally)
        for arm in [tally.arms[index]]
    ]
    parts = [table(["Version", "Usual turns", "Changes of lead", "Decided"], rows)]
    changes = [
        [contrast.label, _change(unbounded(pairs.turns))]
        + [_change(unbounded(pairs.casualties[side])) for side in tally.sides]
        for index in tally.ranked()
        for contrast, pairs in [(tally.study.plan.contrasts[index], tally.contrasts[index])]
        if pairs.changed and not contrast.less
    ]
    if changes:
        fallen = [f"{title}: fallen" for title in tally.sides.values()]
        parts.append(table(["Change, with 95% confidence", "Turns", *fallen], changes))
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

    def best(by: str) -> Svg:
        found = arm.work(by)
        rows = [
            [capital(row[by]) if by == "figure" else titled(row[by]), title]
            + [f"{row[number]:.1f}" for number in ("damage", "kills")]
            for side, title in tally.sides.items()
            for row in [row for row in found if row["side"] == side][:_MOST_WORKERS]
        ]
        return table([capital(by), "Side", "Damage", "Kills"], rows)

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
        [titles.get(rule, titled(rule)) + " (ignored)" * each.is_ignored, *map(str, each.use)]
        for rule, each in found.items()
    ]
    parts = [table(heads, rows[:_OPEN_USES])]
    if rest := rows[_OPEN_USES:]:
        parts.append(tag("details", tag("summary", f"{len(rest)} more"), table(heads, rest)))
    return _section(
        "What the bots used",
        join(parts),
        "In all versions together. A rule is offered at each decision at which a bot could choose "
        "it, and fires whenever the log cites it. One that only changes what is allowed, or that "
        "needs no choice, may count without being offered.",
    )

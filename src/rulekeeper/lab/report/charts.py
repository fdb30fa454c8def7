"""The report's pictures: effects with their intervals, and where figures fall."""

import re
from collections import Counter

from rulekeeper.games import load_presenter
from rulekeeper.lab.counting.intervals import Measure
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.playing.games import job_of, opening
from rulekeeper.lab.report import findings
from rulekeeper.lab.report.links import linked
from rulekeeper.scene.presenter import Viewer
from rulekeeper.scene.svg import Point, Svg, join, picture, tag

_COLORS = {"helps": "#8fdc8a", "hurts": "#ff8a78"}
_COLORS |= {"more together": _COLORS["helps"], "less together": _COLORS["hurts"]}
_CELLS_ACROSS = 22
_TICK = 0.05
_MUTED = "#bcae95"


def _bar(middle: str, low: str, high: str, color: str) -> list[Svg]:
    return [
        tag("line", x1=low, x2=high, y1=15, y2=15, stroke=color, stroke_width=3),
        tag("circle", cx=middle, cy=15, r=5.5, fill=color),
    ]


def effects(tally: Tally) -> Svg:
    """A row of a table for each comparison, so that it reads at any width."""
    intervals = [tally.answer(index) for index in range(len(tally.contrasts))]
    widest = max(max(-interval.low, interval.high) for interval in intervals)
    reach = _TICK * (1.04 * widest // _TICK + 1)

    def across(share: float) -> str:
        return f"{50 + 50 * share / reach:.1f}%"

    def row(index: int) -> Svg:
        interval, verdict = intervals[index], findings.verdict(tally, index)
        pairs, color = tally.contrasts[index], _COLORS.get(verdict, _MUTED)
        marks = [tag("line", x1="50%", x2="50%", y1=0, y2=30, stroke="#6b5e4c")]
        figures, said = "—", verdict
        if pairs.changed:
            marks += _bar(
                across(interval.estimate), across(interval.low), across(interval.high), color
            )
            figures = f"{findings.points(interval.estimate)} ({findings.span(interval)})"
            said += f"; {pairs.changed} of {pairs.pairs} pairs differed"
        return tag(
            "div",
            tag("b", tally.study.plan.contrasts[index].label),
            tag("svg", *marks, height=30, aria_hidden="true"),
            tag(
                "span",
                linked(figures, pairs.best[1] if pairs.changed else None),
                tag("small", said),
            ),
        )

    ticks = [
        tag("text", findings.points(at), x=across(at), y=14, text_anchor=anchor, fill=_MUTED)
        for at, anchor in ((-reach, "start"), (0, "middle"), (reach, "end"))
    ]
    axis = tag("div", tag("b", ""), tag("svg", *ticks, height=20), tag("span", ""), class_="axis")
    return tag("div", *map(row, tally.ranked()), axis, class_="effects")


def search(tally: Tally) -> Svg:
    """A row for each value that was tried: its win rate against the target."""
    target, rows = f"{tally.study.plan.target:.1%}", []
    assert tally.search
    for place, arm in enumerate(tally.study.plan.arms):
        if not (games := tally.search.played[place]):
            continue
        rate, wins = Measure.rate(), tally.search.wins[place]
        rate.counted.add(1 - rate.middle, wins)
        rate.counted.add(-rate.middle, games - wins)
        middle, low, high = (f"{share:.1%}" for share in rate.interval(without_luck=False))
        color = _COLORS["helps"] if place == tally.main_arm else _MUTED
        line = tag("line", x1=target, x2=target, y1=0, y2=30, stroke="#e3bd68")
        bar = tag("svg", line, *_bar(middle, low, high, color), height=30, aria_hidden="true")
        counts = tag(
            "span",
            linked(middle, tally.tried[place]),
            tag("small", f"of {games} {tally.study.unit}s"),
        )
        rows.append(tag("div", tag("b", arm.label), bar, counts))
    return tag("div", *rows, class_="effects")


def heat_maps(tally: Tally, arms: list[int]) -> list[Svg]:
    """The arms' boards, marked on one scale: a disc's area is the falls there per game."""
    presenter, viewer = load_presenter(tally.study.game), Viewer(tally.study.side, ())
    boards: list[tuple[Svg, Counter[Point]]] = []
    step = 1.0
    for arm in arms:
        match = opening(job_of(tally.study, arm, 0))
        world, cells = match.state.world, Counter[Point]()
        scene = presenter.scene(match.view(viewer.side), viewer)
        step = scene.step * max(1, round(max(scene.box[2:]) / scene.step / _CELLS_ACROSS))
        for at, count in tally.arms[arm].falls.items():
            x, y = presenter.locate(world, viewer, at)
            cells[(x // step + 0.5) * step, (y // step + 0.5) * step] += count
        boards.append((presenter.plan(world), cells))
    most = max((count for _, cells in boards for count in cells.values()), default=1)
    return [_marked(card, cells, most, step) for card, cells in boards]


def _marked(card: Svg, cells: Counter[Point], most: int, step: float) -> Svg:
    stated = re.search(r'viewBox="([^"]+)"', card)
    assert stated, "a card is a whole picture"
    x, y, width, height = map(float, stated[1].split())
    ground = Svg(card[card.index(">") + 1 : card.rindex("</svg>")])
    # A dungeon that builds itself reaches past its card.
    xs = [x, x + width, *(at[0] + way * step for at in cells for way in (-1, 1))]
    ys = [y, y + height, *(at[1] + way * step for at in cells for way in (-1, 1))]
    discs = [
        tag("circle", cx=cx, cy=cy, r=0.9 * step * (count / most) ** 0.5)
        for (cx, cy), count in sorted(cells.items())
    ]
    return picture(
        (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)),
        tag("g", ground, opacity=0.6),
        tag(
            "g",
            join(discs),
            fill="#ff4d2e",
            fill_opacity=0.7,
            stroke="#ffd9a0",
            stroke_width=step / 25,
        ),
    )

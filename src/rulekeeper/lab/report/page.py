"""A study's report: one HTML file that needs nothing else."""

import json
from pathlib import Path
from typing import Any

from rulekeeper.engine.words import several
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.counting.totals import Example
from rulekeeper.lab.origin import this_origin
from rulekeeper.lab.report import charts, findings, sections
from rulekeeper.lab.report.links import linked
from rulekeeper.lab.report.watching import watchable, worth_watching
from rulekeeper.lab.study import Study
from rulekeeper.scene.svg import Svg, join, tag

_PAIRED = " “A with B” is how much more A does when B is on than when it is off."
_LINKS = "A figure with a dotted line opens a game that shows it."
STATIC = Path(__file__).parent / "static"


def report_page(tally: Tally) -> str:
    return _page(tally.study.plan.title, _report(tally))


def game_page(study: Study, example: Example) -> str:
    """One game of a study, or one pair, by itself."""
    title = study.plan.title
    found = watchable(study, "", {f"{study.unit} {example.number + 1}": example})
    return _page(title, tag("main", tag("h1", title), _games(found), class_="report one-game"))


def _page(title: str, main: Svg) -> str:
    style = Svg((STATIC / "report.css").read_text(encoding="utf-8"))
    viewer = (STATIC / "watch.js").read_text(encoding="utf-8")
    head = tag(
        "head",
        Svg('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", title),
        tag("style", style),
    )
    script = tag("script", Svg(f"{viewer}\nofferGames(document.body);"), type="module")
    body = tag("body", main, script, class_="report-page")
    return "<!doctype html>\n" + tag("html", head, body, lang="en")


def _report(tally: Tally) -> Svg:
    study = tally.study
    bots = ", ".join(f"{tally.sides[side]}: {bot}" for side, bot in study.bots.items())
    played = several(tally.games, study.unit)
    played += " at the value found" if tally.search else " of each version, on the same dice"
    method = f"{played} (seed {study.seed}). {bots}."
    is_ours = study.origin == this_origin()
    return tag(
        "main",
        tag("h1", study.plan.title),
        tag("p", findings.headline(tally), class_="headline"),
        tag(
            "p",
            " ".join([method, *study.plan.notes, f"Played by {study.made_by}.", _LINKS]),
            class_="aside",
        ),
        _search(tally) if tally.search else _effects(tally),
        sections.luck(tally),
        sections.opinions(tally),
        sections.counts(tally),
        sections.course(tally),
        sections.work(tally),
        sections.uses(tally),
        # Both play games again, which only their own origin can do.
        join([_falls(tally), _games(worth_watching(tally))] if is_ours else []),
        tag("p", findings.CAUTION, class_="aside"),
        class_="report",
    )


def _search(tally: Tally) -> Svg:
    return join(
        [
            tag("h2", f"Win rate at each value tried: {tally.sides[tally.study.side]}"),
            charts.search(tally),
            tag(
                "p",
                "The upright line is the target. The search plays most where the target seems to "
                "lie. The value found is then tested on new dice, and only those games are below.",
                class_="aside",
            ),
        ]
    )


def _effects(tally: Tally) -> Svg:
    if not tally.contrasts:
        return Svg()
    many = len(tally.contrasts)
    sure = f"all {many} bars together have" if many > 1 else "the bar has"
    return join(
        [
            tag("h2", f"Change in win rate: {tally.sides[tally.study.side]}"),
            charts.effects(tally),
            tag(
                "p",
                f"In percentage points. The dot is what was seen; {sure} 95% confidence. A bar "
                "that crosses 0 could be chance. A pair differed if anything in it "
                "went differently." + _PAIRED * any(c.less for c in tally.study.plan.contrasts),
                class_="aside",
            ),
        ]
    )


def _falls(tally: Tally) -> Svg:
    plan, arms = tally.study.plan, [tally.main_arm]
    where = " on the first level" if "levels" in plan.arms[0].scenario else ""
    where += " in the first game" if tally.study.unit == "campaign" else ""
    if plan.contrasts:
        chosen = plan.contrasts[tally.ranked()[-1 if plan.kind == "vary" else 0]]
        arms = [chosen.off, chosen.on]
    figures = [
        tag("figure", tag("figcaption", tag("b", linked(plan.arms[arm].label, usual))), heat)
        for arm, heat in zip(arms, charts.heat_maps(tally, arms), strict=True)
        for usual in [tally.arms[arm].example("turns", tally.arms[arm].turns / tally.games)]
    ]
    return join(
        [
            tag("h2", f"Where figures fall{where}"),
            tag("div", *figures, class_="twins"),
            tag("p", "The larger the disc, the more figures fell there.", class_="aside"),
        ]
    )


def _games(found: dict[str, Any]) -> Svg:
    heading = tag("h2", "Games to watch")
    data = Svg(json.dumps(found, separators=(",", ":")).replace("<", "\\u003c"))
    return tag("section", heading, tag("script", data, type="application/json"), class_="pairs")

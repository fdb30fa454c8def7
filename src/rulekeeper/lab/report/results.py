"""What a study found, as JSON and as CSV."""

import csv
import io
from typing import Any

from rulekeeper.engine.words import capital
from rulekeeper.lab.counting import trust
from rulekeeper.lab.counting.intervals import unbounded
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.counting.totals import ArmTally
from rulekeeper.lab.report.findings import (
    figures,
    headline,
    is_on_target,
    price_of,
    subject,
    verdict,
)


def as_json(tally: Tally) -> dict[str, Any]:
    study, plan = tally.study, tally.study.plan
    found: dict[str, Any] = {
        "format": study.format,
        "made_by": study.made_by.as_json(),
        "title": plan.title,
        "says": headline(tally),
        "games": tally.games,
        "unit": study.unit,
        "seed": study.seed,
        "bots": study.bots,
        "notes": plan.notes,
    }
    if study.has_details:
        uses = trust.uses_of(tally)
        found["uses"] = {rule: each.use._asdict() for rule, each in uses.items()}
        found["ignored"] = list(trust.ignored(tally))
    if study.precision:
        found["precision"] = {"points": round(100 * study.precision, 9), "reached": tally.is_sharp}
    if tally.opinions:
        found["second_opinion"] = _opinions_json(tally)
    if tally.search:
        return found | _search_json(tally)
    effects = [_contrast_json(tally, i) | {"verdict": verdict(tally, i)} for i in tally.ranked()]
    if plan.kind == "simulate":
        return found | arm_json(tally, 0) | {"rate": _answer_json(tally)}
    if plan.kind == "compare":
        return found | effects[0]
    trend = tally.trend()
    return found | {"effects": effects} | ({"trend": trend._asdict()} if trend else {})


def arm_json(tally: Tally, index: int) -> dict[str, Any]:
    arm = tally.arms[index]
    found = {
        "label": tally.study.plan.arms[index].label,
        "rules": tally.study.plan.arms[index].scenario["rules"],
        "games": arm.games,
        "wins": {side: arm.wins[side] for side in tally.sides},
        "draws": arm.draws,
        "timed_out": arm.timed_out,
        "stalled": arm.stalled,
        "steps": arm.steps,
        "mean_turns": arm.turns / max(arm.games, 1),
        "mean_casualties": {s: arm.casualties[s] / max(arm.games, 1) for s in tally.sides},
    }
    if not tally.study.has_details:
        return found
    return found | {
        "usual_turns": arm.usual_turns(),
        "mean_lead_changes": arm.lead_changes.mean,
        "mean_decided": arm.decided.mean if arm.decided.count else None,
        "work": {"figures": _work_json(arm, "figure"), "actions": _work_json(arm, "action")},
    }


def _answer_json(tally: Tally, index: int = 0) -> dict[str, Any]:
    found: dict[str, Any] = {"side": tally.study.side} | tally.answer(index)._asdict()
    if tally.study.has_details:
        for key, without_luck in (("counted", False), ("without_luck", True)):
            found[key] = tally.answers[index].interval(without_luck=without_luck)._asdict()
    return found


def _contrast_json(tally: Tally, index: int) -> dict[str, Any]:
    contrast, pairs = tally.study.plan.contrasts[index], tally.contrasts[index]
    found: dict[str, Any] = {
        "label": contrast.label,
        "off": arm_json(tally, contrast.off),
        "on": arm_json(tally, contrast.on),
        "difference": _answer_json(tally, index),
    }
    if contrast.rule:
        found |= {"rule": contrast.rule, "exercised": pairs.changed / max(pairs.pairs, 1)}
    if contrast.less:
        return found | {"with": contrast.partner}
    fallen = {side: unbounded(pairs.casualties[side])._asdict() for side in tally.sides}
    return found | {"turns": unbounded(pairs.turns)._asdict(), "casualties": fallen}


def _work_json(arm: ArmTally, by: str) -> list[dict[str, Any]]:
    return [
        {"side": side, by: name}
        | {"damage": arm.damage[doer] / arm.games, "kills": arm.kills[doer] / arm.games}
        for doer in arm.doers(by)
        for _, side, name in [doer]
    ]


def _opinions_json(tally: Tally) -> dict[str, Any]:
    places = tally.ranked() or [0]
    labels = [contrast.label for contrast in tally.study.plan.contrasts] or ["Win rate"]
    return {
        "holds": trust.holds(tally),
        "bots": {
            bot: [
                {
                    "label": labels[i],
                    **_answer_json(other, i),
                    "differs": tally.gap(bot, i).is_clear,
                }
                for i in places
            ]
            for bot, other in tally.opinions.items()
        },
    }


def tried(tally: Tally) -> list[dict[str, Any]]:
    """Each value that a search played, with the games of its last test."""
    assert tally.search
    rows = zip(tally.study.plan.values, tally.search.played, tally.search.wins, strict=True)
    return [{"value": _plain(v), "games": games, "wins": wins} for v, games, wins in rows if games]


def _plain(value: float) -> float:
    return int(value) if value == int(value) else value


def _search_json(tally: Tally) -> dict[str, Any]:
    plan = tally.study.plan
    found = arm_json(tally, tally.main_arm) | {
        "value": _plain(plan.values[tally.main_arm]),
        "rate": _answer_json(tally),
        "target": plan.target,
        "on_target": is_on_target(tally),
        "tried": tried(tally),
    }
    if plan.kind == "price":
        return found | {"card": plan.key, "cost": plan.cost, "price": price_of(tally)._asdict()}
    return found | {"key": plan.key}


def so_far(tally: Tally) -> dict[str, Any]:
    """While a study runs: its widest interval, which holds however often it is read."""
    found: dict[str, Any] = {"done": tally.done, "total": tally.total}
    if not tally.games:
        return found
    intervals = [tally.answer(index, is_final=False) for index in range(len(tally.answers))]
    widest = max(range(len(intervals)), key=lambda index: intervals[index].margin)
    contrasts = tally.study.plan.contrasts
    label = contrasts[widest].label if contrasts else capital(subject(tally))
    return found | {
        "interval": intervals[widest]._asdict() | {"is_rate": not contrasts},
        "so_far": f"{label}: {figures(tally, intervals[widest])} so far.",
    }


def _cell(text: str) -> str:
    """A spreadsheet would run a label that looks like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(tally: Tally) -> str:
    """A row for each arm of each comparison; the difference stands on the `on` row."""
    counts = ["games", "draws", "timed_out", "stalled", "mean_turns"]
    sides = [f"{what}_{side}" for what in ("wins", "mean_casualties") for side in tally.sides]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["comparison", "arm", *counts, *sides, "difference", "low", "high", "exercised", "verdict"]
    )

    def cells(arm: dict[str, Any]) -> list[object]:
        values = [*map(arm.get, counts), *arm["wins"].values(), *arm["mean_casualties"].values()]
        return [_cell(arm["label"]), *values]

    if not tally.contrasts:
        writer.writerow(["", *cells(arm_json(tally, tally.main_arm)), *[""] * 5])
    for index in tally.ranked():
        found = _contrast_json(tally, index)
        effect = [*tally.answer(index), found.get("exercised", ""), verdict(tally, index)]
        writer.writerow([_cell(found["label"]), *cells(found["off"]), *[""] * 5])
        writer.writerow([_cell(found["label"]), *cells(found["on"]), *effect])
    return text.getvalue()

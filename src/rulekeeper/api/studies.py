"""The lab's studies, as functions. They return what the commands print with `--json`."""

from collections.abc import Mapping
from typing import Any

from rulekeeper.api.playing import Scenario
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import findings, study
from rulekeeper.lab.playing import job_of
from rulekeeper.lab.tally import Tally
from rulekeeper.lab.workers import outcomes


def simulate(
    scenario: Scenario,
    *,
    games: int = 100,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    workers: int = 1,
) -> dict[str, Any]:
    """Bots, named side by side, play whole games."""
    plan = study.one_scenario(_loaded(scenario)._checked)
    return _found(study.study_of(plan, scenario._checked, games, seed, bots or {}), workers)


def compare(
    scenario: Scenario,
    change: str | Scenario,
    *,
    games: int = 100,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    side: str = "",
    workers: int = 1,
) -> dict[str, Any]:
    """The same seeds with a rule off and on or, given another scenario, in both."""
    first = _loaded(scenario)._checked
    if isinstance(change, str):
        plan = study.one_rule(first, change)
    else:
        plan = study.two_scenarios(first, _loaded(change)._checked)
    return _found(study.study_of(plan, first, games, seed, bots or {}, side), workers)


def _loaded(scenario: object) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise BadInputError(f"a study takes what rulekeeper.load returns, not {scenario!r}")
    return scenario


def _found(asked: study.Study, workers: int) -> dict[str, Any]:
    if min(asked.games, workers) < 1:
        raise BadInputError("a study needs at least one game and one worker")
    tally, arms = Tally(asked), range(len(asked.plan.arms))
    jobs = (job_of(asked, arm, number) for number in range(asked.games) for arm in arms)
    for outcome in outcomes(jobs, workers):
        tally.add(outcome)
    return findings.as_json(tally)

"""The lab's studies, as functions. They return what the commands print with `--json`."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from rulekeeper.api.playing import Scenario
from rulekeeper.engine import game
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.plans import comparisons, searches
from rulekeeper.lab.report.results import as_json
from rulekeeper.lab.schedule import play_on
from rulekeeper.lab.study import Plan, study_of


class Options(TypedDict, total=False):
    """What every study takes."""

    games: int | None
    seed: int
    bots: Mapping[str, str] | None
    side: str
    workers: int
    precision: float | None
    opinions: Sequence[str]


def simulate(scenario: Scenario, **options: Unpack[Options]) -> dict[str, Any]:
    """Bots, named side by side, play whole games."""
    played = _checked(scenario)
    return _study(comparisons.one_scenario(played), played, **options)


def compare(
    scenario: Scenario, change: str | Scenario, **options: Unpack[Options]
) -> dict[str, Any]:
    """The same seeds with a rule off and on or, given another scenario, in both."""
    first = _checked(scenario)
    if isinstance(change, str):
        return _study(comparisons.one_rule(first, change), first, **options)
    return _study(comparisons.two_scenarios(first, _checked(change)), first, **options)


def balance(
    scenario: Scenario,
    key: str,
    low: float,
    high: float,
    *,
    target: float = 50,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """The value of a number at which a side wins `target` percent of its games."""
    played = _checked(scenario)
    return _study(searches.to_balance(played, key, f"{low}..{high}", target), played, **options)


def price(scenario: Scenario, card: str, **options: Unpack[Options]) -> dict[str, Any]:
    """What a skirmish card is worth in points, with the cards and switches of a scenario."""
    played = _checked(scenario)
    return _study(searches.to_price(played, card), played, **options)


def _checked(scenario: object) -> game.Scenario:
    if not isinstance(scenario, Scenario):
        raise BadInputError(f"a study takes what rulekeeper.load returns, not {scenario!r}")
    return scenario._checked


def _study(
    plan: Plan,
    scenario: game.Scenario,
    *,
    games: int | None = None,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    side: str = "",
    workers: int = 1,
    precision: float | None = None,
    opinions: Sequence[str] = (),
) -> dict[str, Any]:
    asked = study_of(plan, scenario, games, seed, bots or {}, side, precision, opinions)
    if min(asked.games, workers) < 1:
        raise BadInputError("a study needs at least one game and one worker")
    tally = Tally(asked)
    for _ in play_on(tally, workers):
        pass
    return as_json(tally)

"""Studies that play until they are sure. Made-up results have a known truth, and cost little."""

import json
import random
from functools import partial
from statistics import NormalDist, fmean

import numpy as np
import pytest
from scipy.stats import binom

import rulekeeper
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import folder, study
from rulekeeper.lab.counting.intervals import GAMES_A_LOOK, Measure, Sums, is_look
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.report import results
from tests.command import json_of
from tests.lab.arena import arena, made_up, studied

PAIRS = [(0.2, 0.2, 0.1), (0.3, 0.05, 0.1), (0.06, 0, 0.05), (0.12, 0, 0.05), (0.9, 0, 0.1)]
"""The chances that a pair is gained and lost, and the precision."""
RATES = [(0.5, 0.1), (0.8, 0.1), (0.94, 0.05)]


def covered(new_measure, draw, truth, precision, studies):
    """The shares of studies whose last interval held the truth, and whose every running one did."""
    last = always = 0
    for _ in range(studies):
        measure, held = new_measure(), True
        while True:
            measure.add(value := draw(), value)
            if (games := measure.counted.count) % 5 == 0:
                seen = measure.interval(without_luck=False, is_final=False)
                held &= seen.low <= truth <= seen.high
            if is_look(games, precision):
                found = measure.interval(without_luck=False)
                if found.margin <= precision:
                    break
        last += found.low <= truth <= found.high
        always += held
    print(f"truth {truth:.2f} within {precision}: {last / studies:.1%}, {always / studies:.1%}")
    return last / studies, always / studies


SIZES = pytest.mark.parametrize(
    ("studies", "least"), [(300, 0.9), pytest.param(5000, 0.93, marks=pytest.mark.soak)]
)
"""A few hundred studies leave 3 points of doubt."""


@SIZES
@pytest.mark.parametrize(("gain", "loss", "precision"), PAIRS)
def test_an_effects_interval_holds_at_the_stop_and_all_the_way(
    gain, loss, precision, studies, least
):
    lot = random.Random(0).random

    def draw():
        return 1 if (at := lot()) < gain else -1 if at < gain + loss else 0

    assert (
        min(covered(partial(Measure, stops=True), draw, gain - loss, precision, studies)) >= least
    )


@SIZES
@pytest.mark.parametrize(("rate", "precision"), RATES)
def test_a_rates_interval_holds_at_the_stop_and_all_the_way(rate, precision, studies, least):
    lot = random.Random(0).random
    assert min(covered(Measure.rate, lambda: lot() < rate, rate, precision, studies)) >= least


@pytest.mark.parametrize("precision", [0.2, 0.1, 0.05])
def test_a_change_that_only_ever_gains_is_covered_at_every_size(precision):
    """It is the worst case for stopping, and every way that it can go is worked out exactly."""
    truths, games = np.linspace(0.005, 0.995, 199), 0
    going_on, held = np.ones((1, len(truths))), np.zeros(len(truths))
    while going_on.sum() > 1e-6:
        before, going_on = going_on, np.zeros((games + GAMES_A_LOOK + 1, len(truths)))
        for more in range(GAMES_A_LOOK + 1):
            going_on[more : more + games + 1] += before * binom.pmf(more, GAMES_A_LOOK, truths)
        games += GAMES_A_LOOK
        for gained in range(games + 1) if is_look(games, precision) else ():
            measure = Measure(stops=True, counted=Sums(games, gained, gained))
            if (found := measure.interval(without_luck=False)).margin <= precision:
                held += going_on[gained] * ((found.low <= truths) & (truths <= found.high))
                going_on[gained] = 0
    print(f"within {precision}: at least {held.min():.1%}")
    assert held.min() >= 0.93


def lucky_study(asked, chance, rates, seen):
    """A game is won if its dice pass a mark. `seen` of their variance is known as luck."""
    tally, marks = Tally(asked), [NormalDist().inv_cdf(1 - rate) for rate in rates]
    while not tally.is_finished:
        number = tally.seeds
        for arm, mark in enumerate(marks):
            luck = {kind: chance.gauss(0, 1) for kind in ("all", "idle", "useless")}
            dice = seen**0.5 * luck["all"] + (1 - seen) ** 0.5 * chance.gauss(0, 1)
            tally.add(made_up(arm, number, dice > mark, luck))
    return tally


def to_a_precision(points):
    pit = scenario_from(arena())
    return study.study_of(comparisons.two_scenarios(pit, pit), pit, None, 0, {}, "", points)


def test_luck_that_tells_saves_games_and_luck_that_does_not_costs_few():
    asked, chance = to_a_precision(5), random.Random(0)
    plain = 1.96**2 * (0.4 * 0.6 + 0.6 * 0.4) / 0.05**2
    assert lucky_study(asked, chance, (0.4, 0.6), 0.9).games < 0.6 * plain
    assert lucky_study(asked, chance, (0.4, 0.6), 0).games < 1.1 * plain


@pytest.mark.soak
@pytest.mark.parametrize("rates", [(0.4, 0.6), (0.8, 0.95)])
def test_taking_out_the_luck_keeps_the_estimate_unbiased_and_its_interval_true(rates):
    asked, chance, truth = to_a_precision(10), random.Random(0), rates[1] - rates[0]
    found = [lucky_study(asked, chance, rates, 0.8).answer() for _ in range(1000)]
    held, mean = fmean(f.low <= truth <= f.high for f in found), fmean(f.estimate for f in found)
    print(f"truth {truth:.3f}: mean {mean:.4f}, covered {held:.1%}")
    assert held >= 0.93
    assert abs(mean - truth) < 0.006


def test_the_command_stops_when_sharp_and_keeps_the_same_games_on_any_workers(tmp_path):
    (tmp_path / "pit.json").write_text(json.dumps(arena()))
    words = ["compare", tmp_path / "pit.json", "--rule", "diagonals", "--precision", 15]
    found = json_of(*words, "--workers", 2, "--record", tmp_path / "games")
    pit = rulekeeper.load(tmp_path / "pit.json")
    assert found == json.loads(json.dumps(rulekeeper.compare(pit, "diagonals", precision=15)))
    effect, games = found["difference"], found["games"]
    assert effect["estimate"] - 0.15 <= effect["low"] < effect["high"] <= effect["estimate"] + 0.15
    assert found["precision"] == {"points": 15, "reached": True}
    assert found["off"]["games"] == found["on"]["games"] == games
    assert len(list((tmp_path / "games").iterdir())) == 2 * games
    gained = found["on"]["wins"]["heroes"] - found["off"]["wins"]["heroes"]
    assert effect["counted"]["estimate"] == gained / games


def test_a_study_that_reaches_its_games_first_says_so_and_can_be_carried_on(tmp_path):
    short = results.as_json(studied(tmp_path, comparisons.one_scenario, games=12, precision=12))
    assert (short["games"], short["precision"]["reached"]) == (12, False)
    assert "before it could be sure to within 12 points" in short["says"]
    longer = studied(tmp_path, comparisons.one_scenario, games=None, precision=11)
    at_once = studied(tmp_path / "new", comparisons.one_scenario, games=None, precision=11)
    assert results.as_json(longer) == results.as_json(at_once)
    assert not (tmp_path / folder.SO_FAR).exists()
    with pytest.raises(BadInputError, match="another study"):
        studied(tmp_path, comparisons.one_scenario, games=None, precision=20)


@pytest.mark.parametrize("points", [0, -3, 0.05, 80, float("nan")])
def test_a_precision_that_is_no_number_of_points_is_refused(points):
    with pytest.raises(BadInputError, match="in points"):
        to_a_precision(points)

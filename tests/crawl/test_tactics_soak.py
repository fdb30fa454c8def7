"""Many whole games: that they end, that they are fair, and that skill tells."""

from collections import Counter

import pytest

from rulekeeper.bots import play_out
from rulekeeper.engine.match import Match
from rulekeeper.scenarios import bundled, scenario_in, with_rules

pytestmark = pytest.mark.soak

LESSON, RANDOM = "crawl-lesson", "random-dungeon"
EXPEDITIONS = [name for name in bundled("crawl") if name != LESSON]


def results(name, games, rules=None, **bots):
    scenario = scenario_in(bundled("crawl")[name])
    scenario = with_rules(scenario, [rules]) if rules else scenario
    found = Counter()
    for number in range(games):
        match = Match(scenario, f"0.{number}")
        play_out(match, bots)
        ending = match.state.ending
        found["stalled" if not ending else "timed out" if ending.timed_out else ending.winner] += 1
    return found


def share(found, side):
    return found[side] / (found["heroes"] + found["monsters"])


@pytest.mark.parametrize("rules", ["all", "none"])
@pytest.mark.parametrize("name", EXPEDITIONS)
def test_games_end_and_under_all_switches_either_side_may_win(name, rules):
    found = results(name, 500 if name == RANDOM else 200, rules)
    assert not found["stalled"]
    assert found["timed out"] < 0.05 * found.total()
    if rules == "all":
        assert 0.35 <= share(found, "heroes") <= 0.65


@pytest.mark.parametrize(("side", "other"), [("heroes", "monsters"), ("monsters", "heroes")])
@pytest.mark.parametrize("name", EXPEDITIONS)
def test_the_tactician_beats_random(name, side, other):
    # Random heroes mostly wander out by the stairs, so it takes many games to decide a few.
    assert share(results(name, 200, **{other: "random"}), side) >= 0.9


def test_the_heroes_nearly_always_win_the_lesson():
    assert results(LESSON, 100)["heroes"] >= 95

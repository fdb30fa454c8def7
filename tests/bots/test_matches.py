"""Whole matches between bots: the figures of docs/bots.md."""

from statistics import fmean

import pytest

import rulekeeper
from rulekeeper.documents.scenarios import bundled
from rulekeeper.games import GAMES, load_game
from rulekeeper.lab.workers import cores
from rulekeeper.referee.reference import switches

pytestmark = pytest.mark.soak

FULL_SIZE = [name for name, source in bundled().items() if not source.data.get("lesson")]
ABOUT_PEOPLE = ("table-talk", "first-to-speak")


def wins(name, games, bots=None, rules=None):
    scenario = rulekeeper.load(name, rules=rules)
    found = rulekeeper.simulate(scenario, games=games, bots=bots, workers=cores())
    print(f"\n{name} {rules or ''} {bots or ''}: {found['says']}")
    assert not found["stalled"]
    return found["wins"]


def share(won, side):
    return won[side] / sum(won.values())


def between_tacticians(name, rules=None):
    games = 500 if name == "random-dungeon" else 200
    won = wins(name, games, rules=rules)
    assert sum(won.values()) > 0.95 * games
    return won


@pytest.mark.parametrize("name", FULL_SIZE)
def test_either_side_may_win_between_tacticians(name):
    won = between_tacticians(name)
    assert all(0.35 <= share(won, side) <= 0.65 for side in won)


@pytest.mark.parametrize("name", [name for name in FULL_SIZE if name not in bundled("skirmish")])
def test_tacticians_finish_the_base_game_too(name):
    between_tacticians(name, "none")


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_favors_the_learner(game):
    won = wins(f"{game}-lesson", 100)
    assert share(won, next(iter(won))) >= 0.8


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("name", FULL_SIZE)
def test_the_tactician_beats_random(name, seat):
    sides = list(rulekeeper.load(name).sides)
    # Random heroes mostly wander out by the stairs, so it takes many crawls to decide a few.
    games = 400 if sides[seat] == "monsters" else 100
    assert share(wins(name, games, {sides[1 - seat]: "random"}), sides[seat]) >= 0.9


@pytest.mark.parametrize(("bot", "sign"), [("planner", 1), ("beginner", -1)])
@pytest.mark.parametrize("game", GAMES)
def test_the_planner_wins_more_than_the_tactician_and_the_beginner_less(game, bot, sign):
    games, gains = 100, []
    for name in (name for name in FULL_SIZE if name in bundled(game)):
        usual = wins(name, games)
        gains += [wins(name, games, {side: bot})[side] - usual[side] for side in usual]
    print(f"{game}: the {bot} gains {100 * fmean(gains) / games:+.1f} points")
    assert sign * fmean(gains) / games >= 0.07


@pytest.mark.parametrize(
    ("game", "switch"),
    [(g, rule.id) for g in GAMES for rule in switches(load_game(g)) if rule.id not in ABOUT_PEOPLE],
)
def test_a_bundled_scenario_exercises_the_switch(game, switch):
    assert any(
        rulekeeper.compare(rulekeeper.load(name), switch, games=games)["exercised"]
        for games in (2, 30)
        for name in bundled(game)
    )

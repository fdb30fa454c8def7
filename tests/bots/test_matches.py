"""Whole matches between bots: the figures of docs/bots.md."""

import random
from itertools import product
from statistics import fmean, stdev

import pytest

import rulekeeper
from rulekeeper.bots import play_out
from rulekeeper.bots.review import costliest
from rulekeeper.documents.scenarios import bundled, load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, objections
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


def played_on(match, slip, side, actions, games=30):
    """The share that the side wins when tacticians play on from these answers to the end."""
    won = 0
    for number in range(games):
        state = match.game.imagine(slip.view, random.Random(number))
        branch = Match(match.scenario, f"on/{number}", (state, ()))
        for action in filter(None, actions):
            if not objections(branch.state, decision := Decision(slip.made.role, action)):
                branch.apply(decision)
        play_out(branch, {})
        won += branch.state.ending.winner == side
    return won / games


@pytest.mark.parametrize("game", GAMES)
def test_a_reviews_better_moves_win_more_whole_games(game):
    costs, gains = [], []
    names = [name for name in FULL_SIZE if name in bundled(game)]
    for name, side, seed in product(names, load_game(game).sides, range(3)):
        play_out(match := Match(load_scenario(name), f"review/{seed}"), {side: "beginner"})
        for slip in costliest(match, side):
            better = played_on(match, slip, side, [slip.better.action, slip.better.then])
            gains.append(better - played_on(match, slip, side, [slip.made.action]))
            costs.append(slip.cost)
    cost, gain, doubt = fmean(costs), fmean(gains), 2 * stdev(gains) / len(gains) ** 0.5
    print(f"\n{game}: {len(costs)} decisions, told {cost:.1%}, found {gain:.1%} ± {doubt:.1%}")
    assert gain > doubt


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

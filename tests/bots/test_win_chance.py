"""The tool that fits and checks the chance to win, and the scenarios that it makes up."""

import numpy as np
import pytest

from rulekeeper.engine.win_chance import win_chance
from tools.win_chance import VARIANTS, cell, regressed, table


@pytest.mark.parametrize("game", VARIANTS)
def test_made_up_scenarios_are_sound_and_unlike_each_other(game):
    scenarios = [VARIANTS[game].variant(f"test.{number}") for number in range(4)]
    side = list(scenarios[0].game.sides)[-1]
    assert len({win_chance(s.game, s.start()[0], side) for s in scenarios}) == len(scenarios)


def test_more_positions_from_the_same_games_leave_the_doubt_as_it_was():
    games, given, won = np.arange(100), np.full(100, 0.5), np.arange(100) % 2
    assert cell(games, given, won) == "50: 50 ±10"
    assert cell(*(np.repeat(each, 20) for each in (games, given, won))) == "50: 50 ±10"


def test_a_position_is_counted_in_its_tenth():
    both, red, _ = table([(0, "red", 0.72, True), (0, "blue", 0.28, False)])
    assert both.split("|")[4].strip() == "28: 0 ±0"
    assert [n for n, text in enumerate(red.split("|")[2:12]) if text.strip()] == [7]


def test_a_small_group_of_games_counts_as_much_as_a_large_one():
    won, lost = [({"lead": 1}, True)] * 100, [({"lead": 1}, False)] * 900
    assert regressed([won, lost])["lead"] == pytest.approx(0)
    assert regressed([won + lost])["lead"] == pytest.approx(np.log(1 / 9), abs=0.05)

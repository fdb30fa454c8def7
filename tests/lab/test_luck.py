"""Luck has a mean of exactly 0, roll by roll, so taking it out cannot bias a study."""

from functools import partial
from itertools import product
from math import prod
from statistics import fmean

import pytest

from rulekeeper.bots import play_out
from rulekeeper.bots.foresight import swing
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import Roll
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games import GAMES
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing import luck
from tests.lab.arena import studied


@pytest.mark.parametrize("game", GAMES)
def test_over_all_the_faces_of_a_roll_its_luck_comes_to_nothing(game):
    play_out(match := Match(load_scenario(f"{game}-lesson"), 1), {})
    chance, spreads = partial(win_chance, match.game, side=next(iter(match.game.sides))), []
    rolls = {
        (type(state.waiting), tuple(state.waiting.dice(state.world))): state
        for _, state, *_ in match.entries
        if isinstance(state.waiting, Roll)
    }
    for (_, dice), state in rolls.items():
        if prod(len(die.faces) for die in dice) > 40:
            continue
        throws = list(product(*(die.faces for die in dice)))
        surprises = [luck._surprise(state.waiting, state.world, faces)[1] for faces in throws]
        swings = [swing(chance, state, faces).size for faces in throws]
        assert [fmean(surprises), fmean(swings)] == pytest.approx([0, 0], abs=1e-9)
        spreads.append((max(surprises), max(swings)))
    assert min(map(max, zip(*spreads, strict=True))) > 0


def test_real_games_vary_less_without_their_luck(tmp_path):
    rate = studied(tmp_path, comparisons.one_scenario, games=200).rate
    assert rate.adjusted.squares < 0.8 * rate.counted.squares

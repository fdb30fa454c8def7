"""Luck has a mean of exactly 0, roll by roll, so taking it out cannot bias a study."""

from collections import Counter
from copy import copy
from functools import partial
from itertools import pairwise, product
from math import prod
from statistics import fmean

import pytest
from msgspec.structs import replace

from rulekeeper.bots import play_out
from rulekeeper.bots.foresight import swing
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Rolled
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games import GAMES
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing import course, luck
from rulekeeper.lab.playing.surprises import OF_BLOWS
from tests.lab.arena import studied

SCENARIOS = {"crawl": "the-broken-span", "saga": "serpent-stair", "skirmish": "the-crossroads"}


@pytest.mark.parametrize("game", GAMES)
def test_over_all_the_faces_of_a_roll_its_luck_comes_to_nothing(game):
    play_out(match := Match(load_scenario(SCENARIOS[game]), 1), {})
    chance, telling = partial(win_chance, match.game, side=next(iter(match.game.sides))), set()
    rolls = {
        (after.stream.partition("/")[0], tuple(before.state.waiting.dice(before.state.world))): n
        for n, (before, after) in enumerate(pairwise(match.entries))
        if after.stream
    }
    for (kind, dice), place in rolls.items():
        if prod(len(die.faces) for die in dice) > 220:
            continue
        before, after = match.entries[place : place + 2]
        throws, sums, roll = list(product(*(die.faces for die in dice))), Counter(), copy(match)
        for faces in throws:
            roll.entries = [before, replace(after, given=Rolled(faces))]
            sums.update(found := luck.luck_in(roll, {0: 0.5}))
            telling |= {kind} if found.get(luck.ALL) else set()
        assert list(sums.values()) == pytest.approx([0] * len(sums), abs=1e-9)
        if len(throws) <= 12:
            swings = [swing(chance, before.state, faces).size for faces in throws]
            assert fmean(swings) == pytest.approx(0, abs=1e-9)
    assert telling >= {kind for kind in OF_BLOWS if kind.startswith(game)}


def test_a_games_luck_up_to_a_roll_is_weighted_by_nothing_that_came_later():
    play_out(match := Match(load_scenario("the-crossroads"), 1), {}, 150)
    chances = course.chances_in(match, course.main_events(match))
    last = max(n for n, entry in enumerate(match.entries) if "to-hit" in entry.stream)
    match.rewind(last + 1)
    earlier = {n: chance for n, chance in chances.items() if n < last}
    assert luck.luck_in(match, earlier | {last: 0.999}) == luck.luck_in(match, earlier)


def test_real_games_vary_less_without_their_luck(tmp_path):
    rate = studied(tmp_path, comparisons.one_scenario, games=200).rate
    assert rate.adjusted.squares < 0.8 * rate.counted.squares

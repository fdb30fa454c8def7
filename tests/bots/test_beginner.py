"""The beginner's mistakes are a person's: among sensible moves, and never at random."""

from itertools import pairwise

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision

SCENARIOS = ("the-broken-span", "drowned-lantern", "the-crossroads")


def played(name):
    match = Match(load_scenario(name), 1)
    play_out(match, dict.fromkeys(match.game.sides, "beginner"))
    return match


@pytest.mark.parametrize("name", SCENARIOS)
def test_it_errs_only_by_a_lesser_move_or_by_spending_nothing(name):
    match, mistakes = played(name), 0
    for before, after in pairwise(match.entries):
        state, made = before.state, after.given
        if isinstance(made, Decision):
            side = next(r.side for r in match.game.roles(state.world) if r.id == made.role)
            view = match.game.known_to(state, side)
            best, *lesser = (advice.action for advice in match.game.advise(view, made.role))
            assert made.action in (best, *lesser, view.waiting.default(view.world, made.role))
            mistakes += made.action != best
    assert mistakes
    assert match.state.ending


def test_its_games_repeat():
    assert played("saga-lesson").entries == played("saga-lesson").entries

"""The planner in the lesson of each game."""

import random

import pytest

from rulekeeper.bots import planner, play_out
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.games import GAMES


def real_choices(game):
    """Each moment of a game at which the tactician has more than one good answer."""
    match = Match(load_scenario(f"{game}-lesson"), 1)
    play_out(match, {})
    for before, entry in zip(match.entries, match.entries[1:], strict=False):
        if isinstance(entry.given, Decision):
            role = next(r for r in match.game.roles(before.state.world) if r.id == entry.given.role)
            view = match.game.known_to(before.state, role.side)
            if len(match.game.advise(view, role.id)) > 1:
                yield match.game, view, role.id


@pytest.mark.parametrize("game", GAMES)
def test_its_answer_is_legal_and_repeats(game):
    moments = list(real_choices(game))[:3]
    assert moments
    for rules, view, role in moments:
        first, again = (planner(rules, view, role, random.Random(1)) for _ in range(2))
        assert first == again
        assert not objections(view, Decision(role, first.action))

"""The short cuts of the tactician lead where the long way does."""

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.games.crawl.abilities.fallen import CarryOut
from rulekeeper.games.crawl.tactics import best_deed
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.routine import routine_deed
from rulekeeper.games.crawl.turns.menu import Turn


@pytest.fixture(scope="module")
def turns():
    states = []
    for name in ("the-lampless-keeper", "the-whispering-court", "random-dungeon"):
        play_out(game := Match(load_scenario(name), 0), {})
        states += [entry.state for entry in game.entries]
    return [state for state in states if isinstance(state.waiting, Turn)]


def test_a_routine_deed_is_as_good_as_the_best_of_all(turns):
    shortfalls = []
    for state in (each for each in turns if each.world.combat):
        if quick := routine_deed(Outlook(state.world)):
            role = state.waiting.roles(state.world)[0]
            shortfalls.append(best_deed(state, role, Outlook(state.world)).score - quick.score)
    assert len(shortfalls) > 100
    assert max(shortfalls) < 0.05


def test_a_figure_that_is_taken_to_have_no_actions_of_its_own_is_offered_none(turns):
    plain = [look for look in (Outlook(state.world) for state in turns) if not look.own_deeds]
    deeds = [deed for look in plain for deed in look.house_deeds]
    assert deeds
    assert [d for d in deeds if not (d.purpose or d.is_rare or isinstance(d, CarryOut))] == []

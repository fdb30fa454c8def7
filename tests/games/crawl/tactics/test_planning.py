"""Where the planner does otherwise than the tactician."""

import random

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import load_scenario, with_rules
from rulekeeper.engine.data import replace
from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import Choose
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.game import GAME
from rulekeeper.games.crawl.movement.move import Move
from tests.games.crawl.battle import battle, door, rooms
from tests.games.crawl.bot_game import best, fight, hero, monster


def planned(game):
    role = game.waiting.roles(game.world)[0]
    view = GAME.known_to(game.state, "monsters" if role == "monsters" else "heroes")
    advice = GAME.plan(view, role, random.Random(0))
    assert advice.why.endswith(".")
    return advice.action


@pytest.mark.parametrize(("rules", "stays"), [(["defend"], True), ([], False)])
def test_a_hero_keeps_his_move_where_he_can_defend_with_it(rules, stays):
    foes = monster("zombie", 4, 3), monster("sorcerer", 3, 6, wounds=1)
    game = fight(hero("durga", 3, 3), *foes, rules=rules)
    assert isinstance(best(game), Move)
    assert (planned(game) == Attack("durga", "zombie")) == stays


def test_a_monster_strikes_the_hero_whom_nobody_defends():
    party = hero("fenn", 3, 2), hero("durga", 2, 3)
    game = fight(monster("orc", 3, 3, speed=0), *party, rules=["defend"])
    game.state = replace(game.state, world=game.world.changed("fenn", defending="fenn"))
    assert (best(game).target, planned(game).target) == ("fenn", "durga")


@pytest.mark.parametrize(("lair", "plays"), [("r0", "ambush"), ("r1", "pass")])
def test_the_gm_keeps_an_ambush_for_the_last_fight(lair, plays):
    sections = rooms(4, 4, **{lair: {"quest": True}})
    keys = {"sections": sections, "doors": [door(4)], "goals": [{"clear": lair}]}
    game = battle("a..m....", counters=["ambush"], **keys).end()
    assert (best(game), planned(game)) == (Choose("ambush"), Choose(plays))


@pytest.mark.parametrize("rules", ["all", "none"])
def test_it_plays_a_whole_game_for_both_sides(rules):
    game = Match(with_rules(load_scenario("the-whispering-court"), [rules]), 0)
    play_out(game, dict.fromkeys(GAME.sides, "planner"))
    assert game.state.ending.winner

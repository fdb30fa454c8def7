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
from rulekeeper.geometry.squares import king_steps
from tests.games.crawl.battle import battle, door, rooms
from tests.games.crawl.bot_game import best, fight, hero, kind, match, monster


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
    assert (best(game), planned(game)) == (Choose(plays), Choose(plays))


def test_a_monster_that_has_struck_steps_out_of_reach():
    game = fight(monster("orc", 4, 3), hero("durga", 3, 3), rules=["diagonals"])
    game.act(Attack("orc", "durga")).roll(3)
    assert kind(best(game)) == "end-turn"
    assert king_steps(planned(game).to, (3, 3)) > 1


@pytest.mark.parametrize(("wounds", "flees"), [(2, True), (9, False)])
def test_a_quarry_that_is_hurt_leaves_the_fight_to_its_guards(wounds, flees):
    quarry = monster("warlord", 6, 3, wounds=wounds, max_wounds=9, fate=0)
    guards = [monster("orc", 5, y, id=f"orc-{y}") for y in (2, 4)]
    game = fight(quarry, *guards, hero("durga", 2, 3), goals=[{"slay": "warlord"}])
    assert (planned(game).to[0] > 6) == flees


def test_a_hero_keeps_his_fate_for_a_blow_that_would_fell_him():
    game = fight(monster("warlord", 4, 3), hero("durga", 3, 3))
    game.act(Attack("warlord", "durga")).roll(10)
    game.roll(11, 11, 11, *[1] * (len(game.waiting.dice(game.world)) - 3))
    assert (best(game), planned(game)) == (Choose("spend"), Choose("keep"))


def test_fate_mends_a_miss_that_may_well_end_the_quest():
    game = fight(hero("durga", 3, 3), monster("orc", 4, 3, wounds=2, traits=["quarry"]))
    game.act(Attack("durga", "orc")).roll(3)
    assert (best(game), planned(game)) == (Choose("keep"), Choose("spend"))


def as_monsters_appear(party, bot):
    """They lurk in a quest room behind a door."""
    keys = {"sections": rooms(8, 5, r1={"quest": True, "monsters": ["orc"]}), "doors": [door(8)]}
    game = match(
        rules=["lurking-monsters"], map=["." * 13], party=party, start=[[1, 0], [2, 0]], **keys
    )
    play_out(game, {"heroes": bot}, 150)
    return next(entry.state.world for entry in game.entries if entry.state.world.foes())


@pytest.mark.parametrize(("bot", "looks"), [("planner", True), ("tactician", False)])
def test_a_wizard_looks_into_the_quest_room_before_anyone_enters(bot, looks):
    world = as_monsters_appear(["ysolde", "durga"], bot)
    assert (world.explored.watched == (1,), world.entered(1)) == (looks, not looks)


@pytest.mark.parametrize("rules", ["all", "none"])
def test_it_plays_a_whole_game_for_both_sides(rules):
    game = Match(with_rules(load_scenario("the-whispering-court"), [rules]), 0)
    play_out(game, dict.fromkeys(GAME.sides, "planner"))
    assert game.state.ending.winner

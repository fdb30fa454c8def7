from rulekeeper.engine.data import replace
from rulekeeper.games.crawl.combat.ranged import Shoot
from rulekeeper.games.crawl.model.figures import Item
from rulekeeper.games.crawl.model.world import Dropped
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.referee.overrides import RemoveFigure
from rulekeeper.games.crawl.tactics.quest.goals import DROPPED, party_aim
from tests.games.crawl.battle import Battle, battle, door, position, rooms
from tests.games.crawl.bot_game import best, fight, hero, kinds, match, monster, played, winner


def test_it_keeps_its_only_weapon_while_there_are_enemies_to_fight():
    foes = [monster("orc", 5, y, id=f"orc-{y}") for y in range(3)]
    game = fight(hero("durga", 0, 0, weapon="spear", ranged="none", speed=1), *foes)
    assert not isinstance(best(game), Shoot)


def test_it_throws_the_weapon_in_its_hand_across_a_chasm():
    figures = [hero("durga", 0, 0, weapon="spear", ranged="none"), monster("goblin", 4, 0)]
    assert "shoot" in kinds(played(map=[".CCC."], figures=figures, turn_limit=12))


def test_it_fetches_what_the_quest_is_for_from_where_a_monster_dropped_it():
    thief = monster("goblin", 8, 0, items=["warding-ring"], wounds=1, speed=0, ranged="none")
    keys = {"map": ["." * 9] * 2, "goals": [{"find": "warding-ring"}]}
    assert winner(played(figures=[hero("fenn", 0, 0), thief], **keys)) == "heroes"


def test_it_takes_up_a_fallen_torch():
    game = battle("a.b..", "light-sources", dark=True, b={"light": True})
    game.act(RemoveFigure("b"), "monsters")
    assert best(game) == Move("a", (2, 0))


def test_it_has_the_hardiest_hero_lead():
    game = Battle.of_scenario(position("ab.m", "gm-turn-order", b={"wounds": 5}))
    assert best(game).option == "b"


def test_it_casts_a_spell_of_the_scenarios_own():
    action = {"spend": 1, "target": {"side": "enemy"}, "then": [{"wound": 3, "who": "other"}]}
    caster = hero("ysolde", 0, 0, spells=["smite"])
    game = fight(caster, monster("orc", 11, 6), abilities={"smite": {"actions": [action]}})
    assert (best(game).spell, best(game).target) == ("smite", "orc")


def test_it_does_not_wait_for_ever_for_what_lies_under_a_henchman():
    figures = [hero("durga", 0, 0), hero("spearman", 1, 0)]
    keys = {"sections": rooms(4, 4), "goals": [{"reach": "r1"}], "turn_limit": 9}
    game = match(map=["." * 8], figures=figures, rules=["pass-friends"], **keys)
    lying = Dropped(game.state.world.figure("spearman").at, Item("gem", "gem", "gear"))
    world = replace(game.state.world, dropped=(lying,))
    assert party_aim(world).kind != DROPPED
    assert party_aim(world.changed("spearman", at=(2, 0))).kind == DROPPED


def test_a_henchman_leaves_the_doorway_from_which_a_hero_must_look_in():
    figures = [hero("durga", 2, 0), hero("spearman", 3, 0)]
    keys = {"sections": rooms(4, 4), "doors": [door(4)], "goals": [{"reach": "r1"}]}
    rules = ["doorway-reveal", "pass-friends"]
    game = played(map=["." * 8], figures=figures, rules=rules, turn_limit=9, **keys)
    assert winner(game) == "heroes"

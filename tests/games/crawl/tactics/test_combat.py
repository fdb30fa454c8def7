"""What the tactician does in a fight."""

import pytest

from rulekeeper.engine.rules import HouseRule, house_rules
from rulekeeper.engine.steps import Choose
from rulekeeper.games.crawl import hooks
from rulekeeper.games.crawl.abilities.item_actions import UseItem
from rulekeeper.games.crawl.combat.melee import Attack, Swing
from rulekeeper.games.crawl.combat.ranged import Shoot
from rulekeeper.games.crawl.combat.resolve import Decline
from rulekeeper.games.crawl.tactics.values import lead
from tests.games.crawl.bot_game import advice, best, fight, hero, kind, monster, turn

CORRIDOR = ["." * 30]
CHASM = ["....CC...."] * 3


def deeds(script, face=6):
    return [kind(action) for action in turn(script, face) if not isinstance(action, Choose)]


def wizard(x, y, *spells, **values):
    return hero("ysolde", x, y, **{"spells": list(spells), "items": [], **values})


def test_a_fighter_walks_up_and_strikes():
    assert deeds(fight(hero("durga", 0, 3), monster("orc", 5, 3))) == ["move", "attack"]


def test_he_finishes_the_wounded_enemy_first():
    hurt = monster("orc", 3, 2, id="hurt", wounds=1, max_wounds=3)
    assert best(fight(hero("durga", 3, 3), monster("orc", 4, 3), hurt)) == Attack("durga", "hurt")


def test_he_runs_when_the_enemy_is_far_off():
    script = fight(hero("durga", 0, 0), monster("orc", 29, 0), ground=CORRIDOR)
    assert deeds(script) == ["move", "run", "move"]
    assert script.world.figure("durga").at == (12, 0)


def test_he_does_not_run_when_he_will_strike_next_turn_anyway():
    assert "run" not in deeds(fight(hero("durga", 0, 0), monster("orc", 10, 0), ground=CORRIDOR))


def test_he_opens_a_door_that_stands_between_him_and_the_enemy():
    door = [{"between": [[3, 0], [4, 0]]}]
    script = fight(hero("durga", 0, 0), monster("orc", 6, 0), ground=CORRIDOR, doors=door)
    assert deeds(script) == ["move", "open-door"]


def test_an_archer_shoots_from_where_he_stands():
    assert best(fight(hero("fenn", 0, 0), monster("orc", 14, 0), ground=CORRIDOR)) == Shoot(
        "fenn", "orc"
    )


def test_an_archer_with_no_line_moves_to_get_one():
    ground = ["....#.....", "....#.....", ".........."]
    script = fight(monster("goblin-archer", 3, 0), hero("durga", 9, 2), ground=ground)
    turn(script)
    archer, grid = script.world.figure("goblin-archer"), script.world.board.grid
    assert grid.line(archer.at, (9, 2)) is not None
    assert archer.at[0] < 8


def test_a_crossbow_is_reloaded():
    script = fight(hero("orrin", 0, 1), monster("zombie", 9, 1), ground=["...CCCCC.."] * 3)
    assert deeds(script, face=2) == ["shoot"]
    while script.world.acting.figure != "orrin":
        turn(script)
    assert deeds(script) == ["reload"]


@pytest.mark.parametrize(("rules", "strikes"), [(["reach"], True), ([], False)])
def test_a_halberd_strikes_past_a_friend_when_it_may(rules, strikes):
    party = hero("orrin", 1, 0, ranged="dagger"), hero("durga", 4, 0)
    script = fight(*party, monster("orc", 5, 0), rules=rules, ground=CORRIDOR)
    assert ("attack" in deeds(script)) == strikes


def test_a_hero_who_has_struck_defends_the_frailer_friend_with_his_move():
    party = hero("brannoc", 3, 3, items=[]), hero("ysolde", 3, 4, fate=0, wounds=1)
    script = fight(*party, monster("orc", 4, 3), rules=["defend", "diagonals"])
    assert deeds(script, face=3) == ["attack", "defend"]
    assert script.world.figure("brannoc").defending == "ysolde"


def test_a_hero_steps_back_from_a_doorway_so_that_a_friend_can_strike_too():
    ground = [".....###", "........", ".....###"]
    script = fight(hero("durga", 4, 1), hero("hakka", 2, 1), monster("orc", 5, 1), ground=ground)
    assert deeds(script, face=3) == ["attack", "move"]
    assert "attack" in deeds(script, face=3)


def test_a_hero_leaps_a_chasm_at_the_enemy_when_he_has_fate_to_catch_him():
    script = fight(hero("hakka", 3, 1), monster("orc", 7, 1), rules=["heroic-leap"], ground=CHASM)
    assert deeds(script)[:2] == ["leap", "attack"]


def test_with_no_fate_he_takes_the_long_way_round():
    ground = ["....CC...."] * 6 + ["." * 10]
    hakka = hero("hakka", 3, 0, fate=0)
    script = fight(hakka, monster("orc", 7, 0), rules=["heroic-leap"], ground=ground)
    assert "leap" not in deeds(script)
    assert script.world.figure("hakka").at[1] > 3


def test_he_leaps_over_a_friend_who_blocks_the_passage():
    party = hero("hakka", 2, 0), hero("ysolde", 3, 0)
    script = fight(*party, monster("orc", 6, 0), rules=["heroic-leap"], ground=CORRIDOR)
    assert deeds(script)[:2] == ["leap", "attack"]


def test_a_sweep_is_carried_on():
    rats = monster("giant-rat", 4, 3), monster("giant-rat", 4, 4, id="other")
    script = fight(hero("durga", 3, 3), *rats, rules=["sweep"])
    assert deeds(script, face=8)[:2] == ["attack", "carry"]
    assert not script.world.foes()


def test_the_second_of_paired_blows_goes_to_the_best_target_left():
    rat, imp = monster("giant-rat", 4, 3), monster("imp", 2, 3, wounds=1)
    script = fight(hero("fenn", 3, 3), rat, monster("zombie", 3, 2), imp, rules=["paired-weapons"])
    assert turn(script, face=8)[:3] == [Attack("fenn", "imp"), Decline(), Swing("giant-rat")]


def test_a_berserker_goes_berserk_to_attack_and_not_before():
    assert deeds(fight(hero("hakka", 3, 3), monster("zombie", 5, 3)))[0] == "go-berserk"
    far = fight(hero("hakka", 0, 0), monster("zombie", 29, 0), ground=CORRIDOR)
    assert "go-berserk" not in deeds(far)


def test_flames_fall_on_the_thickest_of_the_enemy_and_on_no_friend():
    orcs = [monster("orc", x, y, id=f"orc-{x}{y}") for x, y in ((7, 3), (8, 3), (8, 4), (5, 1))]
    script = fight(wizard(0, 3, "flames-of-death"), hero("durga", 4, 1), *orcs)
    burned = best(script).caught(script.world)
    assert {figure.id for figure in burned} == {"orc-73", "orc-83", "orc-84"}


def test_no_component_is_spent_on_one_rat():
    script = fight(wizard(0, 3, "flames-of-death"), hero("durga", 4, 1), monster("giant-rat", 9, 3))
    assert "cast" not in deeds(script)


def test_a_wizard_goes_to_raise_a_fallen_friend():
    down = hero("durga", 4, 3, wounds=0, max_wounds=5)
    script = fight(wizard(0, 3, "flames-of-the-phoenix"), down, monster("zombie", 11, 6))
    turn(script)
    assert script.world.figure("durga").wounds == 5


@pytest.mark.parametrize("spell", ["flaming-hand", "hand-of-decay"])
def test_a_wizard_arms_his_hands_against_a_big_monster(spell):
    ogre = monster("ogre", 9, 3, traits=["large", "quarry"])
    assert best(fight(wizard(0, 3, spell), ogre)).spell == spell


def test_dragon_armor_goes_on_a_friend_who_is_hard_pressed():
    champions = [monster("warlord", x, y, id=f"w{x}{y}") for x, y in ((5, 3), (4, 2), (4, 4))]
    champions[0]["traits"] = ["quarry"]
    script = fight(wizard(3, 3, "dragon-armor"), hero("durga", 4, 3, fate=0), *champions)
    assert (best(script).spell, best(script).target) == ("dragon-armor", "durga")


@pytest.mark.parametrize(("rules", "casts"), [([], True), (["mind-immunity"], False)])
def test_a_sorcerer_tries_to_sway_heroes_only_if_he_can(rules, casts):
    sorcerer = monster("sorcerer", 5, 3, spells=["alter-allegiance"])
    script = fight(sorcerer, hero("durga", 2, 3), hero("hakka", 2, 4), rules=rules)
    assert ("cast" in deeds(script)) == casts


def test_a_wizard_keeps_behind_the_fighters():
    party = wizard(4, 0, components=0), hero("durga", 12, 0)
    script = fight(*party, monster("ogre", 13, 0), ground=["." * 30] * 2)
    assert "attack" not in deeds(script)
    assert script.world.figure("ysolde").at[0] < 11


def test_a_hero_on_his_last_wound_drinks_his_potion():
    script = fight(hero("durga", 3, 3, wounds=1, max_wounds=5, fate=0), monster("orc", 11, 6))
    assert best(script) == UseItem("durga", 0, "durga")


def test_light_is_cast_when_the_party_fights_in_the_dark():
    party = wizard(2, 3), hero("durga", 3, 3), hero("hakka", 3, 4)
    script = fight(*party, monster("orc", 9, 3), rules=["light-spell", "darkness"], dark=True)
    assert "cast-light" in deeds(script)


def struck_for(wounds, target):
    script = fight(monster("warlord", 4, 3), target)
    script.act(Attack("warlord", target["id"])).roll(10)
    dice = len(script.waiting.dice(script.world))
    return script.roll(*[11] * wounds, *[1] * (dice - wounds))


def test_fate_is_spent_to_stay_standing_and_not_on_a_scratch():
    assert best(struck_for(1, hero("durga", 3, 3))) == Choose("keep")
    assert best(struck_for(1, hero("durga", 3, 3, wounds=1, max_wounds=5))) == Choose("spend")


def test_fate_is_not_spent_on_a_common_miss():
    script = fight(hero("durga", 3, 3), monster("orc", 4, 3))
    assert best(script.act(Attack("durga", "orc")).roll(3)) == Choose("keep")


def test_fate_is_spent_on_the_blow_that_ends_the_quest():
    quarry = monster("orc", 4, 3, wounds=1, traits=["quarry"])
    script = fight(hero("durga", 3, 3), quarry)
    assert best(script.act(Attack("durga", "orc")).roll(3)) == Choose("spend")


def test_fate_is_spent_on_a_failed_leap_over_a_chasm():
    script = fight(hero("hakka", 3, 1), monster("orc", 7, 1), rules=["heroic-leap"], ground=CHASM)
    assert best(script.act(best(script)).roll(12)) == Choose("spend")


def test_the_gm_sends_the_foremost_monster_first():
    band = monster("zombie", 20, 0), monster("skeleton", 19, 0)
    action = best(fight(*band, hero("durga", 0, 0), ground=CORRIDOR))
    assert (kind(action), action.figure) == ("go-next", "skeleton")


def test_a_guard_holds_the_far_bank_while_its_archer_shoots():
    ground = ["....CC...."] * 8 + ["." * 10]
    guard, archer = monster("zombie", 7, 0), monster("goblin-archer", 9, 1)
    assert deeds(fight(guard, archer, hero("durga", 0, 0), ground=ground)) == ["end-turn"]
    assert "move" in deeds(fight(guard, hero("durga", 0, 0), ground=ground))


class Curse(hooks.Deed, tag="test.crawl.curse"):
    target: str

    def label(self, world):
        return f"Curse {self.target}"

    def run(self, play):
        play.world = hooks.action_spent(play.world)
        play.then(hooks.damage(play.world, self.figure, play.world.figure(self.target), 8))


def test_a_new_rule_is_taken_up_untaught():
    rule = HouseRule(game="crawl", id="curses", title="Curses", summary="", text="")
    try:
        rule.adds(hooks.more_deeds)(lambda world, me: [Curse(me.id, f.id) for f in world.figures])
        script = fight(hero("durga", 0, 0), monster("orc", 11, 6), rules=["curses"])
        assert best(script) == Curse("durga", "orc")
    finally:
        del house_rules("crawl")["curses"]


def test_the_advice_holds_unlike_alternatives_with_reasons():
    orcs = monster("orc", 5, 3), monster("goblin", 3, 5)
    found = advice(fight(hero("fenn", 1, 1), *orcs))
    assert len({each.action for each in found}) == len(found) >= 4
    assert {kind(each.action) for each in found[:4]} == {"move", "shoot"}
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    assert all(each.why.endswith(".") for each in found)


def test_worth_moves_a_little_with_each_wound_and_more_with_a_death():
    world = fight(hero("durga", 3, 3), monster("orc", 5, 3)).world

    def worth(name, wounds):
        return lead(world.changed(name, wounds=wounds))

    durga = [worth("durga", wounds) for wounds in range(6)]
    assert durga == sorted(set(durga))
    assert durga[1] - durga[0] > durga[5] - durga[4]
    assert worth("orc", 1) > worth("orc", 2) > worth("orc", 3)

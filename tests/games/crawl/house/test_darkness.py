import pytest

from rulekeeper.games.crawl.movement.move import Move
from tests.games.crawl.battle import attack, battle


def test_in_the_dark_a_character_is_worse_at_hitting_and_easier_to_hit():
    for traits in ([], ["henchman"]):
        keys = {"dark": True, "a": {"traits": traits}}
        assert attack("am", "darkness", **keys)["needs"] == 9
        assert attack("am", "darkness", "m", "a", **keys)["needs"] == 5


def test_not_by_torchlight_nor_without_the_rule():
    assert attack("am", "darkness", dark=True, a={"light": True})["needs"] == 7
    assert attack("am", "light-sources", dark=True)["needs"] == 7


def test_the_penalty_goes_past_the_limits_and_a_critical_still_hits():
    answer = attack("am", "darkness", dark=True, m={"ws": 12}, settings={"darkness.penalty": 4})
    assert (answer["needs"], answer["hit"]) == (14, pytest.approx(1 / 12))


def test_a_monsters_shot_gains_it_too():
    assert (
        attack("m.a", "darkness", "m", "a", ranged=True, dark=True, m={"ranged": "bow"})["needs"]
        == 4
    )


def wandering(rules="darkness", **keys):
    return battle("a.... ##O##", rules, dark=True, **keys).act(Move("a", (4, 0)))


def test_the_gm_is_asked_about_a_pit_and_the_bot_asks_a_speed_test():
    assert wandering().role == "monsters"
    assert wandering().default().roll(6)["a"].at == (4, 0)
    assert wandering().default().roll(7).roll(1)["a"].at == (2, 1)


def test_the_gm_may_spare_him():
    assert wandering().choose("spare")["a"].at == (4, 0)


def test_nobody_is_asked_with_a_light_or_without_the_rule():
    assert wandering(a={"light": True})["a"].at == (4, 0)
    assert wandering("light-sources")["a"].at == (4, 0)


def test_a_large_figure_does_not_fall():
    game = battle("a..... ...... ..O...", "darkness", dark=True, a={"traits": ["large"]})
    assert game.world.board.pits
    assert game.act(Move("a", (4, 0)))["a"].at == (4, 0)
    assert not game.at("NearTheBrink")

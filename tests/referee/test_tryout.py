"""The small position shows what a rule does where there is no attack. Odds are worked by hand."""

import pytest

from rulekeeper.games import GAMES
from rulekeeper.referee.tryout.outcomes import Tryout
from rulekeeper.referee.tryout.setups import Setup


def shown(game, table="abilities", **rule):
    pack = {table: {"mine": rule}} | ({} if table == "statuses" else {"statuses": {"hexed": {}}})
    tryout = Tryout(game, pack, "mine")
    setup, outcome = tryout.staged(None)
    assert tryout.picture(setup)
    return {row["label"]: row["with"] for row in outcome["rows"] if row["changed"]}, outcome["note"]


@pytest.mark.parametrize("game", GAMES)
def test_an_action_on_an_enemy(game):
    then = [{"wound": 1, "who": "other"}, {"give": "hexed", "who": "other"}]
    action = {"target": {"side": "enemy"}, "then": [{"roll": "d6", "at_least": 5, "then": then}]}
    rows, _ = shown(game, actions=[action])
    harm = "Wounds lost" if game == "crawl" else "damage"
    assert rows == pytest.approx({f"Enemy: average {harm}": 1 / 3, "Enemy gains Hexed": 1 / 3})


@pytest.mark.parametrize("game", GAMES)
def test_a_spell_that_heals_gets_a_wounded_friend(game):
    action = {"target": {"side": "friend", "within": 3}, "then": [{"heal": 1, "who": "other"}]}
    assert shown(game, actions=[action])[0]["Figure's friend: average healing"] == 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("when", ["turn-starts", "round-ends"])
def test_a_status_that_wears_off_at_a_moment(game, when):
    then = [{"roll": "d4", "at_least": 4, "then": [{"take": "mine"}]}]
    rows, _ = shown(game, "statuses", triggers=[{"when": when, "then": then}])
    assert rows == pytest.approx({"Figure loses Mine": 1 / 4})


def test_what_a_moment_tells_is_supposed_and_said():
    rows, note = shown(
        "skirmish", triggers=[{"when": "moves", "if": "amount > 6", "then": [{"wound": 1}]}]
    )
    assert (rows, note) == ({"Figure: average damage": 1}, "Supposing the distance moved: 7.")


def test_a_rule_about_movement():
    slowed = {"to": "speed", "add": -2, "if": "me.is_in('woods')"}
    assert shown("skirmish", "house_rules", modifiers=[slowed])[0] == {"Enemy: added to speed": -2}
    assert shown("crawl", forbids=[{"what": "moving"}])[0] == {"Figure cannot move": 1}


def test_an_action_that_is_taken_out_leaves_no_setup_behind():
    tryout = Tryout("saga", {"abilities": {"mine": {}}}, "mine")
    assert tryout.fitted(Setup(occasion="action:3")).occasion == "attack"


@pytest.mark.parametrize("on", ["5 to 6", "5 or more", "5 +", "5 - 6"])
def test_a_row_of_a_table_is_read_as_people_write_it(on):
    then = [{"roll": "d6", "table": [{"on": on, "then": [{"wound": 1}]}]}]
    rows, _ = shown("skirmish", triggers=[{"when": "turn-starts", "then": then}])
    assert rows == pytest.approx({"Figure: average damage": 1 / 3})

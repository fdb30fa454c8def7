from rulekeeper.games.crawl.house.pass_friends import LetPass
from rulekeeper.games.crawl.movement.move import Move
from tests.games.crawl.battle import battle, cited, route


def test_a_model_passes_a_friend_only_with_the_rule():
    assert route("ab.", "pass-friends", [2, 0])["cost"] == 2
    assert not route("ab.", "", [2, 0])["legal"]


def test_never_through_an_enemy_and_never_onto_a_model():
    assert not route("am.", "pass-friends", [2, 0])["legal"]
    assert not route("ab.", "pass-friends", [1, 0])["legal"]


def test_a_friend_may_refuse_and_relent():
    game = battle("ab.", "pass-friends").aside(LetPass("b", False))
    assert "pass-friends" in game.refusal(Move("a", (2, 0)))
    assert game.aside(LetPass("b", True)).act(Move("a", (2, 0)))["a"].at == (2, 0)


def test_only_the_friends_own_player_gives_the_order():
    assert battle("ab.", "pass-friends").refusal(LetPass("b", False), "a")


def test_a_friend_in_a_zone_engages_the_enemy_and_so_can_be_passed():
    assert route("ab. #m#", "pass-friends", [2, 0])["legal"]


def test_a_fallen_friend_in_a_zone_cannot_be_passed():
    assert "zones" in cited(route("ab. #m#", "pass-friends", [2, 0], b={"wounds": 0}))


def test_a_large_figure_that_a_trap_stops_does_not_stand_on_a_friend():
    pit = [{"at": [4, 0], "kind": "pit"}]
    game = battle("a...... ...b...", "pass-friends", a={"traits": ["large"]}, traps=pit)
    game.until("a").act(Move("a", (5, 0)))
    assert game.at("SpotOrDisarm")
    assert game["a"].at == (1, 0)

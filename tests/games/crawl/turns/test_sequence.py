from rulekeeper.engine.data import replace
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.dungeon.search import SearchRoom
from rulekeeper.games.crawl.movement.doors import OpenDoor
from rulekeeper.games.crawl.movement.march import march_orders
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.movement.run import Run
from rulekeeper.games.crawl.turns.deployment import Deploy, PlaceMonster
from rulekeeper.games.crawl.turns.sequence import Proceed
from tests.games.crawl.battle import Battle, battle, door, rooms

LAIR = {"sections": rooms(2, 4, r1={"monsters": ["orc", "orc"], "quest": True}), "doors": [door(2)]}


def breaking_in(**keys):
    return battle(".a....", **LAIR | keys).act(OpenDoor("a", (2, 0)))


def test_an_exploration_move_is_twelve_squares_whatever_the_speed():
    game = battle("a" + "." * 13, a={"speed": 2})
    assert game.refusal(Move("a", (13, 0))) == ["exploration"]
    assert game.act(Move("a", (12, 0))).at("ExplorationRoll")


def test_opening_a_door_ends_the_move():
    game = battle("a...", doors=[door(2)]).act(Move("a", (1, 0))).act(OpenDoor("a", (2, 0)))
    assert game.at("ExplorationRoll")


def test_in_combat_a_door_takes_the_place_of_the_attack():
    game = battle("ma..", doors=[door(2)]).act(OpenDoor("a", (2, 0)))
    assert game.refusal(Attack("a", "m")) == ["combat-turns"]
    assert not game.refusal(Move("a", (3, 0)))


def test_a_move_stops_at_news_and_keeps_its_rest():
    sections = [{"rect": [0, 0, 6, 1]}, {"rect": [3, 1, 1, 2]}]
    game = battle("a..... ###.## ###.##", sections=sections).act(Move("a", (5, 0)))
    assert (game["a"].at, game.world.acting.steps) == ((2, 0), 10)


def test_a_model_that_a_zone_has_stopped_cannot_run():
    game = battle("a.... ##m##").act(Move("a", (2, 0)))
    assert game.refusal(Run("a")) == ["running"]


def test_ties_go_to_the_heroes_who_then_place_the_monsters():
    game = breaking_in().rolls(6, 6)
    assert game.role == "a"
    game.act(PlaceMonster((5, 0))).act(Deploy("near"))
    assert ([foe.at for foe in game.world.foes()], game.up) == ([(5, 0), (2, 0)], "a")


def test_surprised_heroes_lose_their_first_phase():
    game = breaking_in().rolls(6, 7)
    assert game.role == "monsters"
    assert game.default().up == "orc-1"


def test_an_elf_and_a_sentry_each_add_one():
    assert breaking_in(a={"race": "elf"}).rolls(6, 7).role == "a"
    watchful = rooms(2, 4, r1={"monsters": ["goblin-archer"]})
    assert breaking_in(sections=watchful).rolls(6, 6).role == "monsters"


def test_monsters_with_no_room_spill_over_and_the_excess_is_dropped():
    game = breaking_in(sections=rooms(2, 4, r1={"monsters": ["orc"] * 9})).meet()
    assert len(game.world.foes()) == 5


def test_a_henchman_goes_with_his_hero_and_does_not_search():
    game = battle("abc.", c={"traits": ["henchman"], "follows": "a", "fate": 2}).end()
    assert (game.up, game.role, game["c"].fate) == ("c", "a", 0)
    assert game.refusal(SearchRoom("c")) == ["henchmen"]


def test_three_quiet_turns_end_combat_until_an_enemy_can_attack():
    game = battle("a" + "." * 11 + "m")
    assert game.next_turn().next_turn().world.combat
    assert not game.next_turn().world.combat
    assert not game.act(Move("a", (4, 0))).next_turn().world.combat
    assert game.act(Move("a", (5, 0))).world.combat


def test_an_approach_keeps_combat_going():
    game = battle("a" + "." * 20 + "m").next_turn().next_turn().act(Move("a", (1, 0)))
    assert game.next_turn().next_turn().next_turn().world.combat


def test_one_click_marches_the_party_down_a_corridor():
    game = battle("ba" + "." * 30)
    for decision in march_orders(game.world, ["a", "b"], (31, 0)):
        game.act(decision.action, decision.role)
    while game.at("ExplorationRoll"):
        game.roll(5)
    assert (game["a"].at, game["b"].at, game["a"].heading) == ((31, 0), (30, 0), None)


def test_a_march_stops_when_something_happens_and_takes_only_the_seats_heroes():
    game = battle("ba" + "." * 30, traps=[{"at": [5, 0]}])
    (decision,) = march_orders(game.world, ["a"], (31, 0))
    game.act(decision.action).rolls(12, 12)
    assert (game["a"].at, game["a"].heading, game.up) == ((5, 0), None, "b")


def test_monsters_of_two_rooms_that_notice_the_heroes_at_once_share_one_surprise_roll():
    world = battle("m.ab.n", sections=rooms(3, 3)).world
    for name in "mn":
        world = world.changed(name, stance="unaware")
    game = Battle.of_steps(replace(world, combat=False, acting=None, queue=()), Proceed())
    game.rolls(12, 1)
    assert game.log.count("notices the heroes") == 2
    assert game.world.combat
    assert not game.at("Surprise")

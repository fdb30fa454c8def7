"""What the tactician does in a whole dungeon, for the party and for the GM."""

from itertools import permutations

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import bundled, scenario_in, with_rules
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.steps import Ask, Choose, Roll
from rulekeeper.games.crawl.game import GAME
from rulekeeper.games.crawl.tactics.quest.party import TOGETHER
from rulekeeper.games.crawl.tactics.values import lead
from rulekeeper.games.crawl.turns.menu import EndTurn, Turn
from rulekeeper.games.crawl.turns.order import Arrange, SetOrder
from rulekeeper.geometry.squares import orthogonal_steps
from tests.games.crawl.bot_game import decisions, kind, kinds, match, monster, played, winner

PARTY = ["brannoc", "durga", "fenn", "ysolde"]
NO_TROUBLE = {
    table: {"dice": 1, "rows": [{"roll": "1-12", "monsters": []}]}
    for table in ("wandering", "ambush", "character")
}


def cellar(monsters=("giant-rat",), length=6, secret=False, **keys):
    """A room, a passage one square wide, and the quest room behind a door."""
    far = 4 + length
    return {
        "map": [f"....{'#' * length}.....", "." * (far + 5), f"....{'#' * length}....."],
        "sections": [
            {"rect": [0, 0, 4, 3]},
            {"rect": [4, 1, length, 1], "kind": "passage"},
            {"rect": [far, 0, 5, 3], "quest": True, "monsters": list(monsters)},
        ],
        "doors": [{"between": [[far - 1, 1], [far, 1]], "secret": secret}],
        "stairs": [{"at": [0, 1]}],
        "party": PARTY,
        "tables": NO_TROUBLE,
        **keys,
    }


def play_with(game, other):
    """Lets `other` answer what it will, as a player at the same table might."""
    while game.state.agenda:
        if isinstance(game.state.waiting, Roll):
            game.roll()
            continue
        role = game.asked()[0]
        action = other(game.state, role.id) or GAME.advise(game.view(role.side), role.id)[0].action
        game.apply(Decision(role.id, action))
    return game


def test_the_party_finds_the_quest_room_and_clears_it():
    game = played(**cellar())
    assert winner(game) == "heroes"
    assert game.state.world.turn <= 5


def test_a_door_is_opened_by_a_fighter_with_the_party_behind_him():
    party = [*PARTY[1:], {"profile": "brannoc", "id": "brannoc"}]
    game = played(**cellar(length=30, party=party, start=[[20, 1], [1, 1], [0, 0], [0, 2]]))
    world, action = next(pair for pair in decisions(game) if kind(pair[1]) == "open-door")
    assert action.figure != "ysolde"
    assert all(orthogonal_steps(hero.at, (33, 1)) <= TOGETHER + 1 for hero in world.heroes())


@pytest.mark.parametrize("order", list(permutations(PARTY))[::5])
def test_a_file_in_a_narrow_dead_end_turns_back_whatever_its_order(order):
    dungeon = cellar(length=14)
    dungeon["map"] += ["." + "#" * 22] * 8
    dungeon["sections"].append({"rect": [0, 3, 1, 8], "kind": "passage"})
    dungeon["start"] = [[0, 10], [0, 9], [0, 8], [0, 7]]

    def keeps_the_order(state, role):
        alive = tuple(name for name in order if state.world.find(name))
        return Arrange(alive) if isinstance(state.waiting, SetOrder) else None

    game = play_with(match(**dungeon), keeps_the_order)
    assert winner(game) == "heroes"
    assert game.state.world.turn < 20


def test_bots_go_on_without_a_player_who_will_not_move():
    def idles(state, role):
        return EndTurn("durga") if role == "durga" and isinstance(state.waiting, Turn) else None

    game = play_with(match(**cellar(length=14, start=[[2, 1], [0, 0], [3, 1], [1, 1]])), idles)
    assert winner(game) == "heroes"
    assert game.state.world.figure("durga").at == (0, 0)


@pytest.mark.parametrize("monsters", [["ogre"], ["goblin-archer"] * 3, ["troll", "orc"]])
@pytest.mark.parametrize("rules", [["all"], []])
def test_nobody_stands_off_for_ever_at_a_doorway(monsters, rules):
    game = played(**cellar(monsters, rules=rules))
    assert winner(game)
    assert game.state.world.turn < 60


def test_even_a_lone_wizard_with_no_spells_left_goes_in():
    party = [{"profile": "ysolde", "components": 0}, "torchbearer"]
    assert winner(played(**cellar(["ogre"], party=party)))


def test_the_party_enters_together_where_monsters_may_lurk():
    game = played(**cellar(rules=["lurking-monsters", "pass-friends"]))
    world = next(entry.state.world for entry in game.entries if entry.state.world.foes())
    assert all(hero.at[0] >= 8 for hero in world.heroes())
    assert winner(game) == "heroes"


def test_nobody_waits_for_the_rest_inside_a_room_where_monsters_may_lurk():
    starts = [[32, 1], [31, 1], [30, 1], [0, 0]]
    party = ["durga", "brannoc", "fenn", "orrin"]
    rules = ["lurking-monsters", "pass-friends", "diagonals"]
    game = played(**cellar(length=30, rules=rules, party=party, start=starts))
    world = next(entry.state.world for entry in game.entries if entry.state.world.foes())
    assert world.turn > 2


def test_with_no_way_on_they_search_the_walls():
    games = [played(seed, **cellar(secret=True, hint_after=0)) for seed in range(4)]
    assert all("search-wall" in kinds(game) for game in games)
    assert "heroes" in map(winner, games)


def test_with_nothing_left_to_try_they_go_home():
    never = {"search-wall": {"dice": 1, "rows": [{"roll": "1-12", "result": "nothing"}]}}
    game = played(**cellar(secret=True, hint_after=0, tables=NO_TROUBLE | never))
    assert kinds(game).count("leave") == len(PARTY)
    assert not game.state.ending.timed_out


def test_rooms_are_searched_when_the_goal_is_gold():
    rich = {"search-room": {"dice": 1, "rows": [{"roll": "1-12", "gold": 50}]}}
    game = played(**cellar([], goals=[{"gold": 100}], tables=NO_TROUBLE | rich))
    assert kinds(game).count("search-room") == 2
    assert winner(game) == "heroes"


def test_they_take_the_stairs_when_the_goal_says_so():
    dungeon = cellar(goals=[{"clear": "lair"}, {"leave": True}])
    dungeon["sections"][2]["id"] = "lair"
    assert winner(played(**dungeon)) == "heroes"


def test_a_chest_is_opened_and_its_better_weapon_taken_up():
    game = played(**cellar(party=["durga"], chests=[{"at": [3, 0], "items": ["thunder-axe"]}]))
    assert game.state.world.figure("durga").weapon.id == "thunder-axe"


def test_a_find_is_handed_to_the_hero_who_can_use_it():
    party = [{"profile": "ysolde", "items": ["thunder-axe"]}, "durga"]
    game = played(**cellar(party=party, start=[[0, 0], [3, 1]]))
    assert game.state.world.figure("durga").weapon.id == "thunder-axe"


def test_nobody_leaps_a_chasm_for_a_chest_that_the_quest_does_not_need():
    dungeon = cellar(chests=[{"at": [0, 4]}])
    dungeon["map"] += ["CCCC" + "#" * 11, "...." + "#" * 11]
    dungeon["sections"][0]["rect"] = [0, 0, 4, 5]
    assert "leap" not in kinds(played(**dungeon))
    assert "leap" in kinds(played(**dungeon, goals=[{"gold": 1000}], turn_limit=15))


def test_a_pit_across_the_only_passage_is_jumped():
    dungeon = cellar()
    dungeon["map"][1] = "......O........"
    game = played(**dungeon)
    assert "leap" in kinds(game)
    assert winner(game) == "heroes"


def test_the_wounded_are_healed_before_the_next_door():
    hurt = {"profile": "durga", "wounds": 1, "max_wounds": 5, "items": []}
    game = played(**cellar(party=[hurt, "brannoc"], start=[[0, 0], [3, 2]]))
    world = next(world for world, action in decisions(game) if kind(action) == "open-door")
    assert world.figure("durga").wounds == 5 or world.figure("durga").marks


@pytest.mark.parametrize("dark", [True, False])
def test_light_is_cast_in_a_dark_dungeon_only(dark):
    assert ("cast-light" in kinds(played(**cellar(rules=["light-spell"], dark=dark)))) == dark


@pytest.mark.parametrize("spell", ["open-window", "light-of-learning", "spirit-control"])
def test_a_wizard_with_components_to_spare_looks_behind_the_door(spell):
    party = ["durga", {"profile": "ysolde", "spells": [spell], "components": 1}]
    dungeon = cellar(["orc", "goblin"], length=20, party=party, start=[[4, 1], [5, 1]])
    game = played(**dungeon)
    assert spell in [getattr(action, "spell", "") for _, action in decisions(game)]
    assert winner(game)


@pytest.mark.parametrize("counter", ["trap", "wandering", "ambush", "character", "fate"])
def test_the_gm_plays_his_counters(counter):
    game = played(**cellar(["orc-champion"], length=20, counters=[counter], tables={}))
    assert any(f"plays his {counter} counter" in e.text for x in game.entries for e in x.events)


def test_the_gm_lets_a_doomed_character_escape_if_he_guards_nothing():
    doomed = monster("warlord", 3, 0, wounds=1, max_wounds=4, toughness=12, ws=12)
    games = (played(n, **cellar(figures=[doomed], counters=["escape"])) for n in range(3))
    assert any(Choose("escape:warlord") in [a for _, a in decisions(game)] for game in games)


def test_opening_a_door_on_monsters_is_no_loss_of_worth():
    game = played(**cellar(["orc"] * 4))
    worlds = [entry.state.world for entry in game.entries]
    met = next(index for index, world in enumerate(worlds) if world.foes())
    assert lead(worlds[met]) > lead(worlds[met - 1]) - 0.12


def test_bots_do_not_dog_a_player_who_will_not_part_with_a_potion():
    def idles(state, role):
        return EndTurn("brannoc") if role == "brannoc" and isinstance(state.waiting, Turn) else None

    party = ["brannoc", {"profile": "durga", "wounds": 2, "max_wounds": 5, "items": []}]
    assert (
        winner(play_with(match(**cellar(party=party, start=[[0, 0], [1, 0]])), idles)) == "heroes"
    )


def test_bots_make_their_own_party():
    assert winner(played(**cellar(party="create-2"))) == "heroes"


@pytest.mark.parametrize("rules", ["all", "none"])
@pytest.mark.parametrize("name", list(bundled("crawl")))
def test_every_piece_of_advice_is_legal(name, rules):
    game = Match(with_rules(scenario_in(bundled("crawl")[name]), [rules]), 0)
    play_out(game, {})
    assert not game.state.ending.timed_out
    for state in (entry.state for entry in game.entries if isinstance(entry.state.waiting, Ask)):
        role = state.waiting.roles(state.world)[0]
        view = GAME.known_to(state, "monsters" if role == "monsters" else "heroes")
        assert not [
            a for a in GAME.advise(view, role) if objections(state, Decision(role, a.action))
        ]

"""The rule builder's menus, checks, small position and library."""

import tomllib

import pytest

from rulekeeper.documents.rule_packs import split_up
from rulekeeper.games import GAMES, load_game
from rulekeeper.own_rules.cookbook import recipes
from rulekeeper.own_rules.expressions import METHODS
from rulekeeper.own_rules.menus import menus
from rulekeeper.own_rules.steps import verbs_of
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.referee.tryout.outcomes import Tryout
from rulekeeper.referee.tryout.setups import Fighter, Setup
from rulekeeper.table.storage import library
from rulekeeper.table.storage.store import Store


def ability(**keys):
    return {"abilities": {"mine": keys}}


def changes(outcome):
    return {
        row["label"]: (row["without"], row["with"]) for row in outcome["rows"] if row["changed"]
    }


@pytest.fixture
def post(server):
    with server.client() as host:
        yield lambda path, **body: host.post(f"/api/host/workshop/{path}", json=body)


@pytest.mark.parametrize("game", GAMES)
def test_the_menus_have_every_word_of_a_game(game):
    vocabulary = VOCABULARIES[load_game(game).id]
    found = menus(vocabulary)
    for key, words in (
        ("verbs", verbs_of(vocabulary)),
        ("moments", vocabulary.moments),
        ("numbers", vocabulary.numbers),
    ):
        assert {entry["id"] for entry in found[key]} == set(words)
    asked = {
        key: {r["code"].partition("(")[0] for r in listed}
        for key, listed in found["readings"].items()
    }
    assert asked["figure"] == {*vocabulary.figure_attributes, *METHODS}
    assert asked["blow"] == set(vocabulary.blow_attributes)
    assert asked["table"] >= set(vocabulary.table_attributes)
    assert found["moments"][0]["id"] == "hits"


@pytest.mark.parametrize("game", GAMES)
def test_every_profile_can_stand_in_the_small_position(game):
    tryout = Tryout(game, ability(), "mine")
    for swapped, profiles in enumerate(tryout.choices()["profiles"]):
        for profile, _ in profiles:
            attacker = Fighter(profile=profile, wounded=True, friend="beside-it")
            assert tryout.picture(Setup(attacker=attacker, swapped=bool(swapped)))


def test_the_small_position_is_set_up_so_that_the_condition_comes_true():
    slayer = {"to": "attack", "add": 2, "if": "other.has('undead') and blow.ranged"}
    tryout = Tryout("skirmish", ability(modifiers=[slayer]), "mine")
    setup, outcome = tryout.staged(None)
    assert (setup.ranged, setup.target.tags) == (True, ["undead"])
    # +3 against armor 14 hits on 11 to 20, and +5 on 9 to 20.
    assert changes(outcome)["It hits"] == pytest.approx((0.5, 0.6))
    assert not tryout.outcome(Setup())["touched"]


def test_the_odds_count_a_status_harm_to_the_attacker_and_an_optional_rule():
    then = [{"give": "dazed", "who": "other"}, {"wound": 1, "who": "other"}]
    pack = ability(triggers=[{"when": "is-hit", "optional": True, "then": then}])
    setup, outcome = Tryout("skirmish", pack | {"statuses": {"dazed": {}}}, "mine").staged(None)
    assert setup.carrier == "target"
    assert changes(outcome) == {
        "Attacker: average damage": pytest.approx((0, 0.5)),
        "Attacker gains Dazed": pytest.approx((0, 0.5)),
    }


def test_a_rule_may_name_a_room_of_another_board():
    pack = ability(modifiers=[{"to": "to-hit", "add": 1, "if": "me.is_in('room-2')"}])
    assert changes(Tryout("crawl", pack, "mine").staged(None)[1])["Roll needed"] == (7, 6)


def test_a_refusal_shows_as_one():
    _, outcome = Tryout("saga", ability(forbids=[{"what": "attacking"}]), "mine").staged(None)
    assert changes(outcome) == {"The attack is allowed": (1, 0)}
    assert "cannot attack" in outcome["refusal"]


def test_mistakes_come_in_plain_words_with_their_places(post):
    triggers = [{"when": "hits", "then": [{"prevent": True}, {"give": ""}]}]
    found = post("builder/crawl/check", pack=ability(triggers=triggers)).json()["mistakes"]
    said = {tuple(mistake["place"][-2:]): mistake["text"] for mistake in found}
    assert said[0, "prevent"].startswith("This cannot happen at that moment. It can when it ")
    assert said[1, "give"] == "Fill this in."


def test_a_change_by_menu_keeps_the_files_comments(post):
    text = '# From our club.\n[abilities.mine]\nModifiers = { to = "attack", add = 1 }\n'
    pack = post("builder/skirmish/read", text=text).json()
    pack["abilities"]["mine"]["modifiers"][0]["add"] = 2
    checked = post("builder/skirmish/check", pack=pack, text=text).json()
    assert "# From our club." in checked["text"]
    assert checked["texts"] == {"mine": "This figure has +2 to attack."}


@pytest.mark.parametrize(
    ("game", "scenario", "carrier"),
    [
        ("crawl", "random-dungeon", "goblin"),
        ("saga", "serpent-stair", "zealot"),
        ("skirmish", "the-crossroads", "ash-raider"),
    ],
)
def test_a_rule_goes_into_a_scenario_for_the_figures_picked(post, game, scenario, carrier):
    wish = {"pack": ability(title="Mine"), "rule": "mine", "scenario": scenario}
    assert carrier in [each["id"] for each in post(f"builder/{game}/candidates", **wish).json()]
    text = post(f"builder/{game}/scenario", **wish, carriers={"mine": [carrier]}).json()["text"]
    assert tomllib.loads(text)["abilities"]["mine"]["carriers"] == [carrier]


def test_a_house_rule_is_on_where_the_scenario_lists_its_switches(post):
    wish = {"pack": {"house_rules": {"mine": {"title": "Mine"}}}, "rule": "mine"}
    text = post("builder/crawl/scenario", **wish, scenario="crawl-lesson").json()["text"]
    assert "mine" in tomllib.loads(text)["rules"]


def test_a_second_tab_cannot_save_over_the_first_and_deleting_is_undone(server, post):
    first = post("library/saga", pack=ability(title="One")).json()
    assert post("library/saga", pack=ability(title="Two"), **first).status_code == 200
    assert post("library/saga", pack=ability(title="Three"), **first).status_code == 409
    path = f"/api/host/workshop/library/entries/{first['key']}"
    with server.client() as host:
        host.delete(path)
        assert host.get(path).status_code == 404
        host.post(f"{path}/restore")
        assert host.get(path).json()["title"] == "Two"


def test_a_pack_is_split_into_rules_that_stand_alone_and_nothing_is_dropped():
    hexer = {"actions": [{"then": [{"give": "hexed"}]}]}
    pack = {
        "abilities": {"keen": {}, "hexer": hexer},
        "statuses": {"hexed": {}},
        "profiles": {"witch": {"abilities": ["hexer"]}},
    }
    assert split_up(pack) == [{"abilities": {"keen": {}}}, pack | {"abilities": {"hexer": hexer}}]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            b"\xff\xfe"
            + "[abilities.a]\nmodifiers = [{ to = 'atack', add = 1 }]".encode("utf-16-le"),
            'line 2: abilities.a.modifiers[1].to: unknown number "atack"',
        ),
        (b"format = 2\n[abilities.a]", "reads packs of format 1"),
        (b"[profiles.big]\nlife = 3", "there is no rule in it"),
        (b"[abilities]\na = 3", "must be tables"),
        (b"", "the file is empty"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(server, content, said):
    with server.client() as host:
        found = host.post("/api/host/workshop/library/saga/import?name=club.toml", content=content)
    assert found.json()["error"].startswith("club.toml")
    assert said in found.json()["error"]


def test_only_finished_house_rules_are_offered_as_switches(tmp_path):
    store = Store(tmp_path)
    sound = next(recipe for recipe in recipes("skirmish") if recipe.id == "shield-wall")
    broken = '[house_rules.half]\ntriggers = [{ when = "hits", then = [] }]'
    library.add_all(store, "skirmish", [sound.toml, sound.toml, broken, "[abilities.tag]"])
    assert library.house_rule_tables(store, "skirmish") == [sound.tables]
    store.close()

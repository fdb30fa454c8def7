import tomllib
from pathlib import Path

import pytest

from rulekeeper import BadInputError
from rulekeeper.documents.scenarios import warnings_in
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.files import editor
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.scene.coach import coach_line
from tests.games.crawl.battle import Battle, ask, battle, door, position, rooms


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (
            {"a": {"weapon": "sord"}},
            'figures[1].weapon: unknown weapon "sord"; did you mean "sword"?',
        ),
        ({"a": {"traits": ["larg"]}}, 'did you mean "large"'),
        ({"a": {"spells": ["fireball"]}}, "unknown spell"),
        ({"a": {"profile": "ork"}}, 'did you mean "orc"'),
        ({"a": {"at": [2, 0]}}, "is rock"),
        ({"a": {"at": [1, 0]}}, "is on 1, 0 already"),
        ({"a": {"id": "m"}}, "another figure"),
        ({"a": {"defending": "zed"}}, "unknown figure"),
        ({"map": ["..?"]}, "unknown symbol"),
        ({"walls": [[0, 0, 1, 1]]}, "along the grid"),
        ({"doors": [{"between": [[0, 0], [1, 1]]}]}, "share a side"),
        ({"sections": [{"id": "hall"}]}, "needs a rect"),
        ({"goals": [{"clear": "crypt"}]}, "unknown section"),
        ({"goals": [{"slay": "dragon"}]}, "unknown monster"),
        ({"counters": ["trap"] * 5}, "only 4"),
        ({"party": "create-99"}, "from 1 to 12"),
        ({"party": ["orc"]}, "is a monster"),
        ({"party": "durga, fenn, orrin"}, "no room to start"),
        ({"random": True}, "takes no map"),
        ({"coach": [{"text": "Hi", "when": "fighting"}]}, "unknown condition"),
        (
            {"tables": {"trap": {"rows": [{"roll": "1-11", "result": "pit"}]}}},
            "no rows cover a roll of 12",
        ),
        (
            {"tables": {"lair": {"rows": [{"roll": "1-12", "monsters": ["elk"]}]}}},
            "unknown profile",
        ),
        ({"tables": {"liar": {"rows": []}}}, 'did you mean "lair"'),
        ({"map": ["." * 251]}, "the limit is 250"),
    ],
)
def test_a_mistake_is_named(keys, words):
    with pytest.raises(BadInputError) as error:
        battle("am#", **keys)
    assert words in str(error.value)


def test_a_profile_gives_values_that_a_figure_or_the_file_overrides():
    game = battle("am", m={"profile": "orc", "ws": 9}, profiles={"orc": {"speed": 3}})
    assert (game["m"].ws, game["m"].speed, game["m"].toughness) == (9, 3, 7)


def test_a_map_may_be_one_indented_string_with_an_origin():
    game = battle("a", map="\n    ..\n    .O\n", origin=[-1, -1], a={"at": [-1, 0]})
    assert [*map(game.world.secrets.in_file, game.world.board.pits)] == [(0, 0)]


@pytest.mark.parametrize(
    "shape", [{"circle": [0.5, 0.5, 1.1]}, {"polygon": [[0, 0], [2.2, 0], [0, 2.2]]}]
)
def test_a_section_of_any_shape_holds_the_squares_whose_centers_it_covers(shape):
    section = battle("a.. ... ...", sections=[shape]).world.board.sections[0]
    assert set(section.squares) == {(0, 0), (1, 0), (0, 1)}


def test_with_no_heroes_named_four_ready_ones_go_down():
    assert len(battle("... ...").world.heroes()) == 4


def test_a_question_that_lacks_its_target_says_so():
    with pytest.raises(BadInputError, match="target: this key is missing"):
        ask("am", "", "attack")


def test_the_last_coach_line_that_applies_is_shown():
    lines = [{"text": "Walk."}, {"text": "Strike!", "when": ["can-attack"], "figure": "a"}]
    game = battle("a.m", coach=lines)
    assert coach_line(game.view, ()) == "Walk."
    assert coach_line(game.act(Move("a", (1, 0))).view, ()) == "Strike!"


def test_the_manuals_scenario_plays():
    manual = Path(__file__).parents[4] / "docs" / "crawl-files.md"
    example = manual.read_text(encoding="utf-8").split("```toml")[1].split("```")[0]
    assert Battle.of_scenario(tomllib.loads(example)).through_formalities().up == "brannoc"


def test_every_section_under_a_hero_is_laid_from_the_start():
    game = battle("a... ....", "doorway-reveal", sections=rooms(1, 3), a={"traits": ["large"]})
    assert (len(game.world.board.sections), game.up) == (2, "a")


def test_a_dungeon_as_it_was_left_covers_no_more_than_a_map():
    left = {"levels": [{"laid": [[0, 0, 200, 200]] * 2}]}
    with pytest.raises(BadInputError, match=r"left.levels\[1\].laid: these cover more squares"):
        battle("a.m", left=left)


def test_a_quarry_out_of_reach_is_warned_of_however_its_name_is_spelled():
    shut = {"sections": rooms(2, 2), "doors": [door(2, locked=True)], "m": {"id": "rat-king"}}
    found = warnings_in(position("a..m", goals=[{"slay": "Rat King"}], **shut))
    assert 'cannot get to "Rat King"' in str(found[0])


def test_the_editor_shows_a_chest_wherever_the_game_would_put_it():
    world = editor.world_of({"map": ["..."], "chests": [{"at": ["2.0", 0]}]}, Rules("crawl"))
    assert [chest.at for chest in world.chests] == [(2, 0)]

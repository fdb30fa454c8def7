"""Reading positions and scenarios, and the bundled models."""

import re
import tomllib
from pathlib import Path

import pytest

import rulekeeper
from rulekeeper import BadInputError
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.games.skirmish.files.figures import bundled_models
from tests.games.skirmish.battle import ana, band, cost, orc, position, red, world_of

BOW_TIE = [[5, 5], [7, 7], [7, 5], [5, 7]]


@pytest.mark.parametrize(
    ("things", "message"),
    [
        ([ana(), orc(2.5)], r"figures\[2\].at: Orc's base overlaps Ana's"),
        ([ana(0.2)], r"figures\[1\].at: Ana's base is not wholly on the 36 x 24 table"),
        ([ana(), band("chasm", 0, 5)], "Ana's base is on the chasm, which is impassable"),
        ([ana(), ana(9)], 'two figures have the id "ana"'),
        ([ana(base=4)], "base: must be at most 3"),
        ([ana(traits=["wlid"])], 'did you mean "wild"'),
        ([ana(profile="ash-rader")], 'did you mean "ash-raider"'),
        (
            [{"kind": "woods", "polygon": BOW_TIE}],
            r"outline of this woods crosses itself at \[6, 6",
        ),
        ([{"kind": "woods", "polygon": [[1, 1], [2, 2], [3, 3]]}], "has no area"),
        ([{"kind": "woods", "rect": [1, 1, 0, 2]}], "a width and a height over 0"),
        ([{"kind": "hill", "at": [50, 5]}], r"terrain\[1\].at: this hill is off the table"),
        ([{"kind": "hill", "rect": [35, 5, 4, 4]}], "this hill is off the table"),
        ([band("wods", 1, 1)], 'unknown terrain kind "wods"; did you mean "woods"'),
        ([band("hut", 1, 1, part="door")], 'unknown hut part "door"; choose from wall, window'),
        ([band("web", 1, 1, part="rim")], 'unknown web part "rim": this kind has no parts'),
        ([{"kind": "hut"}], "this hut needs `at`"),
        ([{"kind": "hut", "part": "window", "at": [9, 9]}], "a part needs an outline of its own"),
        ([band("web", 1, 1, at=[5, 5])], "keep one of them"),
    ],
)
def test_a_mistake_in_a_position_is_named(things, message):
    with pytest.raises(BadInputError, match=message):
        world_of(*things)


def test_all_mistakes_are_listed_at_once():
    with pytest.raises(BadInputError) as caught:
        scenario_from(
            position(band("wods", 9, 1), {"kind": "web", "polygon": BOW_TIE}, ana(), orc(2))
        )
    assert [mistake.place for mistake in caught.value.mistakes] == [
        ("terrain", 0, "kind"),
        ("terrain", 1, "polygon"),
        ("figures", 1, "at"),
    ]


@pytest.mark.parametrize(
    ("figures", "message"),
    [
        ([ana(cost=60), red("bo", 5, cost=41)], "costs 101 points, and the limit is 100"),
        ([ana(alignment="good"), red("bo", 5, alignment="evil")], r"good \(Ana\) and evil \(Bo\)"),
        ([ana(command=2), *(red(f"w{x}", x, traits=["wild"]) for x in (4, 6, 8))], "has 3 wild"),
    ],
)
def test_a_warband_is_checked_for_a_battle_but_not_for_a_ruling(figures, message):
    assert world_of(*figures).figures
    with pytest.raises(BadInputError, match=message):
        scenario_from(position(*figures, orc()))


def test_a_strip_with_no_room_to_deploy_is_a_mistake():
    with pytest.raises(BadInputError, match="no room to deploy Ana by the left edge"):
        scenario_from(position({"id": "ana"}, orc(), band("chasm", 0, 4)))


def test_a_question_needs_its_keys_and_figures():
    for question, message in [
        ({"ask": "route", "figure": "ana"}, "question.to: this key is missing"),
        ({"ask": "sight", "figure": "ana", "target": "ork"}, 'did you mean "orc"'),
        ({"ask": "leap", "figure": "ana"}, "question.ask: unknown value"),
    ]:
        with pytest.raises(BadInputError, match=message):
            rulekeeper.ask(position(ana(), orc()), question)


def test_a_figure_overrides_its_profile_key_by_key():
    figure = {"profile": "Tower Arbalest", "at": [2, 2], "armor": 20, "ranged": {"range": '30"'}}
    model = world_of(figure).figure("tower-arbalest").model
    card = bundled_models().profiles["tower-arbalest"]
    assert (model.armor, model.ranged.range, model.ranged.attack) == (20, 30, card.ranged.attack)


def test_a_scenario_changes_one_number_of_a_bundled_kind():
    world = world_of(band("hut", 5, 1), kinds={"hut": {"parts": {"window": {"toll": 3}}}})
    window = world.terrain.kind("hut").part("window")
    assert (window.toll, window.exposed) == (3, True)


def test_an_outline_of_its_own_can_be_turned_about_its_center():
    wall = {"kind": "high-wall", "rect": [3, 11.9, 6, 0.2], "turn": 90}
    assert cost([[10, 14]], ana(2, 14), wall) is None


def test_a_side_flees_to_the_edge_at_its_back_unless_the_file_names_one():
    assert world_of(ana(18, 22), orc(18, 2), sides={}).side("red").edge == "bottom"


@pytest.mark.parametrize("name", bundled_models().warbands)
def test_each_bundled_warband_is_legal_and_fills_its_points(name):
    points = 100 if name.endswith("-host") else 50
    world = scenario_from(position(red=name, blue=name, points=points)).start()[0].world
    assert points - 4 < sum(f.model.cost for f in world.figures if f.side == "red") <= points


@pytest.mark.parametrize("name", bundled_models().profiles)
def test_each_bundled_model_is_within_the_rules_ranges(name):
    model = world_of({"profile": name}).figures[0].model
    assert 3 <= model.speed <= 8
    assert 11 <= model.armor <= 21
    assert 1 <= model.health <= 14
    assert all(1 <= weapon.damage <= 4 for weapon in (model.melee, model.ranged) if weapon)
    assert 2 <= model.command <= 6 or "commander" not in model.traits
    assert model.emblem


def test_the_manuals_examples_make_one_sound_scenario():
    page = (Path(__file__).parents[4] / "docs" / "skirmish-files.md").read_text(encoding="utf-8")
    document = tomllib.loads("\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    assert scenario_from(document).start()[0].world.terrain.kind("tar-pit").title == "Tar pit"


def test_too_many_corners_are_the_fault_of_the_whole_terrain():
    """A mistake in one piece would have that piece dropped, and all the rest read again."""
    comb = [[1 + n / 100, 2 + n % 2] for n in range(998)]
    terrain = [{"kind": "woods", "polygon": [*comb, [11, 1], [1, 1]]}] * 14
    with pytest.raises(BadInputError, match="too much terrain") as caught:
        scenario_from({"game": "skirmish", "terrain": terrain})
    assert [mistake.place for mistake in caught.value.mistakes] == [("terrain",)]

import pytest

from rulekeeper import BadInputError
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.games.saga.files.catalog import bundled_content
from tests.games.saga.battle import (
    ZONES,
    ally,
    battle,
    block,
    cost,
    hero,
    position,
    ruling,
    unit,
    wall,
)

THREE_D = {"rules": ["terrain-3d"]}
NINE_TILES = [unit(f"u{i}", (25 + 4 * i, 3)) for i in range(9)]


def mistakes(place):
    with pytest.raises(BadInputError) as caught:
        scenario_from(place)
    return [str(mistake) for mistake in caught.value.mistakes]


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (
            position(zones=[*ZONES, {"id": "d", "rect": [55, 5, 9, 9]}]),
            'zone "d" overlaps zone "c"',
        ),
        (position(zones=[*ZONES, {"id": "a", "rect": [60, 0, 9, 9]}]), 'the id "a" is used twice'),
        (position(zones=[{"polygon": [[0, 0], [9, 9], [9, 0], [0, 9]]}]), "crosses itself"),
        (position(zones=[{"rect": [0, 0, 9, 0]}]), "zones[1].rect: this shape has no area"),
        (position(zones=[{"id": "a"}]), "one of rect, circle and polygon"),
        (position(zones=[{"rect": [0, 0, 9, 9], "mark": [20, 20]}]), "mark must lie within"),
        (position(ladders=[{"at": [5, 5]}]), "the ladder at [5, 5] is on no edge"),
        (position(solids=[block(0, 9, 5)], ladders=[{"at": [0, 5]}]), "is on no edge"),
        (position(hero(at=(70, 10))), '"ana" stands in no zone'),
        (position(hero(at=(19, 10)), **THREE_D), '"ana" has no room to stand'),
        (position(hero(), solids=[block(4, 2, 2)], **THREE_D), "too narrow"),
        (position(hero(), solids=[wall(5, 2)]), "inside a solid"),
        (position(hero(), unit(at=(7, 10))), "Orc would overlap that of Ana"),
        (position(hero("ana", (5, 10), "clim")), 'unknown skill "clim"; did you mean "climb"?'),
        (position(hero(melee_die="blue")), 'figures[1].melee_die: unknown color "blue"'),
        (position(unit(melee_dice=["red", "pink"])), 'melee_dice[2]: unknown color "pink"'),
        (position(hero(items=["sord"])), 'did you mean "sword"'),
        (position(hero(spells=["fizz"])), 'unknown spell "fizz"'),
        (position({"profile": "braka", "at": [5, 5]}), 'did you mean "brakka"'),
        (position(hero(), hero(at=(15, 15))), 'the id "ana" is used twice'),
        (position(hero(at=None)), "needs a place on the board"),
        (position(hero(life=3)), "life: this key is for units and allies"),
        (position(hero("overlord")), "a hero's id cannot be"),
        (position(hero(items=["maul"], max_load=3)), "carries 4"),
        (position(hero(), ally(assigned_to=["bo"])), 'unknown hero "bo"'),
        (position(unit(), unit("imp", (30, 3)), river=["orc"]), '"imp" is missing from the River'),
        (position(*NINE_TILES), "the River holds up to 8 tiles"),
        (position(unit(), goals=[{"kill": "ork"}]), 'did you mean "orc"'),
        (position(goals=[{"side": "heroes"}]), "a goal needs"),
        (position(events=[{"reinforce": 2}]), "need `zones`"),
        (position(gaps=[{"between": ["a", "z"]}]), 'unknown zone "z"'),
        (position(chests=[{"at": [99, 99]}]), "chests[1].at: this lies in no zone"),
        (position(zones=ZONES * 200), "the limit is 400"),
    ],
)
def test_a_mistake_is_named(place, words):
    (mistake,) = mistakes(place)
    assert words in mistake


def test_mistakes_are_listed_together():
    assert len(mistakes(position(hero(items=["sord"]), unit(at=(99, 9)), river=["ork"]))) == 3


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"question": "run"}, "question.ask"),
        ({"question": "route"}, "question.to: this key is missing"),
        ({"question": "attack", "target": "ork"}, 'did you mean "orc"'),
    ],
)
def test_a_mistake_in_a_question_is_named(question, words):
    with pytest.raises(BadInputError, match=words):
        ruling(position(hero(), unit()), **question)


def test_a_figure_overrides_its_profile_and_a_file_overrides_the_content():
    figures = [{"profile": "brakka", "at": [5, 5], "gems": 7}]
    figures += [{"profile": "Archer", "at": [x, 5]} for x in (25, 35)]
    world = battle(
        *figures, profiles={"archer": {"armor": 3}}, items={"great-axe": {"weight": 1}}
    ).world
    assert (world["brakka"].life, world["brakka"].load, world.river) == (7, 3, ("archer",))
    assert [(f.name, f.profile.armor) for f in world.on_tile("archer")] == [
        ("Archer 1", 3),
        ("Archer 2", 3),
    ]


def test_a_bare_position_has_defaults_and_words_take_any_case():
    ana = {"id": "ana", "side": "Heroes", "at": [5, 10], "Skills": "Climb, Elite Shooter"}
    assert cost(position(ana, solids=[block(20, 20, 6)], rules=["all"]), (30, 10)) == 3


def test_a_position_may_have_more_tiles_than_a_river():
    assert cost(position(hero(), *NINE_TILES), (30, 10)) == 1


@pytest.mark.parametrize("profile", bundled_content().profiles)
def test_each_bundled_profile_is_playable(profile):
    figure = battle({"profile": profile, "at": [10, 10]}).world[profile]
    assert figure.profile.emblem
    if figure.is_hero:
        assert figure.pace == figure.profile.move
        assert set(figure.profile.skills) <= set(figure.skills)


def for_two(**keys):
    heroes = hero(), hero("bo", (5, 16)), hero("cy", (5, 4))
    units = unit(), unit("imp", (30, 10), min_heroes=3)
    zones = [*ZONES[:-1], ZONES[-1] | {"exit": True}]
    return battle(*heroes, *units, zones=zones, party_size=2, **keys).world.plot


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ({"kill": ["orc", "imp"]}, "Kill Orc."),
        ({"escape": 3}, "Get 2 heroes off the board."),
        ({"reach": "c", "count": 3}, "Get 2 figures to C."),
        ({"reach": "c", "count": 2, "who": ["bo", "cy"]}, "Get Bo to C."),
    ],
)
def test_a_smaller_party_is_set_a_goal_that_it_can_meet(written, text):
    (goal,) = for_two(goals=[written]).goals
    assert goal.text == text
    assert goal.count <= len(goal.who or ("ana", "bo"))


def test_a_track_stands_still_if_its_keeper_is_left_out():
    keepers = {"rite": ["imp"], "drums": ["orc", "imp"], "tide": []}
    tracks = [{"id": name, "per_round": 1, "kept_by": by} for name, by in keepers.items()]
    assert [track.per_round for track in for_two(tracks=tracks).tracks] == [0, 1, 1]

"""Seeded quests with every kind of plot, played to the end and drawn."""

import json
import random
from xml.etree import ElementTree

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.campaigns import following
from rulekeeper.documents.scenarios import (
    given_source,
    load_scenario,
    scenario_from,
    scenario_in,
    warnings_in,
)
from rulekeeper.engine.match import Match
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.games import load_presenter
from rulekeeper.games.crawl.files.left import as_left
from rulekeeper.games.crawl.files.saved_party import party_document, survivors
from rulekeeper.games.crawl.tactics.quest.retreat import should_retreat
from rulekeeper.scene.presenter import Pointer, Viewer
from rulekeeper.scene.svg import join, picture
from tests.conformance.laws import Inspector
from tests.conformance.test_scenes import check_choices
from tests.games.crawl.plots.quests import Maze, tower

DEADLY = (["orc"] * 5, ["troll", "ogre"], ["skeleton"] * 6)


def tries(document, seed, most=3):
    """The games of a party that returns for as long as it retreats."""
    for _ in range(most):
        match = Match(scenario_from(document | {"may_return": True}), seed)
        play_out(match, {})
        yield match
        if match.state.ending.winner:
            return
        world = match.state.world
        party = {"saved_party": party_document(world, survivors(world))}
        document = document | json.loads(json.dumps(as_left(world))) | party


def has_stalled(match):
    """It has run out of turns, or the party has left though it was fit to go on."""
    if match.state.ending.winner:
        return False
    worlds = (entry.state.world for entry in match.entries)
    last = [world for world in worlds if not any(f.hero for f in world.departed)][-1]
    return match.state.ending.timed_out or not should_retreat(last)


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(n, marks=pytest.mark.soak) for n in range(10, 200))]
)
def test_the_tactician_never_stalls(seed):
    document = (Maze(seed, DEADLY) if seed % 2 else Maze(seed)).document
    assert warnings_in(document) == []
    assert not any(map(has_stalled, tries(document, seed)))


@pytest.mark.parametrize("bot", ["random", "tactician"])
def test_the_laws_of_every_game_hold(bot):
    inspector = Inspector(scenario_from({"game": "crawl", "turn_limit": 40, **tower()}), 1, bot)
    inspector.rule_ids |= {rule.id for rule in inspector.match.state.world.rules.own}
    inspector.play()


def test_every_moment_is_drawn_and_its_plot_can_be_pointed_at():
    match, presenter = (
        Match(scenario_from({"game": "crawl", **tower()}), 2),
        load_presenter("crawl"),
    )
    play_out(match, {})
    game, said = match.game, set()
    bound = [entry for entry in match.entries if entry.state.world.captives][:5]
    for entry in [*bound, *random.Random(2).sample(match.entries, 30)]:
        for side in game.sides:
            view = game.known_to(entry.state, side)
            world = view.world
            viewer = Viewer(side, tuple(r.id for r in game.roles(world) if r.side == side))
            scene = presenter.scene(view, viewer)
            ElementTree.fromstring(
                picture(scene.box, join([*scene.layers, *(p.art for p in scene.pieces)]))
            )
            check_choices(view, scene.choices)
            things = [thing.at for thing in (*world.levers, *world.captives, *world.board.stairs)]
            for x, y in [*things, *(s for door in world.board.locked_doors for s in door.between)]:
                if preview := presenter.preview(view, viewer, Pointer((x + 0.5, y + 0.5))):
                    check_choices(view, preview.choices)
                    said.update(preview.lines)
    assert {"The door is locked. It takes the iron key.", "Miller is held captive here."} <= said


def test_a_campaigns_party_retreats_and_returns_to_what_it_had_not_finished():
    quest = tower()
    fall = [{"gain_fate": -9}, {"wound": "other.wounds - 1"}, {"take_item": "healing-potion"}]
    each = {"each": {"side": "friend", "or_me": True}, "then": [e | {"who": "other"} for e in fall]}
    quest["scenario_rules"] = {"rockfall": {"triggers": {"when": "pulls", "then": [each]}}}
    chapters = [{"scenario": quest, "tries": 2}]
    source = given_source({"game": "crawl", "rules": ["none"], "chapters": chapters})
    play_out(first := Match(scenario_in(source), 1), {})
    assert (first.state.ending.winner, first.state.ending.timed_out) == (None, False)
    second = Match(following(first), 1)
    crypt = next(level for level in second.state.world.levels if level.name == "The crypt")
    assert [lever.pulled for lever in crypt.levers] == [True]
    play_out(second, {})
    assert second.state.ending.winner == "heroes"


def two_files(folder, **cellar):
    room = {"sections": [{"id": "room-1", "rect": [0, 0, 4, 1]}], "map": "....", "game": "crawl"}
    hero = {"id": "ann", "side": "heroes", "at": [1, 0]}
    lower = room | {"title": "The cellar", "figures": [hero, {"profile": "mite", "at": [3, 0]}]}
    lower |= {"stairs": [{"at": [0, 0]}], "profiles": {"mite": {"side": "monsters"}}, **cellar}
    upper = room | {"stairs": [{"at": [0, 0]}, {"at": [3, 0], "kind": "down"}]}
    upper |= {"levels": [{"id": "cellar", "scenario": "cellar.toml", "chests": [{"at": [2, 0]}]}]}
    (folder / "cellar.toml").write_text(as_toml(lower))
    (folder / "keep.toml").write_text(as_toml(upper | {"goals": [{"clear": "cellar-room-1"}]}))
    return str(folder / "keep.toml")


def test_a_level_is_read_from_another_scenarios_file(tmp_path):
    (level,) = load_scenario(two_files(tmp_path)).start()[0].world.levels
    assert (level.name, len(level.secrets.hoards)) == ("The cellar", 1)
    assert [monster.profile for monster in level.secrets.rooms[0].waiting] == ["mite"]
    assert [(stairs.kind, stairs.to) for stairs in level.secrets.plan.stairs] == [("up", "Level 1")]


@pytest.mark.parametrize(
    ("cellar", "words"),
    [
        ({"traps": [{"at": [9, 9]}]}, r"cellar\.toml, line \d+: traps\[1\]\.at: .* is rock"),
        ({"levels": [{"scenario": "keep.toml"}]}, r"keep\.toml.*no levels of its own"),
    ],
)
def test_a_mistake_in_a_levels_file_is_named(tmp_path, cellar, words):
    with pytest.raises(BadInputError, match=words):
        load_scenario(two_files(tmp_path, **cellar))

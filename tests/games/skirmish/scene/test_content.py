"""The pictures of the terrain, their page in the manual, and the bundled scenarios."""

import operator
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely

from rulekeeper.documents.scenarios import bundled, load_scenario, scenario_from
from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.games.skirmish.model.terrain import Outline, Piece, Shape
from rulekeeper.games.skirmish.scene import PRESENTER
from rulekeeper.games.skirmish.scene.drawing.mat import kind_picture
from rulekeeper.games.skirmish.scene.drawing.pieces import PAINTERS, piece_art
from rulekeeper.referee import ask
from rulekeeper.scene.svg import picture
from tools import terrain

OUTLINES = {
    "speck": Outline(((5.0, 5.0),), 0.001),
    "sliver": Outline(((0, 0), (30, 9), (30, 9.002))),
    "hook": Outline(((0, 0), (4, 0), (4, 0.3), (0.3, 0.3), (0.3, 5), (0, 5))),
    "vast": Outline(((0, 0), (1000, 0), (1000, 900), (0, 1000))),
}


@pytest.fixture(scope="module")
def worlds():
    return {name: load_scenario(name).start()[0].world for name in bundled("skirmish")}


def test_every_part_of_every_bundled_kind_has_its_painter():
    assert set(PAINTERS) == {(k.id, p.id) for k in bundled_kinds().values() for p in k.parts}


@pytest.mark.parametrize("outline", OUTLINES)
def test_any_part_can_be_drawn_with_any_outline_at_a_modest_size(outline):
    for kind, part in PAINTERS:
        art = piece_art(bundled_kinds()[kind], Piece(kind, (Shape(part, OUTLINES[outline]),)))
        ElementTree.fromstring(picture((0, 0, 9, 9), art))
        assert "nan" not in art
        assert 0 < len(art) < 400_000, (kind, part)


def test_a_users_own_kind_is_drawn_under_its_name_which_stays_text():
    document = {
        "game": "skirmish",
        "kinds": {"tar": {"title": "<b>Tar</b>", "toll": 3}},
        "terrain": [{"kind": "tar", "at": [9, 9]}],
        "figures": [{"side": "red", "at": [1, 1]}, {"side": "blue", "at": [30, 1]}],
    }
    card = ElementTree.fromstring(PRESENTER.card(scenario_from(document).start()[0].world))
    assert "<b>Tar</b>" in card.itertext()


def essentials(picture):
    """A picture's frame, paints and outlines. Where each stone falls varies with GEOS's version."""
    root = ElementTree.fromstring(picture)
    paints = {(e.tag, *map(e.get, ("fill", "stroke", "opacity"))) for e in root.iter()}
    paths = (e.get("d") for e in root.iter() if e.get("clip-rule"))
    rings = [re.findall(r"-?[\d.]+", ring) for path in paths for ring in path.split("Z")[:-1]]
    corners = [np.array(ring, dtype=float).reshape(-1, 2) for ring in rings]
    return root.get("viewBox"), paints, shapely.MultiLineString([[*c, c[0]] for c in corners])


def look_alike(one, other):
    (*first, outlines), (*second, others) = essentials(one), essentials(other)
    return first == second and shapely.hausdorff_distance(outlines, others, densify=0.25) < 0.02


def test_pictures_look_alike_until_an_outline_or_a_paint_changes(monkeypatch):
    hut = bundled_kinds()["hut"]
    drawn = kind_picture(hut)
    assert not look_alike(drawn, drawn.replace('fill="#000"', 'fill="#001"'))
    assert not look_alike(drawn, kind_picture(replace(hut, stock=hut.stock[:-1])))
    # Another GEOS may begin a ring at another corner, or go the other way around it.
    get_rings = shapely.get_rings
    monkeypatch.setattr(shapely, "get_rings", lambda areas: shapely.reverse(get_rings(areas)))
    for kind in bundled_kinds().values():
        usual = (terrain.DOCS / "terrain" / f"{kind.id}.svg").read_text("utf-8")
        piece_art.cache_clear()
        redrawn = kind_picture(kind, terrain.mat_for(kind))
        piece_art.cache_clear()
        assert redrawn != usual.strip()
        assert look_alike(usual, redrawn), kind.id


def test_the_terrain_page_and_its_pictures_are_current():
    pages, agree = terrain.pages(), {".md": operator.eq, ".svg": look_alike}
    stale = [p.name for p, text in pages.items() if not agree[p.suffix](p.read_text("utf-8"), text)]
    assert not stale, "run: python -m tools.terrain"
    assert len(pages) == 1 + 29 == 1 + len(list((terrain.DOCS / "terrain").iterdir()))


def test_the_scenarios_put_all_29_kinds_on_their_tables(worlds):
    used = {piece.kind for world in worlds.values() for piece in world.terrain.pieces}
    assert len(used & set(bundled_kinds())) == 29


def test_the_scenarios_have_every_kind_of_victory(worlds):
    goals = {
        (v.kill_leader, bool(v.hold), v.rounds < 10) for v in (w.victory for w in worlds.values())
    }
    assert goals >= {
        (False, False, False),
        (True, False, False),
        (False, True, False),
        (False, False, True),
    }


POSITION = {
    "game": "skirmish",
    "terrain": [{"kind": "woods", "rect": [8, 0, 3, 24]}, {"kind": "quagmire", "at": [6, 16]}],
    "figures": [
        {"id": "ana", "side": "red", "at": [5, 10], "ranged": {}},
        {"id": "orc", "side": "blue", "at": [14, 10]},
    ],
}


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"ask": "route", "to": ["12", "10"]}, {'9"', '+2"'}),
        ({"ask": "route", "to": [6, 16]}, set()),
        ({"ask": "path", "path": [[5, 20]]}, {'10"'}),
        ({"ask": "nearest"}, {"Orc", '10"'}),
        ({"ask": "sight", "target": "orc"}, {"Orc", '3" of trees'}),
        ({"ask": "sight", "target": "ana"}, set()),
        ({"ask": "attack", "target": "orc", "ranged": True}, {"Orc", '3" of trees'}),
    ],
)
def test_a_rulings_picture_is_cropped_to_it_and_marked(question, words):
    question = {**question, "figure": "ana"}
    drawn = ask.diagram(POSITION, question, ask.answer(POSITION, question))
    root = ElementTree.fromstring(drawn)
    assert words | {"Ana"} <= set(root.itertext())
    assert float(root.get("viewBox").split()[2]) < 20


def test_the_legend_gives_each_kind_in_play_under_the_switches_in_play():
    world = scenario_from({**POSITION, "rules": ["half-inch-costs"]}).start()[0].world
    woods, quagmire = PRESENTER.legend(world)
    assert (woods.title, quagmire.title) == ("Woods", "Quagmire")
    assert woods.lines[0].startswith('Costs 2.5"')

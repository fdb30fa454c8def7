import pytest

from rulekeeper import BadInputError
from tests.maps import samples
from tests.maps.samples import TILED_WALLS, converted, doors_of, packed, tiled, tmx, wall_tiles


def rows(data, **wishes):
    return converted(data, **wishes)[0]["map"].split()


@pytest.mark.parametrize("compression", samples.PACKERS)
def test_every_encoding_reads_alike_in_json_and_xml(compression):
    data = packed(wall_tiles(), compression)
    as_json = tiled(data=data, encoding="base64", compression=compression)
    as_xml = tmx(f'<data encoding="base64" compression="{compression}">\n {data}\n</data>')
    assert converted(as_json) == converted(as_xml) == converted(tiled()) == converted(tmx())


def test_names_say_what_is_wall_and_door_and_offsets_add_up():
    scenario, report = converted(tiled())
    assert scenario["map"].split() == TILED_WALLS
    [between] = doors_of(scenario)
    assert (4, 2) in between
    assert [report[key] for key in ("format", "floor", "doors")] == ["tiled", 19, 1]
    assert 'layer "StoneWalls" as walls or rock' in report["warnings"][0]


def test_an_infinite_maps_chunks_may_lie_at_negative_places():
    chunk = {"x": -16, "y": -32, "width": 9, "height": 5}
    drawn = tiled(chunks=[chunk | {"data": wall_tiles()}], data=None) | {"infinite": True}
    assert rows(drawn | {"layers": drawn["layers"][1:2]}) == TILED_WALLS


def test_the_user_corrects_a_guess_by_layer_or_by_tile():
    unnamed = tiled(name="Tile Layer 2")
    assert rows(unnamed) == ["." * 9] * 5
    assert rows(unnamed, **{"layer:tile layer 2": "wall"}) == TILED_WALLS
    assert rows(unnamed, **{"tile:7": "wall"}) == TILED_WALLS
    assert not doors_of(converted(tiled(), **{"class:Door": "ignore"})[0])


def test_a_line_drawn_as_a_wall_runs_between_squares():
    drawn = tiled(name="Shadows")
    fence = {"x": 64, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 48}]}
    drawn["layers"][2] = {"type": "objectgroup", "name": "Collisions", "objects": [fence]}
    assert converted(drawn)[0]["walls"] == [[4, 0, 4, 3]]


@pytest.mark.parametrize(
    ("data", "wishes", "said"),
    [
        (tiled() | {"orientation": "hexagonal"}, {}, "this Tiled map is hexagonal"),
        (tiled(), {"layer:StoneWals": "wall"}, 'did you mean "stonewalls"'),
        (tiled(), {"layer:Ground": "flor"}, 'did you mean "floor"'),
        (tiled(data=[1, 2]), {}, '"StoneWalls" has fewer than its 45 tiles'),
        (tiled() | {"tilewidth": 0}, {}, "tilewidth: must be at least 1"),
        (tiled(data="AAAA", encoding="base64", compression="zstd"), {}, "is damaged"),
        ('<tileset name="stones"/>', {}, "a Tiled tileset, not a map"),
        (tmx()[:-3], {}, "line 14: not valid XML"),
    ],
)
def test_what_cannot_be_read_is_named(data, wishes, said):
    with pytest.raises(BadInputError, match=said):
        converted(data, **wishes)

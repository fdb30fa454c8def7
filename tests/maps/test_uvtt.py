import base64

import pytest

from rulekeeper import BadInputError
from rulekeeper.files.pictures import from_data_uri, size_of
from tests.maps.samples import ask_between, converted, doors_of, image, spot, uvtt


def test_a_cropped_export_keeps_only_what_is_on_the_map():
    scenario, report = converted(uvtt())
    assert [report[key] for key in ("format", "width", "height", "doors")] == ["uvtt", 10, 4, 1]
    assert doors_of(scenario).keys() == {((4, 1), (5, 1))}
    assert "1 portal is outside the map: left out." in report["warnings"]


def test_a_gap_between_walls_is_welded_so_that_sight_does_not_leak():
    crawl, skirmish = (converted(uvtt(), game)[0] for game in ("crawl", "skirmish"))
    assert crawl["walls"] == [[5, 0, 5, 1], [5, 2, 5, 4]]
    assert not ask_between(crawl, "sight", [2, 2], [8, 2])["visible"]
    assert not ask_between(skirmish, "sight", [2, 2.5], [8, 2.5])["visible"]
    assert ask_between(skirmish, "sight", [2, 1.5], [8, 1.5])["visible"]


def test_a_narrow_door_off_the_grid_is_one_door_and_lets_a_base_through():
    drawn = uvtt()
    drawn["line_of_sight"] = [[spot(25, 10), spot(25, 14)]]
    drawn["portals"] = [{"bounds": [spot(25, 11.62), spot(25, 12.38)]}]
    assert len(doors_of(converted(drawn)[0])) == 1
    route = ask_between(converted(drawn, "skirmish")[0], "route", [2, 2], [8, 2])
    assert route["cost"] == pytest.approx(6)


def test_a_portal_that_is_not_closed_is_an_open_door_or_a_window_as_the_gm_says():
    scenario, report = converted(uvtt(closed=False))
    assert doors_of(scenario)[(4, 1), (5, 1)]["open"]
    assert "may mean a window or an open door" in " ".join(report["warnings"])
    windows = {"open-portals": "windows"}
    assert converted(uvtt(closed=False), **windows)[0]["walls"] == [[5, 0, 5, 4]]
    terrain = converted(uvtt(closed=False), "skirmish", **windows)[0]["terrain"]
    assert {"kind": "hut", "part": "window", "rect": [4.95, 1, 0.1, 1]} in terrain


def test_an_object_that_blocks_sight_is_a_pillar():
    outline = [spot(22.2, 11.2), spot(22.8, 11.2), spot(22.8, 11.8), spot(22.2, 11.8)]
    scenario, _ = converted(uvtt() | {"objects_line_of_sight": [[*outline, spot(22.2, 11.206)]]})
    assert scenario["map"].split()[1] == "..X......."


def test_the_fight_is_inside_the_building_though_the_rock_around_it_is_larger():
    corners = [spot(5, 5), spot(12, 5), spot(12, 12), spot(5, 12), spot(5, 5.006)]
    scenario, _ = converted({"resolution": {"map_size": spot(17, 17)}, "line_of_sight": [corners]})
    places = scenario["start"] + [figure["at"] for figure in scenario["figures"]]
    assert all(5 <= x < 12 and 5 <= y < 12 for x, y in places)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_picture_comes_along_to_scale(kind):
    picture = converted(uvtt(kind=kind))[0]["picture"]
    assert picture["rect"] == [0, 0, 10, 4]
    assert from_data_uri(picture["image"]) == image(kind)


def test_a_large_picture_is_shrunk():
    large = base64.b64encode(image(size=(8192, 64))).decode()
    picture = converted(uvtt() | {"image": large})[0]["picture"]
    assert size_of(from_data_uri(picture["image"])) == (4096, 32)


def test_a_damaged_picture_costs_only_the_picture():
    scenario, report = converted(uvtt() | {"image": "bm90IGEgcGljdHVyZQ"})
    assert "picture" not in scenario
    assert "The picture is left out: a picture must be PNG, JPEG or WebP." in report["warnings"]


def test_saga_is_refused_with_its_reason():
    with pytest.raises(BadInputError, match="saga's zones cannot be told from a map"):
        converted(uvtt(), "saga")

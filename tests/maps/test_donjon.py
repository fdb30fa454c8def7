import pytest

from tests.maps.samples import converted, donjon, doors_of


def test_the_report_counts_floor_and_doors_from_the_cells():
    _, report = converted(donjon())
    assert [report[k] for k in ("format", "floor", "doors", "secret_doors")] == ["donjon", 41, 3, 1]


@pytest.mark.parametrize("bleed", [0, 2])
def test_the_bleed_moves_doors_stairs_and_traps_alike(bleed):
    scenario, _ = converted(donjon(bleed))

    def at(x, y):
        return x + bleed, y + bleed

    doors = doors_of(scenario)
    assert doors.keys() == {(at(2, 1), at(3, 1)), (at(6, 1), at(7, 1)), (at(4, 3), at(4, 4))}
    assert doors[at(6, 1), at(7, 1)]["secret"]
    assert doors[at(4, 3), at(4, 4)]["kind"] == "arch"
    assert scenario["traps"] == [{"at": list(at(5, 1)), "kind": "crossfire"}]
    assert scenario["start"][0] == scenario["stairs"][0]["at"] == list(at(10, 5))


def test_a_rooms_contents_and_locks_are_kept_for_the_gm():
    scenario, report = converted(donjon())
    den = next(section for section in scenario["sections"] if section["id"] == "room-1")
    assert den["notes"] == "Monster: 2 x Newt; Newt: harmless\nEast door: Locked Oak Door"
    assert "1 locked, trapped or barred door opens" in report["warnings"][0]


def test_a_cave_with_no_doors_rooms_or_stairs_is_divided_and_stocked():
    cells = [[4 if y < 5 or x < 5 or x > 24 else 0 for x in range(30)] for y in range(20)]
    scenario, report = converted({"cells": cells, "rooms": [None]})
    assert report["doors"] == 0
    assert sum(bool(section.get("quest")) for section in scenario["sections"]) == 1
    assert all(section["early"] for section in scenario["sections"])

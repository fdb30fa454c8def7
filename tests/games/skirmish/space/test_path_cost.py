"""What a path costs, where it may go, and the cheapest route."""

import math

import pytest

from rulekeeper.games.skirmish.space.path_cost import price
from rulekeeper.games.skirmish.space.routes import reach_of
from tests.games.skirmish.battle import ana, ask, band, blue, cost, orc, red, world_of


def box(kind, *rect, **more):
    return {"kind": kind, "rect": list(rect), **more}


def route(to, *things, **keys):
    answer = ask("route", *things, to=to, **keys)
    if not answer["legal"]:
        return None
    assert cost(answer["path"], *things) == round(answer["cost"], 4)
    return answer["cost"]


@pytest.mark.parametrize(("overlap", "toll"), [(0.01, 0), (0.0101, 2)])
def test_a_base_is_on_a_piece_when_it_overlaps_by_more_than_a_hundredth(overlap, toll):
    assert cost([[10, 12]], ana(), box("low-wall", 5, 0, 1, 11.5 + overlap)) == 8 + toll


def test_touching_parts_of_one_kind_are_one_piece():
    assert cost([[12, 12]], ana(), band("woods", 4, 2), band("woods", 6, 2)) == 10 + 2
    assert cost([[12, 12]], ana(), band("woods", 4, 2), band("woods", 6.1, 2)) == 10 + 4
    assert cost([[12, 12]], ana(), band("woods", 4, 2), band("briars", 6, 2)) == 10 + 4


def test_stock_pieces_that_touch_stay_two():
    woods = [{"kind": "woods", "at": [x, 12]} for x in (8, 13)]
    assert cost([[20, 12]], ana(), *woods) == 18 + 4


def test_a_piece_of_two_parts_has_one_max_toll():
    pool = [band("hissing-pool", 4, 6, part="pool"), band("hissing-pool", 6, 2, part="red")]
    assert cost([[12, 12]], ana(), *pool) == 10 + 1


def test_the_later_part_rules_where_parts_overlap():
    pool, path = (
        band("magma-pool", 5, 3, part="pool"),
        box("magma-pool", 4, 11.5, 5, 1, part="path"),
    )
    assert cost([[10, 12]], ana(), pool, path) == 8
    assert cost([[10, 12]], ana(), path, pool) is None
    assert route([10, 3], ana(2, 3), pool, path) > 20


def test_abutting_hills_are_one_level_and_a_hill_within_is_another():
    assert cost([[12, 12]], ana(), band("hill", 4, 2), band("hill", 6, 2)) == 10 + 1
    assert cost([[12, 12]], ana(), band("hill", 4, 6), box("hill", 6, 8, 2, 8)) == 10 + 2


def test_heights_go_by_the_center():
    assert cost([[5.9, 12]], ana(), band("hill", 6, 4)) == 3.9
    assert cost([[6.1, 12]], ana(), band("hill", 6, 4)) == 4.1 + 1


def test_a_center_that_only_grazes_an_outline_does_not_cross_it():
    pile = band("boulder-piles", 6, 4)
    assert cost([[6, 12], [6, 15], [2, 15]], ana(), pile) == 11
    assert cost([[10, 12], [7, 12]], ana(8), pile) == 5


def test_a_small_base_never_squeezes_and_a_large_one_does_not_past_enemies_or_the_edge():
    slit = [box("high-wall", 6, 0, 1, 11.7), box("high-wall", 6, 12.3, 1, 11.7)]
    assert cost([[10, 12]], ana(base=0.6), *slit) == 8
    assert cost([[10, 12]], ana(base=0.7), *slit) is None
    assert cost([[10, 12]], ana(base=2), orc(6, 13.2)) is None
    assert cost([[5, 0.6], [8, 12]], ana(base=2)) is None


def test_a_large_base_pays_tolls_with_all_of_its_width():
    assert cost([[10, 12]], ana(base=2), box("low-wall", 5, 0, 1, 11.2)) == 8 + 2


def test_a_downed_enemy_can_be_passed_but_no_model_can_be_ended_on():
    assert cost([[10, 12]], ana(), orc(6, damage_taken=2)) == 8
    assert cost([[6.5, 12]], ana(), orc(6, damage_taken=2)) is None
    assert cost([[6.5, 12]], ana(), red("bo", 6)) is None


def test_a_move_cut_short_backs_up_to_the_last_legal_spot():
    world = world_of(ana(), red("bo", 8), band("low-wall", 12, 1))
    trip = price(world, world.figures[0], ((16, 12),))
    assert trip.until(trip.farthest(6))[-1] == pytest.approx((7.01, 12), abs=1e-4)
    assert trip.until(trip.farthest(11))[-1] == pytest.approx((11.51, 12), abs=1e-4)
    assert trip.until(trip.farthest(12))[-1] == pytest.approx((12, 12))


def test_hazards_are_listed_in_order_and_each_web_once():
    things = [ana(), band("web", 4, 1), band("stake-barrier", 7, 1), band("web", 10, 1)]
    there_and_back = ask("path", *things, path=[[13, 12], [2, 12]])
    assert there_and_back["hazards"] == ["web", "stake-barrier", "web"]


@pytest.mark.parametrize("gap", [1, 0.99, 0.98])
def test_a_route_bends_through_a_gap_that_the_base_just_fits(gap):
    rocks = [{"kind": "giant-tree", "circle": [10, 12 + way * (1 + gap / 2), 1]} for way in (1, -1)]
    fence = [box("high-wall", 9.9, 0, 0.2, 10.5), box("high-wall", 9.9, 13.5, 0.2, 10.5)]
    assert route([11.9, 10], ana(8, 14), *rocks, *fence) < 8


def test_a_route_stays_on_a_bent_wall_rather_than_climb_it_twice():
    wall = {"kind": "low-wall", "polygon": [[4, 4], [8, 4], [8, 8], [7.8, 8], [7.8, 4.2], [4, 4.2]]}
    assert route([7.9, 8], ana(4, 4.1), wall) == pytest.approx(2 * math.hypot(3.31, 0.59), abs=0.04)


def test_a_route_keeps_to_the_hilltop_around_a_notch():
    hill = {"kind": "hill", "polygon": [[2, 2], [10, 2], [10, 6], [6, 4], [2, 6]]}
    assert route([9, 5], ana(3, 5), hill) == pytest.approx(2 * math.sqrt(10), abs=0.01)


def test_a_route_goes_around_standing_enemies_and_through_friends():
    assert route([10, 12], ana(), red("bo", 6)) == 8
    assert route([10, 12], ana(), orc(6)) == pytest.approx(8.246, abs=0.04)


def test_a_route_to_where_the_model_stands_is_free():
    assert route([2, 12], ana(), band("woods", 0, 5)) == 0


@pytest.mark.parametrize(
    "hazard", [box("stake-barrier", 6, 9, 1, 6), box("magma-pool", 6, 9, 1, 6, part="path")]
)
def test_a_hazard_may_be_avoided_unless_the_model_is_wild_or_routing(hazard):
    assert route([10, 12], ana(), hazard, avoid_hazards=True) > 10
    assert route([10, 12], ana(), hazard) <= 9
    assert route([10, 12], ana(traits=["wild"]), hazard, avoid_hazards=True) <= 9
    assert route([10, 12], ana(routing=True), hazard, avoid_hazards=True) <= 9


def test_a_careful_model_can_leave_the_hazard_that_it_stands_on():
    assert route([10, 12], ana(6.5), band("stake-barrier", 6, 1), avoid_hazards=True) == 3.5


def test_the_nearest_enemy_is_the_cheapest_to_touch_with_ties_by_id():
    tree = {"kind": "giant-tree", "circle": [13, 12, 1]}
    assert ask("nearest", ana(10), blue("zed", 5), blue("al", 15))["target"] == "al"
    assert ask("nearest", ana(10), blue("zed", 5), blue("al", 15), tree)["target"] == "zed"


def test_an_enemy_with_no_legal_spot_beside_it_is_not_the_nearest():
    corner = [blue("al", 0.5, 0.5), red("bo", 1.5, 0.5), red("cy", 0.5, 1.5)]
    assert ask("nearest", ana(3, 3), *corner, orc())["target"] == "orc"
    assert ask("nearest", ana(3, 3), *corner)["target"] is None


def test_contact_is_made_beside_a_friend_who_is_in_the_way():
    world = world_of(ana(), red("bo", 9), orc(10))
    trip = reach_of(world, world.figures[0]).contact(world.figure("orc"))
    assert trip.cost == pytest.approx(math.hypot(7.5, math.sqrt(3) / 2), abs=0.02)


def test_a_route_takes_in_its_waypoints():
    world = world_of(ana(), red("bo", 2, 8))
    trip = reach_of(world, world.figures[0]).route_via(((2, 8),), (5, 8))
    assert (trip.path, trip.cost) == (((2, 8), (5, 8)), 7)


def test_the_field_of_costs_shades_where_a_model_can_stop():
    world = world_of(ana(), red("bo", 2, 14), band("low-wall", 4, 1))
    xs, ys, costs = reach_of(world, world.figures[0]).field(6, step=1)
    at = {(x, y): costs[j, i] for i, x in enumerate(xs) for j, y in enumerate(ys)}
    assert [at[6, 12], at[7, 12], at[2, 14], at[2, 16]] == [6, math.inf, math.inf, 4]

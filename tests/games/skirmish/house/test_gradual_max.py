import pytest

from rulekeeper.games.skirmish.space.path_cost import price
from tests.games.skirmish.battle import ana, ask, band, cost, world_of

ON = ["gradual-max"]


def test_a_short_way_in_woods_pays_inch_for_inch():
    things = ana(), band("woods", 0, 20)
    assert (cost([[2.5, 12]], *things), cost([[2.5, 12]], *things, rules=ON)) == (2.5, 1)


def test_the_toll_stops_at_its_maximum_however_often_the_piece_is_entered():
    things = ana(), band("woods", 5, 0.5)
    assert cost([[10, 12], [2, 12]], *things, rules=ON) == 16 + 2


def test_other_tolls_are_unchanged():
    assert cost([[10, 12]], ana(), band("low-wall", 5, 0.1), rules=ON) == 8 + 2


def test_with_half_inch_costs_the_maximum_is_higher():
    assert cost([[10, 12]], ana(), band("woods", 0, 20), rules=[*ON, "half-inch-costs"]) == 10.5


def test_an_allowance_can_run_out_part_way_through_the_toll():
    world = world_of(ana(), band("woods", 0, 20), rules=ON)
    trip = price(world, world.figures[0], ((10, 12),))
    assert trip.until(trip.farthest(3))[-1] == pytest.approx((3.5, 12))


def test_a_route_is_priced_by_the_inch():
    assert ask("route", ana(), band("woods", 0, 20), to=[3, 12], rules=ON)["cost"] == 2

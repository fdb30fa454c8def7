"""A search toward one room leaves much out, and must still find what the whole search does."""

import pytest

from rulekeeper.documents.scenarios import load_scenario, with_rules
from rulekeeper.games.saga.space.routes import RouteFinder


@pytest.mark.parametrize("rules", [["all"], []])
def test_a_search_toward_a_room_finds_the_route_of_the_whole_search(rules):
    world, longest = with_rules(load_scenario("drowned-lantern"), rules).start()[0].world, 0
    for figure in world.living[::2]:
        routes = RouteFinder(world, figure).routes(6)
        for room, route in list(routes.items())[1:]:
            walk = RouteFinder(world, figure)
            assert walk.spot_within(room, route.cost - 1) is None
            assert walk.route_to(walk.spot_within(room, route.cost)) == route
            longest = max(longest, len(route.legs))
    assert longest >= 3

"""A hint names the spot that it marks, and no coordinates."""

import re

from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Roll
from rulekeeper.games.skirmish.scene import PRESENTER

COORDINATES = re.compile(r"\d, \d")


def test_whatever_is_labelled_with_coordinates_can_be_labelled_without():
    match, kinds = Match(load_scenario("choose-your-ground"), 1), set()
    while len(kinds) < 3:
        if isinstance(match.state.waiting, Roll):
            match.roll()
            continue
        role, world = match.asked()[0], match.state.world
        action = match.state.waiting.default(world, role.id)
        offers = [*match.state.waiting.offers(world, role.id)]
        for offer in offers[:50]:
            if COORDINATES.search(match.state.waiting.label(world, offer)):
                assert PRESENTER.label_at(world, offer, "there").endswith(" there")
                kinds.add(type(offer))
        match.apply(Decision(role.id, action))

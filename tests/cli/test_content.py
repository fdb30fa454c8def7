"""`rulekeeper content`."""

import pytest

from rulekeeper.documents.content import content_of
from rulekeeper.games import load_game
from tests.command import json_of

SAMPLES = {
    "crawl": {
        "abilities": "fearsome",
        "spells": "dragon-armor",
        "items": "spear",
        "profiles": "orc",
        "traps": "crossfire",
        "hazards": "chasm",
    },
    "saga": {"abilities": "climb", "spells": "ember-dart", "items": "maul", "profiles": "archer"},
    "skirmish": {"abilities": "cleave", "profiles": "ash-raider"},
}


@pytest.mark.parametrize("game", SAMPLES)
def test_every_card_is_listed_under_its_kind_with_its_words(game):
    content = json_of("content", game)
    assert {"abilities", "spells", "items", "profiles"} <= content.keys()
    for kind, name in SAMPLES[game].items():
        assert name in [card["id"] for card in content[kind]], kind
    cards = [card for cards in content.values() for card in cards]
    assert [card["id"] for card in cards if not (card["title"] and card["text"])] == []


def test_an_items_ability_is_not_listed_as_an_item():
    content = content_of(load_game("saga"))
    kinds = [kind for kind in content if any(c.id == "drink-life-potion" for c in content[kind])]
    assert kinds == ["abilities"]

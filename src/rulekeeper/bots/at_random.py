"""The random bot. It picks a kind of action first, or a hundred moves would drown one attack."""

import hashlib
import random
from functools import cache
from typing import Any

from rulekeeper.engine.data import tag_of
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.steps import Action, Ask, Kinds, Menu, State

_PRIME = 2**61 - 1


def at_random(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
    kinds = _kinds(view, role)
    # Each kind has its own random number, so adding a kind does not change the other picks.
    lot, pick = chance.getrandbits(60), chance.random()
    for _, name in sorted([(_ticket(name) * lot % _PRIME, name) for name in kinds]):
        listed = kinds[name]()
        # A long sequence may make its offers only as they are looked at.
        offers: Any = listed if hasattr(listed, "__getitem__") else list(listed)
        if count := len(offers):
            return Advice(offers[int(pick * count)], 0, "It picked at random.")
    raise AssertionError("whoever is asked has an answer")


def _kinds(view: State[Any], role: str) -> Kinds[Any]:
    step = view.agenda[-1]
    if isinstance(step, Menu):
        return step.kinds(view.world, role)
    assert isinstance(step, Ask)
    alike: dict[type[Action[Any]], list[Action[Any]]] = {}
    for offer in step.offers(view.world, role):
        alike.setdefault(type(offer), []).append(offer)
    return {tag_of(kind): offers.copy for kind, offers in alike.items()}


@cache
def _ticket(name: str) -> int:
    return int.from_bytes(hashlib.shake_128(name.encode()).digest(7))

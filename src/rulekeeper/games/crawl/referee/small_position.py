"""The small position in which the builder tries a rule."""

import json
import re
from typing import Any

from rulekeeper.engine.game import Document
from rulekeeper.engine.steps import Step
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.combat.odds import without_fate
from rulekeeper.games.crawl.files.catalog import bundled
from rulekeeper.games.crawl.referee.ask import as_if_acting, shot_at
from rulekeeper.scene.small_position import ATTACKER, TARGET, Entry, SmallPosition


class Crawl(SmallPosition):
    life, harm, start, step, shot = "wounds", "Wounds lost", (1, 1), 1, 4

    def fits(self, card: Document, side: str) -> bool:
        return bool(card.get("side", "monsters") == side)

    def is_large(self, card: Document, tags: list[str]) -> bool:
        return "large" in (*card.get("traits", ()), *tags)

    def naming(self, pack: Document) -> Entry:
        places = dict.fromkeys(re.findall(r"is_in\('([\w-]+)'", json.dumps(pack, default=str)))
        return {"notes": ",".join(places)[:900]}

    def figure(self, card: Document | None, side: str, wounded: bool, ranged: bool) -> Entry:
        keys: Entry = {} if card else {"weapon": "sword", "wounds": 3}
        if ranged and not (card or {}).get("ranged"):
            keys["ranged"] = "bow"
        full = (card or keys).get("wounds", 3)
        return keys | ({"wounds": max(1, full - 1), "max_wounds": max(2, full)} if wounded else {})

    def key_for(self, tag: str) -> str:
        if (item := bundled().items.get(tag)) is None:
            return "traits"
        held = {"weapon": "weapon", "bow": "ranged", "shield": "off_hand", "armor": "armor"}
        return held.get(item.kind, "items")

    def board(self, places: list[tuple[str, list[float]]]) -> Entry:
        place = places[0][0] or places[1][0] or "room"
        named = {"kind": place} if place in ("room", "passage") else {"id": place}
        section = {"rect": [0, 0, 8, 4], "known": True, "lurking": False, **named}
        return {"map": ["." * 8] * 4, "sections": [section]}

    def attack(self, world: Any, ranged: bool) -> tuple[Any, Step[Any]]:
        figure, target = world.figure(ATTACKER), world.figure(TARGET)
        world = as_if_acting(world, figure)
        action = shot_at(world, figure, target) if ranged else Attack(ATTACKER, TARGET)
        return without_fate(world), action


SMALL_POSITION = Crawl()

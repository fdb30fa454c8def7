"""The small position in which the builder tries a rule."""

from typing import Any

from rulekeeper.engine.game import Document
from rulekeeper.engine.steps import Step
from rulekeeper.games.skirmish.combat.attacks import Attack
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.games.skirmish.files.figures import TRAITS
from rulekeeper.games.skirmish.referee.ask import as_if_acting
from rulekeeper.scene.small_position import ATTACKER, TARGET, Entry, SmallPosition


class Skirmish(SmallPosition):
    life, harm, start, step, shot = "health", "damage", (9, 6), 1, 6

    def figure(self, card: Document | None, side: str, wounded: bool, ranged: bool) -> Entry:
        keys: Entry = {"base": 1} | (
            {} if card else {"health": 3, "melee": {"attack": 3, "damage": 2}}
        )
        if ranged and not (card or {}).get("ranged"):
            keys["ranged"] = {"attack": 3, "damage": 2}
        if wounded:
            keys |= {"health": max(2, (card or keys).get("health", 2)), "damage_taken": 1}
        return keys

    def key_for(self, tag: str) -> str:
        return "traits" if tag in TRAITS else "abilities"

    def board(self, places: list[tuple[str, list[float]]]) -> Entry:
        known = [(kind, spot) for kind, spot in places if kind in bundled_kinds()]
        return {
            "table": [24, 12],
            "terrain": [{"kind": k, "circle": [*at, 0.45]} for k, at in known],
        }

    def attack(self, world: Any, ranged: bool) -> tuple[Any, Step[Any]]:
        attack = Attack(ATTACKER, TARGET, ranged, all_out=True)
        return as_if_acting(world, world.figure(ATTACKER)), attack


SMALL_POSITION = Skirmish()

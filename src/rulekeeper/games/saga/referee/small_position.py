"""The small position in which the builder tries a rule."""

from typing import Any, ClassVar

from rulekeeper.engine.game import Document
from rulekeeper.engine.steps import Step
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.files.catalog import bundled_content
from rulekeeper.games.saga.referee.ask import as_if_acting
from rulekeeper.scene.small_position import ATTACKER, TARGET, Entry, SmallPosition


class Saga(SmallPosition):
    life, harm, start, step, shot = "life", "damage", (6, 8), 4, 5
    question: ClassVar[Document] = {"gems": 2}

    def fits(self, card: Document, side: str) -> bool:
        return (card.get("kind") in ("hero", "ally")) == (side == "heroes")

    def figure(self, card: Document | None, side: str, wounded: bool, ranged: bool) -> Entry:
        is_hero = card.get("kind") == "hero" if card else side == "heroes"
        keys: Entry = {"wounds": 1} if wounded else {}
        if not card:
            arms = {"melee": ["yellow"], "ranged": ["yellow"]}
            keys |= {"weapon": arms} if is_hero else {"life": 4, "melee_dice": ["orange"] * 2}
            keys |= {"armor": 1}
        elif wounded and not is_hero:
            keys["life"] = max(2, card.get("life", 1))
        if ranged and not is_hero and not (card or {}).get("ranged_dice"):
            keys["ranged_dice"] = ["orange"] * 2
        return keys

    def key_for(self, tag: str) -> str:
        return "items" if tag in bundled_content().items else "skills"

    def board(self, places: list[tuple[str, list[float]]]) -> Entry:
        (near, _), (far, spot) = places
        if spot[0] < 16:
            near, far = near or far, ""
        zones = [{"id": near or "near"}, {"id": far if far and far != near else "far"}]
        return {"zones": [zone | {"rect": [16 * n, 0, 16, 16]} for n, zone in enumerate(zones)]}

    def attack(self, world: Any, ranged: bool) -> tuple[Any, Step[Any]]:
        figure = world[ATTACKER]
        gems = self.question["gems"] * figure.is_hero
        return as_if_acting(world, figure), Attack(ATTACKER, TARGET, ranged, gems, "")


SMALL_POSITION = Saga()

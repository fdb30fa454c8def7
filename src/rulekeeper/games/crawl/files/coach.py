"""A lesson's lines, and the words that say when each applies."""

from collections.abc import Callable, Iterator, Sequence

from rulekeeper.engine.mistakes import unknown
from rulekeeper.engine.steps import State
from rulekeeper.files.catalogs import Checks
from rulekeeper.games.crawl.combat.damage import FateOnDamage
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.combat.ranged import Shoot
from rulekeeper.games.crawl.combat.resolve import AfterKill
from rulekeeper.games.crawl.combat.rolls import FateOnRoll
from rulekeeper.games.crawl.files.forms import CoachForm
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS
from rulekeeper.games.crawl.model.world import CoachLine, World
from rulekeeper.games.crawl.movement.doors import OpenDoor
from rulekeeper.games.crawl.tactics.attack_odds import build, strike_range
from rulekeeper.games.crawl.turns.deployment import Placement
from rulekeeper.games.crawl.turns.menu import Turn, other_deeds
from rulekeeper.games.crawl.turns.order import SetOrder


def _may(deed: type) -> Callable[[State[World]], bool]:
    def holds(view: State[World]) -> bool:
        if not isinstance(view.waiting, Turn) or view.world.phase != HEROES:
            return False
        return deed in map(type, other_deeds(view.world, view.waiting.up(view.world)))

    return holds


def _has_long_reach(view: State[World]) -> bool:
    up = view.waiting.up(view.world) if isinstance(view.waiting, Turn) else None
    return up is not None and strike_range(view.world.rules, build(up)) > 1


CONDITIONS: dict[str, Callable[[State[World]], bool]] = {
    "exploring": lambda view: not view.world.combat,
    "combat": lambda view: view.world.combat,
    "heroes-phase": lambda view: view.world.phase == HEROES,
    "gm-phase": lambda view: view.world.phase == MONSTERS,
    "at-door": _may(OpenDoor),
    "can-attack": _may(Attack),
    "can-shoot": _may(Shoot),
    "moved": lambda view: bool(view.world.acting and view.world.acting.moved),
    "acted": lambda view: bool(view.world.acting and view.world.acting.acted),
    "wounded": lambda view: any(f.hero and f.wounds < f.max_wounds for f in view.world.figures),
    "knocked-out": lambda view: any(not figure.standing for figure in view.world.figures),
    "fate": lambda view: isinstance(view.waiting, FateOnRoll | FateOnDamage),
    "placing": lambda view: isinstance(view.waiting, Placement),
    "following-up": lambda view: isinstance(view.waiting, AfterKill),
    "long-reach": _has_long_reach,
    "ordering": lambda view: isinstance(view.waiting, SetOrder),
    "killed": lambda view: any(not figure.in_party for figure in view.world.fallen),
    "chest": lambda view: any(not chest.opened for chest in view.world.chests),
}


def read_coach(checks: Checks, forms: Sequence[CoachForm]) -> Iterator[CoachLine]:
    for index, line in enumerate(forms):
        for number, word in enumerate(line.when):
            if word not in CONDITIONS:
                checks.add(("coach", index, "when", number), unknown("condition", word, CONDITIONS))
        when = tuple(line.when)
        yield CoachLine(line.text, when, line.figure, line.section, line.turn, line.button)

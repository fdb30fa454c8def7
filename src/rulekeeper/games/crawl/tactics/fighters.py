"""What a figure and its attacks are worth in a fight. The unit is a Wound dealt each turn."""

from msgspec import Struct

from rulekeeper.engine.data import derived, replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.abilities.needs import from_now_on
from rulekeeper.games.crawl.model.equipment import may_use, stat
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure, Item
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics.attack_odds import (
    Spread,
    bout,
    build,
    hit_wounds,
    prospect,
    ring_of,
    strike_range,
    volley,
)
from rulekeeper.memo import memo

_SWORD = Item("", "", strength_less=2)
YARDSTICKS = {
    side: Figure("", "", other, ws=6, strength=5, toughness=7, weapon=_SWORD)
    for side, other in ((HEROES, MONSTERS), (MONSTERS, HEROES))
}
"""A common enemy of each side."""
_MOST_USEFUL_WOUNDS, _MOST_USEFUL_COMPONENTS = 4, 4
_PRESENCE, _HERO, _QUARRY, _SPELLCRAFT = 0.3, 0.8, 1.0, 0.2
USUAL_RANGE = 4


def mean(spread: Spread) -> float:
    return sum(min(wounds, _MOST_USEFUL_WOUNDS) * p for wounds, p in enumerate(spread))


@memo(2048)
def _punches(rules: Rules, figure: Figure) -> tuple[float, float]:
    foe, bow = YARDSTICKS[figure.side], figure.ranged
    melee = mean(bout(rules, figure, foe).wounds)
    return melee, mean(volley(rules, figure, bow, foe, USUAL_RANGE)) if bow else 0


class Fighter:
    """A build with its Wounds, Fate and components. Memos tell two apart by identity."""

    def __init__(self, rules: Rules, figure: Figure, wounds: int, fate: int, spells: int) -> None:
        self.rules, self.build, self.wounds, self.fate = rules, figure, wounds, fate
        self.spells, self.is_large = spells, figure.large
        self.punch, self.marksmanship = _punches(rules, figure)
        """The Wounds that it deals to a common enemy in a turn of melee, and of shooting."""
        rank = _HERO if figure.hero else _QUARRY * ("quarry" in figure.traits)
        self.value = _PRESENCE + rank + _SPELLCRAFT * spells + max(self.punch, self.marksmanship)
        """What its side loses if it falls."""

    @derived
    def alone(self) -> World:
        """A ring in which it is the first figure."""
        return ring_of(self.rules, self.build, YARDSTICKS[self.build.side])

    @derived
    def strike_range(self) -> int:
        """0 if it may not use its weapon."""
        is_usable = may_use(self.alone, self.build, self.build.weapon)
        return strike_range(self.rules, self.build) if is_usable else 0

    def stat(self, characteristic: str) -> int:
        return stat(self.alone, self.alone.figures[0], characteristic)

    def but(self, **values: object) -> "Fighter":
        """With some values of its build changed."""
        changed = build(replace(self.build, **values))
        return _shared(self.rules, changed, self.wounds, self.fate, self.spells)

    def loss(self, wounds: Spread) -> float:
        return prospect(wounds, self.wounds, self.fate).share * self.value


_shared = memo(4096)(Fighter)
for_any_table = memo(64)(from_now_on)


@memo(1024)
def fighter(rules: Rules, figure: Figure) -> Fighter:
    spells = min(figure.components, _MOST_USEFUL_COMPONENTS) if figure.spells else 0
    return _shared(for_any_table(rules), build(figure), figure.wounds, figure.fate, spells)


class Exchange(Struct, frozen=True, gc=False):
    """What an attack action is likely to come to."""

    gain: float
    fells: float
    wounds: float
    hits: float
    """The chance that the first blow does."""
    fumbles: float
    modifier: int


@memo(32768)
def exchange(striker: Fighter, target: Fighter, change: int = 0) -> Exchange:
    spread, hits, fumbles, modifier = bout(striker.rules, striker.build, target.build, change)
    share, fells = prospect(spread, target.wounds, target.fate)
    return Exchange(share * target.value, fells, 1 - spread[0], hits, fumbles, modifier)


@memo(32768)
def attack_worth(striker: Fighter, target: Fighter, change: int) -> float:
    """What an attack action gains, less what the answers to its fumbles cost."""
    odds = exchange(striker, target, change) if change else exchange(striker, target)
    return odds.gain - (odds.fumbles * exchange(target, striker).gain if target.wounds > 0 else 0)


@memo(8192)
def shot_gain(shooter: Fighter, weapon: Item, target: Fighter) -> float:
    """At best, which is from close by."""
    return target.loss(volley(shooter.rules, shooter.build, weapon, target.build, 2))


@memo(4096)
def loss_to_dice(target: Fighter, dice: int) -> float:
    return target.loss(hit_wounds(dice, target.stat("toughness")))


def gain(world: World, striker: Figure, target: Figure) -> float:
    """What an attack action on a target is worth."""
    return exchange(fighter(world.rules, striker), fighter(world.rules, target)).gain


def punch(world: World, figure: Figure) -> float:
    return fighter(world.rules, figure).punch


def value(world: World, figure: Figure) -> float:
    return fighter(world.rules, figure).value

"""Characteristics as magic leaves them, what a figure carries, and what it may wield."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import Rule, hook, procedure
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, UNARMED, Figure, Item, Mark
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import WEAPONS, WIZARDS

MAIN, OFF, RANGED = SLOTS = ("weapon", "off_hand", "ranged")


class Boost(Mark, tag="crawl.boost"):
    """A spell's or a potion's change to a characteristic."""

    until = "exploration"
    source: str
    characteristic: str
    amount: int

    def label(self) -> str:
        return f"{self.source}: {self.amount:+} {CHARACTERISTICS[self.characteristic]}"


class Drunk(Mark, tag="crawl.drunk"):
    """An unknown potion at work. What it does is read from the GM's secrets, so no view has it."""

    item: Item

    def label(self) -> str:
        return f"Has drunk the {self.item.name}"


def truly(world: World, item: Item) -> Item:
    """What an item really is, as far as this view of the world knows."""
    if 0 < item.unknown <= len(world.secrets.identities):
        return world.secrets.identities[item.unknown - 1]
    return item


class Attempt(Data, tag="crawl.attempt", gc=False):
    """What rules are told of a blow or a shot, besides who makes it at whom."""

    weapon: Item
    ranged: bool = False
    off_hand: bool = False
    free: bool = False
    critical: bool = False
    """Known only once it has hit."""


@hook
def characteristic_terms(
    world: World, figure: Figure, characteristic: str, other: Figure | None, attempt: Attempt | None
) -> Iterable[Reason]:
    """Terms added to a characteristic. In an attack, `other` is the figure at its other end."""
    return ()


def stat(
    world: World,
    figure: Figure,
    characteristic: str,
    other: Figure | None = None,
    attempt: Attempt | None = None,
) -> int:
    """A characteristic, with all that magic and rules add to it."""
    value = plain_stat(world, figure, characteristic)
    if characteristic_terms.is_used(world):
        value += whole_total(characteristic_terms(world, figure, characteristic, other, attempt))
    return value


class Stated(Struct, frozen=True, gc=False):
    """A characteristic of a figure, and what rules add to it."""

    name: str
    characteristic: str
    plain: int
    more: tuple[Reason, ...]

    def terms(self, rule: Rule, sign: int) -> list[Reason]:
        words = f"{self.name}'s {CHARACTERISTICS[self.characteristic]}"
        more = (Reason(t.rule, f"{t.text}, on {words}", sign * (t.value or 0)) for t in self.more)
        return [rule.term(sign * self.plain, words), *more]


def stated(
    world: World, figure: Figure, characteristic: str, other: Figure, attempt: Attempt
) -> Stated:
    """`stat`, term by term."""
    more: tuple[Reason, ...] = ()
    if characteristic_terms.is_used(world):
        more = characteristic_terms(world, figure, characteristic, other, attempt)
    return Stated(figure.name, characteristic, plain_stat(world, figure, characteristic), more)


def plain_stat(world: World, figure: Figure, characteristic: str) -> int:
    value: int = getattr(figure, characteristic)
    for item in figure.items:
        if item.worn:
            value += dict(truly(world, item).boosts).get(characteristic, 0)
    for mark in figure.marks:
        if isinstance(mark, Boost) and mark.characteristic == characteristic:
            value += mark.amount
        elif isinstance(mark, Drunk):
            value += dict(truly(world, mark.item).boosts).get(characteristic, 0)
    return value


def counting(figure: Figure, armor: Item, times: int = 1) -> Figure:
    """With armor or a shield counted into its characteristics; or, times -1, out of them."""
    return replace(figure, **{key: getattr(figure, key) + n * times for key, n in armor.boosts})


@procedure
def wizard_objection(world: World, wizard: Figure, item: Item) -> Reason | None:
    """Why a wizard may not use a weapon, a shield or armor."""
    if item.kind != "weapon":
        return WIZARDS.says(f"{wizard.name} is a wizard, and uses no armor, shield or bow.")
    if item.like in ("dagger", "unarmed") or item.rune:
        return None
    return WIZARDS.says(f"{wizard.name} is a wizard, and wields only a dagger or a runesword.")


def use_objections(world: World, figure: Figure, item: Item) -> list[Reason]:
    found = []
    if figure.profession == "wizard" and (objection := wizard_objection(world, figure, item)):
        found.append(objection)
    if item.needs_strength and (strength := stat(world, figure, "strength")) < item.needs_strength:
        needs = f"The {item.name} needs Strength {item.needs_strength}"
        found.append(WEAPONS.says(f"{needs}, and {figure.name} has {strength}."))
    return found


def may_use(world: World, figure: Figure, item: Item) -> bool:
    return not use_objections(world, figure, item)


def in_hand(world: World, figure: Figure, slot: str = MAIN) -> Item:
    """What it strikes with: bare hands, if it may not use what it holds."""
    item = figure.off_hand if slot == OFF else figure.weapon
    if item is None or item.kind != "weapon" or use_objections(world, figure, item):
        return UNARMED
    return item


@procedure
def fighting_hands(world: World, figure: Figure) -> tuple[str, ...]:
    """The hands whose weapons it attacks with."""
    return (MAIN,)


def longest_weapon(world: World, figure: Figure) -> Item:
    """Of those that it attacks with, the one that reaches farthest."""
    if figure.off_hand and figure.off_hand.long and OFF in fighting_hands(world, figure):
        return figure.off_hand
    return in_hand(world, figure) if figure.weapon.long else figure.weapon


@hook
def magic_objections(world: World, figure: Figure, item: Item) -> Iterable[Reason]:
    """Why a magic weapon does nothing for its wielder."""
    return ()


def enchantment(world: World, figure: Figure, item: Item) -> Item:
    """The item whose `to_hit` and `extra_dice` count when the figure uses this one."""
    real = truly(world, item) if item.unknown else item
    return UNARMED if real.magic and magic_objections(world, figure, real) else real


def melee_dice(weapon: Item, strength: int) -> int:
    """Its damage dice at that Strength, magic aside."""
    if weapon.strength_less is None:
        return weapon.least_dice
    return max(weapon.least_dice, strength - weapon.strength_less)


def belongings(figure: Figure) -> list[Item]:
    return [*filter(None, (figure.weapon, figure.off_hand, figure.ranged)), *figure.items]


def draughts_in(figure: Figure) -> list[Item]:
    """The unknown potions that it has drunk."""
    return [mark.item for mark in figure.marks if isinstance(mark, Drunk)]


def uses_the_unknown(figure: Figure) -> bool:
    """Whether something that the heroes have not identified may bear on its numbers."""
    for held in (figure.weapon, figure.off_hand, figure.ranged):
        if held and held.unknown:
            return True
    for item in figure.items:
        if item.worn and item.unknown:
            return True
    return bool(figure.marks and figure.mark(Drunk))


def with_items(figure: Figure, change: Callable[[Item], Item]) -> Figure:
    held = {slot: change(item) for slot in SLOTS if (item := getattr(figure, slot))}
    return replace(figure, items=tuple(map(change, figure.items)), **held)


@hook
def move_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms added to the squares of a figure's move, in combat and while exploring."""
    return ()


def move_of(world: World, figure: Figure, exploring: int) -> int:
    """The squares of a whole move, given those of an exploration turn."""
    squares = stat(world, figure, "speed") if world.combat else exploring
    if move_terms.is_used(world):
        squares += whole_total(move_terms(world, figure))
    return max(0, squares)

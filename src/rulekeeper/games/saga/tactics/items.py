"""Chests and items."""

from collections.abc import Iterator
from functools import partial

from rulekeeper.engine.game import Advice
from rulekeeper.games.saga.abilities.item_actions import (
    Drop,
    Open,
    PickUp,
    manipulations,
    too_heavy,
)
from rulekeeper.games.saga.model.board import Border
from rulekeeper.games.saga.model.cards import Item
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.goals import is_wanted
from rulekeeper.games.saga.tactics.ideas import Idea
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.turns.actions import Deed

_PRIZE, _WANTED_CHEST, _ANY_CHEST = 10.0, 3.5, 1.3


def _is_prize(world: World, item: Item) -> bool:
    return item.id in world.plot.prizes


def kit_worth(world: World, hero: Figure, items: tuple[Item, ...]) -> float:
    """What a hero is worth with these items."""
    mean, laden = world.plot.mean, hero.carrying(items)
    prize = len({item.id for item in items} & world.plot.prizes)
    spares = sum(bool(item.burst or item.abilities) for item in items)

    def best(kind: str) -> float:
        return max((mean(getattr(item, kind)) for item in items), default=0)

    arms = 1.5 * best("melee") + 2 * bool(best("melee")) + 1.5 * best("ranged")
    defense = 1.5 * best("armor") + 0.6 * best("guard")
    return (
        _PRIZE * prize
        + 1.5 * spares
        + arms
        + defense
        + laden.pace * (2 if prize else 1)
        + 0.7 * len(laden.skills)
    )


def gear_ideas(prospects: Prospects) -> Iterator[Advice | Idea]:
    world, hero = prospects.world, prospects.figure
    things = [x.zone for x in world.loose] + [c.zone for c in world.chests if not c.open]
    if hero.zone in things or world.borders or hero.pace < hero.profile.move:
        for deed in manipulations(world, hero, handing=False):
            if isinstance(deed, Open):
                prize, price = _opening_worth(prospects, deed), prospects.prices(deed.gems)
                yield Idea(partial(_opening, world, deed, prize, price), prize - price)
            elif advice := _weighed(prospects, deed):
                yield advice


def _opening_worth(prospects: Prospects, deed: Open) -> float:
    world, hero, task = prospects.world, prospects.figure, prospects.errand
    lock = deed.lock(world)
    if isinstance(lock, Border):
        beyond = world.board.zone(lock.between[lock.between[0] == hero.zone]).mark
        return _WANTED_CHEST * bool(
            lock.difficulty and task.distance(beyond) < task.distance(hero.at)
        )
    return _WANTED_CHEST * (1 + task.urgency) if is_wanted(world, lock) else _ANY_CHEST


def _opening(world: World, deed: Open, prize: float, price: float) -> list[Advice]:
    chance = deed.chance(world)
    why = f"{deed.lock(world).name} opens {chance:.0%} of the time."
    return [Advice(deed, chance * prize - price, why)]


def _weighed(prospects: Prospects, deed: Deed) -> Advice | None:
    world, hero = prospects.world, prospects.figure
    if isinstance(deed, PickUp) and (loose := deed.lying(world)):
        gain = kit_worth(world, hero, (*hero.items, loose.item)) - kit_worth(
            world, hero, hero.items
        )
        return Advice(deed, gain - prospects.prices(1), f"{loose.item.name} is worth carrying.")
    if isinstance(deed, Drop) and (item := hero.item(deed.item)) and not _is_prize(world, item):
        lying = [x.item for x in world.loose if x.zone == hero.zone and _is_prize(world, x.item)]
        in_the_way = item.weight and any(
            too_heavy(hero, prize) and prize.weight <= hero.profile.max_load for prize in lying
        )
        if in_the_way or hero.pace < hero.profile.move:
            gain = kit_worth(world, hero, hero.without(item).items) - kit_worth(
                world, hero, hero.items
            )
            return Advice(deed, gain + _PRIZE * bool(in_the_way) - 0.05, "It lightens the load.")
    return None

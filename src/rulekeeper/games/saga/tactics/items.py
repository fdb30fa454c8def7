"""Chests and items."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.games.saga.abilities.item_actions import (
    SPACE,
    Drop,
    Open,
    PickUp,
    manipulations,
    too_heavy,
)
from rulekeeper.games.saga.model.board import Border
from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.goals import is_wanted
from rulekeeper.games.saga.tactics.ideas import SECOND_BEST, Idea
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.gems import most_gems
from rulekeeper.memo import memo

_PRIZE, _WANTED_CHEST, _ANY_CHEST = 10.0, 3.5, 1.3


def _is_prize(world: World, item: Item) -> bool:
    return item.id in world.plot.prizes


def kit_worth(world: World, hero: Figure, items: tuple[Item, ...]) -> float:
    """What a hero is worth with these items."""
    return _kit_worth(world.plot, hero.profile, hero.granted, hero.haste, items)


@memo(1024)
def _kit_worth(
    plot: Plot, sheet: Profile, granted: tuple[str, ...], haste: int, items: tuple[Item, ...]
) -> float:
    mean, laden = plot.mean, Figure("", "", "", sheet, granted=granted, haste=haste).carrying(items)
    prize = len({item.id for item in items} & plot.prizes)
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


def _has_things(world: World, zone: str) -> bool:
    """Whether there is anything to pick up or to open."""
    for loose in world.loose:
        if loose.zone == zone:
            return True
    for chest in world.chests:
        if chest.zone == zone and not chest.open:
            return True
    return bool(world.borders) and any(zone in door.between for door in world.borders)


def _is_slowed(hero: Figure) -> bool:
    return hero.pace < hero.profile.move


def gear_ideas(prospects: Prospects) -> list[Advice | Idea]:
    world, hero = prospects.world, prospects.figure
    found: list[Advice | Idea] = []
    if _has_things(world, hero.zone) or _is_slowed(hero):
        for deed in manipulations(world, hero, in_full=False):
            if isinstance(deed, Open):
                prize = _opening_worth(prospects, deed)
                found.append(
                    Idea(prize - prospects.prices.of(1), _opening, (prospects, deed, prize))
                )
            elif advice := _weighed(prospects, deed):
                found.append(advice)
    return found


def _opening_worth(prospects: Prospects, deed: Open) -> float:
    world, hero, task = prospects.world, prospects.figure, prospects.errand
    lock, wanted = deed.lock(world), _WANTED_CHEST * prospects.appraisal.lock_factor()
    if isinstance(lock, Border):
        beyond = world.board.zone(lock.between[lock.between[0] == hero.zone]).mark
        return wanted * bool(lock.difficulty and task.distance(beyond) < task.away)
    return wanted * (1 + task.urgency) if is_wanted(world, lock) else _ANY_CHEST


def _opening(prospects: Prospects, first: Open, prize: float) -> Iterator[Advice]:
    """With more and more gems, while even a sure success could be better."""
    world, best, needs = prospects.world, -SECOND_BEST, first.needs(prospects.world)
    name = first.lock(world).name
    for gems in range(1, most_gems(world, prospects.figure, SPACE) + 1):
        if prize - (price := prospects.prices.of(gems)) < best:
            return
        deed = replace(first, gems=gems)
        chance = deed.chance(world, needs)
        best = max(best, chance * prize - price)
        yield Advice(deed, chance * prize - price, f"{name} opens {chance:.0%} of the time.")


def _is_too_laden_for_a_prize(world: World, hero: Figure) -> bool:
    for loose in world.loose:
        fits = loose.zone == hero.zone and loose.item.weight <= hero.profile.max_load
        if fits and _is_prize(world, loose.item) and too_heavy(hero, loose.item):
            return True
    return False


def _weighed(prospects: Prospects, deed: Deed) -> Advice | None:
    world, hero = prospects.world, prospects.figure
    if isinstance(deed, PickUp) and (loose := deed.lying(world)):
        gain = kit_worth(world, hero, (*hero.items, loose.item)) - kit_worth(
            world, hero, hero.items
        )
        return Advice(deed, gain - prospects.prices.of(1), f"{loose.item.name} is worth carrying.")
    if isinstance(deed, Drop) and (item := hero.item(deed.item)) and not _is_prize(world, item):
        in_the_way = item.weight and _is_too_laden_for_a_prize(world, hero)
        if in_the_way or _is_slowed(hero):
            gain = kit_worth(world, hero, hero.without(item).items) - kit_worth(
                world, hero, hero.items
            )
            return Advice(deed, gain + _PRIZE * bool(in_the_way) - 0.05, "It lightens the load.")
    return None

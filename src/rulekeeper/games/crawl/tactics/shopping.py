"""Shopping by what things do. A gain is the share by which it raises a hero's fighting power."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.own import OwnRule
from rulekeeper.games.crawl.model.equipment import stat
from rulekeeper.games.crawl.model.figures import MONSTERS, Figure, Item
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics.attack_odds import FATE_WOUNDS, bout
from rulekeeper.games.crawl.tactics.fighters import fighter
from rulekeeper.games.crawl.town.carrying import (
    PACK,
    Thing,
    limited_as,
    packed,
    places_for,
    things_of,
    too_many,
    without,
)
from rulekeeper.games.crawl.town.gear import Buy, HandGold, HandItem, Rearrange, Sell
from rulekeeper.games.crawl.town.market import Errand, is_dead
from rulekeeper.games.crawl.town.services import (
    BuyComponent,
    BuyFate,
    Cure,
    Hire,
    Learn,
    Pay,
    Raise,
    Train,
    cured,
    henchmen_of,
    trained,
    with_more_fate,
)
from rulekeeper.games.crawl.town.visit import NewHero, Ready, Town, purchases, rearrangements
from rulekeeper.own_rules.book import book_of, effects_of

_WORTH_THE_GOLD = 0.0004
"""The least gain for each gold piece. Below it, gold is better saved."""
_A_STEP_UP = 0.02
_FOE = Figure(
    "", "", MONSTERS, weapon=Item("", "", strength_less=2), ws=7, strength=6, toughness=7, wounds=4
)
"""A middling enemy, to measure armor by."""
_MISSILES, _A_SPELL, _SPEED = 0.4, 0.25, 0.04
_USEFUL_COMPONENTS, _USEFUL_POTIONS = 6, 2
_A_HENCHMAN = 0.5
"""He gets in the way, and may not come back."""
_HEROES_FOR_A_HENCHMAN = 2
_A_NEW_HERO = 0.7
"""The power of a hero who costs nothing, as a share of the living heroes'."""
_UNMEASURED = 0.1
"""The gain from what a bout does not show: a cure, or a new kind of spell."""
_USEFUL_VERBS = frozenset(("damage", "wound", "kill", "heal", "sway", "boost", "give"))


class _Wish(NamedTuple):
    errand: Errand
    gain: float
    price: int


def power(world: World, figure: Figure) -> float:
    """About the Wounds that it deals before it falls."""
    me = fighter(world.rules, figure)
    deals = me.punch + _MISSILES * me.marksmanship
    deals += _A_SPELL * min(figure.components, _USEFUL_COMPONENTS) * bool(figure.spells)
    takes = sum(n * p for n, p in enumerate(bout(world.rules, _FOE, me.build).wounds))
    potions = min(sum(item.heals for item in figure.items), _USEFUL_POTIONS)
    lasts = figure.max_wounds * (1 + math.sqrt(potions) / 2) + FATE_WOUNDS * figure.max_fate
    # Armor does nothing against much that a dungeon holds.
    return (deals + 0.1) * lasts / (takes + 0.5) * math.exp(_SPEED * stat(world, figure, "speed"))


def _gain(world: World, before: Figure, after: Figure) -> float:
    return math.log(power(world, after) / power(world, before))


def _best_rearrangement(world: World, town: Town, name: str) -> tuple[float, Rearrange | None]:
    hero = world.figure(name)
    gains = [
        (_gain(world, hero, each.outcome(world, town.market)), each)
        for each in rearrangements(world, town.market, name)
        if each.place == PACK and not town.refusals(world, each)
    ]
    gain, best = max(gains, key=lambda pair: pair[0], default=(0.0, None))
    return (gain, best) if gain > _A_STEP_UP else (0, None)


def _at_best(world: World, town: Town, before: Figure, after: Figure) -> float:
    """The gain, once he has taken up the best that is in his pack."""
    more = _best_rearrangement(world.with_figure(after), town, after.id)[0]
    return _gain(world, before, after) + more


def _novelty(world: World, rule: OwnRule | None, had: tuple[str, ...]) -> float:
    """Whether it does something useful that none of those he has does, or its author says so."""
    if rule is None or rule.id in had:
        return 0
    if rule.worth is not None:
        return _UNMEASURED * (rule.worth > 0)
    others = filter(None, map(book_of(world.rules).rules.get, had))
    known = {effect.verb for other in others for effect in effects_of(other)}
    return _UNMEASURED * bool({effect.verb for effect in effects_of(rule)} & _USEFUL_VERBS - known)


def _henchman(world: World, henchman: Figure) -> float:
    return _A_HENCHMAN * power(world, henchman) / _usual_power(world)


def _usual_power(world: World) -> float:
    heroes = [figure for figure in world.figures if figure.hero]
    return sum(power(world, hero) for hero in heroes) / len(heroes)


def _gain_from(world: World, town: Town, hero: Figure, errand: Errand) -> float:
    market, rules = town.market, book_of(world.rules).rules
    match errand:
        case Buy():
            had = tuple(name for _, item in things_of(market, hero) for name in item.abilities)
            new = [_novelty(world, rules.get(n), had) for n in market.item[errand.item].abilities]
            gain = _at_best(world, town, hero, errand.outcome(world, market).hero)
            return gain + max(new, default=0) / 2
        case Train():
            return _gain(world, hero, trained(hero, errand.characteristic))
        case BuyFate():
            return _gain(world, hero, with_more_fate(hero, 1))
        case BuyComponent():
            return _gain(world, hero, replace(hero, components=hero.components + 1))
        case Learn():
            return _novelty(world, rules.get(errand.spell), hero.spells)
        case Hire() if hireling := errand.hireling(market):
            is_wanted = len(henchmen_of(world)) * _HEROES_FOR_A_HENCHMAN < len(world.heroes())
            return _henchman(world, hireling.figure) * is_wanted
        case Pay():
            return _henchman(world, world.figure(errand.henchman))
        case Cure():
            patient = world.figure(errand.patient)
            gain = _gain(world, patient, cured(patient, errand.ailment))
            return max(gain, _UNMEASURED) * patient.hero
        case Raise():
            raised = replace(world.figure(errand.dead), wounds=1)
            return power(world, raised) / _usual_power(world) - _A_NEW_HERO
    return 0


def _wishes(world: World, town: Town, hero: Figure, gold: int) -> list[_Wish]:
    """What is worth its price and could be had for this much, the best bargain first."""
    found = []
    for errand in purchases(world, town.market, hero.id):
        if not town.refusals(world, errand) and (price := errand.price(world, town.market)) <= gold:
            gain = _gain_from(world, town, hero, errand)
            if gain > max(_A_STEP_UP, _WORTH_THE_GOLD * price):
                found.append(_Wish(errand, gain, price))
    # Of things to wear or wield only one is of use, so there the best comes before the cheapest.
    best = max((w for w in found if _is_arms(town, w)), key=_net_gain, default=None)
    found = [wish for wish in found if wish is best or not _is_arms(town, wish)]
    return sorted(found, key=lambda wish: -wish.gain / max(wish.price, 1))


def _net_gain(wish: _Wish) -> float:
    return wish.gain - _WORTH_THE_GOLD * wish.price


def _is_arms(town: Town, wish: _Wish) -> bool:
    return isinstance(wish.errand, Buy) and bool(places_for(town.market.item[wish.errand.item]))


def _spare_things(world: World, town: Town, hero: Figure) -> Iterator[Advice]:
    """Arms that he does not use, and whatever he cannot carry, go to a friend or are sold."""
    market, over = town.market, too_many(town.market, hero)
    sought = [goal.item for goal in world.quest.goals]
    things = things_of(market, hero)
    spare = [
        thing
        for thing in things
        if thing.place == PACK and places_for(thing.item) and thing.item.id not in sought
    ]
    excess = [thing for thing in things if limited_as(thing.item) in over]
    excess.sort(key=lambda t: (_gain(world, without(hero, t), hero), market.resale(t.item)))
    for place, item in (*spare, *excess[:1]):
        for friend in world.heroes():
            gift = HandItem(hero.id, item.id, place, friend.id)
            if not town.refusals(world, gift) and _is_welcome(world, town, friend, item):
                yield Advice(gift, 1, f"{friend.name} can make more of the {item.name}.")
        if Thing(place, item) in excess[:1] or (market.resale(item) and not item.abilities):
            why = f"{hero.name} has no use for the {item.name}."
            yield Advice(Sell(hero.id, item.id, place), 1, why)


def _is_welcome(world: World, town: Town, friend: Figure, item: Item) -> bool:
    """He would use it: arms at once, and a charm if he can carry it."""
    laden = packed(friend, item)
    if not places_for(item):
        return limited_as(item) not in too_many(town.market, laden)
    best = _best_rearrangement(world.with_figure(laden), town, friend.id)[1]
    has_one = any(other.id == item.id for other in friend.items)
    return best is not None and best.item == item.id and not has_one


def _loans(world: World, town: Town, hero: Figure) -> Iterator[Advice]:
    """Gold that he cannot use goes to a friend who can then afford something."""
    for friend in world.heroes() if hero.gold else ():
        wishes = _wishes(world, town, friend, friend.gold + hero.gold) if friend != hero else []
        if wishes and not _wishes(world, town, friend, friend.gold):
            wanted = town.label(world, wishes[0].errand)
            gift = HandGold(hero.id, friend.id, wishes[0].price - friend.gold)
            yield Advice(gift, 1, f"{friend.name} can then afford this. {wanted}.")


def _errands(world: World, town: Town, hero: Figure) -> Iterator[Advice]:
    if is_dead(world, hero):
        if not town.objections(world, hero.id, raising := Raise(hero.id, hero.id)):
            yield Advice(raising, 1, f"{hero.name}'s savings will pay for it.")
        if not town.refusals(world, NewHero(hero.id)):
            yield Advice(NewHero(hero.id), 1, "The party needs another hero.")
        return
    if better := _best_rearrangement(world, town, hero.id)[1]:
        yield Advice(better, 1, f"{hero.name} fights better that way.")
    yield from _spare_things(world, town, hero)
    for wish in _wishes(world, town, hero, hero.gold):
        yield Advice(wish.errand, 1, f"For its price, nothing does more for {hero.name}.")
    yield from _loans(world, town, hero)


def shopping(world: World, town: Town, role: str) -> Iterator[Advice]:
    """One errand at a time: a trial game would tell a searching bot nothing about it."""
    ready = Advice(Ready(role), 0, "Nothing else is worth its price.")
    yield next(_errands(world, town, world.figure(role)), ready)

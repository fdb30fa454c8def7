"""The party's stay in town: every hero's player is asked at once, until all are ready."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import D4, Die, shown
from rulekeeper.engine.rules import TURN_ORDER
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Aside, Do, Kinds, Menu, Play, Roll
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.party.creation import ROLLED, Recruit
from rulekeeper.games.crawl.rulebook import CARRYING, TOWN
from rulekeeper.games.crawl.town.carrying import PACK, overload, places_for, things_of
from rulekeeper.games.crawl.town.gear import Buy, HandGold, HandItem, Rearrange, Sell
from rulekeeper.games.crawl.town.market import (
    SAVINGS,
    Errand,
    IsReady,
    Market,
    TownMark,
    Unpaid,
    hero_named,
    heroes_in_town,
    is_dead,
    with_hero,
)
from rulekeeper.games.crawl.town.services import (
    BuyComponent,
    BuyFate,
    Cure,
    Hire,
    Learn,
    Pay,
    Raise,
    Train,
    ailments_of,
    henchmen_of,
    unburied,
    with_more_fate,
)
from rulekeeper.games.crawl.turns.actions import impossible, more_asides

_Lister = Callable[[], Iterable[Errand]]


@public
class EarnFate(Do[World], tag="crawl.earn-fate"):
    flow = True
    fate: int

    def run(self, play: Play[World]) -> None:
        for hero in play.world.heroes():
            play.world = play.world.with_figure(with_more_fate(hero, self.fate))
        text = f"The last quest was finished, so each hero who lived earns {self.fate} Fate."
        play.tell(Event("town", text, (TOWN.says("A finished quest earns Fate."),)))


@public
class Arrive(Do[World], tag="crawl.arrive"):
    flow = True
    market: Market
    owed: tuple[str, ...]

    def run(self, play: Play[World]) -> None:
        for hero in heroes_in_town(play.world):
            hero = replace(hero, gold=hero.gold + max(0, hero.count(SAVINGS)))
            play.world = with_hero(play.world, hero.counted(SAVINGS, 0))
        for henchman in henchmen_of(play.world):
            if henchman.id in self.owed and self.market.upkeep(henchman):
                play.world = play.world.with_figure(henchman.marked(Unpaid()))
        play.tell(Event("town", f"{self.market.name}. {self.market.text}".strip()))
        play.then(Town(self.market))


class Ready(Errand, tag="crawl.ready"):
    for_the_dead = True

    def words(self, world: World, market: Market) -> str:
        hero = world.figure(self.figure)
        return f"{hero.name} {'stays dead for now' if is_dead(world, hero) else 'is ready'}"

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if not is_dead(world, hero):
            yield from overload(market, hero)
        elif not world.heroes() and still_shopping(world) == [hero.id]:
            yield TOWN.says("Somebody has to go: raise a hero, or take a new one.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        text = self.words(play.world, market).removeprefix(f"{hero.name} ")
        self.done(play, hero.marked(IsReady()), text)


class ShopAgain(Aside[World], tag="crawl.shop-again"):
    figure: str

    def role(self, world: World) -> str:
        return self.figure

    def label(self, world: World) -> str:
        return "Back to the shops"

    def objections(self, world: World) -> Iterable[Reason]:
        hero = hero_named(world, self.figure)
        return () if hero and hero.mark(IsReady) else (NOT_ASKED,)

    def run(self, play: Play[World]) -> None:
        hero = play.world.figure(self.figure).unmarked(IsReady)
        play.world = with_hero(play.world, hero)
        play.tell(Event("town", f"{hero.name} is not ready after all.", figure=hero.id))


@more_asides.also
def _shopping_again(world: World, role: str) -> Iterator[Aside[World]]:
    if not world.turn and not any((again := ShopAgain(role)).objections(world)):
        yield again


class NewHero(Errand, tag="crawl.new-hero"):
    """He takes the dead hero's role, so that his player keeps his seat."""

    for_the_dead = True

    def words(self, world: World, market: Market) -> str:
        return f"Take a new hero in place of {world.figure(self.figure).name}"

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if not is_dead(world, hero):
            yield impossible(f"{hero.name} is alive.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        ready = sorted(market.stock.ready, key=lambda other: other.profession != hero.profession)
        stock, start = replace(market.stock, ready=tuple(ready)), (hero.at, *market.start)
        play.world = unburied(play.world, hero.id)
        play.tell(Event("town", f"{hero.name} is laid to rest."))
        play.then(Recruit(hero.id, start, stock), FirstPurse(hero.id, hero.gold))


@public
class FirstPurse(Roll[World], tag="crawl.first-purse"):
    flow = True
    figure: str
    inherited: int

    def dice(self, world: World) -> Sequence[Die]:
        return (D4,)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        if (hero := play.world.find(self.figure)) is None:
            return
        rolled = (faces[0] + 4) * 10
        terms = [TOWN.term(rolled, "(D4 + 4) x 10")]
        terms += [TOWN.term(self.inherited, "The dead hero's savings")] * bool(self.inherited)
        gold = hero.gold + rolled + self.inherited
        play.world = play.world.changed(hero.id, gold=gold)
        text = f"{hero.name} has {gold} gold."
        play.tell(Event("roll", text, tuple(terms), shown((D4,), faces), hero.id))


def still_shopping(world: World) -> list[str]:
    return [hero.id for hero in heroes_in_town(world) if not hero.mark(IsReady)]


def purchases(world: World, market: Market, name: str) -> Iterator[Errand]:
    """All that a hero might pay for, legal or not."""
    yield from (Buy(name, item.id) for item in market.items)
    yield from (Train(name, key) for key in ROLLED)
    yield from (BuyFate(name), BuyComponent(name))
    yield from (Learn(name, spell.id) for spell in market.spells)
    yield from (Hire(name, each.figure.profile) for each in market.hirelings)
    yield from (Pay(name, henchman.id) for henchman in henchmen_of(world))
    for patient in world.figures:
        yield from (Cure(name, patient.id, each.id) for each in ailments_of(market, patient))
    yield from (Raise(name, hero.id) for hero in world.fallen if hero.hero)


def _sales(world: World, market: Market, name: str) -> Iterator[Errand]:
    things = dict.fromkeys(things_of(market, world.figure(name)))
    return (Sell(name, item.id, place) for place, item in things)


def rearrangements(world: World, market: Market, name: str) -> Iterator[Rearrange]:
    for place, item in dict.fromkeys(things_of(market, world.figure(name))):
        yield from (Rearrange(name, item.id, place, to) for to in (*places_for(item), PACK))


def _gifts(world: World, market: Market, name: str) -> Iterator[Errand]:
    hero = world.figure(name)
    for friend in heroes_in_town(world):
        yield HandGold(name, friend.id, hero.gold)
        for place, item in dict.fromkeys(things_of(market, hero)):
            yield HandItem(name, item.id, place, friend.id)


@public
class Town(Menu[World], tag="crawl.town"):
    flow = at_once = True
    topic = "Shopping in town"
    market: Market

    @property
    def rules_shown(self) -> list[str]:
        """The own rules of what is on sale, which the heroes may therefore know."""
        abilities = [name for item in self.market.items for name in item.abilities]
        return [*abilities, *(spell.id for spell in self.market.spells)]

    def roles(self, world: World) -> Sequence[str]:
        return still_shopping(world) or world.order[:1]

    def prompt(self, world: World) -> str:
        return "Spend your gold, and say when you are ready."

    def kinds(self, world: World, role: str) -> Kinds[World]:
        market = self.market
        errands: dict[str, _Lister] = {
            "ready": lambda: [Ready(role)],
            "new-hero": lambda: [NewHero(role)],
            "sell": partial(_sales, world, market, role),
            "buy": partial(purchases, world, market, role),
            "rearrange": partial(rearrangements, world, market, role),
            "hand-over": partial(_gifts, world, market, role),
        }
        return {kind: partial(self._legal, world, role, each) for kind, each in errands.items()}

    def _legal(self, world: World, role: str, listed: _Lister) -> list[Errand]:
        return [errand for errand in listed() if not self.objections(world, role, errand)]

    def refusals(self, world: World, errand: Errand) -> list[Reason]:
        """All but the price."""
        hero = hero_named(world, errand.figure)
        if hero is None:
            return [NOT_ASKED]
        if is_dead(world, hero) and not errand.for_the_dead:
            return [impossible(f"{hero.name} is dead.")]
        return list(errand.refusals(world, self.market, hero))

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if not isinstance(action, Errand) or action.figure != role:
            return (NOT_ASKED,)
        found = self.refusals(world, action)
        if any(reason.rule == TURN_ORDER.id for reason in found):
            return found
        hero = world.figure(role)
        if (lacking := action.price(world, self.market) - hero.gold) > 0:
            found.append(TOWN.says(f"{hero.name} is {lacking} gold short."))
        return found

    def label(self, world: World, action: Action[World]) -> str:
        if not isinstance(action, Errand):
            return action.label(world)
        price = action.price(world, self.market)
        return action.words(world, self.market) + (f" ({price} gold)" if price > 0 else "")

    def forced(self, world: World) -> Action[World] | None:
        return None if still_shopping(world) else Depart(self.market.most_gold)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if not isinstance(action, Errand):
            play.then(action)
            return
        play.then(self)
        hero = play.world.figure(role)
        hero = replace(hero, gold=max(0, hero.gold - action.price(play.world, self.market)))
        play.world = with_hero(play.world, hero)
        action.do(play, self.market, hero)


class Depart(Action[World], tag="crawl.depart"):
    most_gold: int

    def label(self, world: World) -> str:
        return "Set out"

    def run(self, play: Play[World]) -> None:
        for henchman in henchmen_of(play.world):
            if henchman.mark(Unpaid):
                play.world = play.world.without(henchman.id)
                why = TOWN.says("Unpaid henchmen leave.")
                play.tell(Event("town", f"{henchman.name} was not paid, and leaves.", (why,)))
        for hero in heroes_in_town(play.world):
            carried = 0 if is_dead(play.world, hero) else min(hero.gold, self.most_gold)
            left = hero.gold - carried
            hero = replace(hero.unmarked(TownMark), gold=carried).counted(SAVINGS, left)
            play.world = with_hero(play.world, hero)
            if left and hero.standing:
                why = CARRYING.says(f"A hero carries at most {self.most_gold} gold.")
                text = f"{hero.name} leaves {left} gold in town."
                play.tell(Event("town", text, (why,), figure=hero.id))
        play.tell(Event("town", "The party sets out."))

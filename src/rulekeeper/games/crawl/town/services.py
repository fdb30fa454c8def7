"""Training, spells, henchmen, cures and raising the dead."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.engine.words import several
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.party.creation import RACES, ROLLED, spans_of, with_room_for
from rulekeeper.games.crawl.rulebook import TOWN
from rulekeeper.games.crawl.town.carrying import ARMOR, things_of
from rulekeeper.games.crawl.town.market import (
    Errand,
    Hireling,
    IsReady,
    Learned,
    Listing,
    Market,
    Unpaid,
    hero_named,
    heroes_in_town,
    is_dead,
)
from rulekeeper.games.crawl.turns.actions import impossible
from rulekeeper.games.crawl.turns.deployment import named
from rulekeeper.geometry.squares import Square

MOST_HELD = 99
"""Of Fate or components."""
_BEYOND_THE_DICE, _HIGHEST = 2, 12
_NOT_ON_SALE = "That is not on sale here."


def with_henchman(world: World, henchman: Figure, start: tuple[Square, ...]) -> World | None:
    """The squares of the dead are kept for them."""
    dead = [hero for hero in heroes_in_town(world) if is_dead(world, hero)]
    joined = with_room_for(replace(world, figures=(*world.figures, *dead)), henchman, start)
    return joined and replace(joined, figures=tuple(f for f in joined.figures if f not in dead))


def party_size(world: World) -> int:
    return len(heroes_in_town(world)) + len(henchmen_of(world))


def _listing(listings: tuple[Listing, ...], name: str) -> Listing:
    """One with no price if there is none."""
    return next((each for each in listings if each.id == name), Listing(name, "", "", 0))


def trained(hero: Figure, key: str) -> Figure:
    hero = replace(hero, **{key: getattr(hero, key) + 1})
    return replace(hero, max_wounds=hero.max_wounds + (key == "wounds"))


class Train(Errand, tag="crawl.train"):
    characteristic: str

    def words(self, world: World, market: Market) -> str:
        return f"Train: +1 {ROLLED[self.characteristic]}"

    def price(self, world: World, market: Market) -> int:
        return market.training

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if (key := self.characteristic) not in ROLLED or not market.training:
            yield impossible(_NOT_ON_SALE)
            return
        things = things_of(market, hero)
        worn = [i for place, i in things if place == ARMOR or i is hero.off_hand]
        counted = sum(dict(i.boosts).get(key, 0) for i in worn if i.kind in (ARMOR, "shield"))
        best = spans_of(hero.race if hero.race in RACES else "human")[key][1]
        most = min(best + _BEYOND_THE_DICE, _HIGHEST)
        if getattr(hero, key) - counted >= most:
            yield TOWN.says(f"{hero.name} can train this no higher than {most}, armor aside.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        hero = trained(hero, key := self.characteristic)
        self.done(play, hero, f"trains {ROLLED[key]} to {getattr(hero, key)}", market.training)


def with_more_fate(hero: Figure, fate: int) -> Figure:
    most = min(hero.max_fate + fate, MOST_HELD)
    return replace(hero, fate=most, max_fate=most)


class BuyFate(Errand, tag="crawl.buy-fate"):
    def words(self, world: World, market: Market) -> str:
        return "Buy +1 Fate"

    def price(self, world: World, market: Market) -> int:
        return market.fate

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if not market.fate or hero.max_fate >= MOST_HELD:
            yield impossible(_NOT_ON_SALE)

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        self.done(play, with_more_fate(hero, 1), "gains 1 Fate", market.fate)
        follower = market.fate_henchman
        if follower and not any(_no_place(play.world, market)):
            name = _join(play, market, follower, hero)
            play.tell(Event("town", f"{name} joins {hero.name} for nothing.", figure=hero.id))


def is_a_caster(hero: Figure) -> bool:
    return bool(hero.spells) or hero.profession == "wizard"


class Learn(Errand, tag="crawl.learn"):
    spell: str

    def words(self, world: World, market: Market) -> str:
        return f"Learn {_listing(market.spells, self.spell).title}"

    def price(self, world: World, market: Market) -> int:
        return _listing(market.spells, self.spell).price

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if not self.price(world, market):
            yield impossible("Nobody here teaches that.")
        elif self.spell in hero.spells:
            yield impossible(f"{hero.name} knows it already.")
        elif not is_a_caster(hero):
            yield TOWN.says(f"{hero.name} is no spellcaster.")
        elif sum(isinstance(mark, Learned) for mark in hero.marks) >= market.most_spells:
            most = several(market.most_spells, "spell")
            yield TOWN.says(f"A caster learns {most} between expeditions.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        spell = _listing(market.spells, self.spell)
        hero = replace(hero, spells=(*hero.spells, spell.id)).marked(Learned(spell.id))
        self.done(play, hero, f"learns {spell.title}", spell.price)


class BuyComponent(Errand, tag="crawl.buy-component"):
    def words(self, world: World, market: Market) -> str:
        return "Buy a component"

    def price(self, world: World, market: Market) -> int:
        return market.component

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if not market.component or hero.components >= MOST_HELD:
            yield impossible(_NOT_ON_SALE)
        elif not hero.spells:
            yield TOWN.says(f"{hero.name} knows no spell.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        hero = replace(hero, components=hero.components + 1)
        self.done(play, hero, "buys a component", market.component)


def henchmen_of(world: World) -> list[Figure]:
    return [figure for figure in world.figures if figure.in_party and not figure.hero]


def _no_place(world: World, market: Market) -> Iterator[Reason]:
    if party_size(world) >= market.most_party:
        yield impossible(f"There is room for no more than {market.most_party} in the party.")


def _join(play: Play[World], market: Market, henchman: Figure, hero: Figure) -> str:
    henchman = named(play.world, replace(henchman, id="", follows=hero.id))
    play.world = with_henchman(play.world, henchman, market.start) or play.world
    return henchman.name


class Hire(Errand, tag="crawl.hire"):
    """The price covers his first expedition."""

    profile: str

    def hireling(self, market: Market) -> Hireling | None:
        return next((h for h in market.hirelings if h.figure.profile == self.profile), None)

    def words(self, world: World, market: Market) -> str:
        return f"Hire a {self.profile.replace('-', ' ')}"

    def price(self, world: World, market: Market) -> int:
        hireling = self.hireling(market)
        return hireling.hire if hireling else 0

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if (hireling := self.hireling(market)) and hireling.hire:
            yield from _no_place(world, market)
        else:
            yield impossible("Nobody like that is for hire.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        hireling = self.hireling(market)
        assert hireling is not None
        name = _join(play, market, hireling.figure, hero)
        self.done(play, hero, f"hires {name}", hireling.hire)


class Pay(Errand, tag="crawl.pay"):
    """Any hero may pay a henchman, who then goes with him if he has no living hero of his own."""

    henchman: str

    def words(self, world: World, market: Market) -> str:
        return f"Pay {world.figure(self.henchman).name}"

    def price(self, world: World, market: Market) -> int:
        return market.upkeep(world.figure(self.henchman))

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        if not ((henchman := world.find(self.henchman)) and henchman.mark(Unpaid)):
            yield impossible("No such henchman waits for his pay.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        henchman = play.world.figure(self.henchman).unmarked(Unpaid)
        if not play.world.find(henchman.follows):
            henchman = replace(henchman, follows=hero.id)
        play.world = play.world.with_figure(henchman)
        self.done(play, hero, f"keeps {henchman.name} on", market.upkeep(henchman))


def ailments_of(market: Market, figure: Figure) -> list[Listing]:
    return [cure for cure in market.cures if any(s.id == cure.id for s in figure.statuses)]


def cured(figure: Figure, ailment: str) -> Figure:
    return replace(figure, statuses=tuple(s for s in figure.statuses if s.id != ailment))


class Cure(Errand, tag="crawl.cure"):
    """Of himself, a friend or a henchman."""

    patient: str
    ailment: str

    def words(self, world: World, market: Market) -> str:
        title = _listing(market.cures, self.ailment).title
        return f"Cure {world.figure(self.patient).name}: {title}"

    def price(self, world: World, market: Market) -> int:
        return _listing(market.cures, self.ailment).price

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        patient = world.find(self.patient)
        ailments = ailments_of(market, patient) if patient and patient.in_party else []
        if not any(each.id == self.ailment for each in ailments):
            yield impossible("There is nothing like that to cure.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        cure, patient = _listing(market.cures, self.ailment), play.world.figure(self.patient)
        play.world = play.world.with_figure(cured(patient, cure.id))
        text = "is cured" if patient.id == hero.id else f"has {patient.name} cured"
        self.done(play, play.world.figure(hero.id), f"{text} ({cure.title})", cure.price)


def unburied(world: World, name: str) -> World:
    return replace(world, fallen=tuple(f for f in world.fallen if f.id != name))


class Raise(Errand, tag="crawl.raise"):
    """Paid by a friend, or from the dead hero's own savings."""

    for_the_dead = True
    dead: str

    def words(self, world: World, market: Market) -> str:
        return f"Raise {world.figure(self.dead).name} from the dead"

    def price(self, world: World, market: Market) -> int:
        return market.raising

    def refusals(self, world: World, market: Market, hero: Figure) -> Iterator[Reason]:
        dead = hero_named(world, self.dead)
        if dead is None or not is_dead(world, dead):
            yield impossible("No such hero lies dead.")
        elif not market.raising:
            yield impossible("Nobody here can raise the dead.")

    def do(self, play: Play[World], market: Market, hero: Figure) -> None:
        dead = play.world.figure(self.dead).unmarked(IsReady)
        raised = replace(dead, wounds=dead.max_wounds)
        world = with_room_for(unburied(play.world, dead.id), raised, (dead.at, *market.start))
        play.world = world or play.world
        text = "is raised" if dead.id == hero.id else f"has {dead.name} raised"
        self.done(play, play.world.figure(hero.id), f"{text} from the dead", market.raising)

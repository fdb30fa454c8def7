"""The town as a shop: each of the viewer's heroes, with what he owns and what he can buy."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import State
from rulekeeper.engine.words import capital, listed, several
from rulekeeper.games.crawl.model.equipment import MAIN, OFF, RANGED, melee_dice, stat
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, Figure, Item
from rulekeeper.games.crawl.model.world import GM, World
from rulekeeper.games.crawl.party.creation import ROLLED
from rulekeeper.games.crawl.scene import sheets
from rulekeeper.games.crawl.town.carrying import ARMOR, PACK, overload, places_for, things_of
from rulekeeper.games.crawl.town.gear import (
    PLACE_WORDS,
    Buy,
    HandGold,
    HandItem,
    Rearrange,
    Sell,
)
from rulekeeper.games.crawl.town.market import (
    Errand,
    IsReady,
    Unpaid,
    heroes_in_town,
    is_dead,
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
    is_a_caster,
)
from rulekeeper.games.crawl.town.visit import NewHero, Ready, ShopAgain, Town, still_shopping
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.parts import Choice, Customer, Field, Scene, Shelf, Shop, Ware
from rulekeeper.scene.presenter import Viewer, asked_roles

_SHELVES = {"weapon": "Weapons", "bow": "Weapons", "shield": "Armor", ARMOR: "Armor"}
_MOVES = {
    MAIN: "To the main hand",
    OFF: "To the off hand",
    RANGED: "Use as missile",
    ARMOR: "Put on",
    PACK: "Put away",
}
_TRAINING = {
    "ws": "Hit more often in melee, and be hit less.",
    "bs": "Hit more often with missiles.",
    "strength": "Roll more damage dice in melee.",
    "toughness": "Be wounded by fewer damage dice.",
    "speed": "Move farther in combat.",
    "bravery": "Stand up to fearsome monsters.",
    "intelligence": "Pass the tests that magic calls for.",
    "wounds": "Stay on your feet for longer.",
}


def _item_text(world: World, hero: Figure, item: Item) -> str:
    """In this hero's hands."""
    facts = []
    if item.kind == "weapon":
        facts.append(several(melee_dice(item, stat(world, hero, "strength")), "damage die"))
        facts += ["takes both hands"] * item.two_handed + ["long"] * item.long
    if item.range and item.missile_dice:
        verb = "shoots" if item.kind == "bow" else "thrown"
        dice = several(item.missile_dice, "damage die")
        facts.append(f"{verb} up to {item.range} squares for {dice}")
        facts += ["must be reloaded"] * item.reloads
    if not item.text:
        facts += [f"{amount:+} {CHARACTERISTICS[key]}" for key, amount in item.boosts]
        facts += [f"{item.to_hit:+} to hit"] * bool(item.to_hit)
        facts += [f"{item.extra_dice:+} to its damage dice"] * bool(item.extra_dice)
        facts += ["restores all Wounds"] * item.heals
    rules = filter(None, map(book_of(world.rules).rules.get, item.abilities))
    text = item.text or " ".join(world.rules.described(rule).text for rule in rules)
    return f"{capital(', '.join(facts))}{'.' * bool(facts)} {text}".strip()


class _Shopper:
    """The town, as one hero's player sees it."""

    def __init__(self, view: State[World], town: Town, hero: Figure) -> None:
        self.world, self.town, self.market, self.hero = view.world, town, town.market, hero
        self.is_asked = view.waiting == town and not hero.mark(IsReady)
        self.friends = [other for other in heroes_in_town(self.world) if other.id != hero.id]

    def button(self, label: str, errand: Errand, *fields: Field) -> list[Choice]:
        """None if it cannot be done now."""
        if not self.is_asked or self.town.objections(self.world, self.hero.id, errand):
            return []
        return [Choice(label, [Decision(self.hero.id, errand)], fields=fields)]

    def ware(self, title: str, text: str, verb: str, errand: Errand) -> Ware:
        found = self.town.objections(self.world, self.hero.id, errand)
        choices = [replace(choice, tone="good") for choice in self.button(verb, errand)]
        price = errand.price(self.world, self.market)
        cost = f"{price} gold" if price >= 0 else f"{-price} gold back"
        return Ware(capital(title), text, cost, found[0].text if found else "", choices)

    def _to(self, friends: Sequence[Figure], label: str = "To") -> Field:
        return Field("to", label, "select", friends[0].id, [(f.id, f.name) for f in friends])

    def _purse(self) -> Iterator[Ware]:
        hero = self.hero
        if self.friends and hero.gold:
            amount = Field("gold", "Gold", "number", hero.gold, low=1, high=hero.gold)
            gift = HandGold(hero.id, self.friends[0].id, hero.gold)
            choices = self.button("Hand over gold", gift, self._to(self.friends), amount)
            text = f"Any over {self.market.most_gold} waits safely in town."
            yield Ware(f"{hero.gold} gold", text * hero.standing, choices=choices)

    def _own(self) -> Iterator[Ware]:
        yield from self._purse()
        hero, living = self.hero, [friend for friend in self.friends if friend.standing]
        for (place, item), count in Counter(things_of(self.market, hero)).items():
            choices, gold = [], self.market.resale(item)
            for to in (*places_for(item), PACK):
                choices += self.button(_MOVES[to], Rearrange(hero.id, item.id, place, to))
            if living:
                gift = HandItem(hero.id, item.id, place, living[0].id)
                choices += self.button(
                    "Hand over", gift, self._to(living, f"Who gets the {item.name}?")
                )
            label = f"Sell for {gold}" if gold else "Throw away"
            choices += self.button(label, Sell(hero.id, item.id, place))
            title = capital(item.name) + f" x{count}" * (count > 1)
            where = "worn" if item.worn else PLACE_WORDS[place]
            yield Ware(f"{title} ({where})", _item_text(self.world, hero, item), choices=choices)

    def _goods(self, shelf: str) -> Iterator[Ware]:
        owned = Counter(thing.item.id for thing in things_of(self.market, self.hero))
        for item in self.market.items:
            price = self.market.price.get(item.id)
            if price and _SHELVES.get(item.kind, "Supplies") == shelf:
                buy, text = Buy(self.hero.id, item.id), _item_text(self.world, self.hero, item)
                after, _, traded = buy.outcome(self.world, self.market)
                if self.hero.off_hand and not after.off_hand:
                    text += f" Your {self.hero.off_hand.name} would go into the pack."
                if traded and traded.id != item.id:
                    less = self.market.resale(traded)
                    text += f" It costs {price}, less {less} for your {traded.name} in trade."
                title = item.name + f" (you have {owned[item.id]})" * bool(owned[item.id])
                yield self.ware(title, text, "Buy", buy)

    def _training(self) -> Iterator[Ware]:
        hero, follower = self.hero, self.market.fate_henchman
        for key, title in ROLLED.items() if self.market.training else ():
            now = getattr(hero, key)
            yield self.ware(
                f"{title}, from {now} to {now + 1}", _TRAINING[key], "Train", Train(hero.id, key)
            )
        if self.market.fate:
            text = "A Fate point cancels a blow or a failed roll, once in each expedition."
            text += f" A henchman joins for nothing: {follower.name}." if follower else ""
            title = f"Fate, from {hero.max_fate} to {hero.max_fate + 1}"
            yield self.ware(title, text, "Buy", BuyFate(hero.id))

    def _magic(self) -> Iterator[Ware]:
        hero = self.hero
        if self.market.component:
            title = f"A component (you have {hero.components})"
            yield self.ware(title, "Casting spends components.", "Buy", BuyComponent(hero.id))
        for spell in self.market.spells:
            if spell.id not in hero.spells:
                yield self.ware(spell.title, spell.text, "Learn", Learn(hero.id, spell.id))

    def _henchmen(self) -> Iterator[Ware]:
        for henchman in henchmen_of(self.world):
            master = self.world.find(henchman.follows)
            text = f"Goes with {master.name}. " if master else ""
            if henchman.mark(Unpaid):
                text += "Leaves unless somebody pays."
                yield self.ware(henchman.name, text, "Pay", Pay(self.hero.id, henchman.id))
            else:
                yield Ware(henchman.name, f"{text}Comes along this time.")
        for each in self.market.hirelings:
            figure = each.figure
            values = ", ".join(f"{name} {n}" for name, n in sheets.stats(self.world, figure)[:5])
            text = f"{values}, {several(figure.wounds, 'Wound')}, {figure.weapon.name}. "
            text += f"Each later expedition costs {each.upkeep} gold."
            if each.hire:
                yield self.ware(figure.name, text, "Hire", Hire(self.hero.id, figure.profile))

    def _healing(self) -> Iterator[Ware]:
        for patient in self.world.figures:
            for each in ailments_of(self.market, patient) if patient.in_party else ():
                cure = Cure(self.hero.id, patient.id, each.id)
                yield self.ware(f"{patient.name}: {each.title}", each.text, "Cure", cure)
        for dead in heroes_in_town(self.world):
            if is_dead(self.world, dead) and self.market.raising:
                text = "Back with all training and spells. Friends can pool their gold for it."
                yield self.ware(f"Raise {dead.name}", text, "Raise", Raise(self.hero.id, dead.id))

    def _shelves(self) -> Iterator[Shelf]:
        hero, market = self.hero, self.market
        if is_dead(self.world, hero):
            text = f"Pick a ready one, or roll your own. {hero.name} is then gone for good."
            new = Ware("A new hero", text, "free", "", self.button("Take one", NewHero(hero.id)))
            yield Shelf(f"{hero.name} is dead", [new, *self._healing(), *self._purse()], open=True)
            return
        is_laden = any(overload(market, hero))
        is_owed = any(henchman.mark(Unpaid) for henchman in henchmen_of(self.world))
        yield Shelf("Healing", list(self._healing()), open=True)
        yield Shelf("Your gear", list(self._own()), "sell, put on, hand over", is_laden)
        for title in ("Weapons", "Armor", "Supplies"):
            yield Shelf(title, list(self._goods(title)))
        yield Shelf("Training", list(self._training()))
        if is_a_caster(hero):
            most = f"{several(market.most_spells, 'new spell')} a visit"
            yield Shelf("Magic", list(self._magic()), most)
        yield Shelf("Henchmen", list(self._henchmen()), open=is_owed)

    def customer(self) -> Customer:
        hero = self.hero
        sheet = sheets.figure_sheet(self.world, hero, (), present=not is_dead(self.world, hero))
        sheet = replace(sheet, lines=(), open=True)
        shelves = [_noted(shelf) for shelf in self._shelves() if shelf.wares]
        warnings = [reason.text for reason in self.town.refusals(self.world, Ready(hero.id))]
        if not (self.is_asked or hero.mark(IsReady)):
            warnings = ["The shops wait while a friend makes his new hero."]
        if hero.mark(IsReady):
            again = ShopAgain(hero.id)
            back = Choice(again.label(self.world), [Decision(hero.id, again)])
            shelves, warnings = [], [f"{hero.name} is done, and waits for the others."]
            sheet = replace(sheet, choices=[back])
        return Customer(sheet, f"{hero.gold} gold", shelves, warnings)


def _noted(shelf: Shelf) -> Shelf:
    can_have = sum(bool(ware.price and not ware.refusal) for ware in shelf.wares)
    return replace(shelf, note=shelf.note or f"{can_have or 'none'} available")


def _setting_out(world: World, town: Town, heroes: Sequence[Figure]) -> tuple[str, list[Choice]]:
    """The prompt, and one button for all the viewer's heroes who are still shopping."""
    readies = [Ready(hero.id) for hero in heroes]
    if found := [reason for each in readies for reason in town.refusals(world, each)]:
        return found[0].text, []
    if not world.heroes():
        return "Nobody is left alive: raise a hero, or take a new one.", []
    unpaid = [henchman.name for henchman in henchmen_of(world) if henchman.mark(Unpaid)]
    dead = [hero.name for hero in heroes if is_dead(world, hero)]
    warnings = [f"{listed(dead)} will stay dead for this expedition."] if dead else []
    warnings += [f"{listed(unpaid)} will leave, unless paid."] if unpaid else []
    is_last = len(still_shopping(world)) == len(heroes)
    decisions = [Decision(each.figure, each) for each in readies]
    choice = Choice("Set out" if is_last else "I am ready", decisions, " ".join(warnings))
    return "", [replace(choice, tone="warn" if warnings else "good")]


def _doing(world: World, hero: Figure) -> str:
    if is_dead(world, hero):
        return f"{hero.name}: dead" + ", deciding" * (not hero.mark(IsReady))
    return f"{hero.name}: {'ready' if hero.mark(IsReady) else 'shopping'}, {hero.gold} gold"


def with_shop(scene: Scene, view: State[World], viewer: Viewer) -> Scene:
    """It stays up while a new hero is being made, but leaves his player's screen to that."""
    world = view.world
    town = None if world.turn else next((s for s in view.agenda if isinstance(s, Town)), None)
    if town is None:
        return scene
    if viewer.side == GM:
        return replace(scene, status=town.market.name)
    party = sorted(heroes_in_town(world), key=lambda hero: world.order.index(hero.id))
    mine = [hero for hero in party if hero.id in viewer.roles]
    if view.waiting != town and asked_roles(view, viewer):
        mine = []
    shop = Shop(
        town.market.name,
        town.market.text,
        [_doing(world, hero) for hero in party],
        [_Shopper(view, town, hero).customer() for hero in mine],
    )
    scene = replace(scene, shop=shop, status=town.market.name)
    if view.waiting == town and (shopping := [hero for hero in mine if not hero.mark(IsReady)]):
        prompt, choices = _setting_out(world, town, shopping)
        return replace(scene, prompt=prompt, choices=choices)
    return scene

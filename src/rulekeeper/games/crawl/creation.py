"""Making heroes at the table: rolled, chosen or ready; and then their gear and spells."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.dice import D4, D6, D8, D12, Die, shown
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Play, Roll
from rulekeeper.games.crawl.book import CREATION, WEAPONS
from rulekeeper.games.crawl.deeds import impossible
from rulekeeper.games.crawl.encounters import named
from rulekeeper.games.crawl.figures import CHARACTERISTICS, HEROES, UNARMED, Figure, Item
from rulekeeper.games.crawl.gear import counting, may_use, use_objections
from rulekeeper.games.crawl.routes import room_for
from rulekeeper.games.crawl.space import free_floor
from rulekeeper.games.crawl.spells import SPELLS
from rulekeeper.games.crawl.treading import trodden
from rulekeeper.games.crawl.world import World, public
from rulekeeper.geometry.squares import ORTHOGONAL, Square
from rulekeeper.scene.parts import Field

PROFESSIONS = ("warrior", "wizard", "berserker")
ROLLED = {**CHARACTERISTICS, "wounds": "Wounds"}
_MIND_AND_WOUNDS = ((D8, 3), (D8, 3), (D4, 1))
RACES = {
    "human": ((D6, 4), (D4, 3), (D4, 4), (D4, 4), (D6, 4), *_MIND_AND_WOUNDS),
    "dwarf": ((D6, 5), (D4, 3), (D4, 4), (D4, 4), (D6, 3), *_MIND_AND_WOUNDS),
    "elf": ((D6, 4), (D4, 5), (D4, 3), (D4, 2), (D6, 5), *_MIND_AND_WOUNDS),
}
"""For each race, the die and the addition of each of `ROLLED`."""
FIRST_SPELLS = ("dragon-armor", "flames-of-death", "flames-of-the-phoenix", "open-window")
FIRST_COMPONENTS, FIRST_FATE = 4, 2
LONGEST_NAME = 40
_SLOTS = {
    "weapon": ("Weapon", ("weapon",)),
    "off_hand": ("Off hand", ("shield", "weapon")),
    "ranged": ("Missile weapon", ("bow", "weapon")),
    "armor": ("Armor", ("armor",)),
}


@hook
def starting_terms(world: World, hero: Figure, characteristic: str) -> Iterable[Reason]:
    """Changes to a characteristic of a new hero."""
    return ()


def as_new(world: World, hero: Figure) -> Figure:
    changes = {key: whole_total(starting_terms(world, hero, key)) for key in CHARACTERISTICS}
    return replace(hero, **{key: getattr(hero, key) + change for key, change in changes.items()})


def enlist(world: World, member: Figure, start: Sequence[Square]) -> World | None:
    """With a member of the party on the first free start square, or the nearest. None if full."""
    grid, free = world.board.grid, room_for(world, member, free_floor(world))
    lanes = [(way, grid.open[way] & world.board.footing) for way in ORTHOGONAL]
    nearest = grid.flood(grid.mask(start), lanes, goal=free)[-1] & free or free
    at = next((s for s in start if grid.bit(s) & free), next(grid.squares(nearest), None))
    if at is None:
        return None
    if member.id not in world.order or world.find(member.id):
        member = named(world, replace(member, id=member.id or member.profile or "hero"))
    order = (
        (*world.order, member.id) if member.hero and member.id not in world.order else world.order
    )
    world = replace(world, figures=(*world.figures, replace(member, at=at)), order=order)
    return trodden(world, [at]) if member.hero else world


class Stock(Data, tag="crawl.stock", cache_hash=True):
    """What new heroes can be made from."""

    gear: tuple[Item, ...] = ()
    ready: tuple[Figure, ...] = ()
    pack: tuple[Item, ...] = ()

    def item(self, name: str) -> Item | None:
        return next((item for item in self.gear if item.id == name), None)


class ReadyHero(Action[World], tag="crawl.ready-hero"):
    profile: str


class RollHero(Action[World], tag="crawl.roll-hero"):
    profession: str
    name: str = ""
    race: str = ""
    """Empty to roll for it."""

    def label(self, world: World) -> str:
        return f"Roll a {self.profession}"


class ChooseHero(Action[World], tag="crawl.choose-hero"):
    race: str
    ws: int
    bs: int
    strength: int
    toughness: int
    speed: int
    bravery: int
    intelligence: int
    wounds: int
    profession: str = "warrior"
    name: str = ""

    def label(self, world: World) -> str:
        return f"Choose the values of {'an' if self.race == 'elf' else 'a'} {self.race}"


def _spans(race: str) -> dict[str, tuple[int, int]]:
    dice = zip(ROLLED, RACES[race], strict=True)
    return {key: (plus + 1, plus + len(die.faces)) for key, (die, plus) in dice}


def _middling(race: str) -> ChooseHero:
    ws, bs, s, t, sp, br, mind, wounds = (
        (low + high + 1) // 2 for low, high in _spans(race).values()
    )
    return ChooseHero(race, ws, bs, s, t, sp, br, mind, wounds)


@public
class Recruit(Ask[World], tag="crawl.recruit"):
    flow = True
    figure: str
    start: tuple[Square, ...]
    stock: Stock

    def roles(self, world: World) -> Sequence[str]:
        return (self.figure,)

    def prompt(self, world: World) -> str:
        number = world.order.index(self.figure) + 1
        return f"Hero {number} of {len(world.order)}: take a ready hero, roll one, or choose one."

    def ready(self, world: World) -> dict[str, Figure]:
        taken = {figure.profile for figure in world.figures}
        return {hero.profile: hero for hero in self.stock.ready if hero.profile not in taken}

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [
            *map(ReadyHero, self.ready(world)),
            *map(RollHero, PROFESSIONS),
            *map(_middling, RACES),
        ]

    def label(self, world: World, action: Action[World]) -> str:
        if not isinstance(action, ReadyHero):
            return action.label(world)
        hero = self.ready(world)[action.profile]
        return f"{hero.name}, {hero.race} {hero.profession}"

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, ReadyHero):
            return (
                () if action.profile in self.ready(world) else (impossible("No such hero waits."),)
            )
        if not isinstance(action, RollHero | ChooseHero):
            return (NOT_ASKED,)
        if len(action.name) > LONGEST_NAME:
            return (impossible(f"A name has at most {LONGEST_NAME} letters."),)
        if action.profession not in PROFESSIONS:
            return (impossible("A hero is a warrior, a wizard or a berserker."),)
        if action.race not in RACES and (action.race or isinstance(action, ChooseHero)):
            return (impossible("A hero is a human, a dwarf or an elf."),)
        spans = _spans(action.race).items() if isinstance(action, ChooseHero) else ()
        return [
            (CREATION.says if 0 < getattr(action, key) < 100 else impossible)(
                f"{ROLLED[key]} runs from {low} to {high} for the {action.race}."
            )
            for key, (low, high) in spans
            if not low <= getattr(action, key) <= high
        ]

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if isinstance(action, ReadyHero):
            self.join(play, as_new(play.world, self.ready(play.world)[action.profile]))
        elif isinstance(action, RollHero | ChooseHero):
            name = action.name.strip() or f"Hero {play.world.order.index(self.figure) + 1}"
            hero = Figure(
                "", name, HEROES, hero=True, race=action.race, profession=action.profession
            )
            if isinstance(action, RollHero):
                play.then(HeroRoll(self, hero))
            else:
                self.made(play, replace(hero, **{key: getattr(action, key) for key in ROLLED}))

    def made(self, play: Play[World], hero: Figure) -> None:
        hero = replace(hero, max_wounds=hero.wounds, fate=FIRST_FATE, max_fate=FIRST_FATE)
        self.join(play, replace(as_new(play.world, hero), items=self.stock.pack))
        play.then(Outfit(self.figure, self.stock))

    def join(self, play: Play[World], hero: Figure) -> None:
        play.world = enlist(play.world, replace(hero, id=self.figure), self.start) or play.world
        terms = [term for key in CHARACTERISTICS for term in starting_terms(play.world, hero, key)]
        text = f"{hero.name}, {hero.race} {hero.profession}, joins the party."
        play.tell(Event("join", text, tuple(terms), figure=self.figure))


@public
class HeroRoll(Roll[World], tag="crawl.hero-roll"):
    """The roll for race, if none was chosen, and then one for each characteristic."""

    flow = True
    recruit: Recruit
    hero: Figure
    done: int = 0

    def dice(self, world: World) -> Sequence[Die]:
        return (RACES[self.hero.race][self.done][0] if self.hero.race else D12,)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        dice, hero = shown(self.dice(play.world), faces), self.hero
        if not hero.race:
            race = "human" if faces[0] <= 6 else "dwarf" if faces[0] <= 9 else "elf"
            why = CREATION.says("1-6 human, 7-9 dwarf, 10-12 elf.")
            play.tell(Event("roll", f"{hero.name}'s race: {race}.", (why,), dice))
            play.then(replace(self, hero=replace(hero, race=race)))
            return
        key, plus = list(ROLLED)[self.done], RACES[hero.race][self.done][1]
        terms = (CREATION.term(faces[0], "The roll"), CREATION.term(plus, f"For the {hero.race}"))
        play.tell(Event("roll", f"{hero.name}'s {ROLLED[key]}: {faces[0] + plus}.", terms, dice))
        hero = replace(hero, **{key: faces[0] + plus})
        if self.done + 1 < len(ROLLED):
            play.then(replace(self, hero=hero, done=self.done + 1))
        else:
            self.recruit.made(play, hero)


class Equip(Action[World], tag="crawl.equip"):
    weapon: str
    off_hand: str = ""
    ranged: str = ""
    armor: str = ""
    light: str = "torch"
    """Empty to carry none."""
    spell_1: str = ""
    spell_2: str = ""
    spell_3: str = ""
    spell_4: str = ""

    @property
    def spells(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.spell_1, self.spell_2, self.spell_3, self.spell_4)))

    def label(self, world: World) -> str:
        things = filter(None, (getattr(self, slot) for slot in _SLOTS))
        return ", ".join(things).replace("-", " ").capitalize()


@public
class Outfit(Ask[World], tag="crawl.outfit"):
    flow = True
    figure: str
    stock: Stock

    def roles(self, world: World) -> Sequence[str]:
        return (self.figure,)

    def prompt(self, world: World) -> str:
        return f"What does {world.figure(self.figure).name} take into the dungeon?"

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        """Some usual kits. Any gear that the hero can use is legal."""
        kits = [
            Equip("sword", "shield", "dagger", "leather"),
            Equip("great-axe", armor="chain"),
            Equip("axe", "sword", "axe", "leather"),
            Equip("halberd", armor="leather"),
            Equip("sword", ranged="bow"),
        ]
        if world.figure(self.figure).profession == "wizard":
            kits = [Equip(w, "", "dagger", "", "torch", *FIRST_SPELLS) for w in ("staff", "dagger")]
        return [kit for kit in kits if not self.objections(world, role, kit)] or [Equip("unarmed")]

    def choices(self, world: World, slot: str) -> list[Item]:
        hero = world.figure(self.figure)
        fitting = [item for item in self.stock.gear if _fits(item, slot)]
        return [item for item in fitting if may_use(world, hero, item)]

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        return list(self._objections(world, action)) if isinstance(action, Equip) else (NOT_ASKED,)

    def _objections(self, world: World, kit: Equip) -> Iterator[Reason]:
        hero = world.figure(self.figure)
        for slot, (title, _) in _SLOTS.items():
            item = self.stock.item(getattr(kit, slot))
            if item and _fits(item, slot):
                yield from use_objections(world, hero, item)
            elif getattr(kit, slot):
                yield impossible(f"{title}: there is no such thing to take.")
        if kit.off_hand and (weapon := self.stock.item(kit.weapon)) and weapon.two_handed:
            yield WEAPONS.says(f"The {weapon.name} takes both hands.")
        if not set(kit.spells) <= SPELLS.keys():
            yield impossible("There is no such spell.")
        elif len(set(kit.spells)) != len(FIRST_SPELLS) * (hero.profession == "wizard"):
            yield CREATION.says("A new wizard knows four different spells, and nobody else any.")

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        assert isinstance(action, Equip)
        weapon, off_hand, ranged, armor = (
            self.stock.item(getattr(action, slot)) for slot in _SLOTS
        )
        hero = replace(
            play.world.figure(self.figure),
            weapon=weapon or UNARMED,
            off_hand=off_hand,
            ranged=ranged,
            armor=action.armor,
            light=bool(action.light),
            spells=action.spells,
            components=FIRST_COMPONENTS * bool(action.spells),
        )
        for worn in (off_hand, armor):
            hero = counting(hero, worn) if worn else hero
        play.world = play.world.with_figure(hero)
        text = f"{hero.name} takes: {action.label(play.world).lower() or 'nothing'}."
        play.tell(Event("item", text, figure=hero.id))


def _fits(item: Item, slot: str) -> bool:
    if (slot == "ranged" and not item.range) or (slot == "off_hand" and item.two_handed):
        return False
    return item.kind in _SLOTS[slot][1] and (item.id != "unarmed" or slot == "weapon")


def fields(world: World, step: Ask[World], action: Action[World]) -> list[Field]:
    """The form that fills in an offer of `Recruit` or `Outfit`."""

    def select(name: str, label: str, options: Iterable[tuple[str, str]]) -> Field:
        return Field(name, label, "select", getattr(action, name), list(options))

    if isinstance(action, RollHero):
        races = [("", "Roll for it"), *((race, race.capitalize()) for race in RACES)]
        return [Field("name", "Name", "text"), select("race", "Race", races)]
    if isinstance(action, ChooseHero):
        return [
            Field("name", "Name", "text"),
            select("profession", "Profession", ((p, p.capitalize()) for p in PROFESSIONS)),
            *(
                Field(key, ROLLED[key], "number", getattr(action, key), low=low, high=high)
                for key, (low, high) in _spans(action.race).items()
            ),
        ]
    if not isinstance(action, Equip) or not isinstance(step, Outfit):
        return []
    found = []
    for slot, (title, _) in _SLOTS.items():
        options = [(item.id, item.name.capitalize()) for item in step.choices(world, slot)]
        found += [select(slot, title, [("", "None")] * (slot != "weapon") + options)] * bool(
            options
        )
    found.append(select("light", "Light", [("torch", "A torch"), ("", "None")]))
    spells = [(name, spell.rule.title) for name, spell in SPELLS.items()]
    return found + [
        select(f"spell_{n + 1}", f"Spell {n + 1}", spells) for n in range(len(action.spells))
    ]

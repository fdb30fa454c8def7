"""Making heroes at the table: rolled, chosen or ready."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import D4, D6, D8, D12, Die, shown
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Play, Roll
from rulekeeper.games.crawl.dungeon.in_sight import in_sight
from rulekeeper.games.crawl.dungeon.reveal import lay_part
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, HEROES, Figure
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.movement.fall import trodden
from rulekeeper.games.crawl.party.outfitting import Outfit, Stock
from rulekeeper.games.crawl.rulebook import CREATION
from rulekeeper.games.crawl.space.occupancy import free_floor
from rulekeeper.games.crawl.space.routes import room_for
from rulekeeper.games.crawl.turns.actions import impossible
from rulekeeper.games.crawl.turns.deployment import named
from rulekeeper.geometry.squares import ORTHOGONAL, Square

PROFESSIONS = ("warrior", "wizard", "berserker", "priest")
ROLLED = {**CHARACTERISTICS, "wounds": "Wounds"}
_MIND_AND_WOUNDS = ((D8, 3), (D8, 3), (D4, 1))
RACES = {
    "human": ((D6, 4), (D4, 3), (D4, 4), (D4, 4), (D6, 4), *_MIND_AND_WOUNDS),
    "dwarf": ((D6, 5), (D4, 3), (D4, 4), (D4, 4), (D6, 3), *_MIND_AND_WOUNDS),
    "elf": ((D6, 4), (D4, 5), (D4, 3), (D4, 2), (D6, 5), *_MIND_AND_WOUNDS),
}
"""For each race, the die and the addition of each of `ROLLED`."""
FIRST_FATE = 2
LONGEST_NAME = 40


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
    is_new = member.hero and member.id not in world.order
    order = (*world.order, member.id) if is_new else world.order
    world = replace(world, figures=(*world.figures, replace(member, at=at)), order=order)
    return trodden(world, [at]) if member.hero else world


def with_room_for(world: World, member: Figure, start: tuple[Square, ...]) -> World | None:
    """With one more in the party, and more of the dungeon laid if the start is too small."""
    while (joined := enlist(world, member, start)) is None:
        plan = world.secrets.plan
        beyond = next((way[1] for way in world.board.ways_on if way[1] in plan.section_at), None)
        if beyond is None:
            return None
        world = lay_part(world, plan.section_at[beyond], in_sight(world, beyond, [beyond]))
    return joined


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


def spans_of(race: str) -> dict[str, tuple[int, int]]:
    dice = zip(ROLLED, RACES[race], strict=True)
    return {key: (plus + 1, plus + len(die.faces)) for key, (die, plus) in dice}


def _middling(race: str) -> ChooseHero:
    ws, bs, s, t, sp, br, mind, wounds = (
        (low + high + 1) // 2 for low, high in spans_of(race).values()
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
            return (impossible("A hero is a warrior, a wizard, a berserker or a priest."),)
        if action.race not in RACES and (action.race or isinstance(action, ChooseHero)):
            return (impossible("A hero is a human, a dwarf or an elf."),)
        spans = spans_of(action.race).items() if isinstance(action, ChooseHero) else ()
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
            hero = hero.with_trait("priest", action.profession == "priest")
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

"""Meeting monsters: surprise, placement, and waking those that are out of the fight."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Do, Option, Order, Play
from rulekeeper.games.crawl.board import Board
from rulekeeper.games.crawl.book import SURPRISE
from rulekeeper.games.crawl.checks import OneDie, d12s
from rulekeeper.games.crawl.deeds import impossible
from rulekeeper.games.crawl.figures import HEROES, MONSTERS, UNAWARE, Figure
from rulekeeper.games.crawl.hand import PASS, CounterChance, play_counter
from rulekeeper.games.crawl.routes import room_for
from rulekeeper.games.crawl.space import crowd, figures_on, free_floor, sees
from rulekeeper.games.crawl.tables import Consult, Outcome, monsters_of
from rulekeeper.games.crawl.world import GM, World, public
from rulekeeper.geometry.squares import ORTHOGONAL, Square

FARTHEST_SPILL = 12
OPEN_WINDOW_BONUS = 3
STYLES = {
    "middle": "In the middle",
    "near": "Close to the heroes",
    "far": "Far from the heroes",
}


class Arrival(Data, tag="crawl.arrival"):
    """Monsters on their way to the table."""

    section: int
    anchor: Square
    monsters: tuple[Figure, ...] = ()
    posted: tuple[Figure, ...] = ()
    stance: str = ""
    ambush: bool = False
    strangers: bool = False
    """They do not belong to the section."""


class Stir(Do[World], tag="crawl.stir"):
    """Brings out the monsters that wait in a section."""

    flow = True
    section: int
    facing: bool = True
    """The heroes are there to meet them. If not, they are placed unaware."""

    def run(self, play: Play[World]) -> None:
        world = play.world
        room = world.secrets.room(self.section)
        if not room.waiting:
            return
        secrets = world.secrets.with_room(self.section, replace(room, monsters=(), posted=()))
        world = world.with_explored(met=(*world.explored.met, self.section))
        play.world = replace(world, secrets=secrets)
        middle, stance = world.board.sections[self.section].middle, "" if self.facing else UNAWARE
        play.then(Appear(Arrival(self.section, middle, room.monsters, room.posted, stance)))


class Appear(Do[World], tag="crawl.appear"):
    flow = True
    arrival: Arrival

    def run(self, play: Play[World]) -> None:
        arrival = self.arrival
        where = play.world.board.sections[arrival.section].title
        who = roll_call([*arrival.posted, *arrival.monsters])
        play.world = play.world.halted()
        play.tell(Event("reveal", f"Monsters in {where}: {who}."))
        for monster in arrival.posted:
            place_nearest(play, arrival, monster, monster.at)
        play.then(CharacterChance(replace(arrival, posted=())))


def roll_call(monsters: Sequence[Figure]) -> str:
    names = [monster.name for monster in monsters]
    return ", ".join(
        name if names.count(name) == 1 else f"{name} x{names.count(name)}"
        for name in dict.fromkeys(names)
    )


class CharacterChance(CounterChance, tag="crawl.character-chance"):
    flow = True
    arrival: Arrival

    def prompt(self, world: World) -> str:
        return "Monsters are being placed. Does a character join them?"

    def plays(self, world: World) -> Sequence[Option]:
        return [Option("character", "A character joins them")]

    def chosen(self, play: Play[World], option: str) -> None:
        if option == PASS:
            play.then(_meeting(self.arrival))
        else:
            play_counter(play, "character")
            play.then(Consult(("character",), CharacterJoins(self.arrival)))


class CharacterJoins(Outcome, tag="crawl.character-joins"):
    arrival: Arrival

    def run(self, play: Play[World]) -> None:
        joining = monsters_of(play.world, self.rows[0])
        play.tell(Event("reveal", f"With them: {roll_call(joining) or 'nobody'}."))
        play.then(_meeting(replace(self.arrival, monsters=joining + self.arrival.monsters)))


def _meeting(arrival: Arrival) -> "Placement | Surprise":
    if arrival.stance or arrival.ambush:
        return Placement(arrival, MONSTERS)
    return Surprise(arrival)


def surprise_terms(world: World, arrival: Arrival, side: str) -> Iterator[Reason]:
    """What a side adds to its surprise roll."""
    if side == MONSTERS:
        there = [foe for foe in world.foes() if world.section_of(foe) == arrival.section]
        if any("sentry" in monster.traits for monster in (*there, *arrival.monsters)):
            yield SURPRISE.term(1, "They have a sentry")
        return
    if any(f.race == "elf" and f.side == HEROES and f.standing for f in world.figures):
        yield SURPRISE.term(1, "An elf is with them")
    if arrival.section in world.explored.watched:
        yield Reason("open-window", "They looked through an Open Window", OPEN_WINDOW_BONUS)


@public
class Surprise(OneDie, tag="crawl.surprise"):
    """The leader's roll, and then the GM's."""

    flow = True
    arrival: Arrival
    to_beat: int | None = None

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, dice = play.world, d12s(faces)
        side = HEROES if self.to_beat is None else MONSTERS
        terms = (SURPRISE.term(faces[0], "The roll"), *surprise_terms(world, self.arrival, side))
        score = whole_total(terms)
        if self.to_beat is None:
            play.tell(Event("roll", f"The leader rolls {score} for surprise.", terms, dice))
            play.then(replace(self, to_beat=score))
            return
        winner = MONSTERS if score > self.to_beat else HEROES
        text = f"The GM rolls {score}: the {winner} win surprise."
        play.tell(Event("roll", text, terms, dice))
        if winner == MONSTERS and not world.combat:
            play.world = replace(world, surprised=True)
        play.then(Placement(self.arrival, winner))


def spots(world: World, arrival: Arrival, monster: Figure) -> int:
    """Where a monster may be placed: in its section or, failing that, as near as can be."""
    free = room_for(world, monster, free_floor(world))
    area = world.board.area(arrival.section)
    return free & room_for(world, monster, area) or _nearest(world, area, free)


def _nearest(world: World, start: int, free: int) -> int:
    grid = world.board.grid
    layers = grid.flood(start, [(d, grid.open[d]) for d in ORTHOGONAL], FARTHEST_SPILL, goal=free)
    return layers[-1] & free


def place_nearest(play: Play[World], arrival: Arrival, monster: Figure, to: Square) -> None:
    grid = play.world.board.grid
    free = room_for(play.world, monster, free_floor(play.world))
    place(
        play, arrival, monster, next(grid.squares(_nearest(play.world, grid.bit(to), free)), None)
    )


def place(play: Play[World], arrival: Arrival, monster: Figure, at: Square | None) -> None:
    if at is None:
        play.tell(Event("place", f"There is no room for {monster.name}."))
        return
    home = -1 if arrival.strangers else arrival.section
    placed = replace(named(play.world, monster), at=at, home=home, stance=arrival.stance)
    play.world = replace(play.world, figures=(*play.world.figures, placed))


def named(world: World, figure: Figure) -> Figure:
    """With an id of its own. Numbers go by order of appearance, so they give nothing away."""
    taken = {f.id for f in (*world.figures, *world.fallen, *world.departed)} | {GM, *world.order}
    if figure.id and figure.id not in taken:
        return figure
    stem = figure.id or figure.profile or "monster"
    number = next(n for n in range(1, len(taken) + 2) if f"{stem}-{n}" not in taken)
    alone = number == 1 and "special" in figure.traits
    name = figure.name if alone else f"{figure.name} {number}"
    return replace(figure, id=f"{stem}-{number}", name=name)


class Deploy(Action[World], tag="crawl.deploy"):
    """Places all the monsters that are left."""

    style: str

    def label(self, world: World) -> str:
        return STYLES.get(self.style, self.style)


class PlaceMonster(Action[World], tag="crawl.place-monster"):
    """Places the next monster."""

    at: tuple[int, int]

    def label(self, world: World) -> str:
        return f"Place it on {self.at[0]}, {self.at[1]}"


@public
class Placement(Ask[World], tag="crawl.placement"):
    flow = True
    topic = "Placing monsters"
    arrival: Arrival
    side: str

    def roles(self, world: World) -> Sequence[str]:
        return (GM if self.side == MONSTERS else world.leader,)

    def prompt(self, world: World) -> str:
        monsters = self.arrival.monsters
        return f"Place {roll_call(monsters)}: all at once, or pick a square for {monsters[0].name}."

    def squares(self, world: World) -> list[Square]:
        """Where the next monster may go."""
        return list(world.board.grid.squares(spots(world, self.arrival, self.arrival.monsters[0])))

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [*map(Deploy, STYLES), *map(PlaceMonster, self.squares(world))]

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, Deploy) and action.style in STYLES:
            return ()
        if not isinstance(action, PlaceMonster):
            return (NOT_ASKED,)
        monster, bit = self.arrival.monsters[0], world.board.grid.bit(action.at)
        if not bit & room_for(world, monster, free_floor(world)):
            return (impossible("There is no room for it there."),)
        if not bit & spots(world, self.arrival, monster):
            return (SURPRISE.says("Monsters are placed in the section where they are met."),)
        return ()

    def forced(self, world: World) -> Action[World] | None:
        monsters = self.arrival.monsters
        if monsters and spots(world, self.arrival, monsters[0]).bit_count() > 1:
            return None
        return Deploy("middle")

    def orders(self, world: World) -> Sequence[Order]:
        return [Order(style, f"Always: {words.lower()}") for style, words in STYLES.items()]

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        return Deploy(order) if order in STYLES else None

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        arrival, before = self.arrival, len(play.world.figures)
        if isinstance(action, PlaceMonster):
            place(play, arrival, arrival.monsters[0], action.at)
            play.then(replace(self, arrival=replace(arrival, monsters=arrival.monsters[1:])))
        elif isinstance(action, Deploy):
            deploy(play, arrival, action.style)
        world = play.world
        if world.combat and world.phase == MONSTERS == self.side and not arrival.stance:
            fresh = [f.id for f in world.figures[before:]]
            play.world = replace(world, queue=(*world.queue, *fresh))


def deploy(play: Play[World], arrival: Arrival, style: str) -> None:
    party = [figure.at for figure in play.world.figures if figure.side == HEROES]
    marks = [arrival.anchor] if style == "middle" or not party else party

    def gap(square: Square) -> int:
        return min((square[0] - x) ** 2 + (square[1] - y) ** 2 for x, y in marks)

    pick = max if style == "far" else min
    for monster in sorted(arrival.monsters, key=lambda monster: not monster.large):
        squares = play.world.board.grid.squares(spots(play.world, arrival, monster))
        place(play, arrival, monster, pick(squares, key=gap, default=None))


def in_contact(world: World, monster: Figure, heroes: Iterable[Figure]) -> bool:
    section = world.section_of(monster)
    return any(world.section_of(hero) == section or sees(world, monster, hero) for hero in heroes)


def first_to_notice(world: World) -> Figure | None:
    """An unaware monster that sees a hero, or shares a section with one."""
    heroes = world.heroes()
    for monster in lookouts(world, [hero.at for hero in heroes]):
        if in_contact(world, monster, heroes):
            return monster
    return None


def lookouts(world: World, squares: Sequence[Square]) -> list[Figure]:
    """The unaware monsters that are not shut away from all of these squares."""
    unaware = [figure.at for figure in world.figures if figure.stance == UNAWARE]
    if not unaware:
        return []
    board, around = world.board, 0
    for square in squares:
        around |= _open_to(board, square)
    return figures_on(world, board.grid.cover(tuple(unaware)) & around)


@lru_cache(maxsize=512)
def _open_to(board: Board, square: Square) -> int:
    return board.grid.region(square) | board.area(board.section_at[square])


def would_be_noticed(world: World, hero: Figure, at: Square, monsters: Sequence[Figure]) -> bool:
    there = replace(hero, at=at)
    moved = world.with_figure(there)
    return any(in_contact(moved, monster, [there]) for monster in monsters)


def roused(world: World, monster: Figure) -> World:
    """With this monster in the fight, and all that share its section."""
    for other in figures_on(
        world, world.board.area(world.section_of(monster)) & crowd(world).taken
    ):
        if other.stance:
            world = world.changed(other.id, stance="")
    return world


def provoked(world: World, target: Figure) -> World:
    """After an attack on this figure: the fight is on, and no stand-off."""
    world = replace(world, quiet=0) if world.quiet else world
    return roused(world, target) if target.stance else world


class Alarm(Do[World], tag="crawl.alarm"):
    flow = True
    figure: str

    def run(self, play: Play[World]) -> None:
        monster = play.world.figure(self.figure)
        play.world = roused(play.world, monster).halted()
        play.tell(Event("alarm", f"{monster.name} notices the heroes.", figure=monster.id))
        if not play.world.combat:
            play.then(Surprise(Arrival(play.world.section_of(monster), monster.at)))

"""Putting monsters on the table: where they may go, and who says where."""

from collections.abc import Sequence

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Order, Play
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure
from rulekeeper.games.crawl.model.world import GM, World, public
from rulekeeper.games.crawl.rulebook import SURPRISE
from rulekeeper.games.crawl.space.occupancy import free_floor
from rulekeeper.games.crawl.space.routes import room_for
from rulekeeper.games.crawl.turns.actions import impossible
from rulekeeper.geometry.squares import Square

FARTHEST_SPILL = 12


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


def roll_call(monsters: Sequence[Figure]) -> str:
    names = [monster.name for monster in monsters]
    return ", ".join(
        name if names.count(name) == 1 else f"{name} x{names.count(name)}"
        for name in dict.fromkeys(names)
    )


def spots(world: World, arrival: Arrival, monster: Figure) -> int:
    """Where a monster may be placed: in its section or, failing that, as near as can be."""
    free = room_for(world, monster, free_floor(world))
    area = world.board.area(arrival.section)
    return free & room_for(world, monster, area) or world.board.grid.nearest(
        area, free, FARTHEST_SPILL
    )


def place_nearest(play: Play[World], arrival: Arrival, monster: Figure, to: Square) -> None:
    grid = play.world.board.grid
    free = room_for(play.world, monster, free_floor(play.world))
    nearest = grid.nearest(grid.bit(to), free, FARTHEST_SPILL)
    place(play, arrival, monster, next(grid.squares(nearest), None))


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
    taken.update(other.id for level in world.levels for other in level.figures)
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
    grid, among = play.world.board.grid, 0
    ranked: list[Square] = []
    for monster in sorted(arrival.monsters, key=lambda monster: not monster.large):
        if (free := spots(play.world, arrival, monster)) & ~among:
            squares = list(grid.squares(among := free))
            gaps = [[(a - x) ** 2 + (b - y) ** 2 for a, b in squares] for x, y in marks]
            nearest = dict(zip(squares, map(min, zip(*gaps, strict=True)), strict=True))
            ranked = sorted(squares, key=nearest.__getitem__, reverse=style == "far")
        place(play, arrival, monster, next((s for s in ranked if grid.bit(s) & free), None))

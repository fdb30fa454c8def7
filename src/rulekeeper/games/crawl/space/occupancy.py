"""Which squares are taken, who is next to whom, and who threatens which squares."""

from collections.abc import Iterable, Sequence
from itertools import product, starmap

from msgspec import Struct

from rulekeeper.engine.rules import Rules, procedure
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.equipment import longest_weapon
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure, Item
from rulekeeper.games.crawl.model.world import World
from rulekeeper.geometry.squares import EIGHT_WAYS, FOUR_WAYS, Compass, Grid, Square
from rulekeeper.memo import Memo, memo


@procedure
def compass(world: World) -> Compass:
    """Which squares are adjacent, and how distances are counted. It goes by the rules alone."""
    return FOUR_WAYS


@memo(64)
def compass_of(rules: Rules) -> Compass:
    return compass(World(rules, Board()))


@memo(4096)
def _around(ways: Compass, grid: Grid, at: Square, large: bool) -> int:
    return grid.around(grid.blocks_from(grid.bit(at)) if large else grid.bit(at), ways.directions)


def distance(world: World, these: Sequence[Square], those: Sequence[Square]) -> int:
    """Between the nearest squares, through walls and all."""
    measure = compass_of(world.rules).distance
    if len(these) == len(those) == 1:
        return measure(these[0], those[0])
    return min(starmap(measure, product(these, those)))


def body(world: World, figure: Figure) -> int:
    """The squares that a figure covers, as a mask."""
    grid = world.board.grid
    corner = grid.bit(figure.at)
    return grid.blocks_from(corner) if "large" in figure.traits else corner


def bodies(world: World, figures: Iterable[Figure]) -> int:
    squares: list[Square] = []
    for figure in figures:
        if "large" in figure.traits:
            squares += figure.squares
        else:
            squares.append(figure.at)
    return world.board.grid.mask(squares)


class Crowd(Struct, frozen=True, eq=False):
    """Figures on a board, and the squares that they cover, as masks.

    Memos tell two apart by identity.
    """

    board: Board
    figures: tuple[Figure, ...]
    taken: int
    sides: dict[str, int]
    down: int
    """Those of knocked-out heroes, who count for their side as well."""

    def enemies(self, figure: Figure) -> int:
        """Its standing enemies."""
        return self.taken ^ (self.sides[figure.side] | self.down)


_latest: Memo[None, Crowd] = Memo(1)


def crowd(world: World) -> Crowd:
    last = _latest.get(None)
    if last and last.figures is world.figures and last.board is world.board:
        return last
    return _latest.keep(None, _crowd(world.board, world.figures))


@memo(4)
def _crowd(board: Board, figures: tuple[Figure, ...]) -> Crowd:
    heroes: list[Square] = []
    monsters: list[Square] = []
    grid, down = board.grid, 0
    for figure in figures:
        squares = heroes if figure.side == HEROES else monsters
        if "large" in figure.traits:
            squares += figure.squares
        else:
            squares.append(figure.at)
        if figure.wounds <= 0:
            down |= grid.mask(figure.squares)
    ours, theirs = grid.cover(tuple(heroes)), grid.cover(tuple(monsters))
    return Crowd(board, figures, ours | theirs, {HEROES: ours, MONSTERS: theirs}, down)


@memo(512)
def _listed(grid: Grid, squares: int) -> frozenset[Square]:
    return frozenset(grid.squares(squares))


def figures_on(world: World, squares: int) -> list[Figure]:
    """The models that cover any of these few squares."""
    found = []
    if squares:
        listed = _listed(world.board.grid, squares)
        for figure in world.figures:
            if figure.at in listed or (
                "large" in figure.traits and listed.intersection(figure.squares)
            ):
                found.append(figure)
    return found


def on_others(world: World, figure: Figure) -> int:
    """The places at which it would stand on another model."""
    others = crowd(world).taken & ~body(world, figure)
    return world.board.grid.blocks_touching(others) if "large" in figure.traits else others


def free_floor(world: World) -> int:
    return world.board.footing & ~crowd(world).taken


def beside(world: World, figure: Figure) -> int:
    """The adjacent squares with no wall between."""
    return _around(compass_of(world.rules), world.board.grid, figure.at, "large" in figure.traits)


def straight_beside(world: World, figure: Figure) -> int:
    """As `beside`, less any diagonals."""
    return _around(FOUR_WAYS, world.board.grid, figure.at, "large" in figure.traits)


def near(a: Figure, b: Figure, squares: int) -> bool:
    """A quick way to rule out far figures: false only if more than this many squares apart."""
    return abs(a.at[0] - b.at[0]) <= squares + 1 and abs(a.at[1] - b.at[1]) <= squares + 1


def nearby(figures: Iterable[Figure], figure: Figure, squares: int) -> list[Figure]:
    """Those that are `near` a figure."""
    (x, y), gap, found = figure.at, squares + 1, []
    for other in figures:
        a, b = other.at
        if -gap <= a - x <= gap and -gap <= b - y <= gap:
            found.append(other)
    return found


def friends_beside(world: World, figure: Figure) -> list[Figure]:
    return figures_on(world, beside(world, figure) & crowd(world).sides[figure.side])


def adjacent(world: World, a: Figure, b: Figure) -> bool:
    return bool(beside(world, a) & body(world, b))


def within_arms_length(world: World, figure: Figure, weapon: Item) -> int:
    """The squares at distance 1 that it can strike with this weapon."""
    ways = EIGHT_WAYS if weapon.long else compass_of(world.rules)
    return _around(ways, world.board.grid, figure.at, "large" in figure.traits)


def zone(world: World, figure: Figure) -> int:
    if figure.wounds <= 0:
        return 0
    ways = compass_of(world.rules)
    if ways is not EIGHT_WAYS and longest_weapon(world, figure).long:
        ways = EIGHT_WAYS
    return _around(ways, world.board.grid, figure.at, "large" in figure.traits)


def threatening(world: World, figure: Figure) -> list[Figure]:
    """The enemies in whose zones it stands."""
    here = body(world, figure)
    close = nearby(world.figures, figure, 1)
    return [other for other in close if other.side != figure.side and zone(world, other) & here]

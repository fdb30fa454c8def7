"""Where a figure can walk, and why not."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rulekeeper.engine.rules import Rules, hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import Figure, Item, other_side
from rulekeeper.games.crawl.model.secrets import NO_SECRETS, Secrets
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import MOVING, PITS, ZONES
from rulekeeper.games.crawl.space.occupancy import (
    Crowd,
    body,
    compass_of,
    crowd,
    figures_on,
    on_others,
    zone,
)
from rulekeeper.geometry.squares import EIGHT_WAYS, ORTHOGONAL, Grid, Lane, Square, union
from rulekeeper.memo import memo

ANY_LENGTH = -1


@hook
def lanes(world: World, enemies: int) -> Iterable[Lane]:
    """The steps that the ground allows to one square, given a mask of the mover's enemies."""
    grid = world.board.grid
    return [(direction, grid.open[direction]) for direction in ORTHOGONAL]


@hook
def passable(world: World, mover: Figure) -> Iterable[int]:
    """Masks of the models that it may move through."""
    models = crowd(world)
    return (models.down & models.sides[mover.side],)


@hook
def impassable(world: World, mover: Figure) -> Iterable[tuple[int, Reason]]:
    """Masks of the models that it may not move through, whatever `passable` says, and why."""
    return ()


@hook
def route_remarks(world: World, squares: Sequence[Square]) -> Iterable[Reason]:
    """The rules that a route, from its start on, makes use of."""
    return ()


@hook
def passing_remarks(world: World, mover: Figure) -> Iterable[Reason]:
    """What else to say when models block every route."""
    return ()


class Reach(Struct, frozen=True):
    """All the routes of one move. Squares are a large figure's top-left."""

    grid: Grid
    layers: list[int]
    """Masks of the squares that cost 0, 1, 2..."""
    steps: list[Lane]
    """Those that the ground allows."""
    room: int
    """Where no model blocks a step."""
    stops: int
    """Where a zone ends the move."""
    ends: int
    """Where the move can end, the start aside."""

    @property
    def lanes(self) -> list[Lane]:
        """The steps that the ground and the models allow."""
        return self.grid.into(self.steps, self.room)

    def squares(self) -> list[Square]:
        return list(self.grid.squares(self.ends))

    def path(self, to: Square) -> tuple[Square, ...] | None:
        """The squares after the start, if the move can end there."""
        if not (self.ends | self.layers[0]) & self.grid.bit(to):
            return None
        return self.grid.path(self.layers, self.steps, to, self.stops)


def room_for(world: World, figure: Figure, floor: int) -> int:
    """Where the figure fits on these squares."""
    return _room(world.board.grid, figure.large, floor)


def _room(grid: Grid, large: bool, floor: int) -> int:
    return grid.blocks_within(floor) & grid.uncut[1, 1] if large else floor


def lanes_for(world: World, figure: Figure) -> list[Lane]:
    """The steps that the ground allows to the whole figure, as if no model were there."""
    return ground_lanes(world.rules, world.board, figure.large)


@memo(64)
def ground_lanes(rules: Rules, board: Board, large: bool, enemies: int = 0) -> list[Lane]:
    """The steps of a figure of this size. `enemies` only hinder it from the side."""
    grid, found = board.grid, lanes(World(rules, board), enemies)
    if large:
        found = tuple((way, grid.blocks_within(mask)) for way, mask in found)
    return grid.into(found, _room(grid, large, board.footing))


def _engaged_at_first(world: World, mover: Figure) -> tuple[str, ...] | None:
    """None unless its move is under way."""
    turn = world.acting
    return turn.engaged if turn and turn.moved and turn.figure == mover.id else None


def engaged(world: World, mover: Figure) -> tuple[str, ...]:
    """Its enemies that have a standing foe in their zone, or had when its move began."""
    if (at_first := _engaged_at_first(world, mover)) is not None:
        return at_first
    models = crowd(world)
    foes = models.sides[mover.side] & ~models.down
    close = figures_on(world, world.board.grid.spread(foes) & models.enemies(mover))
    return tuple([enemy.id for enemy in close if zone(world, enemy) & foes])


def reach(
    world: World,
    mover: Figure,
    most: int = ANY_LENGTH,
    to: Square | None = None,
    zones: bool = True,
) -> Reach:
    """The routes of up to `most` steps. Given `to`, it looks no farther than that square."""
    if not most:
        return Reach(world.board.grid, [world.board.grid.bit(mover.at)], [], 0, 0, 0)
    barred = 0
    for mask, _ in impassable(world, mover) if impassable.is_used(world) else ():
        barred |= mask
    # An unknown charm may change Strength, and so whether a figure threatens diagonally.
    known = () if compass_of(world.rules) is EIGHT_WAYS else world.secrets.identities
    busy = _engaged_at_first(world, mover)
    return _reach(world.rules, crowd(world), known, mover, most, to, zones, busy, barred)


@memo(16)
def _reach(
    rules: Rules,
    models: Crowd,
    identities: tuple[Item, ...],
    mover: Figure,
    most: int,
    to: Square | None,
    zones: bool,
    busy: tuple[str, ...] | None,
    barred: int,
) -> Reach:
    """`busy` names those who were engaged when the move began, if it has.

    Rules are shown a world that holds no more than these arguments, so the memo misses nothing.
    """
    board, grid = models.board, models.board.grid
    secrets = Secrets(identities=identities) if identities else NO_SECRETS
    world = World(rules, board, models.figures, secrets=secrets)
    start, large = grid.bit(mover.at), "large" in mover.traits
    others = models.taken & ~(body(world, mover) if large else start)
    enemies = models.sides[other_side(mover.side)]
    steps, room, stops = ground_lanes(rules, board, large, enemies), board.footing, 0
    if others:
        room &= ~others | (union(passable(world, mover)) & ~barred)
    if enemies and zones:
        foes = models.sides[mover.side] & ~models.down
        (x, y), gap = mover.at, most + 2 if most != ANY_LENGTH else math.inf
        for enemy in world.figures:
            if enemy.side != mover.side and abs(enemy.at[0] - x) <= gap >= abs(enemy.at[1] - y):
                squares = zone(world, enemy)
                if not (squares & foes if busy is None else enemy.id in busy):
                    stops |= squares
    if large:
        room = room_for(world, mover, room)
        stops, others = grid.blocks_touching(stops), grid.blocks_touching(others)
    layers = grid.flood(start, steps, most, stops, grid.bit(to) if to else 0, room)
    return Reach(grid, layers, steps, room, stops, union(layers) & ~(start | others))


def one_step(world: World, mover: Figure) -> int:
    """The free squares that are one legal step away."""
    grid, models = world.board.grid, crowd(world)
    enemies = models.sides[other_side(mover.side)]
    steps = ground_lanes(world.rules, world.board, mover.large, enemies)
    return grid.stepped(grid.bit(mover.at), steps) & ~on_others(world, mover)


def walking_distances(world: World, figure: Figure, goal: int, until: int = 0) -> list[int]:
    """Masks of the squares 0, 1, 2... steps from a goal, for this figure, models aside."""
    grid = world.board.grid
    start = room_for(world, figure, world.board.footing) & goal
    return grid.flood(start, lanes_for(world, figure), goal=until)


def nearest_of(layers: list[int], squares: int) -> int:
    """Those of the squares that come first in a flood."""
    return next((layer & squares for layer in layers if layer & squares), 0)


def in_pit(world: World, figure: Figure) -> bool:
    return figure.at in world.board.pits


def ground_objections(world: World, figure: Figure, to: Square) -> Iterator[Reason]:
    """Why a figure cannot stand on a square."""
    board = world.board
    bit = board.grid.bit(to)
    others = crowd(world).taken & ~body(world, figure)
    if bit & room_for(world, figure, board.footing & ~others):
        return
    if bit & board.holes:
        yield MOVING.says("Nobody ends a move in an open pit or a chasm by choice.")
    elif to in board.pillars:
        yield MOVING.says("A pillar stands there.")
    elif not bit & board.footing:
        yield MOVING.says("There is no known floor there.")
    elif bit & others and (other := world.figure_at(to)):
        yield MOVING.says(f"{other.name} is there, and no move ends on another model.")
    else:
        yield MOVING.says(f"{figure.name} needs four free squares with no wall among them.")


def route_objections(world: World, mover: Figure, to: Square) -> list[Reason]:
    """Why no move, however long, ends on a square. Ask only once `reach` has found no path."""
    if in_pit(world, mover):
        return [PITS.says(f"{mover.name} is in a pit, and must climb out first.")]
    if found := list(ground_objections(world, mover, to)):
        return found
    if path := reach(world, mover, to=to, zones=False).path(to):
        grid, busy = world.board.grid, engaged(world, mover)
        crossed = grid.mask(path[:-1])
        free = [enemy for enemy in world.enemies(mover) if enemy.id not in busy]
        guard = next((e.name for e in free if zone(world, e) & crossed), "an enemy")
        return [ZONES.says(f"Every way there enters a zone that ends the move, as {guard}'s does.")]
    grid = world.board.grid
    if any(layer & grid.bit(to) for layer in walking_distances(world, mover, grid.bit(mover.at))):
        remarks = [*passing_remarks(world, mover), *(why for _, why in impassable(world, mover))]
        return [MOVING.says("Other models block every way there."), *remarks]
    return [MOVING.says("Rock, walls, closed doors or pits close every way there.")]

"""Copying a section from the GM's plan to the table, and who can see what is not laid yet."""

import re
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import on_entering
from rulekeeper.engine.rules import Rules, hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.crawl.model.board import (
    PASSAGE,
    ROOM,
    UNTRIED,
    Board,
    Decor,
    Door,
    Section,
    Stairs,
)
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.secrets import Exit, Lever, Room
from rulekeeper.games.crawl.model.world import Chest, World
from rulekeeper.geometry.squares import ORTHOGONAL, Edge, Square, edge, rects_of, squares_in, step
from rulekeeper.memo import memo
from rulekeeper.own_rules.binding import has_python


def lay(world: World, *indexes: int) -> World:
    """Lays whole sections of the plan."""
    for index in indexes:
        world = lay_part(world, index, world.secrets.plan.sections[index].squares)
    return world


def lay_part(world: World, index: int, squares: Collection[Square]) -> World:
    """Lays squares of a section. All is sorted, so that nothing shows the plan's own order."""
    secrets, plan, board = world.secrets, world.secrets.plan, world.board
    whole, laid = plan.sections[index], board.section_at
    squares = {square for square in squares if square not in laid}
    if index not in secrets.laid:
        world = world.with_explored(trodden=(*world.explored.trodden, 0))
        secrets = replace(secrets, laid=(*secrets.laid, index))
    place = secrets.laid.index(index)
    # Earlier rectangles stay first, so that the squares keep their numbers.
    before = board.sections[place].rects if place < len(board.sections) else ()
    size = len(whole.squares)
    section = replace(
        whole,
        rects=whole.rects if len(squares) == size else before + rects_of(squares),
        round=whole.round and sum(w * h for _, _, w, h in before) + len(squares) == size,
        id=whole.id if is_named_by_rules(world, whole.id) else "",
    )
    walls, doors, openings = _boundaries(plan, secrets.exits, board, frozenset(squares))
    decor = [d for d in plan.decor if _is_in(d, squares) and d not in board.decor]
    board = Board(
        (*board.sections[:place], section, *board.sections[place + 1 :]),
        board.walls + tuple(sorted(walls)),
        board.doors + tuple(sorted(doors, key=lambda door: door.between)),
        (*[way for way in board.openings if way[1] not in squares], *sorted(openings)),
        board.pillars + tuple(s for s in plan.pillars if s in squares),
        board.pits + tuple(s for s in plan.pits if s in squares),
        board.chasms + tuple(s for s in plan.chasms if s in squares),
        board.stairs + tuple(_untried(s) for s in plan.stairs if s.at in squares),
        (*board.decor, *decor),
        plan.dark,
    )
    chests = world.chests + tuple(Chest(h.at) for h in secrets.hoards if h.at in squares)
    world = replace(world, board=_shared(board), chests=chests, secrets=secrets)
    return _with_plot(world, squares) if secrets.levers or secrets.captives else world


@memo(256)
def _shared(board: Board) -> Board:
    """One object for equal boards keeps what is known of it from game to game."""
    return board


def _untried(stairs: Stairs) -> Stairs:
    return Stairs(stairs.at, stairs.kind, UNTRIED) if stairs.to else stairs


def _with_plot(world: World, squares: Collection[Square]) -> World:
    """With the levers and the captives of these squares."""
    secrets = world.secrets
    levers = sorted((each for each in secrets.levers if each.at in squares), key=attrgetter("at"))
    seen = sorted((each for each in secrets.captives if each.at in squares), key=attrgetter("at"))
    return replace(
        world.with_secrets(captives=tuple(c for c in secrets.captives if c not in seen)),
        levers=(*world.levers, *(Lever(lever.at, lever.pulled) for lever in levers)),
        captives=(*world.captives, *seen),
    )


def is_named_by_rules(world: World, name: str) -> bool:
    """An id such as `room-37` tells of what is unseen, so it is kept only if a rule may need it."""
    return has_python(world.rules, on_entering) or name in _words_of(world.rules)


@memo(16)
def _words_of(rules: Rules) -> frozenset[str]:
    return frozenset(re.findall(r"[\w-]+", repr(rules.own)))


def _is_in(decor: Decor, squares: Collection[Square]) -> bool:
    if decor.kind != "column":
        return decor.at in squares
    return any(s in squares for s in squares_in((decor.at[0] - 1, decor.at[1] - 1, 2, 2)))


@memo(64)
def _boundaries(
    plan: Board, ways_on: tuple[Exit, ...], board: Board, squares: frozenset[Square]
) -> tuple[set[Edge], set[Door], list[Edge]]:
    """The walls, doors and openings that come with these squares, given what is on the table."""
    hung, walled = {door.between for door in board.doors}, plan.walled
    exits = {way for way_on in ways_on for way in way_on.edges}
    walls, doors, openings = set[Edge](), set[Door](), list[Edge]()
    for here in squares:
        for dx, dy in ORTHOGONAL:
            there = here[0] + dx, here[1] + dy
            if there in squares and here not in walled:
                continue
            is_laid = there in squares or there in board.section_at
            door = plan.door(here, there) if here in plan.doors_at else None
            if door and door.between in hung:
                continue
            if door and not door.secret:
                doors.add(door)
            elif door or (plan.walls and edge(here, there) in plan.wall_set):
                if is_laid:
                    walls.add(edge(here, there))
                continue
            if is_laid or (door and not door.open) or not plan.is_clear(here):
                continue
            if (here, there) in exits or plan.is_clear(there):
                openings.append((here, there))
    return walls, doors, openings


def exit_at(world: World, way: Edge) -> Exit | None:
    return next((way_on for way_on in world.secrets.exits if way in way_on.edges), None)


def with_door(world: World, door: Door) -> World:
    """With a door put on the table, opened or closed: both halves of one that is wide."""
    world = _with_half(world, door)
    if (between := door.other_half) is None:
        return world
    half, plan = replace(door, between=between, pair=-door.pair), world.secrets.plan
    if any(square in world.board.section_at for square in between):
        return _with_half(world, half)
    doors = (replace(half, secret=False) if d.between == between else d for d in plan.doors)
    return world.with_secrets(plan=replace(plan, doors=tuple(doors)))


def _with_half(world: World, door: Door) -> World:
    board, plan = world.board, world.secrets.plan
    doors = [door if other.between == door.between else other for other in board.doors]
    openings = [way for way in board.openings if edge(*way) != door.between]
    for way in (door.between, (door.between[1], door.between[0])) if door.open else ():
        leads_on = plan.is_clear(way[1]) or exit_at(world, way)
        if leads_on and way[1] not in board.section_at:
            openings.append(way)
    board = replace(
        board,
        doors=tuple(doors if door in doors else [*doors, door]),
        walls=tuple(wall for wall in board.walls if wall != door.between),
        openings=tuple(openings),
    )
    return replace(world, board=_shared(board))


def hidden_doors(world: World) -> Iterator[tuple[Door, Edge]]:
    """The secret doors that could be found now, each with (inside, outside)."""
    for door in world.secrets.plan.doors:
        if door.secret and not world.board.door(*door.between):
            a, b = door.between
            yield from ((door, way) for way in ((a, b), (b, a)) if way[0] in world.board.section_at)


@hook
def laying_objections(
    world: World, hero: Figure, way: Edge, section: Section, room: Room
) -> Iterable[Reason]:
    """Why a section is not laid yet, though a hero has a line of sight through this opening."""
    return ()


def _behind(world: World, way: Edge) -> tuple[Section, Room] | None:
    index = world.secrets.plan.section_at.get(way[1])
    if index is not None:
        return world.secrets.plan.sections[index], world.secrets.rooms[index]
    if way_on := exit_at(world, way):
        return Section((), PASSAGE if way_on.leads_to == PASSAGE else ROOM), Room()
    return None


@memo(1024)
def _in_line(board: Board, at: Square) -> list[Edge]:
    return [way for way in board.openings if board.grid.sees_past(at, *way)]


def seen_opening(world: World, hero: Figure, at: Square) -> Edge | None:
    """An opening through which a hero on this square would have a section laid."""
    for way in _in_line(world.board, at) if world.board.openings else ():
        if behind := _behind(world, way):
            there = replace(hero, at=at)
            if not laying_objections(world.with_figure(there), there, way, *behind):
                return way
    return None


def walled_sides(board: Board, section: int) -> Iterator[Edge]:
    """(inside, outside) of each stretch of a section's wall that has no door or opening."""
    squares, grid = board.sections[section].squares, board.grid
    for here in squares:
        for direction in ORTHOGONAL:
            there = step(here, direction)
            if there in squares or grid.opens(here, there) or board.door(here, there):
                continue
            if (here, there) not in board.openings:
                yield here, there

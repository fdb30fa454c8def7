"""A dungeon as a party left it: written as one game ends, and read as the next begins."""

from collections.abc import Iterable, Iterator
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import Place
from rulekeeper.files.forms import read_form
from rulekeeper.games.crawl.dungeon.reveal import lay_part
from rulekeeper.games.crawl.files.catalog import Catalog, as_monster
from rulekeeper.games.crawl.files.left_forms import FORMAT, LeftForm, LeftLevelForm, LeftThingForm
from rulekeeper.games.crawl.model.board import UNTRIED, Board, Decor, Door, Stairs
from rulekeeper.games.crawl.model.equipment import SLOTS, truly
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, MONSTERS, UNARMED, Figure, Item
from rulekeeper.games.crawl.model.levels import every_level, on_every_level
from rulekeeper.games.crawl.model.world import Chest, Dropped, World
from rulekeeper.games.crawl.movement.fall import is_new, trodden
from rulekeeper.games.crawl.movement.stairs import with_more_turns
from rulekeeper.games.crawl.turns.stages import at_stage
from rulekeeper.geometry.squares import Rect, Square, edge, orthogonal_steps, rects_of, squares_in

_COINS = Item("gold", "gold", "gold", "coins")
_KEPT = ("id", "name", "profile", "emblem", "race", "profession", "college", "armor")


def as_left(world: World) -> Document:
    """The scenario's keys for another try. With none, the dungeon is set up afresh."""
    if world.quest.random or any("captive" in figure.traits for figure in world.fallen):
        return {}
    visited = {world.level, *(level.name for level in world.levels if level.visited)}
    by_turn = {name.removesuffix("/when") for name, _ in world.counts if name.endswith("/when")}
    left = {
        "format": FORMAT,
        "stage": world.secrets.stage,
        "stages": [stage.number for stage in world.stages],
        "counts": {k: n for k, n in world.counts if k.removesuffix("/when") not in by_turn},
        "rescued": [figure.id for figure in world.departed if "captive" in figure.traits],
        "levels": [_level(level, level.level in visited) for level in every_level(world)],
    }
    return {"left": left}


def _level(world: World, visited: bool) -> dict[str, Any]:
    secrets, board = world.secrets, world.board

    def squares(listed: Iterable[Square]) -> list[list[int]]:
        return [list(secrets.in_file(square)) for square in listed]

    def rects(listed: Iterable[Square]) -> list[list[int]]:
        return [list(rect) for rect in rects_of(map(secrets.in_file, listed))]

    hung = {door.between: replace(door, secret=False) for door in board.doors}
    plan = secrets.plan
    doors = ({door.between: door for door in plan.doors} | hung).values()
    chasms, planned = set(board.chasms), set(plan.decor)
    keys = {
        "name": world.level,
        "visited": visited,
        "laid": rects(board.section_at),
        "trodden": rects(square for square in board.section_at if not is_new(world, square)),
        "searched": [
            [*squares([board.sections[section].middle]), what]
            for section, what in world.explored.searched
        ],
        "doors": [
            {"between": squares(door.between), "kind": door.kind, "id": door.id}
            | {key: True for key in ("open", "locked", "secret") if getattr(door, key)}
            for door in doors
        ],
        "pits": squares(board.pits),
        "bridged": squares(s for s in plan.chasms if s in board.section_at and s not in chasms),
        "decor": [[*squares([d.at]), d.kind] for d in board.decor if d not in planned],
        "stairs": [[*squares([s.at]), s.kind] for s in board.stairs if not plan.stairs_at(s.at)],
        "rules": [list(section.abilities) for section in plan.sections],
        "traps": squares(trap.at for trap in secrets.traps),
        "chests": squares(hoard.at for hoard in secrets.hoards),
        "pulled": squares(lever.at for lever in world.levers if lever.pulled),
        "tried": squares(s.at for s in board.stairs if s.to not in ("", UNTRIED)),
        "posted": [_monster(world, m, m.at) for room in secrets.rooms for m in room.posted],
        "waiting": [_monster(world, monster, at) for monster, at in _waiting(world)],
        "dropped": [
            {"at": squares([thing.at])[0], "unexamined": thing.unexamined}
            | ({"gold": thing.gold} if thing.gold else {"item": truly(world, thing.item).id})
            for thing in _lying(world)
        ],
    }
    return {key: value for key, value in keys.items() if value}


def _waiting(world: World) -> Iterator[tuple[Figure, Square]]:
    """Those on the board go back to where they were met."""
    for section, room in zip(world.secrets.plan.sections, world.secrets.rooms, strict=True):
        yield from ((monster, section.middle) for monster in room.monsters)
    for figure in world.figures:
        if not figure.in_party:
            yield (
                figure,
                world.board.sections[figure.home].middle if figure.home >= 0 else figure.at,
            )


def _lying(world: World) -> Iterator[Dropped]:
    """With the packs of those who were left behind, in which a key or the prize may be."""
    yield from world.dropped
    if not world.heroes():
        for figure in world.figures:
            if figure.in_party and "captive" not in figure.traits:
                magic = (
                    item
                    for slot in SLOTS
                    if (item := getattr(figure, slot)) and truly(world, item).magic
                )
                yield from (Dropped(figure.at, item) for item in (*magic, *figure.items))


def _monster(world: World, figure: Figure, at: Square) -> dict[str, Any]:
    entry: dict[str, Any] = {key: value for key in _KEPT if (value := getattr(figure, key))}
    entry |= {key: getattr(figure, key) for key in (*CHARACTERISTICS, "gold", "components", "fate")}
    entry |= {
        key: list(dict.fromkeys(getattr(figure, key))) for key in ("traits", "abilities", "spells")
    }
    for slot in SLOTS:
        item = getattr(figure, slot)
        entry[slot] = truly(world, item).id if item and item != UNARMED else "none"
    return entry | {
        "at": list(world.secrets.in_file(at)),
        "side": MONSTERS,
        "wounds": figure.max_wounds,
        "max_wounds": figure.max_wounds,
        "items": [truly(world, item).id for item in figure.items],
        "statuses": [status.id for status in figure.statuses if not (status.turns or status.until)],
        "light": figure.light,
    }


def as_it_was_left(world: World, written: object, catalog: Catalog) -> World:
    """`world` has nothing laid yet, and its squares are still the file's."""
    form = read_form(LeftForm, written, ("left",))
    stages = tuple(stage for stage in world.stages if stage.number in form.stages)
    for stage in (stage for stage in world.stages if stage.number == form.stage):
        world = at_stage(world, stage)
    levels = {level.name: (level, ("left", "levels", n)) for n, level in enumerate(form.levels)}
    captives = (captive for level in every_level(world) for captive in level.secrets.captives)
    rescued = tuple(captive for captive in captives if captive.id in form.rescued)

    def restored(level: World) -> World:
        bound = tuple(captive for captive in level.secrets.captives if captive not in rescued)
        level = level.with_secrets(captives=bound)
        if level.level not in levels:
            return level
        left, place = levels[level.level]
        level = _with_monsters(_with_ground(level, left), left, catalog, place)
        return _laid_again(level, left, catalog)

    world = on_every_level(world, restored)
    visited = {level.name for level in form.levels if level.visited}
    return replace(
        with_more_turns(world, len(visited - {world.level})),
        stages=stages,
        counts=tuple(sorted(pair for pair in form.counts.items() if pair[1])),
        departed=rescued,
        levels=tuple(replace(level, visited=level.name in visited) for level in world.levels),
    )


def _with_ground(world: World, left: LeftLevelForm) -> World:
    secrets, plan = world.secrets, world.secrets.plan
    doors = {door.between: door for door in plan.doors}
    for now in left.doors:
        a, b = between = edge(*now.between)
        if orthogonal_steps(a, b) == 1 and (a in plan.section_at or b in plan.section_at):
            door = replace(doors.get(between, Door(between)), kind=now.kind, id=now.id)
            doors[between] = replace(door, open=now.open, locked=now.locked, secret=now.secret)
    sections = list(plan.sections)
    for index, (section, kept) in enumerate(zip(plan.sections, left.rules, strict=False)):
        sections[index] = replace(
            section, abilities=tuple(a for a in section.abilities if a in kept)
        )

    bridged = set(left.bridged)

    def is_floor(square: Square) -> bool:
        return bool(plan.grid.bit(square) & plan.footing)

    return world.with_secrets(
        plan=replace(
            plan,
            sections=tuple(sections),
            doors=tuple(doors.values()),
            walls=tuple(wall for wall in plan.walls if wall not in doors),
            pits=(*plan.pits, *dict.fromkeys(filter(is_floor, left.pits))),
            chasms=tuple(square for square in plan.chasms if square not in bridged),
            decor=(*plan.decor, *(Decor(kind, at) for at, kind in left.decor)),
            stairs=(*plan.stairs, *(Stairs(at, kind) for at, kind in left.stairs if is_floor(at))),
        ),
        traps=tuple(trap for trap in secrets.traps if trap.at in left.traps),
        levers=tuple(replace(lever, pulled=lever.at in left.pulled) for lever in secrets.levers),
    )


def _with_monsters(world: World, left: LeftLevelForm, catalog: Catalog, place: Place) -> World:
    plan = world.secrets.plan
    rooms = [replace(room, monsters=(), posted=()) for room in world.secrets.rooms]
    for key, field in (("posted", "posted"), ("waiting", "monsters")):
        for index, form in enumerate(getattr(left, key)):
            monster = as_monster(catalog.figure(form, (*place, key, index), MONSTERS))
            if (home := plan.section_at.get(monster.at)) is None:
                catalog.add((*place, key, index, "at"), "this square is not floor")
            else:
                rooms[home] = replace(
                    rooms[home], **{field: (*getattr(rooms[home], field), monster)}
                )
    return world.with_secrets(rooms=tuple(rooms))


def _covered(plan: Board, rects: Iterable[Rect]) -> set[Square]:
    return plan.section_at.keys() & (square for rect in rects for square in squares_in(rect))


def _laid_again(world: World, left: LeftLevelForm, catalog: Catalog) -> World:
    """A section in which monsters wait is laid when it is seen again, and they are met afresh."""
    plan, rooms = world.secrets.plan, list(world.secrets.rooms)
    laid, walked = _covered(plan, left.laid), _covered(plan, left.trodden)
    for index in {plan.section_at[square] for square in walked}:
        rooms[index] = replace(rooms[index], read_out="")
    emptied = {hoard.at for hoard in world.secrets.hoards} - set(left.chests)
    hoards = tuple(hoard for hoard in world.secrets.hoards if hoard.at not in emptied)
    world = world.with_secrets(rooms=tuple(rooms), hoards=hoards)
    for index in dict.fromkeys(plan.section_at[square] for square in sorted(laid)):
        if not rooms[index].waiting:
            world = lay_part(world, index, laid & plan.sections[index].squares.keys())
    board, at = world.board, world.board.section_at
    stairs = ((plan.stairs_at(s.at) or s) if s.at in left.tried else s for s in board.stairs)
    world = replace(
        trodden(world, sorted(walked & at.keys())),
        board=replace(board, stairs=tuple(stairs)),
        chests=(*world.chests, *(Chest(square, True) for square in sorted(emptied & at.keys()))),
    )
    for thing in left.dropped:
        world = _with_thing(world, thing, catalog)
    searched = tuple((at[square], what) for square, what in left.searched if square in at)
    return world.with_explored(searched=searched)


def _with_thing(world: World, thing: LeftThingForm, catalog: Catalog) -> World:
    """Where monsters wait, one of them has picked it up."""
    item = _COINS if thing.gold else catalog.items.get(thing.item)
    index = world.secrets.plan.section_at.get(thing.at)
    if item is None or index is None:
        return world
    if thing.at in world.board.section_at:
        lying = Dropped(thing.at, item, gold=thing.gold, unexamined=thing.unexamined)
        return replace(world, dropped=(*world.dropped, lying))
    rooms = list(world.secrets.rooms)
    field = "monsters" if rooms[index].monsters else "posted"
    for first in getattr(rooms[index], field)[:1]:
        taken = () if thing.gold else (item,)
        richer = replace(first, gold=first.gold + thing.gold, items=(*first.items, *taken))
        rooms[index] = replace(rooms[index], **{field: (richer, *getattr(rooms[index], field)[1:])})
    return world.with_secrets(rooms=tuple(rooms))

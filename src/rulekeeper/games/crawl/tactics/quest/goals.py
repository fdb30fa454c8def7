"""Where the party is making for.

The tactician remembers nothing, so every hero works out the same aim from the board: the nearest
of the most pressing kind, measured from the best fighter. Walking toward it keeps it the nearest.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulekeeper.games.crawl.dungeon.reveal import walled_sides
from rulekeeper.games.crawl.dungeon.search import has_a_way_on, may_hide_doors, open_ways
from rulekeeper.games.crawl.model.board import ROOM, UNTRIED, Board
from rulekeeper.games.crawl.model.figures import TORCH, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.doors import SIDES, carried_by
from rulekeeper.games.crawl.space.occupancy import beside, compass
from rulekeeper.games.crawl.tactics.distances import FAR, foothold, way_to
from rulekeeper.games.crawl.tactics.fighters import punch
from rulekeeper.games.crawl.tactics.places import places
from rulekeeper.games.crawl.tactics.quest.levels import elsewhere
from rulekeeper.games.crawl.tactics.quest.retreat import should_retreat
from rulekeeper.geometry.squares import Square, toward, union
from rulekeeper.memo import memo

CHEST, FOE, ENTER, WAY_ON, SEARCH, STAIRS = "chest", "foe", "enter", "way on", "search", "stairs"
FRIEND, DROPPED, LEVER, CAPTIVE, LEVEL = "friend", "dropped", "lever", "captive", "level"
PLACE = "place"
WORDS = {
    PLACE: "a place that may decide the quest",
    FRIEND: "the room that a friend has just entered",
    CHEST: "a chest",
    DROPPED: "what lies on the floor",
    FOE: "the monsters",
    ENTER: "a room that nobody has entered",
    WAY_ON: "the nearest way on",
    SEARCH: "a place that has not been searched",
    STAIRS: "the stairs",
    LEVEL: "the stairs to another level",
    LEVER: "a lever",
    CAPTIVE: "the captive",
}
_CHEST_DETOUR = 14
_DECISIVE = 1.4


class Aim(NamedTuple):
    kind: str
    squares: int


class _Wish(NamedTuple):
    kind: str
    places: list[int]
    within: int = FAR - 1


def goals(world: World) -> set[str]:
    return {goal.kind for goal in world.quest.goals}


def wants_treasure(world: World) -> bool:
    gold = sum(figure.gold for figure in world.figures + world.departed if figure.hero)
    return any(goal.kind == "find" or goal.gold > gold for goal in world.quest.goals)


def point_man(world: World) -> Figure | None:
    return max(world.heroes(), key=lambda hero: punch(world, hero), default=None)


def party_aim(world: World) -> Aim | None:
    leader = point_man(world)
    if leader is None:
        return None
    start, others = foothold(world, leader), elsewhere(world, leader)
    needs, worlds = _needs(world), (world, *(other.world for other in others))
    tiers = zip(*(_wishes(each, needs, leader) for each in worlds), strict=True)
    for (kind, spots, within), *theirs in tiers:
        if squares := union(spots):
            # A minor goal does not justify the risk of a leap.
            way = way_to(world, leader, start, squares, leaps=within > _CHEST_DETOUR)
            if nearest := way.nearest(squares, most=within):
                return Aim(kind, next(place for place in spots if place & nearest))
        for other, wish in zip(others, theirs, strict=True) if within > _CHEST_DETOUR else ():
            if union(wish.places) & other.floor:
                return Aim(LEVEL, other.stairs)
    return None


class _Needs(NamedTuple):
    """What holds for the party on every level."""

    out: bool
    treasure: bool
    key: bool
    """A door is locked against it, and what opens that may be anywhere."""


def _needs(world: World) -> _Needs:
    keys = carried_by(world, world.heroes()) if world.levels or world.board.locked_doors else ()
    boards = (world.board, *(level.board for level in world.levels if level.visited))
    return _Needs(
        world.quest.only_leaving or should_retreat(world),
        wants_treasure(world),
        any(door.key not in keys for board in boards for door in board.locked_doors),
    )


def _at_hand(world: World, squares: Iterable[Square]) -> list[int]:
    grid, ways = world.board.grid, compass(world).directions
    return [bit | grid.around(bit, ways) for bit in map(grid.bit, squares)]


def _wishes(world: World, needs: _Needs, leader: Figure) -> Iterator[_Wish]:
    """What the party might go to, the most pressing first. Every level has the same list."""
    board, grid, kinds = world.board, world.board.grid, goals(world)
    chests = _at_hand(world, (chest.at for chest in world.chests if not chest.opened))
    new = [index for index, squares in enumerate(world.explored.trodden) if not squares]
    dropped = [thing for thing in world.dropped if thing.at not in (h.at for h in world.heroes())]
    loot = [grid.bit(thing.at) for thing in dropped if not thing.thrower and thing.item != TORCH]
    is_unlit = board.dark and not any(figure.light for figure in world.heroes())
    torches = [grid.bit(thing.at) for thing in dropped if is_unlit and thing.item == TORCH]
    yield _Wish(CHEST, [] if should_retreat(world) else chests, _CHEST_DETOUR)
    yield _Wish(DROPPED, loot + torches, _CHEST_DETOUR)
    known = places(world, leader) if board.with_abilities else ()
    decisive = [p.section for p in known if max(p.entering, p.using) > _DECISIVE]
    yield _Wish(PLACE, [heart(board, index) for index in decisive])
    ways_out = [grid.mask(board.ways_out)] if board.stairs else []
    yield _Wish(STAIRS, ways_out if needs.out else [])
    captives = _at_hand(world, (captive.at for captive in world.captives))
    yield _Wish(CAPTIVE, captives if kinds <= {"rescue", "leave"} else [])
    yield _Wish(FOE, [beside(world, foe) for foe in world.foes() if _must_fall(world, foe)])
    sought = [i for i in new if board.sections[i].quest or board.sections[i].sought]
    yield _Wish(ENTER, [heart(board, index) for index in sought])
    if kinds & {"slay", "all"}:
        rooms = [i for i in new if board.sections[i].kind == ROOM and i not in world.explored.met]
        yield _Wish(ENTER, [heart(board, index) for index in rooms], _CHEST_DETOUR)
    yield _Wish(WAY_ON, [grid.bit(inside) for inside, _ in open_ways(world)])
    levers = _at_hand(world, (lever.at for lever in world.levers if not lever.pulled))
    yield _Wish(LEVER, levers if needs.key else [])
    is_thorough = needs.key or not kinds.isdisjoint(("slay", "all"))
    yield _Wish(ENTER, [heart(board, index) for index in new if is_thorough])
    yield _Wish(CHEST, chests if needs.treasure or needs.key else [])
    yield _Wish(DROPPED, loot if needs.treasure or needs.key else [])
    yield _Wish(LEVEL, [grid.mask(s.at for s in board.stairs if s.to == UNTRIED)])
    yield _Wish(CAPTIVE, captives)
    yield _Wish(LEVER, levers)
    yield _Wish(FOE, [beside(world, foe) for foe in world.foes() if needs.key])
    # Monsters may lurk in a room that looks empty, with what the quest is for.
    yield _Wish(ENTER, [heart(board, index) for index in new if "find" in kinds])
    unsearched = [board.area(i) for i in range(len(board.sections)) if searches(world, i)]
    if world.levels:
        # A secret door that is needed shows itself only to a party that stays on its level.
        lingers = world.explored.stuck <= world.quest.hint_after and not has_a_way_on(world)
        yield _Wish(SEARCH, (unsearched or [board.footing]) if lingers else [])
    yield _Wish(SEARCH, unsearched)
    yield _Wish(FOE, [beside(world, foe) for foe in world.foes()])
    is_over = world.explored.stuck > world.quest.hint_after or has_a_way_on(world)
    yield _Wish(STAIRS, ways_out if is_over else [])


def _must_fall(world: World, foe: Figure) -> bool:
    rooms = world.board.quest_rooms
    in_the_lair = foe.home in rooms or world.section_of(foe) in rooms
    return in_the_lair or "quarry" in foe.traits or "all" in goals(world)


@memo(256)
def heart(board: Board, index: int) -> int:
    """A few squares well inside a section."""
    floor, grid = board.area(index) & board.footing, board.grid
    middle = grid.bit(board.sections[index].middle)
    return (middle | grid.around(middle, SIDES)) & floor or floor


@memo(1024)
def _walls(board: Board, index: int) -> list[str]:
    facing = {toward(*way) for way in walled_sides(board, index)}
    return [name for direction, name in SIDES.items() if direction in facing]


def searches(world: World, index: int) -> list[str]:
    """What is left to search in a section, for a party that can do nothing better."""
    left = list(_walls(world.board, index)) if may_hide_doors(world, index) else []
    if wants_treasure(world) and world.board.sections[index].kind == ROOM:
        left.insert(0, ROOM)
    return [what for what in left if (index, what) not in world.explored.searched]

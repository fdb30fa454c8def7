"""Where the party is making for.

The tactician remembers nothing, so every hero works out the same aim from the board: the nearest
of the most pressing kind, measured from the best fighter. Walking toward it keeps it the nearest.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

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
_CHEST_DETOUR, _ANY_WAY = 14, FAR - 1
_DECISIVE = 1.4


class Aim(NamedTuple):
    kind: str
    squares: int


_Wish: TypeAlias = tuple[str, list[int], int]
"""A kind of aim, its places, and the most steps that it is worth."""


def goals(world: World) -> set[str]:
    return {goal.kind for goal in world.quest.goals}


def wants_treasure(world: World) -> bool:
    gold = sum(figure.gold for figure in world.figures + world.departed if figure.hero)
    return any(goal.kind == "find" or goal.gold > gold for goal in world.quest.goals)


def point_man(world: World) -> Figure | None:
    return max(world.heroes(), key=lambda hero: punch(world, hero), default=None)


def party_aim(world: World, shunned: int = 0) -> Aim | None:
    """The shunned rooms are entered only for treasure, or once there is no other way on."""
    leader = point_man(world)
    if leader is None:
        return None
    needs, others = _needs(world), elsewhere(world, leader) if world.levels else ()
    theirs = [(other, _wishes(other.world, needs, leader)) for other in others]
    for kind, spots, within in _wishes(world, needs, leader, shunned):
        if spots and (spot := _nearest(world, leader, spots, within)):
            return Aim(kind, spot)
        for other, wishes in theirs:
            if union(next(wishes)[1]) & other.floor and within > _CHEST_DETOUR:
                return Aim(LEVEL, other.stairs)
    return None


def _nearest(world: World, leader: Figure, spots: list[int], within: int) -> int:
    """A minor goal does not justify the risk of a leap."""
    start, squares, leaps = foothold(world, leader), union(spots), within > _CHEST_DETOUR
    if squares and len(spots) == 1 and not world.board.holes:
        # The party will need this way in any case.
        return squares if way_to(world, leader, squares).depth(start) <= within else 0
    nearest = squares and way_to(world, leader, start, squares, leaps).nearest(squares, 0, within)
    return next((spot for spot in spots if spot & nearest), 0)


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


def _at_hand(world: World, squares: list[Square]) -> list[int]:
    grid = world.board.grid
    return [grid.bit(at) | grid.neighbors((at,), compass(world).directions) for at in squares]


def _wishes(world: World, needs: _Needs, leader: Figure, shunned: int = 0) -> Iterator[_Wish]:
    """What the party might go to, the most pressing first. Every level has the same list."""
    board, grid, kinds = world.board, world.board.grid, goals(world)
    chests = _at_hand(world, [chest.at for chest in world.chests if not chest.opened])
    new = [index for index, squares in enumerate(world.explored.trodden) if not squares]
    lying = [thing for thing in world.dropped if not thing.thrower]
    dropped = lying and [t for t in lying if not world.figure_at(t.at)]
    loot = [grid.bit(thing.at) for thing in dropped if thing.item != TORCH]
    is_unlit = dropped and board.dark and not any(figure.light for figure in world.heroes())
    torches = [grid.bit(thing.at) for thing in dropped if is_unlit and thing.item == TORCH]
    yield CHEST, [] if should_retreat(world) else chests, _CHEST_DETOUR
    yield DROPPED, loot + torches, _CHEST_DETOUR
    known = places(world, leader) if board.with_abilities and world.rules.own else ()
    decisive = [p.section for p in known if max(p.entering, p.using) > _DECISIVE]
    yield PLACE, [heart(board, index) for index in decisive], _ANY_WAY
    ways_out = [grid.cover(tuple(board.ways_out))] if board.stairs else []
    yield STAIRS, ways_out if needs.out else [], _ANY_WAY
    captives = _at_hand(world, [captive.at for captive in world.captives])
    yield CAPTIVE, captives if kinds <= {"rescue", "leave"} else [], _ANY_WAY
    yield FOE, [beside(world, foe) for foe in world.foes() if _must_fall(world, foe)], _ANY_WAY
    sought = [i for i in new if board.sections[i].quest or board.sections[i].sought]
    yield ENTER, [heart(board, index) for index in sought], _ANY_WAY
    if kinds & {"slay", "all"}:
        rooms = [i for i in new if board.sections[i].kind == ROOM and i not in world.explored.met]
        hearts = [heart(board, index) for index in rooms]
        yield ENTER, [h for h in hearts if "all" in kinds or not h & shunned], _CHEST_DETOUR
    ways = [grid.bit(inside) for inside, _ in open_ways(world)]
    yield WAY_ON, [way for way in ways if not way & shunned] if shunned else [], _ANY_WAY
    yield WAY_ON, ways, _ANY_WAY
    levers = _at_hand(world, [lever.at for lever in world.levers if not lever.pulled])
    yield LEVER, levers if needs.key else [], _ANY_WAY
    is_thorough = needs.key or not kinds.isdisjoint(("slay", "all"))
    yield ENTER, [heart(board, index) for index in new if is_thorough], _ANY_WAY
    yield CHEST, chests if needs.treasure or needs.key else [], _ANY_WAY
    yield DROPPED, loot if needs.treasure or needs.key else [], _ANY_WAY
    yield LEVEL, [grid.mask(s.at for s in board.stairs if s.to == UNTRIED)], _ANY_WAY
    yield CAPTIVE, captives, _ANY_WAY
    yield LEVER, levers, _ANY_WAY
    yield FOE, [beside(world, foe) for foe in world.foes() if needs.key], _ANY_WAY
    # Monsters may lurk in a room that looks empty, with what the quest is for.
    yield ENTER, [heart(board, index) for index in new if "find" in kinds], _ANY_WAY
    unsearched = [board.area(i) for i in range(len(board.sections)) if searches(world, i)]
    if world.levels:
        # A secret door that is needed shows itself only to a party that stays on its level.
        lingers = world.explored.stuck <= world.quest.hint_after and not has_a_way_on(world)
        yield SEARCH, (unsearched or [board.footing]) if lingers else [], _ANY_WAY
    yield SEARCH, unsearched, _ANY_WAY
    yield FOE, [beside(world, foe) for foe in world.foes()], _ANY_WAY
    is_over = world.explored.stuck > world.quest.hint_after or has_a_way_on(world)
    yield STAIRS, ways_out if is_over else [], _ANY_WAY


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

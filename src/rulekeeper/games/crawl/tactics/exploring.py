"""An exploration turn: keep together, see to wounds and gear, and push on."""

from collections.abc import Iterator

from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.board import ROOM
from rulekeeper.games.crawl.deeds import Deed
from rulekeeper.games.crawl.doors import OpenDoor
from rulekeeper.games.crawl.endings import Leave
from rulekeeper.games.crawl.figures import Figure
from rulekeeper.games.crawl.routes import in_pit, reach
from rulekeeper.games.crawl.searching import SearchRoom, SearchWall
from rulekeeper.games.crawl.space import bodies
from rulekeeper.games.crawl.tactics import aims
from rulekeeper.games.crawl.tactics.aims import Aim, party_aim
from rulekeeper.games.crawl.tactics.magic import holds_thrall, kindle, spy
from rulekeeper.games.crawl.tactics.melee import attacks
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.shooting import shots
from rulekeeper.games.crawl.tactics.supplies import errands, first_aid, refit
from rulekeeper.games.crawl.tactics.travel import climb, go_along
from rulekeeper.games.crawl.tactics.values import punch
from rulekeeper.games.crawl.tactics.ways import FAR, Way, foothold, way_to
from rulekeeper.games.crawl.treasure import OpenChest, chests_beside
from rulekeeper.games.crawl.world import World

TOGETHER = 8
"""The party is together when nobody is more steps than this from the door."""
PATIENCE = 4
"""Once in so many turns nobody waits for anyone: a friend may be a player who will not come."""
_BARELY_ENTERED = 8
_PUSH_ON, _ARRIVE, _PASTIME = 0.1, 0.2, 0.02


def explore(look: Outlook) -> Iterator[Advice]:
    world, me = look.world, look.me
    if look.turn.steps and not look.turn.acted:
        if look.enemies and not look.turn.moved:
            yield from (
                a for a in (*attacks(look), *shots(look)) if getattr(a.action, "target", "")
            )
        yield from first_aid(look)
        yield from refit(look)
        yield from kindle(look)
    if me.swayed:
        yield from _hunt(look)
    elif not (holds_thrall(look) and not _impatient(world)):
        yield from errands(look) or push_on(look)


def _impatient(world: World) -> bool:
    return world.turn % PATIENCE == 0


def _hunt(look: Outlook) -> Iterator[Advice]:
    goal = 0
    for enemy in look.enemies:
        goal |= look.around(enemy)
    if deed := go_along(look, way_to(look.world, look.me, goal, look.here)):
        yield Advice(deed, _PUSH_ON, f"{look.me.name} goes for its old friends.")


def push_on(look: Outlook) -> Iterator[Advice]:
    """Toward the party's aim, and what is to be done there."""
    world, me = look.world, look.me
    aim = _entered_just_now(look) or party_aim(world)
    if aim is None:
        if in_pit(world, me) and (deed := climb(look)):
            yield Advice(deed, _PUSH_ON, f"{me.name} climbs out of the pit.")
        return
    way = way_to(world, me, aim.squares)
    depths = [way.depth(foothold(world, friend)) for friend in look.friends]
    stragglers = [f for f, d in zip(look.friends, depths, strict=True) if TOGETHER < d < FAR]
    waits = any(f.hero for f in stragglers) and not _impatient(world)
    yield from _on_arrival(look, aim, waits)
    if aim.kind == aims.WAY_ON and not waits and not world.combat:
        yield from spy(look, aim.squares, way.depth(look.here))
    if deed := go_along(look, way, _short_by(look, aim, way, depths, waits)):
        yield Advice(deed, _PUSH_ON, f"{me.name} makes for {aims.WORDS[aim.kind]}.")
    elif me.hero and not look.turn.moved and not world.combat:
        yield from _pastime(look)


def _entered_just_now(look: Outlook) -> Aim | None:
    """A room that only looks empty may not be: nobody is left in one alone."""
    world = look.world
    for friend in look.friends:
        index = world.section_of(friend)
        is_new = world.explored.trodden[index].bit_count() <= _BARELY_ENTERED
        is_goal = world.board.sections[index].quest and index not in world.explored.met
        if is_new and is_goal and friend.hero and friend.id not in world.queue:
            return Aim(aims.ENTER, aims.heart(world.board, index))
    return None


def _short_by(look: Outlook, aim: Aim, way: Way, depths: list[int], waits: bool) -> int:
    """How many steps short of the aim the figure should stop."""
    world, me = look.world, look.me
    if aim.kind in (aims.SEARCH, aims.STAIRS) or (aim.kind == aims.CHEST and me.hero):
        return 0
    if (look.frail or not me.hero) and (first := _vanguard(look, way, depths)) is not None:
        return first + 1
    if not waits or aim.kind == aims.CHEST:
        return 0
    if aim.kind == aims.WAY_ON:
        return int(any(look.grid.bit(inside) & aim.squares for inside, _ in world.board.openings))
    return TOGETHER // 2


def _vanguard(look: Outlook, way: Way, depths: list[int]) -> int | None:
    """The depth of the foremost fighter, if this figure can leave the lead to him."""
    world, me = look.world, look.me
    least = punch(world, me) if me.hero else -1
    pairs = zip(depths, look.friends, strict=True)
    fighters = [(depth, f) for depth, f in pairs if f.hero and punch(world, f) > least]
    if not fighters or (me.hero and _impatient(world)):
        return None
    depth, fighter = min(fighters, key=lambda pair: pair[0])
    mine = way.depth(look.here)
    if depth > mine and not _gets_by(look, fighter, way, mine):
        return None
    return max(0, depth - TOGETHER // 2) if fighter.id in world.queue else min(depth, mine)


def _gets_by(look: Outlook, fighter: Figure, way: Way, depth: int) -> bool:
    ahead = sum(way.layers[:depth]) & ~bodies(look.world, look.friends)
    return bool(ahead & reach(look.world, fighter, 3 * TOGETHER).ends)


def _on_arrival(look: Outlook, aim: Aim, waits: bool) -> Iterator[Advice]:
    world, me = look.world, look.me
    there, deeds = look.here & aim.squares, list[tuple[Deed, str]]()
    if world.chests and not world.combat:
        deeds += [(OpenChest(me.id, at), "A chest is at hand.") for at in chests_beside(world, me)]
    if there and aim.kind == aims.WAY_ON and not waits:
        beyond = [outside for inside, outside in world.board.ways_on if inside == me.at]
        deeds += [(OpenDoor(me.id, square), "The party is ready at the door.") for square in beyond]
    elif there and aim.kind == aims.STAIRS:
        deeds.append((Leave(me.id), "Nothing more can be done down here."))
    elif aim.kind == aims.SEARCH and me.hero:
        for what in aims.searches(world, world.section_of(me))[:1]:
            deed = SearchRoom(me.id) if what == ROOM else SearchWall(me.id, what)
            deeds.append((deed, "There is no way on, so the party must search."))
    yield from (Advice(deed, _ARRIVE, why) for deed, why in deeds if look.may(deed))


def _pastime(look: Outlook) -> Iterator[Advice]:
    """A search costs an idle hero only the risk of a counter, which a fresh party can bear."""
    world, search = look.world, SearchRoom(look.me.id)
    fresh = all(hero.wounds == hero.max_wounds for hero in world.heroes())
    if (aims.wants_treasure(world) or (fresh and not world.counters)) and look.may(search):
        yield Advice(
            search, _PASTIME, f"{look.me.name} has time to search while the others come up."
        )

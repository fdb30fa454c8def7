"""Keeping the party together: who waits for whom, and who goes first."""

from rulekeeper.games.crawl.dungeon.explore import when_laid
from rulekeeper.games.crawl.model.board import ROOM
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.near_stairs import gathering
from rulekeeper.games.crawl.space.routes import reach
from rulekeeper.games.crawl.tactics.attack_odds import FATE_WOUNDS
from rulekeeper.games.crawl.tactics.distances import FAR, Way, foothold, way_to
from rulekeeper.games.crawl.tactics.fighters import punch
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.quest import goals
from rulekeeper.games.crawl.tactics.quest.goals import Aim
from rulekeeper.games.crawl.turns.actions import EXPLORING_STEPS
from rulekeeper.games.crawl.turns.encounters import BringOutMonsters
from rulekeeper.geometry.squares import Square, union

TOGETHER = 7
"""The party is together when no hero is more steps than this from the door."""
PATIENCE = 10
"""Once in so many turns nobody waits for anyone: a friend may be a player who will not come."""
_WARY_PATIENCE, _AT_HIS_BACK, _AS_HARDY = 30, 5, 1.15
_WELL_INSIDE = 2
_BARELY_ENTERED = 14


def is_impatient(world: World) -> bool:
    return world.turn % PATIENCE == 0


def is_hurried(world: World) -> bool:
    """For two turns in ten nobody runs errands, so that none can hold the party up for ever."""
    return (world.turn + 1) % PATIENCE < 2


def may_be_an_ambush(world: World, index: int) -> bool:
    """Whether a room that looks empty could hold monsters, by the rules in play."""
    if world.board.sections[index].kind != ROOM or index in world.explored.met:
        return False
    return BringOutMonsters(index) not in when_laid(world, index)


def side_rooms(world: World) -> int:
    """The squares of the rooms that may be ambushes, and that the quest does not name."""
    sections = enumerate(world.board.sections)
    new = (i for i, room in sections if not (room.quest or room.sought or world.entered(i)))
    return union(world.board.area(index) for index in new if may_be_an_ambush(world, index))


def _hardiness(hero: Figure) -> float:
    """Roughly in proportion to the blows that he can stand."""
    return (hero.wounds + FATE_WOUNDS * hero.fate) * (hero.ws + 3) / max(2, 13 - hero.toughness)


def room_just_entered(look: Outlook) -> Aim | None:
    """Nobody is left alone in a room that only looks empty."""
    world = look.world
    if is_impatient(world):
        return None
    here = world.board.area(world.section_of(look.me))
    for friend in [f.figure for f in look.friends if not f.body & here]:
        index = world.section_of(friend)
        if not friend.hero or friend.id in world.queue or index in world.explored.met:
            continue
        most = min(_BARELY_ENTERED, len(world.board.sections[index].squares) // 2)
        if world.explored.trodden[index].bit_count() <= most and may_be_an_ambush(world, index):
            return Aim(goals.FRIEND, goals.heart(world.board, index))
    return None


def is_awaited(world: World, stairs: Square) -> bool:
    """Whether a captive, or a henchman who would be left behind, is still on the way there."""
    party = gathering(world, stairs)
    for figure in (f for f in party.far + party.cut_off if not f.hero):
        here = foothold(world, figure)
        if way_to(world, figure, world.board.grid.bit(stairs), here).depth(here) < FAR and (
            "captive" in figure.traits or not is_impatient(world)
        ):
            return True
    return False


class Column:
    """The party along a way, as the figure that is up sees it."""

    def __init__(self, look: Outlook, way: Way) -> None:
        self._look, self._way, world = look, way, look.world
        self.depth = way.depth(foothold(world, look.me))
        self._heroes: list[tuple[int, Figure]] = []
        for friend in look.friends:
            if friend.figure.hero and (depth := way.depth(foothold(world, friend.figure))) < FAR:
                self._heroes.append((depth, friend.figure))
        self.barred = 0
        """Where `short_by` has found that the figure must not wait."""
        self.is_strung_out = not self._is_gathered()

    def _is_gathered(self, depth: int = 0, grace: int = 0) -> bool:
        """Whether all are near this depth, allowing some steps to those who have yet to move."""
        world = self._look.world
        return is_impatient(world) or all(
            behind - depth <= TOGETHER + grace * (hero.id in world.queue)
            for behind, hero in self._heroes
        )

    def short_by(self, aim: Aim) -> int:
        """How many steps short of the aim the figure should stop."""
        look = self._look
        if aim.kind in (goals.SEARCH, goals.STAIRS, goals.LEVEL, goals.FRIEND):
            return 0
        if aim.kind in (goals.DROPPED, goals.LEVER, goals.CAPTIVE):
            return 0 if look.me.hero else _WELL_INSIDE
        stops = [self._at_a_threshold()]
        if not look.me.hero or (look.frail and aim.kind != goals.CHEST):
            stops.append(self._behind_the_fighters())
        if self.is_strung_out and aim.kind == goals.FOE:
            stops.append(TOGETHER)
        elif self.is_strung_out and aim.kind == goals.WAY_ON:
            openings = look.grid.mask(inside for inside, _ in look.world.board.openings)
            stops.append(bool(openings & aim.squares))
        return max(stops)

    def _at_a_threshold(self) -> int:
        """Just outside a room that may be an ambush or, once all can follow, just inside."""
        world, look = self._look.world, self._look
        new = [index for index, squares in enumerate(world.explored.trodden) if not squares]
        rooms = union([world.board.area(i) for i in new if may_be_an_ambush(world, i)])
        if not rooms & look.routes.ends or not (target := self._way.nearest(look.routes.ends)):
            return 0
        path = look.routes.path(look.best(target)) or ()
        inside = next((bit for bit in map(look.grid.bit, path) if bit & rooms), 0)
        if not inside:
            return 0
        depth = self._way.depth(inside)
        if look.is_wary and self._is_first_in(depth):
            return depth
        if not look.is_wary and self._is_gathered(depth, EXPLORING_STEPS - TOGETHER):
            return max(0, depth - _WELL_INSIDE)
        self.barred = rooms
        return depth + 1

    def _is_first_in(self, depth: int) -> bool:
        """Of a wary party the hardiest goes in, once the rest are at his back."""
        world, most = self._look.world, _AS_HARDY * _hardiness(self._look.me)
        return world.turn % _WARY_PATIENCE == 0 or all(
            behind - depth <= _AT_HIS_BACK * (1 + (hero.id in world.queue))
            and _hardiness(hero) <= most
            for behind, hero in self._heroes
        )

    def _behind_the_fighters(self) -> int:
        world, me = self._look.world, self._look.me
        least = punch(world, me) if me.hero else -1
        fighters = [(depth, hero) for depth, hero in self._heroes if punch(world, hero) > least]
        if not fighters or (me.hero and is_impatient(world)):
            return 0
        depth, fighter = min(fighters, key=lambda pair: pair[0])
        if depth > self.depth:
            ahead = union(self._way.layers[: self.depth])
            gets_by = ahead & reach(world, fighter, 2 * EXPLORING_STEPS).ends
            return self.depth if gets_by else 0
        return 1 + (max(0, depth - TOGETHER // 2) if fighter.id in world.queue else depth)

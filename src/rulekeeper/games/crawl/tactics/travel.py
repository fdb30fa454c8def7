"""The next thing to do on a way: climb, leap, open a door or walk."""

from rulekeeper.games.crawl.movement.doors import OpenDoor, doors_beside
from rulekeeper.games.crawl.movement.leap import ClimbOut, Leap
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.space.routes import in_pit, one_step
from rulekeeper.games.crawl.tactics.distances import FAR, Way
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.turns.actions import Deed


def go_along(look: Outlook, way: Way, short_by: int = 0, barred: int = 0) -> Deed | None:
    """What takes the figure nearer the goal, stopping so many steps short of it."""
    if in_pit(look.world, look.me):
        return climb(look, way)
    depth = way.depth(look.here)
    if depth <= short_by or depth == FAR:
        return None
    ends = look.ends & ~barred
    while (nearer := way.nearest(ends, short_by, depth - 1)) and way.shuns:
        # A move takes the shortest path, which may cut through what the way goes round.
        if not way.shuns & look.grid.mask(look.routes.path(square := look.best(nearer)) or ()):
            break
        ends ^= look.grid.bit(square)
    if nearer:
        return Move(look.me.id, look.best(nearer))
    return _leap(look, way) or _door(look, way, depth)


def climb(look: Outlook, way: Way | None = None) -> Deed | None:
    grid = look.grid
    free = one_step(look.world, look.me)
    best = (way and way.nearest(free)) or free
    deed = ClimbOut(look.me.id, grid.first(best)) if best else None
    return deed if deed and look.may(deed) else None


def _leap(look: Outlook, way: Way) -> Deed | None:
    leaps = (Leap(look.me.id, c.landing) for c in way.leaps if c.brink == look.me.at)
    return next(filter(look.may, leaps), None)


def _door(look: Outlook, way: Way, depth: int) -> Deed | None:
    for door, beyond in doors_beside(look.world, look.me):
        if not door.open and way.depth(look.touching(look.grid.bit(beyond))) < depth:
            deed = OpenDoor(look.me.id, beyond)
            if look.may(deed):
                return deed
    return None

"""Moves in a trial battle. Enemies bar a narrow way, and only so many can touch one model."""

import math

from rulekeeper.games.skirmish.tactics.planning.field import (
    BEHIND,
    CATCHES,
    CONTACT,
    DOWN,
    HURTS,
    IN_FRONT,
    LOST,
    NERVE_DIE,
    RADIUS,
    START_DIE,
    STARTING,
    STATE,
    STEADY,
    WAY_DIE,
    WOUNDS,
    Field,
    X,
    Y,
    cell_of,
    enemies_of,
    gap_between,
)
from rulekeeper.games.skirmish.tactics.planning.grid import (
    FAR,
    Grid,
    cell_at,
    has_room,
    hazard_at,
    is_a_run,
    way_cost,
)
from rulekeeper.games.skirmish.tactics.planning.striking import wound
from rulekeeper.geometry.plane.compiling import Floats, inlined, inner
from rulekeeper.geometry.plane.kernels import norm

_SLANTS = tuple((math.cos(a), math.sin(a)) for a in (0, 0.55, -0.55, 1.1, -1.1, 1.65, -1.65))
"""Where on an enemy a model may touch it, from the side that faces it."""
_LAST_STEP, _STRIDE = 0.8, 0.6


@inner
def fits(f: Field, grid: Grid, a: int, x: float, y: float, in_passing: bool) -> bool:
    """In passing, only standing enemies are in its way."""
    if not has_room(grid, x, y):
        return False
    for b in enemies_of(f, a) if in_passing else range(f.count):
        dx, dy = f.models[b, X] - x, f.models[b, Y] - y
        contact = f.cards[a, RADIUS] + f.cards[b, RADIUS] - CONTACT
        is_under = dx * dx + dy * dy < contact * contact and b != a
        if is_under and f.models[b, STATE] < (DOWN if in_passing else LOST):
            return False
    return True


@inlined
def _go(f: Field, grid: Grid, a: int, x: float, y: float, short: float, budget: float) -> float:
    models, here, end = f.models, cell_of(f, grid, a), cell_at(grid, x, y)
    while here != end and not is_a_run(grid, here, end):
        left = way_cost(grid, here, end)
        if left >= FAR or left <= short + grid.size:
            budget *= left < FAR
            break
        here = grid.nexts[end, here]
        step = left - way_cost(grid, here, end)
        if step > budget + grid.size / 2:
            return 0.0
        budget -= step
        models[a, X], models[a, Y] = grid.spots[here, 0], grid.spots[here, 1]
    apart = norm(x - models[a, X], y - models[a, Y])
    gone = max(0.0, min(budget, apart - short))
    models[a, X] += (x - models[a, X]) * gone / (apart + 1e-9)
    models[a, Y] += (y - models[a, Y]) * gone / (apart + 1e-9)
    return max(0.0, budget - gone)


@inner
def march(f: Field, grid: Grid, a: int, x: float, y: float, short: float, budget: float) -> float:
    """Toward a point, until it is so far short of it or is barred. Returns the budget left."""
    models, x0, y0 = f.models, f.models[a, X], f.models[a, Y]
    left = _go(f, grid, a, x, y, short, budget)
    stop = length = norm(models[a, X] - x0, models[a, Y] - y0) + 1e-9
    ux, uy = (models[a, X] - x0) / length, (models[a, Y] - y0) / length
    for b in enemies_of(f, a):
        bx, by, contact = models[b, X], models[b, Y], f.cards[a, RADIUS] + f.cards[b, RADIUS]
        along, across = (bx - x0) * ux + (by - y0) * uy, (bx - x0) * uy - (by - y0) * ux
        if abs(across) > contact - CONTACT or along <= 0 or models[b, STATE] >= DOWN:
            continue
        before = along - math.sqrt(contact * contact - across * across)
        if before < stop - CONTACT and not (
            fits(f, grid, a, bx + uy * contact, by - ux * contact, True)
            or fits(f, grid, a, bx - uy * contact, by + ux * contact, True)
        ):
            stop = max(0.0, before)
    models[a, X], models[a, Y] = x0 + ux * stop, y0 + uy * stop
    return float(left + length - stop)


@inner
def close_on(f: Field, grid: Grid, a: int, b: int, gap: float, budget: float) -> float:
    """To within a gap of an enemy; with none, into contact if there is room. As `march`."""
    models, contact = f.models, f.cards[a, RADIUS] + f.cards[b, RADIUS]
    x, y = models[b, X], models[b, Y]
    left = march(f, grid, a, x, y, contact + max(gap, _LAST_STEP), budget)
    apart = gap_between(f, a, b)
    if gap or not CONTACT < apart <= _LAST_STEP + CONTACT:
        return left
    dx, dy = models[a, X] - x, models[a, Y] - y
    dx, dy = dx * contact / (apart + contact), dy * contact / (apart + contact)
    for cosine, sine in _SLANTS:
        to_x, to_y = x + dx * cosine - dy * sine, y + dy * cosine + dx * sine
        step = apart + contact * (1 - cosine)
        if step <= left + CONTACT and fits(f, grid, a, to_x, to_y, False):
            models[a, X], models[a, Y] = to_x, to_y
            return max(0.0, left - step)
    return left


@inner
def escapes(f: Field, a: int, harm: Floats, die: int) -> bool:
    """A model meets a hazard. Returns whether it may go on."""
    if f.dice[a, die] < harm[HURTS]:
        wound(f, a, harm[WOUNDS], f.dice[a, NERVE_DIE])
    return bool(f.models[a, STATE] == STEADY and f.dice[a, die] >= harm[CATCHES])


@inner
def may_set_out(f: Field, grid: Grid, a: int) -> bool:
    """The ground acts on a model that is activated."""
    hazard = hazard_at(grid, f.models[a, X], f.models[a, Y])
    return hazard < 0 or escapes(f, a, f.hazards[a, hazard, STARTING], START_DIE)


@inner
def arrives(f: Field, grid: Grid, a: int, x: float, y: float) -> bool:
    """A model that has moved from a point meets the hazards on the line, which may stop it."""
    dx, dy, last = f.models[a, X] - x, f.models[a, Y] - y, hazard_at(grid, x, y)
    strides = int(norm(dx, dy) / _STRIDE + 1) * (grid.hazard_count > 0)
    for stride in range(1, strides + 1):
        at_x, at_y = x + dx * stride / strides, y + dy * stride / strides
        hazard = hazard_at(grid, at_x, at_y)
        if hazard >= 0 and hazard != last:
            is_against = dx * grid.facings[hazard, 0] + dy * grid.facings[hazard, 1] < 0
            if not escapes(f, a, f.hazards[a, hazard, IN_FRONT if is_against else BEHIND], WAY_DIE):
                f.models[a, X], f.models[a, Y] = at_x, at_y
                return False
            last = hazard
    return True


@inner
def nearest_goal(f: Field, grid: Grid, a: int) -> tuple[float, int]:
    """The cost to the cheapest free spot on the place to hold, and its row: -1 if there is none."""
    least, found, here = FAR, -1, cell_of(f, grid, a)
    for i in range(grid.goal_count):
        x, y = grid.goals[i, 0], grid.goals[i, 1]
        cost, there = norm(x - f.models[a, X], y - f.models[a, Y]), cell_at(grid, x, y)
        if cost < least and not is_a_run(grid, here, there):
            cost = way_cost(grid, here, there)
        if cost < least and fits(f, grid, a, x, y, False):
            least, found = cost, i
    return least, found

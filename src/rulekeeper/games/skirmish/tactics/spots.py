"""The kernel that scores the spots where a model might end its move, in points of models.

Its view of routes and cover is rough. `maneuvers` asks the rules about the spots that win.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from rulekeeper.games.skirmish.model.measures import LARGEST_BASE, TOUCH
from rulekeeper.games.skirmish.space.bases import BLOCKS, IS_RED, NUMBER, RADIUS, X, Y
from rulekeeper.games.skirmish.tactics.lineup import (
    IS_STEADY,
    OUR_BLOW,
    OUR_SHOT,
    RANGE,
    SPEED,
    THEIR_MELEE,
    THEIR_SHOT,
)
from rulekeeper.geometry.plane.compiling import Floats, allocating, inlined, inner, kernel
from rulekeeper.geometry.plane.glimpses import HIDDEN, glimpse, is_screened
from rulekeeper.geometry.plane.hops import Ground, leg_between, toll_along
from rulekeeper.geometry.plane.kernels import clearance_within, norm, toll_on
from rulekeeper.geometry.plane.tracks import EPSILON, Point

TOUCHED, STOOD_ON, HEIGHT, PERIL_TOUCHED, PERIL_ON, IS_HELD = range(6)
"""A row of `grounds`: what a zone is worth, by what it multiplies danger, and if it is to hold."""
PULL, NEAR_ENOUGH, POINTS = range(3)
"""A goal's first row in `goals`. So many rows follow, with the points of the way there."""
NO_MERIT, HIDES, COVERS, IS_HIGH, HOLDS = range(5)
OPEN_SPOT, CONTACT = -1, -2
_HEEDED, _TARGETS, _KEPT = 8, 3, 4
"""The nearest enemies that count, those of them that are targets, and the spots to return."""
_HINDERED = 0.5
"""What is left of a shot through cover, or into a melee."""
_UNSEEN = 0.3
"""What is left of their shot at a hidden model, since they can move."""
_DETOUR = 1.5
"""A guess at the way around to a vantage that no straight line reaches."""


class Mover(NamedTuple):
    row: int
    speed: float
    toll: float
    """What any move from here pays."""
    reach: float
    """Of the melee attack that it could make after a move; below 0 if it could make none."""
    range: float
    has_shot: bool
    """It has shot, or can from where it stands."""
    caution: float
    holding: float
    is_free: bool
    doubt: float
    """The most that the ways to the given spots may risk."""


Zones: TypeAlias = tuple[Floats, Floats]
Scenery: TypeAlias = tuple[Zones, Zones, Zones, Floats, Zones, Zones, Floats]
"""What tolls or bars a move; bars stopping; screens, and how; covers; is stood on; vantages."""
Spot: TypeAlias = tuple[float, float, float, int, float, int, bool, int, int, float]
"""Score, x and y; the row of `given`, or its kind; a blow's worth, target and whether it is a shot;
its merit, and the enemy which that concerns; and the part of the score that the goals make."""
Near: TypeAlias = tuple[Floats, Floats, Floats]
"""The models' bases, their duels, and the heeded enemies: row, rival and gap."""
_ROW, _RIVAL, _GAP = range(3)


@inlined
def _gap(models: Floats, row: int, x: float, y: float, radius: float) -> float:
    return float(norm(models[row, X] - x, models[row, Y] - y) - models[row, RADIUS] - radius)


@inner
def _nearest(models: Floats, row: int, is_red: float, but: int) -> tuple[float, int]:
    """The gap to the nearest standing model of a side, and its row."""
    least, found = math.inf, -1
    x, y, radius = models[row, X], models[row, Y], models[row, RADIUS]
    for other in range(len(models)):
        is_near = abs(models[other, Y] - y) < least + LARGEST_BASE
        if is_near and models[other, IS_RED] == is_red and models[other, BLOCKS] and other != but:
            gap = _gap(models, other, x, y, radius)
            if gap < least:
                least, found = gap, other
    return least, found


@kernel
def nearest_foes(models: Floats, is_asked: bytes) -> list[tuple[int, float, int]]:
    """Some models' rows, each with the gap to the nearest standing enemy and its row, or -1."""
    found = []
    for row in range(len(models)):
        if is_asked[row]:
            gap, foe = _nearest(models, row, 1 - models[row, IS_RED], row)
            found.append((row, gap, foe))
    return found


@inlined
def _sort_by_gap(models: Floats, foes: Floats, x: float, y: float, radius: float) -> None:
    for i in range(len(foes)):
        row, rival = foes[i, _ROW], foes[i, _RIVAL]
        gap, at = _gap(models, int(row), x, y, radius), i
        while at and foes[at - 1, _GAP] > gap:
            for column in range(3):
                foes[at, column] = foes[at - 1, column]
            at -= 1
        foes[at, _ROW], foes[at, _RIVAL], foes[at, _GAP] = row, rival, gap


@inner
def _line(scenery: Scenery, near: Near, own: int, at: Point, foe: int, is_ours: bool) -> int:
    """What stands between a spot and an enemy, for our shot or for theirs."""
    models = near[0]
    one = (at[0], at[1], models[own, RADIUS], models[own, NUMBER])
    other = (models[foe, X], models[foe, Y], models[foe, RADIUS], models[foe, NUMBER])
    if glimpse(scenery[2][0], scenery[2][1], scenery[3], models, one, other) == HIDDEN:
        return HIDES
    start, end = (one, other) if is_ours else (other, one)
    return COVERS if is_screened(scenery[4][0], scenery[4][1], start, end, TOUCH) else NO_MERIT


@inlined
def _threat(duels: Floats, foes: Floats, i: int) -> tuple[float, float]:
    """The harm to expect from an enemy's blows, and from its shots, in its next activation."""
    foe, rival, gap = int(foes[i, _ROW]), foes[i, _RIVAL], foes[i, _GAP]
    melee, shot, speed = duels[foe, THEIR_MELEE], duels[foe, THEIR_SHOT], duels[foe, SPEED]
    attention = duels[foe, IS_STEADY] * (1.0 if gap <= rival else 0.35)
    if rival <= TOUCH:
        return duels[foe, IS_STEADY] * 0.5 * melee * (gap <= TOUCH), 0.0
    if shot > 0 and TOUCH < gap <= duels[foe, RANGE] + speed / 2 and (shot >= melee or gap > speed):
        return 0.0, attention * shot
    return attention * melee * (1.0 if gap <= speed else 0.8 * (gap <= 2 * speed)), 0.0


@inlined
def _least_danger(near: Near) -> float:
    """If all their shots were hindered as much as can be."""
    danger = 0.0
    for i in range(len(near[2])):
        melee, shot = _threat(near[1], near[2], i)
        danger += melee + _UNSEEN * shot
    return danger


@inlined
def _danger(scenery: Scenery, near: Near, own: int, at: Point) -> tuple[float, int, int]:
    """The harm to expect from all; and what shelters the spot, and from whom."""
    danger, merit, from_whom = 0.0, NO_MERIT, -1
    for i in range(len(near[2])):
        foe, (melee, shot) = int(near[2][i, _ROW]), _threat(near[1], near[2], i)
        line = _line(scenery, near, own, at, foe, False) if shot else NO_MERIT
        danger += melee + shot * (_UNSEEN if line == HIDES else 0.55 if line else 1.0)
        if line and not merit:
            merit, from_whom = line, foe
    return danger, merit, from_whom


@inlined
def _best_blow(scenery: Scenery, near: Near, mover: Mover, at: Point) -> tuple[float, int, bool]:
    models, duels, foes = near
    best, target, is_shot, shots_left = 0.0, -1, False, 2
    for i in range(min(len(foes), _TARGETS)):
        foe, gap = int(foes[i, _ROW]), foes[i, _GAP]
        if gap <= TOUCH and models[foe, BLOCKS]:
            shots_left = 0
        if gap <= mover.reach and duels[foe, OUR_BLOW] > best:
            best, target, is_shot = duels[foe, OUR_BLOW], foe, False
        if shots_left and gap <= mover.range and duels[foe, OUR_SHOT] > best:
            line = _line(scenery, near, mover.row, at, foe, True)
            shot = duels[foe, OUR_SHOT] * (_HINDERED if line else 1.0)
            shot *= _HINDERED if foes[i, _RIVAL] <= TOUCH else 1.0
            shots_left -= line != HIDES
            if line != HIDES and shot > best:
                best, target, is_shot = shot, foe, True
    return best, target, is_shot


@inlined
def _to_go(terrain: Ground, way: Floats, at: Point) -> float:
    """By the cheapest straight line onto a way. Its rows are x, y and the cost from there."""
    if len(way) < 3:
        return norm(way[-1, 0] - at[0], way[-1, 1] - at[1])
    best = way[0, 2] + norm(way[0, 0] - at[0], way[0, 1] - at[1]) + _DETOUR
    for i in range(len(way) - 1, -1, -1):
        cost = way[i, 2] + norm(way[i, 0] - at[0], way[i, 1] - at[1])
        if cost < best:
            leg = leg_between(at, (way[i, 0], way[i, 1]))
            best = min(best, cost + toll_on(terrain[0], terrain[1], leg, terrain[3]))
    return float(best)


@inner
def _cost_the_ways(terrain: Ground, goals: Floats) -> None:
    first = 0
    while first < len(goals):
        last = first + int(goals[first, POINTS])
        for i in range(last - 1, first, -1):
            leg = leg_between((goals[i, 0], goals[i, 1]), (goals[i + 1, 0], goals[i + 1, 1]))
            toll = min(toll_on(terrain[0], terrain[1], leg, terrain[3]), 2 * _DETOUR)
            goals[i, 2] = goals[i + 1, 2] + norm(leg[2] - leg[0], leg[3] - leg[1]) + toll
        first = last + 1


@inlined
def _progress(terrain: Ground, goals: Floats, at: Point, has_shot: bool) -> float:
    """A shooter with nothing to shoot at goes on closing in, however near it is."""
    total, first = 0.0, 0
    while first < len(goals):
        pull, enough = goals[first, PULL], goals[first, NEAR_ENOUGH]
        beyond = first + int(goals[first, POINTS]) + 1
        far = _to_go(terrain, goals[first + 1 : beyond], at)
        total -= pull * (max(far - enough, 0.0) + (0.0 if has_shot else 0.3 * min(far, enough)))
        first = beyond
    return total


@inlined
def _footing(
    zones: Zones, grounds: Floats, at: Point, radius: float
) -> tuple[float, float, float, bool]:
    """What the ground is worth, and its height; by what it multiplies danger; if it is to hold."""
    good = bad = height = 0.0
    touched = stood_on = 1.0
    is_held = False
    for z in range(len(grounds)):
        gap = clearance_within(zones[0], zones[1][z], at[0], at[1], radius + TOUCH)
        if gap <= radius + TOUCH:
            is_on = gap < radius - TOUCH
            value = grounds[z, TOUCHED] + is_on * grounds[z, STOOD_ON]
            good, bad = max(good, value), min(bad, value)
            height = max(height, (gap < -EPSILON) * grounds[z, HEIGHT])
            touched = max(touched, grounds[z, PERIL_TOUCHED])
            stood_on = max(stood_on, is_on * grounds[z, PERIL_ON])
            is_held |= is_on and grounds[z, IS_HELD] > 0
    return good + bad, height, touched * stood_on, is_held


Scene: TypeAlias = tuple[Scenery, Near, Ground, Floats, Floats]


@inlined
def _scored(scene: Scene, mover: Mover, at: Point, cost: float, source: int, bar: float) -> Spot:
    """A spot that cannot reach the bar is not looked at from the enemy's side."""
    scenery, near, terrain, grounds, goals = scene
    value, height, peril, is_held = _footing(scenery[5], grounds, at, near[0][mover.row, RADIUS])
    won, target, is_shot = 0.0, -1, False
    if 0 < cost <= mover.speed + EPSILON:
        won, target, is_shot = _best_blow(scenery, near, mover, at)
    has_shot = won > 0 or (mover.has_shot and (cost == 0 or mover.range < 0))
    progress = _progress(terrain, goals, at, has_shot)
    prize, fear = height + is_held * mover.holding, mover.caution * peril
    danger, merit, from_whom = _least_danger(near), NO_MERIT, -1
    if value + (prize - fear * danger) + progress + won - 0.002 * cost > bar:
        danger, merit, from_whom = _danger(scenery, near, mover.row, at)
    merit = HOLDS if is_held else IS_HIGH if height else merit
    score = value + (prize - fear * danger) + progress + won - 0.002 * cost
    return score, at[0], at[1], source, won, target, is_shot, merit, from_whom, progress


@inlined
def _at_best(scene: Scene, mover: Mover, at: Point) -> float:
    """What a spot would score if no terrain stood in the way of anything but their shots."""
    scenery, (models, duels, foes), _, grounds, goals = scene
    value, height, _, is_held = _footing(scenery[5], grounds, at, models[mover.row, RADIUS])
    value -= mover.caution * _least_danger(scene[1])
    won, first = 0.0, 0
    for i in range(len(foes)):
        foe, gap = int(foes[i, _ROW]), foes[i, _GAP]
        won = max(won, duels[foe, OUR_BLOW] * (gap <= mover.reach))
        won = max(won, duels[foe, OUR_SHOT] * (gap <= mover.range and i < _TARGETS))
    while first < len(goals):
        last = first + int(goals[first, POINTS])
        far = norm(goals[last, 0] - at[0], goals[last, 1] - at[1])
        value -= goals[first, PULL] * max(far - goals[first, NEAR_ENOUGH], 0.0)
        first = last + 1
    return value + height + is_held * mover.holding + won


@allocating
def _heeded(models: Floats, own: int) -> Floats:
    foes, count = np.empty((_HEEDED + 1, 3)), 0
    x, y, radius = models[own, X], models[own, Y], models[own, RADIUS]
    for row in range(len(models)):
        if models[row, IS_RED] != models[own, IS_RED]:
            foes[count, _ROW] = row
            _sort_by_gap(models, foes[: count + 1], x, y, radius)
            count = min(count + 1, _HEEDED)
    for i in range(count):
        foes[i, _RIVAL] = _nearest(models, int(foes[i, _ROW]), models[own, IS_RED], own)[0]
    return foes[:count]


@allocating
def _discs(models: Floats, mover: Mover) -> tuple[Floats, Floats]:
    """Where the model's center may not stop, and may not pass."""
    taken, barred = np.empty((len(models), 3)), np.empty((len(models), 3))
    own, others, enemies = models[mover.row], 0, 0
    for row in range(len(models)):
        x, y = models[row, X], models[row, Y]
        onto = models[row, RADIUS] + own[RADIUS] - TOUCH
        is_near = row != mover.row and norm(x - own[X], y - own[Y]) < mover.speed + onto
        taken[others, 0], taken[others, 1], taken[others, 2] = x, y, onto
        barred[enemies, 0], barred[enemies, 1], barred[enemies, 2] = x, y, onto
        others += is_near
        enemies += is_near and models[row, BLOCKS] > 0 and models[row, IS_RED] != own[IS_RED]
    return taken[:others], barred[:enemies]


@inlined
def _cost_to(terrain: Ground, stops: Ground, mover: Mover, start: Point, at: Point) -> float:
    """Of a straight move. Where none gets there, the negative of a guess at the way around."""
    length = norm(at[0] - start[0], at[1] - start[1]) + mover.toll
    if length > mover.speed or toll_along(stops, leg_between(at, at)) == math.inf:
        return math.inf
    toll = toll_along(terrain, leg_between(start, at))
    return length + toll if toll < math.inf else -length - _DETOUR


@kernel
def spots(
    scenery: Scenery,
    grounds: Floats,
    models: Floats,
    duels: Floats,
    mover: Mover,
    goals: Floats,
    given: Floats,
) -> list[Spot]:
    """The given spots (rows of x, y and cost) and, for a free model, the best within its speed."""
    taken, barred = _discs(models, mover)
    work = np.empty((2, 4 * max(len(scenery[0][0]), len(scenery[1][0])) + 4))
    terrain = (scenery[0][0], scenery[0][1], barred, work)
    stops, foes = (scenery[1][0], scenery[1][1], taken, work), _heeded(models, mover.row)
    targets = [int(foes[i, _ROW]) for i in range(min(len(foes), _TARGETS))]
    _cost_the_ways(terrain, goals)
    tried = [((given[i, 0], given[i, 1]), given[i, 2], i) for i in range(len(given))]
    x, y, radius = models[mover.row, X], models[mover.row, Y], models[mover.row, RADIUS]
    for foe in targets:
        apart = radius + models[foe, RADIUS]
        bearing = math.atan2(y - models[foe, Y], x - models[foe, X])
        may_close = mover.is_free and mover.reach >= 0 and _gap(models, foe, x, y, radius) > TOUCH
        for n in range(9 * may_close):
            angle = bearing + (n + 1) // 2 * (0.6 if n & 1 else -0.6)
            at = models[foe, X] + apart * math.cos(angle), models[foe, Y] + apart * math.sin(angle)
            cost = _cost_to(terrain, stops, mover, (x, y), at)
            if cost < math.inf:
                tried.append((at, cost if 0 < cost <= mover.speed else -mover.speed, CONTACT - foe))
                break
    scene = scenery, (models, duels, foes), terrain, grounds, goals
    found, best, fixed = [], -math.inf, len(tried)
    for n in range(fixed + (len(scenery[6]) + 20) * mover.is_free):
        turn = n - fixed - len(scenery[6])
        if n < fixed:
            at, cost, source = tried[n]
        elif turn < 0:
            at, source = (scenery[6][n - fixed, 0], scenery[6][n - fixed, 1]), OPEN_SPOT
        else:
            far = (mover.speed - mover.toll) * (0.98 if turn < 10 else 0.5)
            angle = turn * math.tau / 10
            at, source = (x + far * math.cos(angle), y + far * math.sin(angle)), OPEN_SPOT
        if n >= fixed and not 0.1 < norm(at[0] - x, at[1] - y) <= mover.speed:
            continue
        _sort_by_gap(models, foes, at[0], at[1], radius)
        if n >= fixed:
            if _at_best(scene, mover, at) < best:
                continue
            cost = _cost_to(terrain, stops, mover, (x, y), at)
            if abs(cost) > mover.speed or (cost < 0 <= turn):
                continue
        spot = _scored(scene, mover, at, abs(cost), source, -math.inf if n < fixed else best)
        if n < fixed or spot[0] > best:
            found.append(spot)
        # A spot that may be out of reach rules out no others, and one that may be risky fewer.
        if cost >= 0:
            best = max(best, spot[0] - (mover.doubt if 0 < n < fixed else 0.0))
    return found[:fixed] + found[max(fixed, len(found) - _KEPT) :]

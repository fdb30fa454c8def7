"""How a model spends its activation in a trial battle: much as the tactician would."""

import math

from rulekeeper.games.skirmish.tactics.planning.field import (
    ATTACKS,
    CHARGE,
    COMMAND,
    CONTACT,
    DOWN,
    EYES,
    HEALTH,
    HOLDS,
    LOST,
    MELEE,
    NEAR,
    NERVE,
    PRICE,
    RADIUS,
    RANGE,
    REACH,
    RECOVERY_DIE,
    RISING,
    ROUTING,
    SHOOTS,
    SHOT,
    SHOTS,
    SIDE,
    SPEED,
    STATE,
    STEADY,
    WILD,
    Field,
    X,
    Y,
    cell_of,
    enemies_of,
    gap_between,
    holders,
    nearest,
)
from rulekeeper.games.skirmish.tactics.planning.grid import (
    Grid,
    cell_at,
    has_room,
    is_a_run,
    is_on_place,
    line_between,
)
from rulekeeper.games.skirmish.tactics.planning.marching import (
    arrives,
    close_on,
    march,
    may_set_out,
    nearest_goal,
)
from rulekeeper.games.skirmish.tactics.planning.striking import (
    attack,
    attack_after_a_walk,
    best_aim,
    best_at,
    draw_free_attacks,
    gain,
    loose,
)
from rulekeeper.games.skirmish.tactics.spots import HIDES
from rulekeeper.geometry.plane.compiling import inlined, inner
from rulekeeper.geometry.plane.kernels import norm

_A_POINT = 0.15
"""What a command point is worth, in points of models."""


@inlined
def _shoots(f: Field, a: int) -> bool:
    return bool(f.cards[a, SHOOTS] and f.models[a, SHOTS] > 0)


@inlined
def _may_be_free(f: Field, a: int) -> bool:
    return bool(f.points[int(f.cards[a, SIDE])] >= f.cards[a, PRICE])


@inlined
def _free(f: Field, a: int) -> None:
    f.points[int(f.cards[a, SIDE])] -= f.cards[a, PRICE]


@inner
def _danger(f: Field, grid: Grid, a: int, x: float, y: float) -> float:
    """What it holds against a spot."""
    cards, danger = f.cards, 0.0
    for b in enemies_of(f, a):
        if f.models[b, STATE] != STEADY:
            continue
        gap = norm(f.models[b, X] - x, f.models[b, Y] - y) - cards[a, RADIUS] - cards[b, RADIUS]
        attention, speed = 1.0 if gap <= f.models[b, NEAR] + CONTACT else 0.35, cards[b, SPEED]
        if f.models[b, NEAR] <= CONTACT:
            attention = 0.5 * (gap <= CONTACT)
        if attention and _shoots(f, b) and CONTACT < gap <= cards[b, RANGE] + speed / 2:
            line = line_between(grid, cell_of(f, grid, b), cell_at(grid, x, y))
            share = 0.3 if line == HIDES else 0.55 if line else 1.0
            danger += attention * share * gain(f, b, a, SHOT, 0.0)
        elif attention and gap <= 2 * speed:
            share = cards[b, ATTACKS] * (1.0 if gap <= speed else 0.8)
            danger += attention * share * gain(f, b, a, MELEE, 0.0)
    return float(danger * f.caution[int(cards[a, SIDE])])


@inner
def _pull(f: Field, a: int, foe: int) -> float:
    """What an inch toward an enemy is worth."""
    melee, shot = f.cards[a, ATTACKS] * gain(f, a, foe, MELEE, 0.0), gain(f, a, foe, SHOT, 0.0)
    return float(0.5 * max(melee, shot * _shoots(f, a), 0.3) / max(f.cards[a, SPEED], 1.0))


@inner
def _fall_back(f: Field, grid: Grid, a: int, foe: int) -> bool:
    """A shooter that has shot steps back from a threat, as far as keeps it in range."""
    models, gap = f.models, gap_between(f, a, foe)
    x, y, apart = models[a, X], models[a, Y], gap + f.cards[a, RADIUS] + f.cards[foe, RADIUS]
    step = f.cards[a, SPEED] / apart
    to_x, to_y = x + (x - models[foe, X]) * step, y + (y - models[foe, Y]) * step
    if gap <= CONTACT or not (_may_be_free(f, a) and has_room(grid, to_x, to_y)):
        return False
    too_far = max(0.0, gap + f.cards[a, SPEED] - max(gap, 0.8 * f.cards[a, RANGE]))
    cost = _pull(f, a, foe) * too_far + _A_POINT * f.cards[a, PRICE] + 0.01
    here = _danger(f, grid, a, x, y)
    if here < cost or here - _danger(f, grid, a, to_x, to_y) < cost:
        return False
    _free(f, a)
    march(f, grid, a, to_x, to_y, 0.0, f.cards[a, SPEED])
    return True


@inner
def move_on(f: Field, grid: Grid, a: int, waits: bool, has_attacked: bool) -> None:
    """It stands, walks or runs toward the nearest enemy, whichever seems best."""
    (gap, foe), models, speed = nearest(f, a), f.models, f.cards[a, SPEED]
    stays = models[a, HOLDS] and holders(f, int(f.cards[a, SIDE])) == 1
    if foe < 0 or gap <= CONTACT or stays:
        return
    short, is_wild = 0.0, f.cards[a, WILD] > 0
    if _shoots(f, a):
        if has_attacked and _fall_back(f, grid, a, foe):
            return
        short = 0.8 * f.cards[a, RANGE] if has_attacked or gap > f.cards[a, RANGE] else 2.0
    if waits and not is_wild and gap > speed and not _shoots(f, a):
        short = 2 * f.cards[foe, SPEED] + 0.5
    if gap <= short:
        return
    x, y, pull, gone, has_walked = models[a, X], models[a, Y], _pull(f, a, foe), 0.0, False
    from_x, from_y = x, y
    best = -math.inf if is_wild else -_danger(f, grid, a, x, y)
    for leg in range(2 - has_attacked):
        left, won = close_on(f, grid, a, foe, short, speed), 0.0
        gone += speed - left
        if leg == 0 and not has_attacked:
            if gap_between(f, a, foe) <= f.cards[a, REACH] + CONTACT:
                won = gain(f, a, foe, MELEE, 0.0)
            elif _shoots(f, a):
                won = best_aim(f, grid, a)[0]
        score = pull * gone + won - _danger(f, grid, a, models[a, X], models[a, Y])
        if score > best or is_wild:
            best, x, y, has_walked = score, models[a, X], models[a, Y], leg == 0
        if left > 1 or won:
            break
    models[a, X], models[a, Y] = x, y
    if arrives(f, grid, a, from_x, from_y) and has_walked and not has_attacked:
        attack_after_a_walk(f, grid, a)


@inner
def _best_rush(f: Field, grid: Grid, a: int, gap: float, foe: int) -> tuple[float, int, int]:
    """A charge at the nearest enemy, or a walk to a better: its worth, its target and its way."""
    speed, here, there = f.cards[a, SPEED], cell_of(f, grid, a), cell_of(f, grid, foe)
    b = best_at(f, grid, a, speed) if gap <= speed and _may_be_free(f, a) else -1
    won, way = (gain(f, a, b, MELEE, 0.0) if b >= 0 else 0.0), MELEE
    if 2 <= gap <= min(2 * speed, f.cards[a, EYES]) and is_a_run(grid, here, there):
        charging = gain(f, a, foe, CHARGE, 0.0)
        if charging >= won:
            won, b, way = charging, foe, CHARGE
    if b < 0 or f.cards[a, WILD]:
        return won, b, way
    x, y, gap = f.models[a, X], f.models[a, Y], gap_between(f, a, b)
    share = gap / (gap + f.cards[a, RADIUS] + f.cards[b, RADIUS])
    to_x, to_y = x + (f.models[b, X] - x) * share, y + (f.models[b, Y] - y) * share
    risk = _danger(f, grid, a, to_x, to_y) - _danger(f, grid, a, x, y)
    return won - risk + _pull(f, a, b) * gap * (not _shoots(f, a)), b, way


@inner
def _take_the_place(f: Field, grid: Grid, a: int, gap: float) -> bool:
    (cost, goal), speed = nearest_goal(f, grid, a), f.cards[a, SPEED]
    is_lost = f.held * (1 if f.cards[a, SIDE] == f.side else -1) < 0
    if goal < 0 or (gap <= 2 * speed < cost) or (gap <= CONTACT and not is_lost):
        return False
    _free(f, a)
    if gap <= CONTACT:
        draw_free_attacks(f, a)
    if f.models[a, STATE] == STEADY:
        x, y = f.models[a, X], f.models[a, Y]
        left = march(f, grid, a, grid.goals[goal, 0], grid.goals[goal, 1], 0.0, 2 * speed)
        if arrives(f, grid, a, x, y) and left >= speed:
            attack_after_a_walk(f, grid, a)
    return True


@inner
def _recover(f: Field, grid: Grid, a: int) -> None:
    """It tries to rise; or it tries to rally, and else runs for its own edge."""
    models, side = f.models, int(f.cards[a, SIDE])
    if models[a, STATE] == DOWN:
        if f.dice[a, RECOVERY_DIE] < f.cards[a, RISING]:
            models[a, STATE], models[a, HEALTH] = STEADY, 1
        return
    price = 0.0 if f.cards[a, COMMAND] else max(1.0, f.cards[a, PRICE])
    if f.points[side] >= price:
        f.points[side] -= price
        if f.dice[a, RECOVERY_DIE] < f.cards[a, NERVE]:
            models[a, STATE] = STEADY
            return
    draw_free_attacks(f, a)
    if models[a, STATE] == ROUTING:
        models[a, X] += 2 * f.cards[a, SPEED] * f.homes[side, 0]
        models[a, Y] += 2 * f.cards[a, SPEED] * f.homes[side, 1]
        if not (0 < models[a, X] < grid.width and 0 < models[a, Y] < grid.height):
            models[a, STATE] = LOST


@inner
def act(f: Field, grid: Grid, a: int, waits: bool) -> None:
    was_down, side = f.models[a, STATE] == DOWN, int(f.cards[a, SIDE])
    is_loose = may_set_out(f, grid, a) or f.models[a, STATE] != STEADY
    if STEADY < f.models[a, STATE] < LOST:
        _recover(f, grid, a)
    gap, foe = nearest(f, a)
    if was_down or f.models[a, STATE] != STEADY or foe < 0:
        return
    holding = holders(f, side) if f.to_hold else -1
    if is_loose and holding == 0 and _may_be_free(f, a) and _take_the_place(f, grid, a, gap):
        return
    reach = f.cards[a, REACH] + CONTACT
    b = best_at(f, grid, a, reach) if gap <= reach else -1
    if b >= 0:
        attack(f, grid, a, b, MELEE, False)
        return
    aim, won, b, way = best_aim(f, grid, a), 0.0, -1, MELEE
    if is_loose and gap <= 2 * f.cards[a, SPEED] and not (holding == 1 and f.models[a, HOLDS]):
        won, b, way = _best_rush(f, grid, a, gap, foe)
    if b >= 0 and won > max(aim[0], 0.7 * _shoots(f, a) * gain(f, a, foe, SHOT, 0.0)):
        if b != foe:
            _free(f, a)
        x, y = f.models[a, X], f.models[a, Y]
        close_on(f, grid, a, b, 0.0, f.cards[a, SPEED] * (2 if way == CHARGE else 1))
        if arrives(f, grid, a, x, y) and gap_between(f, a, b) <= reach:
            attack(f, grid, a, b, way, True)
        return
    loose(f, a, aim)
    if is_loose:
        move_on(f, grid, a, waits, aim[0] > 0)


@inner
def take_note(f: Field, grid: Grid, a: int) -> None:
    """Of where a model now stands."""
    models, least = f.models, math.inf
    if f.to_hold:
        models[a, HOLDS] = is_on_place(grid, models[a, X], models[a, Y], f.cards[a, RADIUS])
    for b in enemies_of(f, a):
        if models[a, STATE] < DOWN and models[b, STATE] < DOWN:
            gap = gap_between(f, a, b)
            least, models[b, NEAR] = min(least, gap), min(models[b, NEAR], gap)
    models[a, NEAR] = least

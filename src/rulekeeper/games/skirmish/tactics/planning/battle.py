"""Trial battles: a plain likeness of the game, quick enough to fight thousands for one decision.

Models stand on a grid's terrain, do not block each other, and use no actions. What their
abilities do to their blows is in the numbers that `forces` takes from the real rules.
"""

import math
from typing import NamedTuple

import numpy as np

from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.tactics.planning.grid import (
    FAR,
    Grid,
    cell_at,
    is_a_run,
    line_between,
    way_cost,
)
from rulekeeper.games.skirmish.tactics.spots import COVERS, HIDES, Zones
from rulekeeper.geometry.plane.compiling import Floats, inlined, inner, kernel
from rulekeeper.geometry.plane.kernels import clearance_within, norm

X, Y, HEALTH, STATE, SHAKEN, ACTED, URGENCY = range(7)
"""A row of `models`, which a trial changes."""
STEADY, ROUTING, DOWN, LOST = range(4)
SIDE, RADIUS, SPEED, REACH, RANGE, ATTACKS, FULL, STAKE, COST, DECIDES = range(10)
COMMAND, PRICE, WILD, CLEAVES, NERVE, RISING, SHOOTS = range(10, 17)
"""A row of `cards`. A free move has no `PRICE`; `NERVE` and `RISING` are the chances to save."""
NEEDS, DAMAGE, LANDS = range(3)
"""Of `throws[attacker, target, is_shot]`: `LANDS` is the share of hits that abilities let count."""
ACTOR, TO_X, TO_Y, TARGET, IS_SHOT, BLOWS, BONUS, POINTS, TURN, WAITS = range(10)
"""A row of `deeds`. With no actor, `TURN` starts the round; with blows below 0, the actor is free
to act. `WAITS` is 1 if the side then keeps out of the enemy's charges, and lets him come."""
_CONTACT, DICE_A_TURN = 0.05, 8
_SURENESS = 2.5
"""How steeply the log ratio of strengths tells at the end of a trial."""


class Stakes(NamedTuple):
    side: int
    round: int
    last_round: int
    rounds_ahead: int
    """How many a trial lasts beyond this one."""
    turns_left: int
    points: tuple[float, float]
    """Each side's command points left."""
    scored: float
    """By how many points destroyed the side leads."""
    held: int
    """For how many rounds the side has held the place: below 0 for the enemy."""
    to_hold: int
    """0 if there is no place."""
    center: tuple[float, float]


class Field(NamedTuple):
    grid: Grid
    cards: Floats
    throws: Floats
    place: Zones
    dice: Floats
    stakes: Stakes
    models: Floats
    points: Floats
    work: Floats


@inlined
def _gap(f: Field, a: int, b: int) -> float:
    apart = norm(f.models[a, X] - f.models[b, X], f.models[a, Y] - f.models[b, Y])
    return float(apart - f.cards[a, RADIUS] - f.cards[b, RADIUS])


@inlined
def _cell(f: Field, a: int) -> int:
    return cell_at(f.grid, f.models[a, X], f.models[a, Y])


@inlined
def _chance(f: Field, a: int, b: int, is_shot: int, bonus: float) -> float:
    hits = min(0.95, max(0.05, (21 - f.throws[a, b, is_shot, NEEDS] + bonus) / 20))
    return float(hits * f.throws[a, b, is_shot, LANDS])


@inlined
def _gain(f: Field, a: int, b: int, is_shot: int, bonus: float) -> float:
    damage, health, full = f.throws[a, b, is_shot, DAMAGE], f.models[b, HEALTH], f.cards[b, FULL]
    share = 0.65 * min(damage, health) / full + 0.2 * (damage >= health) + 0.15 * (damage > health)
    return float(_chance(f, a, b, is_shot, bonus) * share * f.cards[b, STAKE])


@inlined
def _nearest(f: Field, a: int) -> tuple[float, int]:
    """The nearest enemy, passing over those out of the fight while there are others."""
    least, found = math.inf, -1
    for b in range(len(f.models)):
        if f.cards[b, SIDE] != f.cards[a, SIDE] and f.models[b, STATE] < LOST:
            gap = _gap(f, a, b) + 100 * (f.models[b, STATE] != STEADY)
            if gap < least:
                least, found = gap, b
    return (_gap(f, a, found) if found >= 0 else least), found


@inlined
def _die(f: Field, a: int, throw: int, n: int) -> float:
    """A model's own dice for a round, so that all plans meet the same luck."""
    return float(f.dice[(throw + a * DICE_A_TURN + n % DICE_A_TURN) % len(f.dice)])


@inner
def _strike(f: Field, a: int, b: int, is_shot: int, bonus: float, throw: int, n: int) -> None:
    models, die = f.models, _die(f, a, throw, 2 * n)
    chance = _chance(f, a, b, is_shot, bonus + 4 * (models[b, STATE] == DOWN and not is_shot))
    if die < chance and models[b, STATE] < LOST:
        models[b, HEALTH] -= f.throws[a, b, is_shot, DAMAGE] * (2 if die < chance / 20 else 1)
        if models[b, HEALTH] <= 0:
            models[b, STATE] = LOST if models[b, HEALTH] < 0 else DOWN
        elif 2 * models[b, HEALTH] <= f.cards[b, FULL] and not models[b, SHAKEN]:
            models[b, SHAKEN] = 1
            if _die(f, a, throw, 2 * n + 1) > f.cards[b, NERVE]:
                models[b, STATE] = ROUTING


@inner
def _best_at(f: Field, a: int, within: float) -> int:
    """The best enemy to fight within a distance, by a clear line."""
    best, found = 0.0, -1
    for b in range(len(f.models)):
        if f.cards[b, SIDE] != f.cards[a, SIDE] and f.models[b, STATE] < LOST:
            gap = _gap(f, a, b)
            gain = _gain(f, a, b, 0, 0.0) if gap <= within else 0.0
            if gain > best and (gap < 1.1 or is_a_run(f.grid, _cell(f, a), _cell(f, b), f.work)):
                best, found = gain, b
    return found


@inlined
def _urging(f: Field, a: int, gain: float) -> float:
    side, price = int(f.cards[a, SIDE]), 2 * max(1.0, f.cards[a, PRICE])
    is_urged = f.points[side] >= price and gain > 0.8
    f.points[side] -= price * is_urged
    return 2.0 * is_urged


@inner
def _fight(f: Field, a: int, b: int, blows: int, bonus: float, throw: int) -> None:
    may_cleave, n = f.cards[a, CLEAVES] > 0, 0
    while n < blows and b >= 0:
        _strike(f, a, b, 0, bonus, throw, n)
        n += 1
        if f.models[b, STATE] >= DOWN:
            blows, may_cleave = blows + may_cleave, False
            b = _best_at(f, a, f.cards[a, REACH] + _CONTACT) if n < blows else -1


@inner
def _shoot(f: Field, a: int, throw: int) -> bool:
    """At the better of the two nearest enemies in sight, if there are any."""
    best, target, modifier, passed, seen = 0.0, -1, 0.0, -1.0, 0
    while seen < 2:
        least, b = f.cards[a, RANGE], -1
        for foe in range(len(f.models)):
            if f.cards[foe, SIDE] != f.cards[a, SIDE] and f.models[foe, STATE] < LOST:
                gap = _gap(f, a, foe)
                if passed < gap <= least:
                    least, b = gap, foe
        if b < 0:
            break
        passed, line = least, line_between(f.grid, _cell(f, a), _cell(f, b))
        if line != HIDES:
            seen, bonus = seen + 1, -4.0 * (line == COVERS) - 4.0 * (_nearest(f, b)[0] <= _CONTACT)
            if _gain(f, a, b, 1, bonus) > best:
                best, target, modifier = _gain(f, a, b, 1, bonus), b, bonus
    if target >= 0:
        _strike(f, a, target, 1, modifier + _urging(f, a, best), throw, 0)
    return target >= 0


@inner
def _go(f: Field, a: int, x: float, y: float, short: float, budget: float) -> None:
    """Toward a point, until it is so far short of it."""
    grid, models = f.grid, f.models
    here, end = _cell(f, a), cell_at(f.grid, x, y)
    while budget > 0 and here != end and not is_a_run(grid, here, end, f.work):
        left = way_cost(grid, here, end)
        if left >= FAR or left <= short + grid.size:
            budget *= left < FAR
            break
        here = grid.nexts[end, here]
        step = left - way_cost(grid, here, end)
        if step > budget + grid.size / 2:
            return
        budget -= step
        models[a, X], models[a, Y] = grid.spots[here, 0], grid.spots[here, 1]
    apart = norm(x - models[a, X], y - models[a, Y])
    share = max(0.0, min(budget, apart - short)) / (apart + 1e-9)
    models[a, X] += (x - models[a, X]) * share
    models[a, Y] += (y - models[a, Y]) * share


@inlined
def _close(f: Field, a: int, b: int, gap: float, budget: float) -> None:
    short = f.cards[a, RADIUS] + f.cards[b, RADIUS] + gap
    _go(f, a, f.models[b, X], f.models[b, Y], short, budget)


@inlined
def _is_on_place(f: Field, a: int) -> bool:
    x, y, onto = f.models[a, X], f.models[a, Y], f.cards[a, RADIUS] - TOUCH
    return bool(clearance_within(f.place[0], f.place[1][0], x, y, onto) < onto)


@inner
def _holders(f: Field, side: int) -> int:
    count = 0
    for a in range(len(f.models)):
        if f.cards[a, SIDE] == side and f.models[a, STATE] == STEADY:
            count += _is_on_place(f, a)
    return count


@inlined
def _recover(f: Field, a: int, throw: int) -> bool:
    """Tries to rise or rally. Returns whether the model may then act."""
    models, side = f.models, int(f.cards[a, SIDE])
    if models[a, STATE] == DOWN and _die(f, a, throw, 0) < f.cards[a, RISING]:
        models[a, STATE], models[a, HEALTH] = STEADY, 1
        return False
    if models[a, STATE] == ROUTING:
        die, may_rally = _die(f, a, throw, 7), f.points[side] >= 1
        f.points[side] -= may_rally
        chance = f.cards[a, NERVE] * may_rally
        models[a, STATE] = STEADY if die < chance else ROUTING if die < chance + 0.3 else LOST
    return bool(models[a, STATE] == STEADY)


@inner
def _act(f: Field, a: int, throw: int, waits: bool) -> None:
    """Much as the tactician would."""
    cards = f.cards
    side, speed, reach = int(cards[a, SIDE]), cards[a, SPEED], cards[a, REACH] + _CONTACT
    gap, foe = _nearest(f, a)
    if not _recover(f, a, throw) or foe < 0:
        return
    b = _best_at(f, a, reach) if gap <= reach else -1
    if b >= 0:
        _fight(f, a, b, int(cards[a, ATTACKS]), _urging(f, a, _gain(f, a, b, 0, 0.0)), throw)
        return
    is_free, stays = f.points[side] >= cards[a, PRICE], False
    if f.stakes.to_hold:
        holders = _holders(f, side)
        stays = holders == 1 and _is_on_place(f, a)
        x, y = f.stakes.center
        is_drawn = not holders or gap > 2 * speed
        if is_free and is_drawn and not _is_on_place(f, a):
            f.points[side] -= cards[a, PRICE]
            has_shot = cards[a, SHOOTS] and holders and _shoot(f, a, throw)
            _go(f, a, x, y, 0.0, speed * (1 if has_shot else 2))
            return
    if cards[a, SHOOTS] or stays:
        if not (cards[a, RANGE] and _shoot(f, a, throw)) and not stays:
            _close(f, a, foe, 2.0, speed)
            if not _shoot(f, a, throw) and not waits:
                _close(f, a, foe, 0.8 * cards[a, RANGE], speed)
        return
    bonus = 0.0
    if is_free and gap <= speed:
        b = _best_at(f, a, speed)
    may_charge = 2 <= gap <= 2 * speed and is_a_run(f.grid, _cell(f, a), _cell(f, foe), f.work)
    if may_charge and (b < 0 or _gain(f, a, b, 0, 0.0) < _gain(f, a, foe, 0, 2.0)):
        b, bonus = foe, 2.0
    if b >= 0:
        f.points[side] -= cards[a, PRICE] * (b != foe)
        _close(f, a, b, 0.0, 3 * speed)
    elif waits and not cards[a, WILD] and gap > speed:
        _close(f, a, foe, 2 * cards[foe, SPEED] + 0.5, 2 * speed)
    else:
        _close(f, a, foe, 0.0, speed)
        b = foe if _gap(f, a, foe) <= reach else -1
        _close(f, a, foe, 0.0, speed * (b < 0))
    if b >= 0:
        _fight(
            f,
            a,
            b,
            min(1, int(cards[a, ATTACKS])),
            bonus + _urging(f, a, _gain(f, a, b, 0, bonus)),
            throw,
        )


@inner
def _rank(f: Field) -> None:
    """Who would gain most by acting first."""
    for a in range(len(f.models)):
        f.models[a, URGENCY] = -f.cards[a, COST] / 100
        if f.models[a, STATE] == STEADY and not f.models[a, ACTED]:
            gap, foe = _nearest(f, a)
            is_shot = int(f.cards[a, SHOOTS] and gap > _CONTACT)
            if gap <= f.cards[a, SPEED] + (f.cards[a, RANGE] if is_shot else f.cards[a, SPEED]):
                f.models[a, URGENCY] = _gain(f, a, foe, is_shot, 0.0) * (1 - 0.3 * is_shot)


@inlined
def _next_of(f: Field, side: int) -> int:
    best, found = -math.inf, -1
    for a in range(len(f.models)):
        is_ready = not f.models[a, ACTED] and f.models[a, STATE] < LOST
        if is_ready and f.cards[a, SIDE] == side and f.models[a, URGENCY] > best:
            best, found = f.models[a, URGENCY], a
    return found


@inlined
def _play_round(f: Field, turn: int, turns_left: int, throw: int, waiting_side: int) -> None:
    _rank(f)
    while True:
        a = _next_of(f, turn) if turns_left > 0 else -1
        if a < 0:
            turn, turns_left = 1 - turn, 2
            a = _next_of(f, turn)
        if a < 0:
            turn = 1 - turn
            a = _next_of(f, turn)
        if a < 0:
            return
        f.models[a, ACTED], turns_left = 1, turns_left - 1
        _act(f, a, throw, turn == waiting_side)


@inner
def _strength(f: Field, side: int) -> tuple[float, float]:
    """What a side has left, which is nothing if it is beaten; and the points that it has lost."""
    strength = lost = 0.0
    stands, is_beaten = False, False
    for a in range(len(f.models)):
        if f.cards[a, SIDE] == side:
            state, share = f.models[a, STATE], 0.35 + 0.65 * f.models[a, HEALTH] / f.cards[a, FULL]
            share = share / (1 + state) if state < DOWN else 0.1 * (state == DOWN)
            strength, lost = (
                strength + share * f.cards[a, STAKE],
                lost + f.cards[a, COST] * (state == LOST),
            )
            stands |= state < DOWN
            is_beaten |= state == LOST and f.cards[a, DECIDES] > 0
    return strength * (stands and not is_beaten), lost


@inner
def _trial(f: Field, deed: Floats, throw: int) -> float:
    """The side's chance to win, as it stands after the deed and some rounds more."""
    models, stakes, actor, own = f.models, f.stakes, int(deed[ACTOR]), f.stakes.side
    turn, turns_left, held = int(deed[TURN]), stakes.turns_left, stakes.held
    f.points[0], f.points[1] = stakes.points
    f.points[own] -= deed[POINTS]
    if actor >= 0:
        models[actor, ACTED], target = 1, int(deed[TARGET])
        if deed[BLOWS] < 0:
            _act(f, actor, throw, deed[WAITS] > 0)
        else:
            models[actor, X], models[actor, Y] = deed[TO_X], deed[TO_Y]
        if deed[BLOWS] > 0 and deed[IS_SHOT]:
            _strike(f, actor, target, 1, deed[BONUS], throw, 0)
        elif deed[BLOWS] > 0:
            _fight(f, actor, target, int(deed[BLOWS]), deed[BONUS], throw)
    ours = theirs = scored = 0.0
    last = min(stakes.last_round, stakes.round + stakes.rounds_ahead)
    for _ in range(stakes.round, last + 1):
        _play_round(f, turn, turns_left, throw, own if deed[WAITS] else -1)
        (ours, lost), (theirs, won) = _strength(f, own), _strength(f, 1 - own)
        scored = stakes.scored + won - lost
        if stakes.to_hold:
            holder = (_holders(f, own) > 0) * 1 - (_holders(f, 1 - own) > 0) * 1
            held = held + holder if held * holder > 0 else holder
        if not (ours and theirs):
            return 0.5 + 0.5 * (ours > 0) - 0.5 * (theirs > 0)
        if 0 < stakes.to_hold <= abs(held):
            return 1.0 * (held > 0)
        throw += len(models) * DICE_A_TURN + 1
        turn, turns_left = int(f.dice[(throw - 1) % len(f.dice)] < 0.5), 2
        f.points[0] = f.points[1] = 0
        for a in range(len(models)):
            models[a, ACTED] = 0
            f.points[int(f.cards[a, SIDE])] += f.cards[a, COMMAND] * (models[a, STATE] == STEADY)
    if last == stakes.last_round:
        return float(0.5 + 0.5 * np.sign(scored))
    ahead = _SURENESS * math.log((ours + 1) / (theirs + 1))
    if stakes.to_hold:
        ahead += 3 * held * abs(held) / stakes.to_hold**2 + 0.3 * np.sign(held)
    clock = 0.6 ** (stakes.last_round - last)
    ahead = (1 - clock) * ahead + clock * 12 * scored / (ours + theirs)
    return 0.5 + 0.5 * math.tanh(ahead / 2)


@kernel
def trials(field: Field, models: Floats, deeds: Floats, first: int, count: int) -> list[float]:
    """For each deed, the sum of its chances in so many trials. All have the same dice."""
    found, dice_a_trial = [], (field.stakes.rounds_ahead + 1) * (len(models) * DICE_A_TURN + 1)
    for d in range(len(deeds)):
        total = 0.0
        for n in range(first, first + count):
            for a in range(len(models)):
                for column in range(URGENCY):
                    field.models[a, column] = models[a, column]
            total += _trial(field, deeds[d], n * dice_a_trial)
        found.append(total)
    return found

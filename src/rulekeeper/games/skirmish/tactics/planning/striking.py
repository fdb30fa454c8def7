"""Blows, shots and spells in a trial battle."""

from typing import TypeAlias

from rulekeeper.games.skirmish.tactics.planning.field import (
    ATTACKS,
    CARRIES,
    CLEAVES,
    CONTACT,
    DAMAGE,
    DOWN,
    EYES,
    FULL,
    HEALTH,
    LANDS,
    LOST,
    MELEE,
    MOST_SPELLS,
    NEAR,
    NEEDS,
    NERVE,
    PRICE,
    RANGE,
    REACH,
    ROUTING,
    SHAKEN,
    SHOT,
    SHOTS,
    SIDE,
    SPELL,
    SPLASH,
    STAKE,
    START_DIE,
    STATE,
    STEADY,
    USES,
    Field,
    cell_of,
    enemies_of,
    gap_between,
)
from rulekeeper.games.skirmish.tactics.planning.grid import Grid, is_a_run, line_between
from rulekeeper.games.skirmish.tactics.spots import COVERS, HIDES
from rulekeeper.geometry.plane.compiling import inlined, inner

Aim: TypeAlias = tuple[float, int, int, float]
"""What a shot or a spell can be expected to win; its target, its way and its bonus."""
_WORTH_URGING = 1.0


@inlined
def _chance(f: Field, a: int, b: int, way: int, bonus: float) -> float:
    hits = min(0.95, max(0.05, (21 - f.throws[a, b, way, NEEDS] + bonus) / 20))
    return float(hits * f.throws[a, b, way, LANDS])


@inner
def gain(f: Field, a: int, b: int, way: int, bonus: float) -> float:
    damage, health, full = f.throws[a, b, way, DAMAGE], f.models[b, HEALTH], f.cards[b, FULL]
    share = 0.65 * min(damage, health) / full + 0.2 * (damage >= health) + 0.15 * (damage > health)
    if f.models[b, STATE] == DOWN:
        share = 0.15
    elif way >= SPELL and not damage:
        share = 0.4 * (f.models[b, STATE] == STEADY)
    elif f.models[b, STATE] == ROUTING:
        share /= 2
    return float(_chance(f, a, b, way, bonus) * share * f.cards[b, STAKE])


@inner
def wound(f: Field, b: int, damage: float, morale_die: float) -> None:
    """With no damage, it routs."""
    models = f.models
    models[b, HEALTH] -= damage
    if models[b, HEALTH] <= 0:
        models[b, STATE] = LOST if models[b, HEALTH] < 0 else DOWN
    elif not damage:
        models[b, STATE] = ROUTING
    elif 2 * models[b, HEALTH] <= f.cards[b, FULL] and not models[b, SHAKEN]:
        models[b, SHAKEN] = 1
        if morale_die > f.cards[b, NERVE]:
            models[b, STATE] = ROUTING


@inner
def strike(f: Field, a: int, b: int, way: int, bonus: float, n: int) -> None:
    """By the model's own dice for the round, so that all plans meet the same luck."""
    models, die = f.models, f.dice[a, 2 * n % START_DIE]
    chance = _chance(f, a, b, way, bonus + 4 * (models[b, STATE] == DOWN and way != SHOT))
    if die >= chance or models[b, STATE] == LOST:
        return
    damage = f.throws[a, b, way, DAMAGE] * (2 if die < chance / 20 and way < SPELL else 1)
    if damage or way >= SPELL:
        wound(f, b, damage, f.dice[a, (2 * n + 1) % START_DIE])


@inner
def best_at(f: Field, grid: Grid, a: int, within: float) -> int:
    """The best enemy to fight within a distance, by a clear line; -1 if there is none."""
    best, found = 0.0, -1
    for b in enemies_of(f, a):
        if f.models[b, STATE] < LOST and gap_between(f, a, b) <= within:
            gap, won = gap_between(f, a, b), gain(f, a, b, MELEE, 0.0)
            if won > best and (
                gap < 1.1 or is_a_run(grid, cell_of(f, grid, a), cell_of(f, grid, b))
            ):
                best, found = won, b
    return found


@inlined
def _urging(f: Field, a: int, won: float) -> float:
    side, price = int(f.cards[a, SIDE]), 2 * max(1.0, f.cards[a, PRICE])
    is_urged = f.points[side] >= price and won > _WORTH_URGING
    f.points[side] -= price * is_urged
    return 2.0 * is_urged


@inner
def fight(f: Field, grid: Grid, a: int, b: int, way: int, blows: int, bonus: float) -> None:
    may_cleave, n = f.cards[a, CLEAVES] > 0, 0
    while n < blows and b >= 0:
        strike(f, a, b, way if n == 0 else MELEE, bonus, n)
        n += 1
        if f.models[b, STATE] >= DOWN:
            blows, may_cleave = blows + may_cleave, False
            b = best_at(f, grid, a, f.cards[a, REACH] + CONTACT) if n < blows else -1


@inner
def attack(f: Field, grid: Grid, a: int, b: int, way: int, has_moved: bool) -> None:
    """A fight, with the bonuses that the tactician would have."""
    blows, touching = int(min(f.cards[a, ATTACKS], 1 if has_moved else 99)), 0
    for other in enemies_of(f, b):
        touching += f.models[other, STATE] < LOST and gap_between(f, b, other) <= CONTACT
    bonus = _urging(f, a, blows * gain(f, a, b, way, 0.0)) + 2.0 * (touching >= 3)
    fight(f, grid, a, b, way, blows, bonus)


@inner
def _best_shot(f: Field, grid: Grid, a: int) -> Aim:
    """At the better of the two nearest enemies in sight."""
    best, target, modifier, passed, seen = 0.0, -1, 0.0, -1.0, 0
    while seen < 2:
        least, b = f.cards[a, RANGE], -1
        for foe in enemies_of(f, a):
            if f.models[foe, STATE] < LOST and passed < gap_between(f, a, foe) <= least:
                least, b = gap_between(f, a, foe), foe
        if b < 0:
            break
        passed, line = least, line_between(grid, cell_of(f, grid, a), cell_of(f, grid, b))
        if line != HIDES:
            seen, bonus = seen + 1, -4.0 * (line == COVERS) - 4.0 * (f.models[b, NEAR] <= CONTACT)
            won = gain(f, a, b, SHOT, bonus)
            if won > best:
                best, target, modifier = won, b, bonus
    return best, target, SHOT, modifier


@inner
def best_aim(f: Field, grid: Grid, a: int) -> Aim:
    """Of its shots and spells from where it stands. It wins nothing if there is none."""
    best = _best_shot(f, grid, a) if f.models[a, SHOTS] > 0 else (0.0, -1, SHOT, 0.0)
    for spell in range(MOST_SPELLS):
        if f.models[a, USES + spell] <= 0:
            continue
        for b in enemies_of(f, a):
            most = min(f.spells[a, spell, CARRIES], f.cards[a, EYES])
            if f.models[b, STATE] == LOST or gap_between(f, a, b) > most:
                continue
            won, splash = gain(f, a, b, SPELL + spell, 0.0), f.spells[a, spell, SPLASH]
            for other in range(f.count * (splash > 0)):
                if (
                    other != b
                    and f.models[other, STATE] < LOST
                    and gap_between(f, b, other) <= splash
                ):
                    is_foe = f.cards[other, SIDE] != f.cards[a, SIDE]
                    won += gain(f, a, other, SPELL + spell, 0.0) * (1 if is_foe else -1)
            here, there = cell_of(f, grid, a), cell_of(f, grid, b)
            if won > best[0] and line_between(grid, here, there) != HIDES:
                best = won, b, SPELL + spell, 0.0
    return best


@inner
def loose(f: Field, a: int, aim: Aim) -> None:
    won, b, way, bonus = aim
    if won > 0:
        shoot(f, a, b, way, bonus + (_urging(f, a, won) if way == SHOT else 0.0))


@inner
def shoot(f: Field, a: int, b: int, way: int, bonus: float) -> None:
    """Or casts a spell."""
    if way == SHOT:
        f.models[a, SHOTS] -= 1
        strike(f, a, b, way, bonus, 0)
        return
    f.models[a, USES + way - SPELL] -= 1
    splash, n = f.spells[a, way - SPELL, SPLASH], 0
    for other in range(f.count):
        if other == b or (splash > 0 and gap_between(f, b, other) <= splash):
            strike(f, a, other, way, 0.0, n)
            n += 1


@inner
def attack_after_a_walk(f: Field, grid: Grid, a: int) -> None:
    b = best_at(f, grid, a, f.cards[a, REACH] + CONTACT)
    if b >= 0:
        attack(f, grid, a, b, MELEE, True)
    else:
        loose(f, a, best_aim(f, grid, a))


@inner
def draw_free_attacks(f: Field, a: int) -> None:
    for b in enemies_of(f, a):
        if f.models[b, STATE] < DOWN and gap_between(f, a, b) <= CONTACT:
            strike(f, b, a, MELEE, 0.0, 2)

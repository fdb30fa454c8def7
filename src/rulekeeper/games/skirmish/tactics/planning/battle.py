"""Trial battles: a plain likeness of the game, quick enough to fight thousands for one decision.

What abilities do to a model's blows is in the numbers that `forces` takes from the real rules.
Numba keeps `trials` compiled until this file changes, so touch it after a change to its helpers.
"""

import math

import numpy as np

from rulekeeper.games.skirmish.tactics.planning.conduct import act, move_on, take_note
from rulekeeper.games.skirmish.tactics.planning.field import (
    ACTED,
    CHARGE,
    COMMAND,
    CONTACT,
    COST,
    DECIDES,
    DICE_A_TURN,
    DOWN,
    FULL,
    HEALTH,
    LOST,
    MELEE,
    NEAR,
    RANGE,
    SHOOTS,
    SHOT,
    SHOTS,
    SIDE,
    SPEED,
    STATE,
    STEADY,
    URGENCY,
    WAY_DIE,
    WORTH,
    Field,
    X,
    Y,
    holders,
    nearest,
    rows_of,
)
from rulekeeper.games.skirmish.tactics.planning.grid import Grid
from rulekeeper.games.skirmish.tactics.planning.marching import escapes
from rulekeeper.games.skirmish.tactics.planning.striking import (
    attack_after_a_walk,
    draw_free_attacks,
    fight,
    gain,
    shoot,
)
from rulekeeper.geometry.plane.compiling import Floats, inner, kernel

ACTOR, TO_X, TO_Y, TARGET, WAY, BLOWS, BONUS, POINTS, THEN, TURN = range(10)
LEAVES, HARM, STOP_X, STOP_Y, WAITS = 10, 11, 14, 15, 16
"""A row of `deeds`. With no actor, `TURN` starts the round. `HARM` begins what the terrain on the
way does. `WAITS` is 1 if the side then keeps out of the enemy's charges, and lets him come."""
RESTS, ACTS, ATTACKS_AFTER, MOVES_AFTER = range(4)
"""What is left to the actor after its deed."""
_BY_WORTH, _BY_LEADERS = 3.5, 1.2
"""How steeply the log ratios tell at the end of a trial, after the weights of the chance to win."""


@inner
def _rank(f: Field) -> None:
    """Who would gain most by acting first."""
    models, cards = f.models, f.cards
    for a in range(f.count):
        models[a, URGENCY] = 0.0
        if models[a, STATE] == STEADY:
            gap, foe = nearest(f, a)
            models[a, NEAR], models[a, URGENCY] = gap, -cards[a, COST] / 100
            way = SHOT if cards[a, SHOOTS] and models[a, SHOTS] > 0 and gap > CONTACT else MELEE
            if gap <= cards[a, SPEED] + (cards[a, RANGE] if way == SHOT else cards[a, SPEED]):
                is_sure = way == MELEE and gap <= cards[a, SPEED]
                models[a, URGENCY] = gain(f, a, foe, way, 0.0) * (1.0 if is_sure else 0.7)


@inner
def _next_of(f: Field, side: int) -> int:
    best, found = -math.inf, -1
    for a in rows_of(f, side):
        if not f.models[a, ACTED] and f.models[a, STATE] < LOST and f.models[a, URGENCY] > best:
            best, found = f.models[a, URGENCY], a
    return found


@inner
def _play_round(f: Field, grid: Grid, turn: int, turns_left: int, waiting_side: int) -> None:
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
        act(f, grid, a, turn == waiting_side)
        take_note(f, grid, a)


@inner
def _strength(f: Field, side: int) -> tuple[float, float, float]:
    """What a side has left, nothing if it is beaten; its leaders' health; and the points lost."""
    strength, leaders, lost = 0.0, 0.5, 0.0
    stands, is_beaten = False, False
    for a in rows_of(f, side):
        state, share = f.models[a, STATE], 0.35 + 0.65 * f.models[a, HEALTH] / f.cards[a, FULL]
        share = share / (1 + state) if state < DOWN else 0.1 * (state == DOWN)
        strength += share * f.cards[a, WORTH]
        leaders += f.cards[a, DECIDES] * max(0.0, f.models[a, HEALTH]) / (1 + state)
        lost += f.cards[a, COST] * (state == LOST)
        stands |= state < DOWN
        is_beaten |= state == LOST and f.cards[a, DECIDES] > 0
    return strength * (stands and not is_beaten), leaders, lost


@inner
def _do(f: Field, grid: Grid, deed: Floats) -> None:
    a, b, way, waits = int(deed[ACTOR]), int(deed[TARGET]), int(deed[WAY]), deed[WAITS] > 0
    if deed[LEAVES]:
        draw_free_attacks(f, a)
    if deed[THEN] != ACTS:
        if f.models[a, STATE] != STEADY:
            return
        if not escapes(f, a, deed[HARM:STOP_X], WAY_DIE):
            f.models[a, X], f.models[a, Y] = deed[STOP_X], deed[STOP_Y]
            return
    f.models[a, X], f.models[a, Y] = deed[TO_X], deed[TO_Y]
    if deed[BLOWS] and way in (MELEE, CHARGE):
        fight(f, grid, a, b, way, int(deed[BLOWS]), deed[BONUS])
    elif deed[BLOWS]:
        shoot(f, a, b, way, deed[BONUS])
    if deed[THEN] == ACTS:
        act(f, grid, a, waits)
    elif deed[THEN] == ATTACKS_AFTER:
        attack_after_a_walk(f, grid, a)
    elif deed[THEN] == MOVES_AFTER:
        move_on(f, grid, a, waits, deed[BLOWS] > 0)


@inner
def _new_round(f: Field, die: float) -> int:
    """Returns the side that starts it."""
    f.points[0] = f.points[1] = 0
    for a in range(f.count):
        f.models[a, ACTED] = 0
        f.points[int(f.cards[a, SIDE])] += f.cards[a, COMMAND] * (f.models[a, STATE] == STEADY)
    return int(die < 0.5 + 0.045 * (f.points[1] - f.points[0]))


@inner
def _trial(f: Field, grid: Grid, deed: Floats, dice: Floats) -> float:
    """The side's chance to win, as it stands after the deed and some rounds more."""
    own, turn, turns_left = f.side, int(deed[TURN]), f.turns_left
    f.points[0], f.points[1], f.held = f.points_at_first[0], f.points_at_first[1], f.held_at_first
    f.points[own] -= deed[POINTS]
    ours = theirs = (0.0, 0.0, 0.0)
    rounds = min(f.last_round - f.round, f.rounds_ahead)
    for n in range(rounds + 1):
        for a in range(f.count):
            for die in range(DICE_A_TURN):
                f.dice[a, die] = dice[n, a * DICE_A_TURN + die]
        if n:
            turn, turns_left = _new_round(f, dice[n, -1]), 2
        elif deed[ACTOR] >= 0:
            f.models[int(deed[ACTOR]), ACTED] = 1
            _do(f, grid, deed)
            take_note(f, grid, int(deed[ACTOR]))
        _play_round(f, grid, turn, turns_left, own if deed[WAITS] else -1)
        ours, theirs = _strength(f, own), _strength(f, 1 - own)
        if not (ours[0] and theirs[0]):
            return 0.5 + 0.5 * (ours[0] > 0) - 0.5 * (theirs[0] > 0)
        if f.to_hold:
            holder = (holders(f, own) > 0) * 1 - (holders(f, 1 - own) > 0) * 1
            f.held = f.held + holder if f.held * holder > 0 else holder
            if abs(f.held) >= f.to_hold:
                return 1.0 if f.held > 0 else 0.0
    scored, rounds_left = f.scored + theirs[2] - ours[2], f.last_round - f.round - rounds
    if rounds_left <= 0:
        return float(0.5 + 0.5 * np.sign(scored))
    ahead = _BY_WORTH * math.log((ours[0] + 2) / (theirs[0] + 2))
    ahead += _BY_LEADERS * math.log(ours[1] / theirs[1])
    if f.to_hold:
        ahead += 2.5 * f.held * abs(f.held) / f.to_hold**2 + 0.2 * np.sign(f.held)
    clock = 0.6**rounds_left
    ahead = (1 - clock) * ahead + clock * 12 * scored / (ours[0] + theirs[0])
    return 0.5 + 0.5 * math.tanh(ahead / 2)


@kernel
def trials(f: Field, grid: Grid, deeds: Floats, dice: Floats) -> list[float]:
    """For each deed, the sum of its chances in a trial with each set of `dice[trial, round]`."""
    found = []
    for a in range(f.count):
        for column in range(URGENCY):
            f.models[a, column] = f.models_at_first[a, column]
    for a in range(f.count):
        take_note(f, grid, a)
    first = f.models[: f.count].copy()
    for d in range(len(deeds)):
        total = 0.0
        for n in range(len(dice)):
            for a in range(f.count):
                for column in range(first.shape[1]):
                    f.models[a, column] = first[a, column]
            total += _trial(f, grid, deeds[d], dice[n])
        found.append(total)
    return found

"""How well each side stands."""

import math
from typing import Any

from rulekeeper.engine.estimates import ROUGHLY, likely_gain
from rulekeeper.engine.game import Advice
from rulekeeper.engine.odds import TooMuchWorkError, odds
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action, State, Step
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.goals import errand
from rulekeeper.games.saga.tactics.lasting import status_worth
from rulekeeper.games.saga.tactics.values import GOAL, material, rounds_left
from rulekeeper.games.saga.turns.victory import ending

_SCALE = 30
"""A lead of this many wounds is worth about three quarters of a win."""
_STEP = 0.9
_BY_ITS_ODDS = "By its odds it leaves the side best placed."


def lead(world: World) -> float:
    """The heroes', in wounds."""
    total = material(world)
    for figure in world.figures:
        for status in figure.statuses:
            total += status_worth(world, figure, status) * (1 if figure.side == HEROES else -1)
    for goal, rounds in zip(world.plot.goals, world.held, strict=True):
        done = rounds / goal.rounds + 0.4 * sum(c.open for c in world.chests if c.id in goal.open)
        for prize in goal.prizes:
            holders = [f for f in world.figures if f.side == goal.side and f.item(prize)]
            done += (0.5 * bool(holders) + any(f.escaped for f in holders)) / len(goal.prizes)
        done += sum(world.count(t.id) / t.length for t in world.plot.tracks if t.id == goal.track)
        total += GOAL * done * (1 if goal.side == HEROES else -1)
    tasks = [errand(world, hero) for hero in world.heroes]
    ways = [task.away + task.after for task in tasks if task.wins or task.after]
    if ways:
        late = min(ways) - 2 * rounds_left(world)
        total -= _STEP * (late + 0.3 * sum(ways) / len(ways))
    return total


def worth(world: World, side: str) -> float:
    if over := ending(world):
        return 0 if over.winner is None else 1 if over.winner == side else -1
    return math.tanh(lead(world) / _SCALE) * (1 if side == HEROES else -1)


def likely_lead(world: World, side: str, step: Step[World]) -> float:
    """What a side gains by a step, whatever question is waiting."""
    before = worth(world, side)
    try:
        return _SCALE * odds(world, step, assume=ROUGHLY).mean(lambda w: worth(w, side) - before)
    except TooMuchWorkError:
        return 0


def played_out(world: World, side: str, deed: Action[World]) -> Advice:
    """For a deed of a kind that the tactician was never taught."""
    return Advice(deed, round(likely_lead(world, side, deed), 6), _BY_ITS_ODDS)


def by_its_odds(view: State[World], role: str, action: Action[Any]) -> Advice:
    """The same, for an answer to such a question."""
    side = OVERLORD if role == OVERLORD else HEROES
    gain = round(likely_gain(view, Decision(role, action), lambda w: worth(w, side)) * _SCALE, 6)
    return Advice(action, gain, _BY_ITS_ODDS)

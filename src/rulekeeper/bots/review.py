"""A look back at a finished game: how lucky the dice were, and which decisions cost most."""

import math
import random
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from operator import sub
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from rulekeeper.bots.foresight import roller_of, swing
from rulekeeper.bots.trials import Trials
from rulekeeper.engine.game import Advice, Game
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, Rolled, objections
from rulekeeper.engine.steps import Aside, Ask, Override, Roll, State
from rulekeeper.engine.win_chance import win_chance

MOST_SHOWN = 3
_STAGES = ((20, 2), (8, 5), (5, 12))
"""How many decisions are still looked at, and in how many trial games each."""
_LEAST_COST = 0.005


class Luck(NamedTuple):
    gain: float
    """What a side's own rolls added to its chance to win, beyond what was to be expected."""
    better_than: float
    """The share of games in which such rolls would have added less."""


class Slip(NamedTuple):
    entry: int
    """The place of the decision's entry."""
    view: State[Any]
    made: Decision
    better: Advice
    chance_made: float = 0
    chance_better: float = 0
    """The chances to win that trial games of the two were left with."""
    doubt: float = 0
    """The cost's standard error."""

    @property
    def cost(self) -> float:
        return self.chance_better - self.chance_made


def luck_of(match: Match, side: str) -> Luck:
    chance = partial(win_chance, match.game, side=side)
    swings = [
        swing(chance, state, after.given.faces)
        for before, after in pairwise(match.entries)
        if isinstance(after.given, Rolled)
        and isinstance(roll := (state := before.state).waiting, Roll)
        if after.given.how != "changed"
        if match.game.side_of(state.world, roller_of(roll, state.world)) == side
    ]
    gain, spread = sum(s.size for s in swings), math.sqrt(sum(s.variance for s in swings))
    return Luck(gain, NormalDist().cdf(gain / spread) if spread else 0.5)


def costliest(match: Match, side: str) -> list[Slip]:
    """Of the side's decisions that the planner would have made otherwise, on what it knew then.

    The field is narrowed in stages. A cost comes from the last stage's trials alone, since the
    earlier ones flatter whatever they picked.
    """
    slips = [slip for _, slip in sorted(_departures(match, side), key=lambda pair: -pair[0])]
    for stage, (kept, rounds) in enumerate(_STAGES):
        tried = [_tried(match.game, slip, stage, rounds) for slip in slips[:kept]]
        slips = _each_once(sorted(tried, key=lambda slip: -slip.cost))
    return [slip for slip in slips if slip.cost > max(_LEAST_COST, slip.doubt)][:MOST_SHOWN]


def _tried(game: Game[Any], slip: Slip, seed: int, rounds: int) -> Slip:
    trials = Trials(game, slip.view, slip.made.role, seed, partial(win_chance, game))
    made, better = (
        [trials.trial(advice, number) for number in range(rounds)]
        for advice in (Advice(slip.made.action, 0, ""), slip.better)
    )
    doubt = stdev(map(sub, better, made)) / math.sqrt(rounds)
    return slip._replace(chance_made=fmean(made), chance_better=fmean(better), doubt=doubt)


def _each_once(slips: Iterable[Slip]) -> list[Slip]:
    """Where a role passes over one better move again and again, the first stands for them all."""
    firsts: dict[object, Slip] = {}
    for slip in slips:
        firsts.setdefault((slip.made.role, type(slip.view.waiting), slip.better.action), slip)
    return list(firsts.values())


def _departures(match: Match, side: str) -> Iterator[tuple[float, Slip]]:
    """Each with how much worse the tactician scores it. What it does not list scores nothing."""
    game = match.game
    for number, (before, after) in enumerate(pairwise(match.entries), 1):
        made, state = after.given, before.state
        if not isinstance(made, Decision) or isinstance(made.action, Aside | Override):
            continue
        if not any(role[:2] == (made.role, side) for role in game.roles(state.world)):
            continue
        view = game.known_to(state, side)
        if made.overruled or not isinstance(view.waiting, Ask) or objections(view, made):
            continue
        better = game.plan(view, made.role, random.Random(number))
        if made.action != better.action:
            ranked = game.advise(view, made.role)
            score = next((each.score for each in ranked if each.action == made.action), 0)
            yield ranked[0].score - score, Slip(number, view, made, better)

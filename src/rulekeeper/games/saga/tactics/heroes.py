"""The heroes' turn."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.referee import Decision, settle, take
from rulekeeper.engine.steps import Ask, State
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.figures import deed_ideas
from rulekeeper.games.saga.tactics.ideas import Idea, best_first
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import by_its_odds
from rulekeeper.games.saga.tactics.travel import travel_ideas
from rulekeeper.games.saga.tactics.values import rounds_left
from rulekeeper.games.saga.turns.heroes_turn import Stance
from rulekeeper.games.saga.turns.menu import ActionMenu, commanded_by
from rulekeeper.memo import Memo

_recent: Memo[tuple[type, str, World], Advice | None] = Memo(64)


def stance_advice(appraisal: Appraisal, role: str) -> Iterator[Advice]:
    world, hero = appraisal.world, appraisal.world[role]
    bold, wary = Stance(role, AGGRESSIVE), Stance(role, CAUTIOUS)
    task, extra = appraisal.errand(hero), wary.recovered(world) - bold.recovered(world)
    # Free movement is lost by resting, and so are the gems that he could have used this turn.
    progress = min(hero.pace, task.distance(hero.at)) * task.urgency * (2 if task.wins else 0.6)
    yield Advice(
        bold,
        progress + 0.3 * (hero.gems.reserve + bold.recovered(world)),
        "There are gems to act with.",
    )
    rest = 0.5 * extra * (rounds_left(world) > 1)
    yield Advice(wary, rest - 0.01, "Too few gems are left to act well.")


def acting_ideas(
    appraisal: Appraisal, view: State[World], question: ActionMenu, role: str
) -> Iterator[Advice | Idea]:
    yield Advice(question.default(view.world, role), 0, "Nothing more is worth its gems.")
    if best := best_deed(appraisal, view, role):
        yield best
    yield Idea(
        lambda: (each for each in best_first(_ideas(appraisal, view, role)) if each != best),
        best.score if best else 0,
    )


def _ideas(appraisal: Appraisal, view: State[World], role: str) -> Iterator[Advice | Idea]:
    for figure in commanded_by(view.world, role):
        prospects = Prospects(appraisal, figure)
        yield from deed_ideas(view, role, prospects)
        yield from travel_ideas(prospects)


def best_deed(appraisal: Appraisal, view: State[World], role: str) -> Advice | None:
    """If any does good. While the turn is only being handed about, it stays the same."""
    marks = tuple([mark for mark in view.world.marks if not mark.orders_the_turn])
    key = type(appraisal), role, replace(view.world, marks=marks)
    try:
        return _recent[key]
    except KeyError:
        return _recent.keep(key, next(best_first(_ideas(appraisal, view, role), above=0), None))


def handing_over_advice(
    appraisal: Appraisal, view: State[World], question: Ask[World], role: str
) -> Iterator[Advice]:
    """Any other question of the turn sequence: an answer is good if it lets the role do good."""
    for offer in question.offers(view.world, role):
        after = settle(take(view, Decision(role, offer)))[0]
        following = after.waiting
        if after.world.figures is not view.world.figures and after.world.turn == view.world.turn:
            yield by_its_odds(view, role, offer)
        elif isinstance(following, ActionMenu) and role in following.roles(after.world):
            best = best_deed(type(appraisal)(after.world), after, role)
            yield Advice(offer, best.score if best else -1e-6, "There is something worth doing.")
        else:
            yield Advice(offer, 0, "There is nothing worth doing.")

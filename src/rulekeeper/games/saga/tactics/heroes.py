"""The heroes' turn."""

from collections.abc import Hashable, Iterator
from typing import cast

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.referee import Decision, settle, take
from rulekeeper.engine.steps import Action, Ask, State
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.figures import deed_ideas
from rulekeeper.games.saga.tactics.ideas import Idea, Ideas, best_first
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.travel import travel_ideas
from rulekeeper.games.saga.tactics.values import rounds_left
from rulekeeper.games.saga.turns.heroes_turn import Stance
from rulekeeper.games.saga.turns.menu import ActionMenu, actors
from rulekeeper.memo import memo

_IN_VAIN = -1e-6
_NOTHING_TO_DO = "There is nothing worth doing."


def stance_advice(appraisal: Appraisal, role: str) -> Iterator[Advice]:
    world, hero = appraisal.world, appraisal.world[role]
    bold, wary = Stance(role, AGGRESSIVE), Stance(role, CAUTIOUS)
    task, gems = appraisal.errand(hero), bold.recovered(world)
    # Free movement is lost by resting, and so are the gems that he could have used this turn.
    progress = min(hero.pace, task.away) * task.urgency * (2 if task.wins else 0.6)
    yield Advice(bold, progress + 0.3 * (hero.gems.reserve + gems), "There are gems to act with.")
    rest = 0.5 * (wary.recovered(world) - gems) * (rounds_left(world) > 1)
    yield Advice(wary, rest - 0.01, "Too few gems are left to act well.")


def acting_ideas(appraisal: Appraisal, question: ActionMenu, role: str) -> Ideas:
    if best := best_deed(type(appraisal), appraisal.world, role):
        return best, Idea(best.score, _alternatives, (appraisal, question, role, best))
    return _stopping(appraisal, question, role), Idea(0, _other_deeds, (appraisal, role, None))


def _stopping(appraisal: Appraisal, question: ActionMenu, role: str) -> Advice:
    return Advice(question.default(appraisal.world, role), 0, "Nothing more is worth its gems.")


def _alternatives(appraisal: Appraisal, question: ActionMenu, role: str, best: Advice) -> Ideas:
    return _stopping(appraisal, question, role), *_other_deeds(appraisal, role, best)


def _other_deeds(appraisal: Appraisal, role: str, best: Advice | None) -> Iterator[Advice]:
    return (each for each in best_first(_ideas(appraisal, role)) if each != best)


def _ideas(appraisal: Appraisal, role: str) -> list[Advice | Idea]:
    found: list[Advice | Idea] = []
    for figure in actors(appraisal.world, role):
        prospects = Prospects(appraisal, figure)
        found += deed_ideas(prospects)
        found += travel_ideas(prospects)
    return found


def best_deed(kind: type[Appraisal], world: World, role: str) -> Advice | None:
    """If any does good. While the turn is only being handed about, it stays the same."""
    marks = tuple([mark for mark in world.marks if not mark.orders_the_turn])
    return _best_deed(cast(Hashable, kind), replace(world, marks=marks).listed_as(world), role)


@memo(256)
def _best_deed(kind: type[Appraisal], world: World, role: str) -> Advice | None:
    return next(best_first(_ideas(kind(world), role), above=0), None)


def handing_over_ideas(
    appraisal: Appraisal, view: State[World], question: Ask[World], role: str
) -> Ideas:
    """Any other question of the turn sequence: an answer is good if it lets the role do good."""
    default, best = question.default(view.world, role), best_deed(type(appraisal), view.world, role)
    score = best.score if best else _IN_VAIN
    others = Idea(max(0, score), _other_answers, (view, question, role, default, score))
    return Advice(default, 0, _NOTHING_TO_DO), others


def _other_answers(
    view: State[World], question: Ask[World], role: str, default: Action[World], score: float
) -> Iterator[Advice]:
    for offer in question.offers(view.world, role):
        if offer != default:
            after = settle(take(view, Decision(role, offer)))[0]
            if isinstance(after.waiting, ActionMenu) and role in after.waiting.roles(after.world):
                yield Advice(offer, score, "There is something worth doing.")
            else:
                yield Advice(offer, 0, _NOTHING_TO_DO)

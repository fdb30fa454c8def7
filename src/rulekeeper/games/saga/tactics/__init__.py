"""The tactician. Scores are gains over doing nothing, in wounds to a hero."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from rulekeeper.engine.estimates import LazyAdvice
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Ask, Choose, State
from rulekeeper.games.saga.abilities.board_verbs import Fetching, Shifting
from rulekeeper.games.saga.abilities.combat_verbs import Striking
from rulekeeper.games.saga.combat.resolve import Guarding, Sacrificing, Sweeping
from rulekeeper.games.saga.combat.rolls import Rerolling
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics import effects, fights, heroes, overlord
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.ideas import Ideas, best_first
from rulekeeper.games.saga.tactics.standing import by_its_odds
from rulekeeper.games.saga.turns.automatic import ChoosingPrey
from rulekeeper.games.saga.turns.event_tile import ChoosingEvent, Reinforcing
from rulekeeper.games.saga.turns.heroes_turn import ChoosingStances
from rulekeeper.games.saga.turns.hiding import BY_THE_DICE, Hiding
from rulekeeper.games.saga.turns.menu import ActionMenu, Consulting, Phase
from rulekeeper.games.saga.turns.overlord_turn import ChoosingTile, Commanding
from rulekeeper.own_rules.verbs import Choosing

__all__ = ["advise"]

_ALTERNATIVES, _MOST_WEIGHED = 6, 24
_OF_ONE_KIND = 2


def advise(view: State[World], role: str, kind: type[Appraisal] = Appraisal) -> Sequence[Advice]:
    """The best answer and, for whoever reads on, a spread of others."""
    return LazyAdvice(_best_and_others(best_first(_ideas(kind(view.world), view, role))))


def _best_and_others(ranked: Iterator[Advice]) -> Iterator[Advice]:
    if best := next(ranked, None):
        yield best
        yield from islice(_varied(chain((best,), ranked)), 1, _ALTERNATIVES)


def _varied(ranked: Iterator[Advice]) -> Iterator[Advice]:
    late: list[Advice] = []
    kinds: dict[type, int] = {}
    for advice in islice(ranked, _MOST_WEIGHED):
        kinds[type(advice.action)] = seen = kinds.get(type(advice.action), 0) + 1
        if seen <= _OF_ONE_KIND:
            yield advice
        else:
            late.append(advice)
    yield from late


def _ideas(appraisal: Appraisal, view: State[World], role: str) -> Ideas:
    world, question = view.world, view.agenda[-1]
    match question:
        case Rerolling():
            return fights.reroll_advice(appraisal, question)
        case Guarding():
            return fights.guard_advice(appraisal, question, effects.effect_advice)
        case ChoosingStances():
            return heroes.stance_advice(appraisal, role)
        case ChoosingTile():
            return overlord.tile_ideas(appraisal, question)
        case Commanding():
            return overlord.command_ideas(appraisal)
        case ActionMenu():
            return heroes.acting_ideas(appraisal, question, role)
        case Consulting():
            return [Advice(question.default(world, role), 0, "It has nothing to discuss.")]
        case Phase():
            return heroes.handing_over_ideas(appraisal, view, question, role)
    return _rarer_ideas(appraisal, view, role)


def _rarer_ideas(appraisal: Appraisal, view: State[World], role: str) -> Ideas:
    """For the questions that a skill, a scenario or an own rule puts."""
    world, question = view.world, view.waiting
    match question:
        case Sacrificing():
            return fights.sacrifice_advice(appraisal, question)
        case Sweeping():
            return fights.sweep_advice(appraisal, question)
        case ChoosingEvent():
            return overlord.event_advice(appraisal, question)
        case Reinforcing():
            return overlord.reinforcement_ideas(world, question)
        case Striking():
            return fights.striking_advice(appraisal, question)
        case Shifting():
            return effects.shifting_advice(
                appraisal, question, OVERLORD if role == OVERLORD else HEROES
            )
        case Fetching():
            return effects.fetching_advice(world, question)
        case Choosing():
            with suppress(effects.UntaughtError):
                return effects.choice_advice(appraisal, question)
        case Hiding():
            return [Advice(BY_THE_DICE, 0, "Nobody can guess what the dice pick.")]
        case ChoosingPrey():
            why = "That hero has the most life."
            return [Advice(Choose(hero), world[hero].life, why) for hero in question.heroes]
    assert isinstance(question, Ask)
    return (by_its_odds(view, role, offer) for offer in question.offers(world, role))

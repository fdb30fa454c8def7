"""The things for one figure to do where it stands."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import State
from rulekeeper.games.saga.abilities.actions import UseAbility, own_actions
from rulekeeper.games.saga.abilities.throwing import Hurl
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.escape import Leave
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.effects import effect_advice, hurl_advice, spell_ideas
from rulekeeper.games.saga.tactics.fights import attack_ideas
from rulekeeper.games.saga.tactics.ideas import Idea, Ideas, best_first
from rulekeeper.games.saga.tactics.items import gear_ideas
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import by_its_odds
from rulekeeper.games.saga.turns.allies import Rally
from rulekeeper.games.saga.turns.menu import more_deeds, rarer_deeds
from rulekeeper.own_rules.book import book_of

_LEAVING = 20.0


def powers_worth(appraisal: Appraisal, figure: Figure) -> float:
    """What a unit or an ally could gain where it stands, once activated, by rules as data."""
    world = appraisal.world
    is_gifted = more_deeds.is_used(world) and own_actions(book_of(world.rules), world, figure)
    if not (is_gifted or figure.learned or any(spell.rule for spell in figure.profile.spells)):
        return 0
    figure = replace(figure, ready=True)
    prospects = Prospects(type(appraisal)(world.with_figures(figure)), figure)
    uses = (deed for deed in more_deeds(prospects.world, figure) if isinstance(deed, UseAbility))
    ideas: Ideas = [*spell_ideas(prospects), *(effect_advice(prospects, deed) for deed in uses)]
    return next((advice.score for advice in best_first(ideas, above=0)), 0)


def deed_ideas(view: State[World], role: str, prospects: Prospects) -> Iterator[Advice | Idea]:
    world, figure = prospects.world, prospects.figure
    yield from attack_ideas(prospects)
    yield from spell_ideas(prospects)
    if figure.is_hero:
        yield from gear_ideas(prospects)
    for deed in rarer_deeds(world, figure):
        match deed:
            case UseAbility():
                yield effect_advice(prospects, deed)
            case Hurl():
                yield hurl_advice(prospects, deed)
            case Leave():
                score = _LEAVING if prospects.errand.leaves else -_LEAVING
                yield Advice(deed, score, "The goal is to leave the board.")
            case Rally():
                ally = world[deed.ally]
                gain = Prospects(prospects.appraisal, ally).activation()
                gain = max(gain, powers_worth(prospects.appraisal, ally)) - prospects.prices(1)
                yield Advice(deed, gain, f"{ally.name} has work to do.")
            case _:
                yield by_its_odds(view, role, deed)

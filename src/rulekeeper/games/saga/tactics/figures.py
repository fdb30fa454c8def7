"""The things for one figure to do where it stands."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.games.saga.abilities.actions import UseAbility, own_actions
from rulekeeper.games.saga.abilities.throwing import Hurl
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.movement.escape import Leave
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.effects import effect_advice, hurl_advice, spell_ideas
from rulekeeper.games.saga.tactics.fights import attack_ideas
from rulekeeper.games.saga.tactics.ideas import Idea, Ideas, best_first
from rulekeeper.games.saga.tactics.items import gear_ideas
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import played_out
from rulekeeper.games.saga.turns.allies import Rally
from rulekeeper.games.saga.turns.menu import more_deeds, rarer_deeds
from rulekeeper.own_rules.book import book_of

_LEAVING = 20.0


def powers_worth(appraisal: Appraisal, figure: Figure) -> float:
    """What a unit or an ally could gain where it stands, once activated, by rules as data."""
    world = appraisal.world
    is_gifted = more_deeds.is_used(world) and own_actions(book_of(world.rules), world, figure)
    spells = figure.profile.spells
    if not (is_gifted or figure.learned or (spells and any(spell.rule for spell in spells))):
        return 0
    figure = replace(figure, ready=True)
    prospects = Prospects(type(appraisal)(world.with_figures(figure)), figure)
    uses = (deed for deed in more_deeds(prospects.world, figure) if isinstance(deed, UseAbility))
    ideas: Ideas = [*spell_ideas(prospects), *(effect_advice(prospects, deed) for deed in uses)]
    return next((advice.score for advice in best_first(ideas, above=0)), 0)


def deed_ideas(prospects: Prospects) -> Iterator[Advice | Idea]:
    world, figure = prospects.world, prospects.figure
    is_active = figure.ready and figure.stance != CAUTIOUS
    if is_active and not figure.attacked:
        yield from attack_ideas(prospects)
    if "spell-caster" in figure.skills:
        yield from spell_ideas(prospects)
    if is_active and figure.is_hero:
        yield from gear_ideas(prospects)
    for deed in rarer_deeds(world, figure):
        match deed:
            case Rally():
                yield _rallying(prospects, deed)
            case UseAbility():
                yield effect_advice(prospects, deed)
            case Hurl():
                yield hurl_advice(prospects, deed)
            case Leave():
                score = _LEAVING if prospects.errand.leaves else -_LEAVING
                yield Advice(deed, score, "The goal is to leave the board.")
            case _:
                yield played_out(world, figure.side, deed)


def _rallying(prospects: Prospects, deed: Rally) -> Idea:
    ally, price = Prospects(prospects.appraisal, prospects.world[deed.ally]), prospects.prices(1)
    powers, why = powers_worth(ally.appraisal, ally.figure), f"{ally.figure.name} has work to do."
    return Idea(
        lambda: [Advice(deed, max(ally.activation(), powers) - price, why)],
        max(ally.best_activation(), powers) - price,
    )

"""The things for one figure to do where it stands."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.games.saga.abilities.actions import UseAbility
from rulekeeper.games.saga.abilities.throwing import Hurl
from rulekeeper.games.saga.model.figures import CAUTIOUS
from rulekeeper.games.saga.movement.escape import Leave
from rulekeeper.games.saga.tactics.effects import effect_advice, hurl_advice, spell_ideas
from rulekeeper.games.saga.tactics.fights import attack_ideas
from rulekeeper.games.saga.tactics.ideas import Idea, Ideas, best_first
from rulekeeper.games.saga.tactics.items import gear_ideas
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import played_out
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.allies import Rally
from rulekeeper.games.saga.turns.menu import more_deeds, rarer_deeds

_LEAVING = 20.0


def powers_worth(prospects: Prospects) -> float:
    """What a unit or an ally could gain where it stands, once activated, by rules as data."""
    figure, spells = prospects.figure, prospects.figure.profile.spells
    if not (prospects.actions or figure.learned or (spells and any(s.rule for s in spells))):
        return 0
    figure = replace(figure, ready=True)
    prospects = Prospects(type(prospects.appraisal)(prospects.world.with_figures(figure)), figure)
    uses = (deed for deed in more_deeds(prospects.world, figure) if isinstance(deed, UseAbility))
    ideas: Ideas = [*spell_ideas(prospects), *(effect_advice(prospects, deed) for deed in uses)]
    return next((advice.score for advice in best_first(ideas, above=0)), 0)


def deed_ideas(prospects: Prospects) -> list[Advice | Idea]:
    world, figure = prospects.world, prospects.figure
    found: list[Advice | Idea] = []
    is_active = figure.ready and figure.stance != CAUTIOUS
    if is_active and not figure.attacked:
        found += attack_ideas(prospects)
    if "spell-caster" in figure.skills:
        found += spell_ideas(prospects)
    if is_active and figure.profile.kind == "hero":
        found += gear_ideas(prospects)
    for deed in rarer_deeds(world, figure):
        found.append(_of_a_rarer_deed(prospects, deed))
    return found


def _of_a_rarer_deed(prospects: Prospects, deed: Deed) -> Advice | Idea:
    match deed:
        case Rally():
            return _rallying(prospects, deed)
        case UseAbility():
            return effect_advice(prospects, deed)
        case Hurl():
            return hurl_advice(prospects, deed)
        case Leave():
            score = _LEAVING if prospects.errand.leaves else -_LEAVING
            return Advice(deed, score, "The goal is to leave the board.")
    return played_out(prospects.world, prospects.figure.side, deed)


def _rallying(prospects: Prospects, deed: Rally) -> Idea:
    ally, price = Prospects(prospects.appraisal, prospects.world[deed.ally]), prospects.prices.of(1)
    powers = powers_worth(ally)
    return Idea(max(ally.best_activation(), powers) - price, _rallied, (ally, deed, powers, price))


def _rallied(ally: Prospects, deed: Rally, powers: float, price: float) -> list[Advice]:
    score = max(ally.activation(), powers) - price
    return [Advice(deed, score, f"{ally.figure.name} has work to do.")]

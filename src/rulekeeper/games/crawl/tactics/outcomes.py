"""What a choice gains, by what the engine says it leads to."""

from collections.abc import Callable
from dataclasses import replace

from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.odds import Assume, Notes, Odds, TooMuchWorkError, odds, odds_after
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Action, State, Step
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.spells import spell_of
from rulekeeper.games.crawl.abilities.vocabulary import DECIDED, UseAbility
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import GM, World
from rulekeeper.games.crawl.tactics.own_effects import unseen_worth
from rulekeeper.games.crawl.tactics.values import lead
from rulekeeper.games.crawl.turns.actions import Deed
from rulekeeper.own_rules.book import book_of

MOST_TRIED = 12
_A_WIN = 20
_A_USE = 0.15
"""What one of a few uses in a game is worth, kept for later."""


def _note_the_winner(notes: Notes, event: Event) -> Notes:
    return notes or ((event.target,) if event.kind == DECIDED else ())


TO_THE_END: Assume[World] = replace(ROUGHLY, note=_note_the_winner)


def _gain(world: World, work_out: Callable[[], Odds[World]]) -> float:
    """To the heroes. Past the budget nothing is known, so nothing is gained."""
    try:
        outcomes = work_out().outcomes
    except TooMuchWorkError:
        return 0
    before = lead(world)
    return sum(
        p * ((_A_WIN if winner[0] == HEROES else -_A_WIN) if winner else lead(after) - before)
        for (after, winner), p in outcomes.items()
    )


def heroes_gain(world: World, *steps: Step[World]) -> float:
    return _gain(world, lambda: odds(world, *steps, assume=TO_THE_END))


def outcome(
    view: State[World], role: str, action: Action[World], assume: Assume[World] = TO_THE_END
) -> float:
    """How much an answer is likely to gain for the side that gives it."""
    gained = _gain(view.world, lambda: odds_after(view, Decision(role, action), assume))
    return -gained if role == GM else gained


def unseen_gain(world: World, figure: Figure, deed: Deed) -> float:
    """What odds leave out: the author's hint, the GM's tables, and a use that is then gone."""
    if isinstance(deed, UseAbility):
        rule, action = book_of(world.rules).rules[deed.rule], deed.use.written(world)
    elif isinstance(deed, Cast):
        rule, action = spell_of(world, deed.spell)
    else:
        return 0
    if action is None:
        return 0
    limit, hint = action.limit, rule.worth or 0
    is_spent = action.spend or (limit and limit.per == "game")
    found = hint if hint < 0 or world.combat or is_spent else 0
    if figure.in_party:
        is_fresh = all(hero.wounds == hero.max_wounds for hero in world.heroes())
        found += unseen_worth(action, is_fresh)
        found -= _A_USE * bool(limit and limit.per == "game" and limit.times > 1)
    return found

"""The crawl's tactician, for heroes and for the GM."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter

from rulekeeper.engine.estimates import LazyAdvice, legal_advice
from rulekeeper.engine.game import Advice
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.steps import State
from rulekeeper.games.crawl.combat.melee import attack_refusals
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.tactics.answers import answer
from rulekeeper.games.crawl.tactics.fighting import fight
from rulekeeper.games.crawl.tactics.items import has_finds
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.quest.exploring import explore
from rulekeeper.games.crawl.tactics.routine import ending, routine_deed
from rulekeeper.games.crawl.tactics.untaught import novel_deeds
from rulekeeper.games.crawl.turns.menu import Turn
from rulekeeper.memo import memo

__all__ = ["advise", "best_deed"]

_WORTH_A_THOUGHT = 3.0


def advise(view: State[World], role: str) -> Sequence[Advice]:
    """Good answers to the waiting question, best first."""
    if type(view.agenda[-1]) is Turn:
        return LazyAdvice(_turn(view, role))
    return legal_advice(view, role, _ranked(answer(view, role)))


def _ranked(found: Iterable[Advice]) -> list[Advice]:
    return sorted(found, key=attrgetter("score"), reverse=True)


def _turn(view: State[World], role: str) -> Iterator[Advice]:
    """Each plan once. The best is found without the rest, which most callers never ask for."""
    yield (
        best := _best(view, role)
        if view.world.combat or view.world.fallen
        else _opening(view, role)
    )
    look, seen = Outlook(view.world), {(best.action, best.then)}
    # Holding back is a real choice in combat, but only in place of a move.
    may_wait = view.world.combat and isinstance(best.action, Move) and not look.must_close
    for advice in _ranked([*_ideas(view, role, look), *[ending(look)] * may_wait]):
        is_new = (advice.action, advice.then) not in seen
        if (
            is_new
            and advice.score >= best.score - _WORTH_A_THOUGHT
            and _is_legal(view, role, advice)
        ):
            seen.add((advice.action, advice.then))
            yield advice._replace(score=min(advice.score, best.score))


def _best(view: State[World], role: str) -> Advice:
    look = Outlook(view.world)
    is_routine = view.world.combat and not attack_refusals.is_used(view.world)
    return (is_routine and routine_deed(look)) or best_deed(view, role, look)


_opening = memo(128)(_best)
"""Up to their first fight, the games of a study go much alike."""


def best_deed(view: State[World], role: str, look: Outlook) -> Advice:
    best, is_checked = None, attack_refusals.is_used(view.world)
    if not look.must_close:
        look.to_beat = 0
    for advice in _ideas(view, role, look):
        if advice.score > look.to_beat and (not is_checked or _is_legal(view, role, advice)):
            best, look.to_beat = advice, advice.score
    if best is None and look.must_close:
        return Advice(Turn().default(view.world, role), 0, "A berserker must close.")
    return best or ending(look)


def _ideas(view: State[World], role: str, look: Outlook) -> Iterator[Advice]:
    taught, me = fight(look) if look.world.combat else explore(look), look.me
    if look.must_close or not (me.spells or has_finds(me) or look.own_deeds):
        return taught
    return chain(taught, novel_deeds(view, role, look))


def _is_legal(view: State[World], role: str, advice: Advice) -> bool:
    """A rule may forbid what the tactician takes for granted."""
    return not objections(view, Decision(role, advice.action))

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
from rulekeeper.games.crawl.tactics.untaught import novel_deeds
from rulekeeper.games.crawl.turns.menu import EndTurn, Turn
from rulekeeper.memo import memo

__all__ = ["advise", "best_deed"]

_WORTH_A_THOUGHT = 3.0


def advise(view: State[World], role: str) -> Sequence[Advice]:
    """Good answers to the waiting question, best first."""
    if isinstance(view.agenda[-1], Turn):
        return LazyAdvice(_turn(view, role))
    return legal_advice(view, role, _ranked(answer(view, role)))


def _ranked(found: Iterable[Advice]) -> list[Advice]:
    return sorted(found, key=attrgetter("score"), reverse=True)


def _turn(view: State[World], role: str) -> Iterator[Advice]:
    """Each plan once. The best is found without the rest, which most callers never ask for."""
    is_early = not (view.world.combat or view.world.fallen)
    yield (best := _opening(view, role) if is_early else best_deed(view, role, Outlook(view.world)))
    look, seen = Outlook(view.world), {(best.action, best.then)}
    # Holding back is a real choice in combat, but only in place of a move.
    may_wait = view.world.combat and isinstance(best.action, Move) and not look.must_close
    for advice in _ranked([*_ideas(view, role, look), *[_ending(look)] * may_wait]):
        is_new = (advice.action, advice.then) not in seen
        if (
            is_new
            and advice.score >= best.score - _WORTH_A_THOUGHT
            and _is_legal(view, role, advice)
        ):
            seen.add((advice.action, advice.then))
            yield advice._replace(score=min(advice.score, best.score))


@memo(128)
def _opening(view: State[World], role: str) -> Advice:
    """Up to their first fight, the games of a study go much alike."""
    return best_deed(view, role, Outlook(view.world))


def best_deed(view: State[World], role: str, look: Outlook) -> Advice:
    best, is_checked = None, attack_refusals.is_used(view.world)
    if not look.must_close:
        look.to_beat = 0
    for advice in _ideas(view, role, look):
        if advice.score > look.to_beat and (not is_checked or _is_legal(view, role, advice)):
            best, look.to_beat = advice, advice.score
    if best is None and look.must_close:
        return Advice(Turn().default(view.world, role), 0, "A berserker must close.")
    return best or _ending(look)


def _ideas(view: State[World], role: str, look: Outlook) -> Iterator[Advice]:
    taught, me = fight(look) if look.world.combat else explore(look), look.me
    if look.must_close or not (me.spells or has_finds(me) or look.own_deeds):
        return taught
    return chain(taught, novel_deeds(view, role, look))


def _is_legal(view: State[World], role: str, advice: Advice) -> bool:
    """A rule may forbid what the tactician takes for granted."""
    return not objections(view, Decision(role, advice.action))


def _ending(look: Outlook) -> Advice:
    return Advice(EndTurn(look.me.id), 0, f"{look.me.name} has nothing better to do.")

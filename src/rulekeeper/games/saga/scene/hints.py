"""Advice at the table: how far a hint reaches, and what it marks."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision, apply
from rulekeeper.engine.steps import Action, Choose, State
from rulekeeper.games.saga.combat.resolve import Guarding, Sacrificing
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.scene.river import TILE
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.event_tile import ChoosingEvent
from rulekeeper.games.saga.turns.heroes_turn import in_action
from rulekeeper.games.saga.turns.menu import Phase
from rulekeeper.games.saga.turns.overlord_turn import Activate, Dredge, EndActivation
from rulekeeper.scene.presenter import Advisor, Hint, Marked, Viewer, asked_roles

_MOST_HANDOVERS = 40


def hint(view: State[World], viewer: Viewer, role: str, advise: Advisor) -> Hint:
    """The next thing that a hero does; or the end of the turn, if none has more to do.

    One person with every hero passes the turn between them with a click, and so does his hint.
    """
    found, turn = Hint(view, role, advise(view, role)), view.world.turn
    if not Outlook(view, viewer).holds_party:
        return found
    while _hands_over(found.view, found.advice.action) and len(found.before) < _MOST_HANDOVERS:
        decision = Decision(found.role, found.advice.action)
        after, _ = apply(found.view, decision)
        asked, now = asked_roles(after, viewer), after.world.turn
        if not asked or (now.round, now.side) != (turn.round, turn.side):
            return replace(found, label="End the turn")
        found = Hint(after, asked[0], advise(after, asked[0]), (*found.before, decision))
    return found


def marked(view: State[World], action: Action[World]) -> Marked | None:
    world, step = view.world, view.waiting
    if isinstance(step, Guarding):
        return Marked([step.blow.guard])
    if isinstance(step, Sacrificing) and isinstance(action, Choose):
        return Marked([step.blow_after(action.option).guard])
    if isinstance(step, ChoosingEvent):
        return Marked([TILE + EVENT_TILE])
    if isinstance(action, Activate | Dredge | EndActivation):
        tile = world.turn.tile if isinstance(action, EndActivation) else action.tile
        return Marked([TILE + tile, *(figure.id for figure in world.on_tile(tile) if figure.zone)])
    return None


def _hands_over(view: State[World], action: Action[World]) -> bool:
    return (
        isinstance(view.waiting, Phase) and in_action(view.world) and not isinstance(action, Deed)
    )

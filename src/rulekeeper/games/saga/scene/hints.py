"""One person with every hero passes the turn between them with a click, and so does his hint."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision, apply
from rulekeeper.engine.steps import Action, State
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.heroes_turn import in_action
from rulekeeper.games.saga.turns.menu import Phase
from rulekeeper.scene.presenter import Advisor, Hint, Viewer, asked_roles

_MOST_HANDOVERS = 40


def hint(view: State[World], viewer: Viewer, role: str, advise: Advisor) -> Hint:
    """The next thing that a hero does; or the end of the turn, if none has more to do."""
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


def _hands_over(view: State[World], action: Action[World]) -> bool:
    return (
        isinstance(view.waiting, Phase) and in_action(view.world) and not isinstance(action, Deed)
    )

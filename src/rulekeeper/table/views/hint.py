"""What the tactician would do in a seat's place, and where on the board."""

import random
from collections.abc import Sequence
from typing import Any

from rulekeeper.bots import tactician
from rulekeeper.engine.game import Advice
from rulekeeper.engine.referee import Decision, settle, take
from rulekeeper.engine.steps import Action, Ask, State
from rulekeeper.games import load_presenter
from rulekeeper.scene.parts import Choice
from rulekeeper.scene.presenter import Hint, Marked, Viewer
from rulekeeper.table.errors import RefusedError
from rulekeeper.table.session.seating import Seat
from rulekeeper.table.session.table import Table
from rulekeeper.table.views.seat import Focus, viewer_of


def hint(table: Table, seat: Seat, board_view: str = "") -> dict[str, Any]:
    """Its `choice`, the `figure` that acts, any `target` and `path`, or else `pieces` to ring."""
    viewer = viewer_of(table, seat, Focus(view=board_view))
    role = next((role.id for role in table.asked if role.id in viewer.roles), None)
    view = table.view(viewer.side)
    if role is None or not isinstance(view.waiting, Ask):
        raise RefusedError("A hint is for your own decisions.")

    def advise(seen: State[Any], asked: str) -> Advice:
        return tactician(table.game, seen, asked, random.Random(0))

    return shown(table, viewer, load_presenter(table.game.id).hint(view, viewer, role, advise))


def label_of(table: Table, view: State[Any], action: Action[Any], spot: str) -> str:
    """With those words in place of any coordinates."""
    assert isinstance(view.waiting, Ask)
    worded = load_presenter(table.game.id).label_at(view.world, action, spot)
    return worded or view.waiting.label(view.world, action)


def shown(table: Table, viewer: Viewer, found: Hint) -> dict[str, Any]:
    view, action = found.view, found.advice.action
    decision, presenter = Decision(found.role, action), load_presenter(table.game.id)
    label = found.label or label_of(table, view, action, "the marked spot")
    figures = {key: getattr(action, key, "") for key in ("figure", "target")}
    path, marked = _path(view, decision), Marked()
    if not (path or any(figures.values())):
        marked = presenter.marked(view, action)
        path = [marked.spot] if marked.spot else []
    return {
        "choice": Choice(label, [*found.before, decision], found.advice.why),
        "path": [presenter.locate(view.world, viewer, point) for point in path],
        "pieces": marked.pieces,
        **figures,
    }


def _path(view: State[Any], decision: Decision) -> Sequence[Sequence[float]]:
    """The way that it would walk; or, short of that, the spot that it names."""
    action = decision.action
    spots = [
        spot
        for key in ("to", "at", "beyond")
        if isinstance(spot := getattr(action, key, None), tuple)
    ]
    if not (getattr(action, "to", None) or getattr(action, "path", None)):
        return spots
    _, events = settle(take(view, decision), within_action=True)
    walked = [point for event in events if event.kind == "move" for point in event.path]
    return walked or spots

"""A finished game's review, as one side saw it."""

from bisect import bisect_right
from typing import Any

from rulekeeper.bots.review import Slip, costliest, luck_of
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.memo import Memo
from rulekeeper.scene.presenter import Hint, Viewer
from rulekeeper.table.errors import RefusedError
from rulekeeper.table.session.table import Table
from rulekeeper.table.views.hint import label_of, shown
from rulekeeper.table.views.seat import watchable

_reviews: Memo[tuple[object, ...], dict[str, Any]] = Memo(16)
"""Each takes seconds."""


def review(table: Table, side: str, board_view: str) -> dict[str, Any]:
    if table.seating.side:
        raise RefusedError("This record holds only what one side saw, so it cannot be reviewed.")
    if not table.state.ending:
        raise RefusedError("A game can be reviewed once it is over.")
    key = table.id, table.number, len(table.match.entries), table.state, side, board_view
    return _reviews.get(key) or _reviews.keep(
        key, _review(table, Viewer(side, (), view=board_view))
    )


def _review(table: Table, viewer: Viewer) -> dict[str, Any]:
    match, side, titles = table.match, viewer.side, table.game.sides
    game, (frames, turns) = table.game, table.timeline(side)

    def chance_at(entry: int) -> float:
        """As before any action under way, whose cost is paid while its dice are still to come."""
        while entry and (step := match.entries[entry].state.waiting) and not step.flow:
            entry -= 1
        return win_chance(game, game.known_to(watchable(match.entries[entry].state), side), side)

    def told(slip: Slip) -> dict[str, Any]:
        frame = bisect_right(frames, slip.entry - 1) - 1
        return shown(table, viewer, Hint(slip.view, slip.made.role, slip.better)) | {
            "entry": slip.entry,
            "frame": frame,
            "turn": next((f"{text.rstrip('.')}." for at, text in turns[::-1] if at <= frame), ""),
            "made": label_of(table, slip.view, slip.made.action, "another spot"),
            "cost": slip.cost,
        }

    return {
        "side": titles[side],
        "chances": [round(chance_at(entry), 3) for entry in frames],
        "luck": [{"side": titles[each], **luck_of(match, each)._asdict()} for each in titles],
        "slips": [told(slip) for slip in costliest(match, side)],
    }

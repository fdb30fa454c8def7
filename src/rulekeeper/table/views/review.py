"""A finished game's review, as one side saw it."""

from bisect import bisect_right
from typing import Any, NamedTuple

from rulekeeper.bots.review import Slip, costliest, luck_of
from rulekeeper.engine.referee import Decision, apply, objections
from rulekeeper.engine.steps import Ask
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.memo import Memo
from rulekeeper.scene.presenter import Hint, Viewer
from rulekeeper.table.errors import RefusedError
from rulekeeper.table.session.table import Table
from rulekeeper.table.views.hint import label_of, shown
from rulekeeper.table.views.seat import watchable


class _Findings(NamedTuple):
    chances: list[float]
    luck: list[dict[str, Any]]
    slips: list[Slip]


_findings: Memo[tuple[object, ...], _Findings] = Memo(16)
"""Each takes seconds, and serves every view of the board."""


def review(table: Table, side: str, board_view: str) -> dict[str, Any]:
    if table.seating.side:
        raise RefusedError("This record holds only what one side saw, so it cannot be reviewed.")
    if not table.state.ending:
        raise RefusedError("A game can be reviewed once it is over.")
    key = table.id, table.number, len(table.match.entries), table.state, side
    chances, luck, slips = _findings.get(key) or _findings.keep(key, _find(table, side))
    viewer = Viewer(side, (), view=board_view)
    told = [_told(table, viewer, slip) for slip in slips]
    return {"side": table.game.sides[side], "chances": chances, "luck": luck, "slips": told}


def _find(table: Table, side: str) -> _Findings:
    match, game = table.match, table.game

    def chance_at(entry: int) -> float:
        """As before any action under way, whose cost is paid while its dice are still to come."""
        while entry and (step := match.entries[entry].state.waiting) and not step.flow:
            entry -= 1
        return win_chance(game, game.known_to(watchable(match.entries[entry].state), side), side)

    return _Findings(
        [round(chance_at(entry), 3) for entry in table.timeline(side).frames],
        [{"side": title, **luck_of(match, each)._asdict()} for each, title in game.sides.items()],
        costliest(match, side),
    )


def _told(table: Table, viewer: Viewer, slip: Slip) -> dict[str, Any]:
    (frames, turns), step = table.timeline(viewer.side), slip.view.waiting
    assert isinstance(step, Ask)
    frame = bisect_right(frames, slip.entry - 1) - 1
    better = shown(table, viewer, _with_its_purpose(table, slip))
    is_marked = any(better[key] for key in ("figure", "target", "path", "pieces"))
    return better | {
        # A hero's role has the hero's id.
        "pieces": better["pieces"] if is_marked else [slip.made.role],
        # An answer such as "Spend Fate" names nobody, and means little without its question.
        "question": "" if better["figure"] else step.prompt(slip.view.world),
        "entry": slip.entry,
        "frame": frame,
        "turn": next((f"{text.rstrip('.')}." for at, text in turns[::-1] if at <= frame), ""),
        "made": label_of(table, slip.view, slip.made.action, "another spot"),
        "chance_made": slip.chance_made,
        "chance_better": slip.chance_better,
    }


def _with_its_purpose(table: Table, slip: Slip) -> Hint:
    """Paying for a move or a blow has no place on the board, so what it pays for is marked."""
    view, role, better = slip.view, slip.made.role, slip.better
    if better.then and not any(
        getattr(better.action, key, None) for key in ("to", "path", "target")
    ):
        first = Decision(role, better.action)
        after, _ = apply(view, first)
        if isinstance(after.waiting, Ask) and not objections(after, Decision(role, better.then)):
            paid = label_of(table, view, better.action, "the marked spot")
            bought = label_of(table, after, better.then, "the marked spot")
            advice = better._replace(action=better.then)
            return Hint(after, role, advice, (first,), f"{paid}. Then: {bought}")
    return Hint(view, role, better)

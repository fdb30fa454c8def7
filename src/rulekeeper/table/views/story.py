"""A campaign as its players know it. Of the plan, only the chapter that they have come to."""

from typing import Any

from rulekeeper.campaigns.chapters import title_of, written_chapter
from rulekeeper.campaigns.forms import Progress
from rulekeeper.games import load_rosters
from rulekeeper.table.errors import NotFoundError
from rulekeeper.table.session.seating import Seat
from rulekeeper.table.session.table import Table


def _at_hand(progress: Progress) -> dict[str, Any]:
    chapter = written_chapter(progress)[0]

    last = progress.story[-1] if progress.story else None
    return {
        "title": title_of(chapter),
        "before": chapter.before,
        "again": bool(last and last.chapter == chapter.id and last.result != "won"),
    }


def _roster(progress: Progress) -> list[str]:
    return load_rosters(progress.plan.game).roster_lines(progress.roster)


def campaign_view(table: Table) -> dict[str, Any] | None:
    """For the table: what is told as this game begins, and once it has ended."""
    if (begun := table.begun) is None:
        return None
    seen: dict[str, Any] = _at_hand(begun) | {"game": table.number, "said": [], "after": None}
    if begun.story:
        seen["said"] = begun.story[-1].said
    if (now := table.progress) and len(now.story) > len(begun.story):
        seen["after"] = {
            "said": now.story[-1].said,
            "roster": _roster(now),
            "result": now.result,
            "next": None if now.result else _at_hand(now),
        }
    return seen


def story(table: Table, seat: Seat, kept: list[int]) -> dict[str, Any]:
    """`kept` numbers the earlier games that can be watched."""
    if (now := table.progress) is None:
        raise NotFoundError("This game is not part of a campaign.")
    told = {chapter.id: chapter.before for chapter in now.plan.chapters}
    games = [
        played.model_dump(exclude={"chapter"})
        | {"before": told.get(played.chapter, ""), "replay": number in (*kept, table.number)}
        for number, played in enumerate(now.story, 1)
    ]
    # The name of a variable that is still 0 may tell what is to come.
    knows_plan = table.game.gm in table.sides_of(seat)
    variables = [
        (name, value)
        for name, value in now.variables.items()
        if knows_plan or value or now.plan.variables.get(name)
    ]
    return {
        "title": table.title,
        "summary": now.plan.summary,
        "games": games,
        "now": None if now.result else _at_hand(now) | {"begun": len(games) < table.number},
        "result": now.result,
        "roster": _roster(now),
        "variables": variables,
    }

"""A lesson's advice for the moment at hand."""

from collections.abc import Collection

from rulekeeper.engine.steps import State
from rulekeeper.games.crawl.files.coach import CONDITIONS
from rulekeeper.games.crawl.model.world import CoachLine, World
from rulekeeper.games.crawl.turns.menu import Turn

_OF_QUESTIONS = frozenset(("fate", "placing", "ordering", "following-up"))


def _applies(view: State[World], line: CoachLine, buttons: Collection[str]) -> bool:
    world = view.world
    places = [world.board.sections[world.section_of(hero)].name for hero in world.heroes()]
    return (
        world.turn >= line.turn
        and (isinstance(view.waiting, Turn) or not _OF_QUESTIONS.isdisjoint(line.when))
        and line.figure in ("", world.acting and world.acting.figure)
        and line.section in ("", *places)
        and line.button in ("", *buttons)
        and all(CONDITIONS[word](view) for word in line.when)
    )


def coach_line(view: State[World], buttons: Collection[str]) -> str:
    """`buttons` are the words of all the choices and tools on offer."""
    lines = reversed(view.world.quest.coach)
    return next((line.text for line in lines if _applies(view, line, buttons)), "")

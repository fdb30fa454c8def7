"""From one game of a campaign to the next."""

import re
from collections.abc import Mapping
from typing import Any

from rulekeeper.campaigns.conditions import value_of
from rulekeeper.campaigns.forms import Chapter, Played, Progress, Result, Way
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.steps import State
from rulekeeper.engine.words import titled
from rulekeeper.files.forms import with_plain_keys
from rulekeeper.games import load_game, load_rosters

VARIABLES_RULE = "campaign"
VARIABLES_RULES = (VARIABLES_RULE, "campaign-secrets")


def side_of(progress: Progress) -> str:
    return progress.plan.side or next(iter(load_game(progress.plan.game).sides))


def written_chapter(progress: Progress) -> tuple[Chapter, dict[str, Any]]:
    """The chapter at hand, and its scenario as the plan has it."""
    chapter = progress.current()
    if chapter is None or isinstance(chapter.scenario, str):
        ids = [each.id or "" for each in progress.plan.chapters if each is not chapter]
        raise BadInputError(unknown("chapter", progress.chapter, ids).at("campaign", "chapter"))
    return chapter, with_plain_keys(chapter.scenario)


def title_of(chapter: Chapter) -> str:
    return chapter.title or titled(chapter.id or "")


def game_document(progress: Progress) -> dict[str, Any]:
    """The scenario of the game that is next."""
    plan, (chapter, document) = progress.plan, written_chapter(progress)
    rosters = load_rosters(plan.game)
    if progress.roster:
        last = {"won": bool(progress.story) and progress.story[-1].result == "won"}
        document = rosters.with_roster(document, progress.roster | last, side_of(progress))
    if progress.tries < chapter.tries:
        # A game whose bots can retreat says how they are told that they may.
        document |= getattr(rosters, "WITH_TRIES_LEFT", {})
    document |= progress.left.get(progress.chapter, {})
    document = with_variables(plan.game, document, progress.variables)
    is_first = not progress.story
    return document | {
        "id": plan.id or chapter.id,
        "title": plan.title if is_first else f"{plan.title}: {title_of(chapter)}"[:80],
        "summary": plan.summary if is_first else chapter.before or document.get("summary", ""),
        "lesson": False,
        "campaign": progress.written(),
    }


def with_variables(
    game: str, document: dict[str, Any], variables: Mapping[str, int]
) -> dict[str, Any]:
    """Within a game they are the table's counters, which its own rules read and change.

    One that is still 0 is set in secret, since its name may tell what is to come.
    """
    own = document.get("scenario_rules", {})
    if not (variables and isinstance(own, Mapping)):
        return document
    shown, hidden = VARIABLES_RULES
    counted = {name: value for name, value in variables.items() if value}
    rules = {shown: _setting(counted)} if counted else {}
    named = re.sub("[_ ]", "-", repr(document).lower())
    if zeros := {n: 0 for n in variables if n not in counted and n in named}:
        rules[hidden] = _setting(zeros) | {"secret": bool(load_game(game).gm)}
    return document | {"scenario_rules": {**rules, **own}}


def _setting(variables: Mapping[str, int]) -> dict[str, Any]:
    sets = [{"set": name, "to": value, "on": "table"} for name, value in variables.items()]
    # A trigger holds only so many effects.
    parts = [sets[start : start + 10] for start in range(0, len(sets), 10)]
    return {
        "title": "The story so far",
        "triggers": [{"when": "game-starts", "then": p} for p in parts],
    }


def after(progress: Progress, state: State[Any]) -> Progress:
    """The campaign, once its game at hand has ended in this state."""
    assert state.ending is not None
    (chapter, _), side, world = written_chapter(progress), side_of(progress), state.world
    rosters, winner = load_rosters(progress.plan.game), state.ending.winner
    roster = rosters.roster_of(world, side, progress.roster)
    result: Result = "drawn" if winner is None else "won" if winner == side else "lost"

    facts: dict[str, object] = {word: word == result for word in ("won", "lost", "drawn")}
    facts |= {"tries": progress.tries, "games": len(progress.story) + 1}
    facts |= {"survivors": roster.survivors, "might": roster.might}
    said, way = [], Way.model_validate({})
    for way in [*chapter.ways, _usual_way(progress, result, roster.survivors)]:
        if not way.condition or value_of(way.condition, "truth", world, facts):
            said += [way.say] * bool(way.say)
            for name, amount in way.values.items():
                world = world.counted(name, value_of(amount, "number", world, facts))
            if way.to or way.end:
                break
    played = Played(
        chapter=progress.chapter,
        title=title_of(chapter),
        result=result,
        ending=state.ending.text,
        said=said,
    )
    left = {name: keys for name, keys in progress.left.items() if name != chapter.id}
    if result != "won" and (ground := rosters.as_left(state.world)):
        left[progress.chapter] = dict(ground)
    is_too_long = len(progress.story) + 1 >= progress.plan.most_games
    return progress.model_copy(
        update={
            "chapter": way.to or progress.chapter,
            "variables": {name: world.count(name) for name in progress.variables},
            "roster": dict(roster.document),
            "left": left,
            "story": [*progress.story, played],
            "result": way.end or ("drawn" if is_too_long else None),
        }
    )


def _usual_way(progress: Progress, result: Result, survivors: int) -> Way:
    """A win leads down the list. Anything else is tried again, while tries and survivors last."""
    chapters = progress.plan.chapters
    place = [each.id for each in chapters].index(progress.chapter)
    if result == "won":
        later = chapters[place + 1 :]
        return Way.model_validate({"to": later[0].id} if later else {"end": "won"})
    again = survivors and progress.tries < chapters[place].tries
    return Way.model_validate({"to": progress.chapter} if again else {"end": "lost"})

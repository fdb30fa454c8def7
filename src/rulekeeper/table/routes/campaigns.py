"""The campaign editor's routes. It sends the whole campaign each time."""

import re
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from rulekeeper.campaigns.forms import FORMAT
from rulekeeper.campaigns.reading import is_campaign
from rulekeeper.documents import drafts
from rulekeeper.documents.scenarios import exported
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.words import capital
from rulekeeper.files.documents import Source, check_nesting, parse_source
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.games import load_game
from rulekeeper.table.errors import NotFoundError
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.site import TheStore, watched
from rulekeeper.table.storage import scenarios
from rulekeeper.table.storage.store import Store

router = APIRouter(
    prefix="/api/host/campaigns", tags=["workshop"], dependencies=[Depends(host_only)]
)

_NAME = "the campaign"
_LABELS = {"before": "what is told", "say": "what is told", "if": "condition"}


class Draft(BaseModel):
    document: dict[str, Any]

    def source(self) -> Source:
        check_nesting(_NAME, self.document)
        return parse_source(_NAME, as_toml({"chapters": [], **self.document}).encode())


class Saving(Draft):
    key: str = Field("", pattern=r"^[a-z0-9-]{0,60}$", description="Empty for a new one.")
    text: str = Field("", description="The file as it was when it was opened.")


@router.get("/new/{game}")
def blank(game: str) -> dict[str, Any]:
    """A campaign with no chapters."""
    heading = {"format": FORMAT, "game": load_game(game).id, "title": "My campaign"}
    return {"key": "", "text": "", "document": heading | {"chapters": []}}


@router.get("/{key}")
@watched
def stored(store: TheStore, key: str) -> dict[str, Any]:
    """A campaign from the start page. A bundled one opens as a copy."""
    source = scenarios.as_written(store, key)
    if not is_campaign(source.data):
        raise NotFoundError("There is no such campaign.")
    if not scenarios.is_bundled(key):
        return {"key": key, "text": source.text, "document": source.data}
    copy = scenarios.first_game(store, source).campaign()
    del copy["id"]
    return {"key": "", "text": "", "document": copy | {"title": f"{copy['title']} (copy)"}}


def _told(store: Store, document: dict[str, Any], mistake: Mistake) -> dict[str, Any]:
    """In plain words, with the number of the chapter that it is about."""
    place, chapters = mistake.place, document["chapters"]
    if mistake.file not in ("", _NAME):
        key = re.split(r"[/\\]", mistake.file)[-1].removesuffix(".toml")
        number = next((n for n, c in enumerate(chapters) if c.get("scenario") == key), None)
        scenario = scenarios.as_written(store, key).data
        return {"chapter": number, "text": f"In its scenario. {drafts.in_words(scenario, mistake)}"}
    if place == ("chapters",) and not chapters:
        return {"chapter": None, "text": "It has no chapters yet: add one."}
    if place[:1] != ("chapters",) or len(place) < 2:
        return {"chapter": None, "text": drafts.in_words(document, mistake)}
    number, inner, where = int(place[1]), place[2:], ""
    part = chapters[number]
    if inner[:1] == ("next",) and len(inner) > 1 and isinstance(inner[1], int):
        where, inner = f"Way {inner[1] + 1}. ", inner[2:]
        if inner == ("to",):
            return {"chapter": number, "text": f"{where}The chapter that it leads to is gone."}
    elif inner[:1] == ("scenario",):
        where, part, inner = "In its scenario. ", part.get("scenario"), inner[1:]
    text = drafts.in_words(part, replace(mistake, place=inner), _LABELS)
    return {"chapter": number, "text": where + capital(text)}


@router.post("/review")
@watched
def review(store: TheStore, draft: Draft) -> dict[str, Any]:
    """What keeps it from being played, and what merely has no effect."""
    source, problems, warnings = draft.source(), list[Mistake](), list[Mistake]()
    try:
        warnings = scenarios.first_game(store, source).warnings()
    except BadInputError as error:
        problems = list(error.mistakes)
    return {
        "problems": [_told(store, source.data, each) for each in problems],
        "warnings": [_told(store, source.data, each) for each in warnings],
    }


@router.post("/export")
@watched
def export(store: TheStore, draft: Draft) -> dict[str, str]:
    """One file that holds its chapters' scenarios too."""
    return {"text": exported(scenarios.first_game(store, draft.source()))}


@router.post("/save")
@watched
def save(store: TheStore, wish: Saving) -> dict[str, str]:
    """Keeps a campaign for the start page, finished or not."""
    source = wish.source()
    game = load_game(str(source.data.get("game"))).id
    return scenarios.save(store, game, source, wish.key, wish.text)

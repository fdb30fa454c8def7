"""The editor's routes. It sends the whole scenario each time."""

from typing import Any

from fastapi import APIRouter, Depends
from pydantic import Base64Bytes, BaseModel, Field

from rulekeeper.campaigns.reading import FirstGame
from rulekeeper.documents import drafts
from rulekeeper.documents.heading import FORMAT
from rulekeeper.documents.levels import with_level
from rulekeeper.documents.scenarios import bundled, split
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.files.documents import Source, check_nesting, parse_source
from rulekeeper.files.forms import with_plain_keys
from rulekeeper.files.pictures import with_clean_picture
from rulekeeper.files.toml_writer import revised
from rulekeeper.games import load_editing, load_game
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.referee.ask import explained
from rulekeeper.referee.reference import described, switches
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.bodies import Short
from rulekeeper.table.http.site import TheStore, watched
from rulekeeper.table.routes import builder, library
from rulekeeper.table.storage import scenarios, uploads

router = APIRouter(
    prefix="/api/host/workshop", tags=["workshop"], dependencies=[Depends(host_only)]
)
router.include_router(builder.router)
router.include_router(library.router)


class Draft(BaseModel):
    document: dict[str, Any]

    @property
    def game(self) -> str:
        check_nesting("the scenario", self.document)
        return load_game(str(self.document.get("game")).lower()).id


class Saving(Draft):
    key: str = Field("", pattern=r"^[a-z0-9-]{0,60}$", description="Empty for a new one.")
    text: str = Field("", description="The file as it was, whose comments are to be kept.")


class Drawing(Draft):
    shown: dict[str, Any] | None = Field(None, description="With another level's ground on top.")


class Deepening(Draft):
    key: Short = Field("", description="The scenario to copy. With none, the level is empty.")


class Opening(BaseModel):
    files: dict[Short, Base64Bytes] = Field(max_length=60)


class Asking(Draft):
    question: dict[str, Any]


def _opened(source: Source, key: str = "") -> dict[str, Any]:
    if isinstance(source, FirstGame):
        raise BadInputError(
            "This is a campaign. Bring its files to the start page, and the workshop will list it."
        )
    document = with_plain_keys(source.data)
    with source.blamed():
        game = load_game(Draft(document=document).game)
    if key in bundled():
        key, document["title"] = "", f"{document['title']} (copy)"
        document.pop("lesson", None)
    return {
        "key": key,
        "text": source.text,
        "document": document | {"game": game.id},
        "carried": {
            table: [rule.id for rule in VOCABULARIES[game.id].bundled() if rule.kind == kind]
            for table, kind in (("abilities", "ability"), ("statuses", "status"))
        },
        "schema": shapes_of(game.id).scenario.model_json_schema(),
        "bundled": load_editing(game.id).kit({}).profiles,
    }


@router.get("/new/{game}")
@watched
def blank(game: str) -> dict[str, Any]:
    """An empty scenario."""
    heading = {"format": FORMAT, "game": game, "title": f"My {game}"}
    return _opened(Source("new", "", heading | dict(load_editing(game).BLANK)))


@router.get("/scenarios/{key}")
@watched
def stored(store: TheStore, key: str) -> dict[str, Any]:
    """A scenario from the start page. A bundled one opens as a copy."""
    return _opened(scenarios.source_of(store, key), key)


@router.post("/open")
@watched
def open_files(wish: Opening) -> dict[str, Any]:
    """A scenario's file, mistakes and all, with the packs and picture that it names."""
    return _opened(uploads.scenario_among(wish.files))


@router.post("/draw")
@watched
def draw(draft: Drawing) -> dict[str, Any]:
    """The board as far as it can be drawn, its problems, and the tools that suit it."""
    check_nesting("the scenario", shown := draft.shown or draft.document)
    kit, scene = load_editing(draft.game).kit(draft.document), drafts.scene_of(shown)

    def told(mistake: Mistake) -> dict[str, Any]:
        text = drafts.in_words(draft.document, mistake, kit.labels)
        return {"text": text} | {k: getattr(mistake, k) for k in ("place", "code", "suggestion")}

    problems, warnings = drafts.review(draft.document)
    return {
        "kit": kit,
        "problems": [*map(told, problems)],
        "warnings": [*map(told, warnings)],
        "scene": scene and replace(scene, sheets=()),
    }


@router.post("/level")
@watched
def add_level(store: TheStore, wish: Deepening) -> dict[str, Any]:
    """The scenario with one more level."""
    source = scenarios.source_of(store, wish.key) if wish.key else None
    brought = source.data if source else load_editing(wish.game).BLANK
    return with_level(wish.game, wish.document, brought)


@router.post("/switches")
@watched
def switches_in(draft: Draft) -> dict[str, Any]:
    """The game's switches and the scenario's own, and which of them are on."""
    try:
        _, game, rules, _ = split(draft.document)
    except BadInputError as error:
        first = drafts.in_words(draft.document, error.mistakes[0])
        if error.mistakes[0].place[:1] not in (("rules",), ("settings",)):
            raise BadInputError(f"First mend this. {first}") from None
        # A wrong switch is mended here, from the usual ones.
        _, game, rules, _ = split(draft.document | {"rules": None, "settings": {}})
    return {"all": [*map(described, switches(game, rules))], "on": rules.switches}


@router.post("/ask")
@watched
def ask(wish: Asking) -> dict[str, Any]:
    """A ruling on the board as it stands, with its reasons, odds and picture."""
    try:
        return explained(wish.document, wish.question)
    except BadInputError as error:
        raise BadInputError(*(drafts.in_words(wish.document, m) for m in error.mistakes)) from None


@router.post("/save")
@watched
def save(store: TheStore, wish: Saving) -> dict[str, str]:
    """Keeps a scenario for the start page, finished or not, and gives its TOML."""
    game, text = wish.game, revised(wish.text, with_clean_picture(wish.document))
    source = parse_source("the scenario", text.encode(errors="replace"))
    return scenarios.save(store, game, source, wish.key, wish.text)

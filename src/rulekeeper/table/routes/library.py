"""The library of own rules, and the cookbook's rules to start from."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field

from rulekeeper.documents.heading import game_named_in
from rulekeeper.documents.rule_packs import Pack, main_rules, one_of, pack_in, split_up, text_of
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.words import titled
from rulekeeper.files.documents import Source, parse_source, refusal
from rulekeeper.files.forms import plain_key
from rulekeeper.files.packs import PACK_HEADING
from rulekeeper.games import load_game
from rulekeeper.own_rules.cookbook import recipes
from rulekeeper.own_rules.forms import TABLES
from rulekeeper.referee.rule_checks import checked
from rulekeeper.table.http.bodies import RAW_FILE
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.routes.builder import Built, Tried
from rulekeeper.table.storage import library
from rulekeeper.table.storage.store import Store

router = APIRouter(prefix="/library")


class Saving(Built):
    key: str = Field("", pattern=r"^[a-z0-9]{0,40}$", description="Empty for a new one.")
    was: str = Field("", description="The entry's text when it was opened.")


def _described(entry: library.Entry) -> dict[str, Any]:
    pack = entry.pack
    table, name = next(iter(main_rules(pack)), ("abilities", ""))
    title = pack.get(table, {}).get(name, {}).get("title") or titled(name) or "Nothing yet"
    words = checked(entry.game, pack).texts.get(name, "")
    about = {"rule": name, "table": table, "title": str(title), "words": words}
    return {"key": entry.id, "game": entry.game, "text": entry.text, "pack": pack, **about}


@router.get("/{game}")
@watched
def listing(store: TheStore, game: str) -> dict[str, Any]:
    """A game's own rules, and its recipes. One that is not finished has no `words`."""
    kept = library.entries(store, load_game(game).id)
    ours = [
        {
            "rule": r.id,
            "title": r.title,
            "words": r.idea,
            "pack": pack,
            "table": next(t for t in TABLES if r.id in pack.get(t, ())),
        }
        for r in recipes(game)
        for pack in [library.Entry("", game, r.toml).pack]
    ]
    return {"rules": [*map(_described, kept)], "recipes": ours}


@router.get("/entries/{key}")
@watched
def one(store: TheStore, key: str) -> dict[str, Any]:
    """One of the library's rules."""
    return _described(library.entry(store, key))


@router.post("/{game}")
@watched
def save(store: TheStore, game: str, wish: Saving) -> dict[str, str]:
    """Keeps a rule, finished or not. It never saves over what another tab has saved."""
    text = text_of(wish.whole(game), game, wish.source if wish.text.strip() else None)
    # Read first, so that the library holds nothing that cannot be opened.
    if not main_rules(library.Entry("", game, text).pack):
        raise BadInputError("There is no rule here to keep.")
    return {"key": library.save(store, game, text, wish.key, wish.was), "was": text}


@router.delete("/entries/{key}")
def delete(store: TheStore, key: str) -> dict[str, str]:
    """Takes a rule out of the library, until it is restored."""
    library.delete(store, key)
    return {}


@router.post("/entries/{key}/restore")
def restore(store: TheStore, key: str) -> dict[str, str]:
    """Undoes its deleting."""
    library.restore(store, key)
    return {}


def _rules_in(source: Source, game: str) -> Pack:
    """Of a whole scenario, only what a pack can hold."""
    known = {*shapes_of(game).tables, *PACK_HEADING}
    if {"figures", "map", "zones", "table", "terrain"} & set(map(plain_key, source.data)):
        data = {key: value for key, value in source.data.items() if plain_key(key) in known}
        source = Source(source.name, source.text, data)
    pack = pack_in(source, game)
    if not main_rules(pack):
        headings = ", ".join(f"[{table}.NAME]" for table in TABLES)
        raise refusal(source.name, f"there is no rule in it. A rule is headed by one of {headings}")
    with source.blamed():
        if mistakes := checked(game, pack).mistakes:
            raise BadInputError(*mistakes)
    return pack


def _bring(store: Store, source: Source, game: str) -> dict[str, Any]:
    game = load_game(game_named_in(source.data) or game).id
    packs, had = split_up(_rules_in(source, game)), [e.pack for e in library.entries(store, game)]
    new = [pack for pack in packs if pack not in had]
    library.add_all(store, game, [text_of(pack, game, source) for pack in new])
    return {"game": game, "added": len(new), "known": len(packs) - len(new)}


@router.post("/{game}/keep")
@watched
def keep(store: TheStore, game: str, wish: Tried) -> dict[str, bool]:
    """Adds one of a scenario's own rules, with all that it needs."""
    pack = one_of(wish.sound(game), wish.rule)
    is_new = pack not in [entry.pack for entry in library.entries(store, game)]
    library.add_all(store, game, [text_of(pack, game)] * is_new)
    return {"added": is_new}


@router.post("/{game}/import", openapi_extra=RAW_FILE)
async def bring(
    site: TheSite, game: str, request: Request, name: Annotated[str, Query(max_length=200)] = "pack"
) -> dict[str, Any]:
    """Adds each rule of a pack, or none if it has a mistake. `game` is for one that names none."""
    content, store = await request.body(), site.registry.store
    return await site.run(lambda: _bring(store, parse_source(name, content), game))

"""What only the host may do: see what this server offers, and bring and remove files."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Base64Bytes, Field

from rulekeeper.bots import BOTS
from rulekeeper.documents.records import is_record, parse_record
from rulekeeper.documents.saved_campaigns import is_saved_campaign, parse_saved_campaign
from rulekeeper.files.documents import parse_source
from rulekeeper.games import GAMES, load_game
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.bodies import RAW_FILE, Body, Short
from rulekeeper.table.http.replies import as_json
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.routes.games import way_in
from rulekeeper.table.session.registry import table_of_record
from rulekeeper.table.session.seating import FRIENDS
from rulekeeper.table.session.warmup import warm_up
from rulekeeper.table.storage import uploads
from rulekeeper.table.storage.scenarios import cards, remove, title_of
from rulekeeper.table.storage.store import DAYS_IN_BIN, Binnable

router = APIRouter(prefix="/api/host", tags=["host"], dependencies=[Depends(host_only)])


class Bundle(Body):
    files: dict[Short, Base64Bytes] = Field(max_length=60)
    into: Short = Field("", description="The scenario to copy, if none is among the files.")
    wishes: dict[str, Short] = Field({}, description="Answers to a map's `choices`.")
    ask: bool = Field(False, description="Only show a map that has choices.")


@router.get("")
def welcome(site: TheSite) -> dict[str, Any]:
    """What this server offers."""
    offered = {
        "games": GAMES,
        "bots": list(dict.fromkeys(["beginner", *BOTS])),
        "friends": FRIENDS,
        "url": site.url,
    }
    return offered | {"notice": site.registry.store.notice()}


@router.delete("/notice")
def dismiss_notice(store: TheStore) -> dict[str, str]:
    """The host has read that his file of games was damaged."""
    store.dismiss_notice()
    return {}


@router.get("/catalog/{game}")
@watched
def catalog(store: TheStore, game: str) -> dict[str, Any]:
    """A game's scenarios and campaigns, as cards."""
    found = load_game(game)
    about = {"id": game, "title": found.title, "summary": found.summary, "gm": found.gm}
    offered = cards(store, game)
    return about | {
        "sides": dict(found.sides),
        "cards": [card for card in offered if not card["campaign"]],
        "campaigns": [card for card in offered if card["campaign"]],
    }


@router.post("/warm-up")
async def warm_up_lessons() -> dict[str, str]:
    """Gets every game ready in the background, while the host is choosing one."""
    warm_up()
    return {}


@router.post("/uploads", openapi_extra=RAW_FILE)
async def upload(
    site: TheSite,
    request: Request,
    name: Annotated[str, Query(max_length=200)] = "upload",
    wishes: Annotated[str, Query(description="JSON: answers to a map's `choices`.")] = "{}",
    ask: Annotated[bool, Query(description="Only show a map that has choices.")] = False,
) -> Response:
    """Takes a map, a scenario, a campaign or a saved game, and tells them apart by content."""
    content, registry = await request.body(), site.registry
    earlier: Mapping[int, Sequence[bytes]] = {}
    if is_saved_campaign(content):
        content, earlier = await registry.watchdog.run(partial(parse_saved_campaign, name, content))
    elif not is_record(content):
        chosen = {k: str(v) for k, v in parse_source("wishes", wishes.encode()).data.items()}
        return await site.answer(
            lambda: uploads.bring(registry.store, {name: content}, "", chosen, ask)
        )
    record = await registry.watchdog.run(lambda: parse_record(name, content))
    runner = await registry.add(lambda: table_of_record(record, earlier))
    return as_json({"game": way_in(runner), "notice": record.damage or runner.table.closed})


@router.post("/bundles")
@watched
def upload_several(store: TheStore, wish: Bundle) -> dict[str, Any]:
    """Takes a scenario with its packs and picture, or packs for a scenario that is here."""
    return uploads.bring(store, wish.files, wish.into, wish.wishes, wish.ask)


@router.delete("/scenarios/{key}")
def delete_scenario(store: TheStore, key: str) -> dict[str, str]:
    """Puts a scenario that was brought in the bin. Games begun on it are kept."""
    remove(store, key)
    return {}


@router.get("/bin")
def deleted(store: TheStore) -> dict[str, Any]:
    """The games and scenarios that have been deleted, and can still be restored."""
    games = [{"kind": "games", "id": g.id, "title": g.title} for g in store.games(deleted=True)]
    scenarios = [
        {"kind": "scenarios", "id": key, "title": title_of(key, content)}
        for key, content in store.deleted_scenarios()
    ]
    return {"days": DAYS_IN_BIN, "items": games + scenarios}


@router.post("/bin/{kind}/{key}")
def restore(store: TheStore, kind: Binnable, key: str) -> dict[str, str]:
    """Brings back a deleted game, with its links, or a scenario."""
    store.restore(kind, key)
    return {}


@router.delete("/bin")
def empty_bin(store: TheStore) -> dict[str, str]:
    """All that is in the bin goes for good."""
    store.empty_bin()
    return {}

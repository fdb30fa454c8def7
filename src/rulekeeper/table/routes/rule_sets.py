"""Switches and settings as a file to share, and the own house rules that a set-up can add."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from rulekeeper.documents.rule_sets import (
    joined,
    read_rule_set,
    rule_set_text,
    tables_for,
    tables_in,
)
from rulekeeper.engine.rules import Rules
from rulekeeper.files.documents import Source, parse_source
from rulekeeper.games import load_game
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.bodies import RAW_FILE, RuleSet
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.storage.library import house_rule_tables
from rulekeeper.table.storage.scenarios import own_switches, source_of

router = APIRouter(prefix="/api/host/rule-sets", tags=["host"], dependencies=[Depends(host_only)])


def _with_tables(rules: Rules, source: Source) -> list[dict[str, Any]]:
    """Each own switch, with all that a scenario needs in order to have it."""
    tables = tables_in(source.data)
    return [rule | {"tables": tables_for([rule["id"]], tables)} for rule in own_switches(rules)]


@router.get("/{game}/library")
@watched
def library_switches(store: TheStore, game: str) -> list[dict[str, Any]]:
    """The house rules in the host's library, as switches."""
    found = []
    for tables in house_rule_tables(store, load_game(game).id):
        source = Source("the library", "", {"game": game, **tables})
        found += _with_tables(read_rule_set(source, game), source)
    return found


@router.post("/{game}/write")
async def write_set(
    site: TheSite, game: str, wish: RuleSet, scenario: Annotated[str, Query(max_length=200)] = ""
) -> Response:
    """A set of switches and settings, with those of the scenario's own house rules that are on."""

    def text() -> str:
        mine = tables_in(source_of(site.registry.store, scenario).data) if scenario else {}
        tables = joined(mine, wish.own)
        heading = {"game": load_game(game).id, "rules": wish.rules or [], "settings": wish.settings}
        carried = tables_for(tables.get("house_rules", ()), tables)
        return rule_set_text(read_rule_set(Source("the set", "", heading | carried), game), tables)

    return Response(await site.run(text), media_type="application/toml")


@router.post("/{game}/read", openapi_extra=RAW_FILE)
async def read_set(site: TheSite, game: str, request: Request) -> Response:
    """The switches, settings and own house rules in such a file."""
    content = await request.body()

    def read() -> dict[str, Any]:
        source = parse_source("the set", content)
        rules = read_rule_set(source, game)
        own = [rule for rule in _with_tables(rules, source) if rule["id"] in rules.switches]
        return {"rules": rules.switches, "settings": dict(rules.settings), "own_rules": own}

    return await site.answer(read)

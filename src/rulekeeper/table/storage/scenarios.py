"""The scenarios and campaigns on the start page: the bundled ones, and the host's own."""

import hashlib
import re
import secrets
import threading
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, NamedTuple, Protocol

from rulekeeper.campaigns.reading import FirstGame, is_campaign
from rulekeeper.documents.rule_sets import joined, tables_in
from rulekeeper.documents.scenarios import (
    begun,
    bundled,
    bundled_campaigns,
    document_of,
    exported,
    gather,
    scenario_from,
    scenario_in,
)
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.rules import Rules
from rulekeeper.files.documents import Source, parse_source, read_source
from rulekeeper.files.folders import no_folder, on_disk
from rulekeeper.files.forms import value_under
from rulekeeper.files.pictures import without_metadata
from rulekeeper.games import load_presenter
from rulekeeper.memo import memo
from rulekeeper.referee.reference import described
from rulekeeper.table import warband_tables, warbands
from rulekeeper.table.errors import NotFoundError, RefusedError
from rulekeeper.table.storage.store import Store

_SAVING = threading.Lock()


def is_bundled(key: str) -> bool:
    return key in bundled() or key in bundled_campaigns()


def as_written(store: Store, key: str) -> Source:
    if key in bundled():
        return bundled()[key]
    if key in bundled_campaigns():
        return read_source(bundled_campaigns()[key])
    content = store.scenario(key)
    if content is None:
        raise NotFoundError("There is no such scenario.")
    return without_metadata(parse_source(f"{key}.toml", content))


class _Files(NamedTuple):
    """All that a card is made from, so that what has been read can be remembered."""

    name: str
    text: str
    chapters: tuple[tuple[str, bytes], ...]
    """The host's scenarios that a campaign names. It follows their changes."""


def _named_in(campaign: Source) -> list[str]:
    chapters = value_under(campaign.data, "chapters")
    tables = [c for c in chapters if isinstance(c, dict)] if isinstance(chapters, list) else []
    names = (value_under(chapter, "scenario") for chapter in tables)
    return [name for name in names if isinstance(name, str)]


def _files(store: Store, source: Source) -> _Files:
    named = {key: store.scenario(key) for key in _named_in(source)}
    return _Files(source.name, source.text, tuple((k, v) for k, v in named.items() if v))


@memo(8)
def _first_game(files: _Files) -> FirstGame:
    paths = {str(path): path for path in bundled_campaigns().values()}
    folder = on_disk(paths[files.name].parent) if files.name in paths else no_folder
    kept = [parse_source(f"{key}.toml", content) for key, content in files.chapters]
    return begun(parse_source(files.name, files.text.encode()), folder, kept=kept)


def first_game(store: Store, campaign: Source) -> FirstGame:
    return _first_game(_files(store, campaign))


def source_of(store: Store, key: str) -> Source:
    """For a campaign, its first game."""
    source = as_written(store, key)
    return first_game(store, source) if is_campaign(source.data) else source


def remove(store: Store, key: str) -> None:
    for other, content in store.rows(
        "SELECT id, content FROM scenarios WHERE instr(content, ?)", key.encode(errors="replace")
    ):
        if store.scenario(other) and key in _named_in(parse_source(other, content)):
            raise RefusedError(
                f"It is a chapter of {title_of(other, content)}. "
                "Take it out of that campaign in the workshop first."
            )
    store.delete_scenario(key)


def title_of(key: str, content: bytes) -> str:
    try:
        return str(parse_source(key, content).data.get("title", key))
    except BadInputError:
        return key


class Wish(Protocol):
    rules: list[str] | None
    settings: dict[str, float]
    own: dict[str, dict[str, Any]]


def as_wished(
    store: Store, key: str, wish: Wish, options: Mapping[str, str | float | bytes] | None = None
) -> Scenario:
    """A scenario under the switches, own rules and options that the set-up dialog has chosen."""
    scenario = scenario_in(source_of(store, key))
    document = document_of(scenario)
    document |= joined(tables_in(document), wish.own)
    document["settings"] |= wish.settings
    document["rules"] = [*document["rules"], *wish.own.get("house_rules", ())]
    if wish.rules is not None:
        document["rules"] = wish.rules
    fields = [field.name for field in load_presenter(scenario.game.id).options(scenario.body)]
    for name, value in (options or {}).items():
        if saved := warbands.saved_key(value):
            document = warband_tables.brought(store, document, name, saved)
            continue
        if name not in fields:
            raise BadInputError(unknown("option", name, fields))
        document[name] = parse_source(name, value).data if isinstance(value, bytes) else value
    return scenario_from(document)


def _seen_at_first(scenario: Scenario) -> Any:
    """The host may well play a hero, so he is shown no more than the heroes know."""
    game = scenario.game
    return game.known_to(scenario.start()[0], next(iter(game.sides))).world


def roles_in(scenario: Scenario) -> list[dict[str, str]]:
    return [role._asdict() for role in scenario.game.roles(_seen_at_first(scenario))]


def own_switches(rules: Rules) -> list[dict[str, Any]]:
    return [described(rules.described(rule)) for rule in rules.own if rule.kind == "house"]


def cards(store: Store, game: str) -> list[dict[str, Any]]:
    found = []
    for key in [*bundled(game), *bundled_campaigns(game), *store.scenario_ids(game)]:
        try:
            found.append(card(store, key))
        except BadInputError as error:
            # One that no longer reads (its plugin is gone, say) must not hide the others.
            content = store.scenario(key) or b""
            about = {"id": key, "game": game, "title": title_of(key, content), "error": str(error)}
            is_one = key in bundled_campaigns() or _is_campaign(key, content)
            found.append(about | {"own": not is_bundled(key), "campaign": is_one})
    return found


def _is_campaign(key: str, content: bytes) -> bool:
    try:
        return is_campaign(parse_source(key, content).data)
    except BadInputError:
        return False


def card(store: Store, key: str) -> dict[str, Any]:
    found = _card(_files(store, as_written(store, key)))
    options = warband_tables.offered(store, found)
    return found | {"id": key, "own": not is_bundled(key), "options": options}


@memo(128)
def _card(files: _Files) -> dict[str, Any]:
    source = parse_source(files.name, files.text.encode())
    scenario = scenario_in(_first_game(files) if is_campaign(source.data) else source)
    game = scenario.game
    presenter = load_presenter(game.id)
    return {
        "game": game.id,
        "title": scenario.title,
        "summary": scenario.summary,
        "lesson": scenario.lesson,
        "campaign": bool(scenario.campaign),
        "picture": presenter.card(_seen_at_first(scenario)),
        "roles": roles_in(scenario),
        "own_rules": own_switches(scenario.rules),
        "switches": scenario.rules.switches,
        "settings": dict(scenario.rules.settings),
        "options": presenter.options(scenario.body),
    }


def _key_from(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[:40]


def save(store: Store, game: str, source: Source, key: str, was: str) -> dict[str, str]:
    """Keeps what an editor has made, finished or not. `was` is the text that it began from."""
    what = "campaign" if is_campaign(source.data) else "scenario"
    if is_bundled(key):
        raise BadInputError(f"a bundled {what} cannot be replaced; save it as a new one")
    stem = _key_from(str(source.data.get("title", "")))
    key = key or f"{stem or game}-{secrets.token_hex(3)}"
    with _SAVING:
        if store.scenario(key) and as_written(store, key).text not in (was, source.text):
            raise RefusedError(f"This {what} has been saved from another tab since you opened it.")
        store.save_scenario(key, game, source.text.encode())
    return {"key": key, "text": source.text}


def keep(store: Store, source: Source) -> dict[str, Any]:
    """Adds a scenario, with its packs and picture in it, and gives its card."""
    content = exported(source).encode()
    stem = _key_from(PurePath(source.name).stem)
    key = f"{stem or 'scenario'}-{hashlib.sha256(content).hexdigest()[:6]}"
    # What is kept must open again: packs may have taken it past a limit.
    again = gather(parse_source(source.name, content), no_folder)
    store.save_scenario(key, scenario_in(again).game.id, content)
    return card(store, key)

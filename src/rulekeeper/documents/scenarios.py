"""Scenarios and positions: from a table, from a file with all that it names, or bundled."""

import dataclasses
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path, PurePath
from typing import Any

from rulekeeper.campaigns.reading import FirstGame, Scenarios, first_game, is_campaign
from rulekeeper.documents.heading import (
    FORMAT,
    Heading,
    game_named_in,
    named_switches,
    own_tables,
    read_heading,
    with_party_rules,
)
from rulekeeper.documents.levels import names_levels, with_levels
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.game import Document, Game, Scenario
from rulekeeper.engine.mistakes import (
    MOST_MISTAKES,
    BadInputError,
    FileWarning,
    Mistake,
    unknown,
)
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.switches import choose_rules
from rulekeeper.engine.words import titled
from rulekeeper.files.documents import Source, parse_source, read_source
from rulekeeper.files.every_mistake import every_mistake
from rulekeeper.files.folders import Folder, no_folder, on_disk
from rulekeeper.files.forms import plain_key
from rulekeeper.files.packs import PARTY_KEYS, gathered, is_file_name
from rulekeeper.files.pictures import without_metadata
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.games import GAMES, load_editing
from rulekeeper.own_rules.forms import TABLES


def split(document: Document) -> tuple[Heading, Game[Any], Rules, dict[str, Any]]:
    """Takes the shared keys out of a document, leaving the game's own."""
    return read_heading(document)[:4]


def world_in(position: Document) -> Any:
    """A position that need not be fit to play yet."""
    _, game, rules, body = split(position)
    return load_editing(game.id).world_of(body, rules)


def warnings_in(document: Document) -> list[Mistake]:
    """What is no mistake in a sound document, but can have no effect or spoils the game."""
    _, game, rules, body, idle = read_heading(document)
    try:
        return [*game.warnings(body, rules), *idle]
    except BadInputError:
        # Only the own rules are sound, as in a pack or an unfinished draft.
        return idle


def warnings_of(source: Source) -> list[Mistake]:
    """The first few, each with its file and line."""
    if isinstance(source, FirstGame):
        return source.warnings()[:MOST_MISTAKES]
    with source.blamed():
        return [source.blame(warning) for warning in warnings_in(source.data)[:MOST_MISTAKES]]


def warn(found: Iterable[Mistake]) -> None:
    """As Python's warnings, which a command prints plainly on standard error."""
    for each in found:
        warnings.warn(str(each), FileWarning, stacklevel=3)


def scenario_from(document: Document, name: str = "scenario") -> Scenario:
    def read(data: dict[str, Any]) -> Scenario:
        heading, game, rules, body = split(data)
        game.start(body, rules)
        title = heading.title or titled(name)
        picture = heading.picture.carried() if heading.picture else None
        return Scenario(
            game,
            heading.id or name,
            title,
            heading.summary,
            rules,
            body,
            heading.lesson,
            picture,
            own_tables(with_party_rules(data)),
            heading.campaign.written() if heading.campaign else None,
        )

    return every_mistake(read, dict(document), TABLES)


def scenario_in(source: Source) -> Scenario:
    with source.blamed():
        return scenario_from(source.data, Path(source.name).stem or "scenario")


def document_of(scenario: Scenario) -> dict[str, Any]:
    """What `scenario_from` would read as this scenario."""
    return {
        "format": FORMAT,
        "game": scenario.game.id,
        "id": scenario.id,
        "title": scenario.title,
        "summary": scenario.summary,
        "lesson": scenario.lesson,
        "rules": list(scenario.rules.switches),
        "settings": dict(scenario.rules.settings),
        **scenario.own,
        **scenario.body,
        **({"picture": scenario.picture} if scenario.picture else {}),
        **({"campaign": scenario.campaign} if scenario.campaign else {}),
    }


def with_rules(
    scenario: Scenario, switches: Iterable[str], settings: Mapping[str, float] | None = None
) -> Scenario:
    game = scenario.game
    values = {**dict(scenario.rules.settings), **(settings or {})}
    own = scenario.rules.own
    rules = choose_rules(game.id, named_switches(game, switches, own), values, own)
    return dataclasses.replace(scenario, rules=rules)


@cache
def bundled(game: str | None = None) -> dict[str, Source]:
    """The bundled scenario files by id, game by game, lessons first."""
    if game is None:
        return {key: source for name in GAMES for key, source in bundled(name).items()}
    folder = Path(__file__).parents[1] / "games" / game / "content" / "scenarios"
    sources = [read_source(path) for path in sorted(folder.glob("*.toml"))]
    sources.sort(key=lambda source: not source.data.get("lesson"))
    return {Path(source.name).stem: source for source in sources}


def _names_files(key: str, value: object) -> bool:
    key = plain_key(key)
    return key in ("packs", "picture") or (key in PARTY_KEYS and is_file_name(value))


def gather(source: Source, folder: Folder, packs: Sequence[str] = ()) -> Source:
    """The scenario with its packs, its party and its picture in it. `packs` are paths of more.

    A campaign gives the scenario of its first game.
    """
    if is_campaign(source.data):
        return begun(source, folder, packs)
    if names_levels(source.data) and (game := game_named_in(source.data)):
        source = with_levels(source, game, partial(_level_named, game, folder))
    if not (packs or any(_names_files(*pair) for pair in source.data.items())):
        return source
    if not (game := game_named_in(source.data)):
        # Packs cannot be read without a valid game, so only that mistake is reported.
        data = {k: v for k, v in source.data.items() if not _names_files(k, v)}
        return dataclasses.replace(source, data=data)
    return gathered(source, folder, shapes_of(game), packs, scenario_in)


def _level_named(game: str, folder: Folder, name: str) -> Source:
    if not PurePath(name).suffix and name not in bundled(game):
        raise BadInputError(unknown("scenario", name, bundled(game)))
    source = parse_source(*folder(name)) if PurePath(name).suffix else bundled(game)[name]
    is_plain = not (names_levels(source.data) or is_campaign(source.data))
    return gather(source, folder) if is_plain else source


def begun(
    campaign: Source, folder: Folder, packs: Sequence[str] = (), kept: Iterable[Source] = ()
) -> FirstGame:
    """`kept` are more scenarios that its chapters may name by an id."""
    more = {PurePath(source.name).stem: source for source in kept}

    def find(name: str) -> Source:
        if PurePath(name).suffix:
            return parse_source(*folder(name))
        ours = bundled(game_named_in(campaign.data) or None) | more
        if name not in ours:
            raise BadInputError(unknown("scenario", name, ours))
        return ours[name]

    def whole(source: Source) -> Source:
        scenario_in(source := gather(source, folder, packs))
        return without_metadata(source)

    return first_game(campaign, Scenarios(find, whole, warnings_of))


@cache
def bundled_campaigns(game: str | None = None) -> dict[str, Path]:
    """Each has a folder of its own, named for it, with a `campaign.toml`."""
    paths = (Path(__file__).parents[1] / "games").glob(
        f"{game or '*'}/content/campaigns/*/campaign.toml"
    )
    return {path.parent.name: path for path in sorted(paths)}


def exported(source: Source) -> str:
    """One file that needs no other, from a gathered scenario or campaign."""
    if isinstance(source, FirstGame):
        return as_toml(source.campaign())
    scenario_in(source)
    source = without_metadata(source)
    is_whole = source.text and source.data == parse_source(source.name, source.text.encode()).data
    return source.text if is_whole and source.text.lstrip()[0] != "{" else as_toml(source.data)


def find_source(name: str, packs: Iterable[str | Path] | None = None) -> Source:
    """A file with all that it names, or a bundled scenario by its id; and any more packs."""
    path, more = Path(name), [str(pack) for pack in packs or ()]
    path = path if path.is_file() else bundled_campaigns().get(name, path)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return gather(read_source(path), on_disk(path.parent), more)
    for game in GAMES:
        if name in bundled(game):
            return gather(bundled(game)[name], no_folder, more)
    raise BadInputError(unknown("scenario", name, [*bundled(), *bundled_campaigns()]))


def given_source(document: Document, packs: Iterable[str | Path] | None = None) -> Source:
    """A table that came from no file, and so may name none; and the packs that the user adds."""
    if not isinstance(document, Mapping):
        raise BadInputError("a position is a table of keys and values")
    source, more = Source("", "", dict(document)), [str(pack) for pack in packs or ()]
    return gather(source, no_folder, more) if more or is_campaign(document) else source


def load_scenario(name: str, packs: Iterable[str | Path] | None = None) -> Scenario:
    """Also warns of what can have no effect."""
    source = find_source(name, packs)
    scenario = scenario_in(source)
    warn(warnings_of(source))
    return scenario

"""Record files, and the matches that they hold."""

from pathlib import Path

from rulekeeper.documents.heading import Heading, own_tables
from rulekeeper.documents.saved_campaigns import is_saved_campaign
from rulekeeper.documents.scenarios import document_of
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.records import (
    FORMAT,
    MOST_BYTES,
    Record,
    read_record,
    record_file,
    record_lines,
)
from rulekeeper.files.documents import check_size, decoded, read_bytes, refusal
from rulekeeper.files.pictures import with_clean_picture
from rulekeeper.games import load_game


def is_record(content: bytes) -> bool:
    """Its first line names the format, in whatever encoding."""
    return f'"{FORMAT}"'.encode() in content.lstrip().partition(b"\n")[0].replace(b"\0", b"")


def parse_record(name: str, content: bytes) -> Record:
    if is_saved_campaign(content):
        raise refusal(
            name,
            "this is a saved campaign: import it on the page of saved games, "
            "or unpack it as a ZIP archive for the record of each game",
        )
    check_size(name, content, MOST_BYTES)
    if not content.startswith(b'{"'):
        content = decoded(name, content).encode()
    return read_record(name, content.splitlines(), load_game)


def open_record(path: Path) -> Record:
    return parse_record(str(path), read_bytes(path, MOST_BYTES))


def record_of(match: Match) -> bytes:
    return record_file(record_lines(document_of(match.scenario), match.seed, match.entries))


def match_of(record: Record) -> Match:
    """The game as it was left. No rule runs, so no later change of rule can alter it."""
    document, opening = record.scenario, record.entries[0]
    scenario = Scenario(
        load_game(document["game"]),
        str(document.get("id", "")),
        str(document.get("title", "")),
        str(document.get("summary", "")),
        opening.state.world.rules,
        {key: value for key, value in document.items() if key not in Heading.model_fields},
        bool(document.get("lesson")),
        with_clean_picture(dict(document)).get("picture"),
        own_tables(document),
        document.get("campaign"),
    )
    match = Match(scenario, record.seed or 0, (opening.state, opening.events))
    for entry in record.entries[1:]:
        match.append(entry)
    return match

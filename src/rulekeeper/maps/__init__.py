"""Maps from other tools become scenarios."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Any

from rulekeeper.documents.heading import FORMAT
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.words import capital
from rulekeeper.files.documents import decoded, parse_source, refusal
from rulekeeper.files.pictures import is_picture
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.maps.beside import Beside
from rulekeeper.maps.dungeon import Dungeon
from rulekeeper.maps.foreign import one_line
from rulekeeper.maps.recognizing import TOOLS, map_source
from rulekeeper.maps.report import Report

_GAMES = {"crawl": "A crawl", "skirmish": "A skirmish"}
_SCENARIO_KEY = re.compile(r'"game"\s*:')
_MAP_KEY = re.compile(r'"(rects|cells|cell_bit|resolution|tilewidth)"\s*:|"type"\s*:\s*"template"')
_WHOLE_MAP = re.compile(r'<map[\s>]|"(rects|cells|resolution|layers)"\s*:')


@dataclass(frozen=True)
class Imported:
    toml: str
    report: dict[str, Any]


def is_map(name: str, content: bytes) -> bool:
    """Whether a file is meant as a map or a part of one, sound or not."""
    text = _text_of(name, content)
    is_foreign = text.startswith("{") and _MAP_KEY.search(text) and not _SCENARIO_KEY.search(text)
    return bool(is_foreign or text.startswith("<"))


def is_whole_map(name: str, content: bytes) -> bool:
    """For a file that `is_map`: whether it is no tileset or template."""
    return bool(_WHOLE_MAP.search(_text_of(name, content)))


def _text_of(name: str, content: bytes) -> str:
    try:
        return "" if is_picture(content) else decoded(name, content).lstrip()
    except BadInputError:
        return ""


def convert_map(
    name: str,
    content: bytes,
    game: str = "crawl",
    wishes: Mapping[str, str] | None = None,
    beside: Beside = lambda _: None,
) -> Imported:
    """`wishes` are answers to the `choices` that a report lists."""
    if game not in _GAMES:
        cause = "saga's zones cannot be told from a map" if game == "saga" else ""
        raise BadInputError(
            f"{cause or unknown('game', game, _GAMES)}: import to crawl or skirmish"
        )
    tool, source = map_source(name, content)
    report = Report(tool, wishes or {})
    if tool in ("uvtt", "tiled"):
        game = report.choose("game", "Play it as", game, _GAMES)
    with source.blamed():
        # Each reader brings its own libraries, so only the one that is needed is loaded.
        read = import_module(f"{__name__}.{tool}").read
        drawn = read(source.data, report, beside) if tool == "tiled" else read(source.data, report)
        report.check_wishes()
        report.width, report.height = drawn.box[2:]
        keys = import_module(f"{__name__}.{game}").scenario_keys(drawn, report)
    is_told = isinstance(drawn, Dungeon)
    title = one_line(drawn.title if is_told else "") or _title_in(name)
    summary = one_line(drawn.story if is_told else "") or f"A map from {TOOLS[tool]}."
    heading = {"format": FORMAT, "game": game, "title": title[:80], "summary": summary[:4000]}
    toml = as_toml(heading | keys, f"Imported from {TOOLS[tool]}. Change anything you like.")
    _check_playable(name, toml)
    return Imported(toml, report.as_json())


def _title_in(name: str) -> str:
    words = one_line(re.sub(r"[-_]", " ", PurePath(name).name.partition(".")[0]))
    return capital(words) or "Imported map"


def _check_playable(name: str, toml: str) -> None:
    """A map within our limits may still be past the game's."""
    try:
        scenario_from(parse_source(name, toml.encode()).data)
    except BadInputError as error:
        first = error.mistakes[0]
        about = f"{first.place[0]}: " if first.place else ""
        raise refusal(name, f"this map cannot be played: {about}{first.text}") from None

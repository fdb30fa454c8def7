"""Files that the host brings to the start page: maps, scenarios, packs and figure lists."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from rulekeeper.documents.heading import game_named_in
from rulekeeper.documents.packs import is_pack, is_party, main_scenarios
from rulekeeper.documents.scenarios import gather, scenario_in, warnings_of
from rulekeeper.documents.schemas import PACK_TABLES, shapes_of
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.documents import Source, parse_source, refusal
from rulekeeper.files.figure_lists import read_figure_list
from rulekeeper.files.folders import in_hand
from rulekeeper.files.forms import key_like, plain_key, with_plain_keys
from rulekeeper.files.packs import PACK_HEADING, is_figure_list
from rulekeeper.files.pictures import is_picture
from rulekeeper.games import GAMES, load_presenter
from rulekeeper.maps import convert_map, is_map, is_whole_map
from rulekeeper.maps.beside import among
from rulekeeper.maps.sketch import sketch
from rulekeeper.table.storage.scenarios import keep, source_of
from rulekeeper.table.storage.store import Store

_IN_A_PACK = {*PACK_HEADING, *PACK_TABLES}


def bring(
    store: Store,
    files: Mapping[str, bytes],
    into: str = "",
    wishes: Mapping[str, str] | None = None,
    ask: bool = False,
) -> dict[str, Any]:
    """A map or a scenario with the files that it names; or packs, for a copy of `into`.

    With `ask`, a map that leaves something to choose is only shown, and not yet kept.
    """
    written = {name: content for name, content in files.items() if not is_picture(content)}
    if not written:
        raise BadInputError(
            "a picture is not a map: bring it with a scenario that names it, "
            "or put it under a board in the editor"
        )
    if drawn := [name for name, content in written.items() if is_map(name, content)]:
        return _bring_map(store, written, _the_map(written, drawn), wishes or {}, ask)
    packs, scenarios, games = [], [], set()
    for name, content in written.items():
        source = None if is_figure_list(name, content) else parse_source(name, content)
        if source is None:
            _check_figure_list(name, content)
        elif is_party(source.data) and len(written) > 1:
            continue
        if source and not _is_pack(source):
            scenarios.append(source)
        else:
            packs.append(name)
            games.add(game_named_in(source.data) if source else "")
    if len(main := main_scenarios(scenarios)) < len(scenarios):
        # A pack that a chapter or a level names is that one's.
        named = "".join(source.text for source in scenarios).casefold()
        scenarios, packs = list(main), [name for name in packs if name.casefold() not in named]
    if len(scenarios) > 1:
        raise BadInputError("these are several scenarios: bring one at a time")
    if not (scenarios or packs):
        raise BadInputError("these are saved parties: choose a scenario, and give one there")
    if not (scenarios or into):
        return {"packs": packs, "games": sorted(games - {""})}
    source = scenarios[0] if scenarios else _renamed(source_of(store, into), packs)
    source = gather(_naming(source, packs), in_hand(files))
    return {"card": keep(store, source), "warnings": [str(each) for each in warnings_of(source)]}


def scenario_among(files: Mapping[str, bytes]) -> Source:
    """For the editor, which takes it mistakes and all."""
    sources = [
        parse_source(name, content)
        for name, content in files.items()
        if not (is_picture(content) or is_figure_list(name, content))
    ]
    more_than_packs = (s for s in sources if with_plain_keys(s.data).keys() - _IN_A_PACK)
    found = main_scenarios([source for source in more_than_packs if not is_party(source.data)])
    if len(found) != 1:
        raise BadInputError(
            "These are several scenarios: open one at a time."
            if found
            else "There is no scenario here. Choose its file, with any packs that it names."
        )
    return gather(found[0], in_hand(files))


def _the_map(files: Mapping[str, bytes], drawn: list[str]) -> str:
    """The one among its tilesets and templates."""
    if len(files) == 1:
        return drawn[0]
    maps = [name for name in drawn if is_whole_map(name, files[name])] or drawn[:1]
    if len(maps) > 1:
        raise BadInputError("these are several maps: bring one at a time")
    if any(not _is_in_a_tiled_project(name) for name in files.keys() - drawn):
        raise refusal(maps[0], "this is a map: bring it by itself, or with its Tiled files")
    return maps[0]


def _is_in_a_tiled_project(name: str) -> bool:
    return name.lower().endswith((".tiled-project", ".tiled-session", ".world", ".gif", ".bmp"))


def _bring_map(
    store: Store, files: Mapping[str, bytes], name: str, wishes: Mapping[str, str], ask: bool
) -> dict[str, Any]:
    imported = convert_map(name, files[name], "crawl", wishes, among(files))
    source, report = parse_source(name, imported.toml.encode()), imported.report
    if not (ask and report["choices"]):
        return {"card": keep(store, source), "report": report}
    if source.data["game"] == "crawl":
        plan = sketch(source.data, report["choices"])
        return {"name": name, "sketch": plan, "secret": True, "report": report}
    scenario = scenario_in(source)
    card = load_presenter(scenario.game.id).card(scenario.start()[0].world)
    return {"name": name, "sketch": card, "secret": False, "report": report}


def _check_figure_list(name: str, content: bytes) -> None:
    """Any text that is not TOML or JSON passes for one, until some game tries to read it."""
    errors = []
    for game in GAMES:
        try:
            read_figure_list(name, content, shapes_of(game))
        except BadInputError as error:
            errors.append(error)
        else:
            return
    if name.lower().endswith((".csv", ".tsv")):
        raise min(errors, key=lambda error: len(error.mistakes))
    raise refusal(
        name,
        "this is not a file that Rulekeeper reads: bring a saved game, a scenario, a campaign, "
        "a map, a pack, or a list of figures saved as CSV",
    )


def _is_pack(source: Source) -> bool:
    if is_party(source.data):
        raise refusal(source.name, "this is a saved party: choose a scenario, and give it there")
    return is_pack(source.data)


def _renamed(source: Source, packs: list[str]) -> Source:
    title = f"{scenario_in(source).title[:50]} with {PurePath(packs[0]).stem[:24]}"
    data = {k: v for k, v in source.data.items() if plain_key(k) not in ("id", "title", "lesson")}
    return replace(source, name=PurePath(source.name).name, data={"title": title, **data})


def _naming(source: Source, packs: list[str]) -> Source:
    """A pack that came along is meant for the scenario, named in it or not."""
    key = key_like(source.data, "packs")
    named = source.data.get(key, [])
    named = [named] if isinstance(named, str) else named
    if not (packs and isinstance(named, list)):
        return source
    known = {str(name).replace("\\", "/").rpartition("/")[2].casefold() for name in named}
    more = [name for name in packs if name.casefold() not in known]
    return replace(source, data={**source.data, key: named + more})

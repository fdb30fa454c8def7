"""`check`, `export` and `schema`: looking after the files that people write."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rulekeeper.cli.output import AsJson, Packs, print_json
from rulekeeper.engine.mistakes import BadInputError

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help="The scenario file to write.")
]
_Scenario = Annotated[str, typer.Argument(help="A file, or a bundled id.")]


def write_scenario(output: Path, text: str, *read: Path | str) -> None:
    if output.exists() and any(Path(each).exists() and output.samefile(each) for each in read):
        raise BadInputError(f"{output}: that is the file being read; write somewhere else")
    if output.is_dir():
        raise BadInputError(f"{output}: that is a folder; give a file's name")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(text, encoding="utf-8")


def check(
    file: Annotated[str, typer.Argument(help="A scenario, a campaign, a pack, or a bundled id.")],
    packs: Packs = None,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="For a pack that does not name its game.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """List every mistake in a scenario, a campaign, a pack or a party."""
    from rulekeeper.documents.packs import games_for, is_party, pack_at, with_party
    from rulekeeper.documents.scenarios import find_source, scenario_in, warn, warnings_of
    from rulekeeper.engine.words import listed, several, titled

    if (pack := pack_at(file)) is None:
        found = scenario_in(source := find_source(file, packs))
        name, title, games, what = found.id, found.title, [found.game.id], found.game.id
        what = f"a {what} campaign" if found.campaign else what
    elif is_party(pack):
        source, games, name = with_party(file, packs or ()), ["crawl"], Path(file).stem
        title, what = titled(name), "a saved party"
    else:
        suited = games_for(pack, [*(packs or ()), file], game)
        source, games, name = next(iter(suited.values())), list(suited), Path(file).stem
        title, what = str(pack.get("title") or titled(name)), f"a pack for {listed(games)}"
    warn(idle := warnings_of(source))
    if as_json:
        about = {"id": name, "game": games[0], "title": title, "pack": pack is not None}
        print_json(about | {"warnings": [str(warning) for warning in idle]})
    else:
        but = f", but {several(len(idle), 'warning')}" if idle else ""
        print(f"{title} ({what}) has no mistakes{but}.")


def export(
    scenario: _Scenario, output: Output, packs: Packs = None, as_json: AsJson = False
) -> None:
    """Write a scenario or a campaign, with all that it names, as one file."""
    from rulekeeper.documents.scenarios import exported, find_source, warn, warnings_of

    source = find_source(scenario, packs)
    write_scenario(output, exported(source), scenario, *packs or ())
    warn(warnings_of(source))
    if as_json:
        print_json({"file": str(output)})
    else:
        print(f"Wrote {output}.")


def schema(
    game: Annotated[str, typer.Argument(help="crawl, saga or skirmish")] = "",
    pack: Annotated[bool, typer.Option("--pack", help="A pack's, not a scenario's.")] = False,
    campaign: Annotated[bool, typer.Option("--campaign", help="A campaign's.")] = False,
    folder: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="A folder to write every schema to."),
    ] = None,
    _: AsJson = False,
) -> None:
    """Print a JSON Schema, for an editor to check files with."""
    from rulekeeper.documents.heading import Heading
    from rulekeeper.documents.schemas import campaign_schema, json_schema
    from rulekeeper.games import GAMES, load_game

    games = [load_game(game.lower()).id] if game else GAMES
    schemas = {
        f"{name}{suffix}": json_schema(Heading, name, is_pack=bool(suffix))
        for name in games
        for suffix in ("", "-pack")
    }
    schemas |= {f"{name}-campaign": campaign_schema(Heading, name) for name in games}
    if folder is None:
        kind = "-campaign" if campaign else "-pack" * pack
        print_json(schemas[games[0] + kind] if game else schemas)
        return
    folder.mkdir(parents=True, exist_ok=True)
    for name, found in schemas.items():
        text = json.dumps(found, indent=1) + "\n"
        (folder / f"{name}.schema.json").write_text(text, encoding="utf-8", newline="\n")

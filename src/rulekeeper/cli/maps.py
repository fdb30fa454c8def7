"""`import`: a map from another tool becomes a scenario."""

from pathlib import Path
from typing import Annotated

import typer

from rulekeeper.cli.output import AsJson, print_json, remark
from rulekeeper.engine.mistakes import BadInputError


def import_map(
    source: Annotated[Path, typer.Argument(metavar="MAP", help="A map from another tool.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The scenario file to write.")],
    game: Annotated[str, typer.Option(help="The game to play on it.")] = "crawl",
    as_json: AsJson = False,
) -> None:
    """Turn a map from another tool into a scenario."""
    from rulekeeper.files.documents import read_bytes
    from rulekeeper.maps import convert_map

    imported = convert_map(str(source), read_bytes(source), game.lower())
    if output.exists() and output.samefile(source):
        raise BadInputError(f"{output}: that is the map itself; write the scenario somewhere else")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(imported.toml, encoding="utf-8")
    report = imported.report
    if as_json:
        print_json(report)
        return
    print(
        f"Wrote {output}: {report['width']} x {report['height']}, {report['floor']} floor squares, "
        f"{report['doors']} doors ({report['secret_doors']} secret)."
    )
    for warning in report["warnings"]:
        remark(f"  {warning}")

"""`serve`: the table, in the browser."""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="The address to listen on; 0.0.0.0 lets friends in."),
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8642, or the next one free."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="The folder that keeps your games.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="The address that friends use, behind a proxy or tunnel."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Open the table in the browser."""
    from rulekeeper.table.launch import launch

    launch(host, port, data, url, browser=not no_browser)

"""`--plugin FILE`, which may stand anywhere on any command line."""

from pathlib import Path
from typing import Annotated

import typer

from rulekeeper.engine.mistakes import BadInputError

FLAG = "--plugin"
Plugins = Annotated[
    list[Path] | None,
    typer.Option(FLAG, metavar="FILE", help="A house rule of your own. Every command takes it."),
]


def without_plugins(words: list[str]) -> tuple[list[str], list[str]]:
    """The rest of the command line, and the plugins that it names."""
    rest, files, left = [], [], iter(words)
    for word in left:
        flag, equals, file = word.partition("=")
        if flag != FLAG:
            rest += [word, *left] if word == "--" else [word]
        elif file := file if equals else next(left, ""):
            files.append(file)
        else:
            raise BadInputError(f"{FLAG} takes a Python file, such as {FLAG} surrounded.py")
    return rest, files

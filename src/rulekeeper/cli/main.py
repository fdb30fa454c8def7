"""The `rulekeeper` command. Each command imports what it needs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
import warnings
from typing import Annotated

import typer

from rulekeeper.cli import ask, files, lab, listings, maps, replay, serve
from rulekeeper.cli.output import remark
from rulekeeper.cli.plugins import Plugins, without_plugins
from rulekeeper.engine.mistakes import BadInputError, FileWarning
from rulekeeper.plugins import fault_in_plugin, load_plugins

_HELP = {"-h", "--help"}

app = typer.Typer(
    help="A referee for tabletop miniatures games. With no command, it opens the table.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": sorted(_HELP)},
)


@app.callback(invoke_without_command=True)
def _by_default(
    context: typer.Context,
    _: Plugins = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"rulekeeper {metadata.version('rulekeeper')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


app.command()(serve.serve)
app.command()(listings.scenarios)
app.command()(listings.campaigns)
app.command()(listings.rules)
app.command()(listings.content)
app.command()(listings.terrain)
# Coordinates may be negative, and must not be taken for flags.
app.command(context_settings={"ignore_unknown_options": True})(ask.ask)
for study in (lab.simulate, lab.compare, lab.rank, lab.vary, lab.price, lab.resume, lab.watch):
    app.command()(study)
app.command(context_settings={"ignore_unknown_options": True})(lab.balance)
app.command()(replay.replay)
app.command("import")(maps.import_map)
for command in (files.check, files.export, files.schema):
    app.command()(command)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    remark(f"Warning: {message}")


def main() -> None:
    # Python would search all that is remembered for cycles on its way out, which takes a second.
    atexit.register(gc.freeze)
    warnings.showwarning = _show_warning
    warnings.simplefilter("default", FileWarning)
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a name's letters should still show the rest.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        words, plugins = without_plugins(sys.argv[1:])
        if _HELP.isdisjoint(words):
            load_plugins(plugins)
        with fault_in_plugin():
            app(words, prog_name="rulekeeper")
    except BadInputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        print(f"{error.filename or 'rulekeeper'}: {error.strerror or error}", file=sys.stderr)
        sys.exit(1)

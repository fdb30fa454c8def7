"""What a worker in another process, or on another machine, does with a job."""

import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from rulekeeper.engine.maker import Maker, file_of, note_plugin, noted_plugins
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab.origin import Origin, this_origin
from rulekeeper.lab.playing.games import Job
from rulekeeper.lab.playing.outcomes import Outcome, play
from rulekeeper.plugins import load_plugins, loaded_plugins

QUEUED_A_WORKER = 3
MOST_TRIES = 4
"""Of games whose workers die."""
_loading = threading.Lock()


def play_as_worker(job: Job) -> Outcome:
    """In another process, which must first show that it would play the very same game."""
    with _loading:
        load_plugins(job.plugins)
        for module, file in job.imports:
            _import(module, file)
    wanted_files = {*job.plugins, *(file for _, file in job.imports)}
    # A cluster's worker keeps the rules and bots of earlier studies, which this one never names.
    earlier, (maker, source) = set(loaded_plugins()) - wanted_files, this_origin()
    plugins = sorted(noted.plugin for file, noted in noted_plugins().items() if file not in earlier)
    here = Origin(Maker(maker.version, tuple(plugins)), source)
    if here != job.origin:
        wanted, found = job.origin.against(here)
        raise BadInputError(f"This study is played by {wanted}, but a worker has {found}.")
    return play(job)


def _import(module: str, file: str) -> None:
    """A worker runs the top of a script by itself, but not what its `__main__` part imports."""
    if file in noted_plugins():
        return
    with suppress(ImportError, ValueError):
        import_module(module)
    if found := file_of(module):
        note_plugin(found)
    elif Path(file).is_file():
        load_plugins([file])

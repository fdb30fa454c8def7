"""Users' own house rules: Python modules named by `--plugin` or by an entry point.

Private: may change in any release.
"""

import hashlib
import sys
import traceback
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from rulekeeper.engine.mistakes import BadInputError, Mistake

GROUP = "rulekeeper.plugins"
_files: dict[str, None] = {}


def load_plugins(paths: Iterable[str | Path] = ()) -> None:
    """Loads the installed plugins and these files, each of them once in a process."""
    _load_installed()
    for path in map(Path, paths):
        whole = str(path.resolve())
        if whole not in _files:
            _load_file(path, whole)
            _files[whole] = None


def loaded_plugins() -> tuple[str, ...]:
    """What a worker process must pass to `load_plugins` to have the same rules."""
    return tuple(_files)


@cache
def _load_installed() -> None:
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        _run(f"the installed plugin {entry.name} ({entry.value})", "", entry.load)


def _load_file(path: Path, whole: str) -> None:
    if not path.is_file() or path.suffix.lower() != ".py":
        raise BadInputError(Mistake((), "no such plugin: give a Python file (.py)", str(path)))
    # Named by its path, so that it shadows no module and workers name it alike.
    module = ModuleType(f"rulekeeper_plugin_{hashlib.sha256(whole.encode()).hexdigest()[:12]}")
    module.__file__ = whole
    sys.modules[module.__name__] = module
    _run(str(path), whole, lambda: exec(compile(path.read_bytes(), whole, "exec"), module.__dict__))


def _run(name: str, file: str, load: Callable[[], object]) -> None:
    try:
        load()
    except (Exception, SystemExit) as error:
        lines = [
            n
            for frame, n in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == file
        ]
        raise BadInputError(
            Mistake((), f"{type(error).__name__}: {error}", name, lines[-1] if lines else None)
        ) from None

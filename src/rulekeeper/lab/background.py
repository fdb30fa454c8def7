"""A study of the Lab page, in a process of its own: `python -m ... FOLDER [PLUGIN ...]`."""

import sys
import traceback
from pathlib import Path

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import folder
from rulekeeper.lab.playing.games import GameFailedError
from rulekeeper.lab.workers import cores
from rulekeeper.plugins import fault_in_plugin, load_plugins

FAILURE = "failure.txt"
"""Why it stopped, in its last line. It is there only if something went wrong."""


def finish(place: Path, plugins: list[str]) -> None:
    try:
        with folder.claimed(place), fault_in_plugin():
            load_plugins(plugins)
            folder.write_results(place, folder.run(place, cores()))
    except (folder.StoppedError, KeyboardInterrupt):
        return
    except (BadInputError, GameFailedError, OSError) as error:
        (place / FAILURE).write_text(" ".join(str(error).splitlines()), encoding="utf-8")
    except Exception:
        (place / FAILURE).write_text(traceback.format_exc(), encoding="utf-8")


if __name__ == "__main__":
    finish(Path(sys.argv[1]), sys.argv[2:])

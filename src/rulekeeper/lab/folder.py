"""A study's folder: what was asked, each finished game, and at last the report."""

import hashlib
import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import platformdirs
from filelock import FileLock, Timeout

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.documents import read_bytes, refusal
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.origin import this_origin
from rulekeeper.lab.playing.outcomes import Outcome
from rulekeeper.lab.report import page, results
from rulekeeper.lab.schedule import play_on
from rulekeeper.lab.study import FORMAT, Study

STUDY, GAMES = "study.json", "games.jsonl"
REPORT, JSON, CSV = "report.html", "results.json", "results.csv"
LOCK, STOP = "running.lock", "stop"
SO_FAR = "so-far.json"
"""How a study that plays to a precision stands, until it is finished."""
_SECONDS_A_NOTE = 0.5
_MOST_BYTES = 64_000_000


class RunningError(BadInputError):
    """Another process has the folder."""


class OtherOriginError(BadInputError):
    """The folder's games were played by another version, or with other plugins."""


class StoppedError(Exception):
    """Another process has asked the study to stop."""


@contextmanager
def claimed(folder: Path, seconds: float = 0.5) -> Iterator[None]:
    """Whoever changes a folder holds this. The wait outlasts a look by `is_running`."""
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(seconds)
        # Its last holder has removed the file that this one waited on.
        while not (folder / LOCK).exists():
            lock.release()
            lock.acquire(seconds)
    except Timeout:
        raise RunningError(f"{folder}: a study is already running in this folder") from None
    try:
        (folder / STOP).unlink(missing_ok=True)
        yield
    finally:
        # Windows cannot remove an open file. Elsewhere, a closed one may be another's already.
        if sys.platform == "win32":
            lock.release()
        for name in (STOP, LOCK):
            with suppress(OSError):
                (folder / name).unlink()
        lock.release()


def is_running(folder: Path) -> bool:
    """In any process. The lock of one that was killed is cleared away."""
    try:
        if (folder / LOCK).exists():
            with claimed(folder, 0):
                return False
    except RunningError:
        return True
    return False


def ask_to_stop(folder: Path) -> None:
    (folder / STOP).touch()


@contextmanager
def scratch_folder(study: Study, records: Path | None) -> Iterator[Path]:
    """For a study that was given no folder. If it is stopped, it waits there to be asked again."""
    asked = msgspec.json.encode([study, str(records)])
    shelf = platformdirs.user_cache_path("rulekeeper", appauthor=False) / "unfinished"
    place = shelf / hashlib.sha256(asked).hexdigest()[:16]
    with ExitStack() as stack:
        try:
            place.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(place / "claimed.lock", timeout=0))
        except OSError:
            # The same command is running elsewhere, or there is no home to write in.
            place = Path(stack.enter_context(TemporaryDirectory()))
        yield place
        shutil.rmtree(place, ignore_errors=True)


def read_study(folder: Path) -> Study:
    path = folder / STUDY
    content = read_bytes(path, _MOST_BYTES)
    try:
        stated = msgspec.json.decode(content, type=dict[str, object]).get("format")
        if isinstance(stated, int) and stated > FORMAT:
            newer = f"study format {stated} is from a newer Rulekeeper; this one reads {FORMAT}"
            raise refusal(str(path), newer)
        return msgspec.json.decode(content, type=Study)
    except msgspec.DecodeError as error:
        raise refusal(str(path), f"this is not a study, or it is damaged: {error}") from None


def set_up(folder: Path, study: Study) -> None:
    """A folder that holds this study, with no more games and no finer precision, is carried on."""
    if (folder / STUDY).exists():
        old = read_study(folder)
        check_origin(folder, old)
        same = msgspec.structs.replace(old, games=study.games, precision=study.precision)
        is_less = old.games > study.games or 0 < old.precision < study.precision
        if is_less or msgspec.json.encode(same) != msgspec.json.encode(study):
            raise refusal(str(folder), "this folder holds another study; choose a new one")
    elif (folder / GAMES).exists():
        raise refusal(str(folder), f"this folder has games but no {STUDY}; choose a new one")
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / STUDY, msgspec.json.format(msgspec.json.encode(study)).decode())


def check_origin(folder: Path, study: Study) -> None:
    if study.origin != this_origin():
        then, now = study.origin.against(this_origin())
        here = {plugin.name for plugin in this_origin().maker.plugins}
        lacking = [f"--plugin {p.name}" for p in study.made_by.plugins if p.name not in here]
        raise OtherOriginError(
            f"{folder}: this study's games were played by {then}, and this is {now}, "
            "so they cannot be counted together."
            + (f" It needs {' '.join(lacking)}." if lacking else "")
        )


def _write(path: Path, text: str) -> None:
    """Whole or not at all."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(text.encode())
    draft.replace(path)


def tally_so_far(folder: Path) -> Tally:
    tally = Tally(read_study(folder))
    if (folder / GAMES).exists():
        with (folder / GAMES).open("rb") as lines:
            for line in lines:
                try:
                    outcome = msgspec.json.decode(line, type=Outcome)
                except msgspec.DecodeError:
                    continue  # Cut off by a crash: that game is played again.
                if outcome.arm in tally.arms_at(outcome.number):
                    tally.add(outcome)
    return tally


def run(
    folder: Path,
    workers: int,
    scheduler: str | None = None,
    records: Path | None = None,
    progress: Callable[[Tally], object] = lambda _: None,
) -> Tally:
    """Plays the games that a claimed folder still lacks."""
    tally = tally_so_far(folder)
    if tally.is_finished:
        return tally
    check_origin(folder, tally.study)

    def tick() -> None:
        if (folder / STOP).exists():
            raise StoppedError

    workers = max(1, min(workers, tally.total - tally.done))
    games, noted = play_on(tally, workers, scheduler, records, tick), 0.0
    with (folder / GAMES).open("ab") as journal, closing(games):
        journal.write(b"\n" if journal.tell() else b"")  # The last line may be cut off.
        progress(tally)
        for outcome in games:
            journal.write(msgspec.json.encode(outcome) + b"\n")
            journal.flush()
            if tally.study.precision and time.monotonic() - noted > _SECONDS_A_NOTE:
                noted = time.monotonic()
                with suppress(PermissionError):  # On Windows, while a server reads it.
                    _write(folder / SO_FAR, json.dumps(results.so_far(tally)))
            progress(tally)
            tick()
    with suppress(OSError):
        (folder / SO_FAR).unlink()
    return tally


def _has_results(folder: Path, tally: Tally) -> bool:
    with suppress(OSError, ValueError, KeyError):
        games = json.loads((folder / JSON).read_bytes())["games"]
        return games == tally.games and (folder / REPORT).exists() and (folder / CSV).exists()
    return False


def write_results(folder: Path, tally: Tally) -> None:
    """Those of another origin are kept as they are: its games cannot be played again to watch."""
    if tally.study.origin != this_origin() and _has_results(folder, tally):
        return
    _write(folder / REPORT, page.report_page(tally))
    _write(folder / CSV, results.as_csv(tally))
    # Last, since it marks the study as finished.
    _write(folder / JSON, json.dumps(results.as_json(tally), indent=2))

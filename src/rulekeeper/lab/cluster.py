"""Plays games on a dask cluster, and outlives workers that die, leave or join."""

import logging
import pickle
import queue
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import islice
from typing import Any

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab.playing.games import GameFailedError, Job
from rulekeeper.lab.playing.outcomes import Outcome
from rulekeeper.lab.playing.patience import TICK_SECONDS, Tick
from rulekeeper.lab.playing.worker import MOST_TRIES, QUEUED_A_WORKER

ANSWER_SECONDS = 10
"""How long a scheduler may take to answer."""
EMPTY_SECONDS = 20
"""How long a cluster may be without workers."""
_FEWEST_THREADS = 8
_TICKS_A_COUNT = 4
_RESTART = "Install the same Rulekeeper and plugins on every machine, and restart the workers."


def on_cluster(jobs: Iterator[Job], scheduler: str, tick: Tick) -> Iterator[Outcome]:
    with _connected(scheduler) as client:
        yield from _Run(client, scheduler, tick).outcomes(jobs)


@contextmanager
def _connected(scheduler: str) -> Iterator[Any]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise BadInputError(
            "--scheduler needs the cluster extra: pip install '.[cluster]'"
        ) from None
    # Dask logs a traceback for each loss that is retried here, or told in one line.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = distributed.Client(scheduler, timeout=ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInputError(f"no dask scheduler answers at {scheduler}: {error}") from None
    try:
        yield client
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=2)


def _task() -> Callable[[bytes], Any]:
    """An inner function travels whole, so it runs whatever Rulekeeper is there, or none."""

    def play_a_game(job: bytes) -> Any:
        import pickle

        try:
            from rulekeeper.lab.playing.worker import play_as_worker

            opened = pickle.loads(job)
        except Exception:
            return None
        return play_as_worker(opened)

    return play_a_game


class _Run:
    def __init__(self, client: Any, scheduler: str, tick: Tick) -> None:
        self._client, self._scheduler, self._tick = client, scheduler, tick
        self._owed: dict[str, tuple[Any, Job]] = {}
        self._ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._losses: Counter[tuple[int, int]] = Counter()
        self._threads = self._count_threads()

    def outcomes(self, jobs: Iterator[Job]) -> Iterator[Outcome]:
        while True:
            # Workers may join later, so a small cluster is given more than it needs.
            room = max(_FEWEST_THREADS, self._threads) * QUEUED_A_WORKER - len(self._owed)
            for job in islice(jobs, max(0, room)):
                self._submit(job)
            if not self._owed:
                return
            if outcome := self._result(*self._owed.pop(self._next_ended().key)):
                yield outcome

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # Which one dask raises depends on when the line went dead.
            raise GameFailedError(f"the scheduler at {self._scheduler} no longer answers") from None

    def _count_threads(self) -> int:
        with self._asking():
            return int(sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values()))

    def _submit(self, job: Job) -> None:
        with self._asking():
            future = self._client.submit(_task(), pickle.dumps(job), pure=False)
        self._owed[future.key] = future, job
        future.add_done_callback(self._ended.put)

    def _next_ended(self) -> Any:
        empty = 0.0
        while empty < EMPTY_SECONDS:
            for _ in range(_TICKS_A_COUNT):
                self._tick()
                with suppress(queue.Empty):
                    return self._ended.get(timeout=TICK_SECONDS)
            self._threads = self._count_threads()
            empty = 0 if self._threads else empty + _TICKS_A_COUNT * TICK_SECONDS
        raise GameFailedError(
            f"the scheduler at {self._scheduler} has had no workers for {EMPTY_SECONDS} s; "
            f"start some with `dask worker {self._scheduler}`"
        )

    def _result(self, future: Any, job: Job) -> Outcome | None:
        """None if the game was lost with its worker, and has been handed out again."""
        try:
            outcome: Outcome | None = future.result(timeout=ANSWER_SECONDS)
        except GameFailedError:
            raise
        except BadInputError as error:
            raise BadInputError(f"On the cluster: {error} {_RESTART}") from None
        except (Exception, CancelledError) as error:
            self._count_threads()
            self._losses[job.arm, job.number] += 1
            if self._losses[job.arm, job.number] >= MOST_TRIES:
                lost = f"game {job.number + 1} was lost {MOST_TRIES} times ({type(error).__name__})"
                raise GameFailedError(f"{lost}: the workers keep dying; is memory short?") from None
            self._submit(job)
            return None
        if outcome is None:
            raise BadInputError(f"A worker has another version of Rulekeeper, or none. {_RESTART}")
        return outcome

"""Plays games on this machine's cores or on a dask cluster, and outlives a killed worker."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from itertools import chain, islice

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab.playing import GameFailedError, Job, Outcome, play

_QUEUED_A_WORKER = 3
_MOST_DEATHS_IN_A_ROW = 3

Crew = Callable[[], AbstractContextManager[tuple[Executor, int]]]
"""Opens an executor, and says how many workers it has."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def outcomes(jobs: Iterable[Job], workers: int, scheduler: str | None = None) -> Iterator[Outcome]:
    """Each game as soon as it ends, in any order. Few are in hand at once, however many in all."""
    if scheduler:
        return _spread(iter(jobs), lambda: _cluster(scheduler))
    return map(play, jobs) if workers == 1 else _spread(iter(jobs), lambda: _pool(workers))


def _spread(jobs: Iterator[Job], crew: Crew) -> Iterator[Outcome]:
    owed: dict[tuple[int, int], Job] = {}
    deaths = 0
    while True:
        try:
            with crew() as (executor, size):
                for outcome in _run(executor, size, chain(list(owed.values()), jobs), owed):
                    deaths = 0
                    yield outcome
            return
        except BrokenProcessPool:
            deaths += 1
            if deaths > _MOST_DEATHS_IN_A_ROW:
                raise GameFailedError("the workers keep dying; is memory short?") from None


def _run(
    executor: Executor, size: int, jobs: Iterator[Job], owed: dict[tuple[int, int], Job]
) -> Iterator[Outcome]:
    """`owed` holds the jobs that were handed out and have not come back."""
    running: set[Future[Outcome]] = set()
    while True:
        for job in islice(jobs, size * _QUEUED_A_WORKER - len(running)):
            owed[job.arm, job.number] = job
            running.add(executor.submit(play, job))
        if not running:
            return
        done, running = wait(running, return_when=FIRST_COMPLETED)
        for future in sorted(done, key=lambda future: future.exception() is not None):
            outcome = future.result()
            del owed[outcome.arm, outcome.number]
            yield outcome


@contextmanager
def _pool(workers: int) -> Iterator[tuple[Executor, int]]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool, workers
    finally:
        # On Ctrl-C the games under way are not waited for.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(scheduler: str) -> Iterator[tuple[Executor, int]]:
    try:
        client = import_module("distributed").Client(scheduler, timeout=10, set_as_default=False)
    except ImportError:
        raise BadInputError(
            "--scheduler needs the cluster extra: pip install '.[cluster]'"
        ) from None
    except (OSError, ValueError) as error:
        raise BadInputError(f"no dask scheduler answers at {scheduler}: {error}") from None
    with client:
        # Workers may join later, so a small cluster is given more than it needs.
        yield client.get_executor(pure=False), max(8, sum(client.nthreads().values()))

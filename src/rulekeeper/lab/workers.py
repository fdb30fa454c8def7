"""Plays games in this process, on this machine's cores or on a cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain, islice

from rulekeeper.bots import collect_seldom, seldom_collecting
from rulekeeper.lab.cluster import on_cluster
from rulekeeper.lab.playing.games import GameFailedError, Job
from rulekeeper.lab.playing.outcomes import Outcome, play
from rulekeeper.lab.playing.patience import TICK_SECONDS, Tick
from rulekeeper.lab.playing.worker import (
    MOST_TRIES,
    QUEUED_A_WORKER,
    play_as_worker,
)

MOST_ON_WINDOWS = 61
"""Python's pool can wait on no more processes there."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def outcomes(
    jobs: Iterable[Job], workers: int, scheduler: str | None = None, tick: Tick = lambda: None
) -> Generator[Outcome, None, None]:
    """Each game as soon as it ends, in any order. Few are in hand at once, however many in all."""
    if scheduler:
        yield from on_cluster(iter(jobs), scheduler, tick)
    elif workers == 1:
        with seldom_collecting():
            yield from (play(job, tick) for job in jobs)
    else:
        yield from _spread(iter(jobs), workers, tick)


def _spread(jobs: Iterator[Job], workers: int, tick: Tick) -> Iterator[Outcome]:
    """A pool that loses a worker is replaced, and plays again the games that it had in hand."""
    owed: dict[tuple[int, int], Job] = {}
    deaths = 0
    while deaths < MOST_TRIES:
        try:
            with _pool(workers) as (pool, size):
                for outcome in _run(pool, size, jobs, owed, tick):
                    deaths = 0
                    yield outcome
            return
        except BrokenProcessPool:
            deaths += 1
    raise GameFailedError("the workers keep dying; is memory short?")


def _run(
    pool: Executor, size: int, jobs: Iterator[Job], owed: dict[tuple[int, int], Job], tick: Tick
) -> Iterator[Outcome]:
    """`owed` holds the jobs that were handed out and have not come back."""
    running: set[Future[Outcome]] = set()
    again = iter(list(owed.values()))
    while True:
        # Chained anew each time, since `jobs` may give more after it has run dry.
        for job in islice(chain(again, jobs), size * QUEUED_A_WORKER - len(running)):
            owed[job.arm, job.number] = job
            running.add(pool.submit(play_as_worker, job))
        if not running:
            return
        tick()
        done, running = wait(running, TICK_SECONDS, FIRST_COMPLETED)
        for future in sorted(done, key=lambda future: future.exception() is not None):
            outcome = future.result()
            del owed[outcome.arm, outcome.number]
            yield outcome


@contextmanager
def _pool(workers: int) -> Iterator[tuple[Executor, int]]:
    if sys.platform == "win32":
        workers = min(workers, MOST_ON_WINDOWS)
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
    collect_seldom()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

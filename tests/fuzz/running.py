"""Runs a reader on seeded inputs, each under a cap on time and memory."""

import os
import random
import signal
import warnings
from contextlib import contextmanager
from typing import NamedTuple

import psutil
import pytest

from rulekeeper import BadInputError

resource = pytest.importorskip("resource")
MOST_SECONDS = 20
"""Of processor time. It leaves room for compiling the geometry."""
MOST_MORE_BYTES = 1_000_000_000
FIRST_SEED = int(os.environ.get("FUZZ_FROM", "0"))


class Outcome(NamedTuple):
    accepted: int
    mistakes: list


def rounds(quick, long):
    return pytest.mark.parametrize("rounds", [quick, pytest.param(long, marks=pytest.mark.soak)])


class Overrun(BaseException):
    pass


def _overrun(number, frame):
    raise Overrun(f"it took over {MOST_SECONDS} seconds")


@contextmanager
def capped():
    usual = resource.getrlimit(resource.RLIMIT_AS)
    most = psutil.Process().memory_info().vms + MOST_MORE_BYTES
    handler = signal.signal(signal.SIGPROF, _overrun)
    resource.setrlimit(resource.RLIMIT_AS, (most, usual[1]))
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, usual)
        signal.signal(signal.SIGPROF, handler)


def fuzz(make, read, rounds):
    """An input is read or refused. Anything else fails, and so does a stray warning."""
    accepted, mistakes, failures = 0, [], {}
    for seed in range(FIRST_SEED, FIRST_SEED + rounds):
        chance = random.Random(seed)
        content = make(chance)
        try:
            with capped(), warnings.catch_warnings(record=True) as warned:
                warnings.simplefilter("always")
                try:
                    read(content, chance)
                    accepted += 1
                except BadInputError as error:
                    mistakes += error.mistakes
            assert not warned, warned[0]
        except (Exception, Overrun) as error:
            place = pytest.ExceptionInfo.from_current().traceback[-1]
            at = f"{type(error).__name__} at {place.path}:{place.lineno + 1}"
            failures.setdefault(at, f"seed {seed}: {error!s:.300}\n{content!r:.1500}")
    assert not failures, "\n\n".join(f"{at}, {first}" for at, first in failures.items())
    return Outcome(accepted, mistakes)

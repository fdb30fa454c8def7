"""A cluster that is not as it should be gives a retry or one line, and never a wrong count."""

import re
import subprocess
import sys

import pytest

from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import cluster, folder, study
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing.games import GameFailedError, job_of
from tests.lab.arena import arena


@pytest.fixture
def start():
    started = []

    def run(program, *words, **how):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", "--no-dashboard"]
        command += ["--host", "127.0.0.1", *words]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **how))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def scheduler(start):
    process = start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
    process.address = next(
        found[1] for line in process.stderr if (found := re.search(r"Scheduler at:\s+(\S+)", line))
    )
    return process


def asked(games=500):
    scenario = scenario_from(arena())
    return study.study_of(comparisons.one_scenario(scenario), scenario, games, 0, {})


def test_no_workers_then_a_stranger_and_then_no_scheduler(scheduler, start, tmp_path, monkeypatch):
    place, worker = tmp_path / "study", ("worker", scheduler.address, "--no-nanny", "--nthreads=1")
    folder.set_up(place, asked())
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "EMPTY_SECONDS", 1)
        with pytest.raises(GameFailedError, match="has had no workers"):
            folder.run(place, 2, scheduler.address)

    (tmp_path / "rulekeeper.py").write_text("")
    stranger = start(*worker, cwd=tmp_path)
    with pytest.raises(BadInputError, match="A worker has another version"):
        folder.run(place, 2, scheduler.address)
    assert folder.tally_so_far(place).done == 0
    stranger.kill()

    start(*worker)
    job = job_of(asked(), 0, 0)
    edited = job._replace(origin=job.origin._replace(source="0123"))
    with pytest.raises(BadInputError, match=r"a worker has .* other source code.*restart"):
        list(cluster.on_cluster(iter([edited]), scheduler.address, lambda: None))

    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 2)
    with pytest.raises(GameFailedError, match=r"scheduler at \S+ no longer answers"):
        folder.run(place, 2, scheduler.address, None, lambda t: t.done > 4 and scheduler.kill())
    assert 4 < folder.tally_so_far(place).done < 500

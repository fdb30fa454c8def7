"""The same results on any number of workers and on dask, whoever gets killed."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from rulekeeper.bots import BOTS
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.lab import folder, study, workers
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing import patience
from rulekeeper.lab.playing.games import GameFailedError
from rulekeeper.lab.report import results
from tests.command import COMMAND, json_of
from tests.lab.arena import arena, studied
from tests.table.seats import until

GAMES = 60


@pytest.fixture
def alone(tmp_path_factory):
    tally = studied(
        tmp_path_factory.mktemp("alone"), comparisons.one_rule, "diagonals", games=GAMES
    )
    return json.loads(json.dumps(results.as_json(tally)))


def run_and_kill(place, victim, **how):
    """Kills a worker when a few games are done."""
    scenario, killed = scenario_from(arena()), []
    folder.set_up(
        place, study.study_of(comparisons.one_rule(scenario, "diagonals"), scenario, GAMES, 0, {})
    )

    def kill_once(tally):
        if tally.done >= 5 and not killed:
            killed.append(victim())
            os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    tally = folder.run(place, 2, progress=kill_once, **how)
    assert killed
    return results.as_json(tally)


def test_two_workers_agree_with_one_though_one_is_killed(tmp_path, alone):
    assert run_and_kill(tmp_path, lambda: multiprocessing.active_children()[0].pid) == alone


def test_a_dask_cluster_agrees_though_a_worker_is_killed(tmp_path, alone):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        pid = next(iter(cluster.workers.values())).pid
        assert run_and_kill(tmp_path, lambda: pid, scheduler=cluster.scheduler_address) == alone


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process there")
def test_ctrl_c_loses_no_finished_game_and_the_same_command_carries_on(tmp_path):
    (tmp_path / "pit.json").write_text(json.dumps(arena()))
    words = ["simulate", tmp_path / "pit.json", "--games", "400", "--workers", "2"]
    journal = tmp_path / "out" / folder.GAMES
    with subprocess.Popen(
        [*COMMAND, *words, "--out", tmp_path / "out"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        until(lambda: journal.exists() and journal.stat().st_size)
        running.send_signal(signal.SIGINT)
        said = running.communicate()[1]
    kept = journal.read_bytes()
    assert (running.returncode, "Traceback" in said) == (1, False)
    assert not (tmp_path / "out" / folder.LOCK).exists()
    assert json_of(*words, "--out", tmp_path / "out")["games"] == 400
    assert journal.read_bytes().startswith(kept)
    assert len(journal.read_bytes().replace(b"\n\n", b"\n").splitlines()) == 400


def spinning(*_):
    while True:
        pass


@pytest.mark.parametrize("bot", [spinning, lambda *_: time.sleep(30)])
def test_a_bot_that_never_returns_is_named_by_its_line(bot, tmp_path, monkeypatch):
    monkeypatch.setitem(BOTS, "tactician", bot)
    monkeypatch.setattr(patience, "MOST_SECONDS", 0.5)
    with pytest.raises(GameFailedError, match=r"game 1 .* without an answer .*test_workers.py, li"):
        studied(tmp_path, comparisons.one_scenario)


def test_a_long_game_that_keeps_moving_is_waited_for(monkeypatch):
    monkeypatch.setattr(patience, "MOST_SECONDS", 0.5)
    assert patience.watched(lambda: time.sleep(0.8) or 7, time.monotonic, lambda: None) == 7


def test_a_bot_that_exits_fails_its_game_and_not_the_program(tmp_path, monkeypatch):
    monkeypatch.setitem(BOTS, "tactician", lambda *_: sys.exit())
    with pytest.raises(GameFailedError, match="SystemExit"):
        studied(tmp_path, comparisons.one_scenario)


def test_windows_with_many_cores_gets_as_many_workers_as_it_can_have(monkeypatch):
    with workers._pool(2):
        pass  # Multiprocessing's modules are imported, as this platform has them.
    monkeypatch.setattr(sys, "platform", "win32")
    with workers._pool(64) as (_, size):
        assert size == 61

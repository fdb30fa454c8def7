"""A busy evening on one server, on loopback: `pytest -m soak -s tests/load`.

Half the tables play against tacticians at the normal pace, people preview, and a study runs.
"""

import asyncio
import os
import signal
import time
from statistics import quantiles
from typing import NamedTuple

import psutil
import pytest

from rulekeeper.documents.records import parse_record
from rulekeeper.table.storage.store import Store
from tests.load.evening import Evening, rehearsed

TABLES = int(os.environ.get("LOAD_TABLES", "200"))
SECONDS = int(os.environ.get("LOAD_SECONDS", "60"))
UNCOUNTED_SECONDS = 10
"""At first, every table is met for the first time at once."""
STUDY = {"question": "simulate", "scenario": "the-crossroads", "games": 100_000}
FIRST = """
import signal, sys
from rulekeeper.table.session import registry
registry.IDLE_SECONDS = 3
signal.signal(signal.SIGUSR1, lambda *_: print(sys.getallocatedblocks(), flush=True))
"""


class Memory(NamedTuple):
    megabytes: int
    objects: int
    """Python gives a block of memory back only when all in it is gone, so this falls further."""

    def __str__(self):
        return f"{self.megabytes} MB and {self.objects:,} objects"


def memory_of(server):
    server.process.send_signal(signal.SIGUSR1)
    objects = next(int(line) for line in server.process.stdout if line.strip().isdigit())
    return Memory(psutil.Process(server.process.pid).memory_info().rss // 2**20, objects)


def spread(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return (
        f"{len(seconds)}, median {cuts[49] * 1000:.0f} ms, 95% within {cuts[94] * 1000:.0f} ms, "
        f"longest {max(seconds) * 1000:.0f} ms"
    )


async def hold(evening, server, process):
    """Gives the server's share of one core, and its memory at the end."""
    await evening.open()
    with server.client() as host:
        study = host.post("/api/host/studies", json=STUDY).raise_for_status().json()["id"]
        try:
            playing = asyncio.create_task(evening.play(UNCOUNTED_SECONDS + SECONDS))
            await asyncio.sleep(UNCOUNTED_SECONDS)
            evening.seconds.clear()
            began, worked = time.monotonic(), sum(process.cpu_times()[:2])
            await playing
            share = (sum(process.cpu_times()[:2]) - worked) / (time.monotonic() - began)
            (progress,) = host.get("/api/host/studies").json()
        finally:
            host.post(f"/api/host/studies/{study}/stop")
    assert progress["state"] == "running"
    print(f"\nThe study played {progress['done']} games.")
    used = memory_of(server)
    await evening.close()
    return share, used


@pytest.mark.soak
def test_a_busy_evening_is_acknowledged_promptly_and_loses_nothing(own_server, tmp_path):
    store = Store(tmp_path / "data")
    tables = [rehearsed(number, store, SECONDS // 3 + 8) for number in range(TABLES)]
    store.close()
    server = own_server(first=FIRST)
    process, evening = psutil.Process(server.process.pid), Evening(server.port, tables)
    share, busy = asyncio.run(hold(evening, server, process))
    time.sleep(15)
    idle, seconds = memory_of(server), evening.seconds
    print(
        f"{TABLES} tables for {SECONDS} s took {share:.0%} of one core.",
        f"Actions acknowledged: {spread(seconds['play'])}.",
        f"Actions shown: {spread(seconds['shown'])}.",
        f"Previews: {spread(seconds['preview'])}.",
        f"Views pushed: {len(seconds['view'])}.",
        f"Memory: {busy}, and {idle} once the tables are idle.",
        sep="\n",
    )
    server.kill()
    server.start()
    with server.client() as host:
        for key, decisions in evening.acknowledged.items():
            record = parse_record(key, host.get(f"/api/host/games/{key}/export").content)
            assert [entry.given for entry in record.entries if entry.seat] == decisions
    print("After kill -9, every acknowledged action was there.")
    assert quantiles(seconds["play"], n=20)[-1] < 0.1
    assert idle.objects < busy.objects / 3
    assert idle.megabytes < 0.85 * busy.megabytes

"""No table can stall another."""

import asyncio
import random
import threading
import time
from itertools import pairwise

import pytest

from rulekeeper import bots
from rulekeeper.documents.scenarios import load_scenario, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.scene.presenter import Pointer
from rulekeeper.table.session import autoplay, commands, registry, runner, sharing
from rulekeeper.table.session.seating import seated
from rulekeeper.table.session.sharing import Turns
from rulekeeper.table.session.watchdog import Watchdog
from rulekeeper.table.storage.store import Store
from rulekeeper.table.views.hint import hint
from rulekeeper.table.views.seat import Focus, preview, seat_view


class Crowd:
    """Work that notes how many threads were in it at once."""

    def __init__(self, work):
        self.work, self.inside, self.counts = work, [], []

    def __call__(self, *given):
        self.inside.append(None)
        self.counts.append(len(self.inside))
        try:
            return self.work(*given)
        finally:
            self.inside.pop()


def table(scenario, **players):
    match = Match(scenario, 1)
    seating = seated(match.game.roles(match.state.world), players, "red")
    return registry.new_table("A table", match, seating)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def test_a_seats_many_slow_previews_take_one_thread_and_hold_up_no_other_seat():
    release = threading.Event()
    slow = Crowd(release.wait)

    async def main():
        turns = Turns(Watchdog())
        jobs = [asyncio.create_task(turns.run(slow, "a seat")) for _ in range(40)]
        await until(lambda: slow.inside)
        assert await turns.run(lambda: 7, "another seat") == 7
        release.set()
        await asyncio.gather(*jobs)

    asyncio.run(main())
    assert slow.counts == [1] * 40


def test_a_command_waits_for_no_turn_and_drawing_goes_ahead_of_previews(monkeypatch):
    monkeypatch.setattr(sharing, "TURN_SECONDS", 60)
    monkeypatch.setattr(sharing, "_DRAWING_FIRST_SECONDS", 60)
    release, done = threading.Event(), []

    async def main():
        turns = Turns(watchdog := Watchdog())
        jobs = []
        for job in (
            turns.run(release.wait, "a"),
            turns.run(lambda: done.append("preview"), "b"),
            turns.draw(lambda: done.append("a page that has closed")),
            turns.draw(lambda: done.append("drawing")),
        ):
            jobs.append(asyncio.create_task(job))
            await asyncio.sleep(0.01)
        jobs.pop(2).cancel()
        await watchdog.run(lambda: done.append("command"))
        release.set()
        await asyncio.gather(*jobs)

    asyncio.run(main())
    assert done == ["command", "drawing", "preview"]


def test_four_planners_think_one_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "TURN_SECONDS", 0)
    monkeypatch.setattr(runner, "_SEARCH_SECONDS", 60)
    planner = Crowd(lambda *given: time.sleep(0.02) or bots.tactician(*given))
    monkeypatch.setitem(bots.BOTS, "planner", planner)
    lesson = load_scenario("skirmish-lesson")

    async def main():
        tables = registry.Registry(Store(tmp_path), Watchdog())
        for _ in range(4):
            (await tables.add(lambda: table(lesson, red="planner", blue="planner"))).wake()
        await until(lambda: len(planner.counts) >= 12)
        assert set(planner.counts) == {1}
        await tables.close()

    asyncio.run(main())


def test_bots_that_nobody_watches_rest_until_someone_does(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_UNWATCHED_SECONDS", -1)
    monkeypatch.setattr(sharing, "_UNWATCHED_REST", 10**6)
    tactician = Crowd(bots.tactician)
    monkeypatch.setitem(bots.BOTS, "tactician", tactician)
    unwatched = table(load_scenario("skirmish-lesson"), red="tactician", blue="tactician")
    unwatched.seating.pace = 0

    async def main():
        tables = registry.Registry(Store(tmp_path), Watchdog())
        playing = await tables.add(lambda: unwatched)
        playing.wake()
        await until(lambda: playing.table is not unwatched)
        await asyncio.sleep(0.3)
        assert len(tactician.counts) == 1
        playing.listeners.add(runner.Listener("spectators"))
        playing.wake()
        await until(lambda: len(tactician.counts) > 3)
        await tables.close()

    asyncio.run(main())


def test_all_unwatched_bots_share_a_fifth_of_the_time():
    turns = Turns(Watchdog())
    rests = [b - a for a, b in pairwise(turns.rest_after(10) for _ in range(3))]
    assert rests == pytest.approx([40, 40])


def thicket(pieces):
    """A fast model, with a long way to pick among very many rocks."""
    chance, across = random.Random(1), round(pieces**0.5)
    rocks = [
        {
            "kind": "high-wall",
            "rect": [4 + 2.5 * x + chance.random(), 2.5 * y + chance.random(), 0.3, 0.3],
        }
        for x in range(across)
        for y in range(across)
    ]
    far = 2.5 * across + 6
    figures = [
        {"id": side, "side": side, "at": [x, y], "speed": 100, "traits": ["independent"]}
        for side, x, y in (("red", 1, 1), ("blue", far - 1, far - 1))
    ]
    document = {"game": "skirmish", "table": [far, far], "terrain": rocks, "figures": figures}
    return scenario_from(document), far


def longest_hold(work):
    """The most processor time for which some work kept other threads out, and all its time."""
    worker, ticks = threading.Thread(target=work), [time.process_time()]
    worker.start()
    while worker.is_alive():
        time.sleep(0.005)
        ticks.append(time.process_time())
    return max(b - a for a, b in pairwise(ticks)), ticks[-1] - ticks[0]


@pytest.mark.soak
def test_a_route_among_2800_pieces_lets_other_tables_run():
    found = []

    def look(pieces):
        scenario, far = thicket(pieces)
        alone = table(scenario, red="me", blue="me")
        autoplay.run_on(alone)
        me = alone.seating.seats["me"]
        commands.play(alone, me, hint(alone, me)["choice"].decisions)
        focus = Focus(alone.side_of(me))
        seat_view(alone, me, focus)
        found.append(preview(alone, me, focus, Pointer((far / 2, far / 2 + 0.7)), False))

    look(9)
    held, worked = longest_hold(lambda: look(2800))
    print(f"\nIt took {worked:.1f} s, and kept other threads out for at most {held:.2f} s.")
    assert "too intricate" in found[1].objections[0].text
    assert held < max(0.5, worked / 10)

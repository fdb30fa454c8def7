"""One fault stays one fault."""

import asyncio
import json
import re
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numba
import pytest

from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.memo import Memo, memo
from rulekeeper.table.errors import FaultError
from rulekeeper.table.session import registry
from rulekeeper.table.session.seating import seated
from rulekeeper.table.session.watchdog import Watchdog
from rulekeeper.table.storage.store import Store
from tests.table.seats import asked_first, duel, sit, strike, until, upload

PLUGIN = """
from rulekeeper.games.skirmish.hooks import Do, HouseRule, on_activation
from rulekeeper.engine.data import Data, replace


def rule(name):
    return HouseRule(game="skirmish", id=name, title=name, summary=name, text=name)


class Again(Do, tag="faulty.again"):
    def run(self, play):
        play.then(self)


class Count(Data, tag="faulty.count"):
    times: int


class Tick(Do, tag="faulty.tick"):
    def run(self, play):
        times = sum(mark.times for mark in play.world.marks)
        play.world = replace(play.world, marks=(Count(times + 1),))


@rule("raises").adds(on_activation)
def raises(world, figure):
    yield 1 / 0


@rule("loops").adds(on_activation)
def loops(world, figure):
    yield Again()


@rule("counts").adds(on_activation)
def counts(world, figure):
    yield Tick()
"""


@pytest.fixture
def faulty(own_server, tmp_path):
    (tmp_path / "faulty.py").write_text(PLUGIN)
    return own_server("--plugin", tmp_path / "faulty.py")


def test_a_rule_that_raises_or_loops_is_named_and_spares_the_other_tables(faulty):
    _, sound = duel(faulty)
    for rule, said in {"raises": "failed", "loops": "without end"}.items():
        _, seats = duel(faulty, rules=[rule], players={"red": "random", "blue": "random"})
        fault = until(lambda seats=seats: seats["me"].view()["fault"])
        assert re.match(rf"The house rule .*{rule}.* \(faulty.py\)", fault)
        assert said in fault
        assert not any(line["kind"] in ("move", "attack") for line in seats["me"].view()["log"])
        asked_first(sound)[0].play()


def test_a_game_whose_plugin_is_missing_can_still_be_watched(faulty):
    _, seats = duel(faulty, rules=["counts"])
    strike(seats)
    striker, _ = strike(seats)
    log = striker.log()
    faulty.kill()
    faulty.flags = ()
    faulty.start()
    assert "needs the house rule counts" in striker.view()["closed"]
    assert striker.log() == log
    assert striker.get("history", frame=3).json()["scene"]["pieces"]
    assert striker.command("undo").status_code == 409


def test_a_bot_whose_plugin_is_missing_is_named_and_can_be_replaced(own_server, tmp_path):
    bot = 'import rulekeeper\nrulekeeper.bot("hasty")(lambda question: question.offers[0])'
    (tmp_path / "hasty.py").write_text(bot)
    server = own_server("--plugin", tmp_path / "hasty.py")
    game, seats = duel(server, players={"red": "hasty", "blue": "hasty"})
    server.kill()
    server.flags = ()
    server.start()
    assert until(lambda: seats["me"].view()["fault"]).startswith("The bot hasty is not installed.")
    with server.client() as host:
        for seat in ("red-hasty", "blue-hasty"):
            host.patch(f"{game}/seats/{seat}", json={"bot": "tactician"}).raise_for_status()
    assert until(lambda: seats["me"].view()["ending"])


def test_code_that_spins_is_stopped_even_if_it_catches_everything():
    def spin():
        while True:
            try:
                sum(range(100))
            except Exception:
                continue

    watchdog = Watchdog(seconds=0.05)
    with ThreadPoolExecutor(1) as own_loop:
        with pytest.raises(FaultError, match="The stubborn bot went on without end"):
            own_loop.submit(asyncio.run, watchdog.run(spin, "The stubborn bot")).result()
        watchdog.seconds = 60
        assert own_loop.submit(asyncio.run, watchdog.run(lambda: 7)).result() == 7


def test_the_wait_for_the_compiler_does_not_count():
    @numba.njit
    def seven():
        return 7

    def stalled(*_):
        time.sleep(0.5)
        return compiled(*_)

    compiled, seven.compile = seven.compile, stalled
    with ThreadPoolExecutor(1) as own_loop:
        assert own_loop.submit(asyncio.run, Watchdog(seconds=0.2).run(seven)).result() == 7


def test_odds_past_their_budget_say_so_and_the_attack_can_still_be_played(server):
    giant = {"strength": 16, "toughness": 12, "wounds": 60, "weapon": "sword", "fate": 0}
    figures = [
        giant | {"id": "ana", "side": "heroes", "at": [0, 0], "off_hand": "axe"},
        giant | {"id": "orc", "side": "monsters", "at": [1, 0]},
    ]
    position = {"game": "crawl", "rules": ["paired-weapons"], "map": [".."], "figures": figures}
    scenario = upload(server, json.dumps(position), "giants.json")["card"]["id"]
    me = sit(server, scenario, players={"heroes": "me", "monsters": "me"})[1]["me"]

    def aimed():
        actor = me.view()["scene"]["selected"]
        (foe,) = (p for p in me.view()["scene"]["pieces"] if p["name"] and p["id"] != actor)
        return me.post("preview", at=foe["at"], figure=foe["id"], selected=actor)

    while (
        me.view()["side"] != "heroes"
        or not me.view()["scene"]["selected"]
        or me.view()["question"]["topic"]
    ):
        me.command("play", decisions=me.view()["scene"]["choices"][-1]["decisions"])
    preview = aimed()
    assert "Too many dice for exact odds" in preview.text
    assert me.command(
        "play", decisions=preview.json()["preview"]["choices"][0]["decisions"]
    ).is_success


def test_an_idle_table_is_put_away_and_opens_again_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "IDLE_SECONDS", 0.01)
    match = Match(load_scenario("crawl-lesson"), 1)
    seating = seated(match.game.roles(match.state.world), {}, "heroes")

    async def main():
        tables = registry.Registry(Store(tmp_path), Watchdog())
        first = await tables.add(lambda: registry.new_table("Idle", match, seating))
        key, state, kept = first.table.id, first.table.state, weakref.ref(first)
        tidying = asyncio.create_task(tables.put_away_idle_tables())
        remembered, by_key = memo(1)(str), Memo(1)
        remembered(by_key.keep(key, state))
        del first
        async with asyncio.timeout(30):
            while kept() or remembered.cache_info().currsize or by_key:
                await asyncio.sleep(0.01)
        tidying.cancel()
        assert (await tables.runner(key)).table.state == state

    asyncio.run(main())

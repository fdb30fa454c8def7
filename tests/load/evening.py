"""An evening's tables: games stored part played, and the pages that play them on."""

import asyncio
import json
import random
import time
import uuid
from collections import defaultdict
from typing import NamedTuple

import msgspec
from websockets.asyncio.client import connect

from rulekeeper.bots import tactician
from rulekeeper.documents.scenarios import bundled
from rulekeeper.engine.data import to_plain
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.table.session.registry import new_table
from rulekeeper.table.session.saved import write_of
from rulekeeper.table.session.seating import seated
from tests.conformance.test_games import loaded

THINKING_SECONDS = (1, 7)
PREVIEWS_A_DECISION = 5
BREATH_SECONDS = 0.035
"""What the page leaves between previews."""
MOST_STEPS_BEFORE = 200


class Rehearsed(NamedTuple):
    id: str
    tokens: dict[str, str]
    script: list[tuple[str, Decision]]
    """Its people's decisions to come, each with its seat."""


def rehearsed(number, store, decisions):
    """Stores a game at a random point. It has dice of its own, so no memo helps another.

    What follows is played here first, so that the pages need not think during the load.
    """
    names = [name for name, source in bundled().items() if not source.data.get("lesson")]
    match, chance = Match(loaded(names[number // 2 % len(names)]), number), random.Random(number)
    game, (first, second) = match.game, match.game.sides
    players = {first: "me", second: "tactician" if number % 2 else "friend-1"}
    seating = seated(game.roles(match.state.world), players, first)
    before, people = chance.randrange(MOST_STEPS_BEFORE), []
    while match.state.agenda and sum(n > before for n, _, _ in people) < decisions:
        if not (asked := match.asked()):
            match.roll()
            continue
        role = min(asked, key=lambda role: players[role.side] != "tactician")
        decision = Decision(role.id, tactician(game, match.view(role.side), role.id, chance).action)
        if players[role.side] != "tactician":
            people.append((len(match.entries), players[role.side], decision))
        match.apply(decision)
    people = people[-decisions:]
    match.rewind(people[0][0])
    table = new_table(match.scenario.title, match, seating)
    store.save(write_of(table, links_changed=True))
    tokens = {seat.id: seat.token for seat in seating.seats.values() if not seat.bot}
    return Rehearsed(table.id, tokens, [(seat, decision) for _, seat, decision in people])


class _Piece(msgspec.Struct):
    id: str
    name: str
    at: tuple[float, float]


class _Scene(msgspec.Struct):
    pieces: list[_Piece]
    selected: str
    step: float


class _Question(msgspec.Struct):
    yours: bool


class _View(msgspec.Struct):
    stamp: str
    scene: _Scene
    question: _Question | None
    fault: str


class Page:
    """Reads every view that it is pushed, and posts on a connection that it keeps open."""

    def __init__(self, port, token, seconds):
        self.port, self.token, self.seconds = port, token, seconds
        self.view, self.news = None, asyncio.Event()
        self.line, self.last_used = None, 0

    async def open(self):
        url = f"ws://127.0.0.1:{self.port}/api/seat/live"
        self.socket = await connect(url, proxy=None, max_size=None, open_timeout=120)
        await self.socket.send(json.dumps({"token": self.token}))
        self.view = msgspec.json.decode(await self.socket.recv(), type=_View)
        self.reading = asyncio.create_task(self._read())

    async def close(self):
        await self.socket.close()
        await self.reading
        if self.line:
            self.line[1].close()

    async def _read(self):
        async for text in self.socket:
            self.view = msgspec.json.decode(text, type=_View)
            self.seconds["view"].append(0)
            self.news.set()

    async def until(self, holds):
        while not holds(self.view):
            assert not self.view.fault, self.view.fault
            self.news.clear()
            await self.news.wait()

    async def look_around(self, chance):
        """Sweeps the pointer from the figure that is up to another."""
        scene = self.view.scene
        figures = [piece for piece in scene.pieces if piece.name]
        if not figures:
            return
        target = chance.choice(figures)
        start = next((p.at for p in figures if p.id == scene.selected), target.at)
        for n in range(1, PREVIEWS_A_DECISION + 1):
            part, began = n / PREVIEWS_A_DECISION, time.monotonic()
            at = [a + (b - a) * part for a, b in zip(start, target.at, strict=True)]
            figure = target.id if part == 1 else ""
            await self._post("preview", {"at": at, "figure": figure, "selected": scene.selected})
            await asyncio.sleep(began + BREATH_SECONDS - time.monotonic())

    async def play(self, decision):
        sent = {"role": decision.role, "action": to_plain(decision.action)}
        body = {"id": uuid.uuid4().hex, "stamp": self.view.stamp, "decisions": [sent]}
        await self._post("play", body)

    async def _post(self, path, body):
        began, body = time.monotonic(), json.dumps(body)
        # The server closes a connection that has been idle for five seconds.
        if began - self.last_used > 4:
            if self.line:
                self.line[1].close()
            self.line = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.line
        writer.write(
            f"POST /api/seat/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        answer = await reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        assert head.split()[1] == "200", answer
        self.last_used = time.monotonic()
        self.seconds[path].append(self.last_used - began)


class Evening:
    """Two people and two spectators at each table, or one person alone against a bot."""

    def __init__(self, port, tables):
        self.seconds = defaultdict(list)
        """How long each request took, by its kind."""
        self.acknowledged = {table.id: [] for table in tables}
        self.tables, self.pages = tables, {}
        for table in tables:
            tokens = dict(table.tokens)
            watching = tokens.pop("spectators")
            tokens |= {"one": watching, "another": watching} if len(tokens) > 1 else {}
            self.pages[table.id] = {k: Page(port, v, self.seconds) for k, v in tokens.items()}

    async def open(self):
        for pages in self.pages.values():
            await asyncio.gather(*(page.open() for page in pages.values()))

    async def close(self):
        for pages in self.pages.values():
            await asyncio.gather(*(page.close() for page in pages.values()))

    async def play(self, seconds):
        ends = time.monotonic() + seconds
        await asyncio.gather(*(self._play_table(table, ends) for table in self.tables))

    async def _play_table(self, table, ends):
        chance, pages = random.Random(self.tables.index(table)), self.pages[table.id]
        for seat, decision in table.script:
            page = pages[seat]
            try:
                async with asyncio.timeout(ends - time.monotonic()):
                    await page.until(lambda view: view.question and view.question.yours)
                    await asyncio.sleep(chance.uniform(*THINKING_SECONDS))
            except TimeoutError:
                return
            await page.look_around(chance)
            began, stamp = time.monotonic(), page.view.stamp
            await page.play(decision)
            self.acknowledged[table.id].append(decision)
            await page.until(lambda view, old=stamp: view.stamp != old)
            self.seconds["shown"].append(time.monotonic() - began)

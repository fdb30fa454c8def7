"""The WebSocket that pushes a seat's view whenever it changes.

The page first sends its token (a URL would put it in logs), and then each change of focus.
It also sends `ping` now and then, and takes the lack of a `pong` for a dead line.
"""

import asyncio
import contextlib
import time
from functools import partial
from typing import Any

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.scene.parts import Scene
from rulekeeper.table.errors import FaultError, RefusedError, TooFastError, UninvitedError
from rulekeeper.table.http.replies import encode
from rulekeeper.table.http.site import Site, TheSite
from rulekeeper.table.session.runner import Listener, Runner
from rulekeeper.table.session.table import Table
from rulekeeper.table.views.seat import Focus, seat_view

router = APIRouter()

MOST_PAGES_A_SEAT = 50
HELLO_SECONDS = 10
SEND_SECONDS = 30
"""A page that takes longer to read a view is dropped. It rejoins when it wakes."""
SHUT_OUT = 4401


class Hello(msgspec.Struct):
    token: str
    focus: Focus = Focus()


@router.websocket("/api/seat/live")
async def live(socket: WebSocket, site: TheSite) -> None:
    await socket.accept()
    code = 1008
    try:
        text = await asyncio.wait_for(socket.receive_text(), HELLO_SECONDS)
        hello = msgspec.json.decode(text, type=Hello)
        runner, seat = await site.registry.seat_of(hello.token)
        site.seat_rate.spend(seat.token)
        if sum(page.seat == seat.id for page in runner.listeners) >= MOST_PAGES_A_SEAT:
            raise RefusedError("This seat is open in too many pages.")
        await _Feed(socket, site, runner, seat.id, hello).run()
    except TooFastError:
        code = 1013
    except (RefusedError, BadInputError) as error:
        code = SHUT_OUT
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_json({"error": str(error)})
    except (WebSocketDisconnect, TimeoutError, msgspec.DecodeError, KeyError, RuntimeError):
        pass
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await asyncio.wait_for(socket.close(code), 1)


class _Feed:
    def __init__(
        self, socket: WebSocket, site: Site, runner: Runner, seat: str, hello: Hello
    ) -> None:
        self._socket, self._site, self._runner = socket, site, runner
        self._token, self._focus = hello.token, hello.focus
        self._listener = Listener(seat)
        self._log_key, self._log_length = ("", 0), 0
        self._scene: Scene | None = None
        self._last: dict[str, Any] = {}

    async def run(self) -> None:
        self._runner.listeners.add(self._listener)
        self._runner.notify()
        self._runner.wake()
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._push())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in tasks:
                # When a page goes, both may fail; one reason is enough.
                task.add_done_callback(lambda done: done.cancelled() or done.exception())
                task.cancel()
            self._runner.listeners.discard(self._listener)
            self._runner.notify()

    async def _listen(self) -> None:
        while True:
            text = await self._socket.receive_text()
            self._site.seat_rate.spend(self._token)
            if text == "ping":
                await asyncio.wait_for(self._socket.send_text("pong"), SEND_SECONDS)
            else:
                self._focus = msgspec.json.decode(text, type=Focus)
                self._listener.outdated.set()

    async def _push(self) -> None:
        runner = self._runner
        while await self._listener.outdated.wait():
            self._listener.outdated.clear()
            if runner.is_shut:
                return
            if runner.table.seating.seats[self._listener.seat].token != self._token:
                raise UninvitedError("The host has withdrawn this link.")

            pings, self._listener.pings = self._listener.pings, []
            left = runner.deadline and round(max(0, runner.deadline - time.monotonic()))
            more = {"fault": runner.fault, "pings": pings, "seconds_left": left}
            try:
                text = await self._site.registry.turns.draw(
                    partial(self._news, runner.table, runner.present, more)
                )
            except FaultError as error:
                text = encode({"error": f"The board cannot be drawn. {error}"}).decode()
            if text:
                await asyncio.wait_for(self._socket.send_text(text), SEND_SECONDS)

    def _news(self, table: Table, present: set[str], more: dict[str, Any]) -> str:
        """The view less what the page already has; nothing, if it has it all."""
        seat = table.seating.seats[self._listener.seat]
        key = (table.side_of(seat), table.seating.undos)
        log_from = self._log_length if key == self._log_key else 0
        view = seat_view(table, seat, self._focus, log_from, present) | more
        view["focus"] = self._focus
        is_fresh, self._log_key = key != self._log_key, key
        self._log_length = view["log_from"] + len(view["log"])
        lasting: dict[str, Any] = view | {"log": [], "log_from": self._log_length}
        # Even an empty push would tell a player that something happened in secret.
        if lasting == self._last and not view["pings"]:
            return ""
        self._last = lasting
        return encode(view | {"scene": self._thinned(view["scene"]), "anew": is_fresh}).decode()

    def _thinned(self, scene: Scene) -> Scene:
        """Art that has not changed is sent as null, and such a sheet as its id."""
        old, self._scene = self._scene, scene
        if old is None:
            return scene
        old_layers, old_art = dict(enumerate(old.layers)), {p.id: p.art for p in old.pieces}
        old_sheets = {sheet.id: sheet for sheet in old.sheets}
        return replace(
            scene,
            layers=[
                None if old_layers.get(i) == art else art for i, art in enumerate(scene.layers)
            ],
            pieces=[
                replace(p, art=None) if old_art.get(p.id) == p.art else p for p in scene.pieces
            ],
            sheets=[s.id if old_sheets.get(s.id) == s else s for s in scene.sheets],
        )

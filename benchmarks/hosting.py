"""A real server on loopback, and a seat at one of its tables."""

import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.server import Server

_BREATH = 1 / 55
"""A seat may make 60 requests a second."""


@contextmanager
def hosted() -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def browsing() -> Iterator[Any]:
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


class Seat:
    def __init__(self, server: Any, token: str) -> None:
        self._http = server.client(token)
        self.took = 0.0
        """The seconds from sending the last request to having its whole answer."""

    def get(self, path: str, **query: Any) -> Any:
        return self._call("GET", path, params=query)

    def post(self, path: str, **body: Any) -> Any:
        return self._call("POST", path, json=body)

    def hinted(self) -> dict[str, Any]:
        """The tactician's move, as a whole command."""
        hint = self.get("hint")
        decisions = hint["choice"]["decisions"]
        return {"id": uuid.uuid4().hex, "stamp": hint["stamp"], "decisions": decisions}

    def take_hint(self) -> None:
        self.post("play", **self.hinted())

    def _call(self, method: str, path: str, **how: Any) -> Any:
        began = time.perf_counter()
        answer = self._http.request(method, f"/api/seat/{path}", **how)
        self.took = time.perf_counter() - began
        assert answer.is_success, answer.text
        time.sleep(max(0, _BREATH - self.took))
        return answer.json()


def upload(server: Any, name: str, content: bytes) -> Any:
    with server.client() as host:
        answer = host.post("/api/host/uploads", params={"name": name}, content=content)
    assert answer.is_success, answer.text
    return answer.json()


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def within(share: float, times: Sequence[float]) -> float:
    """The time that this share of the tries kept within."""
    return sorted(times)[min(len(times) - 1, int(share * len(times)))]


def shown(took: float) -> str:
    return f"{took:.2f} s" if took >= 1 else f"{took * 1000:.0f} ms"

"""What every request passes first: Host and Origin checks, size limits and safe headers."""

import ipaddress
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_SEAT_BYTES = 64_000
MOST_OPEN_BYTES = 1_000_000
MOST_HOST_BYTES = 350_000_000
"""The largest map, in base64. Each kind of file checks its own size."""

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class RequestChecks:
    def __init__(self, app: ASGIApp, url: str | None, is_host: Callable[[str], bool]) -> None:
        self._app, self._is_host = app, is_host
        self._public = urlsplit(url or "")
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", self._public.hostname} - {None}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update({name: value for name, value in HEADERS.items() if name not in sent})
                if "location" in sent:
                    # Behind a proxy, the address that this server sees is not the browser's.
                    sent["location"] = (
                        urlsplit(sent["location"])._replace(scheme="", netloc="").geturl()
                    )
            await send(message)

        headers = Headers(scope=scope)
        if complaint := self._complaint(headers):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await JSONResponse({"error": complaint}, 403)(scope, receive, send_safely)
            return
        await self._app(scope, _limited(receive, self._most_bytes(scope, headers)), send_safely)

    def _complaint(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            origin_host = urlsplit(origin or "").netloc.lower()
        except ValueError:
            return "That address cannot be read."
        # Against DNS rebinding: unknown host names are refused, and bare IP addresses are safe.
        if name not in self._names and not _is_address(name):
            return "Rulekeeper does not answer to that name. The host can allow it with --url."
        if origin is not None and origin_host not in {host, self._public.netloc.lower()} - {""}:
            return "Requests from other sites are refused."
        return ""

    def _most_bytes(self, scope: Scope, headers: Headers) -> int:
        if self._is_host(headers.get("authorization", "").removeprefix("Bearer ")):
            return MOST_HOST_BYTES
        return MOST_SEAT_BYTES if scope["path"].startswith("/api/seat") else MOST_OPEN_BYTES


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _limited(receive: Receive, most: int) -> Receive:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            limit = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
            raise HTTPException(413, f"That is too large: the limit is {limit}.")
        return message

    return receive_within_limit

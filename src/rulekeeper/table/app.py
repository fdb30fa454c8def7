"""The web application: its routes, its pages, and errors in one shape."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.rulings import IllegalError
from rulekeeper.engine.words import capital
from rulekeeper.files.forms import Form, explained
from rulekeeper.lab.report.page import STATIC as REPORT_FILES
from rulekeeper.table.errors import RefusedError
from rulekeeper.table.http import websocket
from rulekeeper.table.http.middleware import RequestChecks
from rulekeeper.table.http.site import Site
from rulekeeper.table.routes import (
    campaigns,
    games,
    host,
    lab,
    pictures,
    public,
    referee,
    rule_sets,
    seat,
    warbands,
    workshop,
)
from rulekeeper.table.session.registry import Registry
from rulekeeper.table.session.watchdog import Watchdog
from rulekeeper.table.storage.store import Store
from rulekeeper.table.storage.studies import StudyRunner

STATIC = Path(__file__).parent / "static"
ROUTES = (
    public,
    seat,
    pictures,
    websocket,
    host,
    games,
    rule_sets,
    lab,
    workshop,
    campaigns,
    warbands,
    referee,
)
_ABOUT = """`POST /api/ask` and `GET /api/rules/{game}` are public, and stay as they are.
The rest serves Rulekeeper's own pages, and may change in any release.
A refusal is `{"error": "..."}` with a 4xx status, or 507 when the host's disk fails."""

# Windows may have told Python that these are plain text, and a browser would not run them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def make_app(folder: Path, url: str | None = None, other_urls: Sequence[str] = ()) -> FastAPI:
    store = Store(folder)
    site = Site(
        Registry(store, Watchdog()),
        StudyRunner(folder / "studies"),
        store.secret("host"),
        url,
        other_urls,
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tidying = asyncio.create_task(site.registry.put_away_idle_tables())
        yield
        tidying.cancel()
        site.studies.close()
        await site.registry.close()
        site.registry.watchdog.close()
        store.close()

    app = FastAPI(
        title="Rulekeeper",
        version=version("rulekeeper"),
        description=_ABOUT,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    app.state.site = site
    app.add_middleware(RequestChecks, url=url, is_host=site.is_host)
    for kind in (RefusedError, IllegalError, BadInputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refusal)
    for routes in ROUTES:
        app.include_router(routes.router)
    for page in STATIC.glob("*.html"):
        path = "/" if page.stem == "index" else f"/{page.stem}"
        app.add_api_route(path, _serving(page), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/lab-static", StaticFiles(directory=REPORT_FILES))
    return app


def _serving(page: Path) -> Callable[[], Response]:
    return lambda: FileResponse(page)


def _in_plain_words(detail: Any) -> str:
    """A page shows this to whoever filled in the field."""
    name = next((key for key in reversed(detail["loc"][1:]) if isinstance(key, str)), "the request")
    return f"{capital(name.replace('_', ' '))}: {explained(Form, detail).text}."


async def _refusal(_: Request, error: Exception) -> Response:
    status, text, headers = 422, str(error), None
    if isinstance(error, RefusedError):
        status = error.status
    elif isinstance(error, IllegalError):
        status = 409
    elif isinstance(error, HTTPException):
        status, text, headers = error.status_code, str(error.detail), error.headers
    elif isinstance(error, RequestValidationError):
        text = "\n".join(dict.fromkeys(map(_in_plain_words, error.errors())))
    # Escaped to ASCII, since the text may quote half a surrogate pair.
    return Response(json.dumps({"error": text}), status, headers, "application/json")

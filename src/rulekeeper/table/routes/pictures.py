"""Pictures: a player's own for a figure, and the pieces of a scenario's.

An `<image>` cannot send a seat's token, so each has an address that cannot be guessed, and that a
seat is given only while it can see what is shown.
"""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from rulekeeper.files.pictures import as_webp, unpacked
from rulekeeper.table.errors import NotAllowedError, NotFoundError
from rulekeeper.table.http.auth import Seated
from rulekeeper.table.http.bodies import RAW_FILE
from rulekeeper.table.http.replies import as_picture
from rulekeeper.table.http.site import TheStore
from rulekeeper.table.session import commands
from rulekeeper.table.session.table import Table
from rulekeeper.table.storage import documents
from rulekeeper.table.storage.documents import Stored
from rulekeeper.table.views.pictures import piece_content
from rulekeeper.table.views.seat import Focus, known, scene_of, viewer_of

router = APIRouter(tags=["seat"])
SIDE_PIXELS = 192
_KIND = "figure-picture"


def _square(content: bytes) -> bytes:
    from PIL import ImageOps

    return as_webp(ImageOps.fit(unpacked(content), (SIDE_PIXELS, SIDE_PIXELS)))


@router.post("/api/seat/figure-picture", openapi_extra=RAW_FILE)
async def give_picture(
    at: Seated, store: TheStore, request: Request, figure: Annotated[str, Query(max_length=200)]
) -> dict[str, str]:
    """Gives a figure a PNG, JPEG or WebP picture that all can see. An empty body takes it away."""
    content, key = await request.body(), secrets.token_urlsafe(18)

    def edit(table: Table) -> None:
        seat, pictures = table.seating.seats[at.seat.id], table.seating.pictures
        if not commands.is_player(table, seat):
            raise NotAllowedError("Only a player gives a figure a picture.")
        viewer = viewer_of(table, seat, Focus())
        pieces = scene_of(table, known(table, viewer.side), viewer).pieces
        if not any(piece.id == figure and piece.name for piece in pieces):
            raise NotFoundError("That figure is not on the board.")
        if content:
            new = Stored(key, table.id, _square(content))
            documents.add_to_game(store, _KIND, new, pictures.values())
            pictures[figure] = key
        else:
            pictures.pop(figure, None)

    await at.runner.change(edit)
    return {}


@router.get("/figure-pictures/{key}", include_in_schema=False)
def picture(store: TheStore, key: str) -> Response:
    if (found := documents.find(store, _KIND, key)) is None:
        raise NotFoundError("There is no such picture.")
    return as_picture(found.content)


@router.get("/pictures/{key}", include_in_schema=False)
def piece(key: str) -> Response:
    return as_picture(piece_content(key))

"""What needs no link: the rules, and a ruling on a position that the caller brings."""

from typing import Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from rulekeeper.documents.scenarios import given_source
from rulekeeper.games import load_game
from rulekeeper.referee.ask import answered
from rulekeeper.referee.reference import rulebook
from rulekeeper.table.http.auth import anyone
from rulekeeper.table.http.site import TheSite, watched

router = APIRouter(prefix="/api", tags=["open"], dependencies=[Depends(anyone)])

_POSITION = {
    "game": "crawl",
    "map": [".."],
    "figures": [
        {"id": "ana", "side": "heroes", "at": [0, 0]},
        {"id": "orc", "side": "monsters", "at": [1, 0]},
    ],
}


class Asking(BaseModel):
    position: dict[str, Any] = Field(examples=[_POSITION])
    question: dict[str, Any] = Field(examples=[{"ask": "attack", "figure": "ana", "target": "orc"}])


@router.post("/ask")
async def ask(site: TheSite, body: Asking) -> Response:
    """One ruling on a position, as `rulekeeper ask` gives it."""
    async with site.asking:
        return await site.answer(lambda: answered(given_source(body.position), body.question))


@router.get("/rules/{game}")
@watched
def rules(game: str) -> dict[str, Any]:
    """Every rule of a game that a ruling can cite."""
    return rulebook(load_game(game))

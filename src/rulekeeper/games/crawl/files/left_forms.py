"""The shape of `left`: a dungeon as a party left it. Its squares are the file's."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rulekeeper.files.forms import Form, Word, not_newer
from rulekeeper.games.crawl.files.forms import (
    MOST_LEVELS,
    MOST_SIDE,
    At,
    FigureForm,
    Gold,
    RectForm,
)
from rulekeeper.geometry.squares import Rect

FORMAT = 1


def _within_a_map(rects: list[Rect]) -> list[Rect]:
    if sum(width * height for _, _, width, height in rects) > MOST_SIDE**2:
        raise ValueError("these cover more squares than any map has")
    return rects


Squares = Annotated[list[At], Field(max_length=5000)]
Rects = Annotated[list[RectForm], Field(max_length=40_000), AfterValidator(_within_a_map)]


class LeftDoorForm(Form):
    between: tuple[At, At]
    open: bool = False
    locked: bool = False
    secret: bool = False
    kind: Word = "door"
    id: Word = ""


class LeftThingForm(Form):
    at: At
    item: Word = ""
    gold: Gold = 0
    unexamined: bool = False


class LeftLevelForm(Form):
    name: str = ""
    visited: bool = False
    laid: Rects = Field([])
    trodden: Rects = Field([])
    searched: list[tuple[At, Word]] = Field([], max_length=50_000)
    doors: list[LeftDoorForm] = Field([], max_length=4000)
    pits: Squares = Field([])
    bridged: Squares = Field([])
    """The chasms that are chasms no more."""
    decor: list[tuple[At, Word]] = Field([], max_length=5000)
    stairs: list[tuple[At, Literal["out", "down"]]] = Field([], max_length=500)
    """These, like the decor, are those that came in play."""
    rules: list[list[Word]] = Field([], max_length=70_000)
    """For each section, the abilities that it still has."""
    traps: Squares = Field([])
    """Those that have not sprung."""
    chests: Squares = Field([])
    """Those that are still closed."""
    pulled: Squares = Field([])
    tried: Squares = Field([])
    """The stairs that the party has taken."""
    posted: list[FigureForm] = Field([], max_length=1000)
    waiting: list[FigureForm] = Field([], max_length=20_000)
    """Each is `at` some square of the section in which it waits."""
    dropped: list[LeftThingForm] = Field([], max_length=5000)


class LeftForm(Form):
    format: Annotated[int, not_newer(FORMAT)] = Field(FORMAT, ge=1)
    stage: int = 0
    stages: list[int] = Field([], max_length=100)
    """The numbers of those that may yet come."""
    counts: dict[str, Annotated[int, Field(ge=-(10**6), le=10**6)]] = Field({}, max_length=2000)
    rescued: list[str] = Field([], max_length=200)
    levels: list[LeftLevelForm] = Field([], max_length=MOST_LEVELS)

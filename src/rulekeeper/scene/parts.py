"""What the server sends for the client to draw. The client holds no rules."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, dataclass_transform

from msgspec import Struct

from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import Face, Reason
from rulekeeper.scene.svg import NOTHING, Box, Point, Svg

Tone: TypeAlias = Literal["plain", "good", "bad", "warn", "magic"]


@dataclass_transform(frozen_default=True)
class Part(Struct, frozen=True):
    pass


class Bar(Part):
    label: str
    chance: float
    tone: Tone = "plain"


class Chart(Part):
    """A small bar chart of exact odds."""

    title: str
    bars: Sequence[Bar]


class Sum(Part):
    """A number with its terms, such as "Needs 7+"; or a heading over plain remarks."""

    title: str
    terms: Sequence[Reason]


class Field(Part):
    """Something to fill in. Its value goes to the key or the action's field of that `name`."""

    name: str
    label: str
    kind: Literal["text", "number", "select", "file"]
    value: str | float = ""
    options: Sequence[tuple[str, str]] = ()
    """For a `select`: each value and its words."""
    low: float | None = None
    high: float | None = None


class Choice(Part):
    """A button. Several with charts stand side by side, as the gems for an attack do."""

    label: str
    decisions: Sequence[Decision]
    """Played in order, rolling between them, for as long as the next one is legal and nothing
    has been revealed."""
    detail: str = ""
    sums: Sequence[Sum] = ()
    charts: Sequence[Chart] = ()
    fields: Sequence[Field] = ()
    """Filled in first, for the last decision's action."""
    tone: Tone = "plain"
    key: str = ""
    """A keyboard shortcut: one letter. `e` ends a turn; f h n p r t u w are the client's."""
    changes_only: bool = False
    """A field that is left as it was is not sent: play may have changed its value meanwhile."""
    needs: str = ""
    """The roll that it needs, for the line at the pointer."""


class Tool(Part):
    """A way of pointing at the board, such as "Shoot" or a spell; or a way of viewing it."""

    id: str
    label: str
    detail: str = ""


class Piece(Part):
    """Something drawn on the board. Pieces are drawn in order, and slide when they move."""

    id: str
    art: Svg
    """Drawn about the origin, and placed `at`."""
    at: Point = (0, 0)
    name: str = ""
    """Set on figures, and on whatever else can be pointed at."""
    radius: float = 0.5
    selectable: bool = False
    """A click selects it; a click on any other figure points at it."""
    state: Sequence[str] = ()
    """What a screen reader says after its name."""
    plate: Svg = NOTHING
    """Placed as its art is, but over every piece, so that a crowd cannot hide it."""
    is_figure: bool = False


class Track(Part):
    """A row of pips: Wounds, Fate, the gems in Reserve."""

    label: str
    filled: int
    size: int
    tone: Tone = "plain"
    shape: Literal["pip", "heart", "gem", "star"] = "pip"


class Sheet(Part):
    """A card beside the board: a hero, a monster, the River, the goal."""

    id: str
    title: str
    subtitle: str = ""
    figure: str = ""
    """A click on the sheet selects this figure, if it is selectable."""
    portrait: Svg = NOTHING
    """A whole `picture`, shown small beside the title."""
    tracks: Sequence[Track] = ()
    stats: Sequence[tuple[str, str]] = ()
    lines: Sequence[str] = ()
    picture: Svg = NOTHING
    """A whole `picture`, shown at the sheet's full width."""
    choices: Sequence[Choice] = ()
    open: bool = False
    """Shows its stats, lines and choices without a click. The selected figure's shows all but
    its lines."""
    faded: bool = False


class Ware(Part):
    """A row in a shop: something to pay for, or something that the customer owns."""

    title: str
    text: str = ""
    price: str = ""
    refusal: str = ""
    """Why it cannot be had."""
    choices: Sequence[Choice] = ()


class Shelf(Part):
    title: str
    wares: Sequence[Ware]
    note: str = ""
    open: bool = False
    """It needs attention, so it shows its wares without a click."""


class Customer(Part):
    """One of the viewer's figures, in a shop."""

    sheet: Sheet
    purse: str
    shelves: Sequence[Shelf]
    warnings: Sequence[str] = ()


class Shop(Part):
    """Shown in place of the board."""

    title: str
    text: str
    party: Sequence[str]
    """A few words on each figure, such as whether it is still shopping."""
    customers: Sequence[Customer] = ()


class Download(Part):
    label: str
    filename: str
    text: str


class Scene(Part):
    box: Box
    """All that can be panned to. It must not give away the size of what is hidden."""
    layers: Sequence[Svg]
    """The ground, bottom first. Only a layer whose text changed is drawn again."""
    pieces: Sequence[Piece]
    status: str
    """Where the game stands: "Round 3 of 8"."""
    selected: str = ""
    """The figure that the scene is drawn for: the viewer's pick, or else the one to act."""
    prompt: str = ""
    """What can be done now, in place of the question's own prompt."""
    dice: Sequence[Face] = ()
    """Those that the question is about. A phone, which shows part of the board, has them beside
    the question."""
    choices: Sequence[Choice] = ()
    tools: Sequence[Tool] = ()
    """The first is the default."""
    sheets: Sequence[Sheet] = ()
    coach: str = ""
    """A lesson's advice for this moment."""
    backdrop: str = "#0b0a09"
    step: float = 1
    """How far an arrow key moves the cursor. Figures are taken to be about this wide."""
    squares: bool = False
    """The cursor snaps to the centers of unit squares."""
    least_step: float = 0
    """The fewest pixels that a `step` is drawn at. The view then follows the play, until Fit."""
    ruler: str = ""
    """The unit of a free ruler, if the board has one."""
    waypoints: bool = False
    views: Sequence[Tool] = ()
    """The first is the default."""
    downloads: Sequence[Download] = ()
    """Offered on the end screen."""
    rings: bool = True
    """The client rings the selected figure. False where its own art shows that it is."""
    under_picture: int = 1
    """How many `layers` lie under the scenario's own picture, if it has one."""
    picture_matrix: tuple[float, ...] | None = None
    """How the ground is slanted, as an SVG matrix, where it is not seen from above."""
    picture_windows: Sequence[tuple[Box, ...]] | None = None
    """The only parts of that picture that may be sent, each as its rectangles. None for all."""
    shop: Shop | None = None


class Preview(Part):
    """What would happen at the pointer.

    With one choice a click plays it; with several the player picks; with none it only informs.
    """

    title: str
    choices: Sequence[Choice] = ()
    objections: Sequence[Reason] = ()
    refused: Decision | None = None
    """What the objections forbid, if a GM could overrule them and have it carried out."""
    sums: Sequence[Sum] = ()
    charts: Sequence[Chart] = ()
    lines: Sequence[str] = ()
    warnings: Sequence[str] = ()
    overlay: Svg = NOTHING
    """Drawn over the board: a route, sight lines, a template."""
    picture: Svg = NOTHING
    """A whole `picture` for the card, such as a side view."""

"""What a state holds about terrain."""

import math
from typing import Any, Literal, TypeAlias

from rulekeeper.engine.data import Data, derived
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.skirmish.rulebook import OWN_TERRAIN
from rulekeeper.geometry.plane.tracks import Point
from rulekeeper.memo import Memo, memo

Charged: TypeAlias = Literal["per", "max", "uphill", "both-ways"]
Sighting: TypeAlias = Literal["clear", "blocked", "depth", "crest", "hollow"]
Alignment: TypeAlias = Literal["good", "evil", "neutral"]


class Outline(Data, tag="skirmish.outline"):
    """A polygon; or, with a radius, a circle about its one point."""

    points: tuple[Point, ...]
    radius: float = 0.0

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        r = self.radius
        return min(xs) - r, min(ys) - r, max(xs) + r, max(ys) + r

    @property
    def center(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    def moved(self, to: Point, turn: float = 0, about: Point = (0, 0)) -> "Outline":
        """Turned clockwise by some degrees about a point, which is then put somewhere."""
        arms = (turned((x - about[0], y - about[1]), turn) for x, y in self.points)
        return Outline(tuple((to[0] + x, to[1] + y) for x, y in arms), self.radius)


def turned(arm: Point, degrees: float) -> Point:
    cos, sin = _heading(degrees)
    return arm[0] * cos - arm[1] * sin, arm[0] * sin + arm[1] * cos


@memo(16)
def _heading(degrees: float) -> Point:
    """Rounded, so that a right angle leaves edges exactly upright."""
    angle = math.radians(degrees)
    return round(math.cos(angle), 15), round(math.sin(angle), 15)


class Strikes(Data, tag="skirmish.strikes"):
    attack: int
    damage: int


class Blesses(Data, tag="skirmish.blesses"):
    alignment: Alignment
    attack: int


class Peril(Data, tag="skirmish.peril"):
    dc: int | None
    """The save that escapes it, if there is one."""


EFFECT_KEYS = ("sure_criticals", "heals", "blesses", "strikes", "snares", "swallows", "burns")
"""The keys of a part that are shorthand for the rules in content/terrain_effects.toml."""


class TerrainEffect(Data, tag="skirmish.terrain-effect"):
    """One such key of a kind, with its value, and the id and title of the rule that it makes."""

    id: str
    title: str
    key: str
    value: int | Strikes | Blesses | Peril


class Needs(Data, tag="skirmish.needs"):
    """What one table uses of the game's own rules as data."""

    abilities: tuple[str, ...]
    effects: tuple[TerrainEffect, ...]


class Part(Data, tag="skirmish.part"):
    """What some ground does. A kind with no named parts has one, whose id is empty."""

    id: str = ""
    impassable: bool = False
    toll: float = 0.0
    charged: Charged = "per"
    cover: bool = False
    sight: Sighting = "clear"
    depth: float = 0.0
    exposed: bool = False
    elevation: bool = False
    avoidable: bool = False
    sure_criticals: bool = False
    heals: int = 0
    burns: int = 0
    hinders: int = 0
    blesses: Blesses | None = None
    strikes: Strikes | None = None
    snares: Peril | None = None
    swallows: Peril | None = None
    amended_by: str = ""
    """The house rule that changed these numbers."""
    abilities: tuple[str, ...] = ()
    """Every model that touches it has these."""

    @property
    def effects(self) -> list[tuple[str, Any]]:
        return [(key, value) for key in EFFECT_KEYS if (value := getattr(self, key))]

    @property
    def tolls_the_center(self) -> bool:
        return self.charged in ("uphill", "both-ways")

    @property
    def is_height(self) -> bool:
        return self.elevation or self.tolls_the_center or self.sight in ("crest", "hollow")


class Shape(Data, tag="skirmish.shape"):
    part: str
    outline: Outline
    facing: Point = (0.0, -1.0)
    """The way that its points face, if it has any."""

    def faced(self, way: Point) -> "Shape":
        size = math.hypot(*way)
        return Shape(self.part, self.outline, (way[0] / size, way[1] / size))


class Kind(Data, tag="skirmish.kind", cache_hash=True, dict=True):
    id: str
    title: str
    parts: tuple[Part, ...]
    stock: tuple[Shape, ...]
    rule: str = OWN_TERRAIN
    note: str = ""
    readings: tuple[str, ...] = ()

    def part(self, name: str) -> Part:
        return next(part for part in self.parts if part.id == name)

    def says(self, text: str, value: float | None = None) -> Reason:
        return Reason(self.rule, text, value)

    @derived
    def effects(self) -> list[TerrainEffect]:
        """A bundled kind's first is cited as the kind itself. No id in a file has a colon."""
        found = dict.fromkeys(effect for part in self.parts for effect in part.effects)
        ids = [
            f"{self.id}:{n + 1}" if n or self.rule != self.id else self.id
            for n in range(len(found))
        ]
        return [TerrainEffect(i, self.title, *e) for i, e in zip(ids, found, strict=True)]

    def lent_by(self, part: Part) -> tuple[str, ...]:
        """The ids of the rules that a model has while it touches a part."""
        own = part.effects
        return (*(e.id for e in self.effects if (e.key, e.value) in own), *part.abilities)

    def turn_to_face(self, way: Point) -> float:
        x, y = self.stock[0].facing
        return math.degrees(math.atan2(way[1], way[0]) - math.atan2(y, x))

    def placed(self, at: Point, turn: float = 0) -> "Piece":
        """A piece with the stock outline."""
        shapes = (
            Shape(s.part, s.outline.moved(at, turn), turned(s.facing, turn)) for s in self.stock
        )
        return Piece(self.id, tuple(shapes), at, turn)


class Piece(Data, tag="skirmish.piece", cache_hash=True):
    kind: str
    shapes: tuple[Shape, ...]
    """In table coordinates. Where they overlap, the later one rules."""
    at: Point | None = None
    """Set on a piece that was placed whole."""
    turn: float = 0.0


class Terrain(Data, tag="skirmish.terrain", cache_hash=True, dict=True):
    """The table and all that is on it but the models."""

    width: float
    height: float
    kinds: tuple[Kind, ...] = ()
    pieces: tuple[Piece, ...] = ()
    underground: bool = False

    def kind(self, name: str) -> Kind:
        return self.kinds_by_id[name]

    @derived
    def kinds_by_id(self) -> dict[str, Kind]:
        return {kind.id: kind for kind in reversed(self.kinds)}

    @property
    def center(self) -> Point:
        return self.width / 2, self.height / 2

    @derived
    def boards(self) -> Memo[object, Any]:
        """Its geometry under each set of rules, kept here to spare comparing whole tables."""
        return Memo(8)

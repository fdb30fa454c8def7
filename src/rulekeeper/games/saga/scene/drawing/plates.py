"""Each figure's plate: its initial, its number and its life. In a crowd they make way for it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeeper.games.saga.scene.drawing.ink import LEGIBLE, PAPER, line, words
from rulekeeper.memo import memo
from rulekeeper.scene.svg import INK, NOTHING, Point, Svg, join, placed, tag
from rulekeeper.scene.tokens import BAD, GOOD, WARN

HEIGHT = 1.5
_LETTER, _PADDING = 0.68 * LEGIBLE, 0.5
_SHRUNK = 0.72
_RINGS, _RING_WIDTH, _PLACES_IN_A_RING = 6, 1.3, 12


class Plate(NamedTuple):
    mark: str
    life: int
    most: int
    face: str
    rim: str
    is_enemy: bool

    @property
    def life_words(self) -> str:
        return f"♥{self.life}" if self.most > 1 else ""

    @property
    def width(self) -> float:
        letters = len(self.mark + self.life_words) + 0.4 * self.mark.startswith(("M", "W"))
        return _LETTER * letters + _PADDING * (1 + (self.most > 1))


class Area(NamedTuple):
    """A rectangle of the picture, by its middle and its size."""

    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "Area") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


class Standing(NamedTuple):
    """A figure as it is drawn, and the width of its plate."""

    at: Point
    radius: float
    tall: float
    plate_width: float

    @property
    def body(self) -> Area:
        x, y = self.at
        return Area(x, y - self.tall / 2, 1.5 * self.radius, self.tall)

    @property
    def home(self) -> Area:
        """At the near edge of its base."""
        x, y = self.at
        return Area(x, y + self.radius * 0.8, self.plate_width, HEIGHT)

    def elsewhere(self, near: Sequence["Standing"]) -> Iterator[Area]:
        """Nearest first, and then those that lead away from the others."""
        x, y = self.at
        outward = math.atan2(sum(x - o.at[0] for o in near), sum(y - o.at[1] for o in near))
        for ring in range(1, _RINGS + 1):
            reach = self.radius + ring * _RING_WIDTH
            for step in range(_PLACES_IN_A_RING):
                turn = outward + (-1) ** step * math.ceil(step / 2) * math.tau / _PLACES_IN_A_RING
                at = x + reach * math.sin(turn), y + reach * math.cos(turn)
                yield Area(*at, self.plate_width, HEIGHT)


@memo(64)
def shrunk(crowd: tuple[Standing, ...]) -> tuple[Standing, ...]:
    """A figure that would hide another, or be hidden, is drawn smaller."""
    bodies = [each.body for each in crowd]
    return tuple(
        each._replace(tall=each.tall * _SHRUNK) if sum(map(body.meets, bodies)) > 1 else each
        for each, body in zip(crowd, bodies, strict=True)
    )


@memo(64)
def laid_out(crowd: tuple[Standing, ...]) -> list[Area]:
    """A place for each plate that covers no figure and no other plate, if there is one."""
    bodies, found = [each.body for each in crowd], dict[int, Area]()

    def is_free(area: Area, taken: Sequence[Area]) -> bool:
        return not any(area.meets(other) for other in taken)

    for index, each in enumerate(crowd):
        if is_free(each.home, [*bodies[:index], *bodies[index + 1 :], *found.values()]):
            found[index] = each.home
    for index, each in enumerate(crowd):
        if index not in found:
            span = 2 * (each.radius + _RINGS * _RING_WIDTH) + each.plate_width
            around = Area(*each.at, span, span)
            plates = [area for area in found.values() if area.meets(around)]
            taken = [*plates, *(body for body in bodies if body.meets(around))]
            near = [other for other in crowd if math.dist(other.at, each.at) < span / 3]
            free = (a for kept in (taken, plates) for a in each.elsewhere(near) if is_free(a, kept))
            found[index] = next(free, each.home)
    return [found[index] for index in range(len(crowd))]


def drawn(plate: Plate, standing: Standing, area: Area) -> Svg:
    """About the figure's base, with a line to it if the plate has had to leave."""
    at = area.x - standing.at[0], area.y - standing.at[1]
    dot = tag("circle", r=0.28, fill=plate.rim, stroke=INK, stroke_width=0.08)
    tie = NOTHING if area == standing.home else join([line([(0, 0), at], plate.rim, 0.12), dot])
    return join([tag("g", tie, pointer_events="none"), placed(_art(plate), at)])


@memo(512)
def _art(plate: Plate) -> Svg:
    """An enemy's has corners, so that color is not all that tells the sides apart."""
    width, left, most = plate.width, plate.life, plate.most
    shape = {"x": -width / 2, "y": -HEIGHT / 2, "width": width, "height": HEIGHT}
    rounding = 0 if plate.is_enemy else HEIGHT / 2
    frame = tag("rect", **shape, rx=rounding, fill=plate.face, stroke=plate.rim, stroke_width=0.1)
    if most == 1:
        return join([frame, words(plate.mark, (0, 0), LEGIBLE)])
    color, edge = GOOD if 2 * left > most else WARN if 4 * left > most else BAD, width / 2 - 0.35
    return join(
        [
            frame,
            words(plate.mark, (-edge, 0), LEGIBLE, PAPER, "start"),
            words(plate.life_words, (edge, 0), LEGIBLE, color, "end"),
        ]
    )

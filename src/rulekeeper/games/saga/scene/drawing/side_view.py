"""A shot from the side, and the target as the shooter sees it."""

import math
from collections.abc import Callable

from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene.drawing.ink import SOFT, line, words
from rulekeeper.games.saga.scene.drawing.miniatures import miniature
from rulekeeper.games.saga.space.sight import Sight
from rulekeeper.scene.svg import INK, NOTHING, Point, Svg, join, picture, placed, points, tag
from rulekeeper.scene.tokens import BAD, GOOD, ROUTE, WARN

SIZE = _WIDTH, _HEIGHT = 380, 100
_INSET, _GROUND, _EDGE = 84, 90, 24
_STONE = "#7d7262"


def side_view(world: World, shooter: Figure, target: Figure, sight: Sight) -> Svg:
    eye, aim, layout = sight.eye, sight.aim, world.board.layout
    length = max(math.dist(eye[:2], aim[:2]), 0.01)
    land = layout.section(eye[:2], aim[:2])
    feet = layout.level_at(eye[:2]), layout.level_at(aim[:2])
    tops = [feet[0] + shooter.profile.height, feet[1] + target.profile.height]
    floor = min([*feet, *(stretch.top for stretch in land)])
    span = _WIDTH - 2 * _EDGE - _INSET * (sight.share is not None)
    up = min(12, (_GROUND - 14) / (max([*tops, *(stretch.top for stretch in land)]) - floor))

    def at(along: float, height: float) -> Point:
        return _EDGE + span * along / length, _GROUND - (height - floor) * up

    right = 2 * _EDGE + span
    skyline = [(0.0, float(_HEIGHT)), (0.0, at(0, feet[0])[1]), at(0, feet[0])]
    for stretch in land:
        skyline += (at(math.dist(eye[:2], p), stretch.top) for p in (stretch.start, stretch.end))
    skyline += [at(length, feet[1]), (right, at(0, feet[1])[1]), (right, _HEIGHT)]
    color = BAD if not sight.visible else GOOD if (sight.share or 1) >= 0.99 else WARN
    note = f"{length:.0f} cm" if sight.share is not None else "From mark to mark, 3 above each"
    return picture(
        (0, 0, _WIDTH, _HEIGHT),
        tag("rect", width=_WIDTH, height=_HEIGHT, fill="#232b36"),
        _cone(sight, at, length, feet[1], tops[1]),
        tag("polygon", points=points(skyline), fill=_STONE, stroke=INK),
        placed(_facing(shooter, up, right=True), at(0, feet[0])),
        placed(_facing(target, up, right=False), at(length, feet[1])),
        line([at(0, eye[2]), at(length, aim[2])], color, 1.3, "5 4"),
        words(note, (right / 2, 9), 10, SOFT),
        _share(target, sight, color),
    )


def _facing(figure: Figure, up: float, right: bool) -> Svg:
    art = miniature(figure.profile, round(figure.profile.height * up))
    return tag(
        "g", art, transform="scale(-1 1)" if (figure.profile.kind == "unit") == right else None
    )


def _cone(
    sight: Sight, at: Callable[[float, float], Point], length: float, foot: float, head: float
) -> Svg:
    """From the eye to the part of the target's middle that shows."""
    if not sight.share:
        return NOTHING
    hidden = min(sight.skyline, key=lambda corner: abs(corner[0]), default=(0, 0))[1]
    corners = [at(0, sight.eye[2]), at(length, head), at(length, foot + hidden)]
    return tag("polygon", points=points(corners), fill=ROUTE, opacity=0.25)


def _share(target: Figure, sight: Sight, color: str) -> Svg:
    if sight.share is None:
        return NOTHING
    half, tall = target.profile.base / 2, target.profile.height
    scale = min(62 / tall, 30 / half)
    frame = [(-half, 0), (-half, tall), (half, tall), (half, 0)]
    cover = [(-half, 0), *sight.skyline, (half, 0)]

    def drawn(corners: list[Point]) -> str:
        return points((x * scale, -y * scale) for x, y in corners)

    art = [
        tag("rect", x=-_INSET / 2, y=-78, width=_INSET, height=_HEIGHT, fill=INK),
        tag("polygon", points=drawn(frame), fill="#4c5d73", stroke=color),
        miniature(target.profile, round(tall * scale * 0.92)),
        tag("polygon", points=drawn(cover), fill=_STONE, opacity=0.88),
        words(f"{sight.share:.0%} shows", (0, 12), 11, color),
    ]
    return placed(join(art), (_WIDTH - _INSET / 2, 78))

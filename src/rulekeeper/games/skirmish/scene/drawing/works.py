"""Things that were built, and bones."""

import math
from collections.abc import Iterator, Sequence

import shapely

from rulekeeper.games.skirmish.model.terrain import turned
from rulekeeper.games.skirmish.scene.drawing.patch import Patch, circle, dots, fill, stamps, stroke
from rulekeeper.scene.svg import INK, Svg, join, placed, points

_BONE, _OLD_BONE = "#f0e7cf", "#b3a582"


def masonry(patch: Patch, colors: Sequence[str]) -> Iterator[Svg]:
    """Blocks in courses that follow any outline."""
    stone, mortar, light = colors
    depth = min(0.25, patch.heart.room)
    yield patch.fill(stone)
    yield patch.rim(light, depth, dashes=".55 1.1")
    yield patch.rim(mortar, depth, dashes=".035 .515")
    yield stroke(patch.inset(depth * 0.97), mortar, 0.03)


def low_wall(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#4d4436")
    for spot in patch.pack(0.24, 0.06):
        cobble = patch.rough(spot, 0.19, 6)
        yield stroke(cobble, "#3a3227", 0.05)
        yield fill(cobble, patch.chance.choice(("#c2b596", "#a99c80", "#d6cbb0")))


def high_wall(patch: Patch) -> Iterator[Svg]:
    if patch.heart.room < 0.15:
        # On so thin a wall, battlements would look like gaps.
        yield patch.fill("#b4b8bf")
        return
    yield patch.fill("#565a62")
    yield stroke(patch.stripes(0.4, across=True) + patch.stripes(0.5), "#3b3e45", 0.025)
    yield patch.rim("#22242a", 0.19)
    yield patch.rim("#b4b8bf", 0.16, dashes=".38 .22")


def tower_wall(patch: Patch) -> Iterator[Svg]:
    yield from masonry(patch, ("#a39d8f", "#3d382f", "#c4beae"))
    yield dots(patch.scatter(0.5), "#557a35", 0.17, 0.85)


def tomb_wall(patch: Patch) -> Iterator[Svg]:
    yield from masonry(patch, ("#c5cbd0", "#69727c", "#e4e8ea"))
    yield stroke(stamps(patch.pack(1.1, 0.17), "m0-.13v.28m-.09-.19h.18"), "#2d333c", 0.05)


def tomb_floor(patch: Patch) -> Iterator[Svg]:
    yield from _flagstones(patch, "#59606a", "#40464f")
    lid = "M-.22-.95H.22L.45-.45.26.95H-.26L-.45-.45Z"
    art = [fill(lid, "#7d858f"), stroke(lid + "M0-.65V.4M-.22-.35H.22", "#30353d", 0.06)]
    yield patch.centered(join(art), 0.6)


def _flagstones(patch: Patch, stone: str, joint: str) -> Iterator[Svg]:
    yield patch.fill(stone)
    yield stroke(patch.stripes(0.75) + patch.stripes(0.75, across=True), joint, 0.035)


def _star(rays: int, inner: float) -> str:
    arms = (turned((0, -inner if i % 2 else -1), 180 * i / rays) for i in range(2 * rays))
    return f"M{points(arms)}Z"


def evil_floor(patch: Patch) -> Iterator[Svg]:
    yield from _flagstones(patch, "#594459", "#3a2b3d")
    horns = "M-.7-.6Q-.7 0-.35.05L0 .8.35.05Q.7 0 .7-.6.5-.25.25-.3H-.25Q-.5-.25-.7-.6Z"
    eyes = fill("M-.28-.12-.06.04-.2.1ZM.28-.12.06.04.2.1Z", INK)
    art = [stroke(circle((0, 0), 1), "#e23c48", 0.07), fill(horns, "#e23c48"), eyes]
    yield patch.centered(join(art), 0.65)


def evil_wall(patch: Patch) -> Iterator[Svg]:
    yield from masonry(patch, ("#2b2430", "#0c090e", "#463a4f"))
    yield fill(stamps(patch.pack(0.8, 0.17), "m0-.16.13.16-.13.16-.13-.16z"), "#e0414b")


def good_floor(patch: Patch) -> Iterator[Svg]:
    yield from _flagstones(patch, "#d9d2b8", "#b5ab8b")
    art = [fill(_star(12, 0.6), "#dba32b"), fill(circle((0, 0), 0.46), "#fbe9a4")]
    yield patch.centered(join(art), 0.68)


def good_wall(patch: Patch) -> Iterator[Svg]:
    yield from masonry(patch, ("#efe9d8", "#a3946c", "#fffdf4"))
    columns = patch.pack(0.8, 0.17)
    yield dots(columns, "#8a6516", 0.3)
    yield dots(columns, "#f0c24a", 0.22)


def hut_wall(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#c29a48")
    yield patch.rim("#7c5a22", 0.3, dashes=".025 .07")
    yield patch.rim("#ecd283", 0.12, dashes=".03 .13")
    yield dots(patch.pack(1.2, 0.12), "#4d3016", 0.24)


def hut_floor(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#7c5836")
    yield stroke(patch.stripes(0.35), "#54391f", 0.03)
    rug = [fill(circle((0, 0), 1), "#96452f"), stroke(circle((0, 0), 0.65), "#dcb877", 0.15)]
    yield patch.centered(join(rug), 0.35)


def window(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#a9dcec")
    yield stroke(patch.stripes(0.33) + patch.stripes(0.33, across=True), "#4d3016", 0.05)
    yield patch.rim("#4d3016", 0.05)


def headstones(patch: Patch) -> Iterator[Svg]:
    graves = patch.pack(0.62, min(0.25, patch.heart.room * 0.8))
    slabs = stamps(graves, "m-.18.2v-.24a.18.18 0 0 1 .36 0v.24z")
    yield patch.fill("#43382b")
    yield stroke(slabs, INK, 0.06)
    yield fill(slabs, "#cfd3d4")
    yield stroke(stamps(graves, "m0-.12v.24m-.08-.16h.16"), "#41464b", 0.04)


def stakes(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#5c452a")
    yield stroke(patch.stripes(0.4), "#33230f", 0.14)
    for spot in patch.pack(0.36, min(0.28, patch.heart.room * 0.7)):
        here = shapely.Point(spot[:2])
        _, (x, y) = min(reversed(patch.fronts), key=lambda front: front[0].distance(here))
        stake = "M-.25.9V-.25L0-1 .25-.25V.9Z"
        art = [
            stroke(stake, INK, 0.14),
            fill(stake, "#b98a4c"),
            fill("M-.25-.25 0-1 .25-.25Z", _BONE),
        ]
        turn = math.degrees(math.atan2(x, -y))
        yield placed(join(art), spot[:2], min(0.42, max(0.2, spot.room)), turn)


def slab(patch: Patch) -> Iterator[Svg]:
    x, y, room = patch.heart
    yield patch.fill("#55545a")
    yield patch.lit(fill(patch.inset(room * 0.18), "#8f8e94"), 0.03)
    yield stroke(patch.inset(room * 0.32), "#3c3b41", 0.04, dashes=".16 .07")
    yield fill(patch.rough((x, y), room * 0.55, 11), "#8e1420")
    yield dots(patch.scatter(0.55), "#8e1420", 0.13)
    blade = "M-1 0-.6-.15H.35V-.35H.5V-.09H1V.09H.5V.35H.35V.15H-.6Z"
    yield patch.centered(
        placed(join([stroke(blade, INK, 0.1), fill(blade, "#e6e8ec")]), (0, 0), 1, -25)
    )


def ring(patch: Patch) -> Iterator[Svg]:
    depth = min(0.35, patch.heart.room / 2)
    yield patch.fill("#b9d68a", 0.45)
    yield stroke(patch.inset(depth), "#f6f3d6", 0.06, 0.8)
    yield patch.centered(stroke(_star(7, 0.55), "#f6f3d6", 0.025, 0.8), 0.72)
    markers = "".join(patch.rough(at, 0.2, 5) for at in patch.around(1.05, depth))
    yield stroke(markers, "#2f3338", 0.07)
    yield fill(markers, "#b9bfc4")


def idol(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#6d5a22", "#b8922f", "#e0bd55"), 0.45, 0.3)
    face = "M-.65-.4H-.15M.65-.4H.15M0-.4V.15M-.35.5H.35"
    eyes = dots([(-0.38, -0.12), (0.38, -0.12)], "#12655a", 0.28)
    yield patch.centered(join([stroke(face, "#4a3810", 0.15), eyes]), 0.72)


def skull(patch: Patch) -> Iterator[Svg]:
    half = [
        fill("M-.42-.62Q-.1-.62.1-.25-.2-.12-.42-.3Z", INK),
        fill("M.68-.2.9-.14.88-.05.7-.07Z", INK),
        fill("M-.45-.72-.6-.4-1-.62Z", "#7d6c4a"),
        stroke("M-.5-.68Q-.1-.78.2-.3L.62-.14M-.95-.2-.55-.14", _OLD_BONE, 0.05),
        fill("M.2-.7.27-.4.36-.6.43-.34.52-.52.6-.3.68-.46.76-.26.86-.45V-.8Z", "#4a3d2a"),
    ]
    mirrored = Svg(f'<g transform="scale(1 -1)">{join(half)}</g>')
    yield patch.terraces((_OLD_BONE, "#ddd1b0", _BONE), 0.4, 0.3)
    yield patch.stretched(join([*half, mirrored, stroke("M-1 0H.5", _OLD_BONE, 0.04)]))


def claw(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#cbbd98")
    yield fill(patch.inset(0.09), _BONE)
    knuckles = patch.pack(0.6, 0.17)
    yield stroke("".join(circle(s, min(s.room, 0.3) * 0.85) for s in knuckles), "#94855f", 0.05)
    # A narrow shape is drawn as a talon, a wide one as a knuckle.
    tips = patch.area.difference(patch.area.buffer(-0.2).buffer(0.3))
    for tip in shapely.get_parts(tips):
        if not tip.is_empty:
            yield fill(f"M{points(tip.exterior.coords)}Z", "#3b2f2a")

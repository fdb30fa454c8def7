"""Heights, hollows, rocks and pools."""

from collections.abc import Iterator, Sequence

from rulekeeper.games.skirmish.scene.drawing.patch import Patch, circle, dots, fill, stamps, stroke
from rulekeeper.scene.svg import Svg, points

_SLOPES = (
    ("#6d6a35", "#7f8c44", "#8fa04f", "#9bad59"),
    ("#85773f", "#a2a85a", "#b4bb69", "#c2c777"),
)
_RIPPLE = "q.1-.1.2 0t.2 0"


def hill(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(_SLOPES[patch.level % 2], min(0.7, 1.2 / patch.heart.room), 0.25)
    yield patch.rim("#3d361a", 0.34, 0.6, ".04 .2")
    yield stroke(patch.inset(0.75), "#f4f0c0", 0.03, 0.5)
    yield stroke(stamps(patch.scatter(0.9), "l-.06-.13m.06.13.07-.14"), "#566b2b", 0.035)


def stones(patch: Patch, spacing: float, greys: Sequence[str]) -> Iterator[Svg]:
    dark, middle, light = greys
    for spot in reversed(patch.pack(spacing, 0.12)):
        size = min(spacing * 0.68, spot.room + 0.1) * patch.chance.uniform(0.75, 1)
        rock = patch.rough(spot, size)
        yield stroke(rock, dark, 0.08)
        yield fill(rock, middle)
        yield patch.lit(fill(patch.rough(spot, size * 0.55, 5), light), size * 0.25)


def boulders(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#4a463f")
    yield from stones(patch, 0.68, ("#26231f", "#8a857b", "#b9b4a7"))


def rubble(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#756b58")
    yield dots(patch.scatter(0.3), "#4c4437", 0.07)
    for color, block in (("#aaa290", "l.3.1-.06.18-.3-.1z"), ("#8f8876", "l.2-.18.13.14-.2.18z")):
        blocks = stamps(patch.scatter(0.62), block)
        yield stroke(blocks, "#352f26", 0.06)
        yield fill(blocks, color)


def stalagmite(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#5b4c41")
    for spot in reversed(patch.pack(max(0.7, patch.heart.room * 1.3), patch.heart.room * 0.55)):
        for i, color in enumerate(("#7d6a58", "#a38d73", "#cbb797", "#f3e8cf")):
            ring = patch.rough(spot, spot.room * (0.95 - 0.24 * i), 9)
            yield patch.lit(stroke(ring, "#40342b", 0.025), spot.room * 0.13 * i)
            yield patch.lit(fill(ring, color), spot.room * 0.13 * i)


def sinkhole(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#8a7049", "#695336", "#4e3d28", "#392c1e", "#2b2117"), 0.65, -0.2)
    yield patch.rim("#20170e", min(0.7, patch.heart.room / 2), 0.6, ".04 .27")
    yield dots(patch.scatter(0.6), "#9c8a6a", 0.07, 0.7)


def chasm(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#6b5a48", "#3d332c", "#1c1819", "#040307"), 0.6, -0.3)
    yield patch.rim("#0c0a0c", 0.3, 0.8, ".05 .23 .09 .41")


def water(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#4f8b9b", "#2c6685", "#1d4a6e", "#153757"), 0.7)
    yield stroke(stamps(patch.scatter(0.8), _RIPPLE), "#b5e6f5", 0.035, 0.75)
    yield patch.rim("#8c8578", 0.12)


def _seething(patch: Patch, colors: Sequence[str], froth: str) -> Iterator[Svg]:
    yield patch.terraces(colors, 0.7)
    bubbles = (circle(at, patch.chance.uniform(0.04, 0.12)) for at in patch.scatter(0.5))
    yield stroke("".join(bubbles), froth, 0.03)
    yield stroke(stamps(patch.scatter(1.1), "q-.16-.14 0-.28t0-.28"), "#fff", 0.06, 0.55)


def hissing_pool(patch: Patch) -> Iterator[Svg]:
    yield from _seething(patch, ("#c9c765", "#7dbb78", "#46a58c"), "#e9ffe0")


def red_pool(patch: Patch) -> Iterator[Svg]:
    yield from _seething(patch, ("#c8553a", "#ab2626", "#7e1220"), "#ffc4b0")


def magma(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#b3260e", "#ee5a12", "#ff961e", "#ffd24a"), 0.85)
    crust = "".join(
        patch.rough(at, patch.chance.uniform(0.1, 0.24), 5) for at in patch.scatter(0.7)
    )
    yield stroke(crust, "#c62d0c", 0.08)
    yield fill(crust, "#3a1710")
    yield patch.rim("#2a1512", 0.11)


def magma_path(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#d9561a")
    for spot in patch.pack(0.42, 0):
        slab = patch.rough(spot, 0.33, 6)
        yield stroke(slab, "#c2481a", 0.05)
        yield fill(slab, patch.chance.choice(("#3d3634", "#4a413d", "#332d2c")))


def scorched_ground(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#8c7a55", "#75624a", "#574739"), 0.7)
    bones = [(x, y, x + patch.chance.uniform(-0.3, 0.3), y + 0.2) for x, y in patch.scatter(0.95)]
    yield stroke("".join(f"M{points([b[:2], b[2:]])}" for b in bones), "#e4d9bb", 0.055)
    yield dots([end for bone in bones for end in (bone[:2], bone[2:])], "#e4d9bb", 0.11)

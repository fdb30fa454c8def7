"""Things that grow, and webs."""

import math
from collections.abc import Iterator, Sequence

from rulekeeper.games.skirmish.model.terrain import turned
from rulekeeper.games.skirmish.scene.drawing.patch import Patch, circle, dots, fill, stamps, stroke
from rulekeeper.scene.svg import INK, Svg, join, points


def _crowns(patch: Patch, spacing: float, greens: Sequence[str]) -> Iterator[Svg]:
    """Trees from above, each a ring of boughs."""
    dark, middle, light = greens
    if patch.length < 3 * spacing:
        spacing *= 0.7
    for spot in reversed(patch.pack(spacing, 0.3)):
        size = min(spacing * 0.62, spot.room + 0.15) * patch.chance.uniform(0.9, 1.05)
        first = patch.chance.uniform(0, 60)
        arms = [turned((size * 0.6, 0), first + 360 * i / 7) for i in range(7)]
        boughs = [spot[:2], *((spot.x + x, spot.y + y) for x, y in arms)]
        tops = [spot[:2], *((spot.x + x * 0.7, spot.y + y * 0.7) for x, y in arms)]
        yield patch.lit(dots(boughs, "#08150a", size * 0.9, 0.55), -0.12)
        yield dots(boughs, dark, size * 0.85)
        yield patch.lit(dots(tops, middle, size * 0.7), size * 0.12)
        yield patch.lit(dots(tops[::2], light, size * 0.34), size * 0.26)


def woods(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#2b3d1c")
    yield dots(patch.scatter(0.4), "#5a5a26", 0.1)
    yield from _crowns(patch, 1.05, ("#1d4a26", "#2f6e35", "#559448"))


def row_of_trees(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#5b4a2c")
    yield dots(patch.scatter(0.3), "#a08a3a", 0.08)
    yield from _crowns(patch, 1.1, ("#3f6a1f", "#6c9a2e", "#a8c650"))


def hedgerow(patch: Patch) -> Iterator[Svg]:
    leaves = patch.scatter(0.24)
    yield patch.fill("#173a1c")
    yield dots(leaves, "#2a6330", 0.3)
    yield patch.lit(dots(leaves, "#4c9144", 0.15), 0.06)
    yield dots(patch.scatter(0.45), "#f6f0dc", 0.06)


def briars(patch: Patch) -> Iterator[Svg]:
    yield patch.fill("#3a3320")
    for color in ("#596428", "#24170f", "#94643a"):
        canes = "".join(
            circle(center, patch.chance.uniform(0.2, 0.42)) for center in patch.scatter(0.7)
        )
        yield stroke(canes, color, 0.055)
        yield stroke(canes, color, 0.19, dashes=".025 .2")
    yield dots(patch.scatter(0.55), "#d2364a", 0.12)


def giant_tree(patch: Patch) -> Iterator[Svg]:
    x, y, room = patch.heart
    leaves = patch.around(0.3, min(0.2, room / 2)) + patch.scatter(0.4)
    yield patch.fill("#12301a")
    yield dots(leaves, "#23562b", 0.5)
    yield patch.lit(dots(leaves, "#3c8039", 0.3), 0.07)
    limbs, twigs = [], []
    for i in range(6):
        turn = 60 * i + patch.chance.uniform(-14, 14)
        arm = turned((room * 0.52, 0), turn)
        limbs.append(f"M{points([(x, y)])}q{points([turned((room * 0.3, 0), turn + 25), arm])}")
        fork = points([(x + arm[0], y + arm[1])])
        twigs += [f"M{fork}l{points([turned((room * 0.3, 0), turn + by)])}" for by in (-42, 22)]
    for color, extra in ((INK, 0.06), ("#86592f", 0)):
        yield stroke("".join(twigs), color, room * 0.06 + extra)
        yield stroke("".join(limbs), color, room * 0.15 + extra)
    yield fill(patch.rough((x, y), room * 0.3, 11), "#86592f")
    yield stroke(circle((x, y), room * 0.17), "#553619", 0.04, None, ".25 .1")
    yield patch.lit(dots(patch.around(0.34, room * 0.2), "#6fb052", 0.2), 0.05)


def quagmire(patch: Patch) -> Iterator[Svg]:
    yield patch.terraces(("#4d4424", "#3a3a1d", "#2c331c"), 0.5)
    puddles = "".join(patch.rough(s, min(s.room, 0.5), 10) for s in patch.pack(1.1, 0.4))
    yield stroke(puddles, "#66703a", 0.14)
    yield fill(puddles, "#41584a")
    yield stroke("".join(circle(at, 0.07) for at in patch.scatter(0.7)), "#a3ad74", 0.025)
    reeds = patch.around(0.75, 0.3)
    yield stroke(stamps(reeds, "l-.14-.26m.14.26v-.36m0 .36.15-.24"), "#a9b858", 0.04)
    yield stroke(stamps(reeds, "m0-.3v-.12"), "#7a4520", 0.09)


def web(patch: Patch) -> Iterator[Svg]:
    x, y, _ = patch.heart
    anchors = patch.around(patch.area.length / 13)
    hub = points([(x, y)])
    threads = [f"M{hub}L{points([anchor])}" for anchor in anchors]
    rings = min(12, max(3, round(max(math.dist((x, y), at) for at in anchors) / 0.33)))
    for share in (ring / rings for ring in range(1, rings + 1)):
        knots = [(x + (ax - x) * share, y + (ay - y) * share) for ax, ay in anchors]
        threads.append(f"M{points(knots[-1:])}")
        for (x0, y0), (x1, y1) in zip([knots[-1], *knots], knots, strict=False):
            sag = (x + ((x0 + x1) / 2 - x) * 0.86, y + ((y0 + y1) / 2 - y) * 0.86)
            threads.append(f"Q{points([sag, (x1, y1)])}")
    yield patch.fill("#20222c", 0.55)
    yield stroke("".join(threads), "#f2f4f8", 0.035, 0.95)
    legs = "M-.8-.7-.5-.2.5.2.8.8M.8-.7.5-.2-.5.2-.8.8M-1-.1 0 0 1-.1M-.35-1-.2-.3.2-.3.35-1"
    body = circle((0, 0.3), 0.36) + circle((0, -0.25), 0.2)
    spider = [stroke(legs, INK, 0.11), fill(body, INK), dots([(0, 0.3)], "#d2364a", 0.22)]
    yield patch.centered(join(spider), 0.3)

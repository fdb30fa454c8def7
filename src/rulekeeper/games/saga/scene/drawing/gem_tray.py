"""Gems as they lie on a sheet."""

from typing import TypeAlias

from rulekeeper.games.saga.scene.drawing.ink import SOFT, die, fitted, gem, words
from rulekeeper.memo import memo
from rulekeeper.scene.svg import NOTHING, Svg, join, picture, placed, tag

Well: TypeAlias = tuple[str, int, str, str]
"""Its label, its gems and their color, and the die that they buy."""
_WIDTH, _ROW = 300, 33


@memo(1024)
def gem_tray(rows: tuple[tuple[Well, ...], ...], said: str) -> Svg:
    art = [tag("title", said)]
    for row, wells in enumerate(rows):
        width = _WIDTH / (3 if row else len(wells))
        art += (
            placed(_well(well, width - 3, not row), (i * width, row * _ROW))
            for i, well in enumerate(wells)
        )
    return picture((0, 0, _WIDTH - 3, _ROW * len(rows) - 3), *art)


@memo(1024)
def _well(well: Well, width: float, counted: bool) -> Svg:
    label, gems, color, buys = well
    label += f" {gems}" * counted
    apart = min(12, (width - 18) / max(1, gems - 1))
    return join(
        [
            tag(
                "rect", width=width, height=_ROW - 3, rx=5, fill="#14110e" if counted else "#332a20"
            ),
            words(label, (5, 8), fitted(label, 10.5, width - 6), SOFT, "start"),
            *(gem((9 + apart * index, 22), 12, color) for index in range(gems)),
            die(buys, (width - 9, 21), 12) if buys else NOTHING,
        ]
    )

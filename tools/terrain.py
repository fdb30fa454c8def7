"""Writes docs/terrain.md, and a picture of each kind, from the terrain data."""

from collections.abc import Iterator
from pathlib import Path

from rulekeeper.engine.rules import Rules
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.games.skirmish.files.terrain_text import as_played, part_text
from rulekeeper.games.skirmish.game import GAME
from rulekeeper.games.skirmish.model.terrain import Kind
from rulekeeper.games.skirmish.scene.drawing.mat import kind_picture

DOCS = Path(__file__).parent.parent / "docs"
_UNDERGROUND = {"row-of-stalagmites", "subterranean-pool", "magma-pool", "chasm", "web"}
_OPENING = """\
# Skirmish terrain

<!-- Made from the terrain data by `make docs`. -->

The {count} kinds of terrain, whose rules are those of the D&D Chainmail miniatures game (Wizards
of the Coast, 2002). The pictures and the stock outlines are ours; the disc in each is a 1" base.
`rulekeeper terrain` prints the same list.

The line around a piece is the outline that the rules use: solid where it is impassable, dashed
where it charges a toll, and dotted where it is free to enter. Cover is +4 armor. A *reading* is
our decision where the source is silent. [The rules](rules/skirmish.md) have the terms in full, and
[skirmish files](skirmish-files.md) show how to place a piece or add a kind of your own.

| Picture | Rules |
|---|---|
"""


def _rules(kind: Kind) -> Iterator[str]:
    yield f"**{kind.title}** (`{kind.id}`)"
    for part in kind.parts:
        text = as_played(Rules(GAME.id, tuple(GAME.default_switches())), kind, part_text(part))
        yield f"`{part.id}`: {text}" if part.id else text
    if kind.note:
        yield kind.note
    yield from (f"*Reading:* {' '.join(reading.split())}" for reading in kind.readings)


def _row(kind: Kind) -> str:
    image = f'<img src="terrain/{kind.id}.svg" alt="{kind.title}" width="240">'
    return f"| {image} | {'<br>'.join(_rules(kind))} |\n"


def mat_for(kind: Kind) -> str:
    return "cave" if kind.id in _UNDERGROUND else "grass"


def pages() -> dict[Path, str]:
    kinds = sorted(bundled_kinds().values(), key=lambda kind: kind.title)
    found = {DOCS / "terrain.md": _OPENING.format(count=len(kinds)) + "".join(map(_row, kinds))}
    for kind in kinds:
        found[DOCS / "terrain" / f"{kind.id}.svg"] = f"{kind_picture(kind, mat_for(kind))}\n"
    return found


def main() -> None:
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

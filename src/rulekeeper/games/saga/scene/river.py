"""The River: a column of tiles beside the board, the cheapest at the top."""

from rulekeeper.engine.referee import Decision
from rulekeeper.engine.words import several
from rulekeeper.games.saga.model.cards import Profile
from rulekeeper.games.saga.model.figures import OVERLORD
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.scene import marks
from rulekeeper.games.saga.scene.drawing.ink import (
    BRASS,
    LEGIBLE,
    PAPER,
    SOFT,
    caption,
    die,
    fitted,
    gem,
    words,
)
from rulekeeper.games.saga.scene.drawing.miniatures import miniature
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.scene.words import abilities, event_line, stats_line
from rulekeeper.games.saga.turns.overlord_turn import Activate, ChoosingTile, Dredge, tile_cost
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.parts import Choice, Piece, Preview
from rulekeeper.scene.svg import INK, NOTHING, Box, Point, Svg, join, placed, tag
from rulekeeper.scene.tokens import ROUTE

TILE = "tile:"
"""What the ids of its pieces begin with."""
RUBY = "#e5484d"
_WIDTH, _PITCH, _HEAD, _FULL = 13.4, 5.5, 4.6, 8


class Column:
    """Where the tiles lie, to the right of a board's box and in proportion to it."""

    def __init__(self, board: Box, tiles: int) -> None:
        x, y, width, height = board
        self.length = _HEAD + _PITCH * tiles + 0.4
        self.scale = max(1, min(max(height, width / 2) / self.length, width / 72, 1e3))
        self.corner = x + width, y + max(0, height - self.length * self.scale) / 2
        wide, tall = (_WIDTH + 1) * self.scale * bool(tiles), self.length * self.scale
        self.box: Box = (x, y, width + wide, max(height, tall))

    def slot(self, index: int) -> Point:
        x, y = self.corner
        return x + 8.1 * self.scale, y + (_HEAD + _PITCH * (index + 0.5)) * self.scale


def column_of(outlook: Outlook) -> Column:
    """It keeps its length when tiles are dredged, so that the picture does not jump."""
    world = outlook.world
    tiles = {figure.tile for figure in world.figures if figure.tile} | {*world.river}
    return Column(outlook.board_view.box, max(len(world.river), min(_FULL, len(tiles))))


def column_art(world: World, column: Column) -> Svg:
    if not world.river:
        return NOTHING
    reserve = None if world.plot.automatic else world.overlord.reserve
    art = _column_art(column.length, len(world.river), reserve)
    return placed(art, column.corner, column.scale)


@memo(256)
def _column_art(length: float, tiles: int, reserve: int | None) -> Svg:
    art = [
        tag(
            "rect",
            width=_WIDTH,
            height=length,
            rx=1,
            fill="#1b2630",
            stroke="#3d5566",
            stroke_width=0.15,
        ),
        words("The River", (_WIDTH / 2, 1.4), 1.5, BRASS),
        words(
            "Drawn at random" if reserve is None else f"Reserve: {reserve}",
            (_WIDTH / 2, 3.3),
            LEGIBLE,
            SOFT,
        ),
    ]
    for index in range(tiles):
        y = _HEAD + _PITCH * (index + 0.5)
        art.append(gem((1.6, y + 0.2), 2.7, RUBY if index < (reserve or 0) else "#55504a"))
        art.append(caption(str(index + 1), (1.6, y - 0.1), 1.5, "#fff", 1))
    return join(art)


def tile_pieces(world: World, column: Column) -> list[Piece]:
    found = []
    for index, tile in enumerate(world.river):
        figures, name = world.on_tile(tile), world.tile_name(tile)
        living, active = sum(figure.alive for figure in figures), tile == world.turn.tile
        art = _tile(name, figures[0].profile if figures else None, living, active, column.scale)
        at, radius = column.slot(index), 2.4 * column.scale
        state = [several(index + 1, "gem"), *["face down"] * world.face_down(tile)]
        found.append(Piece(TILE + tile, art, at, f"{name} tile", radius, state=state))
    return found


@memo(512)
def _tile(name: str, profile: Profile | None, living: int, active: bool, scale: float) -> Svg:
    face = "#3b2f52" if profile is None else "#6e5b45" if living else "#26211c"
    card = tag("rect", x=-4.9, y=-2.5, width=9.8, height=5, rx=0.5, fill=face)
    art = [tag("g", card, stroke=ROUTE if active else INK, stroke_width=0.35 if active else 0.12)]
    title = f"{name} ×{living}" if living > 1 else name  # noqa: RUF001
    art.append(
        words(title, (0, -1.55), fitted(title, 1.25, 9), PAPER if face != "#26211c" else SOFT)
    )
    if profile is None:
        art.append(placed(emblem("swirl"), (0, 0.8), 0.028))
    elif not living:
        art.append(words("face down", (0, 0.7), LEGIBLE, SOFT))
    else:
        pool = (profile.ranged_dice or profile.melee_dice)[:4]
        art.append(placed(miniature(profile, min(2.7, profile.height * 0.8)), (-3.2, 2.2)))
        art += (die(color, (-0.6 + 1.5 * i, 0), 1.3) for i, color in enumerate(pool))
        art.append(
            words(f"Mv {profile.move}  Ar {profile.armor}", (-1.9, 1.6), 1.1, PAPER, "start")
        )
    return placed(join(art), (0, 0), scale)


def tile_preview(outlook: Outlook, tile: str) -> Preview:
    world, figures = outlook.world, outlook.world.on_tile(tile)
    lines = [f"{event.name}: {event_line(world, event)}" for event in world.plot.events]
    if tile != EVENT_TILE and figures:
        facts = stats_line(figures[0])
        lines = [f"{facts}; Life {figures[0].profile.life}.", *abilities(world, figures[0])]
    rings = (marks.footprint(outlook.board_view, f, f.at, ROUTE) for f in figures if f.alive)
    cost = "drawn at random" if world.plot.automatic else several(tile_cost(world, tile), "gem")
    title = f"{world.tile_name(tile)}: {cost}"
    if not isinstance(outlook.question, ChoosingTile):
        return Preview(title, lines=lines, overlay=join(rings))
    ideas = [Activate(tile), Dredge(tile)]
    choices = [
        Choice(idea.label(world), [Decision(OVERLORD, idea)])
        for idea in ideas
        if not any(idea.objections(world))
    ]
    objections = tuple(ideas[0].objections(world))
    refused = Decision(OVERLORD, ideas[0]) if objections else None
    return Preview(title, choices, objections, refused, lines=lines, overlay=join(rings))

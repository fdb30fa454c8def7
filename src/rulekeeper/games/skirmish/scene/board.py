"""The table and what stands on it."""

from collections.abc import Collection, Iterator

from rulekeeper.games.skirmish.model.outlines import area_of
from rulekeeper.games.skirmish.model.terrain import Terrain
from rulekeeper.games.skirmish.model.world import SIDES, PlaceToHold, Side, World
from rulekeeper.games.skirmish.scene.drawing.mat import FRAME, table_art
from rulekeeper.games.skirmish.scene.drawing.patch import fill, outline_of, stroke
from rulekeeper.games.skirmish.scene.drawing.pieces import terrain_art
from rulekeeper.games.skirmish.scene.marks import TEXT_SIZE
from rulekeeper.games.skirmish.scene.pieces import conditions, token_of
from rulekeeper.games.skirmish.scene.setting_up import SIDE_COLORS, tray
from rulekeeper.memo import memo
from rulekeeper.scene.parts import Piece
from rulekeeper.scene.svg import INK, Box, Svg, join, label, points
from rulekeeper.scene.tokens import ROUTE


def ground_layers(world: World) -> tuple[Svg, Svg]:
    """The bare table, and its terrain."""
    return _ground_layers(world.terrain, world.mat, world.sides, world.victory.hold)


@memo(64)
def _ground_layers(
    terrain: Terrain, mat: str, sides: tuple[Side, ...], hold: PlaceToHold | None
) -> tuple[Svg, Svg]:
    edges = [_home_edge(terrain, side) for side in sides]
    bare = join([table_art(terrain.width, terrain.height, mat), *edges])
    return bare, join([terrain_art(terrain), _goal(hold) if hold else ""])


def _home_edge(terrain: Terrain, side: Side) -> Svg:
    """A stripe on the frame, where that side's routing models run to."""
    width, height, out = terrain.width, terrain.height, FRAME - 0.1
    ends = {
        "left": ((-out, 0), (-out, height)),
        "right": ((width + out, 0), (width + out, height)),
        "top": ((0, -out), (width, -out)),
        "bottom": ((0, height + out), (width, height + out)),
    }[side.edge]
    return stroke(f"M{points(ends)}", SIDE_COLORS[side.id], 0.12)


def _goal(hold: PlaceToHold) -> Svg:
    outline, (_, top, _, _) = outline_of(area_of(hold.outline)), hold.outline.box
    return join(
        [
            fill(outline, ROUTE, 0.1),
            stroke(outline, INK, 0.2, 0.7),
            stroke(outline, ROUTE, 0.12, None, ".55 .2"),
            label(f"Hold {hold.name}", (hold.outline.center[0], top - 0.4), TEXT_SIZE, ROUTE),
        ]
    )


def pieces(world: World, selectable: Collection[str] = ()) -> Iterator[Piece]:
    """Those that are down come first, so that a standing model is never hidden."""
    trays = {name: at for side in SIDES for name, at in tray(world, side).items()}
    acting = world.activation.figure if world.activation else ""
    for figure in sorted((f for f in world.figures if not f.lost), key=lambda f: f.standing):
        spent = figure.id in world.acted and figure.id != acting
        state = [f"health {figure.health}", *conditions(figure), *(["has acted"] if spent else [])]
        yield Piece(
            figure.id,
            token_of(figure, spent=spent),
            trays.get(figure.id, figure.at),
            figure.name,
            figure.radius,
            figure.id in selectable,
            [figure.side, *state],
            is_figure=True,
        )


def box_around(world: World, shown: Collection[Piece]) -> Box:
    """The table, and any models that wait beside it, with as much room around them."""
    xs = [-FRAME, world.terrain.width + FRAME]
    ys = [-FRAME, world.terrain.height + FRAME]
    for piece in shown:
        (x, y), room = piece.at, piece.radius + FRAME
        xs += [x - room, x + room]
        ys += [y - room, y + room]
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

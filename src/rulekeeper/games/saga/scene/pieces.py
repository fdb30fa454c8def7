"""All that stands on the board: figures, chests and dropped items."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

import shapely

from rulekeeper.engine.words import listed
from rulekeeper.games.saga.model.cards import Profile
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.model.world import Loose, World
from rulekeeper.games.saga.scene.drawing import plates
from rulekeeper.games.saga.scene.drawing.board import behind
from rulekeeper.games.saga.scene.drawing.board_view import BoardView
from rulekeeper.games.saga.scene.drawing.borders import border_pieces
from rulekeeper.games.saga.scene.drawing.ink import BRASS, gem
from rulekeeper.games.saga.scene.drawing.miniatures import emblem_of, livery_of, miniature
from rulekeeper.games.saga.scene.drawing.plates import Area, Plate, Standing
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.parts import Piece
from rulekeeper.scene.svg import INK, NOTHING, Point, Svg, join, placed, points, tag
from rulekeeper.scene.tokens import ROUTE, number_in, rim_shape, token

CHEST, HEAP = "chest:", "heap:"
"""What the ids of their pieces begin with."""
_FEW = 3
"""So many figures that a goal wants dead are each marked with a star."""
_STATURE = 1.12
"""Figures are drawn a little larger than life, to be told apart."""
_RIMS = {
    "hero": ("#1b3d66", BRASS, 0),
    "ally": ("#1f4d44", "#d5dde0", 0),
    "monster": ("#5e1d18", "#e0745a", 12),
    "boss": ("#4e2263", "#e3a7ff", 12),
}


class _Look(NamedTuple):
    """How a figure is just now."""

    badges: tuple[str, ...]
    gems: int
    call: Literal["", "ready", "selected"]


def pieces(
    world: World, board_view: BoardView, selected: str = "", selectable: Collection[str] = ()
) -> list[Piece]:
    """The farthest first."""
    found = [*_things(world, board_view), *border_pieces(world, board_view)]
    held = {name for figure in world.figures for name in figure.holds}
    wanted = {name for goal in world.plot.goals if len(goal.kill) <= _FEW for name in goal.kill}
    for figure, standing, area in plated(world, board_view):
        ready = figure.id in selectable
        look = _Look(
            _badges(figure, figure.id in held, figure.id in wanted, world.plot.prizes),
            sum(mark.gems for mark in figure.marks),
            "selected" if figure.id == selected else "ready" if ready else "",
        )
        piece = Piece(
            figure.id,
            _figure(board_view, figure.profile, figure.at, standing.tall, look),
            standing.at,
            figure.name,
            figure.profile.base / 2 * board_view.camera.tilt,
            ready,
            [f"{figure.life} life", f"in {world.board.zone(figure.zone).name}"],
            plates.drawn(_plate(figure), standing, area),
            is_figure=True,
        )
        found.append((figure.at, piece))
    return [piece for _, piece in sorted(found, key=lambda pair: board_view.camera.depth(pair[0]))]


def plated(world: World, board_view: BoardView) -> list[tuple[Figure, Standing, Area]]:
    """Each living figure, how it is drawn, and where its plate lies."""
    living, is_plan = [f for f in world.figures if f.alive], board_view.camera.is_plan
    crowd = tuple(
        Standing(
            board_view.spot(f.at),
            f.profile.base / 2,
            f.profile.base / 2 if is_plan else f.profile.height * _STATURE,
            _plate(f).width,
        )
        for f in living
    )
    crowd = crowd if is_plan else plates.shrunk(crowd)
    return list(zip(living, crowd, plates.laid_out(crowd), strict=True))


def _plate(figure: Figure) -> Plate:
    face, rim, teeth = _RIMS[livery_of(figure.profile)]
    mark = figure.name[:1].upper() + number_in(figure.name)
    return Plate(mark, figure.life, figure.profile.life, face, rim, is_enemy=bool(teeth))


def _badges(figure: Figure, held: bool, wanted: bool, prizes: frozenset[str]) -> tuple[str, ...]:
    shown = {
        "star": wanted,
        "moon": figure.stance == CAUTIOUS,
        "chain": held,
        "spark": bool(figure.wards),
        "swirl": bool(figure.statuses),
        "key": any(item.id in prizes or item.life for item in figure.items),
    }
    return tuple(name for name, holds in shown.items() if holds)


@memo(4096)
def _figure(board_view: BoardView, profile: Profile, at: Point, tall: float, look: _Look) -> Svg:
    radius, tilt = profile.base / 2, board_view.camera.tilt
    ring = _ring(radius, tilt, look.call)
    gems = gem((radius, radius * 0.4), 1.2, "#7fd1ff") if look.gems else NOTHING
    if board_view.camera.is_plan:
        disc = token(emblem_of(profile), livery_of(profile), radius, badges=look.badges)
        return join([ring, disc, gems])
    body = join([ring, _base(profile, tilt), miniature(profile, tall)])
    badges = (
        placed(
            join([tag("circle", r=62, fill=INK), emblem(name)]), (-radius - 0.3, i - tall), 0.009
        )
        for i, name in enumerate(look.badges)
    )
    return join(
        [
            _among_scenery(board_view, at, 2 * radius + 2, tall * 1.3, body),
            *badges,
            gems,
            placed(_POINTER, (0, -tall * 1.1 - 0.3)) if look.call == "selected" else NOTHING,
        ]
    )


_POINTER = tag("path", d="M0 0-.7-1.1H.7Z", fill=ROUTE, stroke=INK, stroke_width=0.12)


def _among_scenery(board_view: BoardView, at: Point, width: float, height: float, art: Svg) -> Svg:
    field = shapely.box(-width / 2, -height, width / 2, width / 2)
    return behind(board_view.hiding(at, board_view.layout.level_at(at), width), field, art)


def _ring(radius: float, tilt: float, call: str) -> Svg:
    if not call:
        return NOTHING
    reach, is_selected = radius + 0.45, call == "selected"
    return tag(
        "ellipse",
        rx=reach,
        ry=reach * tilt,
        fill=ROUTE,
        fill_opacity=0.35 * is_selected,
        stroke=ROUTE,
        stroke_width=0.26 if is_selected else 0.16,
        stroke_dasharray=None if is_selected else "0.5 0.35",
    )


def _base(profile: Profile, tilt: float) -> Svg:
    """The enemy's bases are toothed, so that color is not all that tells the sides apart."""
    face, rim, teeth = _RIMS[livery_of(profile)]
    radius = profile.base / 2
    return tag(
        "g",
        tag("ellipse", cx=0.3, cy=0.2, rx=1.12, ry=0.98, fill="#000", opacity=0.35),
        tag("g", rim_shape(teeth), fill=rim, stroke=INK, stroke_width=0.06),
        tag("circle", r=0.76, cy=-0.05, fill=face),
        transform=f"scale({radius:g} {radius * tilt:g})",
    )


_BOX = '<path d="M-1.2-.8H1.1V.5H-1.2ZM1.1-.8 1.5-1.2V0L1.1.5Z" fill="#7a4a22"/>'
_SHUT = Svg(
    f'<g stroke="{INK}" stroke-width=".09" stroke-linejoin="round">{_BOX}'
    '<path d="M-1.2-.8Q-1.2-1.7-.7-1.8H1.2Q1.5-1.7 1.5-1.2L1.1-.8Z" fill="#a86c30"/>'
    '<path d="M-.8.5V-.8Q-.8-1.6-.4-1.8M.7.5V-.8Q.7-1.6 1-1.8" fill="none" stroke="#efc85c"'
    ' stroke-width=".2"/><path d="M-.3-1H.2V-.3H-.3Z" fill="#efc85c"/></g>'
)
_OPEN = Svg(
    f'<g stroke="{INK}" stroke-width=".09" stroke-linejoin="round">{_BOX}'
    '<path d="M-.8-1.2-.9-2.4H1.4L1.5-1.2Z" fill="#5c3718"/>'
    '<path d="M-1.2-.8-.8-1.2H1.5L1.1-.8Z" fill="#1c140d"/></g>'
)
_SACK = Svg(
    f'<g stroke="{INK}" stroke-width=".09" stroke-linejoin="round">'
    '<path d="M-.25-1.1Q-1.2-.2-.8.3H.8Q1.2-.2.25-1.1L.5-1.6H-.5Z" fill="#d8b878"/>'
    '<path d="M-.35-1.1H.35" stroke-width=".18"/></g>'
    '<path d="M.9-1.9 1.05-1.45 1.5-1.3 1.05-1.15.9-.7.75-1.15.3-1.3.75-1.45Z" fill="#fff3b0"/>'
)


_CAPTIVE = Svg(
    f'<g stroke="{INK}" stroke-width=".09" stroke-linejoin="round">'
    '<path d="M-.9.3-.45-1.4H.45L.9.3Z" fill="#e9e2f2"/>'
    '<circle cy="-1.8" r=".5" fill="#e0ad82"/>'
    '<path d="M-.6-.8H.6M-.7-.45H.7" stroke="#7a4a22" stroke-width=".16"/></g>'
)


def heaps(world: World) -> dict[str, list[Loose]]:
    """What lies on the board, by the id of the piece that shows it."""
    found: dict[str, list[Loose]] = {}
    for loose in world.loose:
        found.setdefault(f"{HEAP}{points([loose.at])}", []).append(loose)
    return found


def _things(world: World, board_view: BoardView) -> Iterator[tuple[Point, Piece]]:
    for chest in world.chests:
        art = _thing(board_view, chest.at, _OPEN if chest.open else _SHUT)
        at, state = board_view.spot(chest.at), ["open" if chest.open else "shut"]
        yield chest.at, Piece(CHEST + chest.id, art, at, chest.name, 1.2, state=state)
    for key, heap in heaps(world).items():
        # Beside the place itself, where whoever dropped it may still be standing.
        at, (x, y) = heap[0].at, board_view.spot(heap[0].at)
        name = listed(loose.item.name for loose in heap)
        art = _CAPTIVE if any(loose.item.life for loose in heap) else _SACK
        yield (at[0], at[1] + 0.01), Piece(key, art, (x + 1.6, y + 0.7), name, 0.9)


@memo(512)
def _thing(board_view: BoardView, at: Point, art: Svg) -> Svg:
    return _among_scenery(board_view, at, 3.4, 2.6, art)

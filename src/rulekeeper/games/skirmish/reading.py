"""From a file's keys to a world, with every mistake in them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import shapely

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError, Mistake, Place, unknown
from rulekeeper.engine.rules import Rules
from rulekeeper.games.skirmish.deployment import deployed, standing_objections, waiting
from rulekeeper.games.skirmish.forms import PositionForm
from rulekeeper.games.skirmish.models import (
    entries_in,
    figures_from,
    model_mistakes,
    profiles_in,
    warband_faults,
    warbands_in,
)
from rulekeeper.games.skirmish.terrain.catalog import (
    bundled_kinds,
    kind_from,
    outline_mistakes,
    shape_from,
    shape_mistakes,
)
from rulekeeper.games.skirmish.terrain.forms import PieceForm
from rulekeeper.games.skirmish.terrain.kinds import Kind, Outline, Piece, Shape, Terrain, turned
from rulekeeper.games.skirmish.terrain.outlines import area_of, touching_groups
from rulekeeper.games.skirmish.world import SIDES, Edge, Figure, Hold, Side, Victory, World

MOST_EDGES = 12_000
_OPPOSITE: dict[Edge, Edge] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def world_from(form: PositionForm, rules: Rules) -> World:
    """A position. `battle_mistakes` has what more it takes to be played."""
    kinds, mistakes = _kinds(form)
    mistakes += [*_terrain_mistakes(form, kinds), *_scenario_mistakes(form, kinds)]
    if in_models := list(model_mistakes(form)):
        raise BadInputError(*mistakes, *in_models)
    # The figures are checked against the sound pieces, so that one run lists every mistake.
    faulty = {mistake.place[:2] for mistake in mistakes}
    sound = [piece for i, piece in enumerate(form.terrain) if ("terrain", i) not in faulty]
    form = form.model_copy(update={"terrain": sound})
    entries = entries_in(form)
    figures = _with_leaders(figures_from(entries, profiles_in(form)), form)
    world = World(rules, _terrain(form, kinds), (), _sides(form), _victory(form))
    world = replace(world, mat=form.mat, coach=tuple(form.coach.items()))
    for figure, (_, place) in zip(figures, entries, strict=True):
        if figure.on_table:
            found = standing_objections(world, figure)
            mistakes += [Mistake((*place, "at"), f"{r.text[:-1]} (id {figure.id})") for r in found]
        world = replace(world, figures=(*world.figures, figure))
    if mistakes:
        raise BadInputError(*mistakes)
    return world


def _kinds(form: PositionForm) -> tuple[dict[str, Kind], list[Mistake]]:
    kinds, mistakes = dict(bundled_kinds()), list[Mistake]()
    for name, kind in form.kinds.items():
        try:
            kinds[name] = kind_from(name, kind, kinds.get(name))
        except BadInputError as error:
            mistakes += error.mistakes
            kinds[name] = kind_from(name, kind.model_copy(update={"stock": []}), kinds.get(name))
    return kinds, mistakes


def _terrain_mistakes(form: PositionForm, kinds: Mapping[str, Kind]) -> Iterator[Mistake]:
    edges = 0
    for index, piece in enumerate(form.terrain):
        place = ("terrain", index)
        if (kind := kinds.get(piece.kind)) is None:
            yield Mistake((*place, "kind"), unknown("terrain kind", piece.kind, kinds))
        elif found := list(_piece_mistakes(kind, piece, place)):
            yield from found
        else:
            outlines = [shape.outline for shape in _shapes(kind, piece)]
            if (edges := edges + sum(len(outline.points) for outline in outlines)) > MOST_EDGES:
                text = f"too much terrain: the limit is {MOST_EDGES} corners in all"
                raise BadInputError(Mistake(place, text))
            where = (*place, "at" if piece.at else piece.shape_key)
            yield from _off_the_table(f"this {kind.id}", outlines, form.table, where)


def _piece_mistakes(kind: Kind, piece: PieceForm, place: Place) -> Iterator[Mistake]:
    if piece.at is None and piece.outline() is None:
        text = "needs `at`, for its stock outline, or a rect, a circle or a polygon of its own"
        yield Mistake(place, f"this {kind.id} {text}")
    elif piece.at is None:
        yield from shape_mistakes(kind, piece, place)
    elif piece.outline():
        text = f"`at` places the stock outline, and this {kind.id} has a {piece.shape_key} too"
        yield Mistake((*place, "at"), f"{text}: keep one of them")
    elif piece.part:
        yield from (m for m in shape_mistakes(kind, piece, place) if m.place != place)
        if len(kind.parts) > 1:
            text = "a part needs an outline of its own; `at` places the whole piece"
            yield Mistake((*place, "at"), text)


def _off_the_table(
    what: str, outlines: Sequence[Outline], size: tuple[float, float], place: Place
) -> Iterator[Mistake]:
    """A piece may overhang the edge, so that it can close a way along it; most of it may not."""
    boxes = [outline.box for outline in outlines]
    if all(min(b[0], b[1], size[0] - b[2], size[1] - b[3]) >= 0 for b in boxes):
        return
    area = shapely.union_all([area_of(outline) for outline in outlines])
    if area.intersection(shapely.box(0, 0, *size)).area < 0.499 * area.area:
        yield Mistake(place, f"{what} is off the table, which is {size[0]:g} x {size[1]:g}")


def _shapes(kind: Kind, form: PieceForm) -> tuple[Shape, ...]:
    if form.at:
        return _stock_piece(kind, form).shapes
    shape = shape_from(kind, form)
    if form.turn:
        center = shape.outline.center
        facing = shape.facing if form.facing else turned(shape.facing, form.turn)
        shape = Shape(shape.part, shape.outline.moved(center, form.turn, center), facing)
    return (shape,)


def _stock_piece(kind: Kind, form: PieceForm) -> Piece:
    assert form.at
    if form.facing is None:
        return kind.placed(form.at, form.turn or 0.0)
    piece = kind.placed(form.at, kind.turn_to_face(form.facing) if form.turn is None else form.turn)
    return replace(piece, shapes=tuple(shape.faced(form.facing) for shape in piece.shapes))


def _terrain(form: PositionForm, kinds: Mapping[str, Kind]) -> Terrain:
    pieces: dict[int, Piece] = {}
    parts: dict[str, list[tuple[int, Shape]]] = defaultdict(list)
    for index, piece in enumerate(form.terrain):
        if piece.at:
            pieces[index] = _stock_piece(kinds[piece.kind], piece)
        else:
            parts[piece.kind].append((index, _shapes(kinds[piece.kind], piece)[0]))
    for kind, entered in parts.items():
        for group in touching_groups([shape.outline for _, shape in entered]):
            pieces[entered[group[0]][0]] = Piece(kind, tuple(entered[i][1] for i in group))
    used = {piece.kind for piece in pieces.values()} | set(pool_of(form))
    return Terrain(
        float(form.table[0]),
        float(form.table[1]),
        tuple(kind for kind in kinds.values() if kind.id in used),
        tuple(pieces[index] for index in sorted(pieces)),
    )


def pool_of(form: PositionForm) -> tuple[str, ...]:
    """The pieces that the sides may place: by default, one of every kind."""
    if form.placement is None:
        return ()
    everything = dict.fromkeys([*form.kinds, *bundled_kinds()])
    return tuple(everything if form.placement.pool is None else form.placement.pool)


def _scenario_mistakes(form: PositionForm, kinds: Mapping[str, Kind]) -> Iterator[Mistake]:
    for index, kind in enumerate(pool_of(form)):
        if kind not in kinds:
            yield Mistake(("placement", "pool", index), unknown("terrain kind", kind, kinds))
    red, blue = form.sides.red.edge, form.sides.blue.edge
    if red and blue and blue != _OPPOSITE[red]:
        text = f"the sides have opposite edges, and red's is {red}: this must be {_OPPOSITE[red]}"
        yield Mistake(("sides", "blue", "edge"), text)
    if hold := form.victory.hold:
        place, what = ("victory", "hold"), "the place to hold"
        found = list(outline_mistakes(what, hold, place))
        outline = hold.outline()
        yield from (
            found if found or not outline else _off_the_table(what, [outline], form.table, place)
        )


def _sides(form: PositionForm) -> tuple[Side, ...]:
    red, blue = form.sides.red, form.sides.blue
    edge = red.edge or (_OPPOSITE[blue.edge] if blue.edge else _edge_behind_red(form))
    bands = [warbands_in(form).get(form.warband_of(side)) for side in SIDES]
    titles = [band.title if band and bands[0] is not bands[1] else None for band in bands]
    return (
        Side("red", red.name or titles[0] or "Red", edge),
        Side("blue", blue.name or titles[1] or "Blue", _OPPOSITE[edge]),
    )


def _edge_behind_red(form: PositionForm) -> Edge:
    """The edge that red has at its back as the sides stand; the left, if they do not yet."""
    spots = [[f.at for f in form.figures if f.at and f.side == side] for side in SIDES]
    if not all(spots):
        return "left"
    red, blue = ([sum(axis) / len(axis) for axis in zip(*own, strict=True)] for own in spots)
    across, down = red[0] - blue[0], red[1] - blue[1]
    if abs(across) >= abs(down):
        return "left" if across <= 0 else "right"
    return "top" if down < 0 else "bottom"


def _victory(form: PositionForm) -> Victory:
    hold = form.victory.hold
    outline = hold.outline() if hold else None
    place = Hold(hold.name, outline, hold.rounds) if hold and outline else None
    return Victory(form.victory.rounds, form.victory.kill_leader or _names_leader(form), place)


def _names_leader(form: PositionForm) -> bool:
    """Naming a leader is taken to mean that he matters, unless the scenario says otherwise."""
    return "kill_leader" not in form.victory.model_fields_set and any(
        f.leader for f in form.figures
    )


def _with_leaders(figures: list[Figure], form: PositionForm) -> list[Figure]:
    """Where leaders must be killed and none is named, each side's is its best commander."""
    if not form.victory.kill_leader or any(figure.leader for figure in figures):
        return figures
    sides = ([f for f in figures if f.side == side] for side in SIDES)
    leaders = [max(own, key=lambda f: (f.model.command, f.model.cost)) for own in sides if own]
    return [replace(figure, leader=True) if figure in leaders else figure for figure in figures]


def battle_mistakes(form: PositionForm, world: World) -> Iterator[Mistake]:
    """What keeps a sound position from being played as a battle."""
    for side in SIDES:
        place = form.warband_place(side) if form.warband_of(side) else ("figures",)
        for fault in warband_faults([f for f in world.figures if f.side == side], form.points):
            yield Mistake(place, f"the {side} warband {fault}")
        world = deployed(world, side)
        if left_out := waiting(world, side):
            edge = world.side(side).edge
            yield Mistake(
                place, f"there is no room to deploy {left_out[0].name} by the {edge} edge"
            )

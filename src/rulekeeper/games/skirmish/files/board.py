"""The terrain that a file lays on the table, and every mistake in it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import shapely

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError, Mistake, Place, unknown
from rulekeeper.games.skirmish.files.catalog import (
    bundled_kinds,
    kind_from,
    shape_from,
    shape_mistakes,
)
from rulekeeper.games.skirmish.files.forms import PositionForm
from rulekeeper.games.skirmish.files.terrain_forms import PieceForm
from rulekeeper.games.skirmish.model.outlines import area_of, touching_groups
from rulekeeper.games.skirmish.model.terrain import Kind, Outline, Piece, Shape, Terrain, turned

MOST_EDGES = 12_000


def kinds_in(form: PositionForm) -> tuple[dict[str, Kind], list[Mistake]]:
    kinds, mistakes = dict(bundled_kinds()), list[Mistake]()
    for name, kind in form.kinds.items():
        try:
            kinds[name] = kind_from(name, kind, kinds.get(name))
        except BadInputError as error:
            mistakes += error.mistakes
            kinds[name] = kind_from(name, kind.model_copy(update={"stock": []}), kinds.get(name))
    return kinds, mistakes


def terrain_mistakes(form: PositionForm, kinds: Mapping[str, Kind]) -> Iterator[Mistake]:
    edges = 0
    for index, piece in enumerate(form.terrain):
        place = ("terrain", index)
        if (kind := kinds.get(piece.kind)) is None:
            yield unknown("terrain kind", piece.kind, kinds).at(*place, "kind")
        elif found := list(_piece_mistakes(kind, piece, place)):
            yield from found
        else:
            outlines = [shape.outline for shape in _shapes(kind, piece)]
            if (edges := edges + sum(len(outline.points) for outline in outlines)) > MOST_EDGES:
                text = f"too much terrain: the limit is {MOST_EDGES} corners in all"
                raise BadInputError(Mistake(("terrain",), text))
            where = (*place, "at" if piece.at else piece.shape_key)
            yield from off_the_table(f"this {kind.id}", outlines, form.table, where)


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


def off_the_table(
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


def terrain_from(form: PositionForm, kinds: Mapping[str, Kind]) -> Terrain:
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
        form.underground,
    )


def pool_of(form: PositionForm) -> tuple[str, ...]:
    """The pieces that the sides may place: by default, one of every kind."""
    if form.placement is None:
        return ()
    everything = dict.fromkeys([*form.kinds, *bundled_kinds()])
    return tuple(everything if form.placement.pool is None else form.placement.pool)

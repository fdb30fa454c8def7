"""Reads zones, solids, ladders, gaps and borders."""

from shapely import Point, Polygon

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import Mistake, Place, quoted
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import Checks
from rulekeeper.games.saga.files.forms import BorderForm, GapForm, SagaForm, ShapeForm
from rulekeeper.games.saga.model.board import Board, Border, Gap, Ladder, Solid, Zone
from rulekeeper.geometry.solids.shapes import (
    Outline,
    circle,
    is_simple,
    middle,
    overlaps,
    rectangle,
    tidy,
)
from rulekeeper.memo import memo

_NEAR_AN_EDGE = 2
_SHAPELESS: Outline = ((0, 0), (1, 0), (0, 1))


def read_board(form: SagaForm) -> Board:
    """Raises at once, since nothing can be placed on a board with mistakes."""
    checks = Checks()
    zones = tuple(_zone(checks, form, index) for index in range(len(form.zones)))
    solids = tuple(
        Solid(
            _outline(checks, ("solids", index), solid),
            float(solid.height),
            solid.standable,
            float(solid.slope),
            solid.must_climb,
            solid.name or solid.id or "",
            solid.look,
        )
        for index, solid in enumerate(form.solids)
    )
    checks.unique("zones", (zone.id for zone in zones))
    checks.finish()
    ladders = tuple(Ladder(ladder.at, ladder.look) for ladder in form.ladders)
    board = Board(zones, solids, ladders)
    checks.mistakes += _faults(board)
    gaps = tuple(_gap(checks, board, index, gap) for index, gap in enumerate(form.gaps))
    checks.finish()
    return replace(board, gaps=gaps)


def _outline(checks: Checks, place: Place, form: ShapeForm) -> Outline:
    if form.rect:
        key, outline = "rect", rectangle(*form.rect)
    elif form.circle:
        key, outline = "circle", circle(*form.circle)
    else:
        key, outline = "polygon", tidy(form.polygon or ())
    if is_simple(outline):
        return outline
    crosses = ", or its outline crosses itself" if form.polygon else ""
    checks.add((*place, key), f"this shape has no area{crosses}")
    return _SHAPELESS


def _zone(checks: Checks, form: SagaForm, index: int) -> Zone:
    zone = form.zones[index]
    outline, name = _outline(checks, ("zones", index), zone), zone.id or zone.name
    shape = Polygon(outline)
    if zone.mark and outline is not _SHAPELESS and not shape.covers(Point(zone.mark)):
        checks.add(("zones", index, "mark"), "a zone's mark must lie within it")
    name = name or f"zone-{index + 1}"
    return Zone(
        name,
        zone.name or titled(name),
        outline,
        zone.mark or middle(shape),
        zone.look or "water" * zone.water,
        tuple(zone.abilities),
        zone.water,
        zone.exit,
    )


@memo(32)
def _faults(board: Board) -> list[Mistake]:
    ids = [quoted(zone.id) for zone in board.zones]
    if pairs := overlaps([zone.outline for zone in board.zones]):
        return [Mistake(("zones", j), f"zone {ids[j]} overlaps zone {ids[i]}") for i, j in pairs]
    return [
        Mistake(
            ("ladders", index, "at"),
            "the ladder at [{:g}, {:g}] is on no edge: put it on a solid's outline, where two "
            "levels meet".format(*board.ladders[index].at),
        )
        for index in (board.layout.idle_ladders() if board.ladders else ())
    ]


def _gap(checks: Checks, board: Board, index: int, gap: GapForm) -> Gap:
    place = ("gaps", index)
    ends = checks.all_known((*place, "between"), "zone", gap.between, board.index)
    over = checks.known((*place, "over"), "zone", gap.over, board.index)
    if len(ends) < 2:
        return Gap(gap.between, 0, 0)
    if ends[0] == ends[1] or over in ends:
        checks.add(place, "a gap is between two different zones, and may be over a third")
    touch = board.index[ends[1]] in board.layout.zone_edges[board.index[ends[0]]]
    borders = gap.borders or (1 if touch else 2)
    return Gap((ends[0], ends[1]), gap.difficulty, borders, over, gap.name or "")


def read_borders(checks: Checks, board: Board, form: SagaForm) -> tuple[Border, ...]:
    borders: list[Border] = []
    for index, border in enumerate(form.borders):
        place, kind = ("borders", index), border.kind
        if not (ends := _ends(checks, board, place, border)):
            continue
        if any({*other.between} == {*ends} for other in borders):
            checks.add(place, f"the edge between {ends[0]} and {ends[1]} already has a border")
        if border.difficulty and kind != "door":
            checks.add((*place, "difficulty"), "only a door has a lock")
        name = border.name or f"the {kind.replace('-', ' ')} of {board.zone(ends[1]).name}"
        cost = int(kind == "flap") if border.cost is None else border.cost
        key = border.id or f"{kind}-{index + 1}"
        borders.append(
            Border(key, name, ends, kind, cost, border.blocks_sight, border.difficulty, border.open)
        )
    checks.unique("borders", (border.id for border in borders))
    return tuple(borders)


def _ends(checks: Checks, board: Board, place: Place, form: BorderForm) -> tuple[str, str] | None:
    if form.between:
        ends = checks.all_known((*place, "between"), "zone", form.between, board.index)
        if len(ends) == 2 and (ends[0] == ends[1] or ends[1] not in board.around[ends[0]]):
            checks.add((*place, "between"), "a border is between two zones that share an edge")
        elif len(ends) == 2:
            return ends[0], ends[1]
        return None
    point = Point(form.at or ())
    edges = (
        (edge.distance(point), one, other)
        for one, beside in enumerate(board.layout.zone_edges)
        for other, edge in beside.items()
        if one < other
    )
    distance, one, other = min(edges, default=(_NEAR_AN_EDGE + 1, 0, 0))
    if distance > _NEAR_AN_EDGE:
        checks.add((*place, "at"), "a border is on no edge: put it on the line between two zones")
        return None
    return board.zones[one].id, board.zones[other].id

"""Pointing at a place: the ways there, side by side, with their prices and risks."""

from collections.abc import Iterator

from rulekeeper.engine.words import capital, several
from rulekeeper.games.saga.combat.pool_odds import total_odds
from rulekeeper.games.saga.model.dice import pooled, worded
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import Jump, Move
from rulekeeper.games.saga.movement.route_options import Way, ways_to
from rulekeeper.games.saga.scene import marks
from rulekeeper.games.saga.scene.charts import chance_chart, damage_chart
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.scene.words import zone_lines
from rulekeeper.games.saga.space.terrain import Span
from rulekeeper.scene.parts import Bar, Chart, Choice, Preview, Sum
from rulekeeper.scene.presenter import within_budget
from rulekeeper.scene.svg import Point, join
from rulekeeper.scene.tokens import BAD, ROUTE

_NAMES = {"ladder": "Take the ladder", "climb": "Climb", "jump": "Jump down", "hop": "Hop down"}
_NO_RISK = Chart("No risk", [Bar("Arrives", 1, "good")])


def place_name(world: World, point: Point) -> str:
    zone = world.board.zone_at(point)
    if not zone:
        return "Off the board"
    name, level = capital(world.board.zone(zone).name), world.board.surface(point)[2]
    return f"{name}, {level:g} cm up" if level else name


def move_preview(outlook: Outlook, figure: Figure, point: Point) -> Preview:
    world, board_view = outlook.world, outlook.board_view
    found = ways_to(world, figure, point)
    title, open_ways = place_name(world, found.to), [w for w in found.ways if not w.objections]
    if not open_ways:
        nearest = min(found.ways, key=lambda way: way.cost, default=None)
        move = Move(figure.id, found.to)
        walks = nearest is not None and nearest.deeds == (move,)
        objections = (*found.objections, *(nearest.objections if nearest else ()))
        route = [marks.trail(board_view, nearest.path, BAD, ".6 .6")] if nearest else []
        return Preview(
            title,
            objections=objections or tuple(move.objections(world)),
            refused=None if move.impossibilities(world) else outlook.overrulable(move),
            sums=[Sum(_heading(nearest, walks), nearest.terms)] if nearest else (),
            overlay=join([*route, marks.footprint(board_view, figure, found.to, BAD)]),
        )
    trails = (
        marks.trail(
            board_view, way.path, *((marks.MAGIC, ".6 .5") if _is_risky(way) else (ROUTE, ""))
        )
        for way in reversed(open_ways)
    )
    # Leaps differ only in their dice, so one account of them is enough.
    told = {_name(way) if way.span is None else "": way for way in reversed(open_ways)}
    dearer = (way for way in found.ways if way.objections and way.span is None)
    return Preview(
        title,
        [_choice(outlook, figure, way, len(open_ways) > 1) for way in open_ways],
        sums=[Sum(_heading(way, len(told) == 1), way.terms) for way in reversed(told.values())],
        lines=[
            *(f"Out of reach now: {_heading(way, False).lower()}." for way in dearer),
            *zone_lines(world, world.board.zone_at(found.to)),
        ],
        warnings=list(dict.fromkeys(_warnings(open_ways))),
        overlay=join([*trails, marks.footprint(board_view, figure, found.to, ROUTE)]),
    )


def _is_risky(way: Way) -> bool:
    return bool(way.span or way.damage)


def _name(way: Way) -> str:
    last = way.deeds[-1]
    if way.span:
        return f"Leap with {worded(way.span.dice)}"
    if isinstance(last, Jump) and last.climb:
        return f"Climb {last.climb:g}, then jump"
    return _NAMES.get(way.manner, "Move")


def _heading(way: Way, alone: bool) -> str:
    cost = several(way.cost, "point")
    return f"Costs {cost}" if alone else f"{_name(way)}: {cost}"


def _choice(outlook: Outlook, figure: Figure, way: Way, compared: bool) -> Choice:
    charts = within_budget(lambda: list(_risks(outlook.world, figure, way)))
    return Choice(
        _name(way),
        outlook.plays(figure, *way.deeds),
        marks.price(way.cost, way.gems),
        charts=charts or [_NO_RISK] * compared,
        tone="warn" if charts else "plain",
        needs=_needs(way.span) if way.span else "",
    )


def _needs(span: Span) -> str:
    return f"Needs {several(span.needs, 'success')}"


def _risks(world: World, figure: Figure, way: Way) -> Iterator[Chart]:
    if span := way.span:
        yield chance_chart(_needs(span), way.success, "Lands", "Dies" if span.fatal else "Falls")
    if pool := pooled(way.damage):
        title = f"Damage: {worded(pool)}"
        yield damage_chart(total_odds(world.plot, pool), figure.life, suffered=True, title=title)


def _warnings(ways: list[Way]) -> Iterator[str]:
    for way in ways:
        if way.span and way.span.fall and way.success < 1:
            yield f"If the leap fails: {way.span.fall.reason.text}"

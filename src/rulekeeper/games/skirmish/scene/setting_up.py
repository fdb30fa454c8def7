"""Placing terrain and deploying, by pointing."""

import math
from typing import NamedTuple

from rulekeeper.engine.referee import Decision
from rulekeeper.games.skirmish.model.outlines import footprint
from rulekeeper.games.skirmish.model.world import SIDES, Figure, World
from rulekeeper.games.skirmish.scene.drawing.mat import FRAME
from rulekeeper.games.skirmish.scene.drawing.patch import fill, outline_of, stroke
from rulekeeper.games.skirmish.scene.drawing.pieces import piece_art
from rulekeeper.games.skirmish.scene.looking import features_at, terrain_rules
from rulekeeper.games.skirmish.scene.marks import cross, ring
from rulekeeper.games.skirmish.scene.pieces import ghost_of
from rulekeeper.games.skirmish.turns.deployment import Deploy, strip_of, waiting
from rulekeeper.games.skirmish.turns.terrain_setup import Placement, PlacePiece
from rulekeeper.scene.parts import Preview, Tool
from rulekeeper.scene.presenter import decision_preview
from rulekeeper.scene.svg import Point, Svg, join, placed, points, tag
from rulekeeper.scene.tokens import BAD, GOOD

SIDE_COLORS = {"red": "#ff8a75", "blue": "#8cc4ff"}
_TURN = 15
_KINDS_AT_ONCE = 5
_TRAY_GAP = 0.3


class InHand(NamedTuple):
    """The piece that is being placed. The browser remembers it as its tool."""

    kind: str
    turn: int

    @property
    def tool(self) -> str:
        return f"{self.kind}@{self.turn % 360}"


def in_hand(step: Placement, tool: str) -> InHand:
    kind, _, turn = tool.rpartition("@")
    if kind in step.pool and turn.isdecimal() and len(turn) <= 3:
        return InHand(kind, int(turn))
    return InHand(step.pool[0], 0)


def placing_tools(world: World, step: Placement, held: InHand) -> list[Tool]:
    """A few kinds at a time, and tools that stand for the same kind turned."""
    kinds = list(dict.fromkeys(step.pool))
    first = kinds.index(held.kind) // _KINDS_AT_ONCE * _KINDS_AT_ONCE
    last = first + _KINDS_AT_ONCE
    tools = [
        Tool(InHand(kind, held.turn).tool, world.terrain.kind(kind).title)
        for kind in kinds[first:last]
    ]
    if len(kinds) > _KINDS_AT_ONCE:
        following = kinds[last if last < len(kinds) else 0]
        tools.append(Tool(InHand(following, held.turn).tool, "More kinds…"))
    turns = ((-_TURN, f"↺ {_TURN}°"), (_TURN, f"↻ {_TURN}°"), (90, "↻ 90°"))
    return tools + [
        Tool(InHand(held.kind, held.turn + by).tool, words, "Turn it") for by, words in turns
    ]


def placing_preview(world: World, side: str, held: InHand, at: Point) -> Preview:
    kind = world.terrain.kind(held.kind)
    action = PlacePiece(kind.id, (round(at[0], 1), round(at[1], 1)), float(held.turn))
    objections = list(action.objections(world))
    piece = kind.placed((0, 0), held.turn)
    room = outline_of(footprint(piece).buffer(0.1))
    ghost = [
        tag("g", piece_art(kind, piece), opacity=0.45 if objections else 0.85),
        stroke(room, BAD, 0.09, None, ".25 .18") if objections else stroke(room, GOOD, 0.09),
        cross((0, 0)) if objections else "",
    ]
    overlay, rules = placed(join(ghost), action.at), terrain_rules(world, features_at(world, at))
    decision = Decision(side, action)
    return decision_preview(kind.title, "Place it here", decision, objections, overlay, rules)


def to_deploy(world: World, side: str, selected: str) -> Figure | None:
    return min(waiting(world, side), key=lambda figure: figure.id != selected, default=None)


def deploying_preview(world: World, figure: Figure, at: Point) -> Preview:
    left, top, right, bottom = strip_of(world, figure.side)
    r = figure.radius
    inside = (min(max(at[0], left + r), right - r), min(max(at[1], top + r), bottom - r))
    action = Deploy(figure.id, inside if math.dist(inside, at) < 2 * r else at)
    objections, decision = list(action.objections(world)), Decision(figure.side, action)
    marks = [ring(action.at, r, BAD, dashed=True), cross(action.at)]
    overlay = join(marks) if objections else ghost_of(figure, action.at)
    rules = terrain_rules(world, features_at(world, at))
    return decision_preview(figure.name, "Deploy it here", decision, objections, overlay, rules)


def strips_art(world: World, deploying: str) -> Svg:
    art = []
    for side in SIDES:
        left, top, right, bottom = strip_of(world, side)
        strip = f"M{points([(left, top), (right, top), (right, bottom), (left, bottom)])}Z"
        art.append(fill(strip, SIDE_COLORS[side], 0.3 if side == deploying else 0.12))
        art.append(stroke(strip, SIDE_COLORS[side], 0.07, None, ".35 .2"))
    return join(art)


def tray(world: World, side: str) -> dict[str, Point]:
    """Where the models that are not yet deployed stand: in rows behind their own edge."""
    if not waiting(world, side):
        return {}
    # Every model has a place, so that the rest stay put when one is taken.
    figures, edge = [f for f in world.figures if f.side == side], world.side(side).edge
    width, height = world.terrain.width, world.terrain.height
    length = height if edge in ("left", "right") else width
    depth = max((figure.model.base for figure in figures), default=0) + _TRAY_GAP
    along = max(0, (length - sum(figure.model.base + _TRAY_GAP for figure in figures)) / 2)
    spots, out = {}, FRAME + depth / 2
    for figure in figures:
        if along and along + figure.model.base > length:
            along, out = 0, out + depth
        at = along + figure.radius
        spots[figure.id] = {
            "left": (-out, at),
            "right": (width + out, at),
            "top": (at, -out),
            "bottom": (at, height + out),
        }[edge]
        along += figure.model.base + _TRAY_GAP
    return {figure.id: spots[figure.id] for figure in waiting(world, side)}

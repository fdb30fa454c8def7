"""Whole pictures: a scenario's card, the diagram of a ruling, and a printed sheet's legend."""

from collections.abc import Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.files.forms import read_form
from rulekeeper.games.crawl.dungeon.plot_rules import LOCKS
from rulekeeper.games.crawl.model.board import PASSAGE, Board, Decor, Door, Section, Stairs
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.referee.ask import QuestionForm
from rulekeeper.games.crawl.rulebook import DOORS, MOVING, PITS
from rulekeeper.games.crawl.scene import shading
from rulekeeper.games.crawl.scene.drawing import props
from rulekeeper.games.crawl.scene.drawing.board import box_of, doors, fittings, floors, walls
from rulekeeper.games.crawl.scene.drawing.ink import BLACK, area, center, fill, paint
from rulekeeper.games.crawl.scene.drawing.textures import definitions
from rulekeeper.games.crawl.scene.pieces import middle, pieces
from rulekeeper.games.crawl.space.occupancy import zone
from rulekeeper.games.crawl.space.routes import reach
from rulekeeper.geometry.squares import Square, union
from rulekeeper.scene.parts import Sheet
from rulekeeper.scene.svg import NOTHING, Box, Svg, join, label, picture, placed
from rulekeeper.scene.tokens import BAD, GOOD, WARN

_MARGIN = 1.5
_LEAST_VIEW = 7, 5
_ANY_DUNGEON = Board(
    (Section(((0, 0, 7, 2), (7, -2, 2, 6)), PASSAGE),),
    doors=(Door(((4, -1), (4, 0))), Door(((8, 1), (9, 1)))),
    openings=(((7, -2), (7, -3)), ((8, -2), (8, -3)), ((7, 3), (7, 4)), ((8, 3), (8, 4))),
    stairs=(Stairs((0, 0)), Stairs((0, 1))),
    decor=(Decor("brazier", (8, 0)), Decor("bones", (7, 2)), Decor("web", (7, -2))),
)
"""Stands for a random dungeon, which has no plan to show."""


def _still(world: World, box: Box, under: Svg = NOTHING, over: Svg = NOTHING) -> Svg:
    board = world.board
    floor = [fill(area([box]), BLACK), floors(board), fittings(board)]
    standing = [placed(piece.art, piece.at) for piece in pieces(world)]
    built = walls(board), doors(board)
    return picture(box, definitions(), *floor, under, *built, *standing, over)


def card(world: World) -> Svg:
    """Only what is laid, and the party on it."""
    board, party = world.board, tuple(figure for figure in world.figures if figure.in_party)
    if world.quest.random:
        board = _ANY_DUNGEON
        party = tuple(replace(f, at=(4 - n // 2, n % 2)) for n, f in enumerate(party[:6]))
    return _still(replace(world, board=board, figures=party, combat=False), box_of(board, (9, 6)))


def whole_plan(world: World) -> Svg:
    plan = world.secrets.plan
    if world.quest.random or not plan.sections:
        return card(world)
    return card(replace(world, board=plan))


def _around(squares: Sequence[Square]) -> Box:
    xs, ys = zip(*squares, strict=True)
    wide = max(max(xs) - min(xs) + 1 + 2 * _MARGIN, _LEAST_VIEW[0])
    high = max(max(ys) - min(ys) + 1 + 2 * _MARGIN, _LEAST_VIEW[1])
    return (min(xs) + max(xs) + 1 - wide) / 2, (min(ys) + max(ys) + 1 - high) / 2, wide, high


def _verdict(words: str, figure: Figure, color: str) -> Svg:
    x, y = middle(figure)
    return label(words, (x, y - 0.75 - figure.large / 2), 0.4, color)


def _between(world: World, figure: Figure, target: Figure, facts: Document) -> Svg:
    """A line of sight, a shot or a blow. Models on a blocked line are marked."""
    holds = facts.get("legal") or facts.get("visible")
    color, words = (GOOD, "In sight") if holds else (BAD, "No")
    line = 0 if holds else world.board.grid.line(figure.at, target.at) or 0
    others = [f for f in world.figures if f not in (figure, target)]
    blocking = [f for f in others if world.board.grid.mask(f.squares) & line]
    swept = filter(None, map(world.find, facts.get("sweep", ())))
    return join(
        [
            shading.sight_line(middle(figure), middle(target), color),
            *(shading.brackets(other, WARN) for other in (*blocking, *swept)),
            shading.brackets(target, color),
            _verdict(f"Needs {facts['needs']}" if "needs" in facts else words, target, color),
        ]
    )


def _to_a_square(figure: Figure, form: QuestionForm, to: Square, facts: Document) -> Svg:
    if form.ask == "route" and facts["legal"]:
        escape = _verdict(f"Gets away {facts['escape']:.0%}", figure, WARN)
        path = [(x, y) for x, y in facts["path"]]
        return join([shading.route(figure, path), escape if facts["escape"] < 1 else NOTHING])
    color, (x, y) = GOOD if facts["legal"] else BAD, center(to)
    line = (shading.arc if form.ask == "leap" else shading.sight_line)(
        middle(figure), (x, y), color
    )
    words = f"{facts['success']:.0%}" if facts["legal"] else "No"
    return join([shading.patch([to], color), line, label(words, (x, y + 0.7), 0.4, color)])


def diagram(world: World, question: Document, facts: Document) -> Svg:
    form, grid = read_form(QuestionForm, question), world.board.grid
    figure = world.figure(form.figure)
    shown, under, over = [*figure.squares], [shading.lighting(world)], NOTHING
    if form.ask in ("sight", "attack") and form.target:
        target = world.figure(form.target)
        shown += target.squares
        over = _between(world, figure, target, facts)
    elif form.ask in ("route", "leap") and form.to:
        shown += [form.to, *((x, y) for x, y in facts.get("path", ()))]
        zones = union(zone(world, enemy) for enemy in world.enemies(figure))
        under.append(shading.patch(list(grid.squares(zones)), BAD, 0.12))
        over = _to_a_square(figure, form, form.to, facts)
    elif facts["legal"]:
        walk, run = (reach(world, figure, n).ends for n in (figure.speed, facts["farthest"]))
        shown += grid.squares(run)
        under += [
            shading.tiles(grid.squares(walk), "reach"),
            shading.tiles(grid.squares(run & ~walk), "pick"),
        ]
    return _still(world, _around(shown), join(under), over)


def legend(world: World) -> list[Sheet]:
    board = world.secrets.plan if world.secrets.plan.sections else world.board
    square = "M-.5-.5h1v1h-1z"
    chasm = join([fill(square, BLACK), placed(props.BRINK, (0, -0.5))])
    kinds = (
        ("Door", board.doors, props.door("door", False, False), DOORS),
        ("Locked door", board.locked_doors, props.padlock(True), LOCKS),
        ("Lever", world.levers or world.secrets.levers, props.lever(False), LOCKS),
        ("Pillar", board.pillars, props.PILLAR, MOVING),
        ("Pit", board.pits, props.PIT, PITS),
        ("Chasm", board.chasms, chasm, PITS),
    )
    box, floor = (-0.6, -0.6, 1.2, 1.2), fill("M-.6-.6h1.2v1.2h-1.2z", paint("room"))
    return [
        Sheet(name, name, portrait=picture(box, definitions(), floor, art), lines=[rule.text])
        for name, found, art, rule in kinds
        if found
    ]

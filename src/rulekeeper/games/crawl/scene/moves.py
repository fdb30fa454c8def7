"""Pointing at the ground: walks, runs, leaps, marches, doors, chests and walls."""

from collections.abc import Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.words import several
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.combat.odds import run_odds
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.dungeon.levers import FreeCaptive, PullLever
from rulekeeper.games.crawl.dungeon.reveal import walled_sides
from rulekeeper.games.crawl.dungeon.search import SearchWall
from rulekeeper.games.crawl.dungeon.treasure import OpenChest
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS
from rulekeeper.games.crawl.model.secrets import Lever
from rulekeeper.games.crawl.model.world import Chest, World
from rulekeeper.games.crawl.movement.doors import SIDES, OpenDoor, barred_doors
from rulekeeper.games.crawl.movement.leap import ClimbOut, Leap, leap_purpose
from rulekeeper.games.crawl.movement.march import march_orders
from rulekeeper.games.crawl.movement.move import Move, moves, restraints
from rulekeeper.games.crawl.movement.run import Run
from rulekeeper.games.crawl.movement.walk import hazards
from rulekeeper.games.crawl.scene import shading
from rulekeeper.games.crawl.scene.charts import arrival_chart, at_least, run_chart
from rulekeeper.games.crawl.scene.drawing.ink import center
from rulekeeper.games.crawl.scene.pieces import middle
from rulekeeper.games.crawl.scene.selection import Command, command_of
from rulekeeper.games.crawl.space.occupancy import compass
from rulekeeper.games.crawl.space.routes import (
    in_pit,
    nearest_of,
    reach,
    route_remarks,
    walking_distances,
)
from rulekeeper.games.crawl.space.sight import unlit
from rulekeeper.games.crawl.turns.actions import Deed, turn_of
from rulekeeper.geometry.squares import Square, squares_in, step, toward
from rulekeeper.scene.parts import Chart, Choice, Preview, Sum
from rulekeeper.scene.svg import join
from rulekeeper.scene.tokens import BAD, GOOD, ROUTE, WARN


def walk_charts(command: Command, path: Sequence[Square]) -> list[Chart]:
    """The chance of getting there, if anything could prevent it."""
    world, figure = command.world, command.figure
    if not path:
        return []
    held = not turn_of(world).moved and restraints(world, figure, path[-1])
    if not held and not _dangers(command, path):
        return []
    title = "Breaking free: a Speed test" if held else "On the way"
    return [arrival_chart(world, Move(figure.id, path[-1]), figure, path[-1], title)]


def _rules_of_a_walk(command: Command, path: Sequence[Square]) -> list[Sum]:
    world, figure = command.world, command.figure
    held = () if turn_of(world).moved else restraints(world, figure, path[-1])
    tests = [
        replace(step.why, text=f"A {CHARACTERISTICS[step.characteristic]} test {step.why.text}.")
        for step in held
        if isinstance(step, Check)
    ]
    reasons = [*tests, *route_remarks(world, [figure.at, *path])]
    return [Sum("On this move", reasons)] if reasons else []


def _dangers(command: Command, path: Sequence[Square]) -> list[str]:
    crossed = command.world.board.grid.mask(path)
    return [h.warning.text for h in hazards(command.world, command.figure) if h.squares & crossed]


def walk_warnings(command: Command, path: Sequence[Square]) -> list[str]:
    world = command.world
    in_the_dark = path and world.board.section_at[path[-1]] in unlit(world)
    gloom = ["That square is unlit."] if in_the_dark and command.figure.in_party else []
    return [*command.warnings(), *_dangers(command, path), *gloom]


def _walk(command: Command, to: Square) -> Preview | None:
    world, figure, move = command.world, command.figure, Move(command.figure.id, to)
    routes = moves(world, figure)
    if not (path := routes.path(to)):
        return None
    stopped = routes.stops & routes.grid.bit(to)
    return Preview(
        f"Move {len(path)} of {several(turn_of(world).steps, 'square')}",
        [command.choice(move, "Move here")],
        sums=_rules_of_a_walk(command, path),
        charts=walk_charts(command, path),
        lines=["An enemy's zone ends the move here."] if stopped else [],
        warnings=walk_warnings(command, path),
        overlay=shading.route(figure, path),
    )


def _run(command: Command, to: Square) -> Preview | None:
    """A move and then a run. If the run falls short, the player says where it ends."""
    world, figure = command.world, command.figure
    path = reach(world, figure, to=to).path(to)
    if not path or in_pit(world, figure):
        return None
    ends = moves(world, figure).ends
    walked = max((n for n, s in enumerate(path, 1) if ends & world.board.grid.bit(s)), default=0)
    after = command
    if walked:
        after = command.supposing(at=path[walked - 1])
        after = after._replace(world=after.world.with_turn(steps=0, moved=True, may_run=True))
    if after.refusals(Run(figure.id)) or is_berserk(figure):
        return None
    lengths, needed = run_odds(after.world, after.figure), len(path) - walked
    if not at_least(lengths, needed):
        return None
    deeds = [
        *[Move(figure.id, after.figure.at)] * bool(walked),
        Run(figure.id),
        Move(figure.id, to),
    ]
    too_far = command.refusal("", Move(figure.id, to))
    return Preview(
        f"Run: {several(len(path), 'square')}",
        [Choice("Move, then run" if walked else "Run", command.decisions(*deeds), tone="warn")],
        refused=too_far.refused,
        sums=[Sum("Too far to walk", too_far.objections)],
        charts=[*walk_charts(command, path[:walked]), run_chart(lengths, needed)],
        warnings=["A run takes the place of the attack.", *walk_warnings(command, path)],
        overlay=join(
            [
                shading.route(after.figure, path[walked:], WARN, f"+{needed}"),
                shading.route(figure, path[:walked]),
            ]
        ),
    )


def leap(command: Command, to: Square) -> Preview:
    world, figure, deed = command.world, command.figure, Leap(command.figure.id, to)
    if command.refusals(deed):
        return command.refusal("No leap", deed, shading.patch([to], BAD))
    return Preview(
        "Leap",
        [command.choice(deed, "Leap here")],
        sums=[Sum("It takes the move", [replace(leap_purpose(world), text="A Speed test")])],
        charts=[arrival_chart(world, deed, figure, to, "The leap")],
        warnings=command.warnings(),
        overlay=shading.arc(middle(figure), center(to), WARN),
    )


def _climb(command: Command, to: Square) -> Preview:
    world, figure, deed = command.world, command.figure, ClimbOut(command.figure.id, to)
    if command.refusals(deed):
        return command.refusal(f"{figure.name} is in a pit", deed)
    chart = arrival_chart(world, deed, figure, to, "A Speed test")
    choices, overlay = [command.choice(deed, "Climb out")], shading.route(figure, [to])
    return Preview(
        "In a pit", choices, charts=[chart], warnings=command.warnings(), overlay=overlay
    )


def _trail(command: Command, to: Square) -> list[Square]:
    """The way to a square with no limit on its length, as if no model were there."""
    world, figure = command.world, command.figure
    alone = replace(world, figures=(figure,))
    return list(reach(alone, figure, to=to).path(to) or ())


def march(command: Command, world: World, to: Square) -> Preview | None:
    """`world` is the table as it is, with whoever is really up."""
    orders = [] if world.combat else march_orders(world, command.roles, to)
    if not orders:
        return None
    who = "the party" if len(orders) > 1 else command.figure.name
    path = _trail(command, to)
    return Preview(
        f"{several(len(path), 'square')} from {command.figure.name}",
        [Choice(f"Walk {who} here", orders)],
        lines=["They walk on, turn after turn, and stop when anything happens."],
        warnings=_dangers(command, path),
        overlay=join([shading.patch([to], GOOD), shading.route(command.figure, path, GOOD)]),
    )


def go_to(command: Command, world: World, to: Square) -> Preview:
    """The natural way of getting to a square, or why there is none."""
    figure = command.figure
    if in_pit(world, figure):
        return _climb(command, to)
    # A large figure may cover the square with any of its four.
    for corner in squares_in((to[0] - 1, to[1] - 1, 2, 2))[::-1] if figure.large else (to,):
        if walk := _walk(command, corner):
            return walk
    if figure.hero and not command.refusals(Leap(figure.id, to)):
        return leap(command, to)
    farther = _run(command, to) if world.combat else march(command, world, to)
    return farther or command.refusal("No way there", Move(figure.id, to), shading.patch([to], BAD))


def _walk_up(
    command: Command, stands: int, deed: Deed, title: str, verb: str = "open", what: str = "it"
) -> Preview | None:
    """Does a deed from where the figure is, or from the nearest of these squares."""
    world, figure = command.world, command.figure
    if not command.refusals(deed):
        choice = command.choice(deed, f"{figure.name} {verb}s {what}")
        return Preview(title, [choice], warnings=command.warnings())
    routes = moves(world, figure)
    to = next(routes.grid.squares(nearest_of(routes.layers, routes.ends & stands)), None)
    if to is None or command.supposing(at=to).refusals(deed):
        return None
    path, words = routes.path(to) or (), f"Walk up and {verb} {what}"
    return Preview(
        title,
        [Choice(words, command.decisions(Move(figure.id, to), deed))],
        charts=walk_charts(command, path),
        lines=["It takes the place of the attack."] if world.combat else [],
        warnings=walk_warnings(command, path),
        overlay=shading.route(figure, path),
    )


def _near_side(command: Command, a: Square, b: Square) -> tuple[Square, Square]:
    """The two squares of a closed door, first the one that the figure would get to."""
    world, grid = command.world, command.world.board.grid
    layers = walking_distances(world, command.figure, grid.bit(command.figure.at))
    b_is_nearer = nearest_of(layers, grid.mask((a, b))) == grid.bit(b) != 0
    return (b, a) if b_is_nearer or a not in world.board.section_at else (a, b)


def door(command: Command, world: World, square: Square) -> Preview | None:
    """For a square on either side of a closed door."""
    shut = [door for door in world.board.doors_at.get(square, ()) if not door.open]
    if not shut:
        return None
    inside, beyond = _near_side(command, *shut[0].between)
    doorman = world.figure_at(inside)
    command = (doorman and command_of(world, command.roles, doorman.id)) or command
    deed, grid = OpenDoor(command.figure.id, beyond), world.board.grid
    stands = grid.blocks_touching(grid.bit(inside)) if command.figure.large else grid.bit(inside)
    title, verb = ("A locked door", "unlock") if shut[0].locked else ("A closed door", "open")
    found = _walk_up(command, stands, deed, title, verb)
    if found is None and square == inside and not doorman:
        return None
    if found is None:
        if shut[0] in barred_doors(world) and not doorman:
            return Preview(title)
        return march(command, world, inside) or command.refusal(title, deed)
    found = replace(found, overlay=join([shading.patch([beyond], ROUTE, 0.12), found.overlay]))
    return _or_walk(command, found, inside) if square == inside else found


def _at_hand(world: World, square: Square) -> int:
    """The squares from which a thing can be handled."""
    grid = world.board.grid
    return grid.bit(square) | grid.around(grid.bit(square), compass(world).directions)


def _or_walk(command: Command, found: Preview, square: Square) -> Preview:
    """With the choice of only walking there."""
    walk = _walk(command, square)
    return replace(found, choices=[*found.choices, *walk.choices]) if walk else found


def chest(command: Command, world: World, square: Square) -> Preview | None:
    if Chest(square) not in world.chests or not command.figure.hero:
        return None
    deed = OpenChest(command.figure.id, square)
    found = _walk_up(command, _at_hand(world, square), deed, "A closed chest")
    return _or_walk(command, found, square) if found and world.combat else found


def lever_or_captive(command: Command, world: World, square: Square) -> Preview | None:
    captive = next((captive for captive in world.captives if captive.at == square), None)
    if not command.figure.hero or not (captive or Lever(square) in world.levers):
        return None
    name, stands = command.figure.id, _at_hand(world, square)
    if captive:
        deed = FreeCaptive(name, square)
        found = _walk_up(command, stands, deed, "A captive", "free", captive.name)
    else:
        found = _walk_up(command, stands, PullLever(name, square), "A lever", "pull")
    return _or_walk(command, found, square) if found else None


def opening(command: Command, world: World, square: Square) -> Preview | None:
    """For a square that is no known floor. Only the dark past an opening leads anywhere."""
    for inside, outside in world.board.openings:
        if outside == square:
            return march(command, world, inside) or go_to(command, world, inside)
    is_wall = any(step(square, way) in world.board.section_at for way in SIDES)
    return command.refusal("No way there", Move(command.figure.id, square)) if is_wall else None


def wall(command: Command, square: Square) -> Preview | None:
    """For a square on either side of a wall of the figure's section."""
    world = command.world
    ways = walled_sides(world.board, world.section_of(command.figure))
    way = next((way for way in ways if square in way), None)
    if way is None:
        return None
    deed = SearchWall(command.figure.id, SIDES[toward(*way)])
    if command.refusals(deed):
        return command.refusal(deed.label(world), deed)
    lines = ["It takes the turn, and may give the GM a counter."]
    return Preview("Secret doors", [command.choice(deed)], lines=lines, warnings=command.warnings())

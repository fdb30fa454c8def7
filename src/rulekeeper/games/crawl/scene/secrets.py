"""What lies behind the GM's screen. The heroes' view holds none of it, so they get nothing."""

from collections.abc import Iterator

from rulekeeper.games.crawl.model.board import Board, Section
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.secrets import NO_SECRETS, Room, Secrets
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.scene.drawing import board, props
from rulekeeper.games.crawl.scene.drawing.ink import (
    BLACK,
    SECRET,
    area,
    center,
    fill,
    midpoint,
    paint,
)
from rulekeeper.games.crawl.scene.pieces import bound, emblem_of, livery_of, middle, radius_of
from rulekeeper.games.crawl.scene.plot import plot_secrets
from rulekeeper.geometry.squares import Edge, Square, rects_of
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.svg import NOTHING, Box, Svg, join, label, placed
from rulekeeper.scene.tokens import token


def whole_box(world: World) -> Box:
    plan = world.secrets.plan
    return board.box_of(plan if plan.sections else world.board)


def unexplored(world: World) -> Svg:
    """The whole plan, dimmed. What has been laid is drawn over it."""
    plan = world.secrets.plan
    return _dimmed(plan) if len(plan.section_at) > len(world.board.section_at) else NOTHING


@memo(64)
def _dimmed(plan: Board) -> Svg:
    veil = fill(area([board.box_of(plan)]), BLACK, 0.55)
    return join(
        [board.floors(plan), board.fittings(plan), board.walls(plan), board.doors(plan), veil]
    )


def hidden_things(world: World) -> Svg:
    if world.secrets == NO_SECRETS:
        return NOTHING
    chests = tuple(chest.at for chest in world.chests)
    return _hidden_things(world.secrets, world.board.sections, _unfound_doors(world), chests)


def _unfound_doors(world: World) -> tuple[Edge, ...]:
    secret = (door.between for door in world.secrets.plan.doors if door.secret)
    return tuple(between for between in secret if not world.board.door(*between))


@memo(128)
def _hidden_things(
    secrets: Secrets, laid: tuple[Section, ...], doors: tuple[Edge, ...], chests: tuple[Square, ...]
) -> Svg:
    unseen = [hoard for hoard in secrets.hoards if hoard.at not in chests]
    floor = Board(laid).section_at
    marks = [
        *((label("S", (0, 0), 0.5, SECRET), midpoint(door)) for door in doors),
        *((props.trap(trap.kind, SECRET), center(trap.at)) for trap in secrets.traps),
        *((props.CHEST, center(hoard.at)) for hoard in unseen),
        *((props.lever(e.pulled), center(e.at)) for e in secrets.levers if e.at not in floor),
        *((bound(captive), center(captive.at)) for captive in secrets.captives),
    ]
    unlaid = [s.rects for index, s in enumerate(secrets.plan.sections) if index not in secrets.laid]
    for index, shown in zip(secrets.laid, laid, strict=False):
        if rest := secrets.plan.sections[index].squares.keys() - shown.squares:
            unlaid.append(rects_of(rest))
    art = [fill(area(rects), paint("hidden")) for rects in unlaid]
    art += [placed(props.hidden(mark), at) for mark, at in marks]
    for section, room in zip(secrets.plan.sections, secrets.rooms, strict=False):
        art += _room(room, section.middle)
    return join(art)


def _room(room: Room, at: Square) -> Iterator[Svg]:
    for figure in room.posted:
        yield placed(_ghost(figure), middle(figure), radius_of(figure) / 0.44)
    # Those that wait to be placed have no squares yet, so they huddle in the middle.
    waiting = [_ghost(figure) for figure in room.monsters[:8]]
    if room.notes:
        waiting.append(props.hidden(placed(emblem("scroll"), (0, 0), 0.006)))
    x, y = center(at)
    across = min(3, len(waiting))
    for number, art in enumerate(waiting):
        row, column = divmod(number, across)
        left, top = (across - 1) / 2, (len(waiting) - 1) // across / 2
        yield placed(art, (x + (column - left) * 0.8, y + (row - top) * 0.8), 0.8)


def _ghost(figure: Figure) -> Svg:
    return props.hidden(token(emblem_of(figure), livery_of(figure), 0.4))


def secret_lines(world: World, square: Square) -> Iterator[str]:
    """What the GM knows about a square."""
    secrets = world.secrets
    for trap in secrets.traps:
        if trap.at == square:
            yield f"A hidden trap: {trap.kind}."
    if any(square in between for between in _unfound_doors(world)):
        yield "A secret door, not yet found."
    for hoard in secrets.hoards:
        if hoard.at == square:
            names = [secrets.library.item[item].name for item in hoard.items]
            held = ", ".join([f"{hoard.gold} gold", *names])
            held = "treasure that is rolled for" if hoard.rolled else held
            yield f"A chest with {held}." + (f" It is trapped: {hoard.trap}." if hoard.trap else "")
    yield from plot_secrets(world, square)
    index = secrets.plan.section_at.get(square)
    if index is not None:
        if secrets.origin != (0, 0):
            yield "This is square {}, {} in the file.".format(*secrets.in_file(square))
        room = secrets.rooms[index]
        if waiting := [figure.name for figure in room.waiting]:
            yield f"Waiting here: {', '.join(waiting)}."
        if room.read_out:
            yield f"Read out on entering: {room.read_out}"
        if room.notes:
            yield room.notes

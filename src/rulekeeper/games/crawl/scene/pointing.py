"""What is at the pointer, and what a click there would do."""

import math
from collections.abc import Iterator

from rulekeeper.engine.data import replace, tag_of
from rulekeeper.engine.steps import Ask, State
from rulekeeper.engine.words import capital
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.dungeon.dropped import in_words
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.scene import (
    attacks,
    moves,
    own_rules,
    prompts,
    questions,
    sheets,
    spells,
)
from rulekeeper.games.crawl.scene.plot import plot_features
from rulekeeper.games.crawl.scene.secrets import secret_lines
from rulekeeper.games.crawl.scene.selection import Command, commanded
from rulekeeper.games.crawl.space.sight import unlit
from rulekeeper.games.crawl.turns.actions import more_deeds
from rulekeeper.geometry.squares import Square
from rulekeeper.scene.parts import Preview, Sum
from rulekeeper.scene.presenter import Pointer, Viewer, asked_roles


def square_at(world: World, pointer: Pointer) -> Square:
    square = math.floor(pointer.at[0]), math.floor(pointer.at[1])
    figure = world.find(pointer.figure)
    return figure.at if figure and square not in figure.squares else square


def preview(view: State[World], viewer: Viewer, pointer: Pointer) -> Preview | None:
    world, step, square = view.world, view.waiting, square_at(view.world, pointer)
    found = None
    if command := commanded(view, viewer):
        found = _in_a_turn(command, world, prompts.held_tool(command, viewer.tool).id, square)
    elif isinstance(step, Ask) and (roles := asked_roles(view, viewer)):
        found = questions.preview(view, step, roles[0], square)
    secrets = [f"Only you know: {line}" for line in secret_lines(world, square)]
    if found is None:
        return _description(world, square, secrets)
    return replace(found, lines=[*found.lines, *secrets]) if secrets else found


def _in_a_turn(command: Command, world: World, tool: str, square: Square) -> Preview | None:
    pointed, is_floor = world.figure_at(square), square in world.board.section_at
    if tool.startswith(prompts.SPELL):
        return spells.at_square(command, tool.removeprefix(prompts.SPELL), square)
    if tool == prompts.LEAP:
        return moves.leap(command, square) if is_floor else None
    if tool == prompts.PARTY and (march := moves.march(command, world, square)):
        return march
    if tool == prompts.SEARCH:
        return moves.wall(command, square)
    if tool.startswith(prompts.THROW):
        slot = tool.removeprefix(prompts.THROW)
        return attacks.with_missile(command, pointed, slot) if pointed else None
    if isinstance(like := next(iter(prompts.deeds_with(command, tool)), None), UseAbility):
        return own_rules.pointed_at(command, like, pointed)
    if tool not in ("", prompts.PARTY):
        return _with_house_tool(command, tool, pointed) if pointed else None
    if pointed and pointed.side != command.figure.side:
        return _with_facts(world, pointed, attacks.at_enemy(command, pointed))
    is_own_edge = pointed is not None and pointed.id == command.figure.id and pointed.large
    if pointed and not (is_own_edge and square != pointed.at):
        return _at_friend(command, world, pointed)
    found = moves.lever_or_captive(command, world, square)
    found = found or moves.door(command, world, square) or moves.chest(command, world, square)
    if found is None and not is_floor:
        return moves.opening(command, world, square)
    found = found or moves.go_to(command, world, square)
    return replace(found, lines=[*found.lines, *_things_on(world, square)])


def _with_facts(world: World, figure: Figure, found: Preview) -> Preview:
    facts = sheets.standing_facts(world, figure)
    return replace(found, lines=[*found.lines, f"{'. '.join(facts)}."]) if facts else found


def _at_friend(command: Command, world: World, friend: Figure) -> Preview:
    """A figure that stands at a door hides half of it, so a click on the figure opens it."""
    if friend.id == command.figure.id and (door := moves.door(command, world, friend.at)):
        return door if door.choices else _figure_card(world, friend)
    return _figure_card(world, friend)


def _with_house_tool(command: Command, tool: str, target: Figure) -> Preview:
    world, title = command.world, prompts.held_tool(command, tool).label
    of_its_kind = (d for d in more_deeds(world, command.figure) if tag_of(type(d)) == tool)
    deeds = [deed for deed in of_its_kind if getattr(deed, "target", None) == target.id]
    if legal := [deed for deed in deeds if not command.refusals(deed)]:
        rule, settings = world.rules.offering(legal[0]), dict(world.rules.settings)
        sums = [Sum("What it does", [rule.says(rule.worded(settings).summary)])] if rule else []
        return Preview(title, [attacks.house_choice(command, deed) for deed in legal], sums=sums)
    like = prompts.deeds_with(command, tool)[0]
    return command.refusal(title, deeds[0] if deeds else replace(like, target=target.id))


def _figure_card(world: World, figure: Figure) -> Preview:
    numbers = ", ".join(f"{name} {value}" for name, value in sheets.stats(world, figure))
    health = f"{figure.wounds} of {figure.max_wounds} Wounds"
    lines = [f"{health}. {numbers}.", *sheets.possessions(world.rules, figure)[:1]]
    lines += own_rules.sheet_lines(world, figure)
    return _with_facts(world, figure, Preview(figure.name, lines=lines))


def _things_on(world: World, square: Square) -> Iterator[str]:
    yield from plot_features(world, square)
    yield from (f"Here lies {in_words(d)}." for d in world.dropped if d.at == square)


def _features(world: World, square: Square) -> Iterator[str]:
    board = world.board
    if square in board.pits:
        yield "An open pit."
    if square in board.chasms:
        yield "A chasm: a fall kills."
    yield from _things_on(world, square)
    if board.section_at.get(square) in unlit(world):
        yield "It is unlit."


def _description(world: World, square: Square, secrets: list[str]) -> Preview | None:
    if figure := world.figure_at(square):
        return _figure_card(world, figure)
    lines = [*_features(world, square), *secrets]
    board = world.board if square in world.board.section_at else world.secrets.plan
    if not lines or square not in board.section_at:
        return None
    title = board.sections[board.section_at[square]].title
    return Preview(capital(title), lines=lines)

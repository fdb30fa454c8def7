"""The GM's overrides for whatever is pointed at."""

from rulekeeper.engine.overrides import TableChange
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.referee.overrides import (
    NUMBERS,
    AddMonster,
    EditFigure,
    MoveFigure,
    RemoveFigure,
    RevealDoor,
    RevealSection,
    monster_kinds,
)
from rulekeeper.games.crawl.scene import shading
from rulekeeper.games.crawl.scene.drawing.ink import SECRET
from rulekeeper.geometry.squares import Square
from rulekeeper.scene.overrides import edit_fields, override_choice
from rulekeeper.scene.parts import Field, Preview
from rulekeeper.scene.presenter import Viewer


def _fields(world: World, action: TableChange[World]) -> list[Field]:
    if isinstance(action, EditFigure):
        figure = world.figure(action.figure)
        return edit_fields(figure.name, NUMBERS, {key: getattr(figure, key) for key in NUMBERS})
    if not isinstance(action, AddMonster):
        return []
    kinds = sorted((profile, kind.name) for profile, kind in monster_kinds(world).items())
    return [Field("profile", "Kind", "select", action.profile, kinds)]


def offered(world: World, viewer: Viewer, square: Square) -> Preview:
    figure = world.figure_at(square)
    actions: list[TableChange[World]] = (
        [EditFigure(figure.id), RemoveFigure(figure.id)]
        if figure
        else [MoveFigure(viewer.selected, square), AddMonster(square, "goblin")]
    )
    choices = [
        override_choice(world, viewer, action, _fields(world, action))
        for action in (*actions, RevealSection(square), RevealDoor(square))
        if not any(action.objections(world))
    ]
    return Preview(
        f"By hand: {figure.name}" if figure else "By hand",
        choices,
        lines=[] if choices else ["Pick a figure, free floor, or the square beyond a door."],
        overlay=shading.patch(figure.squares if figure else [square], SECRET),
    )

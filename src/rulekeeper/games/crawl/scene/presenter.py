"""Puts a scene together from the board, the pieces, the question and the sheets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action, Ask, Choose, State
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.files.saved_party import saved_party
from rulekeeper.games.crawl.model.figures import HEROES
from rulekeeper.games.crawl.model.world import GM, World
from rulekeeper.games.crawl.movement.leap import ClimbOut, Leap
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.movement.walk import snare_of
from rulekeeper.games.crawl.scene import (
    diagram,
    overrides,
    party,
    pointing,
    prompts,
    questions,
    secrets,
    shading,
    sheets,
    town,
)
from rulekeeper.games.crawl.scene.coach import coach_line
from rulekeeper.games.crawl.scene.drawing.board import doors, fittings, floors, walls
from rulekeeper.games.crawl.scene.drawing.ink import BLACK
from rulekeeper.games.crawl.scene.drawing.textures import definitions
from rulekeeper.games.crawl.scene.pieces import pieces
from rulekeeper.games.crawl.scene.selection import commanded, selectable
from rulekeeper.games.crawl.turns.deployment import PlaceMonster
from rulekeeper.games.crawl.turns.menu import Turn, asides
from rulekeeper.games.crawl.turns.order import GoNext
from rulekeeper.geometry.squares import Rect
from rulekeeper.scene.parts import Choice, Download, Field, Preview, Scene, Sheet, Tool
from rulekeeper.scene.presenter import Marked, Pointer, Presenter, Viewer, asked_roles
from rulekeeper.scene.svg import NOTHING, Point, Svg

_TO_A_SQUARE: dict[type, str] = {
    Move: "Move to",
    Leap: "Leap to",
    ClimbOut: "Climb out to",
    PlaceMonster: "Place it on",
}


class _Offer(NamedTuple):
    """What the waiting question puts before a viewer."""

    selected: str
    prompt: str = ""
    choices: Sequence[Choice] = ()
    marks: Svg = NOTHING
    tools: Sequence[Tool] = ()
    selectable: Sequence[str] = ()
    sheet_choices: Sequence[Choice] = ()


def _offer(view: State[World], viewer: Viewer) -> _Offer:
    world, step = view.world, view.waiting
    if command := commanded(view, viewer):
        tool = prompts.held_tool(command, viewer.tool)
        return _Offer(
            command.figure.id,
            prompts.prompt(command, tool),
            prompts.choices(command, world, tool),
            prompts.marks(command, tool.id),
            prompts.tools(command),
            selectable(world, viewer.roles),
            prompts.sheet_choices(command),
        )
    subject, roles = questions.subject(view), asked_roles(view, viewer)
    if not (isinstance(step, Ask) and roles):
        return _Offer(subject)
    choices = party.choices(world, step, roles) or questions.choices(view, step, roles)
    marks = questions.marks(world, step, roles[0])
    return _Offer(subject, questions.prompt(world, step), choices, marks)


def _asides(view: State[World], viewer: Viewer) -> dict[str, list[Choice]]:
    """What may be done at any time, by the figure on whose sheet it goes."""
    found: dict[str, list[Choice]] = {}
    names = {figure.id for figure in view.world.figures}
    for role in viewer.roles if isinstance(view.waiting, Ask) else ():
        for aside in asides(view, role):
            name = getattr(aside, "figure", "")
            if not (isinstance(aside, GoNext) and view.world.phase == GM):
                choice = Choice(aside.label(view.world), [Decision(role, aside)])
                found.setdefault(name if name in names else "", []).append(choice)
    return found


def _sheets(view: State[World], viewer: Viewer, offer: _Offer) -> Iterator[Sheet]:
    world, asides = view.world, _asides(view, viewer)
    yield sheets.quest_sheet(world, asides.get("", ()))
    if viewer.side == GM:
        yield sheets.screen_sheet(world)
    gone = [figure for figure in (*world.departed, *world.fallen) if figure.hero]
    present = sorted(world.figures, key=lambda f: (f.side != viewer.side, f.id not in viewer.roles))
    for figure in present:
        own = offer.sheet_choices if figure.id == offer.selected else ()
        yield sheets.figure_sheet(world, figure, [*own, *asides.get(figure.id, ())], present=True)
    for figure in gone:
        yield sheets.figure_sheet(world, figure, (), present=False)


def _coach(view: State[World], viewer: Viewer, offer: _Offer) -> str:
    """It speaks of the hero who is selected, as if it were his turn."""
    if viewer.side != HEROES or not view.world.quest.coach:
        return ""
    if command := commanded(view, viewer):
        view = State(command.world, (Turn(),))
    return coach_line(view, [*(c.label for c in offer.choices), *(t.label for t in offer.tools)])


def _status(view: State[World]) -> str:
    world = view.world
    if not world.turn:
        return "Before the descent"
    if view.ending:
        return f"Turn {world.turn}"
    phase = "heroes' phase" if world.phase == HEROES else "GM's phase"
    doing = f"Turn {world.turn}: {'combat, ' + phase if world.combat else 'exploring'}"
    return f"{doing} · {world.level}" if world.level else doing


def _picture_windows(world: World, viewer: Viewer) -> list[tuple[Rect, ...]] | None:
    """A scenario's picture is of its first level."""
    if world.level != world.quest.first_level:
        return []
    return None if viewer.side == GM else [section.rects for section in world.board.sections]


def _downloads(view: State[World]) -> list[Download]:
    text = saved_party(view.world) if view.ending else ""
    return [Download("Save the survivors", "party.toml", text)] if text else []


class CrawlPresenter(Presenter[World]):
    def scene(self, view: State[World], viewer: Viewer) -> Scene:
        world, board, offer = view.world, view.world.board, _offer(view, viewer)
        scene = Scene(
            box=secrets.whole_box(world),
            layers=[
                definitions(),
                secrets.unexplored(world),
                floors(board),
                fittings(board),
                shading.lighting(world),
                offer.marks,
                walls(board),
                doors(board),
                secrets.hidden_things(world),
            ],
            under_picture=3,
            picture_windows=_picture_windows(world, viewer),
            pieces=pieces(world, offer.selectable),
            status=_status(view),
            selected=offer.selected,
            prompt=offer.prompt,
            choices=offer.choices,
            tools=offer.tools,
            sheets=list(_sheets(view, viewer, offer)),
            coach=_coach(view, viewer, offer),
            backdrop=BLACK,
            squares=True,
            downloads=_downloads(view),
        )
        return town.with_shop(scene, view, viewer)

    def preview(self, view: State[World], viewer: Viewer, pointer: Pointer) -> Preview | None:
        found = pointing.preview(view, viewer, pointer)
        if found is None or len(found.choices) != 1 or not found.choices[0].sums:
            return found
        # A lone choice's working goes on the card itself, under its odds.
        (only,) = found.choices
        bare = replace(only, sums=(), charts=())
        return replace(found, choices=[bare], sums=only.sums, charts=only.charts)

    def card(self, world: World) -> Svg:
        return diagram.card(world)

    def plan(self, world: World) -> Svg:
        return diagram.whole_plan(world)

    def origin(self, world: World) -> Point:
        return world.secrets.origin

    def diagram(self, world: World, question: Document, facts: Document) -> Svg:
        return diagram.diagram(world, question, facts)

    def legend(self, world: World) -> Sequence[Sheet]:
        return diagram.legend(world)

    def overrides(self, view: State[World], viewer: Viewer, pointer: Pointer) -> Preview:
        return overrides.offered(view.world, viewer, pointing.square_at(view.world, pointer))

    def locate(self, world: World, viewer: Viewer, point: Sequence[float]) -> Point:
        return point[0] + 0.5, point[1] + 0.5

    def marked(self, view: State[World], action: Action[World]) -> Marked:
        return questions.marked(view, action)

    def label_at(self, world: World, action: Action[World], spot: str) -> str:
        if isinstance(action, Choose) and snare_of(action.option):
            return f"A trap on {spot}"
        if isinstance(action, Cast) and action.at:
            return f"{replace(action, at=None, target='').label(world)} at {spot}"
        return f"{verb} {spot}" if (verb := _TO_A_SQUARE.get(type(action))) else ""

    def options(self, scenario: Document) -> Sequence[Field]:
        return party.options(scenario)

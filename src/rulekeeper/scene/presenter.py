"""How a game shows itself at the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias

from rulekeeper.engine.game import Advice, Document
from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.engine.own import Carrier
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rules import W
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action, Ask, State
from rulekeeper.scene.parts import Chart, Choice, Field, Part, Preview, Scene, Sheet, Sum
from rulekeeper.scene.svg import Point, Svg


class Viewer(Part):
    """Who is looking, and at what. All but `side` and `roles` come from the browser, unchecked."""

    side: str
    roles: tuple[str, ...]
    """The roles of that side which this seat holds. A spectator holds none."""
    selected: str = ""
    tool: str = ""
    view: str = ""


class Pointer(Part):
    """Where the viewer points, in the scene's coordinates."""

    at: Point
    figure: str = ""
    waypoints: tuple[Point, ...] = ()


Advisor: TypeAlias = Callable[[State[Any], str], Advice]
"""What a bot would do in a view, for a role."""


class Hint(Part):
    """Advice to a role in a view, which is reached by first playing `before`."""

    view: State[Any]
    role: str
    advice: Advice
    before: Sequence[Decision] = ()
    label: str = ""
    """In place of the action's own."""


class Marked(Part):
    """What advice is about: pieces of the scene, and a point as an event's path gives it."""

    pieces: Sequence[str] = ()
    spot: Sequence[float] | None = None


class Presenter(ABC, Generic[W]):
    """Each `view` is `known_to` the viewer's side. It may be waiting on anything, or be over."""

    @abstractmethod
    def scene(self, view: State[W], viewer: Viewer) -> Scene:
        """Every question put to the viewer can be answered from its choices and previews."""

    @abstractmethod
    def preview(self, view: State[W], viewer: Viewer, pointer: Pointer) -> Preview | None:
        """Called at each pause of the pointer, so it has about 30 ms."""

    @abstractmethod
    def card(self, world: W) -> Svg:
        """A whole `picture` of the opening board for the start page, with no secret in it."""

    @abstractmethod
    def overrides(self, view: State[W], viewer: Viewer, pointer: Pointer) -> Preview:
        """The `Override` actions for what is pointed at, as choices. Their role is the side.

        On a figure: edit or remove it. Elsewhere: put the selected figure there, add one there,
        or reveal the room.
        """

    def plan(self, world: W) -> Svg:
        """As `card`, but of the whole board, for an author who measures the scenario."""
        return self.card(world)

    def origin(self, world: W) -> Point:
        """The point of the scenario's file that is 0, 0 in the scene. It may be a secret."""
        return 0, 0

    def diagram(self, world: W, question: Document, facts: Document) -> Svg:
        """A whole `picture` of an `ask` ruling, close enough to read on a phone.

        The question has been answered with these facts, so it is sound.
        """
        return self.card(world)

    def legend(self, world: W) -> Sequence[Sheet]:
        """For the printed sheet: each kind of terrain in play, its `portrait` and its `lines`."""
        return ()

    def locate(self, world: W, viewer: Viewer, point: Sequence[float]) -> Point:
        """Where a point of an event's path lies in the scene."""
        return point[0], point[1]

    def hint(self, view: State[W], viewer: Viewer, role: str, advise: Advisor) -> Hint:
        """It goes past any decisions that the viewer's buttons make for him."""
        return Hint(view, role, advise(view, role))

    def marked(self, view: State[W], action: Action[W]) -> Marked:
        """For an answer that names no figure and no place, such as "Guard with 1 gem"."""
        return Marked([figure] if (figure := getattr(view.waiting, "figure", "")) else [])

    def label_at(self, world: W, action: Action[W], spot: str) -> str:
        """For an action whose label gives coordinates: its label with these words instead."""
        return ""

    def options(self, scenario: Document) -> Sequence[Field]:
        """What the start page lets a player set: top-level keys of the scenario.

        A `file` field's key gets the content of the TOML or JSON file that is picked.
        """
        return ()


def asked_roles(view: State[W], viewer: Viewer) -> list[str]:
    """The viewer's roles that may answer the waiting question."""
    step = view.waiting
    if not isinstance(step, Ask):
        return []
    return [role for role in step.roles(view.world) if role in viewer.roles]


def within_budget(charts: Callable[[], Sequence[Chart]]) -> Sequence[Chart]:
    """Odds that are too much work say so, and leave the action playable."""
    try:
        return charts()
    except TooMuchWorkError:
        return [Chart("Too many dice for exact odds. The action can still be played.", ())]


def buttons(view: State[W], viewer: Viewer) -> list[Choice]:
    """A plain button for each offer: enough for any question that needs no board."""
    step, world = view.waiting, view.world
    if not isinstance(step, Ask):
        return []
    return [
        Choice(step.label(world, action), [Decision(role, action)])
        for role in asked_roles(view, viewer)
        for action in step.offers(world, role)
    ]


def decision_preview(
    title: str,
    label: str,
    decision: Decision,
    objections: Sequence[Reason],
    overlay: Svg,
    sums: Sequence[Sum] = (),
) -> Preview:
    """Its button; or else why not, for a GM to overrule."""
    if objections:
        return Preview(title, [], objections, decision, sums, overlay=overlay)
    return Preview(title, [Choice(label, [decision])], sums=sums, overlay=overlay)


def status_changes(before: Carrier, after: Carrier) -> list[tuple[str, str]]:
    """`gains` or `loses`, and the id of a status."""
    had, has = ({status.id for status in figure.statuses} for figure in (before, after))
    return [("gains" if name in has else "loses", name) for name in sorted(had ^ has)]

"""Puts a scene together."""

from collections.abc import Sequence

from rulekeeper.engine.game import Document
from rulekeeper.engine.steps import Action, State
from rulekeeper.engine.words import listed
from rulekeeper.files.forms import read_form
from rulekeeper.games.saga.combat.resolve import Guarding
from rulekeeper.games.saga.files.figures import hero_names
from rulekeeper.games.saga.files.forms import SagaForm
from rulekeeper.games.saga.model.figures import HEROES
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene import diagram, hints, marks, overrides, pointing, prompts, river
from rulekeeper.games.saga.scene.attacks import tools
from rulekeeper.games.saga.scene.coach import coach
from rulekeeper.games.saga.scene.drawing.board import BACKDROP, scenery
from rulekeeper.games.saga.scene.drawing.camera import VIEWS, camera_for
from rulekeeper.games.saga.scene.drawing.labels import Sign, heights, zone_names
from rulekeeper.games.saga.scene.pieces import pieces
from rulekeeper.games.saga.scene.powers import THROWING
from rulekeeper.games.saga.scene.rolls import dice_asked_about, dice_pieces
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.scene.sheets import sheets
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.turns.event_tile import Reinforcing
from rulekeeper.scene.parts import Field, Preview, Scene, Sheet, Tool
from rulekeeper.scene.presenter import Advisor, Hint, Marked, Pointer, Presenter, Viewer
from rulekeeper.scene.svg import NOTHING, Point, Svg, join
from rulekeeper.scene.tokens import BAD, REACH

_BASE_WIDTH = 3
_LEAST_STEP = 30
"""Pixels across a base: on a phone the view follows the play, so that plates can be read."""


class SagaPresenter(Presenter[World]):
    def scene(self, view: State[World], viewer: Viewer) -> Scene:
        outlook = Outlook(view, viewer)
        world, seen, column = view.world, outlook.board_view, river.column_of(outlook)
        standing = pieces(world, seen, outlook.focus, outlook.selectable)
        sought = frozenset(zone for goal in world.plot.goals for zone in (*goal.reach, goal.hold))
        sought = sought.union(world.board.exits, *(hidden.zones for hidden in world.hidden))
        names = zone_names(seen, sought, marks.crowd(seen, world))
        return Scene(
            column.box,
            [
                *scenery(seen),
                heights(seen),
                river.column_art(world, column),
                join(sign.art for sign in names),
                _marks(outlook, names),
            ],
            [
                *standing,
                *river.tile_pieces(world, column),
                *dice_pieces(outlook, seen.box),
            ],
            _status(world),
            selected=outlook.focus,
            prompt=prompts.prompt(outlook),
            dice=dice_asked_about(outlook),
            choices=prompts.choices(outlook),
            tools=_tools(outlook),
            sheets=sheets(outlook),
            coach=coach(outlook),
            backdrop=BACKDROP,
            step=_BASE_WIDTH,
            least_step=_LEAST_STEP,
            ruler="cm" if seen.camera.is_plan else "",
            views=VIEWS,
            rings=False,
            picture_matrix=seen.camera.matrix(0),
        )

    def preview(self, view: State[World], viewer: Viewer, pointer: Pointer) -> Preview | None:
        return pointing.preview(Outlook(view, viewer), pointer)

    def overrides(self, view: State[World], viewer: Viewer, pointer: Pointer) -> Preview:
        return overrides.overrides(Outlook(view, viewer), pointer)

    def hint(self, view: State[World], viewer: Viewer, role: str, advise: Advisor) -> Hint:
        return hints.hint(view, viewer, role, advise)

    def marked(self, view: State[World], action: Action[World]) -> Marked:
        return hints.marked(view, action) or super().marked(view, action)

    def card(self, world: World) -> Svg:
        return diagram.card(world)

    def diagram(self, world: World, question: Document, facts: Document) -> Svg:
        return diagram.diagram(world, question, facts)

    def legend(self, world: World) -> Sequence[Sheet]:
        return diagram.legend(world)

    def options(self, scenario: Document) -> Sequence[Field]:
        """A lesson's advice speaks of a plain game, so it has none."""
        form = read_form(SagaForm, scenario)
        if form.coach:
            return ()
        ways = [
            ("false", "A player or a bot, with gems"),
            ("true", "Automatic, for co-operative play"),
        ]
        fields = [Field("automatic", "The Overlord", "select", str(form.automatic).lower(), ways)]
        by_heroes = form.overlord.gems_by_heroes or form.overlord.recovery_by_heroes
        if by_heroes or any(figure.min_heroes for figure in form.figures):
            names = hero_names(form)
            sizes = [(str(n), listed(names[:n])) for n in range(1, len(names) + 1)]
            size = str(form.party_size or len(names))
            fields.append(Field("party_size", "The party", "select", size, sizes))
        return fields

    def locate(self, world: World, viewer: Viewer, point: Sequence[float]) -> Point:
        return camera_for(viewer.view).project(point, point[2] if len(point) > 2 else 0)


def _status(world: World) -> str:
    whose = "Heroes' turn" if world.turn.side == HEROES else "Overlord's turn"
    whose = whose if world.turn.round else "Before the game"
    goals = " ".join(goal.text for goal in world.plot.goals if goal.side == HEROES)
    parts = [f"Round {max(1, world.turn.round)} of {world.plot.last_round}", whose, goals]
    return " · ".join(filter(None, parts))


def _tools(outlook: Outlook) -> Sequence[Tool]:
    if isinstance(outlook.question, Reinforcing):
        return pointing.recruit_tools(outlook.world, outlook.question)
    return tools(outlook.world, outlook.actor) if outlook.actor else ()


def _marks(outlook: Outlook, names: Sequence[Sign]) -> Svg:
    world, seen, step = outlook.world, outlook.board_view, outlook.view.waiting
    if isinstance(step, Guarding) and (attacker := world.find(step.blow.figure)):
        return marks.aim(seen, attacker, [world[step.blow.target]], BAD)
    if isinstance(step, Reinforcing) and (recruit := pointing.recruit_in_hand(outlook, step)):
        zones = step.open_zones(terrain_for(world, recruit))
        return join(marks.zone_tint(seen, zone, REACH) for zone in zones)
    if outlook.actor is None or outlook.power_in_hand or outlook.viewer.tool == THROWING.id:
        return NOTHING
    return marks.reach(seen, world, outlook.actor.id, tuple(names))

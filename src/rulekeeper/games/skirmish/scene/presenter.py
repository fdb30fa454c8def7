"""Puts a scene together."""

from collections.abc import Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action, State
from rulekeeper.files.forms import read_form
from rulekeeper.games.skirmish.files.figures import profiles_in, warbands_in
from rulekeeper.games.skirmish.files.forms import PositionForm
from rulekeeper.games.skirmish.model.world import SIDES, Figure, World
from rulekeeper.games.skirmish.movement.move import Move, cannot_move
from rulekeeper.games.skirmish.rulebook import ROUNDS
from rulekeeper.games.skirmish.scene import abilities, overrides, setting_up
from rulekeeper.games.skirmish.scene.attacks import aim_preview
from rulekeeper.games.skirmish.scene.board import box_around, ground_layers, pieces
from rulekeeper.games.skirmish.scene.diagram import diagram
from rulekeeper.games.skirmish.scene.drawing.mat import kind_picture, table_box
from rulekeeper.games.skirmish.scene.looking import model_card, terrain_card
from rulekeeper.games.skirmish.scene.moves import contact_near, move_label, move_preview
from rulekeeper.games.skirmish.scene.prompts import orders_for
from rulekeeper.games.skirmish.scene.selection import Actor, actor_of, candidates
from rulekeeper.games.skirmish.scene.shading import shading
from rulekeeper.games.skirmish.scene.sheets import kind_sheet, sheets
from rulekeeper.games.skirmish.space.path_cost import is_sound
from rulekeeper.games.skirmish.turns.deployment import (
    Deploy,
    DeployForMe,
    Deployment,
    deployed,
    waiting,
)
from rulekeeper.games.skirmish.turns.sequence import WhoStarts, ready
from rulekeeper.games.skirmish.turns.terrain_setup import PlaceForMe, Placement, PlacePiece
from rulekeeper.scene.parts import Choice, Field, Preview, Scene, Sheet
from rulekeeper.scene.presenter import Pointer, Presenter, Viewer, asked_roles, buttons
from rulekeeper.scene.svg import NOTHING, Svg, picture, placed

_LEAST_STEP = 11
"""Pixels to half an inch: on a phone the view follows the battle, so that models can be read."""


class SkirmishPresenter(Presenter[World]):
    def scene(self, view: State[World], viewer: Viewer) -> Scene:
        step, world = view.waiting, view.world
        if actor := actor_of(view, viewer):
            return _ordering(view, viewer, actor)
        if not asked_roles(view, viewer):
            return _watching(world, viewer)
        if isinstance(step, Placement):
            return _placing(world, viewer, step)
        if isinstance(step, Deployment):
            return _deploying(world, viewer, step.side)
        coach = _coach(world, "initiative") if isinstance(step, WhoStarts) else ""
        return replace(_watching(world, viewer), choices=buttons(view, viewer), coach=coach)

    def preview(self, view: State[World], viewer: Viewer, pointer: Pointer) -> Preview | None:
        step, world = view.waiting, view.world
        if not is_sound((pointer.at, *pointer.waypoints)):
            return None
        figure, is_asked = _pointed_at(world, pointer), bool(asked_roles(view, viewer))
        actor = actor_of(view, viewer)
        if actor and (action := abilities.in_hand(actor, viewer.tool)):
            return abilities.use_preview(actor, action, figure)
        if actor and actor.takes_orders and (card := _order(actor, figure, pointer)):
            return card
        if figure:
            return model_card(world, figure)
        if is_asked and isinstance(step, Placement):
            held = setting_up.in_hand(step, viewer.tool)
            return setting_up.placing_preview(world, step.sides[0], held, pointer.at)
        if (
            is_asked
            and isinstance(step, Deployment)
            and (figure := setting_up.to_deploy(world, step.side, viewer.selected))
        ):
            return setting_up.deploying_preview(world, figure, pointer.at)
        return terrain_card(world, pointer.at)

    def card(self, world: World) -> Svg:
        for side in SIDES:
            world = deployed(world, side)
        models = [placed(piece.art, piece.at) for piece in pieces(world)]
        box = table_box(world.terrain.width, world.terrain.height)
        return picture(box, *ground_layers(world), *models)

    def diagram(self, world: World, question: Document, facts: Document) -> Svg:
        return diagram(world, question, facts)

    def legend(self, world: World) -> Sequence[Sheet]:
        return [kind_sheet(world, kind) for kind in world.terrain.kinds]

    def overrides(self, view: State[World], viewer: Viewer, pointer: Pointer) -> Preview:
        if figure := _pointed_at(view.world, pointer):
            return overrides.on_figure(view.world, viewer, figure)
        return overrides.on_ground(view.world, viewer, pointer.at)

    def label_at(self, world: World, action: Action[World], spot: str) -> str:
        if isinstance(action, Deploy):
            return f"Deploy {world.figure(action.figure).name} at {spot}"
        if isinstance(action, PlacePiece):
            return f"Place the {world.terrain.kind(action.kind).title.lower()} at {spot}"
        return move_label(world, action, f"to {spot}") if isinstance(action, Move) else ""

    def options(self, scenario: Document) -> Sequence[Field]:
        """A side that brings a warband may bring the user's own, or any of about its cost."""
        form = read_form(PositionForm, scenario)
        profiles, bands = profiles_in(form), warbands_in(form)
        costs = {name: sum(profiles[m].cost for m in band.models) for name, band in bands.items()}
        fields = []
        for side in SIDES:
            if (own := form.warband_of(side)) and all(f.side != side for f in form.figures):
                fitting = [n for n in bands if 0.75 * costs[own] <= costs[n] <= form.points]
                fitting += [name for name in form.warbands if name not in fitting]
                options = [(n, f"{bands[n].title or n} ({costs[n]} points)") for n in fitting]
                fields.append(Field(side, f"{side.title()}'s warband", "select", own, options))
        return fields


def _pointed_at(world: World, pointer: Pointer) -> Figure | None:
    figure = world.find(pointer.figure)
    return figure if figure and not figure.lost else None


def _order(actor: Actor, pointed: Figure | None, pointer: Pointer) -> Preview | None:
    """What the acting model would do about what is pointed at, if anything."""
    world, figure, is_active = actor
    if pointed and pointed.side != figure.side and pointed.on_table:
        return aim_preview(actor, pointed, pointer.waypoints)
    if pointed:
        if is_active and pointed != figure and pointed in ready(world, figure.side):
            wait = ROUNDS.says(f"{figure.name} is acting: end its activation first.")
            return replace(model_card(world, pointed), objections=[wait])
        if pointed != figure and pointed.id in world.acted:
            acted = ROUNDS.says(f"{pointed.name} has already acted this round.")
            return replace(model_card(world, pointed), objections=[acted])
        return None
    (x, y), terrain = pointer.at, world.terrain
    if not (-1 < x < terrain.width + 1 and -1 < y < terrain.height + 1):
        return None
    if not cannot_move(world, figure) and (contact := contact_near(world, figure, pointer.at)):
        return aim_preview(actor, contact[0], pointer.waypoints, contact[1])
    return move_preview(actor, pointer.at, pointer.waypoints)


def _status(world: World) -> str:
    if not world.round:
        return "Set-up"
    status = f"Round {world.round} of {world.victory.rounds}"
    return f"{status}: {world.side(world.turn).name}" if world.turn else status


def _coach(world: World, moment: str) -> str:
    return dict(world.coach).get(moment, "")


def _watching(
    world: World,
    viewer: Viewer,
    selected: str = "",
    selectable: Sequence[Figure] = (),
    on_sheet: Sequence[Choice] = (),
) -> Scene:
    """The table, with nothing to decide."""
    selected = selected or (world.activation.figure if world.activation else "")
    shown = list(pieces(world, {figure.id for figure in selectable}))
    return Scene(
        box_around(world, shown),
        [*ground_layers(world), NOTHING if world.round else setting_up.strips_art(world, "")],
        shown,
        _status(world),
        selected,
        sheets=list(sheets(world, viewer.side, selected, on_sheet)),
        backdrop="#14110e",
        step=0.5,
        least_step=_LEAST_STEP if world.round else 0,
        ruler='"',
    )


def _ordering(view: State[World], viewer: Viewer, actor: Actor) -> Scene:
    world, orders = view.world, orders_for(actor)
    scene = _watching(world, viewer, actor.figure.id, candidates(view, viewer), orders.on_sheet)
    held = abilities.in_hand(actor, viewer.tool)
    prompt, marks = abilities.aiming(actor, held) if held else (orders.prompt, shading(actor))
    return replace(
        scene,
        layers=[*ground_layers(world), marks],
        prompt=prompt,
        tools=abilities.tools(actor),
        choices=orders.buttons,
        coach=_coach(world, orders.moment),
        waypoints=True,
    )


def _placing(world: World, viewer: Viewer, step: Placement) -> Scene:
    scene, held = _watching(world, viewer), setting_up.in_hand(step, viewer.tool)
    kind, side = world.terrain.kind(held.kind), step.sides[0]
    sheet = replace(
        kind_sheet(world, kind),
        subtitle=f"To place, turned {held.turn}°" if held.turn else "To place",
        portrait=NOTHING,
        picture=kind_picture(kind, world.mat, held.turn),
    )
    return replace(
        scene,
        prompt=f"Place the {kind.title.lower()} between the two strips. "
        f"Turn it, or pick another kind. You have {step.sides.count(side)} to place.",
        choices=[Choice(PlaceForMe().label(world), [Decision(side, PlaceForMe())])],
        tools=setting_up.placing_tools(world, step, held),
        sheets=[sheet, *scene.sheets],
        coach=_coach(world, "place"),
    )


def _deploying(world: World, viewer: Viewer, side: str) -> Scene:
    figure, for_me = setting_up.to_deploy(world, side, viewer.selected), DeployForMe(side)
    assert figure
    return replace(
        _watching(world, viewer, figure.id, waiting(world, side)),
        layers=[*ground_layers(world), setting_up.strips_art(world, side)],
        prompt=f"Put {figure.name} in the strip along the {world.side(side).edge} edge, "
        "or drag any of your models there.",
        choices=[Choice(for_me.label(world), [Decision(side, for_me)])],
        coach=_coach(world, "deploy"),
    )

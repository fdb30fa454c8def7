"""The model that a player is giving orders to, and the decisions that one click stands for."""

from typing import NamedTuple

from rulekeeper.engine.hooks import turn_starts
from rulekeeper.engine.odds import BUDGET, Assume, Notes, Odds, odds
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Do, Play, State
from rulekeeper.engine.words import several
from rulekeeper.games.skirmish.model.world import Figure, World, is_a_run
from rulekeeper.games.skirmish.movement.move import Move
from rulekeeper.games.skirmish.space.path_cost import price
from rulekeeper.games.skirmish.turns.command import Spend, price_of, spend_that_lifts
from rulekeeper.games.skirmish.turns.menu import Act, Activate, activated, on_activation
from rulekeeper.games.skirmish.turns.sequence import PickModel, ready
from rulekeeper.scene.presenter import Viewer, asked_roles

HIT = "hit"


class Plan(NamedTuple):
    """Actions in order, with the command points that they need spent on the way."""

    actions: tuple[Action[World], ...]
    world: World
    """As it would be just before the last of them, if nothing went wrong."""
    objections: tuple[Reason, ...] = ()


class Actor(NamedTuple):
    world: World
    """With this model acting."""
    figure: Figure
    is_active: bool
    """If not, its first order also activates it."""

    @property
    def takes_orders(self) -> bool:
        return self.figure.standing and not self.figure.routing

    def plan(self, *actions: Action[World]) -> Plan:
        world, done = self.world, list[Action[World]]()
        for action in actions:
            world = _after(world, done[-1]) if done else world
            refusal = tuple(action.objections(world))
            if spend := spend_that_lifts(self.figure, refusal):
                if unpaid := tuple(spend.objections(world)):
                    return Plan(actions, world, refusal + unpaid)
                done.append(spend)
                world = _after(world, spend)
                refusal = tuple(action.objections(world))
            if refusal:
                return Plan(actions, world, refusal)
            done.append(action)
        return Plan(tuple(done), world)

    def decisions(self, *actions: Action[World]) -> list[Decision]:
        first = () if self.is_active else (Activate(self.figure.id),)
        return [Decision(self.figure.side, action) for action in (*first, *actions)]

    def odds(self, plan: Plan, budget: int = BUDGET) -> Odds[World]:
        """Of all that a plan sets going. `HIT` is noted when an attack of this model's hits."""

        def note_hit(notes: Notes, event: Event) -> Notes:
            is_own = event.kind == "attack" and event.figure == self.figure.id
            return (HIT,) if is_own and event.amount else notes

        starts = () if self.is_active else (turn_starts, on_activation)
        first = [step for moment in starts for step in moment(self.world, self.figure)]
        steps = *first, WhileLegal(self.figure.id, plan.actions)
        return odds(self.world, *steps, assume=Assume(note=note_hit, budget=budget))

    def refused(self, action: Action[World]) -> Decision | None:
        """Only an active model's action can be overruled."""
        return Decision(self.figure.side, action) if self.is_active else None

    def bill(self, plan: Plan) -> str:
        spends = [action for action in plan.actions if isinstance(action, Spend)]
        points = sum(price_of(self.world, self.figure, spend.benefit) for spend in spends)
        return f"Spends {several(points, 'command point')}" if points else ""


class WhileLegal(Do[World]):
    """Plays actions as the table plays a click's decisions: until one is no longer legal.

    Only previews run it, so it is never stored and has no tag.
    """

    figure: str
    actions: tuple[Action[World], ...]

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        is_able = figure.standing and not figure.routing
        if self.actions and is_able and not any(self.actions[0].objections(play.world)):
            play.then(self.actions[0], WhileLegal(self.figure, self.actions[1:]))


def _after(world: World, action: Action[World]) -> World:
    """The world after a spend, or after a move that no hazard cuts short."""
    play = Play(world)
    action.run(play)
    if not isinstance(action, Move):
        return play.world
    figure = world.figure(action.figure)
    ran = is_a_run(world, figure, price(world, figure, action.path).cost)
    return play.world.with_figure(figure.moved(action.path[-1])).with_activation(spent=ran)


def candidates(view: State[World], viewer: Viewer) -> list[Figure]:
    """The models that the viewer may give an order to now."""
    step, world = view.waiting, view.world
    if not asked_roles(view, viewer):
        return []
    if isinstance(step, Act):
        return [world.figure(step.figure)]
    return ready(world, world.turn) if isinstance(step, PickModel) else []


def actor_of(view: State[World], viewer: Viewer) -> Actor | None:
    figures = candidates(view, viewer)
    if not figures:
        return None
    figure = min(figures, key=lambda f: (f.id != viewer.selected, not f.standing))
    return Actor(activated(view.world, figure), figure, isinstance(view.waiting, Act))

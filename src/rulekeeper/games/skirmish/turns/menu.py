"""One model's activation, from the terrain's effects at its start to its last choice."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import turn_ends, turn_starts
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Do, Kinds, Menu, Play, Step
from rulekeeper.games.skirmish.combat.attacks import Attack, attacks_left, attacks_of
from rulekeeper.games.skirmish.combat.damage import RiseSave
from rulekeeper.games.skirmish.model.measures import inches
from rulekeeper.games.skirmish.model.world import (
    Activation,
    Figure,
    World,
    counts_as,
    melee_attacks,
    speed_of,
)
from rulekeeper.games.skirmish.movement.charge import Charge, open_charges
from rulekeeper.games.skirmish.movement.move import (
    Move,
    advance_moves,
    allowance,
    cannot_move,
    sample_moves,
)
from rulekeeper.games.skirmish.movement.rout import Rout
from rulekeeper.games.skirmish.movement.walk import Touch
from rulekeeper.games.skirmish.rulebook import ROUNDS, WILD
from rulekeeper.games.skirmish.space.cache import per_moment
from rulekeeper.games.skirmish.space.contact import one_of_each, steps_of, watched
from rulekeeper.games.skirmish.space.terrain import board_of, footing
from rulekeeper.games.skirmish.turns.command import (
    PURCHASES,
    Benefit,
    Spend,
    moves_freely,
    points_for,
    price_factor,
)
from rulekeeper.games.skirmish.turns.victory import end_if_decided


def activated(world: World, figure: Figure) -> World:
    """The world as a model's activation begins, before any terrain has acted on it."""
    if world.activation and world.activation.figure == figure.id:
        return world
    return replace(world, activation=Activation(figure.id))


@hook
def on_activation(world: World, figure: Figure) -> Iterator[Step[World]]:
    """What happens to a model as it is activated."""
    if (ground := footing(world, figure)).touching:
        board = board_of(world)
        if started_on := watched(board, "starts-on"):
            for feature in one_of_each([f for f in ground.on if f in started_on]):
                yield from steps_of(world, figure, "starts-on", feature)
        if touched := watched(board, "touches"):
            for feature in one_of_each([f for f in ground.touching if f in touched]):
                yield Touch(figure.id, feature.patch)


class Activate(Action[World], tag="skirmish.activate"):
    figure: str

    def label(self, world: World) -> str:
        return f"Activate {world.figure(self.figure).name}"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.find(self.figure)
        if not (figure and figure.on_table and figure.side == world.turn):
            yield NOT_ASKED
        elif figure.id in world.acted:
            yield ROUNDS.says(f"{figure.name} has already acted this round.")

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world.figure(self.figure)
        play.world = replace(
            world,
            activation=Activation(figure.id),
            acted=(*world.acted, figure.id),
            turns_left=world.turns_left - 1,
        )
        play.tell(Event("activate", "", figure=figure.id))
        steps = [*turn_starts(play.world, figure)] if turn_starts.is_used(world) else []
        steps += on_activation(play.world, figure)
        if figure.down:
            steps.append(Rise(figure.id))
        else:
            steps += [Rout(figure.id)] if steps or figure.routing else []
            steps.append(CarryOn(figure.id))
        if turn_ends.is_used(world):
            steps.append(TurnEnds(figure.id))
        play.then(*steps)


class TurnEnds(Do[World], tag="skirmish.turn-ends"):
    figure: str

    flow = True

    def run(self, play: Play[World]) -> None:
        if (figure := play.world.figure(self.figure)).on_table:
            play.then(*turn_ends(play.world, figure))


@hook
def rise_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a downed model may not try to rise."""
    return ()


class Rise(Do[World], tag="skirmish.rise"):
    figure: str

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        if figure.down and (why := rise_refusals(play.world, figure)):
            play.tell(Event("note", f"{figure.name} stays down.", why, figure=figure.id))
        elif figure.down:
            play.then(RiseSave(self.figure))


class CarryOn(Do[World], tag="skirmish.carry-on"):
    figure: str
    flow = True

    def run(self, play: Play[World]) -> None:
        if not end_if_decided(play):
            play.then(Act(self.figure))


class Done(Action[World], tag="skirmish.done"):
    """Ends an activation."""

    figure: str

    def label(self, world: World) -> str:
        done = world.activation_of(world.figure(self.figure))
        return "End the activation" if done.moved or done.attacks else "Stand"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.figure(self.figure)
        if not counts_as(world, figure, "wild") or moves_freely(world, figure):
            return
        if advance_moves(world, figure):
            yield WILD.says(f"{figure.name} is wild: without a command point it must advance.")
        elif not world.activation_of(figure).attacks and attacks_of(world, figure):
            yield WILD.says(f"{figure.name} is wild: without a command point it must attack.")

    def run(self, play: Play[World]) -> None:
        """There is nothing to do but not to ask again."""


@hook
def offered_actions(world: World, figure: Figure) -> Iterable[Action[World]]:
    """What else the acting model may do, besides the base game's actions. All are legal."""
    return ()


@per_moment
def other_actions(world: World, figure: Figure) -> Sequence[Action[World]]:
    return offered_actions(world, figure)


def _attacks(world: World, figure: Figure) -> Sequence[Attack]:
    if not (attacks := attacks_of(world, figure)):
        return attacks
    done = world.activation_of(figure)
    if done.moved or melee_attacks(world, figure) - done.attacks < 2:
        return attacks
    return [*attacks, *[replace(attack, all_out=True) for attack in attacks if not attack.ranged]]


def useful_benefits(world: World, figure: Figure) -> dict[Benefit, int]:
    """What command points could buy for the acting model, and it could still use, with prices."""
    done, may_move = world.activation_of(figure), not cannot_move(world, figure)
    may_attack = (may_move and not done.attacks) or attacks_of(world, figure)
    if not (may_move or may_attack):
        return {}
    wanted: list[Benefit] = []
    if (may_move or counts_as(world, figure, "wild")) and not moves_freely(world, figure):
        wanted.append("move")
    if may_attack:
        wanted.append("attack")
    if may_attack and figure.model.ranged and attacks_left(world, figure)[1]:
        wanted.append("any-target")
    prices: dict[Benefit, int] = {}
    if wanted and (points := points_for(world, figure)):
        times = price_factor(world, figure)
        for benefit in wanted:
            price = times * PURCHASES[benefit].points
            if price <= points and benefit not in done.bought:
                prices[benefit] = price
    return prices


def useful_spends(world: World, figure: Figure) -> list[Spend]:
    return [Spend(figure.id, benefit) for benefit in useful_benefits(world, figure)]


def _ending(world: World, figure: Figure) -> list[Done]:
    done = Done(figure.id)
    return [] if any(done.objections(world)) else [done]


class Act(Menu[World], tag="skirmish.act"):
    """What the activated model does next."""

    figure: str
    flow = True

    def roles(self, world: World) -> Sequence[str]:
        return (world.figure(self.figure).side,)

    def prompt(self, world: World) -> str:
        figure = world.figure(self.figure)
        done = world.activation_of(figure)
        if cannot_move(world, figure):
            deed = "attack" if attacks_of(world, figure) else "use an ability"
            return f"{figure.name} may {'cleave' if done.cleave == 'earned' else deed}."
        most = inches(allowance(world, figure))
        if done.attacks:
            more = attacks_left(world, figure)[0]
            return f"{figure.name} may {'attack again, or ' if more else ''}move {most}."
        walk = inches(speed_of(world, figure))
        run = f", run {most}" if most != walk else ","
        return f"{figure.name} may move {walk} and attack{run} or charge."

    def kinds(self, world: World, role: str) -> Kinds[World]:
        figure = world.figure(self.figure)
        return {
            "done": lambda: _ending(world, figure),
            "move": lambda: sample_moves(world, figure),
            "attack": lambda: _attacks(world, figure),
            "charge": lambda: open_charges(world, figure),
            "spend": lambda: useful_spends(world, figure),
            **offered_actions.each(world, figure),
        }

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, (Move, Attack, Charge, Spend, Done)):
            rallies = isinstance(action, Spend) and action.benefit == "rally"
            if action.figure != self.figure or rallies:
                return (NOT_ASKED,)
            return tuple(action.objections(world))
        return () if action in other_actions(world, world.figure(self.figure)) else (NOT_ASKED,)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if not isinstance(action, Done):
            play.then(action, CarryOn(self.figure))

    def forced(self, world: World) -> Action[World] | None:
        figure = world.figure(self.figure)
        if figure.status != "standing" or figure.routing:
            return Done(self.figure)
        if not cannot_move(world, figure):
            return None
        attacks = _attacks(world, figure)
        if attacks and (attacks[1:] or _ending(world, figure) or useful_benefits(world, figure)):
            return None
        if other_actions(world, figure):
            return None
        return attacks[0] if attacks else Done(self.figure)

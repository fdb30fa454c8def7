"""The plans that the planner tries, each as the deed with which a trial battle begins."""

from typing import NamedTuple

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, Choose, State
from rulekeeper.games.skirmish import tactics
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.combat.attacks import Attack
from rulekeeper.games.skirmish.combat.modifiers import URGED, Blow
from rulekeeper.games.skirmish.model.world import (
    SIDES,
    Figure,
    World,
    is_a_run,
    melee_attacks,
    other,
)
from rulekeeper.games.skirmish.movement.charge import Charge
from rulekeeper.games.skirmish.movement.move import Move, cannot_move
from rulekeeper.games.skirmish.space.path_cost import price
from rulekeeper.games.skirmish.tactics.blows import throw_of
from rulekeeper.games.skirmish.tactics.lineup import fighter_of
from rulekeeper.games.skirmish.tactics.planning import battle
from rulekeeper.games.skirmish.tactics.planning.field import (
    CHARGE,
    MELEE,
    NEEDS,
    SHOT,
    SPELL,
    Field,
)
from rulekeeper.games.skirmish.tactics.planning.hazards import harm_along
from rulekeeper.games.skirmish.tactics.planning.spells import spells_of
from rulekeeper.games.skirmish.tactics.plans import Plans
from rulekeeper.games.skirmish.tactics.standing import whole_stake
from rulekeeper.games.skirmish.turns.command import Spend, price_of
from rulekeeper.games.skirmish.turns.menu import Activate, Done

_MODELS_TRIED = 5
_PRIOR = 0.8
"""The chance that the whole table's points would be worth, in the tactician's own score."""


class Deed(NamedTuple):
    """A row of `battle.deeds`, less its last."""

    actor: int
    x: float
    y: float
    target: int = -1
    way: int = MELEE
    blows: int = 0
    bonus: float = 0
    points: int = 0
    then: int = battle.RESTS
    turn: int = 0
    leaves: bool = False
    hurts: float = 0
    damage: float = 0
    catches: float = 0
    stop_x: float = 0
    stop_y: float = 0


class Option(NamedTuple):
    advice: Advice
    deed: Deed
    handicap: float
    """What the tactician's score adds to its chance in the trials, which see only so much."""


def orders(view: State[World], side: str, figures: list[Figure]) -> list[Option]:
    """Which side starts, or which model goes next."""
    rows, options = {figure.id: row for row, figure in enumerate(figures)}, []
    advice = list(tactics.advise(view, side))
    del advice[_MODELS_TRIED - 1 : -1]
    for one in advice:
        actor = rows[one.action.figure] if isinstance(one.action, Activate) else -1
        turn = SIDES.index(other(side) if one.action == Choose("second") else side)
        deed = Deed(actor, *figures[actor].at, then=battle.ACTS, turn=turn)
        options.append(Option(one, deed, _PRIOR * one.score / whole_stake(view.world)))
    return options


def way_of(world: World, figure: Figure, action: Action[World]) -> int | None:
    """Which of a trial's ways to strike an ability's action is, if it is one."""
    if (
        isinstance(action, UseAbility)
        and world.figure(action.target or figure.id).side != figure.side
    ):
        for n, spell in enumerate(spells_of(fighter_of(world, figure))):
            if spell[:2] == (action.rule, action.action):
                return SPELL + n
    return None


def activations(
    view: State[World], figure: Figure, figures: list[Figure], field: Field
) -> list[Option]:
    """The ways to spend the rest of an activation, the tactician's best first."""
    world, rows = view.world, {each.id: row for row, each in enumerate(figures)}
    plans, done = Plans(view, figure, is_wide=True), world.activation_of(figure)
    options: dict[Action[World], Option] = {}
    whole, standing = whole_stake(world), Deed(rows[figure.id], *figure.at)
    moves_after = battle.RESTS if cannot_move(world, figure) else battle.MOVES_AFTER
    for advice in plans:
        action, spend, deed, blow = advice.then or advice.action, advice.action, standing, None
        if action in options:
            continue
        if isinstance(action, Move | Charge) and action in plans.maneuvers:
            deed, blow = _moved(world, figure, standing, action), plans.maneuvers[action].blow
        elif isinstance(action, Attack):
            blow, left = action.blow(world), melee_attacks(world, figure) - done.attacks
            deed = standing._replace(blows=1 if done.moved or action.ranged else max(1, left))
            deed = deed._replace(then=moves_after) if action.ranged else deed
        elif isinstance(action, UseAbility) and action.target in rows:
            if (way := way_of(world, figure, action)) is None:
                continue
            deed = standing._replace(target=rows[action.target], way=way, blows=1, then=moves_after)
        elif not isinstance(action, Done):
            continue
        if blow and blow.target.id in rows:
            urged = URGED * (spend == Spend(figure.id, "attack"))
            deed = _striking(
                world, field, deed._replace(target=rows[blow.target.id], bonus=urged), blow
            )
        elif blow:
            deed = deed._replace(blows=0)
        points = price_of(world, figure, spend.benefit) if isinstance(spend, Spend) else 0
        deed = deed._replace(points=points, turn=SIDES.index(figure.side))
        options[action] = Option(advice, deed, _PRIOR * advice.score / whole)
    return list(options.values())


def _moved(world: World, figure: Figure, standing: Deed, move: Move | Charge) -> Deed:
    trip = price(world, figure, (move.to,) if isinstance(move, Charge) else move.path)
    hurts, damage, catches, x, y = harm_along(world, figure, trip)
    is_spent = world.activation_of(figure).attacks or is_a_run(world, figure, trip.cost)
    return standing._replace(
        x=trip.end[0],
        y=trip.end[1],
        then=battle.RESTS if is_spent else battle.ATTACKS_AFTER,
        leaves=any(isinstance(hazard.source, Figure) for hazard in trip.hazards),
        hurts=hurts,
        damage=damage,
        catches=catches,
        stop_x=x,
        stop_y=y,
    )


def _striking(world: World, field: Field, deed: Deed, blow: Blow) -> Deed:
    """With the bonus that brings the trial's usual throw to the real one."""
    way = SHOT if blow.ranged else CHARGE if blow.charging else MELEE
    bonus = field["throws"][deed.actor, deed.target, way, NEEDS] - throw_of(world, blow)[0].needs
    # A trial itself adds what a blow gains on a model that is down.
    bonus -= 4 * (blow.target.down and not blow.ranged)
    then = battle.RESTS if deed.then == battle.ATTACKS_AFTER else deed.then
    return deed._replace(way=way, blows=deed.blows or 1, bonus=deed.bonus + bonus, then=then)

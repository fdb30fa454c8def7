"""The planner. It fights out each of the tactician's plans, and some more, in trial battles."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import State
from rulekeeper.games.skirmish import tactics
from rulekeeper.games.skirmish.combat.attacks import Attack, attacks_of
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.movement.charge import Charge
from rulekeeper.games.skirmish.movement.move import Move, cannot_move
from rulekeeper.games.skirmish.space.cache import position_of
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.games.skirmish.tactics.own_goals import has_own_goals
from rulekeeper.games.skirmish.tactics.planning import battle
from rulekeeper.games.skirmish.tactics.planning.deeds import Option, activations, orders, way_of
from rulekeeper.games.skirmish.tactics.planning.field import MOST_MODELS, Field
from rulekeeper.games.skirmish.tactics.planning.forces import field_of, trial_dice
from rulekeeper.games.skirmish.tactics.planning.grid import Grid, grid_of
from rulekeeper.games.skirmish.turns.command import Benefit, Spend, price_of
from rulekeeper.games.skirmish.turns.menu import Act, Done
from rulekeeper.games.skirmish.turns.sequence import AT_A_TIME, PickModel, WhoStarts
from rulekeeper.geometry.plane.regions import table
from rulekeeper.memo import memo

_HEATS = ((20, 32), (6, 48), (3, 112))
"""How many plans go on to each heat, and how many trials each of them then gets."""
_LARGEST_AREA = 6000
_DECIDED = 0.99
"""Past this chance for either side, more trials would tell nothing."""
_PATIENCE = 4
"""The last round in which a side that is not ahead may wait for the enemy to come."""


@memo(4)
def plan(view: State[World], role: str) -> Advice:
    return _paid_for(view, role) or _tried(view, role)


def _paid_for(view: State[World], role: str) -> Advice | None:
    """The move or blow for which it has just spent points, if it has."""
    world, done = view.world, view.world.activation
    if not (isinstance(view.waiting, Act) and done and done.bought):
        return None
    benefit: Benefit = "attack" if done.bought[-1] == "attack" else "move"
    if done.bought[-1] != benefit or (done.attacks if benefit == "attack" else done.moved):
        return None
    points = price_of(world, world.figure(done.figure), benefit)
    unspent = replace(done, bought=done.bought[:-1])
    before = replace(world, activation=unspent, points_spent=world.points_spent[:-points])
    earlier = plan(replace(view, world=before), role)
    is_bought = earlier.action == Spend(done.figure, benefit)
    return Advice(earlier.then, earlier.score, earlier.why) if earlier.then and is_bought else None


def _tried(view: State[World], role: str) -> Advice:
    question, world = view.waiting, view.world
    first, figures = tactics.advise(view, role)[0], position_of(world).on_table
    # Trials know nothing of a scenario's own wins, and on a vast table their grid is too coarse.
    if (
        world.terrain.width * world.terrain.height > _LARGEST_AREA
        or has_own_goals(world.rules)
        or not isinstance(question, Act | PickModel | WhoStarts)
        or (grid := grid_of(board_of(world), world.victory.hold)) is None
    ):
        return first
    figure = world.figure(question.figure) if isinstance(question, Act) else None
    if not (_is_worth_trying(world, figure, first) if figure else len(figures) <= MOST_MODELS):
        return first
    if figure and len(figures) > MOST_MODELS:
        figures = sorted(figures, key=lambda f: (f is not figure, figure.gap(f)))[:MOST_MODELS]
    if all(f.side == role for f in figures):
        return first
    figures = sorted(figures, key=lambda f: f.side != "red")
    turns_left = AT_A_TIME if isinstance(question, WhoStarts) else world.turns_left - (not figure)
    field = field_of(world, role, figures, turns_left)
    options = activations(view, figure, figures, field) if figure else orders(view, role, figures)
    return _winner(field, grid, options) if len(options) > 1 else first


def _is_worth_trying(world: World, figure: Figure, first: Advice) -> bool:
    """Whether the model has a choice, and trials can weigh what the tactician would do."""
    if not isinstance(first.action, Move | Charge | Attack | Spend | Done):
        return way_of(world, figure, first.action) is not None
    return not cannot_move(world, figure) or len(attacks_of(world, figure)) > 1


def _winner(field: Field, grid: Grid, options: list[Option]) -> Advice:
    """Trials in heats, after each of which the worst plans drop out, but never the tactician's."""
    first, dice, fought, waits = options[0], trial_dice(), 0, False
    if field["round"] <= _PATIENCE or field["scored"] > 0:
        deeds = table([(*first.deed, each) for each in (0, 1)], battle.WAITS + 1)
        pressing, waiting = battle.trials(field, grid, deeds, dice[-48:])
        waits = waiting > pressing
    sums = dict.fromkeys(options, 0.0)
    for most, count in _HEATS:
        options = list(dict.fromkeys([first, *options]))[:most]
        deeds = table([(*option.deed, waits) for option in options], battle.WAITS + 1)
        found = battle.trials(field, grid, deeds, dice[fought : fought + count])
        for option, more in zip(options, found, strict=True):
            sums[option] += more
        fought += count
        # A point of models changes the chance the less, the more nearly the battle is decided.
        best = max(sums[option] for option in options) / fought
        weight = max(0.15, 4 * best * (1 - best))
        options.sort(key=lambda option: -sums[option] / fought - weight * option.handicap)
        if not 1 - _DECIDED < best < _DECIDED:
            break
    won, chance = options[0].advice, sums[options[0]] / fought
    return Advice(won.action, chance, f"{won.why} It did best in trial battles.", won.then)

"""The planner. It fights out each of the tactician's plans, and some more, in trial battles."""

from typing import NamedTuple

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, Choose, State
from rulekeeper.games.skirmish import tactics
from rulekeeper.games.skirmish.combat.attacks import Attack, open_attacks
from rulekeeper.games.skirmish.combat.modifiers import URGED
from rulekeeper.games.skirmish.model.world import SIDES, Figure, World, melee_attacks, other
from rulekeeper.games.skirmish.movement.charge import Charge
from rulekeeper.games.skirmish.movement.move import Move, cannot_move
from rulekeeper.games.skirmish.space.cache import gaps_from, position_of
from rulekeeper.games.skirmish.tactics.blows import throw_of
from rulekeeper.games.skirmish.tactics.own_goals import has_own_goals
from rulekeeper.games.skirmish.tactics.planning import battle
from rulekeeper.games.skirmish.tactics.planning.forces import field_of
from rulekeeper.games.skirmish.tactics.plans import Plans
from rulekeeper.games.skirmish.tactics.standing import whole_stake
from rulekeeper.games.skirmish.turns.command import Spend, price_of
from rulekeeper.games.skirmish.turns.menu import Act, Activate, Done
from rulekeeper.games.skirmish.turns.sequence import AT_A_TIME, PickModel, WhoStarts
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.regions import table

_HEATS = ((18, 24), (5, 56), (3, 120))
"""How many plans go on to each heat, and how many trials each of them then gets."""
_MOST_MODELS = 30
"""Beyond this, trials take in only those nearest to the model that acts."""
_LARGEST_AREA = 6000
_MODELS_TRIED = 5
_PRIOR = 1.2
"""The chance that the whole table's points would be worth, in the tactician's own score."""
_RISK = 1.5
"""The same for what the way there risks, which trials do not see."""
_PATIENCE = 4
"""The last round in which a side that is not ahead may wait for the enemy to come."""


class Option(NamedTuple):
    advice: Advice
    deed: tuple[float, ...]
    """A row of `battle.deeds`, less its last."""
    handicap: float


def plan(view: State[World], role: str) -> Advice:
    question, world = view.waiting, view.world
    first = tactics.advise(view, role)[0]
    figures = position_of(world).on_table
    # Trials know nothing of a scenario's own wins, and on a vast table their grid is too coarse.
    is_vast = world.terrain.width * world.terrain.height > _LARGEST_AREA
    if (
        is_vast
        or has_own_goals(world.rules)
        or not isinstance(question, Act | PickModel | WhoStarts)
    ):
        return first
    if isinstance(question, Act):
        figure = world.figure(question.figure)
        if not (
            isinstance(first.action, Move | Charge | Attack | Spend | Done)
            and _has_a_choice(world, figure)
        ):
            return first
        if len(figures) > _MOST_MODELS:
            near = sorted(gaps_from(world, figure), key=lambda pair: pair[0])[:_MOST_MODELS]
            figures = [figure, *(f for _, f in near)]
        field, models = field_of(world, role, figures, world.turns_left)
        options = _plans(view, figure, figures, field)
    elif len(figures) > _MOST_MODELS:
        return first
    else:
        turns_left = world.turns_left - 1 if isinstance(question, PickModel) else AT_A_TIME
        field, models = field_of(world, role, figures, turns_left)
        options = _orders(view, role, figures)
    if len(options) < 2 or all(f.side == role for f in figures):
        return first
    return _winner(field, models, options)


def _has_a_choice(world: World, figure: Figure) -> bool:
    return not cannot_move(world, figure) or len(list(open_attacks(world, figure))) > 1


def _orders(view: State[World], side: str, figures: list[Figure]) -> list[Option]:
    """Which side starts, or which model goes next."""
    rows, options = {figure.id: row for row, figure in enumerate(figures)}, []
    advice = list(tactics.advise(view, side))
    for one in (
        advice if len(advice) <= _MODELS_TRIED else [*advice[: _MODELS_TRIED - 1], advice[-1]]
    ):
        actor = rows[one.action.figure] if isinstance(one.action, Activate) else -1
        turn = SIDES.index(other(side) if one.action == Choose("second") else side)
        handicap = _PRIOR * one.score / whole_stake(view.world)
        options.append(Option(one, (actor, 0, 0, -1, 0, -1, 0, 0, turn), handicap))
    return options


def _plans(
    view: State[World], figure: Figure, figures: list[Figure], field: battle.Field
) -> list[Option]:
    world, rows = view.world, {each.id: row for row, each in enumerate(figures)}
    plans, done = Plans(view, figure, is_wide=True), world.activation_of(figure)
    options: dict[Action[World], Option] = {}
    whole, actor = whole_stake(world), rows[figure.id]
    for advice in plans:
        deed, spend = advice.then or advice.action, advice.action
        is_known = isinstance(deed, Attack | Done) or deed in plans.maneuvers
        if deed in options or not is_known:
            continue
        made, to, blows = plans.maneuvers.get(deed), figure.at, 1
        blow = deed.blow(world) if isinstance(deed, Attack) else made and made.blow
        if isinstance(deed, Move | Charge):
            to = deed.to if isinstance(deed, Charge) else deed.path[-1]
        elif isinstance(deed, Attack) and not (deed.ranged or done.moved):
            blows = max(1, melee_attacks(world, figure) - done.attacks)
        strike: tuple[float, ...] = -1, 0, 0, 0
        if blow and (target := rows.get(blow.target.id)) is not None:
            usual = field.throws[actor, target, int(blow.ranged), battle.NEEDS]
            # A trial itself adds what a blow gains on a model that is down.
            bonus = usual - throw_of(world, blow)[0].needs - 4 * (blow.target.down > blow.ranged)
            strike = (
                target,
                blow.ranged,
                blows,
                bonus + URGED * (spend == Spend(figure.id, "attack")),
            )
        points = price_of(world, figure, spend.benefit) if isinstance(spend, Spend) else 0
        handicap = (_PRIOR * advice.score - _RISK * (made.risk if made else 0)) / whole
        row = actor, *to, *strike, points, SIDES.index(figure.side)
        options[deed] = Option(advice, row, handicap)
    return list(options.values())


def _winner(field: battle.Field, models: Floats, options: list[Option]) -> Advice:
    """Trials in heats, after each of which the worst plans drop out, but never the tactician's."""
    stakes, first, fought, waits = field.stakes, options[0], 0, False
    if stakes.round <= _PATIENCE or stakes.scored > 0:
        deeds = table([(*first.deed, each) for each in (0, 1)], battle.WAITS + 1)
        pressing, waiting = battle.trials(field, models, deeds, 200, 48)
        waits = waiting > pressing
    sums = dict.fromkeys(options, 0.0)
    for most, count in _HEATS:
        options = list(dict.fromkeys([first, *options]))[:most]
        deeds = table([(*option.deed, waits) for option in options], battle.WAITS + 1)
        for option, found in zip(
            options, battle.trials(field, models, deeds, fought, count), strict=True
        ):
            sums[option] += found
        fought += count
        # A point of models changes the chance the less, the more nearly the battle is decided.
        best = max(sums[option] for option in options) / fought
        weight = max(0.15, 4 * best * (1 - best))
        options.sort(key=lambda option: -sums[option] / fought - weight * option.handicap)
    won, chance = options[0].advice, sums[options[0]] / fought
    why = f"{won.why} It did best in trial battles, with about {round(20 * chance) * 5}% to win."
    return Advice(won.action, chance, why, won.then)

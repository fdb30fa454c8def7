"""The questions in which figures move, attack and cast: what they share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeAlias

from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Kinds, Menu, Play
from rulekeeper.games.saga.abilities.actions import UseAbility
from rulekeeper.games.saga.abilities.item_actions import Drop, Hand, Open, PickUp, manipulations
from rulekeeper.games.saga.abilities.spells import Cast, casts
from rulekeeper.games.saga.abilities.throwing import Hurl, hurls
from rulekeeper.games.saga.combat.attacks import Attack, attacks
from rulekeeper.games.saga.model.figures import CAUTIOUS, HEROES, OVERLORD, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.escape import Leave, departures
from rulekeeper.games.saga.movement.move import Jump, Leap, Move, allowance, jumps, leaps, moves
from rulekeeper.games.saga.turns.actions import Deed, absent, impossible
from rulekeeper.games.saga.turns.allies import Rally, rallies
from rulekeeper.games.saga.turns.gems import role_of

_BASE_DEEDS = (
    Move,
    Jump,
    Leap,
    Attack,
    Cast,
    PickUp,
    Hand,
    Drop,
    Open,
    Rally,
    Hurl,
    Leave,
    UseAbility,
)
_Lister: TypeAlias = Callable[[World, Figure], Iterable[Deed]]


@hook
def more_deeds(world: World, figure: Figure) -> Iterable[Deed]:
    """What else a figure can do now, besides the deeds of the base game."""
    return ()


def _kinds(world: World, figures: Sequence[Figure]) -> dict[str, Callable[[], list[Deed]]]:
    """What these figures can do, kind by kind, less the kinds that plainly none of them can."""
    ready = [figure for figure in figures if figure.ready]
    able: list[tuple[str, _Lister, Sequence[Figure]]] = [
        ("attack", attacks, ready),
        ("cast", casts, [figure for figure in figures if "spell-caster" in figure.skills]),
        ("move", moves, ready),
        ("jump", jumps, ready),
        ("leap", leaps, [figure for figure in ready if "leap" in figure.skills]),
    ]
    if heroes := [figure for figure in ready if figure.is_hero]:
        able += (
            ("rally", rallies, heroes),
            ("manipulate", manipulations, heroes),
            ("throw", hurls, heroes if world.plot.prizes or _has_orbs(heroes) else ()),
            ("leave", departures, heroes if world.board.exits else ()),
        )
    if more_deeds.is_used(world):
        able.append(("more", more_deeds, figures))
    return {kind: partial(_of_all, lister, world, who) for kind, lister, who in able if who}


def _has_orbs(heroes: Sequence[Figure]) -> bool:
    return any(item.burst for hero in heroes for item in hero.items)


def _of_all(lister: _Lister, world: World, figures: Sequence[Figure]) -> list[Deed]:
    found: list[Deed] = []
    for figure in figures:
        found += lister(world, figure)
    return found


def deeds(world: World, figure: Figure) -> list[Deed]:
    """What a figure can do now. Of its countless moves, one to each place."""
    return [deed for found in _kinds(world, [figure]).values() for deed in found()]


def rarer_deeds(world: World, figure: Figure) -> Sequence[Deed]:
    """What a figure can do now, besides moving, attacking, casting and handling things."""
    found = more_deeds(world, figure) if more_deeds.is_used(world) else ()
    if not (figure.ready and figure.profile.kind == "hero") or figure.stance == CAUTIOUS:
        return found
    leaves = departures(world, figure) if world.board.exits else ()
    return (*rallies(world, figure), *hurls(world, figure), *leaves, *found)


def can_act(world: World, figure: Figure) -> bool:
    """Quick where it has points to move with, as it mostly does."""
    return allowance(world, figure) > 0 or any(
        not isinstance(deed, Drop) for kind in _kinds(world, [figure]).values() for deed in kind()
    )


def commanded_by(world: World, role: str) -> list[Figure]:
    """The living figures that a role decides for."""
    return _of_the_role(world, role, world.living)


def actors(world: World, role: str) -> list[Figure]:
    """Those of them that may have a deed. Without being ready, only a caster can react."""
    if world.rules.has_plugins:  # One may give deeds to anyone.
        return commanded_by(world, role)
    able = [f for f in world.figures if f.zone and (f.ready or "spell-caster" in f.skills)]
    return _of_the_role(world, role, able)


def _of_the_role(world: World, role: str, figures: Iterable[Figure]) -> list[Figure]:
    if role == OVERLORD:
        return [figure for figure in figures if figure.side == OVERLORD]
    return [
        figure
        for figure in figures
        if figure.side == HEROES
        and (
            figure.id == role or (figure.profile.kind == "ally" and role_of(world, figure) == role)
        )
    ]


class EndTurn(Action[World], tag="saga.end-turn"):
    def label(self, world: World) -> str:
        return "End the turn"

    def run(self, play: Play[World]) -> None:
        play.world = play.world.with_turn(closed=True)


class Phase(Ask[World]):
    """A question of the turn sequence. It follows from the world, so it can be put afresh."""

    flow = put_afresh = True


class Consulting(Phase):
    """A question before the game, to which each hero has the same one answer."""


class ActionMenu(Phase, Menu[World]):
    """A role has its figures act, or does one of a few other things."""

    def others(self, world: World, role: str) -> Sequence[Action[World]]:
        """The answers that are no figure's deed. The first is the default."""
        raise NotImplementedError

    def refusal(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        """Why an answer that is no deed, and not among `others`, is refused."""
        return (NOT_ASKED,)

    def kinds(self, world: World, role: str) -> Kinds[World]:
        others = partial(self.others, world, role)
        return {"other": others, **_kinds(world, commanded_by(world, role))}

    def default(self, world: World, role: str) -> Action[World]:
        return self.others(world, role)[0]

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if not isinstance(action, Deed):
            return () if action in self.others(world, role) else self.refusal(world, role, action)
        if found := absent(world, action.figure):
            return found
        figure = world[action.figure]
        if role_of(world, figure) != role:
            return impossible(f"{figure.name} is someone else's to command.")
        if type(action) in _BASE_DEEDS:
            return tuple(action.objections(world))
        if action in more_deeds(world, figure):
            return ()
        return tuple(action.objections(world)) or (NOT_ASKED,)

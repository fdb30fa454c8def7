"""Clauses (h) and (i): sight from the figure's own eye, and partial cover."""

from collections.abc import Iterable

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.combat.modifiers import Blow, cover_dice, melee_objections
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.cards import Profile
from rulekeeper.games.saga.model.dice import ORANGE, YELLOW, Dice, given
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import HOUSE_SOURCE
from rulekeeper.games.saga.space.flat_terrain import flat
from rulekeeper.games.saga.space.sight import OWN_ZONE, Sight, past_borders, sight, sight_of_zone
from rulekeeper.geometry.solids.shapes import Point, Point3
from rulekeeper.geometry.solids.sight import first_in_the_way, sighting
from rulekeeper.memo import memo

rule = HouseRule(
    game="saga",
    id="true-sight",
    title="True sight",
    summary="Sight is from the figure's eye, and a partly hidden target gets a cover die.",
    source=f"{HOUSE_SOURCE} Clauses (h) and (i).",
    needs=("terrain-3d",),
    text=(
        "A target in the attacker's zone can always be shot at, but may claim cover. A target in "
        "another zone that is wholly hidden (weapons and the like that stick out do not count) "
        "cannot be attacked. Partial cover gives a passive die: yellow when most of the target "
        "shows, orange when a share of under {half} shows and it is in another zone."
    ),
    readings=(
        "The eye is at the top of the attacker, over the center of its base. The target is an "
        "upright rectangle, as wide as its base and as tall as the figure, through its center "
        "and facing the attacker. The visible share is by area, and only solids hide it.",
        "A share of 0.99 or more is whole, and 0.01 or less is none. Exactly {half} is yellow. In "
        "the same zone any cover, even total, is yellow.",
        "A zone is seen if its mark (3 above the surface, as on the flat board) or any figure "
        "there is.",
        "Passive defense means rolled free, with armor.",
        "A spell needs the same sight, but only a ranged attack meets cover.",
    ),
)
HALF = rule.setting("half", 0.5, "Cover is orange under this share", low=0.1, high=0.9, step=0.05)
_WHOLE, _NONE = 0.99, 0.01


def _eye(board: Board, at: Point, height: float) -> Point3:
    x, y, level = board.surface(at)
    return x, y, level + height


@memo(50_000)
def _showing(
    board: Board, start: Point, stature: float, at: Point, base: float, height: float
) -> tuple[Point3, Point3, float, tuple[Point, ...]]:
    """The eye, the target's middle, the share that shows, and the top of what hides the rest."""
    eye = _eye(board, start, stature)
    share, skyline = sighting(board.layout, eye, board.surface(at), base, height)
    # Corners are kept to 6 places, and that must not tip a share of exactly half.
    return eye, _eye(board, at, height / 2), round(share, 5), skyline


def _in_words(share: float, in_one_zone: bool, figure: str, target: str) -> Reason:
    if share > _NONE:
        return rule.says(f"{'All' if share >= _WHOLE else f'{share:.0%}'} of {target} shows.")
    if in_one_zone:
        return rule.says(
            f"{target} is hidden, but a target in the same zone can always be shot at."
        )
    return rule.says(f"{target} is in another zone, and wholly hidden from {figure}.")


@rule.replaces(sight)
def from_eye_to_target(world: World, figure: Figure, target: Figure) -> Sight:
    in_one_zone = figure.zone == target.zone
    view = _seen(
        world.board,
        figure.profile.height,
        figure.at,
        target.profile,
        target.at,
        in_one_zone,
        figure.name,
        target.name,
    )
    return view if in_one_zone or not world.borders else past_borders(world, view)


@memo(20_000)
def _seen(
    board: Board, stature: float, start: Point, size: Profile, at: Point, near: bool, *names: str
) -> Sight:
    eye, aim, share, skyline = _showing(board, start, stature, at, size.base, size.height)
    return Sight(share > _NONE or near, _in_words(share, near, *names), eye, aim, share, skyline)


@rule.replaces(sight_of_zone)
def by_its_mark_or_a_figure(world: World, figure: Figure, zone: str) -> Sight:
    name, eye = world.board.zone(zone).name, _eye(world.board, figure.at, figure.profile.height)
    mark = flat(world.board).eye(world.board.index[zone])
    if zone == figure.zone:
        return Sight(True, OWN_ZONE, eye, mark)
    for other in world.within(zone):
        if (view := sight(world, figure, other)).visible:
            return view
    if first_in_the_way(world.board.layout, eye, mark) is None:
        why = rule.says(f"{figure.name} sees the mark of {name}.")
        return past_borders(world, Sight(True, why, eye, mark))
    text = f"{figure.name} sees neither the mark of {name} nor anyone there."
    return Sight(False, rule.says(text), eye, mark)


@rule.adds(melee_objections)
def no_blow_at_the_unseen(world: World, attacker: Figure, target: Figure) -> Iterable[Reason]:
    if target.zone == attacker.zone or target.zone not in world.board.around[attacker.zone]:
        return ()
    view = sight(world, attacker, target)
    return () if view.visible else (view.reason,)


@rule.adds(cover_dice)
def partial_cover(world: World, blow: Blow) -> Iterable[Dice]:
    shooter, target = world[blow.figure], world[blow.target]
    share = sight(world, shooter, target).share
    if share is None or share >= _WHOLE:
        return ()
    heavy = share < HALF(world) and shooter.zone != target.zone
    return (given(rule, (ORANGE if heavy else YELLOW,), f"Cover, with {share:.0%} showing"),)

"""Pointing at an enemy: every amount of gems, with its odds."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.combat.attacks import Attack, weapons
from rulekeeper.games.saga.combat.modifiers import (
    Blow,
    attack_dice,
)
from rulekeeper.games.saga.combat.odds import damage_odds
from rulekeeper.games.saga.combat.resolve import most_guard
from rulekeeper.games.saga.model.dice import pooled, worded
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene import marks
from rulekeeper.games.saga.scene.charts import damage_chart, dice_sums
from rulekeeper.games.saga.scene.drawing.side_view import side_view
from rulekeeper.games.saga.scene.powers import (
    power_choice,
    power_preview,
    power_tools,
    power_warnings,
    powers_at,
)
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.scene.words import vitals
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.games.saga.turns.gems import most_gems
from rulekeeper.scene.parts import Choice, Preview, Tool
from rulekeeper.scene.presenter import within_budget
from rulekeeper.scene.svg import NOTHING
from rulekeeper.scene.tokens import BAD, ROUTE

_MOST_COMPARED = 6
_POINTING = Tool("auto", "Move or attack", "Point at a place, an enemy, a chest or an ally.")
HANDING = Tool("hand", "Give or take", "Point at a comrade in the zone.")


def arms(world: World, figure: Figure) -> dict[str, tuple[str, Attack]]:
    """Each way that it can attack, by its tool's id: the tool's words, and an attack to aim."""
    found = {}
    for ranged, verb in ((False, "Strike"), (True, "Shoot")):
        attack = Attack(figure.id, "", ranged, int(figure.is_hero))
        held = weapons(world, figure, ranged) if figure.is_hero else []
        for item in held:
            words = f"{'Throw' if ranged and item.thrown else verb}: {item.name}"
            found[f"{attack.space}:{item.id}"] = words, replace(attack, weapon=item.id)
        if not held and (not ranged or (figure.profile.ranged_dice and not figure.is_hero)):
            found[attack.space] = verb, attack
    return found


def tools(world: World, figure: Figure) -> list[Tool]:
    held = arms(world, figure)
    found = [Tool(key, words) for key, (words, _) in held.items()]
    in_company = figure.is_hero and sum(other.is_hero for other in world.within(figure.zone)) > 1
    has_a_choice = figure.is_hero and len(found) > 1
    return [_POINTING, *found * has_a_choice, *power_tools(world, figure), *[HANDING] * in_company]


def attack_preview(outlook: Outlook, figure: Figure, target: Figure) -> Preview:
    world, held = outlook.world, arms(outlook.world, figure)
    picked = held.get(outlook.viewer.tool)
    ideas = [replace(idea, target=target.id) for _, idea in ([picked] if picked else held.values())]
    legal = [idea for idea in ideas if not any(idea.objections(world))]
    casts = [] if picked else list(powers_at(world, figure, target))
    risks = [warning for cast in casts for warning in power_warnings(world, cast)]
    if casts and not legal:
        first, spells = power_preview(outlook, casts[0]), [power_choice(outlook, c) for c in casts]
        title = f"{'Cast' if isinstance(casts[0], Cast) else 'Aim'} at {target.name}"
        return replace(first, title=title, choices=spells, lines=[vitals(target)], warnings=risks)
    near = figure.zone == target.zone
    attack = legal[0] if legal else min(ideas, key=lambda idea: idea.ranged == near)
    view = (
        side_view(world, figure, target, sight(world, figure, target)) if attack.ranged else NOTHING
    )
    title = f"{'Shoot at' if attack.ranged else 'Attack'} {target.name}"
    if not legal:
        return Preview(
            title,
            objections=tuple(attack.objections(world)),
            refused=outlook.overrulable(attack),
            lines=[vitals(target)],
            overlay=marks.aim(outlook.board_view, figure, [target], BAD),
            picture=view,
        )
    if figure.is_hero:
        most = min(most_gems(world, figure, attack.space), _MOST_COMPARED)
        legal = [replace(attack, gems=gems) for gems in range(1, most + 1)]
    choices = [_attack_choice(outlook, each) for each in legal]
    return Preview(
        title,
        [*choices, *(power_choice(outlook, cast) for cast in casts)],
        sums=dice_sums(world, attack.blow(world), attack.remarks(world)),
        lines=[f"{vitals(target)} {_if_guarded(world, legal[-1].blow(world))}"],
        warnings=[*_warnings(world, figure, attack), *risks],
        overlay=marks.aim(outlook.board_view, figure, [target], ROUTE),
        picture=view,
    )


def _attack_choice(outlook: Outlook, attack: Attack) -> Choice:
    world, blow = outlook.world, attack.blow(outlook.world)
    figure, life = world[attack.figure], world[attack.target].life
    dice = attack_dice(world, blow)
    return Choice(
        several(attack.gems, "gem") if figure.is_hero else "Shoot" if attack.ranged else "Attack",
        outlook.plays(figure, attack),
        worded(dice[0].pool if blow.gems else pooled(dice)),
        charts=within_budget(lambda: [damage_chart(damage_odds(world, blow), life)]),
    )


def _if_guarded(world: World, blow: Blow) -> str:
    if not (gems := most_guard(world, blow)):
        return "There are no gems to guard with."
    return f"The odds are before any guard, for which there are up to {several(gems, 'gem')}."


def _warnings(world: World, figure: Figure, attack: Attack) -> Iterator[str]:
    mates = [f for f in world.on_tile(figure.tile) if f is not figure and f.alive and figure.tile]
    if any(mate.free_points == mate.pace > 0 and not mate.attacked for mate in mates):
        yield "This ends the free movement of the whole tile, and some have not moved."
    if figure.is_hero and figure.walked and figure.free_points:
        yield f"This forfeits {several(figure.free_points, 'free movement point')}."
    if "counterattack" in world[attack.target].skills and not attack.ranged:
        yield f"{world.name(attack.target)} strikes back if it survives."
    if attack.ranged and (item := attack.item(world)) and item.thrown:
        yield f"{item.name} lands in the target's zone."

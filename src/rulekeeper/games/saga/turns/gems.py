"""Whose gems pay for a figure, and how many it may use."""

from collections.abc import Iterable

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.engine.steps import Play
from rulekeeper.engine.words import several
from rulekeeper.games.saga.model.figures import OVERLORD, Figure, piled
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import ALLIES, EXERTION, GEMS, UNITS
from rulekeeper.games.saga.turns.actions import MOST_GEMS


@procedure
def right_to_command(world: World, hero: Figure, ally: Figure) -> tuple[bool, Reason]:
    """Whether a hero may activate an ally, and why."""
    leads = "leadership" in hero.skills
    return leads, ALLIES.says(f"{hero.name} has {'' if leads else 'no '}Leadership.")


def commanders(world: World, ally: Figure) -> list[Figure]:
    return [hero for hero in world.heroes if right_to_command(world, hero, ally)[0]]


def payer(world: World, figure: Figure) -> Figure | None:
    """The hero who pays and decides for a hero or an ally."""
    if (kind := figure.profile.kind) != "ally":
        return figure if kind == "hero" else None
    hero = world.find(figure.patron)
    stays = hero and hero.zone and (figure.ready or hero.gems.reserve)
    if hero and stays and right_to_command(world, hero, figure)[0]:
        return hero
    return max(commanders(world, figure), key=lambda hero: hero.gems.reserve, default=None)


def role_of(world: World, figure: Figure) -> str:
    """Who decides for a figure. An ally that nobody commands falls to the first hero."""
    if figure.side == OVERLORD:
        return OVERLORD
    if figure.profile.kind == "hero":
        return figure.id
    hero = payer(world, figure) or next(iter(world.heroes), None)
    return hero.id if hero else next((f.id for f in world.figures if f.is_hero), OVERLORD)


@procedure
def own_gems(world: World, figure: Figure, space: str) -> int:
    """Those among a figure's marks that it may spend on a space."""
    return 0


def funds(world: World, figure: Figure, space: str) -> int:
    """The gems at hand for a figure to spend on a space, limits aside."""
    own = own_gems(world, figure, space) if figure.marks else 0
    if figure.side == OVERLORD:
        if world.plot.automatic:
            is_free = space.startswith("spell:") and figure.ready and not figure.attacked
            return own + MOST_GEMS * is_free
        return own + world.overlord.reserve
    hero = payer(world, figure) if figure.profile.kind != "hero" else figure
    return own + hero.gems.reserve if hero else own


@procedure
def pay(world: World, play: Play[World], figure: Figure, gems: int, space: str) -> None:
    """Moves gems from the Reserve that serves a figure onto a space."""
    if figure.side == OVERLORD:
        play.world = replace(world, overlord=world.overlord.spending(gems, space))
    elif hero := payer(world, figure):
        pile = space if figure.is_hero or space.startswith("spell:") else "allies"
        play.world = world.with_figures(replace(hero, gems=hero.gems.spending(gems, pile)))


def spend(play: Play[World], figure: str, gems: int, space: str) -> None:
    if gems > 0:
        spender = play.world[figure]
        spender = replace(spender, exerted=piled(spender.exerted, space, gems))
        pay(play.world.with_figures(spender), play, spender, gems, space)


@hook
def exertion_modifiers(world: World, figure: Figure, space: str) -> Iterable[Reason]:
    """Terms added to a figure's limit of gems for `melee`, `ranged`, `move` or `manipulate`."""
    return ()


def whole_limit(world: World, figure: Figure, space: str) -> int:
    sheet = figure.profile
    most: int = getattr(sheet.exertion, space) if sheet.kind == "hero" else sheet.move
    if exertion_modifiers.is_used(world):
        return max(0, most + whole_total(exertion_modifiers(world, figure, space)))
    return most


def limit(world: World, figure: Figure, space: str) -> int:
    """What is left of it this turn."""
    most = whole_limit(world, figure, space)
    return max(0, most - figure.exertion(space)) if figure.exerted else most


def most_gems(world: World, figure: Figure, space: str) -> int:
    gems = funds(world, figure, space)
    return gems and min(gems, limit(world, figure, space))


def shortage(world: World, figure: Figure, gems: int, space: str) -> tuple[Reason, ...]:
    if gems <= (there := funds(world, figure, space)):
        return ()
    return (GEMS.says(f"That takes {several(gems, 'gem')}, with {there} in Reserve."),)


def overspending(world: World, figure: Figure, gems: int, space: str) -> tuple[Reason, ...]:
    found = shortage(world, figure, gems, space)
    if gems <= (left := limit(world, figure, space)):
        return found
    takes = f"That takes {several(gems, 'gem')}, and {figure.name}"
    if figure.is_hero:
        why = EXERTION.says(f"{takes} may put only {left} more on {space} this turn.")
    else:
        why = UNITS.says(f"{takes} may buy only {several(left, 'more point')}.")
    return *found, why, *exertion_modifiers(world, figure, space)

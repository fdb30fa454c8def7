"""When the party gives up for today."""

from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World

_SPENT = 0.45
"""The share of its full strength below which a party turns back."""
_A_POTION = 2


def _strength(hero: Figure) -> int:
    return hero.wounds + hero.fate + _A_POTION * any(item.heals for item in hero.items)


def should_retreat(world: World) -> bool:
    """Once one hero has left, the rest follow."""
    if not world.quest.may_return:
        return False
    if any(figure.hero for figure in world.departed):
        return True
    living = [figure for figure in world.figures if figure.hero]
    # A party that sets out with its dead unburied must not turn back at the door.
    dead = [figure for figure in world.fallen if figure.hero] if _has_fought(world) else []
    full = sum(hero.max_wounds + hero.max_fate for hero in (*living, *dead))
    return sum(map(_strength, living)) < _SPENT * full


def _has_fought(world: World) -> bool:
    return any(not figure.in_party for figure in world.fallen)

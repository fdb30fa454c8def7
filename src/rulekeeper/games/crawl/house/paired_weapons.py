"""A warrior with two one-handed weapons strikes with each."""

from rulekeeper.engine.rules import HouseRule
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.combat.melee import blows
from rulekeeper.games.crawl.model.equipment import MAIN, OFF, fighting_hands, in_hand
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE

RULE = HouseRule(
    game="crawl",
    id="paired-weapons",
    title="Paired weapons",
    summary="A warrior with two one-handed weapons strikes with each.",
    text=(
        "Two one-handed weapons, and thus no shield, give a warrior a blow with each per "
        "attack action. Wizards and other professions do not, unless their profession says "
        "so. A berserk warrior with paired weapons makes 3 attacks in the turn."
    ),
    readings=(
        "The main hand strikes first (and third). Each attack is finished, free attacks "
        "included, before the next, and may pick its own target.",
        "Each weapon has its own reach. To begin on a target that only the off hand reaches is "
        "to give up the main hand's first blow.",
        "A berserker is a warrior, and so is a monster with no other profession. A "
        "profession says so with the trait pairs-weapons.",
    ),
    source=HOUSE_SOURCE,
)


def _is_paired(world: World, figure: Figure) -> bool:
    if figure.profession not in ("warrior", "berserker") and "pairs-weapons" not in figure.traits:
        return False
    if figure.off_hand is None or figure.off_hand.kind != "weapon":
        return False
    weapons = in_hand(world, figure, MAIN), in_hand(world, figure, OFF)
    return not any(weapon.two_handed or weapon.like == "unarmed" for weapon in weapons)


@RULE.replaces(fighting_hands)
def both_hands(world: World, figure: Figure) -> tuple[str, ...]:
    return (MAIN, OFF) if _is_paired(world, figure) else (MAIN,)


@RULE.replaces(blows)
def a_blow_with_each(world: World, figure: Figure) -> tuple[str, ...]:
    if not _is_paired(world, figure):
        return blows.base(world, figure)
    return (MAIN, OFF, MAIN) if is_berserk(figure) else (MAIN, OFF)

"""Actions, spells and potions that the tactician was never taught: each is tried by its odds."""

from collections.abc import Iterator
from itertools import islice

from rulekeeper.engine.game import Advice
from rulekeeper.engine.own import OwnAction
from rulekeeper.engine.steps import State
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.spells import TEMPLATE, spell_of
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics.items import has_finds, instant_potions
from rulekeeper.games.crawl.tactics.melee import ZEAL
from rulekeeper.games.crawl.tactics.outcomes import MOST_TRIED, outcome, unseen_gain
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.spells import untaught_spells
from rulekeeper.games.crawl.turns.actions import Deed

_NOTICEABLE = 0.005
_FIRST = 3
"""Added for what leaves the attack to come, so that it is done before that ends the turn."""


def _action_of(world: World, deed: Deed) -> OwnAction | None:
    if isinstance(deed, Cast):
        return spell_of(world, deed.spell).action
    return deed.use.written(world) if isinstance(deed, UseAbility) else None


def _worth_trying(look: Outlook) -> list[Deed]:
    world, me = look.world, look.me
    found = [
        deed
        for deed in look.own_deeds
        if not (deed.is_rare or deed.purpose)
        if not (isinstance(deed, Cast) and spell_of(world, deed.spell).aim == TEMPLATE)
    ]
    if me.spells:
        found += untaught_spells(look)
    if has_finds(me):
        found += instant_potions(look)
    return found


def novel_deeds(view: State[World], role: str, look: Outlook) -> Iterator[Advice]:
    world, deeds = look.world, _worth_trying(look)
    for deed in islice(filter(look.may, deeds), MOST_TRIED) if deeds else ():
        action = _action_of(world, deed)
        cost = action.cost if action else ""
        if action and cost == "free" and not (action.limit or action.spend) and look.turn.begun:
            continue  # It could be done for ever.
        if (gained := outcome(view, role, deed) + unseen_gain(world, look.me, deed)) > _NOTICEABLE:
            is_spare = cost == "free" or (cost == "move" and look.is_engaged)
            why = f"By its odds, this pays: {deed.label(world)}."
            yield Advice(deed, ZEAL + gained + _FIRST * is_spare, why)

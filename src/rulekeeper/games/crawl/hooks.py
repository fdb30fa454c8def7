"""The public hooks for a house rule of your own, and the types that they speak of."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Do, Play
from rulekeeper.games.crawl.blows import Blow, Line, to_hit
from rulekeeper.games.crawl.checks import Check
from rulekeeper.games.crawl.deeds import (
    Deed,
    action_spent,
    more_deeds,
    move_spent,
    no_action,
    no_whole_move,
)
from rulekeeper.games.crawl.exploring import gm_phase_begins
from rulekeeper.games.crawl.figures import HEROES, MONSTERS, Figure, Item, Mark
from rulekeeper.games.crawl.gear import stat
from rulekeeper.games.crawl.harm import damage, heal
from rulekeeper.games.crawl.missiles import shot_dice
from rulekeeper.games.crawl.sight import sees
from rulekeeper.games.crawl.space import adjacent, distance
from rulekeeper.games.crawl.striking import before_blow
from rulekeeper.games.crawl.world import World, public

__all__ = [
    "HEROES",
    "MONSTERS",
    "Action",
    "Blow",
    "Check",
    "Deed",
    "Do",
    "Event",
    "Figure",
    "HouseRule",
    "Item",
    "Line",
    "Mark",
    "Play",
    "Reason",
    "World",
    "action_spent",
    "adjacent",
    "before_blow",
    "damage",
    "distance",
    "gm_phase_begins",
    "heal",
    "more_deeds",
    "move_spent",
    "no_action",
    "no_whole_move",
    "public",
    "replace",
    "sees",
    "shot_dice",
    "stat",
    "to_hit",
]

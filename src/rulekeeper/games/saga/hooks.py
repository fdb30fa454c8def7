"""The public hooks for a house rule of your own, and the types that they speak of."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play
from rulekeeper.games.saga.acting import more_deeds
from rulekeeper.games.saga.blows import (
    Blow,
    attack_dice,
    attack_modifiers,
    cover_dice,
    melee_objections,
)
from rulekeeper.games.saga.deeds import Deed
from rulekeeper.games.saga.dice import ORANGE, RED, YELLOW, Dice, given
from rulekeeper.games.saga.figures import HEROES, OVERLORD, Figure, Mark
from rulekeeper.games.saga.purse import spend
from rulekeeper.games.saga.turns import turn_closes, turn_opens
from rulekeeper.games.saga.world import World
from rulekeeper.games.saga.wounds import after_wound, heal, hurt

__all__ = [
    "HEROES",
    "ORANGE",
    "OVERLORD",
    "RED",
    "YELLOW",
    "Blow",
    "Deed",
    "Dice",
    "Do",
    "Event",
    "Figure",
    "HouseRule",
    "Mark",
    "Play",
    "Reason",
    "World",
    "after_wound",
    "attack_dice",
    "attack_modifiers",
    "cover_dice",
    "given",
    "heal",
    "hurt",
    "melee_objections",
    "more_deeds",
    "replace",
    "spend",
    "turn_closes",
    "turn_opens",
]

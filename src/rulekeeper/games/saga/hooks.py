"""All that a house rule of your own needs: the hooks, and the types that they speak of."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Aside, Do, Play
from rulekeeper.games.saga.acting import deeds
from rulekeeper.games.saga.allies import after_rally
from rulekeeper.games.saga.blows import (
    Blow,
    attack_dice,
    attack_modifiers,
    contact_objections,
    cover_dice,
    elevation_dice,
    melee_objections,
    on_one_level,
)
from rulekeeper.games.saga.deeds import Deed
from rulekeeper.games.saga.dice import ORANGE, RED, YELLOW, Dice, given
from rulekeeper.games.saga.figures import HEROES, OVERLORD, Figure, Mark
from rulekeeper.games.saga.flat import terrain_for
from rulekeeper.games.saga.heroes_turn import (
    asides,
    decisions_to_activate,
    decisions_to_end_turn,
    heroes_question,
    heroes_talk_freely,
    is_active,
)
from rulekeeper.games.saga.hindrance import blocking_lapses, out_of_touch
from rulekeeper.games.saga.purse import funds, pay, right_to_command, spend
from rulekeeper.games.saga.sight import Sight, sight, sight_of_zone
from rulekeeper.games.saga.turns import turn_closes, turn_opens
from rulekeeper.games.saga.world import World
from rulekeeper.games.saga.wounds import after_wound, heal, hurt

__all__ = [
    "HEROES",
    "ORANGE",
    "OVERLORD",
    "RED",
    "YELLOW",
    "Aside",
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
    "Sight",
    "World",
    "after_rally",
    "after_wound",
    "asides",
    "attack_dice",
    "attack_modifiers",
    "blocking_lapses",
    "contact_objections",
    "cover_dice",
    "decisions_to_activate",
    "decisions_to_end_turn",
    "deeds",
    "elevation_dice",
    "funds",
    "given",
    "heal",
    "heroes_question",
    "heroes_talk_freely",
    "hurt",
    "is_active",
    "melee_objections",
    "on_one_level",
    "out_of_touch",
    "pay",
    "replace",
    "right_to_command",
    "sight",
    "sight_of_zone",
    "spend",
    "terrain_for",
    "turn_closes",
    "turn_opens",
]

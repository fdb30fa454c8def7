"""All that a house rule of your own needs: the hooks, and the types that they speak of."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Aside, Do, Option, Play, Question, Step
from rulekeeper.games.crawl.blows import (
    Aim,
    Blow,
    Kill,
    Line,
    Strike,
    after_use,
    before_blow,
    follow_ups,
    lines,
    to_hit,
)
from rulekeeper.games.crawl.checks import Check
from rulekeeper.games.crawl.counters import counter_faces
from rulekeeper.games.crawl.creation import starting_terms
from rulekeeper.games.crawl.deeds import (
    Deed,
    OfferedAside,
    action_spent,
    more_asides,
    more_deeds,
    move_spent,
    no_action,
    no_whole_move,
)
from rulekeeper.games.crawl.exploring import gm_phase_begins, when_laid
from rulekeeper.games.crawl.figures import HEROES, MONSTERS, Figure, Item, Mark
from rulekeeper.games.crawl.gear import Boost, magic_objections, stat, wizard_objection
from rulekeeper.games.crawl.harm import damage, heal, wound
from rulekeeper.games.crawl.laying import laying_objections
from rulekeeper.games.crawl.leaping import leap_objections, leap_purpose, leap_squares
from rulekeeper.games.crawl.melee import attack_remarks, blows, out_of_reach
from rulekeeper.games.crawl.missiles import shot_dice
from rulekeeper.games.crawl.moving import Bar, Hazard, SetOff, bars, hazards, restraints, run_roll
from rulekeeper.games.crawl.order import choosing_leader, order_setter
from rulekeeper.games.crawl.routes import lanes, passable, passing_remarks
from rulekeeper.games.crawl.space import (
    adjacent,
    compass,
    distance,
    hidden_from,
    lights,
    sees,
    threatening,
    unlit,
)
from rulekeeper.games.crawl.sway import sway_objections
from rulekeeper.games.crawl.treasure import finding
from rulekeeper.games.crawl.world import GM, World, call_off, public

__all__ = [
    "GM",
    "HEROES",
    "MONSTERS",
    "Action",
    "Aim",
    "Aside",
    "Bar",
    "Blow",
    "Boost",
    "Check",
    "Deed",
    "Do",
    "Event",
    "Figure",
    "Hazard",
    "HouseRule",
    "Item",
    "Kill",
    "Line",
    "Mark",
    "OfferedAside",
    "Option",
    "Play",
    "Question",
    "Reason",
    "SetOff",
    "Step",
    "Strike",
    "World",
    "action_spent",
    "adjacent",
    "after_use",
    "attack_remarks",
    "bars",
    "before_blow",
    "blows",
    "call_off",
    "choosing_leader",
    "compass",
    "counter_faces",
    "damage",
    "distance",
    "finding",
    "follow_ups",
    "gm_phase_begins",
    "hazards",
    "heal",
    "hidden_from",
    "lanes",
    "laying_objections",
    "leap_objections",
    "leap_purpose",
    "leap_squares",
    "lights",
    "lines",
    "magic_objections",
    "more_asides",
    "more_deeds",
    "move_spent",
    "no_action",
    "no_whole_move",
    "order_setter",
    "out_of_reach",
    "passable",
    "passing_remarks",
    "public",
    "replace",
    "restraints",
    "run_roll",
    "sees",
    "shot_dice",
    "starting_terms",
    "stat",
    "sway_objections",
    "threatening",
    "to_hit",
    "unlit",
    "when_laid",
    "wizard_objection",
    "wound",
]

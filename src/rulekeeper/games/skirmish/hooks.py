"""All that a house rule for the skirmish needs: its hooks, and the types that they pass."""

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Do, Play
from rulekeeper.games.skirmish.activation import offered_actions, on_activation
from rulekeeper.games.skirmish.blows import (
    Blow,
    armor_terms,
    attack_terms,
    blow_objections,
    web_penalty,
)
from rulekeeper.games.skirmish.board import Feature, footing, part_as_played
from rulekeeper.games.skirmish.harm import Hurt, on_knock_down
from rulekeeper.games.skirmish.paths import Toll, max_toll
from rulekeeper.games.skirmish.sight import sees
from rulekeeper.games.skirmish.terrain.kinds import Kind, Part
from rulekeeper.games.skirmish.world import Figure, World
from rulekeeper.geometry.plane.tracks import Span

__all__ = [
    "Action",
    "Blow",
    "Do",
    "Event",
    "Feature",
    "Figure",
    "HouseRule",
    "Hurt",
    "Kind",
    "Part",
    "Play",
    "Reason",
    "Span",
    "Toll",
    "World",
    "armor_terms",
    "attack_terms",
    "blow_objections",
    "footing",
    "max_toll",
    "offered_actions",
    "on_activation",
    "on_knock_down",
    "part_as_played",
    "sees",
    "web_penalty",
]

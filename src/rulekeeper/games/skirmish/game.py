"""The skirmish, as the rest of Rulekeeper meets it."""

import random
from collections.abc import Mapping, Sequence
from itertools import chain
from types import MappingProxyType

from rulekeeper.engine.estimates import LazyAdvice, legal_advice
from rulekeeper.engine.game import Advice, Answer, Document, Game, Role
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.referee import Result, begin
from rulekeeper.engine.rules import Rule, Rules
from rulekeeper.engine.steps import State
from rulekeeper.files.forms import read_form
from rulekeeper.games.skirmish import rulebook, tactics, upgrades
from rulekeeper.games.skirmish.abilities.bindings import WORDS
from rulekeeper.games.skirmish.files.board import pool_of
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.games.skirmish.files.figures import bundled_models
from rulekeeper.games.skirmish.files.forms import PositionForm
from rulekeeper.games.skirmish.files.setup import battle_mistakes, world_from, world_of
from rulekeeper.games.skirmish.files.terrain_text import kind_text
from rulekeeper.games.skirmish.house import SWITCHES, web_whole_distance
from rulekeeper.games.skirmish.model.world import SIDES, World
from rulekeeper.games.skirmish.referee import ask, overrides
from rulekeeper.games.skirmish.tactics import planning
from rulekeeper.games.skirmish.tactics.leads import leads
from rulekeeper.games.skirmish.turns.deployment import Muster, waiting
from rulekeeper.games.skirmish.turns.sequence import NewRound
from rulekeeper.games.skirmish.turns.terrain_setup import Scouting
from rulekeeper.own_rules.reading import bundled_rule

__all__ = ["GAME", "overrides", "upgrades"]
"""Records name these by tag, so they must be loaded with the game."""


_TERRAIN = (
    *(
        Rule(
            id=kind.id,
            title=kind.title,
            kind="terrain",
            text=kind_text(kind),
            readings=kind.readings,
            source=rulebook.SHEET,
        )
        for kind in bundled_kinds().values()
    ),
    rulebook.ELEVATION,
    rulebook.SCENARIO_TERRAIN,
)
_ABILITIES = [
    bundled_rule(rule)
    for rule in WORDS.bundled()
    if all(rule.id != base.id for base in rulebook.BASE_GAME)
]


class Skirmish(Game[World]):
    id = "skirmish"
    title = "Skirmish"
    summary = "Two warbands fight on an open table, measured in inches, among 29 kinds of terrain."
    credit = (
        "The terrain is that of the D&D Chainmail miniatures game (Wizards of the Coast, 2002). "
        "Its rulebook was not available, so the base game is ours, in its manner."
    )
    sides = MappingProxyType({"red": "Red", "blue": "Blue"})
    reference = (*rulebook.GEOMETRY, *_TERRAIN, *SWITCHES, *rulebook.BASE_GAME, *_ABILITIES)

    def start(self, scenario: Document, rules: Rules) -> Result[World]:
        form = read_form(PositionForm, scenario)
        world = world_from(form, rules)
        if mistakes := list(battle_mistakes(form, world)):
            raise BadInputError(*mistakes)
        pieces = form.placement.pieces if form.placement else 0
        if pieces or all(waiting(world, side) for side in SIDES):
            return begin(world, Scouting(pool=pool_of(form), pieces=pieces), NewRound())
        return begin(world, *map(Muster, SIDES), NewRound())

    def answer(self, position: Document, rules: Rules, question: Document) -> Answer:
        return ask.answer(world_of(position, rules), question)

    def roles(self, world: World) -> Sequence[Role]:
        return [Role(side.id, side.id, side.name) for side in world.sides]

    def known_to(self, state: State[World], side: str) -> State[World]:
        """A skirmish has no secrets."""
        return state

    def default_switches(self) -> Sequence[str]:
        return [web_whole_distance.RULE.id]

    def advise(self, view: State[World], role: str) -> Sequence[Advice]:
        advice = tactics.advise(view, role)
        own = view.world.rules.own
        forbids = own and any(rule.refusals for rule in own)
        return legal_advice(view, role, advice) if forbids else advice

    def plan(self, view: State[World], role: str, chance: random.Random) -> Advice:
        planned = planning.plan(view, role)
        return legal_advice(view, role, LazyAdvice(chain([planned], self.advise(view, role))))[0]

    def leads(self, state: State[World], side: str) -> Mapping[str, float]:
        return leads(state.world, side)


GAME = Skirmish()
WORDS.bundled_ids = bundled_kinds
WORDS.catalogs["profile"] = lambda: bundled_models().profiles
WORDS.catalogs["type"] = lambda: {card.type for card in bundled_models().profiles.values()}

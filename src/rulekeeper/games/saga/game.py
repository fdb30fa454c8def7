"""The saga game, as the rest of Rulekeeper sees it."""

import random
from collections.abc import Mapping, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import legal_advice
from rulekeeper.engine.game import Advice, Answer, Document, Game, Role
from rulekeeper.engine.hooks import opening_steps
from rulekeeper.engine.referee import Result, begin
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Aside, State
from rulekeeper.games.saga import tactics, upgrades
from rulekeeper.games.saga.abilities.vocabulary import WORDS
from rulekeeper.games.saga.files.catalog import bundled_content, stock_items
from rulekeeper.games.saga.files.setup import read_world
from rulekeeper.games.saga.house import (
    crowd_cover,
    first_to_speak,
    height_advantage,
    leader_gem,
    scenario_allies,
    spell_refund,
    table_talk,
    terrain_3d,
    true_sight,
    wounded_blockers,
)
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD
from rulekeeper.games.saga.model.views import heroes_view, imagined
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.referee import ask, overrides
from rulekeeper.games.saga.rulebook import BASE_RULES
from rulekeeper.games.saga.tactics import planning
from rulekeeper.games.saga.tactics.leads import leads
from rulekeeper.games.saga.turns.heroes_turn import asides, heroes_talk_freely
from rulekeeper.games.saga.turns.hiding import Hiding
from rulekeeper.games.saga.turns.sequence import OpenTurn
from rulekeeper.memo import memo

__all__ = ["GAME", "overrides", "upgrades"]
"""Records name the overrides by tag and may need the upgrades, so both load with the game."""

_HOUSE_RULES = (
    spell_refund.rule,
    terrain_3d.rule,
    height_advantage.rule,
    true_sight.rule,
    crowd_cover.rule,
    table_talk.rule,
    first_to_speak.rule,
    wounded_blockers.rule,
    scenario_allies.rule,
    leader_gem.rule,
)


@memo(64)
def _may_forbid(rules: Rules) -> bool:
    """Own rules that only change what comes of an action leave the tactician's advice legal."""
    return any(
        rule.refusals
        or rule.grants
        or rule.actions
        or any(WORDS.numbers[modifier.to].limits_choices for modifier in rule.modifiers)
        for rule in rules.own
    )


class Saga(Game[World]):
    id = "saga"
    title = "Saga"
    summary = "Heroes spend energy gems against an Overlord, among real 3D scenery."
    credit = "In the manner of Conan (Monolith, 2016), with a fan's house rules for 3D terrain."
    sides = {HEROES: "Heroes", OVERLORD: "Overlord"}  # noqa: RUF012
    reference = (*BASE_RULES, *_HOUSE_RULES)

    def start(self, scenario: Document, rules: Rules) -> Result[World]:
        world = read_world(scenario, rules, to_play=True)
        hiding = map(Hiding, range(len(world.hidden)))
        return begin(world, *hiding, *opening_steps(world), OpenTurn(world.plot.first))

    def answer(self, position: Document, rules: Rules, question: Document) -> Answer:
        return ask.answer(read_world(position, rules), question)

    def roles(self, world: World) -> Sequence[Role]:
        heroes = (Role(f.id, HEROES, f.name) for f in world.figures if f.is_hero)
        return (*heroes, Role(OVERLORD, OVERLORD, "Overlord"))

    def known_to(self, state: State[World], side: str) -> State[World]:
        return state if side == OVERLORD else heroes_view(state)

    def imagine(self, view: State[World], chance: random.Random) -> State[World]:
        return replace(view, world=imagined(view.world, stock_items(), chance))

    def advise(self, view: State[World], role: str) -> Sequence[Advice]:
        advice = tactics.advise(view, role)
        return legal_advice(view, role, advice) if _may_forbid(view.world.rules) else advice

    def plan(self, view: State[World], role: str, chance: random.Random) -> Advice:
        return legal_advice(view, role, planning.plan(view, role))[0]

    def leads(self, state: State[World], side: str) -> Mapping[str, float]:
        return leads(state)

    def asides(self, view: State[World], role: str) -> Sequence[Aside[World]]:
        hero = view.world.find(role)
        return asides(view.world, hero) if hero and hero.is_hero and hero.alive else ()

    def talks_freely(self, world: World, side: str) -> bool:
        return side != HEROES or heroes_talk_freely(world)


GAME = Saga()
WORDS.bundled_ids = stock_items
WORDS.catalogs |= {"zone": tuple, "chest": tuple, "track": tuple, "item": stock_items}
WORDS.catalogs["profile"] = lambda: [
    n for n, p in bundled_content().profiles.items() if p.kind != "hero"
]

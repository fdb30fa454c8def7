"""The crawl, as the engine sees it."""

import random
from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice, Answer, Document, Game, Role
from rulekeeper.engine.mistakes import Mistake
from rulekeeper.engine.referee import Result
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Aside, State
from rulekeeper.games.crawl import upgrades
from rulekeeper.games.crawl.abilities.needs import from_now_on
from rulekeeper.games.crawl.dungeon.plot_rules import PLOT_RULES
from rulekeeper.games.crawl.dungeon.plot_words import WORDS
from rulekeeper.games.crawl.files import setup, winnable
from rulekeeper.games.crawl.files.catalog import bundled
from rulekeeper.games.crawl.house import HOUSE_RULES
from rulekeeper.games.crawl.model import views
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS
from rulekeeper.games.crawl.model.secrets import Library
from rulekeeper.games.crawl.model.world import GM, World
from rulekeeper.games.crawl.referee import ask, overrides
from rulekeeper.games.crawl.rulebook import BASE_RULES
from rulekeeper.games.crawl.tactics import advise
from rulekeeper.games.crawl.tactics.leads import leads
from rulekeeper.games.crawl.tactics.planning import plan
from rulekeeper.games.crawl.turns.menu import asides
from rulekeeper.games.crawl.turns.victory import is_only_leaving_left
from rulekeeper.own_rules.reading import bundled_rule

__all__ = ["GAME", "overrides", "upgrades"]
"""Records name the overrides by tag and may need the upgrades, so both load with the game."""


@cache
def _usual_library() -> Library:
    return bundled().library()


class Crawl(Game[World]):
    id = "crawl"
    title = "Crawl"
    summary = "Heroes explore a dungeon of squares, against a game master who keeps its secrets."
    credit = (
        "In the manner of Advanced HeroQuest (Games Workshop, 1989). The twenty house rules are "
        "Greywolf's (greywolf.critter.net/ahq)."
    )
    sides = MappingProxyType({HEROES: "Heroes", MONSTERS: "Game master"})
    gm = MONSTERS
    reference = (
        *BASE_RULES,
        *PLOT_RULES,
        *(bundled_rule(r) for r in WORDS.bundled() if r.kind != "house"),
        *HOUSE_RULES,
    )

    def start(self, scenario: Document, rules: Rules) -> Result[World]:
        return setup.opening(scenario, from_now_on(rules))

    def answer(self, position: Document, rules: Rules, question: Document) -> Answer:
        return ask.answer(setup.position(position, rules), question)

    def roles(self, world: World) -> Sequence[Role]:
        names = {f.id: f.name for f in world.figures + world.fallen + world.departed if f.hero}
        heroes = [Role(hero, HEROES, names.get(hero, "A new hero")) for hero in sorted(world.order)]
        return [*heroes, Role(GM, MONSTERS, "Game master")]

    def known_to(self, state: State[World], side: str) -> State[World]:
        if side == MONSTERS:
            return state
        view = views.heroes_view(state)
        if not is_only_leaving_left(state.world):
            return view
        quest = replace(view.world.quest, only_leaving=True)
        return replace(view, world=replace(view.world, quest=quest))

    def warnings(self, scenario: Document, rules: Rules) -> Sequence[Mistake]:
        return winnable.warnings(scenario, rules)

    def advise(self, view: State[World], role: str) -> Sequence[Advice]:
        return advise(view, role)

    def plan(self, view: State[World], role: str, chance: random.Random) -> Advice:
        return plan(view, role)

    def leads(self, state: State[World], side: str) -> Mapping[str, float]:
        return leads(state, side)

    def asides(self, view: State[World], role: str) -> Sequence[Aside[World]]:
        return asides(view, role)

    def imagine(self, view: State[World], chance: random.Random) -> State[World]:
        return view if view.world.secrets.rooms else views.imagined(view, _usual_library(), chance)


GAME = Crawl()
WORDS.catalogs |= {"section": tuple, "door": tuple, "stage": tuple}
WORDS.catalogs |= {"profile": lambda: bundled().profiles, "item": lambda: bundled().items}
WORDS.bundled_ids = lambda: bundled().items

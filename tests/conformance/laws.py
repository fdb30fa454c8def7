"""What holds in every game, checked while bots play it."""

import json
import math
import random
from functools import lru_cache

from rulekeeper.bots import BOTS, MOST_STEPS
from rulekeeper.engine.data import from_plain, to_plain
from rulekeeper.engine.match import Match
from rulekeeper.engine.odds import chances
from rulekeeper.engine.referee import Decision, apply, objections
from rulekeeper.engine.steps import Ask, Roll
from rulekeeper.referee.reference import all_rules
from tests.conformance import invariants_crawl, invariants_saga, invariants_skirmish

OFFERS_TRIED = 4
INVARIANTS = {"crawl": invariants_crawl, "saga": invariants_saga, "skirmish": invariants_skirmish}


def saved_and_loaded(value):
    return from_plain(json.loads(json.dumps(to_plain(value), allow_nan=False)))


@lru_cache(1)
def rule_ids(game, rules):
    return {rule.id for rule in all_rules(game, rules)}


class Inspector:
    """Plays one game. The costly laws are checked at every new kind of step, then by sample.

    With no `sample`, only the invariants and the reasons are checked.
    """

    def __init__(self, scenario, seed, bot="random", sample=0.03, twin=None):
        self.match = Match(scenario, seed)
        self.game = scenario.game
        self.bot = BOTS[bot]
        self.sample = sample
        self.twin = twin
        self.sides = {}
        self.chance = random.Random(seed)
        self.rule_ids = rule_ids(self.game, scenario.rules)
        self.kinds_seen = set()
        self.earlier = []

    def play(self, enough=lambda match: False):
        match = self.match
        while match.state.agenda:
            if enough(match):
                return match
            assert len(match.entries) <= MOST_STEPS, "every game ends"
            before = match.state
            closely = self._is_sampled(before)
            entry = self._roll(closely) if isinstance(before.waiting, Roll) else self._ask(closely)
            for event in entry.events:
                self._check_reasons(event.reasons)
            if entry.events or entry.state.world is not before.world:
                INVARIANTS[self.game.id].check(before, entry.given, entry.state, entry.events)
            if self.twin:
                self.twin.follow(before, entry)
            if closely:
                loaded = saved_and_loaded(before)
                assert loaded == before, "every state survives a save"
                assert apply(loaded, saved_and_loaded(entry.given)) == (entry.state, entry.events)
        assert match.state.ending, "a game with nothing left to do has an ending"
        assert match.state.ending.winner in (None, *self.game.sides)
        return match

    def _is_sampled(self, state):
        if self.sample is None:
            return False
        is_new = type(state.waiting) not in self.kinds_seen
        self.kinds_seen.add(type(state.waiting))
        return self.chance.random() < self.sample or is_new

    def _roll(self, closely):
        step, world = self.match.state.waiting, self.match.state.world
        if closely:
            assert math.isclose(sum(p for _, p in chances(step, world)), 1), "chances sum to 1"
        return self.match.roll()

    def _ask(self, closely):
        step, world = self.match.state.waiting, self.match.state.world
        assert isinstance(step, Ask)
        role = self.chance.choice(step.roles(world))
        if closely or role not in self.sides:
            self.sides = {each.id: each.side for each in self.game.roles(world)}
        view = self.match.view(self.sides[role])
        if closely:
            self._check_question(view, role)
        action = self.bot(self.game, view, role, self.chance).action
        self.earlier.append(action)
        return self.match.apply(Decision(role, action))

    def _check_question(self, view, role):
        state, step = self.match.state, view.waiting
        offers = list(step.offers(view.world, role))
        assert offers, "whoever is asked has an answer"
        assert step.prompt(view.world)
        tried = self.chance.sample(offers, min(len(offers), OFFERS_TRIED))
        for offer in tried:
            assert step.label(view.world, offer)
        for offer in [*tried, step.default(view.world, role), *self.game.asides(view, role)]:
            assert not objections(view, Decision(role, offer)), "every offer is legal"
            apply(state, Decision(role, offer))
        # Answers to earlier questions are a ready supply of plausible wrong ones.
        for action in self.chance.sample(self.earlier, min(len(self.earlier), OFFERS_TRIED)):
            refusal = objections(view, Decision(role, action))
            self._check_reasons(refusal)
            if not refusal:
                apply(state, Decision(role, action))

    def _check_reasons(self, reasons):
        for reason in reasons:
            assert reason.text, "every refusal and term has its words"
            assert reason.rule in self.rule_ids, "every reason cites a rule"

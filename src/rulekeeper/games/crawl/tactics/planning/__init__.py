"""The crawl's planner: the tactician's choices, weighed with the rest of the game in mind.

Its weights are those that won most in self-play. Trial games would be too slow to tell two deeds
apart, since the dice decide far more than any one of them does.
"""

from rulekeeper.engine.game import Advice
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.steps import State
from rulekeeper.games.crawl.model.figures import HEROES
from rulekeeper.games.crawl.model.world import GM, World
from rulekeeper.games.crawl.tactics import advise, best_deed
from rulekeeper.games.crawl.tactics.planning.gm import GmOutlook, gm_answer, withdrawal
from rulekeeper.games.crawl.tactics.planning.heroes import PartyOutlook, party_answer, scouting
from rulekeeper.games.crawl.turns.menu import Turn


def plan(view: State[World], role: str) -> Advice:
    best, own = None, None
    if not isinstance(view.waiting, Turn):
        own = gm_answer(view) if role == GM else party_answer(view)
    elif view.world.phase == HEROES:
        best = best_deed(view, role, look := PartyOutlook(view.world))
        own = scouting(look)
    else:
        best = best_deed(view, role, monster := GmOutlook(view.world))
        own = withdrawal(monster, best)
    if own and not objections(view, Decision(role, own.action)):
        return own
    return best or advise(view, role)[0]

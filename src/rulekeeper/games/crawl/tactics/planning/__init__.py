"""The crawl's planner: the tactician's choices, weighed with the rest of the game in mind.

Its weights are those that won most in self-play. Trial games would be too slow to tell two deeds
apart, since the dice decide far more than any one of them does.
"""

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import State
from rulekeeper.games.crawl.model.figures import HEROES
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics import advise, best_deed
from rulekeeper.games.crawl.tactics.planning.gm import GmOutlook, gm_answer
from rulekeeper.games.crawl.tactics.planning.heroes import PartyOutlook
from rulekeeper.games.crawl.turns.menu import Turn


def plan(view: State[World], role: str) -> Advice:
    if not isinstance(view.waiting, Turn):
        return gm_answer(view, role) or advise(view, role)[0]
    outlook = PartyOutlook if view.world.phase == HEROES else GmOutlook
    return best_deed(view, role, outlook(view.world))

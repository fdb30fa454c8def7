"""The planner: it weighs the tactician's answers with an eye to the enemy's reply."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Play, State
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS, HEROES, OVERLORD
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.tactics import advise
from rulekeeper.games.saga.tactics.heroes import best_deed
from rulekeeper.games.saga.tactics.ideas import best_first
from rulekeeper.games.saga.tactics.overlord import tile_ideas
from rulekeeper.games.saga.tactics.planning.foresight import Foresight
from rulekeeper.games.saga.tactics.values import turns_left
from rulekeeper.games.saga.turns.heroes_turn import ChoosingStances, Stance
from rulekeeper.games.saga.turns.overlord_turn import Activate, ChoosingTile, Dredge

WEIGHTS = Path(__file__).with_name("weights.toml")


def foresight_of(side: str, weights: Mapping[str, float]) -> type[Foresight]:
    return type("Foresight", (Foresight,), {"side": side, "weights": weights})


@cache
def _tuned(side: str) -> type[Foresight]:
    return foresight_of(side, tomllib.loads(WEIGHTS.read_text("utf-8"))[side])


def plan(view: State[World], role: str, kind: type[Foresight] | None = None) -> Sequence[Advice]:
    """Best first."""
    kind = kind or _tuned(OVERLORD if role == OVERLORD else HEROES)
    match view.waiting:
        case ChoosingStances():
            return list(best_first(_stances(kind(view.world), role)))
        case ChoosingTile() as question:
            return list(best_first(_tiles(kind(view.world), question)))
    return advise(view, role, kind)


def _stances(foresight: Foresight, role: str) -> Iterator[Advice]:
    """A rest brings gems, and costs the turn: what it could do is found by supposing it ready."""
    world, hero, w = foresight.world, foresight.world[role], foresight.weights
    bold, wary = Stance(role, AGGRESSIVE), Stance(role, CAUTIOUS)
    bold.run(play := Play(world))
    ready = play.world
    deed = best_deed(type(foresight), ready, role)
    task = foresight.errand(hero)
    progress = min(hero.pace, task.away) * task.urgency * (2 if task.wins else 0.6)
    acting = w["act-progress"] * progress + w["act-gems"] * ready[role].gems.reserve
    acting += w["act-deed"] * min(deed.score if deed else 0, _BEST_DEED)
    yield Advice(
        bold, acting, f"There is more to gain by acting. {deed.why if deed else ''}".strip()
    )
    rest = w["rest"] * (wary.recovered(world) - bold.recovered(world))
    rest *= w["rest-late"] ** (1 - turns_left(world, HEROES) / 3) * (turns_left(world, HEROES) > 0)
    rest *= w["rest-weak"] ** (1 - hero.life / hero.profile.life)
    yield Advice(wary, rest - 0.01, "The gems of a rest are worth more than this turn's deeds.")


_BEST_DEED = 8


def _tiles(foresight: Foresight, question: ChoosingTile) -> Iterator[Advice]:
    w = foresight.weights
    for advice in best_first(tile_ideas(foresight, question)):
        more = 0.0
        if advice.action == Activate(EVENT_TILE):
            more = w["event"] - 1
        elif isinstance(advice.action, Activate):
            more = (w["tile"] - 1) * (not foresight.world.face_down(advice.action.tile))
        elif isinstance(advice.action, Dredge):
            more = w["dredging"] - 1
        yield advice._replace(score=advice.score + more)

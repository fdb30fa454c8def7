"""When the GM plays his dungeon counters."""

from collections.abc import Iterator

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Choose
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.walk import TrapChance
from rulekeeper.games.crawl.tactics.quest.party import may_be_an_ambush
from rulekeeper.games.crawl.turns.deployment import Arrival
from rulekeeper.games.crawl.turns.encounters import CharacterChance
from rulekeeper.games.crawl.turns.gm_hand import PASS, CounterChance

_AMBUSHES_KEPT = 2
_WHY = {
    PASS: "The counters are better kept for now.",
    "trap": "This hero has the least to fall back on.",
    "wandering": "Wandering monsters wear the party down.",
    "ambush": "The heroes have their hands full already.",
    "character": "A character stiffens this band.",
    "escape": "He is lost if he stays, and guards nothing.",
    "fate": "A Fate point would keep this monster in the fight.",
}


def counters(world: World, step: CounterChance) -> Iterator[Advice]:
    """One play of each kind that he holds. Fate is kept for a killing blow."""
    if isinstance(step, TrapChance) and "trap" not in world.secrets.hand:
        return iter([Advice(Choose(PASS), 0, _WHY[PASS])])
    best: dict[str, Advice] = {}
    for option in step.options(world):
        kind, _, name = option.id.partition(":")
        score = _merit(world, step, kind, name)
        if kind not in best or score > best[kind].score:
            best[kind] = Advice(Choose(option.id), score, _WHY.get(kind, option.label))
    return iter(best.values())


def _merit(world: World, step: CounterChance, kind: str, name: str) -> float:
    if kind == PASS:
        return 0
    if kind == "trap":
        victim = step.walk.figure if isinstance(step, TrapChance) else getattr(step, "figure", "")
        return 1 if _is_weakest(world, world.figure(victim)) else -1
    if kind == "ambush":
        is_due = world.secrets.hand.count(kind) > _AMBUSHES_KEPT or is_decisive(world)
        return 1 if is_due and any(not foe.stance for foe in world.foes()) else -1
    if kind == "wandering":
        # They do more beside those that lurk.
        lurking = (may_be_an_ambush(world, index) for index in range(len(world.board.sections)))
        return -1 if not world.foes() and any(lurking) else 1
    if isinstance(step, CharacterChance):
        is_plenty = world.secrets.hand.count(kind) > 1
        return 1 if is_plenty or is_decisive(world, step.arrival) else -1
    if kind == "escape":
        return 1 if _is_lost(world, world.figure(name)) else -1
    return -1 if kind == "fate" else 1


def is_decisive(world: World, arrival: Arrival | None = None) -> bool:
    """Whether the fight at hand is the quest's last, or the quest has no such fight."""
    if not any(goal.kind in ("clear", "slay") for goal in world.quest.goals):
        return True
    rooms, foes = world.board.quest_rooms, [foe for foe in world.foes() if not foe.stance]
    if arrival and arrival.section in rooms:
        return True
    foes += arrival.monsters if arrival else ()
    return any(foe.home in rooms or "quarry" in foe.traits for foe in foes)


def _is_weakest(world: World, victim: Figure) -> bool:
    least = min((hero.wounds + hero.fate for hero in world.heroes()), default=0)
    return victim.wounds + victim.fate <= least + 1 or world.secrets.hand.count("trap") > 1


def _is_lost(world: World, monster: Figure) -> bool:
    guards = monster.home in world.board.quest_rooms or any(
        g.kind == "all" for g in world.quest.goals
    )
    return not guards and monster.wounds == 1 and not monster.fate and len(world.foes()) == 1

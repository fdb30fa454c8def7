"""How the heroes stand, in measures that mean the same in any scenario."""

import math

from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.figures import CAUTIOUS, HEROES, OVERLORD
from rulekeeper.games.saga.model.scenario import Goal, Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.distances import FAR
from rulekeeper.games.saga.tactics.goals import errand
from rulekeeper.games.saga.tactics.values import rounds_left, turns_left
from rulekeeper.games.saga.turns.overlord_turn import ACTIVATIONS
from rulekeeper.memo import memo

_GEMS_A_TURN = 3
"""What a hero recovers, between acting and resting."""
_SPELL = 3.0
_TO_FETCH, _TO_ADVANCE = 5, 2
"""The gems that it takes to get hold of a prize, and to move a track or hold a zone one step."""
_RESISTANCE, _WOUNDS = 0.3, 0.3
"""The share of the Overlord's recovery that undoes the heroes' work, and of his dice that wound."""
_HOPELESS = -3.0


def leads(world: World) -> dict[str, float]:
    heroes = world.heroes
    lasts = world.plot.winner_at_end == HEROES or any(
        goal.side == HEROES and _rounds_to(world, goal) < math.inf for goal in world.plot.goals
    )
    turns = _turns(world, OVERLORD if lasts else HEROES)
    race, way = (_holding_out(world, turns), 0.0) if lasts else _race(world, turns)
    if not lasts and _goals_to_work_for(world, OVERLORD):
        race = min(race, _holding_out(world, turns))
    return {
        "even": 1,
        "strength": math.log((_strength(world, HEROES) + 2) / (_strength(world, OVERLORD) + 2)),
        "race": race,
        "way": way,
        "time-is-short": (-1 if lasts else 1) / (1 + turns),
        "heroes-gems": sum([hero.gems.reserve for hero in heroes]) / (5 * len(heroes) + 1),
        "overlord-gems": world.overlord.reserve / (sum([hero.life for hero in heroes]) + 5),
        "heroes-turn": world.turn.side == HEROES,
    }


@memo(1024)
def _powers(plot: Plot, sheet: Profile, items: tuple[Item, ...]) -> tuple[float, float]:
    """The mean successes of its usual blow, and of its passive dice."""
    mean = plot.mean
    defense = mean(sheet.armor_dice) + max((mean(i.armor) for i in items), default=0)
    if sheet.kind == "hero":
        blows = [
            2 * mean((die,)) + mean(pool)
            for item in items
            for die, pool in ((sheet.melee_die, item.melee), (sheet.ranged_die, item.ranged))
            if pool
        ]
    else:
        blows = [mean(sheet.melee_dice), mean(sheet.ranged_dice)]
    return max(0.5, *blows, _SPELL * bool(sheet.spells)), defense


def _strength(world: World, side: str) -> float:
    total = 0.0
    for figure in world.living:
        if figure.side == side:
            blow, defense = _powers(world.plot, figure.profile, figure.items)
            total += math.sqrt(blow * figure.life * (1 + (defense + figure.armor) / 3))
    return total


def _rounds_to(world: World, goal: Goal) -> float:
    """Until a goal that time alone brings is met, this round included."""
    for track in world.plot.tracks:
        if track.id == goal.track and track.per_round:
            return (track.length - world.count(track.id)) / track.per_round
    return goal.survive - world.rounds_over if goal.survive else math.inf


def _turns(world: World, side: str) -> float:
    """That a side has to come, before time or the enemy's goal runs out."""
    rounds = [_rounds_to(world, goal) for goal in world.plot.goals if goal.side != side]
    return max(0, turns_left(world, side) + min([0, *(n - rounds_left(world) for n in rounds)]))


def _goals_to_work_for(world: World, side: str) -> list[tuple[Goal, int]]:
    """Each with the rounds for which its zone has been held."""
    goals = zip(world.plot.goals, world.held, strict=True)
    return [(g, held) for g, held in goals if g.side == side and _rounds_to(world, g) == math.inf]


def _work_left(world: World, goal: Goal, held: int) -> float:
    """In gems or successes, travel aside."""
    kills = []
    for figure in world.living:
        if figure.id in goal.kill:
            defense = _powers(world.plot, figure.profile, figure.items)[1] + figure.armor
            kills.append(figure.life + defense * (1 + figure.life / 4))
    work = sum(sorted(kills)[: max(0, goal.kill_count - len(goal.kill) + len(kills))])
    had = [item.id for f in world.figures if f.side == goal.side for item in f.items]
    steps = sum(t.length - world.count(t.id) for t in world.plot.tracks if t.id == goal.track)
    steps += goal.rounds - held if goal.hold else 0
    return work + _TO_FETCH * sum(prize not in had for prize in goal.prizes) + _TO_ADVANCE * steps


def _race(world: World, turns: float) -> tuple[float, float]:
    """The heroes' gems to come against their work; with nobody to kill, their movement too."""
    if not (goals := _goals_to_work_for(world, HEROES)):
        return _HOPELESS, 0
    own_turn, ways, gems, fights = world.turn.side == HEROES, [], 0.0, False
    for hero in world.heroes:
        task, waits = errand(world, hero), own_turn and not hero.ready
        may_act = turns > 0 or (own_turn and hero.stance != CAUTIOUS)
        gems += (hero.gems.reserve + 2 * waits) * may_act + min(hero.life / 2, _GEMS_A_TURN) * turns
        fights |= task.fights
        if task.wins or task.after:
            points = hero.pace * (turns + waits) + hero.free_points + min(hero.gems.reserve, 4)
            ways.append((task.distance(hero.at) + task.after * (not task.fights), points))
    way, points = min(ways, default=(0, 1))
    work = way + min(_work_left(world, *each) for each in goals)
    recovery = 0 if world.plot.automatic else world.plot.recovery
    against = world.overlord.reserve / 2 + _RESISTANCE * recovery * turns
    return math.log((gems + 2) / (work + against + 2)), math.log((points + 1) / (work + 1)) * (
        not fights
    )


def _holding_out(world: World, turns: float) -> float:
    """The work that the Overlord has left, against what his tiles do in the turns to come."""
    units = [figure for figure in world.living if figure.side == OVERLORD]
    blows = sum(_powers(world.plot, unit.profile, unit.items)[0] for unit in units)
    each_turn = (
        ACTIVATIONS * blows / max(1, len({unit.tile for unit in units})) + world.plot.recovery / 2
    )
    work = float(sum(hero.life for hero in world.heroes))
    if goals := _goals_to_work_for(world, OVERLORD):
        way = min((errand(world, unit).distance(unit.at) for unit in units), default=FAR)
        work = min(work, way + min(_work_left(world, *each) for each in goals))
    return math.log((work + 2) / (_WOUNDS * each_turn * (turns + 0.5) + 2))

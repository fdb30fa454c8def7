"""Every question but a figure's turn: Fate, further blows, order, placement and counters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, Ask, Choose, State, Step
from rulekeeper.games.crawl.abilities.mind_control import Possess
from rulekeeper.games.crawl.combat.damage import Damage, FateOnDamage
from rulekeeper.games.crawl.combat.melee import BecomeAfraid, NextBlow, targets
from rulekeeper.games.crawl.combat.resolve import AfterKill, Decline, Hit, StepIn, Strike
from rulekeeper.games.crawl.combat.rolls import KEEP, SPEND, FateOnRoll
from rulekeeper.games.crawl.model.figures import MONSTERS, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.run import Stumble
from rulekeeper.games.crawl.space.occupancy import near
from rulekeeper.games.crawl.tactics.counters import counters
from rulekeeper.games.crawl.tactics.distances import Way, foothold, open_lanes
from rulekeeper.games.crawl.tactics.fighters import gain, punch, value
from rulekeeper.games.crawl.tactics.outcomes import MOST_TRIED, TO_THE_END, outcome
from rulekeeper.games.crawl.tactics.own_effects import is_amended
from rulekeeper.games.crawl.tactics.shopping import shopping
from rulekeeper.games.crawl.tactics.values import fate_value
from rulekeeper.games.crawl.town.visit import Town
from rulekeeper.games.crawl.turns.deployment import Deploy, Placement
from rulekeeper.games.crawl.turns.gm_hand import CounterChance
from rulekeeper.games.crawl.turns.order import Arrange, SetOrder, present
from rulekeeper.own_rules.steps import Scoped

_HEAVY_BLOW = 3
_WORTH_A_COUNTER = 0.9
_CLEARLY = 0.02
_IN_THE_FIGHT = 10
"""In steps. Heroes who are farther off are in nobody's way."""


def answer(view: State[World], role: str) -> Iterator[Advice]:
    step, world = view.waiting, view.world
    assert isinstance(step, Ask)
    if type(step) is FateOnRoll:
        return _fate_on_roll(view, role, step)
    if type(step) is FateOnDamage:
        return _fate_on_damage(world, role, step)
    if isinstance(step, CounterChance):
        return counters(world, step)
    if type(step) is NextBlow:
        return _further_blows(world, world.figure(step.figure), step.offers(world, role))
    if type(step) is AfterKill:
        killer = world.figure(step.kill.blow.attacker)
        may_go_on = killer.weapon.sweeping or is_amended(world.rules)
        offers = step.offers(world, role) if may_go_on or _blocks(world, killer) else [Decline()]
        return _further_blows(world, killer, offers)
    if isinstance(step, Town):
        return shopping(world, step, role)
    if isinstance(step, SetOrder):
        return _order(world)
    if isinstance(step, Placement):
        return _placement(world, step)
    if (
        step.flow
        and role != MONSTERS
        and (leaders := list(_leader(world, step.offers(world, role))))
    ):
        return iter(leaders)
    if isinstance(step, Possess):
        why = "It is the best fighter there."
        return (Advice(Choose(name), value(world, world.figure(name)), why) for name in step.minds)
    return _anything(view, role, step)


def _must_spend(world: World, step: FateOnDamage) -> bool:
    figure = world.figure(step.figure)
    if not figure.fate:
        return value(world, figure) >= _WORTH_A_COUNTER or len(world.foes()) == 1
    return step.amount >= min(figure.wounds, _HEAVY_BLOW)


def _fate_on_damage(world: World, role: str, step: FateOnDamage) -> Iterator[Advice]:
    keep, *spends = step.offers(world, role)
    name = world.figure(step.figure).name
    yield Advice(keep, 0, "Fate is better saved for a worse moment.")
    for spend in spends:
        yield Advice(
            spend, 1 if _must_spend(world, step) else -1, f"{name} cannot afford that blow."
        )


def _own_answer(world: World, step: Ask[World]) -> Action[World] | None:
    if isinstance(step, FateOnDamage) and world.figure(step.figure).fate:
        return Choose(SPEND if _must_spend(world, step) else KEEP)
    return None


_WITH_FATE = replace(TO_THE_END, answer=_own_answer)


_KEEPING = Advice(Choose(KEEP), 0, "Fate is better saved for a worse moment.")


def _fate_on_roll(view: State[World], role: str, step: FateOnRoll) -> Iterator[Advice]:
    yield _KEEPING
    is_a_miss = bool(step.passed) and isinstance(step.passed[0], Hit | Damage)
    score = -1.0 if is_a_miss else -2.0
    if is_a_miss and _decides_the_quest(view.world, step):
        score = 1
    elif not all(map(_is_slight, step.failed)):
        kept = outcome(view, role, Choose(KEEP), _WITH_FATE)
        score = -kept - fate_value(view.world, view.world.figure(step.figure))
        if score > 0:
            score = outcome(view, role, Choose(SPEND), _WITH_FATE) - kept
    yield Advice(Choose(SPEND), score, "This roll is worth more than a Fate point.")


def _is_slight(failure: Step[World]) -> bool:
    return isinstance(failure, (Strike, Stumble, BecomeAfraid))


def _decides_the_quest(world: World, step: FateOnRoll) -> bool:
    """Whether it is a miss at the last enemy of the quest, who is on his last Wound."""
    hit = step.passed[0]
    target = world.find(hit.blow.target if isinstance(hit, Hit) else getattr(hit, "target", ""))
    if target is None or target.wounds != 1 or target.fate:
        return False
    foes, rooms = world.foes(), world.board.quest_rooms
    last = [foe for foe in foes if "quarry" in foe.traits] or [f for f in foes if f.home in rooms]
    return last == [target]


def _further_blows(world: World, me: Figure, offers: Sequence[Action[World]]) -> Iterator[Advice]:
    blows = any(getattr(offer, "target", "") for offer in offers)
    for offer in offers:
        if blows and isinstance(offer, Decline | StepIn):
            continue
        if isinstance(offer, Decline):
            yield Advice(offer, 0, f"{me.name} is well placed.")
        elif isinstance(offer, StepIn):
            yield Advice(
                offer, 0.001 if _should_step_in(world, me) else -1, "It makes room for friends."
            )
        elif target := world.find(getattr(offer, "target", "")):
            why = f"Another blow costs nothing, and {target.name} is a good target."
            yield Advice(offer, 0.002 + gain(world, me, target), why)


def _blocks(world: World, me: Figure) -> bool:
    return me.at in world.board.doors_at


def _should_step_in(world: World, me: Figure) -> bool:
    friends = world.friends(me) if _blocks(world, me) else ()
    behind = any(near(me, friend, 2) and friend.id in world.queue for friend in friends)
    return bool(behind and world.enemies(me)) and not targets(world, me, me.weapon)


def foremost_first(world: World) -> list[Figure]:
    """The heroes, so that they block nobody; of those abreast, the best fighter first."""
    heroes = [world.figure(name) for name in present(world)]
    grid, foes = world.board.grid, [foe.at for foe in world.foes() if not foe.stance]
    lanes = open_lanes(world.rules, world.board, False) if foes else []
    way = Way(grid.flood(grid.mask(foes), lanes, _IN_THE_FIGHT) if foes else [])
    return sorted(heroes, key=lambda hero: (way.depth(foothold(world, hero)), -punch(world, hero)))


def _order(world: World) -> Iterator[Advice]:
    heroes = foremost_first(world)
    yield Advice(Arrange(tuple([hero.id for hero in heroes])), 1, "Those in front should go first.")
    if world.combat:
        heroes.sort(key=lambda hero: not (hero.components or hero.ranged))
        why = "Spells and arrows should fly before friends get in the way."
        yield Advice(Arrange(tuple([hero.id for hero in heroes])), 0, why)


def _leader(world: World, offers: Sequence[Action[World]]) -> Iterator[Advice]:
    """Where the turn sequence asks for one of the heroes, it is for one to lead."""
    for offer in offers:
        if isinstance(offer, Choose) and (hero := world.find(offer.option)):
            staying = hero.wounds + hero.fate + hero.toughness / 2
            yield Advice(offer, staying, f"{hero.name} is likely to stay standing.")


def _placement(world: World, step: Placement) -> Iterator[Advice]:
    if step.side == MONSTERS:
        yield Advice(Deploy("near"), 1, "From close by, the monsters strike at once.")
        yield Advice(Deploy("middle"), 0, "The monsters hold the middle.")
    else:
        yield Advice(Deploy("middle"), 1, "In a huddle, with room for the heroes to come at them.")
        yield Advice(Deploy("near"), 0, "Close by, where the heroes can strike first.")
    yield Advice(Deploy("far"), -1, "Far off, which leaves time to shoot.")


def _anything(view: State[World], role: str, step: Ask[World]) -> Iterator[Advice]:
    """A question of a house rule's. Its default stands unless the odds favor another answer."""
    world = view.world
    default = step.default(world, role)
    yield Advice(default, 0, "It is the usual answer.")
    if step.flow or (role == MONSTERS and not isinstance(step, Scoped)):
        return
    usual = outcome(view, role, default)
    for offer in step.offers(world, role)[:MOST_TRIED]:
        if offer != default:
            score = outcome(view, role, offer) - usual - _CLEARLY
            yield Advice(offer, score, f"By its odds, this pays: {step.label(world, offer)}.")

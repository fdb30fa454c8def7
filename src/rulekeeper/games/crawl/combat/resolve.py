"""Making a blow: the roll, the hit, the free attacks that follow, and what a killer does next.

Odds come back to one world by many chains of blows, so what a blow makes of it is remembered.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.hooks import after_blow, attack_steps
from rulekeeper.engine.moments import Pending
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Do, Order, Play, RollFor, Step
from rulekeeper.games.crawl.combat.damage import before_damage, damage
from rulekeeper.games.crawl.combat.modifiers import (
    AT_A_NEIGHBOR,
    CRITICAL,
    FUMBLE,
    HIT,
    MISS,
    Blow,
    Line,
    SwingRoll,
    dice_terms,
    needs_terms,
    strike_line,
    tell_of_attack,
)
from rulekeeper.games.crawl.combat.rolls import d12s, fail
from rulekeeper.games.crawl.model.equipment import OFF, Attempt, in_hand
from rulekeeper.games.crawl.model.figures import Figure, Item
from rulekeeper.games.crawl.model.world import Steps, World, public
from rulekeeper.games.crawl.movement.leap import hop
from rulekeeper.games.crawl.rulebook import FREE_ATTACKS
from rulekeeper.games.crawl.space.occupancy import body, near
from rulekeeper.games.crawl.space.routes import in_pit, one_step
from rulekeeper.games.crawl.turns.alertness import provoked
from rulekeeper.memo import memo


@hook
def before_blow(world: World, blow: Blow, line: Line) -> Iterable[Step[World]]:
    """What happens before a blow is rolled. Any step may `call_off` the `Aim`."""
    return ()


@hook
def after_use(world: World, figure: Figure, item: Item) -> Iterable[Step[World]]:
    """What follows from striking with an item, shooting it, drinking it or putting it on."""
    return ()


class Kill(Data, tag="crawl.kill", gc=False):
    """A melee blow that has taken its target out."""

    blow: Blow
    far: bool
    by_spell: bool


class Decline(Action[World], tag="crawl.hold"):
    """Declines a step or a further blow."""

    def label(self, world: World) -> str:
        return "Hold"

    def run(self, play: Play[World]) -> None:
        pass


class StepIn(Action[World], tag="crawl.step-in"):
    figure: str
    to: tuple[int, int]

    def label(self, world: World) -> str:
        return "Step into the victim's square"

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.then(hop(figure, self.to, f"{figure.name} steps into the victim's square."))


@hook
def follow_ups(world: World, kill: Kill) -> Iterator[Action[World]]:
    """What a killer may do at once. He picks one, or holds."""
    killer, victim = world.figure(kill.blow.attacker), world.figure(kill.blow.target)
    if world.find(victim.id) or in_pit(world, killer) or not near(killer, victim, 1):
        return
    grid, vacated = world.board.grid, body(world, victim)
    for to in grid.squares(
        one_step(world, killer) & (grid.blocks_touching(vacated) if killer.large else vacated)
    ):
        yield StepIn(killer.id, to)


@memo(64)
def _after_a_kill(world: World, kill: Kill) -> tuple[Action[World], ...]:
    """Further blows come first, so that odds count them in; steps come last."""
    found = follow_ups(world, kill) if world.stands(kill.blow.attacker) else ()
    steps = [action for action in found if isinstance(action, StepIn)]
    return (*[action for action in found if action not in steps], Decline(), *steps)


@public
class AfterKill(Ask[World], tag="crawl.after-kill"):
    topic = "After a kill"
    kill: Kill

    def roles(self, world: World) -> Sequence[str]:
        return (world.role_of(world.figure(self.kill.blow.attacker)),)

    def prompt(self, world: World) -> str:
        killer, victim = world.figure(self.kill.blow.attacker), world.figure(self.kill.blow.target)
        return f"{killer.name} has felled {victim.name}. Follow up?"

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return _after_a_kill(world, self.kill)

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        return () if action in self.offers(world, role) else (NOT_ASKED,)

    def forced(self, world: World) -> Action[World] | None:
        return Decline() if len(self.offers(world, "")) == 1 else None

    def orders(self, world: World) -> Sequence[Order]:
        return Order("hold", "Never step in"), Order("step", "Always step in")

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        offers = self.offers(world, role)
        return (offers[-1] if order == "step" else offers[0]) if offers[0] == Decline() else None


class _BlowTerms(Struct, frozen=True, gc=False):
    attacker: Figure
    target: Figure
    weapon: Item
    line: Line | None
    terms: tuple[Reason, ...]
    needs: int

    def roll(self, blow: Blow) -> "ToHit":
        return ToHit(blow.attacker, self.needs, self.weapon.two_handed, blow)


@memo(512)
def _blow_terms(
    world: World, striker: str, struck: str, hand: str, free: bool
) -> _BlowTerms | None:
    attacker, target = world.find(striker), world.find(struck)
    if attacker is None or target is None or attacker.wounds <= 0:
        return None
    weapon = in_hand(world, attacker, hand)
    line, terms = (
        strike_line(world, attacker, weapon, target),
        needs_terms(world, attacker, target, Attempt(weapon, False, hand == OFF, free)),
    )
    return _BlowTerms(attacker, target, weapon, line, tuple(terms), whole_total(terms))


def _if_possible(world: World, blow: Blow) -> _BlowTerms | None:
    found = _blow_terms(world, blow.attacker, blow.target, blow.hand(blow.attacker), blow.free)
    # Only the GM's override gets a chosen blow this far without a line.
    return found if found and (found.line or not blow.free) else None


@public
class Strike(Do[World], tag="crawl.strike"):
    """Makes a blow. A free one is made only if it can reach."""

    blow: Blow

    def run(self, play: Play[World]) -> None:
        play.world, steps = _struck(play.world, self.blow)
        play.then(*steps)


@memo(512)
def _struck(world: World, blow: Blow) -> tuple[World, Steps]:
    if not (found := _if_possible(world, blow)):
        return world, ()
    after, line = provoked(world, found.target), found.line or AT_A_NEIGHBOR
    used = after_use(after, found.attacker, found.weapon)
    aim, attempt = Aim(blow), blow.attempt(found.weapon)
    attack = attack_steps(after, found.attacker, found.target, attempt, aim)
    first = before_blow(after, blow, line)
    if after is world and not (used or first or attack):
        return world, (found.roll(blow),)
    return after, (*used, *first, *(attack or (aim,)))


@public
class Aim(Do[World], tag="crawl.aim"):
    blow: Blow

    def run(self, play: Play[World]) -> None:
        if found := _if_possible(play.world, self.blow):
            play.then(found.roll(self.blow))


_VERBS = {CRITICAL: "a critical hit", HIT: "a hit", MISS: "a miss", FUMBLE: "a fumble"}


_FREE = FREE_ATTACKS.says("A free attack.")


@public
class ToHit(SwingRoll, tag="crawl.to-hit"):
    blow: Blow

    def about(self, world: World) -> RollFor:
        blow = self.blow
        attempt = blow.attempt(blow.weapon(world, world.figure(blow.attacker)))
        return RollFor("attack", blow.attacker, blow.target, attempt)

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return self.result(faces[0]) in (CRITICAL, HIT)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, blow, result = play.world, self.blow, self.result(faces[0])
        if not (found := _if_possible(world, blow)):
            return
        attacker, target, line = found.attacker, found.target, found.line or AT_A_NEIGHBOR
        hits = result in (CRITICAL, HIT)
        verb = "has a free attack on" if blow.free else "attacks"
        text = f"{attacker.name} {verb} {target.name}, needing {self.needs}: {_VERBS[result]}."
        terms = (*found.terms, _FREE) if blow.free else found.terms
        dice = d12s(faces)
        event = Event("attack", text, terms, dice, attacker.id, target.id, amount=hits)
        tell_of_attack(play, event, f", needing {self.needs}")
        if hits:
            Hit(blow, line.far, result == CRITICAL).run(play)
            return
        failed: Steps = ()
        if result == FUMBLE:
            answer = (Strike(blow.riposte(target.id, attacker.id)),)
            failed = answer if line.fumble is None else line.fumble
        what = f"has {'fumbled against' if result == FUMBLE else 'missed'} {target.name}"
        missed = after_blow(world, attacker.id, target.id, blow.attempt(found.weapon), hit=False)
        fail(play, attacker.id, what, (Hit(blow, line.far),), missed + failed)


@memo(512)
def _normal_damage(world: World, striker: str, struck: str, attempt: Attempt) -> Step[World]:
    dice = whole_total(dice_terms(world, world.figure(striker), world.figure(struck), attempt))
    return damage(world, striker, world.figure(struck), dice, attempt)


@public
class Hit(Do[World], tag="crawl.hit"):
    blow: Blow
    far: bool
    critical: bool = False

    def run(self, play: Play[World]) -> None:
        world, blow = play.world, self.blow
        attacker = world.figure(blow.attacker)
        attempt = blow.attempt(blow.weapon(world, attacker), self.critical)
        lands = DamageAhead(self, attempt)
        if steps := before_damage(world, attacker, world.figure(blow.target), attempt):
            play.then(*steps, lands)
        else:
            lands.run(play)


class DamageAhead(Pending[World], tag="crawl.damage-ahead"):
    """A hit's own damage, unless a spell has taken its place."""

    hit: Hit
    attempt: Attempt

    def run(self, play: Play[World]) -> None:
        world, blow = play.world, self.hit.blow
        # Nothing from here on asks whether the blow was free, so odds need not tell the two apart.
        kill = Kill(replace(blow, free=False), self.hit.far, self.prevented)
        play.then(
            *after_blow(world, blow.attacker, blow.target, self.attempt, hit=True),
            Aftermath(kill, self.hit.critical),
        )
        if not self.prevented:
            play.then(_normal_damage(world, blow.attacker, blow.target, self.attempt))


@public
class Aftermath(Do[World], tag="crawl.aftermath"):
    kill: Kill
    critical: bool

    def run(self, play: Play[World]) -> None:
        blow = self.kill.blow
        if not play.world.stands(blow.target):
            play.then(AfterKill(self.kill))
        elif self.critical:
            play.then(Strike(replace(blow, free=True)))

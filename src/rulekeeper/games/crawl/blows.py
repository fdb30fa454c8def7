"""One melee blow: whom it can reach, what it needs, and the free attacks that follow it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.dice import D12, Die, shown
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Do, Order, Play, Step
from rulekeeper.games.crawl.berserk import is_berserk
from rulekeeper.games.crawl.book import BERSERK, FREE_ATTACKS, ITEMS, MELEE, WEAPONS, WOUNDS
from rulekeeper.games.crawl.checks import OneDie, fail
from rulekeeper.games.crawl.encounters import provoked
from rulekeeper.games.crawl.figures import Figure, Item, Mark
from rulekeeper.games.crawl.gear import MAIN, enchantment, in_hand, melee_dice, stat
from rulekeeper.games.crawl.harm import damage
from rulekeeper.games.crawl.leaping import hop, one_step
from rulekeeper.games.crawl.routes import in_pit
from rulekeeper.games.crawl.space import body, near, within_arms_length
from rulekeeper.games.crawl.world import Steps, World, public

EASIEST, HARDEST = 2, 10
BERSERK_BONUS = 2
LONGEST_STRIKE = 2
"""In squares. No rule gives a blow a longer line."""
CRITICAL, HIT, MISS, FUMBLE = "critical", "hit", "miss", "fumble"
FIRST, LATER, RIPOSTE = "first", "later", "riposte"


class Blow(Data, tag="crawl.blow"):
    attacker: str
    target: str
    origin: str = FIRST
    """The `first` attack of an action, a `later` one, or a `riposte` to a fumble. The free attack
    of a critical keeps the origin of its blow."""
    free: bool = False
    off_hand: str = ""
    """The figure, if any, that uses its off hand throughout this chain of blows."""

    def weapon(self, world: World, figure: Figure) -> Item:
        return in_hand(world, figure, "off_hand" if figure.id == self.off_hand else MAIN)

    def riposte(self, attacker: str, target: str) -> "Blow":
        return Blow(attacker, target, RIPOSTE, True, self.off_hand)


class Line(NamedTuple):
    """A way for a blow to get to its target."""

    remark: Reason
    far: bool = False
    fumble: Steps | None = None
    """What a fumble does, in place of the target's free attack."""


class Touch(Mark):
    """A spell on a figure's hands, which takes the place of its normal damage."""

    def on_hit(self, play: Play[World], attacker: Figure, target: Figure) -> None:
        raise NotImplementedError


_NEIGHBOR = Line(MELEE.says("The target is a neighbor, with no wall between."))


@hook
def lines(world: World, attacker: Figure, weapon: Item, target: Figure) -> Iterator[Line]:
    """The ways in which a weapon can strike a target, best first."""
    if near(attacker, target, 1) and within_arms_length(world, attacker, weapon) & body(
        world, target
    ):
        yield _NEIGHBOR


def strike_line(world: World, attacker: Figure, weapon: Item, target: Figure) -> Line | None:
    found = lines(world, attacker, weapon, target)
    return found[0] if found else None


@hook
def to_hit(world: World, attacker: Figure, target: Figure, weapon: Item) -> Iterator[Reason]:
    """Terms of what a blow or a shot needs. A bonus is a negative term."""
    if is_berserk(target):
        yield BERSERK.term(-BERSERK_BONUS, f"{target.name} is berserk")
    if bonus := enchantment(world, attacker, weapon).to_hit:
        yield ITEMS.term(-bonus, f"The {weapon.name}")


def needs_terms(world: World, attacker: Figure, target: Figure, weapon: Item) -> list[Reason]:
    skill, guard = stat(world, attacker, "ws"), stat(world, target, "ws") if target.standing else 1
    terms = [
        MELEE.term(7, "A blow"),
        MELEE.term(guard, f"{target.name}'s Weapon skill")
        if target.standing
        else WOUNDS.term(guard, f"{target.name} is knocked out"),
        MELEE.term(-skill, f"{attacker.name}'s Weapon skill"),
    ]
    plain = 7 + guard - skill
    if held := min(max(plain, EASIEST), HARDEST) - plain:
        terms.append(MELEE.term(held, "Held within 2 to 10"))
    return [*terms, *to_hit(world, attacker, target, weapon)]


def dice_terms(world: World, attacker: Figure, weapon: Item) -> list[Reason]:
    source = f"The {weapon.name} at Strength {stat(world, attacker, 'strength')}"
    terms = [WEAPONS.term(melee_dice(world, attacker, weapon), source)]
    if extra := enchantment(world, attacker, weapon).extra_dice:
        terms.append(ITEMS.term(extra, "Its magic"))
    return terms


def normal_damage(world: World, attacker: Figure, weapon: Item, target: Figure) -> Step[World]:
    return damage(world, attacker.id, target, whole_total(dice_terms(world, attacker, weapon)))


class SwingRoll(OneDie):
    """A roll to hit in melee."""

    figure: str
    needs: int
    wide: bool
    """Criticals and fumbles come on two faces each."""

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return self.result(face)

    def result(self, face: int) -> str:
        if face >= 12 - self.wide:
            return CRITICAL
        if face <= 1 + self.wide:
            return FUMBLE
        return HIT if face >= self.needs else MISS


@hook
def before_blow(world: World, blow: Blow, line: Line) -> Iterable[Step[World]]:
    """What happens before a blow is rolled. Any step may `call_off` the `Aim`."""
    return ()


@hook
def after_use(world: World, figure: Figure, item: Item) -> Iterable[Step[World]]:
    """What follows from striking with an item, shooting it, drinking it or putting it on."""
    return ()


class Kill(Data, tag="crawl.kill"):
    """A melee blow that has taken its target out."""

    blow: Blow
    far: bool
    by_spell: bool


class Hold(Action[World], tag="crawl.hold"):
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
    for to in one_step(world, killer):
        if not set(replace(killer, at=to).squares).isdisjoint(victim.squares):
            yield StepIn(killer.id, to)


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
        """Further blows come first, so that odds count them in; steps come last."""
        found = follow_ups(world, self.kill) if world.stands(self.kill.blow.attacker) else ()
        steps = [action for action in found if isinstance(action, StepIn)]
        return [*(action for action in found if action not in steps), Hold(), *steps]

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        return () if action in self.offers(world, role) else (NOT_ASKED,)

    def forced(self, world: World) -> Action[World] | None:
        return Hold() if len(self.offers(world, "")) == 1 else None

    def orders(self, world: World) -> Sequence[Order]:
        return Order("hold", "Never step in"), Order("step", "Always step in")

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        offers = self.offers(world, role)
        return (offers[-1] if order == "step" else offers[0]) if offers[0] == Hold() else None


def _line_of(world: World, blow: Blow) -> tuple[Figure, Figure, Item, Line] | None:
    attacker, target = world.find(blow.attacker), world.find(blow.target)
    if attacker is None or target is None or not attacker.standing:
        return None
    weapon = blow.weapon(world, attacker)
    # Only the GM's override gets a chosen blow this far without a line.
    line = strike_line(world, attacker, weapon, target) or (None if blow.free else _NEIGHBOR)
    return (attacker, target, weapon, line) if line else None


@public
class Strike(Do[World], tag="crawl.strike"):
    """Makes a blow. A free one is made only if it can reach."""

    blow: Blow

    def run(self, play: Play[World]) -> None:
        if found := _line_of(play.world, self.blow):
            attacker, target, weapon, line = found
            play.world = provoked(play.world, target)
            first = (
                *after_use(play.world, attacker, weapon),
                *before_blow(play.world, self.blow, line),
            )
            play.then(*first, Aim(self.blow))


@public
class Aim(Do[World], tag="crawl.aim"):
    blow: Blow

    def run(self, play: Play[World]) -> None:
        if found := _line_of(play.world, self.blow):
            attacker, target, weapon, _ = found
            needs = whole_total(needs_terms(play.world, attacker, target, weapon))
            play.then(ToHit(attacker.id, needs, weapon.two_handed, self.blow))


_VERBS = {CRITICAL: "a critical hit", HIT: "a hit", MISS: "a miss", FUMBLE: "a fumble"}
_FREE = FREE_ATTACKS.says("A free attack.")


@public
class ToHit(SwingRoll, tag="crawl.to-hit"):
    blow: Blow

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, blow, result = play.world, self.blow, self.result(faces[0])
        if not (found := _line_of(world, blow)):
            return
        attacker, target, weapon, line = found
        hits = result in (CRITICAL, HIT)
        verb = "has a free attack on" if blow.free else "attacks"
        text = f"{attacker.name} {verb} {target.name}, needing {self.needs}: {_VERBS[result]}."
        terms = (*needs_terms(world, attacker, target, weapon), *[_FREE] * blow.free)
        dice = shown((D12,), faces)
        play.tell(Event("attack", text, terms, dice, attacker.id, target.id, amount=hits))
        if hits:
            Hit(blow, line.far, result == CRITICAL).run(play)
            return
        failed: Steps = ()
        if result == FUMBLE:
            answer = (Strike(blow.riposte(target.id, attacker.id)),)
            failed = answer if line.fumble is None else line.fumble
        what = f"has {'fumbled against' if result == FUMBLE else 'missed'} {target.name}"
        fail(play, attacker.id, what, (Hit(blow, line.far),), failed)


@public
class Hit(Do[World], tag="crawl.hit"):
    blow: Blow
    far: bool
    critical: bool = False

    def run(self, play: Play[World]) -> None:
        world, blow = play.world, self.blow
        attacker, target = world.figure(blow.attacker), world.figure(blow.target)
        touches = [mark for mark in attacker.marks if isinstance(mark, Touch)]
        play.then(Aftermath(Kill(blow, self.far, bool(touches)), self.critical))
        if touches:
            touches[-1].on_hit(play, attacker, target)
        else:
            play.then(normal_damage(world, attacker, blow.weapon(world, attacker), target))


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

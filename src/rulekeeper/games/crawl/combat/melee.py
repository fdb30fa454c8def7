"""The attack action in melee: fear, and one blow after another."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.overrides import NO_SUCH_FIGURE
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Do, Order, Play, Step
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.combat.modifiers import FIRST, LATER, Blow, strike_line, within_a_strike
from rulekeeper.games.crawl.combat.resolve import Decline, Strike
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.model.equipment import (
    MAIN,
    OFF,
    Attempt,
    in_hand,
    longest_weapon,
    use_objections,
)
from rulekeeper.games.crawl.model.figures import Figure, Item, Mark, other_side
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.rulebook import MELEE, TRAITS
from rulekeeper.games.crawl.space.occupancy import beside, body, crowd, figures_on, threatening
from rulekeeper.games.crawl.turns.actions import Deed, action_spent, impossible, no_action
from rulekeeper.geometry.squares import king_steps
from rulekeeper.memo import memo

MOST_BLOWS = 6


class Afraid(Mark, tag="crawl.afraid"):
    until = "own-turn-ends"

    def label(self) -> str:
        return "Too afraid to attack this turn"


@procedure
def blows(world: World, figure: Figure) -> tuple[str, ...]:
    """The hand that makes each blow of an attack action."""
    return (MAIN, MAIN) if is_berserk(figure) else (MAIN,)


@hook
def blow_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms added to the number of blows in an attack action. They are the main hand's."""
    return ()


def all_blows(world: World, figure: Figure) -> tuple[str, ...]:
    hands = blows(world, figure)
    if not blow_terms.is_used(world):
        return hands
    count = max(1, min(MOST_BLOWS, len(hands) + whole_total(blow_terms(world, figure))))
    return (*hands, *[MAIN] * count)[:count]


@hook
def out_of_reach(world: World, attacker: Figure, weapon: Item, target: Figure) -> Iterator[Reason]:
    """Why a weapon that has no line to a target cannot strike it."""
    pairs = [(a, b) for a in attacker.squares for b in target.squares if king_steps(a, b) == 1]
    if not pairs:
        yield MELEE.says(f"{target.name} is not a neighbor of {attacker.name}.")
    elif any(world.board.grid.opens(a, b) for a, b in pairs):
        yield MELEE.says(f"The {weapon.name} does not strike diagonally.")
    else:
        yield MELEE.says("A wall, a closed door or a sealed corner is between them.")


def target_objections(world: World, figure: Figure, name: str) -> Iterator[Reason]:
    target = world.find(name)
    if target is None:
        yield NO_SUCH_FIGURE
    elif target.id == figure.id:
        yield impossible(f"{figure.name} cannot be both attacker and target.")
    elif target.side == figure.side:
        yield MELEE.says(f"{target.name} is a friend.")


@hook
def attack_refusals(
    world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterable[Reason]:
    """Why a figure may not choose to strike or shoot at a target."""
    return ()


def attack_objections(
    world: World, figure: Figure, target: str, attempt: Attempt
) -> Iterator[Reason]:
    """What forbids an attack of any kind."""
    yield from target_objections(world, figure, target)
    yield from no_action(world, figure)
    if figure.marks and figure.mark(Afraid):
        yield TRAITS.says(f"{figure.name} has failed this turn's Bravery test.")
    if attack_refusals.is_used(world) and (other := world.find(target)):
        yield from attack_refusals(world, figure, other, attempt)


def _bravery_test(world: World, figure: Figure, *attack: Step[World]) -> Check | None:
    """What a hero in the zone of something fearsome must pass to make an attack."""
    for enemy in world.figures if figure.hero else ():
        if "fearsome" in enemy.traits and enemy in threatening(world, figure):
            why = TRAITS.says(f"to face {enemy.name}")
            return Check(figure.id, "bravery", why, attack, (BecomeAfraid(figure.id),))
    return None


@hook
def attack_remarks(world: World, attacker: Figure, target: Figure) -> Iterator[Reason]:
    """What may stop a melee attack before its roll, and so lowers its odds."""
    if test := _bravery_test(world, attacker):
        yield test.remark(world)


@public
class BecomeAfraid(Do[World], tag="crawl.quail"):
    figure: str

    def run(self, play: Play[World]) -> None:
        play.world = play.world.with_figure(play.world.figure(self.figure).marked(Afraid()))


def targets(world: World, figure: Figure, weapon: Item) -> list[Figure]:
    """The enemies that a weapon can strike, knocked-out ones included."""
    enemies = crowd(world).sides[other_side(figure.side)]
    close = figures_on(world, enemies and enemies & within_a_strike(world, figure))
    return [enemy for enemy in close if strike_line(world, figure, weapon, enemy)]


def hands_from(world: World, figure: Figure, target: Figure) -> tuple[str, ...]:
    """The hands of an attack action, from the first that reaches this target."""
    hands = all_blows(world, figure)
    if OFF in hands and figure.off_hand and not beside(world, figure) & body(world, target):
        for place, hand in enumerate(hands):
            if strike_line(world, figure, in_hand(world, figure, hand), target):
                return hands[place:]
    return hands


def first_attempt(world: World, figure: Figure, target: Figure) -> Attempt:
    """The first blow of an attack action on this target."""
    is_beyond = figure.off_hand and not beside(world, figure) & body(world, target)
    if is_beyond and hands_from(world, figure, target)[:1] == (OFF,):
        return Attempt(in_hand(world, figure, OFF), off_hand=True)
    return Attempt(figure.weapon)


def blow_count(world: World, figure: Figure, target: Figure) -> int:
    """The blows of an attack action on this target that have an enemy in reach."""
    hands = hands_from(world, figure, target)
    return sum(bool(targets(world, figure, in_hand(world, figure, hand))) for hand in hands)


class Attack(Deed, tag="crawl.attack"):
    target: str

    def label(self, world: World) -> str:
        return f"Attack {world.figure(self.target).name}"

    def forbidden(self, world: World, figure: Figure) -> Iterable[Reason]:
        target = world.find(self.target)
        attempt = first_attempt(world, figure, target) if target else Attempt(figure.weapon)
        yield from attack_objections(world, figure, self.target, attempt)
        yield from use_objections(world, figure, attempt.weapon)
        if (
            target
            and target.id != figure.id
            and not strike_line(world, figure, attempt.weapon, target)
        ):
            weapon = attempt.weapon if attempt.weapon.long else longest_weapon(world, figure)
            yield from out_of_reach(world, figure, weapon, target)

    def run(self, play: Play[World]) -> None:
        attack = MakeAttack(self.figure, self.target)
        if test := _bravery_test(play.world, play.world.figure(self.figure), attack):
            play.then(test)
        else:
            attack.run(play)


def attacks(world: World, figure: Figure) -> list[Deed]:
    found = targets(world, figure, longest_weapon(world, figure))
    return [Attack(figure.id, enemy.id) for enemy in found]


@public
class MakeAttack(Do[World], tag="crawl.engage"):
    figure: str
    target: str

    def run(self, play: Play[World]) -> None:
        play.world = world = action_spent(play.world)
        hands = hands_from(world, world.figure(self.figure), world.figure(self.target))
        _strike(play, self.figure, self.target, hands, FIRST)


def _strike(play: Play[World], figure: str, target: str, hands: Sequence[str], origin: str) -> None:
    if hands[1:]:
        play.then(NextBlow(figure, tuple(hands[1:]), target))
    Strike(Blow(figure, target, origin, False, figure if hands[0] == OFF else "")).run(play)


class Swing(Action[World], tag="crawl.swing"):
    """Picks the target of the next blow."""

    target: str

    def label(self, world: World) -> str:
        return f"Strike {world.figure(self.target).name}"


@memo(256)
def _swings(world: World, name: str, hand: str, last: str) -> tuple[Action[World], ...]:
    """The last target comes first, and those that are down come after holding."""
    if not world.stands(name):
        return (Decline(),)
    figure = world.figure(name)
    found = targets(world, figure, in_hand(world, figure, hand))
    found.sort(key=lambda target: target.id != last)
    up = [Swing(target.id) for target in found if target.standing]
    return (*up, Decline(), *[Swing(target.id) for target in found if not target.standing])


@public
class NextBlow(Ask[World], tag="crawl.next-blow"):
    topic = "The target of a further blow"
    figure: str
    hands: tuple[str, ...]
    last: str

    def roles(self, world: World) -> Sequence[str]:
        return (world.role_of(world.figure(self.figure)),)

    def prompt(self, world: World) -> str:
        figure = world.figure(self.figure)
        return f"{figure.name} has another blow, with the {self.weapon(world).name}. At whom?"

    def weapon(self, world: World) -> Item:
        return in_hand(world, world.figure(self.figure), self.hands[0])

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return _swings(world, self.figure, self.hands[0], self.last)

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if action in self.offers(world, role):
            return ()
        if not isinstance(action, Swing):
            return (NOT_ASKED,)
        figure, target = world.figure(self.figure), world.find(action.target)
        found = tuple(target_objections(world, figure, action.target))
        return found or (out_of_reach(world, figure, self.weapon(world), target) if target else ())

    def forced(self, world: World) -> Action[World] | None:
        """With one enemy to strike there is nothing to ask."""
        offers = self.offers(world, "")
        return offers[0] if len(offers) <= 2 and offers[-1] == Decline() else None

    def orders(self, world: World) -> Sequence[Order]:
        return (Order("same", "Keep to the same target while it stands"),)

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        same = Swing(self.last)
        return same if self.offers(world, role)[0] == same else None

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if isinstance(action, Swing):
            _strike(play, self.figure, action.target, self.hands, LATER)
        elif self.hands[1:]:
            play.then(NextBlow(self.figure, self.hands[1:], self.last))

"""Shooting and throwing."""

from collections.abc import Hashable, Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.hooks import after_blow, attack_steps, preventable
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Do, Play, RollFor, Step
from rulekeeper.games.crawl.combat.damage import before_damage, damage
from rulekeeper.games.crawl.combat.melee import attack_objections
from rulekeeper.games.crawl.combat.modifiers import attack_terms, damage_dice_terms, tell_of_attack
from rulekeeper.games.crawl.combat.resolve import after_use
from rulekeeper.games.crawl.combat.rolls import OneDie, d12s, fail
from rulekeeper.games.crawl.dungeon.dropped import with_dropped
from rulekeeper.games.crawl.model.equipment import (
    MAIN,
    OFF,
    RANGED,
    Attempt,
    enchantment,
    stated,
    use_objections,
)
from rulekeeper.games.crawl.model.figures import UNARMED, Figure, Item, Mark
from rulekeeper.games.crawl.model.world import Dropped, Steps, World, public
from rulekeeper.games.crawl.rulebook import ITEMS, MISSILES
from rulekeeper.games.crawl.space.occupancy import distance, nearby, threatening
from rulekeeper.games.crawl.space.sight import sees, sight_objections
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    action_spent,
    impossible,
    no_action,
    no_whole_move,
    turn_of,
    turn_spent,
)
from rulekeeper.games.crawl.turns.alertness import provoked

BANDS = (3, 12, 24, 36)
STRAYS_WITHIN = 2
HALVES_UP_TO = 10


class Unloaded(Mark, tag="crawl.unloaded"):
    until = "exploration"

    def label(self) -> str:
        return "Must reload"


def is_thrown(weapon: Item) -> bool:
    return weapon.kind == "weapon"


def has_missile(figure: Figure) -> bool:
    """A quick way to rule out most figures."""
    return bool(figure.ranged or figure.weapon.range or (figure.off_hand and figure.off_hand.range))


def missiles(figure: Figure) -> dict[str, Item]:
    """By slot: its bow or ready weapon, and what it could throw from either hand."""
    held = (RANGED, figure.ranged), (OFF, figure.off_hand), (MAIN, figure.weapon)
    return {slot: item for slot, item in held if item and item.range}


def having_thrown(figure: Figure, slot: str) -> Figure:
    """A second weapon passes to the main hand, if that is left empty."""
    if slot != MAIN:
        return replace(figure, **{slot: None})
    if figure.off_hand and figure.off_hand.kind == "weapon":
        return replace(figure, weapon=figure.off_hand, off_hand=None)
    return replace(figure, weapon=UNARMED)


def shot_terms(world: World, shooter: Figure, target: Figure, weapon: Item) -> list[Reason]:
    away = distance(world, shooter.squares, target.squares)
    attempt = Attempt(weapon, ranged=True)
    return [
        MISSILES.term(12, "A shot"),
        *stated(world, shooter, "bs", target, attempt).terms(MISSILES, -1),
        MISSILES.term(sum(away > band for band in BANDS), f"Range {away}"),
        *attack_terms(world, shooter, target, attempt),
    ]


@hook
def shot_dice(world: World, shooter: Figure, weapon: Item) -> Iterator[Reason]:
    """Terms of a missile's damage dice."""
    yield MISSILES.term(weapon.missile_dice, f"The {weapon.name}")
    if extra := enchantment(world, shooter, weapon).extra_dice:
        yield ITEMS.term(extra, "Its magic")


def missile_dice(
    world: World, shooter: Figure, target: Figure, weapon: Item, critical: bool = False
) -> list[Reason]:
    attempt = Attempt(weapon, ranged=True, critical=critical)
    return [*shot_dice(world, shooter, weapon), *damage_dice_terms(world, shooter, target, attempt)]


def aim_objections(world: World, shooter: Figure, weapon: Item, target: Figure) -> Iterator[Reason]:
    """Why a shot cannot be made from here, whatever the shooter has done this turn."""
    yield from use_objections(world, shooter, weapon)
    away = distance(world, shooter.squares, target.squares)
    if away > weapon.range:
        yield MISSILES.says(f"The range is {away}, and the {weapon.name} carries {weapon.range}.")
    if away <= 1:
        yield MISSILES.says(f"{target.name} is adjacent.")
    if threats := threatening(world, shooter):
        yield MISSILES.says(f"{shooter.name} is in the zone of {threats[0].name}.")
    yield from sight_objections(world, shooter, target.squares)


def bystander(world: World, shooter: Figure, target: Figure) -> Figure | None:
    """The friend whom a natural 1 would strike."""
    gaps = [(distance(world, f.squares, target.squares), f) for f in world.friends(shooter)]
    close = [pair for pair in gaps if pair[0] <= STRAYS_WITHIN and pair[1].id != target.id]
    return min(close, key=lambda pair: pair[0])[1] if close else None


@hook
def before_stray(
    world: World, shooter: Figure, target: Figure, friend: Figure
) -> Iterable[Step[World]]:
    """What happens before a fumbled shot strikes a friend. A step may `prevent` it."""
    return ()


class Shoot(Deed, tag="crawl.shoot"):
    target: str
    slot: str = ""
    """Where the weapon is held; empty for the first of its `missiles`."""

    def held_in(self, figure: Figure) -> str:
        return self.slot or next(iter(missiles(figure)), RANGED)

    def weapon(self, figure: Figure) -> Item | None:
        return missiles(figure).get(self.held_in(figure))

    def label(self, world: World) -> str:
        weapon = self.weapon(world.figure(self.figure))
        verb = f"Throw the {weapon.name} at" if weapon and is_thrown(weapon) else "Shoot"
        return f"{verb} {world.figure(self.target).name}"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        weapon, target = self.weapon(figure), world.find(self.target)
        if weapon is None:
            yield MISSILES.says(f"{figure.name} has no bow, and no weapon to throw.")
            yield impossible("There is nothing to shoot with.")
            return
        yield from attack_objections(world, figure, self.target, Attempt(weapon, ranged=True))
        if turn_of(world).moved and not is_thrown(weapon):
            yield MISSILES.says("Only thrown weapons may be used in a turn with movement.")
        if weapon.reloads and figure.mark(Unloaded):
            yield MISSILES.says(f"The {weapon.name} takes a turn to reload.")
        if target:
            yield from aim_objections(world, figure, weapon, target)

    def run(self, play: Play[World]) -> None:
        shooter = play.world.figure(self.figure)
        weapon = self.weapon(shooter)
        assert weapon is not None
        world = provoked(action_spent(play.world), play.world.figure(self.target))
        play.world = world if is_thrown(weapon) else world.with_turn(steps=0)
        shot = MakeShot(self.figure, self.target, self.held_in(shooter))
        attempt = Attempt(weapon, ranged=True)
        attack = attack_steps(play.world, shooter, world.figure(self.target), attempt, shot)
        play.then(*after_use(play.world, shooter, weapon), *attack or (shot,))


def shots_at(figure: Figure, target: str) -> list[Shoot]:
    """One for each different weapon that it could shoot or throw."""
    slots: dict[Item, str] = {}
    for slot, weapon in missiles(figure).items():
        slots.setdefault(weapon, slot if slots else "")
    return [Shoot(figure.id, target, slot) for slot in slots.values()]


def shots(world: World, figure: Figure) -> list[Deed]:
    """The shots worth trying: at enemies in sight, while it may shoot at all."""
    moved = turn_of(world).moved
    ranges = [w.range for w in missiles(figure).values() if is_thrown(w) or not moved]
    if not ranges:
        return []
    enemies = [other for other in world.figures if other.side != figure.side]
    seen = [e for e in nearby(enemies, figure, max(ranges)) if sees(world, figure, e)]
    return [shot for enemy in seen for shot in shots_at(figure, enemy.id)]


@public
class MakeShot(Do[World], tag="crawl.loose"):
    figure: str
    target: str
    slot: str = RANGED

    def run(self, play: Play[World]) -> None:
        world = play.world
        shooter, target = world.figure(self.figure), world.figure(self.target)
        if (weapon := missiles(shooter).get(self.slot)) is None or not (
            world.stands(shooter.id) and world.find(target.id)
        ):
            return
        if is_thrown(weapon):
            thrown = Dropped(target.at, weapon, shooter.id, from_hand=self.slot != RANGED)
            play.world = with_dropped(world.with_figure(having_thrown(shooter, self.slot)), thrown)
        elif weapon.reloads:
            play.world = world.with_figure(shooter.marked(Unloaded()))
        needs = whole_total(shot_terms(world, shooter, target, weapon))
        play.then(Shot(shooter.id, target.id, weapon, needs))


@public
class Shot(OneDie, tag="crawl.shot"):
    figure: str
    target: str
    weapon: Item
    needs: int

    def about(self, world: World) -> RollFor:
        return RollFor("attack", self.figure, self.target, Attempt(self.weapon, ranged=True))

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return faces[0] == 12 or (faces[0] >= self.needs and faces[0] != 1)

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return face if face in (1, 12) else ("plain", face >= self.needs)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, face = play.world, faces[0]
        shooter, target = world.figure(self.figure), world.figure(self.target)
        hits = self.passes(world, faces)
        halves = face == 12 and self.needs <= HALVES_UP_TO
        result = (
            "a critical hit, which halves Toughness" if halves else "a hit" if hits else "a miss"
        )
        verb = f"throws the {self.weapon.name} at" if is_thrown(self.weapon) else "shoots at"
        text = f"{shooter.name} {verb} {target.name}, needing {self.needs}: {result}."
        terms = tuple(shot_terms(world, shooter, target, self.weapon))
        event = Event("attack", text, terms, d12s(faces), shooter.id, target.id, hits)
        tell_of_attack(play, event, f", needing {self.needs}")
        attempt = Attempt(self.weapon, ranged=True, critical=halves)
        count = whole_total(missile_dice(world, shooter, target, self.weapon, halves))
        roll = damage(world, shooter.id, target, count, attempt)
        roll = replace(roll, toughness=roll.toughness // 2) if halves else roll
        lands = preventable(before_damage(world, shooter, target, attempt), roll)
        harm = (*lands, *after_blow(world, shooter.id, target.id, attempt, hit=True))
        if hits:
            play.then(*harm)
            return
        failed: Steps = after_blow(world, shooter.id, target.id, attempt, hit=False)
        if face == 1 and (friend := bystander(world, shooter, target)):
            why = MISSILES.says("A natural 1 strikes a friend within 2 squares of the target.")
            stray = Stray(shooter.id, friend.id, count, why)
            failed += preventable(before_stray(world, shooter, target, friend), stray)
        fail(play, shooter.id, f"has missed {target.name}", harm, failed)


@public
class Stray(Do[World], tag="crawl.stray"):
    """A blow or a shot that lands on a friend."""

    figure: str
    friend: str
    count: int
    why: Reason

    def run(self, play: Play[World]) -> None:
        friend = play.world.figure(self.friend)
        text = f"{play.world.figure(self.figure).name} hits {friend.name} by mistake!"
        play.tell(Event("stray", text, (self.why,), figure=self.figure, target=friend.id))
        play.then(damage(play.world, self.figure, friend, self.count))


class Reload(Deed, tag="crawl.reload"):
    def label(self, world: World) -> str:
        return "Reload"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if not figure.mark(Unloaded):
            yield MISSILES.says(f"{figure.name} has nothing to reload.")
        yield from no_action(world, figure)
        yield from no_whole_move(world, figure)

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = turn_spent(play.world.with_figure(figure.unmarked(Unloaded)))
        why = MISSILES.says("Reloading takes a turn.")
        play.tell(Event("reload", f"{figure.name} reloads.", (why,), figure=figure.id))

"""Picking up, handing over, dropping, and opening chests."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die, numbered
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Face, Reason, whole_total
from rulekeeper.engine.steps import Play, Roll, Step
from rulekeeper.engine.words import capital, listed, several
from rulekeeper.games.saga.combat.modifiers import contact_objections
from rulekeeper.games.saga.combat.pool_odds import total_odds
from rulekeeper.games.saga.combat.rolls import Purpose, successes, throw
from rulekeeper.games.saga.model.board import Border
from rulekeeper.games.saga.model.cards import Item
from rulekeeper.games.saga.model.dice import Dice, Pool, given, pooled
from rulekeeper.games.saga.model.figures import AGGRESSIVE, Figure
from rulekeeper.games.saga.model.world import Chest, Loose, World
from rulekeeper.games.saga.rulebook import LOAD, MANIPULATION
from rulekeeper.games.saga.space.hindrance import company_for
from rulekeeper.games.saga.turns.actions import Deed, absent, absurd, impossible
from rulekeeper.games.saga.turns.gems import most_gems, overspending, spend
from rulekeeper.geometry.solids.shapes import Point

SPACE = "manipulate"
_SIMPLE = (MANIPULATION.term(1, "A simple manipulation."),)


def out_of_hand(world: World, hero: Figure, zone: str, at: Point) -> tuple[Reason, ...]:
    if zone != hero.zone:
        return (MANIPULATION.says(f"That is not in the zone of {hero.name}."),)
    return contact_objections(world, hero, at, 0)


def too_heavy(hero: Figure, item: Item) -> tuple[Reason, ...]:
    most, load = hero.profile.max_load, hero.load + item.weight
    if load <= most:
        return ()
    return (LOAD.says(f"With {item.name}, {hero.name} would carry {load}; the most is {most}."),)


def only_heroes(world: World, *figures: str) -> tuple[Reason, ...]:
    return absent(world, *figures) or (
        () if all(world[f].is_hero for f in figures) else impossible("Only heroes manipulate.")
    )


@hook
def manipulation_refusals(world: World, hero: Figure) -> Iterable[Reason]:
    """Why a hero may not manipulate."""
    return ()


@hook
def manipulation_dice(world: World, hero: Figure, gems: int, is_lock: bool) -> Iterator[Dice]:
    """The dice of a complex manipulation."""
    yield given(MANIPULATION, (hero.profile.manipulation_die,) * gems, several(gems, "gem"))


@hook
def manipulation_modifiers(world: World, hero: Figure) -> Iterable[Reason]:
    """Terms added to the successes of a complex manipulation."""
    return company_for(world, hero, "manipulation").terms(-1)


@hook
def after_opening(world: World, hero: Figure, lock: str) -> Iterable[Step[World]]:
    """What follows when a hero opens a chest or a door by a manipulation. `lock` is its id."""
    return ()


@hook
def after_receiving(world: World, figure: Figure, item: Item) -> Iterable[Step[World]]:
    """What follows when a figure comes by an item, in any way."""
    return ()


def manipulation_limits(world: World, hero: Figure, gems: int) -> tuple[Reason, ...]:
    return manipulation_refusals(world, hero) + overspending(world, hero, gems, SPACE)


def chance_of(world: World, pool: Pool, needs: int) -> float:
    """Before any reroll."""
    return min(1.0, sum([p for total, p in total_odds(world.plot, pool).items() if total >= needs]))


def receive(play: Play[World], hero: str, item: Item) -> None:
    figure = play.world[hero]
    laden = figure.carrying((*figure.items, item))
    play.world = play.world.with_figures(laden)
    play.then(*after_receiving(play.world, laden, item))
    lost = [skill.replace("-", " ").title() for skill in figure.skills if skill not in laden.skills]
    if laden.pace < figure.pace:
        lost.append(several(figure.pace - laden.pace, "free movement point"))
    if lost:
        why = (LOAD.says(f"The load is now {laden.load}."),)
        play.tell(Event("load", f"The weight costs {laden.name} {listed(lost)}.", why, figure=hero))


class PickUp(Deed, tag="saga.pick-up"):
    item: str

    def lying(self, world: World) -> Loose | None:
        """Of several alike, one that is within reach."""
        hero = world[self.figure]
        alike = [loose for loose in world.loose if loose.item.id == self.item]
        if len(alike) == 1:
            return alike[0]
        return min(
            alike, key=lambda own: bool(out_of_hand(world, hero, own.zone, own.at)), default=None
        )

    def label(self, world: World) -> str:
        loose = self.lying(world)
        return (
            f"{world.name(self.figure)}: pick up {loose.item.name if loose else self.item} (1 gem)"
        )

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        missing = () if self.lying(world) else impossible("No such item lies on the board.")
        return only_heroes(world, self.figure) or missing

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        if loose := self.lying(world):
            yield from out_of_hand(world, figure, loose.zone, loose.at)
            yield from too_heavy(figure, loose.item)
        yield from manipulation_limits(world, figure, 1)

    def carry_out(self, play: Play[World]) -> None:
        loose = self.lying(play.world)
        assert loose
        play.world = play.world.without_loose(loose)
        spend(play, self.figure, 1, SPACE)
        text = f"{play.world.name(self.figure)} picks up {loose.item.name}."
        play.tell(Event("item", text, _SIMPLE, figure=self.figure))
        receive(play, self.figure, loose.item)


class Hand(Deed, tag="saga.hand"):
    """Gives an item to another hero, or takes one from him."""

    other: str
    item: str
    take: bool = False

    def _parties(self, world: World) -> tuple[Figure, Figure]:
        one, other = world[self.figure], world[self.other]
        return (other, one) if self.take else (one, other)

    def _words(self, world: World, ending: str) -> str:
        item, other = self._parties(world)[0].item(self.item), world.name(self.other)
        name = item.name if item else self.item
        return (
            f"take{ending} {name} from {other}" if self.take else f"give{ending} {name} to {other}"
        )

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)}: {self._words(world, '')} (1 gem)"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        if found := only_heroes(world, self.figure, self.other):
            return found
        there = self.figure != self.other and self._parties(world)[0].item(self.item)
        return () if there else impossible("There is no such item to hand over.")

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        giver, taker = self._parties(world)
        yield from out_of_hand(world, figure, world[self.other].zone, world[self.other].at)
        if item := giver.item(self.item):
            yield from too_heavy(taker, item)
        yield from manipulation_limits(world, figure, 1)

    def carry_out(self, play: Play[World]) -> None:
        giver, taker = self._parties(play.world)
        item = giver.item(self.item)
        assert item
        text = f"{play.world.name(self.figure)} {self._words(play.world, 's')}."
        play.tell(Event("item", text, _SIMPLE, figure=self.figure, target=self.other))
        play.world = play.world.with_figures(giver.without(item))
        spend(play, self.figure, 1, SPACE)
        receive(play, taker.id, item)


class Drop(Deed, tag="saga.drop"):
    item: str

    forfeits_movement = False

    def label(self, world: World) -> str:
        item = world[self.figure].item(self.item)
        return f"{world.name(self.figure)}: drop {item.name if item else self.item}"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        held = world[self.figure].item(self.item)
        return only_heroes(world, self.figure) if held else impossible("That is not carried.")

    def carry_out(self, play: Play[World]) -> None:
        world, hero = play.world, play.world[self.figure]
        item = hero.item(self.item)
        assert item
        play.world = world.with_figures(hero.without(item)).with_loose(item, hero.at)
        play.tell(Event("item", f"{hero.name} drops {item.name}.", figure=hero.id))


class Open(Deed, tag="saga.open"):
    chest: str
    """Or a door."""
    gems: int = 1

    def lock(self, world: World) -> Chest | Border:
        lock = world.lock(self.chest)
        assert lock is not None
        return lock

    def is_simple(self, world: World) -> bool:
        lock = self.lock(world)
        return isinstance(lock, Border) and not lock.difficulty

    def dice(self, world: World) -> tuple[Dice, ...]:
        lock = self.lock(world)
        is_lock = not (isinstance(lock, Chest) and lock.lockless)
        return manipulation_dice(world, world[self.figure], self.gems, is_lock)

    def needs(self, world: World) -> int:
        terms = manipulation_modifiers(world, world[self.figure])
        return max(0, self.lock(world).difficulty - whole_total(terms))

    def chance(self, world: World, needs: int | None = None) -> float:
        """Before any reroll. What it `needs` is the same for any gems, so it may be given."""
        if self.is_simple(world):
            return 1
        pool = pooled(self.dice(world))
        return chance_of(world, pool, self.needs(world) if needs is None else needs)

    def label(self, world: World) -> str:
        name = self.lock(world).name
        return f"{world.name(self.figure)}: open {name} ({several(self.gems, 'gem')})"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        if not (lock := world.lock(self.chest)) or lock.open:
            return impossible("There is nothing closed by that name.")
        return only_heroes(world, self.figure) or absurd(self.gems)

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        lock = self.lock(world)
        if isinstance(lock, Chest):
            yield from out_of_hand(world, figure, lock.zone, lock.at)
        elif figure.zone not in lock.between:
            yield MANIPULATION.says(f"That door is not on the border of the zone of {figure.name}.")
        if self.is_simple(world) and self.gems != 1:
            yield MANIPULATION.says("A simple manipulation takes 1 gem.")
        elif not self.gems:
            yield MANIPULATION.says("A complex manipulation takes at least 1 gem.")
        yield from manipulation_limits(world, figure, self.gems)

    def carry_out(self, play: Play[World]) -> None:
        world, hero, lock = play.world, play.world[self.figure], self.lock(play.world)
        spend(play, hero.id, self.gems, SPACE)
        if self.is_simple(world):
            unlock(play, lock, hero.id, _SIMPLE)
            return
        dice, needs = self.dice(world), self.needs(world)
        reasons = *(some.reason for some in dice), *manipulation_modifiers(world, hero)
        text = f"{hero.name} tries to open {lock.name}, needing {several(needs, 'success')}."
        play.tell(Event("manipulate", text, reasons, figure=hero.id))
        play.then(throw(play.world, hero.id, pooled(dice), Opening(hero.id, lock.id, needs)))


class Opening(Purpose, tag="saga.opening"):
    figure: str
    chest: str
    needs: int
    word = "manipulation"

    def enough(self, world: World) -> int:
        return self.needs

    def stakes(self, world: World) -> str:
        return f"It takes {self.needs}."

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        lock = Open(self.figure, self.chest).lock(play.world)
        if successes(faces) < self.needs or not play.world[self.figure].alive:
            play.tell(Event("manipulate", f"{capital(lock.name)} stays shut.", figure=self.figure))
        elif not lock.open:
            unlock(play, lock, self.figure)


def unlock(
    play: Play[World], lock: Chest | Border, hero: str, reasons: tuple[Reason, ...] = ()
) -> None:
    """With no hero to take it, what a chest held lies beside it."""
    world, items = play.world, lock.items if isinstance(lock, Chest) else ()
    text = f"{world.name(hero)} opens {lock.name}" if hero else f"{capital(lock.name)} opens"
    finds = f" and {'finds' if hero else 'shows'} {listed(item.name for item in items)}"
    play.tell(
        Event("reveal", f"{text}{finds * bool(items)}.", reasons, figure=hero, target=lock.id)
    )
    if isinstance(lock, Border):
        play.world = world.with_lock(replace(lock, open=True))
    else:
        play.world = world.with_lock(replace(lock, open=True, items=(), unseen=False, draws=0))
    play.then(*after_opening(play.world, world[hero], lock.id) if hero else ())
    if isinstance(lock, Chest):
        play.then(*[Draw(hero, lock.at)] * lock.draws)
        for item in items:
            _take_out(play, hero, item, lock.at)


def _take_out(play: Play[World], hero: str, item: Item, at: Point) -> None:
    taker = play.world.find(hero)
    why = too_heavy(taker, item) if taker else ()
    if taker and taker.alive and not why:
        receive(play, hero, item)
    else:
        play.world = play.world.with_loose(item, at)
        play.tell(Event("item", f"{capital(item.name)} stays where it is.", why))


class Draw(Roll[World], tag="saga.draw"):
    """A card of the item deck. Picking one at random is the same as shuffling first."""

    figure: str
    at: Point

    def dice(self, world: World) -> Sequence[Die]:
        is_sure = len(world.deck) < 2 or world.plot.deck_in_order
        return () if is_sure else (numbered(len(world.deck)),)

    def stream(self, world: World) -> str:
        return "saga.deck"

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        deck, place = play.world.deck, faces[0] - 1 if faces else 0
        if not deck:
            play.tell(Event("item", "The item deck is empty."))
            return
        play.world = replace(play.world, deck=deck[:place] + deck[place + 1 :])
        why = (MANIPULATION.says("A chest gives the top card of the item deck."),)
        play.tell(Event("reveal", f"It holds {deck[place].name}.", why, figure=self.figure))
        _take_out(play, self.figure, deck[place], self.at)


def manipulations(world: World, hero: Figure, in_full: bool = True) -> Iterator[Deed]:
    """Unless `in_full`, nothing is handed over, and a lock is tried with 1 gem only."""
    if not (hero.ready and hero.stance == AGGRESSIVE):
        return
    yield from [Drop(hero.id, item.id) for item in dict.fromkeys(hero.items)]
    most = most_gems(world, hero, SPACE)
    if not most:
        return
    amounts = range(1, most + 1 if in_full else 2)
    ideas: list[Deed] = [PickUp(hero.id, x.item.id) for x in world.loose if x.zone == hero.zone]
    for other in world.within(hero.zone) if in_full else ():
        if other.is_hero and other.id != hero.id:
            ideas += (Hand(hero.id, other.id, item.id) for item in hero.items)
            ideas += (Hand(hero.id, other.id, item.id, take=True) for item in other.items)
    for chest in world.chests:
        if chest.zone == hero.zone and not chest.open:
            ideas += (Open(hero.id, chest.id, gems) for gems in amounts)
    for door in world.borders:
        if door.kind == "door" and not door.open and hero.zone in door.between:
            ideas += (Open(hero.id, door.id, gems) for gems in amounts)
    yield from (idea for idea in dict.fromkeys(ideas) if not any(idea.refusals(world, hero)))

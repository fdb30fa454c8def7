"""Chests, and finding gold and items."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import D6, Die, shown
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Option, Play, Roll
from rulekeeper.games.crawl.dungeon.dropped import finding
from rulekeeper.games.crawl.dungeon.tables import Outcome, TableRoll
from rulekeeper.games.crawl.dungeon.traps import trap
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.secrets import Hoard
from rulekeeper.games.crawl.model.world import Chest, Steps, World, public
from rulekeeper.games.crawl.movement.doors import after_opening
from rulekeeper.games.crawl.rulebook import ITEMS
from rulekeeper.games.crawl.space.occupancy import beside, body
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    deed_done,
    impossible,
    no_action,
)
from rulekeeper.games.crawl.turns.gm_hand import PASS, CounterChance, DrawCounter, play_counter
from rulekeeper.geometry.squares import Square, king_steps

KINDS_OF_MAGIC = ("potions", "magic-arms", "charms")
"""The tables to which the magic table leads."""


def _gain_gold(play: Play[World], name: str, gold: int, faces: Sequence[int] = ()) -> None:
    figure = play.world.figure(name)
    play.world = play.world.changed(name, gold=figure.gold + gold)
    dice = shown([D6] * len(faces), faces)
    play.tell(Event("reveal", f"{figure.name} finds {gold} gold.", (), dice, name, amount=gold))


def _hand_over(play: Play[World], figure: str, gold: int, items: Sequence[str]) -> None:
    if gold:
        _gain_gold(play, figure, gold)
    library = play.world.secrets.library
    play.then(*(finding(play.world, figure, library.item[name]) for name in items))


class Find(Outcome, tag="crawl.find"):
    """Gives a hero what a row of a treasure table holds."""

    figure: str

    def run(self, play: Play[World]) -> None:
        row = self.rows[0]
        _hand_over(play, self.figure, 0 if row.result == "gold" else row.gold, row.items)
        if row.result == "gold":
            play.then(GoldRoll(self.figure, row.gold))
        elif row.result in ("magic", *KINDS_OF_MAGIC):
            play.then(TableRoll((row.result,), Find(self.figure)))
        elif not row.gold and not row.items:
            name = play.world.figure(self.figure).name
            play.tell(Event("treasure", f"{name} finds nothing.", figure=self.figure))
            play.then(*[DrawCounter()] * (row.result == "counter"))


@public
class GoldRoll(Roll[World], tag="crawl.gold-roll"):
    figure: str
    times: int

    def dice(self, world: World) -> Sequence[Die]:
        return (D6,)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        _gain_gold(play, self.figure, faces[0] * self.times, faces)


def chests_beside(world: World, figure: Figure) -> list[Square]:
    close = [c.at for c in world.chests if not c.opened and king_steps(c.at, figure.at) <= 2]
    if not close:
        return close
    within = beside(world, figure) | body(world, figure)
    return [at for at in close if within & world.board.grid.bit(at)]


class OpenChest(Deed, tag="crawl.open-chest"):
    at: tuple[int, int]

    def label(self, world: World) -> str:
        return "Open the chest"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if Chest(self.at) not in world.chests:
            yield impossible("No closed chest is there.")
        elif not figure.hero or figure.swayed:
            yield ITEMS.says("Only a hero opens a chest.")
        elif self.at not in chests_beside(world, figure):
            yield ITEMS.says(f"{figure.name} must stand on the chest's square or beside it.")
        if world.combat:
            yield from no_action(world, figure)

    def run(self, play: Play[World]) -> None:
        world = play.world
        play.world = deed_done(world)
        text = f"{world.figure(self.figure).name} opens the chest."
        play.tell(Event("treasure", text, figure=self.figure, path=(self.at,)))
        play.then(ChestTrapChance(self.figure, self.at), EmptyChest(self.figure, self.at))


def chest_deeds(world: World, figure: Figure) -> list[Deed]:
    return [OpenChest(figure.id, at) for at in chests_beside(world, figure)]


def _hoard(world: World, at: Square) -> Hoard:
    return next((hoard for hoard in world.secrets.hoards if hoard.at == at), Hoard(at))


class ChestTrapChance(CounterChance, tag="crawl.chest-trap-chance"):
    flow = True
    figure: str
    at: Square

    def prompt(self, world: World) -> str:
        return f"{world.figure(self.figure).name} opens a chest. A trap?"

    def plays(self, world: World) -> Sequence[Option]:
        return [] if _hoard(world, self.at).trap else [Option("trap", "The chest is trapped")]

    def chosen(self, play: Play[World], option: str) -> None:
        kind = _hoard(play.world, self.at).trap
        if option != PASS:
            play_counter(play, "trap")
        if kind or option != PASS:
            play.then(trap(self.figure, kind, play.world.figure(self.figure).at))


class EmptyChest(Do[World], tag="crawl.empty-chest"):
    flow = True
    figure: str
    at: Square

    def run(self, play: Play[World]) -> None:
        world, hoard = play.world, _hoard(play.world, self.at)
        rest = tuple(other for other in world.secrets.hoards if other.at != self.at)
        if not world.stands(self.figure):
            play.world = world.with_secrets(hoards=(*rest, replace(hoard, trap="")))
            return
        chests = tuple(Chest(c.at, c.opened or c.at == self.at) for c in world.chests)
        play.world = replace(world.with_secrets(hoards=rest), chests=chests)
        play.then(*after_opening(play.world, world.figure(self.figure), "chest", hoard.id))
        if hoard.rolled:
            play.then(TableRoll(("treasure",), Find(self.figure)))
        elif hoard.gold or hoard.items:
            _hand_over(play, self.figure, hoard.gold, hoard.items)
        else:
            play.tell(Event("reveal", "The chest is empty."))


def spoils(world: World) -> Steps:
    """The winners empty the chests of the quest rooms."""
    board, heroes = world.board, world.heroes()
    chests = [c.at for c in world.chests if not c.opened and heroes]
    won = [at for at in chests if board.section_at[at] in board.quest_rooms]
    return tuple(EmptyChest(heroes[n % len(heroes)].id, at) for n, at in enumerate(won))

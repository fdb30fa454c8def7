"""Traps: spotting, disarming and springing them."""

from collections.abc import Hashable, Iterable

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Do, Play, RollFor, Step
from rulekeeper.games.crawl.combat.damage import wound
from rulekeeper.games.crawl.combat.rolls import OneDie, d12s, fail
from rulekeeper.games.crawl.dungeon.tables import Outcome, TableRoll
from rulekeeper.games.crawl.model.board import Decor
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import Steps, World, public
from rulekeeper.games.crawl.movement.fall import put_along
from rulekeeper.games.crawl.rulebook import TRAPS
from rulekeeper.geometry.squares import ORTHOGONAL, Square, union
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.steps import Scope, triggers_at

SKILL = "disarming"
"""A figure's count of the twelves that it has rolled to disarm."""


def trap_kinds(rules: Iterable[OwnRule]) -> dict[str, OwnRule]:
    """A trap is a rule with `spot` on its card."""
    return {rule.id: rule for rule in rules if rule.on_card("spot") is not None}


def _kind(world: World, name: str) -> OwnRule:
    """In the heroes' view, one that they do not know is taken for a spike."""
    rules = book_of(world.rules).rules
    return rules.get(name) or rules["spike"]


@hook
def trap_terms(world: World, figure: Figure, verb: str) -> Iterable[Reason]:
    """Terms added to a roll to `spot` or to `disarm` a trap."""
    return ()


def trap(figure: str, kind: str, at: Square) -> Step[World]:
    """A trap of this kind; with no kind, one from the table."""
    return MeetTrap(figure, kind, at) if kind else TableRoll(("trap",), RolledTrap(figure, at))


class RolledTrap(Outcome, tag="crawl.rolled-trap"):
    figure: str
    at: Square

    def run(self, play: Play[World]) -> None:
        kind = self.rows[0].result or "spike"
        if _kind(play.world, kind).on_card("hole") and not _pit_fits(play.world, self.at):
            kind = "spike"
        play.then(MeetTrap(self.figure, kind, self.at))


def _pit_fits(world: World, at: Square) -> bool:
    """Whether everything that could be walked to still could be, with a pit there."""
    board, grid = world.board, world.board.grid
    needed = [*(s.at for s in board.stairs), *(c.at for c in world.chests), *board.doors_at]
    if at in needed or any(at in way for way in board.openings):
        return False
    rest = board.footing & ~grid.bit(at)
    sides = grid.around(grid.bit(at), ORTHOGONAL) & rest
    return bool(sides) and not sides & ~union(grid.flood(sides & -sides, grid.straight, room=rest))


@public
class MeetTrap(Do[World], tag="crawl.meet-trap"):
    flow = True
    figure: str
    kind: str
    at: Square

    def run(self, play: Play[World]) -> None:
        play.world = play.world.halted()
        figure, found = play.world.figure(self.figure), _kind(play.world, self.kind)
        if (there := play.world.figure_at(self.at)) and there.id != figure.id:
            # A rule has just put that one on the square, so the trap is met a step short.
            play.then(replace(self, at=figure.at))
            return
        why = (TRAPS.says("A trap ends the move."), Reason(found.id, found.text))
        text = f"{figure.name} comes upon {found.title[:1].lower()}{found.title[1:]}!"
        play.tell(Event("reveal", text, why, figure=figure.id, path=(self.at,)))
        sprung = (Spring(figure.id, self.kind, self.at),)
        spotted: Steps = ()
        if found.on_card("hole"):
            # A pit under a hero at a chest opens only if he fails to spot it.
            spotted = () if figure.at == self.at else (OpenPit(self.at),)
        else:
            spent = (*play.world.board.decor, Decor(f"trap-{self.kind}", self.at))
            play.world = replace(play.world, board=replace(play.world.board, decor=spent))
            put_along(play, figure, [self.at] * (figure.at != self.at), "")
        if (needs := found.on_card("disarm")) is not None:
            spotted = (SpotOrDisarm(figure.id, "disarm", needs, spotted, sprung),)
        play.then(SpotOrDisarm(figure.id, "spot", found.on_card("spot"), spotted, sprung))


@public
class Spring(Do[World], tag="crawl.spring"):
    figure: str
    kind: str
    at: Square

    def run(self, play: Play[World]) -> None:
        rule = _kind(play.world, self.kind)
        scope = Scope(rule.id, self.figure, "", self.figure).telling(at=self.at)
        play.then(*triggers_at(rule, "springs", scope))


@public
class OpenPit(Do[World], tag="crawl.open-pit"):
    at: Square

    def run(self, play: Play[World]) -> None:
        board = play.world.board
        if not board.holes & board.grid.bit(self.at):
            play.world = replace(play.world, board=replace(board, pits=(*board.pits, self.at)))


@public
class SpotOrDisarm(OneDie, tag="crawl.foil"):
    """A roll to spot a trap, or to disarm it."""

    figure: str
    verb: str
    needs: int
    passed: Steps
    failed: Steps

    def _terms(self, world: World) -> tuple[Reason, ...]:
        figure = world.figure(self.figure)
        skill = figure.count(SKILL) * (self.verb == "disarm")
        learned = (TRAPS.term(skill, "Earlier rolls of 12"),) * bool(skill)
        return learned + trap_terms(world, figure, self.verb)

    def about(self, world: World) -> RollFor:
        return RollFor(self.verb, self.figure)

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return faces[0] + whole_total(self._terms(world)) >= self.needs

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return self.passes(world, (face,)), self.verb == "disarm" and face in (1, 12)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        passes, name = self.passes(play.world, faces), play.world.figure(self.figure).name
        text = (
            f"{name} {self.verb}s the trap." if passes else f"{name} fails to {self.verb} the trap."
        )
        why = TRAPS.term(self.needs, f"Needs {self.needs} or more to {self.verb} it")
        bonuses = (
            Reason(term.rule, term.text, -(term.value or 0)) for term in self._terms(play.world)
        )
        play.tell(Event("trap", text, (why, *bonuses), d12s(faces), self.figure))
        face, figure = faces[0] * (self.verb == "disarm"), play.world.figure(self.figure)
        if passes and face == 12:
            play.world = play.world.with_figure(figure.counted(SKILL, figure.count(SKILL) + 1))
            learned = TRAPS.says("A 12 to disarm gives +1 on later tries.")
            play.tell(Event("trap", f"{name} has learned from it.", (learned,), figure=figure.id))
        if passes:
            play.then(*self.passed)
        else:
            failed = (*self.failed, *[Slip(self.figure)] * (face == 1))
            fail(play, self.figure, f"has failed to {self.verb} the trap", self.passed, failed)


@public
class Slip(Do[World], tag="crawl.slip"):
    figure: str

    def run(self, play: Play[World]) -> None:
        if figure := play.world.find(self.figure):
            why = TRAPS.says("A 1 to disarm costs an extra Wound.")
            text = f"{figure.name} had a hand in the works."
            play.tell(Event("trap", text, (why,), figure=figure.id))
            wound(play, figure, 1)

"""The d20 roll that most of the game comes down to, and saves."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rulekeeper.engine.dice import D20, Die, shown
from rulekeeper.engine.moments import reads_faces
from rulekeeper.engine.odds import Chances
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Play, Roll, RollFor
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.rulebook import SAVES
from rulekeeper.games.skirmish.space.cache import per_moment
from rulekeeper.memo import memo

ONE_D20 = (D20,)


def succeeds(face: int, bonus: int, target: int) -> bool:
    """A natural 1 always fails, and a natural 20 never does."""
    return face == 20 or (face != 1 and face + bonus >= target)


@memo(1024)
def throws_of(bonus: int, target: int, critical_from: int = 21) -> Chances:
    """One face for a failure, one for a success and one for a threat, each with its chance."""
    alike: dict[tuple[bool, bool], list[int]] = {}
    for face in D20.faces:
        passes = succeeds(face, bonus, target)
        alike.setdefault((passes, passes and face >= critical_from), []).append(face)
    return tuple(((faces[0],), len(faces) / 20) for faces in alike.values())


@hook
def save_terms(world: World, figure: Figure, against: Reason) -> Iterable[Reason]:
    """Terms of the bonus to a save. `against` cites the rule that calls for it."""
    return (SAVES.term(figure.model.save, "Save bonus"),)


class Save(Roll[World]):
    figure: str
    kind: ClassVar[str] = "save"

    def against(self, world: World) -> Reason:
        """What the save is for, with the DC as its value."""
        raise NotImplementedError

    def outcome(self, figure: Figure, passed: bool) -> str:
        """What happens, as a sentence for the log."""
        raise NotImplementedError

    def follow(self, play: Play[World], figure: Figure, passed: bool) -> None:
        raise NotImplementedError

    def dice(self, world: World) -> Sequence[Die]:
        return ONE_D20

    def about(self, world: World) -> RollFor:
        return RollFor(self.kind, self.figure)

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        bonus, dc, _ = _numbers(world, self)
        return succeeds(faces[0], bonus, dc)

    def throws(self, world: World) -> Chances | None:
        return None if reads_faces(world) else throws_of(*_numbers(world, self)[:2])

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        figure, (bonus, dc, reasons) = play.world.figure(self.figure), _numbers(play.world, self)
        passed = succeeds(faces[0], bonus, dc)
        text = f"{self.outcome(figure, passed)} (save {faces[0]}{bonus:+} against DC {dc})."
        play.tell(
            Event("save", text, reasons, shown(ONE_D20, faces), figure.id, amount=int(passed))
        )
        self.follow(play, figure, passed)


@per_moment
def _numbers(world: World, save: Save) -> tuple[int, int, tuple[Reason, ...]]:
    """Its bonus and its DC, and the reasons for them."""
    why = save.against(world)
    terms = save_terms(world, world.figure(save.figure), why)
    return whole_total(terms), round(why.value or 0), (Reason(why.rule, why.text), *terms)

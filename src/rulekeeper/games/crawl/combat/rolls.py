"""Tests on a characteristic, and the Fate that can mend a failed roll."""

from collections.abc import Hashable, Sequence

from rulekeeper.engine.dice import D12, Die, shown
from rulekeeper.engine.rulings import Event, Face, Reason
from rulekeeper.engine.steps import Option, Play, Question, Roll, RollFor
from rulekeeper.games.crawl.model.equipment import characteristic_terms, stat, uses_the_unknown
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS
from rulekeeper.games.crawl.model.world import GM, Steps, World, public
from rulekeeper.games.crawl.rulebook import FATE, TESTS

KEEP, SPEND = "keep", "spend"
SPENDING = Option(SPEND, "Spend Fate")
_ON_A_ROLL = Option(KEEP, "Let the roll stand"), SPENDING


_FACES = dict(zip(D12.faces, shown((D12,) * 12, D12.faces), strict=True))


def d12s(faces: tuple[int, ...]) -> tuple[Face, ...]:
    """These faces, as an event shows them."""
    return tuple(map(_FACES.__getitem__, faces))


class OneDie(Roll[World]):
    """A roll of one D12."""

    def dice(self, world: World) -> Sequence[Die]:
        return (D12,)


@public
class Check(OneDie, tag="crawl.check"):
    """A test, with what follows from passing it and from failing it."""

    figure: str
    characteristic: str
    why: Reason
    """The rule that calls for it, and its purpose: "to climb out"."""
    passed: Steps = ()
    failed: Steps = ()

    def needs(self, world: World) -> int:
        """The highest roll that passes."""
        return stat(world, world.figure(self.figure), self.characteristic)

    def remark(self, world: World) -> Reason:
        title, needs = CHARACTERISTICS[self.characteristic], self.needs(world)
        return Reason(self.why.rule, f"A {title} test {self.why.text}: {needs} or less passes.")

    def about(self, world: World) -> RollFor:
        return RollFor("test", self.figure)

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return faces[0] <= self.needs(world)

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return face <= self.needs(world)

    def stream(self, world: World) -> str:
        return f"{super().stream(world)}/{self.why.rule}"

    def success(self, face: int) -> Steps:
        return self.passed

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, needs = play.world, self.needs(play.world)
        name, title = world.figure(self.figure).name, CHARACTERISTICS[self.characteristic]
        passes = faces[0] <= needs
        test = f"{title} test {self.why.text}"
        text = f"{name} {'passes' if passes else 'fails'} the {test}."
        reasons: tuple[Reason, ...] = (
            Reason(self.why.rule, f"A {test}."),
            TESTS.term(needs, f"{title} {needs}: that or less passes"),
            *(
                Reason(term.rule, f"{term.text}: {term.value:+g} {title}.")
                for term in characteristic_terms(
                    world, world.figure(self.figure), self.characteristic, None, None
                )
            ),
        )
        if uses_the_unknown(world.figure(self.figure)):
            play.tell(Event("note", f"Behind the screen: {text}", reasons, only=GM))
            reasons = reasons[:1]
        play.tell(Event("test", text, reasons, d12s(faces), self.figure, amount=passes))
        if passes:
            play.then(*self.success(faces[0]))
        else:
            fail(play, self.figure, f"has failed the {test}", self.success(needs), self.failed)


def fail(play: Play[World], figure: str, what: str, passed: Steps, failed: Steps) -> None:
    """Goes on from a failed roll, unless the figure has Fate to spend on it."""
    if play.world.figure(figure).fate > 0 and play.world.find(figure):
        play.then(FateOnRoll(figure, what, passed, failed))
    else:
        play.then(*failed)


def spend_fate(play: Play[World], name: str, outcome: str) -> None:
    figure = play.world.figure(name)
    play.world = play.world.changed(name, fate=figure.fate - 1)
    left = FATE.says(f"{figure.fate - 1} Fate left.")
    play.tell(Event("fate", f"{figure.name} spends a Fate point: {outcome}.", (left,), figure=name))


@public
class FateOnRoll(Question[World], tag="crawl.fate-on-roll"):
    topic = "Spending Fate on a failed roll"
    figure: str
    what: str
    passed: Steps
    failed: Steps

    def role(self, world: World) -> str:
        return world.role_of(world.figure(self.figure))

    def prompt(self, world: World) -> str:
        figure = world.figure(self.figure)
        return f"{figure.name} {self.what}. Spend a Fate point ({figure.fate} left) to succeed?"

    def options(self, world: World) -> Sequence[Option]:
        return _ON_A_ROLL

    def chosen(self, play: Play[World], option: str) -> None:
        if option == SPEND:
            spend_fate(play, self.figure, "the roll succeeds")
        play.then(*(self.passed if option == SPEND else self.failed))

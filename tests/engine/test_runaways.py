"""Steps that go on without end."""

from typing import Any

import pytest

from rulekeeper.engine.referee import RunawayError, begin
from rulekeeper.engine.rules import BaseWorld, Rules
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do

WORLD = BaseWorld(Rules("none"))


class Endless(Do[Any]):
    def run(self, play):
        play.then(self)


class EndlessRule(Endless):
    stoppable = True

    def stop_notice(self, world):
        return Event("stopped", "It is stopped.")


class SetsItOff(Do[Any]):
    def run(self, play):
        play.tell(Event("note", "The game goes on."))
        play.then(EndlessRule())


def test_a_rule_that_is_set_off_again_before_anyone_is_asked_stays_stopped():
    state, events = begin(WORLD, SetsItOff(), SetsItOff(), SetsItOff())
    assert [event.kind for event in events] == ["note", "stopped", "note", "note"]
    assert not state.agenda


def test_code_that_loops_is_an_error_that_names_its_step():
    with pytest.raises(RunawayError, match="Endless"):
        begin(WORLD, SetsItOff(), Endless())

"""Advice that is worked out only as far as it is read."""

import pytest

from rulekeeper.engine.estimates import LazyAdvice


def test_only_what_is_read_is_worked_out():
    source = iter("abcd")
    advice = LazyAdvice(source)
    assert (advice[0], advice[1], advice[0]) == ("a", "b", "a")
    assert next(source) == "c"


def test_it_reads_as_a_list():
    assert LazyAdvice("abc")[-1] == "c"
    assert LazyAdvice("abc")[1:] == ["b", "c"]
    assert (len(LazyAdvice("abc")), list(LazyAdvice("abc"))) == (3, ["a", "b", "c"])
    with pytest.raises(IndexError):
        LazyAdvice("abc")[3]

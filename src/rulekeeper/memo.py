"""Remembering answers. Every memory is bounded, and none may change a result.

`RULEKEEPER_MEMO=off` switches them off, so that a test can show that a game is the same without.
"""

import gc
import os
from collections.abc import Callable
from functools import _lru_cache_wrapper, lru_cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K")
T = TypeVar("T")

_IS_ON = os.environ.get("RULEKEEPER_MEMO") != "off"
_ALL: "WeakValueDictionary[int, _lru_cache_wrapper[Any]]" = WeakValueDictionary()


def memo(
    size: int, *, always: bool = False
) -> Callable[[Callable[..., T]], "_lru_cache_wrapper[T]"]:
    """For a function of its arguments alone. Prefer it to `Memo`: its key can leave nothing out.

    `always` is for a board's geometry, whose parts are told apart by identity.
    """

    def remembering(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        wrapped = lru_cache(size * (_IS_ON or always))(function)
        _ALL[id(wrapped)] = wrapped
        return wrapped

    return remembering


def forget_all() -> None:
    for reference in _ALL.valuerefs():
        if wrapped := reference():
            wrapped.cache_clear()
    # A `Memo` is made for every position, which is too often to keep a list of them.
    for each in gc.get_objects():
        if issubclass(type(each), Memo):
            each.clear()


class Memo(dict[K, T]):
    """For answers under a key that the caller makes, where hashing the arguments costs too much."""

    def __init__(self, size: int) -> None:
        self._size = size

    def keep(self, key: K, answer: T) -> T:
        if len(self) >= self._size:
            self.clear()
        if _IS_ON:
            self[key] = answer
        return answer

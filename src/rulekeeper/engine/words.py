"""Plurals, titles and lists, as every game writes them."""

from collections.abc import Iterable

from rulekeeper.memo import memo

_PLURALS = {"die": "dice", "hero": "heroes", "enemy": "enemies"}


def plural(count: float, noun: str) -> str:
    """The noun alone, as it goes with that count. Of several words, the last one changes."""
    if count == 1:
        return noun
    first, space, last = noun.rpartition(" ")
    return first + space + _PLURALS.get(last, last + ("es" if last.endswith(("s", "ch")) else "s"))


@memo(512)
def several(count: float, noun: str) -> str:
    """Such as `1 gem` or `3 damage dice`."""
    return f"{count:g} {plural(count, noun)}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def titled(name: str) -> str:
    """An id as a name: `great-axe` is `Great axe`."""
    return capital(name.replace("-", " ").replace("_", " "))


def percent(chance: float) -> str:
    return f"{chance:.1%}".replace(".0%", "%")

"""How far to trust a study's bots: what they ignored, and whether other styles agree."""

from rulekeeper.engine.words import listed, several
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.counting.totals import UseTally
from rulekeeper.lab.playing.uses import Use

_EVENTS_A_USE = 10
_NEAR = 0.15
"""Styles agree on an answer with no clear sign if they are known to be this near."""


def uses_of(tally: Tally) -> dict[str, UseTally]:
    """What the study is about comes first, even if it never came up; then the most used."""
    first, uses = tally.study.subjects, tally.uses
    busiest = sorted(uses, key=lambda rule: (-uses[rule].chosen - uses[rule].fired, rule))
    return {rule: uses.get(rule, UseTally()) for rule in (*first, *busiest)}


def ignored(tally: Tally) -> dict[str, Use]:
    """Of the rules under study, and the author's own."""
    uses = uses_of(tally)
    return {rule: uses[rule].use for rule in tally.study.subjects if uses[rule].is_ignored}


def warning(tally: Tally) -> str:
    if not (rules := ignored(tally)):
        return ""
    named = listed(_ignoring(tally.study.subjects[rule], use) for rule, use in rules.items())
    how = "all but ignored" if any(use.chosen for use in rules.values()) else "ignored"
    return f"The bots {how} {named}, so this study cannot tell what a player would gain by that."


def _ignoring(title: str, use: Use) -> str:
    """A rule may work by itself, and offer a choice as well."""
    what = f"the choice that {title} gives" if use.fired > _EVENTS_A_USE * use.chosen else title
    chosen = f"chosen {several(use.chosen, 'time')}" if use.chosen else "never chosen"
    return f"{what} (offered {several(use.offered, 'time')}, {chosen})"


def _way(tally: Tally, index: int) -> int:
    answer = tally.answer(index)
    return 0 if not (tally.contrasts and answer.is_clear) else 1 if answer.estimate > 0 else -1


def disputed(tally: Tally) -> list[int]:
    """The answers on which bots of another style clearly differ."""
    places = range(len(tally.answers))
    return [i for i in places if any(tally.gap(bot, i).is_clear for bot in tally.opinions)]


def unconfirmed(tally: Tally) -> list[int]:
    """The answers on which the styles neither clearly point one way nor are known to be near."""

    def agrees(bot: str, index: int) -> bool:
        way = _way(tally, index)
        is_near = tally.gap(bot, index).margin <= _NEAR
        return way == _way(tally.opinions[bot], index) and (bool(way) or is_near)

    return [i for i in range(len(tally.answers)) if not all(agrees(b, i) for b in tally.opinions)]


def holds(tally: Tally) -> bool | None:
    """None if these games cannot tell."""
    return False if disputed(tally) else None if unconfirmed(tally) else True


def agreement(tally: Tally) -> str:
    if not tally.opinions:
        return ""
    bots = f"{listed(list(tally.opinions))} bots"
    doubted, which = disputed(tally) or unconfirmed(tally), ""
    if doubted and len(tally.contrasts) > 1:
        which = f" on {listed([tally.study.plan.contrasts[i].label for i in doubted])}"
    return {
        True: f"The answer holds for {bots} too",
        False: f"The answer depends on the style of play: {bots} do not all agree{which}",
        None: f"These games are too few to tell whether {bots} agree{which}",
    }[holds(tally)]

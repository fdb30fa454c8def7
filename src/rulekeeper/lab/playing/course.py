"""How a game went: how the lead moved, who fell, and which figures and actions did the harm."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from rulekeeper.engine.data import tag_of
from rulekeeper.engine.game import Game
from rulekeeper.engine.match import Match
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import State
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.lab.playing.uses import action_at, owners_of
from rulekeeper.memo import memo
from rulekeeper.own_rules.vocabulary import VOCABULARIES

CLEAR_LEAD = 0.05
"""By how much a side's chance to win must be better than even."""
Told: TypeAlias = Sequence[tuple[int, Event]]
"""Events, each with the place of its entry."""


class Lead(NamedTuple):
    changes: int
    decided: float | None
    """The share of the turns that had passed when the winner took the lead for good."""


class Work(NamedTuple):
    """Harm done to the enemy by figures of one name, with one kind of action."""

    side: str
    figure: str
    action: str
    damage: int
    kills: int


def main_events(match: Match) -> Told:
    """Turns, attacks, damage and falls: all that the rest of this module reads."""
    return [
        (number, event)
        for number, entry in enumerate(match.entries)
        for event in entry.events
        if event.kind in {"turn", "attack", "damage", "fall"}
    ]


def chance_at(game: Game[Any], state: State[Any]) -> float:
    """The first side's, as a GM would judge it if there is one, since he knows more."""
    if game.gm:
        return 1 - win_chance(game, state, game.gm)
    return win_chance(game, state, next(iter(game.sides)))


def chances_in(match: Match, told: Told) -> dict[int, float]:
    """As each turn begins, by entry."""
    starts = {n: match.entries[n].state for n, event in told if event.kind == "turn"}
    return {n: chance_at(match.game, state) for n, state in starts.items() if not state.ending}


def lead_in(match: Match, chances: Mapping[int, float]) -> Lead:
    """A side keeps the lead until the other has it clearly."""
    (first, second), leaders = match.game.sides, [""]
    for chance in chances.values():
        is_clear = abs(chance - 0.5) > CLEAR_LEAD
        leaders.append((first if chance > 0.5 else second) if is_clear else leaders[-1])
    winner = match.state.ending.winner if match.state.ending else None
    leaders = [*leaders[1:], winner or leaders[-1]]
    changes = sum(bool(one) and one != other for one, other in pairwise(leaders))
    behind = [turn for turn, leader in enumerate(leaders, 1) if leader != winner]
    return Lead(changes, max(behind, default=0) / max(len(leaders) - 1, 1) if winner else None)


def falls_in(match: Match, told: Told) -> list[tuple[str, Sequence[tuple[float, ...]]]]:
    """The side of each figure that fell, and the path of its last fall if on the first level."""
    entries, side_of = match.entries, match.game.side_of
    first = getattr(entries[0].state.world, "level", "")
    falls = {
        event.figure: (
            side_of(entries[number - 1].state.world, event.figure),
            event.path * (getattr(entries[number].state.world, "level", "") == first),
        )
        for number, event in told
        if event.kind == "fall"
    }
    return list(falls.values())


def work_in(match: Match, told: Told) -> list[Work]:
    """Harm from traps, falls and friends is nobody's work."""
    find, found = VOCABULARIES[match.game.id].figure, dict[tuple[str, str, str], list[int]]()
    for number, event, name, action in _harms(match, told):
        world = match.entries[number - 1].state.world
        doer, victim = find(world, name), find(world, event.figure)
        if doer and victim and doer.side != victim.side:
            sums = found.setdefault((doer.side, _unnumbered(doer.name), action), [0, 0])
            sums[0] += round(event.amount) * (event.kind == "damage")
            sums[1] += event.kind == "fall"
    return [Work(*key, *sums) for key, sums in found.items()]


@memo(1024)
def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _harms(match: Match, told: Told) -> Iterator[tuple[int, Event, str, str]]:
    """Each with its entry, and the figure and action that it is put down to."""
    entries, owners = match.entries, owners_of(match.state.world.rules)
    doer, action, seen = "", "", 0
    last: dict[str, tuple[str, str]] = {}
    for number, event in told:
        for begun in range(number, seen, -1):
            if (chosen := action_at(entries, begun)) is not None:
                doer = getattr(chosen, "figure", "")
                rules = owners.of_action(entries[begun - 1].state.world, chosen)
                action = rules[0] if rules else tag_of(type(chosen)).rpartition(".")[2]
                break
        seen = number
        if event.kind == "turn" or not number:
            doer = ""
        elif event.kind == "attack" and event.figure != doer:
            doer, action = event.figure, "attack"
        elif event.kind == "damage":
            # An ability that harms by itself, such as venom, is named by the event.
            cited = [each.rule for each in event.reasons if each.rule in owners.only_triggered]
            last[event.figure] = doer, cited[0] if cited else action
            yield number, event, *last[event.figure]
        elif event.kind == "fall":
            # One that was left dying is put down to whoever hurt it last.
            yield number, event, *last.get(event.figure, (doer, action))

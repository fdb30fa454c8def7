"""How a game went: how the lead moved, and which figures and actions did the harm."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from rulekeeper.engine.data import tag_of
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import State
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.lab.playing.uses import Owners, begins_action
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.vocabulary import VOCABULARIES

CLEAR_LEAD = 0.1
"""By how much a side's chance to win must pass the other's."""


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


def turn_starts(match: Match) -> list[State[Any]]:
    return [entry.state for entry in match.entries for e in entry.events if e.kind == "turn"]


def lead_in(match: Match) -> Lead:
    """It is judged at the start of each turn. A side keeps it until the other has it clearly."""
    game, leaders = match.game, [""]
    for state in turn_starts(match):
        if not state.ending:
            ranked = sorted((win_chance(game, state, side), side) for side in game.sides)
            is_clear = ranked[-1][0] - ranked[-2][0] > CLEAR_LEAD
            leaders.append(ranked[-1][1] if is_clear else leaders[-1])
    winner = match.state.ending.winner if match.state.ending else None
    leaders = [*leaders[1:], winner or leaders[-1]]
    changes = sum(bool(one) and one != other for one, other in pairwise(leaders))
    behind = [turn for turn, leader in enumerate(leaders, 1) if leader != winner]
    return Lead(changes, max(behind, default=0) / max(len(leaders) - 1, 1) if winner else None)


def work_in(match: Match) -> list[Work]:
    """Harm from traps, falls and friends is nobody's work."""
    find = VOCABULARIES[match.game.id].figure
    damage, kills = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for world, event, name, action in _harms(match):
        doer, victim = find(world, name), find(world, event.figure)
        if doer and victim and doer.side != victim.side:
            key = doer.side, re.sub(r" \d+$", "", doer.name), action
            damage[key] += round(event.amount) * (event.kind == "damage")
            kills[key] += event.kind == "fall"
    return [Work(*key, damage[key], kills[key]) for key in damage]


def _harms(match: Match) -> Iterator[tuple[Any, Event, str, str]]:
    """Each with the world before it, and the figure and action that it is put down to."""
    owners, doer, action = Owners(match.state.world.rules), "", ""
    last: dict[str, tuple[str, str]] = {}
    abilities = {
        key
        for key, rule in book_of(match.state.world.rules).rules.items()
        if rule.triggers and not rule.modifiers
    }
    for before, after in pairwise(match.entries):
        if begins_action(before, after):
            assert isinstance(after.given, Decision)
            chosen = after.given.action
            doer = getattr(chosen, "figure", "")
            kind = tag_of(type(chosen)).rpartition(".")[2]
            action = (*owners.of_action(before.state.world, chosen), kind)[0]
        for event in after.events:
            if event.kind == "turn":
                doer = ""
            elif event.kind == "attack" and event.figure != doer:
                doer, action = event.figure, "attack"
            elif event.kind == "damage":
                # An ability that harms by itself, such as venom, is named by the event.
                cited = (each.rule for each in event.reasons if each.rule in abilities)
                last[event.figure] = doer, next(cited, action)
                yield before.state.world, event, *last[event.figure]
            elif event.kind == "fall":
                # One that was left dying is put down to whoever hurt it last.
                yield before.state.world, event, *last.get(event.figure, (doer, action))

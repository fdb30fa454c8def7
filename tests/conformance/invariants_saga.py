"""What holds after every input of a saga game."""

import math
from itertools import zip_longest

from rulekeeper.engine.steps import Override
from rulekeeper.geometry.solids.shapes import OVERLAP


def check(before, given, after, events):
    if not isinstance(getattr(given, "action", None), Override):
        _gems_are_kept(before.world, after.world, events)
    old, new = before.world, after.world
    if old.figures is not new.figures or old.overlord is not new.overlord:
        changed = [now for then, now in zip_longest(old.figures, new.figures) if then is not now]
        _figures_are_sound(new, changed if old.board is new.board else new.figures)


def _gems_are_kept(before, after, events):
    dredged = sum(event.amount for event in events if event.kind == "dredge")
    assert after.overlord.total == before.overlord.total - dredged, "only dredging costs him gems"
    assert after.overlord.wound == 0
    fallen = {event.figure for event in events if event.kind in ("fall", "escape")}
    assert len(after.figures) >= len(before.figures), "rules may bring figures, and none is lost"
    named = {event.figure for event in events}
    for old, new in zip(before.figures, after.figures, strict=False):
        if new is old and new.id not in named:
            continue
        assert new.gems.total == old.gems.total, "a hero's gems only change places"
        if new.id in fallen:
            assert _free_gems(new) == 0
            continue
        assert _free_gems(new) == _free_gems(old) + _amount(events, "free-gem", new)
        harm = _amount(events, "damage", new) - _amount(events, "heal", new)
        assert new.gems.wound + new.damage == old.gems.wound + old.damage + harm


def _amount(events, kind, figure):
    return sum(e.amount for e in events if e.kind == kind and e.figure == figure.id)


def _free_gems(figure):
    return sum(mark.gems for mark in figure.marks)


def _figures_are_sound(world, changed):
    for gems in (world.overlord, *(figure.gems for figure in changed)):
        piles = [count for _, count in (*gems.spent, *gems.kept)]
        assert min(gems.reserve, gems.fatigue, gems.wound, *piles) >= 0
    for figure in changed:
        if figure.is_hero:
            assert figure.gems.total == figure.profile.life
            assert (figure.alive or figure.escaped) == (figure.gems.wound < figure.gems.total)
        assert not figure.alive or (
            figure.life > 0 and world.board.zone_at(figure.at) == figure.zone
        )
        for other in world.crowds.get(figure.zone, ()) if figure.alive else ():
            apart = math.dist(figure.at, other.at) + 2 * OVERLAP
            assert other is figure or apart >= figure.disc[2] + other.disc[2], "bases never overlap"
    for figure in world.figures:
        for held in figure.holds:
            assert world[held].zone == figure.zone

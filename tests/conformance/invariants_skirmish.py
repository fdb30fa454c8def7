"""What holds after every input of a skirmish."""

from collections import Counter

from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.turns.command import command_terms


def check(before, given, after, events):
    world = after.world
    assert world.round >= before.world.round
    assert len(world.acted) == len(set(world.acted)), "a model acts once in a round"
    for name, spent in Counter(world.points_spent).items():
        is_raised = command_terms.is_used(world)
        assert is_raised or spent <= world.figure(name).model.command, "he spends only what he has"
    if before.world.round:
        assert world.terrain == before.world.terrain, "terrain stays where it was put"
    assert len({f.id for f in world.figures}) == len(world.figures) >= len(before.world.figures)
    for old, new in zip(before.world.figures, world.figures, strict=False):
        if new is old:
            continue
        assert (new.id, new.side, new.model) == (old.id, old.side, old.model)
        assert new.lost or not old.lost, "the lost never come back"
        assert new.health <= new.model.health
        assert not new.standing or new.health > 0
    if any(event.kind == "activate" for event in events):
        _bases_stand_clear(world)


_clear = set()
"""Places that were last found to be clear of each other."""


def _bases_stand_clear(world):
    """The acting model is left out: it may have paused over a friend, in mid-move."""
    acting = world.activation and world.activation.figure
    resting = {(f.id, f.at, f.radius): f for f in world.on_table() if f.id != acting}
    for _, (x, y), radius in resting:
        margin = radius - TOUCH
        assert margin <= x <= world.terrain.width - margin, "a base stays on the table"
        assert margin <= y <= world.terrain.height - margin, "a base stays on the table"
    for moved in map(resting.get, resting.keys() - _clear):
        for other in resting.values():
            assert other is moved or moved.gap(other) >= -TOUCH, "bases never overlap"
    _clear.clear()
    _clear.update(resting)

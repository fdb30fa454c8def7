"""What holds after every input of a crawl."""

_PARTS = ("board", "figures", "fallen", "departed", "levels")


def check(before, given, after, events):
    old, new = before.world, after.world
    assert new.turn >= old.turn
    assert new.counters >= 0
    if any(getattr(old, part) is not getattr(new, part) for part in _PARTS):
        _nobody_is_lost(old, new)
        _figures_are_sound(new)
        _dungeon_only_grows(old, new)


def _everyone(world):
    elsewhere = [figure for level in world.levels for figure in level.figures]
    return [*world.figures, *world.fallen, *world.departed, *elsewhere]


def _nobody_is_lost(before, after):
    everyone = _everyone(after)
    ids = {figure.id for figure in everyone}
    assert len(ids) == len(everyone), "a figure is on the board, fallen or gone"
    if before.turn:
        assert not [f for f in _everyone(before) if f.id not in ids and f.in_party], "none is lost"


def _figures_are_sound(world):
    board = world.board
    taken = [square for figure in world.figures for square in figure.squares]
    assert len(taken) == len(set(taken)), "no two figures share a square"
    for square in taken:
        assert square in board.section_at, "figures stand on laid floor"
        assert square not in board.pillars
    for figure in world.figures:
        assert figure.wounds <= figure.max_wounds
        assert figure.fate >= 0, "a rule may lend Fate, so there is no most"
        assert min(figure.gold, figure.components) >= 0


def _dungeon_only_grows(before, after):
    if after.board is not before.board and after.level == before.level:
        assert before.board.section_at.items() <= after.board.section_at.items()
        squares = sum(len(section.squares) for section in after.board.sections)
        assert squares == len(after.board.section_at), "sections never overlap"

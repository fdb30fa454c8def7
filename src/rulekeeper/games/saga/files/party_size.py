"""A scenario for fewer heroes than it lists."""

from collections.abc import Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.words import several
from rulekeeper.files.catalogs import Checks
from rulekeeper.games.saga.files.forms import SagaForm
from rulekeeper.games.saga.model.figures import HEROES, Gems
from rulekeeper.games.saga.model.scenario import Goal, Track
from rulekeeper.games.saga.model.world import EVENT_TILE, World


def for_the_party(checks: Checks, world: World, form: SagaForm) -> World:
    """With the first `party_size` heroes, and the gems and forces that go with so many."""
    heroes, purse = [f.id for f in world.figures if f.is_hero], form.overlord
    size = form.party_size or len(heroes)
    if size > len(heroes):
        checks.add(("party_size",), f"the scenario lists only {several(len(heroes), 'hero')}")

    def scaled(amounts: Sequence[int], otherwise: int) -> int:
        return amounts[max(1, min(size, len(amounts))) - 1] if amounts else otherwise

    gems, recovery = (
        scaled(purse.gems_by_heroes, purse.gems),
        scaled(purse.recovery_by_heroes, purse.recovery),
    )
    if purse.fatigue > gems:
        checks.add(("overlord", "fatigue"), f"he has only {gems} gems in all")
    overlord = Gems() if form.automatic else Gems(gems - purse.fatigue, purse.fatigue)
    world = replace(world, overlord=overlord, plot=replace(world.plot, recovery=recovery))
    listed = zip(world.figures, form.figures, strict=True)
    out = {*heroes[size:], *(figure.id for figure, each in listed if each.min_heroes > size)}
    out |= {f.id for f in world.figures if f.assigned_to and out.issuperset(f.assigned_to)}
    return _without(checks, world, out) if out else world


def _without(checks: Checks, world: World, out: set[str]) -> World:
    figures = tuple(
        replace(f, assigned_to=_rest(f.assigned_to, out)) for f in world.figures if f.id not in out
    )
    plot, heroes = world.plot, sum(figure.is_hero for figure in figures)
    for index, goal in enumerate(plot.goals):
        if any(names and out.issuperset(names) for names in (goal.kill, goal.who)):
            text = "it names only figures that a party of this size leaves out"
            checks.add(("goals", index), text)
    plot = replace(
        plot,
        goals=tuple(_goal(goal, out, heroes) for goal in plot.goals),
        events=tuple(event for event in plot.events if event.replaces not in out),
        tracks=tuple(_track(track, out) for track in plot.tracks),
    )
    tiles = {EVENT_TILE, *(figure.tile for figure in figures)}
    river = tuple(tile for tile in world.river if tile in tiles)
    return replace(world, figures=figures, plot=plot, river=river)


def _rest(names: tuple[str, ...], out: set[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in out)


def _goal(goal: Goal, out: set[str], heroes: int) -> Goal:
    """It asks for no more figures than are left to meet it."""
    kill, who = _rest(goal.kill, out), _rest(goal.who, out)
    able = len(who) or (heroes if goal.side == HEROES else goal.count)
    return replace(
        goal,
        kill=kill,
        kill_count=min(goal.kill_count, len(kill)),
        who=who,
        count=min(goal.count, able),
        escape=min(goal.escape, heroes),
    )


def _track(track: Track, out: set[str]) -> Track:
    """One whose keepers are all left out stands still, as if they were dead."""
    kept_by = _rest(track.kept_by, out)
    is_kept = kept_by or not track.kept_by
    return replace(track, kept_by=kept_by, per_round=track.per_round if is_kept else 0)

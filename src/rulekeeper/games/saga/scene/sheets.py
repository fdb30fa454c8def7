"""The cards beside the board: the goal, the heroes with their gems, the Overlord and his troops."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Ask
from rulekeeper.engine.words import capital, listed, several
from rulekeeper.games.saga.abilities.vocabulary import ALL_SKILLS
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure, Gems
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import AUTOMATIC
from rulekeeper.games.saga.scene.drawing.gem_tray import Well, gem_tray
from rulekeeper.games.saga.scene.drawing.miniatures import emblem_of, livery_of
from rulekeeper.games.saga.scene.prompts import sheet_deeds
from rulekeeper.games.saga.scene.river import RUBY
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.scene.words import (
    conditions,
    event_line,
    item_line,
    own_abilities,
    scenario_rules,
    skill_name,
    stats,
    stats_line,
)
from rulekeeper.games.saga.turns.gems import commanders, whole_limit
from rulekeeper.games.saga.turns.heroes_turn import Rejoin, asides
from rulekeeper.scene.parts import Choice, Sheet, Track
from rulekeeper.scene.svg import NOTHING
from rulekeeper.scene.tokens import portrait

_SAPPHIRE, _TIRED, _BLOOD, _SPENT = "#58b7ff", "#77828c", "#c2362b", "#f2c14e"
_LIMITED = ("melee", "ranged", "move", "manipulate")
_WINNERS = {HEROES: "the heroes win", OVERLORD: "the Overlord wins", "": "it is a draw"}


def sheets(outlook: Outlook) -> list[Sheet]:
    """The viewer's own side, with his own heroes first; then the goal, and the other side."""
    world, roles = outlook.world, outlook.viewer.roles
    friends = (f for f in world.figures if f.is_hero or (f.is_ally and f.alive))
    party = [
        _figure(outlook, f) for f in sorted(friends, key=lambda f: (f.is_ally, f.id not in roles))
    ]
    troops = [f for f in world.figures if f.side == OVERLORD and f.alive]
    shown = [
        f for f in troops if f.profile.life > 2 or f.ready or f.spells or f.statuses or f.abilities
    ]
    enemy = [_overlord(outlook), *_river(world), *(_figure(outlook, figure) for figure in shown)]
    ours, theirs = (party, enemy) if outlook.viewer.side == HEROES else (enemy, party)
    return [*ours, *_asides(outlook), _goal(world), *theirs]


def _goal(world: World) -> Sheet:
    plot = world.plot
    lines = [
        f"{'The heroes' if goal.side == HEROES else 'The Overlord'}: {goal.text}"
        + (f" (Held for {held} of {goal.rounds}.)" if goal.hold else "")
        for goal, held in zip(plot.goals, world.held, strict=True)
    ]
    lines.append(f"After round {plot.last_round} {_WINNERS[plot.winner_at_end]}.")
    title = f"Round {max(1, world.turn.round)} of {plot.last_round}"
    tracks = [
        Track(capital(t.name), min(t.length, max(0, world.count(t.id))), t.length, "magic")
        for t in plot.tracks
    ]
    notes = [
        "With no hero alive, the Overlord wins.",
        *_scenario_notes(world),
        *scenario_rules(world),
    ]
    return Sheet("saga:goal", title, " ".join(lines), tracks=tracks, lines=notes)


def _scenario_notes(world: World) -> Iterator[str]:
    def names(zones: Sequence[str], joint: str) -> str:
        return listed((world.board.zone(zone).name for zone in zones), joint)

    for hidden in world.hidden:
        places = names([hidden.zone] if hidden.zone else hidden.zones, "or")
        yield f"{capital(hidden.item.name)} is hidden in {places}."
    if world.board.exits:
        yield f"Heroes may leave the board from {names(world.board.exits, 'or')}, for good."
    if world.plot.deadly_leaps:
        yield "A failed leap kills a minion, while a leader stays put."


def _figure(outlook: Outlook, figure: Figure) -> Sheet:
    world, profile = outlook.world, figure.profile
    art = portrait(emblem_of(profile), livery_of(profile))
    if not figure.alive:
        prizes = listed(item.name for item in figure.items if item.id in world.plot.prizes)
        fate = f"Left the board{f' with {prizes}' * bool(prizes)}" if figure.escaped else "Dead"
        return Sheet(f"figure:{figure.id}", figure.name, fate, portrait=art, faded=True)
    gems = _gems_in_words(world, figure.gems) if figure.is_hero else ""
    wells = _hero_wells(world, figure, figure.id == outlook.focus) if figure.is_hero else ()
    return Sheet(
        f"figure:{figure.id}",
        figure.name,
        " · ".join(_standing(world, figure)),
        figure.id,
        art,
        () if figure.is_hero else [Track("Life", figure.life, profile.life, "bad", "heart")],
        () if figure.is_hero else stats(figure),
        [*conditions(world, figure), *_kit(figure), *own_abilities(world, figure)],
        gem_tray(wells, gems) if wells else NOTHING,
        sheet_deeds(outlook, figure),
    )


def _kit(figure: Figure) -> Iterator[str]:
    """In brief: pointing at the figure spells out its spells and skills."""
    if figure.is_hero:
        yield f"{stats_line(figure)}."
    yield from map(item_line, figure.items)
    lost = [skill for skill in figure.profile.skills if skill not in figure.skills]
    named = {
        "Spells": [f"{spell.name} ({spell.cost})" for spell in figure.spells],
        "Skills": [skill_name(skill) for skill in figure.skills if skill in ALL_SKILLS],
        "Lost under this load": [skill_name(skill) for skill in lost],
    }
    yield from (f"{heading}: {', '.join(names)}." for heading, names in named.items() if names)


def _standing(world: World, figure: Figure) -> Iterator[str]:
    if figure.is_hero:
        yield capital(figure.stance) or "No stance yet"
        yield f"{figure.life} of {figure.profile.life} life"
    elif figure.is_ally:
        yield f"Ally of {listed(hero.name for hero in commanders(world, figure)) or 'nobody'}"
    elif not figure.ready:
        yield f"In {world.board.zone(figure.zone).name}"
    if figure.ready and not figure.is_hero:
        yield "Has attacked" if figure.attacked else "Activated"
    if figure.free_points:
        yield several(figure.free_points, "free point")


def _asides(outlook: Outlook) -> Iterator[Sheet]:
    """Talks: for people who share the party."""
    world, choices = outlook.world, list[Choice]()
    is_open = isinstance(outlook.view.waiting, Ask) and not outlook.holds_party
    own = [hero for hero in world.heroes if is_open and hero.id in outlook.viewer.roles]
    for hero in own:
        for aside in asides(world, hero):
            label = aside.label(world).removeprefix(f"{hero.name}: " * (len(own) == 1))
            if not isinstance(aside, Rejoin):
                choices.append(Choice(capital(label), [Decision(hero.id, aside)]))
    if choices:
        yield Sheet("saga:asides", "At any time", choices=choices, open=True)


def _overlord(outlook: Outlook) -> Sheet:
    world, gems = outlook.world, outlook.world.overlord
    first = (("Reserve", gems.reserve, RUBY, ""), ("Fatigue", gems.fatigue, _TIRED, ""))
    spent = tuple((_space_name(world, space), n, _SPENT, "") for space, n in gems.spent + gems.kept)
    events = [f"{event.name}: {event_line(world, event)}" for event in world.plot.events]
    sheet = Sheet("saga:overlord", "The Overlord", portrait=portrait("crown", "boss"))
    if world.plot.automatic:
        return replace(sheet, subtitle="Automatic", lines=[AUTOMATIC.text, *events])
    return replace(
        sheet,
        subtitle=f"{several(gems.total, 'gem')} · recovers {world.plot.recovery} a turn",
        lines=events,
        picture=gem_tray((first, *_rows(spent)), _gems_in_words(world, gems)),
    )


def _river(world: World) -> Iterator[Sheet]:
    """In words, since on a phone its tiles are mostly out of view."""
    tiles = [
        f"{cost} {world.tile_name(tile)}{' (face down)' * world.face_down(tile)}"
        for cost, tile in enumerate(world.river, 1)
    ]
    if tiles and not world.plot.automatic:
        yield Sheet("saga:river", "The River, by cost in gems", " · ".join(tiles))


def _space_name(world: World, space: str) -> str:
    spells = (spell.name for f in world.figures for spell in f.spells if spell.space == space)
    return next(spells, capital(space.removeprefix("spell:")))


def _gems_in_words(world: World, gems: Gems) -> str:
    piles = [("Reserve", gems.reserve), ("Fatigue", gems.fatigue), ("Wound", gems.wound)]
    piles += [(_space_name(world, space), n) for space, n in gems.spent + gems.kept]
    return "Gems: " + ", ".join(f"{name} {n}" for name, n in piles)


def _rows(wells: tuple[Well, ...]) -> tuple[tuple[Well, ...], ...]:
    return tuple(wells[start : start + 3] for start in range(0, len(wells), 3))


def _hero_wells(world: World, hero: Figure, in_hand: bool) -> tuple[tuple[Well, ...], ...]:
    """The hero in hand shows every action space; the others, only those that hold gems."""
    gems, profile = hero.gems, hero.profile
    first = (
        ("Reserve", gems.reserve, _SAPPHIRE, ""),
        ("Fatigue", gems.fatigue, _TIRED, ""),
        ("Wound", gems.wound, _BLOOD, ""),
    )
    dice = {
        "melee": profile.melee_die,
        "ranged": profile.ranged_die,
        "move": "",
        "manipulate": profile.manipulation_die,
        "guard": profile.guard_die,
        "reroll": "",
    }
    lying = dict.fromkeys(dice if in_hand else (), 0) | dict(gems.spent + gems.kept)
    wells = []
    for space, amount in lying.items():
        label = _space_name(world, space)
        if space in _LIMITED:
            label += f" {hero.exertion(space)}/{whole_limit(world, hero, space)}"
        wells.append((label, amount, _SPENT, dice.get(space, "")))
    return first, *_rows(tuple(wells))

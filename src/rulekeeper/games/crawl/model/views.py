"""What the heroes know, and a whole game that their knowledge might have come from."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Action, Ask, Option, Play, Question, State, Step
from rulekeeper.games.crawl.model.equipment import belongings, draughts_in, with_items
from rulekeeper.games.crawl.model.figures import UNARMED, Figure, Item
from rulekeeper.games.crawl.model.levels import on_every_level, on_level, stowed
from rulekeeper.games.crawl.model.secrets import (
    COUNTER_KINDS,
    EITHER,
    OF_EACH,
    Exit,
    Hoard,
    Library,
    Room,
)
from rulekeeper.games.crawl.model.world import GM, PUBLIC_STEPS, Dropped, Goal, Level, World, public
from rulekeeper.memo import memo
from rulekeeper.own_rules.secrecy import known_rules, secrets_of, without_secrets


@public
class GmIsBusy(Question[World], tag="crawl.backstage"):
    """Stands, in the heroes' view, for whatever the GM is doing behind his screen."""

    flow = True

    def role(self, world: World) -> str:
        return GM

    def prompt(self, world: World) -> str:
        return "The GM is busy behind his screen."

    def options(self, world: World) -> Sequence[Option]:
        return (Option("go-on", "Go on"),)

    def forced(self, world: World) -> Action[World] | None:
        return None

    def chosen(self, play: Play[World], option: str) -> None:
        pass


def heroes_view(state: State[World]) -> State[World]:
    whole, world = state.world, _on_the_table(state.world)
    if not PUBLIC_STEPS.issuperset(map(type, agenda := state.agenda)):
        *below, top = agenda
        seen = [step for step in below if type(step) in PUBLIC_STEPS or step.is_open(whole)]
        agenda = (*seen, top if _may_see(whole, top) else GmIsBusy())
    if whole.rules.own and _may_hide_any(whole.rules):
        world = _without_secret_rules(world, agenda)
    if state.ending:
        world = world.with_secrets(library=_armor_worn(whole))
    return State(world, agenda, state.ending)


def _armor_worn(whole: World) -> Library:
    """A figure only names its armor, and a saved party needs the card."""
    worn = {figure.armor for figure in (*whole.figures, *whole.departed) if figure.in_party}
    items = (item for item in whole.secrets.library.items if item.id in worn)
    return Library(items=tuple(without_secrets(whole.rules, item) for item in items))


@memo(32)
def _may_hide_any(rules: Rules) -> bool:
    return bool(secrets_of(rules)[0]) or known_rules(rules, ()) != rules


@memo(32)
def _as_remembered(rules: Rules, level: Level) -> Level:
    world = _on_the_table(on_level(World(rules, level.board), level))
    return stowed(_without_secret_rules(world, ()) if rules.own else world)


def _on_the_table(whole: World) -> World:
    return World(
        rules=whole.rules,
        board=whole.board,
        figures=_with_packs_closed(whole.figures),
        quest=whole.quest,
        turn=whole.turn,
        combat=whole.combat,
        phase=whole.phase,
        acting=whole.acting,
        queue=whole.queue,
        order=whole.order,
        leader=whole.leader,
        fallen=whole.fallen,
        departed=whole.departed,
        chests=whole.chests,
        dropped=_from_a_distance(whole.dropped) if whole.dropped else (),
        explored=whole.explored,
        counters=whole.counters,
        surprised=whole.surprised,
        quiet=whole.quiet,
        marks=whole.marks,
        counts=whole.counts,
        levers=whole.levers,
        captives=tuple(map(_at_a_glance, whole.captives)) if whole.captives else (),
        level=whole.level,
        levels=_visited(whole) if whole.levels else (),
    )


def _visited(whole: World) -> tuple[Level, ...]:
    return tuple(_as_remembered(whole.rules, level) for level in whole.levels if level.visited)


@memo(8)
def _from_a_distance(dropped: tuple[Dropped, ...]) -> tuple[Dropped, ...]:
    return tuple(replace(d, item=d.looks) if d.unexamined else d for d in dropped)


def _at_a_glance(captive: Figure) -> Figure:
    return Figure(captive.id, captive.name, captive.side, captive.at, emblem=captive.emblem)


def _with_packs_closed(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    """The heroes see what a monster holds and wears, but not what is in its pack."""
    for figure in figures:
        if figure.side == GM and (figure.items or figure.gold):
            return _each_with_pack_closed(figures)
    return figures


@memo(4)
def _each_with_pack_closed(figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    return tuple([_with_pack_closed(f) if f.side == GM and not f.swayed else f for f in figures])


@memo(256)
def _with_pack_closed(monster: Figure) -> Figure:
    return replace(monster, items=tuple(item for item in monster.items if item.worn), gold=0)


def _rules_at_work(steps: Sequence[Step[World]]) -> Iterator[str]:
    """The own rules that these steps carry out, and the kinds of trap that they meet."""
    for step in steps:
        yield step.scope.rule if hasattr(step, "scope") else getattr(step, "kind", "")
        yield from _rules_at_work(getattr(step, "failed", ()))
        yield from getattr(step, "rules_shown", ())


@memo(512)
def _open_figure(rules: Rules, figure: Figure) -> Figure:
    hide = partial(without_secrets, rules)
    return with_items(hide(figure), hide)


@memo(512)
def _rules_shown_by(figure: Figure) -> frozenset[str]:
    carried = (name for item in belongings(figure) for name in item.abilities)
    statuses = (status.id for status in figure.statuses)
    own = (*figure.abilities, *figure.spells, *figure.traits, figure.race)
    return frozenset((*own, *carried, *statuses))


def _without_secret_rules(world: World, agenda: Sequence[Step[World]]) -> World:
    """Nor is a rule known before something that carries it has been seen."""
    hide = partial(without_secrets, world.rules)
    lists = {
        key: tuple(map(partial(_open_figure, world.rules), getattr(world, key)))
        for key in ("figures", "fallen", "departed")
        if secrets_of(world.rules)[0]
    }
    if lists:
        sections = tuple(map(hide, world.board.sections))
        dropped = tuple(replace(each, item=hide(each.item)) for each in world.dropped)
        board = (
            world.board
            if sections == world.board.sections
            else replace(world.board, sections=sections)
        )
        world = replace(hide(world), board=board, dropped=dropped, **lists)
    figures = world.figures + world.fallen + world.departed
    things: list[Any] = [*world.board.sections, *(d.item for d in world.dropped)]
    seen = [name for thing in things for name in thing.abilities]
    seen += frozenset().union(*map(_rules_shown_by, figures))
    seen += (d.kind.removeprefix("trap-") for d in world.board.decor if d.kind.startswith("trap-"))
    return replace(world, rules=known_rules(world.rules, [*seen, *_rules_at_work(agenda)]))


def _may_see(world: World, step: Step[World]) -> bool:
    if type(step) in PUBLIC_STEPS or step.is_open(world):
        return True
    return isinstance(step, Ask) and GM not in step.roles(world)


def imagined(view: State[World], library: Library, chance: random.Random) -> State[World]:
    """Fills in the secrets by chance. The unknown is taken to be a random dungeon."""
    world, board = on_every_level(view.world, _with_no_more_to_it), view.world.board
    carried = [item for f in world.figures for item in (*belongings(f), *draughts_in(f))]
    unknown = {i.unknown: i for i in (*carried, *(d.item for d in world.dropped)) if i.unknown}
    secrets = replace(
        world.secrets,
        hand=tuple(sorted(chance.sample(COUNTER_KINDS * OF_EACH, world.counters))),
        identities=tuple(
            _guess(unknown.get(number), library, chance)
            for number in range(1, max(unknown, default=0) + 1)
        ),
        library=library,
    )
    quest = world.quest
    if board.ways_on and not _goal_is_in_sight(world):
        quest = replace(quest, goals=(Goal("clear"),), random=True)
    return replace(view, world=replace(world, secrets=secrets, quest=quest))


def _with_no_more_to_it(world: World) -> World:
    board = world.board
    return world.with_secrets(
        plan=replace(board, openings=()),
        rooms=(Room(),) * len(board.sections),
        laid=tuple(range(len(board.sections))),
        exits=tuple(Exit((way,), EITHER) for way in board.ways_on),
        hoards=tuple(Hoard(chest.at, rolled=True) for chest in world.chests if not chest.opened),
    )


def _goal_is_in_sight(world: World) -> bool:
    """If not, goals that name hidden things would seem to be met already."""
    seen = {
        "clear": bool(world.board.quest_rooms),
        "slay": any("quarry" in figure.traits for figure in world.figures),
        "reach": any(section.sought for section in world.board.sections),
        "all": bool(world.foes()),
    }
    return all(seen.get(goal.kind, True) for goal in world.quest.goals)


def _guess(item: Item | None, library: Library, chance: random.Random) -> Item:
    alike = [other for other in library.items if item and other.magic and other.like == item.like]
    return chance.choice(alike) if alike else replace(item or UNARMED, unknown=0)

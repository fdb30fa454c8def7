"""What the heroes do not know: closed chests, the item deck, hiding places and secret rules."""

import random
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Action, Option, Play, Question, State
from rulekeeper.files.forms import plain_word
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.cards import Item
from rulekeeper.games.saga.model.figures import OVERLORD, Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import Chest, Hidden, Stock, World
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of, effects_of
from rulekeeper.own_rules.secrecy import known_rules, secrets_of, without_secrets
from rulekeeper.own_rules.steps import Scoped


class OverlordIsBusy(Question[World], tag="saga.overlord-is-busy"):
    """Stands, in the heroes' view, for a secret rule at work."""

    def role(self, world: World) -> str:
        return OVERLORD

    def prompt(self, world: World) -> str:
        return "The Overlord is busy."

    def options(self, world: World) -> Sequence[Option]:
        return (Option("go-on", "Go on"),)

    def forced(self, world: World) -> Action[World] | None:
        return None

    def chosen(self, play: Play[World], option: str) -> None:
        pass


def heroes_view(state: State[World]) -> State[World]:
    whole = state.world
    world = as_the_heroes_know(whole)
    if not whole.rules.own:
        return State(world, state.agenda, state.ending)
    agenda = [step for step in state.agenda if not step.stoppable or step.is_open(whole)]
    if state.agenda and agenda[-1:] != [state.waiting]:
        agenda.append(OverlordIsBusy())
    if _are_all_open(whole.rules):
        return State(world, tuple(agenda), state.ending)
    at_work = [step.scope.rule for step in agenda if isinstance(step, Scoped)]
    return State(_without_secret_rules(world, at_work), tuple(agenda), state.ending)


@memo(64)
def _are_all_open(rules: Rules) -> bool:
    """Whether every own rule is known, whatever is on the board."""
    return not secrets_of(rules)[0] and known_rules(rules, ()) == rules


def _without_secret_rules(world: World, at_work: list[str]) -> World:
    """Nor is a rule known unless it is at work, or something that carries it can be seen."""
    hide = partial(without_secrets, world.rules)
    if secrets_of(world.rules)[0]:
        figures = tuple(_open_figure(world.rules, figure) for figure in world.figures)
        hidden = tuple(replace(each, item=hide(each.item)) for each in world.hidden)
        world = replace(
            world, hidden=hidden, stock=_open_stock(world.rules, world.plot, world.stock)
        )
        loose = tuple(replace(each, item=hide(each.item)) for each in world.loose)
        world = replace(
            hide(world), figures=figures, loose=loose, board=_open_board(world.rules, world.board)
        )
    items = [
        *(item for figure in world.figures for item in figure.items),
        *(each.item for each in world.loose),
        *(each.item for each in world.hidden),
        *world.stock.items,
    ]
    figures = world.figures + world.stock.figures
    holders: list[Any] = [*figures, *items]
    seen = [name for thing in (*holders, *world.board.zones) for name in thing.abilities]
    seen += [name for thing in (*items, *(f.profile for f in figures)) for name in thing.skills]  # type: ignore[attr-defined]
    seen += [spell.rule for thing in holders for spell in thing.spells]
    seen += [status.id for figure in figures for status in figure.statuses]
    return replace(world, rules=known_rules(world.rules, seen + at_work))


def _open_figure(rules: Rules, figure: Figure) -> Figure:
    secret = secrets_of(rules)[0]
    return replace(  # type: ignore[no-any-return]
        without_secrets(rules, figure),
        items=tuple(without_secrets(rules, item) for item in figure.items),
        learned=tuple(spell for spell in figure.learned if spell.rule not in secret),
    )


@memo(32)
def _open_stock(rules: Rules, plot: Plot, stock: Stock) -> Stock:
    """Less what only a secret rule brings."""
    named = {event.brings for event in plot.events} | {
        effect.get(effect.verb)
        for rule in book_of(rules).rules.values()
        if not rule.secret
        for effect in effects_of(rule)
    }
    return Stock(
        tuple(without_secrets(rules, i) for i in stock.items if plain_word(i.id) in named),
        tuple(_open_figure(rules, f) for f in stock.figures if plain_word(f.id) in named),
    )


@memo(32)
def _open_board(rules: Rules, board: Board) -> Board:
    zones = tuple(without_secrets(rules, zone) for zone in board.zones)
    return board if zones == board.zones else replace(board, zones=zones)


def as_the_heroes_know(world: World) -> World:
    """Each field is named here, so that a new one stays secret until someone decides."""
    return World(
        rules=world.rules,
        board=world.board,
        plot=world.plot,
        figures=world.figures,
        overlord=world.overlord,
        river=world.river,
        chests=_from_outside(world.chests),
        loose=world.loose,
        turn=world.turn,
        begun=world.begun,
        rounds_over=world.rounds_over,
        held=world.held,
        marks=world.marks,
        counts=world.counts,
        borders=world.borders,
        hidden=world.hidden and tuple([Hidden(each.item, each.zones) for each in world.hidden]),
        stock=world.stock,
        verdict=world.verdict,
    ).listed_as(world)


@memo(256)
def _from_outside(chests: tuple[Chest, ...]) -> tuple[Chest, ...]:
    return tuple(
        Chest(
            c.id, c.name, c.at, c.zone, c.difficulty, (), c.open, c.look, not c.open, 0, c.lockless
        )
        for c in chests
    )


def imagined(world: World, stock: Mapping[str, Item], chance: random.Random) -> World:
    """With a guess at each hiding place and unseen chest: what a goal needs, or any gear."""
    hidden = (replace(h, zone=h.zone or chance.choice(h.zones)) for h in world.hidden)
    world = replace(world, hidden=tuple(hidden))
    unseen = [chest.id for chest in world.chests if chest.unseen]
    if not unseen:
        return world
    seen = {item.id for figure in world.figures for item in figure.items}
    seen |= {loose.item.id for loose in world.loose} | {h.item.id for h in world.hidden}
    guesses = {chest: (chance.choice(list(stock.values())),) for chest in unseen}
    for item in sorted(world.plot.prizes - seen):
        guesses[chance.choice(unseen)] = (stock.get(item, Item(item, item)),)
    chests = (replace(c, items=guesses.get(c.id, c.items), unseen=False) for c in world.chests)
    return replace(world, chests=tuple(chests))

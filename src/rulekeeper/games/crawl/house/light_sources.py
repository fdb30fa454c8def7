"""A light shows its own section and the adjacent ones."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.rules import HouseRule, Rules
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.games.crawl.dungeon.dropped import take, with_dropped
from rulekeeper.games.crawl.dungeon.reveal import laying_objections
from rulekeeper.games.crawl.model.board import Board, Section
from rulekeeper.games.crawl.model.figures import TORCH, Figure
from rulekeeper.games.crawl.model.secrets import Room
from rulekeeper.games.crawl.model.world import Dropped, World
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import friends_beside
from rulekeeper.games.crawl.space.sight import hidden_from, lights, lying_lights, unlit
from rulekeeper.games.crawl.turns.actions import Deed, handled, impossible, more_deeds, no_action
from rulekeeper.geometry.squares import ORTHOGONAL, Edge, Square, king_steps, union
from rulekeeper.memo import memo

RULE = HouseRule(
    game="crawl",
    id="light-sources",
    title="Light sources",
    summary="A light shows its own section and the adjacent ones.",
    text="A light source lights its own room or passage and every adjacent one.",
    readings=(
        "Adjacent sections share an open edge or an open door.",
        "In a dungeon marked dark all else is unlit, and heroes do not see into unlit "
        "sections beyond the eight squares next to them. With this rule off, everything is "
        "lit.",
        "A torch or lantern is a thing. It can be handed over, put down, or taken from a "
        "knocked-out friend: freely while exploring, and in place of the attack in combat. It "
        "burns on where it is dropped or its bearer falls, until one of the party who has none "
        "walks onto it.",
        "Models stay on the table in the dark. What is lost is sight: for missiles, spells "
        "and laying new sections.",
    ),
    source=HOUSE_SOURCE,
)


def _sources(world: World) -> frozenset[int]:
    return _lit_from(world.rules, world.board, world.figures, world.dropped)


@memo(8)
def _lit_from(
    rules: Rules, board: Board, figures: tuple[Figure, ...], dropped: tuple[Dropped, ...]
) -> frozenset[int]:
    world, at = World(rules, board, figures, dropped=dropped), board.section_at
    carried = [square for figure in lights(world) for square in figure.squares]
    return frozenset([at[square] for square in (*carried, *lying_lights(world))])


@memo(256)
def _dark_sections(board: Board, sources: frozenset[int]) -> tuple[int, ...]:
    bright = union(map(board.area, sources))
    bright |= board.grid.around(bright, ORTHOGONAL)
    sections = enumerate(board.sections)
    return tuple(i for i, section in sections if not section.lit and not board.area(i) & bright)


@RULE.adds(unlit)
def beyond_the_light(world: World) -> Sequence[int]:
    return _dark_sections(world.board, _sources(world)) if world.board.dark else ()


def _is_next_to(figure: Figure, square: Square) -> bool:
    return any(king_steps(own, square) <= 1 for own in figure.squares)


@RULE.adds(hidden_from)
def in_the_dark(world: World, viewer: Figure, square: Square) -> Iterator[Reason]:
    if not world.board.dark or not viewer.in_party or _is_next_to(viewer, square):
        return
    if world.board.section_at.get(square) in unlit(world):
        yield RULE.says("That section is unlit.")


@RULE.adds(laying_objections)
def too_dark_to_lay(
    world: World, hero: Figure, way: Edge, section: Section, room: Room
) -> Iterator[Reason]:
    if not world.board.dark or section.lit or _is_next_to(hero, way[1]):
        return
    if world.board.section_at[way[0]] not in _sources(world):
        yield RULE.says("No light reaches it.")


class TorchDeed(Deed):
    is_rare = True

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if self not in with_a_torch(world, figure):
            yield impossible("There is no torch to be handled in that way.")
        yield from no_action(world, figure)


class PassTorch(TorchDeed, tag="crawl.pass-torch"):
    """Between the figure and a friend, whichever of them has it."""

    friend: str

    def label(self, world: World) -> str:
        name = world.figure(self.friend).name
        gives = world.figure(self.figure).light
        return f"Hand the torch to {name}" if gives else f"Take {name}'s torch"

    def run(self, play: Play[World]) -> None:
        pair = play.world.figure(self.figure), play.world.figure(self.friend)
        taker, giver = sorted(pair, key=lambda figure: figure.light)
        world = play.world.changed(giver.id, light=False).changed(taker.id, light=True)
        play.world = handled(world)
        text = f"The torch passes from {giver.name} to {taker.name}."
        play.tell(Event("item", text, figure=giver.id, target=taker.id))


class DropTorch(TorchDeed, tag="crawl.drop-torch"):
    def label(self, world: World) -> str:
        return "Put the torch down"

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        world = with_dropped(play.world.changed(figure.id, light=False), Dropped(figure.at, TORCH))
        play.world = handled(world)
        why = RULE.says("It burns on where it is dropped.")
        play.tell(Event("item", f"{figure.name} puts the torch down.", (why,), figure=figure.id))


class TakeTorch(TorchDeed, tag="crawl.take-torch"):
    def label(self, world: World) -> str:
        return "Pick the torch up"

    def run(self, play: Play[World]) -> None:
        play.world = handled(play.world)
        take(play, self.figure, Dropped(play.world.figure(self.figure).at, TORCH))


@RULE.adds(more_deeds)
def with_a_torch(world: World, figure: Figure) -> Iterator[Deed]:
    """Only in a dark dungeon, since elsewhere a torch changes nothing."""
    if not (world.board.dark and figure.in_party):
        return
    for friend in friends_beside(world, figure):
        if friend.light != figure.light and friend.standing == figure.light and friend.in_party:
            yield PassTorch(figure.id, friend.id)
    if figure.light:
        yield DropTorch(figure.id)
    elif figure.at in lying_lights(world):
        yield TakeTorch(figure.id)

"""The terrain's geometry, worked out once for each table: what lies where, and under a base."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from itertools import compress
from typing import TypeVar

from msgspec import Struct

from rulekeeper.engine.data import derived
from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.rules import Rules, procedure
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.skirmish.model.measures import TOUCH, reach_onto
from rulekeeper.games.skirmish.model.outlines import levels_of, region_of, touching_groups
from rulekeeper.games.skirmish.model.terrain import Kind, Part, Piece, Shape, Terrain
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.geometry.plane.regions import Region, Zone, Zones, combined, table
from rulekeeper.geometry.plane.tracks import EPSILON, Point
from rulekeeper.memo import Memo, memo
from rulekeeper.own_rules.book import book_of

T = TypeVar("T")


@procedure
def part_as_played(world: World, kind: Kind, part: Part) -> Part:
    """The rules of a part of a kind of terrain. It is asked once a table, with no model on it."""
    return part


@dataclass(frozen=True, eq=False)
class Feature:
    """One stretch of one part of a piece, or one level of a hill."""

    piece: int
    kind: Kind
    part: Part
    shapes: tuple[Shape, ...]
    region: Region
    lent: tuple[OwnRule, ...] = ()
    """The rules that a model has while it touches this."""

    @derived
    def moments(self) -> frozenset[str]:
        """Those at which its rules act."""
        return frozenset(trigger.when for rule in self.lent for trigger in rule.triggers)

    @derived
    def patch(self) -> tuple[int, str]:
        """The parts of a piece that have the same rules act as one, under the first one's name."""
        return self.piece, _first_alike(self.kind, self.part)

    @derived
    def name(self) -> str:
        """As in "the hut (window)"."""
        title = self.kind.title.lower()
        return f"the {title} ({self.part.id})" if len(self.kind.parts) > 1 else f"the {title}"

    def says(self, text: str, value: float | None = None) -> Reason:
        return Reason(self.part.amended_by or self.kind.rule, text, value)


@memo(256)
def _first_alike(kind: Kind, part: Part) -> str:
    return next(each.id for each in kind.parts if kind.lent_by(each) == kind.lent_by(part))


class Footing(Struct, frozen=True, gc=False):
    """The terrain under and beside a base."""

    touching: tuple[Feature, ...]
    on: tuple[Feature, ...]
    around: tuple[Feature, ...]
    """Those that its center is within."""
    wholly_within: tuple[Feature, ...]
    """Those that it is within, without touching their outline."""
    level: int
    lent: tuple[str, ...] = ()
    """The ids of the rules that it has by touching them."""


_OPEN_GROUND = Footing((), (), (), (), 0)


class Board:
    def __init__(self, terrain: Terrain, rules: Rules) -> None:
        self.terrain = terrain
        self.rules = rules
        bare = World(rules, terrain)
        self.features = [
            feature
            for index, piece in enumerate(terrain.pieces)
            for feature in _features(bare, index, piece)
        ]
        self.zones = Zones.of([Zone(feature.region) for feature in self.features])
        parts = [feature.part for feature in self.features]
        in_the_way = [part.cover or part.hinders or part.sight != "clear" for part in parts]
        self.in_the_way = list(compress(self.features, in_the_way))
        """The features that matter to a sight line, in the order of `sight_zones`."""
        self.sight_zones = self.zones.only(in_the_way)
        screening = [part.sight in ("blocked", "depth", "crest") for part in parts]
        self.screen_zones = self.zones.only(screening)
        self.screens = table([_screen(part) for part in compress(parts, screening)], 2)
        self.cover_zones = self.zones.only([part.cover or part.hinders for part in parts])
        self.web_zones = self.zones.only([part.hinders for part in parts])
        self.patches = {feature.patch: feature for feature in reversed(self.features)}
        self.lends = any(feature.lent for feature in self.features)
        self.has_webs = any(feature.part.hinders for feature in self.features)
        self.has_avoidables = any(feature.part.avoidable for feature in self.features)
        self.has_hollows = any(feature.part.sight == "hollow" for feature in self.features)


def _screen(part: Part) -> tuple[float, bool]:
    return part.depth if part.sight == "depth" else 0.0, part.sight == "crest"


def _features(world: World, index: int, piece: Piece) -> Iterator[Feature]:
    kind, rules = world.terrain.kind(piece.kind), book_of(world.rules).rules
    for part in (part_as_played(world, kind, part) for part in kind.parts):
        lent = tuple(rules[name] for name in kind.lent_by(kind.part(part.id)))
        for shapes, region in _regions(piece, part):
            yield Feature(index, kind, part, shapes, region, lent)


@memo(1024)
def _regions(piece: Piece, part: Part) -> list[tuple[tuple[Shape, ...], Region]]:
    """Each stretch of a part, less what later shapes of other parts cover."""
    regions, found = [region_of(shape.outline) for shape in piece.shapes], []
    others = [i for i, shape in enumerate(piece.shapes) if shape.part != part.id]
    for group in _stretches(piece, part):
        layers = sorted([*group, *(i for i in others if i > group[0])])
        region = combined([(regions[i], piece.shapes[i].part == part.id) for i in layers])
        if region.edges:
            found.append((tuple(piece.shapes[i] for i in group), region))
    return found


def _stretches(piece: Piece, part: Part) -> Iterator[list[int]]:
    for level in levels_of(piece, part):
        for group in touching_groups([piece.shapes[i].outline for i in level]):
            yield [level[i] for i in group]


_board = memo(32, always=True)(Board)


def board_of(world: World) -> Board:
    boards: Memo[object, Board] = world.terrain.boards
    if (board := boards.get(world.rules)) is None:
        board = boards.keep(world.rules, _board(world.terrain, world.rules))
    return board


def per_stance(work: Callable[[World, Figure], T]) -> Callable[[World, Figure], T]:
    """Remembers an answer that depends only on one model, the terrain and the rules."""
    memory: Memo[Figure, tuple[Terrain, Rules, T]] = Memo(1024)

    @wraps(work)
    def remembered(world: World, figure: Figure) -> T:
        last = memory.get(figure)
        if last is None or last[0] is not world.terrain or last[1] is not world.rules:
            last = memory.keep(figure, (world.terrain, world.rules, work(world, figure)))
        return last[2]

    return remembered


@per_stance
def footing(world: World, figure: Figure) -> Footing:
    return footing_at(board_of(world), figure.at, figure.model.base / 2)


@memo(1024, always=True)
def footing_at(board: Board, at: Point, radius: float) -> Footing:
    if not (gaps := board.zones.near(at, radius + TOUCH)):
        return _OPEN_GROUND
    near = [(board.features[i], gap) for i, gap in gaps]
    around = tuple([feature for feature, gap in near if gap < -EPSILON])
    return Footing(
        tuple([feature for feature, _ in near]),
        tuple([feature for feature, gap in near if gap < reach_onto(radius)]),
        around,
        tuple([feature for feature, gap in near if gap < -radius - TOUCH]),
        sum([feature.part.elevation for feature in around]),
        tuple([rule.id for feature, _ in near for rule in feature.lent]),
    )

"""Casting a spell: who may, and at what."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play, Step
from rulekeeper.engine.words import several
from rulekeeper.games.crawl.abilities.spells import (
    AIMS,
    CHASM,
    DOOR,
    TEMPLATE,
    WALL,
    Spell,
    figures_under,
    joined,
    span_from,
    spell_named,
    spell_of,
    template,
)
from rulekeeper.games.crawl.model.board import ROOM
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import MAGIC
from rulekeeper.games.crawl.space.occupancy import distance, nearby
from rulekeeper.games.crawl.space.sight import sight_objections
from rulekeeper.games.crawl.turns.actions import Deed, impossible, move_spent, no_whole_move
from rulekeeper.games.crawl.turns.alertness import provoked
from rulekeeper.geometry.squares import ORTHOGONAL, Edge, Square, squares_in, step
from rulekeeper.own_rules.actions import Use
from rulekeeper.own_rules.book import book_of

ANY_RANGE = 48


@hook
def after_casting(world: World, caster: Figure, spell: str) -> Iterable[Step[World]]:
    """What follows a spell, once its own effects are over."""
    return ()


@hook
def casting_refusals(world: World, caster: Figure) -> Iterable[Reason]:
    """Why a figure may not cast."""
    return ()


class Cast(Deed, tag="crawl.cast"):
    spell: str
    target: str = ""
    """For a spell on a figure; by default the caster."""
    at: tuple[int, int] | None = None
    """A template's top-left square, or the square behind a door or an opening."""
    aimed: tuple[int, int] | None = None
    """The square of a template that is aimed at; by default the nearest that can be."""

    def _use(self, spell: Spell) -> Use:
        target = (self.target or self.figure) if spell.aim == "figure" else ""
        return Use(self.figure, self.spell, spell.action.id, target)

    def is_magic(self, world: World) -> bool:
        """If not, it is the aimed action of an item or an ability, such as a thrown flask."""
        return self.spell in world.figure(self.figure).spells

    def label(self, world: World) -> str:
        spell = spell_of(world, self.spell)
        text = f"Cast {spell.rule.title}" if self.is_magic(world) else spell.action.title
        if self.at:
            return f"{text} at {self.at[0]}, {self.at[1]}"
        target = world.find(self.target)
        return f"{text} on {target.name}" if target else text

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        spell = spell_named(world.rules, self.spell)
        if spell is None:
            yield impossible("There is no such spell.")
            return
        use = self._use(spell)
        if not use.is_had(world):
            yield MAGIC.says(f"{figure.name} does not know {spell.rule.title}.")
        yield from use.refusals(world)
        if self.is_magic(world):
            yield from casting_refusals(world, figure)
        if spell.action.spend > 1 and spell.action.cost == "action":
            yield from no_whole_move(world, figure)
        if spell.action.aim and self.at is None:
            yield impossible(f"{spell.rule.title} must be aimed at a square.")
        elif spell.aim == TEMPLATE:
            yield from self._template_objections(world, figure, spell)
        elif spell.aim in (WALL, CHASM):
            if self.at not in _beside(world, figure, spell.aim):
                yield Reason(spell.rule.id, f"Aim it at {AIMS[spell.aim]}.")
                yield impossible(f"{figure.name} stands at no such {spell.aim}.")
        elif spell.action.aim and self.at:
            yield from _spying_objections(world, figure, spell, self.at)

    def _in_range(self, world: World, caster: Figure, spell: Spell) -> list[Square]:
        """The squares of its template that could be aimed at, sight aside, the nearest first."""
        grid, most = world.board.grid, spell.action.range or ANY_RANGE
        floor = [s for s in template(self.at or caster.at) if grid.bit(s) & grid.clear]
        gaps = [(distance(world, caster.squares, [s]), s) for s in floor if self.aimed in (None, s)]
        return [square for gap, square in sorted(gaps) if gap <= most]

    def _template_objections(self, world: World, caster: Figure, spell: Spell) -> list[Reason]:
        if close := self._in_range(world, caster, spell):
            return sight_objections(world, caster, close)
        most = several(spell.action.range or ANY_RANGE, "square")
        return [Reason(spell.rule.id, f"The template must cover floor within {most}.")]

    def covered(self, world: World) -> list[Square]:
        """The squares that its template reaches."""
        caster, at = world.figure(self.figure), self.at or (0, 0)
        close = self._in_range(world, caster, spell_of(world, self.spell))
        seen = (square for square in close if not sight_objections(world, caster, [square]))
        return joined(world, at, next(seen, close[0] if close else at))

    def caught(self, world: World) -> list[Figure]:
        return figures_under(world, self.covered(world))

    def upon(self, world: World, figure: Figure) -> Step[World]:
        """What its template does to one figure under it."""
        use = self._use(spell_of(world, self.spell))
        return use.effects(world, at=self.at, squares=tuple(figure.squares))

    def run(self, play: Play[World]) -> None:
        world, spell = play.world, spell_of(play.world, self.spell)
        caster, use = world.figure(self.figure), self._use(spell)
        target, at = world.find(use.target) or caster, self.at or caster.at
        on = f" on {target.name}" if target.id != caster.id else ""
        left = several(max(0, caster.components - spell.action.spend), "component")
        reasons = [Reason(spell.rule.id, spell.rule.text), MAGIC.says(f"{left} left.")]
        text = f"{caster.name} casts {spell.rule.title}{on}."
        if not self.is_magic(world):
            text, reasons = f"{caster.name} uses {spell.rule.title}{on}.", reasons[:1]
        event = Event("spell", text, tuple(reasons), figure=caster.id, target=target.id, path=(at,))
        squares = tuple(self.covered(world)) if spell.aim == TEMPLATE else None
        if target.side != caster.side:
            play.world = provoked(world, target)
        if spell.action.spend > 1 and spell.action.cost == "action":
            play.world = move_spent(play.world)
        play.then(*after_casting(world, caster, self.spell) if self.is_magic(world) else ())
        use.carry_out(play, event, at=at, squares=squares)


def ways_to(world: World, beyond: Square) -> Iterator[Edge]:
    return (way for way in world.board.ways_on if way[1] == beyond)


def _beside(world: World, caster: Figure, aim: str) -> list[Square]:
    """The squares next to a caster that are behind a plain wall, or that begin a narrow chasm."""
    board, here = world.board, caster.at
    squares = [step(here, way) for way in ORTHOGONAL] if caster.in_party else []
    if aim == CHASM:
        return [square for square in squares if span_from(world, here, square)]
    return [
        square
        for square in squares
        if not (board.grid.opens(here, square) or board.door(here, square))
        if (here, square) not in board.openings
        if square not in board.section_at or board.footing & board.grid.bit(square)
    ]


def _spying_objections(world: World, caster: Figure, spell: Spell, at: Square) -> list[Reason]:
    section = world.board.section_at.get(at)
    if not any(ways_to(world, at)) and (section is None or world.entered(section)):
        return [impossible("Aim it beyond a door or an opening, where no hero has been.")]
    if not caster.in_party:
        return [Reason(spell.rule.id, "Monsters have no need to spy on their own dungeon.")]
    if spell.aim != DOOR:
        return []
    shut = [door.between for door in world.board.doors_at.get(at, ()) if not door.open]
    if not shut:
        return [Reason(spell.rule.id, "It shows only what is behind a closed door.")]
    return sight_objections(world, caster, [a if b == at else b for a, b in shut])


def _unexplored(world: World) -> list[Square]:
    """A square behind each way on, and one in each room that is laid but was never entered."""
    seen = (*world.explored.met, *world.explored.watched)
    rooms = [
        section.middle
        for index, section in enumerate(world.board.sections)
        if section.kind == ROOM and not world.entered(index) and index not in seen
    ]
    return [*dict.fromkeys(way[1] for way in world.board.ways_on), *rooms]


def castings(world: World, caster: Figure, name: str) -> Iterator[Cast]:
    """The castings of one spell that are worth trying. Templates are those that cover an enemy."""
    spell = spell_named(world.rules, name)
    if spell is None or spell.action.spend > caster.components:
        return
    if spell.aim == "none":
        yield Cast(caster.id, name)
    elif spell.aim == "figure":
        targets = Use(caster.id, name, spell.action.id).targets(world)
        yield from (
            Cast(caster.id, name, f.id) for f in sorted(targets, key=lambda f: f.id != caster.id)
        )
    elif spell.aim == TEMPLATE:
        enemies = nearby(world.enemies(caster), caster, (spell.action.range or ANY_RANGE) + 2)
        covered = [square for enemy in enemies for square in enemy.squares]
        corners = {c for x, y in covered for c in squares_in((x - 1, y - 1, 2, 2))}
        yield from (Cast(caster.id, name, at=corner) for corner in sorted(corners))
    elif spell.aim in (WALL, CHASM):
        yield from (Cast(caster.id, name, at=at) for at in _beside(world, caster, spell.aim))
    else:
        yield from (Cast(caster.id, name, at=square) for square in _unexplored(world))


def casts(world: World, caster: Figure) -> Iterator[Cast]:
    """Of the spells that it can pay for now."""
    cannot_pay = book_of(world.rules).vocabulary.cost_objections
    for name in caster.spells:
        if (spell := spell_named(world.rules, name)) and not any(
            cannot_pay(world, caster, spell.action)
        ):
            yield from castings(world, caster, name)

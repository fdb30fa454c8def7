"""Changing the table by hand: moving, adding, removing and editing a figure."""

from collections.abc import Iterable
from itertools import count

from rulekeeper.engine.data import replace
from rulekeeper.engine.overrides import Editable, TableChange, edit_objections
from rulekeeper.engine.rules import OVERRIDE
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.engine.words import titled
from rulekeeper.games.saga.abilities.vocabulary import ALL_SKILLS, WORDS
from rulekeeper.games.saga.combat.damage import take_off
from rulekeeper.games.saga.files.catalog import bundled_content
from rulekeeper.games.saga.files.figures import stock_figure
from rulekeeper.games.saga.files.forms import LONGEST_RIVER
from rulekeeper.games.saga.files.needs import rules_of
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure, Gems
from rulekeeper.games.saga.model.world import MOST_FIGURES, World
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.turns.actions import MOST_GEMS, absent, impossible, nowhere
from rulekeeper.geometry.solids.shapes import Point

NUMBERS = {
    "life": Editable("Life left", 1, MOST_GEMS),
    "reserve": Editable("Gems in Reserve", 0, MOST_GEMS),
    "armor": Editable("Armor", 0, MOST_GEMS),
    "move": Editable("Free movement", 0, MOST_GEMS),
}


def _no_place(world: World, figure: Figure, to: Point) -> tuple[Reason, ...]:
    return nowhere(world, to) or terrain_for(world, figure).misfits(to)


def _ready_for(world: World, figure: Figure) -> World:
    """With all our rules in play, if the figure has one that the scenario had no need of."""
    needed = world.rules.needed
    ours = {rule.id for rule in WORDS.bundled()}.intersection(rules_of(figure))
    if needed is None or ours.issubset(needed):
        return world
    return replace(world, rules=replace(world.rules, needed=None))


def _put(play: Play[World], figure: Figure, to: Point, text: str) -> None:
    world = play.world
    to = terrain_for(world, figure).settled(to)
    path = tuple(map(world.board.surface, (figure.at, to) if figure.alive else (to,)))
    play.tell(Event("move" if figure.alive else "arrive", text, figure=figure.id, path=path))
    play.world = world.moving(figure, to)


class MoveFigure(TableChange[World], tag="saga.move-figure"):
    """Puts a figure anywhere that its base fits, at no cost."""

    figure: str
    to: tuple[float, float]

    def label(self, world: World) -> str:
        return f"Put {world.name(self.figure)} here"

    def objections(self, world: World) -> Iterable[Reason]:
        return absent(world, self.figure) or _no_place(world, world[self.figure], self.to)

    def change(self, play: Play[World]) -> None:
        figure = play.world[self.figure]
        _put(play, figure, self.to, f"{figure.name} is moved by hand.")


def profile_choices(world: World) -> dict[str, str]:
    """What a figure can be added from, with its name: the scenario's tiles, and our profiles."""
    ours = {key: form.name or titled(key) for key, form in bundled_content().profiles.items()}
    return {f.tile: f.profile.name for f in world.figures if f.tile} | ours


class AddFigure(TableChange[World], tag="saga.add-figure"):
    """A unit joins its tile, or brings a new one to the River's end."""

    profile: str
    at: tuple[float, float]

    def label(self, world: World) -> str:
        return "Add a figure here"

    def _figure(self, world: World) -> Figure:
        if alike := world.on_tile(self.profile):
            sheet = alike[0].profile
            figure = Figure(
                "", sheet.name, OVERLORD, sheet, tile=self.profile, abilities=alike[0].abilities
            ).carrying(())
        else:
            figure = stock_figure(self.profile)
        ids, names = {f.id for f in world.figures}, {f.name for f in world.figures}
        for number in count(1):
            name = f"{figure.name} {number}" if alike or number > 1 else figure.name
            if f"{self.profile}-{number}" not in ids and name not in names:
                break
        return replace(figure, id=f"{self.profile}-{number}", name=name)

    def objections(self, world: World) -> Iterable[Reason]:
        if self.profile not in profile_choices(world) or len(world.figures) >= MOST_FIGURES:
            return impossible("There is no such profile, or no room for another figure.")
        figure = self._figure(world)
        if figure.tile and figure.tile not in world.river and len(world.river) >= LONGEST_RIVER:
            return (OVERRIDE.says(f"The River already holds {LONGEST_RIVER} tiles."),)
        return _no_place(world, figure, self.at)

    def change(self, play: Play[World]) -> None:
        figure = self._figure(play.world)
        world = _ready_for(play.world, figure)
        river = world.river if figure.tile in ("", *world.river) else (*world.river, figure.tile)
        play.world = replace(world, figures=(*world.figures, figure), river=river)
        side = "the heroes" if figure.side == HEROES else "the Overlord"
        _put(play, figure, self.at, f"{figure.name} joins {side}.")


class RemoveFigure(TableChange[World], tag="saga.remove-figure"):
    """As if it had died."""

    figure: str

    def label(self, world: World) -> str:
        return f"Remove {world.name(self.figure)}"

    def objections(self, world: World) -> Iterable[Reason]:
        return absent(world, self.figure)

    def change(self, play: Play[World]) -> None:
        figure = play.world[self.figure]
        take_off(play, figure, f"{figure.name} is removed by hand.")
        if not play.world.heroes:
            # Nobody is left to answer for the heroes: go straight on to the end.
            del play.agenda[1:]


class EditFigure(TableChange[World], tag="saga.edit-figure"):
    """Changes what is given, and leaves the rest."""

    figure: str
    name: str = ""
    life: int | None = None
    """What is left; more than the figure began with raises its maximum."""
    reserve: int | None = None
    """A hero's. The rest of his unwounded gems go to Fatigue."""
    armor: int | None = None
    move: int | None = None
    skills: str | None = None
    """Joined by commas."""

    def label(self, world: World) -> str:
        return f"Edit {world.name(self.figure)}"

    def _skills(self) -> tuple[str, ...]:
        words = (self.skills or "").lower().split(",")
        return tuple("-".join(word.split()) for word in words if word.strip())

    def objections(self, world: World) -> Iterable[Reason]:
        if found := absent(world, self.figure) or tuple(edit_objections(self, NUMBERS)):
            return found
        own = (rule.id for rule in world.rules.own if rule.kind == "ability" and not rule.secret)
        known = [*ALL_SKILLS, *own]
        if any(skill not in known for skill in self._skills()):
            return (OVERRIDE.says(f"The skills are {', '.join(known)}."),)
        return ()

    def change(self, play: Play[World]) -> None:
        old = play.world[self.figure]
        life = self.life or old.life
        sheet = replace(
            old.profile,
            life=max(life, old.profile.life),
            armor=old.profile.armor if self.armor is None else self.armor,
            move=old.profile.move if self.move is None else self.move,
            skills=old.profile.skills if self.skills is None else self._skills(),
        )
        new = replace(old, name=self.name.strip() or old.name, profile=sheet)
        if not old.is_hero:
            new = replace(new, damage=sheet.life - life)
        elif (life, self.reserve) not in ((old.life, None), (old.life, old.gems.reserve)):
            reserve = min(life, old.gems.reserve if self.reserve is None else self.reserve)
            new = replace(new, gems=Gems(reserve, life - reserve, sheet.life - life))
        play.world = _ready_for(play.world, new).with_figures(new.carrying(new.items))
        values = f"life {life}, armor {sheet.armor} and move {sheet.move}"
        play.tell(Event("edit", f"{new.name} now has {values}.", figure=new.id))

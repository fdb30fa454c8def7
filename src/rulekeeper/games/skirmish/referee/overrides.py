"""Changing the table by hand: moving, adding, removing and editing a figure."""

from collections.abc import Iterator
from typing import Literal

from rulekeeper.engine.data import replace
from rulekeeper.engine.overrides import NO_SUCH_FIGURE, Editable, TableChange, edit_objections
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Play
from rulekeeper.engine.words import titled
from rulekeeper.games.skirmish.abilities.needs import with_needs
from rulekeeper.games.skirmish.files.figures import bundled_models, figure_from
from rulekeeper.games.skirmish.files.forms import FigureForm
from rulekeeper.games.skirmish.model.world import MOST_FIGURES, SIDES, Figure, World, is_half_gone
from rulekeeper.games.skirmish.space.path_cost import is_sound
from rulekeeper.games.skirmish.turns.deployment import arrived, standing_objections, summoned
from rulekeeper.games.skirmish.turns.victory import CheckVictory
from rulekeeper.geometry.plane.tracks import Point

_LARGEST_VALUE = 1000
NUMBERS = {
    "health": Editable("Health (0 is down)", 0, _LARGEST_VALUE),
    "armor": Editable("Armor", -_LARGEST_VALUE, _LARGEST_VALUE),
    "speed": Editable("Speed", 0, _LARGEST_VALUE),
    "save": Editable("Save", -_LARGEST_VALUE, _LARGEST_VALUE),
}


class MoveFigure(TableChange[World], tag="skirmish.move-figure"):
    """Puts a figure anywhere that its base fits, at no cost and past every hazard."""

    figure: str
    to: Point

    def label(self, world: World) -> str:
        return f"Put {world.figure(self.figure).name} here"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.find(self.figure)
        if figure is None or figure.lost or not is_sound((self.to,)):
            yield NOT_ASKED
        else:
            yield from standing_objections(world, figure.moved(self.to))

    def change(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = play.world.with_figure(arrived(figure, self.to))
        path = (figure.at, self.to) if figure.on_table else ()
        play.tell(Event("move", f"{figure.name} is moved by hand.", figure=figure.id, path=path))


def profile_choices(world: World) -> dict[str, str]:
    """The profiles from which a figure can be added, with their names."""
    names = {name: card.name or name for name, card in bundled_models().profiles.items()}
    own = {f.model.profile for f in world.figures} - {"", *names}
    return {name: titled(name) for name in sorted(own)} | names


class AddFigure(TableChange[World], tag="skirmish.add-figure"):
    profile: str
    side: str
    at: Point

    def label(self, world: World) -> str:
        return "Add a figure here"

    def objections(self, world: World) -> Iterator[Reason]:
        known = self.profile in profile_choices(world) and self.side in SIDES
        if not (known and is_sound((self.at,))) or len(world.figures) >= MOST_FIGURES:
            yield NOT_ASKED
        else:
            yield from standing_objections(world, self._figure(world))

    def change(self, play: Play[World]) -> None:
        figure = self._figure(play.world)
        play.world = with_needs(replace(play.world, figures=(*play.world.figures, figure)))
        text = f"{figure.name} joins {play.world.side(self.side).name}."
        play.tell(Event("deploy", text, figure=figure.id))

    def _figure(self, world: World) -> Figure:
        """The scenario's own version of a profile comes first, if a figure still carries it."""
        form = FigureForm(profile=self.profile)
        new = figure_from(self.profile, form, bundled_models().profiles, world.rules)
        alike = (f for f in (*world.figures, *world.spares) if f.model.profile == self.profile)
        if last := next(reversed(list(alike)), None):
            counts = new.counts if last.abilities == new.abilities else ()
            new = replace(new, model=last.model, abilities=last.abilities, counts=counts)
        return arrived(
            summoned(world, replace(new, side=self.side, health=new.model.health)), self.at
        )


class RemoveFigure(TableChange[World], tag="skirmish.remove-figure"):
    figure: str

    def label(self, world: World) -> str:
        return f"Remove {world.figure(self.figure).name}"

    def objections(self, world: World) -> Iterator[Reason]:
        if (figure := world.find(self.figure)) is None or figure.lost:
            yield NO_SUCH_FIGURE

    def change(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = play.world.with_figure(replace(figure, status="removed"))
        text = f"{figure.name} is removed by hand."
        play.tell(Event("fall", text, figure=figure.id, path=(figure.at,)))
        play.then(CheckVictory())


class EditFigure(TableChange[World], tag="skirmish.edit-figure"):
    """Changes what is given, and leaves the rest. At 0 health a figure is down."""

    figure: str
    name: str = ""
    health: int | None = None
    armor: int | None = None
    speed: float | None = None
    save: int | None = None
    morale: Literal["", "steady", "routing"] = ""

    def label(self, world: World) -> str:
        return f"Edit {world.figure(self.figure).name}"

    def objections(self, world: World) -> Iterator[Reason]:
        if (figure := world.find(self.figure)) is None or figure.lost:
            yield NO_SUCH_FIGURE
        yield from edit_objections(self, NUMBERS)

    def change(self, play: Play[World]) -> None:
        old = play.world.figure(self.figure)
        given = {"armor": self.armor, "speed": self.speed, "save": self.save}
        card = {key: value for key, value in given.items() if value is not None}
        health = old.health if self.health is None else self.health
        model = replace(old.model, health=max(health, old.model.health), **card)
        new = replace(
            old,
            name=self.name.strip() or old.name,
            model=model,
            health=health,
            shaken=old.shaken or is_half_gone(model, health),
            routing=self.morale == "routing" if self.morale else old.routing,
        )
        play.world = play.world.with_figure(arrived(new, new.at) if new.on_table else new)
        values = f"health {health}, armor {model.armor}, speed {model.speed:g}, save {model.save:+}"
        text = f"{new.name} now has {values}{', and is routing' if new.routing else ''}."
        play.tell(Event("edit", text, figure=new.id))
        play.then(CheckVictory())

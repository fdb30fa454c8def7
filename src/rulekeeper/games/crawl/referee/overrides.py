"""Changing the table by hand: figures, unexplored sections and secret doors."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.overrides import NO_SUCH_FIGURE, Editable, TableChange, edit_objections
from rulekeeper.engine.rules import OVERRIDE
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.engine.words import titled
from rulekeeper.games.crawl.abilities.mind_control import end_spirit_control
from rulekeeper.games.crawl.combat.damage import kill
from rulekeeper.games.crawl.dungeon.explore import Reveal
from rulekeeper.games.crawl.dungeon.reveal import hidden_doors, with_door
from rulekeeper.games.crawl.files.catalog import bundled
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, MONSTERS, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.fall import put_along
from rulekeeper.games.crawl.space.routes import ground_objections
from rulekeeper.games.crawl.turns.actions import impossible
from rulekeeper.games.crawl.turns.deployment import named

LARGEST_VALUE = 99
MOST_GOLD = 1_000_000
_MOST_FIGURES = 300
_LABELS = {
    "wounds": "Wounds",
    "max_wounds": "Wounds at most",
    "fate": "Fate",
    **CHARACTERISTICS,
    "components": "Components",
}
NUMBERS = {key: Editable(label, 0, LARGEST_VALUE) for key, label in _LABELS.items()} | {
    "gold": Editable("Gold", 0, MOST_GOLD)
}
_BY_HAND = OVERRIDE.says("It is done by hand.")


class MoveFigure(TableChange[World], tag="crawl.put-figure"):
    figure: str
    to: tuple[int, int]

    def label(self, world: World) -> str:
        return f"Put {world.figure(self.figure).name} here"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.find(self.figure)
        yield from ground_objections(world, figure, self.to) if figure else (NO_SUCH_FIGURE,)

    def change(self, play: Play[World]) -> None:
        figure = replace(play.world.figure(self.figure), heading=None)
        put_along(play, figure, [self.to], f"{figure.name} is moved by hand.")


class RemoveFigure(TableChange[World], tag="crawl.remove-figure"):
    figure: str

    def label(self, world: World) -> str:
        return f"Remove {world.figure(self.figure).name}"

    def objections(self, world: World) -> Iterator[Reason]:
        if world.find(self.figure) is None:
            yield NO_SUCH_FIGURE

    def change(self, play: Play[World]) -> None:
        kill(play, play.world.figure(self.figure), _BY_HAND, "is removed by hand")


class EditFigure(TableChange[World], tag="crawl.edit-figure"):
    """Changes what is given, and leaves the rest."""

    figure: str
    name: str = ""
    wounds: int | None = None
    max_wounds: int | None = None
    fate: int | None = None
    components: int | None = None
    gold: int | None = None
    ws: int | None = None
    bs: int | None = None
    strength: int | None = None
    toughness: int | None = None
    speed: int | None = None
    bravery: int | None = None
    intelligence: int | None = None

    def numbers(self) -> dict[str, int]:
        return {name: value for name in NUMBERS if (value := getattr(self, name)) is not None}

    def label(self, world: World) -> str:
        return f"Edit {world.figure(self.figure).name}"

    def objections(self, world: World) -> Iterator[Reason]:
        if world.find(self.figure) is None:
            yield NO_SUCH_FIGURE
        yield from edit_objections(self, NUMBERS)

    def change(self, play: Play[World]) -> None:
        old = play.world.figure(self.figure)
        new = replace(old, name=self.name.strip() or old.name, **self.numbers())
        most = max(new.max_wounds, new.wounds, 1)
        new = replace(new, max_wounds=most, max_fate=max(new.max_fate, new.fate))
        changes = [f"{key} {n}" for key, n in self.numbers().items() if n != getattr(old, key)]
        changes += [f"now called {new.name}"] * (new.name != old.name)
        play.world = play.world.with_figure(new)
        text = f"{old.name} is edited: {', '.join(changes).replace('_', ' ') or 'no change'}."
        play.tell(Event("edit", text, figure=new.id))
        if not new.standing and new.hero:
            end_spirit_control(play, new.id)
        elif not new.standing:
            kill(play, new, _BY_HAND)


def monster_kinds(world: World) -> dict[str, Figure]:
    """What can be added, by profile. The scenario's own kinds count once one has been met."""
    met = {f.profile: f for f in (*world.fallen, *world.figures) if f.profile and not f.in_party}
    ours = {name: kind for name, kind in bundled().profiles.items() if not kind.in_party}
    return {profile: _afresh(figure) for profile, figure in met.items()} | ours


def _afresh(monster: Figure) -> Figure:
    """Another of its kind, without what has come to it in play."""
    return replace(
        monster.with_trait("quarry", False),
        id="",
        name=titled(monster.profile),
        wounds=monster.max_wounds,
        defending="",
        marks=(),
        statuses=tuple(s for s in monster.statuses if not (s.turns or s.until)),
        counts=(),
    )


class AddMonster(TableChange[World], tag="crawl.add-monster"):
    at: tuple[int, int]
    profile: str

    def label(self, world: World) -> str:
        return "Add a monster here"

    def _monster(self, world: World) -> Figure:
        kind = monster_kinds(world)[self.profile]
        return named(world, replace(kind, side=MONSTERS, swayed=False, stance="", home=-1))

    def objections(self, world: World) -> Iterator[Reason]:
        if self.profile not in monster_kinds(world):
            yield impossible("There is no such kind of monster.")
        elif len(world.figures) >= _MOST_FIGURES:
            yield impossible(f"A table holds at most {_MOST_FIGURES} figures.")
        elif other := world.figure_at(self.at):
            yield impossible(f"{other.name} is there.")
        else:
            monster = replace(self._monster(world), at=self.at)
            board = world.board
            free = all(
                board.footing & board.grid.bit(s) and not world.figure_at(s)
                for s in monster.squares
            )
            if not free or any(ground_objections(world, monster, self.at)):
                yield impossible(f"There is no room for {monster.name} there.")

    def change(self, play: Play[World]) -> None:
        monster = replace(self._monster(play.world), at=self.at)
        play.world = replace(play.world.halted(), figures=(*play.world.figures, monster))
        play.tell(Event("place", f"{monster.name} is added by hand.", figure=monster.id))


class RevealSection(TableChange[World], tag="crawl.reveal-section"):
    """Lays a section as a spying spell would: its monsters are placed unaware."""

    at: tuple[int, int]

    def label(self, world: World) -> str:
        return "Reveal what is here"

    def objections(self, world: World) -> Iterator[Reason]:
        is_next = any(self.at == beyond for _, beyond in world.board.ways_on)
        if self.at in world.board.section_at:
            yield impossible("That has been laid already.")
        elif not is_next and self.at not in world.secrets.plan.section_at:
            yield impossible("Point just beyond a door or an opening.")

    def change(self, play: Play[World]) -> None:
        ways = (way for way in play.world.board.ways_on if way[1] == self.at)
        play.then(Reveal(next(ways, (self.at, self.at)), spied=True))


class RevealDoor(TableChange[World], tag="crawl.reveal-door"):
    at: tuple[int, int]

    def label(self, world: World) -> str:
        return "Reveal the secret door"

    def objections(self, world: World) -> Iterator[Reason]:
        if not any(self.at in way for _, way in hidden_doors(world)):
            yield impossible("No secret door could be found there.")

    def change(self, play: Play[World]) -> None:
        door, way = next(pair for pair in hidden_doors(play.world) if self.at in pair[1])
        play.world = with_door(play.world, door)
        play.tell(Event("reveal", "A secret door is revealed.", path=way))

"""A scenario that is still being made: what is wrong with it, and as much of it as can be drawn."""

import copy
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from rulekeeper.documents.scenarios import scenario_from, warnings_in, world_in
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.rules import BaseWorld
from rulekeeper.engine.steps import State
from rulekeeper.engine.words import capital
from rulekeeper.games import load_editing, load_game, load_presenter
from rulekeeper.scene.parts import Scene
from rulekeeper.scene.presenter import Viewer

_MOST_PASSES = 6
_WORDS: dict[object, str] = {"at": "position", "rect": "outline", "sections": "rooms"}
_NAMING = ("name", "id", "profile", "kind")


def review(document: Document) -> tuple[list[Mistake], list[Mistake]]:
    """What keeps it from being played, and what merely has no effect."""
    try:
        scenario = scenario_from(document)
    except BadInputError as error:
        return list(error.mistakes), []
    problems, state = list(_rooms_in_rock(document)), scenario.start()[0]
    world: Any = state.world
    if not state.agenda:
        placed = {figure.side for figure in world.figures}
        absent = [title for side, title in scenario.game.sides.items() if side not in placed]
        problems += [Mistake((), f"{title} has no figures: place some") for title in absent] or [
            Mistake((), "the game would be over before it began")
        ]
    return problems, warnings_in(document)


def _is_whole(numbers: object) -> bool:
    return isinstance(numbers, list) and all(isinstance(number, int) for number in numbers)


def _rooms_in_rock(document: Document) -> Iterator[Mistake]:
    drawn, (left, top) = document.get("map") or [], document.get("origin") or (0, 0)
    rows = textwrap.dedent(drawn).strip("\n").split("\n") if isinstance(drawn, str) else drawn
    for index, room in enumerate(
        document.get("sections", []) if rows and _is_whole([left, top]) else []
    ):
        rects = [r for r in room.get("rects") or [room.get("rect")] if _is_whole(r)]
        letters = [
            row[max(0, x - left) : max(0, x - left + width)]
            for x, y, width, height in rects
            for row in rows[max(0, y - top) : max(0, y - top + height)]
        ]
        if rects and not "".join(letters).strip("# "):
            yield Mistake(("sections", index), "it has no floor: paint some, or delete it")


def in_words(document: Document, mistake: Mistake, labels: Mapping[str, str] | None = None) -> str:
    """For someone who sees no file: `Figure ana, position` in place of `figures[1].at`."""
    if mistake.code == "missing" and len(mistake.place) == 1:
        return f"It has no {str(mistake.place[0]).replace('_', ' ')} yet."
    words: list[str] = []
    value: Any = document
    for key in mistake.place:
        try:
            value = value[key]
        except (LookupError, TypeError):
            value = None
        if isinstance(key, str) or not words:
            words.append(
                (labels or {}).get(str(key)) or _WORDS.get(key, str(key).replace("_", " "))
            )
        else:
            keys = value if isinstance(value, dict) else {}
            name = next((keys[k] for k in _NAMING if isinstance(keys.get(k), str)), key + 1)
            words[-1] = f"{words[-1].removesuffix('s')} {name}"
    said = "fill this in" if mistake.code == "missing" else mistake.text
    text = ": ".join(filter(None, [", ".join(words), said]))
    return capital(text)


def scene_of(document: Document) -> Scene | None:
    """The board from above with all its secrets, less whatever is at fault."""
    rest = copy.deepcopy(dict(document))
    for _ in range(_MOST_PASSES):
        try:
            world = world_in(rest)
        except BadInputError as error:
            if not _drop_faults(rest, error.mistakes):
                return None
        else:
            return _from_above(world)
    return None


def _from_above(world: BaseWorld) -> Scene:
    game = load_game(world.rules.game)
    side = game.gm or list(game.sides)[-1]
    viewer = Viewer(side, (), view=load_editing(game.id).VIEW)
    return load_presenter(game.id).scene(game.known_to(State(world, ()), side), viewer)


def _drop_faults(document: dict[str, Any], mistakes: tuple[Mistake, ...]) -> bool:
    faulty = {m.place[:2] for m in mistakes if m.place and m.place[0] in document}
    whole = {p[0] for p in faulty if len(p) < 2 or not isinstance(document[str(p[0])], list)}
    for key in {str(place[0]) for place in faulty} - whole:
        document[key] = [item for i, item in enumerate(document[key]) if (key, i) not in faulty]
    for key in map(str, whole):
        del document[key]
    return bool(faulty)

"""The cards beside the table: the goal, and both warbands."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.files.terrain_text import as_played, kind_text
from rulekeeper.games.skirmish.model.measures import inches
from rulekeeper.games.skirmish.model.terrain import Kind
from rulekeeper.games.skirmish.model.world import SIDES, Figure, World
from rulekeeper.games.skirmish.scene.drawing.mat import kind_picture
from rulekeeper.games.skirmish.scene.looking import abilities_of, card_lines, numbers_of
from rulekeeper.games.skirmish.scene.pieces import conditions, emblem_of, livery
from rulekeeper.games.skirmish.space.sight import TORCHLIGHT
from rulekeeper.games.skirmish.space.terrain import part_as_played
from rulekeeper.games.skirmish.turns.command import points_a_round, points_left
from rulekeeper.games.skirmish.turns.victory import points_destroyed
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.parts import Choice, Sheet, Track
from rulekeeper.scene.tokens import portrait


def sheets(world: World, side: str, selected: str, choices: Sequence[Choice]) -> Iterator[Sheet]:
    """The viewer's own warband comes first. The selected model's card gets the choices."""
    rules = book_of(world.rules).rules
    yield _goal(world)
    for name in sorted(SIDES, key=lambda each: each != side):
        own = [figure for figure in world.figures if figure.side == name]
        yield _warband(world, name, own)
        for figure in (figure for figure in own if not figure.lost):
            is_acting = world.activation is not None and world.activation.figure == figure.id
            card = tuple(numbers_of(world, figure)), tuple(card_lines(world, figure))
            statuses = tuple(rules[status.id].title.lower() for status in figure.statuses)
            sheet = _model(figure, figure.id in world.acted and not is_acting, *card, statuses)
            yield replace(sheet, choices=choices) if figure.id == selected and choices else sheet


def kind_sheet(world: World, kind: Kind) -> Sheet:
    """A kind of terrain, with the numbers that hold under the switches in play."""
    played = replace(kind, parts=tuple(part_as_played(world, kind, part) for part in kind.parts))
    art = kind_picture(kind, world.mat)
    text = as_played(world.rules, kind, kind_text(played))
    lent = dict.fromkeys(why.text for part in kind.parts for why in abilities_of(world, part))
    return Sheet(f"kind/{kind.id}", kind.title, portrait=art, lines=[text, *lent], open=True)


def _goal(world: World) -> Sheet:
    victory, tracks = world.victory, []
    goal, lines = "Bring down every enemy", []
    if victory.kill_leader:
        leaders = " or ".join(figure.name for figure in world.figures if figure.leader)
        lines.append(f"A side that loses its leader ({leaders}) loses the battle.")
        goal = "Kill the enemy's leader"
    if hold := victory.hold:
        goal = f"Hold {hold.name}"
        rounds = f"{hold.rounds} rounds in a row" if hold.rounds > 1 else "a round"
        lines.append(f"Be the only side standing on {hold.name} at the end of {rounds}.")
        tracks = [
            Track(f"{side.title()} holds", world.held_by.count(side), hold.rounds) for side in SIDES
        ]
    red, blue = (points_destroyed(world, side) for side in SIDES)
    lines.append(f"After round {victory.rounds}, most points destroyed wins.")
    if world.terrain.underground:
        lines.append(f"Underground: a model with no darkvision sees {inches(TORCHLIGHT)}.")
    score = f"Points destroyed: red {red}, blue {blue}"
    return Sheet("goal", goal, score, tracks=tracks, lines=lines, open=True)


def _warband(world: World, side: str, own: Sequence[Figure]) -> Sheet:
    commanders = [figure for figure in own if figure.model.command and not figure.lost]
    tracks = [
        Track(
            "Command points" if len(commanders) == 1 else commander.name,
            points_left(world, commander) if world.round else commander.model.command,
            points_a_round(world, commander),
            "magic",
            "star",
        )
        for commander in commanders
    ]
    lost = [figure.name for figure in own if figure.lost]
    return Sheet(
        f"side/{side}",
        world.side(side).name,
        f"{side.title()}: {len(own) - len(lost)} of {len(own)} models left",
        tracks=tracks,
        lines=[f"Lost: {', '.join(lost)}." if lost else "It has lost no model."],
    )


@memo(1024)
def _model(
    figure: Figure,
    has_acted: bool,
    numbers: tuple[tuple[str, str], ...],
    lines: tuple[str, ...],
    statuses: tuple[str, ...],
) -> Sheet:
    model = figure.model
    state = [*conditions(figure), *statuses, *(["has acted"] if has_acted else [])]
    return Sheet(
        f"model/{figure.id}",
        figure.name,
        ", ".join([f"Health {figure.health} of {model.health}", *state]),
        figure.id,
        portrait(emblem_of(figure), livery(figure.side)),
        stats=[*numbers, ("Cost", str(model.cost))],
        lines=lines,
        faded=has_acted,
    )

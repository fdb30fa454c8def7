"""What the table says of a model or a piece of terrain that is only being looked at."""

from collections.abc import Iterator

from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.games.skirmish.files.terrain_text import as_played, part_text
from rulekeeper.games.skirmish.model.measures import inches
from rulekeeper.games.skirmish.model.terrain import Part
from rulekeeper.games.skirmish.model.world import (
    Figure,
    Weapon,
    World,
    faction_title,
    melee_attacks,
    range_of,
    speed_of,
)
from rulekeeper.games.skirmish.rulebook import VICTORY
from rulekeeper.games.skirmish.scene.abilities import ability_lines
from rulekeeper.games.skirmish.scene.marks import TEXT_SIZE, ring
from rulekeeper.games.skirmish.scene.pieces import conditions
from rulekeeper.games.skirmish.space.terrain import Feature, board_of, footing, footing_at
from rulekeeper.games.skirmish.turns.command import VOICE, can_command, is_of_another_faction
from rulekeeper.games.skirmish.turns.victory import is_on_the_place
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.parts import Preview, Sum
from rulekeeper.scene.svg import NOTHING, Point, join, label
from rulekeeper.scene.tokens import ROUTE

_FINGERTIP = 0.12


def features_at(world: World, at: Point) -> tuple[Feature, ...]:
    return footing_at(board_of(world), at, _FINGERTIP).touching


def terrain_rules(world: World, features: tuple[Feature, ...]) -> list[Sum]:
    """With the numbers that hold under the switches in play."""
    rules = []
    for feature in {(f.kind.id, f.part.id): f for f in features}.values():
        kind, part = feature.kind, feature.part
        title = f"{kind.title}: {part.id}" if len(kind.parts) > 1 else kind.title
        notes = [kind.says(kind.note)] if kind.note else []
        text = as_played(world.rules, kind, part_text(part))
        rules.append(Sum(title, [feature.says(text), *abilities_of(world, part), *notes]))
    return rules


def abilities_of(world: World, part: Part) -> Iterator[Reason]:
    for rule in (book_of(world.rules).rules[name] for name in part.abilities):
        yield Reason(rule.id, f"{rule.title}, for a model that touches it: {rule.text}")


def numbers_of(world: World, figure: Figure) -> list[tuple[str, str]]:
    """As they now stand against anyone, with the card's in brackets where a rule changes them."""
    model, book = figure.model, book_of(world.rules)
    armor, save = (whole_total(book.terms(world, word, figure)) for word in ("armor", "save"))
    numbers = (
        ("Speed", inches(speed_of(world, figure)), inches(model.speed)),
        ("Armor", str(model.armor + armor), str(model.armor)),
        ("Save", f"{model.save + save:+}", f"{model.save:+}"),
    )
    return [(name, now if now == card else f"{now} ({card})") for name, now, card in numbers]


def terrain_card(world: World, at: Point) -> Preview | None:
    rules = terrain_rules(world, features_at(world, at))
    return Preview("Terrain", sums=rules) if rules else None


def model_card(world: World, figure: Figure) -> Preview:
    model, overlay = figure.model, NOTHING
    stats = ", ".join(f"{name.lower()} {value}" for name, value in numbers_of(world, figure))
    numbers = f"Health {figure.health} of {model.health}, {stats}."
    rules = terrain_rules(world, footing(world, figure).touching) if figure.on_table else []
    if (hold := world.victory.hold) and figure.on_table and is_on_the_place(world, figure):
        rules.append(Sum("The goal", [VICTORY.says(f"It is on {hold.name}.")]))
    if can_command(figure):
        (x, y), voice = figure.at, figure.radius + VOICE
        words = label("Commands even unseen", (x, y - voice), TEXT_SIZE, ROUTE)
        overlay = join([ring(figure.at, voice, ROUTE, dashed=True), words])
    title = ", ".join([figure.name, *conditions(figure)])
    return Preview(title, sums=rules, lines=[numbers, *card_lines(world, figure)], overlay=overlay)


def weapon_lines(world: World, figure: Figure) -> Iterator[str]:
    model = figure.model
    if attacks := melee_attacks(world, figure):
        yield f"{_weapon(model.melee, 'melee')}{f', {attacks} attacks' * (attacks > 1)}."
    if model.ranged:
        yield f"{_weapon(model.ranged, 'ranged')}, range {inches(range_of(world, figure))}."


def kind_line(figure: Figure) -> str:
    model = figure.model
    traits = [f"commander {model.command}" if t == "commander" else t for t in model.traits]
    level = [f"level {model.level}"] * bool(model.level)
    kind = [model.type.replace("-", " ")] * (model.type not in ("", *model.traits))
    return f"{', '.join([model.alignment, *level, *kind, *traits]).capitalize()}."


def card_lines(world: World, figure: Figure) -> Iterator[str]:
    model = figure.model
    yield from weapon_lines(world, figure)
    yield kind_line(figure)
    if model.faction:
        guest = ": it costs double to command here" * is_of_another_faction(world, figure)
        yield f"Faction: {faction_title(model.faction)}{guest}."
    yield from ability_lines(world, figure)
    yield from filter(None, [model.text])


def _weapon(weapon: Weapon, unnamed: str) -> str:
    damage = f"damage {weapon.damage}{f' {weapon.kind}' * (weapon.kind != 'plain')}"
    return f"{(weapon.name or unnamed).capitalize()} {weapon.attack:+}, {damage}"

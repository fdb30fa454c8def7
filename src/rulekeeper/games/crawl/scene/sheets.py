"""The cards beside the board: the goal, the GM's screen, heroes and monsters."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulekeeper.engine.rules import Rules
from rulekeeper.engine.words import capital
from rulekeeper.games.crawl.abilities.spells import spell_named
from rulekeeper.games.crawl.model.equipment import belongings, draughts_in, stat
from rulekeeper.games.crawl.model.figures import Figure, Item
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.scene import own_rules, plot
from rulekeeper.games.crawl.scene.pieces import conditions, emblem_of, kind_of, livery_of
from rulekeeper.games.crawl.turns.victory import goal_text
from rulekeeper.memo import memo
from rulekeeper.scene.parts import Choice, Sheet, Track
from rulekeeper.scene.tokens import portrait

_SHORT_NAMES = {
    "ws": "WS",
    "bs": "BS",
    "strength": "Str",
    "toughness": "Tough",
    "speed": "Speed",
    "bravery": "Brave",
    "intelligence": "Int",
}
_TRAITS = {
    "large": "Large",
    "fearsome": "Fearsome",
    "regenerates": "Regenerates",
    "undead": "Undead",
    "daemon": "Daemon",
    "special": "A special character",
    "sentry": "Sentry",
    "quarry": "The heroes' quarry",
    "stands-firm": "Lets no friend pass",
}
_COUNTER_USES = {
    "trap": "when a hero enters a new square or opens a chest",
    "wandering": "at the end of an exploration turn",
    "ambush": "once in a combat turn",
    "escape": "a special character leaves",
    "character": "one joins monsters being placed",
    "fate": "a Fate point for a monster",
}


def _item(item: Item) -> str:
    notes = ["not identified"] * bool(item.unknown) + ["worn"] * item.worn
    return f"{item.name} ({', '.join(notes)})" if notes else item.name


@memo(1024)
def possessions(rules: Rules, figure: Figure) -> tuple[str, ...]:
    held = [item for item in (figure.weapon, figure.off_hand, figure.ranged) if item]
    armor = [f"{figure.armor} armor"] if figure.armor else []
    listed = {
        "Arms": [*map(_item, held), *armor],
        "Pack": [*map(_item, figure.items), *[f"{figure.gold} gold"] * bool(figure.gold)],
        "Spells": [s.rule.title for name in figure.spells if (s := spell_named(rules, name))],
    }
    lines = [f"{title}: {', '.join(things)}." for title, things in listed.items() if things]
    explained = dict.fromkeys(item for item in (*held, *figure.items) if item.text)
    lines += [f"{capital(item.name)}: {item.text}" for item in explained]
    return (*lines, *[f"Light: {figure.light_look}"] * bool(figure.light_look))


def standing_facts(world: World, figure: Figure) -> list[str]:
    traits = [_TRAITS[trait] for trait in figure.traits if trait in _TRAITS]
    return [*(words for _, words in conditions(world, figure)), *traits]


def stats(world: World, figure: Figure) -> list[tuple[str, str]]:
    return [(short, str(stat(world, figure, name))) for name, short in _SHORT_NAMES.items()]


def _tracks(figure: Figure) -> Iterator[Track]:
    yield Track("Wounds", max(figure.wounds, 0), figure.max_wounds, "bad", "heart")
    if figure.max_fate or figure.fate:
        yield Track("Fate", figure.fate, max(figure.max_fate, figure.fate), "warn", "star")
    if figure.spells:
        yield Track("Components", figure.components, figure.components, "magic", "gem")


def _subtitle(world: World, figure: Figure, present: bool) -> Iterator[str]:
    if figure.hero:
        yield f"{figure.race} {figure.profession}".strip().capitalize()
    elif figure.in_party:
        yield "Henchman"
    if figure.id == world.leader:
        yield "Leader"
    if not present:
        yield "Left by the stairs" if figure in world.departed else "Dead"


def figure_sheet(world: World, figure: Figure, choices: Sequence[Choice], present: bool) -> Sheet:
    facts = standing_facts(world, figure) if present else []
    return Sheet(
        f"figure/{figure.id}",
        figure.name,
        " · ".join([*_subtitle(world, figure, present), *facts]),
        figure.id,
        portrait(emblem_of(figure), livery_of(figure), kind_of(figure)),
        list(_tracks(figure)),
        stats(world, figure),
        [
            *possessions(world.rules, figure),
            *(own_rules.sheet_lines(world, figure) if present else ()),
        ],
        choices=choices,
        faded=not (present and figure.standing),
    )


def quest_sheet(world: World, choices: Sequence[Choice]) -> Sheet:
    draw = f"Reaching turn {world.quest.turn_limit} is a draw."
    lines = [*plot.quest_lines(world), draw, *own_rules.table_lines(world)]
    tracks = [Track("The GM's counters", world.counters, world.counters)] if world.counters else []
    art = portrait("banner", "ally")
    return Sheet(
        "quest", "The quest", goal_text(world), "", art, tracks, (), lines, choices=choices
    )


def screen_sheet(world: World) -> Sheet:
    hand = Counter(world.secrets.hand)
    lines = [f"{count} x {kind}: {_COUNTER_USES[kind]}." for kind, count in hand.items()]
    lines += [f"Notes: {world.secrets.notes}"] * bool(world.secrets.notes)
    secrets = enumerate(world.secrets.identities, 1)
    carried = {i.unknown for f in world.figures for i in (*belongings(f), *draughts_in(f))}
    lines += [f"Not yet identified: the {item.name}." for n, item in secrets if n in carried]
    held = f"Counters: {', '.join(world.secrets.hand) or 'none'}"
    lines.append(
        "The heroes cannot see what is hatched, or ringed with dashes. Point at it to read it."
    )
    lines += plot.screen_lines(world)
    return Sheet(
        "screen", "Behind your screen", held, "", portrait("eye", "boss"), lines=lines, open=True
    )

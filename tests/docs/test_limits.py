"""docs/limits.md has every limit that the code tells a user of, with the code's own number."""

import ast
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

import rulekeeper
from rulekeeper.documents.heading import Heading
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.games import GAMES
from rulekeeper.own_rules.forms import TABLES
from rulekeeper.table.routes.lab import NewStudy
from rulekeeper.table.routes.seat import Saying
from rulekeeper.table.routes.warbands import Band
from rulekeeper.table.session.seating import FRIENDS

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
SOURCE = Path(rulekeeper.__file__).parent
UNITS = {" kB": 10**3, " MB": 10**6, " megapixels": 10**6, "": 1}
LIMIT = re.compile(r"(?<![A-Z])(MOST|LONGEST|LARGEST|DEEPEST|FARTHEST)(?![A-Z])")


def bound(schema, kinds=("maximum", "maxItems", "maxProperties", "maxLength")):
    found = [schema.get(kind) for kind in kinds]
    found += [bound(each, kinds) for each in schema.get("anyOf", ())]
    return next(filter(None, found), None)


def most(form, *keys, inside=None):
    """The upper bound on each of some keys, as a form's schema, or a game's, states it."""
    whole = (shapes_of(form).scenario if form in GAMES else form).model_json_schema()
    properties = (whole["$defs"][inside] if inside else whole)["properties"]
    return [bound(properties[key]) for key in keys]


def of(module, names):
    return [f"{module}.{name}" for name in names.split()]


ROWS = {
    "A scenario": of("files.documents", "MOST_BYTES MOST_TEXT MOST_NESTING"),
    "Its packs": ["files.packs.MOST_PACKS", "files.documents.MOST_TEXT"],
    "An id, a name, a text": [
        *most(Heading, "game", "title", "summary"),
        "engine.overrides.LONGEST_NAME",
        "games.crawl.party.creation.LONGEST_NAME",
    ],
    "A figure list": [
        *of("files.csv_rows", "MOST_SHEET_BYTES MOST_ROWS _MOST_COLUMNS"),
        "files.figure_lists._MOST_COPIES",
    ],
    "A picture": [
        "files.folders.MOST_PICTURE_FILE_BYTES",
        *of("files.pictures", "MOST_FILE_PIXELS MOST_PICTURE_BYTES MOST_PIXELS"),
    ],
    "Mistakes or warnings listed at a time": ["engine.mistakes.MOST_MISTAKES"],
    "A campaign": of("campaigns.forms", "MOST_CHAPTERS MOST_GAMES MOST_VARIABLES LARGEST"),
    "A record": ["engine.records.MOST_BYTES"],
    "A saved campaign, unpacked": [
        "documents.saved_campaigns.MOST_UNPACKED",
        "engine.records.MOST_BYTES",
    ],
    "A map to import": [
        *of("maps.recognizing", "MOST_MAP_BYTES _MOST_MAP_TEXT"),
        "maps.dungeon.MOST_SQUARES_ACROSS",
        "maps.foreign.FARTHEST",
    ],
    "Its walls drawn as lines": [
        *of("maps.foreign", "MOST_CORNERS _LONGEST_WALLS"),
        "maps.skirmish._MOST_CORNERS",
    ],
    "Its rooms and doors": [
        "maps.stocking.MOST_SECTIONS",
        "maps.watabou._MOST_RECTS",
        "maps.uvtt._MOST_PORTALS",
    ],
    "A Tiled map": [
        *of("maps.tiled.layers", "_MOST_LAYERS _MOST_OBJECTS MOST_TILES"),
        "maps.tiled.tmx._MOST_ELEMENTS",
        "maps.tiled.tilesets.MOST_FILES",
        "maps.beside.MOST_BYTES_BESIDE",
    ],
    "Rules in a scenario and its packs": of("own_rules.forms", "MOST_RULES MOST_CARRIED"),
    "A rule": [
        "own_rules.forms.MOST_PARTS",
        *of("own_rules.reading_effects", "MOST_EFFECTS DEEPEST LONGEST_TEXT"),
    ],
    "A condition or an amount": of("own_rules.expressions", "LONGEST DEEPEST LARGEST"),
    "A counter": ["own_rules.verbs.MOST_COUNT"],
    "A roll": of("own_rules.verbs", "MOST_DICE MOST_SIDES"),
    "Rules that set each other off": of("own_rules.steps", "DEEPEST MOST_FIRINGS"),
    "Figures that rules bring": [
        "games.crawl.abilities.dungeon_verbs.MOST_SPAWNED",
        "games.crawl.dungeon.changes.MOST_FIGURES",
        "games.saga.abilities.board_verbs.MOST_SPAWNED",
        "games.skirmish.abilities.verbs.MOST_SPAWNED",
    ],
    "A crawl's map": of("games.crawl.files.forms", "MOST_SIDE FARTHEST"),
    "Its shapes": ["games.crawl.files.board._MOST_SQUARES_TRIED"],
    "A crawl's quest": [
        *of("games.crawl.files.forms", "MOST_PARTY MOST_LEVELS MOST_TURNS"),
        "games.crawl.referee.overrides._MOST_FIGURES",
    ],
    "A crawl figure": [
        *most("crawl", "ws", "wounds", inside="FigureForm"),
        "games.crawl.town.gear.MOST_IN_A_PACK",
        "games.crawl.house.light_spell.LONGEST_LOOK",
    ],
    "A crawl's attack": [
        "games.crawl.combat.melee.MOST_BLOWS",
        "games.crawl.combat.damage.MOST_DICE",
    ],
    "A saga's board": of("games.saga.files.forms", "MOST_ZONES MOST_SOLIDS MOST_CORNERS LONGEST"),
    "A saga's figures": [
        "games.saga.model.world.MOST_FIGURES",
        "games.saga.files.forms.LONGEST_RIVER",
    ],
    "A saga's other lists and counts": [
        *of("games.saga.files.forms", "MOST_THINGS MOST_DICE"),
        "games.saga.turns.actions.MOST_GEMS",
    ],
    "A skirmish's table": ["games.skirmish.model.measures.LARGEST_TABLE"],
    "Its terrain": [
        "games.skirmish.files.forms.MOST_PIECES",
        "games.skirmish.files.terrain_forms.MOST_CORNERS",
        "games.skirmish.files.board.MOST_EDGES",
    ],
    "A skirmish's models": [
        *of("games.skirmish.model.world", "MOST_FIGURES MOST_ATTACKS"),
        "games.skirmish.model.measures.LARGEST_BASE",
    ],
    "The warband builder": ["table.warbands.MOST_KEPT", *most(Band, "models")],
    "A skirmish's rounds": most("skirmish", "rounds", inside="VictoryForm"),
    "A path in a skirmish": ["games.skirmish.space.path_cost.MOST_LEGS"],
    "The search for a route": ["geometry.plane.planner.BUDGET"],
    "Exact odds": ["engine.odds.BUDGET"],
    "A game between bots": ["bots.MOST_STEPS"],
    "A study by command": [
        *of("cli.study_flags", "MOST_GAMES MOST_WORKERS"),
        "lab.plans.values.MOST_VALUES",
        "lab.plans.comparisons.MOST_PAIRED",
    ],
    "A decision or a roll in a study": ["lab.playing.patience.MOST_SECONDS"],
    "A game that a worker loses": ["lab.playing.worker.MOST_TRIES"],
    "A cluster with no workers": ["lab.cluster.EMPTY_SECONDS"],
    "A study on the Lab page": [*most(NewStudy, "games"), "table.storage.studies.MOST_RUNNING"],
    "A report's games, played again to watch": of("table.routes.lab", "_WATCH_SECONDS"),
    "Seats at a table": [len(FRIENDS)],
    "A seat's open pages": ["table.http.websocket.MOST_PAGES_A_SEAT"],
    "A seat's requests": ["table.http.site.SEAT_RATE", "table.http.middleware.MOST_SEAT_BYTES"],
    "Chat and pings": [
        "table.http.site.CHAT_RATE",
        *most(Saying, "text"),
        "table.session.table.CHAT_KEPT",
    ],
    "`POST /api/ask`": [
        "table.http.site.OPEN_RATE",
        "table.http.middleware.MOST_OPEN_BYTES",
        "table.http.site.MOST_RULINGS_AT_ONCE",
    ],
    "An upload by the host": ["table.http.middleware.MOST_HOST_BYTES"],
    "A deleted game or scenario": ["table.storage.store.DAYS_IN_BIN"],
    "A rule or a bot": ["table.session.watchdog.MOST_SECONDS"],
    "A page that stops reading": ["table.http.websocket.SEND_SECONDS"],
}
NO_LIMITS = {
    # How much of something is shown.
    "engine.mistakes._LONGEST_QUOTE",
    "engine.mistakes._MOST_LISTED",
    "games.crawl.scene.charts._MOST_WOUND_BARS",
    "maps.uvtt._MOST_NAMED",
    # A rule of a game.
    "games.saga.space.terrain.LONGEST_DROP",
    # No page can point so far.
    "table.routes.seat._FARTHEST",
}


def numbers(limit):
    if isinstance(limit, str):
        module, _, name = limit.rpartition(".")
        limit = getattr(import_module(f"rulekeeper.{module}"), name)
    return limit if isinstance(limit, tuple) else (limit,)


def test_each_row_has_the_numbers_that_the_code_has():
    rows = re.findall(r"^\| (?!What \||At most \||[\d,]+ \|)(.+) \| (.+) \|$", PAGE, re.M)
    number = rf"(\d+(?:,\d\d\d)*)({'|'.join(UNITS)})"
    stated = {
        what: [int(n.replace(",", "")) * UNITS[unit] for n, unit in re.findall(number, text)]
        for what, text in rows
    }
    assert stated == {what: [n for x in row for n in numbers(x)] for what, row in ROWS.items()}


def limits_told_in(path):
    """The constants that a message quotes or that bound a field, each with its own module."""
    module = ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    homes = {
        name.name: node.module.removeprefix("rulekeeper.")
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for name in node.names
    }
    for node in nodes:
        is_bound = isinstance(node, ast.keyword) and node.arg in ("le", "max", "max_length")
        for name in ast.walk(node) if is_bound or isinstance(node, ast.JoinedStr) else ():
            if isinstance(name, ast.Name) and LIMIT.search(name.id):
                yield f"{homes.get(name.id, module)}.{name.id}"


def test_every_limit_that_the_code_tells_of_has_a_row():
    def told(limit):
        """A constant may be reached through another module than its own."""
        return limit.rpartition(".")[2], numbers(limit)

    paths = [path for path in SOURCE.rglob("*.py") if LIMIT.search(path.read_text("utf-8"))]
    known = {told(x) for row in (*ROWS.values(), NO_LIMITS) for x in row if isinstance(x, str)}
    assert {x for path in paths for x in limits_told_in(path) if told(x) not in known} == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_list_of_a_scenario_has_its_length(game):
    keys = defaultdict(list)
    for key, schema in shapes_of(game).scenario.model_json_schema()["properties"].items():
        longest = bound(schema, ("maxItems", "maxProperties"))
        if longest and longest > 4 and key not in TABLES:
            keys[longest].append(f"`{key}`")
    table = "".join(f"| {n:,} | {', '.join(sorted(keys[n]))} |\n" for n in sorted(keys))
    table = f"| At most | In a {game}'s |\n|---|---|\n{table}"
    assert table in PAGE, f"The page should have:\n{table}"

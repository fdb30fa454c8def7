"""Each number in docs/limits.md is the one that the code holds."""

import re
from pathlib import Path

from rulekeeper import bots
from rulekeeper.campaigns import forms as campaigns
from rulekeeper.cli import study_flags
from rulekeeper.documents import saved_campaigns
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine import mistakes, odds, records
from rulekeeper.files import csv_rows, documents, packs, pictures
from rulekeeper.games.crawl.files import forms as crawl
from rulekeeper.games.saga.files import forms as saga
from rulekeeper.games.skirmish.files import board, terrain_forms
from rulekeeper.games.skirmish.files import forms as skirmish
from rulekeeper.games.skirmish.model import measures
from rulekeeper.games.skirmish.space import path_cost
from rulekeeper.lab import cluster
from rulekeeper.lab.plans import comparisons, values
from rulekeeper.lab.playing import patience
from rulekeeper.maps import beside, dungeon, foreign, recognizing
from rulekeeper.maps import skirmish as skirmish_maps
from rulekeeper.maps.tiled import layers, tilesets
from rulekeeper.own_rules import expressions, reading_effects, steps, verbs
from rulekeeper.own_rules import forms as own
from rulekeeper.table import warbands
from rulekeeper.table.http import auth, middleware, websocket
from rulekeeper.table.routes import lab
from rulekeeper.table.routes.seat import Saying
from rulekeeper.table.routes.warbands import Band
from rulekeeper.table.session import seating, table, watchdog
from rulekeeper.table.storage import store, studies

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
UNITS = {"": 1, " kB": 10**3, " MB": 10**6, " megapixels": 10**6}


def stated():
    rows = re.findall(r"^\| (?!What \|)(.+) \| (.+) \|$", PAGE.read_text("utf-8"), re.M)
    number = rf"(\d+(?:,\d\d\d)*)({'|'.join(filter(None, UNITS))}|)"
    return {
        what: [int(n.replace(",", "")) * UNITS[unit] for n, unit in re.findall(number, text)]
        for what, text in rows
    }


def most(form, *keys, inside=None):
    """The upper bound on each of some keys, as a form's schema states it."""

    def bound(schema):
        found = [schema.get(k) for k in ("maximum", "maxItems", "maxProperties", "maxLength")]
        found += map(bound, schema.get("anyOf", ()))
        return next(filter(None, found), None)

    whole = form.model_json_schema()
    properties = (whole["$defs"][inside] if inside else whole)["properties"]
    return [bound(properties[key]) for key in keys]


def boards_and_figures():
    dungeons, sagas, fields = (shapes_of(game).scenario for game in ("crawl", "saga", "skirmish"))
    origin = dungeons.model_json_schema()["properties"]["origin"]["items"]["maximum"]
    return {
        "A crawl's map": [*most(dungeons, "map"), origin],
        "What is built on it": most(dungeons, "sections", "doors", "walls"),
        "A crawl's figures": [
            *most(dungeons, "figures"),
            *most(dungeons, "monsters", inside="SectionForm"),
            crawl.MOST_PARTY,
        ],
        "A crawl figure": most(dungeons, "ws", "wounds", inside="FigureForm"),
        "A crawl's turns": most(dungeons, "turn_limit"),
        "A crawl's plot": [
            crawl.MOST_LEVELS,
            *most(dungeons, "events", "stages", "levers", "captives"),
        ],
        "A saga's board": [*most(sagas, "zones", "solids"), saga.MOST_CORNERS, saga.LONGEST],
        "A saga's figures": [saga.MOST_FIGURES, saga.LONGEST_RIVER],
        "A saga's other lists and counts": [
            saga.MOST_THINGS,
            saga.MOST_DICE,
            *most(sagas, "gems", inside="FigureForm"),
        ],
        "A skirmish's table": [measures.LARGEST_TABLE],
        "Its terrain": [skirmish.MOST_PIECES, terrain_forms.MOST_CORNERS, board.MOST_EDGES],
        "A skirmish's models": [skirmish.MOST_FIGURES, skirmish.LARGEST_BASE],
        "The warband builder": [warbands.MOST_KEPT, *most(Band, "models")],
        "A skirmish's own content": most(fields, "kinds", "profiles", "warbands"),
        "A skirmish's rounds": most(fields, "rounds", inside="VictoryForm"),
        "A path in a skirmish": [path_cost.MOST_LEGS],
    }


FILES = {
    "A scenario": [documents.MOST_TEXT, documents.MOST_NESTING],
    "Its packs": [packs.MOST_PACKS, documents.MOST_TEXT],
    "A figure list": [csv_rows.MOST_SHEET_BYTES, csv_rows.MOST_ROWS, csv_rows._MOST_COLUMNS],
    "A picture": [
        pictures.MOST_FILE_BYTES,
        pictures.MOST_FILE_PIXELS,
        pictures.MOST_PICTURE_BYTES,
        pictures.MOST_PIXELS,
    ],
    "Mistakes or warnings listed at a time": [mistakes.MOST_MISTAKES],
    "A campaign": [campaigns.MOST_CHAPTERS, campaigns.MOST_VARIABLES, campaigns.MOST_GAMES],
    "A record": [records.MOST_BYTES],
    "A saved campaign, unpacked": [saved_campaigns.MOST_UNPACKED, records.MOST_BYTES],
    "A map to import": [
        recognizing.MOST_MAP_BYTES,
        recognizing._MOST_MAP_TEXT,
        dungeon.MOST_SQUARES_ACROSS,
    ],
    "Its walls drawn as lines": [foreign.MOST_CORNERS, skirmish_maps._MOST_CORNERS],
    "A Tiled map": [
        layers._MOST_LAYERS,
        layers._MOST_OBJECTS,
        layers.MOST_TILES,
        tilesets.MOST_FILES,
        beside.MOST_BYTES_BESIDE,
    ],
}
OWN_RULES = {
    "Rules in a scenario and its packs": [own.MOST_RULES, own.MOST_CARRIED],
    "A rule": [own.MOST_PARTS, reading_effects.MOST_EFFECTS, reading_effects.DEEPEST],
    "A condition or an amount": [expressions.LONGEST, expressions.DEEPEST],
    "A roll": [verbs.MOST_DICE, verbs.MOST_SIDES],
    "Rules that set each other off": [steps.DEEPEST, steps.MOST_FIRINGS],
}
STUDIES = {
    "A decision or a roll in a study": [patience.MOST_SECONDS],
    "A cluster with no workers": [cluster.EMPTY_SECONDS],
    "Exact odds": [odds.BUDGET],
    "A game between bots": [bots.MOST_STEPS],
    "A study by command": [
        study_flags.MOST_GAMES,
        study_flags.MOST_WORKERS,
        values.MOST_VALUES,
        comparisons.MOST_PAIRED,
    ],
    "A study on the Lab page": [*most(lab.NewStudy, "games"), studies.MOST_RUNNING],
}
SERVER = {
    "Seats at a table": [len(seating.FRIENDS)],
    "A seat's open pages": [websocket.MOST_PAGES_A_SEAT],
    "A seat's requests": [*auth.SEAT_RATE, middleware.MOST_SEAT_BYTES],
    "Chat and pings": [*auth.CHAT_RATE, *most(Saying, "text"), table.CHAT_KEPT],
    "`POST /api/ask`": [*auth.OPEN_RATE, middleware.MOST_OPEN_BYTES, auth.MOST_RULINGS_AT_ONCE],
    "An upload by the host": [middleware.MOST_HOST_BYTES],
    "A deleted game or scenario": [store.DAYS_IN_BIN],
    "A rule or a bot": [watchdog.MOST_SECONDS],
    "A page that stops reading": [websocket.SEND_SECONDS],
}


def test_the_page_of_limits_has_the_numbers_that_the_code_has():
    assert stated() == FILES | OWN_RULES | boards_and_figures() | STUDIES | SERVER

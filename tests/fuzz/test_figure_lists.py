"""Figure lists as any spreadsheet might save them, sound and damaged."""

import csv
import io

import pytest

from rulekeeper.documents.scenarios import bundled, gather, scenario_in
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.files.documents import Source
from rulekeeper.files.figure_lists import _columns, read_figure_list
from rulekeeper.files.folders import in_hand
from rulekeeper.games import GAMES
from tests.fuzz.damage import with_odd_bytes
from tests.fuzz.running import fuzz, rounds

NAMES = ["Bog Gnome", '"Big" Tom', "Ana, the Bold", "a;b", "x|y", "O'Neil", "Ch\u00e2teau Guard"]
ODD_CELLS = [
    *(
        "",
        "-",
        "0",
        "-1",
        "2",
        "3",
        "0,5",
        "1,000",
        "1e99",
        "9" * 40,
        "nan",
        "inf",
        "\u0663",
        "\u00b2",
    ),
    *(
        '6"',
        "2 m",
        "yes",
        "x",
        "#REF!",
        "=1+1",
        '="7"',
        "a, b",
        "a\nb",
        '"',
        "red",
        "heroes",
        "Total",
    ),
    *("sword", "1d6", "!!!", "\u200b", "\U0001f600", "w" * 5000),
]


def saved(rows, chance):
    text, ending = io.StringIO(), chance.choice(["\n", "\r\n", "\r"])
    csv.writer(
        text,
        delimiter=chance.choice(",;\t|"),
        quoting=csv.QUOTE_ALL if ending == "\r" or chance.random() < 0.3 else csv.QUOTE_MINIMAL,
        lineterminator=ending,
    ).writerows(rows)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


@rounds(40, 5000)
def test_a_sound_list_reads_the_same_however_it_is_saved(rounds):
    def make(chance):
        names = chance.sample(NAMES, chance.randint(1, len(NAMES)))
        figures = [{"name": name, "speed": chance.randint(2, 24) / 2} for name in names]
        columns = chance.sample(["name", "speed", "notes"], 3)
        cells = [f | {"notes": chance.choice(["", "paint;\nsoon", 'a "b", c'])} for f in figures]
        rows = [[str(each[key]) for key in columns] for each in cells]
        if chance.random() < 0.5:
            rows = [[cell.replace(".", ",") for cell in row] for row in rows]
        return figures, saved([["My band"]] * chance.randint(0, 1) + [columns, *rows], chance)

    def read(content, _):
        made = read_figure_list("band.csv", content[1], shapes_of("skirmish"))
        assert list(made.data["profiles"].values()) == content[0]

    assert fuzz(make, read, rounds).mistakes == []


@rounds(40, 5000)
@pytest.mark.parametrize("game", GAMES)
def test_any_cell_in_any_column_is_read_or_refused(game, rounds):
    known = sorted(_columns(shapes_of(game).figure))
    lesson = Source("a.toml", "", bundled()[f"{game}-lesson"].data | {"packs": ["band.csv"]})

    def make(chance):
        columns = ["name", *chance.sample(known, chance.randint(1, 4))]
        if chance.random() < 0.3:
            columns += ["side", "x", "y"]
        rows = [
            [
                chance.choice(NAMES + ODD_CELLS if chance.random() < 0.2 else NAMES),
                *(chance.choice(chance.choice([ODD_CELLS, ["", "2"]])) for _ in columns[1:]),
            ]
            for _ in range(chance.randint(1, 2))
        ]
        content = saved([columns, *rows], chance)
        return with_odd_bytes(content, chance) if chance.random() < 0.2 else content

    def read(content, _):
        scenario_in(gather(lesson, in_hand({"band.csv": content})))

    outcome = fuzz(make, read, rounds)
    assert outcome.accepted
    assert all(mistake.file and mistake.text for mistake in outcome.mistakes)

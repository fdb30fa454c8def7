import codecs

import pytest

from rulekeeper.documents.scenarios import document_of, find_source, load_scenario, scenario_from
from rulekeeper.games import load_presenter

CLEAN = """name,count,speed,base,melee attack,ranged range,traits
Bog Gnome,2,6,0.75,3,,"scout, wild"
Château Guard,1,4.5,1,-1,12,
"""
PROFILES = {
    "bog-gnome": {
        "name": "Bog Gnome",
        "speed": 6,
        "base": 0.75,
        "melee": {"attack": 3},
        "traits": ["scout", "wild"],
    },
    "château-guard": {
        "name": "Château Guard",
        "speed": 4.5,
        "base": 1,
        "melee": {"attack": -1},
        "ranged": {"range": 12},
    },
}
EUROPEAN = '''My warband;;;;;;;
;;;;;;;
;NAME;Qty;Speed (in);Base;Melee.Attack;Range;Traits;Notes
;Bog Gnome ;2,0;"6""";0,75;+3;-;scout, wild;"paint;
soon"

;Château Guard;1;4,5";1 in;\u22121;12\u201d;;
;Total;3;;;;;
'''


def with_list(desk, content, name="band.csv"):
    desk.put(name, content)
    return desk.duel(f'packs = ["{name}"]')


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        codecs.BOM_UTF8 + EUROPEAN.replace("\n", "\r\n").encode(),
        f"sep=;\n{EUROPEAN}",
        EUROPEAN.replace(";", "\t").encode("utf-16"),
    ],
)
def test_a_list_reads_alike_however_a_spreadsheet_saved_it(desk, content):
    scenario = desk.read(with_list(desk, content))
    assert scenario["profiles"] == PROFILES
    assert scenario["warbands"]["band"]["models"] == ["bog-gnome", "bog-gnome", "château-guard"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Гоблин", "Орк"]),
        ("cp1250", ["Łucznik", "Żołnierz"]),
        ("cp1252", ["Jäger", "Señor"]),
    ],
)
def test_names_are_read_in_the_encoding_of_their_country(desk, encoding, names):
    rows = "Name;Count;Cost;Speed\r\n{};2;5;6\r\n{};1;9;5\r\n".format(*names)
    profiles = desk.read(with_list(desk, rows.encode(encoding)))["profiles"]
    assert [profile["name"] for profile in profiles.values()] == names


def test_quotes_that_are_closed_lose_no_row(desk):
    rows = 'Name,Speed,Notes\n"Big" Tom,6",x\nB,5,"slow,\ngreen, mean, old"\nC,4,y'
    assert list(desk.read(with_list(desk, rows))["profiles"]) == ["big-tom", "b", "c"]


def test_a_headings_brackets_may_say_which_attack(desk):
    rows = 'Name,Attack (ranged),Attack (melee),Range (")\nA,1,2,9'
    profile = desk.read(with_list(desk, rows))["profiles"]["a"]
    assert (profile["ranged"], profile["melee"]) == ({"attack": 1, "range": 9}, {"attack": 2})


@pytest.mark.parametrize(
    ("heading", "said"), [("Height (in)", "measures in cm"), ("Speed (cm)", "counted in points")]
)
def test_the_saga_has_units_of_its_own(desk, heading, said):
    desk.put("band.csv", f"Name,Base (cm),{heading}\nA,3,2")
    [mistake] = desk.mistakes(desk.put("a.toml", 'game = "saga"\npacks = ["band.csv"]'))
    assert said in mistake


def test_a_renamed_list_is_known_by_its_content(desk):
    assert desk.read(with_list(desk, CLEAN, "band.txt"))["profiles"] == PROFILES


def test_a_row_with_a_side_is_a_figure_on_the_board(desk):
    rows = 'id;Side;At;Leader;Profile\ncy;Blue;12,5 4;no;lantern-marshal\ndi;red;"4,6";;'
    assert desk.read(with_list(desk, rows))["figures"][2:] == [
        {
            "id": "cy",
            "side": "Blue",
            "at": [12.5, 4],
            "leader": False,
            "profile": "lantern-marshal",
        },
        {"id": "di", "side": "red", "at": [4, 6]},
    ]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Band\nname,sped\nOrc,5", 'line 2: unknown column "sped"; did you mean "speed"?'),
        ("name,speed\n\nOrc,fast", 'line 3: speed: must be a number, not "fast"'),
        ("name,speed\nOrc,4,5", "line 2: more cells than there are headings"),
        ("name;cost\nOrc;1,500", 'line 2: cost: "1,500" could be read two ways: write 1500 or 1.5'),
        ("name,speed\nOrc,4\norc,5", 'line 3: "orc" is also on line 2'),
        ("name,speed,move\nOrc,4,5", 'line 1: two columns are both "speed"'),
        ("name,speed\n,4", "line 2: this row has no name"),
        ("name,traits\nOrc,wilde", 'line 2: traits: unknown value "wilde"; did you mean "wild"?'),
        ("name,side,x,y\nOrc,blue,20,2\nElf,blue,99,2", "line 3: at: Elf's base is not wholly on"),
        ('Name,Speed,Notes\nA,6,"big one\nB,5,x\nC,4,y\n', 'line 2: a quote (") is left open'),
        ('Name,Speed,Notes\nA,6,x\nB,5,"big one', 'line 3: a quote (") is left open'),
        ('Name,Speed,Notes\nA,6,"big\nB,5,"x"\nC,4,y', 'line 2: a quote (") is left open'),
        ('Name;Notes;Speed\nA;"big;6\nB;x;5"\nC;y;4', 'line 2: a quote (") is left open'),
        ('Name,Speed\n"#A,6\nB,5\n', 'line 2: a quote (") is left open'),
        ("Name,Speed (cm)\nA,15", 'line 1: the column "Speed (cm)" is in another unit'),
        ("Name,Base [in mm]\nA,2", "the skirmish measures in inches"),
        ("Name,Range (feet)\nA,30", "is in another unit"),
        ("name,speed", "line 1: there are no figures under the headings"),
        ("Orc,4\nElf,5", "no row of headings was found"),
        ("PK\x03\x04", "this is a workbook: save the sheet as CSV"),
    ],
)
def test_a_mistake_names_its_row_and_column(desk, rows, said):
    [mistake] = desk.mistakes(with_list(desk, rows))
    assert mistake.startswith("band.csv")
    assert said in mistake


def test_crawl_heroes_from_a_list_are_offered_as_a_party(desk):
    desk.put("mine.csv", "Hero;Side;WS;S;T;W;Weapon\nOld Tam;Heroes;8;6;7;4;Great Axe")
    text = 'game = "crawl"\npacks = ["mine.csv"]\nmap = ["...."]'
    scenario = load_scenario(desk.put("a.toml", text))
    assert ("old-tam", "Old Tam") in load_presenter("crawl").options(scenario.body)[0].options
    orc = {"id": "orc", "side": "monsters", "at": [3, 0]}
    chosen = scenario_from(document_of(scenario) | {"party": "old-tam", "figures": [orc]})
    hero = chosen.start()[0].world.figure("old-tam")
    assert (hero.ws, hero.strength, hero.toughness, hero.weapon.id) == (8, 6, 7, "great-axe")


def test_in_a_saga_melee_and_ranged_are_dice(desk):
    desk.put("band.csv", 'Name,Melee,Ranged\nRaider,"yellow, red",orange')
    raider = find_source("saga-lesson", [desk.folder / "band.csv"]).data["profiles"]["raider"]
    assert (raider["melee_dice"], raider["ranged_dice"]) == (["yellow", "red"], ["orange"])

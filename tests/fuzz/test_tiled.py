"""Tiled's XML with odd attributes and elements, in maps, tilesets and templates."""

import copy
from xml.etree import ElementTree

from rulekeeper.maps import convert_map
from rulekeeper.maps.beside import among
from tests.fuzz.running import fuzz, rounds
from tests.maps import samples

NUMBERS = "0 1 -1 2 0.5 7 -40 33 250 1e-9 1e-320 999999 -999999 1e300 nan 2147483649 4294967296"
ATTRIBUTES = {
    "x y width height rotation offsetx offsety tilewidth tileheight skewx skewy": NUMBERS.split(),
    "gid firstgid id opacity visible infinite": NUMBERS.split(),
    "name type class": ["", "wall", "door", "secret door", "floor", "start", "pit", "a/b", "#[|"],
    "orientation": ["isometric", "oblique", "hexagonal"],
    "points": ["", "0,0", "0,0 0,0 0,0", "0,0 64,64 64,0 0,64", "0,0 999999,0 0,999999", "1"],
    "encoding compression": ["", "csv", "base64", "zlib", "zstd"],
    "source template": ["door.tx", "tiles.tsx", "", "..", "/"],
    "objectalignment tilerendersize": ["center", "topright", "grid"],
}
ELEMENTS = [
    *("<polygon points='0,0 90,0 90,90'/>", "<polyline points='0,0 0,200'/>", "<ellipse/>"),
    *("<point/>", "<object x='40' y='40' width='64' height='8'/>", "<object gid='2'/>", "<group/>"),
    *("<chunk x='-16' y='0' width='2' height='1'>1,2</chunk>", "<tileoffset x='9' y='-9'/>"),
    "<objectgroup name='walls'><object width='32' height='6'/></objectgroup>",
    "<properties><property name='solid' value='true'/></properties>",
]
TILES = """<tileset tilewidth="32" tileheight="32"><tile id="1"><objectgroup>
<object x="0" y="0" width="32" height="32"/></objectgroup></tile></tileset>"""


def changed(text, chance):
    root = ElementTree.fromstring(text)
    for _ in range(chance.randint(1, 4)):
        element, move = chance.choice(list(root.iter())), chance.random()
        if move < 0.7:
            pairs = [(n, v) for names, v in ATTRIBUTES.items() for n in names.split()]
            own = [pair for pair in pairs if pair[0] in element.attrib]
            name, values = chance.choice(own if own and move < 0.45 else pairs)
            element.set(name, chance.choice(values))
        elif move < 0.85:
            element.append(ElementTree.fromstring(chance.choice(ELEMENTS)))
        elif len(element) and move < 0.93:
            element.append(copy.deepcopy(chance.choice(element)))
        elif len(element):
            element.remove(chance.choice(element))
    return ElementTree.tostring(root)


@rounds(40, 10_000)
def test_an_odd_map_is_imported_or_refused(rounds):
    maps = [samples.tmx().encode(), *(p.read_bytes() for p in sorted(samples.FILES.glob("*.tmx")))]
    parts = {"door.tx": (samples.FILES / "door.tx").read_bytes(), "tiles.tsx": TILES.encode()}

    def make(chance):
        files = {k: changed(v, chance) if chance.random() < 0.3 else v for k, v in parts.items()}
        return changed(chance.choice(maps), chance), files

    def read(content, chance):
        game = chance.choice(["crawl", "crawl", "skirmish"])
        convert_map("map.tmx", content[0], game, {}, among(content[1]))

    outcome = fuzz(make, read, rounds)
    assert outcome.accepted > rounds / 5
    assert all(mistake.file and mistake.text for mistake in outcome.mistakes)

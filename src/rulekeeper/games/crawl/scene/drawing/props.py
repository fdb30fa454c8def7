"""The things in a dungeon, each drawn about the origin to fit one square or one edge."""

from rulekeeper.games.crawl.scene.drawing.ink import (
    BLACK,
    GOLD,
    IRON,
    SECRET,
    STONE,
    STONE_DARK,
    STONE_LIGHT,
    WOOD,
    WOOD_DARK,
    fill,
    paint,
)
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.svg import INK, NOTHING, Svg, join, label, placed, stroke, tag


def _solid(d: str, color: str) -> Svg:
    return tag("path", d=d, fill=color, stroke=INK, stroke_width=0.035, stroke_linejoin="round")


def _box(width: float, height: float, color: str, y: float = 0) -> Svg:
    return _solid(f"M{-width / 2} {y - height / 2:.2f}h{width}v{height}h{-width}z", color)


def _disc(radius: float, color: str) -> Svg:
    return tag("circle", r=radius, fill=color, stroke=INK, stroke_width=0.035)


def _shadow(radius: float) -> Svg:
    return tag("circle", r=radius, cx=0.07, cy=0.1, fill="#000", opacity=0.38)


_JAMBS = _solid("M-.6-.19h.2v.38h-.2zM.4-.19h.2v.38h-.2z", STONE_LIGHT)
_SILL = fill("M-.4-.12h.8v.24h-.8z", STONE_DARK, 0.55)
_BARS = stroke("M-.3 0H.31", "#c4ccd6", 0.11, stroke_dasharray="0 .15", stroke_linecap="round")
_PLANKS = stroke("M-.24-.13v.26M-.08-.13v.26M.08-.13v.26M.24-.13v.26", WOOD_DARK, 0.025)
_LEAVES = {
    "door": join([_box(0.8, 0.26, WOOD), _PLANKS, stroke("M-.4 0h.8", INK, 0.05)]),
    "steel": join([_box(0.8, 0.26, IRON), placed(_BARS, (0, 0), 0.9)]),
    "portcullis": join([_box(0.8, 0.08, IRON), _BARS]),
    "double": join([_box(0.8, 0.26, WOOD), _PLANKS, stroke("M0-.15v.3", GOLD, 0.07)]),
    "secret": join([_box(0.8, 0.24, STONE), stroke("M-.14-.12v.24M.14-.12v.24", INK, 0.025)]),
}


_PADLOCK = join(
    [
        stroke("M-.09-.03v-.08a.09 .09 0 0 1 .18 0v.08", INK, 0.1),
        stroke("M-.09-.03v-.08a.09 .09 0 0 1 .18 0v.08", "#dfe5ec", 0.045),
        _box(0.32, 0.24, GOLD, 0.07),
    ]
)
_KEYHOLE = stroke("M0 .03v.08", INK, 0.06, stroke_linecap="round")


@memo(64)
def door(kind: str, is_open: bool, secret: bool, side: int = 0) -> Svg:
    """Half of a wide one has no jamb on the `side` where it meets the other: -1 or 1."""
    jambs = _solid("M-.6-.19h.2v.38h-.2z", STONE_LIGHT) if side else _JAMBS
    longer = "translate(.05 0) scale(1.125 1)" if side else None
    leaf = _LEAVES.get("secret" if secret else kind, _LEAVES["door"])
    if kind == "arch" and not secret:
        leaf = NOTHING
    elif is_open and kind == "portcullis":
        leaf = tag("g", _BARS, opacity=0.35)
    elif is_open:
        leaf = tag("g", leaf, transform="translate(-.44 -.42) rotate(-96) scale(.8 .5)")
    elif not secret:
        leaf = join([leaf, placed(_disc(0.06, GOLD), (0.28, 0)) if side else _disc(0.06, GOLD)])
    art = join([tag("g", _SILL, leaf, transform=longer) if side else join([_SILL, leaf]), jambs])
    mark = [label("S", (0.5, 0), 0.3, GOLD)] if secret else []
    return join([tag("g", art, transform="scale(-1 1)") if side < 0 else art, *mark])


def padlock(has_keyhole: bool) -> Svg:
    return join([_PADLOCK, _KEYHOLE if has_keyhole else NOTHING])


def lever(pulled: bool) -> Svg:
    x = 0.24 if pulled else -0.24
    handle = [
        stroke(f"M0 .12 {x} -.22", color, width, stroke_linecap="round")
        for color, width in ((INK, 0.13), ("#dfe5ec", 0.06))
    ]
    knob = placed(_disc(0.11, STONE if pulled else "#d4452c"), (x, -0.22))
    return join([_box(0.62, 0.24, STONE_DARK, 0.2), *handle, _box(0.3, 0.14, IRON, 0.14), knob])


INTO_THE_DARK = join(
    [
        fill("M-.5-1h1v1h-1z", "#625f62"),
        fill("M-.51-1.02h1.02v1.02h-1.02z", paint("fade")),
        stroke("M-.14-.3 0-.46.14-.3", STONE_LIGHT, 0.05, opacity=0.7, stroke_linecap="round"),
    ]
)
PILLAR = join(
    [
        _shadow(0.48),
        _box(0.86, 0.86, STONE_DARK),
        _disc(0.38, paint("pillar")),
        tag("circle", r=0.26, fill="none", stroke=STONE_DARK, stroke_width=0.025),
    ]
)
PIT = join(
    [
        _box(0.9, 0.9, "#3a3029"),
        fill("M-.45-.45h.9l-.17 .26h-.56z", "#191412"),
        fill("M-.45-.45l.17 .26v.52l-.17 .12z", "#261f1b"),
        fill("M-.28-.19h.56v.52h-.56z", BLACK),
        fill("M-.22 .26l.06-.24 .06 .24zM-.05 .16l.06-.24 .06 .24zM.1 .28l.06-.24 .06 .24z", STONE),
    ]
)
CLIFF = fill("M-.5 0h1v.42h-1z", paint("cliff"))
BRINK = join(
    [
        fill("M-.5-.02h1v.1l-.14 .09-.13-.07-.16 .13-.17-.14-.2 .08-.2-.09z", "#2c241f"),
        fill("M-.5-.03h1v.06l-.14 .07-.13-.06-.16 .1-.17-.11-.2 .06-.2-.06z", "#776c5c"),
    ]
)
_CHEST_BANDS = stroke("M-.2-.23v.46M.2-.23v.46", GOLD, 0.06)
CHEST = join(
    [
        fill("M-.3-.16h.74v.5h-.74z", "#000", 0.38),
        _box(0.72, 0.5, WOOD),
        fill("M-.34-.22h.68v.12h-.68z", "#fff", 0.16),
        _CHEST_BANDS,
        stroke("M-.36 .04h.72", INK, 0.035),
        _box(0.13, 0.16, GOLD, 0.06),
    ]
)
OPEN_CHEST = join(
    [_box(0.72, 0.2, WOOD_DARK, -0.26), _box(0.72, 0.44, WOOD, 0.06), _box(0.56, 0.28, INK, 0.06)]
)
_FIRE = join(
    [
        tag("circle", r=1.5, fill=paint("glow")),
        _disc(0.27, IRON),
        _disc(0.19, "#b7391b"),
        fill("M0-.3Q.24-.02 .1 .11Q0 .17-.1 .11Q-.2 0-.07-.12Q-.02-.16 0-.3z", "#ffd166"),
    ]
)
_BONES = "M-.3 .22.05 .3M-.24 .02-.1 .34M.14 .14.34 .24"
_STONES = "M-.34 .1l.1-.16 .18 .04 .02 .17-.18 .07zM.06-.26l.17-.06 .1 .14-.14 .11zM.12 .16l.14-.04"
_DECOR = {
    "column": placed(join([_shadow(0.2), _disc(0.19, paint("pillar"))]), (-0.5, -0.5)),
    "rubble": _solid(f"{_STONES} .06 .13-.15 .06z", STONE),
    "bones": join(
        [
            stroke(_BONES, "#ddd3b8", 0.05, stroke_linecap="round", opacity=0.8),
            tag("g", placed(emblem("skull"), (0.1, -0.14), 0.0036, 20), opacity=0.8),
        ]
    ),
    "brazier": _FIRE,
    "barrel": join(
        [_shadow(0.28), _disc(0.28, IRON), _disc(0.22, WOOD), placed(_PLANKS, (0, 0), 0.7)]
    ),
    "cheese": join(
        [
            _shadow(0.42),
            _solid("M0 0-.4-.13A.42 .42 0 1 1-.38 .18z", GOLD),
            stroke(
                "M.12-.2h0M.24 .06h0M0 .22h0M-.12-.24h0", "#c2922c", 0.1, stroke_linecap="round"
            ),
        ]
    ),
    "altar": join([_box(0.86, 0.6, STONE_LIGHT), _box(0.3, 0.6, "#7c2620")]),
    "tomb": join([_box(0.56, 0.9, STONE_LIGHT), stroke("M0-.3v.6M-.15-.12h.3", STONE_DARK, 0.05)]),
    "statue": join(
        [_box(0.62, 0.62, STONE), tag("g", placed(emblem("helm"), (0, 0), 0.005), opacity=0.45)]
    ),
    "web": stroke(
        "M-.5-.5.4-.3M-.5-.5.2 .2M-.5-.5-.3 .4M.25-.5Q.1-.4 .2-.34Q0-.2 .05 .05Q-.2 0-.34 .2"
        "Q-.4 .1-.5 .25M-.1-.5Q-.2-.3-.2-.2Q-.3-.2-.5-.1",
        "#e9e6df",
        0.018,
        opacity=0.6,
    ),
    "rune": join(
        [
            tag("circle", r=0.42, fill="none", stroke="#7fe3d4", stroke_width=0.03, opacity=0.7),
            stroke("M0-.42.36 .21H-.36zM0 .42.36-.21H-.36z", "#7fe3d4", 0.022, opacity=0.7),
        ]
    ),
    "flames": join(
        [
            tag("circle", r=1.1, fill=paint("glow")),
            _solid("M0-.46Q.46-.04 .26 .28Q0 .48-.26 .28Q-.42 0-.14-.2Q-.04-.26 0-.46z", "#e2571e"),
            fill("M0-.14Q.22 .1 .1 .26Q0 .32-.1 .26Q-.2 .1 0-.14z", "#ffd166"),
        ]
    ),
    "ladder": stroke(
        "M-.3-.55v1.1M.3-.55v1.1M-.55-.3h1.1M-.55 0h1.1M-.55 .3h1.1M0-.55v1.1", "#c9a86a", 0.07
    ),
    "pool": join(
        [
            _disc(0.47, STONE_LIGHT),
            _disc(0.37, "#2d6f8f"),
            stroke("M-.22-.08q.1-.08 .2 0t.2 0M-.16 .12q.08-.07 .16 0t.16 0", "#a8dcef", 0.035),
        ]
    ),
    "mould": join(
        [
            fill("M-.5-.1q.1-.4 .4-.3t.5 .1q.2 .3 0 .5t-.5 .25q-.4-.1-.4-.55z", "#6f8f3a", 0.8),
            stroke(
                "M-.2-.12h0M.16-.14h0M.04 .18h0M-.26 .14h0", "#d5e58a", 0.1, stroke_linecap="round"
            ),
        ]
    ),
    "mushrooms": join(
        placed(
            join([_disc(0.2, "#b8452f"), placed(_disc(0.05, "#f3e9d2"), (0.05, -0.05))]), at, size
        )
        for at, size in (((-0.2, -0.16), 1.1), ((0.24, -0.06), 0.8), ((-0.02, 0.26), 0.9))
    ),
    "grate": join(
        [
            _box(0.8, 0.8, BLACK),
            stroke("M-.2-.4v.8M0-.4v.8M.2-.4v.8M-.4-.14h.8M-.4 .14h.8", IRON, 0.06),
        ]
    ),
    "trapdoor": join(
        [
            _box(0.8, 0.8, WOOD),
            stroke("M-.2-.4v.8M0-.4v.8M.2-.4v.8", WOOD_DARK, 0.03),
            placed(_disc(0.08, IRON), (0, 0.22)),
        ]
    ),
    "throne": join([_box(0.72, 0.76, GOLD), _box(0.46, 0.5, "#7c2620", 0.11)]),
    "idol": join([_box(0.7, 0.7, STONE), _disc(0.25, STONE_LIGHT), _disc(0.1, "#d3243a")]),
    "bedroll": join([_box(0.44, 0.84, "#6b5a3e"), _box(0.34, 0.2, "#d8cba8", -0.27)]),
    "nest": join(
        [_disc(0.36, "#8a7443"), tag("g", placed(emblem("rat"), (0, 0), 0.005), opacity=0.7)]
    ),
}
_TRAPS = {
    "pit": "down",
    "crossfire": "crossbow",
    "blocks": "hammer",
    "spike": "spear",
    "portcullis": "chain",
    "poison-dart": "arrow",
    "gas": "swirl",
    "mantrap": "claw",
    "shock": "spark",
    "magic-trap": "star",
    "guillotine": "axe",
    "fireball": "flame",
    "mindstealer": "eye",
    "alarm": "banner",
}


def decor(kind: str) -> Svg:
    """`trap-spike` and the like are spent traps. A kind that we have no picture of is rubble."""
    if kind.startswith("trap-"):
        return tag("g", trap(kind.removeprefix("trap-"), STONE_LIGHT), opacity=0.6)
    return _DECOR.get(kind, _DECOR["rubble"])


def dropped(art: str) -> Svg:
    return join([_shadow(0.16), placed(emblem(art), (0, 0), 0.0062, 40)])


def trap(kind: str, color: str) -> Svg:
    sign = "M0-.4.42 .33H-.42z"
    plate = tag("path", d=sign, fill=INK, stroke=color, stroke_width=0.05, stroke_linejoin="round")
    return join([plate, placed(emblem(_TRAPS.get(kind, "rage")), (0, 0.09), 0.0036)])


def hidden(art: Svg) -> Svg:
    """Marks something as the GM's secret: faint, within a dashed ring."""
    ring = tag(
        "circle", r=0.47, fill="none", stroke=SECRET, stroke_width=0.04, stroke_dasharray=".12 .09"
    )
    return join([tag("g", art, opacity=0.75), ring])

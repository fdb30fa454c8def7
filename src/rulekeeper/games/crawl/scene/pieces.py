"""Figures, chests and dropped weapons as pieces."""

from collections.abc import Collection, Iterator

from rulekeeper.engine.data import tag_of
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.model.figures import IDLE, UNAWARE, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import restraints
from rulekeeper.games.crawl.scene.drawing import props
from rulekeeper.games.crawl.scene.drawing.ink import center
from rulekeeper.games.crawl.space.routes import in_pit
from rulekeeper.geometry.squares import Square
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.emblems import emblems
from rulekeeper.scene.parts import Piece
from rulekeeper.scene.svg import Point, Svg
from rulekeeper.scene.tokens import Livery, number_in, token

_STAND_INS = {"wizard": "wizard", "priest": "star", "berserker": "horned-helm"}
_STATUS_BADGES = {"healing": "potion", "hand-aflame": "flame", "hand-decaying": "skull"}
_MARK_BADGES = {
    "crawl.drunk": "potion",
    "crawl.turned": "swirl",
    "crawl.possessed": "swirl",
    "crawl.held": "chain",
    "crawl.shining": "torch",
    "crawl.unloaded": "crossbow",
    "crawl.afraid": "eye",
}


def middle(figure: Figure, at: Square | None = None) -> Point:
    """Where its token is drawn, if it stands on that square."""
    x, y = at or figure.at
    return (x + 1, y + 1) if figure.large else center((x, y))


def radius_of(figure: Figure) -> float:
    return 0.9 if figure.large else 0.44


def item_emblem(like: str) -> str:
    """A great-sword is drawn as a sword, and a long-bow as a bow."""
    like = "star" if like == "coins" else like
    return next((n for n in (like, like.rpartition("-")[2]) if n in emblems()), "spark")


def emblem_of(figure: Figure) -> str:
    armed = item_emblem(figure.weapon.like) if figure.weapon.like != "unarmed" else "claw"
    return figure.emblem or _STAND_INS.get(figure.profession, armed)


def livery_of(figure: Figure) -> Livery:
    if figure.side == "heroes":
        return "hero" if figure.hero else "ally"
    return "boss" if "special" in figure.traits else "monster"


def kind_of(figure: Figure) -> str:
    """What sets the color of an ordinary monster's token."""
    return figure.profile if livery_of(figure) == "monster" else ""


def conditions(world: World, figure: Figure) -> Iterator[tuple[str, str]]:
    """What is true of a figure for now: each a badge's emblem, and words."""
    if not figure.standing:
        yield "sleep", "Knocked out"
    if figure.stance == UNAWARE:
        yield "sleep", "Has not noticed the heroes"
    if figure.stance == IDLE:
        yield "eye", "Keeps its distance"
    if in_pit(world, figure):
        yield "down", "In a pit"
    if is_berserk(figure):
        yield "rage", "Berserk"
    if figure.defending and (ward := world.find(figure.defending)):
        yield "shield", "Defending" if ward is figure else f"Defending {ward.name}"
    for mark in figure.marks:
        if words := mark.label():
            yield _MARK_BADGES.get(tag_of(type(mark)), "spark"), words
    for status in figure.statuses:
        if rule := book_of(world.rules).rules.get(status.id):
            yield _STATUS_BADGES.get(status.id, "spark"), rule.title
    if world.combat and figure.side == world.phase and restraints(world, figure, figure.at):
        yield "chain", "Pinned"
    if figure.light and world.board.dark:
        yield "torch", "Carries a light"


def is_done(world: World, figure: Figure) -> bool:
    """It has had its go in this phase."""
    if world.acting is None or figure.side != world.phase:
        return False
    return figure.id != world.acting.figure and figure.id not in world.queue


def _piece(world: World, figure: Figure, selectable: bool) -> Piece:
    states = list(conditions(world, figure))
    art = token(
        emblem_of(figure),
        livery_of(figure),
        radius_of(figure),
        health=(figure.wounds, figure.max_wounds),
        mark=number_in(figure.name),
        badges=tuple(dict.fromkeys(badge for badge, _ in states)),
        down=not figure.standing,
        spent=is_done(world, figure),
        kind=kind_of(figure),
    )
    said = [f"{figure.wounds} of {figure.max_wounds} Wounds", *(w for _, w in states)]
    at, radius = middle(figure), radius_of(figure)
    return Piece(figure.id, art, at, figure.name, radius, selectable, said, is_figure=True)


def pieces(world: World, selectable: Collection[str] = ()) -> list[Piece]:
    # A slash keeps these ids apart from those of figures.
    chests = [
        Piece(f"/chest/{n}", props.OPEN_CHEST if chest.opened else props.CHEST, center(chest.at))
        for n, chest in enumerate(world.chests)
    ]
    dropped = [
        Piece(f"/dropped/{n}", props.dropped(item_emblem(lying.item.like)), center(lying.at))
        for n, lying in enumerate(world.dropped)
    ]
    levers = [
        Piece(f"/lever/{n}", props.lever(lever.pulled), center(lever.at))
        for n, lever in enumerate(world.levers)
    ]
    captives = [
        Piece(
            f"/captive/{n}", bound(captive), center(captive.at), captive.name, state=["a captive"]
        )
        for n, captive in enumerate(world.captives)
    ]
    figures = (_piece(world, figure, figure.id in selectable) for figure in world.figures)
    return [*chests, *levers, *dropped, *captives, *figures]


def bound(captive: Figure) -> Svg:
    return token(captive.emblem or "hood", "ally", 0.4, badges=("chain",), spent=True)

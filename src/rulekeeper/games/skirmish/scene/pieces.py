"""Models as tokens."""

from rulekeeper.games.skirmish.model.world import Figure
from rulekeeper.memo import memo
from rulekeeper.scene.svg import Point, Svg, placed, tag
from rulekeeper.scene.tokens import Livery, number_in, token


def livery(side: str) -> Livery:
    return "red" if side == "red" else "blue"


def emblem_of(figure: Figure) -> str:
    model = figure.model
    return model.emblem or ("banner" if model.command else "bow" if model.ranged else "sword")


@memo(2048)
def token_of(figure: Figure, *, spent: bool = False) -> Svg:
    badges = {"boot": figure.routing, "crown": figure.leader, "star": figure.model.command}
    badges["swirl"] = bool(figure.statuses)
    return token(
        emblem_of(figure),
        livery(figure.side),
        figure.radius,
        health=(figure.health, figure.model.health),
        mark=number_in(figure.name),
        badges=tuple(name for name, shows in badges.items() if shows),
        down=figure.down,
        spent=spent,
    )


def ghost_of(figure: Figure, at: Point) -> Svg:
    return tag("g", placed(token_of(figure), at), opacity=0.7)


def conditions(figure: Figure) -> list[str]:
    words = {"standing": "", "down": "knocked down", "waiting": "not deployed"}
    found = [
        "leader" if figure.leader else "",
        words.get(figure.status, figure.status),
        "routing" if figure.routing and figure.on_table else "",
    ]
    return [word for word in found if word]

"""The tactician's smaller decisions: who goes when, rallying, and placing terrain."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from operator import itemgetter

from rulekeeper.engine.estimates import likely_gain
from rulekeeper.engine.game import Advice
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action, Choose, State
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.terrain import Kind
from rulekeeper.games.skirmish.model.world import Figure, World, other
from rulekeeper.games.skirmish.space.cache import position_of
from rulekeeper.games.skirmish.space.routes import edge_line
from rulekeeper.games.skirmish.tactics.lineup import fighters_of, rough_gains
from rulekeeper.games.skirmish.tactics.spots import nearest_foes
from rulekeeper.games.skirmish.tactics.standing import lead
from rulekeeper.games.skirmish.turns.deployment import DeployForMe
from rulekeeper.games.skirmish.turns.menu import Activate
from rulekeeper.games.skirmish.turns.terrain_setup import Placement, PlacePiece
from rulekeeper.geometry.plane.tracks import between, nearest_on
from rulekeeper.memo import memo


def _urgencies(world: World, side: str | None) -> list[tuple[float, str, Figure]]:
    """How much each model that has yet to act, of a side or of both, gains by going first."""
    position, fighters, acted = position_of(world), fighters_of(world), set(world.acted)
    figures, found = position.on_table, []
    is_ready = bytes([f.id not in acted and side in (None, f.side) for f in figures])
    for row, gap, nearest in nearest_foes(position.bases, is_ready):
        figure, foe = figures[row], figures[nearest]
        own = fighters[figure]
        speed, bow = own.speed, figure.model.ranged
        # Felling an enemy that has yet to act also takes its turn away.
        haste = 1.0 if foe.id in acted else 1.5
        if figure.status == "down" or figure.routing or nearest < 0:
            score, why = 0.0, "can do little, and so loses nothing by going now"
        elif gap <= TOUCH or (gap <= 2 * speed and not bow):
            score = haste * rough_gains(own, fighters[foe]).melee * (1 if gap <= speed else 0.7)
            why = "can strike first"
        elif bow and gap <= bow.range + speed:
            score, why = 0.7 * haste * rough_gains(own, fighters[foe]).shot, "may have a shot"
        else:
            # Cheap models go first, so that dear ones can react to the enemy's moves.
            score, why = -figure.model.cost / 100, "can move up while the rest wait"
        found.append((score, why, figure))
    return found


def which_model(world: World, side: str) -> Iterator[Advice]:
    for score, why, figure in sorted(_urgencies(world, side), key=itemgetter(0), reverse=True):
        yield Advice(Activate(figure.id), score, f"{figure.name} {why}.")


def who_starts(world: World) -> list[Advice]:
    edge = max(map(itemgetter(0), _urgencies(world, None)), default=0)
    return [
        Advice(Choose("first"), edge, "There are blows to be struck, and the first ones count."),
        Advice(Choose("second"), 0.1, "No one is in reach yet, so it pays to see them move."),
    ]


def how_to_deploy(side: str) -> list[Advice]:
    why = "A close line keeps everyone within the commander's voice."
    return [Advice(DeployForMe(side), 0, why)]


def whether_to_rally() -> list[Advice]:
    return [
        Advice(Choose("rally"), 1, "A model that rallies is worth far more than the point."),
        Advice(Choose("run"), 0, "It saves the point for another model."),
    ]


def which_piece(world: World, question: Placement, side: str) -> list[Advice]:
    """Each kind has a place where it serves best, and the offer that is nearest to that wins."""
    own, theirs = (
        sum(f.model.cost for f in world.figures if f.side == one and f.model.ranged)
        for one in (side, other(side))
    )
    advice, center = [], world.terrain.center
    home = nearest_on(edge_line(world, world.side(side).edge), center)
    alignments = frozenset(f.model.alignment for f in world.figures if f.side == side)
    for offer in question.offers(world, side):
        if not isinstance(offer, PlacePiece):
            advice.append(Advice(offer, -1, "Any piece will do."))
            continue
        share, why = _purpose(world.terrain.kind(offer.kind), alignments, own > theirs)
        best = between(home, center, 2 * share)
        advice.append(Advice(offer, -math.dist(offer.at, best) / (4 * math.hypot(*center)), why))
    return advice


@memo(256)
def _purpose(kind: Kind, alignments: frozenset[str], shoots: bool) -> tuple[float, str]:
    """How far across the table a side wants a kind, from its own edge, and why."""
    blessed = {part.blesses.alignment for part in kind.parts if part.blesses}
    if blessed & alignments:
        return 0.45, "It favors our models where the two sides will meet."
    if blessed:
        return 0.8, "It would favor them, so it goes where no one will fight."
    if shoots and any(part.elevation or part.cover for part in kind.parts):
        return 0.25, "It gives our shooters a place."
    if any(part.cover or part.sight != "clear" for part in kind.parts):
        return 0.5, "It shelters our way across the table."
    return 0.7, "It lies in their way."


def by_odds(view: State[World], side: str, offers: Iterable[Action[World]]) -> list[Advice]:
    """Values actions of any kind, such as a new house rule's, by what they can lead to."""
    advice, worth = [], partial(lead, side=side, since=view.world)
    for offer in offers:
        points = round(likely_gain(view, Decision(side, offer), worth), 9)
        advice.append(Advice(offer, points, "By its odds, it leaves us best placed."))
    return advice

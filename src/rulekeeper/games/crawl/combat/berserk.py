"""Going berserk, and closing with the nearest enemy."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.games.crawl.model.equipment import longest_weapon
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import BERSERK
from rulekeeper.games.crawl.space.occupancy import beside, bodies, within_arms_length
from rulekeeper.games.crawl.space.routes import Reach, nearest_of, walking_distances
from rulekeeper.games.crawl.turns.actions import Deed, turn_of
from rulekeeper.geometry.squares import union


def is_berserk(figure: Figure) -> bool:
    return "berserk" in figure.traits


@hook
def berserk_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a berserker cannot go berserk."""
    return ()


class GoBerserk(Deed, tag="crawl.go-berserk"):
    def label(self, world: World) -> str:
        return "Go berserk"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if figure.profession != "berserker":
            yield BERSERK.says(f"{figure.name} is no berserker.")
        elif is_berserk(figure):
            yield BERSERK.says(f"{figure.name} is berserk already.")
        elif not world.combat or turn_of(world).moved or turn_of(world).acted:
            yield BERSERK.says("He goes berserk in combat, before he moves or attacks.")
        else:
            yield from berserk_refusals(world, figure)

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = play.world.with_figure(figure.with_trait("berserk"))
        why = BERSERK.says("Two attacks an action, and 2 easier to hit, until combat ends.")
        play.tell(Event("berserk", f"{figure.name} goes berserk!", (why,), figure=figure.id))


def prey(world: World, figure: Figure) -> list[Figure]:
    """The enemies of which it must close with the nearest: none, unless it is berserk."""
    if not (world.combat and is_berserk(figure)):
        return []
    return [enemy for enemy in world.enemies(figure) if not enemy.stance]


def closing_squares(world: World, figure: Figure, routes: Reach) -> int:
    """Where it may end a move or a leap: nearer than it is, and no farther than its best walk."""
    grid, enemies = world.board.grid, prey(world, figure)
    if within_arms_length(world, figure, longest_weapon(world, figure)) & bodies(world, enemies):
        return 0
    here = grid.bit(figure.at)
    touching = [beside(world, enemy) for enemy in enemies]
    if figure.large:
        touching = [grid.blocks_touching(squares) for squares in touching]
    closest = nearest_of(walking_distances(world, figure, here, union(touching)), union(touching))
    goal = union(squares for squares in touching if squares & closest)
    nearer = 0
    for layer in walking_distances(world, figure, goal or union(touching), here):
        if layer & here or nearer & routes.ends:
            break
        nearer |= layer
    return nearer

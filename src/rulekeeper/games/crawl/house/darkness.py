"""Characters in the dark are -2 to hit, and 2 easier to hit."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Option, Play, Question
from rulekeeper.games.crawl.combat.modifiers import to_hit
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.model.figures import Figure, Item, Mark
from rulekeeper.games.crawl.model.world import GM, World, public
from rulekeeper.games.crawl.movement.fall import Fall
from rulekeeper.games.crawl.movement.walk import Hazard, hazards
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import beside, compass, crowd
from rulekeeper.games.crawl.space.sight import lights, unlit
from rulekeeper.geometry.squares import union

RULE = HouseRule(
    game="crawl",
    id="darkness",
    title="Darkness",
    summary="Characters in the dark are -{penalty} to hit, and {bonus} easier to hit.",
    text=(
        "As a rule of thumb, a character in an unlit section has -{penalty} to hit, and "
        "monsters have +{bonus} to hit him. The GM may impose worse on one who wanders "
        "near pits or chasms in the dark."
    ),
    readings=(
        "A character is a hero or a henchman. The modifiers count for missiles and Defend "
        "rolls too.",
        "The GM is asked once a turn, when a character walks onto an unlit square beside a "
        "pit or chasm. The bot GM asks a Speed test or a fall. A large figure does not fall.",
    ),
    needs=("light-sources",),
    source=HOUSE_SOURCE,
)
PENALTY = RULE.setting("penalty", 2, "A character's penalty to hit in the dark", low=0, high=6)
BONUS = RULE.setting("bonus", 2, "A monster's bonus to hit a character in the dark", low=0, high=6)
TEST, SPARE, FALL = "test", "spare", "fall"


def _is_in_the_dark(world: World, figure: Figure) -> bool:
    return figure.in_party and world.section_of(figure) in unlit(world)


@RULE.adds(to_hit)
def fighting_blind(
    world: World, attacker: Figure, target: Figure, weapon: Item
) -> Iterable[Reason]:
    if not world.board.dark:
        return ()
    if _is_in_the_dark(world, attacker):
        return (RULE.term(PENALTY.whole(world), f"{attacker.name} is in the dark"),)
    if not attacker.in_party and _is_in_the_dark(world, target):
        return (RULE.term(-BONUS.whole(world), f"{target.name} is in the dark"),)
    return ()


class Groped(Mark, tag="crawl.groped"):
    until = "own-turn-ends"


@RULE.adds(hazards)
def unseen_brinks(world: World, figure: Figure) -> Iterator[Hazard]:
    board = world.board
    if not (board.dark and board.holes and figure.in_party) or figure.mark(Groped):
        return
    if figure.large or figure.id in (bearer.id for bearer in lights(world)):
        return
    brinks = board.grid.around(board.holes, compass(world).directions)
    if squares := brinks & union(map(board.area, unlit(world))):
        warning = RULE.says("Beside a pit in the dark, the GM may ask a Speed test or a fall.")
        yield Hazard(squares, NearTheBrink(figure.id), warning)


@public
class NearTheBrink(Question[World], tag="crawl.near-the-brink"):
    topic = "Pits in the dark"
    figure: str

    def role(self, world: World) -> str:
        return GM

    def prompt(self, world: World) -> str:
        return f"{world.figure(self.figure).name} wanders near a drop in the dark. What happens?"

    def options(self, world: World) -> Sequence[Option]:
        return (
            Option(TEST, "A Speed test or a fall"),
            Option(SPARE, "Nothing"),
            Option(FALL, "A fall"),
        )

    def chosen(self, play: Play[World], option: str) -> None:
        world, figure = play.world, play.world.figure(self.figure)
        play.world = world.with_figure(figure.marked(Groped()))
        drops = beside(world, figure) & world.board.holes & ~crowd(world).taken
        if option == SPARE or not drops:
            return
        fall = Fall(figure.id, world.board.grid.first(drops))
        test = Check(figure.id, "speed", RULE.says("on the brink in the dark"), failed=(fall,))
        play.then(test if option == TEST else fall)

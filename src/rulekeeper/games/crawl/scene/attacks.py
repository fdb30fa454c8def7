"""Pointing at an enemy: blows, shots, and stepping up to strike."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.engine.words import several
from rulekeeper.games.crawl.abilities.vocabulary import in_place_of_damage
from rulekeeper.games.crawl.combat.melee import (
    Attack,
    attack_remarks,
    blow_count,
    first_attempt,
)
from rulekeeper.games.crawl.combat.modifiers import (
    LONGEST_STRIKE,
    dice_terms,
    needs_terms,
    strike_line,
    toughness_remarks,
)
from rulekeeper.games.crawl.combat.ranged import (
    Shoot,
    is_thrown,
    missile_dice,
    shot_terms,
)
from rulekeeper.games.crawl.model.equipment import Attempt, stat
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import Move, moves
from rulekeeper.games.crawl.rulebook import DAMAGE
from rulekeeper.games.crawl.scene import shading
from rulekeeper.games.crawl.scene.charts import harm_charts
from rulekeeper.games.crawl.scene.moves import walk_charts, walk_warnings
from rulekeeper.games.crawl.scene.pieces import middle
from rulekeeper.games.crawl.scene.selection import Command
from rulekeeper.games.crawl.space.occupancy import near, threatening
from rulekeeper.games.crawl.turns.actions import Deed, turn_of
from rulekeeper.geometry.squares import Square
from rulekeeper.scene.parts import Choice, Preview, Sum
from rulekeeper.scene.svg import join


def _needs(terms: Sequence[Reason]) -> Sum:
    return Sum(f"Needs {whole_total(terms)} or more on a D12", terms)


def _damage(
    world: World, attacker: Figure, target: Figure, attempt: Attempt, terms: Sequence[Reason]
) -> Sum:
    count, toughness = whole_total(terms), stat(world, target, "toughness", attacker, attempt)
    wounding = DAMAGE.says(f"Each {min(toughness, 12)} or more is a Wound: Toughness {toughness}")
    remarks = toughness_remarks(world, attacker, target, attempt)
    return Sum(several(count, "damage die"), [*terms, wounding, *remarks])


def blow_sums(world: World, attacker: Figure, target: Figure, attempt: Attempt) -> list[Sum]:
    line = strike_line(world, attacker, attempt.weapon, target)
    needs = _needs(needs_terms(world, attacker, target, attempt))
    if line and (line.far or line.fumble is not None):
        needs = replace(needs, terms=[*needs.terms, line.remark])
    if instead := in_place_of_damage(world, attacker, target, attempt):
        return [needs, Sum("In place of damage", [instead])]
    dice = dice_terms(world, attacker, target, attempt)
    return [needs, _damage(world, attacker, target, attempt, dice)]


def _attack(command: Command, target: Figure, path: Sequence[Square] = ()) -> Choice:
    """A melee attack, after walking this path."""
    there = command.supposing(at=path[-1]) if path else command
    world, figure, attack = there.world, there.figure, Attack(command.figure.id, target.id)
    count, attempt = blow_count(world, figure, target), first_attempt(world, figure, target)
    sums = blow_sums(world, figure, target, attempt)
    needs = sums[0].title
    if remarks := attack_remarks(world, figure, target):
        sums.insert(0, Sum("Before the blow", remarks))
    how = f"{count} blows" if count > 1 else f"with the {attempt.weapon.name}"
    return Choice(
        "Step up and strike" if path else "Strike",
        command.decisions(*[Move(figure.id, figure.at)] * bool(path), attack),
        f"{several(len(path), 'square')}, then {how}" if path else how.capitalize(),
        sums,
        [*walk_charts(command, path), *harm_charts(world, attack, figure.id, target.id)],
        tone="bad",
        needs=needs,
    )


def _shot(command: Command, target: Figure, shoot: Shoot) -> Choice:
    world, figure, weapon = command.world, command.figure, shoot.weapon(command.figure)
    assert weapon is not None
    dice = missile_dice(world, figure, target, weapon)
    needs = _needs(shot_terms(world, figure, target, weapon))
    return Choice(
        "Throw" if is_thrown(weapon) else "Shoot",
        command.decisions(shoot),
        f"The {weapon.name}",
        [needs, _damage(world, figure, target, Attempt(weapon, ranged=True), dice)],
        harm_charts(world, shoot, figure.id, target.id),
        tone="bad",
        needs=needs.title,
    )


def _approach(command: Command, target: Figure) -> Sequence[Square]:
    """The best walk that ends within reach: the most blows, the easiest, the fewest threats."""
    routes, attack = moves(command.world, command.figure), Attack(command.figure.id, target.id)

    def options() -> Iterator[tuple[tuple[int, ...], Sequence[Square]]]:
        for square in routes.squares():
            if not near(replace(command.figure, at=square), target, LONGEST_STRIKE):
                continue
            there = command.supposing(at=square)
            world, figure = there.world, there.figure
            attempt = first_attempt(world, figure, target)
            line = strike_line(world, figure, attempt.weapon, target)
            if line and not there.refusals(attack) and (path := routes.path(square)):
                needs = whole_total(needs_terms(world, figure, target, attempt))
                risks = len(walk_warnings(command, path)), line.fumble is not None
                threats, count = len(threatening(world, figure)), blow_count(world, figure, target)
                yield (-count, needs, *risks, threats, len(path)), path

    return min(options(), default=((), ()))[1]


def house_choice(command: Command, deed: Deed) -> Choice:
    """A deed that a house rule aims at a figure, with the odds of any harm that it does."""
    return replace(command.choice(deed), charts=harm_charts(command.world, deed, deed.figure))


def with_missile(command: Command, target: Figure, slot: str = "") -> Preview:
    figure, shoot = command.figure, Shoot(command.figure.id, target.id, slot)
    title = f"{figure.name} against {target.name}"
    if command.refusals(shoot):
        return command.refusal(title, shoot)
    overlay = join([shading.sight_line(middle(figure), middle(target)), shading.brackets(target)])
    choices = [_shot(command, target, shoot)]
    return Preview(title, choices, warnings=command.warnings(), overlay=overlay)


def at_enemy(command: Command, target: Figure) -> Preview:
    """A blow, with a walk first if need be; and a shot. A throw has a tool of its own."""
    figure, shot = command.figure, with_missile(command, target)
    is_in_reach = not command.refusals(Attack(figure.id, target.id))
    path = () if is_in_reach or turn_of(command.world).acted else _approach(command, target)
    if not (is_in_reach or path):
        # A stray click must not leave a fighter empty-handed.
        return shot if shot.choices and figure.ranged else _refusal(command, target, shot.title)
    choices = [_attack(command, target, path)]
    art = [shading.brackets(target), shading.route(figure, path)]
    if figure.ranged and not is_thrown(figure.ranged):
        choices, art = [*shot.choices, *choices], [shot.overlay, *art]
    return Preview(shot.title, choices, warnings=walk_warnings(command, path), overlay=join(art))


def _refusal(command: Command, target: Figure, title: str) -> Preview:
    figure, turn = command.figure, turn_of(command.world)
    found = command.refusal(title, Attack(figure.id, target.id))
    if figure.ranged:
        shot = command.refusal(title, Shoot(figure.id, target.id))
        objections = list(dict.fromkeys([*found.objections, *shot.objections]))
        is_far = not near(figure, target, 1)
        found = replace(shot if is_far else found, objections=objections)
    if turn.steps and not turn.acted:
        return replace(
            found, lines=[f"No move of {several(turn.steps, 'square')} brings it in reach."]
        )
    return found

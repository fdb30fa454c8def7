"""The crawl's words for own rules, and the hooks and steps that they stand for."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import game_ends
from rulekeeper.engine.own import OwnAction, OwnRule
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Ending, Play, Step
from rulekeeper.games.crawl.abilities import words
from rulekeeper.games.crawl.abilities.casting import after_casting, casting_refusals, castings
from rulekeeper.games.crawl.abilities.dungeon_verbs import DUNGEON_VERBS
from rulekeeper.games.crawl.abilities.fallen import FALLEN_VERBS
from rulekeeper.games.crawl.abilities.hazard_verbs import HAZARD_VERBS
from rulekeeper.games.crawl.abilities.item_actions import after_taking
from rulekeeper.games.crawl.abilities.mind_control import sway_objections
from rulekeeper.games.crawl.abilities.needs import with_needs
from rulekeeper.games.crawl.abilities.portcullis import PORTCULLIS_VERBS
from rulekeeper.games.crawl.abilities.roaming import ROAMING_VERBS
from rulekeeper.games.crawl.abilities.ropes import before_falling
from rulekeeper.games.crawl.abilities.spells import AIMS
from rulekeeper.games.crawl.abilities.verbs import VERBS
from rulekeeper.games.crawl.combat.berserk import berserk_refusals
from rulekeeper.games.crawl.combat.damage import before_damage
from rulekeeper.games.crawl.combat.melee import attack_refusals, blow_terms
from rulekeeper.games.crawl.combat.modifiers import attack_terms, damage_dice_terms
from rulekeeper.games.crawl.combat.ranged import before_stray
from rulekeeper.games.crawl.dungeon.dropped import after_finding
from rulekeeper.games.crawl.dungeon.explore import gm_phase_begins
from rulekeeper.games.crawl.dungeon.traps import trap_terms
from rulekeeper.games.crawl.model.equipment import (
    Attempt,
    belongings,
    characteristic_terms,
    draughts_in,
    move_terms,
    truly,
)
from rulekeeper.games.crawl.model.figures import (
    CHARACTERISTICS,
    HEROES,
    MONSTERS,
    TRAITS,
    Figure,
    Item,
)
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.doors import after_opening
from rulekeeper.games.crawl.movement.move import Bar, bars
from rulekeeper.games.crawl.movement.walk import after_step
from rulekeeper.games.crawl.rulebook import BASE_SOURCE, HOUSE_SOURCE, MAGIC
from rulekeeper.games.crawl.space.occupancy import adjacent, body, distance
from rulekeeper.games.crawl.space.routes import impassable
from rulekeeper.games.crawl.space.sight import sees
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    action_spent,
    fresh_turn,
    more_deeds,
    move_spent,
    no_action,
    no_whole_move,
    turn_spent,
)
from rulekeeper.games.crawl.turns.alertness import provoked
from rulekeeper.games.crawl.turns.encounters import more_surprise, on_surprise
from rulekeeper.games.crawl.turns.gm_counters import counter_roll_terms
from rulekeeper.games.crawl.turns.sequence import combat_ends, combat_starts
from rulekeeper.games.crawl.turns.victory import Finish
from rulekeeper.memo import memo
from rulekeeper.own_rules.actions import Use, uses
from rulekeeper.own_rules.binding import install
from rulekeeper.own_rules.book import ACTIONS, Book
from rulekeeper.own_rules.reading import bundled_rules
from rulekeeper.own_rules.steps import Fire, fire, fire_for_everyone
from rulekeeper.own_rules.vocabulary import (
    Vocabulary,
)

Steps = list[Step[World]]
DECIDED = "decided"
"""An event for odds, which stop short of the ending. Its `target` is the winning side."""
RULE_FILES = ("spells", "traps", "hazards", "gear", "abilities")
_SOURCES = {"": "", "base": BASE_SOURCE, "house": HOUSE_SOURCE}


class CrawlVocabulary(Vocabulary):
    game, sides, gm, unit, resource = "crawl", (HEROES, MONSTERS), MONSTERS, "square", "component"
    numbers = words.NUMBERS
    moments = words.CRAWL_MOMENTS
    refusals = words.REFUSALS
    aims = AIMS
    card_keys = words.CARD_KEYS
    costs = words.COSTS
    weapon_words = words.WEAPON_WORDS
    figure_attributes = words.FIGURE_ATTRIBUTES
    blow_attributes = words.BLOW_ATTRIBUTES
    table_attributes = words.TABLE_ATTRIBUTES
    adjectives = words.ADJECTIVES

    def bundled(self) -> Sequence[OwnRule]:
        return _bundled()

    def needed_words(self, rules: Rules) -> Collection[str] | None:
        needed: tuple[str, ...] | None = rules.needed
        return needed

    def times_had(self, world: World, figure: Figure, item: str) -> int:
        return sum(item in (each.id, each.like) for each in belongings(figure))

    def spells_of(self, figure: Figure) -> Collection[str]:
        return figure.spells

    def tags(self) -> Collection[str]:
        return (*TRAITS, "quarry", "strong-mind", *self.bundled_ids())

    def carried(self, world: World, figure: Figure, blow: Attempt | None) -> tuple[str, ...]:
        """By its traits and race, by what it holds or wears, and by the gear in its pack."""
        found, unknown = _carried(figure, blow and blow.weapon)
        for item in unknown:
            found += truly(world, item).abilities
        return found

    def has(self, world: World, figure: Figure, tag: str) -> bool:
        if tag == "strong-mind":
            return bool(sway_objections(world, figure))
        if tag in figure.traits or tag in figure.spells or tag == figure.armor:
            return True
        return any(tag in (item.id, item.like) for item in belongings(figure))

    def of_place(self, world: World, figure: Figure) -> tuple[str, ...]:
        index = world.board.section_at.get(figure.at) if world.board.with_abilities else None
        return () if index is None else world.board.sections[index].abilities

    def place_words(self) -> Collection[str]:
        return "room", "passage"

    def places(self, world: World, figure: Figure) -> Collection[str]:
        section = world.board.sections[world.section_of(figure)]
        return section.kind, section.id

    def same_place(self, world: World, one: Figure, other: Figure) -> bool:
        return world.section_of(one) == world.section_of(other)

    def figure(self, world: World, name: str) -> Figure | None:
        return world.find(name) or next(
            (f for f in world.fallen + world.departed if f.id == name), None
        )

    def is_in_play(self, world: World, figure: Figure) -> bool:
        return world.find(figure.id) is not None

    def in_play(self, world: World) -> Iterable[Figure]:
        return world.figures

    def with_figure(self, world: World, figure: Figure) -> World:
        """A status may need hooks at once, and changes a move that has not begun."""
        turn, old = world.acting, world.find(figure.id)
        is_fresh = old and turn and turn.figure == figure.id and not turn.moved
        is_whole = old and turn and is_fresh and turn.steps == fresh_turn(world, old).steps
        world = with_needs(world.with_figure(figure))
        return world.with_turn(steps=fresh_turn(world, figure).steps) if is_whole else world

    def distance(self, world: World, one: Figure, other: Figure) -> float:
        """Neighbors with a wall between them count as 2 apart."""
        apart = distance(world, one.squares, other.squares)
        return 2 if apart == 1 and not adjacent(world, one, other) else apart

    def sees(self, world: World, one: Figure, other: Figure) -> bool:
        return sees(world, one, other)

    def role_of(self, world: World, figure: Figure) -> str:
        return world.role_of(figure)

    def active_side(self, world: World) -> str:
        return world.phase

    def clock(self, world: World, period: str) -> int:
        return world.turn

    def cost_objections(self, world: World, figure: Figure, action: OwnAction) -> Iterator[Reason]:
        if action.cost in ("action", "turn"):
            yield from no_action(world, figure)
        if action.cost in ("move", "turn"):
            yield from no_whole_move(world, figure)
        if action.spend > figure.components:
            yield MAGIC.says(f"{figure.name} has too few components left.")

    def pay(self, play: Play[World], figure: Figure, action: OwnAction) -> None:
        spend = {"action": action_spent, "move": move_spent, "turn": turn_spent}.get(action.cost)
        world = play.world.changed(figure.id, components=max(0, figure.components - action.spend))
        play.world = spend(world) if spend else world

    def end(self, play: Play[World], ending: Ending, why: Reason) -> None:
        play.tell(Event(DECIDED, "", target=ending.winner or ""))
        play.then(Finish(ending))


@memo(512)
def _carried(figure: Figure, in_use: Item | None) -> tuple[tuple[str, ...], list[Item]]:
    """The ids that are known, and the unknown items that may add to them."""
    held = filter(None, (figure.weapon, figure.off_hand, figure.ranged))
    items = [item for item in held if not in_use or item.kind == "shield"]
    items += [item for item in figure.items if item.worn or item.kind == "gear"]
    items += [*draughts_in(figure), *filter(None, [in_use])]
    known = [name for item in items for name in item.abilities]
    return (*figure.traits, figure.race, *known), [item for item in items if item.unknown]


@cache
def _bundled() -> tuple[OwnRule, ...]:
    folder = Path(__file__).parents[1] / "content"
    rules = bundled_rules(WORDS, *(folder / f"{name}.toml" for name in RULE_FILES))
    return tuple(replace(rule, source=_SOURCES[rule.source]) for rule in rules)


WORDS = CrawlVocabulary()
WORDS.verbs |= HAZARD_VERBS | FALLEN_VERBS | PORTCULLIS_VERBS | ROAMING_VERBS
WORDS.verbs |= VERBS | DUNGEON_VERBS


@WORDS.adds(attack_terms, "to-hit")
def _to_hit(
    book: Book, world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterator[Reason]:
    return book.terms(world, "to-hit", attacker, target, attempt, sign=-1)


@WORDS.adds(damage_dice_terms, "damage-dice")
def _dice(
    book: Book, world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterator[Reason]:
    return book.terms(world, "damage-dice", attacker, target, attempt)


@WORDS.adds(characteristic_terms, *CHARACTERISTICS)
def _characteristic(
    book: Book,
    world: World,
    figure: Figure,
    name: str,
    other: Figure | None,
    attempt: Attempt | None,
) -> Iterable[Reason]:
    return book.terms(world, name, figure, other, attempt) if name in book.words else ()


@WORDS.adds(move_terms, "move")
def _move(book: Book, world: World, figure: Figure) -> Iterator[Reason]:
    return book.terms(world, "move", figure)


@WORDS.adds(blow_terms, "blows")
def _blows(book: Book, world: World, figure: Figure) -> Iterator[Reason]:
    return book.terms(world, "blows", figure)


@WORDS.adds(attack_refusals, "attacking", "being-attacked")
def _no_attack(
    book: Book, world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterator[Reason]:
    yield from book.objections(world, "attacking", attacker, target, attempt)
    yield from book.objections(world, "being-attacked", target, attacker, attempt)


@WORDS.adds(bars, "moving")
def _no_move(book: Book, world: World, figure: Figure) -> Iterator[Bar]:
    return (Bar(0, reason) for reason in book.objections(world, "moving", figure))


class UseAbility(Deed, tag="crawl.use-ability"):
    rule: str
    action: str
    target: str = ""

    @property
    def use(self) -> Use:
        return Use(self.figure, self.rule, self.action, self.target)

    def label(self, world: World) -> str:
        return self.use.label(world)

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        return self.use.objections(world)

    def run(self, play: Play[World]) -> None:
        target = play.world.find(self.target)
        if target and target.side != play.world.figure(self.figure).side:
            play.world = provoked(play.world, target)
        self.use.carry_out(play)


@WORDS.adds(more_deeds, ACTIONS)
def _actions(book: Book, world: World, figure: Figure) -> Iterator[Deed]:
    for use in uses(book, world, figure):
        is_aimed = any(
            each.aim for each in book.rules[use.rule].actions[:1] if each.id == use.action
        )
        yield from castings(world, figure, use.rule) if is_aimed else [UseAbility(*use)]


@WORDS.adds(berserk_refusals, "going-berserk")
def _no_berserk(book: Book, world: World, figure: Figure) -> Iterator[Reason]:
    return book.objections(world, "going-berserk", figure)


@WORDS.adds(casting_refusals, "casting")
def _no_casting(book: Book, world: World, caster: Figure) -> Iterator[Reason]:
    return book.objections(world, "casting", caster)


@WORDS.adds(impassable, "being-passed")
def _not_passed(book: Book, world: World, mover: Figure) -> Iterator[tuple[int, Reason]]:
    for figure in book.holders(world, "being-passed"):
        for why in (
            book.objections(world, "being-passed", figure, mover) if figure.id != mover.id else ()
        ):
            yield body(world, figure), why


@WORDS.adds(more_surprise, "surprise")
def _surprise(book: Book, world: World, figures: Sequence[Figure]) -> Iterable[Reason]:
    """Each rule counts once for a side."""
    return {
        term.rule: term for figure in figures for term in book.terms(world, "surprise", figure)
    }.values()


@WORDS.adds(trap_terms, "spot", "disarm")
def _against_traps(book: Book, world: World, figure: Figure, verb: str) -> Iterator[Reason]:
    return book.terms(world, verb, figure)


@WORDS.adds(counter_roll_terms, "low-counter-rolls", "high-counter-rolls")
def _counter_rolls(book: Book, world: World, end: str) -> Iterator[Reason]:
    return book.terms(world, f"{end}-counter-rolls", None)


@WORDS.adds(before_damage, "would-roll-damage")
def _before_damage(
    book: Book, world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Steps:
    return fire(book, world, "would-roll-damage", attacker, target, attempt)


def in_place_of_damage(
    world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Reason | None:
    """The first rule that would surely put something else in place of a hit's damage dice."""
    for step in before_damage(world, attacker, target, attempt):
        if isinstance(step, Fire) and not step.trigger.optional:
            context, effects = step.scope.context(world), step.trigger.then
            replaces = (e for e in effects if e.verb in ("instead", "prevent"))
            if context.holds(step.trigger.condition) and any(not e.condition for e in replaces):
                rule = world.rules.described(context.rule)
                return rule.says(f"{rule.title}: {rule.text}")
    return None


@WORDS.adds(before_stray, "would-hit-a-friend")
def _before_stray(
    book: Book, world: World, shooter: Figure, target: Figure, friend: Figure
) -> Steps:
    gap = WORDS.distance(world, target, friend)
    return fire(book, world, "would-hit-a-friend", shooter, friend, gap=gap)


@WORDS.adds(after_casting, "casts")
def _casts(book: Book, world: World, caster: Figure, spell: str) -> Steps:
    return fire(book, world, "casts", caster, spell=spell)


@WORDS.adds(after_step, "steps")
def _steps(book: Book, world: World, figure: Figure) -> Steps:
    return fire(book, world, "steps", figure)


@WORDS.adds(after_taking, "uses", "is-drunk")
def _uses(book: Book, world: World, figure: Figure, item: Item) -> Steps:
    real, drunk = truly(world, item), fire(book, world, "is-drunk", figure)
    own = [s for s in drunk if isinstance(s, Fire) and s.scope.rule in real.abilities]
    return [*own, *fire(book, world, "uses", figure, item=real.id)]


@WORDS.adds(after_finding, "finds")
def _finds(book: Book, world: World, figure: Figure, item: Item) -> Steps:
    return fire(book, world, "finds", figure, item=truly(world, item).id)


@WORDS.adds(after_opening, "opens")
def _opens(book: Book, world: World, figure: Figure, what: str, name: str) -> Steps:
    return fire(book, world, "opens", figure, what=what, name=name)


@WORDS.adds(before_falling, "would-fall-short")
def _falls_short(book: Book, world: World, figure: Figure) -> Steps:
    return fire(book, world, "would-fall-short", figure)


@WORDS.adds(game_ends, "gets-out")
def _gets_out(book: Book, world: World, ending: Ending) -> Steps:
    """Those who took the stairs and, if the heroes have won, those still below."""
    safe = [*world.departed, *world.figures * (ending.winner == HEROES)]
    return [step for f in safe if f.in_party for step in fire(book, world, "gets-out", f)]


@WORDS.adds(on_surprise, "wins-surprise")
def _wins_surprise(book: Book, world: World, winner: str) -> Steps:
    winners = (figure for figure in world.figures if figure.side == winner and not figure.stance)
    return [step for figure in winners for step in fire(book, world, "wins-surprise", figure)]


for _hook, _word in (
    (combat_starts, "combat-starts"),
    (combat_ends, "combat-ends"),
    (gm_phase_begins, "gm-phase-starts"),
):
    WORDS.adds(_hook, _word)(partial(fire_for_everyone, word=_word))


install(WORDS)

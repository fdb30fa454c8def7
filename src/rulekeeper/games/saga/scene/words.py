"""Figures, cards and events in words, for sheets and previews alike."""

from collections.abc import Iterator

from rulekeeper.engine.words import capital, listed, several, titled
from rulekeeper.games.saga.abilities.vocabulary import ALL_SKILLS
from rulekeeper.games.saga.model.cards import Item, Spell
from rulekeeper.games.saga.model.dice import worded
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.scenario import TileEvent
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import SKILLS
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import Context, book_of
from rulekeeper.own_rules.sheet_words import lasting, rule_line, use_notes


def skill_name(skill: str) -> str:
    return skill.replace("-", " ").title()


def vitals(figure: Figure) -> str:
    skills = f"; {listed(map(skill_name, figure.skills))}" if figure.skills else ""
    return f"{figure.name}: {figure.life} of {figure.profile.life} life{skills}."


@memo(512)
def item_line(item: Item) -> str:
    uses = {"melee": item.melee, "ranged": item.ranged, "guard": item.guard, "armor": item.armor}
    facts = [f"{use} {worded(pool)}" for use, pool in uses.items() if pool]
    facts += ["thrown"] * item.thrown + ["a shield"] * item.shield
    facts += [f"bursts for {worded(item.burst)}"] * bool(item.burst)
    facts += [f"{item.life} life"] * bool(item.life)
    facts += ["two-handed"] * (item.two_handed and bool(item.melee))
    facts += [*map(skill_name, item.skills), f"weight {item.weight}"]
    return f"{capital(item.name)}: {', '.join(facts)}. {item.text}".strip()


def stats(figure: Figure) -> list[tuple[str, str]]:
    profile = figure.profile
    if figure.is_hero:
        slowed = f" (slower at {listed(map(str, profile.slowed_at))})" if profile.slowed_at else ""
        found = [
            ("Free moves", str(figure.pace)),
            ("Load", f"{figure.load}/{profile.max_load}{slowed}"),
        ]
    else:
        found = [("Move", str(figure.pace)), ("Melee", worded(profile.melee_dice))]
        found += [("Ranged", worded(profile.ranged_dice))] * bool(profile.ranged_dice)
    armor = [str(profile.armor)] * bool(profile.armor or not figure.is_hero)
    armor += [worded(profile.armor_dice)] * bool(profile.armor_dice)
    return found + [("Armor", " + ".join(armor))] * bool(armor)


def stats_line(figure: Figure) -> str:
    return "; ".join(f"{name} {value}" for name, value in stats(figure))


def conditions(world: World, figure: Figure) -> Iterator[str]:
    yield from (f"{ward.name}: +{ward.armor} armor." for ward in figure.wards)
    yield from (f"Constricts {world.name(held)}." for held in figure.holds)
    yield from (f"Constricted by {f.name}." for f in world.figures if figure.id in f.holds)
    yield from filter(None, (mark.note() for mark in figure.marks))
    for status in figure.statuses if figure.alive else ():
        yield _rule_line(world, figure, status.id, lasting(book_of(world.rules).vocabulary, status))


def _rule_line(world: World, figure: Figure | None, name: str, *notes: str) -> str:
    """An own rule's text, with the uses that are left of whatever has a limit."""
    book = book_of(world.rules)
    rule = book.rules[name]
    uses = use_notes(Context(book, world, rule, figure)) if rule in world.rules.own else []
    said = [*notes, *uses, *["secret"] * rule.secret]
    return rule_line(rule.title, said, world.rules.filled(rule, rule.text))


def own_abilities(world: World, figure: Figure) -> Iterator[str]:
    """Those that it has by itself, its gear or its zone, but for our skills and its statuses."""
    book = book_of(world.rules)
    for name in dict.fromkeys(book.carried(world, figure)):
        rule = book.rules.get(name)
        if rule and rule.kind == "ability" and name not in ALL_SKILLS:
            here = (
                name in world.board.abilities.get(figure.zone, ()) and name not in figure.abilities
            )
            yield _rule_line(world, figure, name, "in this zone" * here)


def zone_lines(world: World, zone: str) -> list[str]:
    """What comes with standing there."""
    return [_rule_line(world, None, name) for name in world.board.abilities.get(zone, ())]


def scenario_rules(world: World) -> Iterator[str]:
    return (_rule_line(world, None, r.id) for r in world.rules.own if r.kind == "scenario")


def spell_line(spell: Spell) -> str:
    return f"{spell.name} ({several(spell.cost, 'gem')}, limit {spell.limit}): {spell.text}"


def abilities(world: World, figure: Figure) -> Iterator[str]:
    """Its items, spells, skills and own rules."""
    rules = book_of(world.rules).rules
    yield from map(item_line, figure.items)
    yield from map(spell_line, figure.spells)
    for skill in dict.fromkeys([*figure.skills, *figure.profile.skills]):
        if skill not in figure.skills:
            yield f"{skill_name(skill)}: lost under this load."
        elif skill in ALL_SKILLS:
            yield f"{skill_name(skill)}: {SKILLS.get(skill) or rules[skill].text}"
    yield from own_abilities(world, figure)


def event_line(world: World, event: TileEvent) -> str:
    effects, when = listed(_event_effects(world, event)), ", once" * event.once
    if event.at_round:
        when = f", by itself in round {event.at_round}"
    elif event.from_round > world.turn.round:
        when = f", from round {event.from_round}{when}"
    return f"{capital(effects)}{when}." if effects else event.text


def _event_effects(world: World, event: TileEvent) -> Iterator[str]:
    zones = listed(world.board.zone(zone).name for zone in event.zones)
    if event.reinforce:
        yield f"{several(event.reinforce, 'reinforcement point')} in {zones}"
    if event.attack:
        yield f"{worded(event.attack)} at everyone in {zones}"
    if event.recover:
        yield f"recover {several(event.recover, 'gem')}"
    if event.volley:
        yield "every shooter shoots"
    if event.replaces:
        yield f"{titled(event.brings)} takes the place of {world.name(event.replaces)}"
    elif event.brings:
        yield f"{titled(event.brings)} arrives in {zones}"
    yield from (f"{t.name} advances" for t in world.plot.tracks if t.id == event.advance)

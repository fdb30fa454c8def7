"""Spells, own actions and throws: their tools, buttons and cards, with exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.odds import odds
from rulekeeper.engine.own import Status
from rulekeeper.engine.words import capital, listed, several
from rulekeeper.games.saga.abilities.actions import UseAbility, described, price
from rulekeeper.games.saga.abilities.item_actions import SPACE
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.abilities.throwing import HEAVIEST, Hurl, burst
from rulekeeper.games.saga.combat.captives import captives_in
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.combat.odds import WHOLE_ACTION, damage_odds, kill_chance
from rulekeeper.games.saga.combat.pool_odds import total_odds
from rulekeeper.games.saga.model.dice import pooled, worded
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.route_options import nearest_standing
from rulekeeper.games.saga.scene import marks
from rulekeeper.games.saga.scene.charts import chance_chart, damage_chart, dice_sums
from rulekeeper.games.saga.scene.drawing.side_view import side_view
from rulekeeper.games.saga.scene.selection import Outlook, powers
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.games.saga.tactics.lasting import status_worth
from rulekeeper.games.saga.turns.gems import most_gems
from rulekeeper.own_rules.book import book_of, effects_in
from rulekeeper.scene.parts import Bar, Chart, Choice, Field, Preview, Tone, Tool
from rulekeeper.scene.presenter import status_changes, within_budget
from rulekeeper.scene.svg import NOTHING, Point, join
from rulekeeper.scene.tokens import BAD

Power: TypeAlias = Cast | UseAbility
THROWING = Tool("throw", "Throw a thing", "Point at a zone in sight.")
_ASKING = {"choose", "may", "pick", "move", "fetch", "strike", "reinforce"}
"""What follows these verbs turns on an answer, so no odds are shown for it."""
_MOST_COMPARED, _MOST_BARS = 4, 8
_SURE = 1 - 1e-9


def is_aimed(world: World, power: Power) -> bool:
    action = power.attempt(world).action
    return bool(action.target or action.aim)


def text_of(world: World, power: Power) -> str:
    if isinstance(power, Cast):
        return power.card(world).text
    return described(world, power.rule, power.written(world))


def _price(world: World, power: Power) -> str:
    if isinstance(power, Cast):
        return several(power.cost(world), "gem")
    action = power.written(world)
    amount = price(world[power.figure], action)
    if not amount:
        return "its attack" if action.cost == "action" else "free"
    return several(amount, "point" if action.cost == "movement" else "gem")


def power_tools(world: World, figure: Figure) -> list[Tool]:
    found = [
        Tool(
            key,
            f"{power.attempt(world).action.title} ({_price(world, power)})",
            text_of(world, power),
        )
        for key, power in powers(world, figure).items()
        if is_aimed(world, power)
    ]
    throws = figure.is_hero and any(item.weight <= HEAVIEST for item in figure.items)
    return found + [THROWING] * throws


def aimed(world: World, power: Power, target: Figure | None, place: Point | None) -> Power | None:
    """At what is pointed at, if that is the kind of thing that it takes."""
    action, place = power.attempt(world).action, target.at if target else place
    if not action.aim:
        return replace(power, target=target.id) if target else None
    if place is None or not (zone := world.board.zone_at(place)):
        return None
    if action.aim == "zone":
        return replace(power, target=zone)
    return replace(power, to=nearest_standing(world, world[power.figure], place))


def powers_at(world: World, figure: Figure, target: Figure) -> Iterator[Power]:
    """Those that it could aim at an enemy now."""
    for power in powers(world, figure).values():
        action = power.attempt(world).action
        idea = aimed(world, power, target, None) if action.target or action.aim == "zone" else None
        if idea and not any(idea.objections(world)):
            yield idea


def power_preview(outlook: Outlook, power: Power) -> Preview:
    world, board_view = outlook.world, outlook.board_view
    figure, attempt = world[power.figure], power.attempt(world)
    objections = tuple(power.objections(world))
    blows, color = attempt.blows(world), BAD if objections else marks.MAGIC
    target = world[power.target] if attempt.action.target else None
    hit = [world[blow.target] for blow in blows] or ([target] if target else [])
    overlay = [
        marks.zone_tint(board_view, power.target, color)
        if attempt.action.aim == "zone"
        else NOTHING,
        marks.aim(board_view, figure, hit, color),
        marks.footprint(board_view, figure, power.to, color) if power.to else NOTHING,
    ]
    is_shot = target and blows and not blows[0].area and not blows[0].hand_to_hand
    view = sight(world, figure, target) if target and is_shot else None
    return Preview(
        power.label(world),
        () if objections else [power_choice(outlook, power)],
        objections,
        outlook.overrulable(power) if objections else None,
        sums=dice_sums(world, blows[0], [view.reason]) if view and not objections else (),
        lines=list(filter(None, [text_of(world, power)])),
        warnings=[] if objections else power_warnings(world, power),
        overlay=join(overlay),
        picture=side_view(world, figure, target, view) if view and target else NOTHING,
    )


def power_warnings(world: World, power: Power) -> list[str]:
    attempt = power.attempt(world)
    return list(_warnings(world, world[power.figure], attempt.blows(world), attempt.action.title))


def _warnings(world: World, figure: Figure, blows: Sequence[Blow], it: str) -> Iterator[str]:
    hit = [world[blow.target] for blow in blows]
    if friends := dict.fromkeys(other.name for other in hit if other.side == figure.side):
        yield f"{it} also hits {listed(friends)}."
    zones = {world[blow.target].zone for blow in blows if blow.area}
    captives = captives_in(world, zones)
    captives += (h.item for h in world.hidden if h.item.life and not h.zone and zones & {*h.zones})
    yield from (f"{it} may kill {item.name}, and so lose the game." for item in captives)


def power_choice(outlook: Outlook, power: Power) -> Choice:
    world = outlook.world
    title = power.attempt(world).action.title
    return Choice(
        f"Cast {title}" if isinstance(power, Cast) else title,
        outlook.plays(world[power.figure], power),
        _price(world, power),
        charts=within_budget(lambda: _charts(world, power)),
        tone="warn" if power_warnings(world, power) else "magic",
    )


def _charts(world: World, power: Power) -> list[Chart]:
    attempt, side = power.attempt(world), world[power.figure].side
    (first, *more), blows = attempt.action.then, attempt.blows(world)
    if not more and not first.condition:
        if first.verb == "mend":
            healed = total_odds(world.plot, tuple(first.get("mend").split())).items()
            return [Chart("Heals up to", [Bar(str(amount), p, "good") for amount, p in healed])]
        if blows and not blows[0].rider:
            return _blow_charts(world, side, blows)
    if any(effect.verb in _ASKING for effect in effects_in(attempt.action.then)):
        return []
    chances: dict[tuple[str, Tone], float] = defaultdict(float)
    for (after, _), chance in odds(world, power, assume=WHOLE_ACTION).outcomes.items():
        for old in world.living:
            for change, is_good in _changes(world, old, after[old.id]):
                tone: Tone = "good" if is_good == (old.side == side) else "bad"
                chances[f"{old.name} {change}", tone] += chance
    bars = [Bar(words, min(1.0, chance), tone) for (words, tone), chance in chances.items()]
    is_uncertain = any(bar.chance < _SURE for bar in bars)
    return [Chart("Before any guard", bars[:_MOST_BARS])] if is_uncertain else []


def _changes(world: World, old: Figure, new: Figure) -> Iterator[tuple[str, bool]]:
    """Each with whether it is good for that figure."""
    if not new.alive:
        yield "dies", False
        return
    if change := new.life - old.life:
        yield f"heals {change}" if change > 0 else f"takes {-change}", change > 0
    for does, status in status_changes(old, new):
        is_good = (status_worth(world, old, Status(status)) >= 0) == (does == "gains")
        yield f"{does} {book_of(world.rules).rules[status].title}", is_good


def _blow_charts(world: World, side: str, blows: Sequence[Blow]) -> list[Chart]:
    if not blows[0].area:
        return [damage_chart(damage_odds(world, blows[0]), world[blows[0].target].life)]
    hurts, kills = [], []
    for blow in blows:
        target, damage = world[blow.target], damage_odds(world, blow)
        tone: Tone = "bad" if target.side == side else "good"
        if target.life > 1:
            hurts.append(Bar(target.name, 1 - damage.get(0, 0), tone))
        if (deadly := kill_chance(damage, target)) or target.life == 1:
            kills.append(Bar(target.name, deadly, tone))
    return [Chart(title, bars) for title, bars in (("Hurts", hurts), ("Kills", kills)) if bars]


def throw_preview(outlook: Outlook, hero: Figure, zone: str) -> Preview:
    """An orb is thrown first; anything else is picked from a list."""
    world, title = outlook.world, f"Throw to {outlook.world.board.zone(zone).name}"
    things = sorted(
        dict.fromkeys(hero.items), key=lambda i: (not i.burst, i.id not in world.plot.prizes)
    )
    ideas = [Hurl(hero.id, item.id, zone) for item in things]
    legal = [idea for idea in ideas if not any(idea.objections(world))]
    overlay = marks.zone_tint(outlook.board_view, zone, marks.MAGIC if legal else BAD)
    if not legal:
        return Preview(title, (), tuple(ideas[0].objections(world)), overlay=overlay)
    first = legal[0]
    options = [(idea.item, capital(idea.thing(world).name)) for idea in legal]
    fields = [Field("item", "What to throw", "select", first.item, options)] * (len(legal) > 1)
    blows = burst(world, hero.id, first.thing(world), zone)

    def choice(deed: Hurl) -> Choice:
        chart = chance_chart("Before rerolls", deed.chance(world), "Arrives", "Short")
        dice = worded(pooled(deed.dice(world))) if deed.distance(world) else "dropped to burst"
        decisions = outlook.plays(hero, deed)
        return Choice(several(deed.gems, "gem"), decisions, dice, charts=[chart], fields=fields)

    most = min(most_gems(world, hero, SPACE), _MOST_COMPARED) if first.distance(world) else 1
    return Preview(
        title,
        [choice(replace(first, gems=gems)) for gems in range(1, most + 1)],
        charts=within_budget(lambda: _blow_charts(world, hero.side, blows)) if blows else (),
        lines=[
            f"The difficulty is the distance: {several(first.distance(world), 'zone')}.",
            *[f"The harm is that of {first.thing(world).name}, if it arrives."] * bool(blows),
        ],
        warnings=list(_warnings(world, hero, blows, "It")),
        overlay=overlay,
    )

"""A study: some versions of a scenario, played on the same seeds, and which to compare."""

import copy
import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rulekeeper.bots import every_bot
from rulekeeper.documents.scenarios import document_of, scenario_from, split, with_rules
from rulekeeper.engine.game import Document, Scenario
from rulekeeper.engine.maker import FIRST_RELEASE, Maker
from rulekeeper.engine.mistakes import BadInputError, quoted, slip_for, unknown
from rulekeeper.engine.rules import Setting
from rulekeeper.engine.switches import unknown_rule, with_needs, without
from rulekeeper.engine.words import listed, titled
from rulekeeper.files.forms import plain_key, plain_word
from rulekeeper.lab.origin import Origin, this_origin
from rulekeeper.lab.own_rules import (
    bundled_abilities,
    emptied,
    is_carried,
    is_spell,
    measurable,
    names_in_play,
    own_titles,
)
from rulekeeper.lab.search import ROUNDS
from rulekeeper.own_rules.forms import TABLES

FORMAT = 2
MOST_VALUES = 20
MOST_PAIRED = 8
"""Switches whose pairs a ranking tries."""
PRECISIONS = 0.1, 50
"""In points."""
_GAMES, _GAMES_TO_A_PRECISION = 100, 100_000
_SEARCH_SHARE, _ROUND_SIZES = 8, (5, 500)
Settings = Mapping[str, float] | None
"""Those that were asked for. A scenario holds only the settings of the rules that are on."""


class Arm(Struct, frozen=True):
    label: str
    scenario: dict[str, Any]
    without: str = ""
    """An ability, trait, skill or spell that is taken from every figure before the game."""
    own: dict[str, str] = {}
    """The titles of the author's own rules."""


class Contrast(Struct, frozen=True):
    """Two arms, by their places, whose games are paired by seed."""

    label: str
    off: int
    on: int
    rule: str = ""
    less: tuple[int, int] | None = None
    """For a pair of rules: the same two arms without `partner`, whose difference is taken off."""
    partner: str = ""


class Plan(Struct, frozen=True):
    kind: Literal["simulate", "compare", "rank", "vary", "balance", "price"]
    title: str
    arms: list[Arm]
    contrasts: list[Contrast]
    notes: list[str]
    """What was switched on or off beyond what was asked for."""
    key: str = ""
    """The number that is searched, or the card that is priced."""
    values: list[float] = []
    """Of a search: each arm's."""
    target: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    cost: int = 0
    """What the priced card is listed at."""


class Study(Struct, frozen=True):
    """All that decides the results: game n of an arm depends only on this and on n."""

    plan: Plan
    games: int
    seed: int
    bots: dict[str, str]
    side: str
    """Whose win rate is reported."""
    format: int = FORMAT
    made_by: Maker = FIRST_RELEASE
    source: str = ""
    precision: Annotated[float, Meta(ge=0, le=1)] = 0
    """If it is set, the study ends once every interval is within this share of its estimate."""
    opinions: list[str] = []
    """Bots that each play the question again, on both sides."""
    search: Annotated[int, Meta(ge=0)] = 0
    """The games in each round of a search."""

    def __post_init__(self) -> None:
        values = self.plan.values
        if self.search and not 2 <= len(set(values)) == len(self.plan.arms):
            raise ValueError("a search needs a value of its own for each version")

    @property
    def has_details(self) -> bool:
        """The first format kept neither luck, nor uses, nor the course of a game."""
        return self.format > 1

    @property
    def subjects(self) -> dict[str, str]:
        """The titles of the rules under study, and of the author's own."""
        own = {rule: title for arm in self.plan.arms for rule, title in arm.own.items()}
        tried = {
            each.rule: each.label if self.plan.kind != "vary" else titled(each.rule)
            for each in self.plan.contrasts
            if each.rule and not each.less
        }
        return tried | own

    def played_by(self, bot: str) -> "Study":
        return replace(self, bots=dict.fromkeys(self.bots, bot), opinions=[], search=0)

    def games_in_all(self, games: int) -> int:
        versions = 1 if self.search else len(self.plan.arms)
        return ROUNDS * self.search + games * versions * (1 + len(self.opinions))

    @property
    def origin(self) -> Origin:
        return Origin(self.made_by, self.source)

    @property
    def unit(self) -> str:
        """What one of its `games` is."""
        return "campaign" if any("campaign" in arm.scenario for arm in self.plan.arms) else "game"

    @property
    def game(self) -> str:
        return str(self.plan.arms[0].scenario["game"])


def study_of(
    plan: Plan,
    scenario: Scenario,
    games: int | None,
    seed: int,
    bots: Mapping[str, str],
    side: str = "",
    precision: float | None = None,
    opinions: Sequence[str] = (),
) -> Study:
    """`precision` is in points. With it, `games` is the most that will be played."""
    sides = scenario.game.sides
    for name in [*bots, *filter(None, [side])]:
        if name not in sides:
            raise BadInputError(unknown("side", name, sides))
    for bot in [*bots.values(), *opinions]:
        if bot not in every_bot():
            raise BadInputError(unknown("bot", bot, every_bot()))
    if precision is not None and not PRECISIONS[0] <= precision <= PRECISIONS[1]:
        raise BadInputError(
            "the precision is in points of win rate, from {} to {}".format(*PRECISIONS)
        )
    if games is None:
        games = _GAMES_TO_A_PRECISION if precision else _GAMES
    share = (precision or 0) / 100
    # A search takes about three times the games of the test that follows it.
    tested = min(games, round(1 / share**2)) if share else games
    search = max(min(tested, _ROUND_SIZES[0]), min(tested // _SEARCH_SHARE, _ROUND_SIZES[1]))
    return Study(
        plan,
        games,
        seed,
        dict.fromkeys(sides, "tactician") | dict(bots),
        side if side and plan.kind != "price" else next(iter(sides)),
        FORMAT,
        *this_origin(),
        precision=share,
        opinions=list(dict.fromkeys(opinions)),
        search=search if plan.values else 0,
    )


def afresh(old: Study) -> Study:
    """The same question, to be played from its first game by this Rulekeeper."""
    versions = [scenario_from(arm.scenario) for arm in old.plan.arms]
    defaults = {s.id: s.default for r in versions[0].rules.available.values() for s in r.settings}
    kept = {
        f"{key} is {value:g} as in the earlier study, and by default {defaults[key]:g}.": None
        for version in versions
        for key, value in version.rules.settings
        if value != defaults.get(key, value) and f"{key} " not in old.plan.title
    }
    plan = replace(old.plan, notes=list(dict.fromkeys([*old.plan.notes, *kept])))
    asked = old.games, old.seed, old.bots, old.side, round(100 * old.precision, 9) or None
    return study_of(plan, versions[0], *asked, old.opinions)


def settings_in(document: Document) -> dict[str, float]:
    """All that a scenario's file states, even for rules that it has off."""
    return split(document)[0].settings


def arm_of(label: str, scenario: Scenario, without: str = "") -> Arm:
    # A picture changes no game, and would travel to a worker with every one.
    document = {k: v for k, v in document_of(scenario).items() if k != "picture"}
    return Arm(label, document, without, own_titles(scenario))


def one_scenario(scenario: Scenario) -> Plan:
    return Plan("simulate", scenario.title, [arm_of(scenario.title, scenario)], [], [])


def two_scenarios(first: Scenario, second: Scenario) -> Plan:
    if first.game is not second.game:
        raise BadInputError(f"a {first.game.id} scenario cannot be paired with a {second.game.id}")
    names = [first.title, second.title] if first.title != second.title else ["First", "Second"]
    arms = [arm_of(names[0], first), arm_of(names[1], second)]
    contrast = Contrast(f"Playing {names[1]} in place of {names[0]}", 0, 1)
    return Plan("compare", f"{first.title} against {second.title}", arms, [contrast], [])


def _off_and_on(
    scenario: Scenario, rule: str, settings: Settings
) -> tuple[Scenario, Scenario, list[str]]:
    available, switches = scenario.rules.available, scenario.rules.switches
    if own := measurable(scenario).get(rule):
        how = "no figure has {}" if _taken(scenario, rule) else "{} keeps its name and does nothing"
        notes = [f"In the version without it, {how.format(own.title)}."]
        if own.carriers:
            notes.append(f"It is given to {listed(own.carriers)}.")
        if not is_carried(scenario, own):
            notes.append(f"Nothing in this scenario has {own.title} or gives it.")
        return emptied(scenario, own), scenario, notes
    if rule not in available and (ours := bundled_abilities(scenario).get(rule)):
        notes = [f"In the version without it, no figure starts with {ours.title}."]
        if rule not in names_in_play(scenario):
            notes.append(f"No figure has {ours.title} when this scenario begins.")
        if (without_it := emptied(scenario, ours)) is not scenario:
            notes.append("If anything gives it later, it does nothing.")
        return without_it, scenario, notes
    if rule not in available:
        others = [*measurable(scenario), *bundled_abilities(scenario)]
        if measurable(scenario) or slip_for(rule, others):
            raise BadInputError(unknown("rule", rule, [*others, *available]))
        raise BadInputError(unknown_rule(scenario.game.id, available, rule))
    on = with_needs(available, [*switches, rule])
    # What the rule needs is on in both arms, so that the difference is the rule's own.
    off = without(available, on, rule)
    notes = []
    if added := [s for s in on if s not in (*switches, rule)]:
        notes.append(f"{rule} needs {', '.join(added)}, which is on in both arms.")
    if dropped := [s for s in on if s not in (*off, rule)]:
        notes.append(f"The arm without {rule} also drops what needs it: {', '.join(dropped)}.")
    values = {**(settings or {}), **dict(scenario.rules.settings)}
    return with_rules(scenario, off, values), with_rules(scenario, on, values), notes


def _title(scenario: Scenario, rule: str) -> str:
    named = measurable(scenario).get(rule) or scenario.rules.available.get(rule)
    return (named or bundled_abilities(scenario)[rule]).title


def _taken(scenario: Scenario, rule: str) -> str:
    """The rule, if emptying it would not do: a spell, or one of ours, which Python may play."""
    if own := measurable(scenario).get(rule):
        return rule if is_spell(scenario, own) else ""
    return "" if rule in scenario.rules.available else rule


def one_rule(scenario: Scenario, rule: str, settings: Settings = None) -> Plan:
    """A switch off and on; or an ability, status or scenario rule, emptied and whole."""
    rule = plain_word(rule)
    off, on, notes = _off_and_on(scenario, rule, settings)
    title = _title(scenario, rule)
    arms, contrast = (
        [arm_of("Off", off, _taken(scenario, rule)), arm_of("On", on)],
        Contrast(title, 0, 1, rule),
    )
    return Plan("compare", f"{title} in {scenario.title}", arms, [contrast], notes)


def every_rule(scenario: Scenario, settings: Settings = None, paired: Sequence[str] = ()) -> Plan:
    """Each switch is flipped alone, with the others as the scenario has them.

    Given switches to pair, only those are, and then each two of them together.
    """
    available, paired = scenario.rules.available, list(dict.fromkeys(map(plain_word, paired)))
    for rule in paired:
        if rule not in available:
            raise BadInputError(unknown_rule(scenario.game.id, available, rule))
    if paired and not 2 <= len(paired) <= MOST_PAIRED:
        raise BadInputError(f"give from 2 to {MOST_PAIRED} different switches to pair")
    arms: list[Arm] = [] if paired else [arm_of("As written", scenario)]
    contrasts, notes = [], []

    def place(label: str, version: Scenario) -> int:
        arm = arm_of(label, version)
        if all(arm.scenario != other.scenario for other in arms):
            arms.append(arm)
        return [other.scenario for other in arms].index(arm.scenario)

    def ways(version: Scenario, rule: str) -> list[tuple[str, Scenario]]:
        off, on, _ = _off_and_on(version, rule, settings)
        return [("off", off), ("on", on)]

    for rule in paired or sorted(available):
        off, on, said = _off_and_on(scenario, rule, settings)
        title = _title(scenario, rule)
        places = place(f"{title}: off", off), place(f"{title}: on", on)
        contrasts.append(Contrast(title, *places, rule))
        notes += said
    for rule, partner in combinations(paired, 2):
        title, other = _title(scenario, rule), _title(scenario, partner)
        if rule in with_needs(available, [partner]) or partner in with_needs(available, [rule]):
            notes.append(f"{title} and {other} are not paired, since one needs the other.")
            continue
        both = _off_and_on(scenario, rule, settings)[1]
        corners = [
            place(f"{title}: {way}, {other}: {other_way}", version)
            for other_way, half in ways(both, partner)
            for way, version in ways(half, rule)
        ]
        label, apart = f"{title} with {other}", (corners[0], corners[1])
        contrasts.append(Contrast(label, corners[2], corners[3], rule, apart, partner))
    subject = "Pairs of switches" if paired else "Every switch"
    return Plan("rank", f"{subject} in {scenario.title}", arms, contrasts, notes)


def values_in(text: str) -> list[float]:
    """`1,2,4`, or `1..5` for each whole number from 1 to 5."""
    try:
        if ".." in text:
            first, last = map(int, text.split(".."))
            return [*range(first, last + 1)[: MOST_VALUES + 1]]
        values = [float(word) for word in text.replace(";", ",").replace(",", " ").split()]
        if all(map(math.isfinite, values)):
            return values
    except ValueError:
        pass
    raise BadInputError(f"{quoted(text)}: give values such as 1,2,4, or a range such as 1..5")


def over_values(
    scenario: Scenario, key: str, values: Sequence[float], rule: str = "", settings: Settings = None
) -> Plan:
    """Each value against the first; or, given a rule, that rule's effect at each value."""
    if not 2 <= len(set(values)) == len(values) <= MOST_VALUES:
        raise BadInputError(f"give from 2 to {MOST_VALUES} different values")
    rule, key = plain_word(rule), as_setting(scenario, key)
    arms: list[Arm] = []
    contrasts, notes = list[Contrast](), list[str]()
    for value in values:
        version, label = with_value(scenario, key, value, settings), f"{key} = {value:g}"
        if rule:
            off, on, notes = _off_and_on(version, rule, settings)
            contrasts.append(Contrast(label, len(arms), len(arms) + 1, rule))
            arms += [arm_of(f"{label}, off", off, _taken(version, rule))]
            arms += [arm_of(f"{label}, on", on)]
        else:
            contrasts += [Contrast(label, 0, len(arms))] if arms else []
            arms.append(arm_of(label, version))
    subject = f"{_title(scenario, rule)} as {key} varies" if rule else f"Varying {key}"
    notes += notes_on_value(scenario, key, rule)
    return Plan("vary", f"{subject} in {scenario.title}", arms, contrasts, notes)


def notes_on_value(scenario: Scenario, key: str, rule: str = "") -> list[str]:
    owner = key.partition(".")[0]
    if setting_of(scenario, key):
        is_on = owner in (*scenario.rules.switches, rule)
        return [] if is_on else [f"{key} belongs to {owner}, which is on in every arm."]
    if scenario.campaign and plain_key(owner) not in TABLES:
        return [f"{key} is changed in the campaign's first game only."]
    return []


def as_setting(scenario: Scenario, key: str) -> str:
    """A setting may be named by its place in the file, where a change would be outranked."""
    words = [w for w in key.lower().split(".") if plain_key(w) not in ("house_rules", "settings")]
    named = ".".join([*map(plain_word, words[:1]), *words[1:]]).removesuffix(".default")
    return named if setting_of(scenario, named) else key


def setting_of(scenario: Scenario, key: str) -> Setting | None:
    rules = scenario.rules.available.values()
    return next((each for rule in rules for each in rule.settings if each.id == key), None)


def with_value(scenario: Scenario, key: str, value: float, settings: Settings) -> Scenario:
    if setting_of(scenario, key):
        switches = [*scenario.rules.switches, key.partition(".")[0]]
        return with_rules(scenario, switches, {**(settings or {}), key: value})
    document = copy.deepcopy(document_of(scenario))
    *path, last = key.split(".")
    if (owner := plain_word(key.partition(".")[0])) in scenario.rules.available:
        known = [setting.id for setting in scenario.rules.available[owner].settings]
        if path and plain_key(owner) not in map(plain_key, document):
            raise BadInputError(unknown("setting", key, known))
    inner: Any = document
    for name in path:
        place = _place_in(inner, name, key)
        inner = inner.setdefault(place, {}) if isinstance(inner, dict) else inner[place]
    inner[_place_in(inner, last, key)] = int(value) if value == int(value) else value
    try:
        return scenario_from(document)
    except BadInputError as error:
        raise BadInputError(f"with {key} = {value:g}: {error}") from None


def _name_of(item: object) -> str:
    """A figure with no id of its own goes by its profile."""
    return str(item.get("id") or item.get("profile", "")) if isinstance(item, dict) else ""


def _place_in(inner: object, name: str, key: str) -> str | int:
    """A table's key, or a list's item by its id or by its number from 1."""
    if isinstance(inner, dict):
        return next((k for k in inner if plain_key(k) == plain_key(name)), name)
    if not isinstance(inner, list):
        raise BadInputError(f"{key}: there is nothing called {quoted(name)} inside a plain value")
    ids = [_name_of(item) for item in inner]
    if ids.count(name) > 1:
        numbers = " or ".join(str(n) for n, each in enumerate(ids, 1) if each == name)
        raise BadInputError(f"{key}: several are called {quoted(name)}; give a number: {numbers}")
    if name in ids:
        return ids.index(name)
    if name.isdecimal() and 1 <= int(name) <= len(inner):
        return int(name) - 1
    raise BadInputError(f"{key}: {unknown('item', name, filter(None, ids))}")

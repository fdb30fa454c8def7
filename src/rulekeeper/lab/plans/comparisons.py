"""Plans that play one version, or compare some: by a rule, a scenario or a number."""

from collections.abc import Sequence
from itertools import combinations

from rulekeeper.documents.scenarios import document_of, with_rules
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError, slip_for, unknown
from rulekeeper.engine.switches import unknown_rule, with_needs, without
from rulekeeper.engine.words import listed
from rulekeeper.files.forms import plain_word
from rulekeeper.lab.plans.own_rules import (
    bundled_abilities,
    emptied,
    is_carried,
    is_spell,
    measurable,
    names_in_play,
    own_titles,
)
from rulekeeper.lab.plans.values import (
    MOST_VALUES,
    Settings,
    as_setting,
    notes_on_value,
    with_value,
)
from rulekeeper.lab.study import Arm, Contrast, Plan

MOST_PAIRED = 8
"""Switches whose pairs a ranking tries."""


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
            notes.append(f"{own.title} is given to {listed(own.carriers)}.")
        if not is_carried(scenario, own):
            notes.append(f"Nothing in this scenario has {own.title} or gives it.")
        return emptied(scenario, own), scenario, notes
    if rule not in available and (ours := bundled_abilities(scenario).get(rule)):
        notes = [f"In the version without it, no figure has {ours.title}, or gains it."]
        if rule not in names_in_play(scenario):
            notes.append(f"No figure has {ours.title} when this scenario begins.")
        return emptied(scenario, ours), scenario, notes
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
        notes.append(f"{rule} needs {', '.join(added)}, which is on in both versions.")
    if dropped := [s for s in on if s not in (*off, rule)]:
        notes.append(f"The version without {rule} also drops what needs it: {', '.join(dropped)}.")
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

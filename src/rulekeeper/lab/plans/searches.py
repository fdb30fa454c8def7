"""Studies that search: for the value that evens a scenario, and for a skirmish card's price."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import accumulate, cycle, islice
from typing import Any

from rulekeeper.documents.scenarios import document_of, scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError, quoted, unknown
from rulekeeper.engine.words import listed, titled
from rulekeeper.files.forms import plain_key, plain_word, read_form
from rulekeeper.games.skirmish.files.figures import bundled_models, profiles_in
from rulekeeper.games.skirmish.files.forms import PositionForm, ProfileForm
from rulekeeper.lab.plans.comparisons import arm_of
from rulekeeper.lab.plans.values import (
    Settings,
    as_setting,
    notes_on_value,
    numbers_in,
    setting_of,
    with_value,
)
from rulekeeper.lab.study import Plan

MOST_SEARCHED = 101
"""Values of a range. A wider one is gone through in longer steps."""
CARDS_FROM = "the-crossroads"
"""The scenario whose cards and switches a price goes by, unless another is named."""
_CAPTAIN = "lantern-marshal"
_TROOPS = ("gate-pikeman", "ash-raider", "tower-arbalest", "shield-bearer", "soot-slinger")
_ESCORT, _MOST_TROOPS = 2, 24
_STAKE, _MOST_COPIES = 36, 4
"""Copies of a cheap card are traded together, to about so many points, for a finer price."""
_NUMBER = r"\s*([-+]?\d{1,9}(?:\.\d{1,4})?)\s*"


def range_in(text: str, step: float | None = None) -> list[float]:
    """`LOW..HIGH`, by a setting's own step or else by the last digit that is written."""
    found = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}", text)
    low, high = map(Decimal, found.groups() if found else "00")
    if low >= high:
        raise BadInputError(f"{quoted(text)}: give a range from low to high, such as 4..12")
    digits = max(len(str(end).partition(".")[2]) for end in (low, high))
    stride = Decimal(str(step)) if step else Decimal(10) ** -digits
    steps = max(1, int((high - low) / stride))
    every = -(-steps // (MOST_SEARCHED - 1))
    return [*(float(low + n * stride) for n in range(0, steps, every)), float(high)]


def to_balance(
    scenario: Scenario, key: str, span: str, target: float = 50, settings: Settings = None
) -> Plan:
    """`target` is the percentage of the games that the study's side should win."""
    if not 1 <= target <= 99:
        raise BadInputError("the target is a percentage of wins, from 1 to 99")
    key = as_setting(scenario, key)
    setting = setting_of(scenario, key)
    values = range_in(span, setting.step if setting else None)
    name = next((number.title for number in numbers_in(scenario) if number.id == key), key)
    arms = [arm_of(f"{name} = {v:g}", with_value(scenario, key, v, settings)) for v in values]
    title = f"Balancing {scenario.title} by {name}"
    return Plan(
        "balance", title, arms, [], notes_on_value(scenario, key), key, values, target / 100
    )


def cards_in(scenario: Scenario) -> Mapping[str, ProfileForm]:
    """Those that can be priced: the skirmish's own, and any that the scenario or a pack adds."""
    if scenario.game.id != "skirmish":
        return {}
    return profiles_in(read_form(PositionForm, _only(scenario.body, "profiles")))


def _only(document: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in document.items() if plain_key(key) in keys}


def to_price(scenario: Scenario, card: str) -> Plan:
    """Two like warbands. Red adds the card, and blue adds more and more common troops."""
    if not (cards := cards_in(scenario)):
        raise BadInputError(f"only skirmish cards have a price; this is a {scenario.game.id} game")
    if (card := plain_word(card)) not in cards:
        raise BadInputError(unknown("card", card, cards))
    name, cost = cards[card].name or titled(card), cards[card].cost
    copies = max(1, min(_MOST_COPIES, round(_STAKE / max(cost, 1))))
    troops = list(islice(cycle(_TROOPS), _MOST_TROOPS))
    values = [p / copies for p in accumulate((cards[t].cost for t in troops), initial=0)]
    if len(set(values)) < len(values):
        raise BadInputError(
            f"a price is measured in {listed(_TROOPS)}, so none of them may be free"
        )

    def model(side: str, profile: str) -> dict[str, Any]:
        """Without a faction or an alignment, so that it may stand beside any card."""
        return {"side": side, "profile": profile, "faction": "", "alignment": "neutral"}

    escorts = [model(s, p) for s in ("red", "blue") for p in (_CAPTAIN, *troops[:_ESCORT])]
    red = [{"side": "red", "profile": card, "faction": ""}] * copies
    table = _only(document_of(scenario), "format", "game", "rules", "settings", "profiles")
    table |= _only(scenario.own, "abilities", "statuses", "house_rules")
    table |= {"title": f"The price of {name}", "points": 10_000_000}
    arms = [
        arm_of(
            f"{value:.1f} points",
            scenario_from(table | {"figures": [*escorts, *red, *blue]}),
        )
        for number, value in enumerate(values)
        for blue in [[model("blue", troop) for troop in troops[:number]]]
    ]
    common = [bundled_models().profiles[troop].name or troop for troop in _TROOPS]
    note = (
        f"On a bare table, each side has a commander and {_ESCORT} troops. Red adds {copies} of "
        f"{name}. Blue adds, in turn, {listed(common)}, at their listed costs."
    )
    return Plan("price", f"The price of {name}", arms, [], [note], name, values, cost=cost)

"""From the tables that people write to checked rules, with every mistake in its place."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import quoted, unknown
from rulekeeper.engine.own import (
    Filter,
    Limit,
    Modifier,
    OwnAction,
    OwnRule,
    OwnSetting,
    Refusal,
    Trigger,
)
from rulekeeper.engine.rules import HouseRule, Rule
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import Checks, bundled_cards
from rulekeeper.files.forms import plain_key
from rulekeeper.own_rules import forms
from rulekeeper.own_rules.expressions import FIGURES
from rulekeeper.own_rules.reading_effects import WANTED, EffectReader, Named, Where
from rulekeeper.own_rules.text import Writer
from rulekeeper.own_rules.vocabulary import Vocabulary

_KINDS: dict[str, Any] = dict(
    zip(forms.TABLES, ("ability", "status", "house", "scenario"), strict=True)
)
_SIDES: dict[str, Any] = {"friends": "friend", "enemies": "enemy", "everyone": "any"}
_TIMES = {"once": 1, "twice": 2}


class Read(NamedTuple):
    rules: tuple[OwnRule, ...]
    named: list[Named]


def read_rules(
    form: forms.OwnRulesForm,
    vocabulary: Vocabulary,
    taken: Collection[str] = (),
    ours: Collection[OwnRule] = (),
) -> Read:
    """`taken` are the ids of the game's other rules, and `ours` its bundled ones."""
    statuses = {*form.statuses, *(rule.id for rule in ours if rule.kind == "status")}
    taken = {*taken} - {rule.id for rule in ours if rule.kind != "house"}
    checks, named, rules = Checks(), list[Named](), dict[str, OwnRule]()
    for table, kind in _KINDS.items():
        for name, written in getattr(form, table).items():
            if not re.fullmatch(r"(?!(all|none)$)\w+(-\w+)*", name):
                checks.add((table, name), "an id is letters, digits and hyphens")
            elif name in rules or name in taken:
                checks.add(
                    (table, name),
                    f"there is already a rule called {quoted(name)}: choose another id",
                )
            reader = _RuleReader(vocabulary, checks, named, statuses, (table, name))
            rules[name] = reader.rule(name, kind, written)
    checks.finish()
    return Read(tuple(_with_text(vocabulary, rule) for rule in rules.values()), named)


def bundled_rules(vocabulary: Vocabulary, *files: Path) -> tuple[OwnRule, ...]:
    """For a game's `Vocabulary.bundled`, which should remember them."""
    return read_rules(bundled_cards(forms.OwnRulesForm, *files), vocabulary).rules


def bundled_rule(rule: OwnRule) -> Rule:
    """One of ours, as the reference prints it. With a source it is the base game's."""
    kind: Any = "base" if rule.source else "ours"
    return Rule(
        id=rule.id,
        title=rule.title,
        text=rule.text,
        kind=kind,
        readings=rule.readings,
        source=rule.source,
    )


def house_rule_of(game: str, rule: OwnRule, summary: str, needs: tuple[str, ...] = ()) -> HouseRule:
    """Installs the switch of a bundled house rule that is data."""
    switch = HouseRule(
        game=game,
        id=rule.id,
        title=rule.title,
        summary=summary,
        text=rule.text,
        readings=rule.readings,
        source=rule.source,
        needs=needs,
    )
    return switch.with_settings_of(rule)


def _with_text(vocabulary: Vocabulary, rule: OwnRule) -> OwnRule:
    writer = Writer(vocabulary, rule)
    actions = tuple(replace(action, text=writer.action(action)) for action in rule.actions)
    return replace(rule, text=rule.text or writer.whole(), actions=actions)


class _RuleReader(EffectReader):
    def rule(self, name: str, kind: Any, form: forms.AbilityForm) -> OwnRule:
        top, title = self._top, form.title or titled(name)
        written = form.settings if isinstance(form, forms.HouseRuleForm) else {}
        settings = tuple(
            self._setting(top.at("settings", key), key, s) for key, s in written.items()
        )
        self._settings = [setting.name for setting in settings]
        rule = OwnRule(
            name,
            kind,
            title,
            form.text,
            tuple(self._modifier(top.at("modifiers", n), m) for n, m in enumerate(form.modifiers)),
            tuple(self._refusal(top.at("forbids", n), r) for n, r in enumerate(form.forbids)),
            tuple(
                self._trigger(top.at("triggers", n), kind, t) for n, t in enumerate(form.triggers)
            ),
            tuple(
                self._action(top.at("actions", n), name, title, a)
                for n, a in enumerate(form.actions)
            ),
            settings,
            tuple(
                self._word(top.at("grants", n), "trait or skill", word, self._vocabulary.grantable)
                for n, word in enumerate(form.grants)
            ),
            form.secret,
            form.worth,
            tuple(form.readings),
            form.source,
            tuple(
                self._card(top.at("card", key), plain_key(key), value)
                for key, value in form.card.items()
            ),
        )
        rule = replace(rule, carriers=tuple(form.carriers))
        if rule.carriers and kind in ("house", "scenario"):
            self._checks.add((*top.place, "carriers"), "every figure has this rule: use `if`")
        if len({action.id for action in rule.actions}) < len(rule.actions):
            self._checks.add((*top.place, "actions"), "give each action an id of its own")
        if form.secret and (why := self._why_not_secret(rule)):
            self._checks.add((*top.place, "secret"), why)
        return rule

    def _card(self, where: Where, key: str, value: object) -> tuple[str, object]:
        if (wanted := self._vocabulary.card_keys.get(key)) is None:
            self._checks.add(where.place, unknown("key", key, self._vocabulary.card_keys))
        elif wanted.choices:
            self._word(where, "word", value, wanted.choices)
        elif type(value) is not {"whole": int, "truth": bool}.get(wanted.kind, str):
            self._checks.add(where.place, f"must be {WANTED[wanted.kind]}, not {quoted(value)}")
        return key, value

    def _why_not_secret(self, rule: OwnRule) -> str:
        """A secret may interrupt an action, but never forbids one."""
        numbers = self._vocabulary.numbers
        if not self._vocabulary.gm:
            return "this game has no secrets"
        if rule.kind == "house":
            return "a house rule is a switch that everyone sees: make it one of scenario_rules"
        if (
            rule.refusals
            or rule.grants
            or any(m.to in numbers and numbers[m.to].limits_choices for m in rule.modifiers)
        ):
            return "a secret rule cannot change what the other side may do: use a trigger"
        return ""

    def _setting(self, where: Where, name: str, form: forms.SettingForm) -> OwnSetting:
        default, name = form.default, name.strip().lower()
        span = max(10, 4 * abs(default))
        low, high = (
            -span if form.low is None else form.low,
            span if form.high is None else form.high,
        )
        if not re.fullmatch(r"[a-z][\w-]*", name) or name in (*FIGURES, "blow", "roll", "amount"):
            self._checks.add(where.place, "name a setting with a plain word, such as bonus")
        elif not low <= default <= high:
            self._checks.add(where.place, f"{default:g} is not within {low:g} to {high:g}")
        step = 1 if default == int(default) else 0.25
        return OwnSetting(name, form.title or titled(name), default, low, high, step)

    def _reach(self, where: Where, form: forms.ReachForm) -> Filter | None:
        if form.whom == "me":
            if form.within or form.in_sight or form.same_place:
                self._checks.add(where.place, 'say whom it reaches, as in for = "friends"')
            return None
        within = self._expression(where.at("within"), form.within, "number")
        return Filter(_SIDES[form.whom], within, form.in_sight, form.same_place)

    def _modifier(self, where: Where, form: forms.ModifierForm) -> Modifier:
        numbers = self._vocabulary.numbers
        to, add = self._word(where.at("to"), "number", form.to.replace("_", "-"), numbers), form.add
        if to in numbers and (choices := numbers[to].choices):
            add = self._words(where.at("add"), "color", add, choices)
        elif to in numbers:
            self._expression(where.at("add"), add or "?", "number")
            if numbers[to].whole and re.fullmatch(r"[+-]?\d*\.\d*[1-9]\d*", add.strip()):
                self._checks.add(where.at("add").place, f"must be a whole number, not {add}")
        return Modifier(
            to,
            add,
            self._expression(where.at("if"), form.condition, "truth"),
            self._reach(where, form),
        )

    def _refusal(self, where: Where, form: forms.RefusalForm) -> Refusal:
        what = self._word(where.at("what"), "thing to forbid", form.what, self._vocabulary.refusals)
        return Refusal(
            what,
            self._expression(where.at("if"), form.condition, "truth"),
            self._reach(where, form),
        )

    def _trigger(self, where: Where, kind: str, form: forms.TriggerForm) -> Trigger:
        moments = self._vocabulary.moments
        when = self._word(where.at("when"), "moment", form.when, moments)
        if when not in moments:
            return Trigger(when, ())
        moment = moments[when]
        if moment.whose == "table" and kind not in ("house", "scenario"):
            self._checks.add(
                (*where.place, "when"), f"{when} is no figure's moment: only a house rule has it"
            )
        inner = where._replace(
            facts=moment.facts, can=[*moment.can, *["reroll"] * bool(moment.rerolls)]
        )
        return Trigger(
            when,
            self._all(inner.at("then"), form.then),
            self._expression(inner.at("if"), form.condition, "truth"),
            self._reach(where, form),
            self._limit(where.at("limit"), form.limit),
            form.optional,
        )

    def _limit(self, where: Where, text: str | None) -> Limit | None:
        if text is None:
            return None
        periods = self._vocabulary.periods
        found = re.fullmatch(
            rf"(once|twice|[1-9]\d?)(?:-times)?(?:-(?:per|a|each)-({'|'.join(periods)}))?", text
        )
        if found is None:
            examples = [
                f"{times}-per-{period}" for times in ("once", "twice", "3") for period in periods
            ]
            self._checks.add(where.place, unknown("limit", text, examples))
            return None
        return Limit(_TIMES.get(found[1]) or int(found[1]), found[2] or "game")

    def _action(self, where: Where, name: str, title: str, form: forms.ActionForm) -> OwnAction:
        cost = self._word(where.at("cost"), "cost", form.cost, self._vocabulary.costs)
        limit = self._limit(where.at("limit"), form.limit)
        return OwnAction(
            form.id or name,
            form.title or (titled(form.id) if form.id and form.id != name else title),
            self._all(where.at("then"), form.then),
            cost,
            form.spend,
            self._expression(where.at("if"), form.condition, "truth"),
            self._filter(where.at("target"), form.target, in_sight=True) if form.target else None,
            # Or it could be used for ever.
            limit or (Limit(1, "turn") if cost == "free" and not form.spend else None),
            aim=form.aim and self._word(where.at("aim"), "aim", form.aim, self._vocabulary.aims),
            range=form.range,
        )

"""Seeded own rules that use every word of a game's vocabulary, and scenarios that carry them."""

import random

from rulekeeper.documents.scenarios import bundled, scenario_from
from rulekeeper.games import load_game
from rulekeeper.own_rules.steps import verbs_of
from rulekeeper.own_rules.vocabulary import REQUIRED, VOCABULARIES

STATUSES = ("first", "second")


class Generator:
    def __init__(self, game, seed, document=None):
        load_game(game)
        self.document = document or {}
        self.words, self.chance = VOCABULARIES[game], random.Random(f"{game}/{seed}")
        self.pick = self.chance.choice

    def condition(self, facts=()):
        name, attribute = self.pick(list(self.words.figure_attributes.items()))
        test = {"number": "> 2", "truth": "", "text": f"!= '{next(iter(attribute.choices), 'x')}'"}
        return self.pick(
            [
                f"{self.pick(['me', 'other'])}.{name} {test[attribute.type]}",
                "not blow.ranged",
                "not me.has('first')",
                "me.enemies(2) < 3 or round % 2 == 0",
                *(f"{fact} > 1" for fact in ("amount", "roll") if fact in facts),
                *["true"] * 3,
            ]
        )

    def filter(self):
        return {"side": self.pick(["enemy", "friend", "any"]), "within": 3, "most": 2}

    def named(self, what):
        """The ids of one kind, such as sections or profiles, in the scenario or the catalog."""
        listed = self.document.get(f"{what}s", ())
        own = [each.get("id") if isinstance(each, dict) else each for each in listed]
        return [*filter(None, own), *self.words.catalogs.get(what, tuple)()]

    def value(self, wanted, can, depth):
        if wanted.choices:
            return self.pick(list(wanted.choices))
        if wanted.names:
            return self.pick(self.named(wanted.names))
        makers = {
            "amount": lambda: self.pick([1, 1, 2, -1, "d3", "1 + me.count('tally') % 2"]),
            "truth": lambda: True,
            "word": lambda: "tally",
            "words": lambda: "tally",
            "text": lambda: "Look out, {me}",
            "dice": lambda: self.pick(["d6", "2d4"]),
            "who": lambda: self.pick(["me", "other", "them"]),
            "side": lambda: "me",
            "status": lambda: self.pick(STATUSES),
            "moment": lambda: self.pick(["turn-starts", "is-hit", "round-ends"]),
            "effects": lambda: self.effects(() if wanted.later else can, depth + 1),
            "options": lambda: [{"title": t, "then": self.effects(can, depth + 1)} for t in "AB"],
            "rows": lambda: [
                {"on": on, "then": self.effects(can, depth + 1)} for on in ("1-3", "4+")
            ],
            "filter": self.filter,
        }
        return makers[wanted.kind]()

    def effect(self, can, depth):
        verbs = {
            name: verb
            for name, verb in verbs_of(self.words).items()
            if verb.needs in ("", *can)
            and all(self.named(v.names) for v in verb.values.values() if v.names)
            and (name not in ("win", "lose", "kill") or self.chance.random() < 0.1)
            and (
                depth < 2 or not any(v.kind in ("effects", "options") for v in verb.values.values())
            )
        }
        name = self.pick(list(verbs))
        effect = {}
        for key, wanted in verbs[name].values.items():
            if (
                key == name
                or wanted.default is REQUIRED
                or (key != "table" and self.chance.random() < 0.6)
            ):
                value = self.value(wanted, can, depth)
                effect[key] = (
                    2 if value == "d3" and (key != name or name in ("test", "roll")) else value
                )
        return effect

    def effects(self, can, depth=0):
        return [self.effect(can, depth) for _ in range(self.chance.randint(1, 2))]

    def reach(self):
        return self.pick([{}, {}, {"for": self.pick(["friends", "enemies"]), "within": 3}])

    def modifier(self):
        to, number = self.pick(list(self.words.numbers.items()))
        add = self.pick(list(number.choices) or [1, 2, -1])
        return {"to": to, "add": add, "if": self.condition(), **self.reach()}

    def trigger(self, is_house):
        moments = [(w, m) for w, m in self.words.moments.items() if is_house or m.whose != "table"]
        when, moment = self.pick(moments)
        can = [*moment.can, *["reroll"] * bool(moment.rerolls)]
        extra = self.pick([{}, {"limit": "twice-per-round"}, {"limit": 3, "optional": True}])
        return {
            "when": when,
            "if": self.condition(moment.facts),
            "then": self.effects(can),
            **extra,
            **self.reach(),
        }

    def action(self):
        target = self.pick([{}, {"target": self.filter()}])
        return {
            "cost": self.pick(list(self.words.costs)),
            "limit": 2,
            "then": self.effects(()),
            **target,
        }

    def rule(self, is_house=False):
        refusal = {"what": self.pick(list(self.words.refusals)), "if": "round % 4 == 3"}
        parts = {
            "modifiers": [self.modifier()],
            "triggers": [self.trigger(is_house) for _ in range(2)],
            "actions": [self.action()],
            "forbids": [refusal],
        }
        return {key: parts[key] for key in ("triggers", self.pick(list(parts)))}


def with_generated_rules(name, seed):
    """A bundled scenario with four generated house rules, a scenario's rule and two statuses."""
    document = dict(bundled()[name].data)
    made = Generator(document["game"], seed, document)
    document.pop("rules", None)
    secret = {"triggers": [made.trigger(True)], "secret": bool(made.words.gm)}
    for table, rules in {
        "house_rules": {f"made-{n}": made.rule(True) for n in range(4)},
        "statuses": {status: made.rule() for status in STATUSES},
        "scenario_rules": {"made-plot": secret},
    }.items():
        document[table] = {**document.get(table, {}), **rules}
    return scenario_from(document)

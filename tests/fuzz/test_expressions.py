"""Own rules' conditions and amounts: refused clearly, or else told in words and played."""

import re

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import bundled, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.games import GAMES, load_game
from rulekeeper.own_rules.expressions import Names, compiled
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.referee.reference import all_rules
from tests.fuzz.running import fuzz, rounds

NUMBERS = ["0", "1", "2", "7", "0.5", "1000000", "1e-320", "0x10", "True"]
WORDS = ["'undead'", "''", "' '", "'{me}'", "'{'", "'a/b'", "'%s'", "'\\d'", "'\\ud800'", "'\\0'"]
JUNK = [
    *"()[]{}.,:;=!<>~@#$%^&*-+/\\'\"`\n\t\0\u2019\u2212\u00e9\u0130",
    *("**", "//", "1if", "1e999", "9" * 200, "1j", "None", "...", "b'x'", "f'{me}'", "lambda:"),
    *(" is ", " in ", " not ", " for x in ", ":=", "__class__", "me", "blow", "(" * 90, "-" * 250),
]


def expression(words, wanted, chance, depth=0):
    def inner(kind):
        return expression(words, kind, chance, depth + 1)

    who, word = chance.choice(["me", "me", "other", "them"]), chance.choice(WORDS[:1] * 9 + WORDS)
    leaves = [f"{who}.{k}" for k, v in words.figure_attributes.items() if v.type == wanted]
    leaves += [f"blow.{k}" for k, v in words.blow_attributes.items() if v.type == wanted]
    leaves += [k for k, v in words.table_attributes.items() if v.type == wanted]
    if wanted == "truth":
        leaves = [chance.choice(leaves or ["true"]), f"{who}.has({word})", f"me.is_in({word})"]
        branches = [
            lambda: f"{inner('number')} {chance.choice(['==', '!=', '<', '>='])} {inner('number')}",
            lambda: f"({inner('truth')} {chance.choice(['and', 'or'])} {inner('truth')})",
            lambda: f"(not {inner('truth')})",
            lambda: f"{who} == other",
        ]
    else:
        leaves = [chance.choice(leaves), "distance", f"count({word})", f"{who}.carries({word})"]
        leaves += chance.sample(NUMBERS, 4)
        branches = [
            lambda: f"({inner('number')} {chance.choice('+-*/%')} {inner('number')})",
            lambda: f"{chance.choice(['min', 'max'])}({inner('number')}, -{inner('number')})",
            lambda: f"({inner('number')} if {inner('truth')} else {inner('number')})",
            lambda: f"me.{chance.choice(['enemies', 'friends'])}({inner('number')})",
            lambda: "*".join([chance.choice(["1000000", "1e6", "-1e6"])] * chance.choice([2, 17])),
            lambda: f"({inner('number')} / 1e-320)",
        ]
    return chance.choice(branches)() if chance.random() > depth / 3 else chance.choice(leaves)


def damaged(text, chance):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(chance.choice([0, 1, 1, 3])):
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.randint(0, 1)] = [chance.choice(["", *JUNK])]
    return "".join(parts)


def words_of(game):
    load_game(game)
    return VOCABULARIES[game]


@rounds(300, 50_000)
@pytest.mark.parametrize("game", GAMES)
def test_any_text_is_compiled_or_refused(game, rounds):
    words = words_of(game)

    def make(chance):
        wanted = chance.choice(["truth", "number"])
        return wanted, damaged(expression(words, wanted, chance), chance)

    def read(content, _):
        assert compiled(content[1], content[0], words, Names({})).words

    outcome = fuzz(make, read, rounds)
    assert outcome.accepted > rounds / 10
    assert all(mistake.text for mistake in outcome.mistakes)


@rounds(12, 2000)
@pytest.mark.parametrize("game", GAMES)
def test_what_is_accepted_can_be_told_and_played(game, rounds):
    words, lesson = words_of(game), bundled()[f"{game}-lesson"].data

    def make(chance):
        condition, amount = (expression(words, kind, chance) for kind in ("truth", "number"))
        number = chance.choice([key for key, each in words.numbers.items() if not each.choices])
        verb = chance.choice([{"damage": amount}, {"heal": amount}, {"count": "n", "by": amount}])
        return chance.choice(
            [
                {"modifiers": [{"to": number, "add": amount}]},
                {"modifiers": [{"to": number, "add": 1, "if": condition}]},
                {"triggers": [{"when": chance.choice(["turn-starts", "is-hit"]), "then": [verb]}]},
            ]
        )

    def read(rule, _):
        scenario = scenario_from(lesson | {"rules": ["made"], "house_rules": {"made": rule}})
        (told,) = (each for each in all_rules(scenario.game, scenario.rules) if each.id == "made")
        assert told.text.encode()
        play_out(Match(scenario, 1), {}, most_steps=40)

    assert fuzz(make, read, rounds).accepted > rounds / 3

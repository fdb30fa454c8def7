"""Mistakes in own rules, and the text that is written from sound ones."""

import pytest

import rulekeeper
from rulekeeper.documents.scenarios import split, warnings_in
from rulekeeper.engine.mistakes import BadInputError
from tests.own_rules.duel import duel, when

FILE = """game = "skirmish"
table = [12, 12]
figures = [{ id = "ana", side = "red", at = [1, 1], abilities = ["venom"] }]

[statuses.hexed]
modifiers = [{ to = "attack", add = -2 }]

[[abilities.venom.triggers]]
when = "hits"
if = "not other.has('undead') and me.health > 1"
then = [
  { wound = 1, who = "other" },
  { give = "hexed", turns = 2 },
]
"""


@pytest.mark.parametrize(
    ("right", "slip", "line", "meant"),
    [
        ('["venom"]', '["venmo"]', 3, "venom"),
        ('to = "attack"', 'to = "atack"', 6, "attack"),
        ('"hits"', '"hit"', 9, "hits"),
        ("undead", "undaed", 10, "undead"),
        ("other.has", "ohter.has", 10, "other"),
        ("me.health", "me.helth", 10, "health"),
        ("wound =", "wonud =", 12, "wound"),
        ('who = "other"', 'who = "others"', 12, "other"),
        ('give = "hexed"', 'give = "hex"', 13, "hexed"),
        ("turns =", "turn =", 13, "turns"),
    ],
)
def test_a_slip_names_the_file_the_line_and_the_nearest_word(tmp_path, right, slip, line, meant):
    path = tmp_path / "mine.toml"
    path.write_text(FILE.replace(right, slip))
    with pytest.raises(rulekeeper.BadInputError) as caught:
        rulekeeper.load(path)
    first = caught.value.mistakes[0]
    assert (first.file, first.line, first.suggestion) == (str(path), line, meant)


@pytest.mark.parametrize(
    "condition",
    [
        "__import__('os').getcwd() == 'x'",
        "me.__class__ == other",
        "9 ** 9 ** 9 > 1",
        "[1 for each in me] == 1",
        "(lambda: true)()",
        "'a' * 999 == 'b'",
        "1e999 > 1",
        "me.health",
        "me.health = 2",
        "(" * 140 + "true" + ")" * 139,
        "not " * 70 + "true",
        "amount > 1",
    ],
)
def test_a_condition_that_is_code_or_nonsense_is_refused(condition):
    with pytest.raises(rulekeeper.BadInputError) as caught:
        split(duel("skirmish", when("hits", {"wound": 1}, **{"if": condition})))
    assert caught.value.mistakes[0].place == ("abilities", "hers", "triggers", 0, "if")


def test_an_effect_is_refused_at_a_moment_where_it_can_mean_nothing():
    with pytest.raises(rulekeeper.BadInputError, match=r"prevent works only at .*would-be-wounded"):
        split(duel("skirmish", when("hits", {"prevent": True})))


def test_an_effect_that_is_put_off_cannot_prevent_what_is_over_by_then():
    with pytest.raises(rulekeeper.BadInputError, match="prevent comes too late within roam"):
        split(duel("crawl", when("is-attacked", {"roam": 2, "then": [{"prevent": True}]})))


def test_a_tag_that_nothing_reads_draws_a_warning():
    asking = {"modifiers": [{"to": "to-hit", "add": 1, "if": "other.has('hers')"}]}
    assert [warning.place for warning in warnings_in(duel("crawl", {}))] == [("abilities", "hers")]
    assert warnings_in(duel("crawl", {}, asking)) == []


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (
            when("hits", {"wound": "d3", "who": "other"}, **{"if": "not other.has('undead')"}),
            "When this figure hits, if the other figure is not undead, "
            "the other figure takes d3 damage.",
        ),
        (
            when("would-be-wounded", {"roll": "d20", "at_least": 11, "then": [{"prevent": True}]}),
            "When this figure would be wounded, roll d20; on 11 or more, that does not happen.",
        ),
        (
            {"modifiers": [{"to": "armor", "add": 1, "for": "friends", "within": 3}]},
            "Each friend within 3 inches has +1 armor.",
        ),
    ],
)
def test_a_rules_text_is_written_from_its_data(rule, text):
    assert split(duel("skirmish", rule))[2].own[0].text == text


def test_a_house_rules_text_has_this_games_settings():
    wall = {"settings": {"bonus": 1}, "modifiers": [{"to": "armor", "add": "bonus"}]}
    rules = split(
        duel("skirmish", house_rules={"wall": wall}, rules="all", settings={"wall.bonus": -2})
    )[2]
    assert rules.described(rules.own[0]).text == "A figure has -2 armor."


def test_a_fraction_is_refused_where_a_number_is_whole():
    def adding(to):
        return {"game": "skirmish", "abilities": {"x": {"modifiers": [{"to": to, "add": 0.5}]}}}

    assert split(adding("speed"))[2].own[0].modifiers[0].add == "0.5"
    with pytest.raises(BadInputError, match=r"add: must be a whole number, not 0\.5"):
        split(adding("attack"))

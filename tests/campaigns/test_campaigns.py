import tomllib

import jsonschema_rs
import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.campaigns import following, progress_in, progress_of
from rulekeeper.documents.heading import Heading
from rulekeeper.documents.records import match_of, parse_record, record_of
from rulekeeper.documents.scenarios import (
    bundled_campaigns,
    document_of,
    exported,
    find_source,
    given_source,
    scenario_in,
    warnings_of,
    with_rules,
)
from rulekeeper.documents.schemas import campaign_schema
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.games import GAMES
from tests.campaigns.tales import LOSE, WIN, quest


def begun(*chapters, **keys):
    return scenario_in(given_source({"game": "crawl", "chapters": list(chapters), **keys}))


def played(scenario):
    """Each game of a campaign, and how it ends."""
    matches = []
    while isinstance(scenario, Scenario):
        matches.append(Match(scenario, len(matches)))
        play_out(matches[-1], {})
        scenario = following(matches[-1])
    return matches, scenario


def story(matches):
    return [(each.chapter, each.result) for each in progress_in(matches[-1]).story]


def test_a_win_leads_down_the_list():
    matches, ending = played(begun(*({"id": n, "scenario": quest(WIN)} for n in "ab")))
    assert (story(matches), ending.winner) == ([("a", "won"), ("b", "won")], "heroes")


def test_a_loss_is_tried_again_while_tries_last():
    matches, ending = played(begun({"id": "a", "tries": 3, "scenario": quest(LOSE)}))
    assert (story(matches), ending.winner) == ([("a", "lost")] * 3, "monsters")


@pytest.mark.parametrize(("fled", "path"), [(1, "ac"), (0, "abc")])
def test_a_game_changes_a_variable_that_picks_the_way(fled, path):
    first = quest({"set": "fled", "to": fled, "on": "table"}, WIN)
    chapters = [
        {"id": "a", "scenario": first, "next": [{"if": "won and count('fled') > 0", "to": "c"}]},
        *({"id": n, "scenario": quest(WIN)} for n in "bc"),
    ]
    matches, _ = played(begun(*chapters, variables={"fled": 0}))
    assert "".join(chapter for chapter, _ in story(matches)) == path
    assert matches[-1].state.world.count("fled") == fled


def test_an_endless_campaign_counts_up_until_its_most_games():
    way = {"set": {"depth": "count('depth') + 2"}, "say": "Deeper.", "to": "a"}
    matches, ending = played(begun({"id": "a", "scenario": quest(WIN), "next": way}, most_games=3))
    progress = progress_in(matches[-1])
    assert (progress.variables, progress.story[0].said) == ({"depth": 6}, ["Deeper."])
    assert (ending.winner, ending.timed_out) == (None, True)


def test_the_party_keeps_its_gold_and_its_curse():
    cursing = {
        "each": {},
        "then": [{"gain_gold": 5, "who": "other"}, {"give": "cursed", "who": "other"}],
    }
    curse = {"cursed": {"modifiers": [{"to": "ws", "add": -1}]}}
    first = quest(cursing, WIN, statuses=curse)
    matches, _ = played(begun({"scenario": first}, {"scenario": quest(WIN)}, town=False))
    ana = matches[1].state.world.figure("ana")
    assert (ana.gold, [status.id for status in ana.statuses]) == (15, ["cursed"])


def test_the_switches_and_settings_of_the_first_game_hold_for_all():
    scenario = begun({"scenario": quest(WIN)}, {"scenario": quest(WIN)})
    matches, _ = played(with_rules(scenario, ["fewer-counters"], {"fewer-counters.least": 9}))
    rules = matches[1].scenario.rules
    assert (rules.switches, dict(rules.settings)["fewer-counters.least"]) == (
        ("fewer-counters",),
        9,
    )


def test_a_record_holds_the_campaign():
    matches, _ = played(begun(*({"id": n, "scenario": quest(WIN)} for n in "abc")))
    again = match_of(parse_record("game", record_of(matches[1])))
    assert document_of(following(again)) == document_of(matches[2].scenario)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_have_one(game):
    always = {"next": [{"if": "games < 2", "to": "a"}, {"end": "drawn"}]}
    scenario = begun({"id": "a", "scenario": f"{game}-lesson", **always}, game=game)
    matches, ending = played(scenario)
    assert (len(matches), ending.winner) == (2, None)
    assert all(match.state.ending for match in matches)


FILE = """game = "crawl"
[items.lamp]
kind = "{kind}"

[[chapters]]
scenario = "crawl-lesson"
next = [{{ if = "{condition}", to = "{to}" }}]

[[chapters]]
scenario = "{second}"
"""
SOUND = {"kind": "gear", "condition": "won", "to": "cellar", "second": "cellar.toml"}


def on_disk(folder, cellar, **changes):
    (folder / "cellar.toml").write_text(cellar)
    (folder / "tale.toml").write_text(FILE.format(**SOUND | changes))
    return find_source(str(folder / "tale.toml"))


def test_a_campaign_of_several_files_is_exported_as_one(tmp_path):
    text = exported(on_disk(tmp_path, 'map = ["......"]'))
    assert "\n[[chapters]]\n" in text
    plan = progress_of(scenario_in(given_source(tomllib.loads(text)))).plan
    assert [(each.id, "lamp" in each.scenario["items"]) for each in plan.chapters] == [
        ("crawl-lesson", True),
        ("cellar", True),
    ]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"to": "celar"}, r'tale.toml, line 7: chapters\[1\].next\[1\].to: .*"cellar"'),
        ({"condition": "wun"}, r"tale.toml, line 7: chapters\[1\].next\[1\].if: .*won"),
        ({"second": "attic.toml"}, r"tale.toml, line 10: chapters\[2\].scenario: unknown file"),
        ({"second": "../cellar.toml"}, "outside"),
        ({"kind": "gaer"}, "tale.toml, line 3: items.lamp.kind"),
        ({"cellar": 'map = ["......"]\ndrak = true'}, "cellar.toml, line 2: drak"),
        ({"cellar": 'game = "saga"'}, "another game"),
    ],
)
def test_a_mistake_in_any_chapter_is_found_at_once_and_placed(tmp_path, changes, said):
    with pytest.raises(BadInputError, match=said):
        on_disk(tmp_path, **{"cellar": 'map = ["......"]'} | changes)


def test_a_variable_named_bare_is_shown_how_to_be_read():
    with pytest.raises(BadInputError, match=r"read as count\('keeper-fled'\)"):
        begun(
            {"scenario": quest(WIN), "next": {"if": "keeper-fled > 0"}},
            variables={"keeper-fled": 0},
        )


def warnings(*chapters, **keys):
    source = given_source({"game": "crawl", "chapters": list(chapters), **keys})
    return [str(warning) for warning in warnings_of(source)]


def test_it_warns_of_what_is_never_played_or_read():
    ways = [{"if": "count('fmae') > 1", "to": "c"}, {"to": "c"}, {"say": "Too late."}]
    first = {"id": "a", "scenario": quest(WIN), "next": ways}
    assert warnings(first, *({"id": n, "scenario": quest(WIN)} for n in "bc")) == [
        'chapters[1].next[1]: "fmae" is no variable, and the chapter does not count it',
        "chapters[1].next[3]: it is never read, since an earlier way always decides",
        "chapters[2]: nothing leads to it, so it is never played",
    ]


def test_it_warns_of_every_chapter_but_not_of_its_variables():
    asks = quest({"if": "count('fame') > 0", "then": [WIN]}, abilities={"idle": {}})
    (found,) = warnings({"scenario": quest(WIN)}, {"scenario": asks}, variables={"fame": 0})
    assert found.startswith("chapters[2].scenario.abilities.idle: ")


def test_what_all_share_draws_a_warning_only_if_no_chapter_has_a_use_for_it():
    asks = quest({"each": {"if": "other.has('marked')"}, "then": [WIN]})
    plain, shared = {"scenario": quest(WIN)}, {"abilities": {"marked": {}}}
    assert warnings(plain, {"scenario": asks}, **shared) == []
    assert len(warnings(plain, plain, **shared)) == 1


def test_the_schema_takes_a_campaign_and_refuses_a_wrong_key(tmp_path):
    check = jsonschema_rs.Draft202012Validator(campaign_schema(Heading, "crawl"))
    whole = exported(on_disk(tmp_path, 'map = ["......"]'))
    ours = [path.read_text() for path in bundled_campaigns("crawl").values()]
    for text in (FILE.format(**SOUND), whole, *ours):
        check.validate(tomllib.loads(text))
    assert not check.is_valid({"game": "crawl", "chapters": [{"scenario": "a", "tires": 2}]})

"""A study of a campaign plays each one to its end."""

import json

from rulekeeper.documents.records import match_of, open_record
from rulekeeper.documents.scenarios import document_of
from rulekeeper.lab import folder, study
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing import games
from rulekeeper.lab.report import page, results
from rulekeeper.lab.report.watching import worth_watching
from tests.campaigns.test_campaigns import LOSE, WIN, begun, quest
from tests.lab.arena import PACK, arena, studied
from tests.lab.test_served import STUDIES, finished
from tests.table.seats import upload

PIT = {key: value for key, value in arena().items() if key not in ("game", "title", "rules")}


def test_the_winner_is_the_campaigns_and_every_game_is_counted_and_kept(tmp_path):
    campaign = begun({"scenario": quest(WIN)}, {"scenario": quest(LOSE), "tries": 2})
    folder.set_up(tmp_path, study.study_of(comparisons.one_scenario(campaign), campaign, 2, 0, {}))
    tally = folder.run(tmp_path, 1, records=tmp_path)
    found = results.as_json(tally)
    assert found["wins"] == {"heroes": 0, "monsters": 2}
    assert found["says"].startswith("Of 2 campaigns")
    matches = [match_of(open_record(path)) for path in tmp_path.glob("game-*.jsonl")]
    assert len({match.seed for match in matches}) == 6
    assert found["steps"] == sum(len(match.entries) - 1 for match in matches)
    assert "That was game 3 of 3" in page.report_page(tally)


def test_a_rule_that_bites_only_in_a_later_game_is_measured_and_watched_there(tmp_path):
    curse = {"triggers": [{"when": "hits", "then": [LOSE]}]}
    campaign = begun({"scenario": quest(WIN)}, {"scenario": PIT}, scenario_rules={"curse": curse})
    tally = studied(
        tmp_path, comparisons.one_rule, "curse", games=6, document=document_of(campaign)
    )
    off, on = (arm.wins["heroes"] for arm in tally.arms)
    assert off > on == 0
    (pair,) = worth_watching(tally)["pairs"]
    assert all("That was game 2 of 2" in game["ending"] for game in pair["games"])


def test_a_stall_in_any_game_is_a_stall(tmp_path, monkeypatch):
    whole = games.play_out
    monkeypatch.setattr(games, "play_out", lambda m, bots: m.seed == "0.0" and whole(m, bots))
    campaign = document_of(begun({"scenario": quest(WIN)}, {"scenario": PIT}))
    (arm,) = studied(tmp_path, comparisons.one_scenario, games=1, document=campaign).arms
    assert (arm.stalled, arm.wins.total()) == (1, 0)


def test_the_page_adds_a_pack_to_the_hosts_own_campaign(server):
    tale = {"game": "crawl", "title": "Tale", "chapters": [{"scenario": PIT}]}
    key = upload(server, json.dumps(tale), "tale.json")["card"]["id"]
    wish = {"question": "rule", "scenario": key, "pack": PACK, "rule": "home-ground", "games": 2}
    with server.client() as host:
        found = finished(host, host.post(STUDIES, json=wish).json()["id"])
    assert (found["unit"], found["uses"]["home-ground"]["fired"] > 0) == ("campaign", True)

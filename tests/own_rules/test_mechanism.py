"""What holds of own rules in every game."""

import pytest

import rulekeeper
from rulekeeper.engine.data import to_plain
from rulekeeper.games import GAMES
from tests.own_rules.duel import duel, ruling, when

every_game = pytest.mark.parametrize("game", GAMES)
BONUS = {"crawl": "to-hit", "saga": "attack", "skirmish": "attack"}


def played(position, until, seed=1):
    """Takes every hint until the log, as the last side hears it, satisfies `until`."""
    game = rulekeeper.load(position).start(seed)
    side = game.scenario.sides[-1]
    while not game.over and not until(game.log(side)):
        game.apply(game.questions[0].hint())
    return game, game.log(side)


@every_game
def test_a_modifier_is_a_term_that_cites_its_ability(game):
    answer = ruling(game, {"modifiers": [{"to": BONUS[game], "add": 1}]})
    assert [abs(r["value"]) for r in answer["reasons"] if r["rule"] == "hers"] == [1]
    assert answer["kill"] > ruling(game)["kill"]


@every_game
def test_preventing_every_wound_leaves_no_chance_of_a_kill(game):
    assert ruling(game, orc=when("would-be-wounded", {"prevent": True}))["kill"] == 0
    assert ruling(game, orc=when("would-die", {"prevent": True}))["kill"] == 0
    assert ruling(game, orc=when("is-attacked", {"prevent": True}))["kill"] == 0


@every_game
def test_what_is_optional_is_declined_in_a_ruling(game):
    slay = {"kill": "other"}
    plain = ruling(game)["kill"]
    assert ruling(game, when("hits", slay))["kill"] > plain
    assert ruling(game, when("hits", slay, optional=True))["kill"] == pytest.approx(plain)
    assert ruling(game, when("hits", {"may": "slay", "then": slay}))["kill"] == pytest.approx(plain)


@every_game
def test_a_refusal_cites_its_rule(game):
    answer = ruling(game, orc={"forbids": [{"what": "being-attacked"}]})
    assert (answer["legal"], answer["reasons"][0]["rule"]) == (False, "his")


def test_a_change_is_made_to_damage_that_is_past_lethal():
    """With 1 Wound and one fewer from each blow, it must die as one with 2 Wounds does at once."""
    no_second_blow = when("attacks", {"prevent": True}, **{"if": "blow.free"})
    softened = when("would-be-wounded", {"change": -1})
    thick, plain = (duel("crawl", no_second_blow, no_second_blow) for _ in range(2))
    thick["abilities"]["his"] = {"triggers": softened["triggers"] + no_second_blow["triggers"]}
    thick["figures"][1]["wounds"], plain["figures"][1]["wounds"] = 1, 2
    question = {"ask": "attack", "figure": "ana", "target": "orc"}
    assert rulekeeper.ask(thick, question)["kill"] == pytest.approx(
        rulekeeper.ask(plain, question)["kill"]
    )


def test_a_condition_on_the_face_tells_apart_faces_that_mean_the_same():
    only_on_three = when("after-attack-roll", {"succeed": True}, **{"if": "roll == 3"})
    assert ruling("skirmish", only_on_three)["hit"] == pytest.approx(0.55)


def test_a_roll_is_made_again_only_once_however_many_rules_would():
    twice = {"triggers": when("misses", {"reroll": True})["triggers"] * 2}
    assert ruling("skirmish", twice)["hit"] == pytest.approx(0.75)


def test_an_amount_can_be_dice():
    """A hit downs the orc; d4 - 2 is a further wound half the time, and a critical kills anyway."""
    answer = ruling("skirmish", when("hits", {"wound": "d4 - 2", "who": "other"}))
    assert answer["kill"] == pytest.approx(0.025 + 0.475 / 2)


@every_game
def test_two_rules_that_answer_each_other_do_not_loop(game):
    thorns = when("is-wounded", {"heal": 1}, {"wound": 1, "who": "other"})
    assert 0 < ruling(game, thorns, thorns)["kill"] < 1


def test_a_rule_that_explodes_is_stopped_by_name_and_the_game_goes_on():
    crowd = [
        {
            "id": f"m{n}",
            "side": ("red", "blue")[n % 2],
            "at": [1 + n % 10, 1 + n // 10],
            "health": 900,
        }
        for n in range(40)
    ]
    echo = when("is-wounded", {"each": {}, "then": [{"wound": 1, "who": "other"}]})
    position = duel("skirmish", figures=crowd, house_rules={"echo": echo}, rules=["echo"])
    game, log = played(position, lambda log: any(event.kind == "stopped" for event in log))
    assert "The rule Echo is stopped" in " ".join(event.text for event in log)
    assert game.questions


@every_game
def test_a_status_lasts_its_turns_and_a_limit_holds(game):
    rules = {
        "hush": {"forbids": [{"what": "attacking"}]},
        "glow": when(
            "turn-starts",
            {"give": "lit", "turns": 2},
            limit="once-per-game",
            **{"if": "me.id == 'ana'"},
        ),
    }
    position = duel(
        game,
        statuses={"lit": when("turn-ends", {"say": "{me} glows."})},
        house_rules=rules,
        rules=list(rules),
    )
    _, log = played(position, lambda log: sum(event.kind == "turn" for event in log) > 9)
    told = [event.text for event in log if event.kind in ("status", "note")]
    assert told == ["Ana gains Lit for 2 turns.", "Ana glows.", "Ana glows.", "Lit ends for Ana."]


@every_game
def test_a_blow_that_would_kill_ends_no_status_of_its_maker(game):
    lit = when("game-starts", {"give": "lit"})
    undying = when("would-die", {"prevent": True}, {"say": "{me} lives on."})
    undying["forbids"] = [{"what": "attacking"}, {"what": "moving"}]
    position = duel(
        game, lit, undying, statuses={"lit": {"modifiers": {"to": BONUS[game], "add": 1}}}
    )
    if game == "skirmish":  # Just enough damage would only knock it down.
        position["figures"][0]["melee"] = {"attack": 3, "damage": 9}
    _, log = played(position, lambda log: any("lives on" in event.text for event in log))
    told = [event.text for event in log if event.kind in ("status", "note")]
    assert told == ["Ana gains Lit.", "Orc lives on."]


@every_game
def test_an_action_is_offered_once_and_does_what_it_says(game):
    zap = {
        "cost": "free",
        "limit": 1,
        "target": {"side": "enemy"},
        "then": [{"wound": 1, "who": "other"}],
    }
    playing = rulekeeper.load(
        duel(game, {"title": "Zap", "actions": [zap]}, {"forbids": {"what": "attacking"}})
    ).start(1)

    def uses():
        return [o for q in playing.questions for o in q.offers if o.kind.endswith("use-ability")]

    while not uses():
        playing.apply(playing.questions[0].hint())
    (use,) = uses()
    assert "Zap" in use.label
    assert use.label.endswith("Orc")
    playing.apply(use)
    assert [e.amount for e in playing.log(playing.scenario.sides[0]) if e.kind == "damage"] == [1]
    assert uses() == []


@every_game
def test_a_rule_can_end_the_game_and_others_still_have_their_last_word(game):
    first = rulekeeper.load(duel(game)).sides[0]
    rules = {
        "time": when("round-starts", {"win": first}),
        "bow": when("game-ends", {"say": "Curtain."}),
    }
    over, log = played(duel(game, scenario_rules=rules), lambda _: False)
    assert over.winner == first
    assert [event.kind for event in log[-2:]] == ["note", "end"]


@pytest.mark.parametrize("game", ["crawl", "saga"])
def test_a_secret_rule_is_no_part_of_what_the_heroes_know(game):
    hide = {"secret": True, **when("would-be-wounded", {"prevent": True})}
    worlds = (
        rulekeeper.load(each).start(1).world("heroes")
        for each in (duel(game, orc=hide), duel(game))
    )
    assert to_plain(next(worlds)) == to_plain(next(worlds))


@pytest.mark.parametrize("is_read", [True, False])
def test_a_secret_count_is_known_only_if_the_players_odds_turn_on_it(is_read):
    alarm = {"secret": True, **when("game-starts", {"count": "alarm", "on": "table"})}
    wary = {"modifiers": [{"to": "to-hit", "add": "count('alarm')" if is_read else 1}]}
    position = duel("crawl", scenario_rules={"watch": alarm, "wary": wary})
    playing = rulekeeper.load(position).start(1)
    while not playing.world("monsters").count("alarm"):
        playing.apply(playing.questions[0].hint())
    assert playing.world("heroes").count("alarm") == is_read
    assert "watch" not in {reason.rule for e in playing.log("heroes") for reason in e.reasons}


def test_the_ability_of_a_monster_that_has_not_been_met_is_not_known():
    position = duel("crawl", orc={"title": "Petrify", **when("hits", {"kill": "other"})})
    position["sections"] = [{"rect": [0, 0, 1, 1]}, {"rect": [1, 0, 3, 1]}]
    position["doors"] = [{"between": [[0, 0], [1, 0]]}]
    game = rulekeeper.load(position).start(1)
    assert "Petrify" in str(to_plain(game.world("monsters")))
    assert "Petrify" not in str(to_plain(game.world("heroes")))


def test_a_house_rule_is_a_switch_that_the_lab_measures():
    edge = {
        "settings": {"bonus": 8},
        "modifiers": [{"to": "attack", "add": "bonus", "if": "me.side == 'red'"}],
    }
    position = duel("skirmish", house_rules={"edge": edge})
    del position["rules"]
    scenario = rulekeeper.load(position)
    assert ("edge" in scenario.rules, scenario.settings["edge.bonus"]) == (True, 8)
    assert rulekeeper.compare(scenario, "edge", games=60)["difference"]["estimate"] > 0

"""What a review says of a decision, and playing on from it."""

import re
from itertools import pairwise

import pytest

from rulekeeper.bots import play_out
from rulekeeper.bots.review import Slip
from rulekeeper.documents.records import record_of
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.game import Advice
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Choose, State
from rulekeeper.games import load_presenter
from rulekeeper.games.saga.combat.resolve import Guarding
from rulekeeper.games.saga.turns.overlord_turn import ChoosingTile
from rulekeeper.games.skirmish.movement.rout import OfferRally
from rulekeeper.table.session.registry import new_table
from rulekeeper.table.session.seating import seated
from rulekeeper.table.session.seats import leave_to_a_person
from rulekeeper.table.views import review
from tests.table.seats import Seat, upload


@pytest.fixture(scope="module")
def saga():
    play_out(match := Match(load_scenario("saga-lesson"), 1), {"heroes": "beginner"})
    return match


def table_of(match):
    side = next(iter(match.game.sides))
    return new_table("A game", match, seated(match.game.roles(match.state.world), {}, side))


def entry_of(match, holds):
    """The first decision for which it holds, given the entry before it and its role."""
    return next(
        number
        for number, entry in enumerate(match.entries)
        if isinstance(entry.given, Decision) and holds(match.entries[number - 1], entry.given.role)
    )


def played_on(server, match, entry, players):
    """The host's seat in the branch. The first game must stay as it was."""
    made = upload(server, record_of(match), "over.jsonl")["game"]
    game = f"/api/host/games/{made['id']}"
    with server.client() as host:
        assert host.patch(game, json={"players": players}).is_success
        before = host.get(game).json(), host.get(f"{game}/export").content
        wish = {"side": "heroes", "frame": 0, "decision": entry}
        branch = host.post(f"{game}/branch", json=wish).json()
        assert (host.get(game).json(), host.get(f"{game}/export").content) == before
        lines = host.get(f"/api/host/games/{branch['id']}/export").content.splitlines()
        assert len(lines) == entry + len(record_of(match).splitlines()) - len(match.entries)
        for wrong in (len(match.entries), entry_of_a_roll(match)):
            assert host.post(f"{game}/branch", json=wish | {"decision": wrong}).is_client_error
    return Seat(server, branch["token"])


def entry_of_a_roll(match):
    return next(n for n, e in enumerate(match.entries) if n and not isinstance(e.given, Decision))


def test_the_host_takes_a_bots_place_at_a_decision_that_has_no_frame(server, saga):
    entry = entry_of(saga, lambda before, role: role == "overlord" and not before.events)
    view = played_on(server, saga, entry, {"overlord": "planner"}).view()
    assert (view["sides"], view["question"]["yours"]) == (["overlord"], True)
    assert [seat["bot"] for seat in view["seats"] if seat["roles"]] == ["", "planner"]


def test_a_standing_order_does_not_make_the_decision_again(saga):
    entry = entry_of(saga, lambda before, role: role != "overlord" and before.state.waiting.topic)
    topic = saga.entries[entry - 1].state.waiting.topic
    play_out(begun := Match(saga.scenario, 1), {"heroes": "beginner"}, entry - 1)
    table = table_of(begun)
    table.seating.seats["me"].orders = {topic: "*", "Another": "*"}
    leave_to_a_person(table, saga.entries[entry].given.role)
    assert table.seating.seats["me"].orders == {"Another": "*"}


def told(monkeypatch, match, entry, then=None):
    """What the review says, were that decision both the costliest and the better one."""
    made, view = match.entries[entry].given, match.entries[entry - 1].state
    slip = Slip(entry, view, made, Advice(made.action, 0, "", then))
    monkeypatch.setattr(review, "costliest", lambda match, side: [slip])
    return review.review(table_of(match), next(iter(match.game.sides)), "")["slips"][0]


def test_an_answer_that_names_nobody_has_its_question_and_its_figure(monkeypatch, saga):
    entry = entry_of(saga, lambda before, role: role != "overlord" and before.state.waiting.topic)
    slip = told(monkeypatch, saga, entry)
    assert slip["question"].endswith("Guard?")
    assert slip["pieces"] == [saga.entries[entry - 1].state.waiting.blow.target]


def test_the_overlords_tiles_and_guards_are_marked(monkeypatch, saga):
    entry = entry_of(saga, lambda before, role: isinstance(before.state.waiting, ChoosingTile))
    tile = saga.entries[entry].given.action.tile
    on_it = [figure.id for figure in saga.entries[entry].state.world.on_tile(tile) if figure.zone]
    assert on_it
    assert told(monkeypatch, saga, entry)["pieces"] == [f"tile:{tile}", *on_it]

    entry = entry_of(
        saga, lambda before, role: role == "overlord" and isinstance(before.state.waiting, Guarding)
    )
    assert told(monkeypatch, saga, entry)["pieces"] == [
        saga.entries[entry - 1].state.waiting.blow.target
    ]


def test_a_skirmish_question_about_a_model_marks_it():
    view = State(Match(load_scenario("skirmish-lesson"), 1).state.world, (OfferRally("marshal"),))
    assert load_presenter("skirmish").marked(view, Choose("rally")).pieces == ["marshal"]


def test_a_trap_is_marked_on_its_square(monkeypatch):
    for seed in range(20):
        play_out(match := Match(load_scenario("the-broken-span"), seed), {})
        laid = [
            (number, entry.given.action.option)
            for number, entry in enumerate(match.entries)
            if isinstance(entry.given, Decision)
            and getattr(entry.given.action, "option", "").startswith("trap:")
        ]
        if laid:
            break
    entry, option = laid[0]
    slip = told(monkeypatch, match, entry)
    assert slip["choice"].label == "A trap on the marked spot"
    assert slip["path"] == [tuple(int(each) + 0.5 for each in option[5:].split(","))]


def test_what_command_points_are_spent_for_is_told_and_marked(monkeypatch):
    play_out(match := Match(load_scenario("skirmish-lesson"), 1), {})
    entry, then = next(
        (number, after.given.action)
        for number, (paid, after) in enumerate(pairwise(match.entries))
        if isinstance(paid.given, Decision)
        and paid.given.action.label(paid.state.world).endswith("to move freely")
    )
    slip = told(monkeypatch, match, entry, then)
    assert re.search("to move freely. Then: .* to the marked spot", slip["choice"].label)
    assert slip["path"]

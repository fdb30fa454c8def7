"""Two games that differ only in a secret send a player the very same bytes."""

import random

import pytest

from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import IllegalError
from rulekeeper.engine.steps import Roll
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.turns.menu import Turn
from rulekeeper.scene.presenter import Pointer
from rulekeeper.table.http.replies import encode
from rulekeeper.table.session import autoplay, commands
from rulekeeper.table.session.seating import seated
from rulekeeper.table.session.table import Table
from rulekeeper.table.views import history
from rulekeeper.table.views.hint import hint
from rulekeeper.table.views.seat import Focus, preview, seat_view

HALL = {"id": "hall", "rect": [0, 0, 6, 4]}
VAULT = {"id": "vault", "rect": [6, 0, 3, 2], "quest": True, "monsters": ["orc"]}
CELL = {"id": "cell", "rect": [6, 2, 3, 2]}
DOOR = {"between": [[5, 0], [6, 0]]}
HERO = {"id": "ana", "side": "heroes", "at": [0, 0], "profile": "brannoc", "items": []}
CRYPT = {
    "game": "crawl",
    "title": "The crypt",
    "map": ["." * 9] * 4,
    "walls": [[6, 0, 6, 4], [6, 2, 9, 2]],
    "doors": [DOOR],
    "sections": [HALL, VAULT, CELL],
    "figures": [HERO, {"id": "bo", "side": "heroes", "at": [0, 1], "profile": "ysolde"}],
    "hint_after": 0,
}
SECRETS = {
    "a monster in an unentered room": (
        {},
        {"sections": [HALL, VAULT | {"monsters": ["ogre", "goblin", "goblin"]}, CELL]},
    ),
    "a secret door": ({}, {"doors": [DOOR, {"between": [[5, 3], [6, 3]], "secret": True}]}),
    "the size of what is unexplored": ({}, {"map": ["." * 20] * 4}),
    "an item in a chest": tuple(
        {"chests": [{"at": [5, 2], "items": [item]}]} for item in ("warding-ring", "keen-sword")
    ),
    "a trap": ({}, {"traps": [{"at": [5, 1], "kind": "spike"}]}),
    "the GM's notes": ({}, {"notes": "The butler did it."}),
    "the GM's counters": ({"counters": ["trap", "fate"]}, {"counters": ["ambush", "escape"]}),
}
SAFE = [(x + 0.5, y + 0.5) for x in range(4) for y in range(4)]
EVERYWHERE = [(x + 0.5, y + 0.5) for x in range(-1, 11) for y in range(-1, 5)]


def table_of(change, seed=1):
    match = Match(scenario_from(CRYPT | change), seed)
    roles = match.game.roles(match.state.world)
    table = Table("game", "The crypt", match, seated(roles, {"monsters": "friend-1"}, "heroes"))
    let_the_gm_pass(table)
    return table


def let_the_gm_pass(table):
    autoplay.run_on(table)
    while table.asked and table.asked[0].side == "monsters":
        step, world = table.state.waiting, table.state.world
        table.apply(Decision("monsters", step.default(world, "monsters")))
        autoplay.run_on(table)


def all_that_is_sent(table, seat, points):
    """Scenes, routes, odds, refusals, hints, ids, logs, replays and exports."""
    focus, side = Focus(), table.side_of(seat)
    sent = [
        seat_view(table, seat, focus),
        history.frame(table, history.open_sides(table, seat), "monsters", 999, focus),
    ]
    for tool in ["", *(tool.id for tool in sent[0]["scene"].tools)]:
        sent += [preview(table, seat, Focus("", tool), Pointer(at), False) for at in points]
    if table.roles_of(seat):
        sent.append(hint(table, seat))
    return encode(sent) + history.record_known_to(table, side)


def assert_alike(tables, points):
    for seat in ("me", "spectators"):
        one, other = (all_that_is_sent(t, t.seating.seats[seat], points) for t in tables)
        assert one.split(b",") == other.split(b",")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_that_a_player_or_a_spectator_is_sent(secret, seed):
    tables, chance = [table_of(change, seed) for change in SECRETS[secret]], random.Random(seed)
    assert tables[0].state != tables[1].state
    for _ in range(8):
        assert_alike(tables, chance.sample(EVERYWHERE, 5))
        me = tables[0].seating.seats["me"]
        aimed = preview(tables[0], me, Focus(), Pointer(chance.choice(SAFE)), False)
        step, role = tables[0].view("heroes").waiting, tables[0].asked[0].id
        usual = [Decision(role, step.default(tables[0].view("heroes").world, role))]
        decisions = aimed.choices[0].decisions[:1] if aimed and aimed.choices else usual
        for table in tables:
            commands.play(table, table.seating.seats["me"], decisions)
            let_the_gm_pass(table)


def test_the_dice_to_come_change_nothing_that_is_sent():
    tables = [table_of({}, seed=1)] * 2
    tables[1] = tables[0].draft()
    tables[1].match = Match(tables[0].match.scenario, "other dice")
    for entry in tables[0].match.entries[1:]:
        tables[1].match.append(entry)
    assert not isinstance(tables[1].state.waiting, Roll)
    assert_alike(tables, EVERYWHERE)


@pytest.mark.parametrize("secret", ["a monster in an unentered room", "the GM's counters"])
def test_the_gm_does_see_the_difference(secret):
    tables = [table_of(change) for change in SECRETS[secret]]
    one, other = (encode(seat_view(t, t.seating.seats["friend-1"], Focus())) for t in tables)
    assert one != other


def test_walking_through_a_secret_door_is_refused_as_through_a_wall():
    refusals = []
    for table in map(table_of, SECRETS["a secret door"]):
        me = table.seating.seats["me"]
        while not isinstance(table.state.waiting, Turn):
            commands.play(table, me, hint(table, me)["choice"].decisions)
            let_the_gm_pass(table)
        role = table.asked[0].id
        with pytest.raises(IllegalError) as refused:
            commands.play(table, me, [Decision(role, Move(role, (6, 3)))])
        refusals.append(refused.value.objections)
    assert refusals[0] == refusals[1]

"""A rule that brings models may fill the table for a long way round."""

from rulekeeper.games.skirmish.movement.walk import Walk
from tests.own_rules.duel import CARD
from tests.script import Script


def test_a_model_whose_path_is_taken_finds_room_however_far_off():
    crowd = [
        {"id": f"m{x}-{y}", "side": "blue", "at": [x + 0.5, y + 0.5], **CARD}
        for x in range(10)
        for y in range(12)
    ]
    ana = {"id": "ana", "side": "red", "at": [20, 6], **CARD}
    position = {"game": "skirmish", "rules": [], "table": [24, 12], "figures": [ana, *crowd]}
    world = Script.of_scenario(position | {"points": 200}).world
    world = world.with_figure(world.figure("ana").moved((0.5, 6.5)))
    paused = Walk("ana", ((0.5, 6.5), (0.5, 7.5)), forced=True, ahead=(), halted=True)
    *others, ana = sorted(Script.of_steps(world, paused).world.figures, key=lambda f: f.id == "ana")
    assert 10 < ana.at[0] < 11.5
    assert min(map(ana.gap, others)) > -0.02

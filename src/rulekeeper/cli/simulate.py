"""`simulate`: bots play whole games."""

import dataclasses
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulekeeper.cli.output import AsJson, print_json, remark
from rulekeeper.engine.mistakes import BadInputError, unknown

if TYPE_CHECKING:
    from rulekeeper.engine.game import Scenario


def simulate(
    scenario: Annotated[str, typer.Argument(help="A bundled id, or a file.")],
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes; by default one a core.")
    ] = None,
    bot: Annotated[list[str] | None, typer.Option(help="SIDE=BOT, such as heroes=random.")] = None,
    rules: Annotated[str | None, typer.Option(help="Switches: a,b or all or none.")] = None,
    record: Annotated[Path | None, typer.Option(help="A folder for each game's record.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole games."""
    from rich.console import Console
    from rich.progress import track

    from rulekeeper.lab.simulate import Batch, Tally, play_games

    chosen = scenario_under(scenario, rules)
    batch = Batch.of(chosen, seed=seed, bots=bots_named(chosen, bot or []), records=record)
    if record:
        record.mkdir(parents=True, exist_ok=True)
    tally = Tally(dict.fromkeys(chosen.game.sides, 0))
    outcomes = play_games(batch, range(games), min(games, workers or os.cpu_count() or 1))
    for outcome in track(outcomes, "Playing", games, console=Console(stderr=True), transient=True):
        tally.add(outcome)
    if as_json:
        print_json(dataclasses.asdict(tally))
        return
    print(f"{chosen.title}: {games} games")
    for side, wins in tally.wins.items():
        print(f"  {chosen.game.sides[side]} won {wins} ({wins / games:.0%})")
    print(f"  {tally.draws} drawn, {tally.timed_out} ran to the limit, {tally.stalled} stalled")


def scenario_under(name: str, rules: str | None) -> "Scenario":
    from rulekeeper.scenarios import load_scenario, with_rules

    scenario = load_scenario(name)
    if rules is None:
        return scenario
    named = [word.strip().lower() for word in rules.split(",") if word.strip()]
    scenario = with_rules(scenario, named)
    if named != ["all"] and (more := [s for s in scenario.rules.switches if s not in named]):
        remark(f"Also on, since those rules need it: {', '.join(more)}.")
    return scenario


def bots_named(scenario: "Scenario", pairs: list[str]) -> dict[str, str]:
    from rulekeeper.bots import BOTS

    bots = {}
    for pair in pairs:
        side, _, name = pair.lower().partition("=")
        if side not in scenario.game.sides:
            raise BadInputError(
                f"--bot takes SIDE=BOT: {unknown('side', side, scenario.game.sides)}"
            )
        if name not in BOTS:
            raise BadInputError(f"--bot takes SIDE=BOT: {unknown('bot', name, BOTS)}")
        bots[side] = name
    return bots

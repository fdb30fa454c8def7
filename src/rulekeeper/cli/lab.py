"""The lab's commands, in which bots play many games."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from rulekeeper.cli.output import AsJson
from rulekeeper.cli.study_flags import MOST_GAMES, Flags, Scheduler, Workers
from rulekeeper.engine.mistakes import BadInputError

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A bundled id, or a file.")]


def _with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer the fields of `Flags` in place of a command's first parameter."""

    @wraps(command)
    def gathered(**given: Any) -> None:
        command(Flags(**{field.name: given.pop(field.name) for field in fields(Flags)}), **given)

    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [*own, *inspect.signature(Flags).parameters.values()]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered


@_with_flags
def simulate(flags: Flags, scenario: ScenarioName) -> None:
    """Let bots play whole games."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.plans.comparisons import one_scenario

    chosen, _ = scenario_under(scenario, flags)
    conduct(one_scenario(chosen), chosen, flags)


@_with_flags
def compare(
    flags: Flags,
    scenario: ScenarioName,
    other: Annotated[str, typer.Argument(help="A second scenario, in place of --rule.")] = "",
    rule: Annotated[
        str, typer.Option(metavar="ID", help="The switch, ability, status or scenario rule to try.")
    ] = "",
) -> None:
    """Measure one rule, or one scenario against another."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.plans.comparisons import one_rule, two_scenarios

    if bool(rule) == bool(other):
        raise BadInputError("Give either --rule ID or a second scenario.")
    chosen, settings = scenario_under(scenario, flags, rule)
    if rule:
        conduct(one_rule(chosen, rule, settings), chosen, flags)
    else:
        conduct(two_scenarios(chosen, scenario_under(other, flags)[0]), chosen, flags)


@_with_flags
def rank(
    flags: Flags,
    scenario: ScenarioName,
    pairs: Annotated[
        str, typer.Option(metavar="LIST", help="Try only these switches, alone and two by two.")
    ] = "",
) -> None:
    """Rank all of a game's switches by their effect."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.plans.comparisons import every_rule

    chosen, settings = scenario_under(scenario, flags, "all")
    conduct(every_rule(chosen, settings, pairs.replace(",", " ").split()), chosen, flags)


@_with_flags
def vary(
    flags: Flags,
    scenario: ScenarioName,
    key: Annotated[str, typer.Argument(help="A setting, or a value such as figures.ana.ws.")],
    values: Annotated[str, typer.Argument(help="A list such as 1,2,4, or a range such as 1..5.")],
    rule: Annotated[
        str, typer.Option(metavar="ID", help="Measure this rule's effect at each value.")
    ] = "",
) -> None:
    """Try a setting, or a value of the scenario, over a range."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.plans.comparisons import over_values
    from rulekeeper.lab.plans.values import values_in

    chosen, settings = scenario_under(scenario, flags, rule, key.partition(".")[0])
    conduct(over_values(chosen, key, values_in(values), rule, settings), chosen, flags)


@_with_flags
def balance(
    flags: Flags,
    scenario: ScenarioName,
    key: Annotated[str, typer.Argument(help="A setting, or a value such as figures.ana.ws.")],
    span: Annotated[str, typer.Argument(metavar="LOW..HIGH", help="A range such as 4..12.")],
    target: Annotated[
        float, typer.Option(metavar="PERCENT", help="The share of wins to aim at.")
    ] = 50,
) -> None:
    """Find the value of a number that evens a scenario."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.plans.searches import to_balance

    chosen, settings = scenario_under(scenario, flags, key.partition(".")[0])
    conduct(to_balance(chosen, key, span, target, settings), chosen, flags)


@_with_flags
def price(
    flags: Flags,
    card: Annotated[str, typer.Argument(help="A skirmish profile: ours, or from --pack.")],
    scenario: Annotated[
        str, typer.Argument(help="A scenario whose cards and switches to use.")
    ] = "",
) -> None:
    """Find what a skirmish card is worth in points."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.plans.searches import CARDS_FROM, to_price

    chosen, _ = scenario_under(scenario or CARDS_FROM, flags)
    conduct(to_price(chosen, card), chosen, flags)


def resume(
    folder: Annotated[Path, typer.Argument(help="A study's folder, as --out made it.")],
    afresh: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Play it all again, into this new folder."),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Finish a study that was stopped, and write its report."""
    from rulekeeper.cli.studies import carry_on, start_afresh

    flags = Flags(workers=workers, scheduler=scheduler, as_json=as_json, out=afresh or folder)
    (start_afresh if afresh else carry_on)(folder, flags)


def watch(
    folder: Annotated[Path, typer.Argument(help="A study's folder, as --out made it.")],
    game: Annotated[int, typer.Argument(min=1, max=MOST_GAMES, help="The game's number.")],
    versions: Annotated[
        str, typer.Option(metavar="LIST", help="One or two, by number; by default the first two.")
    ] = "",
    rule: Annotated[
        str, typer.Option("--from", metavar="ID", help="Begin where this rule comes up.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Write a page that shows one game of a study, or one pair."""
    from rulekeeper.cli.studies import show_game

    show_game(folder, game, versions, rule, as_json=as_json)

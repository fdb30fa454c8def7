"""`simulate`, `compare`, `rank`, `vary` and `resume`: bots play many games."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from rulekeeper.cli.output import AsJson
from rulekeeper.engine.mistakes import BadInputError

MOST_GAMES, MOST_WORKERS = 10_000_000, 256
ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A bundled id, or a file.")]
Workers = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=MOST_WORKERS, help="By default, one to a core."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A dask scheduler to play on.")
]


def _storable(seed: int) -> int:
    """Checked here, since a range on the option would print its 19 digits twice in the help."""
    if abs(seed) > 2**62:
        raise typer.BadParameter("it is too large.")
    return seed


@dataclass
class Flags:
    """The flags that every study takes."""

    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_GAMES, help="Of each version.")
    ] = 100
    seed: Annotated[int, typer.Option(metavar="N", callback=_storable, help="Fixes every die.")] = 0
    workers: Workers = None
    bot: Annotated[
        list[str] | None, typer.Option(metavar="SIDE=BOT", help="As in heroes=random.")
    ] = None
    rules: Annotated[
        str | None, typer.Option(metavar="LIST", help="a,b or all or none, or a saved set.")
    ] = None
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=N", help="A rule's number, as in darkness.penalty=3."),
    ] = None
    side: Annotated[
        str,
        typer.Option(
            "--side", metavar="SIDE", help="Whose win rate to report; by default the first's."
        ),
    ] = ""
    record: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For each game's record.")
    ] = None
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For the report, CSV and JSON.")
    ] = None
    scheduler: Scheduler = None
    as_json: AsJson = False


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
    from rulekeeper.lab.study import one_scenario

    chosen = scenario_under(scenario, flags)
    conduct(one_scenario(chosen), chosen, flags)


@_with_flags
def compare(
    flags: Flags,
    scenario: ScenarioName,
    other: Annotated[str, typer.Argument(help="A second scenario, in place of --rule.")] = "",
    rule: Annotated[str, typer.Option(metavar="ID", help="The switch to try off and on.")] = "",
) -> None:
    """Measure one house rule, or one scenario against another."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.study import one_rule, two_scenarios

    if bool(rule) == bool(other):
        raise BadInputError("Give either --rule ID or a second scenario.")
    chosen = scenario_under(scenario, flags, rule.lower())
    if rule:
        conduct(one_rule(chosen, rule.lower()), chosen, flags)
    else:
        conduct(two_scenarios(chosen, scenario_under(other, flags)), chosen, flags)


@_with_flags
def rank(flags: Flags, scenario: ScenarioName) -> None:
    """Rank all of a game's switches by their effect."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.study import every_rule

    chosen = scenario_under(scenario, flags)
    conduct(every_rule(chosen), chosen, flags)


@_with_flags
def vary(
    flags: Flags,
    scenario: ScenarioName,
    key: Annotated[str, typer.Argument(help="A setting, or a value such as figures.ana.ws.")],
    values: Annotated[str, typer.Argument(help="A list such as 1,2,4, or a range such as 1..5.")],
    rule: Annotated[
        str, typer.Option(metavar="ID", help="Measure this switch's effect at each value.")
    ] = "",
) -> None:
    """Try a setting, or a value of the scenario, over a range."""
    from rulekeeper.cli.studies import conduct, scenario_under
    from rulekeeper.lab.study import over_values, values_in

    chosen = scenario_under(scenario, flags, rule.lower())
    conduct(over_values(chosen, key, values_in(values), rule.lower()), chosen, flags)


def resume(
    folder: Annotated[Path, typer.Argument(help="A study's folder, as --out made it.")],
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Finish a study that was stopped, and write its report."""
    from rulekeeper.cli.studies import finish

    finish(folder, Flags(workers=workers, scheduler=scheduler, as_json=as_json, out=folder))

"""Running a study in a terminal: its flags, its folder and its progress bar."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress

from rulekeeper.bots import collect_seldom
from rulekeeper.cli.findings import print_findings, print_uses
from rulekeeper.cli.output import print_json, remark
from rulekeeper.cli.study_flags import Flags
from rulekeeper.documents.rule_sets import read_rule_set, tables_for, tables_in
from rulekeeper.documents.scenarios import find_source, scenario_in, warn, warnings_of, with_rules
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError, quoted
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.switches import with_needs
from rulekeeper.files.documents import Source, read_source
from rulekeeper.files.forms import key_like, plain_word
from rulekeeper.lab import folder
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.counting.totals import Example
from rulekeeper.lab.origin import this_origin
from rulekeeper.lab.plans.own_rules import given_to, with_tables
from rulekeeper.lab.plans.values import settings_in
from rulekeeper.lab.playing.games import GameFailedError
from rulekeeper.lab.report import results
from rulekeeper.lab.report.page import game_page
from rulekeeper.lab.report.watching import watchable
from rulekeeper.lab.study import Plan, Study, afresh, study_of
from rulekeeper.lab.workers import cores
from rulekeeper.plugins import fault_in_plugin, loaded_plugins


def _pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    for pair in given or []:
        if "=" not in pair:
            raise BadInputError(f"{flag} takes NAME=VALUE, not {quoted(pair)}")
    pairs = (pair.lower().split("=", 1) for pair in given or [])
    return {name.strip(): value.strip() for name, value in pairs}


def _with_set(source: Source, saved: Source) -> tuple[Source, Rules]:
    """A set may bring house rules of its own, and may name the scenario's."""
    game = scenario_in(source).game.id
    mine, its = tables_in(source.data), tables_in(saved.data)
    both = {key_like(saved.data, name): mine[name] | its.get(name, {}) for name in mine}
    rules = read_rule_set(replace(saved, data=saved.data | both), game)
    return with_tables(source, tables_for(rules.switches, its)), rules


def scenario_under(name: str, flags: Flags, *tried: str) -> tuple[Scenario, dict[str, float]]:
    """With every setting that was asked for. `tried` are the switches that the study turns on."""
    source, saved = find_source(name, flags.packs), None
    if flags.rules and Path(flags.rules).suffix:
        source, saved = _with_set(source, read_source(Path(flags.rules)))
    scenario = scenario_in(source)
    warn(warnings_of(source))
    for pair in flags.give or []:
        ((rule, whom),) = _pairs("--give", [pair]).items()
        scenario = given_to(scenario, rule, whom.split(","))
    named, settings = list(scenario.rules.switches), dict[str, float]()
    if saved:
        named, settings = list(saved.switches), dict(saved.settings)
    elif flags.rules is not None:
        named = [word.strip().lower() for word in flags.rules.split(",") if word.strip()]
    for key, value in _pairs("--set", flags.setting).items():
        try:
            settings[key] = float(value)
        except ValueError:
            raise BadInputError(f"--set {key}: {quoted(value)} is not a number") from None
    scenario = with_rules(scenario, named, settings)
    if named != ["all"] and (more := [s for s in scenario.rules.switches if s not in named]):
        remark(f"Also on, since those rules need it: {', '.join(more)}.")
    available = scenario.rules.available
    turned_on = [rule for rule in available if {"all", rule} & set(map(plain_word, tried))]
    on = with_needs(available, [*scenario.rules.switches, *turned_on])
    if idle := [key for key in _pairs("--set", flags.setting) if key.partition(".")[0] not in on]:
        raise BadInputError(f"--set {idle[0]}: its rule is off; add it to --rules")
    return scenario, settings_in(source.data) | settings


def conduct(plan: Plan, scenario: Scenario, flags: Flags) -> None:
    bots = _pairs("--bot", flags.bot)
    styles = ("bold", "careful") if flags.second_opinion else ()
    opinions = [*styles, *map(str.lower, flags.opinion or ())]
    asked = flags.games, flags.seed, bots, flags.side.lower(), flags.precision, opinions
    _begin(study_of(plan, scenario, *asked), flags)


def start_afresh(place: Path, flags: Flags) -> None:
    _begin(afresh(folder.read_study(place)), flags)


def _begin(study: Study, flags: Flags) -> None:
    for note in study.plan.notes:
        remark(note)
    with (
        nullcontext(flags.out) if flags.out else folder.scratch_folder(study, flags.record) as place
    ):
        place.mkdir(parents=True, exist_ok=True)
        with _in_one_line(place), folder.claimed(place):
            folder.set_up(place, study)
            if flags.record:
                flags.record.mkdir(parents=True, exist_ok=True)
            _finish(place, flags)


def carry_on(place: Path, flags: Flags) -> None:
    study = folder.read_study(place)
    with _in_one_line(place), folder.claimed(place):
        # Whoever names a plugin is asking about that one, so even finished figures will not do.
        if loaded_plugins() and this_origin().maker.plugins != study.made_by.plugins:
            folder.check_origin(place, study)
        _finish(place, flags)


def show_game(place: Path, number: int, versions: str, rule: str, *, as_json: bool) -> None:
    study = folder.read_study(place)
    known = [str(n + 1) for n in range(len(study.plan.arms) * (1 + len(study.opinions)))]
    named = versions.replace(",", " ").split() or known[: 2 if study.plan.contrasts else 1]
    if len(named) > 2 or not {*named} <= {*known}:
        raise BadInputError(f"--versions takes one or two numbers from 1 to {len(known)}")
    example = Example(number - 1, tuple(map(known.index, named)), plain_word(rule))
    if study.origin != this_origin():
        then, now = study.origin.against(this_origin())
        raise BadInputError(
            f"This study was played by {then}, and this is {now}, so its games cannot be "
            "played again to watch."
        )
    try:
        if as_json:
            print_json(watchable(study, "", {f"{study.unit} {number}": example}))
        else:
            path = place / f"{study.unit}-{number}.html"
            path.write_text(game_page(study, example), encoding="utf-8")
            print(f"Open {path} in your browser.")
    except GameFailedError as error:
        remark(f"It cannot be shown: {error}")
        raise typer.Exit(1) from None


@contextmanager
def _in_one_line(place: Path) -> Iterator[None]:
    """Says why a study has stopped. A kill or a closed terminal stops it as Ctrl-C does."""
    for name in ("SIGTERM", "SIGHUP"):
        # Under `nohup` it is ignored, and stays so.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        with fault_in_plugin():
            yield
    except (KeyboardInterrupt, folder.StoppedError):
        remark("Stopped. The finished games are kept: the same command carries on from here.")
        raise typer.Exit(1) from None
    except GameFailedError as error:
        remark(f"Stopped, keeping the finished games: {error}")
        raise typer.Exit(1) from None
    except folder.OtherOriginError as error:
        raise BadInputError(
            f"{error} Nothing was changed. Give --out a new folder, or start afresh with "
            f"`rulekeeper resume {place} --afresh NEW_FOLDER`."
        ) from None


def _finish(place: Path, flags: Flags) -> None:
    collect_seldom()
    tally = _run_with_progress(place, flags)
    if tally.study.origin != this_origin():
        then, now = tally.study.origin.against(this_origin())
        remark(f"These figures are from games played by {then}. This is {now}.")
    if flags.out:
        folder.write_results(place, tally)
        remark(f"The report is {place / folder.REPORT}")
    if flags.as_json:
        print_json(results.as_json(tally))
    else:
        print_findings(tally)
        print_uses(tally)


def _run_with_progress(place: Path, flags: Flags) -> Tally:
    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    quiet = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=quiet) as bar:
        told = 0

        def show(tally: Tally) -> None:
            nonlocal told
            total = tally.total
            if not bar.task_ids:
                bar.add_task("Playing", total=total, completed=tally.done)
                if told := tally.done:
                    remark(f"Carrying on after {tally.done} of {total} games.")
            bar.update(bar.task_ids[0], completed=tally.done, total=total)
            is_due = tally.done - told >= (max(total // 10, 20) if quiet else 10)
            if is_due and not tally.is_finished:
                told = tally.done
                so_far = results.so_far(tally).get("so_far", "") if tally.study.precision else ""
                bar.update(bar.task_ids[0], description=escape(so_far) or "Playing")
                if quiet:
                    left = bar.tasks[0].time_remaining or 0
                    remark(f"{told} of {total} games; about {left:.0f} s left. {so_far}".strip())

        return folder.run(place, flags.workers or cores(), flags.scheduler, flags.record, show)

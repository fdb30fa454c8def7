"""The game that follows another in a campaign."""

from typing import Any

from rulekeeper.campaigns.chapters import VARIABLES_RULES, after, game_document, side_of
from rulekeeper.campaigns.forms import Progress
from rulekeeper.documents.heading import own_tables
from rulekeeper.documents.scenarios import scenario_from, split
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import Ending
from rulekeeper.files.forms import read_form
from rulekeeper.games import load_game


def progress_of(scenario: Scenario) -> Progress | None:
    """As its game began. None outside a campaign."""
    return read_form(Progress, scenario.campaign, ("campaign",)) if scenario.campaign else None


def progress_in(match: Match) -> Progress | None:
    """With this game, if it has ended."""
    progress = progress_of(match.scenario)
    return after(progress, match.state) if progress and match.state.ending else progress


def ending_of(progress: Progress) -> Ending | None:
    if progress.result is None:
        return None
    side, text = side_of(progress), f"{progress.plan.title} is {progress.result}."
    others = (other for other in load_game(progress.plan.game).sides if other != side)
    winner = {"won": side, "lost": next(others), "drawn": None}[progress.result]
    return Ending(
        winner, text, timed_out=len(progress.story) >= progress.plan.most_games and not winner
    )


def following(match: Match) -> Scenario | Ending | None:
    """After a game: its campaign's next one, or how it all ends. None while the game goes on."""
    before, progress = progress_of(match.scenario), progress_in(match)
    if before is None or progress is None or not match.state.ending:
        return match.state.ending
    if ending := ending_of(progress):
        return ending
    document = game_document(progress)
    document |= _changed_rules(match.scenario, before, document)
    played, written = match.scenario.rules, split(document)[2]
    kept = [s for s in played.switches if s in written.available]
    new = [s for s in written.switches if s not in played.available]
    settings = dict(written.settings) | {
        key: value for key, value in played.settings if key.partition(".")[0] in kept
    }
    return scenario_from(document | {"rules": kept + new, "settings": settings})


def _changed_rules(played: Scenario, before: Progress, document: dict[str, Any]) -> dict[str, Any]:
    """Own rules that were added or changed for this campaign, as in a study, stay so."""
    planned, tables = own_tables(game_document(before)), {}
    for table, rules in played.own.items():
        written = planned.get(table, {})
        changed = {
            k: v for k, v in rules.items() if k not in VARIABLES_RULES and written.get(k) != v
        }
        tables[table] = {**document.get(table, {}), **changed}
    return tables

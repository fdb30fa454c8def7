"""The rule builder's routes. It sends the whole pack each time."""

import secrets
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from rulekeeper.documents.rule_packs import Pack, main_rules, pack_in, text_of, tidied, with_pack
from rulekeeper.documents.scenarios import document_of, scenario_from, scenario_in
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.mistakes import BadInputError, Mistake, unknown
from rulekeeper.engine.words import titled
from rulekeeper.files.documents import MOST_TEXT, Source, check_nesting, parse_source
from rulekeeper.files.forms import plain_word
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.games import load_editing, load_game
from rulekeeper.lab.plans import own_rules
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.menus import menus
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.referee.reference import all_rules
from rulekeeper.referee.rule_checks import checked, in_plain_words
from rulekeeper.referee.tryout.outcomes import Tryout
from rulekeeper.referee.tryout.setups import Setup
from rulekeeper.table.http.bodies import Short
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.session.registry import new_table
from rulekeeper.table.session.seating import HOST, seated
from rulekeeper.table.session.table import Table
from rulekeeper.table.storage import library
from rulekeeper.table.storage.scenarios import source_of
from rulekeeper.table.storage.store import Store

router = APIRouter(prefix="/builder/{game}")
Tables = dict[Short, dict[Short, Any]]


class Written(BaseModel):
    text: str = Field("", max_length=MOST_TEXT, description="The pack as a file.")

    @property
    def source(self) -> Source:
        return parse_source("The text", self.text.encode(errors="replace"))


class Built(Written):
    pack: Tables
    cards: Tables = Field({}, description="The profiles and items of the scenario that it is in.")

    def whole(self, game: str) -> Pack:
        check_nesting("the rule", [self.pack, self.cards])
        tables = shapes_of(load_game(game).id).tables
        if strangers := [key for key in self.pack if key not in tables]:
            raise BadInputError(unknown("table", strangers[0], tables))
        return tidied(
            {t: cards for t in tables if (cards := self.cards.get(t, {}) | self.pack.get(t, {}))}
        )

    def sound(self, game: str) -> Pack:
        pack = self.whole(game)
        if mistakes := checked(game, pack).mistakes:
            raise BadInputError(
                f"The rule is not finished. {in_plain_words(game, pack, mistakes[0])}"
            )
        return pack


class Tried(Built):
    rule: Short
    setup: Setup | None = None
    search: bool = Field(False, description="Look for a setup in which the rule matters.")


class Placed(Tried):
    scenario: Short = Field("", description="Empty for the small position.")
    document: dict[str, Any] | None = Field(None, description="The editor's own scenario.")
    carriers: dict[Short, list[Short]] = Field({}, max_length=50, description="By ability.")
    side: Short = Field("", description="The host's; a bot plays the other.")


@router.get("/menus")
@watched
def menus_of(store: TheStore, game: str) -> dict[str, Any]:
    """The words that a game offers, and the ids that a new rule must not take."""
    taken = [rule.id for rule in all_rules(load_game(game))]
    kept = [entry.pack for entry in library.entries(store, game)]
    taken += [name for pack in kept for name in pack.get("house_rules", ())]
    found = menus(VOCABULARIES[game])
    tables = shapes_of(game).tables
    found["words"].setdefault("profile", [*load_editing(game).kit({}).profiles])
    return found | {"taken": [*taken, *found["words"]["tag"], "all", "none"], "tables": tables}


@router.post("/read")
@watched
def read(game: str, wish: Written) -> Pack:
    """The pack in a text. It is refused only if menus could not be made of it."""
    return pack_in(wish.source, load_game(game).id)


@router.post("/check")
@watched
def check(game: str, wish: Built) -> dict[str, Any]:
    """The pack as a file, each rule in words, and the mistakes with their places and lines."""
    pack = wish.whole(game)
    old = wish.source if wish.text.strip() else None
    is_same = old and pack_in(old, game) == wish.pack
    text = wish.text if is_same else text_of(wish.pack, game, old)
    source, result = Written(text=text).source, checked(game, pack)

    def told(mistake: Mistake) -> dict[str, Any]:
        words = in_plain_words(game, pack, mistake)
        return {"place": mistake.place, "text": words, "line": source.blame(mistake).line}

    return {
        "text": text,
        "texts": result.texts,
        "mains": [name for _, name in main_rules(pack)],
        "mistakes": [*map(told, result.mistakes)],
        "warnings": [*map(told, result.warnings)],
    }


@router.post("/tryout")
@watched
def tryout(game: str, wish: Tried) -> dict[str, Any]:
    """The odds in the small position, without the rule and with it."""
    tryout = Tryout(game, wish.sound(game), wish.rule)
    setup = tryout.fitted(wish.setup or Setup())
    try:
        setup, outcome = (
            tryout.staged(wish.setup) if wish.search else (setup, tryout.outcome(setup))
        )
        outcome["picture"] = tryout.picture(setup)
    except BadInputError as error:
        refusal = f"That cannot be set up: {error.mistakes[0].text}."
        outcome = {"rows": [], "touched": False, "refusal": refusal, "picture": ""}
    return outcome | {"setup": setup.model_dump(), "choices": tryout.choices()}


def _scenario(store: Store, game: str, wish: Placed) -> Scenario:
    pack = wish.sound(game)
    if wish.document:
        check_nesting("the scenario", wish.document)
        found = scenario_from(wish.document)
    elif wish.scenario:
        found = scenario_in(source_of(store, wish.scenario))
    else:
        return scenario_from(Tryout(game, pack, wish.rule).position(wish.setup or Setup()))
    if found.game.id != game:
        raise BadInputError(f"That scenario is for {found.game.id}, and the rule is for {game}.")
    found = with_pack(found, tidied(wish.pack))
    for rule, carriers in wish.carriers.items():
        found = own_rules.given_to(found, rule, carriers) if carriers else found
    return found


@router.post("/candidates")
@watched
def candidates(store: TheStore, game: str, wish: Placed) -> list[dict[str, str]]:
    """The profiles and the named figures of a scenario, which can be given the rule."""
    found = _scenario(store, game, wish)
    named: dict[tuple[str, str], str] = {}
    for figure in reversed(own_rules.all_figures(found)):
        key = plain_word(figure.id)
        profile = min(book_of(found.rules).names_of(figure) - {figure.side, key}, default=key)
        is_named = not plain_word(figure.name).startswith(profile)
        if key != profile or not is_named:
            named.setdefault((profile, figure.side), titled(profile))
        if is_named:
            named.setdefault((key, figure.side), figure.name)
    return [{"id": key, "side": side, "name": name} for (key, side), name in named.items() if key]


@router.post("/scenario")
@watched
def scenario(store: TheStore, game: str, wish: Placed) -> dict[str, str]:
    """A scenario with the rule in it, as a file for the lab."""
    document = document_of(_scenario(store, game, wish))
    return {"text": as_toml({key: value for key, value in document.items() if key != "picture"})}


@router.post("/play")
async def play(site: TheSite, game: str, wish: Placed) -> dict[str, str]:
    """Starts a game with the rule in it, and gives the token of the host's seat."""

    def set_up() -> Table:
        found = _scenario(site.registry.store, game, wish)
        match, side = Match(found, secrets.token_hex(16)), wish.side or next(iter(found.game.sides))
        if side not in found.game.sides:
            raise BadInputError(unknown("side", side, found.game.sides))
        rule = next((rule.title for rule in found.rules.own if rule.id == wish.rule), wish.rule)
        roles = found.game.roles(match.state.world)
        return new_table(f"{found.title}, with {rule}"[:80], match, seated(roles, {}, side))

    runner = await site.registry.add(set_up)
    return {"token": runner.table.seating.seats[HOST].token}

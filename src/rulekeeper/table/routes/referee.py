"""The referee alone, for a phone at a real table; and the sheet to print for that table."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from rulekeeper.engine.game import Game
from rulekeeper.engine.rules import Rules
from rulekeeper.games import GAMES, load_game, load_presenter, load_situations
from rulekeeper.referee import ask
from rulekeeper.referee.reference import all_rules, described, switches
from rulekeeper.table.errors import NotFoundError
from rulekeeper.table.http.auth import Seated, anyone, host_only
from rulekeeper.table.http.bodies import RuleSet, Short
from rulekeeper.table.http.replies import qr_code
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.storage import scenarios
from rulekeeper.table.views import seat

router = APIRouter(prefix="/api", tags=["referee"])


class Measured(RuleSet):
    values: dict[Short, Short | float] = Field({})


@router.get("/situations", dependencies=[Depends(anyone)])
@watched
def situations() -> list[dict[str, Any]]:
    """The ready situations of each game, with what has to be measured."""

    def listed(game: Game[Any]) -> dict[str, Any]:
        ready = [
            {"id": s.id, "title": s.title, "fields": s.fields} for s in load_situations(game.id)
        ]
        return {"id": game.id, "on": list(game.default_switches()), "situations": ready}

    return [listed(load_game(game)) for game in GAMES]


@router.post("/situations/{game}/{key}", dependencies=[Depends(anyone)])
async def rule_on(site: TheSite, game: str, key: str, body: Measured) -> Response:
    """The ruling on a situation, with its reasons, odds and picture."""

    def ruling() -> dict[str, Any]:
        situation = next((each for each in load_situations(game) if each.id == key), None)
        if situation is None:
            raise NotFoundError("There is no such situation.")
        position, question = situation.posed(body.values)
        rules = body.model_dump(include={"rules", "settings"}, exclude_none=True)
        return ask.explained({"game": game, **rules, **position}, question)

    async with site.asking:
        return await site.answer(ruling)


@router.get("/host/referee", dependencies=[Depends(host_only)])
def referee_link(site: TheSite, request: Request) -> dict[str, Any]:
    """The referee's own page, which opens nothing else."""
    link = f"{site.base(request)}/referee"
    return {"link": link, "qr": qr_code(link), "reachable": site.url is not None}


def _sheet(title: str, game: Game[Any], world: Any, played: Rules) -> dict[str, Any]:
    own = {rule.id for rule in played.own if rule.kind != "house" and not rule.secret}
    on = [described(rule) for rule in switches(game, played) if rule.id in played.switches]
    on += [described(rule) for rule in all_rules(game, played) if rule.id in own]
    legend = load_presenter(game.id).legend(world)
    return {"title": title, "rules": on, "legend": legend}


@router.post("/host/sheet", dependencies=[Depends(host_only)])
@watched
def scenario_sheet(
    store: TheStore, scenario: Annotated[str, Query(max_length=200)], wish: RuleSet
) -> dict[str, Any]:
    """The switches and the terrain of a scenario."""
    found = scenarios.as_wished(store, scenario, wish)
    game, state = found.game, found.start()[0]
    # It lies on the table for all to read.
    side = next(side for side in game.sides if side != game.gm)
    world = game.known_to(state, side).world
    return _sheet(found.title, game, world, world.rules)


@router.get("/seat/sheet")
@watched
def game_sheet(at: Seated) -> dict[str, Any]:
    """The switches and the terrain of the game in play."""
    table = at.runner.table
    side = table.side_of(at.seat)
    world = seat.known(table, side).world
    return _sheet(table.title, table.game, world, seat.rules_known(table, side))

"""The host's games: starting them, their seats, and keeping, deleting and exporting them."""

import secrets
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Base64Bytes, Field

from rulekeeper.campaigns.forms import MOST_GAMES
from rulekeeper.documents.saved_campaigns import is_saved_campaign
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.records import obstacle_in
from rulekeeper.engine.referee import Decision
from rulekeeper.table.errors import NotFoundError, RefusedError
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.bodies import Body, RuleSet, Short
from rulekeeper.table.http.replies import as_record, qr_code
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.session import autoplay, saved, seats
from rulekeeper.table.session.registry import new_table
from rulekeeper.table.session.runner import Runner
from rulekeeper.table.session.seating import HOST, SPECTATORS, Seat, seated
from rulekeeper.table.session.table import Table
from rulekeeper.table.storage.scenarios import as_wished, roles_in
from rulekeeper.table.storage.store import Store

router = APIRouter(prefix="/api/host", tags=["host"], dependencies=[Depends(host_only)])


class NewGame(RuleSet):
    scenario: Short
    players: dict[Short, Short] = Field(
        {}, max_length=40, description="By role or side: `me`, `friend-1` and so on, or a bot."
    )
    options: dict[Short, str | float] = Field({})
    files: dict[Short, Base64Bytes] = Field({}, description="The options that take a file.")
    seed: int | None = Field(None, ge=0, le=2**53, description="By default, a secret one.")
    referee: Short = Field("", description="The seat that may override without consent.")
    real_dice: bool = False
    pace: float = Field(1, ge=0, le=3)

    def wished(self, store: Store) -> Scenario:
        return as_wished(store, self.scenario, self, {**self.options, **self.files})


class GameChange(Body):
    title: str | None = Field(None, min_length=1, max_length=80)
    referee: Short | None = None
    real_dice: bool | None = None
    players: dict[Short, Short] = Field(
        {}, max_length=40, description="By role: a seat, a new friend or a bot, to move it to."
    )


class SeatChange(Body):
    bot: Short | None = Field(None, description="A bot takes the seat; empty hands it back.")
    new_link: bool = Field(False, description="The old link stops; the new one is a clean seat.")


class Branching(Body):
    side: Short
    frame: int = Field(ge=0)
    decision: int | None = Field(
        None, ge=1, description="A review's `entry`: it starts there, with a person to decide."
    )
    game: int = Field(0, ge=0, le=MOST_GAMES, description="One of a campaign's earlier games.")


def way_in(runner: Runner) -> dict[str, str]:
    return {"id": runner.table.id, "token": runner.table.seating.seats[HOST].token}


def _seat(table: Table, key: str) -> Seat:
    if key not in table.seating.seats:
        raise NotFoundError("There is no such seat.")
    return table.seating.seats[key]


def _set_referee(table: Table, key: str) -> None:
    if key == SPECTATORS:
        raise RefusedError("Spectators only watch.")
    table.seating.referee = _seat(table, key).id if key else ""


def _set_up(store: Store, wish: NewGame) -> Table:
    scenario = wish.wished(store)
    seed = secrets.token_hex(16) if wish.seed is None else wish.seed
    match = Match(scenario, seed)
    roles, first_side = match.game.roles(match.state.world), next(iter(match.game.sides))
    table = new_table(scenario.title, match, seated(roles, wish.players, first_side))
    table.seating.real_dice, table.seating.pace = wish.real_dice, wish.pace
    _set_referee(table, wish.referee)
    return table


@router.post("/roles")
@watched
def roles(store: TheStore, wish: NewGame) -> list[dict[str, str]]:
    """Who could be played in a game with these options, such as a saved party."""
    return roles_in(wish.wished(store))


@router.post("/games")
async def new_game(site: TheSite, wish: NewGame) -> dict[str, str]:
    """Starts a game, and gives the token of the host's own seat."""
    return way_in(await site.registry.add(lambda: _set_up(site.registry.store, wish)))


@router.get("/games")
def games(store: TheStore) -> list[dict[str, Any]]:
    """The saved games, the latest first."""
    return [g._asdict() | {"chapter": saved.chapter_of(store, g.id)} for g in store.games()]


@router.get("/games/{key}")
async def game(site: TheSite, key: str, request: Request) -> dict[str, Any]:
    """A game's seats, each with its link and the link's QR code."""
    runner = await site.registry.runner(key)
    table, base = runner.table, site.base(request)

    def described(seat: Seat) -> dict[str, Any]:
        link = f"{base}/play#{seat.token}"
        return {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "roles": [role.title for role in table.roles_of(seat)],
            "token": seat.token,
            "link": link,
            "qr": qr_code(link),
        }

    def listed() -> dict[str, Any]:
        everyone = table.seating.seats.values()
        roles = [role._asdict() | {"seat": table.holder(role).id} for role in table.roles]
        return {
            "seats": [described(seat) for seat in everyone if table.roles_of(seat) or not seat.bot],
            "roles": [] if table.seating.side else roles,
            "friends": table.seating.unused_friends(),
        }

    customs = {"referee": table.seating.referee, "real_dice": table.seating.real_dice}
    reach = {"reachable": site.url is not None, "address": base}
    addresses = {"addresses": [site.url, *site.other_urls] if site.other_urls else []}
    return way_in(runner) | customs | reach | addresses | await site.run(listed)


@router.patch("/games/{key}")
async def change_game(site: TheSite, key: str, wish: GameChange) -> dict[str, str]:
    """Renames a game, moves roles, names who outranks the referee, or switches real dice."""

    def edit(table: Table) -> None:
        table.title = wish.title or table.title
        if wish.referee is not None:
            _set_referee(table, wish.referee)
            name = _seat(table, wish.referee).name if wish.referee else "Nobody"
            table.announce(f"{name} now outranks the referee.")
        if wish.real_dice is not None:
            table.seating.real_dice = wish.real_dice
            table.announce(f"Real dice are now {'on' if wish.real_dice else 'off'}.")
        for role, player in wish.players.items():
            seats.move_role(table, role, player)
        autoplay.run_on(table)

    await (await site.registry.runner(key)).change(edit)
    return {}


@router.patch("/games/{key}/seats/{seat_id}")
async def change_seat(site: TheSite, key: str, seat_id: str, wish: SeatChange) -> dict[str, str]:
    """Revokes a seat's link, or hands the seat to a bot or back."""

    def edit(table: Table) -> None:
        seat = _seat(table, seat_id)
        if wish.new_link:
            seats.revoke(table, seat)
        if wish.bot is not None:
            seats.hand_over(table, seat, wish.bot)
        autoplay.run_on(table)

    await (await site.registry.runner(key)).change(edit)
    return {}


@router.delete("/games/{key}")
async def delete_game(site: TheSite, key: str) -> dict[str, str]:
    """Puts a game in the bin. Its links stop working."""
    await site.registry.delete(key)
    return {}


@router.get("/games/{key}/export")
def export_game(store: TheStore, key: str) -> Response:
    """The whole record, with its secrets, title and seats, which another Rulekeeper can play on.

    A campaign's is a ZIP archive, with its earlier games.
    """
    content = saved.whole_file(store, key)
    is_campaign = is_saved_campaign(content)
    return Response(content, media_type="application/zip") if is_campaign else as_record(content)


@router.post("/games/{key}/branch")
async def branch(site: TheSite, key: str, wish: Branching) -> dict[str, str]:
    """Starts a new game, with fresh dice and links, from a frame of this one's replay."""
    now = (await site.registry.runner(key)).table

    def branched() -> Table:
        old = site.registry.game_at(now, wish.game)
        if wish.side not in old.game.sides:
            raise BadInputError(unknown("side", wish.side, old.game.sides))
        if old.seating.side:
            raise RefusedError(old.closed)
        frames, (opening, *rest) = old.timeline(wish.side).frames, old.match.entries
        match = Match(old.match.scenario, secrets.token_hex(16), (opening.state, opening.events))
        # Decisions that the log is silent about have no frame of their own.
        kept = wish.decision - 1 if wish.decision else frames[min(wish.frame, len(frames) - 1)]
        for entry in rest[:kept]:
            match.append(entry)
        if obstacle := obstacle_in(match.state):
            raise RefusedError(obstacle)
        table = new_table(f"{now.title[:70]} (branch)", match, old.seating.with_new_links())
        table.new_earlier = saved.earlier_games(site.registry.store, key, old.number)
        if wish.decision:
            made = rest[kept].given if kept < len(rest) else None
            if not isinstance(made, Decision):
                raise BadInputError("The game has no such decision.")
            seats.leave_to_a_person(table, made.role)
        return table

    return way_in(await site.registry.add(branched))

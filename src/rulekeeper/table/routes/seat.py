"""What a seat's link lets a browser do."""

import math
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Query, Response
from pydantic import Field

from rulekeeper.campaigns.forms import MOST_GAMES
from rulekeeper.engine.data import UnreadableError, checked
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action
from rulekeeper.referee.reference import rulebook
from rulekeeper.scene.presenter import Pointer
from rulekeeper.table.errors import NotAllowedError
from rulekeeper.table.http.auth import Seated, SeatedCaller
from rulekeeper.table.http.bodies import Body, Short
from rulekeeper.table.http.replies import as_json, as_record
from rulekeeper.table.http.site import Site, TheSite, TheStore
from rulekeeper.table.session import chat, commands, going_on, seats
from rulekeeper.table.session.seating import HOST, SPECTATORS, Seat
from rulekeeper.table.session.table import Table
from rulekeeper.table.views import history, story
from rulekeeper.table.views.hint import hint
from rulekeeper.table.views.review import review
from rulekeeper.table.views.seat import Focus, preview, rules_known, seat_view

T = TypeVar("T")
router = APIRouter(prefix="/api/seat", tags=["seat"])

_FARTHEST = 1e6
_LONGEST = 400
Coordinate = Annotated[float, Field(ge=-_FARTHEST, le=_FARTHEST)]
Faces = Annotated[list[Annotated[int, Field(ge=0, le=1000)]], Field(max_length=100)]
GameNumber = Annotated[
    int, Field(ge=0, le=MOST_GAMES, description="One of a campaign's earlier games.")
]


class Command(Body):
    id: str = Field(min_length=1, max_length=64, description="Sent twice, it acts once.")
    stamp: Short = Field(description="From the view that the command was chosen on.")


class DecisionBody(Body):
    role: Short
    action: dict[str, Any] = Field(description="As a scene, preview or hint gave it.")
    overruled: bool = False


class Play(Command):
    decisions: list[DecisionBody] = Field(min_length=1, max_length=100)


class RealDice(Command):
    faces: Faces | None = None


class ChangedRoll(Command):
    faces: Faces


class Consent(Command):
    agree: bool


class GoingOn(Command):
    game: int = Field(ge=1, description="The number of the game that has ended.")


class StandingOrder(Body):
    topic: Short
    order: Short = ""


class Pace(Body):
    pace: float = Field(ge=0, le=3)


class Naming(Body):
    name: str = Field(min_length=1, max_length=40)


class Saying(Body):
    id: str = Field(min_length=1, max_length=64)
    text: str = Field(min_length=1, max_length=500)
    private: bool = False


class FocusBody(Body):
    selected: Short = ""
    tool: Short = ""
    view: Short = ""

    def focus(self) -> Focus:
        return Focus(self.selected, self.tool, self.view)


class Pointing(FocusBody):
    at: tuple[Coordinate, Coordinate]
    figure: Short = ""
    waypoints: list[tuple[Coordinate, Coordinate]] = Field([], max_length=20)
    overriding: bool = False


class Looking(FocusBody):
    frame: int = Field(0, ge=0)
    side: Short = ""
    game: GameNumber = 0


def _decision(body: DecisionBody) -> Decision:
    try:
        action = checked(body.action, Action)
    except UnreadableError as error:
        raise BadInputError(f"That action cannot be read: {error}") from None
    if not _is_modest(msgspec.structs.astuple(action)):
        raise BadInputError("That action holds a number or a list that is too large.")
    return Decision(body.role, action, body.overruled)


def _is_modest(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= _LONGEST and all(map(_is_modest, value))
    if isinstance(value, str):
        return len(value) <= _LONGEST
    return not isinstance(value, int | float) or (abs(value) <= _FARTHEST and math.isfinite(value))


async def _change(
    at: SeatedCaller, edit: Callable[[Table, Seat], object], command: Command | Saying | None = None
) -> dict[str, str]:
    def on_draft(table: Table) -> None:
        seat = table.seating.seats[at.seat.id]
        if isinstance(command, Command):
            commands.check_fresh(table, seat, command.stamp)
        edit(table, seat)

    await at.runner.change(on_draft, f"{at.seat.id}/{command.id}" if command else "")
    return {"stamp": at.runner.table.stamp(at.seat)}


async def _in_turn(
    at: SeatedCaller, site: Site, work: Callable[[], T], who: str = "The referee"
) -> T:
    """However slow or many a seat's questions are, they take one thread."""
    return await site.registry.turns.run(work, at.seat.token, who)


@router.get("/view")
async def view(at: Seated, site: TheSite, focus: Annotated[FocusBody, Query()]) -> Response:
    """The table as this seat sees it. The WebSocket `/api/seat/live` pushes the same."""
    table, present = at.runner.table, at.runner.present
    if not at.runner.is_busy:
        at.runner.wake()
    seen = await _in_turn(at, site, lambda: seat_view(table, at.seat, focus.focus(), 0, present))
    return as_json(seen | {"fault": at.runner.fault})


@router.post("/preview")
async def get_preview(at: Seated, site: TheSite, body: Pointing) -> Response:
    """What would happen at a point of the board."""
    table, pointer = at.runner.table, Pointer(body.at, body.figure, tuple(body.waypoints))
    found = await _in_turn(
        at, site, lambda: preview(table, at.seat, body.focus(), pointer, body.overriding)
    )
    return as_json({"preview": found, "stamp": table.stamp(at.seat)})


@router.get("/hint")
async def get_hint(
    at: Seated, site: TheSite, view: Annotated[str, Query(max_length=40)] = ""
) -> Response:
    """What the tactician would do, knowing what this seat knows."""
    table = at.runner.table
    found = await _in_turn(at, site, lambda: hint(table, at.seat, view), "The tactician bot")
    return as_json(found | {"stamp": table.stamp(at.seat)})


@router.post("/play")
async def play(at: Seated, body: Play) -> dict[str, str]:
    """Answers the waiting question, or gives an override. It is saved before the reply."""
    decisions = [_decision(decision) for decision in body.decisions]
    return await _change(at, lambda table, seat: commands.play(table, seat, decisions), body)


@router.post("/roll")
async def roll(at: Seated, body: RealDice) -> dict[str, str]:
    """Gives the faces of real dice; with none, the table rolls."""
    return await _change(at, lambda table, seat: commands.roll(table, seat, body.faces), body)


@router.post("/change-roll")
async def change_roll(at: Seated, body: ChangedRoll) -> dict[str, str]:
    """Overrides the last roll."""
    return await _change(at, lambda t, seat: commands.change_roll(t, seat, body.faces), body)


@router.post("/undo")
async def undo(at: Seated, body: Command) -> dict[str, str]:
    """Takes back this seat's last command, or asks leave to."""
    return await _change(at, commands.undo, body)


@router.post("/redo")
async def redo(at: Seated, body: Command) -> dict[str, str]:
    """Puts back what this seat's last undo took, if nothing has happened since."""
    return await _change(at, commands.redo, body)


@router.post("/play-on")
async def play_on(at: Seated) -> dict[str, str]:
    """Lets the bots, dice and timers of an imported game run."""
    return await _change(at, commands.play_on)


@router.post("/go-on")
async def go_on(at: Seated, store: TheStore, body: GoingOn) -> dict[str, str]:
    """Begins a campaign's next game at this table, unless another seat just has."""
    return await _change(at, lambda t, seat: going_on.go_on(t, seat, body.game, body.stamp, store))


@router.post("/consent")
async def consent(at: Seated, body: Consent) -> dict[str, str]:
    """Answers another seat's wish to undo or override, or withdraws one's own."""
    return await _change(at, lambda table, seat: commands.consent(table, seat, body.agree), body)


@router.post("/order")
async def order(at: Seated, body: StandingOrder) -> dict[str, str]:
    """Gives a standing order; an empty one withdraws it."""
    return await _change(at, lambda t, seat: commands.set_order(t, seat, body.topic, body.order))


@router.post("/pace")
async def pace(at: Seated, body: Pace) -> dict[str, str]:
    """Sets how long bots pause. It also restarts bots that a fault has stopped."""

    def set_pace(table: Table, seat: Seat) -> None:
        if seat.id != HOST and not commands.is_player(table, seat):
            raise NotAllowedError("Spectators only watch.")
        table.seating.pace = body.pace

    return await _change(at, set_pace)


@router.post("/name")
async def name(at: Seated, site: TheSite, body: Naming) -> dict[str, str]:
    """Names this seat's player."""
    if at.seat.id == SPECTATORS:
        raise NotAllowedError("Spectators share one link, and so one name.")
    site.chat_rate.spend(at.seat.token)
    return await _change(at, lambda table, seat: seats.rename(table, seat, body.name))


@router.post("/say")
async def say(at: Seated, site: TheSite, body: Saying) -> dict[str, str]:
    """Chats to the table or, if `private`, to one's own side."""
    site.chat_rate.spend(at.seat.token)
    return await _change(at, lambda t, seat: chat.say(t, seat, body.text, body.private), body)


@router.post("/ping")
async def ping(at: Seated, site: TheSite, body: Pointing) -> dict[str, str]:
    """Points at the board, for all who may hear this seat."""
    site.chat_rate.spend(at.seat.token)
    table = at.runner.table
    audience = chat.audience(table, at.seat, False) + chat.audience(table, at.seat, True)
    where = {"at": body.at, "figure": body.figure, "view": body.view}
    at.runner.ping(audience, {"name": at.seat.name} | where)
    return {}


@router.get("/history")
async def frame(at: Seated, site: TheSite, look: Annotated[Looking, Query()]) -> Response:
    """One moment of the game so far."""
    table = at.runner.table

    def seen() -> dict[str, Any]:
        game, sides = site.registry.game_at(table, look.game), history.open_sides(table, at.seat)
        return history.frame(game, sides, look.side, look.frame, look.focus())

    return as_json(await _in_turn(at, site, seen))


@router.get("/review")
async def reviewed(at: Seated, site: TheSite, look: Annotated[Looking, Query()]) -> Response:
    """A finished game's chances over time, its luck, and a side's costliest decisions."""
    table = at.runner.table
    site.chat_rate.spend(at.seat.token)
    side = history.side_among(history.open_sides(table, at.seat), look.side)
    return as_json(
        await site.registry.turns.run(
            lambda: review(site.registry.game_at(table, look.game), side, look.view), "review"
        )
    )


@router.get("/story")
async def story_so_far(at: Seated, site: TheSite) -> Response:
    """A campaign's games so far, with its roster and variables."""
    table, store = at.runner.table, site.registry.store
    return as_json(
        await _in_turn(
            at, site, lambda: story.story(table, at.seat, store.earlier_numbers(table.id))
        )
    )


@router.get("/rules")
async def rules(
    at: Seated, site: TheSite, side: Annotated[str, Query()] = "", game: GameNumber = 0
) -> Response:
    """The rules in this table's words, with the own rules that this seat has met."""
    table = at.runner.table

    def book() -> dict[str, Any]:
        seen_by = history.side_among(history.open_sides(table, at.seat), side)
        played = rules_known(site.registry.game_at(table, game), seen_by)
        return rulebook(table.game, played) | {"table": table.title, "on": played.switches}

    return as_json(await _in_turn(at, site, book))


@router.get("/export")
async def export(at: Seated, site: TheSite) -> Response:
    """A record of what this seat has seen."""
    table = at.runner.table
    site.chat_rate.spend(at.seat.token)
    side = table.side_of(at.seat)
    return as_record(await _in_turn(at, site, lambda: history.record_known_to(table, side)))

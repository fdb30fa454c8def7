"""Who sits where, and the customs of one table. Stored beside the game's record."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, field

from rulekeeper.bots import every_bot
from rulekeeper.engine.game import Role
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.words import titled

HOST, SPECTATORS = "me", "spectators"
FRIENDS = tuple(f"friend-{number}" for number in range(1, 8))


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Seat(Struct):
    id: str
    name: str
    token: str = field(default_factory=new_token)
    bot: str = ""
    """The bot that plays it now, if any."""
    orders: dict[str, str] = {}
    """Standing orders by topic."""
    revoked: int = 0
    """How many of its links have been revoked."""

    @property
    def player(self) -> str:
        """Whom a message is for: whoever has the next link does not inherit it."""
        return f"{self.id}#{self.revoked}" if self.revoked else self.id


class Proposal(Struct):
    """Something that waits for another seat's consent."""

    seat: str
    text: str
    deciders: list[str]
    kind: Literal["undo", "override", "roll"]
    given: object = None
    """The override or the changed roll, as plain data."""


class Note(Struct):
    """A line of the log that tells of the table and not of the game, so no undo removes it."""

    entry: int
    """The entry that it follows."""
    text: str


class Talk(Struct):
    """A paid-for time in which some seats may chat."""

    seats: list[str]
    until: float


class Seating(Struct):
    seats: dict[str, Seat]
    holders: dict[str, str]
    """The seat of each role."""
    referee: str = ""
    """The seat that outranks the referee, or nobody."""
    real_dice: bool = False
    pace: float = 1.0
    """How long bots pause so that they can be followed: 1 is normal, 0 not at all."""
    undos: int = 0
    roller: str = ""
    """Whose decision the next dice follow."""
    proposal: Proposal | None = None
    talks: list[Talk] = []
    side: str = ""
    """The side that spectators see as, where it is not the game's first."""
    notes: list[Note] = []
    pictures: dict[str, str] = {}
    """By figure: the key of a player's own picture for it."""
    paused: bool = False
    """No bot, die or timer runs until a person acts: an imported game waits for its players."""
    entries: int = 0
    """How long the game was when it was saved, so that the loss of its last lines shows."""
    chapter: str = ""
    """Where its campaign stands, if it is one, so that a list of games need open none."""

    def holder(self, role: Role, roles: Sequence[Role]) -> Seat:
        """A role that turned up in play goes to a seat of its side, a person's if there is one."""
        if role.id in self.holders:
            return self.seats[self.holders[role.id]]
        comrades = [self.holders.get(r.id) for r in roles if r.side == role.side]
        seats = [self.seats[seat] for seat in [*comrades, self.holders.get(role.side)] if seat]
        return min(seats, key=lambda seat: bool(seat.bot), default=self.seats[HOST])

    def tokens(self) -> list[str]:
        return [seat.token for seat in self.seats.values()]

    def with_new_links(self) -> "Seating":
        seats = {s.id: Seat(s.id, s.name, bot=s.bot, orders=s.orders) for s in self.seats.values()}
        return Seating(seats, dict(self.holders), self.referee, self.real_dice, self.pace)

    def unused_friends(self) -> list[str]:
        names = {seat.name for seat in self.seats.values()}
        return [key for key in FRIENDS if key not in self.seats and titled(key) not in names]

    def plain_name(self, seat: Seat) -> str:
        """What a seat is called until its player names himself."""
        if seat.id in (HOST, SPECTATORS, *FRIENDS):
            return "Host" if seat.id == HOST else titled(seat.id)
        if seat.bot:
            return seat.bot.capitalize()
        return titled(next(iter(self.unused_friends()), f"friend-{len(self.seats)}"))

    def seat_for(self, player: str, side: str) -> Seat:
        """`player` is a seat that is here, a friend who is not yet, or a bot."""
        if player in self.seats and player != SPECTATORS:
            return self.seats[player]
        if player in FRIENDS:
            return self.seats.setdefault(player, Seat(player, titled(player)))
        if player not in every_bot():
            raise BadInputError(unknown("player", player, [HOST, *FRIENDS, *every_bot()]))
        key = f"{side}-{player}"
        while key in self.seats and self.seats[key].bot != player:
            key += "+"
        return self.seats.setdefault(key, Seat(key, player.capitalize(), bot=player))


def seated(roles: Sequence[Role], players: Mapping[str, str], first_side: str) -> Seating:
    """`players` gives a role or a whole side to `me`, to `friend-1` and so on, or to a bot."""
    known = {role.id for role in roles} | {role.side for role in roles}
    seating = Seating({HOST: Seat(HOST, "Host"), SPECTATORS: Seat(SPECTATORS, "Spectators")}, {})
    for player in players.values():
        if player not in (HOST, *FRIENDS, *every_bot()):
            raise BadInputError(unknown("player", player, [HOST, *FRIENDS, *every_bot()]))
    # Heroes who are yet to be made have no roles, but their side still has a player.
    for role in [*roles, *(Role(side, side, side) for side in players if side not in known)]:
        usual = HOST if role.side == first_side else "tactician"
        seat = seating.seat_for(players.get(role.id, players.get(role.side, usual)), role.side)
        seating.holders[role.id] = seat.id
        seating.holders.setdefault(role.side, seat.id)
    return seating

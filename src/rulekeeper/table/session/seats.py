"""Changing who sits where, and under what name, once a game has begun."""

import re
import unicodedata

from rulekeeper.bots import every_bot
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.steps import Ask
from rulekeeper.table.errors import RefusedError
from rulekeeper.table.session.seating import FRIENDS, HOST, SPECTATORS, Seat, new_token
from rulekeeper.table.session.table import Table

# Cyrillic and Greek letters and digits that pass for Latin ones, after case folding.
_LOOKALIKES = str.maketrans(
    "\u0430\u0432\u0441\u0435\u043d\u04bb\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442\u0445"
    "\u0443\u03b1\u03b2\u03b5\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u05850i",
    "abcehhljkmopstxyabehlkmnoptxool",
)
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


def _look(name: str) -> str:
    """Names that a reader could take for each other have the same look."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(c for c in letters if unicodedata.category(c)[0] in "LNS")


def rename(table: Table, seat: Seat, wish: str) -> None:
    shown = (c for c in wish if c.isspace() or (c.isprintable() and c not in _BLANK_LETTERS))
    name = " ".join("".join(shown).split())
    if not _look(name):
        raise RefusedError("A name needs a letter or two.")
    taken = [other.name for other in table.seating.seats.values() if other.id != seat.id]
    taken += [key for key in (SPECTATORS, *FRIENDS, *every_bot()) if key != seat.id]
    # The chat writes "Ana (to the side): ...", so what follows such a mark sets nobody apart.
    looks = {_look(name), _look(re.split(r"[(:]", name)[0])} - {""}
    is_hosts = _look("Host") in {*looks, *map(_look, re.split(r"\W", name))}
    if name != seat.name and (looks & set(map(_look, taken)) or (is_hosts and seat.id != HOST)):
        raise RefusedError(f"{name} could be taken for someone else here. Choose another name.")
    if name != seat.name:
        table.announce(f"{seat.name} is now called {name}.")
    seat.name = name


def revoke(table: Table, seat: Seat) -> None:
    """The new link is a clean seat: nothing of the last player's goes with it."""
    seating = table.seating
    if seating.proposal and seating.proposal.seat == seat.id:
        table.drop_proposal("that link is withdrawn")
    if seat.id != SPECTATORS:
        table.announce(f"{seat.name}'s link is withdrawn.")
    seat.token, seat.orders, seat.name = new_token(), {}, ""
    seat.name = seating.plain_name(seat)
    seat.revoked += 1


def hand_over(table: Table, seat: Seat, bot: str) -> None:
    """To a bot; or, with none, to a person."""
    if bot and bot not in every_bot():
        raise BadInputError(unknown("bot", bot, every_bot()))
    table.drop_proposal("a seat has changed hands")
    table.announce(f"{seat.name}'s seat goes to {'a bot' if bot else 'a person'}.")
    has_bots_name = seat.name == seat.bot.capitalize()
    seat.bot = bot
    if has_bots_name:
        seat.name = table.seating.plain_name(seat)
    if bot:
        table.seating.paused = False


def move_role(table: Table, key: str, player: str) -> None:
    """Gives a hero, or a side that is one role, to another seat, to a new friend or to a bot."""
    roles = {role.id: role for role in table.roles}
    if key not in roles:
        raise BadInputError(unknown("role", key, roles))
    if table.seating.side:
        raise RefusedError(table.closed)
    seating, role = table.seating, roles[key]
    # A role that turned up in play has no seat of its own yet, and must not follow this one.
    seating.holders |= {each.id: table.holder(each).id for each in table.roles}
    seat, old = seating.seat_for(player, role.side), table.holder(role)
    seating.holders[key] = seat.id
    if role.side not in table.sides_of(old) and seating.holders.get(role.side) == old.id:
        seating.holders[role.side] = seat.id
    if role.side == table.game.gm and seating.referee == old.id:
        seating.referee = "" if seat.bot else seat.id
    if seat.bot:
        seating.paused = False
    table.queue = ()
    table.drop_proposal("a seat has changed hands")
    table.note(f"{role.title} is now played by {seat.name}.")


def leave_to_a_person(table: Table, key: str) -> None:
    """No bot or standing order is to answer for this role. The host changes places with its bot."""
    role, step = next((role for role in table.asked if role.id == key), None), table.state.waiting
    if role is None or not isinstance(step, Ask):
        raise BadInputError("The game has no such decision.")
    host, seat = table.seating.seats[HOST], table.holder(role)
    if bot := seat.bot:
        taken = [each for each in table.roles_of(seat) if each.side == role.side]
        given = [each for each in table.roles_of(host) if each.side != role.side]
        seat, host.bot = host, ""
        for each in given:
            move_role(table, each.id, bot)
        for each in taken:
            move_role(table, each.id, HOST)
    seat.orders = {topic: order for topic, order in seat.orders.items() if topic != step.topic}

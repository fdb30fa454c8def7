"""What happens at a table with nobody clicking: dice, standing orders and bots."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from rulekeeper.bots import every_bot
from rulekeeper.engine.game import Role
from rulekeeper.engine.referee import Decision, RunawayError, apply, objections
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Aside, Ask, Roll
from rulekeeper.table.errors import RefusedError
from rulekeeper.table.session.seating import Seat
from rulekeeper.table.session.table import Table

LEAVE_TO_BOT = "*"
"""The standing order that any repeated question takes."""
_MOST_AT_ONCE = 5000


class BotMove(NamedTuple):
    decision: Decision
    why: str
    events: Sequence[Event]
    """What it would lead to, with the dice that follow it."""


def run_on(table: Table) -> None:
    """Rolls, and answers from standing orders, until a person or a bot is needed."""
    if table.closed or table.seating.paused:
        return
    for _ in range(_MOST_AT_ONCE):
        if isinstance(table.state.waiting, Roll):
            if roller(table):
                return
            table.apply(table.match.next_roll())
        elif decision := _ordered(table) or _queued(table):
            table.apply(decision)
        else:
            return
    raise RunawayError(table.state.agenda[-1])


def is_held_up(table: Table) -> bool:
    """Whether a paused game has dice, a bot or a timer that would otherwise run."""
    if table.closed or not table.seating.paused:
        return False
    is_rolling = isinstance(table.state.waiting, Roll) and not roller(table)
    return is_rolling or bool(bot_due(table)) or time_limit(table) is not None


def roller(table: Table) -> Seat | None:
    """Who is to type in real dice. The table still rolls for bots, and whatever is secret."""
    step = table.state.waiting
    if not (table.seating.real_dice and isinstance(step, Roll) and not table.closed):
        return None
    seat = _owner_of_dice(table, step)
    if seat is None or seat.bot:
        return None
    _, events = apply(table.state, table.match.next_roll())
    # Waiting for a GM to type a secret roll would tell the heroes that there is one.
    return seat if any(event.dice and not event.only for event in events) else None


def rolling_figure(table: Table, step: Roll[Any]) -> str:
    about = step.about(table.state.world)
    return (about.figure if about else "") or str(getattr(step, "figure", ""))


def _owner_of_dice(table: Table, step: Roll[Any]) -> Seat | None:
    """A figure's dice are its player's. Others are a human GM's, or else the last actor's."""
    figure, last = rolling_figure(table, step), table.seating.seats.get(table.seating.roller)
    side = table.game.side_of(table.state.world, figure)
    roles = [role for role in table.roles if role.id == figure]
    roles = roles or [role for role in table.roles if role.side == (side or table.game.gm)]
    seats = [table.holder(role) for role in roles]
    if not side:
        seats = [seat for seat in seats if not seat.bot]
    return last if last in seats or not seats else seats[0]


def _ordered(table: Table) -> Decision | None:
    step = table.state.waiting
    if not isinstance(step, Ask) or not step.topic:
        return None
    for role in table.asked:
        seat = table.holder(role)
        order = seat.orders.get(step.topic)
        if order and order != LEAVE_TO_BOT and not seat.bot:
            action = step.ordered(table.view(role.side).world, role.id, order)
            if action is not None:
                table.seating.roller = seat.id
                return Decision(role.id, action)
    return None


def _queued(table: Table) -> Decision | None:
    if not table.queue:
        return None
    decision = table.queue[0]
    # An aside belongs to a role that need not be asked, as when a whole party is sent marching.
    able = table.match.roles().values() if isinstance(decision.action, Aside) else table.asked
    role = next((role for role in able if role.id == decision.role), None)
    if role and not objections(table.view(role.side), decision):
        table.queue = table.queue[1:]
        return decision
    if not bot_due(table):
        table.queue = ()
    return None


def bot_due(table: Table) -> tuple[Role, str] | None:
    """Where bots and people may both answer, the bots go first."""
    step = table.state.waiting
    for role in table.asked:
        seat = table.holder(role)
        if seat.bot:
            return role, seat.bot
        if isinstance(step, Ask) and seat.orders.get(step.topic) == LEAVE_TO_BOT:
            return role, "tactician"
    return None


def think(table: Table, role: Role, bot: str) -> BotMove:
    if bot not in every_bot():
        raise RefusedError(
            f"The bot {bot} is not installed. The host can start Rulekeeper with its plugin, "
            "or give its seat to another player under Menu → Seats and links."
        )
    # Seeded by what the bot knows, so that no secret shows in its choice.
    chance = random.Random(f"{table.id}/{role.id}/{table.stamp(table.holder(role))}")
    advice = every_bot()[bot](table.game, table.view(role.side), role.id, chance)
    decision = Decision(role.id, advice.action)
    if refusal := objections(table.state, decision):
        raise ValueError(f"{bot} chose {advice.action}, which is refused: {refusal}")
    ahead = table.match.copy()
    events = [*ahead.apply(decision).events]
    for _ in range(_MOST_AT_ONCE):
        if not isinstance(ahead.state.waiting, Roll):
            break
        events += ahead.roll().events
    return BotMove(decision, advice.why, events)


def play_bot(table: Table, move: BotMove) -> None:
    if table.apply(move.decision, why=move.why).events:
        table.seating.roller = ""
    run_on(table)


def time_limit(table: Table) -> float | None:
    """A timer runs only between people: nobody races himself."""
    step = table.state.waiting
    if not isinstance(step, Ask) or not table.asked:
        return None
    rivals = [seat for seat in table.people() if table.asked[0].side in table.sides_of(seat)]
    return step.wait(table.state.world) if len(rivals) > 1 else None


def lapse(table: Table) -> None:
    while time_limit(table) is not None:
        step, role = table.state.waiting, table.asked[0]
        assert isinstance(step, Ask)
        table.apply(Decision(role.id, step.default(table.state.world, role.id)))
    run_on(table)


def seconds_to_follow(events: Sequence[Event]) -> float:
    """About how long the client takes to show these, at the normal pace."""
    each = [0.75 if e.dice else 0.45 if e.path else 0.1 if e.text else 0 for e in events]
    return min(3.0, sum(each))

"""All that one seat is sent. Everything about the game here starts from its side's view."""

import time
from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision, Rolled
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Ask, Roll, State
from rulekeeper.games import load_presenter
from rulekeeper.scene.parts import Choice, Preview, Scene
from rulekeeper.scene.presenter import Pointer, Viewer
from rulekeeper.table.session import autoplay, chat, commands
from rulekeeper.table.session.seating import SPECTATORS, Seat
from rulekeeper.table.session.table import NOTE, Table, Told
from rulekeeper.table.views.pictures import with_picture
from rulekeeper.table.views.story import campaign_view

LOG_SENT = 400
"""How much of the log a fresh page gets. The replay viewer has the rest."""


class Focus(msgspec.Struct, frozen=True):
    """What one browser has picked."""

    selected: str = ""
    tool: str = ""
    view: str = ""


def viewer_of(table: Table, seat: Seat, focus: Focus) -> Viewer:
    side = table.side_of(seat)
    held = table.roles_of(seat) if commands.is_player(table, seat) else []
    roles = tuple(role.id for role in held if role.side == side)
    return Viewer(side, roles, focus.selected, focus.tool, focus.view)


def watchable(state: State[Any]) -> State[Any]:
    """A state with nothing to decide, and without the rules that are not installed."""
    rules = state.world.rules
    kept = tuple(s for s in rules.switches if s in rules.available)
    if kept == rules.switches:
        return State(state.world, (), state.ending)
    return State(replace(state.world, rules=replace(rules, switches=kept)), (), state.ending)


def known(table: Table, side: str) -> State[Any]:
    return table.game.known_to(watchable(table.state), side) if table.closed else table.view(side)


def rules_known(table: Table, side: str) -> Rules:
    """The rules that a side can see at work, and any other own rule that its log has cited."""
    rules: Rules = table.state.world.rules
    if not rules.own:
        return rules
    met = {rule.id for rule in known(table, side).world.rules.own}
    met |= {reason.rule for _, event in table.logs[side] for reason in event.reasons}
    return replace(rules, own=tuple(rule for rule in rules.own if rule.id in met))


def scene_of(table: Table, view: State[Any], viewer: Viewer) -> Scene:
    presenter = load_presenter(table.game.id)
    origin = presenter.origin(table.state.world)
    return with_picture(presenter.scene(view, viewer), table.match.scenario.picture, origin)


def seat_view(
    table: Table, seat: Seat, focus: Focus, log_from: int = 0, present: Collection[str] = ()
) -> dict[str, Any]:
    viewer = viewer_of(table, seat, focus)
    view, log = known(table, viewer.side), table.logs[viewer.side]
    log_from = max(log_from, len(log) - LOG_SENT)
    plays, drawn = commands.is_player(table, seat), table.last_drawn
    scene = drawn[1] if drawn and drawn[0] == viewer else scene_of(table, view, viewer)
    rules = rules_known(table, viewer.side)
    if not viewer.roles:
        table.last_drawn = viewer, scene
    return {
        "id": table.id,
        "stamp": table.stamp(seat),
        "title": table.title,
        "game": table.game.id,
        "switches": rules.switches,
        "settings": dict(rules.settings),
        "own_rules": [rule.id for rule in rules.own],
        "seat": seat.id,
        "side": viewer.side,
        "sides": table.sides_of(seat),
        "scene": scene,
        "pictures": {p.id: key for p in scene.pieces if (key := table.seating.pictures.get(p.id))},
        "question": _question(table, seat, replace(viewer, selected=scene.selected), view),
        "log_from": log_from,
        "log": log_lines(table, viewer, view, log[log_from:]),
        "ending": view.ending,
        "campaign": campaign_view(table),
        "closed": table.closed,
        "seats": _seats(table, present),
        "orders": seat.orders,
        "pace": table.seating.pace,
        "plays": plays,
        "can_undo": plays and commands.last_command(table, seat) is not None,
        "can_redo": commands.can_redo(table, seat),
        "paused": autoplay.is_held_up(table),
        "needs_consent": bool(commands.deciders(table, seat)),
        "last_roll": _last_roll(table, seat) if plays else None,
        "proposal": _proposal(table, seat),
        "chat": [[m.name, m.text, m.private] for m in table.chat if seat.player in m.audience],
        "hushed": viewer.side in chat.hushed_sides(table) and bool(viewer.roles),
        "talk_seconds": max(0, chat.talk_ends(table, seat) - time.time()),
    }


def log_lines(
    table: Table, viewer: Viewer, view: State[Any], told: Sequence[Told]
) -> list[dict[str, Any]]:
    locate, lines, explained = load_presenter(table.game.id).locate, [], -1
    entries, seats, gm = table.match.entries, table.seating.seats, table.game.gm
    # A GM's reasons may rest on its secrets.
    keeps_secrets = gm != viewer.side and not (view.ending and table.is_over)
    secretive = {role.id for role in table.roles if role.side == gm and keeps_secrets}
    opponents = {role.id for role in table.roles if role.side != viewer.side}
    for entry, event in told:
        line = msgspec.structs.asdict(event)
        line["path"] = [locate(view.world, viewer, point) for point in event.path]
        given, why, actor = entries[entry].given, entries[entry].why, entries[entry].seat
        if event.kind == "override" and event is entries[entry].events[0] and actor in seats:
            line["text"] += f" ({seats[actor].name})"
        is_open = isinstance(given, Decision) and given.role not in secretive
        if why and is_open and event.text and event.kind != NOTE and entry != explained:
            line["why"], explained = why, entry
        decided = (e.given for e in map(entries.__getitem__, range(entry, 0, -1)))
        role = next((each.role for each in decided if isinstance(each, Decision)), "")
        lines.append(line | {"theirs": role in opponents})
    return lines


def _question(table: Table, seat: Seat, viewer: Viewer, view: State[Any]) -> dict[str, Any] | None:
    step = table.state.waiting
    if isinstance(step, Roll) and (roller := autoplay.roller(table)):
        dice = step.dice(table.state.world) if roller.id == seat.id else ()
        purpose = step.stream(table.state.world).partition("/")[0].rpartition(".")[2]
        figure = autoplay.rolling_figure(table, step)
        whose = next((f" for {f.name}" for f in view.world.figures if f.id == figure), "")
        text = f"Roll real dice{whose}: {purpose.replace('-', ' ')}."
        return {"who": roller.name, "yours": bool(dice), "text": text if dice else "", "dice": dice}
    if not table.asked:
        return None
    ours = [role for role in table.asked if role.side == viewer.side]
    mine = [role for role in ours if role.id in viewer.roles]
    if not ours or not isinstance(view.waiting, Ask):
        # The other side's question may tell a secret, so it is not sent.
        return {"who": table.game.sides[table.asked[0].side], "yours": False, "text": ""}
    step, due = view.waiting, autoplay.bot_due(table)
    yours = bool(mine) and not (due and due[0] in mine)
    orders = [*step.orders(view.world), (autoplay.LEAVE_TO_BOT, "Always decide for me")]
    # One person may have picked up another of his heroes, before the turn has passed to that one.
    held = table.roles_of(seat) if yours and step.flow else []
    picked = [role for role in held if role.id == viewer.selected and role not in mine]
    return {
        "who": ", ".join(role.title for role in picked or mine or ours),
        "yours": yours,
        "text": step.prompt(view.world),
        "topic": step.topic,
        "orders": orders if yours and step.topic else (),
    }


def _seats(table: Table, present: Collection[str]) -> list[dict[str, Any]]:
    asked = {table.holder(role).id for role in table.asked}
    return [
        {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "roles": [role.title for role in table.roles_of(seat)],
            "present": seat.id in present,
            "asked": seat.id in asked,
            "referee": seat.id == table.seating.referee,
        }
        for seat in table.seating.seats.values()
        if table.roles_of(seat) or seat.id in present or seat.id == SPECTATORS
    ]


def _last_roll(table: Table, seat: Seat) -> dict[str, Any] | None:
    number = commands.last_roll(table, seat)
    if number is None:
        return None
    before, entry = table.match.entries[number - 1 : number + 1]
    step, side = before.state.waiting, table.side_of(seat)
    if not (isinstance(step, Roll) and isinstance(entry.given, Rolled)):
        return None
    text = next(event.text for event in entry.events if event.dice and event.known_to(side))
    return {"text": text, "dice": step.dice(before.state.world), "faces": entry.given.faces}


def _proposal(table: Table, seat: Seat) -> dict[str, Any] | None:
    proposal, seats = table.seating.proposal, table.seating.seats
    if proposal is None or seat.id not in (proposal.seat, *proposal.deciders):
        return None
    first = commands.first_taken_back(table, proposal)
    told = [] if first is None else commands.told_since(table, seat, first)
    goes = [event.text for _, event in told if event.text]
    if seat.id != proposal.seat:
        text, answers = f"{seats[proposal.seat].name} asks to {proposal.text}.", ("Agree", "Refuse")
    elif seat.id in proposal.deciders:
        text, answers = "Others have acted since, and that goes too.", ("Take it back", "Keep it")
    else:
        names = " or ".join(seats[decider].name for decider in proposal.deciders)
        text, answers = f"Waiting for {names} to agree.", ("", "Withdraw")
    return {"text": text, "yours": seat.id in proposal.deciders, "answers": answers, "goes": goes}


def preview(
    table: Table, seat: Seat, focus: Focus, pointer: Pointer, overriding: bool
) -> Preview | None:
    viewer, presenter = viewer_of(table, seat, focus), load_presenter(table.game.id)
    view = known(table, viewer.side)
    usual = presenter.preview(view, viewer, pointer)
    if not (overriding and commands.is_player(table, seat)):
        return usual
    offered = presenter.overrides(view, viewer, pointer)
    if usual is None or usual.refused is None:
        return offered
    overrule = Choice(
        f"Overrule: {usual.refused.action.label(view.world)}",
        [replace(usual.refused, overruled=True)],
        " ".join(objection.text for objection in usual.objections),
        tone="warn",
    )
    return replace(offered, choices=[overrule, *offered.choices])

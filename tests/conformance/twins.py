"""A second game that differs only in a secret, and must look the same until that comes out."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision, apply, objections
from rulekeeper.engine.steps import Ask
from rulekeeper.games.crawl.model.secrets import COUNTER_KINDS


def _other_counters(world, chance):
    hand = sorted(chance.choice(COUNTER_KINDS) for _ in world.secrets.hand)
    return world.with_secrets(hand=tuple(hand))


def _no_traps(world, chance):
    return world.with_secrets(traps=())


def _richer_chests(world, chance):
    hoards = (replace(hoard, gold=hoard.gold + 7) for hoard in world.secrets.hoards)
    return world.with_secrets(hoards=tuple(hoards))


def _other_monsters(world, chance):
    def quicker(monsters):
        return tuple(replace(m, name=f"Quick {m.name}", speed=m.speed + 1) for m in monsters)

    rooms = (
        replace(room, monsters=quicker(room.monsters), posted=quicker(room.posted))
        for room in world.secrets.rooms
    )
    return world.with_secrets(rooms=tuple(rooms))


def _other_notes(world, chance):
    rooms = (replace(room, notes="It was the cook.") for room in world.secrets.rooms)
    return world.with_secrets(notes="It was the butler.", rooms=tuple(rooms))


def _other_contents(world, chance):
    shut = [chest for chest in world.chests if not chest.open]
    contents = chance.sample([chest.items for chest in shut], len(shut))
    moved = {c.id: replace(c, items=items) for c, items in zip(shut, contents, strict=True)}
    return replace(world, chests=tuple(moved.get(chest.id, chest) for chest in world.chests))


def _other_hiding_places(world, chance):
    hidden = (replace(h, zone=chance.choice(h.zones)) if h.zone else h for h in world.hidden)
    return replace(world, hidden=tuple(hidden))


def _other_deck(world, chance):
    return replace(world, deck=world.deck[::-1])


CHANGES = {
    "crawl": (_other_counters, _no_traps, _richer_chests, _other_monsters, _other_notes),
    "saga": (_other_contents, _other_hiding_places, _other_deck),
    "skirmish": (),
}


class Twin:
    """Follows a game input by input. Once its secret is out, it starts again with another."""

    def __init__(self, game, chance):
        self.game, self.chance = game, chance
        self.side = next(iter(game.sides))
        self.state = self.change = None
        self.compared = 0

    def follow(self, before, entry):
        given = entry.given
        is_gms = isinstance(given, Decision) and given.role == self.game.gm
        if self.state is None and isinstance(before.waiting, Ask) and not is_gms:
            self._begin(before)
        if self.state is None:
            return
        if objections(self.state, given):
            assert is_gms or self._is_backstage(before), f"{self.change} forbids an action"
            self.state = None
            return
        self.state, events = apply(self.state, given)
        if any(event.kind == "reveal" for event in (*events, *entry.events)):
            self.state = None
            return
        assert self._log(events) == self._log(entry.events), f"the log tells of {self.change}"
        self._compare(entry.state)

    def _begin(self, state):
        changes = CHANGES[self.game.id]
        if not (changes and state.waiting.flow):
            return
        change = self.chance.choice(changes)
        if (world := change(state.world, self.chance)) != state.world:
            self.state, self.change = replace(state, world=world), change.__name__
            self._compare(state)

    def _compare(self, state):
        views = [self.game.known_to(each, self.side) for each in (state, self.state)]
        assert views[0] == views[1], f"the view tells of {self.change}"
        self.compared += 1

    def _is_backstage(self, state):
        return self.game.known_to(state, self.side).waiting != state.waiting

    def _log(self, events):
        return [event for event in events if event.known_to(self.side)]

"""Reads the River, events, tracks, goals and coaching."""

from collections.abc import Collection, Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import Place, quoted
from rulekeeper.engine.words import capital, listed, several, titled
from rulekeeper.files.catalogs import Checks
from rulekeeper.files.forms import plain_word
from rulekeeper.games.saga.files.catalog import Catalog
from rulekeeper.games.saga.files.forms import CoachForm, EventForm, GoalForm, SagaForm, TrackForm
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.figures import HEROES, Figure
from rulekeeper.games.saga.model.scenario import Coaching, Goal, Plot, TileEvent, Track
from rulekeeper.games.saga.model.world import EVENT_TILE, Chest

_EVERYONE = "all"
_CONDITIONS = ("kill", "reach", "carry", "open", "hold", "survive", "carry_off", "escape", "track")


class PlotReader:
    def __init__(
        self,
        checks: Checks,
        catalog: Catalog,
        board: Board,
        figures: Sequence[Figure],
        chests: Sequence[Chest],
    ) -> None:
        self._checks, self._catalog, self._board = checks, catalog, board
        self._figures = {figure.id: figure for figure in figures}
        self._chests = {chest.id: chest for chest in chests}
        self._tiles = list(dict.fromkeys(figure.tile for figure in figures if figure.tile))
        self._tracks: dict[str, Track] = {}
        self._later: set[str] = set()

    def river(self, form: SagaForm, brought: Collection[str]) -> tuple[str, ...]:
        """A tile whose figures all wait to be `brought` joins the River when they come."""
        waiting = (f for f in self._figures.values() if not f.alive)
        self._later = {f.id for f in waiting if {plain_word(f.id), plain_word(f.tile)} & {*brought}}
        now = {f.tile for f in self._figures.values() if f.id not in self._later}
        picked = any(not event.at_round for event in form.events)
        due = [*(tile for tile in self._tiles if tile in now), *[EVENT_TILE] * picked]
        if form.river is None:
            return tuple(due)
        river = self._checks.all_known(("river",), "tile", form.river, {*self._tiles, EVENT_TILE})
        if len(river) == len(form.river):
            for tile in dict.fromkeys([*due, *river]):
                if river.count(tile) != 1:
                    fault = "is listed twice" if tile in river else "is missing from the River"
                    self._checks.add(("river",), f"the tile {quoted(tile)} {fault}")
        return river

    def plot(self, form: SagaForm) -> Plot:
        self._checks.unique("tracks", (track.id for track in form.tracks))
        self._tracks = {t.id: self._track(("tracks", i), t) for i, t in enumerate(form.tracks)}
        goals = [self._goal(*each) for each in self._goal_forms(form)]
        return Plot(
            dice=self._catalog.dice,
            first=form.first,
            last_round=form.last_round,
            winner_at_end="" if form.winner_at_end == "draw" else form.winner_at_end,
            recovery=form.overlord.recovery,
            planning=form.planning,
            goals=tuple(goals),
            events=tuple(self._event(("events", i), event) for i, event in enumerate(form.events)),
            tracks=tuple(self._tracks.values()),
            deadly_leaps=form.deadly_leaps,
            deck_in_order=not form.shuffle,
            automatic=form.automatic,
            coach=tuple(self._coaching(("coach", i), line) for i, line in enumerate(form.coach)),
        )

    def worded(self, plot: Plot, form: SagaForm) -> Plot:
        """With words for each goal that has none. They wait until the party's size is known."""
        goals = []
        for goal, (_, written) in zip(plot.goals, self._goal_forms(form), strict=True):
            words = listed(self._goal_words(goal, everyone=written.kill == [_EVERYONE]))
            goals.append(replace(goal, text=goal.text or f"{capital(words)}."))
        return replace(plot, goals=tuple(goals))

    def _goal_forms(self, form: SagaForm) -> Iterator[tuple[Place, GoalForm]]:
        """Heroes who are given no way to win must kill everyone."""
        yield from ((("goals", index), goal) for index, goal in enumerate(form.goals))
        if self._tiles and HEROES not in (form.winner_at_end, *(g.side for g in form.goals)):
            yield ("goals",), GoalForm(kill=[_EVERYONE])

    def _zones(self, place: Place, names: Sequence[str]) -> tuple[str, ...]:
        return self._checks.all_known(place, "zone", names, self._board.index)

    def _group(self, place: Place, names: Sequence[str]) -> tuple[str, ...]:
        """Figures, named one by one or by their tile."""
        known = self._checks.all_known(
            place, "figure or tile", names, {*self._figures, *self._tiles}
        )
        on_tile = {name for name in known if name not in self._figures}
        return tuple(f.id for f in self._figures.values() if f.id in known or f.tile in on_tile)

    def _track(self, place: Place, form: TrackForm) -> Track:
        kept_by = self._group((*place, "kept_by"), form.kept_by)
        return Track(form.id, form.name or titled(form.id), form.length, form.per_round, kept_by)

    def _event(self, place: Place, form: EventForm) -> TileEvent:
        checks, profiles = self._checks, self._catalog.profiles
        if (form.reinforce or form.attack) and not form.zones:
            checks.add(place, "reinforcements and attacks need `zones`")
        if form.replaces and not form.brings:
            checks.add(place, "say what takes that figure's place, with `brings`")
        elif form.brings and not (form.replaces or form.zones):
            checks.add(place, "say where that figure comes: give `zones`, or whom it `replaces`")
        others = {name for name, figure in self._figures.items() if not figure.is_hero}
        known = {*others, *self._tiles, *(n for n in profiles if profiles[n].kind != "hero")}
        return TileEvent(
            form.name,
            form.text,
            self._zones((*place, "zones"), form.zones),
            form.reinforce,
            form.recover,
            tuple(form.attack),
            form.from_round,
            at_round=form.at_round or 0,
            once=form.once,
            volley=form.volley,
            replaces=checks.known((*place, "replaces"), "figure", form.replaces, self._figures),
            brings=checks.known((*place, "brings"), "profile or figure", form.brings, known),
            advance=checks.known((*place, "advance"), "track", form.advance, self._tracks),
        )

    def _goal(self, place: Place, form: GoalForm) -> Goal:
        checks = self._checks
        if not any(getattr(form, key) for key in _CONDITIONS):
            checks.add(place, f"a goal needs {listed(_CONDITIONS, 'or')}")
        if (form.carry_off or form.escape) and not self._board.exits:
            checks.add(place, "no zone is a way off the board: set `exit` on one")
        if form.kill == [_EVERYONE] and _EVERYONE not in self._figures:
            kill = tuple(f.id for f in self._figures.values() if f.side != form.side)
            if not kill:
                checks.add((*place, "kill"), "the other side has no figure to kill")
        else:
            kill = self._group((*place, "kill"), form.kill)
        if kill and self._later.issuperset(kill):
            text = "these are not on the board yet, and so count as dead: name whom they replace"
            checks.add((*place, "kill"), text)
        if kill and (form.kill_count or 0) > len(kill):
            checks.add((*place, "kill_count"), f"`kill` names only {several(len(kill), 'figure')}")
        return Goal(
            side=form.side,
            text=form.text,
            kill=kill,
            kill_count=form.kill_count or len(kill),
            reach=self._zones((*place, "reach"), form.reach),
            who=self._group((*place, "who"), form.who),
            count=0 if form.count == "all" else form.count,
            carry=checks.known((*place, "carry"), "item", form.carry, self._catalog.items),
            open=checks.all_known((*place, "open"), "chest", form.open, self._chests),
            hold=checks.known((*place, "hold"), "zone", form.hold, self._board.index),
            rounds=form.rounds,
            survive=form.survive,
            carry_off=checks.all_known(
                (*place, "carry_off"), "item", form.carry_off, self._catalog.items
            ),
            escape=form.escape,
            track=checks.known((*place, "track"), "track", form.track, self._tracks),
        )

    def _goal_words(self, goal: Goal, everyone: bool) -> Iterator[str]:
        if goal.kill:
            names = "the enemy" if everyone else listed(self._figures[f].name for f in goal.kill)
            some = f"{goal.kill_count} of " if goal.kill_count < len(goal.kill) else ""
            yield f"kill {some or 'all of ' * everyone}{names}"
        if goal.open:
            yield f"open {listed(self._chests[chest].name for chest in goal.open)}"
        item = self._catalog.items[goal.carry].name if goal.carry else ""
        if goal.reach:
            zones = " or ".join(self._board.zone(zone).name for zone in goal.reach)
            names = " or ".join(self._figures[figure].name for figure in goal.who)
            how_many = {0: "everyone", 1: names or "a figure"}.get(goal.count)
            yield f"get {how_many or several(goal.count, 'figure')} to {zones}" + (
                f" with {item}" if item else ""
            )
        elif item:
            yield f"take {item}"
        if goal.carry_off:
            names = listed(self._catalog.items[item].name for item in goal.carry_off)
            yield f"carry {names} off the board"
        if goal.escape:
            yield f"get {several(goal.escape, 'hero')} off the board"
        if goal.track:
            yield f"fill the track of {self._tracks[goal.track].name}"
        if goal.hold:
            yield f"hold {self._board.zone(goal.hold).name} for {several(goal.rounds, 'round')}"
        if goal.survive:
            yield f"survive {several(goal.survive, 'round')}"

    def _coaching(self, place: Place, form: CoachForm) -> Coaching:
        return Coaching(
            text=form.text,
            side=form.side or "",
            when=tuple(form.when),
            round=form.round,
            zone=self._checks.known((*place, "zone"), "zone", form.zone, self._board.index),
            dead=self._group((*place, "dead"), form.dead),
            carry=self._checks.known((*place, "carry"), "item", form.carry, self._catalog.items),
        )

"""What a scenario fixes for the whole game, besides the board: goals, events and dice."""

from rulekeeper.engine.data import Data, derived
from rulekeeper.engine.dice import Die
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD
from rulekeeper.memo import memo


class Goal(Data, tag="saga.goal"):
    """A way to win. All of its conditions must hold at once."""

    side: str
    text: str
    kill: tuple[str, ...] = ()
    kill_count: int = 0
    """How many of `kill` must be off the board."""
    reach: tuple[str, ...] = ()
    who: tuple[str, ...] = ()
    """Who can reach, carry or survive."""
    count: int = 1
    """How many of them must; 0 for all who are alive."""
    carry: str = ""
    open: tuple[str, ...] = ()
    hold: str = ""
    rounds: int = 1
    survive: int = 0
    carry_off: tuple[str, ...] = ()
    """The items that heroes must have taken off the board."""
    escape: int = 0
    """How many heroes must have left it."""
    track: str = ""

    @property
    def prizes(self) -> tuple[str, ...]:
        return (self.carry, *self.carry_off) if self.carry else self.carry_off


class Track(Data, tag="saga.track"):
    """Its marker is the table's count of the same name, so own rules can read and move it."""

    id: str
    name: str
    length: int
    per_round: int = 0
    kept_by: tuple[str, ...] = ()
    """It advances by itself only while one of these is on the board."""


class TileEvent(Data, tag="saga.happening"):
    """One thing that the event tile can do."""

    name: str
    text: str = ""
    zones: tuple[str, ...] = ()
    reinforce: int = 0
    recover: int = 0
    attack: Pool = ()
    from_round: int = 1
    at_round: int = 0
    """It happens by itself as the Overlord's turn of this round opens, and is never picked."""
    once: bool = False
    volley: bool = False
    replaces: str = ""
    brings: str = ""
    advance: str = ""
    """A track."""


class Coaching(Data, tag="saga.coaching"):
    """A line of a lesson, and when to show it."""

    text: str
    side: str = ""
    when: tuple[str, ...] = ()
    round: int = 0
    zone: str = ""
    dead: tuple[str, ...] = ()
    carry: str = ""


class Plot(Data, tag="saga.plot", dict=True, cache_hash=True):
    dice: tuple[Die, ...]
    first: str = HEROES
    last_round: int = 8
    winner_at_end: str = OVERLORD
    """Empty for a draw."""
    recovery: int = 5
    planning: bool = True
    goals: tuple[Goal, ...] = ()
    events: tuple[TileEvent, ...] = ()
    coach: tuple[Coaching, ...] = ()
    tracks: tuple[Track, ...] = ()
    deadly_leaps: bool = False
    deck_in_order: bool = False
    automatic: bool = False
    """The Overlord plays himself."""

    @derived
    def prizes(self) -> frozenset[str]:
        """The items that some goal needs."""
        return frozenset(item for goal in self.goals for item in goal.prizes)

    @derived
    def quarry(self) -> frozenset[str]:
        """The figures on whose single lives some goal may turn."""
        return frozenset(name for goal in self.goals if goal.kill_count <= 2 for name in goal.kill)

    @derived
    def reinforces(self) -> bool:
        """Whether some event brings figures back."""
        return any(event.reinforce for event in self.events)

    @derived
    def dice_only(self) -> "Plot":
        """For what turns on the dice alone, so that it is remembered across scenarios."""
        return _with_only(self.dice)

    @derived
    def goals_of(self) -> dict[str, list[Goal]]:
        return {side: [g for g in self.goals if g.side == side] for side in (HEROES, OVERLORD)}

    @derived
    def _by_name(self) -> dict[str, Die]:
        return {name: die for die in self.dice for name in (die.name, f"{die.name}*")}

    @derived
    def _means(self) -> dict[str, float]:
        return {name: sum(die.faces) / len(die.faces) for name, die in self._by_name.items()}

    def die(self, name: str) -> Die:
        return self._by_name[name]

    def dice_of(self, pool: Pool) -> tuple[Die, ...]:
        return tuple(map(self._by_name.__getitem__, pool))

    def mean(self, pool: Pool) -> float:
        return sum(map(self._means.__getitem__, pool))


_with_only = memo(16)(Plot)

"""A study: some versions of a scenario, played on the same seeds, and which to compare."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rulekeeper.bots import every_bot
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.maker import FIRST_RELEASE, Maker
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.words import titled
from rulekeeper.lab.counting.search import ROUNDS
from rulekeeper.lab.origin import Origin, this_origin

FORMAT = 2
PRECISIONS = 0.1, 50
"""In points."""
_GAMES, _GAMES_TO_A_PRECISION = 100, 100_000
_SEARCH_SHARE, _ROUND_SIZES = 8, (5, 500)


class Arm(Struct, frozen=True):
    label: str
    scenario: dict[str, Any]
    without: str = ""
    """An ability, trait, skill or spell that is taken from every figure before the game."""
    own: dict[str, str] = {}
    """The titles of the author's own rules."""


class Contrast(Struct, frozen=True):
    """Two arms, by their places, whose games are paired by seed."""

    label: str
    off: int
    on: int
    rule: str = ""
    less: tuple[int, int] | None = None
    """For a pair of rules: the same two arms without `partner`, whose difference is taken off."""
    partner: str = ""


class Plan(Struct, frozen=True):
    kind: Literal["simulate", "compare", "rank", "vary", "balance", "price"]
    title: str
    arms: list[Arm]
    contrasts: list[Contrast]
    notes: list[str]
    """What was switched on or off beyond what was asked for."""
    key: str = ""
    """The number that is searched, or the card that is priced."""
    values: list[float] = []
    """Of a search: each arm's."""
    target: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    cost: int = 0
    """What the priced card is listed at."""


class Study(Struct, frozen=True):
    """All that decides the results: game n of an arm depends only on this and on n."""

    plan: Plan
    games: int
    seed: int
    bots: dict[str, str]
    side: str
    """Whose win rate is reported."""
    format: int = FORMAT
    made_by: Maker = FIRST_RELEASE
    source: str = ""
    precision: Annotated[float, Meta(ge=0, le=1)] = 0
    """If it is set, the study ends once every interval is within this share of its estimate."""
    opinions: list[str] = []
    """Bots that each play the question again, on both sides."""
    search: Annotated[int, Meta(ge=0)] = 0
    """The games in each round of a search."""

    def __post_init__(self) -> None:
        values = self.plan.values
        if self.search and not 2 <= len(set(values)) == len(self.plan.arms):
            raise ValueError("a search needs a value of its own for each version")

    @property
    def has_details(self) -> bool:
        """The first format kept neither luck, nor uses, nor the course of a game."""
        return self.format > 1

    @property
    def subjects(self) -> dict[str, str]:
        """The titles of the rules under study, and of the author's own."""
        own = {rule: title for arm in self.plan.arms for rule, title in arm.own.items()}
        tried = {
            each.rule: each.label if self.plan.kind != "vary" else titled(each.rule)
            for each in self.plan.contrasts
            if each.rule and not each.less
        }
        return tried | own

    def played_by(self, bot: str) -> "Study":
        return replace(self, bots=dict.fromkeys(self.bots, bot), opinions=[], search=0)

    def label_of(self, arm: int) -> str:
        """Past the plan's own arms come the same again for each second opinion."""
        opinion, place = divmod(arm, len(self.plan.arms))
        bots = f", {self.opinions[opinion - 1]} bots" if opinion else ""
        return self.plan.arms[place].label + bots

    def games_in_all(self, games: int) -> int:
        versions = 1 if self.search else len(self.plan.arms)
        return ROUNDS * self.search + games * versions * (1 + len(self.opinions))

    @property
    def origin(self) -> Origin:
        return Origin(self.made_by, self.source)

    @property
    def unit(self) -> str:
        """What one of its `games` is."""
        return "campaign" if any("campaign" in arm.scenario for arm in self.plan.arms) else "game"

    @property
    def game(self) -> str:
        return str(self.plan.arms[0].scenario["game"])


def study_of(
    plan: Plan,
    scenario: Scenario,
    games: int | None,
    seed: int,
    bots: Mapping[str, str],
    side: str = "",
    precision: float | None = None,
    opinions: Sequence[str] = (),
) -> Study:
    """`precision` is in points. With it, `games` is the most that will be played."""
    sides = scenario.game.sides
    for name in [*bots, *filter(None, [side])]:
        if name not in sides:
            raise BadInputError(unknown("side", name, sides))
    for bot in [*bots.values(), *opinions]:
        if bot not in every_bot():
            raise BadInputError(unknown("bot", bot, every_bot()))
    if precision is not None and not PRECISIONS[0] <= precision <= PRECISIONS[1]:
        raise BadInputError(
            "the precision is in points of win rate, from {} to {}".format(*PRECISIONS)
        )
    if games is None:
        games = _GAMES_TO_A_PRECISION if precision else _GAMES
    share = (precision or 0) / 100
    # A search takes about three times the games of the test that follows it.
    tested = min(games, round(1 / share**2)) if share else games
    search = max(min(tested, _ROUND_SIZES[0]), min(tested // _SEARCH_SHARE, _ROUND_SIZES[1]))
    return Study(
        plan,
        games,
        seed,
        dict.fromkeys(sides, "tactician") | dict(bots),
        side if side and plan.kind != "price" else next(iter(sides)),
        FORMAT,
        *this_origin(),
        precision=share,
        opinions=list(dict.fromkeys(opinions)),
        search=search if plan.values else 0,
    )


def afresh(old: Study) -> Study:
    """The same question, to be played from its first game by this Rulekeeper."""
    versions = [scenario_from(arm.scenario) for arm in old.plan.arms]
    defaults = {s.id: s.default for r in versions[0].rules.available.values() for s in r.settings}
    kept = {
        f"{key} is {value:g} as in the earlier study, and by default {defaults[key]:g}.": None
        for version in versions
        for key, value in version.rules.settings
        if value != defaults.get(key, value) and f"{key} " not in old.plan.title
    }
    plan = replace(old.plan, notes=list(dict.fromkeys([*old.plan.notes, *kept])))
    asked = old.games, old.seed, old.bots, old.side, round(100 * old.precision, 9) or None
    return study_of(plan, versions[0], *asked, old.opinions)

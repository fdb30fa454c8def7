"""How a campaign is written, and how far it has been played. docs/campaigns.md describes both."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rulekeeper.files.forms import AnyCase, Form, Name, Text, Word, not_newer
from rulekeeper.own_rules.expressions import LARGEST
from rulekeeper.own_rules.forms import MOST_PARTS, Said

FORMAT = 1
MOST_CHAPTERS = 50
MOST_GAMES = 500
MOST_VARIABLES = 100


def _listed(value: object) -> object:
    return [value] if isinstance(value, dict) else value


Version = Annotated[int, Field(ge=1), not_newer(FORMAT)]
Variables = Annotated[
    dict[Word, Annotated[int, Field(ge=-LARGEST, le=LARGEST)]], Field(max_length=MOST_VARIABLES)
]
Result = Literal["won", "lost", "drawn"]


class Way(Form):
    """Where a chapter leads. With neither `to` nor `end`, the next way that holds decides that."""

    condition: Said = Field("", alias="if")
    to: Word | None = None
    end: Annotated[Result, AnyCase] | None = None
    say: Text = ""
    values: dict[Word, Said] = Field({}, alias="set", max_length=MOST_PARTS)


class Chapter(Form):
    id: Word | None = None
    title: Name | None = None
    before: Text = ""
    scenario: str | dict[str, Any]
    """A bundled id, a file beside the campaign's, or the scenario itself."""
    tries: int = Field(1, ge=1, le=MOST_GAMES)
    ways: Annotated[list[Way], BeforeValidator(_listed)] = Field(
        [], alias="next", max_length=MOST_PARTS
    )


class Plan(Form):
    """A campaign's own keys. Any other key in its file is a scenario's, for every chapter."""

    format: Version = FORMAT
    game: Word
    id: Name | None = None
    title: Name | None = None
    summary: Text = ""
    side: Word | None = None
    """Whose story it is; by default, the game's first side."""
    most_games: int = Field(100, ge=1, le=MOST_GAMES)
    variables: Variables = Field({})
    chapters: list[Chapter] = Field(min_length=1, max_length=MOST_CHAPTERS)


class Played(Form):
    """One finished game."""

    chapter: Word
    title: str
    result: Result
    ending: str
    said: list[str] = Field([])


class Progress(Form):
    """A campaign under way. Its plan needs no other file, and each chapter has an id."""

    format: Version = FORMAT
    plan: Plan
    chapter: Word
    variables: Variables = Field({})
    roster: dict[str, Any] = Field({})
    left: dict[Word, dict[str, Any]] = Field({})
    """By chapter: the keys that put its ground as it was left, for a side that comes back."""
    story: list[Played] = Field([], max_length=MOST_GAMES)
    result: Result | None = None
    """Once it is over."""

    def current(self) -> Chapter | None:
        return next((each for each in self.plan.chapters if each.id == self.chapter), None)

    @property
    def tries(self) -> int:
        """Which game of its chapter is at hand."""
        return 1 + sum(played.chapter == self.chapter for played in self.story)

    def written(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude_none=True)

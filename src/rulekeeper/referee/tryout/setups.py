"""How the small position is set up: what is tried, who has the rule, and who stands by."""

from importlib import import_module
from typing import Literal, cast

from pydantic import BaseModel, Field

from rulekeeper.files.forms import Word
from rulekeeper.games import load_game
from rulekeeper.scene.small_position import SmallPosition


class Fighter(BaseModel):
    profile: Word = ""
    tags: list[Word] = Field(default=[], max_length=20)
    wounded: bool = False
    place: Word = ""
    friend: Literal["", "beside-it", "beside-its-enemy"] = ""


class Setup(BaseModel):
    occasion: str = Field(default="attack", max_length=100)
    carrier: Literal["attacker", "target", "attacker-friend", "target-friend"] = "attacker"
    ranged: bool = False
    swapped: bool = Field(default=False, description="The second side attacks.")
    attacker: Fighter = Fighter()
    target: Fighter = Fighter()


def small_position(game: str) -> SmallPosition:
    module = import_module(f"rulekeeper.games.{load_game(game).id}.referee.small_position")
    return cast(SmallPosition, module.SMALL_POSITION)

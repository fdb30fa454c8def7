"""Dice, and the only source of their faces."""

import hashlib
import struct
from collections import defaultdict
from collections.abc import Sequence

from rulekeeper.engine.data import Data
from rulekeeper.engine.rulings import Face
from rulekeeper.memo import memo


class Die(Data, tag="engine.die"):
    """The table draws `d4` to `d20` by their shape, and a die named for a color in that color."""

    name: str
    faces: tuple[int, ...]


@memo(64)
def numbered(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


D4, D6, D8, D12, D20 = (numbered(sides) for sides in (4, 6, 8, 12, 20))


def shown(dice: Sequence[Die], faces: Sequence[int]) -> tuple[Face, ...]:
    return tuple([Face(die.name, face) for die, face in zip(dice, faces, strict=True)])


class SeededDice:
    """Seeded dice in named streams.

    The nth roll of a stream depends on nothing but the seed, so two games that differ in one
    rule go on rolling alike wherever they still do the same things.
    """

    def __init__(self, seed: int | str) -> None:
        self._seed = seed
        self._used: defaultdict[str, int] = defaultdict(int)

    def roll(self, stream: str, dice: Sequence[Die]) -> tuple[int, ...]:
        """The stream's next roll; the same again until it is `used`."""
        key = f"{self._seed}/{stream}/{self._used[stream]}".encode()
        noise = hashlib.shake_128(key).digest(8 * len(dice))
        if len(dice) == 1:
            faces = dice[0].faces
            return (faces[int.from_bytes(noise) % len(faces)],)
        lots = struct.unpack(f">{len(dice)}Q", noise)
        return tuple([die.faces[lot % len(die.faces)] for die, lot in zip(dice, lots, strict=True)])

    def copy(self) -> "SeededDice":
        cup = SeededDice(self._seed)
        cup._used = self._used.copy()
        return cup

    def used(self, stream: str, times: int = 1) -> None:
        self._used[stream] += times

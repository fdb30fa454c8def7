"""icepool's odds of the damage that one pool of dice does through another."""

import time
from typing import Any

import icepool

from benchmarks.peers import serve


def damage(faces: dict[str, list[int]], attack: list[str], defense: list[str]) -> dict[int, float]:
    """From new dice, since a die remembers its sums."""
    dice = {color: icepool.Die(sides) for color, sides in faces.items()}

    def total(pool: list[str]) -> Any:
        first, *others = (pool.count(color) @ dice[color] for color in dict.fromkeys(pool))
        return sum(others, first)

    found = (total(attack) - total(defense)).clip(0, None)
    return {amount: ways / found.denominator() for amount, ways in found.items()}


def timed(job: dict[str, Any]) -> dict[str, object]:
    tries, times = job.pop("tries"), []
    for _ in range(tries):
        began = time.process_time()
        answer = damage(**job)
        times.append(time.process_time() - began)
    return {"seconds": min(times), "damage": answer}


if __name__ == "__main__":
    serve(timed)

"""catanatron's random players, four to a game."""

import time

from catanatron import Color, Game, RandomPlayer

from benchmarks.peers import serve


def actions_a_second(games: int) -> float:
    actions, began = 0, time.process_time()
    for seed in range(1, games + 1):
        game = Game([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions / (time.process_time() - began)


if __name__ == "__main__":
    serve(actions_a_second)

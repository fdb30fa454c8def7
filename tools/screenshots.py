"""Takes the docs' screenshots from real games."""

import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.player import Player
from tests.server import Server
from tests.table.seats import Seat

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
# Each shot is of the first attack that the tactician would make after so many decisions.
SHOTS = {
    "crawl": ("the-broken-span", 3, 25),
    "saga": ("drowned-lantern", 2, 4),
    "skirmish": ("the-crossroads", 4, 45),
}


def _play_to_an_attack(seat: Any, least: int) -> dict[str, Any]:
    decisions = 0
    while seat.wait_for_turn():
        action: dict[str, Any] = seat.hinted()["decisions"][-1]["action"]
        if decisions >= least and action["$"].endswith(".attack"):
            return action
        seat.play()
        decisions += 1
    raise RuntimeError("the game ended with no attack to show: try another seed")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch) / "data")
        try:
            player = Player(chromium.launch(playwright), server)
            for game, (scenario, seed, least) in SHOTS.items():
                token = server.new_game(scenario, seed=seed)[1]["me"]
                attack = _play_to_an_attack(Seat(server, token), least)
                player.page.goto("about:blank")
                player.sit(token).wait_for_turn()
                if player.view()["scene"]["selected"] != attack["figure"]:
                    player.click(player.figure(attack["figure"]))
                player.hover(player.figure(attack["target"])).wait_for()
                player.page.screenshot(path=PICTURES / f"{game}.jpg", quality=85)
        finally:
            server.kill()


if __name__ == "__main__":
    main()

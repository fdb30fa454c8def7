"""A seat played over HTTP, as a page would play it."""

import json
import time
import uuid
from contextlib import contextmanager

from websockets.sync.client import connect

PATIENCE = 90


def until(condition):
    ends = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < ends, "waited in vain"
        time.sleep(0.02)
    return found


class Seat:
    def __init__(self, server, token):
        self.server, self.token, self.http = server, token, server.client(token)

    def get(self, path, **query):
        return self._ask("GET", path, params=query)

    def post(self, path, **body):
        return self._ask("POST", path, json=body)

    def _ask(self, method, path, **parts):
        """A test can play faster than a seat may ask, and then waits."""

        def answered():
            answer = self.http.request(method, f"/api/seat/{path}", **parts)
            return answer.status_code != 429 and answer

        return until(answered)

    def view(self):
        return self.get("view").json()

    def command(self, path, **body):
        return self.post(path, **{"id": uuid.uuid4().hex, "stamp": self.view()["stamp"], **body})

    def is_asked(self):
        return bool((self.view()["question"] or {}).get("yours"))

    def wait_for_turn(self):
        """False if the game ends first."""
        until(lambda: self.is_asked() or self.view()["ending"])
        return self.is_asked()

    def hinted(self):
        """The tactician's move, as a whole command."""
        hint = self.get("hint").json()
        decisions = hint["choice"]["decisions"]
        return {"id": uuid.uuid4().hex, "stamp": hint["stamp"], "decisions": decisions}

    def play(self):
        answer = self.post("play", **self.hinted())
        assert answer.is_success, answer.text
        return answer.json()["stamp"]

    def say(self, text, private=False):
        return self.post("say", id=uuid.uuid4().hex, text=text, private=private)

    def heard(self):
        return [text for name, text, _ in self.view()["chat"] if name]

    def log(self):
        return [line["text"] for line in self.view()["log"]]

    @contextmanager
    def live(self, **how):
        url = f"{self.server.url.replace('http', 'ws')}/api/seat/live"
        with connect(url, proxy=None, max_size=None, **how) as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket


def next_view(socket, holds=lambda view: True):
    while not holds(view := json.loads(socket.recv(PATIENCE))):
        pass
    return view


def sit(server, scenario, **wishes):
    """Starts a game. Gives its path under /api/host, and its seats."""
    game, tokens = server.new_game(scenario, **{"seed": 1, **wishes})
    return f"/api/host/games/{game}", {key: Seat(server, token) for key, token in tokens.items()}


def play_on(seats, enough):
    """Whoever is asked takes the tactician's advice."""
    seats = list(seats)
    while not enough():
        assert not seats[0].view()["ending"], "the game ended first"
        if asked := next((seat for seat in seats if seat.is_asked()), None):
            asked.play()


def upload(server, text, name="mine.toml"):
    with server.client() as host:
        answer = host.post("/api/host/uploads", params={"name": name}, content=text)
    assert answer.is_success, answer.text
    return answer.json()


DUEL = """
game = "skirmish"
title = "A duel"
[[figures]]
id = "ana"
side = "red"
at = [5, 5]
health = 9
traits = ["independent", "fearless"]
melee = { attack = 5, damage = 2 }
[[figures]]
id = "bo"
side = "blue"
at = [6, 5]
health = 9
traits = ["independent", "fearless"]
melee = { attack = 5, damage = 2 }
"""


def duel(server, **wishes):
    """Two models in contact, each played by a person unless `players` says otherwise."""
    scenario = upload(server, DUEL)["card"]["id"]
    return sit(server, scenario, **{"players": {"red": "me", "blue": "friend-1"}, **wishes})


def asked_first(seats):
    """The duel's two people, the one who is asked first."""
    return sorted([seats["me"], seats["friend-1"]], key=lambda seat: not seat.is_asked())


def strike(seats):
    """Plays until a blow has just been rolled. Gives the striker and the other."""
    while True:
        striker, other = asked_first(seats)
        before = len(striker.log())
        striker.play()
        if any(line["kind"] == "attack" for line in striker.view()["log"][before:]):
            return striker, other

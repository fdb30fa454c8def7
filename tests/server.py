"""A real `rulekeeper serve` on loopback."""

import re
import subprocess
import sys

import httpx


class Server:
    def __init__(self, folder, *flags, first="", python=sys.executable):
        """`first` is Python for the server to run before it starts."""
        self.folder, self.flags, self.port, self.first = folder, flags, 0, first
        self.python = python
        self.errors = folder.with_name(f"{folder.name}.log")
        self.start()

    def start(self):
        """After a `kill`, it comes back on the same port and folder."""
        program = f"{self.first}\nfrom rulekeeper.cli.main import main\nmain()"
        command = [self.python, *(["-c", program] if self.first else ["-m", "rulekeeper"])]
        command += ["serve", "--no-browser", *self.flags]
        command += ["--port", str(self.port), "--data", str(self.folder)]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        found = re.search(r"(http://\S+:(\d+))/#host=(\S+)", self._two_lines())
        assert found, self.errors.read_text()
        self.link, self.url, self.port, self.secret = found[0], found[1], int(found[2]), found[3]

    def _two_lines(self):
        return self.process.stdout.readline() + self.process.stdout.readline()

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()

    def client(self, token=None):
        """The host's, unless a seat's token is given."""
        headers = {"Authorization": f"Bearer {token or self.secret}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=120, trust_env=False)

    def new_game(self, scenario, **wishes):
        """Gives the game's id, and its seats' tokens."""
        with self.client() as host:
            made = host.post("/api/host/games", json={"scenario": scenario, "pace": 0, **wishes})
            assert made.is_success, made.text
            game = host.get(f"/api/host/games/{made.json()['id']}").json()
        return game["id"], {seat["id"]: seat["token"] for seat in game["seats"]}

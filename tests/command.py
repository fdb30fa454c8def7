"""The `rulekeeper` command, as a user runs it."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "rulekeeper"]


def rulekeeper(*words, **how):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True, **how)


def json_of(*words):
    run = rulekeeper(*words, "--json")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)

"""The peers' side of each benchmark. They run in an environment of their own, without us."""

import json
import sys
from collections.abc import Callable
from typing import Any


def serve(work: Callable[[Any], object]) -> None:
    json.dump(work(json.load(sys.stdin)), sys.stdout)

"""`python -m benchmarks [TOPIC...]` prints the tables of docs/benchmarks.md."""

import sys
from importlib import import_module

TOPICS = (
    "steps",
    "reach",
    "routes",
    "sight",
    "odds",
    "tacticians",
    "strength",
    "own_rules",
    "studies",
    "serving",
    "records",
    "pages",
    "growth",
)

if __name__ == "__main__":
    for topic in sys.argv[1:] or TOPICS:
        if topic not in TOPICS:
            sys.exit(f"No benchmark is called {topic}. There are: {', '.join(TOPICS)}")
        print(f"{topic}\n\n{import_module(f'benchmarks.{topic}').measure()}\n", flush=True)

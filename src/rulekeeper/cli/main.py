"""The `rulekeeper` command."""

import json
import sys

import rulekeeper


def main() -> None:
    for line in sys.stdin:
        asked = json.loads(line)
        try:
            print(json.dumps(rulekeeper.ask(asked["position"], asked["question"])))
        except rulekeeper.BadInputError as error:
            print(json.dumps({"error": str(error)}))

"""The Python API. It is public only by the names that `rulekeeper` itself exports."""

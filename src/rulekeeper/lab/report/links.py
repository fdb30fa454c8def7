"""Figures that open a game behind them."""

from rulekeeper.lab.counting.totals import Example
from rulekeeper.scene.svg import Svg, join, tag


def flags_of(example: Example) -> str:
    """As `rulekeeper watch` takes it. The report's viewer knows a game by these words."""
    versions = ",".join(str(arm + 1) for arm in example.arms)
    rule = f" --from {example.rule}" if example.rule else ""
    return f"{example.number + 1} --versions {versions}{rule}"


def linked(figure: str, example: Example | None) -> Svg:
    if example is None:
        return join([figure])
    return tag("button", figure, class_="game", title="Open a game", data_game=flags_of(example))

"""`ask`: one ruling on a position, or a batch of them."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from rulekeeper.cli.output import AsJson, Packs, paragraph, print_json, print_reasons, remark
from rulekeeper.engine.mistakes import BadInputError, quoted

_EXAMPLES = """Examples:
  rulekeeper ask cellar.toml attack ana orc
  rulekeeper ask cellar.toml attack ana orc ranged
  rulekeeper ask cellar.toml sight ana orc
  rulekeeper ask cellar.toml route ana 4,2
  rulekeeper ask tavern.toml attack ana orc gems=3 guard=1
  rulekeeper ask tavern.toml leap ana 30,10 points=4
  rulekeeper ask field.toml path ana 6,2 9,5"""
_FLAGS = ("ranged", "avoid_hazards")
_NUMBERS = ("gems", "guard", "points", "climb")
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)"


def ask(
    file: Annotated[str, typer.Argument(help="A position, a scenario, or a bundled id.")] = "",
    words: Annotated[
        list[str] | None, typer.Argument(metavar="QUESTION FIGURE ...", show_default=False)
    ] = None,
    batch: Annotated[
        bool, typer.Option("--batch", help="Answer JSON lines from standard input.")
    ] = False,
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the ruling in this SVG file.")
    ] = None,
    packs: Packs = None,
    as_json: AsJson = False,
) -> None:
    if batch:
        _answer_lines(packs or [])
        return
    if not file or not words:
        raise BadInputError(f"Give a file and a question.\n{_EXAMPLES}")
    from rulekeeper.documents.scenarios import find_source, warn, warnings_of
    from rulekeeper.referee.ask import answer, diagram, ruling_json

    source = find_source(file, packs)
    with source.blamed():
        ruling = answer(source.data, question := question_in(words))
    warn(warnings_of(source))
    if svg:
        svg.write_text(diagram(source.data, question, ruling), encoding="utf-8")
        remark(f"The picture is {svg}")
    if as_json:
        print_json(ruling_json(ruling))
    else:
        paragraph(ruling.says)
        print_reasons(ruling.reasons)


# After \b, the help keeps its lines as they are.
ask.__doc__ = f"Get one ruling on a position, with its reasons.\n\n\b\n{_EXAMPLES}"


def question_in(words: list[str]) -> dict[str, Any]:
    """`attack ana orc ranged gems=2`, `route ana to 4,2` and the like."""
    name, *rest = " ".join(words).split() if len(words) == 1 else words
    if not rest:
        raise BadInputError(f"Say which figure {quoted(name)} is about.\n{_EXAMPLES}")
    question: dict[str, Any] = {"ask": name.lower(), "figure": rest.pop(0)}
    if question["ask"] in ("attack", "sight") and rest:
        question["target"] = rest.pop(0).removeprefix("target=")
    numbers: list[float] = []
    while rest:
        word = rest.pop(0)
        key, _, value = word.removeprefix("--").partition("=")
        key = key.lower().replace("-", "_")
        if key in _FLAGS:
            question[key] = value or True
        elif key in _NUMBERS:
            question[key] = value or (rest.pop(0) if rest else "")
        elif key in ("to", "path") or not re.sub(rf"{_NUMBER}|[\s,()\[\]]", "", word):
            numbers += [float(n) if "." in n else int(n) for n in re.findall(_NUMBER, word)]
        else:
            text = f"{quoted(name)} is not a question that takes {quoted(word)}."
            raise BadInputError(f"{text}\n{_EXAMPLES}")
    return question | _places(question["ask"], numbers)


def _places(name: str, numbers: list[float]) -> dict[str, Any]:
    if len(numbers) % 2 or (len(numbers) > 2 and name != "path"):
        raise BadInputError("Give a place as x,y: for example 4,2.")
    places = [numbers[i : i + 2] for i in range(0, len(numbers), 2)]
    if not places:
        return {}
    return {"path": places} if name == "path" else {"to": places[0]}


def _answer_lines(packs: list[str]) -> None:
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            print(json.dumps(_answer_line(number, line, packs)), flush=True)


def _answer_line(number: int, line: bytes, packs: list[str]) -> dict[str, Any]:
    from rulekeeper.documents.scenarios import given_source
    from rulekeeper.files.documents import parse_source
    from rulekeeper.referee.ask import answered

    try:
        # Without a brace it would be read as TOML.
        asked = parse_source("", line).data if b"{" in line else {}
    except BadInputError as error:
        return {"error": f"line {number}: {error.mistakes[0].text}"}
    if not {"position", "question"} <= asked.keys():
        return {"error": f'line {number}: expected JSON, as {{"position": ..., "question": ...}}'}
    try:
        return answered(given_source(asked["position"], packs), asked["question"])
    except BadInputError as error:
        return {"error": str(error)}
    except Exception as error:  # One line's fault must not cost the others their answers.
        return {"error": f"line {number}: the referee failed: {error!r}"}

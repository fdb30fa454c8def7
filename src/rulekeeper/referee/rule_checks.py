"""What the builder says of a pack of own rules: each rule's text, or the mistakes in it."""

from typing import Any, NamedTuple

from rulekeeper.documents.rule_packs import Pack
from rulekeeper.documents.scenarios import scenario_from, warnings_in
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.words import capital, listed
from rulekeeper.games import load_game
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.referee.tryout.setups import small_position


class Checked(NamedTuple):
    texts: dict[str, str]
    mistakes: list[Mistake]
    warnings: list[Mistake]


def checked(game: str, pack: Pack) -> Checked:
    """A pack's profiles and items are read only with a board, so it is put on a small one."""
    sides, small = load_game(game).sides, small_position(game)
    figures = [
        {"side": side, "at": small.spot(n), **small.figure(None, side, False, False)}
        for n, side in enumerate(sides)
    ]
    board = small.board([("", small.spot(n)) for n in range(2)])
    document = {"game": game, **pack, **board, **small.naming(pack), "figures": figures}
    try:
        rules = scenario_from(document).rules
    except BadInputError as error:
        return Checked({}, list(error.mistakes), [])
    texts = {rule.id: rules.described(rule).text for rule in rules.own}
    return Checked(texts, [], warnings_in(document))


def in_plain_words(game: str, pack: Pack, mistake: Mistake) -> str:
    """For someone who sees menus and no file."""
    value: Any = pack
    try:
        for key in mistake.place:
            value = value[key]
    except (LookupError, TypeError):
        value = None
    if mistake.place[-1:] == ("then",) and not value:
        return "Choose what happens."
    if mistake.code == "missing" or value == "":
        return "Fill this in."
    if mistake.moments:
        fit = [VOCABULARIES[game].moments[name].words.format(me="it") for name in mistake.moments]
        return f"This cannot happen at that moment. It can when {listed(fit, 'or')}."
    if mistake.code == "no-effect":
        return "It does nothing yet."
    text = mistake.text.replace("in this file", "here")
    text = text.replace("make it one of scenario_rules", "make it a scenario rule")
    return capital(text) + "." * (text[-1:].isalnum() or text.endswith('"'))

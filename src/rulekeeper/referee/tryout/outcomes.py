"""An own rule in a small position: the exact odds with the rule and without it."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

from rulekeeper.documents.rule_packs import Pack, table_of
from rulekeeper.documents.scenarios import split, world_in
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.odds import Assume, TooMuchWorkError, odds
from rulekeeper.engine.steps import Step
from rulekeeper.engine.words import capital, titled
from rulekeeper.files.packs import CARRIED_RULES
from rulekeeper.games import load_editing, load_game
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.forms import TABLES
from rulekeeper.own_rules.steps import Expire, Fire
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.referee.ask import answer, diagram
from rulekeeper.referee.tryout.measures import Measure, aftermath, newcomers
from rulekeeper.referee.tryout.occasions import ATTACK, NUMBERS, happening, occasions, standing
from rulekeeper.referee.tryout.setups import Fighter, Setup, small_position
from rulekeeper.scene.small_position import ATTACKER, TARGET, Entry

_BUDGET = 20_000
_CHANCES = {
    "hit": "It hits",
    "critical": "A critical hit",
    "hits_friend": "It hits a friend",
    "down": "Target is knocked down",
    "kill": "Target is taken out",
}
_NUMBERS = {
    "needs": "Roll needed",
    "dice": "Damage dice",
    "bonus": "Attack bonus",
    "armor": "Armor",
}


_NAMES = {ATTACKER: "figure", TARGET: "enemy"}
"""Where there is no attack."""
_ALLOWED = Measure("The attack is allowed")


class Tryout:
    def __init__(self, game: str, pack: Pack, rule: str) -> None:
        self._game, self._rule = load_game(game), rule
        self._table, self._small = table_of(pack, rule), small_position(game)
        self._tables = {name: table for table in TABLES for name in pack.get(table, ())}
        written = pack[self._table][rule]
        # Here it is the setup that says who has it.
        tried = {key: value for key, value in written.items() if key != "carriers"}
        self._pack = pack | {self._table: pack[self._table] | {rule: tried}}
        self._written = json.dumps(written)
        self._profiles = load_editing(game).kit(pack).profiles
        self.is_carried = self._table in CARRIED_RULES
        self._read = book_of(split(self._arms(Setup())[1])[2]).rules[rule]
        self.occasions = occasions(VOCABULARIES[game], self._read)

    def fitted(self, setup: Setup) -> Setup:
        """The action or the moment that it was set up for may have been taken out since."""
        is_there = setup.occasion in self.occasions
        return (
            setup if is_there else setup.model_copy(update={"occasion": next(iter(self.occasions))})
        )

    def named(self, method: str) -> list[str]:
        """The words that the rule asks about, as it does about `undead` in `has('undead')`."""
        return [*dict.fromkeys(re.findall(rf"\b{method}\( *\\?['\"]([\w-]+)", self._written))]

    def position(self, setup: Setup) -> dict[str, Any]:
        small, sides = self._small, list(self._game.sides)[:: -1 if setup.swapped else 1]
        far = small.shot if setup.ranged else 1
        large = [
            small.is_large(self._profiles.get(f.profile, {}), f.tags)
            for f in (setup.attacker, setup.target)
        ]
        figures = []
        for name, fighter, side, here, there, row in (
            (ATTACKER, setup.attacker, sides[0], 0, far, 1 + any(large)),
            (TARGET, setup.target, sides[1], far, 0, -1),
        ):
            spot = small.spot(here - (large[0] and name == ATTACKER))
            figures.append(self._figure(name, fighter, side, spot, setup))
            if fighter.friend or (self.is_carried and setup.carrier == f"{name}-friend"):
                spot = small.spot(there if fighter.friend == "beside-its-enemy" else here, row)
                friend = Fighter(wounded=fighter.wounded and setup.occasion != ATTACK)
                figures.append(self._figure(f"{name}-friend", friend, side, spot, setup))
        places = [(setup.attacker.place, small.spot(0)), (setup.target.place, small.spot(far))]
        heading = {"game": self._game.id, "title": "The small position"} | small.naming(self._pack)
        return heading | self._pack | small.board(places) | {"figures": figures}

    def _figure(
        self, name: str, fighter: Fighter, side: str, at: list[float], setup: Setup
    ) -> Entry:
        card = self._profiles.get(fighter.profile)
        who, _, friend = name.partition("-")
        title = capital(who if setup.occasion == ATTACK else _NAMES[who])
        title += "'s friend" if friend else ""
        entry = {"id": name, "name": title, "side": side, "at": at}
        entry |= {"profile": fighter.profile} if card else {}
        entry |= self._small.figure(card, side, fighter.wounded, setup.ranged and name == ATTACKER)
        ours = {r.id: r.kind for r in VOCABULARIES[self._game.id].bundled()}
        for tag in [*fighter.tags, *[self._rule] * (self.is_carried and setup.carrier == name)]:
            key = self._tables.get(tag) or ("statuses" if ours.get(tag) == "status" else "")
            if not key:
                is_ability = tag in ours and tag not in VOCABULARIES[self._game.id].tags()
                key = "abilities" if is_ability else self._small.key_for(tag)
            had = entry.get(key, (card or {}).get(key, []))
            if key in ("abilities", "statuses", "traits", "skills", "items"):
                entry[key] = [*dict.fromkeys([*(had if isinstance(had, list) else [had]), tag])]
            elif key not in TABLES:
                entry[key] = tag
        return entry

    def _arms(self, setup: Setup) -> tuple[dict[str, Any], dict[str, Any]]:
        """Without the rule, it stays as a name. With it, whatever is optional is taken up."""
        position, table = self.position(setup), self._table
        rules = position[table]
        arms: list[Entry] = [{}, _taken_up(rules[self._rule])]
        without, with_it = (position | {table: rules | {self._rule: rule}} for rule in arms)
        return without, with_it

    def _question(self, setup: Setup) -> dict[str, Any]:
        if setup.occasion != ATTACK:
            return {"ask": "sight", "figure": ATTACKER, "target": TARGET}
        asked = {"ask": "attack", "figure": ATTACKER, "target": TARGET, "ranged": setup.ranged}
        return asked | dict(self._small.question)

    def _after(self, world: Any, steps: list[Step[Any]], setup: Setup) -> dict[Measure, float]:
        """Raises `TooMuchWorkError`."""
        after = odds(world, *steps, assume=Assume(budget=_BUDGET))
        found = dict([newcomers(world, after)])
        for figure in world.figures:
            is_ruled_on = setup.occasion == ATTACK and figure.id == TARGET
            found |= aftermath(self._small, world, after, figure.id, not is_ruled_on)
        return found

    def _attack(self, position: dict[str, Any], setup: Setup) -> tuple[dict[Measure, float], str]:
        """Its measures, and the refusal if there is one."""
        ruling = answer(position, self._question(setup))
        facts: Mapping[str, Any] = ruling.facts
        if not facts.get("legal"):
            return {_ALLOWED: 0.0}, ruling.says
        found = {_ALLOWED: 1.0}
        for labels, kind in ((_NUMBERS, "number"), (_CHANCES, "chance")):
            found |= {
                Measure(labels[key], kind, True): facts[key] for key in labels if key in facts
            }
        world, action = self._small.attack(world_in(position), setup.ranged)
        with suppress(TooMuchWorkError):
            found |= self._after(world, [action], setup)
        return found, ""

    def outcome(self, setup: Setup) -> dict[str, Any]:
        arms, refusal, note = self._arms(setup), "", ""
        before: dict[Measure, float] = {}
        if setup.occasion == ATTACK:
            (before, _), (after, refusal) = (self._attack(arm, setup) for arm in arms)
            # Of a refused attack only the refusal is told.
            before = {_ALLOWED: before[_ALLOWED]} if refusal else before
        elif setup.occasion == NUMBERS:
            before, after = (
                {
                    Measure(label, kind): float(value)
                    for figure in world.figures
                    for label, kind, value in standing(world, self._read, figure.id)
                }
                for world in map(world_in, arms)
            )
        else:
            after, note = self._happened(arms[1], setup)
        rows = [
            {
                "label": m.label,
                "kind": m.kind,
                "without": old,
                "with": new,
                "changed": abs(new - old) > 1e-9,
            }
            for m in {**before, **after}
            for old, new in [(before.get(m, 0), after.get(m, 0))]
            if abs(new - old) > 1e-9 or (m.is_main and new)
        ]
        touched = any(row["changed"] for row in rows)
        return {"rows": rows, "touched": touched, "refusal": refusal, "note": note}

    def _happened(self, position: dict[str, Any], setup: Setup) -> tuple[dict[Measure, float], str]:
        """What the rule itself does, by its action or at its moment; and a note."""
        world, _ = self._small.attack(world_in(position), False)
        steps, note = happening(world, self._read, setup.occasion)
        # Other rules that have the same moment would act without this one too.
        ours = [s for s in steps if not isinstance(s, Fire) or s.scope.rule == self._rule]
        ours = [s for s in ours if not isinstance(s, Expire)]
        try:
            return (self._after(world, ours, setup) if ours else {}), note
        except TooMuchWorkError:
            return {}, "It has too many outcomes to work out."

    def picture(self, setup: Setup) -> str:
        position, question = self._arms(setup)[1], self._question(setup)
        return diagram(position, question, answer(position, question))

    def setups(self) -> Iterator[Setup]:
        """Those worth trying, the plainest first: only what the rule speaks of is varied."""
        text, tags, places = self._written, self.named("has"), self.named("is_in")
        changes: list[dict[str, Any]] = [{"tags": [tag]} for tag in tags[:3]]
        changes += [{"place": place} for place in places[:2]]
        changes += [{"wounded": True}] * bool(
            re.search(rf"{self._small.life}\b|heal|die|kill", text)
        )
        if re.search(r"friends\(|enemies\(|\"(each|pick|for)\"|friend\"", text):
            changes += [{"friend": "beside-it"}, {"friend": "beside-its-enemy"}]
        every = {k: v for change in changes for k, v in change.items()} | {"tags": tags}
        pairs: list[tuple[dict[str, Any], dict[str, Any]]] = [({}, {})]
        for change in changes:
            pairs += [({}, change), (change, {})]
        pairs += [({}, every), (every, {}), (every, every)] * (len(changes) > 1)
        carriers = [ATTACKER, TARGET][: 1 + self.is_carried]
        carriers += [f"{name}-friend" for name in carriers] * (self.is_carried and '"for"' in text)
        swaps = (False, True) if re.search("hero|side", text) else (False,)
        ranges = (False, True) if re.search("ranged|distance|hand_to|a-friend", text) else (False,)
        for swapped, (attacker, target), ranged, carrier in product(swaps, pairs, ranges, carriers):
            how = {"carrier": carrier, "ranged": ranged, "swapped": swapped}
            yield Setup.model_validate(how | {ATTACKER: attacker, TARGET: target})

        if re.search(rf"(me|other|blow)\.(?!ranged|{self._small.life}|max_)\w+\b(?!\()", text):
            # Such as a race or a second weapon, which only some profiles have.
            for name, side in zip((ATTACKER, TARGET), self._game.sides, strict=True):
                for profile, _ in self._profiles_for(side)[:8]:
                    for carrier in carriers[:2]:
                        yield Setup.model_validate({"carrier": carrier, name: {"profile": profile}})

    def _profiles_for(self, side: str) -> list[tuple[str, str]]:
        return [
            (key, str(card.get("name") or titled(key)))
            for key, card in self._profiles.items()
            if self._small.fits(card, side)
        ]

    def staged(self, likely: Setup | None, most: int = 40) -> tuple[Setup, dict[str, Any]]:
        """The first setup in which the rule changes something; failing that, the plainest."""
        rule = self._read
        can_touch = rule.modifiers or rule.triggers or rule.refusals or rule.grants or rule.actions
        setups = [self.fitted(likely)] if likely else []
        for occasion in self.occasions:
            fitting = (
                setup.model_copy(update={"occasion": occasion})
                for setup in self.setups()
                if occasion == ATTACK
                or setup.carrier.startswith(ATTACKER)
                or '"for"' in self._written
            )
            setups += islice(fitting, most if occasion == ATTACK else most // 2)
        second_best = None
        for setup in setups[: 2 * most if can_touch else 0]:
            try:
                outcome = self.outcome(setup)
            except BadInputError:
                continue  # Such as a figure that cannot stand in that place.
            changed = [row["label"] for row in outcome["rows"] if row["changed"]]
            # What befalls the attacker may be a mere side effect, as after a fumble.
            if any(not label.startswith("Attacker") for label in changed):
                return setup, outcome
            second_best = second_best or (outcome["touched"] and (setup, outcome))
        # A rule with an action or a moment of its own is plainest there.
        own = (each for each in self.occasions if ":" in each)
        plainest = Setup(occasion=next(own, ATTACK))
        return second_best or (plainest, self.outcome(plainest))

    def choices(self) -> dict[str, Any]:
        """What the setup's own menus offer."""
        return {
            "is_carried": self.is_carried,
            "occasions": list(self.occasions.items()),
            "tags": self.named("has"),
            "places": self.named("is_in"),
            "profiles": [self._profiles_for(side) for side in self._game.sides],
            "sides": list(self._game.sides.values()),
            "is_optional": bool(re.search(r'"optional": true|"may":', self._written)),
        }


def _taken_up(part: Any) -> Any:
    if isinstance(part, list):
        return [_taken_up(inner) for inner in part]
    if not isinstance(part, dict):
        return part
    return {key: _taken_up(inner) for key, inner in part.items() if key not in ("optional", "may")}

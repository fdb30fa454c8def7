"""The dice, profiles, items and spells that a file can name: ours, and its own."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.mistakes import Place
from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import Checks, bundled_cards, merged, written
from rulekeeper.games.saga.abilities.grants import spells_in
from rulekeeper.games.saga.abilities.vocabulary import ALL_SKILLS, WORDS
from rulekeeper.games.saga.files.forms import ContentForm, ItemForm, ProfileForm, SpellForm
from rulekeeper.games.saga.model.cards import Exertion, Item, Profile, Spell

Kind = Literal["hero", "unit", "ally"]
_TELEPORT_ZONES = 3
_PRICE_KEYS = {"name", "text", "cost", "limit", "reaction"}


class Lent(NamedTuple):
    skills: tuple[str, ...]
    spells: tuple[Spell, ...]
    abilities: tuple[str, ...]


@cache
def bundled_content() -> ContentForm:
    return bundled_cards(
        ContentForm, *sorted((Path(__file__).parents[1] / "content").glob("*.toml"))
    )


class Catalog:
    def __init__(self, checks: Checks, form: ContentForm, own: Sequence[OwnRule] = ()) -> None:
        ours, self._checks = bundled_content(), checks
        self.rules = {rule.id: rule for rule in (*WORDS.bundled(), *own)}
        self._skills = {*ALL_SKILLS, *(rule.id for rule in own if rule.kind == "ability")}
        self._secret = {rule.id for rule in self.rules.values() if rule.secret}
        self.dice = tuple(Die(c, tuple(faces)) for c, faces in (ours.dice | form.dice).items())
        self.profiles = merged(ours.profiles, form.profiles)
        self.spells = {
            name: self._spell(name, spell)
            for name, spell in merged(ours.spells, form.spells).items()
        }
        for rule in self.rules.values():
            for spell in spells_in(rule) if rule.kind == "ability" else ():
                self._add_rule_spell(spell, form, is_ours=rule not in own)
        self.items = {
            name: self.item(("items", name), name, item)
            for name, item in merged(ours.items, form.items).items()
        }
        for name, profile in form.profiles.items():
            self.spells_named(("profiles", name, "spells"), profile.spells)
            self.items_named(("profiles", name, "items"), profile.items)
            self.skills_named(("profiles", name, "skills"), profile.skills)

    def _add_rule_spell(self, spell: Spell, form: ContentForm, is_ours: bool) -> None:
        """A file's `[spells]` entry may reprice one of ours, or be another spell of that name."""
        changes = form.spells.get(spell.id)
        if changes and not changes.model_fields_set <= _PRICE_KEYS:
            if not is_ours:
                self._checks.add(("spells", spell.id), "an ability has this id too: choose another")
            return
        values = written(changes) if changes else {}
        if "cost" in values:
            values.setdefault("limit", max(spell.limit, values["cost"]))
        self.spells[spell.id] = replace(spell, **values)

    def skills_named(self, place: Place, names: Sequence[str]) -> tuple[str, ...]:
        return self._checks.all_known(place, "skill", names, self._skills)

    def lent(self, place: Place, form: ItemForm | ProfileForm) -> Lent:
        """What is secret is kept among the abilities, where the heroes' view leaves it out."""
        skills = self.skills_named((*place, "skills"), form.skills)
        spells = self.spells_named((*place, "spells"), form.spells)
        listed = (self.rules[name] for name in form.abilities if name in self.rules)
        spells += tuple(s for r in listed if r in WORDS.bundled() for s in spells_in(r))
        hidden = [name for name in (*skills, *(s.rule for s in spells)) if name in self._secret]
        return Lent(
            tuple(skill for skill in skills if skill not in self._secret),
            tuple(spell for spell in spells if spell.rule not in self._secret),
            (*form.abilities, *hidden),
        )

    def _spell(self, name: str, form: SpellForm) -> Spell:
        limit = form.limit or form.cost * (_TELEPORT_ZONES if form.effect == "teleport" else 1)
        if limit < form.cost:
            self._checks.add(("spells", name, "limit"), "a spell's limit must cover its cost")
        dice = () if form.effect in ("armor", "teleport") else tuple(form.dice)
        armor = form.armor if form.effect == "armor" else 0
        title = form.name or titled(name)
        return Spell(
            name, title, form.effect, form.cost, limit, dice, armor, form.reaction, form.text
        )

    def item(self, place: Place, name: str, form: ItemForm) -> Item:
        lent = self.lent(place, form)
        return Item(
            id=name,
            name=form.name or titled(name),
            weight=form.weight,
            melee=tuple(form.melee),
            ranged=tuple(form.ranged),
            guard=tuple(form.guard),
            armor=tuple(form.armor),
            shield=form.shield,
            thrown=form.thrown,
            abilities=lent.abilities,
            skills=lent.skills,
            spells=lent.spells,
            text=form.text,
            life=form.life,
            burst=tuple(form.burst),
        )

    def spells_named(self, place: Place, names: Sequence[str]) -> tuple[Spell, ...]:
        known = self._checks.all_known(place, "spell", names, self.spells)
        return tuple(self.spells[name] for name in known)

    def items_named(self, place: Place, names: Sequence[str]) -> tuple[Item, ...]:
        known = self._checks.all_known(place, "item", names, self.items)
        return tuple(self.items[name] for name in known)

    def profile(self, place: Place, form: ProfileForm, kind: Kind, name: str) -> Profile:
        hero, lent = kind == "hero", self.lent(place, form)
        self.skills_named((*place, "skills_lost_at"), list(form.skills_lost_at))
        returns = int(kind == "unit" and form.life == 1)
        return Profile(
            kind=kind,
            name=name,
            emblem=form.emblem,
            color=form.color,
            text=form.text,
            base=float(form.base),
            height=float(form.height),
            move=(2 if hero else 3) if form.move is None else form.move,
            life=form.gems if hero else form.life,
            armor=form.armor,
            armor_dice=tuple(form.armor_dice),
            skills=lent.skills,
            spells=lent.spells,
            guard_die=form.guard_die,
            melee_dice=() if hero else tuple(form.melee_dice),
            ranged_dice=tuple(form.ranged_dice),
            reinforcement=returns if form.reinforcement is None else form.reinforcement,
            melee_die=form.melee_die,
            ranged_die=form.ranged_die,
            manipulation_die=form.manipulation_die,
            exertion=Exertion(**form.exertion.model_dump()),
            max_load=form.max_load,
            slowed_at=tuple(form.slowed_at),
            skills_lost_at=tuple(form.skills_lost_at.items()),
        )


@cache
def stock_catalog() -> Catalog:
    return Catalog(Checks(), ContentForm())


def stock_items() -> Mapping[str, Item]:
    return stock_catalog().items

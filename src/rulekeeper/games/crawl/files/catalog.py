"""Profiles, items and tables: the bundled ones, with a file's own laid over them."""

import difflib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import Place, unknown
from rulekeeper.engine.own import OwnRule, Status
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import Checks, bundled_cards, written
from rulekeeper.games.crawl.abilities.spells import castable
from rulekeeper.games.crawl.abilities.vocabulary import WORDS
from rulekeeper.games.crawl.dungeon.hazard_rooms import hazard_kinds
from rulekeeper.games.crawl.dungeon.traps import trap_kinds
from rulekeeper.games.crawl.dungeon.treasure import KINDS_OF_MAGIC
from rulekeeper.games.crawl.files.forms import ContentForm, ItemForm, ProfileForm, TableForm
from rulekeeper.games.crawl.model.figures import (
    CHARACTERISTICS,
    HEROES,
    MONSTERS,
    TRAITS,
    UNARMED,
    Figure,
    Item,
)
from rulekeeper.games.crawl.model.secrets import Library, Row, Table
from rulekeeper.games.crawl.party.creation import FIRST_FATE
from rulekeeper.games.crawl.party.outfitting import FIRST_COMPONENTS, FIRST_SPELLS
from rulekeeper.own_rules.book import effects_of

_FINDS = ("", "counter", "nothing", "gold", "magic")
_RESULTS: dict[str, tuple[str, ...]] = {
    "passage-features": ("", "nothing", "monsters"),
    "passage-end": ("junction", "dead-end", "left", "right", "stairs-down", "stairs-out"),
    "behind-door": ("passage", "room"),
    "room": ("empty", "hazard", "lair", "quest"),
    "hazard": ("", "nothing", "chasm", "pits", "pillars", "traps", "chest"),
    "search-wall": ("counter", "nothing", "door"),
    "search-room": _FINDS,
    "treasure": _FINDS,
    "magic": ("", "nothing", *KINDS_OF_MAGIC),
}
_COPIED = (
    *CHARACTERISTICS,
    "emblem",
    "race",
    "profession",
    "college",
    "gold",
    "light",
    "light_look",
)
_NOTHING = (None, "", "none")


class Catalog(Checks):
    """Looks things up by name, and notes each mistake in place of raising it."""

    def __init__(self, base: "Catalog | None" = None, own: Iterable[OwnRule] = ()) -> None:
        super().__init__()
        self._rules = rules = (*WORDS.bundled(), *own)
        self.spells, self.traps = castable(rules), tuple(trap_kinds(rules))
        self.hazards = tuple(hazard_kinds(rules))
        self._is_layer = base is not None
        self.items: dict[str, Item] = dict(base.items) if base else {}
        self.professions: dict[str, list[str]] = dict(base.professions) if base else {}
        self.profiles: dict[str, Figure] = dict(base.profiles) if base else {}
        self.tables: dict[str, Table] = dict(base.tables) if base else {}
        self.keys_of: dict[str, dict[str, Any]] = dict(base.keys_of) if base else {}

    def read(self, content: ContentForm, place: Place = ()) -> None:
        for name, item in content.items.items():
            self._add_item(name, item, (*place, "items", name))
        self.professions |= {name: form.traits for name, form in content.professions.items()}
        for name, profile in content.profiles.items():
            where = (*place, "profiles", name)
            self.keys_of[name] = {**self.keys_of.get(name, {}), **self._values(profile, where)}
            self.keys_of[name]["profile"] = name
        stale = self.keys_of if content.items or content.professions else content.profiles
        for name in stale:
            where = (*place, "profiles", name)
            self.profiles[name] = self._figure(self.keys_of[name], where, MONSTERS)
        for name, table in content.tables.items():
            self._add_table(name, table, (*place, "tables", name))

    def _add_item(self, name: str, form: ItemForm, place: Place) -> None:
        values = written(form)
        values.pop("price", None)  # The town reads it.
        like = values.pop("like", None)
        plain = self.item(like, (*place, "like")) if like else self.items.get(name)
        if like or not plain:
            plain = replace(
                plain or Item(name, "", like=name), id=name, name=name.replace("-", " ")
            )
        values |= {key: tuple(values[key]) for key in ("lore_for", "abilities") if key in values}
        if "boosts" in values:
            values["boosts"] = tuple(form.boosts.items())
        self.items[name] = replace(plain, **{**values, "name": values.get("name") or plain.name})

    def item(self, name: str, place: Place, kinds: Iterable[str] = ()) -> Item | None:
        wanted = tuple(kinds)
        found = self.items.get(name)
        if found and (not wanted or found.kind in wanted):
            return found
        if found:
            self.add(place, f"the {found.name} does not go here: it takes a {' or '.join(wanted)}")
        else:
            known = [key for key, item in self.items.items() if not wanted or item.kind in wanted]
            self.add(place, unknown(wanted[0] if wanted else "item", name, known))
        return None

    def item_names(self, names: Iterable[str], place: Place) -> tuple[str, ...]:
        return tuple(name for i, name in enumerate(names) if self.item(name, (*place, i)))

    def _values(self, form: ProfileForm, place: Place) -> dict[str, Any]:
        if form.profile and form.profile not in self.keys_of:
            self.add((*place, "profile"), unknown("profile", form.profile, self.keys_of))
        return {**self.keys_of.get(form.profile or "", {}), **written(form)}

    def figure(self, form: ProfileForm, place: Place, side: str) -> Figure:
        """The figure that a form describes. It is on `side` unless it or its profile says."""
        values = self._values(form, place)
        if form.profile in self.profiles and "max_wounds" not in form.model_fields_set:
            values["max_wounds"] = self.profiles[form.profile].max_wounds
        return self._figure(values, place, side)

    def _figure(self, values: dict[str, Any], place: Place, side: str) -> Figure:
        form = ProfileForm.model_construct(**{**_DEFAULTS, **values})
        side = form.side or side
        self._check_slip("profession", form.profession, self.professions, (*place, "profession"))
        for index, trait in enumerate(form.traits):
            self._check_slip("trait", trait, TRAITS, (*place, "traits", index))
        traits = tuple(dict.fromkeys([*form.traits, *self.professions.get(form.profession, ())]))
        hero, wizard = side == HEROES and "henchman" not in traits, form.profession == "wizard"
        fate = FIRST_FATE * hero if form.fate is None else form.fate * ("henchman" not in traits)
        spells = self._spells(form, place) if form.spells is not None else FIRST_SPELLS * wizard
        components = FIRST_COMPONENTS * bool(spells) if form.components is None else form.components
        stem = str(values.get("id") or form.profile or "")
        return Figure(
            id=values.get("id") or "",
            name=form.name or titled(form.profile or stem or "figure"),
            side=side,
            at=values.get("at") or (0, 0),
            hero=hero,
            profile=form.profile or "",
            wounds=form.wounds,
            max_wounds=max(form.wounds, form.max_wounds or (form.wounds if form.wounds > 0 else 3)),
            fate=fate,
            max_fate=fate,
            traits=traits,
            statuses=tuple(map(Status, form.statuses)),
            spells=spells,
            components=components,
            counts=tuple(sorted(pair for pair in values.get("counts", {}).items() if pair[1])),
            follows=values.get("follows") or "",
            defending=values.get("defending") or "",
            **self._gear(form, place),
            **{key: getattr(form, key) for key in _COPIED},
        )

    def _gear(self, form: ProfileForm, place: Place) -> dict[str, Any]:
        def held(key: str, *kinds: str) -> Item | None:
            name = getattr(form, key)
            return None if name in _NOTHING else self.item(name, (*place, key), kinds)

        usual = self.items["dagger" if form.profession == "wizard" else "sword"]
        weapon = usual if form.weapon is None else held("weapon", "weapon", "bow") or UNARMED
        ranged, armor = held("ranged", "weapon", "bow"), held("armor", "armor")
        if weapon.kind == "bow":
            weapon, ranged = UNARMED, ranged or weapon
        pack = [self.items[name] for name in self.item_names(form.items, (*place, "items"))]
        return {
            "weapon": weapon,
            "off_hand": held("off_hand", "weapon", "shield"),
            "ranged": ranged,
            "armor": armor.id if armor else "",
            "abilities": (*form.abilities, *(armor.abilities if armor else ())),
            "items": tuple(replace(item, worn=item.kind == "charm") for item in pack),
        }

    def _spells(self, form: ProfileForm, place: Place) -> tuple[str, ...]:
        names = [name.removesuffix("-of-destruction") for name in form.spells or ()]
        for index, name in enumerate(names):
            if name not in self.spells:
                self.add((*place, "spells", index), unknown("spell", name, self.spells))
        return tuple(dict.fromkeys(name for name in names if name in self.spells))

    def _check_slip(self, what: str, word: str, known: Iterable[str], place: Place) -> None:
        """Any word will do, for users' own rules, unless it looks like a slip for one of ours."""
        if word not in known and difflib.get_close_matches(word, list(known), 1, 0.8):
            self.add(place, unknown(what, word, known))

    def _add_table(self, name: str, form: TableForm, place: Place) -> None:
        if self._is_layer and name not in self.tables:
            self.add(place, unknown("table", name, self.tables))
            return
        rows = []
        for index, row in enumerate(form.rows):
            where = (*place, "rows", index)
            results = self.traps if name == "trap" else _RESULTS.get(name, ("", "nothing"))
            results += self.hazards * (name == "hazard")
            if row.result not in results:
                self.add((*where, "result"), unknown("result", row.result, filter(None, results)))
            for number, monster in enumerate(row.monsters):
                if monster not in self.profiles:
                    self.add(
                        (*where, "monsters", number), unknown("profile", monster, self.profiles)
                    )
            items = self.item_names(row.items, (*where, "items"))
            for span in row.roll.split(","):
                low, high = int(span.split("-")[0]), int(span.split("-")[-1])
                rows.append(
                    Row(low, high, row.result, row.number, tuple(row.monsters), row.gold, items)
                )
        for total in range(form.dice, 12 * form.dice + 1):
            if (covering := sum(row.low <= total <= row.high for row in rows)) != 1:
                self.add((*place, "rows"), f"{covering or 'no'} rows cover a roll of {total}")
                break
        self.tables[name] = Table(name, form.dice, tuple(rows))

    def library(self, items: Iterable[str] = ()) -> Library:
        """The tables, with all that they and the rules name, and these items too."""
        rows = [row for table in self.tables.values() for row in table.rows]
        effects = [effect for rule in self._rules for effect in effects_of(rule)]
        spawned = {e.get("spawn") for e in effects} & self.profiles.keys()
        given = {e.get("give_item") for e in effects} & self.items.keys()
        monsters = sorted({*spawned, *(name for row in rows for name in row.monsters)})
        names = sorted({*items, *given, *(name for row in rows for name in row.items)})
        return Library(
            tuple(self.tables.values()),
            tuple(as_monster(self.profiles[name]) for name in monsters),
            tuple(self.items[name] for name in names),
        )


_DEFAULTS = ProfileForm.model_validate({}).model_dump()


def as_monster(figure: Figure) -> Figure:
    return figure if figure.side == MONSTERS else replace(figure, side=MONSTERS, hero=False, fate=0)


@cache
def bundled() -> Catalog:
    catalog, folder = Catalog(), Path(__file__).parents[1] / "content"
    names = ("items", "heroes", "monsters", "tables")
    catalog.read(bundled_cards(ContentForm, *(folder / f"{name}.toml" for name in names)))
    assert not catalog.mistakes, catalog.mistakes
    return catalog

"""How own rules are written. docs/own-rule.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from rulekeeper.files.forms import AnyCase, Commas, Form, Name, Text, Word

MOST_RULES = 500
MOST_PARTS = 20
MOST_CARRIED = 40


def _listed(value: object) -> object:
    """One table may stand without its brackets."""
    return [value] if isinstance(value, dict) else value


def _said(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


def _joined(value: object) -> object:
    return " ".join(map(str, value)) if isinstance(value, list) else value


Ids = Annotated[list[Word], Commas, Field(max_length=MOST_CARRIED)]
"""The `abilities` or `statuses` of a figure, an item or a place."""
Said = Annotated[str, BeforeValidator(_said, str | float | bool)]
Effects = Annotated[list[dict[str, Any]], BeforeValidator(_listed), Field(max_length=MOST_PARTS)]
Times = Annotated[Word, WithJsonSchema({"type": ["string", "integer"]})]
Who = Annotated[Literal["me", "other", "them"], AnyCase]


class FilterForm(Form):
    side: Annotated[Literal["enemy", "friend", "any"], AnyCase] = "any"
    within: Said = ""
    in_sight: bool | None = None
    same_place: bool = False
    or_me: bool = False
    around: Who = "me"
    most: Said = ""
    condition: Said = Field("", alias="if")


class ReachForm(Form):
    condition: Said = Field("", alias="if")
    whom: Annotated[Literal["me", "friends", "enemies", "everyone"], AnyCase] = Field(
        "me", alias="for"
    )
    within: Said = ""
    in_sight: bool = False
    same_place: bool = False


class ModifierForm(ReachForm):
    to: Word
    add: Annotated[str, BeforeValidator(_joined, str | float | list[str])]


class RefusalForm(ReachForm):
    what: Word


class TriggerForm(ReachForm):
    when: Word
    then: Effects = Field(min_length=1)
    limit: Times | None = None
    optional: bool = False


class ActionForm(Form):
    id: Word | None = None
    title: Name | None = None
    cost: Word = "action"
    spend: int = Field(0, ge=0, le=100)
    limit: Times | None = None
    condition: Said = Field("", alias="if")
    target: FilterForm | None = None
    aim: Word = ""
    range: int = Field(0, ge=0, le=1000)
    then: Effects = Field(min_length=1)


class OptionForm(Form):
    title: Name
    then: Effects = Field([])


class RowForm(Form):
    on: Annotated[str, Field(max_length=20)]
    then: Effects = Field([])


def _setting(value: object) -> object:
    return value if isinstance(value, dict) else {"default": value}


class SettingForm(Form):
    default: float = Field(ge=-1000, le=1000)
    title: Name | None = None
    low: float | None = Field(None, ge=-1000, le=1000)
    high: float | None = Field(None, ge=-1000, le=1000)


class AbilityForm(Form):
    title: Name | None = None
    text: Text = ""
    source: Text = ""
    readings: list[Text] = Field([], max_length=MOST_PARTS)
    grants: Ids = Field([])
    carriers: Ids = Field([])
    card: dict[str, bool | int | Word] = Field({}, max_length=MOST_PARTS)
    secret: bool = False
    worth: float | None = Field(None, ge=-100, le=100)
    modifiers: Annotated[list[ModifierForm], BeforeValidator(_listed)] = Field(
        [], max_length=MOST_PARTS
    )
    forbids: Annotated[list[RefusalForm], BeforeValidator(_listed)] = Field(
        [], max_length=MOST_PARTS
    )
    triggers: Annotated[list[TriggerForm], BeforeValidator(_listed)] = Field(
        [], max_length=MOST_PARTS
    )
    actions: Annotated[list[ActionForm], BeforeValidator(_listed)] = Field(
        [], max_length=MOST_PARTS
    )


class HouseRuleForm(AbilityForm):
    settings: dict[str, Annotated[SettingForm, BeforeValidator(_setting, SettingForm | float)]] = (
        Field({}, max_length=MOST_PARTS)
    )


class OwnRulesForm(Form):
    """These tables stand in a scenario, a position or a pack."""

    abilities: dict[Word, AbilityForm] = Field({}, max_length=MOST_RULES)
    statuses: dict[Word, AbilityForm] = Field({}, max_length=MOST_RULES)
    house_rules: dict[Word, HouseRuleForm] = Field({}, max_length=MOST_RULES)
    scenario_rules: dict[Word, AbilityForm] = Field({}, max_length=MOST_RULES)


TABLES = tuple(OwnRulesForm.model_fields)

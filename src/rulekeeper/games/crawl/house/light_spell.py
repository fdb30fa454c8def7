"""Any spellcaster or priest can cast Light, with no component."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Aside, Play
from rulekeeper.games.crawl.model.figures import Figure, Mark
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.sight import lights
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    OfferedAside,
    action_spent,
    impossible,
    more_asides,
    more_deeds,
    no_action,
)

RULE = HouseRule(
    game="crawl",
    id="light-spell",
    title="The Light spell",
    summary="Any spellcaster or priest can cast Light, with no component.",
    text=(
        "Any spellcaster or priest can cast Light: one action, no component; it goes out at"
        " will, at no cost and at any time. The player describes its look once; it has an "
        "obvious source and never changes."
    ),
    readings=("The light goes with its caster.",),
    needs=("light-sources",),
    source=HOUSE_SOURCE,
)
USUAL_LOOK = "a pale flame over one palm"
LONGEST_LOOK = 120


class Shining(Mark, tag="crawl.shining"):
    look: str

    def label(self) -> str:
        return f"Light: {self.look}"


def _may_cast(figure: Figure) -> bool:
    return bool(figure.spells) or figure.profession == "wizard" or "priest" in figure.traits


class CastLight(Deed, tag="crawl.cast-light"):
    purpose = "lights"
    look: str = ""
    """Heeded only the first time."""

    def label(self, world: World) -> str:
        return "Cast Light"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        look = self.look.strip()
        if len(look) > LONGEST_LOOK:
            yield impossible(f"Describe it in at most {LONGEST_LOOK} letters.")
        if not _may_cast(figure):
            yield RULE.says(f"{figure.name} is neither a spellcaster nor a priest.")
        elif figure.mark(Shining):
            yield RULE.says(f"{figure.name}'s Light is shining already.")
        elif figure.light_look and look not in ("", figure.light_look):
            yield RULE.says(f"Its look never changes: {figure.light_look}.")
        yield from no_action(world, figure)

    def run(self, play: Play[World]) -> None:
        caster = play.world.figure(self.figure)
        look = caster.light_look or self.look.strip() or USUAL_LOOK
        lit = replace(caster, light_look=look).marked(Shining(look))
        play.world = action_spent(play.world.with_figure(lit))
        why = RULE.says("One action, and no component.")
        play.tell(Event("spell", f"{caster.name} casts Light: {look}.", (why,), figure=caster.id))


class PutOut(OfferedAside, tag="crawl.put-out"):
    def label(self, world: World) -> str:
        return f"Put out {world.figure(self.figure).name}'s Light"

    def run(self, play: Play[World]) -> None:
        caster = play.world.figure(self.figure)
        play.world = play.world.with_figure(caster.unmarked(Shining))
        why = RULE.says("It goes out at will, at no cost.")
        play.tell(Event("spell", f"{caster.name}'s Light goes out.", (why,), figure=caster.id))


@RULE.adds(more_deeds)
def casting(world: World, figure: Figure) -> list[Deed]:
    return [CastLight(figure.id)] if _may_cast(figure) else []


@RULE.adds(lights)
def casters(world: World) -> list[Figure]:
    return [figure for figure in world.figures if figure.marks and figure.mark(Shining)]


@RULE.adds(more_asides)
def putting_out(world: World, role: str) -> Iterator[Aside[World]]:
    return (PutOut(caster.id) for caster in casters(world) if world.role_of(caster) == role)

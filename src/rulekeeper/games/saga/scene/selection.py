"""One seat's standing in a game: whom it may command, and which figure it has in hand."""

from collections.abc import Sequence

from rulekeeper.engine.data import derived
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action, State
from rulekeeper.games.saga.abilities.actions import UseAbility, own_actions
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.combat.resolve import Guarding
from rulekeeper.games.saga.combat.rolls import Rerolling
from rulekeeper.games.saga.model.figures import HEROES, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene.drawing.board_view import board_view
from rulekeeper.games.saga.scene.drawing.camera import camera_for
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.gems import role_of
from rulekeeper.games.saga.turns.heroes_turn import decisions_to_activate
from rulekeeper.games.saga.turns.menu import ActionMenu, can_act, deeds
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of
from rulekeeper.scene.presenter import Viewer, asked_roles


class Outlook:
    def __init__(self, view: State[World], viewer: Viewer) -> None:
        self.view, self.viewer, self.world = view, viewer, view.world
        self.asked = asked_roles(view, viewer)
        self.question = view.waiting if self.asked else None
        """The waiting question, if it is put to this seat."""
        self.board_view = board_view(view.world.board, camera_for(viewer.view))

    @derived
    def holds_party(self) -> bool:
        """One person has every hero, and so nobody to claim from or talk to."""
        roles = self.viewer.roles
        return self.viewer.side == HEROES and all(hero.id in roles for hero in self.world.heroes)

    def commands(self, figure: Figure) -> bool:
        if not (isinstance(self.question, ActionMenu) and figure.alive):
            return False
        if figure.side != self.viewer.side:
            return False
        return self.holds_party or role_of(self.world, figure) in self.asked

    @derived
    def selectable(self) -> dict[str, Figure]:
        return {f.id: f for f in self.world.figures if f.ready and self.commands(f)}

    @derived
    def actor(self) -> Figure | None:
        """The viewer's pick, or else the figure that is most likely to act next."""

        def idleness(figure: Figure) -> tuple[bool, ...]:
            waits = role_of(self.world, figure) not in self.asked
            return not can_act(self.world, figure), waits, figure.attacked

        picked = self.selectable.get(self.viewer.selected)
        return picked or min(self.selectable.values(), key=idleness, default=None)

    @derived
    def power_in_hand(self) -> Cast | UseAbility | None:
        """The spell or own action that the viewer is pointing with, as yet unaimed."""
        return powers(self.world, self.actor).get(self.viewer.tool) if self.actor else None

    @derived
    def focus(self) -> str:
        """The figure that the moment is about."""
        step = self.view.waiting
        if isinstance(step, Guarding):
            return step.blow.target
        if isinstance(step, Rerolling):
            return step.figure
        return self.actor.id if self.actor else ""

    def plays(self, figure: Figure, *actions: Action[World]) -> list[Decision]:
        """With the change of hero first, where it takes one."""
        role = role_of(self.world, figure)
        first = () if role in self.asked else decisions_to_activate(self.world, role)
        return [*first, *(Decision(role, action) for action in actions)]

    def overrulable(self, deed: Deed) -> Decision | None:
        role = role_of(self.world, self.world[deed.figure])
        return Decision(role, deed) if role in self.asked else None


def powers(world: World, figure: Figure) -> dict[str, Cast | UseAbility]:
    """Its spells and own actions, as yet unaimed, by their tools' ids."""
    spells = figure.spells if "spell-caster" in figure.skills else ()
    found: dict[str, Cast | UseAbility] = {s.space: Cast(figure.id, s.id) for s in spells}
    for rule, action in own_actions(book_of(world.rules), world, figure):
        found[f"use:{rule}:{action.id}"] = UseAbility(figure.id, rule, action.id)
    return found


@memo(256)
def deeds_of(world: World, figure: str) -> Sequence[Deed]:
    return deeds(world, world[figure])

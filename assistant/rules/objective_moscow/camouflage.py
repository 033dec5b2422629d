"""14.0 Camouflage: in some terrain, opponents see only a stack's top unit and how many there are."""

from collections.abc import Mapping

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import HELD, Correction
from assistant.engine.secrets import hidden_from
from assistant.engine.state import bottom_first
from assistant.game import NEUTRAL
from assistant.rules.common.marks import ATTACKED, FOUGHT
from assistant.rules.objective_moscow.alliances import friendly_sides
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL
from assistant.units import Unit
from protocol.prompts import Action, Form

COVER = frozenset({"forest", "heavy-forest", "rough", "urban"})
IN_PLAIN_SIGHT = frozenset({AIRBORNE, FOUGHT, ATTACKED})
"""A combat shows every unit in it, for the rest of the phase."""
RESTACK = "correct-stack"


def is_hidden_from(position: Position, side: str, unit: Unit) -> bool:
    """Whether a side may know only that the unit is there. No form, preview or log line may then tell more."""
    return unit.id in hidden_from(position, side)


def camouflaged_from(position: Position, side: str) -> frozenset[str]:
    friends = friendly_sides(position, side) if side else ()
    return frozenset(unit.id for unit in _covered(position) if unit.side not in friends)


@remembered
def _covered(position: Position) -> list[Unit]:
    """Terrain that nobody has entered hides nothing. Nor does a Neutral hide, having no player to hide for."""
    if position.is_on(PLAY_BY_MAIL):
        return []
    terrain, found = position.board.terrain, []
    for label, stack in position.stacks.items():
        if len(stack) > 1 and terrain(label) in COVER:
            *beneath, _ = bottom_first(position.state, [unit for unit in stack if AIRBORNE not in unit.marks] or stack)
            found += [unit for unit in beneath if unit.side != NEUTRAL and not unit.marks & IN_PLAIN_SIGHT]
    return found


def _restack_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, RESTACK, "Put a unit on top of its stack")
    stacked = [unit for stack in position.stacks.values() if len(stack) > 1 for unit in stack if HELD not in unit.marks]
    filling.units("unit", "Unit", stacked if draft.verb == RESTACK else [], among=stacked)
    return filling.form("Put it on top")


def _restack(play: Play, picks: Picked) -> None:
    unit = play.now.unit(picks.one("unit"))
    play.put_on_top(unit)
    play.log(f"{play.now.name_at(unit)} is put on top of its stack.", "14.0")


class Camouflage(Chapter):
    corrections: Mapping[str, Correction] = {RESTACK: (_restack_form, _restack)}

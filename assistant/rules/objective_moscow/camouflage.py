"""14.0 Camouflage: in some terrain, opponents see only a stack's top unit and how many there are."""

from collections.abc import Mapping

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import HELD, Correction
from assistant.engine.secrets import ONLOOKER, hidden_from
from assistant.engine.state import bottom_first
from assistant.game import NEUTRAL
from assistant.hexes import Hex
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
    found = []
    for label, stack in position.stacks.items():
        if len(stack) > 1 and _is_cover(position, label):
            *beneath, _ = bottom_first(position.state, [unit for unit in stack if AIRBORNE not in unit.marks] or stack)
            found += [unit for unit in beneath if unit.side != NEUTRAL and not unit.marks & IN_PLAIN_SIGHT]
    return found


def keep_cover(play: Play, before: Position) -> None:
    """Units that arrive together keep their order. One that nobody has seen goes under the top of a stack in cover."""
    were, come = before.state.units, dict[Hex, list[Unit]]()
    for unit in () if play.state.arrivals is before.state.arrivals else play.state.units.values():
        was = were.get(unit.id)
        if was and was is not unit and was.location != unit.location and unit.on_map and AIRBORNE not in unit.marks:
            come.setdefault(unit.location, []).append(was)
    for label, party in come.items():
        party, names = bottom_first(before.state, party), {unit.id for unit in party}
        there = [unit for unit in play.now.stacks[label] if unit.id not in names and AIRBORNE not in unit.marks]
        if there and _is_cover(play.now, label):
            unseen = [unit for unit in party if not unit.on_map or is_hidden_from(before, ONLOOKER, unit)]
            party = [*unseen, bottom_first(play.state, there)[-1], *(unit for unit in party if unit not in unseen)]
        for unit in party if len(party) > 1 else ():
            play.put_on_top(unit)


def _is_cover(position: Position, label: Hex) -> bool:
    return position.board.terrain(label) in COVER and not position.is_on(PLAY_BY_MAIL)


def _restack_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, RESTACK, "Put a unit on top of its stack")
    stacks = position.stacks.values() if draft.verb == RESTACK else ()
    stacked = [unit for stack in stacks if len(stack) > 1 for unit in stack if HELD not in unit.marks]
    filling.units("unit", "Unit", stacked, among=stacked)
    return filling.form("Put it on top")


def _restack(play: Play, picks: Picked) -> None:
    unit = play.now.unit(picks.one("unit"))
    play.put_on_top(unit)
    play.log(f"{play.now.name_at(unit)} is put on top of its stack.", "14.0")


class Camouflage(Chapter):
    corrections: Mapping[str, Correction] = {RESTACK: (_restack_form, _restack)}

"""15.13 Where a replacement may be put."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, known
from assistant.rules.common.hooks import Way, hooks
from assistant.rules.objective_moscow.air import airfields
from assistant.rules.objective_moscow.air.conditions import Condition, breaches, holds
from assistant.rules.objective_moscow.alliances import held_against, on_the_ground
from assistant.rules.objective_moscow.chapter import travel
from assistant.rules.objective_moscow.geography import EASTERN_SHEETS, URBAN, hexes_of, is_in, printed, sheet_of
from assistant.rules.objective_moscow.marks import FELL_AT
from assistant.rules.objective_moscow.nations.control import is_friendly
from assistant.rules.objective_moscow.supply.status import would_be_supplied
from assistant.rules.objective_moscow.units import is_air
from assistant.units import Unit
from protocol.prompts import Note, Option


@dataclass(frozen=True)
class Sites:
    """Any Friendly urban hex, or for aircraft any Friendly airbase, unless the fields narrow that."""

    case: str
    near_its_loss: bool = False
    """In supply, and on the half of the map where it fell."""
    in_the_ussr: bool = False
    hexes: tuple[Hex, ...] = ()
    """In place of the cities."""

    def options(self, position: Position, unit: Unit) -> list[Option]:
        offered = _offered(position, self, unit)
        return [Option(label, unchecked=not legal.surely) for label, legal in offered.items()]

    def may_take(self, position: Position, unit: Unit) -> bool:
        """Whether there could be a hex for it, among those offered or those that nobody has entered."""
        if any(holds(self.conditions(position, unit, label)).possibly for label in self.likely(position, unit)):
            return True
        if is_air(unit):
            return not airfields.are_entered(position)
        return not self.hexes and bool(_hexes_of(position, None))

    def likely(self, position: Position, unit: Unit) -> list[Hex]:
        """On a blank map any hex could be a city. Those that the side stands in are offered, and any may be tapped."""
        if is_air(unit):
            return airfields.airbases(position)
        if self.hexes:
            return sorted(printed(position, *self.hexes))
        stood_in = {label for label, stack in on_the_ground(position).items() if stack[0].side == unit.side}
        return sorted(_hexes_of(position, URBAN) | (stood_in & _hexes_of(position, None)))

    def conditions(self, position: Position, unit: Unit, label: Hex) -> Iterator[Condition]:
        """The cheapest first, since the search for a hex stops at one that fails."""
        if is_air(unit):
            yield from airfields.basing(position, [unit], label)
            return
        if self.hexes:
            stray = Note(self.case, f"It enters between {self.hexes[0]} and {self.hexes[-1]}.")
            yield Condition(known(label in printed(position, *self.hexes)), stray)
        else:
            yield from in_a_friendly_city(position, unit.side, label, self.case)
        if label in held_against(position, unit.side):
            yield Condition(NO, Note(self.case, f"Hex {label} holds a land unit that is not Friendly."))
        if self.in_the_ussr:
            yield Condition(is_in(position, label, "ussr"), Note(self.case, f"Hex {label} is not in the USSR."))
        yield Condition(hooks(position).has_room(position, unit, label), Note("8.0", f"Hex {label} has no room."))
        yield from airfields.admission(position, unit, label)
        if self.near_its_loss:
            yield from self._near_its_loss(position, unit, label)

    def breaches(self, position: Position, unit: Unit, label: Hex) -> list[Note]:
        return list(breaches(self.conditions(position, unit, label)))

    def put(self, play: Play, unit: Unit, label: Hex, cost: str = "") -> None:
        is_checked = holds(self.conditions(play.now, unit, label)).value is not None
        unchecked = " The map has not been entered far enough to check that hex." * (not is_checked)
        play.log(f"{play.now.name(unit)} enters as a replacement in {label}{cost}.{unchecked}", self.case)
        travel(play, unit, (label,), Way.MOVE)

    def _near_its_loss(self, position: Position, unit: Unit, label: Hex) -> Iterator[Condition]:
        fell = position.word(FELL_AT + unit.id)
        is_near = not fell or (sheet_of(fell) in EASTERN_SHEETS) == (sheet_of(label) in EASTERN_SHEETS)
        yield Condition(known(is_near), Note(self.case, f"It was lost in {fell}, on the other half of the map."))
        cut = Note(self.case, f"It would be out of supply in {label}.")
        yield Condition(Maybe(would_be_supplied(position, unit, label)), cut)


def in_a_friendly_city(position: Position, side: str, label: Hex, case: str) -> Iterator[Condition]:
    yield Condition(position.setting.terrain_in(label, [URBAN]), Note(case, f"Hex {label} is not urban."))
    yield Condition(is_friendly(position, side, label), Note(case, f"Hex {label} is not Friendly."))


_hexes_of = remembered(hexes_of)


@remembered
def _offered(position: Position, sites: Sites, unit: Unit) -> dict[Hex, Maybe]:
    found = {label: holds(sites.conditions(position, unit, label)) for label in sites.likely(position, unit)}
    return {label: legal for label, legal in found.items() if legal.possibly}

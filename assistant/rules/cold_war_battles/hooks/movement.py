"""Hooks into every way that a unit changes hex, and into zones of control and stacking."""

from collections.abc import Collection, Mapping, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe, known
from assistant.rules.common.costs import Cost
from assistant.units import Unit
from protocol.prompts import Note


class MovementHooks:
    disengages_into_zones = False
    """Whether a unit that has left one zone of control may go on into another (8.10)."""

    def zone_bar(self, position: Position, unit: Unit) -> Note | None:
        """Why it may not move into any enemy zone of control."""
        return None

    def is_wet(self, position: Position) -> bool:
        """Whether the rains have come, for the entries of the chart that change with them."""
        return False

    def spanned(self, position: Position, unit: Unit) -> Collection[Hex]:
        """It crosses any river between two of these hexes for nothing."""
        return ()

    def before_moving(self, play: Play, unit: Unit, end: Hex) -> None:
        """Its move over the ground has been allowed, and it has not yet left."""
        return

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost] | None:
        """For a reinforcement that moves onto the map, what each way in costs. None for one that is placed (6.2)."""
        return None

    def controls(self, position: Position, label: Hex) -> Maybe:
        """Whether zones of control reach into a hex (8.3)."""
        return YES

    def holds(self, position: Position, label: Hex, count: int) -> Maybe:
        """Whether so many units, two or more, may end a phase in a hex."""
        return known(count <= 1)

    def stacking_bar(self, position: Position, label: Hex, units: Sequence[Unit]) -> Note | None:
        """Why these may not end a phase there, however large the hex."""
        return None

    def closed_hexes(self, position: Position) -> Collection[Hex]:
        """Those where `stacking_bar` may object to a single unit."""
        return ()

    def is_airmobile(self, position: Position, unit: Unit) -> bool:
        return False

    def may_drop(self, position: Position, unit: Unit) -> bool:
        """19.1 Whether the scenario and the options let it make an airborne landing now."""
        return False

    def landing_modifiers(self, position: Position, unit: Unit) -> Sequence[tuple[int, Note]]:
        return ()

    def survives_bad_landing(self) -> bool:
        """19.7 Whether EL only suppresses."""
        return False

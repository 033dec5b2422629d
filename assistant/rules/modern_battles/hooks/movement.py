"""Hooks into every way that a unit changes hex, and into zones of control and stacking."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.costs import FREE, Cost, chart_cost, river_kind, route_of
from assistant.rules.common.hooks import Way
from assistant.rules.modern_battles.rulings import RETREAT_OUTWARD
from assistant.setting import Ground
from assistant.units import Unit
from protocol.prompts import Note

FALLING_BACK = (Way.RETREAT, Way.DISPLACEMENT)


class MovementHooks(ABC):
    has_exits = True
    """Whether units may leave the map."""
    stacking_case = "5.31"

    @abstractmethod
    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        """The hexes by which it may enter, and what each costs."""

    def regions(self, position: Position, unit: Unit) -> Mapping[str, Collection[Hex]]:
        """Hexes where it meets other rules. Their names are among the `layers` of each `Ground` that enters them."""
        return {}

    def hex_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        """5.21 to 5.23"""
        return chart_cost(position.setting, route_of(ground) or ground.terrain)

    def hexside_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        kind = river_kind(ground)
        return chart_cost(position.setting, kind) if kind else FREE

    def step_bar(self, position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
        """Why it may not take such a step in this way."""
        return None

    def roadblocks(self, position: Position, unit: Unit) -> Collection[Hex]:
        """The hexes that end its move if it comes into them by road or trail."""
        return ()

    def halts(self, position: Position, unit: Unit) -> Collection[Hex]:
        """The hexes in which its move must pause, because `entered` will have something to settle there."""
        return ()

    def path_bar(self, position: Position, unit: Unit, path: Sequence[Hex]) -> Note | None:
        """Why its move may not end with these hexes."""
        return None

    def move_ends(self, play: Play, unit: Unit) -> None:
        return None

    def controls(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        """Whether its zone of control reaches an adjacent hex."""
        return YES

    def ignores_zones(self, unit: Unit) -> bool:
        """Whether it moves freely through enemy zones of control."""
        return False

    def stack_size(self, unit: Unit) -> int:
        return 1

    def stack_limit(self, unit: Unit, label: Hex, terrain: str) -> int:
        return 1

    def sheds_when_squeezed(self, position: Position) -> bool:
        """Whether a retreat into a full hex with a lower limit costs a unit, instead of displacing one."""
        return False

    def retreats_outward(self, position: Position) -> bool:
        return position.is_on(RETREAT_OUTWARD)

    def retreat_priority(self, position: Position, unit: Unit, start: Hex, end: Hex) -> tuple[int, int]:
        """The best and the worst that a step can rank, given what is known. A retreat must take the lowest."""
        return 0, 0

    def may_retreat_by(self, position: Position, unit: Unit, route: Sequence[Hex]) -> Maybe:
        """For a rule about a route as a whole. Each of its steps is open."""
        return YES

    def retreat_fault(self, position: Position, unit: Unit) -> Note | None:
        """The two hooks above in words, for a player who is picking a route or has picked one that they rule out."""
        return None

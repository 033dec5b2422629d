"""Units that set out from one hex for another together, some of them perhaps carried (10.21)."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.movement import transport
from assistant.rules.objective_moscow.movement.march import March, carried, on_foot
from assistant.rules.objective_moscow.movement.reach import reach
from assistant.units import Unit
from protocol.prompts import Option


@dataclass(frozen=True)
class Party:
    position: Position
    units: tuple[Unit, ...]
    riders: frozenset[str]
    """Those that may not go on foot."""

    def destinations(self, unit: Unit) -> dict[Hex, int]:
        """Of one of them, whatever is stacked there now."""
        own = {} if unit.id in self.riders else reach(self.position, unit).hopeful.costs
        rides = transport.rides(self.position, unit)
        return {**dict.fromkeys((label for ride in rides for label in ride.route), 0), **own} if rides else own

    def options(self) -> list[Option]:
        """Where they can all go."""
        seated = self._seating()
        lists = [self._options(unit) for unit in self.units if unit not in seated]
        first, others = lists[0], [{option.value: option for option in each} for each in lists[1:]]
        for other in others:
            first = [
                other[option.value] if other[option.value].unchecked else option
                for option in first
                if option.value in other
            ]
        return first

    def marches(self, taps: Sequence[Hex]) -> list[March]:
        """A division is carried only if it might not get there by itself, which keeps the seats for others."""
        position, end = self.position, taps[-1]
        found: list[March] = []
        taken: dict[str, int] = {}
        for unit in sorted(self.units, key=transport.is_passenger):
            march = self._in_step(unit, found) or on_foot(position, unit, taps)
            if transport.is_passenger(unit) and (unit.id in self.riders or not march.is_sure()):
                rides = [transport.Ride(each.unit, each.path) for each in found] + transport.rides(position, unit)
                for ride in rides:
                    if end in ride.route[1:] and taken.get(ride.carrier.id, 0) < transport.seats_left(
                        position, ride.carrier
                    ):
                        taken[ride.carrier.id] = taken.get(ride.carrier.id, 0) + 1
                        march = carried(position, unit, ride, end)
                        break
            found.append(march)
        return found

    def _in_step(self, unit: Unit, ahead: Sequence[March]) -> March | None:
        """It takes the way of the first of the party, if it surely can."""
        march = March(self.position, unit, ahead[0].path) if ahead else None
        return march if march and march.is_sure() else None

    def _seating(self) -> list[Unit]:
        """The slowest, as many as the party's headquarters can carry."""
        passengers = sorted(
            filter(transport.is_passenger, self.units), key=lambda unit: reach(self.position, unit).allowance.points
        )
        return passengers[: sum(map(transport.seats, self.units))]

    def _options(self, unit: Unit) -> list[Option]:
        own = [] if unit.id in self.riders else reach(self.position, unit).options()
        route = {label for ride in transport.rides(self.position, unit) for label in ride.route} - {unit.location}
        return (
            [*own, *(Option(label, "HQ") for label in sorted(route.difference(option.value for option in own)))]
            if route
            else own
        )

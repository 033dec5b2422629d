"""4.2 Sending aircraft against a hex in the Land Movement Phase, and calling them back in the Combat Phase."""

from collections.abc import Sequence

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.rules.common.hooks import Errand
from assistant.rules.objective_moscow.air import airfields, bases
from assistant.rules.objective_moscow.air.conditions import UNCHECKED
from assistant.rules.objective_moscow.air.routes import flight_path, in_range
from assistant.rules.objective_moscow.alliances import friendly_sides, held_against
from assistant.rules.objective_moscow.marks import AIRBORNE, COMBAT, LAND
from assistant.rules.objective_moscow.movement.errands import Placing
from assistant.rules.objective_moscow.units import BOMBER, FIGHTER, is_air, is_land
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option


@remembered
def in_the_air(position: Position) -> list[Unit]:
    return [unit for unit in position.state.units.values() if AIRBORNE in unit.marks and unit.on_map]


@remembered
def enemy_hexes(position: Position, side: str) -> frozenset[Hex]:
    """Those with land or naval units that aircraft could attack."""
    friends, fleets = friendly_sides(position, side), airfields.fleets(position).items()
    return held_against(position, side) | {label for label, ships in fleets if ships[0].side not in friends}


@remembered
def _aircraft(position: Position) -> list[Unit]:
    """The phasing side's, longest range first."""
    units = (unit for flight in airfields.based(position).values() for unit in flight)
    return sorted((unit for unit in units if unit.side == position.state.phasing), key=lambda unit: -unit.allowance)


@remembered
def _ready(position: Position) -> list[Unit]:
    return [unit for unit in _aircraft(position) if not bases.grounding(position, unit)]


@remembered
def _drop_zones(position: Position) -> frozenset[Hex]:
    return frozenset(unit.location for unit in in_the_air(position) if is_land(unit))


@remembered
def _targets(position: Position) -> list[Hex]:
    return sorted(enemy_hexes(position, position.state.phasing) | _drop_zones(position))


def _bar(position: Position, unit: Unit, target: Hex) -> Note | None:
    if target not in enemy_hexes(position, unit.side):
        if target not in _drop_zones(position):
            return Note("4.2", f"{target} has no enemy unit to attack, and no airdrop to escort.")
        if unit.face.type == BOMBER:
            return Note("13.21", "A bomber is no escort.")
    return bases.flight_bar(position, unit, target)


def _may_fly(position: Position, unit: Unit, target: Hex) -> bool:
    return in_range(position, unit, unit.location, target).possibly and not _bar(position, unit, target)


class Mission(Placing):
    verb = "fly-mission"

    def form(self, position: Position, draft: Action) -> Form | None:
        if position.state.phase != LAND or all(bases.grounding(position, unit) for unit in _aircraft(position)):
            return None
        filling = Filling(position, draft, self.verb, "Send aircraft")
        picked = filling.hexes("target", "Target", _target_options(position) if draft.verb == self.verb else ())
        if not picked:
            return filling.form("Fly")
        target, aircraft = picked[0], _aircraft(position)
        able = [unit for unit in _ready(position) if _may_fly(position, unit, target)]
        flight = filling.units("units", "Aircraft", able, among=aircraft, most=len(aircraft))
        arrows = [Mark("arrow", (unit.location, *flight_path(position, unit, target))) for unit in flight]
        return filling.form("Fly", notes=_notes(position, flight, target), marks=arrows, hints=_hints(flight))

    def perform(self, play: Play, picks: Picked) -> None:
        flight, target = [play.now.unit(unit_id) for unit_id in picks.all("units")], picks.one("target")
        play.check(dict.fromkeys(filter(None, (_bar(play.now, unit, target) for unit in flight))))
        # The last to arrive lies on top, where interceptors must meet it first (11.32).
        for unit in sorted(flight, key=lambda unit: (unit.face.type == FIGHTER, unit.face.type != BOMBER)):
            path = (unit.location, *flight_path(play.now, unit, target))
            play.log(f"{play.now.name_at(unit)} flies to {target}.", "4.2", path=path)
            bases.take_off(play, unit, target)

    def destinations(self, position: Position, unit: Unit) -> dict[Hex, int]:
        if position.state.phase != LAND or unit not in _ready(position):
            return {}
        return {target: 0 for target in _targets(position) if _may_fly(position, unit, target)}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        if position.state.phase != LAND or unit not in _ready(position):
            return None
        return Action(self.verb, {"target": (label,), "units": (unit.id,)})


@remembered
def _target_options(position: Position) -> list[Option]:
    found = []
    for target in _targets(position):
        able = (unit for unit in _ready(position) if _may_fly(position, unit, target))
        if first := next(able, None):
            found.append(Option(target, unchecked=not in_range(position, first, first.location, target).surely))
    return found


def _notes(position: Position, flight: Sequence[Unit], target: Hex) -> list[Note]:
    notes = list(filter(None, (_bar(position, unit, target) for unit in flight)))
    notes += [note for unit in flight for note in bases.flight_warnings(position, unit, target)]
    if any(in_range(position, unit, unit.location, target).value is None for unit in flight):
        notes.append(Note("3.34", UNCHECKED))
    return list(dict.fromkeys(notes))


def _hints(flight: Sequence[Unit]) -> list[Note]:
    escort = Note("11.15", "Fighters only escort, and go home when the Interception Phase ends.")
    return [escort] if any(unit.face.type == FIGHTER for unit in flight) else []


class Abort(Errand):
    verb = "abort-mission"

    def form(self, position: Position, draft: Action) -> Form | None:
        flying = [unit for unit in in_the_air(position) if is_air(unit)] if position.state.phase == COMBAT else []
        if not flying:
            return None
        filling = Filling(position, draft, self.verb, "Call aircraft back")
        filling.units("units", "Aircraft", flying, most=len(flying))
        return filling.form("Abort")

    def perform(self, play: Play, picks: Picked) -> None:
        flight = [play.now.unit(unit_id) for unit_id in picks.all("units")]
        for unit in flight:
            play.log(f"{play.now.name_at(unit)} aborts its mission.", "4.2")
        bases.return_to_base(play, flight)

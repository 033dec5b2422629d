"""15.2 Which forces are in this game, and which of their units are due."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.muster import first_location
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.game import Force
from assistant.rules.common.hooks import hooks
from assistant.rules.objective_moscow.marks import FIRST_TO_ATTACK
from assistant.switches import Option
from assistant.units import WAITING, Face, Unit

ADDITIONAL_FORCES = Option(
    "additional-forces",
    "19.27",
    on="Three US air units join the Chinese, and four more divisions the Soviets.",
    off="Neither side gets additional forces.",
)
ONLY_AFTER_ATTACK_BY = "only_after_attack_by"
"""In a scenario's `[special]`: for a nation, the side that must strike first if its reinforcements are to come."""


@remembered
def is_called_off(position: Position, force_id: str) -> bool:
    force = position.scenario.force(force_id)
    if force is None:
        return False
    aggressor, first = _aggressor(position, force), position.word(FIRST_TO_ATTACK)
    if aggressor and first and first != aggressor:
        return True
    if force.unless and _listed(position) and not _has_taken(position, force.unless):
        return False  # the option was taken up after the set-up, too late to change the lists
    return not force.is_played_with(position.state.switches)


@remembered
def due_units(position: Position) -> list[Unit]:
    """The phasing side's, in the order of the schedule."""
    waiting: dict[str, list[Unit]] = {}
    for unit in position.units_in(WAITING):
        if unit.side == position.state.phasing and hooks(position).is_due(position, unit):
            waiting.setdefault(unit.force, []).append(unit)
    forces = [force for force in position.scenario.all_forces if force.id in waiting]
    return [
        unit
        for force in forces
        if _aggressor(position, force) in ("", position.word(FIRST_TO_ATTACK))
        for unit in _instalment(position, force, waiting[force.id])
    ]


@dataclass(frozen=True)
class FollowOptions(Step, kind="om.follow-options"):
    """19.27, 23.4 The order of battle is laid out before the options are chosen, and is put right here."""

    def run(self, play: Play) -> None:
        position, switches = play.now, play.state.switches
        dropped = {force.id for force in position.scenario.forces if not force.is_played_with(switches)}
        if dropped & _listed(position).keys():
            play.change(units={key: unit for key, unit in play.state.units.items() if unit.force not in dropped})
            _enlist(play, position.scenario.optional_forces)
        add_optional_forces(play)
        play.done()


def add_optional_forces(play: Play) -> None:
    """An option that only adds forces can be taken up at any time. A typed position has no schedule to add them to."""
    scenario = play.now.scenario
    if scenario.optional_forces and _listed(play.now):
        replacing = {force.unless for force in scenario.forces}
        _enlist(play, [force for force in scenario.optional_forces if force.option not in replacing])


def _enlist(play: Play, forces: Iterable[Force]) -> None:
    position = play.now
    for force in forces:
        if force.is_played_with(play.state.switches) and force.id not in _listed(position):
            side = position.scenario.side_of(force.nation).id
            for face, label in force.counters:
                play.enlist(side, face, first_location(position.board.grid, force, label), force.id)


def _instalment(position: Position, force: Force, waiting: list[Unit]) -> list[Unit]:
    """Where the counters differ, the player picks among them. What is withheld from one turn stays due."""
    if not force.turns:
        return waiting
    owed = force.each * sum(turn <= position.state.turn for turn in force.turns)
    owed -= _listed(position)[force.id] - len(waiting)
    alike: dict[Face, list[Unit]] = {}
    for unit in waiting:
        alike.setdefault(unit.face, []).append(unit)
    return [unit for units in alike.values() for unit in units[: max(owed, 0)]]


def _aggressor(position: Position, force: Force) -> str:
    """21.3"""
    return position.scenario.special.section(ONLY_AFTER_ATTACK_BY).text(force.nation, "") if force.turn else ""


def _has_taken(position: Position, option: str) -> bool:
    return any(force.option == option and force.id in _listed(position) for force in position.scenario.optional_forces)


@remembered
def _listed(position: Position) -> Counter[str]:
    """How many units of each force the game has."""
    return Counter(unit.force for unit in position.state.units.values() if unit.force)

"""One side's supply in one position. Each part is worked out when it is first wanted."""

from functools import cached_property
from typing import NamedTuple

from assistant.engine.position import Position, remembered, remembered_while, the_units
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.geography import MAJOR_PORT, hexes_in
from assistant.rules.objective_moscow.supply import words
from assistant.rules.objective_moscow.supply.atlas import layout_of
from assistant.rules.objective_moscow.supply.exemptions import SPECIAL_MARKS, exemption, is_ordinary
from assistant.rules.objective_moscow.supply.holdings import holdings
from assistant.rules.objective_moscow.supply.networks import PORTS, Network, Purpose, networks
from assistant.rules.objective_moscow.supply.ports import Allotment, Claimant, in_order
from assistant.rules.objective_moscow.supply.rulings import (
    AIRBASES_DRAW_FREELY,
    HQS_DRAW_ON_PORTS,
    NEUTRALS_BLOCK_SUPPLY,
)
from assistant.rules.objective_moscow.supply.search import Relays, Start
from assistant.rules.objective_moscow.supply.tracer import Answers, Situation, Tracer, tracer_for
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import ARMY_HQ, CORPS_HQ, HOVERCRAFT, is_air, is_hq
from assistant.supply import SupplyLine
from assistant.units import Unit

UNIT_LINE, HQ_LINE, LINE_IN_1998 = 1, 3, 4
ALLOTTED = "ports/allotted"
"""The ids of the units that their player puts first."""
DRAWING = "ports/drawing"
"""Those that had places when the phase began. They come next, so that no newcomer puts them out."""


class _Usual(NamedTuple):
    answers: Answers
    """On the first network that a unit may use."""
    is_all: bool
    """Whether it has no other."""


@remembered
def survey(position: Position, side: str, purpose: Purpose) -> "Survey":
    return Survey(position, side, purpose)


class Survey:
    def __init__(self, position: Position, side: str, purpose: Purpose) -> None:
        self._position, self._side, self.purpose = position, side, purpose
        self._unit_line, self._hq_line = (LINE_IN_1998,) * 2 if terms(position).is_future else (UNIT_LINE, HQ_LINE)
        self._networks: dict[str, tuple[Network, ...]] = {}
        self._tracers: dict[Network, Tracer] = {}
        self._unlimited: dict[str, list[Tracer]] = {}
        self._usual: dict[str, _Usual | None] = {}

    def is_open(self, unit: Unit) -> bool | None:
        if (usual := self._usual_for(unit)) and ((found := usual.answers.is_open[unit.location]) or usual.is_all):
            return found
        ruled = exemption(self._position, unit, self.purpose)
        if ruled and ruled.open is not None:
            return ruled.open
        found = self._has_no_limit(unit, ruled)
        if found or not self._uses_ports(unit):
            return found
        by_sea = self.allotment.is_open(self._claimant(unit, found))
        return found if by_sea is False else by_sea

    def troubled(self) -> dict[str, bool | None]:
        return {unit.id: found for unit in self._not_plainly_supplied if not (found := self.is_open(unit))}

    def line(self, unit: Unit) -> SupplyLine:
        if usual := self._usual_for(unit):
            line = usual.answers.lines[unit.location]
            if line.open or (usual.is_all and not line.cut_at):
                return line
        ruled = exemption(self._position, unit, self.purpose)
        if ruled and ruled.open is not None:
            return ruled
        start, lines = self._start(unit), []
        for tracer in self._tracers_for(unit.nation):
            if (line := tracer.line(start)).open:
                return line
            lines.append(line)
        if self._uses_ports(unit):
            lines.append(self.allotment.line(self._claimant(unit, self._has_no_limit(unit, ruled))))
        line = max([*lines, *filter(None, [ruled])], key=_telling, default=words.ruled(False, "has no source"))
        enemy = line.cut_at in self._blocked and words.occupant(self._position, line.cut_at)
        return words.cut_by(line, enemy) if enemy else line

    @cached_property
    def allotment(self) -> Allotment:
        position, tracer, claimants = self._position, self._tracer(PORTS), []
        for unit in self._not_plainly_supplied if tracer.situation.held else ():
            ruled = exemption(position, unit, self.purpose)
            if (ruled is None or ruled.open is None) and self._uses_ports(unit):
                found = self._has_no_limit(unit, ruled)
                claimants += [] if found else [self._claimant(unit, found)]
        first = f"{position.word(ALLOTTED)} {position.word(DRAWING)}".split()
        return Allotment(tracer, in_order(claimants, first), hexes_in(position, MAJOR_PORT))

    @cached_property
    def _not_plainly_supplied(self) -> list[Unit]:
        found = []
        for unit in self._position.friends(self._side):
            usual = self._usual.get(unit.face.key) or self._usual_for(unit)
            if not (usual and SPECIAL_MARKS.isdisjoint(unit.marks) and usual.answers.is_open[unit.location]):
                found.append(unit)
        return found

    def _usual_for(self, unit: Unit) -> _Usual | None:
        """The short way, for the many units with nothing special about them."""
        if not (unit.on_map and SPECIAL_MARKS.isdisjoint(unit.marks)):
            return None
        if (key := unit.face.key) not in self._usual:
            self._usual[key] = None
            if is_ordinary(self._position, unit, self.purpose) and (tracers := self._tracers_for(unit.nation)):
                start, has_ports = self._start(unit), self._uses_ports(unit)
                self._usual[key] = _Usual(tracers[0].answers(*start[1:]), len(tracers) == 1 and not has_ports)
        return self._usual[key]

    def _has_no_limit(self, unit: Unit, ruled: SupplyLine | None) -> bool | None:
        start, found = self._start(unit), None if ruled else False
        for tracer in self._tracers_for(unit.nation):
            if is_open := tracer.is_open(start):
                return True
            found = None if is_open is None else found
        return found

    def _start(self, unit: Unit) -> Start:
        kind = unit.face.type
        length = self._hq_line if kind in (CORPS_HQ, ARMY_HQ) else self._unit_line
        return Start(unit.location, length, kind == HOVERCRAFT)

    def _claimant(self, unit: Unit, has_no_limit: bool | None) -> Claimant:
        is_on = self._position.is_on
        counts = is_on(HQS_DRAW_ON_PORTS) if is_hq(unit) else not (is_air(unit) and is_on(AIRBASES_DRAW_FREELY))
        return Claimant(unit.id, self._start(unit), is_hq(unit), counts, has_no_limit is None)

    def _uses_ports(self, unit: Unit) -> bool:
        return len(self._networks_of(unit.nation)) > len(self._tracers_for(unit.nation))

    def _networks_of(self, nation: str) -> tuple[Network, ...]:
        if nation not in self._networks:
            self._networks[nation] = networks(self._position, self._side, nation, self.purpose)
        return self._networks[nation]

    def _tracers_for(self, nation: str) -> list[Tracer]:
        if nation not in self._unlimited:
            self._unlimited[nation] = [self._tracer(each) for each in self._networks_of(nation) if each is not PORTS]
        return self._unlimited[nation]

    def _tracer(self, network: Network) -> Tracer:
        if network not in self._tracers:
            position, layout = self._position, layout_of(self._position, network)
            held, disputed = layout.sources.sure, frozenset[str]()
            if network.must_be_held:
                held, disputed = holdings(position, self._side, held)
            self._tracers[network] = tracer_for(layout, Situation(self._blocked, held, disputed, self._relays(network)))
        return self._tracers[network]

    def _relays(self, network: Network) -> Relays:
        """A headquarters passes on only what it may draw itself. A Chinese one that needs none to move draws none."""
        nations = {nation for nation in {hq.nation for hq in self._hqs} if network in self._networks_of(nation)}
        ruled = [
            (hq.location, exemption(self._position, hq, Purpose.COMBAT)) for hq in self._hqs if hq.nation in nations
        ]
        declared = frozenset(label for label, line in ruled if line and line.open and network is not PORTS)
        return Relays(declared.union(label for label, line in ruled if not line), declared, self._hq_line)

    @cached_property
    def _hqs(self) -> list[Unit]:
        return [unit for unit in _headquarters(self._position) if unit.side == self._side]

    @cached_property
    def _blocked(self) -> frozenset[str]:
        """6.27"""
        if self._position.is_on(NEUTRALS_BLOCK_SUPPLY):
            return held_against(self._position, self._side)
        return held_against(self._position, self._side, by_neutrals=False)


@remembered_while(the_units)
def _headquarters(position: Position) -> list[Unit]:
    return [unit for unit in position.state.units.values() if unit.face.type in (CORPS_HQ, ARMY_HQ) and unit.on_map]


def _telling(line: SupplyLine) -> tuple[bool, bool, bool]:
    """The best line, or failing that the one with most to show."""
    return line.open is True, line.open is None, bool(line.path)

"""A game as it ships: its armies, charts, maps and scenarios. `assistant.files.catalog` reads these from TOML."""

from dataclasses import dataclass
from pathlib import Path

from assistant.errors import BadInput
from assistant.facts import Facts
from assistant.files.section import Section
from assistant.hexes import Grid, Hex
from assistant.units import Face


@dataclass(frozen=True)
class Nation:
    name: str
    """As an adjective: "Soviet"."""
    colour: str
    ink: str


@dataclass(frozen=True)
class Table:
    """The frame of a table that is read with one die. Its cells are facts."""

    id: str
    title: str
    case: str
    columns: tuple[str, ...]
    results: tuple[str, ...]
    """What a cell may hold. With none, it holds a number."""


@dataclass(frozen=True)
class Zone:
    """Where a force sets up or enters: some hexes, or a band along an edge, or everywhere but that band."""

    text: str
    hexes: tuple[Hex, ...] = ()
    edge: str = ""
    depth: int = 1
    outside: bool = False

    def on(self, grid: Grid) -> frozenset[Hex]:
        if not self.edge:
            return frozenset(label for label in self.hexes if label in grid.cubes)
        band = grid.edge(self.edge, self.depth)
        return frozenset(grid.cubes.keys() - band) if self.outside else band


@dataclass(frozen=True)
class Force:
    """Units that set up or arrive together."""

    id: str
    name: str
    case: str
    nation: str
    counters: tuple[tuple[Face, Hex | None], ...]
    """Each with its hex, if the set-up fixes one."""
    zone: Zone | None
    turn: int
    """0 for the initial set-up."""
    variable: bool
    paradrop: bool


@dataclass(frozen=True)
class Side:
    id: str
    name: str
    nations: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Map:
    """One of a game's maps, as far as it ships. Several scenarios may share it."""

    id: str
    facts: Facts
    markers: tuple[int, ...] = ()
    """The ArUco ids at the corners of a map that we print, clockwise from the north-west."""


@dataclass(frozen=True, eq=False)
class Scenario:
    id: str
    title: str
    map: Map
    charts: Facts
    """The game's, and any entries of its own, such as its mixes of untried counters."""
    turns: int
    sides: tuple[Side, ...]
    """In the order in which they move."""
    forces: tuple[Force, ...]
    """In the order in which they set up."""
    special: Section
    """Data for the special rules, which the game's own rules read."""

    @property
    def facts(self) -> Facts:
        """All that is known before an owner adds to it."""
        return {**self.charts, **self.map.facts}

    def side(self, side_id: str) -> Side:
        return next(side for side in self.sides if side.id == side_id)

    def side_of(self, nation: str) -> Side:
        for side in self.sides:
            if nation in side.nations:
                return side
        known = ", ".join(name for side in self.sides for name in side.nations)
        raise BadInput(f"unknown nation {nation!r}; this scenario has {known}")

    def force(self, force_id: str) -> Force | None:
        return next((force for force in self.forces if force.id == force_id), None)


@dataclass(frozen=True)
class Legend:
    """The words that a game's map may use."""

    terrains: tuple[str, ...]
    hexsides: tuple[str, ...]
    routes: tuple[str, ...]
    places: tuple[str, ...]

    @property
    def layers(self) -> tuple[str, ...]:
        return self.hexsides + self.routes


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    title: str
    folder: Path
    nations: dict[str, Nation]
    types: tuple[str, ...]
    legend: Legend
    terrains: tuple[str, ...]
    """Those of the legend that are on this game's own maps."""
    tables: dict[str, Table]
    charts: Facts
    scenarios: tuple[Scenario, ...]
    print_and_play: bool
    """Whether the whole game ships with Hexsight, so that it can be printed and needs nothing from an owner."""

    @property
    def maps(self) -> tuple[Map, ...]:
        return tuple(dict.fromkeys(scenario.map for scenario in self.scenarios))

    def scenario(self, scenario_id: str = "") -> Scenario:
        """With no id, the first."""
        for scenario in self.scenarios:
            if scenario_id in (scenario.id, ""):
                return scenario
        known = ", ".join(scenario.id for scenario in self.scenarios)
        raise BadInput(f"unknown scenario {scenario_id!r}; {self.id} has {known}")

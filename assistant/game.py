"""A game as its folder gives it: its armies, charts, maps and scenarios. `assistant.files.games` reads these."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from assistant.errors import BadInput
from assistant.facts import Facts
from assistant.files.section import Section
from assistant.hexes import Hex, Hexes
from assistant.maps import Legend, Map, Place
from assistant.units import BOXES, Face, Location

NEUTRAL = "neutral"
"""The side of a unit that no player controls. It has no seat and no turn."""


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
    """Where a force sets up or enters: in or near some hexes, or a band along an edge, or everywhere but that band."""

    text: str
    hexes: tuple[Hex, ...] = ()
    edge: str = ""
    depth: int = 1
    outside: bool = False
    within: int = 0
    region: str = ""
    """A further limit, which the game's rules work out from the owner's map."""
    together: int = 0
    """How near each unit must set up to another of its formation."""
    points: int = 0
    """The Movement Points that each unit may spend before the game, from its own hex or else from one of `hexes`."""

    def on(self, grid: Hexes) -> frozenset[Hex]:
        if self.hexes:
            labels = (grid.covered.get(label, label) for label in self.hexes)
            return grid.around((label for label in labels if label in grid.cubes), self.within)
        band = grid.edge(self.edge, self.depth)
        return frozenset(grid.cubes.keys() - band) if self.outside else band


@dataclass(frozen=True)
class Roster:
    """Counters that the rulebook names but does not list. The owner reads them off the cardboard."""

    id: str
    title: str
    formation: str
    count: int
    """0 where the rulebook does not even say how many."""
    hex: Hex | None
    type: str = ""
    """Where the rulebook gives it. Its counters then show one face, and only that is asked for."""
    untried: bool = False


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
    when: str = ""
    """The event that brings it on, in place of a turn. The game's rules watch for it."""
    face_up: bool = False
    """Whether its untried units are turned over before they come into play."""
    rosters: tuple[Roster, ...] = ()
    designations: tuple[tuple[Hex, str], ...] = ()
    """Which printed counter goes in each fixed hex."""
    pool: bool = False
    """Whether its units are drawn blind from a cup."""
    box: Location = ""
    """The game's own box off the map in which it starts or arrives."""
    turns: tuple[int, ...] = ()
    each: int = 1
    """Where it comes in instalments, their turns and their size. `turn` is the first of them."""
    option: str = ""
    unless: str = ""
    """The optional rules that bring it into the game, and that take it out."""

    @property
    def is_initial(self) -> bool:
        return not (self.turn or self.when or self.paradrop or self.pool)

    @property
    def has_hexes(self) -> bool:
        return any(label for _, label in self.counters)

    def is_played_with(self, switches: Mapping[str, bool]) -> bool:
        return (not self.option or switches.get(self.option, False)) and not switches.get(self.unless)


@dataclass(frozen=True)
class Side:
    id: str
    name: str
    nations: tuple[str, ...]
    colour: str = ""
    """Marks its counters, where both sides use one nation's."""
    allies: tuple[str, ...] = ()
    """The sides that have turns of their own, but are not its enemies."""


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
    set_up: tuple[str, ...]
    """The sides' ids, in the order in which they set up."""
    forces: Sequence[Force]
    """Those of a game with no optional rules."""
    special: Section
    """Data for the special rules, which the game's own rules read."""
    neutrals: tuple[str, ...] = ()
    """The nations that start on no side."""
    wavering: tuple[str, ...] = ()
    """Those that start on one, and whose units may leave it."""
    optional_forces: Sequence[Force] = ()

    @cached_property
    def all_forces(self) -> tuple[Force, ...]:
        return *self.forces, *self.optional_forces

    @property
    def facts(self) -> Facts:
        """All that is known before an owner adds to it."""
        return {**self.charts, **self.map.facts}

    def side(self, side_id: str) -> Side:
        return next(side for side in (*self.sides, self._neutral) if side.id == side_id)

    def sides_with(self, nation: str) -> list[Side]:
        if nation in self.neutrals or nation in self.wavering:
            return [*self.sides, self._neutral]
        return [side for side in self.sides if nation in side.nations]

    def side_of(self, nation: str) -> Side:
        """Where a nation is divided, the side that lists it earliest."""
        everyone = (*self.sides, self._neutral)
        listing = [side for side in everyone if nation in side.nations]
        for side in sorted(listing, key=lambda side: side.nations.index(nation)):
            return side
        known = ", ".join(name for side in everyone for name in side.nations)
        raise BadInput(f"unknown nation {nation!r}; this scenario has {known}")

    def forces_of(self, side_id: str) -> list[Force]:
        return [force for force in self.all_forces if self.side_of(force.nation).id == side_id]

    def force(self, force_id: str) -> Force | None:
        """None for a unit of a typed position that names no force."""
        return self._forces.get(force_id)

    def listed(self, force_id: str) -> Force:
        return self._forces[force_id]

    @cached_property
    def _neutral(self) -> Side:
        return Side(NEUTRAL, "Neutral", self.neutrals)

    @cached_property
    def _forces(self) -> dict[str, Force]:
        return {force.id: force for force in self.all_forces}


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    title: str
    folder: Path
    system_folder: Path
    rules: str
    """The module that has its `RULES`. It is always one of ours."""
    like: "Game | None"
    """The shipped game whose rules and data an added one borrows."""
    nations: dict[str, Nation]
    formations: dict[str, str]
    """The full name for each short one on a counter."""
    legend: Legend
    terrains: tuple[str, ...]
    """Those of the legend that are on this game's own maps."""
    places: dict[str, Place]
    compass: dict[str, str]
    """What the rulebook calls an edge, where row 01 is not to the north."""
    tables: dict[str, Table]
    figures: dict[str, str]
    """The title of each number that comes from a chart that is not read with a die."""
    charts: Facts
    scenarios: tuple[Scenario, ...]
    print_and_play: bool
    """Whether the whole game ships with Hexsight, so that it can be printed and needs nothing from an owner."""
    own_boxes: dict[Location, str]
    """The title of each place off the map that the system adds to the usual ones."""

    @property
    def boxes(self) -> tuple[Location, ...]:
        return *BOXES, *self.own_boxes

    @property
    def maps(self) -> tuple[Map, ...]:
        return tuple(dict.fromkeys(scenario.map for scenario in self.scenarios))

    @property
    def has_standard_rules(self) -> bool:
        return self.rules.endswith(".standard")

    @property
    def has_tags(self) -> bool:
        """A tag's id must never change, so a game has none until its folder fixes their order."""
        return (self.folder / "tags.toml").exists()

    @property
    def map_legend(self) -> Legend:
        """Without the system's terrains that this game's maps lack."""
        return replace(self.legend, terrains=self.terrains)

    def name(self, face: Face) -> str:
        return face.name(self.nations[face.nation].name, self.formations)

    def title_of(self, scenario: Scenario) -> str:
        """A game's only scenario may have the game's own name."""
        return ": ".join(dict.fromkeys((self.title, scenario.title)))

    def colour_of(self, side: Side) -> str:
        return side.colour or self.nations[side.nations[0]].colour

    def edge_name(self, edge: str) -> str:
        return f"The {self.compass.get(edge, edge)} edge"

    def scenario(self, scenario_id: str = "") -> Scenario:
        """With no id, the first."""
        for scenario in self.scenarios:
            if not scenario_id or _gist(scenario_id) in (_gist(scenario.id), _gist(scenario.title)):
                return scenario
        known = ", ".join(scenario.id for scenario in self.scenarios)
        raise BadInput(f"unknown scenario {scenario_id!r}; {self.id} has {known}")


def _gist(title: str) -> str:
    """The same for "U.S. Withdrawal" and "us-withdrawal", or "The Soviet Invasion" and "soviet-invasion"."""
    return "".join(word for word in re.findall(r"[a-z0-9]+", title.lower()) if word not in ("the", "scenario"))

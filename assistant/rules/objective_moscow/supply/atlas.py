"""Each network as it lies on one map. It is worked out once, and kept for as long as the board is."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from assistant.board import Board
from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.objective_moscow.geography import ROAD, URBAN, hexes_of, printed, sheet_of
from assistant.rules.objective_moscow.supply.flood import Flood
from assistant.rules.objective_moscow.supply.ground import SEAMS, TERRAIN, Area, Ground, Way
from assistant.rules.objective_moscow.supply.networks import PORTS, Network, Source
from assistant.rules.objective_moscow.supply.stores import Recent

if TYPE_CHECKING:
    from assistant.rules.objective_moscow.supply.tracer import Tracer

FRIENDLY_EDGES = frozenset(
    [f"NW{first:02}01" for first in range(1, 40)]
    + [f"NW39{second:02}" for second in range(1, 6)]
    + [f"SW{first:02}01" for first in range(26, 39)]
    + [f"SW01{second:02}" for second in range(7, 16)]
)
"""6.21 ends the first at NW3505, which is inland. 9.3 has NW3905."""


@dataclass(frozen=True, eq=False)
class Layout:
    network: Network
    ground: Ground
    route: Way
    sources: Area
    """Whoever holds them."""
    is_entered: bool
    """Whether the map has everything that bears on it."""
    is_drawn: bool
    """Whether it has any of the route."""
    titles: dict[str, str]
    """What is to be entered for each of the game's places."""
    floods: Recent[Flood] = field(default_factory=lambda: Recent(8))
    approaches: Recent[Flood] = field(default_factory=lambda: Recent(6))
    from_each_source: tuple[dict[Hex, Flood], dict[Hex, Flood]] = field(default_factory=lambda: ({}, {}))
    """The last that `pools` were found by: on the map as it is, and at its most hopeful."""
    pools: Recent[dict[Hex, tuple[Hex, ...]]] = field(default_factory=lambda: Recent(4))
    tracers: "Recent[Tracer]" = field(default_factory=lambda: Recent(3))

    def forget(self) -> None:
        """Every search, but not the map."""
        for store in (self.floods, self.approaches, *self.from_each_source, self.pools, self.tracers):
            store.clear()


@dataclass(frozen=True)
class _Atlas:
    ground: Ground
    routes: dict[tuple[tuple[str, ...], tuple[str, ...]], Way] = field(default_factory=dict)
    layouts: dict[Network, Layout] = field(default_factory=dict)


_ATLASES: WeakKeyDictionary[Board, _Atlas] = WeakKeyDictionary()


def layout_of(position: Position, network: Network) -> Layout:
    if position.board not in _ATLASES:
        _ATLASES[position.board] = _Atlas(Ground(position))
    atlas = _ATLASES[position.board]
    if network not in atlas.layouts:
        atlas.layouts[network] = _lay_out(position, atlas, network)
    return atlas.layouts[network]


def _lay_out(position: Position, atlas: _Atlas, network: Network) -> Layout:
    ground = atlas.ground
    sources = _sources(position, ground, network) | Area.but_for(SEAMS, ground.loose_edge)
    countries = Area.of(position, *network.countries) if network.countries else None
    route = atlas.routes.setdefault((network.routes, network.countries), ground.route(network.routes, countries))
    is_entered = ground.is_entered(network.routes) and not sources.doubtful and not (countries and countries.doubtful)
    titles = {
        name: f"{'each' if place.sign else 'the hexes of'} {place.title}"
        for name, place in position.game.places.items()
    }
    return Layout(network, ground, route, sources, is_entered, ground.is_drawn(network.routes), titles)


def _sources(position: Position, ground: Ground, network: Network) -> Area:
    places = Area.of(position, *network.places)
    if network.source is Source.ANY:
        return places
    edge = ground.edge - ground.loose_edge
    if network.source is Source.FRIENDLY_EDGE:
        # A sheet with no name is none of the printed four, so there the country decides.
        unnamed = frozenset(label for label in edge if not sheet_of(label))
        edges = Area(printed(position, *FRIENDLY_EDGES)) | (places & Area(unnamed))
        # With no road drawn, a hex that may be a port is in doubt anyway, and the whole map need not be searched.
        ports = frozenset() if ground.is_drawn(network.routes) else Area.of(position, *PORTS.places).doubtful
        return edges | Area.but_for(ROAD, ports)
    cities = Area.but_for(TERRAIN, ground.unsurveyed, hexes_of(position, URBAN))
    return places & (cities if network.source is Source.CITY else cities | Area(edge))

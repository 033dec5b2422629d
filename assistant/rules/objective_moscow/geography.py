"""What the rules ask of the map, besides its terrain and hexsides. Any of it may not have been entered yet."""

from functools import cache

from assistant.engine.position import Position
from assistant.facts import NONE
from assistant.hexes import Hex
from assistant.labels import split_label
from assistant.maybe import Maybe, any_of
from assistant.needs import hexside_need

ROAD, RAIL, PRIMARY_RAIL = "road", "rail", "primary-rail"
MINOR_RIVER, MAJOR_RIVER, BLOCKED, ALL_SEA = "minor-river", "major-river", "blocked", "all-sea"
URBAN, ROUGH, BROKEN, SEA = "urban", "rough", "broken", "sea"
MAJOR_AIRBASE, MINOR_AIRBASE, MAJOR_PORT, MINOR_PORT = "major-airbase", "minor-airbase", "major-port", "minor-port"
REFINERY, AIRCRAFT_FACTORY, INDUSTRY = "refinery", "aircraft-factory", "industry"
COMMUNICATION_ZONE = "communication-zone"
WEATHER_AREAS = tuple(f"weather-area-{digit}" for digit in "1234567890")
WESTERN_SHEETS, EASTERN_SHEETS = ("NW", "SW"), ("NE", "SE")


@cache
def sheet_of(label: Hex) -> str:
    """ "NW", "SW", "NE" or "SE". On the small map of a typed position it is ""."""
    return split_label(label)[0]


def printed(position: Position, *labels: Hex) -> frozenset[Hex]:
    """Hexes that the rulebook names, as this board calls them (3.1), less any that it does not have."""
    board = position.board
    return frozenset(found for label in labels if (found := board.grid.covered.get(label, label)) in board)


def is_in(position: Position, label: Hex, *places: str) -> Maybe:
    """Whether a hex has one of some features, or is in one of some countries, cities or weather areas."""
    return any_of(position.setting.in_place(label, place) for place in places)


def hexes_in(position: Position, place: str) -> frozenset[Hex]:
    """Those that are known to be."""
    return position.setting.places.hexes(place)


def hexes_in_doubt(position: Position, place: str) -> frozenset[Hex]:
    """Those of which nobody has said whether they are."""
    return position.setting.places.in_doubt(place)


def hexes_of(position: Position, terrain: str | None) -> frozenset[Hex]:
    """With None, those whose terrain has not been entered."""
    return position.board.by_terrain.get(terrain, frozenset())


def country_of(position: Position, label: Hex) -> str | None:
    """ "" for a hex in none that the rules name, and None if nobody has said."""
    return _one_of(position, label, "country")


def weather_area_of(position: Position, label: Hex) -> str | None:
    return _one_of(position, label, "weather-area")


def hexside_is(position: Position, one: Hex, other: Hex, *layers: str) -> Maybe:
    """Whether one of some layers is printed along or across a hexside."""

    def has(layer: str) -> Maybe:
        return Maybe(
            position.board.has(layer, one, other), lambda: [hexside_need(position.setting.facts, layer, one, other)]
        )

    return any_of(map(has, layers))


def is_coastal(position: Position, label: Hex) -> Maybe:
    setting = position.setting
    return ~setting.terrain_in(label, [SEA]) & any_of(
        setting.terrain_in(other, [SEA]) | hexside_is(position, label, other, ALL_SEA)
        for other in position.board.neighbours[label]
    )


def _one_of(position: Position, label: Hex, group: str) -> str | None:
    found = position.setting.places.which(position.game.legend.group(group), label)
    return "" if found == NONE else found

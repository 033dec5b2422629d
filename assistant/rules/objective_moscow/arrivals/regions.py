"""The `region` of a zone, worked out from as much of the map as has been entered.

A region is words that must all hold of a hex, such as "friendly port south-korea". "norway/finland" is either.
"""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.engine.position import Position, remembered
from assistant.errors import BadInput
from assistant.files.section import expected
from assistant.game import Game, Zone
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe
from assistant.rules.objective_moscow import geography
from assistant.rules.objective_moscow.air.airfields import fleets
from assistant.rules.objective_moscow.alliances import EUROPA, KOREA, WESTERN_EUROPE
from assistant.rules.objective_moscow.geography import hexes_in, hexes_in_doubt, hexes_of, sheet_of

FRIENDLY, CARRIER, AIRBASE = "friendly", "carrier", "airbase"
NOT, BESIDE = "not-", "beside-"
"""Each may begin any other word."""
SHEETS = (*geography.WESTERN_SHEETS, *geography.EASTERN_SHEETS)
GROUPS = {
    AIRBASE: (geography.MAJOR_AIRBASE, geography.MINOR_AIRBASE),
    "port": (geography.MAJOR_PORT, geography.MINOR_PORT),
    "western-europe": WESTERN_EUROPE,
    "europa": EUROPA,
    "korea": KOREA,
}
UNSURE = Maybe(None)


class Area(NamedTuple):
    sure: frozenset[Hex]
    possible: frozenset[Hex]
    """With those that are sure."""

    def has(self, label: Hex) -> Maybe:
        return YES if label in self.sure else UNSURE if label in self.possible else NO

    def within(self, other: "Area") -> "Area":
        return Area(self.sure & other.sure, self.possible & other.possible)


@remembered
def area_of(position: Position, region: str) -> Area:
    """Whether a hex is Friendly depends on who asks, so that word is left to the caller."""
    area = Area(_everywhere(position), _everywhere(position))
    for words in region.split():
        if words != FRIENDLY:
            area = area.within(_either(_named(position, word) for word in words.split("/")))
    return area


def check_region(game: Game, zone: Zone) -> None:
    known = (*game.places, *game.legend.terrains, *GROUPS, *SHEETS, CARRIER)
    for word in (word for words in zone.region.split() if words != FRIENDLY for word in words.split("/")):
        if (name := word.removeprefix(NOT).removeprefix(BESIDE)) not in known:
            raise BadInput(f"unknown region {name!r}; {expected(name, known)}")


def _named(position: Position, word: str) -> Area:
    if word.startswith(NOT):
        inside, everywhere = _named(position, word.removeprefix(NOT)), _everywhere(position)
        return Area(everywhere - inside.possible, everywhere - inside.sure)
    if word.startswith(BESIDE):
        return Area(*(_beside(position, labels) for labels in _named(position, word.removeprefix(BESIDE))))
    if word in GROUPS:
        return _either(_named(position, place) for place in GROUPS[word])
    if word in SHEETS or word == CARRIER:
        labels = frozenset(fleets(position)) if word == CARRIER else _sheet(position, word)
        return Area(labels, labels)
    if word in position.game.legend.terrains:
        sure, doubtful = hexes_of(position, word), hexes_of(position, None)
    else:
        sure, doubtful = hexes_in(position, word), hexes_in_doubt(position, word)
    return Area(sure, sure | doubtful)


def _either(areas: Iterable[Area]) -> Area:
    return Area(*(frozenset[Hex]().union(*sets) for sets in zip(*areas, strict=True)))


def _beside(position: Position, labels: frozenset[Hex]) -> frozenset[Hex]:
    neighbours = position.board.neighbours
    return frozenset(other for label in labels for other in neighbours.get(label, ()))


def _sheet(position: Position, name: str) -> frozenset[Hex]:
    """With the row of it that another sheet covers (3.1)."""
    shared = (label for own, label in position.board.grid.covered.items() if sheet_of(own) == name)
    return frozenset((*shared, *(label for label in position.board.neighbours if label.startswith(name))))


@remembered
def _everywhere(position: Position) -> frozenset[Hex]:
    return frozenset(position.board.neighbours)

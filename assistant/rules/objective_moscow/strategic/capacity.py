"""9.1 to 9.5, 13.25 How much may be moved in a Game-Turn, and how much has been."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.maybe import known
from assistant.rules.objective_moscow.air.conditions import Condition
from assistant.rules.objective_moscow.alliances import CHINESE, SOVIET, US, alliance
from assistant.rules.objective_moscow.geography import sheet_of
from assistant.rules.objective_moscow.marks import FOR_THE_TURN
from assistant.rules.objective_moscow.terms import AIR_TRANSPORT, terms
from protocol.prompts import Note

ATLANTIC, PACIFIC = "western", "eastern"
"""The halves of the grid, by the sheets that they serve. The grid itself labels them the other way round."""
EAST, WEST = "east", "west"
_BY_RAIL = {SOVIET: (25, "9.11"), CHINESE: (10, "9.12")}
_DROPS = {SOVIET: 3, CHINESE: 1}
_EACH_WAY, _BY_SEA = 2, 5


@dataclass(frozen=True)
class Capacity:
    name: str
    title: str
    most: int
    case: str

    @property
    def key(self) -> str:
        return FOR_THE_TURN + self.name

    def used(self, position: Position) -> int:
        return position.count(self.key) or 0

    def tally(self, position: Position) -> Note:
        return Note(self.case, f"{self.title}: {self.used(position)} of {self.most} used in this Game-Turn.")

    def allows(self, position: Position, amount: int = 1) -> Condition:
        more = Note(
            self.case, f"{self.title}: {self.used(position)} of {self.most} used, so {amount} more is too many."
        )
        return Condition(known(self.used(position) + amount <= self.most), more)

    def spend(self, play: Play, amount: int = 1) -> None:
        play.note(self.key, self.used(play.now) + amount)


def has_railroads(side: str) -> bool:
    """9.13"""
    return side in _BY_RAIL


def by_rail(position: Position, side: str) -> Capacity:
    return Capacity(f"rail/{side}", f"{position.side_name(side)} units moved by rail", *_BY_RAIL[side])


def trans_siberian(direction: str) -> Capacity:
    return Capacity(f"trans-siberian/{direction}", f"Units sent {direction} by rail on the SE map", _EACH_WAY, "9.15")


def by_sea(half: str) -> Capacity:
    return Capacity(f"sea/{half}", f"Sea Transport for the {half} maps", _BY_SEA, "9.22")


def by_air(position: Position, side: str) -> Capacity:
    most = terms(position).air_transport.get(side, AIR_TRANSPORT if alliance(side) in (US, SOVIET) else 0)
    return Capacity(f"air-transport/{side}", f"{position.side_name(side)} Personnel Points flown", most, "9.5")


def drops(position: Position, side: str) -> Capacity | None:
    """None for a side that may make any number."""
    most = _DROPS.get(side)
    return Capacity(f"airdrops/{side}", f"{position.side_name(side)} airdrops", most, "13.25") if most else None


def capacities(position: Position) -> list[Capacity]:
    """All that the scenario has."""
    sides, found = position.all_sides, []
    for side in sides:
        found += [by_rail(position, side)] if has_railroads(side) else []
        found += [each for each in (by_air(position, side), drops(position, side)) if each and each.most]
        found += map(by_sea, (ATLANTIC, PACIFIC)) if alliance(side) == US else ()
    if SOVIET in sides and not terms(position).is_future and _has_south_east(position):
        found += map(trans_siberian, (EAST, WEST))
    return found


def _has_south_east(position: Position) -> bool:
    return terms(position).is_campaign or sheet_of(next(iter(position.board.neighbours))) == "SE"

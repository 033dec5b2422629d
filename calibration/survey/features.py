"""What an owner does to the places that are known hex by hex, such as countries and ports."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.errors import BadInput
from assistant.facts import NONE, OWNER, Fact, feature_key, place_key
from assistant.files.copies import Copy
from assistant.hexes import Hex
from assistant.maps import Group
from assistant.setting import Setting


@dataclass(frozen=True)
class OwnedFeatures:
    """`setting` is the copy's as it stood before the change."""

    copy: Copy
    setting: Setting

    @property
    def possible(self) -> list[str]:
        """The game's places, less those that it knows not to be on this map."""
        shipped = self.copy.scenario.map.facts
        return [
            name for name in self.copy.game.places if place_key(name) not in shipped or shipped[place_key(name)].value
        ]

    def mark(self, place: str, labels: Iterable[Hex]) -> None:
        group = self._group(place)
        self.copy.learn({feature_key(group.id, label): Fact(place, OWNER) for label in labels})

    def erase(self, place: str, labels: Iterable[Hex]) -> None:
        """Those of them that are in it become unknown again, or are denied where a list would bring them back."""
        group, marked = self._group(place), self.setting.places.hexes(place).intersection(labels)
        self.copy.learn({}, [feature_key(group.id, label) for label in marked])
        listed = self.copy.setting().places.hexes(place) & marked
        self.copy.learn({feature_key(group.id, label): Fact(NONE, OWNER) for label in listed})

    def fill(self, place: str, start: Hex) -> int:
        """Spread from a hex as far as those that are marked already, and the edge of its sheet. Returns how many."""
        group, grid = self._group(place), self.setting.board.grid
        sheet = grid.by_sheet[grid.sheets_at[start][0]] if grid.by_sheet else grid.cubes
        free = set(sheet).difference(*map(self.setting.places.hexes, group.places))
        if start not in free:
            raise BadInput(f"hex {start} is marked already: fill from an empty hex inside the outline")
        filled, rim = set[Hex](), {start}
        while rim:
            filled |= rim
            rim = free.intersection(other for label in rim for other in grid.neighbours(label)) - filled
        self.mark(place, filled)
        return len(filled)

    def _group(self, place: str) -> Group:
        if not (group := self.copy.game.legend.group_of(place)):
            raise BadInput(f"{place} is marked all at once, and cannot be outlined or filled")
        return group

"""Which named places each hex is in. A place may be known whole, sheet by sheet, or hex by hex."""

from functools import cache

from assistant.board import Board
from assistant.facts import NONE
from assistant.hexes import Hex
from assistant.maps import Group, Legend


class Gazetteer:
    """Each answer is worked out once. What was said of one hex comes before any list."""

    def __init__(self, legend: Legend, board: Board) -> None:
        self._legend, self._board = legend, board
        self.hexes, self.in_doubt, self._said = cache(self._hexes), cache(self._in_doubt), cache(self._all_said)

    def has(self, name: str, label: Hex) -> bool | None:
        return label in self.hexes(name) or (None if label in self.in_doubt(name) else False)

    def which(self, group: Group, label: Hex) -> str | None:
        """The one of a group's places that a hex is in, or `NONE`. None if nobody has said."""
        return self._said(group.id).get(label) or (None if self.candidates(group, label) else NONE)

    def candidates(self, group: Group, label: Hex) -> list[str]:
        return [name for name in group.places if not self._board.is_complete(name, label)]

    def _hexes(self, name: str) -> frozenset[Hex]:
        """Those that are known to be in it."""
        listed, group = self._board.listed(name), self._legend.group_of(name)
        said = self._board.features(group.id) if group else {}
        return listed.difference(said).union(label for label, found in said.items() if found == name)

    def _in_doubt(self, name: str) -> frozenset[Hex]:
        """Those of which nobody has said whether they are."""
        unsettled, group = self._board.incomplete(name), self._legend.group_of(name)
        return unsettled.difference(self._said(group.id)) if group and unsettled else unsettled

    def _all_said(self, group_id: str) -> dict[Hex, str]:
        names = self._legend.group(group_id).places
        listed = {label: name for name in reversed(names) for label in self._board.listed(name)}
        return listed | self._board.features(group_id)

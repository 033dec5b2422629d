"""Which cell of a chart the keypad fills next. It needs no Kivy."""

from dataclasses import dataclass

from protocol.prompts import Cell, Chart

Place = tuple[int, int]
"""A row and a column."""


@dataclass(frozen=True)
class Cursor:
    """Until a key is pressed it is on `start`. After that it is on the next gap, so it also follows an undo."""

    start: str = ""
    """The id of the cell that was last tapped."""
    held: bool = False
    typed: str = ""
    """The first letters of a key, on a keyboard."""

    def place(self, chart: Chart) -> Place | None:
        """None in a full chart, where one tap too many would otherwise overwrite a cell."""
        cells = _cells(chart)
        places = list(cells)
        at = next((index for index, place in enumerate(places) if cells[place].id == self.start), None)
        if at is not None and self.held:
            return places[at]
        return next((place for place in places[at or 0 :] + places[: at or 0] if not cells[place].text), None)

    def cell(self, chart: Chart) -> Cell | None:
        place = self.place(chart)
        return _cells(chart)[place] if place else None

    def stepped(self, chart: Chart, across: int, down: int) -> "Cursor":
        cells, place = _cells(chart), self.place(chart)
        if not place:
            return next((Cursor(cell.id, held=True) for cell in cells.values()), self)
        ahead = ((place[0] + down * steps, place[1] + across * steps) for steps in range(1, len(cells)))
        return next((Cursor(cells[each].id, held=True) for each in ahead if each in cells), self)


def _cells(chart: Chart) -> dict[Place, Cell]:
    """Those that can be filled, in reading order."""
    return {(row, column): cell for row, line in enumerate(chart.cells) for column, cell in enumerate(line) if cell.id}

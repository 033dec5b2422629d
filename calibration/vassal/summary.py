"""What is asked of an import and what came of it, as plain data that the host can hold without OpenCV."""

from dataclasses import dataclass, field

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.labels import letters_of, split_label


@dataclass(frozen=True)
class Wishes:
    board: str = ""
    """With none, the likeliest."""
    shift: tuple[int, int] = (0, 0)
    """What to add to every column and row, where the module's numbers are not the printed ones."""

    def renumbered(self, shown: str, printed: str) -> "Wishes":
        letters = letters_of(shown, printed)
        if letters == "counted":
            raise BadInput("a module letters its hexes Z, AA, BB, and cannot go on with AB")
        (_, column, row), (_, true_column, true_row) = split_label(shown, letters), split_label(printed, letters)
        return Wishes(self.board, (self.shift[0] + true_column - column, self.shift[1] + true_row - row))


@dataclass(frozen=True)
class Pictured:
    name: str
    faces: tuple[str, ...]
    """The stems of its pictures, the front first."""


@dataclass(frozen=True)
class Summary:
    title: str = ""
    boards: tuple[str, ...] = ()
    """Those with a hex grid and a picture, the likeliest first."""
    board: str = ""
    grid: tuple[str, ...] = ()
    """As `Grid.words`. Empty if no hexes are printed on the board."""
    numbered: bool = True
    unnumbered: int = 0
    pieces: tuple[Pictured, ...] = ()
    faces: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By each picture's stem, the module's names for just that picture."""
    left_out: tuple[str, ...] = ()
    """Pieces with no picture of a counter."""
    missing: dict[str, str] = field(default_factory=dict)
    """Why each of these pictures could not be used."""

    @property
    def lines(self) -> list[str]:
        """For a person."""
        return [*self._map_lines(), f"Pieces with pictures: {len(self.pieces)}. Different faces: {len(self.faces)}."]

    def _map_lines(self) -> list[str]:
        if not self.board:
            return ["The module has no board with both a hex grid and a picture that can be read, so it gives no map."]
        if not self.grid:
            return [f"The board {self.board} has no printed hexes under its grid, so it gives no map."]
        grid = Grid.from_words(self.grid)
        lines = [f"The board {self.board} has {len(grid.cubes)} hexes, from {grid.first} to {grid.last}."]
        if not self.numbered:
            lines.append("The module does not number them, so they are counted from the upper left.")
        if self.unnumbered:
            lines.append(f"It numbers {self.unnumbered} more below 0 or above 99, and those are left out.")
        return lines

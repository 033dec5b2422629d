"""The map sheet itself: the drawing, and over it as much of the owner's photographed map as has come."""

from collections.abc import Mapping

from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Rotate, Translate
from kivy.graphics.texture import Texture

from mobile import theme
from mobile.board.paint import paint
from mobile.board.shapes import Stamp, rounded
from mobile.board.turning import Turn, turned
from protocol.drawing import BoardDrawing, Polygon, Text, Tile


class MapSheet:
    def __init__(self, board: BoardDrawing) -> None:
        self.board = board
        self.quarters = 0
        self.tiles: Mapping[Tile, Texture] = {}
        self.group = InstructionGroup()
        self._ground = paint(shape for shape in board.drawing.shapes if not isinstance(shape, Text))
        self._photo, self._grid = InstructionGroup(), InstructionGroup()

    def turn(self, quarters: int) -> BoardDrawing:
        """Returns the hexes as they now lie."""
        self.quarters, self._turned = quarters, turned(self.board, quarters)
        corner = Turn(quarters, (self.board.drawing.width, self.board.drawing.height))((0, 0))
        self.group.clear()
        for askew, upright in ((self._ground, paint(self._turned.drawing.shapes)), (self._photo, self._grid)):
            for instruction in (PushMatrix(), Translate(*corner), Rotate(90 * quarters, 0, 0, 1), askew, PopMatrix()):
                self.group.add(instruction)
            self.group.add(upright)
        self._rule()
        return self._turned

    def cover(self, tiles: Mapping[Tile, Texture]) -> None:
        if tiles == self.tiles:
            return
        before, self.tiles = self.tiles, tiles
        self._photo.clear()
        self._photo.add(Color(1, 1, 1))
        for tile, texture in tiles.items():
            self._photo.add(Rectangle(texture=texture, pos=tile.at, size=(tile.width, tile.height)))
        if bool(before) != bool(tiles):
            self._rule()

    def _rule(self) -> None:
        """Our grid over the photograph, and upright numbers where the printed ones have been turned."""
        self._grid.clear()
        if not self.tiles:
            return
        board = self._turned
        grid = Stamp(Polygon(board.outline, stroke=theme.MAP_INK + "30", width=0.014), list(board.centres.values()))
        numbers = [
            text
            for text in board.drawing.shapes
            if self.quarters and isinstance(text, Text)
            if text.text in board.centres
        ]
        plates = Stamp(Polygon(rounded((0, 0), 0.33, 0.14, 0.04), theme.MAP_PAPER + "c0"), [n.at for n in numbers])
        self._grid.add(paint([grid, plates, *numbers]))

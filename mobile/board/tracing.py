"""A view's tracing. Each of its sheets is painted again only when it changes."""

from collections.abc import Mapping
from dataclasses import replace

from kivy.graphics import InstructionGroup

from mobile.board.paint import paint
from mobile.board.turning import Turn
from protocol.drawing import Shape, Text


class Tracing:
    def __init__(self) -> None:
        self.group = InstructionGroup()
        self._turn = Turn(0)
        self._sheets: dict[str, tuple[Shape, ...]] = {}
        self._painted: dict[str, InstructionGroup] = {}

    def show(self, sheets: Mapping[str, tuple[Shape, ...]], turn: Turn) -> None:
        if (sheets, turn) == (self._sheets, self._turn):
            return
        same = {key for key, shapes in self._sheets.items() if turn == self._turn and sheets.get(key) == shapes}
        self._sheets, self._turn = dict(sheets), turn
        self._painted = {
            key: self._painted[key] if key in same else paint(_turned(shape, turn) for shape in sheets[key])
            for key in sorted(sheets)
        }
        self.group.clear()
        for picture in self._painted.values():
            self.group.add(picture)


def _turned(shape: Shape, turn: Turn) -> Shape:
    """Lettering stays upright."""
    if not turn.quarters:
        return shape
    if isinstance(shape, Text):
        return replace(shape, at=turn(shape.at))
    return replace(shape, points=tuple(map(turn, shape.points)))

"""A map as it looks from another side of the table. It needs no Kivy."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from mobile.board.finding import nearest
from protocol.drawing import BoardDrawing, Drawing, Point, Text

NUMBER_HEIGHT = 0.4
"""How far above the centre of a turned hex its number goes."""
BADGE = 2
"""A text of so few letters is part of a badge, and has to stay on it."""


@dataclass(frozen=True)
class Turn:
    quarters: int
    """Clockwise."""
    extent: Point = (0, 0)
    """The size of the map before it is turned. Its top left corner is at (0, 0) afterwards too."""

    def __call__(self, point: Point) -> Point:
        (x, y), (width, height) = point, self.extent
        return ((x, y), (height - y, x), (width - x, height - y), (y, width - x))[self.quarters % 4]


def turned(board: BoardDrawing, quarters: int) -> BoardDrawing:
    """Its hexes and its lettering, which stays upright. The rest is left out, since a matrix can turn that."""
    drawing = board.drawing
    turn = Turn(quarters, (drawing.width, drawing.height))
    centres = {label: turn(centre) for label, centre in board.centres.items()}
    texts = [shape for shape in drawing.shapes if isinstance(shape, Text)]
    if quarters:
        texts = [line for lines in _paragraphs(texts) for line in _moved(lines, turn, centres)]
    width, height = (drawing.height, drawing.width) if quarters % 2 else (drawing.width, drawing.height)
    outline = tuple(map(Turn(quarters), board.outline))
    return replace(board, drawing=Drawing(width, height, tuple(texts)), centres=centres, outline=outline)


def _paragraphs(texts: Iterable[Text]) -> list[list[Text]]:
    """A name may be set in several lines, which have to stay one above the other."""
    paragraphs: list[list[Text]] = []
    for text in texts:
        above = paragraphs[-1][-1] if paragraphs else None
        if above and above.size == text.size and math.dist(above.at, text.at) < 1.6 * text.size:
            paragraphs[-1].append(text)
        else:
            paragraphs.append([text])
    return paragraphs


def _moved(lines: list[Text], turn: Turn, centres: Mapping[str, Point]) -> list[Text]:
    first, last = lines[0], lines[-1]
    middle = (first.at[0] + last.at[0]) / 2, (first.at[1] + last.at[1]) / 2
    x, y = turn(middle)
    if first.text in centres:  # beside a hexside, a number could be taken for the neighbour's
        x, y = centres[first.text][0], centres[first.text][1] - NUMBER_HEIGHT
    elif (
        turn.quarters % 2 and len(first.text) > BADGE and centres
    ):  # a name that stood above its town would run into it
        x, y = centres[nearest(centres, (x, y))]
    return [replace(line, at=(x + line.at[0] - middle[0], y + line.at[1] - middle[1])) for line in lines]

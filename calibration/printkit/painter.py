"""Painting drawing primitives on a PDF page, measured in millimetres from the top left."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from protocol.drawing import Drawing, Line, Point, Polygon, Shape, Text

INK = "#2b2620"
FAINT = "#6b6553"
_WEIGHTS = ("Regular", "Bold", "Italic", "BoldItalic")
_MIDDLE_OF_LINE = 0.35
"""How far above its baseline the middle of a line of text is, in ems."""
_ROUND = 1


def font(bold: bool = False, italic: bool = False) -> str:
    return _fonts()[bold + 2 * italic]


@cache
def _fonts() -> list[str]:
    """The app's own typeface, so that a counter looks the same on paper and on the screen. Kivy is not imported."""
    kivy = find_spec("kivy")
    assert kivy and kivy.origin, "Kivy is one of Hexsight's requirements"
    names = [f"Roboto-{weight}" for weight in _WEIGHTS]
    for name in names:
        pdfmetrics.registerFont(TTFont(name, Path(kivy.origin).parent / "data" / "fonts" / f"{name}.ttf"))
    pdfmetrics.registerFontFamily(names[0], *names)
    return names


@cache
def colour(text: str) -> Color:
    red, green, blue, alpha = (part / 255 for part in bytes.fromhex(text[1:].ljust(8, "f")))
    return Color(red, green, blue, alpha)


def text_width(text: str, size: float, bold: bool = False, italic: bool = False) -> float:
    return pdfmetrics.stringWidth(text, font(bold, italic), size)


def text_from(start: Point, text: str, size: float, fill: str = INK, bold: bool = False, italic: bool = False) -> Text:
    """Text that begins at a point, where a plain `Text` is centred on one."""
    return Text((start[0] + text_width(text, size, bold, italic) / 2, start[1]), text, size, fill, bold, italic)


class Painter:
    """Paints with y growing downwards from `top`, which is in points on the canvas."""

    def __init__(self, canvas: Canvas, top: float) -> None:
        self._canvas = canvas
        canvas.transform(mm, 0, 0, -mm, 0, top)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)

    @contextmanager
    def placed(self, at: Point, scale: float = 1.0, turn: float = 0.0, clip: tuple[Point, ...] = ()) -> Iterator[None]:
        """Within this, (0, 0) is at `at`. `turn` is in degrees, and `clip` is in the new measure."""
        canvas = self._canvas
        canvas.saveState()
        canvas.translate(*at)
        canvas.scale(scale, scale)
        canvas.rotate(turn)
        if clip:
            canvas.clipPath(self._path(clip, closed=True), stroke=0)
        yield
        canvas.restoreState()

    def paint(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Polygon():
                    self._draw(self._path(shape.points, closed=True), shape.fill, shape.stroke, shape.width)
                case Line():
                    self._draw(self._path(shape.points, closed=False), "", shape.stroke, shape.width)
                case Text():
                    self._write(shape)

    def paint_often(self, name: str, drawing: Drawing) -> None:
        """For a large drawing that appears several times: the file holds it once, under this name."""
        canvas = self._canvas
        if not canvas.hasForm(name):
            canvas.beginForm(name, 0, 0, drawing.width, drawing.height)
            self.paint(drawing.shapes)
            canvas.endForm()
        canvas.doForm(name)

    def _path(self, points: tuple[Point, ...], closed: bool) -> PDFPathObject:
        path = self._canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if closed:
            path.close()
        return path

    def _draw(self, path: PDFPathObject, fill: str, stroke: str, width: float) -> None:
        if fill:
            self._canvas.setFillColor(colour(fill))
        if stroke:
            self._canvas.setStrokeColor(colour(stroke))
            self._canvas.setLineWidth(width)
        self._canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill))

    def _write(self, text: Text) -> None:
        canvas = self._canvas
        canvas.saveState()
        # Scaled from an ordinary size, because viewers space the letters of a tiny font badly.
        canvas.transform(text.size / 10, 0, 0, -text.size / 10, *text.at)
        canvas.setFont(font(text.bold, text.italic), 10)
        canvas.setFillColor(colour(text.fill))
        canvas.drawCentredString(0, -10 * _MIDDLE_OF_LINE, text.text)
        canvas.restoreState()

"""Text and tables that flow down a page, in the kit's one style."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Table

from calibration.printkit.painter import FAINT, INK, Painter, colour, font

CREAM = "#f5efd3"
_RULE = "#b9b29a"

Cell = str | Flowable | list[Flowable]
Command = tuple[Any, ...]
"""One of ReportLab's table style commands."""


class Figure(Flowable):
    """Room of a given size in millimetres, and what paints it."""

    def __init__(self, width: float, height: float, paint: Callable[[Painter], None]) -> None:
        super().__init__()
        self.width, self.height = width * mm, height * mm
        self._paint = paint

    def draw(self) -> None:
        self._paint(Painter(self.canv, self.height))


def title(text: str, subtitle: str) -> Paragraph:
    """Both are plain text: they may come from a game that a player has added."""
    text, subtitle = escape(text.upper()), escape(subtitle)
    markup = f'<b>{text}</b>&nbsp;&nbsp;<font size="11" color="{FAINT}"><i>{subtitle}</i></font>'
    return Paragraph(markup, _style(16, spaceAfter=5))


def heading(text: str, case: str = "", size: float = 10.5) -> Paragraph:
    number = f'<font color="#a02c22">{case}</font>&nbsp; ' if case else ""
    return Paragraph(f"<b>{number}{text}</b>", _style(size, spaceBefore=6, spaceAfter=2, keepWithNext=True))


def prose(markup: str, size: float = 8.6) -> Paragraph:
    """`markup` may hold <b> and <i>."""
    return Paragraph(markup, _style(size, spaceAfter=2.4))


def note(markup: str) -> Paragraph:
    return Paragraph(markup, _style(7.4, FAINT, spaceBefore=2, spaceAfter=4))


def chart(rows: Sequence[Sequence[Cell]], widths: Sequence[float], *commands: Command, left: int = 0) -> Table:
    """A ruled table whose first row is its headings. The first `left` columns are set to the left, the rest centred."""
    style: list[Command] = [
        ("FONT", (0, 0), (-1, -1), font(), 8, 9.6),
        ("FONT", (0, 0), (-1, 0), font(bold=True), 7.6, 9.6),
        ("TEXTCOLOR", (0, 0), (-1, -1), colour(INK)),
        ("TEXTCOLOR", (0, 0), (-1, 0), colour("#ffffff")),
        ("BACKGROUND", (0, 0), (-1, 0), colour("#4a4438")),
        ("GRID", (0, 0), (-1, -1), 0.4, colour(_RULE)),
        ("ALIGN", (left, 0), (-1, -1), "CENTER"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *_padding(across=3, down=2),
    ]
    return Table(
        [list(row) for row in rows], [width * mm for width in widths], style=[*style, *commands], hAlign="LEFT"
    )


def side_by_side(columns: Sequence[Cell], widths: Sequence[float]) -> Table:
    style: list[Command] = [("VALIGN", (0, 0), (-1, -1), "TOP"), *_padding(across=0, down=0)]
    return Table([list(columns)], [width * mm for width in widths], style=style, hAlign="LEFT", spaceBefore=7)


def _padding(across: float, down: float) -> list[Command]:
    sides = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down}
    return [(f"{side}PADDING", (0, 0), (-1, -1), points) for side, points in sides.items()]


def _style(size: float, ink: str = INK, **spacing: Any) -> ParagraphStyle:
    return ParagraphStyle("", fontName=font(), fontSize=size, leading=size * 1.22, textColor=colour(ink), **spacing)

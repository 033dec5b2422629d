"""Binding pages into a PDF."""

import io

from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from calibration.printkit.painter import font
from calibration.printkit.paper import GUTTER, PAPERS, PRINTABLE, TEXT_HEIGHT, TEXT_WIDTH

Part = tuple[str, list[Flowable]]
"""A kind of page, and what flows onto as many of them as it needs: "sideways", "tile", "sheet" or "columns"."""


def bind(title: str, parts: list[Part], paper: str) -> bytes:
    """The same parts on the same paper always give the same bytes."""
    (first, story), *rest = parts
    for kind, flowables in rest:
        story = [*story, NextPageTemplate(kind), PageBreak(), *flowables]
    file = io.BytesIO()
    document = BaseDocTemplate(
        file, title=title, author="Hexsight", creator="Hexsight", invariant=True, initialFontName=font()
    )
    document.addPageTemplates(sorted(_templates(*PAPERS[paper]), key=lambda template: template.id != first))
    document.build(story)
    return file.getvalue()


def _templates(width: float, height: float) -> list[PageTemplate]:
    """Each frame has one size on every paper, so that pages break alike."""
    left, bottom = (width - TEXT_WIDTH) / 2, (height - TEXT_HEIGHT) / 2
    column = (TEXT_WIDTH - GUTTER) / 2
    columns = [_frame(x, bottom, column, TEXT_HEIGHT) for x in (left, left + column + GUTTER)]
    across, down = (width - PRINTABLE[0]) / 2, (height - PRINTABLE[1]) / 2
    upright = (width * mm, height * mm)
    return [
        PageTemplate("sideways", [_frame(down, across, *PRINTABLE[::-1])], pagesize=upright[::-1]),
        PageTemplate("tile", [_frame(across, down, *PRINTABLE)], pagesize=upright),
        PageTemplate("sheet", [_frame(left, bottom, TEXT_WIDTH, TEXT_HEIGHT)], pagesize=upright),
        PageTemplate("columns", columns, pagesize=upright),
    ]


def _frame(left: float, bottom: float, width: float, height: float) -> Frame:
    return Frame(left * mm, bottom * mm, width * mm, height * mm, 0, 0, 0, 0)

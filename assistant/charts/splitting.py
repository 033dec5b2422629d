"""Text as rows of cells, under each separator that people use."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.charts.sources import SIGNS
from assistant.errors import BadInput

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)
LARGEST_FILE = 1_000_000
MOST_LINES, MOST_CELLS = 200, 100

_PLAIN = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    **dict.fromkeys("\u00a0\u2009\u202f", " "),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\ufeff\u200b", ""),
}
_PHRASES = re.compile(r"(?i)\b(no) +(effect|shift)\b|(\d|[¼-¾]) +(mps?|left|or +more|or +less)\b|(\d) +([¼-¾])")
"""What is one cell even where spaces part the cells."""


@dataclass(frozen=True)
class Row:
    number: int
    """Of its line, from 1."""
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """Up to its last cell that is filled."""
        return max(at for at, cell in enumerate(self.cells, 1) if cell)


def as_text(content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise BadInput(f"it is over {LARGEST_FILE // 10**6} MB, which no chart is")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise BadInput(f"line {line}: not UTF-8 text; save it as CSV in UTF-8") from error
    if "\0" in text:
        raise BadInput("line 1: not UTF-8 text; save it as CSV in UTF-8")
    return text


def splittings(text: str) -> Iterator[tuple[str, list[Row]]]:
    """Blank rows are left out."""
    text = text.translate(str.maketrans(_PLAIN))
    for separator in SEPARATORS:
        if separator == SPACES:
            yield separator, _rows(_PHRASES.sub(_as_one_cell, text.replace("\t", " ")), separator)
        elif separator in text:
            yield separator, _rows(text, separator)


def _as_one_cell(phrase: re.Match[str]) -> str:
    return "\u00a0".join(phrase[0].split())


def _rows(text: str, separator: str) -> list[Row]:
    reader, rows, line = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True), [], 1
    try:
        for raw in reader:
            cells = [" ".join(cell.split()).rstrip(SIGNS + ":,;").strip("' ") for cell in raw]
            if separator == SPACES:
                cells = [cell for cell in cells if cell not in ("", "=", "|")]
            if any(cells[:MOST_CELLS]):
                rows.append(Row(line, tuple(cells[:MOST_CELLS])))
            if len(rows) > MOST_LINES:
                raise BadInput(f"line {line}: over {MOST_LINES} lines, which no chart has")
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"line {line}: {error}") from error
    return rows

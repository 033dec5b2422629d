"""Knowing a chart's rows and columns by their names, after a spreadsheet or a comma has been at them."""

import re
from collections.abc import Iterable, Sequence

from assistant.charts.printed import Line
from assistant.errors import BadInput

CORNER = Line("", "", ("die", "dice", "die roll", "roll", "dr", "d6", "1d6", "terrain", "terrain type", "figure"))
"""The heading over the rows' names."""
LONGEST_NAME = 10
"""In words."""
RATIOS_IN_A_COLUMN = 3
"""As in "7-1, 8-1, 9-1"."""

Heading = Line | str
"""A column, or the text of a heading that names none."""


def named(text: str, lines: Iterable[Line]) -> Line | None:
    lines = list(lines)
    for gist in (_words, _figures):
        found = [
            line for line in lines if gist(text) and gist(text) in map(gist, (line.name, line.title, *line.aliases))
        ]
        if len(found) == 1:
            return found[0]
    return None


def find_line(text: str, lines: Sequence[Line], kind: str) -> Line:
    if line := named(text, lines):
        return line
    raise BadInput(f"unknown {kind} {text!r}; expected {', '.join(line.name for line in lines)}")


def headings(cells: Sequence[str], columns: Sequence[Line], by_words: bool) -> list[Heading]:
    """One for each column of the file. A heading that was cut in two, at its comma or its spaces, is put together."""
    found: list[Heading] = []
    known, at = (CORNER, *columns), 0
    while at < len(cells):
        spans = [size for size in range(LONGEST_NAME, 1, -1) if by_words and cells[at][:1].isalpha()]
        spans += [RATIOS_IN_A_COLUMN] * bool(re.fullmatch(r"\d+-\d+", cells[at]))
        spans += [1, 2] if "".join(cells[at + 1 : at + 2]).isdecimal() else [1]
        texts = ((size, " ".join(cells[at : at + size])) for size in spans if at + size <= len(cells))
        size, line = next(((size, line) for size, text in texts if (line := named(text, known))), (1, None))
        found.append(line or cells[at])
        at += size
    return found


def _words(text: str) -> str:
    return "-" * text.startswith("-") + " ".join(re.findall(r"\w+", text.lower()))


def _figures(text: str) -> str:
    """The same for "+4,5", "4.50", "45" and "+4 to +5". Nothing, for text that is not such a heading."""
    text = re.sub(r"(?i)^[='<>≤≥\s]+|\s*or (more|less)$", "", text)
    if not re.fullmatch(r"([-+,./\s\d]|to)+", text):
        return ""
    text = re.sub(r"^([-+]?\d+[.,]\d*?)0+$", r"\1", text)
    return "-" * text.startswith("-") + "".join(re.findall(r"\d", text))

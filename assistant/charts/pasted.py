"""Reading a chart from text that someone has pasted, or saved from a spreadsheet. What is ambiguous is refused."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from assistant.charts.headings import CORNER, LONGEST_NAME, Heading, find_line, headings, named
from assistant.charts.printed import NOTHING, Line, Printed, charts_of
from assistant.charts.splitting import SPACES, Row, splittings
from assistant.errors import BadInput, reading
from assistant.facts import Value
from assistant.files.charts import UNKNOWN_CELL
from assistant.files.section import key_for, slug
from assistant.game import Game

GAPS = ("", UNKNOWN_CELL)


@dataclass(frozen=True)
class Pasted:
    values: dict[str, Value]
    passed_over: tuple[int, ...]
    """The numbers of the lines that were taken for titles and notes."""

    @property
    def summary(self) -> str:
        lines = ", ".join(map(str, self.passed_over))
        return f"Cells read: {len(self.values)}." + f" Lines passed over as titles or notes: {lines}." * bool(lines)


def read_chart(text: str, game: Game, chart: Printed) -> Pasted:
    """The separator is the one that makes the most of the text into results and names."""
    readers = [_Reader(chart, rows, separator == SPACES) for separator, rows in splittings(text)]
    reader = max(readers, key=lambda reader: reader.sense)
    header, body, notes = reader.parts()
    for row in notes:
        if not body or row.number < body[0].number:
            _check_title(row, game, chart)
    if not body:
        example = " ".join([chart.rows[-1].name, *[chart.keypad[-1]] * min(len(chart.columns), 3)])
        raise BadInput(f"{chart.title}: no line is a row, such as {example}{' …' * (len(chart.columns) > 3)}")
    return Pasted(dict(reader.entries(header, body)), tuple(row.number for row in notes))


def _check_title(row: Row, game: Game, chart: Printed) -> None:
    words = f"-{key_for(' '.join(row.cells))}-"
    meant = [each for each in charts_of(game).values() if each.table and f"-{key_for(each.title)}-" in words]
    if meant and chart not in meant:
        raise BadInput(f"line {row.number}: the title says {meant[0].title}, and the chart in hand is {chart.title}")


class _Reader:
    def __init__(self, chart: Printed, rows: Sequence[Row], by_words: bool) -> None:
        self.chart, self.by_words, self.names = chart, by_words, chart.rows + chart.unused
        self.parsers = {slot.parse for slot in chart.slots.values()}
        self.rows = [self._name_joined(row) for row in rows] if by_words else rows

    @property
    def sense(self) -> int:
        """A row's name counts double, since "woods 0,5" cut at its comma has a result too."""
        return sum(
            sum(map(self._is_value, row.cells)) + 2 * bool(row.filled[1:] and named(row.filled[0], self.names))
            for row in self.rows
        )

    def parts(self) -> tuple[list[Heading], list[Row], list[Row]]:
        """The headings, if there are any; the rows of the chart; and the titles and notes."""
        header: list[Heading] = []
        body, notes = list[Row](), list[Row]()
        for row in self.rows:
            found = headings(row.cells, self.chart.columns, self.by_words)
            if found == header:
                continue
            if not (header or body) and self._is_header(found, row):
                with reading(f"line {row.number}"):
                    self._columns(header := found)
            elif self._is_data(row, is_amid=bool(header or body)):
                body.append(row)
            else:
                notes.append(row)
        return header, body, notes

    def entries(self, header: list[Heading], body: list[Row]) -> Iterator[tuple[str, Value]]:
        columns, seen = self._columns(header), dict[Line, int]()
        for row, name, cells in self._named(header, body, len(columns)):
            with reading(f"line {row.number}"):
                line = find_line(name, self.names, "die roll" if self.chart.table else "row")
                if seen.setdefault(line, row.number) != row.number:
                    raise BadInput(f"line {seen[line]} has given row {line.name} already; send one chart at a time")
                if line not in self.chart.unused:
                    yield from list(self._values(line, columns, cells))

    def _is_value(self, text: str) -> bool:
        for parse in self.parsers:
            try:
                parse(text)
            except BadInput:
                continue
            return True
        return False

    def _is_header(self, found: list[Heading], row: Row) -> bool:
        """Numbers that head columns might be cells as well. Then only the printed order makes them headings."""
        columns = [heading for heading in found if heading in self.chart.columns]
        if all(map(self._is_value, row.filled)):
            return tuple(columns) == self.chart.columns
        others = sum(isinstance(heading, str) for heading in found if heading)
        return bool(columns) and (CORNER in found or len(columns) >= others + (len(self.chart.columns) > 2))

    def _is_data(self, row: Row, is_amid: bool) -> bool:
        """A row with a slip in it has to count as one, so that the slip is reported."""
        first, *rest = row.filled
        values = sum(cell == UNKNOWN_CELL or self._is_value(cell) for cell in row.filled)
        if named(first, self.names) and (is_amid or values):
            return bool(rest) or len(row.cells) > 1 or self._is_value(first)
        return 2 * values > len(row.filled) or (is_amid and 3 * values >= len(row.filled))

    def _columns(self, header: list[Heading]) -> list[Line | None]:
        """Those of the cells after a row's name. None stands for one that is no part of the chart, such as notes."""
        printed = self.chart.columns
        listed = [heading for heading in header if heading != CORNER and (heading or not self.by_words)]
        while listed and not listed[-1]:
            listed.pop()
        known = [(at, heading) for at, heading in enumerate(listed) if isinstance(heading, Line)]
        if len({heading for _, heading in known}) < len(known):
            raise BadInput("two columns have the same heading")
        if not known:
            return list(printed)
        if len(known) < len(printed):
            # Headings that a spreadsheet made into dates or errors are known by their places among the others.
            start, *others = {at - printed.index(heading) for at, heading in known}
            if not others and start >= 0 and len(listed) == start + len(printed) and all(listed[start:]):
                return list(printed)
            if strange := [text for text in listed[known[0][0] :] if isinstance(text, str) and text]:
                find_line(strange[0], printed, "column")
        found = [heading if isinstance(heading, Line) else None for heading in listed[known[0][0] :]]
        return [heading for heading in found if heading or not self.by_words]

    def _named(self, header: list[Heading], body: list[Row], width: int) -> Iterator[tuple[Row, str, Sequence[str]]]:
        """Each row with its name and its cells. With no die column, all the rows have to be there, in order."""
        margin = min(row.cells.index(row.filled[0]) for row in body)
        corner = header.index(CORNER) if CORNER in header and not self.by_words else None
        if corner is not None and any(isinstance(heading, Line) for heading in header[:corner]):
            at = corner
        elif CORNER in header or self._has_die_column(body, margin, width):
            at = margin
        else:
            if len(body) != len(self.chart.rows):
                cause = f"{len(body)} of the {len(self.chart.rows)} rows, and nothing says which"
                raise BadInput(f"line {body[0].number}: this is {cause}; begin each with its die roll")
            margin = min(margin, max(0, max(row.width for row in body) - width))
            yield from ((row, line.name, row.cells[margin:]) for row, line in zip(body, self.chart.rows, strict=True))
            return
        for row in body:
            yield row, "".join(row.cells[at : at + 1]), (*row.cells[margin:at], *row.cells[at + 1 :])

    def _has_die_column(self, body: list[Row], margin: int, width: int) -> bool:
        firsts = ["".join(row.cells[margin : margin + 1]) for row in body]
        dice = [named(text, self.names) for text in firsts]
        if self.chart.table is None or any(die and not self._is_value(t) for die, t in zip(dice, firsts, strict=True)):
            return True
        wider = sum(row.width - margin > width for row in body)
        return (all(dice) and len(set(dice)) == len(dice)) or (any(dice) and 2 * wider > len(body))

    def _values(self, row: Line, columns: list[Line | None], cells: Sequence[str]) -> Iterator[tuple[str, Value]]:
        slots = [self.chart.slots.get((row, column)) if column else None for column in columns]
        if any(cells[len(columns) :]) or any(slots[len(cells) :]):
            count = max(at for at, cell in enumerate(cells, 1) if cell) if any(cells[len(columns) :]) else len(cells)
            hint = "a half is safest as 1/2" if count > len(columns) and not self.chart.table else ""
            raise BadInput(
                f"row {row.name} has {count} cells for {len(columns)} columns; "
                + (hint or f"write {UNKNOWN_CELL} for a gap, and nothing but one result in a cell")
            )
        for column, slot, text in zip_longest(columns, slots, cells[: len(columns)], fillvalue=None):
            if slot and text and text not in GAPS:
                with reading(slot.title):
                    yield slot.key, slot.parse(text)
            elif column and text and slug(text) not in (*GAPS, *NOTHING, "0", "-", "n/a"):
                raise BadInput(f"{row.name} has no {column.name}, but {text!r} is there; a half is safest as 1/2")

    def _name_joined(self, row: Row) -> Row:
        for size in range(min(LONGEST_NAME, len(row.cells)), 1, -1):
            if row.cells[0][:1].isalpha() and named(name := " ".join(row.cells[:size]), self.names):
                return Row(row.number, (name, *row.cells[size:]))
        return row

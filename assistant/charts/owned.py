"""One chart of an owner's copy: what is in it now, and entering, confirming and clearing its cells."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from assistant.charts.printed import Printed, cell_text
from assistant.charts.sources import Source
from assistant.charts.trend import queries
from assistant.errors import BadInput, reading
from assistant.facts import OWNER, Fact, Facts, Value
from assistant.files.copies import Copy
from assistant.files.writing import replace_file
from protocol.prompts import Cell, Chart


@dataclass(frozen=True)
class OwnedChart:
    """`facts` are as they stood when it was made: after a change, make another."""

    copy: Copy
    printed: Printed
    facts: Facts

    @property
    def unknown(self) -> list[str]:
        return [key for key in self.printed.keys if key not in self.facts]

    @property
    def unverified(self) -> list[str]:
        return [key for key in self.printed.keys if key in self.facts and Source.of(self.facts[key]).is_unverified]

    @cached_property
    def queries(self) -> dict[str, str]:
        found = queries(self.printed, self.facts, self.copy.scenario.charts)
        settled = self._settled() if found else set()
        return {key: why for key, why in found.items() if self._as_settled(key) not in settled}

    @property
    def standing(self) -> str:
        counts = {"to fill in": self.unknown, "unverified": self.unverified, "queried": self.queries}
        return ", ".join(f"{len(keys)} {state}" for state, keys in counts.items() if keys) or "complete"

    @property
    def shown(self) -> Chart:
        """A place that holds no fact has a cell with no id."""
        printed = self.printed
        slots = [[printed.slots.get((row, column)) for column in printed.columns] for row in printed.rows]
        cells = tuple(tuple(self._cell(slot.key) if slot else Cell("", "–") for slot in row) for row in slots)
        known = (self.facts[key] for key in printed.keys if key in self.facts)
        key = {f"{Source.of(fact).value or 'No mark:'} {fact.source}" for fact in known}
        titles = (tuple(line.title for line in lines) for lines in (printed.columns, printed.rows))
        return Chart(next(titles), next(titles), cells, tuple(sorted(key, key=lambda line: (line[0] != "N", line))))

    def enter(self, values: Mapping[str, Value]) -> list[str]:
        """Returns a line for each known cell that this changes. A cell that agrees with the rulebook stays its."""
        old = {key: self.facts[key] for key in values if key in self.facts}
        same = {key for key, fact in old.items() if fact.value == values[key]}
        sure = {key for key in same if not Source.of(old[key]).is_unverified}
        self.copy.learn({key: Fact(value, OWNER) for key, value in values.items() if key not in sure})
        return [
            f"Corrected {self.printed.slot(key).title}: {cell_text(values[key])}, "
            f"where it was {cell_text(fact.value)} ({fact.source})."
            for key, fact in old.items()
            if key not in same
        ]

    def confirm(self, keys: Collection[str]) -> None:
        """The owner's sheet shows the same. That makes an unverified cell his own, and settles a query."""
        for key in keys:
            if key not in self.facts:
                raise BadInput(f"There is nothing to confirm at {self.printed.slot(key).title}: it is empty.")
        if queried := {self._as_settled(key) for key in keys if key in self.queries}:
            with reading(self._settled_file):
                replace_file(self._settled_file, "\n".join(sorted(self._settled() | queried)).encode())
        self.enter({key: self.facts[key].value for key in keys})

    def clear(self, keys: Collection[str]) -> None:
        """Takes back what the owner entered, so that the cell is as it shipped."""
        for key in keys:
            if key in self.facts and Source.of(self.facts[key]) is not Source.OWNER:
                title, source = self.printed.slot(key).title, self.facts[key].source
                raise BadInput(f"The cell at {title} is not yours to clear ({source}). Enter what your sheet shows.")
        self.copy.learn({}, [key for key in keys if key in self.facts])

    def _cell(self, key: str) -> Cell:
        fact = self.facts.get(key)
        return Cell(key, cell_text(fact.value), Source.of(fact).value, key in self.queries) if fact else Cell(key, "")

    @property
    def _settled_file(self) -> Path:
        return Copy(self.copy.game, self.copy.game.scenario(), self.copy.home).drafts / "settled-queries.txt"

    def _as_settled(self, key: str) -> str:
        return f"{key} = {self.facts[key].value}"

    def _settled(self) -> set[str]:
        with reading(self._settled_file):
            exists = self._settled_file.exists()
            return set(self._settled_file.read_text("utf-8", "replace").splitlines()) if exists else set()

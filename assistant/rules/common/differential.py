"""Attack less defense, the column that it gives, and the working for both."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from dataclasses import replace
from functools import cached_property

from assistant.engine.position import Position
from assistant.facts import Need, cell_key
from assistant.needs import cell_need
from assistant.rules.common.combat import MOBILE, Engagement
from assistant.rules.common.hooks import hooks
from assistant.rules.common.shifts import Shift
from assistant.units import Unit
from protocol.prompts import Note, Working

COLUMN_STARTS = (-6, -4, -2, -1, 0, 1, 2, 4, 6, 9, 12)
"""The least differential of each column after the first."""
LAST_COLUMN = len(COLUMN_STARTS)

VOID = "none"
UNKNOWN_CELL = "?"

Part = tuple[int | None, Note]
"""Points, or None for an untried unit's, and the reason for them."""


class Differential(ABC):
    """A system says what counts towards it, and what a cell comes to."""

    combat: Engagement

    @cached_property
    @abstractmethod
    def attacking(self) -> list[Part]: ...

    @cached_property
    @abstractmethod
    def defending(self) -> list[Part]: ...

    @cached_property
    @abstractmethod
    def shift(self) -> Shift:
        """For terrain, to the left."""

    @cached_property
    @abstractmethod
    def bonus(self) -> Shift:
        """For anything else, to the right."""

    @abstractmethod
    def column(self, differential: int, shift: int | None = None) -> int:
        """With the least shift that the terrain can give, unless another is named."""

    @abstractmethod
    def effect(self, cell: str) -> tuple[str, Note | None]:
        """The result, which is `VOID` where the rules take away all its effect, and why it is not the cell."""

    @abstractmethod
    def meaning(self, cell: str) -> str: ...

    @abstractmethod
    def untried(self) -> list[Unit]:
        """Those whose strength is part of it."""

    @abstractmethod
    def worth(self, tried: Unit) -> int:
        """What one of those would add to the differential, if it had these factors."""

    @cached_property
    def working(self) -> Working:
        position, cases = self.combat.position, hooks(self.combat.position).cases
        attack, defense = _total(self.attacking), _total(self.defending)
        reasons = [note for _, note in self.attacking + self.defending]
        unshifted = column = None
        if attack is not None and defense is not None:
            unshifted = bisect_right(COLUMN_STARTS, attack - defense)
            reasons.append(Note(cases.differential, f"Differential: {attack} − {defense} = {attack - defense:+}"))
            column = self.column(attack - defense)
            if self.shift.needs and column != self.column(attack - defense, shift=2 * LAST_COLUMN):
                column = None
        reasons += self.shift.reasons + self.bonus.reasons
        if self.shift.needs:
            reasons.append(Note(cases.terrain, "Terrain unchecked: not all of it has been entered"))
        shown = Working(f"Attack on {', '.join(self.combat.hexes)}", attack, defense, tuple(reasons))
        return on_table(position, self.combat.attack.table, replace(shown, unshifted=unshifted, column=column))

    def cell_needs(self, die: int) -> list[Need]:
        return cell_needs(self.combat.position, self.combat.attack.table, die, self.working.heading)

    def rolled(self, die: int, given: str = "") -> tuple[str, Working]:
        """`given` is the players' word for a cell that is not known."""
        position, table = self.combat.position, self.combat.attack.table
        fact = None if given else position.setting.facts[cell_key(table, die, self.working.heading)]
        cell, source = (str(fact.value), fact.source) if fact else (given, "the players' word")
        result, why = self.effect(cell)
        cited = Note(position.game.tables[table].case, f"This cell's source: {source}")
        reasons = (*self.working.reasons, cited, *filter(None, [why]))
        return result, replace(self.working, die=die, result=f"{cell}: {self.meaning(cell)}", reasons=reasons)


def cell_needs(position: Position, table: str, die: int, column: str) -> list[Need]:
    is_known = cell_key(table, die, column) in position.setting.facts
    return [] if is_known else [cell_need(position.game.tables[table], die, column)]


def shifted(differential: int, left: int, right: int, nets: bool) -> int:
    """The column is found first, and the edges of the table stop a shift."""
    column = bisect_right(COLUMN_STARTS, differential) - left
    return min(max((column if nets else max(column, 0)) + right, 0), LAST_COLUMN)


def on_table(position: Position, table_id: str, so_far: Working) -> Working:
    """Both tables have the same columns, so those are shown before either is picked."""
    setting = position.setting
    table = setting.game.tables.get(table_id)
    if table is None:
        return replace(so_far, columns=setting.game.tables[MOBILE].columns)
    rows = tuple(
        tuple(str(setting.value(cell_key(table.id, die, column)) or UNKNOWN_CELL) for column in table.columns)
        for die in range(1, 7)
    )
    return replace(so_far, table=table.title, columns=table.columns, rows=rows)


def outcome_words(shown: Working) -> str:
    """A combat that has its result, for the log."""
    column, die = f"{shown.table} table, column {shown.heading}", f"die {shown.die}" if shown.die else ""
    return f"{', '.join(filter(None, (strength_words(shown), column, die)))}. {shown.result}."


def strength_words(shown: Working) -> str:
    """Nothing unless both are known: a nuclear attack meets no defense, and a column may be given by hand."""
    return "" if None in (shown.attack, shown.defense) else f"{shown.attack} against {shown.defense}"


def _total(parts: list[Part]) -> int | None:
    points = [points for points, _ in parts if points is not None]
    return sum(points) if len(points) == len(parts) else None

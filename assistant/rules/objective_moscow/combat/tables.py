"""11.5, 12.4 Finding a column on either table, and reading a result off it."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from fractions import Fraction

from assistant.engine.position import Position
from assistant.facts import Need, cell_key
from assistant.rules.common.differential import UNKNOWN_CELL, VOID, cell_needs, on_table
from assistant.rules.common.hooks import Results
from assistant.rules.objective_moscow.combat.rulings import NO_SHIFT_ONTO_THE_TABLE, SHIFTED_OFF_THE_TABLE
from protocol.prompts import Note, Working

CONVENTIONAL, NUCLEAR = "combat", "nuclear"
RATIOS = (Fraction(1, 4), Fraction(1, 3), Fraction(1, 2), *map(Fraction, (1, 2, 3, 4, 5, 6, 7, 10)))
"""The least ratio of each column."""
EVEN, LAST = RATIOS.index(1), len(RATIOS) - 1
MOST_POINTS = 12
OFF = -1
"""The column to the left of the first, where no die is rolled."""
_OFF_THE_TABLE = {CONVENTIONAL: ("under 1-4", "Ae"), NUCLEAR: ("under 1", VOID)}

RESULTS = Results(
    {
        "Ae": ("the attackers are eliminated", "bad"),
        "A3": ("the attackers retreat three hexes", "bad"),
        "A2": ("the attackers retreat two hexes", "bad"),
        "A1": ("the attackers retreat one hex", "bad"),
        VOID: ("no effect", "info"),
        "Ex": ("an exchange", "warn"),
        "D1": ("the defenders retreat one hex", "good"),
        "D2": ("the defenders retreat two hexes", "good"),
        "D3": ("the defenders retreat three hexes", "good"),
        "De": ("the defenders are eliminated", "good"),
        "1/2e": ("the defenders lose half their Personnel Points", "good"),
        "e": ("the defenders are eliminated", "good"),
    }
)


def ratio_column(attack: Fraction | float, defense: Fraction | float) -> int:
    """11.51 Rounded for the defender."""
    if not (attack and defense):
        return LAST if attack else OFF
    return bisect_right(RATIOS, Fraction(attack) / Fraction(defense)) - 1


def shifted_right(position: Position, column: int, right: int) -> int:
    if column == OFF and (right <= 0 or position.is_on(NO_SHIFT_ONTO_THE_TABLE)):
        return OFF
    return min(max(column + right, 0), LAST)


def nuclear_column(position: Position, points: int, left: int = 0) -> int:
    return max(min(points, MOST_POINTS) - 1 - left, OFF if position.is_on(SHIFTED_OFF_THE_TABLE) or not points else 0)


def figure(strength: Fraction) -> int | float:
    return strength.numerator if strength.denominator == 1 else float(strength)


def columns_words(columns: int, way: str) -> str:
    return f"{columns} column{'s' * (columns != 1)} {way}" if columns else "no shift"


@dataclass(frozen=True)
class Reading:
    """An attack, as far as the die."""

    position: Position
    table: str
    title: str
    attack: Fraction | None
    defense: Fraction | None
    reasons: tuple[Note, ...]
    unshifted: int | None = None
    columns: range = range(0)
    """Those that the unknown parts of the map leave open. Empty while a strength is secret."""
    needs: tuple[Need, ...] = ()
    is_walkover: bool = False
    """Whether the defenders fall without a roll."""

    @property
    def column(self) -> int | None:
        return self.columns[0] if len(self.columns) == 1 else None

    @property
    def foregone(self) -> str:
        """The result, if it takes no die."""
        return "De" if self.is_walkover else _OFF_THE_TABLE[self.table][1] if self.column == OFF else ""

    def with_reasons(self, *reasons: Note) -> "Reading":
        return replace(self, reasons=(*self.reasons, *reasons))

    def needing(self, needs: tuple[Need, ...]) -> "Reading":
        return replace(self, needs=needs)

    def heading(self, column: int) -> str:
        return _OFF_THE_TABLE[self.table][0] if column == OFF else self.position.game.tables[self.table].columns[column]

    def cell(self, die: int, column: int) -> str:
        if column == OFF:
            return _OFF_THE_TABLE[self.table][1]
        return str(self.position.setting.value(cell_key(self.table, die, self.heading(column))) or UNKNOWN_CELL)

    def result(self, die: int) -> str:
        assert self.column is not None
        return self.foregone or self.cell(die, self.column)

    def cell_needs(self, die: int) -> list[Need]:
        if self.foregone or self.column is None:
            return []
        return cell_needs(self.position, self.table, die, self.heading(self.column))

    @property
    def working(self) -> Working:
        attack, defense = (None if total is None else figure(total) for total in (self.attack, self.defense))
        shown = on_table(self.position, self.table, Working(self.title, attack, defense, self.reasons))
        margin = int(OFF in (self.unshifted, self.column))
        if margin:
            heading, result = _OFF_THE_TABLE[self.table]
            shown = replace(shown, columns=(heading, *shown.columns), rows=tuple((result, *row) for row in shown.rows))
        unshifted, column = (None if at is None else at + margin for at in (self.unshifted, self.column))
        return replace(shown, unshifted=unshifted, column=column)

    def outcome(self, die: int | None, result: str, meaning: str = "") -> Working:
        shown, table = self.working, self.position.game.tables[self.table]
        if die and not self.foregone:
            fact = self.position.setting.facts.get(cell_key(self.table, die, shown.heading))
            source = Note(table.case, f"This cell's source: {fact.source if fact else 'the players'}")
            shown = replace(shown, reasons=(*shown.reasons, source))
        meaning = meaning or RESULTS.meanings.get(result, ("read it from your table",))[0]
        return replace(shown, die=die, result=meaning.capitalize() if result == VOID else f"{result}: {meaning}")

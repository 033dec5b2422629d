"""Quick combat in a system whose tables are read by attack less defense."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.facts import chart_key
from assistant.needs import chart_needs
from assistant.plurals import counted
from assistant.rules.common.combat import MOBILE
from assistant.rules.common.differential import (
    COLUMN_STARTS,
    UNKNOWN_CELL,
    VOID,
    cell_needs,
    on_table,
    outcome_words,
    shifted,
)
from assistant.rules.common.hooks import Calculator, hooks
from assistant.rules.common.odds import row_odds
from assistant.rules.common.shifts import left
from protocol.prompts import Action, Form, Note, Working

FIRE = "fire"
STRONGEST = 99
LAST_TABLE = "quick-table"


@dataclass(frozen=True)
class Sum:
    attack: int
    defense: int
    terrain: str
    other: int
    table: str

    @classmethod
    def of(cls, picks: Picked) -> "Sum":
        return cls(
            picks.number("attack"),
            picks.number("defense"),
            picks.one("terrain"),
            picks.number("other"),
            picks.one("table"),
        )

    @property
    def table_id(self) -> str:
        return MOBILE if self.table == FIRE else self.table

    def working(self, position: Position) -> Working:
        """Terrain that the chart has no shift for leaves the column unknown."""
        rules, shift = hooks(position), _shift(position, self.terrain)
        defense = self.defense if self.table != FIRE or rules.results.fire_meets_defense else 0
        differential, terrain = self.attack - defense, "not yet entered" if shift is None else left(shift)
        reasons = (
            Note(rules.cases.differential, f"Differential: {self.attack} − {defense} = {differential:+}"),
            Note(rules.cases.terrain, f"{self.terrain.capitalize()}: {terrain}"),
            *[Note("", f"Other shifts: {_shift_label(self.other)}")] * bool(self.other),
        )
        column = None if shift is None else shifted(differential, shift, -self.other, rules.results.nets_shifts)
        unshifted = bisect_right(COLUMN_STARTS, differential)
        shown = Working("Quick combat", self.attack, defense, reasons, unshifted=unshifted, column=column)
        return on_table(position, self.table_id, shown)

    def result(self, position: Position, cell: str) -> str:
        is_void = self.table == FIRE and cell != UNKNOWN_CELL and cell not in hooks(position).results.by_fire
        return VOID if is_void else cell

    def meaning(self, position: Position, cell: str) -> str:
        results = hooks(position).results
        if cell == UNKNOWN_CELL:
            return "read it from your table"
        return results.by_fire.get(cell, "no effect") if self.table == FIRE else results.meanings[cell][0]


class Differentials(Calculator):
    def form(self, position: Position, draft: Action) -> Form:
        return _form(position, draft)

    def fight(self, play: Play, picks: Picked) -> None:
        fought, cases = Sum.of(picks), hooks(play.now).cases
        if not play.require(chart_needs(play.now.setting.facts, fought.terrain, "shift")):
            text = f"Pick a terrain with the same shift as {fought.terrain}, or give it under other shifts."
            play.log(text, cases.terrain)
            return
        shown, die = fought.working(play.now), play.throw(picks.number("die"))
        play.require(cell_needs(play.now, fought.table_id, die, shown.heading))
        cell = shown.rows[die - 1][shown.column or 0]
        shown = replace(shown, die=die, result=f"{cell}: {fought.meaning(play.now, cell)}")
        play.log(outcome_words(shown), (fought.table == FIRE and hooks(play.now).results.fire_case) or cases.results)
        play.change(last_combat=shown)
        play.note(LAST_TABLE, fought.table_id)


def _form(position: Position, draft: Action) -> Form:
    filling, rules = Filling(position, draft, "combat", "Combat"), hooks(position)
    meets_defense = rules.results.fire_meets_defense or filling.picked("table") != (FIRE,)
    attack = filling.number("attack", "Attack", 0, STRONGEST)
    defense = filling.number("defense", "Defense", 0, STRONGEST, None if meets_defense else 0)
    terrain = filling.choose("terrain", "The defender's best terrain", _terrains(position), position.game.terrains[0])
    table = filling.choose(
        "table", "Table", _tables(position), rules.quick_table(terrain, position.word(LAST_TABLE)) or MOBILE
    )
    others = {str(columns): _shift_label(columns) for columns in rules.results.other_shifts}
    other = filling.choose("other", "Other shifts", others, "0")
    die = filling.choose("die", "My own die shows", "123456", optional=True)
    submit = f"Use my {die}" if die else "Roll"
    if attack is None or defense is None or not (terrain and table and other):
        return filling.form(submit)
    fought = Sum(attack, defense, terrain, int(other), table)
    hints = rules.quick_hints(terrain, fought.table_id, table == FIRE)
    return filling.form(submit, working=_with_odds(position, fought), hints=hints)


def _shift_label(columns: int) -> str:
    return f"{abs(columns)} {'left' if columns > 0 else 'right'}" if columns else "None"


def _with_odds(position: Position, fought: Sum) -> Working:
    shown = fought.working(position)
    if shown.column is None:
        return replace(shown, outlook=(f"You will be asked once for the shift of {fought.terrain}.",))
    odds = row_odds(position, shown.table, [fought.result(position, row[shown.column]) for row in shown.rows])
    stronger = {more: replace(fought, attack=fought.attack + more).working(position) for more in range(1, 13)}
    gains = [
        f"{counted(more, 'more point')} would buy column {later.heading}."
        for more, later in stronger.items()
        if later.column != shown.column
    ]
    return replace(shown, odds=(odds,), outlook=tuple(gains[:1]))


def _tables(position: Position) -> dict[str, str]:
    mobile, tables = position.game.tables[MOBILE], position.game.tables.values()
    alike = {table.id: table.title for table in tables if table.columns == mobile.columns}
    return {MOBILE: mobile.title} | alike | {FIRE: hooks(position).results.fire_name}


def _terrains(position: Position) -> dict[str, str]:
    names = [
        *position.game.terrains,
        *(name for name in position.game.legend.hexsides if not position.setting.prohibits(name)),
    ]
    shifts = {name: _shift(position, name) for name in names}
    return {
        name: f"{name.capitalize()} {'?' if shift is None else shift}" if shift != 0 else name.capitalize()
        for name, shift in shifts.items()
    }


def _shift(position: Position, terrain: str) -> int | None:
    shift = position.setting.value(chart_key(terrain, "shift"))
    return shift if isinstance(shift, int) else None

"""17.0 Ground Support Determination."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.facts import Value, cell_key
from assistant.games.yugoslavia.civil_war import patrons
from assistant.games.yugoslavia.paratroops import Paradrop, ready_to_drop
from assistant.needs import cell_need
from assistant.rules.modern_battles.marks import AIR, air_key
from protocol.prompts import Prompt

NO_AIR = "-"
POINTS_TABLES = ("soviet-air", "nato-air")
"""In the order of `patrons`."""
PARADROP_TABLE = "paradrop"
ROLLED = f"{AIR}rolled"


def period(position: Position) -> str:
    return position.scenario.special.text("air_periods")[position.state.turn - 1]


@dataclass(frozen=True)
class AirRoll(Roll, kind="yugoslavia.air-roll"):
    def run(self, play: Play) -> None:
        flying = () if period(play.now) == NO_AIR else patrons(play.now)
        for side in play.now.all_sides:
            if side not in flying:
                play.note(air_key(side), 0)
        if not flying or play.now.count(ROLLED):  # a position can be taken up in the middle of the phase
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = (
            f"Period {period(position)}. The roll gives the Soviets and NATO their points for this Combat Phase (17.0)."
        )
        return Prompt("Roll for Ground Support", text)

    def rolled(self, play: Play, die: int) -> None:
        tables = (*POINTS_TABLES, PARADROP_TABLE) if ready_to_drop(play.now) else POINTS_TABLES
        cells = _read_cells(play, tables, die)
        play.note(ROLLED, die)
        shares = [
            _allot(play, side, cells[table]) for side, table in zip(patrons(play.now), POINTS_TABLES, strict=True)
        ]
        asterisk = cells.get(PARADROP_TABLE, "no")
        drop = {"yes": " A paradrop is allowed.", "no": ""}.get(str(asterisk), " Paradrops are unchecked.")
        play.log(f"Ground Support: {', '.join(shares)}.{drop}", "17.1")
        play.done(*([] if asterisk == "no" else [Paradrop()]))


def _read_cells(play: Play, tables: tuple[str, ...], die: int) -> dict[str, Value | None]:
    """None for a cell that the players would not give."""
    position, column = play.now, period(play.now)
    cells = {table: position.setting.value(cell_key(table, die, column)) for table in tables}
    play.require(cell_need(position.game.tables[table], die, column) for table in cells if cells[table] is None)
    return cells


def _allot(play: Play, side: str, points: Value | None) -> str:
    """Returns the words for the log."""
    if not isinstance(points, int):
        return f"{play.now.side_name(side)} counted by the players"
    play.note(air_key(side), points)
    return f"{play.now.side_name(side)} {points}"

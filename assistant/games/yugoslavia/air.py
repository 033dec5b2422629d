"""17.0 Ground Support Determination."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.facts import cell_key
from assistant.games.yugoslavia.civil_war import patron_side
from assistant.games.yugoslavia.nations import AMERICAN, SOVIET
from assistant.games.yugoslavia.paratroops import Paradrop
from assistant.needs import cell_need
from assistant.rules.modern_battles.marks import AIR, air_key
from assistant.units import PARADROP
from protocol.prompts import Prompt

NO_AIR = "-"
POINTS_TABLES = {"soviet-air": SOVIET, "nato-air": AMERICAN}
"""Each table, and a nation on the side that gets its points."""
PARADROP_TABLE = "paradrop"
ROLLED = f"{AIR}rolled"


def period(position: Position) -> str:
    return position.scenario.special.text("air_periods")[position.state.turn - 1]


@dataclass(frozen=True)
class AirRoll(Roll, kind="yugoslavia.air-roll"):
    def run(self, play: Play) -> None:
        flying = {patron_side(play.now, nation) for nation in POINTS_TABLES.values() if period(play.now) != NO_AIR}
        for side in sorted(set(play.now.all_sides) - flying):
            play.note(air_key(side), 0)
        if not flying or play.now.count(ROLLED):  # a position can be taken up in the middle of the phase
            play.done()

    def describe(self, position: Position) -> Prompt:
        text = (
            f"Period {period(position)}. The roll gives the Soviets and NATO their points for this Combat Phase (17.0)."
        )
        return Prompt("Roll for Ground Support", text)

    def rolled(self, play: Play, die: int) -> None:
        position, column = play.now, period(play.now)
        to_drop = any(unit.location == PARADROP for unit in position.state.units.values())
        tables = (*POINTS_TABLES, PARADROP_TABLE) if to_drop else POINTS_TABLES
        cells = {table: position.setting.value(cell_key(table, die, column)) for table in tables}
        play.require(cell_need(position.game.tables[table], die, column) for table in cells if cells[table] is None)
        play.note(ROLLED, die)
        words = []
        for table, nation in POINTS_TABLES.items():
            side, points = position.scenario.side(patron_side(position, nation)), cells[table]
            if isinstance(points, int):
                play.note(air_key(side.id), points)
            words.append(f"{side.name} {'counted by the players' if points is None else points}")
        asterisk = cells.get(PARADROP_TABLE, "no")
        drop = {"yes": " A paradrop is allowed.", "no": ""}.get(str(asterisk), " Paradrops are unchecked.")
        play.log(f"Ground Support: {', '.join(words)}.{drop}", "17.1")
        play.done(*([] if asterisk == "no" else [Paradrop()]))

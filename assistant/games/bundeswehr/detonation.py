"""15.2 and 15.3: the Special Weapons InterPhase, and what a nuclear attack does."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.bundeswehr.nuclear import (
    BEGUN,
    BLASTS,
    YES,
    FindStocks,
    keep_plot,
    plot_key,
    plotted,
    restriction,
    units_within,
    used_key,
)
from assistant.games.bundeswehr.plotting import Plot
from assistant.games.bundeswehr.rulings import NUCLEAR_WEAPONS
from assistant.hexes import Hex
from assistant.rules.modern_battles.combat import ACTIVE
from assistant.rules.modern_battles.strikes import Strike
from assistant.units import Unit
from protocol.prompts import Note

SHOCKED = "shocked"


def interphase(position: Position) -> Iterator[Step]:
    """It comes only between two turns. New plots are made before the last ones go off."""
    if position.is_on(NUCLEAR_WEAPONS) and position.state.turn > 1:
        yield from (FindStocks(), Plot(), *map(Detonate, position.all_sides))


@dataclass(frozen=True)
class Detonate(Step, kind="bundeswehr.detonate"):
    """It takes one shot off last turn's plot each time that it runs."""

    side: str

    def run(self, play: Play) -> None:
        turn = play.state.turn - 1
        # Even an empty plot is news, and nobody may plot again in the light of it without consent.
        play.tells |= bool(play.now.word(plot_key(self.side, turn)))
        if shots := plotted(play.now, self.side, turn):
            keep_plot(play, self.side, turn, shots[1:])
            self._fire(play, *shots[0])
        else:
            play.done()

    def _fire(self, play: Play, label: Hex, weapon: str) -> None:
        play.note(used_key(self.side, weapon), (play.now.count(used_key(self.side, weapon)) or 0) + 1)
        name = f"{play.now.side_name(self.side)} {weapon} weapon"
        if bar := restriction(play.now, self.side, label, weapon):
            play.log(f"The {name} plotted on {label} is spent, and does not go off: {bar.text}", bar.case)
            play.done(self)
            return
        play.note(BEGUN, YES)
        play.log(f"A {name} goes off in {label}.", "15.22")
        caught = units_within(play.now, label, BLASTS[weapon].outer)
        play.done(*(self._strike(play.now, unit, label, weapon) for unit in caught), self)

    def _strike(self, position: Position, unit: Unit, label: Hex, weapon: str) -> Strike:
        distance = position.board.distance(label, unit.location)
        column = "+12" if distance <= BLASTS[weapon].inner else "-2"
        why = Note("15.22", f"{distance} from the impact of {weapon} in {label}: column {column}, whatever the terrain")
        index = position.game.tables[ACTIVE].columns.index(column)
        return Strike("nuclear attack", self.side, unit.id, ACTIVE, index, (why,), SHOCKED)


def shock_bar(position: Position, unit: Unit) -> Note | None:
    if SHOCKED not in unit.marks:
        return None
    return Note("15.31", f"{position.name_at(unit)} fled a nuclear attack, and neither moves nor attacks in this turn.")

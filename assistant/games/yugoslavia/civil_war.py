"""21.48 Who fights for whom in the Civil War."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.yugoslavia.nations import AMERICAN, NATO, SOVIET, YUGOSLAV
from assistant.games.yugoslavia.zagreb import ZAGREB
from assistant.rules.common.marks import COMBAT, FOR_NOW
from assistant.rules.common.shifts import Shift
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt

CASE = "21.48"
SERBIAN, CROATIAN = "serbian", "croatian"
CONFUSION = Note(CASE, "In this turn no unit has a zone of control, and none may attack.")
ALLIANCE_TURN = 3
UPRISING = 4
UNWATCHED = Note(CASE, f"A Croatian or allied defender in Zagreb is worth {UPRISING} columns left.")


def is_civil_war(position: Position) -> bool:
    return CROATIAN in position.all_sides


def is_confused(position: Position) -> bool:
    return position.state.turn == 1 and is_civil_war(position)


def reminders(position: Position) -> list[Note]:
    if is_confused(position):
        return [CONFUSION]
    serbs_attack = (position.state.phasing, position.state.phase) == (SERBIAN, COMBAT)
    return [UNWATCHED] if serbs_attack and position.board.place(ZAGREB) is None else []


def rolls(position: Position) -> tuple[Step, ...]:
    if is_confused(position):
        return (LoyaltyRoll(),)
    return (AllianceRoll(),) if is_civil_war(position) and position.state.turn == ALLIANCE_TURN else ()


def patrons(position: Position) -> tuple[str, str]:
    """The sides that have the Soviet and the NATO units, and so their Ground Support."""
    if not is_civil_war(position):
        return position.scenario.side_of(SOVIET).id, position.scenario.side_of(AMERICAN).id
    # The two never join the same side, so any one foreign unit tells both.
    foreigners = (unit for unit in position.state.units.values() if unit.nation != YUGOSLAV)
    soviets_help_serbs = next(((unit.nation == SOVIET) == (unit.side == SERBIAN) for unit in foreigners), False)
    return (SERBIAN, CROATIAN) if soviets_help_serbs else (CROATIAN, SERBIAN)


def uprising(position: Position, defender: Unit) -> Shift | None:
    if defender.side != CROATIAN:
        return None
    in_zagreb = position.setting.in_place(defender.location, ZAGREB)
    if in_zagreb.surely:
        return Shift(UPRISING, (Note(CASE, f"The uprising in Zagreb: {UPRISING} columns left"),))
    return Shift(0, needs=tuple(in_zagreb.needs), doubt=UPRISING) if in_zagreb.possibly else None


@dataclass(frozen=True)
class LoyaltyRoll(Roll, kind="yugoslavia.loyalty"):
    def run(self, play: Play) -> None:
        if not _undeclared(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        unit, *others = _undeclared(position)
        text = f"1 to 3: Serbian. 4 or 5: Croatian. 6: it dissolves ({CASE}). Units after this one: {len(others)}."
        return Prompt(f"Roll for {position.name_at(unit)}", text, marks=(Mark("hexes", (unit.location,), "warn"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return *super().forms(position, side, draft), Form("roll-all", "Roll for all of them")

    def rolled(self, play: Play, die: int) -> None:
        _declare(play, _undeclared(play.now)[0], die)
        play.done(LoyaltyRoll())

    def on_roll_all(self, play: Play, picks: Picked) -> None:
        for unit in _undeclared(play.now):
            die = play.roll()
            play.log(f"The roll for {unit.location} is {die}.", die=die)
            _declare(play, unit, die)
        play.done()


def _loyalty_key(unit: Unit) -> str:
    """In the ledger and not in the step, so that an exported position does not roll for a unit twice."""
    return f"{FOR_NOW}loyalty/{unit.id}"


def _undeclared(position: Position) -> list[Unit]:
    army = [unit for unit in position.state.units.values() if unit.on_map and unit.nation == YUGOSLAV]
    return [unit for unit in army if not position.count(_loyalty_key(unit))]


def _declare(play: Play, unit: Unit, die: int) -> None:
    play.note(_loyalty_key(unit), die)
    if die == 6:
        play.log(f"{play.now.name_at(unit)} dissolves.", CASE)
        play.move(unit, ELIMINATED)
    else:
        side = SERBIAN if die <= 3 else CROATIAN
        play.log(f"{play.now.name_at(unit)} is {play.now.side_name(side)}.", CASE)
        play.put(replace(unit, side=side))


@dataclass(frozen=True)
class AllianceRoll(Roll, kind="yugoslavia.alliance"):
    def sides(self, position: Position) -> tuple[str, ...]:
        return position.all_sides

    def describe(self, position: Position) -> Prompt:
        return Prompt(
            "Roll for the alliances",
            f"1 to 3: NATO joins the Serbs, and the Soviets the Croats. 4 to 6: the reverse ({CASE}).",
        )

    def rolled(self, play: Play, die: int) -> None:
        west, east = (SERBIAN, CROATIAN) if die <= 3 else (CROATIAN, SERBIAN)
        sides = dict.fromkeys(NATO, west) | {SOVIET: east}
        foreigners = [unit for unit in play.state.units.values() if unit.nation in sides]
        play.put(*(replace(unit, side=sides[unit.nation]) for unit in foreigners))
        name = play.now.side_name
        play.log(f"NATO joins the {name(west)} side, and the Soviets the {name(east)}.", CASE)
        play.done()

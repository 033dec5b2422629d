"""17.0 Ground Support Variability."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import Ledger
from assistant.facts import Need, cell_key
from assistant.games.dmz.armies import NORTH, SOUTH
from assistant.games.dmz.places import NORTHERN_AIR_DEFENSE, SOUTHERN_AIR_DEFENSE
from assistant.games.dmz.rulings import AIR_ROUNDS_PER_ATTACK
from assistant.maybe import Maybe, any_of, known
from assistant.needs import cell_need
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.marks import AIR
from protocol.prompts import Note, Prompt

TABLES = {SOUTH: "rok-air", NORTH: "north-air"}
SUPPORT = "support/"
ROLLED_FOR = f"{SUPPORT}turn"


def support_key(side: str) -> str:
    return SUPPORT + side


def ledgers(position: Position) -> dict[str, Ledger]:
    sides = position.scenario.sides
    return {support_key(side.id): Ledger(f"{side.name} Ground Support in each turn") for side in sides}


def halvings(combat: Combat, side: str) -> Iterator[tuple[Maybe, Note]]:
    """17.2"""
    setting, is_barrage = combat.position.setting, side == combat.position.state.phasing
    yield known(not is_barrage), Note("17.21", "in final protective fire")
    in_city = any_of(setting.terrain_in(label, ["city"]) for label in combat.hexes)
    yield known(is_barrage) & in_city, Note("17.22", "against a city")
    defended, case = (NORTHERN_AIR_DEFENSE, "17.23") if side == SOUTH else (SOUTHERN_AIR_DEFENSE, "17.24")
    yield any_of(setting.in_place(label, defended) for label in combat.hexes), Note(case, "beyond the air defense line")


def needs(combat: Combat) -> list[Need]:
    """What is missing to know the worth of either side's points."""
    spent = {combat.position.state.phasing: combat.attack.air}
    spent |= dict.fromkeys(combat.defending_sides, combat.attack.air_fpf)
    return [need for side in spent if spent[side] for applies, _ in halvings(combat, side) for need in applies.needs]


def strength(combat: Combat, side: str, points: int) -> tuple[int, list[Note]]:
    reasons = []
    for applies, why in halvings(combat, side):
        if applies.surely:
            half = points // 2 if combat.position.is_on(AIR_ROUNDS_PER_ATTACK) else 0
            reasons.append(Note(why.case, f"Ground Support is halved {why.text}: {points} to {half}"))
            points = half
        elif applies.possibly:
            reasons.append(Note(why.case, f"Unchecked: Ground Support is halved {why.text}"))
    return points, reasons


@dataclass(frozen=True)
class SupportRoll(Roll, kind="dmz.support"):
    def run(self, play: Play) -> None:
        if play.now.count(ROLLED_FOR) == _period(play.now)[0]:
            play.done()

    def describe(self, position: Position) -> Prompt:
        less = position.scenario.special.whole("air_modifier")
        period = f"Period {_period(position)[1]}{f', with {less} off the die' * bool(less)}"
        return Prompt("Roll for Ground Support", f"{period}. It sets both sides' points until the next roll (17.0).")

    def rolled(self, play: Play, die: int) -> None:
        position, (turn, column) = play.now, _period(play.now)
        row = max(die - position.scenario.special.whole("air_modifier"), 1)
        cells = {side: position.setting.value(cell_key(table, row, column)) for side, table in TABLES.items()}
        play.require(
            cell_need(position.game.tables[TABLES[side]], row, column) for side in cells if cells[side] is None
        )
        play.erase(SUPPORT, AIR)
        play.note(ROLLED_FOR, turn)
        for side, points in cells.items():
            if isinstance(points, int):
                play.note(support_key(side), points)
        words = (
            f"{position.side_name(side)} {'counted by the players' if points is None else points}"
            for side, points in cells.items()
        )
        play.log(f"Ground Support in each turn: {', '.join(words)}.", "17.1")


def _period(position: Position) -> tuple[int, str]:
    """The turn on which the period began, and its column."""
    rolls = position.scenario.special.section("air_rolls")
    turn = max(int(turn) for turn in rolls if int(turn) <= position.state.turn)
    return turn, rolls.text(str(turn))

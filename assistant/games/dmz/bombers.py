"""19.0 B-52 Attacks."""

from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.games.dmz.armies import SOUTH, is_commando
from assistant.games.dmz.places import HILLS, NORTHERN_AIR_DEFENSE
from assistant.games.dmz.rulings import B1_BOMBERS
from assistant.maybe import NO, Maybe
from assistant.rules.common.combat import MOBILE
from assistant.rules.common.differential import LAST_COLUMN
from assistant.rules.common.marks import FOR_NOW
from assistant.rules.common.shifts import Shift, left
from assistant.rules.modern_battles.strikes import Strike
from assistant.rules.modern_battles.terrain_shift import hex_shift
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Prompt

FLOWN = f"{FOR_NOW}bombers"


def bomber_turns(position: Position) -> list[int]:
    return [int(turn) for turn in position.scenario.special.texts("bomber_turns")]


def bomber_name(position: Position) -> str:
    return "B-1" if position.is_on(B1_BOMBERS) else "B-52"


@dataclass(frozen=True)
class BomberTarget(Step, kind="dmz.bomber-target"):
    def run(self, play: Play) -> None:
        is_time = play.state.phasing == SOUTH and play.state.turn in bomber_turns(play.now)
        if not is_time or play.now.count(FLOWN) or not _targets(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        limits = "" if position.is_on(B1_BOMBERS) else ", not in rough or mountains or beyond the air defense line"
        return Prompt(f"{bomber_name(position)} attack", f"Before anything moves, pick one unit{limits} (19.11).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "bomb", "Bomb")
        filling.units("unit", "Target", _targets(position), among=position.enemies(SOUTH))
        return filling.form("Bomb it"), Form("no-raid", "No attack in this turn")

    def on_bomb(self, play: Play, picks: Picked) -> None:
        position, unit = play.now, play.now.unit(picks.one("unit"))
        play.check(filter(None, [_target_bar(position, unit)]))
        shift = _shift(position, unit)
        play.require([*shift.needs, *_is_sheltered(position, unit).needs])
        play.note(FLOWN, 1)
        play.log(f"{bomber_name(position)} attack on {position.name_at(unit)}.", "19.11")
        if position.is_on(B1_BOMBERS):
            play.cite(position.citing(B1_BOMBERS))
        play.done(GiveBomberShift(unit.id) if shift.needs else _strike(position, unit.id, shift))

    def on_no_raid(self, play: Play, picks: Picked) -> None:
        play.note(FLOWN, 1)
        play.log("The bombers do not fly in this turn.", "19.11")


@dataclass(frozen=True)
class GiveBomberShift(Step, kind="dmz.bomber-shift"):
    """In place of the question about terrain, where the players skipped it."""

    unit: str

    def run(self, play: Play) -> None:
        if not play.now.unit(self.unit).on_map:
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt("Give the terrain shift", f"For {position.name_at(position.unit(self.unit))} (19.14).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "shift", "Terrain shift")
        filling.choose("columns", "Columns to the left", "01234")
        return (filling.form(),)

    def on_shift(self, play: Play, picks: Picked) -> None:
        columns = picks.number("columns")
        play.log(f"The players gave the terrain shift by hand: {columns}.", "19.14")
        reason = Note("19.14", f"The players gave the shift: {left(columns)}")
        play.done(_strike(play.now, self.unit, Shift(columns, (reason,))))


def _shift(position: Position, unit: Unit) -> Shift:
    if position.is_on(B1_BOMBERS):
        return Shift(0, (Note("19.3", "Terrain does not count"),))
    return hex_shift(position, unit)


def _strike(position: Position, unit: str, shift: Shift) -> Strike:
    reasons = (Note("19.14", "Bombers attack at +12, whatever the defense"), *shift.reasons)
    return Strike(f"{bomber_name(position)} attack", SOUTH, unit, MOBILE, max(LAST_COLUMN - shift.columns, 0), reasons)


def _is_sheltered(position: Position, unit: Unit) -> Maybe:
    if position.is_on(B1_BOMBERS):
        return NO
    setting = position.setting
    return setting.terrain_in(unit.location, HILLS) | setting.in_place(unit.location, NORTHERN_AIR_DEFENSE)


def _target_bar(position: Position, unit: Unit) -> Note | None:
    if is_commando(unit):
        return Note("20.22", "The commando may not be attacked from the air.")
    if _is_sheltered(position, unit).surely:
        return Note("19.11", f"{position.name_at(unit)} is in rough or mountains, or beyond the air defense line.")
    return None


def _targets(position: Position) -> list[Unit]:
    return [unit for unit in position.enemies(SOUTH) if not _target_bar(position, unit)]

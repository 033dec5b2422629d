"""13.0 Air Mobility."""

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.errors import Impossible
from assistant.hexes import Hex
from assistant.maybe import NO
from assistant.rules.cold_war_battles.air import air_defense_near, air_left, spend_air
from assistant.rules.cold_war_battles.combat import Air
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.movement_phase import finish_move, mover_bar, room_bar
from assistant.rules.cold_war_battles.stacking import fit, stacking_breach, with_those_in
from assistant.rules.cold_war_battles.zones import zones_against
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.hooks import Errand, Way
from assistant.rules.common.marks import MOVEMENT
from assistant.units import Unit
from protocol.prompts import Action, Form, Note


class Airlift(Errand):
    def form(self, position: Position, draft: Action) -> Form | None:
        units = _ready_to_fly(position) if position.state.phase == MOVEMENT else []
        return lift_form(Filling(position, draft, "airlift", "Move by helicopter"), units) if units else None

    def perform(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        play.check(filter(None, [landing_bar(play.now, unit, end) or room_bar(play.now, unit, end)]))
        fly(play, unit, end, "13.1")
        finish_move(play, unit, (end,), Way.FLIGHT)


@remembered
def _ready_to_fly(position: Position) -> list[Unit]:
    own = [unit for unit in position.state.units.values() if unit.side == position.state.phasing]
    return liftable(position, [unit for unit in own if not mover_bar(position, unit, by_air=True)])


def liftable(position: Position, units: list[Unit]) -> list[Unit]:
    return [
        unit
        for unit in units
        if hooks(position).is_airmobile(position, unit)
        and air_left(position, unit.side, Air.TRANSPORT)
        and not air_defense_near(position, unit.side, [unit.location])
    ]


def lift_form(filling: Filling, units: list[Unit]) -> Form:
    """Nearly every hex is open, so none is lit."""
    if filling.units("unit", "Unit", units, proposed=units[:1] * (len(units) == 1)):
        filling.hexes("to", "To any hex")
    return filling.form()


def landing_bar(position: Position, unit: Unit, end: Hex, by_helicopter: bool = True) -> Note | None:
    case, rules = "13.3" if by_helicopter else "19.4", hooks(position)
    if end in enemy_hexes(position, unit.side):
        return Note(case, f"Hex {end} holds an enemy unit.")
    if position.setting.prohibits(position.board.terrain(end)):
        return Note(case, f"No unit may enter {end}.")
    if by_helicopter and (guards := air_defense_near(position, unit.side, [end])):
        return Note(case, f"Hex {end} is within two hexes of the air defense in {guards[0].location}.")
    return rules.zone_bar(position, unit) if zones_against(position, unit).get(end, NO).surely else None


def evacuate(play: Play, unit: Unit, end: Hex, mark: str) -> None:
    """13.4 In place of a retreat or an advance."""
    position, stack = play.now, with_those_in(play.now, unit, end)
    bar = landing_bar(position, unit, end)
    if zones_against(position, unit).get(end, NO).surely:
        bar = Note("13.4", f"Hex {end} is in an enemy zone of control.")
    play.check([bar] if bar else [] if fit(position, end, stack).possibly else [stacking_breach(position, end, stack)])
    fly(play, unit, end, "13.4")
    play.move(unit, end, mark)
    hooks(play.now).entered(play, play.now.unit(unit.id), (end,), Way.FLIGHT)


def fly(play: Play, unit: Unit, end: Hex, case: str) -> None:
    if end == unit.location:
        raise Impossible(f"{play.now.name(unit)} is already in {end}.")
    spend_air(play, unit.side, {Air.TRANSPORT: 1})
    path = (unit.location, end) if unit.on_map else (end,)
    play.log(f"{play.now.name_at(unit)} goes by helicopter to {end}.", case, path=path)

"""17.23 SADF units go home, and the 82nd Brigade takes their place."""

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.games.angola.armies import SADF, SOUTH_AFRICAN
from assistant.games.angola.places import MAVINGA
from assistant.games.angola.rulings import GUNS_ROTATE
from assistant.rules.cold_war_battles.compass import edge
from assistant.rules.cold_war_battles.units import PARACHUTE, SPECIAL_FORCES
from assistant.rules.cold_war_battles.zones import enemy_control
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.marks import arrival_key
from assistant.supply import Supply, overland
from assistant.units import EXITED, Unit
from protocol.prompts import Action, Form, Note

BRIGADE = "82nd-brigade"
WITHDRAWN = "withdrawn"
"""The ledger of attack factors."""
FIRST_TURN, FACTORS = 6, 7


def is_open(position: Position) -> bool:
    is_awaited = position.scenario.force(BRIGADE) is not None and not position.count(arrival_key(BRIGADE))
    return is_awaited and position.state.turn >= FIRST_TURN


def withdrawn(position: Position) -> int:
    return position.count(WITHDRAWN) or 0


def withdrawal_forms(position: Position, side: str, draft: Action) -> list[Form]:
    army = [unit for unit in position.friends(side) if unit.nation == SADF and not unit.is_untried]
    if not (army and is_open(position)):
        return []
    filling = Filling(position, draft, "withdraw", "Rotation")
    free = [unit for unit in army if not _bar(position, unit)]
    units = filling.units("units", "Units to withdraw", free, among=army, most=len(army))
    total = withdrawn(position) + sum(unit.strength.attack for unit in units)
    hints = [Note("17.23", f"Attack factors withdrawn: {total}. The 82nd Brigade comes at {FACTORS}.")]
    if position.board.place(MAVINGA) is None or not all(each.surely for each in edge(position, "south").values()):
        hints.append(Note("17.23", "The way to Mavinga or the south edge is unchecked."))
    return [filling.form("Withdraw", notes=filter(None, (_bar(position, unit) for unit in units)), hints=hints)]


def withdraw(play: Play, picks: Picked) -> None:
    position, units = play.now, play.now.on_map(picks.all("units"))
    play.check(filter(None, (_bar(position, unit) for unit in units)))
    for unit in units:
        play.log(f"{position.name_at(unit)} is withdrawn.", "17.23")
        play.move(unit, EXITED)
    if any(unit.is_gun for unit in units):
        play.cite(position.citing(GUNS_ROTATE))
    play.note(WITHDRAWN, withdrawn(position) + sum(unit.strength.attack for unit in units))
    if withdrawn(play.now) >= FACTORS:
        play.note(arrival_key(BRIGADE), play.state.turn)
        play.log("The rotation is complete, and the 82nd Brigade arrives.", "17.23")


def _bar(position: Position, unit: Unit) -> Note | None:
    name = position.name_at(unit)
    if unit.is_gun and not position.is_on(GUNS_ROTATE):
        return Note("17.23", f"{name} has no attack factor.")
    if position.board.place(MAVINGA) is None:  # it may lie inside any pocket
        return None
    if unit.face.type in (PARACHUTE, SPECIAL_FORCES) or _way_home(position).line(unit.location).open:
        return None
    return Note("17.23", f"{name} has no path to Mavinga or the south edge that is free of the enemy and his zones.")


@remembered
def _way_home(position: Position) -> Supply:
    blocked = dict.fromkeys(
        (*enemy_control(position, SOUTH_AFRICAN), *enemy_hexes(position, SOUTH_AFRICAN)), "the enemy"
    )
    homes = frozenset(edge(position, "south")).union(position.board.place(MAVINGA) or ())
    return overland(position.board, homes).supply(blocked)

"""Where units set up and arrive (17.9, 17.10, 17.19, 17.21, 17.24), and the contingency reinforcements."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.game import Zone
from assistant.games.angola.armies import COMMUNIST, SADF, SOUTH_AFRICAN, UNITA, is_main_base, maneuver_units
from assistant.games.angola.places import CUITO, MAVINGA, any_beside, by_a_town, within
from assistant.games.angola.refit import base_site
from assistant.games.angola.rulings import COMMUNISTS_ENTER_WEST, EIGHT_IS_FAR_ENOUGH, ONLY_SADF_THREATENS
from assistant.games.angola.supply import supply_of
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, known
from assistant.rules.cold_war_battles.compass import EAST_EDGE, NORTH_EDGE, edge
from assistant.rules.cold_war_battles.reinforcements import to_be_placed, unblocked
from assistant.rules.cold_war_battles.units import GUERRILLA
from assistant.rules.cold_war_battles.zones import is_controlled
from assistant.rules.common.hooks import Placement
from assistant.rules.common.marks import arrival_key
from assistant.rules.common.places import FindPlace
from assistant.rules.common.set_up import in_its_zone, zone_hexes
from assistant.units import Unit
from protocol.prompts import Note

CONTINGENCY = ("mpla-contingency", "cuban-contingency")
EDGES_ASKED = "edges-asked"
RADII = {"in-cuito": (0, CUITO), "around-cuito": (4, CUITO), "by-mavinga": (1, MAVINGA), "around-mavinga": (9, MAVINGA)}


def placement(position: Position, unit: Unit) -> Placement:
    is_set_up, is_guerrilla = position.state.phase == SET_UP_PHASE, unit.face.type == GUERRILLA
    if is_guerrilla:
        nearest = _nearest_to_cuito(position)
        text = f"Put a guerrilla anywhere {nearest} or more hexes from Cuito Cuanavale."
        return _placement(position, "bush", "17.19" if is_set_up else "17.24", text)
    if is_set_up and unit.nation == UNITA:
        text = "Put a regular UNITA unit within 2 hexes of a town or village other than Cuito Cuanavale."
        return _placement(position, "by-a-town", "17.19", text)
    if is_set_up and unit.nation == SADF and is_main_base(unit):
        text = "Set up the base on or next to Mavinga. Only in Mavinga does it give supply."
        return _placement(position, "by-mavinga", "17.19", text)
    if is_set_up:
        return in_its_zone(position, unit)
    if is_main_base(unit) and (site := base_site(position, unit.side)):
        return Placement({site: YES}, Note("17.32", f"Put the base back in {site}."))
    return unblocked(position, unit.side, _entry(position, unit))


def _entry(position: Position, unit: Unit) -> Placement:
    if unit.side == COMMUNIST:
        text = f"Place it on the north or {_rear(position)} edge, within 5 hexes of Cuito Cuanavale."
        return _placement(position, "communist-entry", "17.10", text)
    if unit.nation == SADF:
        text = "Place it on the south edge, or in Mavinga if you occupy that outside enemy zones."
        return _placement(position, "sadf-entry", "17.21", text)
    text = "Place it on the east edge, or next to Mavinga if that has your base and is outside enemy zones."
    return _placement(position, "unita-entry", "17.24", text)


def _placement(position: Position, region: str, case: str, text: str) -> Placement:
    return Placement(zone_hexes(position, Zone("", region=region)), Note(case, text))


def in_region(position: Position, region: str, label: Hex) -> Maybe:
    def on_edge(name: str) -> Maybe:
        return edge(position, name).get(label, NO)

    match region:
        case "bush":
            return ~within(position, label, _nearest_to_cuito(position) - 1, CUITO)
        case "by-a-town":
            return by_a_town(position.setting).get(label, NO)
        case "communist-entry":
            return (on_edge("north") | on_edge(_rear(position))) & within(position, label, 5, CUITO)
        case "sadf-entry":
            is_held = any(unit.side == SOUTH_AFRICAN for unit in position.stacks.get(label, ()))
            is_safe = known(is_held and not is_controlled(position, SOUTH_AFRICAN, label))
            return on_edge("south") | (is_safe & within(position, label, 0, MAVINGA))
        case "unita-entry":
            beside = within(position, label, 1, MAVINGA) & ~within(position, label, 0, MAVINGA)
            return on_edge("east") | (known(supply_of(position, SOUTH_AFRICAN).open is not False) & beside)
    return within(position, label, *RADII[region]) if region in RADII else YES


def _rear(position: Position) -> str:
    return "west" if position.is_on(COMMUNISTS_ENTER_WEST) else "east"


def _nearest_to_cuito(position: Position) -> int:
    return 8 if position.state.phase != SET_UP_PHASE and position.is_on(EIGHT_IS_FAR_ENOUGH) else 9


@dataclass(frozen=True)
class FindEdges(Step, kind="angola.find-edges"):
    """Once a game, when the first reinforcement comes."""

    def run(self, play: Play) -> None:
        play.done()
        if to_be_placed(play.now) and not play.now.count(EDGES_ASKED):
            play.note(EDGES_ASKED, 1)
            play.push(FindPlace(NORTH_EDGE), FindPlace(EAST_EDGE))


@dataclass(frozen=True)
class Contingency(Step, kind="angola.contingency"):
    def run(self, play: Play) -> None:
        position = play.now
        awaited = [key for key in map(arrival_key, CONTINGENCY) if not position.count(key)]
        if awaited:
            play.cite(*position.deciding(ONLY_SADF_THREATENS, _is_threatened))
        if awaited and _is_threatened(position):
            for key in awaited:
                play.note(key, play.state.turn)
            play.log("The enemy is at Cuito Cuanavale, so the contingency reinforcements arrive.", "17.10")
        play.done()


def _is_threatened(position: Position) -> bool:
    nations = (SADF,) if position.is_on(ONLY_SADF_THREATENS) else (SADF, UNITA)
    return any_beside(position, maneuver_units(position, position.friends(SOUTH_AFRICAN), *nations), CUITO).surely

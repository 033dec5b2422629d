"""10.3 Counters that lie in their headquarters' box on the Organization Chart."""

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.plurals import counted
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground
from assistant.rules.objective_moscow.units import is_hq, is_on_the_ground
from assistant.units import HELD, Unit
from protocol.prompts import Action, Form, Note

VERB = "correct-hq-box"
INTO_THE_BOX, ONTO_THE_MAP = "box", "map"


def is_with_an_hq(position: Position, unit: Unit) -> bool:
    if is_hq(unit) or not is_on_the_ground(unit):
        return False
    stack = on_the_ground(position)[unit.location]
    return any(is_hq(other) and other.side in friendly_sides(position, unit.side) for other in stack)


def let_out(play: Play, *also: Unit) -> None:
    """The counter of a unit that has parted from its headquarters is back on the map."""
    held = (unit for unit in play.state.units.values() if HELD in unit.marks)
    parted = [unit for unit in held if unit in also or not is_with_an_hq(play.now, unit)]
    play.unmark(parted, HELD)
    if labels := sorted({unit.location for unit in parted if unit.on_map}):
        play.log(
            f"Take {counted(len(parted), 'counter')} out of the HQ's box, for {', '.join(labels)}.", "10.3", aside=True
        )


def box_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, VERB, "Put units in or out of an HQ's box")
    stacked = [unit for unit in position.state.units.values() if draft.verb == VERB and is_with_an_hq(position, unit)]
    units = filling.units("units", "Units", stacked, most=max(len(stacked), 1))
    places = {INTO_THE_BOX: "In their HQ's box", ONTO_THE_MAP: "On the map"}
    filling.choose(
        "where", "The counters lie", places, ONTO_THE_MAP if units and HELD in units[0].marks else INTO_THE_BOX
    )
    return filling.form("Put them there", hints=[Note("10.3", "For every rule, they stay in their hex.")])


def put_in_or_out(play: Play, picks: Picked) -> None:
    units, is_in = play.now.on_map(picks.all("units")), picks.one("where") == INTO_THE_BOX
    if is_in:
        play.mark(units, HELD)
    else:
        play.unmark(units, HELD)
    hexes = ", ".join(sorted({unit.location for unit in units}))
    play.log(
        f"{counted(len(units), 'counter')} of {hexes}: {'into an HQ box' if is_in else 'back on the map'}.", "10.3"
    )

"""What a player can lay over the map. All of it follows from what anyone at the table can see."""

from collections.abc import Container, Iterable, Iterator, Sequence

from assistant.engine.position import Position
from assistant.engine.secrets import ONLOOKER, hidden_from
from assistant.hexes import Hex
from assistant.supply import SupplyLine
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Tone
from protocol.views import OVERLAY

REACH, ZONES, GUNS, SUPPLY, OBJECTIVES = "reach", "zones", "guns", "supply", "objectives"


def overlays(position: Position) -> tuple[Option, ...]:
    if position.state.is_quick:
        return ()
    sides = position.scenario.sides
    return (
        Option(REACH, "Reach of the tapped unit"),
        *(Option(f"{ZONES}/{side.id}", f"{side.name} zones of control") for side in sides),
        *(Option(f"{GUNS}/{side.id}", f"{side.name} gun range") for side in sides if position.rules.guns_have_range),
        *[Option(SUPPLY, "Supply paths and breaks")] * bool(position.rules.supply_case),
        Option(OBJECTIVES, "Objectives"),
    )


def overlay_form(position: Position, action: Action, reader: str = ONLOOKER) -> Form:
    in_sight = position.state.units.keys() - hidden_from(position, reader)
    picked = position.on_map(name for name in action.picks.get("unit", ()) if name in in_sight)
    shown = [option.value for option in overlays(position) if option.value in action.picks.get("show", ())]
    marks = [mark for name in shown for mark in _marks(position, name, picked, in_sight) if mark.hexes]
    hints = [Note("", "Tap a unit to see its reach.")] * (REACH in shown and not picked)
    lines = ((unit, position.rules.supply_line(position, unit)) for unit in picked if SUPPLY in shown)
    hints += [
        Note(position.rules.supply_case, f"{position.name_at(unit)} {line.text}.") for unit, line in lines if line
    ]
    return Form(OVERLAY, "Overlays", marks=tuple(marks), hints=tuple(hints))


def supply_marks(label: Hex, line: SupplyLine, tone: Tone) -> Iterator[Mark]:
    yield Mark("hexes", (label,), tone, "unchecked" if line.open is None else "")
    if len(line.path) > 1:
        yield Mark("arrow", line.path, tone)
    if line.cut_at:
        yield Mark("hexes", (line.cut_at,), "bad", "cut")


def _marks(position: Position, name: str, picked: Sequence[Unit], in_sight: Container[str]) -> Iterable[Mark]:
    rules, (kind, _, side) = position.rules, name.partition("/")
    army = [unit for unit in position.friends(side) if unit.id in in_sight]
    if kind == REACH:
        return [_area((label for unit in picked for label in rules.likely_reach(position, unit)), "info")]
    if kind == ZONES:
        units = [unit for unit in picked if unit in army] or army
        return [_area((label for unit in units for label in rules.likely_zone(position, unit)), "bad")]
    if kind == GUNS:
        guns = [unit for unit in picked if unit in army and unit.is_gun] or [unit for unit in army if unit.is_gun]
        around = position.board.grid.around
        return [_area((label for gun in guns for label in around([gun.location], gun.strength.range)), "warn")]
    return _supply(position, picked, in_sight) if kind == SUPPLY else rules.objectives(position)


def _area(labels: Iterable[Hex], tone: Tone) -> Mark:
    return Mark("hexes", tuple(sorted(set(labels))), tone)


def _supply(position: Position, picked: Sequence[Unit], in_sight: Container[str]) -> Iterator[Mark]:
    """A picked unit's path, or else every line that is not open."""
    for unit in picked or [unit for stack in position.stacks.values() for unit in stack if unit.id in in_sight]:
        line = position.rules.supply_line(position, unit)
        if line and (picked or not line.open):
            yield from supply_marks(
                unit.location, line, "warn" if line.open is None else "good" if line.open else "bad"
            )

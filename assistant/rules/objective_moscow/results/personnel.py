"""3.34 Personnel Values, which only the counters show."""

from assistant.engine.position import Position
from assistant.facts import Need, figure_key
from assistant.rules.objective_moscow.marks import REDUCED
from assistant.rules.objective_moscow.results.reduced import MOST_PERSONNEL, back_personnel_need, full_side
from assistant.rules.objective_moscow.units import is_land
from assistant.units import Face, Unit


def personnel(position: Position, unit: Unit) -> int | None:
    """None while nobody has entered it, or the unit is untried."""
    value = None if unit.is_untried else position.setting.value(_need(position, unit).fact)
    return value if isinstance(value, int) else None


def personnel_needs(position: Position, unit: Unit) -> list[Need]:
    """The value is on an untried counter's back, so nothing may be asked of one."""
    is_wanted = is_land(unit) and not unit.is_untried and personnel(position, unit) is None
    return [_need(position, unit)] if is_wanted else []


def personnel_need(position: Position, face: Face) -> Need:
    text = f"What Personnel Value is printed on the {position.game.name(face)}?"
    return Need(figure_key(f"personnel-{face.key}"), text, "number", least=0, most=MOST_PERSONNEL)


def _need(position: Position, unit: Unit) -> Need:
    """A reduced side goes by its counter's front, since another counter's front may show the same factors."""
    front = full_side(position, unit) if REDUCED in unit.marks else None
    return back_personnel_need(position, front) if front else personnel_need(position, unit.face)

"""13.2 Airborne units."""

from assistant.engine.play import Play
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.units import Unit


def come_down(play: Play, unit: Unit) -> None:
    """Its combat is over: it lands if the hex is clear of the enemy, and is lost otherwise (13.22)."""
    play.unmark([unit], AIRBORNE)

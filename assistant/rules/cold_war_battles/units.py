"""2.6 What a unit's symbol means."""

from assistant.engine.rules import SUPPRESSED
from assistant.units import Unit

AIR_DEFENSE, SPECIAL_FORCES, POLICE, GUERRILLA = "air-defense", "special-forces", "police", "guerrilla"
PARACHUTE, HQ = "parachute", "hq"

GUNS = ("artillery", "self-propelled", "rocket", "missile")
MECHANIZED = ("armor", "mechanized", "cavalry", "self-propelled")
"""Those with the oval. `recon` is the wheeled kind, which has none."""
ARMORED_CAVALRY = ("cavalry", "recon")
IRREGULARS = (SPECIAL_FORCES, GUERRILLA)


def is_suppressed(unit: Unit) -> bool:
    return SUPPRESSED in unit.marks


def is_mechanized(unit: Unit) -> bool:
    return unit.face.type in MECHANIZED

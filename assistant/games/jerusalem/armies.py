"""The sides and the kinds of unit in Jerusalem."""

from assistant.units import INTRINSIC, Unit

ISRAELI, JORDANIAN = "israeli", "jordanian"
COMPANIES = ("2-1-8", "1-2-8")
"""Aaron and Yussi. No other Israeli counter has these factors."""


def is_garrison(unit: Unit) -> bool:
    """20.0"""
    return unit.face.type == "garrison" or not (
        unit.is_untried or unit.is_gun or unit.strength.attack or is_home_defense(unit)
    )


def is_city_garrison(unit: Unit) -> bool:
    """The Jordanian Jerusalem Brigade, which alone of the garrisons has an allowance (20.2)."""
    return unit.side == JORDANIAN and unit.allowance > 0 and is_garrison(unit)


def is_home_defense(unit: Unit) -> bool:
    return unit.face.type == INTRINSIC


def is_mounted(unit: Unit) -> bool:
    return unit.face.type in ("armor", "mechanized")


def is_company(unit: Unit) -> bool:
    return unit.side == ISRAELI and is_mounted(unit) and str(unit.face.factors) in COMPANIES


def is_on_foot(unit: Unit) -> bool:
    return not is_mounted(unit) and not unit.is_gun

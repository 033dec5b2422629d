"""6.22, 18.4 Who holds a hex."""

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.objective_moscow.alliances import NATION_IN, friendly_sides, on_the_ground, side_of_country
from assistant.rules.objective_moscow.geography import country_of, is_in


def holder(position: Position, label: Hex) -> str | None:
    """The side whose land units are in it or were the last to pass through, or else whose country it is in.

    "" for nobody's, and None if that turns on a border that has not been entered.
    """
    if stack := on_the_ground(position).get(label):
        return stack[0].side
    country = country_of(position, label)
    return country and side_of_country(position, country)


def is_friendly(position: Position, side: str, label: Hex) -> Maybe:
    held = holder(position, label)
    return Maybe(
        None if held is None else held in friendly_sides(position, side),
        lambda: is_in(position, label, *NATION_IN).needs,
    )

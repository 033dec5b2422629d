"""6.22 Which of a network's sources a side holds."""

from assistant.engine.position import Position, remembered_while, the_map
from assistant.hexes import Hex
from assistant.rules.objective_moscow.alliances import friendly_sides, on_the_ground, side_of_country
from assistant.rules.objective_moscow.geography import country_of
from assistant.rules.objective_moscow.nations.control import HELD_BY


def holdings(position: Position, side: str, sources: frozenset[Hex]) -> tuple[frozenset[Hex], frozenset[Hex]]:
    """Those that are Friendly, and those that may be. It is `control.holder`, for hundreds of hexes at once."""
    friends, stacks, ledger = friendly_sides(position, side), on_the_ground(position), position.state.ledger
    held, disputed = [], []
    for country, places in _by_country(position, sources).items():
        owner = country and side_of_country(position, country)
        for label, key in places:
            holder = stacks[label][0].side if label in stacks else ledger.get(key) or owner
            if holder in friends:
                held.append(label)
            elif holder is None:
                disputed.append(label)
    return frozenset(held), frozenset(disputed)


@remembered_while(the_map)
def _by_country(position: Position, sources: frozenset[Hex]) -> dict[str | None, list[tuple[Hex, str]]]:
    """Each hex comes with its key in the ledger."""
    found: dict[str | None, list[tuple[Hex, str]]] = {}
    for label in sources:
        found.setdefault(country_of(position, label), []).append((label, HELD_BY + label))
    return found

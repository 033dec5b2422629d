"""Made-up maps for the supply tests, as TOML that follows `[map]`."""

from assistant.rules.objective_moscow.supply.status import Purpose, is_supplied, supply_line

COLUMN = [f"05{row:02}" for row in range(1, 13)]


def board(hexes="", **routes):
    drawn = "".join(f"{layer} = [{route}]\n" for layer, route in routes.items())
    return f"[map.hexes]\n{hexes}\n[map.routes]\n{drawn}"


RAILROAD = board('urban = ["0501"]', rail=COLUMN)
"""From a city on the edge, with no refinery: it serves Soviet combat and not movement."""
PORT = board('minor-port = ["0503"]', road=COLUMN[2:9])


def supplied(position, purpose=Purpose.COMBAT):
    return "".join(unit.id for unit in position.state.units.values() if is_supplied(position, unit, purpose))


def line(position, name, purpose=Purpose.COMBAT):
    return supply_line(position, position.unit(name), purpose)

"""Facts and maps as an owner would name them."""

from collections import Counter

from assistant.board import seams_of, sheets_of
from assistant.charts.printed import cell_text
from assistant.facts import OFF_MAP, Facts, Value, as_words
from assistant.files.extents import listed
from assistant.game import Game
from assistant.grid import Grid
from calibration.sharing.holdings import HeldMap

GROUPS = {
    "map": "The map",
    "terrain": "Terrain",
    "hexsides": "Hexsides and routes",
    "places": "Places and zones",
    "charts": "Chart cells",
    "factors": "Factors",
    "faces": "Counter pictures",
}
"""Their names are part of the command line."""
_GROUP_OF = {
    **dict.fromkeys(("sheet", "seam", "overlap"), "map"),
    "terrain": "terrain",
    **dict.fromkeys(("hexside", "complete"), "hexsides"),
    **dict.fromkeys(("place", "feature"), "places"),
    **dict.fromkeys(("chart", "table", "figure"), "charts"),
    **dict.fromkeys(("mix", "roster"), "factors"),
}


def group_of(key: str) -> str:
    return _GROUP_OF[key.partition("/")[0]]


def fact_title(game: Game, key: str) -> str:
    match key.split("/", 3):
        case ["terrain", label]:
            return f"Hex {label}"
        case ["hexside", layer, one, other]:
            where = f"off the map from {min(one, other)}" if OFF_MAP in (one, other) else f"between {one} and {other}"
            return f"{layer.capitalize()} {where}"
        case ["feature", group, label]:
            return f"{game.legend.group(group).title} of hex {label}"
        case ["place", name]:
            return f"The hexes of {game.places[name].title if name in game.places else name}"
        case ["chart", name, column]:
            return f"Terrain Effects Chart, {name}, {column}"
        case ["table", table, die, column]:
            return f"{game.tables[table].title}, die {die}, column {column}"
        case ["figure", name]:
            return game.figures.get(name, name)
        case ["mix", face]:
            return f"The backs of {face}"
        case _:
            return f"The counters of {key.partition('/')[2]}"


def value_text(key: str, value: Value, other: Value) -> str:
    """A place may have hundreds of hexes, so it is told by how it differs from the `other`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, tuple):
        return cell_text(value)
    if key.startswith("place/"):
        own = set(value) - set(as_words(other))
        return f"{len(value)} in all" + f", with {listed(own)}" * bool(own)
    return ", ".join(f"{counter} x{count}" for counter, count in Counter(value).items())


def map_text(shipped: Facts, held: HeldMap) -> str:
    facts = {**shipped, **held.facts}
    sheets, fitted = sheets_of(facts), [fit.grid for fit in held.fits]
    parts = [" and ".join(map(_sheet_text, sheets))]
    if seams := seams_of(facts):
        parts.append(f"joined at {listed(map('/'.join, seams))}")
    if fitted:
        parts.append("calibrated" + f" as {' and '.join(map(_sheet_text, fitted))}" * (set(fitted) != set(sheets)))
    entries = sum(group_of(key) != "map" for key in held.hex_facts)
    return "; ".join([*parts, f"entries on its hexes: {entries}"])


def _sheet_text(sheet: Grid) -> str:
    lines = "rows" if sheet.straight_rows else "columns"
    traits = [f"{sheet.low_columns} {lines} shifted", *sheet.traits]
    ragged = [f"without {listed(sheet.missing)}"] * bool(sheet.missing)
    return ", ".join([f"{sheet.first} to {sheet.last}", *traits, *ragged])

"""A scenario's file: its sides, its order of battle and the data for its special rules."""

from pathlib import Path
from typing import Any

from assistant.errors import reading
from assistant.facts import Facts
from assistant.files.charts import read_sourced_charts
from assistant.files.section import Section, key_for
from assistant.game import Force, Legend, Map, Roster, Scenario, Side, Table, Zone
from assistant.grid import Grid
from assistant.hexes import EDGES, Hex
from assistant.labels import tidy_label
from assistant.units import Face, Factors


def load_scenario(
    file: Path, maps: dict[str, Map], charts: Facts, legend: Legend, tables: dict[str, Table]
) -> Scenario:
    with reading(file):
        data = _with_its_model(file)
        data.allow("title", "like", "without", "map", "turns", "sides", "set_up", "forces", "special", "charts")
        sides = tuple(map(_read_side, data.sections("sides")))
        return Scenario(
            id=file.stem,
            title=data.text("title"),
            map=maps[data.name("map", maps)],
            charts={**charts, **read_sourced_charts(data, legend, tables)},
            turns=data.whole("turns"),
            sides=sides,
            set_up=data.texts("set_up", [side.id for side in sides]),
            forces=tuple(map(_read_force, data.sections("forces"))),
            special=data.section("special"),
        )


def _with_its_model(file: Path) -> Section:
    """A scenario that is `like` another gives only what differs. Forces are matched by id."""
    own = Section.load(file)
    if "like" not in own:
        return own
    model = _with_its_model(file.with_stem(own.text("like")))
    forces: dict[str, dict[str, Any]] = {}
    for force in (*model.sections("forces"), *own.sections("forces")):
        forces[force.text("id")] = forces.get(force.text("id"), {}) | force.values
    kept = [force for name, force in forces.items() if name not in own.texts("without", ())]
    special = model.section("special").values | own.section("special").values
    return Section(model.values | own.values | {"forces": kept, "special": special})


def _read_side(section: Section) -> Side:
    section.allow("id", "name", "nations", "colour")
    return Side(section.text("id"), section.text("name"), section.texts("nations"), section.text("colour", ""))


def _read_force(section: Section) -> Force:
    section.allow("id", "name", "case", "nation", "units", "zone", "turn", "variable", "paradrop", "when", "face_up")
    nation, entries = section.text("nation"), section.sections("units")
    listed = [entry for entry in entries if "roster" not in entry]
    return Force(
        id=section.text("id"),
        name=section.text("name"),
        case=section.text("case"),
        nation=nation,
        counters=tuple(counter for entry in listed for counter in _read_counters(entry, nation)),
        zone=_read_zone(section.section("zone")) if "zone" in section else None,
        turn=section.whole("turn", 0),
        variable=section.flag("variable", False),
        paradrop=section.flag("paradrop", False),
        when=section.text("when", ""),
        face_up=section.flag("face_up", False),
        rosters=tuple(_read_roster(entry, nation) for entry in entries if "roster" in entry),
        designations=tuple(
            pair
            for entry in entries
            if "names" in entry
            for pair in zip(_hexes(entry), entry.texts("names"), strict=True)
        ),
    )


def _read_counters(entry: Section, nation: str) -> list[tuple[Face, Hex | None]]:
    entry.allow("type", "factors", "formation", "count", "hexes", "names")
    face = Face(nation, entry.text("type"), Factors.parse(entry.text("factors")), entry.text("formation", ""))
    return [(face, label) for label in _hexes(entry)] or [(face, None)] * entry.whole("count", 1)


def _read_roster(entry: Section, nation: str) -> Roster:
    entry.allow("roster", "formation", "count", "hexes", "names")
    title, label = entry.text("roster"), next(iter(_hexes(entry)), None)
    return Roster(key_for(f"{nation} {title}"), title, entry.text("formation", ""), entry.whole("count", 0), label)


def _read_zone(section: Section) -> Zone:
    section.allow("text", "hexes", "first", "last", "within", "edge", "depth", "outside", "region", "together")
    hexes = _hexes(section)
    if "first" in section:
        hexes += tuple(Grid.between(section.text("first"), section.text("last")).cubes)
    return Zone(
        text=section.text("text"),
        hexes=hexes,
        edge=section.name("edge", EDGES, ""),
        depth=section.whole("depth", 1),
        outside=section.flag("outside", False),
        within=section.whole("within", 0),
        region=section.text("region", ""),
        together=section.whole("together", 0),
    )


def _hexes(section: Section) -> tuple[Hex, ...]:
    return tuple(map(tidy_label, section.texts("hexes", ())))

"""The games that ship with Hexsight, read from their folders."""

from functools import cache
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.facts import Fact, Facts
from assistant.files.charts import CHART_KEYS, read_charts
from assistant.files.maps import read_map
from assistant.files.section import Section, one_of, slug
from assistant.game import Force, Game, Legend, Map, Nation, Scenario, Side, Table, Zone
from assistant.hexes import EDGES, Grid, Hex, tidy_label
from assistant.units import Face, Factors

PACKAGE = Path(__file__).parent.parent
FORMAT = 1


def game_ids() -> list[str]:
    return sorted(slug(file.parent.name) for file in PACKAGE.glob("games/*/game.toml"))


def find_game(name: str) -> Game:
    return _load_game(one_of(name, game_ids(), "game"))


def find_scenario(name: str) -> tuple[Game, Scenario]:
    """From "GAME/SCENARIO", or from "GAME" for its first."""
    game_id, _, scenario_id = name.partition("/")
    game = find_game(game_id)
    return game, game.scenario(slug(scenario_id))


def check_format(data: Section) -> None:
    if (version := data.whole("format", FORMAT)) > FORMAT:
        raise BadInput(f"format {version} comes from a newer Hexsight; this one reads format {FORMAT}")


@cache
def _load_game(game_id: str) -> Game:
    folder = PACKAGE / "games" / game_id.replace("-", "_")
    with reading(folder / "game.toml"):
        data = Section.load(folder / "game.toml")
        check_format(data)
        system = Section.load(PACKAGE / "rules" / data.text("system") / "system.toml")
        legend = _read_legend(system, data)
        tables = _read_tables(system.section("tables")) | _read_tables(data.section("tables"))
        charts = _read_sourced_charts(system, legend, tables) | _read_sourced_charts(data, legend, tables)
        nations = {name: _read_nation(data.section("nations").section(name)) for name in data.section("nations")}
    maps = {file.stem: _load_map(file, legend) for file in folder.glob("maps/*.toml")}
    files = [folder / "scenarios" / f"{name}.toml" for name in data.texts("scenarios")]
    return Game(
        id=game_id,
        title=data.text("title"),
        folder=folder,
        nations=nations,
        types=system.texts("types"),
        legend=legend,
        terrains=data.texts("terrains"),
        tables=tables,
        charts=charts,
        scenarios=tuple(_load_scenario(file, maps, charts, legend, tables) for file in files),
        print_and_play=data.flag("print_and_play", False),
    )


def _read_legend(system: Section, data: Section) -> Legend:
    terrains = tuple(dict.fromkeys(system.texts("terrains") + data.texts("terrains")))
    return Legend(terrains, system.texts("hexsides"), system.texts("routes"), data.texts("places", ()))


def _read_nation(section: Section) -> Nation:
    return Nation(section.text("name"), section.text("colour"), section.text("ink"))


def _read_tables(section: Section) -> dict[str, Table]:
    entries = {name: section.section(name) for name in section}
    return {
        name: Table(name, entry.text("title"), entry.text("case"), entry.texts("columns"), entry.texts("results", ()))
        for name, entry in entries.items()
    }


def _read_sourced_charts(data: Section, legend: Legend, tables: dict[str, Table]) -> dict[str, Fact]:
    facts: dict[str, Fact] = {}
    for part in data.sections("charts"):
        part.allow("source", *CHART_KEYS)
        facts |= {key: Fact(value, part.text("source")) for key, value in read_charts(part, legend, tables).items()}
    return facts


def _load_map(file: Path, legend: Legend) -> Map:
    with reading(file):
        data = Section.load(file)
        data.allow("source", "markers", "map")
        source, values = data.text("source"), read_map(data.section("map"), legend)
        facts = {key: Fact(value, source) for key, value in values.items()}
        return Map(file.stem, facts, tuple(map(int, data.texts("markers", ()))))


def _load_scenario(
    file: Path, maps: dict[str, Map], charts: Facts, legend: Legend, tables: dict[str, Table]
) -> Scenario:
    with reading(file):
        data = Section.load(file)
        data.allow("title", "map", "turns", "sides", "forces", "special", "charts")
        sides = tuple(
            Side(side.text("id"), side.text("name"), side.texts("nations")) for side in data.sections("sides")
        )
        return Scenario(
            id=file.stem,
            title=data.text("title"),
            map=maps[data.name("map", maps)],
            charts={**charts, **_read_sourced_charts(data, legend, tables)},
            turns=data.whole("turns"),
            sides=sides,
            forces=tuple(map(_read_force, data.sections("forces"))),
            special=data.section("special"),
        )


def _read_force(section: Section) -> Force:
    section.allow("id", "name", "case", "nation", "units", "zone", "turn", "variable", "paradrop")
    nation = section.text("nation")
    return Force(
        id=section.text("id"),
        name=section.text("name"),
        case=section.text("case"),
        nation=nation,
        counters=tuple(counter for entry in section.sections("units") for counter in _read_counters(entry, nation)),
        zone=_read_zone(section.section("zone")) if "zone" in section else None,
        turn=section.whole("turn", 0),
        variable=section.flag("variable", False),
        paradrop=section.flag("paradrop", False),
    )


def _read_counters(entry: Section, nation: str) -> list[tuple[Face, Hex | None]]:
    entry.allow("type", "factors", "count", "hexes")
    face = Face(nation, entry.text("type"), Factors.parse(entry.text("factors")))
    if "hexes" in entry:
        return [(face, tidy_label(text)) for text in entry.texts("hexes")]
    return [(face, None)] * entry.whole("count", 1)


def _read_zone(section: Section) -> Zone:
    section.allow("text", "hexes", "first", "last", "edge", "depth", "outside")
    hexes = tuple(map(tidy_label, section.texts("hexes", ())))
    if "first" in section:
        hexes += tuple(Grid.between(section.text("first"), section.text("last")).cubes)
    edge = section.name("edge", EDGES, "")
    return Zone(section.text("text"), hexes, edge, section.whole("depth", 1), section.flag("outside", False))

"""The games that ship with Hexsight, read from their folders."""

from functools import cache
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.facts import Fact
from assistant.files.charts import read_sourced_charts
from assistant.files.maps import read_map
from assistant.files.scenarios import load_scenario
from assistant.files.section import Section, one_of, slug
from assistant.game import Game, Legend, Map, Nation, Place, Scenario, Table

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
        system_folder = PACKAGE / "rules" / data.text("system")
        system = Section.load(system_folder / "system.toml")
        legend = _read_legend(system, data)
        tables = _read_tables(system.section("tables")) | _read_tables(data.section("tables"))
        charts = read_sourced_charts(system, legend, tables) | read_sourced_charts(data, legend, tables)
        nations = {name: _read_nation(data.section("nations").section(name)) for name in data.section("nations")}
        places = {name: _read_place(data.section("places").section(name)) for name in legend.places}
    maps = {file.stem: _load_map(file, legend) for file in folder.glob("maps/*.toml")}
    files = [folder / "scenarios" / f"{name}.toml" for name in data.texts("scenarios")]
    return Game(
        id=game_id,
        title=data.text("title"),
        folder=folder,
        system_folder=system_folder,
        nations=nations,
        formations={name: data.section("formations").text(name) for name in data.section("formations")},
        legend=legend,
        terrains=data.texts("terrains"),
        places=places,
        compass={edge: data.section("compass").text(edge) for edge in data.section("compass")},
        tables=tables,
        figures={name: data.section("figures").text(name) for name in data.section("figures")},
        charts=charts,
        scenarios=tuple(load_scenario(file, maps, charts, legend, tables) for file in files),
        print_and_play=data.flag("print_and_play", False),
    )


def _read_legend(system: Section, data: Section) -> Legend:
    terrains = tuple(dict.fromkeys(system.texts("terrains") + data.texts("terrains")))
    hexsides = system.texts("hexsides") + data.texts("hexsides", ())
    types = system.texts("types") + data.texts("types", ())
    return Legend(terrains, hexsides, system.texts("routes"), tuple(data.section("places")), types)


def _read_place(section: Section) -> Place:
    section.allow("title", "count", "inside", "outside")
    return Place(
        section.text("title"), section.whole("count", 0), section.text("inside", ""), section.text("outside", "")
    )


def _read_nation(section: Section) -> Nation:
    return Nation(section.text("name"), section.text("colour"), section.text("ink"))


def _read_tables(section: Section) -> dict[str, Table]:
    entries = {name: section.section(name) for name in section}
    return {
        name: Table(name, entry.text("title"), entry.text("case"), entry.texts("columns"), entry.texts("results", ()))
        for name, entry in entries.items()
    }


def _load_map(file: Path, legend: Legend) -> Map:
    with reading(file):
        data = Section.load(file)
        data.allow("source", "markers", "map")
        source, values = data.text("source"), read_map(data.section("map"), legend)
        facts = {key: Fact(value, source) for key, value in values.items()}
        return Map(file.stem, facts, tuple(map(int, data.texts("markers", ()))))

"""A game's folder: `game.toml`, `maps/` and `scenarios/`. A player's own folder holds data, and is never run."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from assistant.board import grid_of, sheets_of
from assistant.errors import BadInput, reading
from assistant.facts import Fact
from assistant.files.charts import read_sourced_charts
from assistant.files.composing import composed
from assistant.files.effects import read_effects
from assistant.files.maps import read_map
from assistant.files.mistakes import Mistake, Spot, apart, attempt
from assistant.files.scenarios import load_scenario
from assistant.files.section import Section, check_format, key_for, one_of, parse_colour, parse_id, slug
from assistant.game import Game, Nation, Table
from assistant.hexes import EDGES
from assistant.labels import tidy_label
from assistant.limits import MOST_FILES, MOST_HEXES, at_most
from assistant.maps import SIGNS, Group, Legend, Map, Place
from assistant.units import BOX

T = TypeVar("T")

PACKAGE = Path(__file__).parent.parent
KEYS = (
    *("format", "title", "system", "like", "scenarios", "terrains", "hexsides", "types"),
    *("nations", "formations", "places", "groups", "compass", "tables", "figures", "charts"),
)


@cache
def shipped_folders() -> dict[str, Path]:
    return {slug(file.parent.name): file.parent for file in sorted(PACKAGE.glob("games/*/game.toml"))}


@cache
def shipped_game(game_id: str) -> Game:
    with reading(folder := shipped_folders()[game_id]):
        return read_game(folder)


def id_from(name: str) -> str:
    """Of a folder or a file: "Überfall (1985)" is "uberfall-1985"."""
    return key_for(re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))


def toml_files(folder: Path, within: str = "") -> dict[str, Path]:
    """By id, in the folder or in one within it, in any letter case. A Mac leaves hidden twins, which are not read."""
    folders = [each for each in folder.iterdir() if slug(each.name) == within and each.is_dir()] if within else [folder]
    files: dict[str, Path] = {}
    for file in sorted(file for each in folders for file in each.iterdir()):
        if file.suffix.lower() == ".toml" and not file.name.startswith("."):
            name = id_from(file.stem)
            with apart():
                if not name or files.setdefault(name, file) != file:
                    raise Mistake(Spot(file), "rename it: a file needs a name of its own, in a to z or digits")
    if within:
        at_most(MOST_FILES, len(files), f"files in {within}/")
    return files


def read_game(folder: Path) -> Game:
    is_shipped = folder in shipped_folders().values()
    if not (file := toml_files(folder).get("game")):
        raise BadInput("it has no game.toml")
    with reading(file):
        data = Section.load(file)
    check_format(data)
    data.allow(*KEYS, *["print_and_play"] * is_shipped)
    base = _base(data)
    if not (is_shipped or base.like or (base.system_folder / "standard.py").exists()):
        data.fail("system", f'these rules need their own nations and places: write like = "{slug(base.id)}" instead')
    game = _extended(base, data, folder)
    if is_shipped:
        rules = f"assistant.games.{folder.name}.rules"
        game = replace(game, rules=rules, print_and_play=data.flag("print_and_play", False))
    # Corner markers tell our own printed maps apart, so a borrowed map has none.
    maps: dict[str, Map | None] = {each.id: replace(each, markers=()) for each in base.maps}
    hexes = 0
    for name, file in toml_files(folder, "maps").items():
        maps[name] = read = attempt(partial(_load_map, name, file, game.legend, is_shipped), None)
        if read and not is_shipped:
            at_most(MOST_HEXES, hexes := hexes + len(grid_of(read.facts).cubes), "hexes in its maps together")
    own = toml_files(folder, "scenarios")
    files = (toml_files(game.like.folder, "scenarios") if game.like else {}) | own
    data.insist(data.raw("scenarios", list(own)), "scenarios", "there are none: put a file for each in scenarios/")
    names = data.each("scenarios", lambda text: one_of(id_from(text), files, "scenario file"), own)
    scenarios = (attempt(partial(load_scenario, name, files, game, maps), None) for name in dict.fromkeys(names))
    return replace(game, scenarios=tuple(filter(None, scenarios)))


def _base(data: Section) -> Game:
    """What the folder adds to: a shipped game, or a bare system."""
    systems = sorted(file.parent.name for file in PACKAGE.glob("rules/*/system.toml"))
    if "like" not in data:
        return _bare_system(data.name("system", systems))
    model = shipped_game(data.name("like", shipped_folders()))
    attempt(lambda: data.name("system", [model.system_folder.name], ""), "")
    return replace(model, like=model)


@cache
def _bare_system(name: str) -> Game:
    folder = PACKAGE / "rules" / name
    data = Section.load(folder / "system.toml")
    legend = Legend(data.texts("terrains"), data.texts("hexsides"), data.texts("routes"), (), data.texts("types"))
    legend = replace(legend, has_plain_guns=data.flag("has_plain_guns", False), effects=read_effects(data))
    tables = _named(data, "tables", _read_table, None)
    return Game(
        id=name,
        title=name,
        folder=folder,
        system_folder=folder,
        rules=f"assistant.rules.{name}.standard",
        like=None,
        nations={},
        formations={},
        legend=legend,
        terrains=legend.terrains,
        places={},
        compass={},
        tables=tables,
        figures={},
        charts=read_sourced_charts(data, legend, tables),
        scenarios=(),
        print_and_play=False,
        own_boxes={BOX + name: title for name, title in _titles(data.part("boxes")).items()},
    )


def _extended(base: Game, data: Section, folder: Path) -> Game:
    nations = base.nations | _named(data, "nations", _read_nation, Nation("", "", ""))
    data.insist(nations or "nations" in data, "nations", "missing")
    places = base.places | _named(data, "places", _read_place, Place(""))
    terrains = data.each("terrains", parse_id, base.terrains)
    legend = replace(
        base.legend,
        terrains=tuple(dict.fromkeys(base.legend.terrains + terrains)),
        hexsides=tuple(dict.fromkeys(base.legend.hexsides + data.each("hexsides", parse_id, ()))),
        places=tuple(places),
        groups=base.legend.groups + tuple(_named(data, "groups", partial(_read_group, places), None).values()),
        types=tuple(dict.fromkeys(base.legend.types + data.each("types", parse_id, ()))),
    )
    for name in sorted(set(legend.terrains) & {*legend.layers, *legend.places}):
        data.insist(False, "terrains", f"{name} is also a hexside, a route or a place")
    for key in (own := data.part("tables")):
        own.insist(slug(key) not in base.tables, key, "the rules have this table already; give its cells in [[charts]]")
    tables = _named(data, "tables", _read_table, None)
    tables = base.tables | {name: table for name, table in tables.items() if name not in base.tables}
    (compass := data.part("compass")).allow(*EDGES)
    return replace(
        base,
        id=id_from(folder.name),
        title=attempt(lambda: data.text("title"), ""),
        folder=folder,
        nations=nations,
        formations=base.formations | _titles(data.part("formations")),
        legend=legend,
        terrains=terrains,
        places=places,
        compass=base.compass | {slug(edge): name for edge, name in _titles(compass).items()},
        tables=tables,
        figures=base.figures | _titles(data.part("figures")),
        charts={**base.charts, **read_sourced_charts(data, legend, tables)},
        print_and_play=False,
    )


def _named(data: Section, key: str, read: Callable[[str, Section], T], stand_in: T | None) -> dict[str, T]:
    """An entry with a mistake keeps its id if it has a `stand_in`, so that what refers to it is not blamed too."""
    section, found = data.part(key), dict[str, T | None]()
    for spelt in section:
        with apart(), section.at(spelt):
            if (name := parse_id(spelt)) in found:
                raise BadInput("given twice")
            found[name] = stand_in
            found[name] = read(name, section.section(spelt))
    return {name: entry for name, entry in found.items() if entry is not None}


def _titles(section: Section) -> dict[str, str]:
    return {name: attempt(partial(section.text, name), "") for name in section}


def _read_place(_: str, section: Section) -> Place:
    section.allow("title", "count", "inside", "outside", "sign")
    inside, outside = (section.parsed(key, tidy_label) if key in section else "" for key in ("inside", "outside"))
    return Place(section.text("title"), section.whole("count", 0), inside, outside, section.name("sign", SIGNS, ""))


def _read_group(places: Collection[str], name: str, section: Section) -> Group:
    section.allow("title", "question", "places", "otherwise", "border")
    members = section.each("places", lambda text: one_of(text, places, "place"))
    border = section.parsed("border", parse_colour) if "border" in section else ""
    return Group(name, section.text("title"), section.text("question"), members, section.text("otherwise", ""), border)


def _read_nation(_: str, section: Section) -> Nation:
    section.allow("name", "colour", "ink")
    colour, ink = (attempt(partial(section.parsed, key, parse_colour), "") for key in ("colour", "ink"))
    return Nation(section.text("name"), colour, ink)


def _read_table(name: str, entry: Section) -> Table:
    entry.allow("title", "case", "columns", "results")
    return Table(name, entry.text("title"), entry.text("case"), entry.texts("columns"), entry.texts("results", ()))


@cache
def _shipped_map(file: Path, legend: Legend) -> Map:
    """Each once, because a map that is put together must have the very sheets that scenarios play on."""
    return _read_map_file(id_from(file.stem), file, legend, is_shipped=True)


def _load_map(name: str, file: Path, legend: Legend, is_shipped: bool) -> Map:
    return _shipped_map(file, legend) if is_shipped else _read_map_file(name, file, legend, is_shipped)


def _read_map_file(name: str, file: Path, legend: Legend, is_shipped: bool) -> Map:
    with reading(file):
        data = Section.load(file)
    data.allow("source", "map", *["markers", "parts"] * is_shipped)
    if is_shipped and "parts" in data:
        parts = tuple(_shipped_map(file.with_stem(part), legend) for part in data.texts("parts"))
        sheets = {sheets_of(part.facts)[0].sheet: part.facts for part in parts}
        return Map(name, composed(sheets, {}, legend), parts=parts)
    source = attempt(lambda: data.text("source"), "")
    if "map" not in data:
        data.fail("map", "missing")
    facts = {key: Fact(value, source) for key, value in read_map(data.section("map"), legend).items()}
    return Map(name, facts, data.each("markers", int, ()) if is_shipped else ())

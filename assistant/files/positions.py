"""Position files: a situation that a person can type, as FEN is for chess."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.engine.options import with_switches
from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, SUPPRESSED, UNSUPPLIED, rules_for
from assistant.engine.state import SET_UP_PHASE, State
from assistant.errors import reading
from assistant.facts import Fact
from assistant.files.catalog import FORMAT, check_format, find_game
from assistant.files.charts import CHART_KEYS, read_charts, write_charts
from assistant.files.copies import Copy, data_folder
from assistant.files.maps import read_map, write_map
from assistant.files.section import Section, slug
from assistant.game import Game, Scenario
from assistant.setting import Setting
from assistant.units import BOXES, Face, Factors, Location, Unit

SOURCE = "the position file"
BOX = "box:"


@dataclass(frozen=True)
class PositionFile:
    position: Position
    own_map: bool
    """Whether it brings its own map, so that the owner's copy plays no part."""


def read_position(file: Path, home: Path | None = None) -> PositionFile:
    with reading(file):
        return parse_position(file.read_bytes(), home)


def parse_position(content: bytes, home: Path | None = None) -> PositionFile:
    data = Section.parse(content)
    check_format(data)
    data.allow(
        "format", "game", "scenario", "turn", "phase", "phasing", "switches", "map", *CHART_KEYS, "ledger", "units"
    )
    game = find_game(data.text("game"))
    scenario = game.scenario(slug(data.text("scenario", "")))
    setting = Setting(game, scenario, _read_facts(data, game, scenario, home))
    rules = rules_for(game, scenario)
    position = Position(rules, setting, _read_state(data, setting, rules.phases))
    settings = {name: data.section("switches").flag(name) for name in data.section("switches")}
    with data.at("switches"):
        return PositionFile(with_switches(position, settings), own_map="map" in data)


def _read_facts(data: Section, game: Game, scenario: Scenario, home: Path | None) -> dict[str, Fact]:
    values = read_charts(data, game.legend, game.tables)
    if "map" in data:
        values |= read_map(data.section("map"), game.legend)
    known = {} if "map" in data else {**scenario.map.facts, **Copy(game, scenario, home or data_folder()).facts()}
    return {**scenario.charts, **known, **{key: Fact(value, SOURCE) for key, value in values.items()}}


def _read_state(data: Section, setting: Setting, phases: tuple[str, ...]) -> State:
    scenario, units, ledger = setting.scenario, data.section("units"), data.section("ledger")
    phase = data.name("phase", (SET_UP_PHASE, *phases), phases[0])
    turn = 0 if phase == SET_UP_PHASE else data.whole("turn", 1)
    if phase != SET_UP_PHASE and not 1 <= turn <= scenario.turns:
        data.fail("turn", f"{scenario.title} has turns 1 to {scenario.turns}, not {turn}")
    return State(
        turn=turn,
        phasing=data.name("phasing", [side.id for side in scenario.sides], scenario.sides[0].id),
        phase=phase,
        units={name: _read_unit(name, units.section(name), setting) for name in units},
        ledger={key: ledger.whole(key) if ledger.text(key).isdecimal() else ledger.text(key) for key in ledger},
    )


def _read_unit(name: str, entry: Section, setting: Setting) -> Unit:
    entry.allow(
        "nation", "type", "factors", "formation", "side", "hex", "box", "force", "marks", "suppressed", "supplied"
    )
    nation, kind = entry.name("nation", setting.game.nations), entry.name("type", setting.game.legend.types)
    text = entry.text("factors")
    with entry.at("factors"):
        face = Face(nation, kind, Factors.parse(text), _read_formation(entry, setting.scenario))
    with entry.at("nation"):
        usual = setting.scenario.side_of(nation).id
    side = entry.name("side", [side.id for side in setting.scenario.sides_with(nation)], usual)
    marks = set(map(slug, entry.texts("marks", ())))
    if entry.flag("suppressed", False):
        marks.add(SUPPRESSED)
    if "supplied" in entry:
        marks |= {DECLARED} if entry.flag("supplied") else {DECLARED, UNSUPPLIED}
    force = entry.name("force", [force.id for force in setting.scenario.forces], "")
    return Unit(name, side, face, _read_location(entry, setting), force, frozenset(marks))


def _read_formation(entry: Section, scenario: Scenario) -> str:
    listed = {face.formation for force in scenario.forces for face, _ in force.counters}
    listed |= {roster.formation for force in scenario.forces for roster in force.rosters}
    return entry.name("formation", sorted(listed - {""}), "")


def _read_location(entry: Section, setting: Setting) -> Location:
    if "box" in entry and "hex" in entry:
        entry.fail("box", "a unit is in a hex or in a box, not both")
    if "box" in entry:
        return BOX + entry.name("box", [box.removeprefix(BOX) for box in BOXES])
    text = entry.text("hex")
    with entry.at("hex"):
        return setting.board.grid.find(text)


def position_text(position: Position) -> str:
    """A combat that is half fought is not part of a position: its units are only marked as having fought."""
    import tomlkit

    game, state = position.game, position.state
    entered = {key: fact for key, fact in position.known.facts.items() if position.scenario.charts.get(key) != fact}
    tables: dict[str, Any] = {"format": FORMAT, "game": game.id, "scenario": position.scenario.id}
    tables |= {"turn": state.turn, "phase": state.phase, "phasing": state.phasing}
    tables |= {"switches": state.switches} if state.switches else {}
    tables |= {"map": write_map(entered, game.legend)} | write_charts(entered, game.tables)
    tables |= {"ledger": state.ledger, "units": {}}
    for unit in state.units.values():
        tables["units"][unit.id] = tomlkit.inline_table()
        tables["units"][unit.id].update(_unit_entry(position, unit))
    return tomlkit.dumps(tables)


def _unit_entry(position: Position, unit: Unit) -> dict[str, Any]:
    entry: dict[str, Any] = {"nation": unit.nation, "type": unit.face.type, "factors": str(unit.face.factors)}
    entry |= {"hex": unit.location} if unit.on_map else {"box": unit.location.removeprefix(BOX)}
    if unit.face.formation:
        entry["formation"] = unit.face.formation
    if len(position.scenario.sides_with(unit.nation)) > 1:
        entry["side"] = unit.side
    if unit.force:
        entry["force"] = unit.force
    if marks := sorted(unit.marks - {DECLARED, UNSUPPLIED}):
        entry["marks"] = marks
    # Supply holds for the phase, so it can differ from what would be traced now.
    if unit.on_map and (
        DECLARED in unit.marks or position.rules.is_supplied(position, unit) == (UNSUPPLIED in unit.marks)
    ):
        entry["supplied"] = UNSUPPLIED not in unit.marks
    return entry

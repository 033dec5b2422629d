"""Position files: a situation that a person can type, as FEN is for chess."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assistant.engine.catching_up import with_losses_counted
from assistant.engine.options import with_switches
from assistant.engine.position import Position
from assistant.engine.rules import DECLARED, SUPPRESSED, UNSUPPLIED, rules_for
from assistant.engine.state import SET_UP_PHASE, Adjustment, State, bottom_first
from assistant.errors import reading
from assistant.facts import Fact
from assistant.files.bounds import text_in
from assistant.files.catalog import find_game
from assistant.files.charts import CHART_KEYS, read_charts, write_charts
from assistant.files.copies import Copy, data_folder
from assistant.files.effects import with_stand_ins
from assistant.files.maps import read_map, write_map
from assistant.files.mistakes import apart, attempt
from assistant.files.section import FORMAT, Section, check_format, parse_whole, slug
from assistant.game import Game, Scenario
from assistant.limits import MOST_HEXES, MOST_UNITS
from assistant.setting import Setting
from assistant.units import BOX, NEVER, Face, Factors, Location, Unit

SOURCE = "the position file"
KEYS = ("format", "game", "scenario", "turn", "phase", "phasing", "switches", "map", "ledger", "score", "units")


@dataclass(frozen=True)
class PositionFile:
    position: Position
    own_map: bool
    """Whether it brings its own map, so that the owner's copy plays no part."""
    has_score: bool = False
    """Whether it lists the points that have been received, even if there are none."""


def read_position(file: Path, home: Path | None = None) -> PositionFile:
    with reading(file):
        return parse_position(text_in(file), home)


def parse_position(content: bytes, home: Path | None = None) -> PositionFile:
    return position_in(Section.parse(content), home)


def position_in(data: Section, home: Path | None = None) -> PositionFile:
    check_format(data)
    data.allow(*KEYS, *CHART_KEYS)
    data.at_most("units", MOST_UNITS, len(data.part("units").values), "units")
    data.at_most("ledger", MOST_HEXES, len(data.part("ledger").values), "entries")  # some keep one for each hex
    game = data.parsed("game", find_game)
    with data.at("scenario"):
        scenario = game.scenario(slug(data.text("scenario", ""))) if "scenario" in data else _usual(game, data)
    setting = Setting(game, scenario, _read_facts(data, game, scenario, home))
    rules = rules_for(game, scenario)
    position = Position(rules, setting, _read_state(data, setting, rules.phases))
    for name in (switches := data.part("switches")):
        with apart(), switches.at(name):
            position = with_switches(position, {name: switches.flag(name)})
    position = _with_ledger_hexes(position, data.part("ledger"))
    has_score = "score" in data
    return PositionFile(with_losses_counted(position) if has_score else position, "map" in data, has_score)


def _usual(game: Game, data: Section) -> Scenario:
    """The game's first scenario, or else the first that has all the nations of the units: on sides, if it can be."""
    units = data.raw("units", {})
    entries = [entry for entry in units.values() if isinstance(entry, dict)] if isinstance(units, dict) else []
    nations = {slug(str(value)) for entry in entries for key, value in entry.items() if slug(key) == "nation"}
    having = [scenario for scenario in game.scenarios if all(map(scenario.sides_with, nations))]
    playing = [scenario for scenario in having if scenario is game.scenario() or not nations & {*scenario.neutrals}]
    return next(iter(playing or having), game.scenario())


def _read_facts(data: Section, game: Game, scenario: Scenario, home: Path | None) -> dict[str, Fact]:
    values = read_charts(data, game.legend, game.tables)
    if "map" in data:
        values |= read_map(data.section("map"), game.legend)
    known = {} if "map" in data else {**scenario.map.facts, **Copy(game, scenario, home or data_folder()).facts()}
    facts = {**scenario.charts, **known, **{key: Fact(value, SOURCE) for key, value in values.items()}}
    return with_stand_ins(game.legend, facts, SOURCE)


def _read_state(data: Section, setting: Setting, phases: tuple[str, ...]) -> State:
    scenario, sides = setting.scenario, [side.id for side in setting.scenario.sides]
    phase = attempt(lambda: data.name("phase", (SET_UP_PHASE, *phases), phases[0]), phases[0])
    turn = 0 if phase == SET_UP_PHASE else attempt(lambda: data.whole("turn", 1), 1)
    is_played = phase == SET_UP_PHASE or 1 <= turn <= scenario.turns
    data.insist(is_played, "turn", f"{scenario.title} has turns 1 to {scenario.turns}, not {turn}")
    phasing = attempt(lambda: data.name("phasing", sides, sides[0]), sides[0])
    units: dict[str, Unit] = {}
    for name in (entries := data.part("units")):
        with apart():
            units[name] = _read_unit(name, entries.section(name), setting)
    ledger: dict[str, int | str] = {}
    for key in (entries := data.part("ledger")):
        with apart():
            is_count = re.fullmatch(r"0|[1-9]\d*", entries.text(key))  # "0707" is a hex
            ledger[key] = entries.whole(key) if is_count else entries.text(key)
    score = []
    for entry in attempt(lambda: data.sections("score"), list[Section]()):
        with apart():
            score.append(_read_points(entry, scenario, turn))
    return State(turn=turn, phasing=phasing, phase=phase, units=units, ledger=ledger, adjustments=tuple(score))


def _with_ledger_hexes(position: Position, entries: Section) -> Position:
    """Only the rules know which ledgers list hexes, and they look for each as the map prints it."""
    ledger = dict(position.state.ledger)
    for key, entry in position.rules.ledgers(position).items():
        if entry.lists_hexes and key in ledger:
            with apart(), entries.at(key):
                ledger[key] = " ".join(sorted(map(position.known.board.grid.find, entries.words(key))))
    return replace(position, state=replace(position.state, ledger=ledger))


def _read_points(entry: Section, scenario: Scenario, turn: int) -> Adjustment:
    entry.allow("side", "points", "turn", "note", "case")
    side, points = entry.name("side", [side.id for side in scenario.sides]), _signed(entry, "points")
    turn = entry.within("turn", 0, scenario.turns, turn)
    return Adjustment(side, points, entry.text("note", ""), turn, entry.text("case", ""))


def _signed(entry: Section, key: str) -> int:
    with entry.at(key):
        text = str(entry.raw(key)).strip().removeprefix("+")
        return -parse_whole(text[1:]) if text.startswith(("-", "−")) else parse_whole(text)


def _read_unit(name: str, entry: Section, setting: Setting) -> Unit:
    entry.allow(
        "nation", "type", "factors", "formation", "side", "hex", "box", "force", "marks", "suppressed", "supplied"
    )
    scenario = setting.scenario
    kind = attempt(lambda: entry.name("type", setting.game.legend.types), "")
    factors = attempt(lambda: entry.parsed("factors", Factors.parse), Factors(0, None))
    formation = attempt(lambda: _read_formation(entry, setting), "")
    location = attempt(lambda: _read_location(entry, setting), NEVER)
    force = attempt(lambda: entry.name("force", [force.id for force in scenario.all_forces], ""), "")
    marks = set(entry.each("marks", slug, ()))
    if entry.flag("suppressed", False):
        marks.add(SUPPRESSED)
    if "supplied" in entry:
        marks |= {DECLARED} if entry.flag("supplied") else {DECLARED, UNSUPPLIED}
    nation = entry.name("nation", setting.game.nations)
    with entry.at("nation"):
        usual = scenario.side_of(nation).id
    side = entry.name("side", [side.id for side in scenario.sides_with(nation)], usual)
    return Unit(name, side, Face(nation, kind, factors, formation), location, force, frozenset(marks))


def _read_formation(entry: Section, setting: Setting) -> str:
    forces = setting.scenario.all_forces
    listed = {*setting.game.formations, *(face.formation for force in forces for face, _ in force.counters)}
    listed |= {roster.formation for force in forces for roster in force.rosters}
    return entry.name("formation", sorted(listed - {""}), "")


def _read_location(entry: Section, setting: Setting) -> Location:
    if "box" in entry and "hex" in entry:
        entry.fail("box", "a unit is in a hex or in a box, not both")
    if "box" in entry:
        return BOX + entry.name("box", [box.removeprefix(BOX) for box in setting.game.boxes])
    return entry.parsed("hex", setting.board.grid.find)


def position_text(position: Position) -> str:
    """A combat that is half fought is not part of a position: its units are only marked as having fought."""
    import tomlkit

    game, state = position.game, position.state
    entered = {key: fact for key, fact in position.known.facts.items() if position.scenario.charts.get(key) != fact}
    tables: dict[str, Any] = {"format": FORMAT, "game": game.id, "scenario": position.scenario.id}
    tables |= {"turn": state.turn, "phase": state.phase, "phasing": state.phasing}
    tables |= {"switches": state.switches} if state.switches else {}
    tables |= {"map": write_map(entered, game.legend)} | write_charts(entered, game.tables)
    tables |= {"ledger": state.ledger, "score": list(map(_points_entry, state.adjustments))}
    lines = [tomlkit.dumps(tables), "\n[units]\n"]
    for unit in bottom_first(state, state.units.values()):  # one by one: tomlkit searches a table for each addition
        (entry := tomlkit.inline_table()).update(_unit_entry(position, unit))
        lines.append(tomlkit.dumps({unit.id: entry}))
    return "".join(lines)


def _points_entry(made: Adjustment) -> dict[str, Any]:
    words = {key: text for key, text in (("note", made.note), ("case", made.case)) if text}
    return {"side": made.side, "points": made.amount, "turn": made.turn} | words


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
    line = position.rules.supply_line(position, unit) if unit.on_map else None
    is_stale = (line is None or line.open is not False) == (UNSUPPLIED in unit.marks)
    if unit.on_map and (DECLARED in unit.marks or is_stale):
        entry["supplied"] = UNSUPPLIED not in unit.marks
    return entry

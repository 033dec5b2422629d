"""A scenario's own charts: set-up, reinforcements, the turn record and victory points."""

from collections import defaultdict

from reportlab.platypus import Flowable

from assistant.game import Force, Game, Scenario
from assistant.units import Face
from calibration.printkit.typeset import Cell, chart, heading, note, prose

_SMALL = 7.8
_FORCE = 0.22
"""The share of a chart's width that names the forces."""


def force_charts(game: Game, scenario: Scenario, width: float) -> list[Flowable]:
    return [*_set_up(game, scenario, width), *_reinforcements(game, scenario, width)]


def score_charts(scenario: Scenario, width: float) -> list[Flowable]:
    return [*_turn_record(scenario, width), *_victory(scenario, width)]


def _set_up(game: Game, scenario: Scenario, width: float) -> list[Flowable]:
    rows: list[list[Cell]] = [["Force", "Units and their hexes"]]
    rows += [[_name(game, force), _units(force)] for force in scenario.forces if not force.turn]
    return [heading("Set-up", "16.1"), chart(rows, [_FORCE * width, (1 - _FORCE) * width], left=2)]


def _reinforcements(game: Game, scenario: Scenario, width: float) -> list[Flowable]:
    rows: list[list[Cell]] = [["Force", "Units", "Enter by", "Turn"]]
    for force in sorted((force for force in scenario.forces if force.turn), key=lambda force: force.turn):
        entry = prose(force.zone.text if force.zone else "", _SMALL)
        turn = f"{force.turn}: roll (13.3)" if force.variable else str(force.turn)
        rows.append([_name(game, force), _units(force), entry, turn])
    return [
        heading("Reinforcements", "16.2"),
        chart(rows, [share * width for share in (_FORCE, 0.34, 0.28, 0.16)], left=3),
    ]


def _name(game: Game, force: Force) -> Flowable:
    return prose(f"<b>{game.nations[force.nation].name}</b><br/>{force.name}", _SMALL)


def _units(force: Force) -> Flowable:
    places: dict[Face, list[str]] = defaultdict(list)
    for face, label in force.counters:
        places[face].append(label or "")
    lines = [
        f"{len(labels)} {face.type} {face.factors}" + (f": <b>{', '.join(labels)}</b>" if all(labels) else "")
        for face, labels in places.items()
    ]
    return prose("<br/>".join(lines), _SMALL)


def _turn_record(scenario: Scenario, width: float) -> list[Flowable]:
    air, active = scenario.special.section("air"), scenario.special.section("active_turns")
    rows = [["Air points on turn", *map(str, range(1, scenario.turns + 1)), "Active table"]]
    rows += [[side.name, *air.texts(side.id), f"{active.whole(side.id)} turns running"] for side in scenario.sides]
    widths = [28, *[(width - 54) / scenario.turns] * scenario.turns, 26]
    return [heading("Turn Record", "16.3"), chart(rows, widths, left=1)]


def _victory(scenario: Scenario, width: float) -> list[Flowable]:
    rows = [["Objective", "Hex", "Points", "Held at start"]]
    rows += [
        [entry.text("name"), entry.text("hex"), entry.text("points"), scenario.side(entry.text("holder")).name]
        for entry in scenario.special.sections("objectives")
    ]
    return [
        heading("Victory Points", "16.4"),
        chart(rows, [width / 4] * 4, left=1),
        note(f"Each enemy unit eliminated adds {scenario.special.whole('points_for_a_unit')}."),
    ]
